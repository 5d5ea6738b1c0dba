//! The program's window, and the row of switches above it.

use course::stage::Overlay;
use egui::{
    Align, Align2, Color32, CursorIcon, Label, Layout, Rect, RichText, Sense, TextStyle,
    TextureHandle, TextureOptions, Ui, pos2, vec2,
};

use super::checks;
use super::{overlays, why};
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::keys::point_at;
use crate::ui::scene::{Canvas, image, program_window};
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, named, remembering, surface, text_menu};
use app::{BenchView, Command, GameCommand, Sight};
use base::input::Key;
use course::timeline::Role;
use pgzero::paint::{Picture, paint};

const MOST_SPRITES: usize = 200;
const GHOST_OPACITY: f32 = 0.45;
/// With less, they fold into a menu, so that the hint can be read.
const ROOM_FOR_SWITCHES: f32 = 400.0;
const ROOM_FOR_GHOST: f32 = 90.0;
/// In heights of a letter. A narrower toolbar takes two rows.
const LETTERS_IN_ONE_ROW: f32 = 39.0;

const SWITCHES: [(Overlay, &str, &str); 4] = [
    (Overlay::Boxes, "Boxes", "The box of every Actor"),
    (Overlay::Trail, "Trail", "Where the chosen Actor has been"),
    (
        Overlay::Arrows,
        "Arrow",
        "How far the chosen Actor moves in each frame",
    ),
    (
        Overlay::Probes,
        "Probes",
        "The points and boxes that your code tests",
    ),
];

fn hint(bench: &BenchView, sight: &Sight, is_typing: bool) -> String {
    let playback = bench.run.playback();
    let played = playback.run().played();
    if playback.is_stale() && played + 1 < playback.frame() || bench.state.is_starting() {
        return "Playing your keys again…".into();
    }
    if sight.play.question().is_some() {
        return "Waiting for your answer.".into();
    }
    if sight.play.has_ended() {
        return "Stopped. You can rewind.".into();
    }
    if is_typing {
        return "Click the game to play.".into();
    }
    if !playback.is_playing() {
        return "Paused. P plays on.".into();
    }
    let keys = sight.play.keys_at_start();
    let free = [(Key::P, "P"), (Key::Escape, "Esc")]
        .into_iter()
        .find(|&(key, _)| !keys.contains(key));
    format!(
        "Playing. {} pauses.",
        free.map_or("Ctrl+Enter", |(_, name)| name)
    )
}

fn switches(
    bench: &BenchView,
    ui: &mut Ui,
    out: &mut Commands,
    switches: impl Iterator<Item = (Overlay, &'static str, &'static str)>,
) {
    for (overlay, name, hint) in switches {
        let is_on = bench.run.view().show.contains(overlay);
        if choice(ui, is_on, name).on_hover_text(hint).clicked() {
            out.push(Command::ToggleOverlay(overlay));
        }
    }
}

/// Only a game that has made a sound has it.
pub fn sound_button(bench: &BenchView, sight: &Sight, ui: &mut Ui, out: &mut Commands) {
    let is_muted = bench.run.settings().muted;
    if is_muted || sight.last.game().voices().next().is_some() {
        let (glyph, name) = if is_muted {
            (icons::MUTED, "Turn the sound on")
        } else {
            (icons::SOUND, "Turn the sound off")
        };
        if crate::ui::widgets::icon(ui, glyph, name, true) {
            out.push(Command::ToggleSound);
        }
    }
}

/// What the game is doing, and what is drawn over it.
fn status(bench: &BenchView, sight: &Sight, ui: &mut Ui, out: &mut Commands) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 6.0;
        sound_button(bench, sight, ui, out);
        let has_ghost = bench.run.playback().other(Role::Earlier).is_some();
        let for_ghost = if has_ghost { ROOM_FOR_GHOST } else { 0.0 };
        match ui.available_width() > ROOM_FOR_SWITCHES + for_ghost {
            true => switches(bench, ui, out, SWITCHES.into_iter().rev()),
            false => text_menu(ui, "Show", |ui| {
                switches(bench, ui, out, SWITCHES.into_iter())
            }),
        }
        if has_ghost {
            let ghost = named(
                ui.button(format!("Ghost {}", icons::CROSS)),
                "Hide the ghost",
            );
            if ghost
                .on_hover_text("The ghost is the run before your change. Click to hide it.")
                .clicked()
            {
                out.push(Command::Game(GameCommand::ForgetGhost));
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(hint(bench, sight, ui.text_edit_focused())).truncate())
        });
    });
}

pub fn toolbar(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let Some(sight) = &bench.state.sight else {
        return checks::button(bench, ui, out);
    };
    let letter = TextStyle::Body.resolve(ui.style()).size;
    let is_one_row = ui.available_width() > LETTERS_IN_ONE_ROW * letter;
    ui.horizontal(|ui| {
        checks::button(bench, ui, out);
        why::button(bench, ui, out);
        if is_one_row {
            status(bench, sight, ui, out);
        }
    });
    if !is_one_row {
        ui.horizontal(|ui| status(bench, sight, ui, out));
    }
    if let Some(assumed) = sight.play.assumed().filter(|_| !bench.state.is_challenge()) {
        ui.add(Label::new(RichText::new(assumed).small().color(palette(ui).warm)).wrap());
    }
}

