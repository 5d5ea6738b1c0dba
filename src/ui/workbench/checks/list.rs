//! The checklist: what is wrong first, and then every checkpoint with its mark.

use egui::{
    Align, Button, Color32, Label, Layout, Rect, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2,
};

use super::help;
use crate::ui::controls::{Commands, main_button};
use crate::ui::icons;
use crate::ui::layout::boxed;
use crate::ui::theme::{Palette, palette};
use crate::ui::widgets::{icon, item, remembering, strong, text_menu};
use crate::ui::workbench::why;
use app::{BenchView, CheckCommand, Checklist, Command};
use base::prose::counted;
use inspect::diagnose::{CheckMark, CheckRow};

const COLUMN: f32 = 285.0;
const ROW: f32 = 20.0;
const ANY_STAGE: &str = "All that it tries";

pub fn button(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    if !bench.state.checklist.is_open {
        main_button(
            ui,
            out,
            icons::TICK,
            palette(ui).accent,
            Command::Check(CheckCommand::Toggle),
        );
    }
}

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands, place: Rect) {
    let list = &bench.state.checklist;
    boxed(ui, place, 2, |ui| {
        header(bench, ui, out);
        let mut scroll = ScrollArea::vertical().id_salt("checklist");
        // Findings and doubts are at the top, so that is where the list goes.
        if has_news(list, ui) {
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        scroll
            .auto_shrink(false)
            .min_scrolled_height(ROW)
            .show(ui, |ui| {
                why::cards(bench, ui, out, false);
                help::findings(bench, ui, out);
                help::doubts(bench, ui, out);
                rows(list, ui, out);
                super::proving::show(bench, ui, out);
            });
    });
}

/// Whether a check has just ended with something else to say than the last.
fn has_news(list: &Checklist, ui: &Ui) -> bool {
    let findings = list.report.findings.iter().map(|it| it.what.clone());
    let said = Vec::from_iter(findings.chain(list.report.doubts()));
    list.is_done
        && remembering(ui, "checklist's news", |known: &mut Vec<String>| {
            std::mem::replace(known, said) != *known
        })
}

fn summary(bench: &BenchView, colours: &Palette) -> (String, Color32) {
    let list = &bench.state.checklist;
    let report = &list.report;
    let has_demands = report.rows.iter().any(|row| row.is_required);
    let counted_rows = report
        .rows
        .iter()
        .filter(|row| row.is_required || !has_demands);
    let count = |mark| counted_rows.clone().filter(|row| row.mark == mark).count();
    let (passed, unsure) = (count(CheckMark::Passed), count(CheckMark::NotSure));
    let faults = report
        .findings
        .iter()
        .filter(|it| !has_demands || !report.is_advice(it));
    let complaints = bench.state.questions.list.iter();
    let unmet = complaints
        .filter(|it| it.is_a_complaint() && it.is_met == Some(false) && it.doubt().is_none())
        .count();
    match (faults.count() + unmet, counted_rows.clone().count()) {
        _ if !list.is_done => ("Checking…".into(), colours.soft),
        // Advice has a card too, so it is counted once there is a count.
        (1.., _) => (
            format!(
                "{} to look at",
                counted(report.findings.len() + unmet, "thing")
            ),
            colours.bad,
        ),
        (_, 0) if report.doubt.is_none() => ("platlab found nothing wrong".into(), colours.good),
        _ if passed == 0 => ("platlab is not sure".into(), colours.warm),
        (_, 1) if passed == 1 => ("The check passes".into(), colours.good),
        (_, all) if passed == all => (format!("All {all} checks pass"), colours.good),
        _ if unsure > 0 => (format!("{passed} pass, {unsure} not sure"), colours.warm),
        _ => (format!("{passed} pass, and nothing is wrong"), colours.good),
    }
}

fn header(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let (text, colour) = summary(bench, palette(ui));
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon(ui, icons::CROSS, "Close the checklist", true) {
                out.push(Command::Check(CheckCommand::Toggle));
            }
            if !bench.state.is_in_lesson() {
                stage_menu(bench, ui, out);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(strong(text).color(colour)).truncate())
            });
        });
    });
}

