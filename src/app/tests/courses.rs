//! A teacher's own course, on a game that is not the platformer.

use super::{User, text_in};
use crate::marking::{Homework, MarkResult};
use crate::work::{Screen, ThingKind};
use crate::{
    CheckCommand, ClassCommand, Command, GameCommand, Incoming, LessonCommand, Memory, TurnCommand,
    TurnOutcome, WhyCommand, WorkCommand,
};
use base::input::Key;
use bundle::Bundle;
use course::timeline::Role;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../../../tests/data/apples/", $name)))),*] };
}

const COURSE: [(&str, &[u8]); 7] = files!(
    "game.py",
    "images/apple.png",
    "images/basket.png",
    "lesson.toml",
    "no-score.toml",
    "start.py",
    "catching.py"
);

fn read(file: &str) -> Vec<u8> {
    COURSE
        .iter()
        .find(|(name, _)| *name == file)
        .unwrap()
        .1
        .into()
}

/// The game's pictures, with this text.
fn folder_of(name: &str, text: &str) -> Vec<(String, Vec<u8>)> {
    let files = [("game.py", text.as_bytes()), COURSE[1], COURSE[2]];
    files
        .map(|(file, bytes)| (format!("{name}/{file}"), bytes.into()))
        .into()
}

fn game() -> String {
    String::from_utf8(read("game.py")).unwrap()
}

fn apples() -> Bundle {
    let secret = ("apples/next-week.py".into(), b"secret = 1".to_vec());
    COURSE
        .iter()
        .map(|(file, bytes)| (format!("apples/{file}"), bytes.to_vec()))
        .chain([secret, ("apples/images/secret.png".into(), vec![0])])
        .collect()
}

impl User {
    fn with_apples() -> Self {
        let mut user = Self::new();
        let mut computer = user.memory.computer.borrow_mut();
        computer.disk.extend(
            apples()
                .files()
                .map(|(name, bytes)| (format!("home/{name}"), bytes.to_vec())),
        );
        computer
            .arriving
            .push(Incoming::Chosen(apples(), Some("home".into())));
        drop(computer);
        user.wait(2);
        assert_eq!(
            (user.notice(), user.app.screen(), user.names()),
            ("", Screen::Lesson, vec!["apples"])
        );
        user
    }

    fn opens_step(&mut self, step: usize) {
        self.does([
            Command::Lesson(LessonCommand::OpenLesson("apples".into(), step)),
            Command::SkipToEnd,
        ]);
        self.wait(2);
    }

    fn saves_course_file(&mut self, file: &str, old: &str, new: &str) {
        let mut computer = self.memory.computer.borrow_mut();
        computer.disk.insert(
            format!("home/apples/{file}"),
            String::from_utf8(read(file))
                .unwrap()
                .replacen(old, new, 1)
                .into(),
        );
        computer.arriving.push(Incoming::CourseSaved);
        drop(computer);
        self.wait(2);
    }

    fn step_words(&self) -> String {
        let step = &self
            .app
            .lesson()
            .and_then(|lesson| lesson.guide)
            .expect("a step is open")
            .step;
        format!("{}{}", step.say, step.why)
    }

    fn waits_for_checks(&mut self) -> Option<String> {
        self.wait(60);
        while self.app.rest() == Some(0.0)
            && self.app.editor().is_some_and(|editor| {
                !editor.state.checklist.is_done
                    || editor
                        .state
                        .checklist
                        .proving
                        .as_ref()
                        .is_some_and(|it| !it.is_done())
            })
        {
            self.wait(1);
        }
        self.app
            .editor()
            .unwrap()
            .state
            .checklist
            .report
            .shortfall()
    }
}

#[test]
fn a_step_quotes_plots_pauses_and_slides_a_program() {
    let mut user = User::with_apples();
    user.opens_step(0);
    assert_eq!(
        user.step_words(),
        "In frame 68 the score is 1, and the apple was at 40."
    );
    let playback = user.app.run().playback();
    assert_eq!(
        playback
            .game()
            .listing()
            .line(playback.current_line().unwrap().id)
            .unwrap()
            .text
            .trim(),
        "score += 1"
    );
    assert_eq!(
        playback.run().sample(user.app.run().view().plot[1], 10),
        Some(240.0)
    );

    user.opens_step(1);
    assert_eq!(
        Vec::from_iter(user.app.run().sliders().into_iter().map(|it| it.name)),
        ["SPEED", "FALL"]
    );
    user.sets("SPEED", 1.0);
    user.does([Command::SkipToEnd]);
    user.wait(3);
    let theirs = user
        .app
        .run()
        .playback()
        .other(Role::Versus)
        .unwrap()
        .game()
        .value(course::sim::Series::at_path("basket.x"));
    assert_eq!((user.number("basket.x"), theirs), (220.0, Some(220.0)));
    assert!(user.app.lesson().unwrap().is_what_if());
    user.does([Command::Undo, Command::SkipToEnd]);
    assert_eq!(user.number("basket.x"), 300.0);
    user.does([Command::NextStep]);
    assert_eq!(user.step_words(), "The score stays at 0.");
}

