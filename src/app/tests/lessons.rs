//! What a lesson remembers, and what a stray key must not do to it.

use super::{User, link, stage};
use crate::Command::{self, *};
use crate::LessonCommand;
use course::timeline::Role;

pub(super) fn step(user: &User, lesson: &str, title: &str) -> Command {
    let steps = &user.app.catalogue().lesson(lesson).unwrap().steps;
    let index = steps.iter().position(|step| step.title == title);
    Command::Lesson(LessonCommand::OpenLesson(
        lesson.into(),
        index.expect(title),
    ))
}

impl User {
    pub(super) fn opens(&mut self, lesson: &str, title: &str) {
        self.does([step(self, lesson, title)]);
    }

    pub(super) fn title(&self) -> &str {
        &self
            .app
            .lesson()
            .and_then(|lesson| lesson.guide)
            .unwrap()
            .step
            .title
    }

    fn hands(&self) -> [u32; 4] {
        let guide = self.app.run().guide.unwrap();
        self.app
            .lesson()
            .unwrap()
            .hands(guide.step.ask.as_ref().unwrap())
    }

    fn seen(&self, lesson: &str) -> usize {
        let lesson = self.app.catalogue().lesson(lesson).unwrap();
        self.app.lessons.view(&self.app.desk).steps_seen(&lesson)
    }
}

#[test]
fn a_reload_keeps_the_step_the_way_back_the_projector_and_the_counts() {
    let mut user = User::new();
    user.does([ToggleProjector]);
    user.opens("monsters", "Mini-challenge");
    user.does([NextStep, NextStep, Digit(0), Digit(0), Digit(1)]);
    let mut user = user.reopened();
    assert!(user.app.layout().projector);
    assert_eq!((user.title(), user.hands()), ("Predict", [2, 1, 0, 0]));
    user.does([PreviousStep, PreviousStep]);
    assert_eq!(user.title(), "Mini-challenge");
    user.does([
        Command::Lesson(LessonCommand::ClearCounts),
        NextStep,
        NextStep,
    ]);
    assert_eq!(user.reopened().hands(), [0; 4]);
}

#[test]
fn ticks_from_two_windows_add_up_and_outlast_undo() {
    let mut first = User::new();
    let mut second = first.reopened();
    first.sets("GRAVITY", 2.0);
    first.opens("monsters", "Today");
    second.opens("monsters", "The probe");
    first.does([stage("06"), Undo]);
    first.wait(30);
    assert_eq!(second.reopened().seen("monsters"), 2);
}

#[test]
fn start_fresh_clears_the_ticks_in_every_window_and_a_saved_file_brings_them_back() {
    let mut user = User::new();
    user.sets("GRAVITY", 2.0);
    user.opens("monsters", "The probe");
    user.does([stage("06")]);
    let file = user.saves_everything();
    let mut other = user.reopened();
    user.does([StartFresh]);
    user.wait(30);
    other.wait(30);
    assert_eq!([user.seen("monsters"), other.seen("monsters")], [0, 0]);
    user.drops_zip(&file);
    assert_eq!(user.seen("monsters"), 1);
}

#[test]
fn a_pupil_who_changes_their_answer_has_one_answer() {
    let mut user = User::new();
    user.opens("walk-and-fall", "Both keys at once");
    user.does([
        Digit(0),
        Digit(0),
        Digit(2),
        Command::Lesson(LessonCommand::Choose(1)),
        Digit(7),
    ]);
    assert!(!user.app.lesson().unwrap().is_show_of_hands());
    assert_eq!(user.reopened().hands(), [0, 1, 0, 0]);
    user.does([Command::Lesson(LessonCommand::ToggleCounting)]);
    assert_eq!(user.hands(), [0; 4]);
}

