//! Two restless pupils, each with a window on one computer.

use crate::FeelCommand;
use crate::LessonCommand;
use crate::LevelCommand;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use strum::IntoEnumIterator;

use super::{User, link};
use crate::work::{Document, Screen};
use crate::{Command, GameCommand, LearnCommand, NAMED, NumberBox, Words};
use base::input::Key;
use course::learn::{Action, Sensors};
use course::level::{Draft, LevelPart};
use course::sim::grid::WALL;
use course::sim::{Bug, Edit, Feature, Knob, Row};
use course::timeline::Role;

struct Monkey(TestRng);

impl Monkey {
    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit.max(1))
    }

    fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let mut choices: Vec<_> = choices.into_iter().collect();
        choices.swap_remove(self.below(choices.len()))
    }

    fn teaching(&mut self, user: &User) -> Command {
        use LearnCommand::*;
        let examples = &user.app.run().teaching().examples;
        let id = examples
            .get(self.below(examples.len()))
            .map(|example| example.id);
        let action = self.pick(Action::ALL);
        if self.below(5) == 0 {
            let [floor, ahead] = [self.below(2), self.below(500)];
            return Command::Paste(format!(
                "floor_ahead,wall_ahead,player_ahead,player_above,action\n{floor},0,{ahead},0,{action}"
            ));
        }
        match self.below(11) {
            0 => return Command::ToggleSensor(self.pick(Sensors::all())),
            1 => return Command::SetDepth(self.below(12)),
            2 => return Command::PickLeaf(Some(self.below(5))),
            _ => {}
        }
        let choices = [
            Teach,
            Teach,
            LetGo,
            Race,
            Show(action),
            Show(action),
            FindMistake,
            Delete(id.into_iter().collect()),
        ];
        Command::Learn(self.pick(choices))
    }

    fn command(&mut self, user: &User) -> Command {
        use Command::*;
        let app = &user.app;
        let rows = &app.document().table.rows;
        let row = rows.get(self.below(rows.len())).map_or(0, |row| row.id);
        let number = self.below(30) as f64 / 2.0;
        let point = [self.below(800) as f64, self.below(600) as f64];
        let on = self.below(2) == 0;
        let mut draft = app.document().draft.clone();
        draft.level.rows.push(Row {
            x: point[0],
            y: point[1],
            tiles: 1,
        });
        match (self.below(24), app.screen()) {
            (0..5, _) => self.pick(NAMED).command.clone(),
            (5, _) => self.pick([Undo, Undo, Redo, Reset, KeepVisit, LeaveVisit, LeaveVisit]),
            (6..8, _) => Show(self.pick(Screen::iter())),
            (8, _) => PickStage(
                self.pick(["03", "06", "11", "ai", "dungeon", "learn", "learn"])
                    .into(),
            ),
            (9..11, _) => SetConstants(vec![(self.pick(Knob::iter()).to_string(), number)]),
            (11, _) => TypeNumber(
                NumberBox::Constant("GRAVITY".into()),
                self.pick(["0.9", "x", "5000"]).into(),
            ),
            (12, _) => self.pick([
                Seek(number as usize),
                Press(Key::D),
                Digit(row as usize % 5),
                ToggleOtherRun(Role::Versus),
            ]),
            (13, _) if on => link(self.pick([
                "#stage=06&GRAVITY=0.2&frame=9",
                "#stage=dungeon",
                "#lesson=monsters&step=4",
            ])),
            (13, _) => app
                .earlier_visits()
                .next()
                .map_or(Paste("LEVEL = [(0, 570, 9)]".into()), |visit| {
                    ResumeVisit(visit.id)
                }),
            (14..22, _) if app.run().can_teach => self.teaching(user),
            (_, Screen::Feel) => self.pick([
                Feel(FeelCommand::AddRow),
                Feel(FeelCommand::AddRow),
                Feel(FeelCommand::StarRow(row)),
                Feel(FeelCommand::DeleteRow(row)),
                Feel(FeelCommand::MoveRow(row, 1)),
                Feel(FeelCommand::PlayRow(row)),
                Feel(FeelCommand::SetName(number.to_string())),
                Feel(FeelCommand::Describe(row, Words::Felt, number.to_string())),
                Feel(FeelCommand::Describe(row, Words::Suits, number.to_string())),
                TypeNumber(NumberBox::Row(row, Knob::MoveSpeed), number.to_string()),
            ]),
            (_, Screen::Level) => self.pick([
                Level(LevelCommand::Draw(draft.clone())),
                Level(LevelCommand::Draw(draft)),
                Level(LevelCommand::StartFrom(Draft::bare())),
                Level(LevelCommand::Select(Some(LevelPart::Row(0)))),
                Level(LevelCommand::DeleteSelected),
                Level(LevelCommand::TypeLevel(format!(
                    "LEVEL = [({number}, 570, 3)]"
                ))),
                Level(LevelCommand::TypeLevel("LEVEL = [(".into())),
            ]),
            (14..17, _) if app.editor().is_some() => {
                Paste(format!("GRAVITY = {number}\ndef draw():\n    pass\n"))
            }
            _ if app.editor().is_some() => Game(GameCommand::Type(format!(
                "GRAVITY = {}\n",
                self.pick(["1", "2", "=", "oops"])
            ))),
            (14..17, Screen::Lesson) => Lesson(LessonCommand::OpenLesson(
                self.pick(app.lesson().unwrap().lessons()).id.clone(),
                self.below(9),
            )),
            _ => match app.run().setup().maze.clone() {
                Some(mut maze) => {
                    maze.map
                        .paint([self.below(10) as i32, self.below(10) as i32], WALL);
                    self.pick([
                        PaintMap(maze.map),
                        TypeMap("..\n.#".into()),
                        TypeMap("?".into()),
                    ])
                }
                None => {
                    let feature = Switch(Edit::Feature(self.pick(Feature::COURSE), on));
                    let bug = Switch(Edit::Bug(self.pick(Bug::iter()), on));
                    self.pick([feature, bug, MoveStart(point), MoveSkeleton(0, point)])
                }
            },
        }
    }
}