#[test]
fn a_turn_is_the_difference_of_two_programs_and_is_checked_by_its_homework() {
    let mut user = User::with_apples();
    user.opens_step(2);
    assert_eq!(
        user.app.lesson().unwrap().turn().unwrap().additions[0]
            .lines
            .len(),
        4
    );
    user.does([Command::Turn(TurnCommand::Type)]);
    assert!(
        user.waits_for_checks()
            .unwrap()
            .contains("One catch should score 1.")
    );
    user.asks(GameCommand::Type(game()));
    user.waits_for_checks();
    assert_eq!(
        user.app.lesson().unwrap().outcome(),
        Some(TurnOutcome::Done)
    );
}

#[test]
fn a_saved_file_shows_on_the_same_step_and_a_mistake_has_its_place() {
    let mut user = User::with_apples();
    user.opens_step(1);
    user.saves_course_file(
        "lesson.toml",
        "[[step]]",
        "[[step]]\ntitle = 'New'\n[[step]]",
    );
    assert_eq!(user.app.lesson().unwrap().guide.unwrap().index, 2);
    for (file, old, new, told) in [
        (
            "lesson.toml",
            "{other.score=1}",
            "{other.scroe}",
            "lesson.toml: Line 23: scroe has no value",
        ),
        (
            "lesson.toml",
            "score > 0",
            "score > 99",
            "lesson.toml: Line 11: score > 99 never becomes true",
        ),
        (
            "lesson.toml",
            "line = 17",
            "line = 'score'",
            "lesson.toml: Line 12: \"score\" is in lines 4, 10, 17, 25",
        ),
        (
            "game.py",
            "FALL = 4",
            "FALL = 2",
            "lesson.toml: Line 9: {frame=68} is not true",
        ),
        ("catching.py", "@check(", "@chek(", "catching.py, line 5"),
    ] {
        user.saves_course_file(file, old, new);
        assert!(user.notice().contains(told), "{}", user.notice());
        assert_eq!(user.step_words(), "0 against 1.");
        user.saves_course_file(file, "", "");
    }
    let mut user = user.reopened();
    user.wait(3);
    assert_eq!(
        (user.step_words().as_str(), user.names()),
        ("0 against 1.", vec!["apples"])
    );
    user.does([Command::Work(WorkCommand::Delete(user.id_of("apples")))]);
    assert!(
        user.app.catalogue().lesson("apples").is_none()
            && user.app.lesson().unwrap().guide.is_none()
    );
}

#[test]
fn a_course_travels_in_a_page_or_a_work_file_without_what_no_lesson_uses() {
    let mut user = User::with_apples();
    user.memory.computer.borrow_mut().is_a_page = true;
    let cargo = String::from_utf8(user.saves(Command::HandOut(user.id_of("apples"))).1).unwrap();
    let zip = user.saves_everything();
    assert!(
        !cargo.contains("next-week")
            && !cargo.contains("secret")
            && !text_in(&zip).contains("secret")
            && !text_in(&zip).contains("home/")
    );

    let (mut colleague, memory) = (User::new(), Memory::default());
    colleague.drops_zip(&zip);
    memory.computer.borrow_mut().cargo = Some(cargo);
    for mut other in [colleague, User::on(memory)] {
        other.opens_step(1);
        let mut other = other.reopened();
        other.wait(3);
        assert_eq!(
            (other.step_words().as_str(), other.names()),
            ("0 against 1.", vec!["apples"])
        );
        assert_eq!(other.app.chosen_for_hand_in(ThingKind::Course), None);
    }
}

#[test]
fn every_built_in_lesson_can_be_copied_and_opens_beside_its_model() {
    for id in ["health", "walk-and-fall"] {
        let mut user = User::new();
        user.does([
            Command::Lesson(LessonCommand::OpenLesson(id.into(), 0)),
            Command::CopyLesson,
        ]);
        let Some(crate::Outgoing::Folder(name, files)) =
            user.memory.computer.borrow_mut().delivered.take()
        else {
            panic!("no copy")
        };
        user.drops_all(
            files
                .into_iter()
                .map(|(file, bytes)| (format!("{name}/{file}"), bytes))
                .collect(),
        );
        let copy = &user
            .app
            .lesson()
            .unwrap()
            .guide
            .unwrap_or_else(|| panic!("{}", user.notice()))
            .lesson;
        assert_eq!(
            (&copy.id, copy.steps.len()),
            (
                &format!("my-{id}"),
                user.app.catalogue().lesson(id).unwrap().steps.len()
            )
        );
    }
}

