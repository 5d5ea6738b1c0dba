//! The keys, with the caret in a pupil's code.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::TestWindow;
use app::{Command, NAMED};

const CODE: &str = "score = 0\nif score:\n    score += 1\n";

impl TestWindow {
    /// With the caret at the start.
    fn editing(code: &str) -> Self {
        let mut window = Self::with_program("def update(): pass");
        window
            .app()
            .apply(Command::Game(app::GameCommand::Type(code.into())));
        window.wait(60);
        window.harness.get_by_label("Your code").focus();
        window.wait(2);
        window.strikes(&["Ctrl+Home"]);
        window
    }

    /// Each is a key such as `Ctrl+Shift+Z`, or text after a quote.
    fn strikes(&mut self, strokes: &[&str]) {
        for stroke in strokes {
            let modifiers = Modifiers {
                ctrl: stroke.contains("Ctrl+"),
                command: stroke.contains("Ctrl+"),
                shift: stroke.contains("Shift+"),
                ..Modifiers::NONE
            };
            match stroke.strip_prefix('\'') {
                Some(text) => self.harness.event(Event::Text(text.into())),
                None => self.harness.key_press_modifiers(
                    modifiers,
                    Key::from_name(&stroke.replace("Ctrl+", "").replace("Shift+", ""))
                        .expect(stroke),
                ),
            }
            self.wait(3);
        }
    }
}

#[test]
fn no_listed_key_and_no_old_terminal_key_deletes_code() {
    let listed = NAMED
        .iter()
        .filter(|named| !matches!(named.command, Command::Undo | Command::Redo))
        .flat_map(|named| named.keys.iter().copied());
    let typing_nothing =
        listed.filter(|key| key.starts_with("Ctrl+") || key.len() > 1 && key.starts_with('F'));
    for key in typing_nothing.chain(["Ctrl+U", "Ctrl+H", "Ctrl+W"]) {
        let mut window = TestWindow::editing(CODE);
        window.strikes(&["ArrowRight", "ArrowRight", key]);
        let app::work::Content::Game(game) = window.content(app::work::ThingKind::Game) else {
            panic!("no game")
        };
        assert_eq!(game.text("platformer.py"), CODE, "{key}");
    }
    let mut window = TestWindow::editing(CODE);
    assert!(!window.app().editor().unwrap().state.checklist.is_open);
    window.strikes(&["Ctrl+K"]);
    assert!(window.app().editor().unwrap().state.checklist.is_open);
}

#[test]
fn the_editors_own_keys_do_what_they_are_listed_for() {
    let cases: [(&[&str], &str); 9] = [
        (
            &[
                "Ctrl+F", "'SCORE", "Ctrl+A", "'score", "Enter", "Escape", "'x",
            ],
            "score = 0\nif scorex:\n    score += 1\n",
        ),
        (
            &["Ctrl+G", "'3", "Enter", "'#"],
            "score = 0\nif score:\n#    score += 1\n",
        ),
        (
            &["Ctrl+A", "Ctrl+/"],
            "# score = 0\n# if score:\n#     score += 1\n",
        ),
        (
            &[
                "Ctrl+A",
                "Ctrl+/",
                "Ctrl+/",
                "Tab",
                "Ctrl+]",
                "Shift+Tab",
                "Ctrl+[",
            ],
            CODE,
        ),
        (&["Ctrl+]"], "    score = 0\nif score:\n    score += 1\n"),
        (
            &["PageDown", "'sc", "Tab", "PageUp", "'#"],
            "#score = 0\nif score:\n    score += 1\nscore",
        ),
        (
            &["Ctrl+End", "'s", "Ctrl+Space", "ArrowDown", "Enter"],
            "score = 0\nif score:\n    score += 1\nscreen",
        ),
        (
            &["Ctrl+End", "'sc", "Enter"],
            "score = 0\nif score:\n    score += 1\nsc\n",
        ),
        (
            &["Ctrl+End", "'f(1,", "Enter", "'2)", "Enter"],
            "score = 0\nif score:\n    score += 1\nf(1,\n  2)\n",
        ),
    ];
    for (strokes, wanted) in cases {
        let mut window = TestWindow::editing(CODE);
        window.strikes(strokes);
        assert_eq!(window.code(), wanted, "{strokes:?}");
    }
    let mut window = TestWindow::editing(CODE);
    window.strikes(&["Ctrl+H", "'score", "Tab", "'lives"]);
    window.strikes(&["Enter"]);
    assert_eq!(window.code(), CODE.replacen("score", "lives", 1));
    window.click("Replace all");
    assert_eq!(window.code(), CODE.replace("score", "lives"));
    window.strikes(&["Ctrl+Z"]);
    assert!(window.code().ends_with("score += 1\n"));
}

#[test]
fn a_long_chain_is_shown_and_a_huge_paste_is_refused() {
    let mut window = TestWindow::editing(CODE);
    window
        .harness
        .event(Event::Paste("x = 1\n".repeat(400_000)));
    window.wait(3);
    assert!(window.code() == CODE && window.shows("Not pasted."));
    let chain = format!(
        "def update(): pass\nx = (1\n{})",
        format!("{}\n", "+1".repeat(30)).repeat(4800)
    );
    let mut window = TestWindow::with_program(&chain);
    window.wait(5);
    assert!(
        window.code() == chain
            && window
                .app()
                .editor()
                .unwrap()
                .state
                .sight
                .as_ref()
                .is_none_or(|sight| sight.play.fault().is_some())
    );
}

#[test]
fn a_key_comes_with_shift_and_a_part_of_a_picture_can_be_dragged_out() {
    let mut window = TestWindow::with_program(
        "shifted = 0\ndef on_key_down(key, mod):\n    global shifted\n    if key == keys.A and mod & keymods.SHIFT:\n        shifted += 1",
    );
    window.hold(Key::A, 2);
    window.harness.key_down(Key::ShiftLeft);
    window.wait(2);
    window.hold(Key::A, 2);
    assert_eq!(window.number("shifted"), 1.0);
    window.drop_file(
        "sheet.png",
        course::art::png([40, 20], &[255; 3200]).unwrap(),
    );
    window.drag("The picture", [0.25, 0.5], [0.75, 1.0]);
    assert!(window.shows("Actor(\"sheet\", subrect=(10, 10, 20, 10))"));
}

#[test]
fn a_question_and_a_new_file_take_the_keyboard_by_themselves() {
    let mut window =
        TestWindow::with_program("age = int(input('Age? '))\ndef update(): pass").reopened();
    window.wait(5);
    window.strikes(&["'12", "Enter"]);
    assert_eq!(window.number("age"), 12.0);
    ["Folder", "Python file", "Edit it"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.strikes(&["'lives = 3"]);
    assert!(
        window
            .app()
            .editor()
            .unwrap()
            .program
            .unwrap()
            .text("part1.py")
            .contains("lives = 3")
    );
}
