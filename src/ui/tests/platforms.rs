//! What the window says when the computer answers late, or refuses.

use super::TestWindow;
use app::FeelCommand;
use app::{Command, Dialog, Incoming, Outgoing};

impl TestWindow {
    fn hear(&mut self, incoming: Incoming) {
        self.memory.computer.borrow_mut().arriving.push(incoming);
        self.wait(3);
    }
}

#[test]
fn a_refused_copy_is_not_called_copied() {
    let mut window = TestWindow::new();
    window.app().apply(Command::Feel(FeelCommand::CopyTable));
    window.wait(3);
    assert!(window.shows("The table is copied."));
    window.memory.computer.borrow_mut().refuses_to_copy = true;
    window.app().apply(Command::Feel(FeelCommand::CopyTable));
    window.wait(3);
    assert!(window.shows("Not copied") && !window.shows("is copied"));
}

#[test]
fn a_file_whose_dialog_was_closed_can_still_be_saved() {
    let mut window = TestWindow::new();
    let file = Outgoing::File("mine.csv".into(), b"1,2".into());
    window.hear(Incoming::Delivered(file.clone(), Err("No room.".into())));
    assert!(window.shows("No room."));
    window.hear(Incoming::Delivered(file, Ok(None)));
    window.click("Save in Downloads");
    assert_eq!(window.saved_text(), "1,2");
}

#[test]
fn an_empty_storage_leads_to_help() {
    let mut window = TestWindow::new();
    window.hear(Incoming::EmptyStorage);
    window.click("Get it back");
    assert_eq!(window.app().dialog(), Some(&Dialog::About));
}

#[test]
fn about_shows_the_notices_of_the_crates() {
    let mut window = TestWindow::new();
    window.app().apply(Command::OpenDialog(Dialog::About));
    window.wait(3);
    window.click("Licences");
    window.click("The libraries inside platlab");
    window.wait(20);
    assert!(window.shows("platlab holds the crates below"));
}
