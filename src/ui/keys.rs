//! The keyboard: game keys by position, and the commands' keys.

use std::collections::BTreeMap;

use egui::{Context, Event, Key as Pc, Modifiers, PointerButton, Response};

use super::controls::Commands;
use super::widgets::remembering;
use app::{Command, NAMED, Showing};
use base::input::{Input, Key, Keys};
use base::names;
use course::sim::Point;
use course::timeline::Pace;

/// What the keys go to.
pub struct KeyTarget<'a> {
    pub run: Showing<'a>,
    pub is_lesson: bool,
    pub has_dialog: bool,
}

#[derive(Default)]
pub struct Keyboard {
    /// Each place that is down, with the game's key that it stands for.
    down: BTreeMap<Pc, Key>,
    /// Each place that is down, with what it meant then. egui tells repeats by meaning, so it thinks
    /// that `+` is held for ever if Shift is let go first.
    held: BTreeMap<Pc, Pc>,
}

pub fn hold_by_touch(ctx: &Context, keys: Keys) {
    remembering(ctx, "touched", |held| *held = keys);
}

/// Hands the mouse to a game that reads it.
pub fn point_at(picture: &Response, out: &mut Commands, point: Option<Point>) {
    let buttons = [
        (PointerButton::Primary, Key::MouseLeft),
        (PointerButton::Middle, Key::MouseMiddle),
        (PointerButton::Secondary, Key::MouseRight),
    ];
    remembering(&picture.ctx, "mouse", |mouse: &mut Input| {
        mouse.pointer = point
            .map(|point| point.map(|along| along as i16))
            .or(mouse.pointer);
        for (button, key) in buttons.into_iter().filter(|_| picture.contains_pointer()) {
            if picture
                .ctx
                .input(|input| input.pointer.button_pressed(button))
            {
                out.push(Command::Press(key));
            }
            if picture.ctx.input(|input| input.pointer.button_down(button)) {
                mouse.keys |= key;
            }
        }
    });
}

fn key_at(place: Pc) -> Option<Key> {
    let name = place.name();
    names::named("key", name)
        .or_else(|_| names::named("key", &format!("num{name}")))
        .ok()
}

/// On AZERTY and Czech keyboards the digits need Shift, and their keys type symbols without it.
fn digit_first(key: Pc, place: Pc, modifiers: Modifiers) -> Pc {
    // The number pad has the same places, and its Home and End must stay as they are.
    let is_symbol = matches!(key, Pc::Minus | Pc::Plus | Pc::Quote | Pc::Exclamationmark);
    let is_digit_place = (Pc::Num1..=Pc::Num9).contains(&place);
    if is_symbol && is_digit_place && modifiers.is_none() {
        place
    } else {
        key
    }
}

fn is_pressed(shortcut: &str, key: Pc, modifiers: Modifiers) -> bool {
    let with_ctrl = shortcut.strip_prefix("Ctrl+");
    let with_shift = with_ctrl.unwrap_or(shortcut).strip_prefix("Shift+");
    let name = with_shift.or(with_ctrl).unwrap_or(shortcut);
    // Shift may be only the way to reach a symbol.
    let is_symbol = with_ctrl.is_none() && !name.starts_with(char::is_alphabetic);
    let shift_fits = is_symbol || with_shift.is_some() == modifiers.shift;
    Pc::from_name(name) == Some(key)
        && with_ctrl.is_some() == modifiers.command
        && shift_fits
        && !modifiers.alt
}

fn command_for(key: Pc, modifiers: Modifiers) -> Option<Command> {
    let listed = NAMED.iter().find(|named| {
        named
            .keys
            .iter()
            .any(|shortcut| is_pressed(shortcut, key, modifiers))
    });
    let digit = key
        .name()
        .parse::<usize>()
        .ok()
        .filter(|_| !modifiers.command && !modifiers.alt);
    listed
        .map(|named| named.command.clone())
        .or_else(|| Some(Command::Digit(digit?.checked_sub(1)?)))
}

fn clicker_command(key: Pc) -> Option<Command> {
    match key {
        Pc::ArrowRight | Pc::ArrowDown | Pc::Space => Some(Command::NextStep),
        Pc::ArrowLeft | Pc::ArrowUp => Some(Command::PreviousStep),
        _ => None,
    }
}

