//! "That's wrong" and "It worked before", by keys and clicks.

use egui::Key;

use super::TestWindow;
use app::{Command, GameCommand};

const GAME: &str = "\
WIDTH = 400
HEIGHT = 300
ball = Rect(180, 130, 40, 40)

def update():
    if keyboard.d:
        ball.x += 3

def draw():
    screen.clear()
    screen.draw.filled_rect(ball, 'red')
";

impl TestWindow {
    fn waits_for(&mut self, text: &str) {
        for _ in 0..400 {
            if self.shows(text) {
                return;
            }
            self.wait(1);
        }
        panic!("\"{text}\" never shows");
    }

    fn types(&mut self, text: &str) {
        self.app()
            .apply(Command::Game(GameCommand::Type(text.into())));
        self.wait(60);
    }
}

#[test]
fn a_complaint_gives_a_hint_and_then_a_line_and_stays_until_it_is_mended() {
    let broken = GAME.replace("+= 3", "-= 3");
    let mut window = TestWindow::with_program(&broken);
    window.hold(Key::D, 5);
    window.wait(10);
    window.click("That's wrong");
    window.drag("Your game", [0.46, 0.5], [0.46, 0.5]);
    window.click("It should not have moved left");
    window.waits_for("Look in update()");
    assert!(!window.shows("line 7"));
    window.click("Forget this");
    assert!(!window.shows("ball should"));

    window.click("That's wrong");
    window.drag("Your game", [0.46, 0.5], [0.54, 0.5]);
    window.waits_for("Which lines?");
    window.click("Which lines?");
    window.click("Play line 7");
    window.wait(60);
    assert_eq!(window.current_code(), "ball.x -= 3");

    window.app().apply(app::Command::SaveEverything);
    window.wait(2);
    let mut elsewhere = TestWindow::new();
    elsewhere.drop_file("work.zip", window.saved_file());
    let complaints = |window: &mut TestWindow| {
        let all = window.app().work().all();
        Vec::from_iter(
            all.iter()
                .filter_map(|it| it.thing.game())
                .flat_map(|game| game.complaints.clone()),
        )
    };
    assert_eq!(complaints(&mut elsewhere).len(), 1);
    assert_eq!(complaints(&mut elsewhere), complaints(&mut window));

    let mut window = window.reopened();
    window.wait(5);
    window.press(Key::P);
    window.click("Check my game");
    window.waits_for("): failed");
    window.types(GAME);
    window.waits_for("): passed");

    window.types(
        &broken
            .replace("'red'", "'blue'")
            .replace("HEIGHT", "SPARE = 1\nHEIGHT"),
    );
    window.waits_for("Your last change broke a check that passed");
    window.click("Which line did it?");
    window.waits_for("Which lines?");
    window.click("Which lines?");
    assert!(window.shows("because of your change to line 8"));
}

#[test]
fn an_earlier_version_is_picked_by_its_picture_and_played_beside_this_one() {
    let mut window = TestWindow::with_program(GAME);
    window.hold(Key::D, 5);
    window.types(&GAME.replace("+= 3", "+= 30"));
    window.click("That's wrong");
    window.click("It worked before");
    window.wait(10);
    assert!(
        window
            .app()
            .editor()
            .unwrap()
            .state
            .questions
            .portrait(0)
            .is_some()
    );
    window.click("It worked in: As it began");
    window.waits_for("Which lines?");
    window.click("Which lines?");
    window.click("Play line 7");
    window.waits_for("Back to my game");
    window.types(GAME);
    window.waits_for("plays just as yours does now");
}

#[test]
fn an_edit_that_breaks_a_check_is_told_of_with_the_list_closed() {
    let stage_11 = include_str!("../../../tests/data/stage-11-by-hand.py");
    let mut window = TestWindow::with_program(stage_11);
    window.click("Check my game");
    window.waits_for("pass");
    window.waits_for("nothing is wrong");
    window.click("Close the checklist");
    window.types(&stage_11.replace("-MOVE_SPEED", "MOVE_SPEED"));
    window.waits_for("Your last change broke a check that passed");
}
