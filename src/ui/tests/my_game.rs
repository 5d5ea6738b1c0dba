//! A pupil's own program, by keys and clicks.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::TestWindow;
use app::work::Screen;
use course::sim::Series;

const STAGE_11: &str = include_str!("../../../tests/data/stage-11-by-hand.py");

fn line_of(code: &str) -> usize {
    1 + STAGE_11
        .lines()
        .position(|line| line.trim() == code)
        .unwrap()
}

impl TestWindow {
    pub(super) fn with_program(text: &str) -> Self {
        let mut window = Self::new();
        window.drop_file("platformer.py", text);
        window
    }

    pub(super) fn number(&mut self, path: &str) -> f64 {
        self.value(Series::at_path(path))
    }

    pub(super) fn code(&mut self) -> String {
        self.app()
            .editor()
            .and_then(|editor| editor.program)
            .unwrap()
            .text("platformer.py")
            .into()
    }

    pub(super) fn current_code(&mut self) -> String {
        let sight = self.app().editor().unwrap().state.sight.as_ref().unwrap();
        let spot = sight.trace.ran(sight.moment.step.unwrap()).unwrap().spot;
        sight.play.sources().line(spot).trim().into()
    }

    fn click_part(&mut self, label: &str) {
        self.harness
            .get_all_by_label_contains(label)
            .next()
            .unwrap()
            .click_accesskit();
        self.wait(4);
    }

    fn click_at(&mut self, place: egui::Pos2) {
        self.harness.hover_at(place);
        self.harness.drag_at(place);
        self.harness.drop_at(place);
        self.wait(4);
    }
}

#[test]
fn it_opens_plays_rewinds_is_edited_and_comes_back() {
    let mut window = TestWindow::with_program(STAGE_11);
    assert_eq!(window.app().screen(), Screen::Game);
    assert!(window.shows("Playing. P pauses.") && window.shows("player.vy plot"));
    window.hold(Key::D, 10);
    window.press(Key::P);
    let x = window.number("player.x");
    assert!(x > 160.0);
    (0..8).for_each(|_| window.press(Key::J));
    assert!(window.number("player.x") < x);
    window.press(Key::End);

    window.harness.get_by_label("Your code").focus();
    window.wait(2);

    let enter = Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    // All in one repaint, as from a quick typist on a slow computer.
    let typing = [
        Event::Text("if 1:".into()),
        enter.clone(),
        Event::Text("pass".into()),
        enter,
    ];
    window.harness.input_mut().events.extend(typing);
    window.wait(60);
    assert_eq!(window.code(), format!("{STAGE_11}if 1:\n    pass\n"));
    window
        .harness
        .key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.wait(3);
    assert_eq!(window.code(), STAGE_11);

    window.type_into("MOVE_SPEED value", "10");
    assert_eq!(window.number("player.x") - 120.0, 2.0 * (x - 120.0));
    assert!(window.reopened().code().contains("MOVE_SPEED = 10\n"));
}

#[test]
fn a_value_leads_back_to_what_it_was_made_from() {
    let mut window = TestWindow::with_program(STAGE_11);
    window.wait(10);
    window.press(Key::P);
    window.click("Values tab");
    window.click("Look inside player");
    window.click("Plot player.y");
    assert!(window.shows("player.y plot"));
    window.click("Why player.y?");
    assert_eq!(window.current_code(), "player.y += player.vy");
    window.click_part("Why is player.vy");
    assert!(window.current_code().starts_with("player.vy = min("));
    window.click_part("Why is GRAVITY");
    assert_eq!(
        (
            window.current_code().as_str(),
            window.app().run().playback().frame()
        ),
        ("GRAVITY = 0.6", 0)
    );
    window.click("Back");
    assert!(window.current_code().starts_with("player.vy = min("));
}

