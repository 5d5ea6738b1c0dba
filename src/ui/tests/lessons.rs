use app::LessonCommand;
use std::collections::BTreeSet;

use egui::Key;

use super::{Memory, TestWindow};
use app::Command;
use course::stage::Catalogue;

#[test]
fn page_down_alone_reaches_every_step_and_solves_every_challenge() {
    let mut window = TestWindow::on(Memory::default(), 1024.0, 768.0);
    window.press(Key::F);
    let lessons = Catalogue::built_in().lessons;
    let course = lessons
        .iter()
        .filter(|lesson| lesson.featured && lesson.challenge.is_none());
    let course = Vec::from_iter(course.map(|lesson| lesson.id.clone()));
    for lesson in lessons.iter() {
        window
            .app()
            .apply(Command::Lesson(LessonCommand::OpenLesson(
                lesson.id.clone(),
                0,
            )));
        let mut seen = BTreeSet::new();
        let mut solved = false;
        for _ in 0..200 {
            let Some(guide) = window
                .app()
                .run()
                .guide
                .filter(|guide| guide.lesson == *lesson || !guide.way_back.is_empty())
            else {
                break;
            };
            seen.extend((guide.lesson == *lesson).then_some(guide.index));
            solved |= guide.is_solved();
            window.harness.key_press(Key::PageDown);
            window.wait(1);
        }
        assert_eq!(
            (
                seen.len(),
                window
                    .app()
                    .run()
                    .guide
                    .map(|guide| guide.lesson.id.clone())
            ),
            (
                lesson.steps.len(),
                course
                    .iter()
                    .skip_while(|id| **id != lesson.id)
                    .nth(1)
                    .cloned()
            ),
            "{}",
            lesson.id
        );
        assert!(solved || lesson.challenge.is_none(), "{}", lesson.id);
    }
}

#[test]
fn a_show_of_hands_comes_back_to_be_settled() {
    let mut window = TestWindow::new();
    let lesson = window.app().catalogue().lesson("walk-and-fall").unwrap();
    let step = lesson.steps.iter().position(|step| step.id == "why-cap");
    window
        .app()
        .apply(Command::Lesson(LessonCommand::OpenLesson(
            lesson.id.clone(),
            step.unwrap(),
        )));
    window.wait(2);
    window.click("Count a show of hands");
    (0..3).for_each(|_| window.click("To look real"));
    window.click("Outline");
    let settle = lesson.index_of(12).unwrap();
    assert!(window.shows("Why have a cap?: seen") && !window.shows("stage 06: seen"));
    window.click(&format!("  {}. Settle it, at stage 06", settle + 1));
    assert!(window.shows("Hands for To look real") && !window.shows("right past the ground"));
    window.press(Key::PageDown);
    window.press(Key::End);
    assert!(window.shows("right past the ground"));
    assert!(!window.shows("Worksheet: "));
    window.app().apply(Command::ToggleTeacherNotes);
    window.wait(2);
    window.click("Worksheet: How fast is too fast?");
    assert!(window.shows("The worksheet expects"));
    window.press(Key::PageDown);
    assert_eq!(window.reopened().app().run().guide.unwrap().index, settle);
}

#[test]
fn a_detour_by_keyboard_and_back_and_a_blank_screen() {
    let mut window = TestWindow::new();
    [Key::F, Key::PageDown, Key::PageDown, Key::G]
        .into_iter()
        .for_each(|key| window.press(key));
    window.harness.event(egui::Event::Text("3".into()));
    window.press(Key::Enter);
    assert_eq!(window.gravity(), 3.0);
    [Key::Home, Key::F5, Key::Escape, Key::Period]
        .into_iter()
        .for_each(|key| window.press(key));
    assert!(window.gravity() == 0.6 && window.app().layout().projector && !window.shows("Today"));
    window.press(Key::PageDown);
    assert!(window.shows("Today"));
}

#[test]
fn a_teachers_file_opens_and_a_faulty_one_leaves_it_open() {
    let mut window = TestWindow::new();
    window.drop_file(
        "mine.toml",
        include_str!("../../../docs/examples/my-lesson.toml"),
    );
    window.drop_file("bad.toml", "version = 1\nkind = \"lesson\"\ntitel = 3");
    assert!(window.shows("A slow fall") && window.shows("bad.toml: Line 3"));
}
