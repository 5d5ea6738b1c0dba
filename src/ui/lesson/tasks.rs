//! The two steps of a challenge in which the pupil acts.

use app::LessonCommand;
use egui::{Align, Layout, Ui};

use crate::ui::controls::{Commands, command_check, labelled};
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{button, choice, marked};
use app::{Command, Hunt, LessonView, StepProgress};
use base::prose::excerpt;
use course::stage::{Aim, SlipPlace};

/// The reply quotes the line, so that each click is seen to get its own.
fn reply(view: &LessonView, ui: &mut Ui, clicked: usize, aim: Aim) {
    let listing = view.run.playback().game().listing();
    let code = listing
        .lines
        .get(clicked)
        .map_or("", |line| line.text.trim());
    let quoted = format!("\"{}\"", excerpt(code));
    let colours = palette(ui);
    let (sign, colour, words) = match aim {
        _ if code.is_empty() => (
            icons::CROSS,
            colours.bad,
            "The fix does not go in that gap.".into(),
        ),
        Aim::Close => (
            icons::HINT,
            colours.warm,
            format!("Close: {quoted} has to do with it, but is not the slip."),
        ),
        _ => (
            icons::CROSS,
            colours.bad,
            format!("Not {quoted}. The correct game has that line too."),
        ),
    };
    marked(ui, sign, colour, &words);
}

fn answer(slip: &[SlipPlace]) -> &'static str {
    let is_missing = |place: &SlipPlace| matches!(place, SlipPlace::MissingAfter(_));
    match (slip.iter().any(is_missing), slip.iter().all(is_missing)) {
        (false, _) => "the slip is in the marked code.",
        (true, true) => "some code is missing at the green bar.",
        (true, false) => "the marked code is wrong, and some is missing at the green bar.",
    }
}

pub fn find_line(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = view.guide else { return };
    let (Some(challenge), &StepProgress::Hunting { hunt, hints, click }) =
        (guide.challenge(), &guide.progress)
    else {
        return;
    };
    let colours = palette(ui);
    // The buttons come first, so that they keep their place.
    if hunt == Hunt::Looking {
        ui.horizontal(|ui| {
            let text = match hints {
                _ if hints < challenge.hints.len() => "Hint",
                _ if hints < guide.hint_count() => Command::FirstDifference.label(),
                _ => "Show me the answer",
            };
            if button(ui, icons::HINT, text) {
                out.push(Command::NextStep);
            }
            if !view.run.layout().projector && !challenge.is_program() {
                command_check(
                    ui,
                    out,
                    Command::ToggleSideBySide,
                    view.run.view().side_by_side,
                );
            }
        });
    }
    match (hunt, click) {
        (Hunt::Found, Some((line, Aim::Hit)))
            if guide.slip.iter().all(|place| place.line() != line) =>
        {
            marked(
                ui,
                icons::TICK,
                colours.good,
                &format!(
                    "Found: a fix works there. In our answer, {}",
                    answer(&guide.slip)
                ),
            )
        }
        (Hunt::Found, _) => marked(
            ui,
            icons::TICK,
            colours.good,
            &format!("Found: {}", answer(&guide.slip)),
        ),
        (Hunt::Shown, _) => marked(
            ui,
            icons::HINT,
            colours.warm,
            &format!("Answer shown: {}", answer(&guide.slip)),
        ),
        (Hunt::Looking, None) => _ = ui.label(&guide.step.say),
        (Hunt::Looking, Some(_)) => {}
    }
    if let Some((clicked, aim)) = click.filter(|&(_, aim)| aim != Aim::Hit) {
        reply(view, ui, clicked, aim);
    }
    let hint = challenge.hints.iter().take(hints).next_back();
    let hint = hint.filter(|_| hunt == Hunt::Looking).map(String::as_str);
    if let Some(words) = view.news_in_a_hunt().or(hint) {
        marked(ui, icons::HINT, colours.accent, words);
    }
}

/// For a pupil who edits the code.
pub fn mend(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = view.guide else {
        return;
    };
    let attempt = view.attempt(&guide.lesson.id);
    let colours = palette(ui);
    ui.horizontal_wrapped(|ui| {
        match (
            view.editor
                .as_ref()
                .is_some_and(|editor| editor.state.is_mended()),
            attempt.saw_answer,
        ) {
            (true, false) => marked(
                ui,
                icons::TICK,
                colours.good,
                "Solved! Your code passes every check.",
            ),
            (true, true) => marked(
                ui,
                icons::TICK,
                colours.warm,
                "Solved, with the answer shown.",
            ),
            (false, _) => _ = ui.label("Change the code until every check has a tick."),
        }
        if attempt.text.is_some() {
            labelled(ui, out, Command::Reset);
        }
    });
}

/// For a class at the projector.
pub fn fix(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let Some((guide, challenge)) = view
        .guide
        .and_then(|guide| Some((guide, guide.challenge()?)))
    else {
        return;
    };
    let last = match &guide.progress {
        StepProgress::Fixing { tried, verdict } => tried.last().map(|&index| (index, verdict)),
        _ => None,
    };
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        for (index, fix) in challenge.fixes.iter().enumerate() {
            if choice(ui, last.is_some_and(|(last, _)| last == index), &fix.label).clicked() {
                out.push(Command::Lesson(LessonCommand::TryFix(index)));
            }
        }
    });
    match last {
        None => _ = ui.label(&guide.step.say),
        Some(_) if view.run.setup() != view.run.usual_setup() => {
            ui.colored_label(
                palette(ui).warm,
                "You have changed the game, so there is no verdict. Home puts it back.",
            );
        }
        Some(_) if view.run.playback().stop.is_some() => _ = ui.label("Running it…"),
        Some((index, verdict)) => {
            let (glyph, colour) = if verdict.is_right() {
                (icons::TICK, palette(ui).good)
            } else {
                (icons::CROSS, palette(ui).bad)
            };
            let matched = verdict.matches.iter().filter(|&&matched| matched).count();
            let score = match verdict.matches.len() {
                1 if verdict.is_right() => "It matches the correct game.".into(),
                1 => "It does not match the correct game.".into(),
                runs => format!("Like the correct game in {matched} of {runs} runs."),
            };
            marked(
                ui,
                glyph,
                colour,
                &format!("{} {score}", challenge.fixes[index].says),
            );
        }
    }
}
