//! The Class screen.

use app::work::Screen;
use app::{ClassCommand, Command, SayChange};

use super::TestWindow;

fn with_ann() -> TestWindow {
    let mut window = TestWindow::new();
    window.app().apply(Command::Show(Screen::Class));
    window.drop_file("Ann.csv", "GRAVITY,MOVE_SPEED\n0.2,5\n");
    window.wait(30);
    window
}

#[test]
fn removing_a_pupil_or_a_homework_is_asked_about_first() {
    let mut window = with_ann();
    let counts = |window: &mut TestWindow| {
        let class = window.app().class().class.unwrap();
        [class.pupils.len(), class.tasks.len()]
    };
    for (labels, before, after) in [
        (["Pupils", "Remove Ann"], [1, 1], [0, 1]),
        (["Homework", "Remove this homework…"], [0, 1], [0, 0]),
    ] {
        labels.into_iter().for_each(|label| window.click(label));
        assert_eq!(counts(&mut window), before);
        window.click("Remove for good");
        assert_eq!(counts(&mut window), after);
        assert_eq!(window.app().dialog(), None);
    }
}

#[test]
fn the_projector_starts_with_names_and_comments_hidden() {
    let mut window = with_ann();
    let ann = window.app().class().book.rows[0].pupil;
    let comment = ClassCommand::Say(ann, SayChange::Comment("Copied".into()));
    window.app().apply(Command::Class(comment));
    window.app().apply(Command::ToggleProjector);
    window.wait(3);
    assert!(window.shows("Pupil 1") && !window.shows("Ann") && !window.shows("Copied"));
    window.click("One by one");
    assert!(window.shows("•••") && !window.shows("Comment"));
    window.click("Marks");
    window.click("Hide names");
    assert!(window.shows("Ann") && window.shows("Copied"));
}
