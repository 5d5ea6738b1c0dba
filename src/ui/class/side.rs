//! Beside the grid: what needs the teacher, what to reteach, and what was left out.

use egui::{CollapsingHeader, Id, RichText, Ui};

use super::parts::{WordsBox, ask, soft};
use crate::ui::controls::{Commands, labelled};
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{card, named, strong};
use app::marking::{Homework, reteach};
use app::{ClassCommand, ClassTab, ClassView, Command, LessonCommand};
use base::prose::counted;

const MOST_NAMES_SHOWN: usize = 12;
const MOST_FILES_SHOWN: usize = 200;
const CARD_WIDTH: f32 = 270.0;

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    ui.label(strong(view.book.summary()));
    ui.horizontal_wrapped(|ui| to_do(view, ui, out));
    left_out(view, ui);
    let groups = reteach::groups(view.book);
    if groups.is_empty() {
        if view.book.is_marked() {
            ui.weak("There is nothing to reteach.");
        }
        return;
    }
    ui.label(strong("What to reteach"));
    let across = (ui.available_width() / CARD_WIDTH).max(1.0) as usize;
    for row in groups.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, group) in columns.iter_mut().zip(row) {
                card(ui).show(ui, |ui| ui.vertical(|ui| group_card(view, group, ui, out)));
            }
        });
    }
}

fn to_do(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let to_look_at = view
        .book
        .rows
        .iter()
        .filter(|row| row.needs_a_look())
        .count();
    let jobs = [
        (
            to_look_at,
            format!("Look at {}", counted(to_look_at, "pupil")),
            ClassTab::OneByOne,
        ),
        (
            view.doubts.len(),
            format!("Check {}", counted(view.doubts.len(), "name")),
            ClassTab::Pupils,
        ),
    ];
    for (_, text, tab) in jobs.into_iter().filter(|(count, ..)| *count > 0) {
        let button = egui::Button::new(format!("{} {text}", icons::HAND)).fill(palette(ui).marker);
        if named(ui.add(button), &text).clicked() {
            ask(out, ClassCommand::Show(tab));
        }
    }
    if view.book.homework == Homework::Feel && view.book.is_marked() {
        labelled(ui, out, Command::ShowClassTables);
    }
}

fn group_card(view: &ClassView, group: &reteach::Group, ui: &mut Ui, out: &mut Commands) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(strong(format!("{} ({})", group.title, group.rows.len())));
    let mut names = Vec::from_iter(
        group
            .rows
            .iter()
            .take(MOST_NAMES_SHOWN)
            .map(|row| row.name.clone()),
    );
    if group.rows.len() > names.len() {
        names.push(format!("and {} more", group.rows.len() - names.len()));
    }
    soft(ui, names.join(", "));
    if let Some(link) = &group.lesson {
        let text = RichText::new(format!("{} {}", icons::PLAY, link.label)).size(14.0);
        if named(ui.add(egui::Button::new(text).wrap()), &link.label).clicked() {
            out.push(Command::Lesson(LessonCommand::OpenLesson(
                link.lesson.clone(),
                link.step,
            )));
        }
    }
    let comment = view.task.and_then(|task| task.comments.get(&group.title));
    let entry = WordsBox {
        id: Id::unique(("group comment", &group.title)),
        name: &format!("Comment for all with: {}", group.title),
        hint: "A comment for all of them",
        rows: 1,
    };
    if let Some(text) = entry.show(comment.map_or("", String::as_str), view.veil, ui) {
        ask(out, ClassCommand::CommentOnGroup(group.title.clone(), text));
    }
}

fn left_out(view: &ClassView, ui: &mut Ui) {
    let files = &view.book.left_out;
    if files.is_empty() {
        return;
    }
    let title = format!(
        "{} {} left out",
        icons::WARNING,
        counted(files.len(), "file")
    );
    let header = CollapsingHeader::new(RichText::new(title).color(palette(ui).warm));
    header.id_salt("left out").show_unindented(ui, |ui| {
        for file in files.iter().take(MOST_FILES_SHOWN) {
            ui.label(RichText::new(view.veil.file(&file.path)).size(14.0));
            soft(ui, view.veil.text(&file.reason));
            ui.add_space(4.0);
        }
        if files.len() > MOST_FILES_SHOWN {
            ui.weak("The page of slips lists them all.");
        }
    });
}