fn stage_menu(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let title = bench
        .state
        .checklist
        .stage
        .as_ref()
        .map_or(ANY_STAGE.into(), |id| format!("Up to stage {id}"));
    let title = bench
        .state
        .checklist
        .homework
        .as_ref()
        .map_or(title, |file| crate::ui::work::shortened(&file.title()));
    text_menu(ui, &title, |ui| {
        if item(ui, ANY_STAGE) {
            out.push(Command::Check(CheckCommand::SetStage(None)));
        }
        for stage in bench
            .catalogue()
            .stages
            .iter()
            .filter(|stage| stage.is_checked())
        {
            if item(ui, &format!("Up to {}", stage.label())) {
                out.push(Command::Check(CheckCommand::SetStage(Some(
                    stage.id.clone(),
                ))));
            }
        }
        for file in bench.run.homeworks() {
            if item(ui, &file.title()) {
                out.push(Command::Check(CheckCommand::SetHomework(file)));
            }
        }
        ui.separator();
        if item(ui, "Make a check by showing…") {
            out.push(Command::Why(app::WhyCommand::PointForACheck));
        }
    });
}

/// The marks read down each column, in the order of the stages.
fn rows(list: &Checklist, ui: &mut Ui, out: &mut Commands) {
    let rows = &list.report.rows;
    if rows.is_empty() {
        if list.is_done && list.report.findings.is_empty() && list.report.doubt.is_none() {
            ui.weak("It played your game and read your code. The course's checkpoints are only for its platformer.");
        }
        return;
    }
    let count = ((ui.available_width() / COLUMN) as usize).max(1);
    ui.columns(count, |columns| {
        for (ui, rows) in columns
            .iter_mut()
            .zip(rows.chunks(rows.len().div_ceil(count)))
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = ROW;
            ui.spacing_mut().button_padding = vec2(0.0, 0.0);
            rows.iter().for_each(|one| row(list, ui, out, one));
        }
    });
}

fn row(list: &Checklist, ui: &mut Ui, out: &mut Commands, row: &CheckRow) {
    let colours = palette(ui);
    let (sign, colour, said, meaning) = match row.mark {
        CheckMark::Passed => (icons::TICK, colours.good, "passed", "Your game does this."),
        CheckMark::Failed => (
            icons::CROSS,
            colours.bad,
            "failed",
            "Click to see it go wrong.",
        ),
        CheckMark::NotYet => (
            "–",
            colours.soft,
            "not yet",
            "Your game does not try this yet.",
        ),
        CheckMark::NotSure => ("?", colours.warm, "not sure", row.doubt.as_str()),
        CheckMark::Waiting if list.is_done => (
            "…",
            colours.soft,
            "waiting",
            "This waits until the rest is mended.",
        ),
        CheckMark::Waiting => ("…", colours.soft, "waiting", "Checking…"),
    };
    let has_demands = list.report.rows.iter().any(|row| row.is_required);
    let text = match row.mark {
        CheckMark::NotYet if has_demands => format!("{}: an extra", row.title),
        CheckMark::NotYet | CheckMark::NotSure => format!("{}: {said}", row.title),
        _ => row.title.clone(),
    };
    let name = format!("{}: {said}", row.title);
    let finding = list
        .report
        .findings
        .iter()
        .position(|finding| list.report.row_of(finding) == Some(row));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_sized(
            [18.0, ROW],
            Label::new(RichText::new(sign).size(14.0).color(colour)),
        );
        let ink = if row.mark == CheckMark::Passed {
            colours.ink
        } else {
            colour
        };
        let text = RichText::new(text).size(14.0).color(ink);
        let response = match finding {
            Some(_) => ui.add(Button::new(text.underline()).frame(false).truncate()),
            None => ui.add(Label::new(text).truncate()),
        };
        let role = if finding.is_some() {
            Role::Button
        } else {
            Role::Label
        };
        response.widget_info(|| WidgetInfo::labeled(role, true, &name));
        let clicked = response.on_hover_text(meaning).clicked();
        out.extend(
            finding
                .filter(|_| clicked)
                .map(|index| Command::Check(CheckCommand::Open(index))),
        );
    });
}