/// Until each window has saved, and has seen what the other saved.
fn settle(users: &mut [User; 2]) {
    for user in &mut *users {
        user.wait(1);
        // A driven skeleton would go on making examples.
        if user.app.play.is_taking_examples(&user.app.desk) {
            user.app.desk.viewer.playback.pause();
        }
    }
    for index in [0, 1, 0] {
        users[index].app.save_now();
        users[index].wait(1);
    }
}

fn act(user: &mut User, command: Command, lets_go: bool) {
    let before = user.mine().clone();
    let visited = user.app.visit().is_some();
    // These end a visit, or look at what the other window has saved.
    let may_change_mine = matches!(
        command,
        Command::KeepVisit | Command::StartFresh | Command::SaveAs | Command::HandIn
    );
    let only_moves = matches!(
        command,
        Command::Show(_)
            | Command::PickStage(_)
            | Command::OpenLink(_)
            | Command::Seek(_)
            | Command::Restart
            | Command::NextStep
            | Command::LeaveVisit
    );
    let is_typing = user.app.desk.typed_number.is_some();
    user.app.apply(command.clone());
    if lets_go {
        user.app.apply(Command::Release);
    }
    if visited && !may_change_mine || only_moves && !is_typing {
        assert_eq!(user.mine(), &before, "{command:?}");
    }
    if user.app.editor().is_some() {
        let state = user.app.editor().unwrap().state;
        let is_settled = user.app.open().due(&user.app.desk).is_none() && state.mistake.is_none();
        if let Some(program) = user
            .app
            .editor()
            .and_then(|editor| editor.program)
            .filter(|_| is_settled)
        {
            let running = user
                .app
                .run()
                .playback()
                .run()
                .start()
                .scene()
                .program()
                .unwrap();
            assert_eq!(running.sources(), &program.sources(), "{command:?}");
        }
        return;
    }
    // A race over open ground has a level of its own, so only the tuning is compared there.
    let running = user.app.run().playback().run().restarted().setup().unwrap();
    let wanted = user.app.open().wanted_setup(&user.app.desk);
    assert_eq!(running.tuning, wanted.tuning, "{command:?}");
    if user.app.screen() == Screen::Play {
        assert_eq!(running, wanted, "{command:?}");
    }
}

/// `PLATLAB_MONKEY=100000 cargo test monkey` is the long version, and `PLATLAB_ROUND` starts it at a later round.
#[test]
fn a_monkey_in_two_windows_can_undo_everything_reloads_what_it_saw_and_visits_harmlessly() {
    const ACTIONS: usize = 250;
    let total: usize =
        testing::number_from_env("PLATLAB_MONKEY").unwrap_or(testing::short_or_full(500, 2000));
    let first: usize = testing::number_from_env("PLATLAB_ROUND").unwrap_or(0);
    let mut undone = 0;
    for round in first..first + total / ACTIONS {
        println!("round {round}");
        let mut monkey = Monkey(TestRng::from_seed(
            RngAlgorithm::ChaCha,
            &(round as u32).to_le_bytes().repeat(8),
        ));
        let mut first = User::new();
        let mut users = [first.reopened(), first];
        for action in 0..ACTIONS {
            let index = monkey.below(2);
            let command = monkey.command(&users[index]);
            act(&mut users[index], command, monkey.below(4) > 0);
            users[index].wait(monkey.pick([0, 0, 1, 1, 1, 30]));
            if action % 25 == 24 {
                settle(&mut users);
                assert_eq!(
                    users[0].mine(),
                    users[1].mine(),
                    "round {round}, action {action}"
                );
                // The window that moved last is the one that a reload comes back to.
                users[index].does([Command::Show(Screen::Lesson)]);
                users[index].app.save_now();
                users[index].does([Command::Show(Screen::Play)]);
                let reloaded = users[index].reopened();
                let app = &users[index].app;
                assert_eq!(
                    reloaded.mine(),
                    users[index].mine(),
                    "round {round}, action {action}"
                );
                if app.visit().is_none_or(|visit| visit.is_changed()) {
                    assert_eq!(
                        reloaded.app.document(),
                        app.document(),
                        "round {round}, action {action}"
                    );
                }
                if app.visit().is_none() {
                    assert_eq!(
                        (reloaded.app.screen(), reloaded.app.run().setup()),
                        (app.screen(), app.run().setup())
                    );
                }
            }
        }
        settle(&mut users);
        for user in &mut users {
            user.does([Command::LeaveVisit]);
            let last = user.mine().clone();
            let mut steps = 0;
            while user.app.desk.work.mine.can_undo() {
                steps += usize::from(!user.app.has_what_if());
                user.does([Command::Undo]);
            }
            assert_eq!(user.mine(), &Document::default(), "round {round}");
            user.does(vec![Command::Redo; steps]);
            assert_eq!(user.mine(), &last, "round {round}");
            undone += steps;
        }
    }
    assert!(
        undone > total / 10,
        "the monkey should make many changes, and made {undone}"
    );
}
