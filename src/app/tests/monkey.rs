//! Two restless pupils, each with a window on one computer.

use crate::FeelCommand;
use crate::LessonCommand;
use crate::LevelCommand;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use strum::IntoEnumIterator;

use super::lost_work::game_zip;
use super::{User, link, text_in};
use crate::work::{Screen, ThingKind};
use crate::{Command, GameCommand, LearnCommand, NAMED, NumberBox, Words, WorkCommand};
use base::input::Key;
use course::learn::{Action, Sensors};
use course::level::{Draft, LevelPart};
use course::sim::grid::WALL;
use course::sim::{Bug, Edit, Feature, Knob, Row};
use course::timeline::Role;
use std::collections::BTreeSet;

struct Monkey {
    chance: TestRng,
    /// All that it types holds a word like `<code7>` or `<words8>`, which no other typing has.
    count: usize,
    /// Those that must still be somewhere.
    typed: BTreeSet<String>,
    /// What "Save everything" has given.
    files: Vec<Vec<u8>>,
}

fn marks_in(text: &str) -> BTreeSet<String> {
    let words = text
        .split('<')
        .filter_map(|rest| Some(rest.split_once('>')?.0));
    words
        .filter(|word| word.starts_with("code") || word.starts_with("words"))
        .map(String::from)
        .collect()
}

/// Apart from earlier versions.
fn marks_of(user: &User) -> BTreeSet<String> {
    marks_in(&serde_json::to_string(&user.mine()).unwrap())
}

impl Monkey {
    fn below(&mut self, limit: usize) -> usize {
        self.chance.random_range(0..limit.max(1))
    }

    fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let mut choices: Vec<_> = choices.into_iter().collect();
        choices.swap_remove(self.below(choices.len()))
    }

    fn mark(&mut self, kind: &str) -> String {
        self.count += 1;
        format!("<{kind}{}>", self.count)
    }

    /// One more line, anywhere in the program.
    fn typing(&mut self, user: &User) -> Command {
        let editor = user.app.editor().unwrap();
        let text = editor
            .program
            .map_or("", |game| game.text(&editor.state.file));
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let kind = if editor.state.is_challenge() {
            "words"
        } else {
            "code"
        };
        let line = format!(
            "{}# {}",
            self.pick(["", "", "", "", "oops = "]),
            self.mark(kind)
        );
        lines.insert(self.below(lines.len().min(8) + 1), line);
        Command::Game(GameCommand::Type(lines.join("\n") + "\n"))
    }

    fn tidying(&mut self, user: &User) -> Command {
        let all = user.app.work().all();
        let Some(id) = all.get(self.below(all.len())).map(|listed| listed.id) else {
            return Command::NewThing(self.pick(ThingKind::iter()));
        };
        let name = self.below(3).to_string();
        let tidy = [
            WorkCommand::Copy(id),
            WorkCommand::Delete(id),
            WorkCommand::PutBack(id),
            WorkCommand::Rename(id, name),
        ];
        let others = [
            Command::OpenThing(id),
            Command::OpenThing(id),
            Command::Work(WorkCommand::EmptyBin),
            Command::Game(GameCommand::GoBack(0)),
        ];
        self.pick(tidy.map(Command::Work).into_iter().chain(others))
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
        let rows = &user.table().rows;
        let row = rows.get(self.below(rows.len())).map_or(0, |row| row.id);
        let number = self.below(30) as f64 / 2.0;
        let point = [self.below(800) as f64, self.below(600) as f64];
        let on = self.below(2) == 0;
        let mut draft = user.draft().clone();
        draft.level.rows.push(Row {
            x: point[0],
            y: point[1],
            tiles: 1,
        });
        match (self.below(27), app.screen()) {
            (0..5, _) => self.pick(NAMED).command.clone(),
            (5, _) => self.pick([Undo, Undo, Redo, Reset, Undo, SaveEverything]),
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
            (13, _) => Paste(
                self.pick(["LEVEL = [(0, 570, 9)]", "GRAVITY,MOVE_SPEED\n0.2,5"])
                    .into(),
            ),
            (24..26, _) | (_, Screen::Work) => self.tidying(user),
            (26, _) => Show(self.pick([Screen::Game, Screen::Feel])),
            (14..22, _) if app.run().can_teach => self.teaching(user),
            (14..20, Screen::Feel) if !rows.is_empty() => {
                let feel = &rows[self.below(rows.len())];
                let (cell, text) =
                    self.pick([(Words::Felt, &feel.felt), (Words::Suits, &feel.suits)]);
                Feel(FeelCommand::Describe(
                    feel.id,
                    cell,
                    format!("{text}{}", self.mark("words")),
                ))
            }
            (_, Screen::Feel) => self.pick([
                Feel(FeelCommand::AddRow),
                Feel(FeelCommand::AddRow),
                Feel(FeelCommand::StarRow(row)),
                Feel(FeelCommand::DeleteRow(row)),
                Feel(FeelCommand::MoveRow(row, 1)),
                Feel(FeelCommand::PlayRow(row)),
                Feel(FeelCommand::SetName(number.to_string())),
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
            (14, _) if app.editor().is_some() => Paste(format!(
                "GRAVITY = {number}\ndef draw():\n    pass  # {}\n",
                self.mark("code")
            )),
            _ if app.editor().is_some() => self.typing(user),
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
    for index in [0, 1, 0, 1, 0] {
        users[index].app.save_now();
        users[index].wait(1);
    }
}

fn act(user: &mut User, command: Command, lets_go: bool) {
    // Opening a link again takes its thing out of the bin.
    let contents =
        |user: &User| Vec::from_iter(user.mine().1.into_values().map(|thing| thing.content));
    let before = contents(user);
    let only_moves = matches!(
        command,
        Command::Show(_)
            | Command::PickStage(_)
            | Command::OpenLink(_)
            | Command::Seek(_)
            | Command::Restart
            | Command::NextStep
    );
    let is_typing = user.app.desk.typed_number.is_some();
    user.app.apply(command.clone());
    if lets_go {
        user.app.apply(Command::Release);
    }
    if only_moves && !is_typing {
        assert_eq!(contents(user), before, "{command:?}");
    }
    if user.app.editor().is_some() {
        let state = user.app.editor().unwrap().state;
        let is_settled = user.app.open().due(&user.app.desk).is_none()
            && state.mistake.is_none()
            && !state.is_starting();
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
    if user.app.run().is_a_lessons_program() {
        return;
    }
    // A race over open ground has a level of its own, so only the tuning is compared there.
    let running = user.app.run().playback().run().restarted().setup();
    let screen = user.app.screen();
    // These two show no game, so a program that was last on show stays behind them.
    if running.is_none() && matches!(screen, Screen::Work | Screen::Class) {
        return;
    }
    let running = running.unwrap_or_else(|| panic!("a program runs on {screen:?}: {command:?}"));
    let wanted = user.app.open().wanted_setup(&user.app.desk);
    assert_eq!(running.tuning, wanted.tuning, "{command:?}");
    if user.app.screen() == Screen::Play {
        assert_eq!(running, wanted, "{command:?}");
    }
}

impl Monkey {
    /// Does it, and notes what it has typed or deleted on purpose.
    fn carry_out(&mut self, users: &mut [User; 2], index: usize, command: Command) {
        use Command::*;
        if matches!(
            command,
            StartFresh | SaveEverything | Work(WorkCommand::EmptyBin)
        ) {
            settle(users);
            self.files.push(users[index].saves_everything());
        }
        let user = &mut users[index];
        let before = marks_of(user);
        act(user, command.clone(), self.below(4) > 0);
        let after = marks_of(user);
        match command {
            Game(GameCommand::Type(text))
            | Paste(text)
            | Feel(FeelCommand::Describe(_, _, text)) => {
                let has_place = user
                    .app
                    .editor()
                    .is_none_or(|editor| editor.program.is_some());
                self.typed.extend(
                    marks_in(&text)
                        .into_iter()
                        .filter(|mark| has_place && !before.contains(mark)),
                );
            }
            // A game's code has versions, so even Undo may not lose it.
            Undo | Redo | Reset | Feel(FeelCommand::DeleteRow(_)) => self.typed.retain(|mark| {
                mark.starts_with("code") || !before.contains(mark) || after.contains(mark)
            }),
            Work(WorkCommand::EmptyBin) => {
                let had = marks_in(&text_in(&self.files.pop().unwrap()));
                let has = marks_in(&text_in(&user.saves_everything()));
                self.typed
                    .retain(|mark| !had.contains(mark) || has.contains(mark));
            }
            StartFresh => {
                // Only the file that was saved just now counts, and not an older one.
                self.assert_all_is_in(self.files.last().unwrap());
                self.typed.clear();
                settle(users);
                assert!(
                    users
                        .iter()
                        .all(|user| user.mine().1.is_empty() && marks_of(user).is_empty())
                );
            }
            _ => {}
        }
    }

    fn assert_all_is_in(&self, file: &[u8]) {
        let found = marks_in(&text_in(file));
        assert_eq!(
            Vec::from_iter(self.typed.difference(&found)),
            [""; 0],
            "typed, and lost"
        );
    }

    fn take_turn(&mut self, users: &mut [User; 2]) {
        let index = self.below(2);
        users[index].memory.computer.borrow_mut().time += self.pick([0, 0, 1, 100]);
        match self.below(60) {
            0 | 1 => {
                users[index].app.save_now();
                users[index] = User::on(users[index].memory.clone());
            }
            2 => users[index].drops_zip(&game_zip(&[(self.pick(["a.txt", "b.txt"]), b"")])),
            3 if !self.files.is_empty() => {
                let file = self.below(self.files.len());
                users[index].drops_zip(&self.files[file]);
                users[index].does([Command::OpenWorkFile {
                    is_own: self.below(2) == 0,
                }]);
            }
            4 if self.below(4) == 0 => self.carry_out(users, index, Command::StartFresh),
            _ => {
                let command = self.command(&users[index]);
                self.carry_out(users, index, command);
            }
        }
        users[index].wait(self.pick([0, 0, 1, 1, 1, 30]));
    }
}

/// `PLATLAB_MONKEY=100000 cargo test monkey` is the long version, and `PLATLAB_ROUND` starts it at a later round.
#[test]
fn a_monkey_in_two_windows_loses_nothing_that_it_typed() {
    const ACTIONS: usize = 250;
    let total: usize =
        testing::number_from_env("PLATLAB_MONKEY").unwrap_or(testing::short_or_full(500, 2000));
    let first: usize = testing::number_from_env("PLATLAB_ROUND").unwrap_or(0);
    let mut checked = 0;
    for round in first..first + total / ACTIONS {
        println!("round {round}");
        let mut monkey = Monkey {
            chance: TestRng::from_seed(
                RngAlgorithm::ChaCha,
                &(round as u32).to_le_bytes().repeat(8),
            ),
            count: 0,
            typed: BTreeSet::new(),
            files: Vec::new(),
        };
        let mut first = User::new();
        let mut users = [first.reopened(), first];
        for action in 0..ACTIONS {
            monkey.take_turn(&mut users);
            if action % 25 == 24 {
                settle(&mut users);
                let mut reloaded = User::on(users[0].memory.clone());
                assert_eq!(users[0].mine(), users[1].mine(), "action {action}");
                assert_eq!(reloaded.mine().1, users[0].mine().1, "action {action}");
                assert_eq!(reloaded.alerts(), "");
                monkey.assert_all_is_in(&reloaded.saves_everything());
                checked += monkey.typed.len();
            }
        }
    }
    assert!(
        checked > total / 20,
        "the monkey should type a lot, and only {checked} words were looked for"
    );
}