impl Keyboard {
    /// Takes the keys that are ours out of the input, so that no control sees them too.
    pub fn read(&mut self, target: &KeyTarget, ctx: &Context, out: &mut Commands) {
        let typing = ctx.text_edit_focused() || target.has_dialog;
        if !typing && ctx.input(|input| input.pointer.any_released()) {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| match event {
            &Event::Key {
                key,
                physical_key,
                pressed: false,
                ..
            } => {
                let place = physical_key.unwrap_or(key);
                self.down.remove(&place);
                self.held.remove(&place);
                // When Ctrl or Cmd comes up, eframe lets go of the other keys by meaning alone.
                if physical_key.is_none() {
                    self.held.retain(|_, meaning| *meaning != key);
                }
                true
            }
            &Event::Key {
                key,
                physical_key,
                modifiers,
                ..
            } => {
                let place = physical_key.unwrap_or(key);
                let press = KeyPress {
                    key: digit_first(key, place, modifiers),
                    place,
                    repeat: self.held.insert(place, key).is_some(),
                    modifiers,
                    typing,
                };
                !self.take(target, ctx, out, press)
            }
            Event::Paste(text) if !typing => {
                out.push(Command::Paste(text.clone()));
                false
            }
            Event::Text(_) => typing,
            Event::WindowFocused(false) => {
                self.down.clear();
                self.held.clear();
                true
            }
            _ => true,
        });
        ctx.input_mut(|input| input.events = events);
        let touched = remembering(ctx, "touched", std::mem::take::<Keys>);
        let mouse = remembering(ctx, "mouse", |mouse: &mut Input| Input {
            keys: std::mem::take(&mut mouse.keys),
            ..*mouse
        });
        let keys = self.down.values().copied().collect::<Keys>() | touched | mouse.keys;
        out.push(Command::Hold(Input { keys, ..mouse }));
    }

    /// Whether the key is ours. A game's own keys come before the commands'.
    fn take(
        &mut self,
        target: &KeyTarget,
        ctx: &Context,
        out: &mut Commands,
        press: KeyPress,
    ) -> bool {
        let game = target.run.playback().game();
        let is_own = target.run.is_edited();
        let is_playing = target.run.playback().is_playing();
        let reads = |key| is_own && is_playing && game.key_for(key).is_some();
        let reads_control = press.modifiers.command
            && press.key != Pc::Enter
            && (reads(Key::ControlLeft) || reads(Key::ControlRight));
        let is_command_first =
            is_own && !is_playing && command_for(press.key, press.modifiers).is_some();
        let is_plain = !press.typing
            && (!press.modifiers.command || reads_control)
            && !press.modifiers.alt
            && !is_command_first;
        let has_focus = ctx.memory(|memory| memory.focused().is_some());
        let is_clicker =
            is_plain && !has_focus && target.run.settings().clicker && target.is_lesson && !is_own;
        let clicked = clicker_command(press.key).filter(|_| is_clicker);
        // A control that has the keyboard keeps the arrows.
        let pressed = key_at(press.place).filter(|&key| {
            is_plain && clicked.is_none() && !(has_focus && Key::ARROWS.contains(key))
        });
        // A game that was given away has the keyboard to itself.
        let is_all_its_own = target.run.layout().game_only;
        if let Some(key) =
            pressed.and_then(|key| game.key_for(key).or(is_all_its_own.then_some(key)))
        {
            ctx.memory_mut(|memory| memory.stop_text_input());
            if self.down.insert(press.place, key).is_none() || game.pace() == Pace::Presses {
                out.push(Command::Press(key));
            }
            return true;
        }
        let escape =
            (is_own && is_playing && press.key == Pc::Escape).then_some(Command::PlayOrPause);
        let Some(command) = clicked
            .or(escape)
            .or_else(|| command_for(press.key, press.modifiers))
            .filter(|_| !target.run.layout().game_only)
        else {
            // A text box would delete with these, which no pupil expects. The editor has its own use for H.
            let deletes = [Pc::U, Pc::W].contains(&press.key) || press.key == Pc::H && !is_own;
            return deletes && press.modifiers.ctrl && press.modifiers.command;
        };
        let types_nothing = press.modifiers.command || (Pc::F1..=Pc::F12).contains(&press.key);
        let works_while_typing = match command {
            Command::NextStep | Command::PreviousStep => !is_own,
            // What is typed into the document is undone with it, and not by the box.
            _ => types_nothing && !target.has_dialog,
        };
        if press.typing && !works_while_typing {
            return press.key == Pc::K && press.modifiers.command;
        }
        // The editor follows the document, so it keeps the keyboard unless the game is to have it.
        if works_while_typing && (!is_own || command == Command::PlayOrPause) {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        if !press.repeat || command.repeats() {
            out.push(command);
        }
        true
    }
}

struct KeyPress {
    key: Pc,
    /// The key that is in that place on a US keyboard.
    place: Pc,
    repeat: bool,
    modifiers: Modifiers,
    typing: bool,
}
