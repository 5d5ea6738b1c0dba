//! The keyboard: game keys by position, and the shortcuts.

use std::collections::BTreeSet;

use egui::{Context, Event, Key as Pc, Modifiers};

use super::App;
use super::dialogs::Dialog;
use super::theme::TEXT_SIZES;
use crate::sim::{Key, Keys};
use crate::timeline::Input;
use crate::work::Mode;

pub const HELP: [(&str, &str); 15] = [
    ("A  D  or  ←  →", "Walk (W and S too in the dungeon)"),
    ("Space  R", "Jump, respawn"),
    ("P", "Play or pause"),
    ("J  L", "One frame back, on"),
    ("U  O", "One line back, on"),
    ("N  M", "Previous event, next event"),
    ("Home  End", "Restart, skip to the end"),
    ("PageDown  PageUp", "Step the lesson"),
    ("1 to 9", "Pick a stage, a feel row or a fix"),
    ("G", "Type a new GRAVITY"),
    ("C  T", "Show the code, the sliders"),
    ("F", "Projector mode"),
    ("B  or  .", "Blank the screen"),
    ("+  -", "Text size"),
    ("Tab  Enter", "Reach and press any control"),
];

#[derive(Default)]
pub struct Keyboard {
    pub input: Input,
    /// Held by the on-screen buttons.
    pub touched: Keys,
    /// Real time since the last picture, if the game was moving then.
    pub seconds: f64,
    pub was_moving: bool,
    /// The GRAVITY box should take the keyboard.
    pub wants_gravity: bool,
    down: BTreeSet<Pc>,
    last_time: f64,
}

fn game_key(key: Pc, turn_based: bool) -> Option<Key> {
    Some(match key {
        Pc::A | Pc::ArrowLeft => Key::A,
        Pc::D | Pc::ArrowRight => Key::D,
        Pc::W | Pc::ArrowUp if turn_based => Key::W,
        Pc::S | Pc::ArrowDown if turn_based => Key::S,
        Pc::Space | Pc::ArrowUp => Key::Space,
        Pc::R if !turn_based => Key::R,
        _ => return None,
    })
}

fn is_arrow(key: Pc) -> bool {
    matches!(
        key,
        Pc::ArrowLeft | Pc::ArrowRight | Pc::ArrowUp | Pc::ArrowDown
    )
}