#[test]
fn questions_in_the_same_words_are_counted_apart() {
    let step =
        "[[step]]\ntitle = 'Ask'\nask = { question = 'Well?', choices = ['a', 'b'], answer = 1 }\n";
    let mut user = User::new();
    let heading = "version = 1\nkind = 'lesson'\nid = 'mine'\ntitle = 'Mine'\n";
    user.drops("mine.toml", &format!("{heading}{step}{step}"));
    user.does([
        Command::Lesson(LessonCommand::ToggleCounting),
        Digit(1),
        Command::Lesson(LessonCommand::GoToStep(1)),
    ]);
    assert_eq!(user.hands(), [0; 4]);
    user.does([Command::Lesson(LessonCommand::GoToStep(0))]);
    assert_eq!(user.hands(), [0, 1, 0, 0]);
}

#[test]
fn a_number_typed_after_g_does_nothing_where_there_is_no_gravity() {
    let typed = || {
        [
            FocusConstant(course::sim::Knob::Gravity),
            SmallerText,
            Digit(2),
            ToggleBlank,
            Digit(1),
        ]
    };
    let mut user = User::new();
    user.does([stage("03")]);
    user.does(typed());
    assert_eq!(user.app.run().stage().id, "03");
    assert!(user.notice().contains("no GRAVITY") && !user.app.layout().blank);
    assert_eq!(user.app.settings().text_size, 0);

    user.does([ToggleProjector, Command::Lesson(LessonCommand::ListLessons)]);
    user.does(typed());
    assert!(user.app.run().guide.is_none());
    for title in ["Which way is down?", "Both keys at once"] {
        user.opens("walk-and-fall", title);
        user.does(typed());
        assert_eq!(user.hands(), [0; 4]);
    }
    user.wait(200);
    user.does([Digit(2)]);
    assert_eq!(user.hands(), [0, 0, 1, 0]);
}

#[test]
fn a_label_follows_its_game_and_the_other_run_keeps_to_its_own() {
    let mut user = User::new();
    user.opens("walk-and-fall", "The moon");
    user.sets("MOVE_SPEED", 7.0);
    assert_eq!(user.app.run().view().label, "GRAVITY 0.2");
    for gravity in [0.6, 3.0] {
        user.sets("GRAVITY", gravity);
    }
    assert_eq!(user.app.run().view().label, "GRAVITY 3");
    user.does([SkipToEnd]);
    let other = user.app.run().playback().other(Role::Versus).unwrap();
    let theirs = other.game().setup().unwrap().tuning;
    assert_eq!((theirs.gravity, theirs.move_speed), (0.6, 7.0));
    user.does([Undo]);
    assert_eq!(user.app.run().view().label, "GRAVITY 0.2");
}

#[test]
fn a_released_link_opens_the_step_that_it_always_did() {
    let released = [
        ("walk-and-fall", 7, "Gravity changes a speed"),
        ("walk-and-fall", 13, "Settle it, at stage 06"),
        ("walk-and-fall", 14, "Mini-challenge"),
        ("walk-and-fall", 16, "The feel table"),
        ("build-and-land", 6, "Move"),
        ("build-and-land", 20, "Your own level"),
        ("monsters", 6, "Feel ahead"),
        ("monsters", 15, "Your own monsters"),
        ("enemies-that-decide", 16, "Design an enemy"),
        ("dungeon-walls", 8, "Your own map"),
        ("worksheets", 12, "Two tiles of patrol"),
    ];
    let mut user = User::new();
    for (lesson, number, title) in released {
        user.does([link(&format!("#lesson={lesson}&step={number}"))]);
        assert_eq!(user.title(), title);
        assert_eq!(user.app.place().step, number - 1);
    }
}

#[test]
fn the_worksheet_notes_are_listed_only_for_a_teacher() {
    let mut user = User::new();
    let is_listed = |user: &User| {
        user.app
            .lessons
            .view(&user.app.desk)
            .lessons()
            .iter()
            .any(|one| one.id == "worksheets")
    };
    assert!(!is_listed(&user));
    user.does([ToggleTeacherNotes]);
    assert!(is_listed(&user.reopened()));
}
