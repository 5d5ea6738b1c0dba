//! The list of lessons and challenges.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::app::{App, Command};
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::named;

pub fn picker(app: &App, ui: &mut Ui, out: &mut Commands) {
    let challenges = |featured| {
        let wanted = app
            .catalogue()
            .lessons
            .iter()
            .filter(|lesson| lesson.challenge.is_some() && lesson.featured == featured);
        wanted.cloned().collect::<Vec<_>>()
    };
    let groups = [
        (
            "Lessons",
            "An hour each. Next, or PageDown, does everything.",
            app.lessons(),
            true,
        ),
        (
            "Mini-challenges",
            "See the symptom, find the line, fix it.",
            challenges(true),
            true,
        ),
        (
            "More bugs to hunt",
            "A few minutes each.",
            challenges(false),
            false,
        ),
    ];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let side = ((ui.available_width() - 1000.0) / 2.0).clamp(4.0, 120.0);
        egui::Frame::new()
            .inner_margin(vec2(side, 4.0))
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
                let columns = if ui.available_width() > 800.0 {
                    3.0
                } else {
                    2.0
                };
                let width = |large| {
                    (ui.available_width() + 8.0) / if large { columns } else { columns + 1.0 } - 9.0
                };
                let widths = [width(false), width(true)];
                for (title, help, lessons, large) in groups {
                    ui.horizontal(|ui| [ui.heading(title), ui.weak(help)]);
                    ui.horizontal_wrapped(|ui| {
                        for (index, lesson) in lessons.into_iter().enumerate() {
                            let number = if lesson.challenge.is_none() {
                                format!("{}  ", index + 1)
                            } else {
                                String::new()
                            };
                            let attempt = app.attempt(&lesson.id);
                            let (sign, record) = match (attempt.solved, attempt.saw_answer) {
                                (false, _) => ("", ""),
                                (true, false) => (icons::TICK, "Solved"),
                                (true, true) => (icons::HINT, "Solved, with the answer shown"),
                            };
                            let text = RichText::new(
                                format!("{number}{} {sign}", lesson.title).trim_end(),
                            );
                            let text = if large {
                                text.font(theme::bold(16.0)).color(palette(ui).accent)
                            } else {
                                text
                            };
                            let size = vec2(
                                widths[usize::from(large)],
                                if large && !app.layout().projector {
                                    64.0
                                } else {
                                    34.0
                                },
                            );
                            let tile = Button::new(text)
                                .min_size(size)
                                .fill(palette(ui).paper)
                                .stroke((1.0, palette(ui).edge));
                            let mut tile = named(ui.add(tile), &lesson.title);
                            if attempt.solved {
                                tile = named(tile, &format!("{}: {record}", lesson.title))
                                    .on_hover_text(record);
                            }
                            if tile.clicked() {
                                out.push(Command::OpenLesson(lesson.id.clone(), 0));
                            }
                        }
                    });
                    ui.add_space(8.0);
                }
            });
    });
}
