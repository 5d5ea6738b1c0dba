//! A game that was given away: only the game, its buttons, and the way in to how it works.

use egui::{Align, CentralPanel, Color32, Frame, Layout, Panel, Ui};

use super::picture;
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::layout::bar_frame;
use crate::ui::scene::touch;
use crate::ui::widgets::{button, icon, strong};
use app::work::{Id, ThingKind};
use app::{BenchView, Command};

pub fn show(bench: &BenchView, changed_copy: Option<Id>, ui: &mut Ui, out: &mut Commands) {
    let sight = bench.state.sight.as_ref();
    Panel::top("given")
        .frame(bar_frame(ui).inner_margin(3))
        .resizable(false)
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if button(ui, icons::CODE, "See how it works") {
                        out.push(Command::ToggleGameOnly);
                    }
                    if let Some(copy) = changed_copy
                        && button(ui, icons::HAND, "Open my changed copy")
                    {
                        out.push(Command::OpenThing(copy));
                        out.push(Command::ToggleGameOnly);
                    }
                    if icon(ui, icons::RESTART, "Start again", true) {
                        out.push(Command::Restart);
                    }
                    sight.inspect(|sight| picture::sound_button(bench, sight, ui, out));
                    let name = bench
                        .run
                        .thing(ThingKind::Game)
                        .map_or("", |(_, game)| &game.name);
                    let news = match sight
                        .map(|sight| &sight.play)
                        .filter(|play| play.question().is_none())
                    {
                        Some(play) if play.fault().is_some() => ": it has stopped on a mistake",
                        Some(play) if play.has_quit() => ": the end",
                        _ => "",
                    };
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(strong(format!(" {name}{news}"))).truncate())
                    });
                });
            });
        });
    CentralPanel::default()
        .frame(Frame::new().fill(Color32::BLACK))
        .show(ui, |ui| {
            let room = ui.max_rect();
            picture::show(bench, ui, out);
            sight.inspect(|sight| touch::for_keys(sight.last.named_keys(), ui, out, room));
        });
}
