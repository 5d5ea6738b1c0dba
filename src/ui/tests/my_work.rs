//! The list of things, by its buttons.

use egui::{Event, Key};

use super::TestWindow;

#[test]
fn a_thing_is_renamed_copied_deleted_put_back_and_opened() {
    let mut window = TestWindow::new();
    window.click("My work");
    assert!(window.shows("Nothing here yet"));
    window.drop_file("jumpy.py", "def draw():\n    screen.fill('red')\n");
    for label in ["My work", "More for jumpy", "Rename"] {
        window.click(label);
    }
    window.harness.event(Event::Text("Moon".into()));
    window.press(Key::Enter);
    for label in ["More for Moon", "Make a copy", "More for Moon", "Delete"] {
        window.click(label);
    }
    let mut window = window.reopened();
    assert!(
        window.shows("Open Moon 2")
            && !window.shows("Open jumpy")
            && window.app().work().all().len() == 2
    );
    for label in ["Bin", "Put back Moon", "Open Moon"] {
        window.click(label);
    }
    assert!(window.app().editor().is_some() && window.shows("Moon"));
}

#[test]
fn start_fresh_lists_what_it_clears_and_offers_to_save_it() {
    let mut window = TestWindow::new();
    window.drop_file("jumpy.py", "def draw():\n    pass\n");
    for label in ["Menu", "Start fresh…", "Save everything first"] {
        window.click(label);
    }
    assert!(window.shows("jumpy (1 file)") && window.memory.computer.borrow().delivered.is_some());
    window.click("Clear everything");
    assert!(!window.shows("jumpy") && window.reopened().app().work().all().is_empty());
}