#[test]
fn a_class_is_marked_on_the_courses_homework_and_a_mistake_in_a_check_fails_nobody() {
    let mut user = User::with_apples();
    let texts = [
        ("Ann", game()),
        ("Bo", game().replace("+= 1", "+= 2")),
        ("Cy", game().replace("score", "points")),
    ];
    let pupil = |(name, text): (&str, String)| folder_of(&format!("8B/{name}"), &text);
    user.drops_all(texts.into_iter().flat_map(pupil).collect());
    let results = |user: &User| {
        Vec::from_iter(
            user.app
                .class()
                .book
                .rows
                .iter()
                .filter_map(|row| row.result),
        )
    };
    assert_eq!(
        results(&user),
        [MarkResult::Done, MarkResult::NotYet, MarkResult::NotSure]
    );
    assert_eq!(user.app.class().newer_homework(), None);
    user.saves_course_file("catching.py", "== 1", "> 0");
    let newer = user.app.class().newer_homework().unwrap();
    user.does([Command::Class(ClassCommand::SetHomework(newer))]);
    user.waits_for_marks();
    assert_eq!(results(&user)[1], MarkResult::Done);
    user.drops(
        "other.py",
        &String::from_utf8(read("catching.py"))
            .unwrap()
            .replace("play(60)", "paly(60)"),
    );
    user.waits_for_marks();
    assert_eq!(results(&user), [MarkResult::NotSure; 3]);
    assert!(
        user.app.class().book.rows[0]
            .mark
            .first_remark()
            .unwrap()
            .message
            .contains("other.py, line 8")
    );
}

#[test]
fn each_thing_that_is_shown_becomes_a_check_that_the_solution_passes_and_gaps_are_listed() {
    let mut user = User::new();
    user.drops_all(folder_of("a", &game()).into_iter().collect());
    user.does([Command::Restart]);
    user.holds(Key::Right, 20);
    user.wait(55);
    let mut count = 0;
    for thing in [None, Some(0), Some(1), Some(2)] {
        for fact in 0.. {
            user.does(
                [WhyCommand::PointForACheck]
                    .into_iter()
                    .chain(thing.map(WhyCommand::Choose))
                    .map(Command::Why),
            );
            if user
                .app
                .editor()
                .unwrap()
                .state
                .questions
                .pointing
                .as_ref()
                .unwrap()
                .facts
                .as_ref()
                .unwrap()
                .len()
                == fact
            {
                break;
            }
            user.does([Command::Why(WhyCommand::Expect(fact))]);
            user.wait(2);
            count += 1;
        }
    }
    user.does([Command::Check(CheckCommand::Toggle)]);
    assert_eq!(
        user.waits_for_checks(),
        None,
        "{}",
        user.app.desk.game().unwrap().text("homework.py")
    );
    assert!(count > 10 && user.app.editor().unwrap().state.checklist.report.rows.len() == count);
    user.does([Command::Check(CheckCommand::ToggleProving)]);
    user.waits_for_checks();
    let proving = user
        .app
        .editor()
        .unwrap()
        .state
        .checklist
        .proving
        .as_ref()
        .unwrap();
    let lines = Vec::from_iter(proving.unnoticed.iter().map(|slip| slip.line));
    assert!(
        lines.contains(&12) && !lines.contains(&17) && !lines.contains(&14),
        "{lines:?}"
    );
    assert!(proving.refused.iter().any(|it| it.words == "SPEED = 3"));
}

