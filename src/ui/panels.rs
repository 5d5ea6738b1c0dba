//! Takes the app apart, and hands each panel what it shows.

use app::{App, Command, OnShow};
use egui::{Panel, Ui};

use super::controls::Commands;
use super::layout::slim_bar_frame;
use super::top_bar::{self, Bar};
use super::{class, dialogs, feel, lesson, level, messages, play, transport, work, workbench};

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands) {
    if let Some(bench) = app.editor().filter(|_| app.layout().game_only) {
        return workbench::given::show(&bench, app.changed_copy(), ui, out);
    }
    let bar = Bar {
        screen: app.screen(),
        run: app.run(),
        catalogue: app.catalogue(),
        has_class: app.has_class(),
        can_undo: app.can(&Command::Undo),
        can_redo: app.can(&Command::Redo),
    };
    let projector = app.layout().projector;
    let open_lesson = app.lesson().filter(|lesson| lesson.guide.is_some());
    if !projector || open_lesson.is_none() {
        Panel::top("top")
            .frame(slim_bar_frame(ui, projector))
            .resizable(false)
            .show(ui, |ui| top_bar::show(&bar, ui, out));
    }
    messages::alerts(&app.work().alerts(), ui, out);
    // On the wall, the game needs the room.
    if let Some(borrowed) = app.borrowed().filter(|_| !projector) {
        messages::borrowed(&borrowed, ui, out);
    }
    if open_lesson.is_none() {
        transport::panel(&bar.run, ui, out);
    }
    match app.on_show() {
        OnShow::Play(run) => play::show(&run, ui, out),
        OnShow::Lesson(view) => lesson::show(&view, &bar, ui, out),
        OnShow::Feel(lab) => feel::show(&lab, ui, out),
        OnShow::Level(shop) => level::show(&shop, ui, out),
        OnShow::Game(bench) => workbench::show(&bench, ui, out, |_| {}),
        OnShow::Work(view) => work::show(&view, ui, out),
        OnShow::Class(view) => class::show(&view, ui, out),
    }
    let is_on_card = open_lesson.is_some_and(|lesson| lesson.news_in_a_hunt().is_some());
    messages::notice(app.notice().filter(|_| !is_on_card), ui.ctx(), out);
    if let Some(dialog) = app.dialog() {
        let facts = dialogs::DialogFacts {
            run: bar.run,
            editor: app.editor(),
            class: app.class(),
            catalogue: app.catalogue(),
            to_hand_in: &|kind| app.chosen_for_hand_in(kind),
        };
        dialogs::show(dialog, &facts, ui.ctx(), out);
    }
}
