//! A challenge, for a pupil alone and for a class.

use app::LessonCommand;
use egui::Key;

use super::TestWindow;
use app::{Command, Incoming};

const FIND: usize = 3;
const FIX: usize = 4;

fn at(challenge: &str, step: usize) -> TestWindow {
    let mut window = TestWindow::new();
    window
        .app()
        .apply(Command::Lesson(LessonCommand::OpenLesson(
            challenge.into(),
            step,
        )));
    window.wait(3);
    window
}

#[test]
fn a_pupil_finds_the_line_and_half_a_fix_does_not_pass() {
    let mut window = at("sinking-player", FIND - 1);
    window.press(Key::End);
    window.press(Key::T);
    assert!(window.shows("Show") && !window.shows("Bugs") && !window.shows("First difference"));
    window.click("Next");
    for (line, reply) in [
        ("WIDTH = 800", "Not \"WIDTH = 800\""),
        ("The gap at line 2", "not go in that gap"),
        ("MAX_FALL = 18", "has that line too"),
    ] {
        window.click(line);
        assert!(window.shows(reply) && !window.shows("Found"), "{line}");
    }
    window.click("player.y += player.vy");
    assert!(window.shows("Found"));
    window.click("Next");
    assert!(!window.shows("Make both changes"));
    let editor = window.app().editor().unwrap();
    let opened_on = editor
        .program
        .unwrap()
        .text("platformer.py")
        .lines()
        .nth(editor.state.reveal.1 - 1);
    assert_eq!(opened_on, Some("    player.y += player.vy"));
    let fall = "    player.vy = min(player.vy + GRAVITY, MAX_FALL)\n    player.y += player.vy\n";
    window.retype(fall, "");
    window.retype(
        "    player.x += player.vx\n",
        &format!("    player.x += player.vx\n{fall}"),
    );
    window.finish_checking();
    assert!(window.shows("drops gently: failed") && !window.shows("Solved"));
    window.retype(
        "player.top = p.bottom\n",
        "player.top = p.bottom\n            player.vy = 0\n",
    );
    window.finish_checking();
    assert!(window.shows("Solved! Your code") && window.app().work().all().is_empty());

    let mut window = window.reopened();
    window.finish_checking();
    assert!(window.shows("Solved! Your code"));
    window.retype("player.y += player.vy", "pass");
    assert!(!window.shows("Solved"));
    window.click("Lesson");
    assert!(window.shows("The sinking player: Solved") && !window.shows("answer shown"));
}

#[test]
fn first_difference_is_the_last_hint_and_a_shown_answer_is_marked() {
    let mut window = at("balloon", FIND);
    window.app().apply(Command::FirstDifference);
    assert!(!window.shows("First difference") && window.app().run().playback().line().is_none());
    window.click("Hint");
    window.click("First difference");
    assert!(window.app().run().playback().line().is_some());
    window.click("Show me the answer");
    assert!(window.shows("Answer shown") && !window.shows("Found"));
    window.click("Next");
    let mut window = window.reopened();
    window.retype("GRAVITY = -0.6", "GRAVITY = 0.6");
    window.finish_checking();
    assert!(window.shows("Solved, with the answer shown"));
}

#[test]
fn a_challenges_code_is_apart_from_the_pupils_own_and_can_start_again() {
    let mut window = TestWindow::new();
    window.drop_file("mine.py", "def draw():\n    screen.clear()\n");
    window
        .app()
        .apply(Command::Lesson(LessonCommand::OpenLesson(
            "one-way-street".into(),
            FIX,
        )));
    window.retype("WIDTH = 800", "WIDTH = 700");
    window.app().apply(Command::Reset);
    assert!(window.app().work().basics().challenges.is_empty());
    window.click("My game");
    assert_eq!(
        window
            .app()
            .editor()
            .and_then(|editor| editor.program)
            .unwrap()
            .main,
        "mine.py"
    );
    window.click("Lesson");
    window.app().apply(Command::Undo);
    assert!(
        window
            .app()
            .editor()
            .and_then(|editor| editor.program)
            .unwrap()
            .text("platformer.py")
            .contains("WIDTH = 700")
    );
}

#[test]
fn a_class_picks_a_fix_and_its_verdict_goes_when_the_game_is_changed() {
    let mut window = at("sinking-player", FIX);
    window.press(Key::F);
    window.click("Make both changes");
    window.press(Key::End);
    assert!(window.shows("game in 4 of 4"));
    window
        .app()
        .apply(Command::SetConstants(vec![("GRAVITY".into(), -1.0)]));
    window.press(Key::End);
    assert!(window.shows("no verdict") && !window.app().run().guide.unwrap().is_solved());
}

#[test]
fn a_python_challenge_has_a_gap_to_find() {
    let mut window = at("fatal-fall", FIND);
    window.click("falls = 0");
    assert!(window.shows("Close:"));
    window.click("def respawn():");
    assert!(window.shows("Found: some code is missing"));
}

#[test]
fn a_teachers_two_files_open_as_one_challenge() {
    let files = [
        (
            "my-challenge.py",
            include_str!("../../../docs/examples/my-challenge.py"),
        ),
        (
            "my-challenge.toml",
            include_str!("../../../docs/examples/my-challenge.toml"),
        ),
    ];
    let mut window = TestWindow::new();
    let chosen = Incoming::Chosen(files.into_iter().collect(), None);
    window.memory.computer.borrow_mut().arriving.push(chosen);
    window.wait(3);
    assert!(window.shows("The wrong way: the symptom") && window.app().notice().is_none());
}