/// Takes the keys that are ours out of the input, so that no control sees them too.
pub fn read(app: &mut App, ctx: &Context) {
    let now = ctx.input(|input| input.time);
    let since = now - std::mem::replace(&mut app.keyboard.last_time, now);
    app.keyboard.seconds = if app.keyboard.was_moving { since } else { 0.0 };
    let typing = ctx.text_edit_focused() || app.dialog.is_some();
    let focused = ctx.memory(|memory| memory.focused());
    if focused.is_some() && !typing && ctx.input(|input| input.pointer.any_released()) {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    let turn_based = app.deck.game().is_turn_based();
    let mut unused = Vec::new();
    for event in ctx.input_mut(|input| std::mem::take(&mut input.events)) {
        let used = match event {
            Event::Key {
                key,
                physical_key,
                pressed,
                repeat,
                modifiers,
            } => {
                let place = physical_key.unwrap_or(key);
                let plain = !typing && !modifiers.command && !modifiers.alt;
                let clicks = plain
                    && app.work.settings.clicker
                    && app.mode == Mode::Lesson
                    && focused.is_none();
                if !pressed {
                    app.keyboard.down.remove(&place);
                    false
                } else if let Some(forward) = lesson_key(key, clicks) {
                    if !repeat && !std::mem::take(&mut app.blank) {
                        ctx.memory_mut(|memory| memory.stop_text_input());
                        app.turn_page(forward);
                    }
                    true
                } else if let Some(game) = game_key(place, turn_based)
                    .filter(|_| plain && !(is_arrow(key) && focused.is_some()))
                {
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    if app.keyboard.down.insert(place) || turn_based {
                        app.press(game);
                    }
                    true
                } else {
                    !typing && shortcut(app, ctx, key, modifiers, repeat)
                }
            }
            Event::Paste(ref text) if !typing => {
                app.open_pasted(text);
                true
            }
            Event::Text(_) => !typing,
            Event::WindowFocused(false) => {
                app.keyboard.down.clear();
                false
            }
            _ => false,
        };
        unused.extend((!used).then_some(event));
    }
    ctx.input_mut(|input| input.events = unused);
    let held: Keys = app
        .keyboard
        .down
        .iter()
        .filter_map(|&key| game_key(key, turn_based))
        .collect();
    app.keyboard.input.held = held | std::mem::take(&mut app.keyboard.touched);
}

fn lesson_key(key: Pc, clicker: bool) -> Option<bool> {
    match key {
        Pc::PageDown => Some(true),
        Pc::PageUp => Some(false),
        Pc::ArrowRight | Pc::ArrowDown | Pc::Space if clicker => Some(true),
        Pc::ArrowLeft | Pc::ArrowUp if clicker => Some(false),
        _ => None,
    }
}

fn shortcut(app: &mut App, ctx: &Context, key: Pc, modifiers: Modifiers, repeat: bool) -> bool {
    let editing = app.mode == Mode::Level && !app.workshop.playing;
    let held = app.keyboard.input.held;
    match key {
        Pc::Z | Pc::Y if modifiers.command && editing => {
            app.undo_level(key == Pc::Y || modifiers.shift)
        }
        _ if modifiers.command || modifiers.alt => return false,
        Pc::Delete | Pc::Backspace if editing => app.delete_selected(),
        Pc::J => app.deck.seek(app.deck.frame().saturating_sub(1)),
        Pc::L => app.deck.step_frame(held),
        Pc::U | Pc::O => app.step_line(key == Pc::O),
        Pc::N | Pc::M => app.go_to_event(key == Pc::M),
        _ if repeat => return false,
        Pc::P => app.toggle_play(),
        Pc::Home => app.restart(),
        Pc::End if app.deck.stop.is_some() => app.deck.skip_to_stop(),
        Pc::End if app.deck.frame() < app.deck.horizon() => app.deck.seek(usize::MAX),
        Pc::C => app.code.open ^= true,
        Pc::T => app.sliders_open ^= true,
        Pc::G => (app.sliders_open, app.keyboard.wants_gravity) = (true, true),
        Pc::F | Pc::F11 => app.set_projector(ctx, !app.projector),
        Pc::B | Pc::Period => app.blank ^= true,
        Pc::Plus | Pc::Equals => app.resize_text(1),
        Pc::Minus => app.resize_text(-1),
        Pc::Questionmark | Pc::Slash | Pc::F1 => app.dialog = Some(Dialog::Keys),
        _ => match key.name().parse::<usize>() {
            Ok(number @ 1..) => app.pick_number(number - 1),
            _ => return false,
        },
    }
    true
}

impl App {
    pub fn press(&mut self, key: Key) {
        self.keyboard.input.tapped |= key;
        if self.mode == Mode::Level && !self.workshop.playing {
            self.play_level();
        }
    }

    pub fn resize_text(&mut self, by: i8) {
        let size = &mut self.work.settings.text_size;
        *size = size
            .saturating_add(by)
            .clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end());
    }

    fn pick_number(&mut self, index: usize) {
        match self.mode {
            Mode::Play => {
                let stage = self
                    .catalogue
                    .stages
                    .iter()
                    .filter(|stage| stage.featured)
                    .nth(index)
                    .cloned();
                stage.into_iter().for_each(|stage| self.pick_stage(stage));
            }
            Mode::Lesson => self.pick_in_lesson(index),
            Mode::Feel => self.flip_to_row(index),
            Mode::Level => {}
        }
    }
}