/// Shows a fact after holding Right, and marks copies of the solution, each with one change, on that check.
fn marks_on_a_shown_check(
    solution: &str,
    thing: Option<usize>,
    title: &str,
    pupils: &[(&str, &str, MarkResult)],
) {
    let mut user = User::new();
    user.drops_all(folder_of("a", solution).into_iter().collect());
    user.does([Command::Restart]);
    user.holds(Key::Right, 20);
    user.wait(55);
    user.does(
        [WhyCommand::PointForACheck]
            .into_iter()
            .chain(thing.map(WhyCommand::Choose))
            .map(Command::Why),
    );
    let editor = user.app.editor().unwrap();
    let facts = editor
        .state
        .questions
        .pointing
        .as_ref()
        .unwrap()
        .facts
        .as_ref()
        .unwrap();
    let fact = facts.iter().position(|it| it.title == title).expect(title);
    user.does([Command::Why(WhyCommand::Expect(fact))]);
    let homework = user.app.desk.game().unwrap().homeworks().next().unwrap();

    let names = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus"];
    let folders = names.iter().zip(pupils).flat_map(|(name, (old, new, _))| {
        folder_of(&format!("8B/{name}"), &solution.replace(old, new))
    });
    user.does([Command::Show(Screen::Class)]);
    user.drops_all(folders.collect());
    user.does([Command::Class(ClassCommand::SetHomework(Homework::Checks(
        homework.clone(),
    )))]);
    user.waits_for_marks();
    let results = user
        .app
        .class()
        .book
        .rows
        .iter()
        .filter_map(|row| row.result);
    let expected = pupils.iter().map(|(.., result)| *result);
    assert_eq!(
        Vec::from_iter(results),
        Vec::from_iter(expected),
        "{}",
        homework.source
    );
}

#[test]
fn a_shown_check_fails_only_a_game_that_had_the_same_chance() {
    use MarkResult::*;
    let pupils = [
        ("SPEED", "PACE", Done),
        ("FALL = 4", "FALL = 2", NotSure),
        ("+= SPEED", "+= 1", NotSure),
        ("(300, 0)", "(50, 0)", NotSure),
        ("score", "points", NotSure),
        ("score += 1", "score + 1", NotYet),
        ("score += 1", "score += 2", NotYet),
    ];
    marks_on_a_shown_check(&game(), None, "score should be 1", &pupils);

    let pupils = [("+= SPEED", "+= 1", NotSure)];
    marks_on_a_shown_check(&game(), Some(0), "basket.x should be about 300", &pupils);

    let hop = "    if keyboard.right:\n        basket.y = 280\n    else:\n        basket.y -= 1\n    apple.y +=";
    let hopping = game().replace("    apple.y +=", hop);
    let pupils = [
        ("basket.y -= 1", "basket.y = (basket.y - 9) % 600", NotSure),
        ("basket.y -= 1", "basket.y += 1", NotYet),
    ];
    marks_on_a_shown_check(&hopping, Some(0), "basket should move up", &pupils);
}

fn lesson(id: &str, say: &str) -> String {
    format!(
        "version = 1\nkind = 'lesson'\nid = '{id}'\ntitle = 'T'\n[[step]]\ntitle = 'One'\nstage = '04'\nsay = '{say}'"
    )
}

#[test]
fn no_course_is_lost_to_another_with_its_name_or_to_a_later_copy() {
    let mut user = User::new();
    for (id, say) in [
        ("ice", "Old"),
        ("fire", "Hot"),
        ("fire", "Hotter"),
        ("ice", "New"),
    ] {
        user.drops("week/lesson.toml", &lesson(id, say));
        assert_eq!(user.step_words(), say, "{}", user.notice());
    }
    assert_eq!(user.names(), ["week", "week 2"]);
    user.does([Command::Work(WorkCommand::Rename(
        user.id_of("week 2"),
        "week".into(),
    ))]);
    let [ice, fire] = ["ice", "fire"].map(|id| user.app.catalogue().lesson(id).unwrap());
    assert_ne!(ice.home.course, fire.home.course);

    user.memory.computer.borrow_mut().time += 60;
    let mut user = user.reopened();
    user.wait(3);
    user.does([Command::Work(WorkCommand::PutBack(
        user.id_of("week (earlier)"),
    ))]);
    user.wait(3);
    assert_eq!(user.step_words(), "Old");
}

#[test]
fn a_game_in_a_folder_with_a_lesson_is_opened_or_offered() {
    let mut user = User::new();
    let with_lesson = |name: &str| {
        let lesson = (format!("{name}/lesson.toml"), lesson("ice", "Cold").into());
        folder_of(name, &game()).into_iter().chain([lesson])
    };
    user.drops_all(with_lesson("Ann").collect());
    assert_eq!((user.app.screen(), user.code()), (Screen::Game, &*game()));
    assert!(user.app.catalogue().lesson("ice").is_some());

    user.does([Command::Show(Screen::Play)]);
    user.drops_all(
        ["8B/Ann", "8B/Bo"]
            .into_iter()
            .flat_map(with_lesson)
            .collect(),
    );
    assert_eq!(user.app.class().book.rows.len(), 2);

    let (mut user, mut files) = (User::new(), apples());
    let own = format!("{}# Mine\n", game());
    files.cover_with(Bundle::from_iter([("apples/mine.py", &own)]));
    user.drops_all(files);
    let (_, open) = user.app.notice().unwrap().offer.clone().unwrap();
    user.does([open]);
    assert_eq!(user.code(), own);
}
