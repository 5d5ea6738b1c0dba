use egui::Key;

use super::TestWindow;
use app::Command;

#[test]
fn a_skeleton_is_taught_by_buttons_and_keys_and_a_leaf_shows_its_examples() {
    let mut window = TestWindow::new();
    window.app().apply(Command::PickStage("learn".into()));
    window.wait(2);
    assert!(window.shows("There are no examples yet"));
    window.click("Start teaching");
    window.wait(70);
    assert!(window.shows("There is no floor ahead. What should it do?"));
    assert!(window.shows("Every example says walk"));
    window.click("Turn");
    window.wait(130);
    assert!(window.shows("A wall is ahead. What should it do?"));
    window.press(Key::Space);
    window.click("Let go");
    assert!(window.shows("Own examples: 100%"));

    let before = window.app().run().teaching().examples.len();
    window.click("Leaf turn: 1 of 1 example");
    assert!(window.shows("1 example made this leaf"));
    window.click("Delete this turn");
    assert_eq!(window.app().run().teaching().examples.len(), before - 1);
    window.click("Undo (Ctrl+Z)");
    window.click("Sensor floor_ahead");
    window.wait(110);
    window.click("Why did it fall?");
    assert!(window.shows("There is no floor ahead, and it chose to walk"));
}
