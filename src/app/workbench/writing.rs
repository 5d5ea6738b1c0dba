//! Changing the program's text, by typing or by a slider.

use super::state::Errand;
use crate::Slider;
use crate::Workbench;
use crate::desk::Desk;
use crate::desk::Gesture;
use crate::work::{Content, GameFolder, ThingKind};
use base::diff::Diff;
use base::text;
use inspect::debugger::numbers;

/// The pause in typing after which the run is played again.
const SECONDS_TO_REPLAY: f64 = 0.7;

impl Workbench {
    pub(super) fn edit_program(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut GameFolder),
    ) -> Result<(), String> {
        match self.mending() {
            Some(mending) => mending.edit(desk, label, gesture, change)?,
            None => desk.edit(ThingKind::Game, label, gesture, |content| {
                if let Content::Game(program) = content {
                    change(program);
                }
            })?,
        }
        self.follow_work(desk);
        Ok(())
    }

    pub(crate) fn type_code(&mut self, desk: &mut Desk, text: &str) -> Result<(), String> {
        desk.viewer.playback.pause();
        self.forget_questions();
        self.is_typing = true;
        self.replay_at = Some(desk.now + SECONDS_TO_REPLAY);
        let file = self.file.clone();
        let text = text::plain_newlines(text);
        self.edit_program(desk, "typing", Gesture::Continuous, |program| {
            program.set_text(&file, &text)
        })
    }

    /// The code as it is now becomes a version in its turn.
    pub(crate) fn go_back_to(&mut self, desk: &mut Desk, version: usize) -> Result<(), String> {
        desk.dialog = None;
        let Some(mut game) = self.program(desk).cloned() else {
            return Ok(());
        };
        let Some(version) = game.versions.get(version).cloned() else {
            return Ok(());
        };
        game.go_back(&version, |id| desk.work.files.get(id));
        self.edit_program(
            desk,
            "going back to an earlier version",
            Gesture::Click,
            |now| *now = game,
        )?;
        desk.offer_undo("This is the earlier version.");
        Ok(())
    }

    /// Whatever has been typed counts now.
    pub(crate) fn finish_typing(&mut self, desk: &mut Desk) {
        self.is_typing = false;
        if self.replay_at.take().is_some() {
            desk.work.history.close();
            self.follow_work(desk);
        }
    }

    /// Shows where an undo or a redo has changed the text. Call it before the run follows.
    pub(crate) fn reveal_change(&mut self, desk: &mut Desk) {
        if let Errand::Challenge(mending) = &mut self.job {
            mending.follow(desk);
        }
        let Some((program, (_, compiled))) = self.program(desk).zip(self.compiled.as_ref()) else {
            return;
        };
        let changed = compiled
            .files
            .iter()
            .find(|(name, text)| program.code.get(*name).is_some_and(|now| now != *text));
        if let Some((name, line)) = changed.map(|(name, text)| {
            (
                name.clone(),
                Diff::between(text, program.text(name))
                    .whole()
                    .map_or(1, |hunk| hunk.new.start + 1),
            )
        }) {
            self.show_line(&name, line);
        }
    }

    /// The file whose numbers have sliders: the one in the editor if it has any, or else the first that has.
    fn slider_file(&self, desk: &Desk) -> Option<(String, Vec<numbers::TopNumber>)> {
        let program = self.program(desk)?;
        let names = [&self.file, &program.main]
            .into_iter()
            .chain(program.code.keys());
        for name in names {
            let mut found = numbers::of(program.text(name))?;
            found.retain(|number| !number.is_the_windows_size());
            if !found.is_empty() {
                return Some((name.clone(), found));
            }
        }
        Some((program.main.clone(), Vec::new()))
    }

    /// While the text does not compile, the sliders stay as they were.
    pub(crate) fn find_sliders(&mut self, desk: &mut Desk) {
        let Some(((name, found), program)) = self.slider_file(desk).zip(self.program(desk)) else {
            return;
        };
        let saved = match program.saved_text(&name) {
            saved if saved == program.text(&name) => found.clone(),
            saved => numbers::of(saved).unwrap_or_default(),
        };
        let old = std::mem::take(&mut self.sliders);
        let slider = |number: numbers::TopNumber| {
            let saved = saved.iter().find(|saved| saved.name == number.name);
            // The rail must not change under a hand that is dragging it.
            let kept = old
                .iter()
                .find(|old| old.name == number.name)
                .map(|old| old.stops.clone());
            let holds_it = |stops: &Vec<f64>| {
                stops
                    .first()
                    .zip(stops.last())
                    .is_some_and(|(&low, &high)| (low..=high).contains(&number.value))
            };
            let stops = kept
                .filter(holds_it)
                .or(saved.map(numbers::TopNumber::stops).filter(holds_it));
            Slider {
                stops: stops.unwrap_or_else(|| number.stops()),
                usual: saved.map_or(number.value, |saved| saved.value),
                value: number.value,
                name: number.name,
                then: None,
                purpose: "",
                unused: None,
            }
        };
        self.sliders = found.into_iter().map(slider).collect();
    }

    pub(crate) fn set_own_number(
        &mut self,
        desk: &mut Desk,
        name: &str,
        value: f64,
    ) -> Result<(), String> {
        let (file, found) = self
            .slider_file(desk)
            .ok_or("Mend the marked line first. Then the sliders work again.")?;
        let Some(number) = found.iter().find(|number| number.name == name) else {
            return Ok(());
        };
        let line = self
            .program(desk)
            .map_or(1, |program| number.line_in(program.text(&file)));
        if !self.shows_folder {
            self.show_line(&file, line);
        }
        self.edit_program(
            desk,
            &format!("changing {name}"),
            Gesture::Continuous,
            |program| {
                let saved = program.saved_text(&file);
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
