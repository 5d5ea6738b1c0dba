//! A pupil who types each turn's lines where the step says.

use super::{User, link};
use crate::Command::{self, *};
use crate::work::Screen;
use crate::{GameCommand, Outgoing, TurnCommand, TurnOutcome};
use course::listing::{Addition, Listing, Typing};
use course::stage::Catalogue;

/// Follows the words to the letter, and insists that they lead to one place only.
fn typed(program: &str, additions: &[Addition]) -> String {
    let mut file: Vec<&str> = program.lines().collect();
    for Addition { place, lines } in additions {
        let with = |wanted| lines.iter().filter(move |line| line.0 == wanted);
        let function = place
            .strip_prefix("In ")
            .and_then(|rest| rest.split_once("()"));
        let is_in_place = |index: usize| {
            let header = file[..=index].iter().rfind(|line| line.starts_with("def "));
            function
                .is_none_or(|(name, _)| header.is_some_and(|def| *def == format!("def {name}():")))
        };
        let mut at = 0;
        if let Some((_, grey)) = with(Typing::Find).next() {
            let found = (0..file.len()).filter(|&index| file[index] == grey && is_in_place(index));
            let [index] = Vec::from_iter(found)[..] else {
                panic!("{place}: not exactly one {grey}")
            };
            at = index + usize::from(place.contains("under"));
        }
        for (_, gone) in with(Typing::Delete) {
            assert_eq!(file.remove(at), gone);
        }
        file.splice(at..at, with(Typing::Add).map(|line| line.1.as_str()));
    }
    file.join("\n") + "\n"
}

fn code(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty()).collect()
}

fn turn(command: TurnCommand) -> Command {
    Turn(command)
}

impl User {
    fn text(&self) -> String {
        self.app
            .editor()
            .and_then(|editor| editor.program)
            .unwrap()
            .text("platformer.py")
            .into()
    }

    fn types_the_lines(&mut self) {
        let text = typed(
            &self.text(),
            &self.app.lesson().unwrap().turn().unwrap().additions,
        );
        self.does([Game(GameCommand::Type(text))]);
    }

    fn outcome(&mut self) -> Option<TurnOutcome> {
        self.wait(50);
        while self.app.lesson().unwrap().outcome() == Some(TurnOutcome::Checking) {
            self.wait(1);
        }
        self.app.lesson().unwrap().outcome()
    }
}

#[test]
fn the_turns_typed_in_order_build_each_stage_of_the_course() {
    let catalogue = Catalogue::built_in();
    let mut program = String::new();
    let mut built = Vec::new();
    for step in catalogue.lessons.iter().flat_map(|lesson| &lesson.steps) {
        let Some(turn) = step
            .turn
            .as_ref()
            .filter(|turn| turn.is_checked && turn.homework.is_none())
        else {
            continue;
        };
        program = typed(&program, &turn.additions);
        let stage = catalogue.stage(&step.demo.stage).unwrap();
        // The class keeps the start that it typed first.
        let setup = course::sim::Setup {
            start: [600.0, 100.0],
            ..stage.setup.clone()
        };
        let wanted = Listing::of(&setup, false).text();
        assert_eq!(code(&program), code(&wanted), "{}", step.title);
        built.push(stage.id.clone());
    }
    let stages = catalogue.stages.iter().filter(|stage| stage.is_checked());
    assert_eq!(built, Vec::from_iter(stages.map(|stage| stage.id.clone())));
}

#[test]
fn a_pupil_alone_types_two_turns_into_one_game_and_is_told_when_each_is_done() {
    let mut user = User::new();
    user.does([
        link("#lesson=walk-and-fall&step=17"),
        turn(TurnCommand::Type),
    ]);
    assert_eq!(user.names(), ["My game"]);
    assert_ne!(user.outcome(), Some(TurnOutcome::Done));
    user.types_the_lines();
    assert_eq!(user.outcome(), Some(TurnOutcome::Done));

    user.opens("walk-and-fall", "Your turn: stage 04");
    user.does([turn(TurnCommand::Type)]);
    assert_eq!(user.outcome(), Some(TurnOutcome::NotYet));
    let opened_on = user.app.editor().unwrap().state.reveal.1;
    assert_eq!(user.text().lines().nth(opened_on - 1), Some("HEIGHT = 600"));
    user.types_the_lines();
    let mut user = user.reopened();
    assert_eq!(
        (user.title(), user.app.run().is_edited()),
        ("Your turn: stage 04", true)
    );
    assert_eq!(user.outcome(), Some(TurnOutcome::Done));
    user.does([NextStep, Show(Screen::Game)]);
    assert!(user.text().contains("GRAVITY") && user.app.lesson().is_none());
}