#[test]
fn a_clicked_line_pauses_and_a_dimmed_one_says_why_not() {
    let mut window = TestWindow::with_program(STAGE_11);
    let row = window
        .harness
        .get_by_label(&format!("Line {}", line_of("player.vx = -MOVE_SPEED")))
        .rect();
    window.click_at(row.right_center() + egui::vec2(120.0, 0.0));
    assert!(window.shows(&format!(
        "The test on line {} has been False every time",
        line_of("if keyboard.a:")
    )));
    assert!(window.shows("Why is keyboard.a False?"));
    window.click("Close this card");
    window.click(&format!("Line {}", line_of("player.vx = -MOVE_SPEED")));
    window
        .harness
        .key_press_modifiers(Modifiers::COMMAND, Key::Enter);
    window.wait(5);
    window.hold(Key::A, 5);
    assert_eq!(window.current_code(), "player.vx = -MOVE_SPEED");
    (0..5).for_each(|_| window.press(Key::I));
    assert_eq!(window.current_code(), "if overlaps(player, p):");
    assert!(window.shows("So overlaps() says False"));
}

#[test]
fn a_crash_is_explained_and_a_print_leads_to_its_frame() {
    let source = "score = 0\ndef update():\n    global score\n    score += 1\n    print('got', score)\n    if score == 4:\n        print(scroe)\n";
    let mut window = TestWindow::with_program(source);
    window.wait(10);
    assert!(
        window.shows("Your game stopped on line 7")
            && window.shows("NameError: name 'scroe' is not defined")
    );
    window.click("Console tab");
    window.click("Frame 2 printed got 2");
    assert_eq!(
        (window.number("score"), window.current_code().as_str()),
        (2.0, "print('got', score)")
    );
}

#[test]
fn a_program_gets_the_keys_that_it_reads_and_the_mouse() {
    let source = "n = 0\nx = 0\ndef update():\n    global n\n    n += keyboard.p + keyboard.lshift\ndef on_mouse_down(pos):\n    global x\n    x = pos[0]\n";
    let mut window = TestWindow::with_program(source);
    assert!(window.shows("Esc pauses"));
    window.hold(Key::P, 3);
    let after_p = window.number("n");
    window.hold(Key::ShiftLeft, 3);
    assert!(
        after_p > 0.0 && window.number("n") > after_p && window.app().run().playback().is_playing()
    );
    let picture = window.harness.get_by_label("Your game").rect();
    window.click_at(picture.center());
    assert!((window.number("x") - 400.0).abs() <= 1.0);
    window.press(Key::Escape);
    assert!(!window.app().run().playback().is_playing());
    window.press(Key::P);
    assert!(window.app().run().playback().is_playing());
}

#[test]
fn keys_pause_on_the_carets_line_and_ask_why() {
    let mut window = TestWindow::with_program("x = 0\ndef update():\n    global x\n    x += 1");
    window.wait(5);
    window.press(Key::P);
    window.harness.get_by_label("Your code").focus();
    window.wait(2);
    window
        .harness
        .key_press_modifiers(Modifiers::COMMAND, Key::End);
    window.press(Key::F2);
    assert_eq!(window.current_code(), "x += 1");
    for count in [1, 0] {
        window.press(Key::F9);
        assert_eq!(window.app().run().playback().breakpoints.len(), count);
    }
}

#[test]
fn a_given_game_leads_to_the_copy_that_was_changed_before() {
    let memory = app::Memory::default();
    let folder = r#"{"main": "game.py", "files": {"game.py": "def draw(): pass"}}"#;
    memory.computer.borrow_mut().cargo = Some(format!(
        r#"{{"version": 1, "name": "Cat", "folder": {folder}}}"#
    ));
    let mut window = TestWindow::on(memory, 1024.0, 768.0);
    window.click("See how it works");
    window.type_into("Your code", "# Mine");
    let mut window = window.reopened();
    window.click("Open my changed copy");
    let game = window.app().editor().unwrap().program.unwrap();
    assert!(game.text("game.py").contains("# Mine"));
    assert!(window.shows("Check my game"));
}
