//! Each check passes on a real step, and fails once its fault is painted into it.

use app::LessonCommand;
use egui::{Align2, Color32, FontId, Pos2, Rect, Ui, UiBuilder, vec2};

use super::sight::Painted;
use super::{GAME_SHARE, SCREENS, Wall, faults, window};
use crate::ui::window::Window;
use app::Command;
use course::sim::Series;

fn step_with_code() -> (Wall, Window, Painted) {
    let mut window = window(true);
    window.app.apply(Command::Lesson(LessonCommand::OpenLesson(
        "sky-walker".into(),
        5,
    )));
    window.app.apply(Command::SkipToEnd);
    let mut wall = Wall::new(SCREENS[0]);
    let sight = wall.look(&mut window);
    (wall, window, sight)
}

fn write(ui: &Ui, at: Pos2) {
    let font = FontId::proportional(16.0);
    ui.painter()
        .text(at, Align2::CENTER_CENTER, "planted", font, Color32::RED);
}

#[test]
fn stray_words_are_caught_when_clipped_overlapping_or_on_an_actor() {
    let (mut wall, mut window, clean) = step_with_code();
    let clipped = |sight: &Painted| faults::clipped(sight, Rect::NOTHING);
    let next = clean
        .texts
        .iter()
        .find(|text| text.words == "Next")
        .unwrap();
    let actor = clean
        .actors
        .iter()
        .find(|actor| actor.is_positive())
        .unwrap();
    type PlantedCheck = fn(&Painted) -> Vec<String>;
    let plants: [(PlantedCheck, Pos2); 3] = [
        (clipped, clean.screen.left_center()),
        (faults::overlapping, next.rows[0].center()),
        (faults::covered, actor.center()),
    ];
    for (check, at) in plants {
        let output = wall.repaint(|ui| {
            window.show(ui);
            write(ui, at);
        });
        assert_eq!(check(&clean), [""; 0]);
        assert!(check(&Painted::of(&wall.ctx, &output))[0].contains("planted"));
    }
    assert!(faults::plotless(&clean, &[Series::Vy]).is_some());
    assert_eq!(faults::missing(&clean, &["Next", "planted"]).len(), 1);
}

#[test]
fn a_game_that_is_squeezed_is_caught() {
    let (mut wall, mut window, clean) = step_with_code();
    let squeezed = clean.screen.shrink2(vec2(0.0, 50.0));
    let output =
        wall.repaint(|ui| window.show(&mut ui.new_child(UiBuilder::new().max_rect(squeezed))));
    assert!(faults::small(&clean, GAME_SHARE).is_empty());
    assert_eq!(
        faults::small(&Painted::of(&wall.ctx, &output), GAME_SHARE).len(),
        1
    );
}

#[test]
fn a_dropped_line_a_dropped_mark_and_a_lone_elif_are_caught() {
    let (wall, mut window, _) = step_with_code();
    window.app.apply(Command::PickStage("ai".into()));
    window.app.apply(Command::ToggleProjector);
    window.app.apply(Command::ToggleCode);
    let mut wall = Wall::new(wall.pixels);
    let clean = wall.look(&mut window);
    let program = window.app.run().playback().game().listing().text();
    assert_eq!(faults::unmarked(&clean, &program), [""; 0]);
    let mut dropped = clean.clone();
    dropped.code.remove(2);
    let mut unmarked = clean.clone();
    unmarked.code.retain(|row| row.1.is_some());
    let mut lone = clean.clone();
    lone.code
        .retain(|row| row.1.as_ref().is_some_and(|line| line.starts_with("elif")));
    lone.code.truncate(1);
    for sight in [dropped, unmarked, lone] {
        assert_ne!(
            faults::unmarked(&sight, &program),
            [""; 0],
            "{:?}",
            sight.code
        );
    }
}
