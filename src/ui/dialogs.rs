//! The few boxes that stand in front of the window.

use egui::{Context, Grid, Id, Modal, ScrollArea, TextEdit, TextStyle, Ui};

use super::controls::{Commands, labelled};
use super::theme::palette;
use super::widgets::{button, named, remembering, strong};
use super::work::dialogs as work;
use super::{about, class, icons};
use app::work::{Id as ThingId, ThingKind};
use app::{BenchView, ClassView, Command, Dialog, NAMED, Showing};
use course::stage::Catalogue;

/// The keys that are not one command each.
const OTHER_KEYS: [(&str, &str); 5] = [
    ("A  D  or  ←  →", "Walk (W and S too in the dungeon)"),
    ("Space  R", "Jump, respawn"),
    ("1 to 9", "Pick a stage, a feel row or a fix"),
    ("Tab  Enter", "Reach and press any control"),
    ("Esc", "Leave the code, a menu or a box"),
];

pub struct DialogFacts<'a> {
    pub run: Showing<'a>,
    pub editor: Option<BenchView<'a>>,
    pub class: ClassView<'a>,
    pub catalogue: &'a Catalogue,
    pub to_hand_in: &'a dyn Fn(ThingKind) -> Option<ThingId>,
}

pub fn show(dialog: &Dialog, facts: &DialogFacts, ctx: &Context, out: &mut Commands) {
    let screen = ctx.content_rect();
    let modal = Modal::new(Id::unique("dialog")).show(ctx, |ui| {
        ui.set_width((screen.width() - 40.0).clamp(100.0, 560.0));
        let most = (screen.height() - 80.0).max(40.0);
        let scroll = ScrollArea::vertical()
            .max_height(most)
            .min_scrolled_height(most);
        scroll.show(ui, |ui| match dialog {
            Dialog::Keys => keys(ui),
            Dialog::About => about::show(facts.catalogue, ui, out),
            Dialog::StartFresh => work::start_fresh(facts.run.work(), ui, out),
            Dialog::SaveEverything => work::save_everything(facts.run.work(), ui, out),
            Dialog::Whose(name) => work::whose(name, ui, out),
            Dialog::EmptyBin => work::empty_bin(facts.run.work(), ui, out),
            Dialog::Versions => work::versions(facts.editor.as_ref(), ui, out),
            Dialog::ClassList(text) => class::dialogs::class_list(text, ui, out),
            Dialog::SendBack => class::dialogs::send_back(&facts.class, ui, out),
            Dialog::RemovePupil(id) => class::dialogs::remove_pupil(&facts.class, *id, ui, out),
            Dialog::RemoveHomework => class::dialogs::remove_homework(&facts.class, ui, out),
            Dialog::GiveAway => work::give_away(facts.editor.as_ref(), ui, out),
            Dialog::HandOut(id) => work::hand_out(&facts.run, *id, ui, out),
            Dialog::Export => export(ui, out),
            Dialog::HandIn => work::hand_in(facts.run.work(), facts.to_hand_in, ui, out),
            Dialog::Share(link) => share(ui, out, link, facts.run.is_edited()),
            Dialog::Copy(text) => copy_by_hand(ui, text),
        });
        ui.separator();
        labelled(ui, out, Command::CloseDialog);
    });
    if modal.should_close() {
        out.push(Command::CloseDialog);
    }
}

fn selectable(ui: &mut Ui, mut text: &str) {
    ScrollArea::vertical()
        .id_salt("text")
        .max_height(150.0)
        .show(ui, |ui| {
            named(
                ui.add(
                    TextEdit::multiline(&mut text)
                        .font(TextStyle::Monospace)
                        .desired_width(f32::INFINITY),
                ),
                "Text to copy",
            );
        });
}

fn keys(ui: &mut Ui) {
    ui.heading("Keys");
    let commands = NAMED
        .iter()
        .filter_map(|named| Some((*named.keys.first()?, named.label)));
    Grid::new("keys")
        .min_row_height(20.0)
        .spacing([20.0, 2.0])
        .show(ui, |ui| {
            for (keys, meaning) in OTHER_KEYS
                .into_iter()
                .chain(commands)
                .chain(super::code::EDITOR_KEYS)
            {
                ui.label(strong(keys));
                ui.label(meaning);
                ui.end_row();
            }
        });
}

fn copy_by_hand(ui: &mut Ui, text: &str) {
    ui.heading("Not copied");
    ui.label("The browser did not allow it. Click the text, then press Ctrl+A and Ctrl+C.");
    selectable(ui, text);
}

fn export(ui: &mut Ui, out: &mut Commands) {
    ui.heading("Export the game");
    ui.label("You get platformer.py and its images, in a new folder. Run it from Thonny, or with pgzrun.");
    let probes = remembering(&ui.ctx().clone(), "export probes", |probes| {
        ui.checkbox(probes, "Draw the probe dots");
        *probes
    });
    if button(ui, icons::EXPORT, "Export") {
        out.push(Command::Export { probes });
    }
}

fn share(ui: &mut Ui, out: &mut Commands, link: &str, is_program: bool) {
    ui.heading("Share this moment");
    let holds = match is_program {
        true => "the game with all its files, your keys",
        false => "the runs, their keys, the overlays",
    };
    ui.label(format!(
        "This holds {holds} and the frame. Nothing is sent to a server."
    ));
    if link.starts_with('#') {
        ui.label("Send this code. To open it, paste it into platlab with Ctrl+V.");
    }
    selectable(ui, link);
    if button(ui, icons::COPY, Command::CopyLink.label()) {
        out.push(Command::CopyLink);
    }
    ui.separator();
    remembering(&ui.ctx().clone(), "pasted link", |pasted: &mut String| {
        let entry = TextEdit::singleline(pasted)
            .background_color(palette(ui).button)
            .hint_text("Paste somebody's link here")
            .desired_width(f32::INFINITY);
        named(ui.add(entry), "Link to open");
        if ui
            .add_enabled(!pasted.is_empty(), egui::Button::new("Open the link"))
            .clicked()
        {
            out.push(Command::OpenLink(std::mem::take(pasted)));
        }
    });
}
