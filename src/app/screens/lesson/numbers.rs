//! The sliders of a step that plays a program.

use course::stage::{Code, Demo};
use course::timeline::{OtherRun, Role};
use inspect::debugger::numbers::{self, TopNumber};

use super::LessonScreen;
use crate::Slider;
use crate::desk::Desk;

/// Its constants, which are in capitals. Those that the step speaks of come first.
pub(super) fn sliders_of(demo: &Demo, words: &str) -> Vec<Slider> {
    let all = demo
        .code
        .iter()
        .filter_map(|code| numbers::of(&code.text))
        .flatten();
    let slider = |number: TopNumber| Slider {
        stops: number.stops(),
        usual: number.value,
        value: number.value,
        name: number.name,
        then: None,
        purpose: "",
        unused: None,
    };
    let mut sliders = Vec::from_iter(all.filter(TopNumber::is_a_constant).map(slider));
    sliders.sort_by_key(|slider| !words.contains(&slider.name));
    sliders
}

/// A number is changed wherever it had the step's own value, so one that two runs share stays shared.
fn slid(code: &Code, sliders: &[Slider]) -> Code {
    let own = numbers::of(&code.text).unwrap_or_default();
    let moved = sliders.iter().filter(|slider| {
        slider.value != slider.usual
            && own
                .iter()
                .any(|it| it.name == slider.name && it.value == slider.usual)
    });
    moved.fold(code.clone(), |code, slider| {
        code.with_number(&slider.name, slider.value).unwrap_or(code)
    })
}

impl LessonScreen {
    pub(crate) fn set_numbers(
        &mut self,
        desk: &mut Desk,
        values: &[(String, f64)],
    ) -> Result<(), String> {
        let Some(guide) = &mut self.guide else {
            return Ok(());
        };
        for slider in &mut guide.sliders {
            slider.value = values
                .iter()
                .find(|(name, _)| *name == slider.name)
                .map_or(slider.value, |(_, value)| *value);
        }
        let (demo, playback) = (guide.demo(), &mut desk.viewer.playback);
        let Some(code) = &demo.code else {
            return Ok(());
        };
        if let Some((theirs, other)) = demo
            .versus
            .as_ref()
            .and_then(|it| it.code.as_ref())
            .zip(playback.other(Role::Versus))
        {
            let run = other
                .run
                .on(Box::new(slid(theirs, &guide.sliders).started()?));
            let other = OtherRun::new(&other.label, Role::Versus, run).at_pace(other.pace);
            playback.remove_others(Role::Versus);
            playback.add_other(other);
        }
        playback.replay_on(Box::new(slid(code, &guide.sliders).started()?));
        if !demo.label.is_empty() {
            desk.viewer.view.label = if guide.has_what_if() {
                "your changes".into()
            } else {
                demo.label.clone()
            };
        }
        Ok(())
    }
}