#[test]
fn a_turn_is_not_done_with_its_respawns_lines_missing() {
    for (lesson, step, lost) in [
        ("build-and-land", "Your turn: stage 10", " or keyboard.r"),
        ("monsters", "Your turn: stage 11a", "m.midbottom = m.home"),
    ] {
        let mut user = User::new();
        user.opens(lesson, step);
        user.does([turn(TurnCommand::Type)]);
        user.types_the_lines();
        assert_eq!(user.outcome(), Some(TurnOutcome::Done));
        let text = user.text();
        let (before, after) = text.rsplit_once(lost).unwrap();
        let filler = if before.ends_with(' ') { "pass" } else { "" };
        user.does([Game(GameCommand::Type([before, filler, after].concat()))]);
        assert_eq!(user.outcome(), Some(TurnOutcome::NotYet), "{lost}");
    }
}

#[test]
fn a_game_begun_from_the_course_keeps_its_pictures_after_a_reload_and_when_saved() {
    let mut user = User::new();
    user.opens("monsters", "Your turn: stage 11b");
    user.does([turn(TurnCommand::Type)]);
    user.types_the_lines();
    let mut user = user.reopened();
    assert_eq!(user.outcome(), Some(TurnOutcome::Done));
    assert_eq!(
        user.app.editor().unwrap().state.checklist.report.notes,
        [""; 0]
    );
    user.does([Game(GameCommand::Save)]);
    user.wait(1);
    let Some(Outgoing::Folder(_, files)) = user.memory.computer.borrow_mut().delivered.take()
    else {
        panic!("no folder was saved")
    };
    assert!(files.iter().any(|(name, _)| name == "pgzhelper.py"));
}

#[test]
fn each_exercise_runs_as_typed_and_gets_no_verdict() {
    let exercises = [
        ("walk-and-fall", "Print the speed"),
        ("monsters", "One more skeleton"),
        ("monsters", "Draw the probe"),
    ];
    for (lesson, title) in exercises {
        let mut user = User::new();
        user.opens(lesson, title);
        user.does([turn(TurnCommand::Type)]);
        let before = user.text();
        user.types_the_lines();
        assert_eq!(user.outcome(), None);
        user.does([Restart]);
        user.wait(10);
        let playback = user.app.run().playback();
        assert!(user.text() != before && user.app.editor().unwrap().state.mistake.is_none());
        assert!(
            playback.frame() > 0 && playback.game().fault().is_none(),
            "{title}"
        );
    }
}

#[test]
fn a_turn_never_replaces_the_pupils_game_and_undo_never_removes_it() {
    let mut user = User::new();
    user.opens("walk-and-fall", "Your turn: stage 04");
    user.does([turn(TurnCommand::Type)]);
    user.types_the_lines();
    let own = user.text();
    user.does([
        turn(TurnCommand::StopTyping),
        turn(TurnCommand::StartFromCourse),
    ]);
    assert!(
        user.app
            .lesson()
            .is_some_and(|lesson| lesson.editor.is_some())
            && !user.text().contains("GRAVITY")
    );
    user.drops("platformer.py", "def draw():\n    pass\n");
    assert!(
        user.app
            .lesson()
            .is_some_and(|lesson| lesson.editor.is_some())
            && user.text().contains("pass")
    );
    assert_eq!(user.names(), ["My game", "My game 2", "platformer"]);
    user.does([OpenThing(user.id_of("My game"))]);
    assert_eq!(
        (user.app.screen(), user.text()),
        (Screen::Lesson, own.clone())
    );
    user.does([Undo, Undo]);
    assert!(!user.text().contains("GRAVITY") && user.names().len() == 3);
    user.does([Redo]);
    assert_eq!(user.text(), own);
}

#[test]
fn the_timer_starts_by_itself_for_a_class_and_goes_on_behind_other_steps() {
    let mut user = User::new();
    user.opens("walk-and-fall", "Your turn: stage 04");
    assert_eq!(user.app.lesson().unwrap().time_left(), Some((180, false)));
    user.does([ToggleProjector, PreviousStep]);
    user.app.update(100.5);
    user.does([NextStep]);
    assert_eq!(user.app.lesson().unwrap().time_left(), Some((80, true)));
    user.does([turn(TurnCommand::StartOrStopTimer), Restart]);
    user.app.update(200.0);
    assert_eq!(user.app.lesson().unwrap().time_left(), Some((80, false)));
    user.does([turn(TurnCommand::StartOrStopTimer)]);
    user.app.update(900.0);
    assert_eq!(user.app.lesson().unwrap().time_left(), Some((0, false)));
    user.does([turn(TurnCommand::AddMinute)]);
    assert_eq!(user.app.lesson().unwrap().time_left(), Some((60, true)));
}

#[test]
fn the_new_lines_are_seen_from_the_first_frame_and_their_prints_are_on_show() {
    let mut user = User::new();
    user.opens("walk-and-fall", "Print the speed");
    user.does([turn(TurnCommand::Type)]);
    user.wait(600);
    user.types_the_lines();
    user.wait(50);
    assert!(user.app.run().playback().frame() < 50);
    user.wait(100);
    assert_eq!(user.app.run().playback().frame(), 60);
    assert_eq!(user.app.editor().unwrap().state.tab, crate::Tab::Console);
}
