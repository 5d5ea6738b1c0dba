//! Changing the program's text, by typing or by a slider.

use super::state::Slider;
use crate::App;
use crate::editing::Gesture;
use crate::work::OwnCode;
use base::text;
use inspect::debugger::numbers;
use inspect::debugger::typing::Moved;

/// The pause in typing after which the run is played again.
const SECONDS_TO_REPLAY: f64 = 0.7;

impl App {
    pub(super) fn edit_program(
        &mut self,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut OwnCode),
    ) -> Result<(), String> {
        if self.is_mending() {
            return self.edit_challenge(label, gesture, change);
        }
        self.edit(label, gesture, |document| {
            if let Some(program) = &mut document.program {
                change(program);
            }
        })
    }

    pub(crate) fn type_code(&mut self, text: &str) -> Result<(), String> {
        self.playback.pause();
        self.forget_questions();
        self.my_game.is_typing = true;
        self.my_game.replay_at = Some(self.now + SECONDS_TO_REPLAY);
        let file = self.my_game.file.clone();
        let text = text::plain_newlines(text);
        self.edit_program("typing", Gesture::Continuous, |program| {
            program.set_text(&file, &text)
        })
    }

    /// Whatever has been typed counts now.
    pub(crate) fn finish_typing(&mut self) {
        self.my_game.is_typing = false;
        if self.my_game.replay_at.take().is_some() {
            self.history_mut().close();
            self.follow_document();
        }
    }

    /// Shows where an undo or a redo has changed the text. Call it before the run follows.
    pub(crate) fn reveal_change(&mut self) {
        let Some((program, (_, compiled))) = self.program().zip(self.my_game.compiled.as_ref())
        else {
            return;
        };
        let changed = compiled.files.iter().find(|(name, text)| {
            program
                .files
                .get(*name)
                .is_some_and(|file| file.text != **text)
        });
        if let Some((name, line)) = changed.map(|(name, text)| {
            (
                name.clone(),
                Moved::between(text, program.text(name)).first_change(),
            )
        }) {
            self.my_game.show_line(&name, line);
        }
    }

    /// The file whose numbers have sliders: the one in the editor if it has any, or else the first that has.
    fn slider_file(&self) -> Option<(String, Vec<numbers::Number>)> {
        let program = self.program()?;
        let names = [&self.my_game.file, &program.main]
            .into_iter()
            .chain(program.files.keys());
        for name in names {
            let found = numbers::of(program.text(name))?;
            if !found.is_empty() {
                return Some((name.clone(), found));
            }
        }
        Some((program.main.clone(), Vec::new()))
    }

    /// While the text does not compile, the sliders stay as they were.
    pub(crate) fn find_sliders(&mut self) {
        let Some(((name, found), program)) = self.slider_file().zip(self.program()) else {
            return;
        };
        let saved = program.files.get(&name).and_then(|file| match &file.saved {
            Some(text) => numbers::of(text),
            None => Some(found.clone()),
        });
        let saved = saved.unwrap_or_default();
        let old = std::mem::take(&mut self.my_game.sliders);
        let slider = |number: numbers::Number| {
            let saved = saved.iter().find(|saved| saved.name == number.name);
            // The rail must not change under a hand that is dragging it.
            let kept = old
                .iter()
                .find(|old| old.number.name == number.name)
                .map(|old| old.stops.clone());
            let holds_it = |stops: &Vec<f64>| {
                stops
                    .first()
                    .zip(stops.last())
                    .is_some_and(|(&low, &high)| (low..=high).contains(&number.value))
            };
            let stops = kept
                .filter(holds_it)
                .or(saved.map(numbers::Number::stops).filter(holds_it));
            Slider {
                stops: stops.unwrap_or_else(|| number.stops()),
                saved: saved.map(|saved| saved.value),
                number,
            }
        };
        self.my_game.sliders = found.into_iter().map(slider).collect();
    }

    pub(crate) fn set_own_number(&mut self, name: &str, value: f64) -> Result<(), String> {
        let (file, found) = self
            .slider_file()
            .ok_or("Mend the marked line first. Then the sliders work again.")?;
        let Some(number) = found.iter().find(|number| number.name == name) else {
            return Ok(());
        };
        self.edit_program(
            &format!("changing {name}"),
            Gesture::Continuous,
            |program| {
                let saved = program.files[&file].saved();
                let text = number.set_in(program.text(&file), value);
                // Back at the file's own value, it is spelt as the file has it.
                let as_saved = numbers::of(saved)
                    .into_iter()
                    .flatten()
                    .find(|old| old.name == name && old.value == value);
                let text = as_saved.map_or(text, |old| {
                    number.spelt_in(program.text(&file), old.spelling(saved))
                });
                program.set_text(&file, &text);
            },
        )
    }
}