fn whole() -> Rect {
    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0))
}

/// Images that are not part of the program's own picture. Only those of this repaint are kept.
fn sprites<'a>(canvas: &Canvas, sprites: impl Iterator<Item = (&'a Picture, [f64; 2], f32)>) {
    let ctx = canvas.painter.ctx();
    remembering(
        ctx,
        "own sprites",
        |kept: &mut Vec<(u64, TextureHandle)>| {
            let earlier = std::mem::take(kept);
            for (picture, [left, top], opacity) in sprites.take(MOST_SPRITES) {
                let known = kept
                    .iter()
                    .chain(&earlier)
                    .find(|(id, _)| *id == picture.id())
                    .map(|(_, texture)| texture.clone());
                let texture = known.unwrap_or_else(|| {
                    ctx.load_texture(
                        "own sprite",
                        image(ctx, &paint(picture), false),
                        TextureOptions::LINEAR,
                    )
                });
                let [width, height] = picture.size().map(f64::from);
                let place = Rect::from_min_max(
                    canvas.pos([left, top]),
                    canvas.pos([left + width, top + height]),
                );
                canvas.painter.image(
                    texture.id(),
                    place,
                    whole(),
                    Color32::WHITE.gamma_multiply(opacity),
                );
                kept.push((picture.id(), texture));
            }
        },
    );
}

fn draw(canvas: &Canvas, sight: &Sight) {
    let view = &sight.view;
    if view.is_bare {
        canvas
            .painter
            .rect_filled(canvas.area, 0, canvas.colours.button);
        let standing = view.actors.iter().filter_map(|actor| {
            Some((actor.picture.as_ref()?, [actor.rect[0], actor.rect[1]], 1.0))
        });
        sprites(canvas, standing);
        if view.actors.is_empty() || sight.play.question().is_some() {
            return;
        }
        canvas.tag(
            canvas.area.center_top(),
            Align2::CENTER_TOP,
            "Nothing is drawn yet. These are your Actors so far.",
            canvas.colours.ink,
        );
        return;
    }
    program_window(canvas, &view.window);
    let ours: std::collections::HashSet<_> = view.sprites().map(|(_, at)| at).collect();
    let moved = sight
        .ghost
        .iter()
        .flat_map(|ghost| ghost.sprites())
        .filter(|(_, at)| !ours.contains(at));
    sprites(
        canvas,
        moved.map(|(picture, at)| (picture, at.map(f64::from), GHOST_OPACITY)),
    );
}

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let state = bench.state;
    let Some(sight) = &state.sight else {
        let canvas = Canvas::fit(ui, ui.max_rect(), vec2(4.0, 3.0));
        canvas
            .painter
            .rect_filled(canvas.area, 0, canvas.colours.button);
        let words = if state.mistake.is_some() {
            "Mend the marked line, and your game starts."
        } else {
            "Starting…"
        };
        canvas.tag(
            canvas.area.center(),
            Align2::CENTER_CENTER,
            words,
            canvas.colours.ink,
        );
        return;
    };
    let [width, height] = sight.view.size(&sight.play).map(|side| side as f32);
    let canvas = Canvas::fit(ui, ui.max_rect(), vec2(width, height));
    draw(&canvas, sight);
    let is_given = bench.run.layout().game_only;
    if !is_given {
        overlays::draw(bench, &canvas, sight);
    }
    let response = surface(ui, canvas.area, "Your game", Sense::CLICK | Sense::DRAG);
    if let Some(question) = sight.play.question() {
        return super::question::show(question, sight, ui, canvas.area, out);
    }
    if is_given {
        return point_at(
            &response,
            out,
            response
                .hover_pos()
                .map(|pointer| canvas.point(pointer))
                .filter(|_| sight.play.reads_pointer()),
        );
    }
    if let Some(pointing) = &state.questions.pointing {
        return why::point(pointing, ui, &canvas, &response, out);
    }
    let point = response.hover_pos().map(|pointer| canvas.point(pointer));
    // The press that takes the keyboard from the editor is remembered until it has become a click.
    let was_typing = remembering(ui, "was typing", |was_typing: &mut bool| {
        let is_busy = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        *was_typing = ui.text_edit_focused() || *was_typing && is_busy;
        *was_typing
    });
    let is_on_actor = point.is_some_and(|point| sight.view.actor_at(point).is_some());
    if response.clicked() && !bench.run.playback().is_playing() && (was_typing || !is_on_actor) {
        return out.push(Command::PlayOrPause);
    }
    if bench.run.playback().is_playing() && sight.play.reads_pointer() {
        return point_at(&response, out, point);
    }
    if let Some((point, actor)) = point.and_then(|point| Some((point, sight.view.actor_at(point)?)))
    {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        canvas.outline(&overlays::rect(actor.rect), canvas.colours.edge);
        if response.clicked() {
            out.push(Command::Game(GameCommand::PickActor(point)));
        }
    }
}
