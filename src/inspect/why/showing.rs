//! Checks by showing: what is so at a pause in the teacher's solution, as the Python that asks the same of a pupil's.

use super::offers::Lately;
use super::thing::{Pointed, Thing};
use crate::debugger::{controls, path};
use crate::lab::{Experiment, sight};
use base::input::Input;
use base::numbers::{exact, tidy};
use pgzero::ZeroGame;
use python::Value;

const HEADING: &str = "from platlab import check, expect\n";
/// In pixels. A pupil's game may be a little quicker or slower.
const NEAR: f64 = 30.0;
const LEAST_MOVE: f64 = 3.0;
/// A slower game gets this many more frames, for a number to go up or down.
const PATIENCE: usize = 600;
const MOST_VARIABLES: usize = 6;

/// The solution just before a fact came about. A game that is not like it then may have missed the chance, with
/// nothing wrong in it.
#[derive(Clone, Debug, PartialEq)]
struct Setting {
    frame: u64,
    /// Python that says whether a game is like it.
    test: String,
}

fn is_constant(name: &str) -> bool {
    name == name.to_uppercase()
}

impl Setting {
    fn of(game: &ZeroGame) -> Self {
        let names = path::members(game, "").into_iter().map(|it| it.path);
        let numbers = names.filter(|name| is_constant(name)).filter_map(|name| {
            let number = path::number(game, &name).filter(|it| it.is_finite())?;
            Some(format!("{}: {}", quoted(&name), exact(number)))
        });
        Self {
            frame: game.frame(),
            test: format!(
                "game.is_as_shown({}, {{{}}})",
                quoted(&sight::layout_of(game)),
                Vec::from_iter(numbers).join(", ")
            ),
        }
    }

    /// Before the last change in one reading for each game. With no change, it is the last game's.
    fn before_last_change<T: PartialEq>(
        games: &[ZeroGame],
        readings: impl Iterator<Item = T>,
    ) -> Self {
        let readings = Vec::from_iter(readings);
        let change = readings.windows(2).rposition(|pair| pair[0] != pair[1]);
        Self::of(&games[change.unwrap_or(games.len() - 1)])
    }

    fn fact(
        &self,
        title: String,
        expression: &str,
        since: Option<u64>,
        test: String,
        wrong: &str,
    ) -> Fact {
        let said = title.replace('{', "{{").replace('}', "}}");
        Fact {
            title,
            watched: format!("game[{}]", quoted(expression)),
            since,
            test,
            is_patient: false,
            began: None,
            setting: self.clone(),
            wrong: format!("{said}. {wrong}"),
        }
    }
}

/// Something that is so, which a check can ask for.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub title: String,
    /// An expression on `game`. Its value at the frame `since` is `before`, and its last is `now`.
    watched: String,
    since: Option<u64>,
    test: String,
    is_patient: bool,
    /// The frame in which it first held. A game in which it holds then, and no longer at the end, is only quicker.
    began: Option<u64>,
    setting: Setting,
    /// An f-string's inside.
    wrong: String,
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
    )
}

impl Lately {
    /// Of the thing, or with none of the program's own variables. `inputs` are those of the whole run.
    pub fn facts(&self, it: Option<&Pointed>, inputs: &[Input]) -> Vec<Fact> {
        let (first, last) = (&self.games[0], &self.games[self.games.len() - 1]);
        match it.map(|it| &it.thing) {
            None => variables(&self.games),
            Some(Thing::Named(own)) => {
                // What it has done since the keys last changed.
                let played = &inputs[..(last.frame() as usize).min(inputs.len())];
                let held = played
                    .iter()
                    .rev()
                    .take_while(|input| Some(*input) == played.last())
                    .count();
                movements(own, &self.games, held.min(self.games.len() - 1))
            }
            Some(thing @ Thing::Text(_)) => {
                let words = self
                    .readings(thing)
                    .pop()
                    .and_then(|reading| reading.words)
                    .unwrap_or_default();
                let readings = self.readings(thing).into_iter();
                let setting = Setting::before_last_change(&self.games, readings.map(|it| it.words));
                let says = Fact {
                    watched: "game.words()".into(),
                    ..setting.fact(
                        format!("The screen should say {}", quoted(&words)),
                        "",
                        None,
                        format!("{} in now", quoted(&words)),
                        "It says {now}.",
                    )
                };
                let changes = Fact {
                    watched: says.watched.clone(),
                    ..setting.fact(
                        "The words on the screen should change".into(),
                        "",
                        Some(first.frame()),
                        "now != before".into(),
                        "They are still {now}.",
                    )
                };
                let has_changed = self.readings(thing)[0].words != Some(words);
                [says]
                    .into_iter()
                    .chain(has_changed.then_some(changes))
                    .collect()
            }
            Some(Thing::Mark(..)) => Vec::new(),
        }
    }
}

/// Those that have changed come first.
fn variables(games: &[ZeroGame]) -> Vec<Fact> {
    let (first, last) = (&games[0], &games[games.len() - 1]);
    let mut names = Vec::from_iter(
        path::members(last, "")
            .into_iter()
            .map(|it| it.path)
            .filter(|name| !is_constant(name)),
    );
    let read = |game: &ZeroGame, name: &str| {
        let value = path::follow(game, name)?;
        let length = game
            .machine()
            .sequence(value)
            .map(|items| (format!("len({name})"), items.len() as f64));
        value
            .as_number()
            .map(|number| (name.to_owned(), number))
            .or(length)
    };
    names.retain(|name| read(last, name).is_some());
    names.sort_by_key(|name| read(first, name) == read(last, name));
    let mut facts = Vec::new();
    for (name, (expression, now)) in names
        .iter()
        .take(MOST_VARIABLES)
        .filter_map(|name| Some((name, read(last, name)?)))
    {
        let setting = Setting::before_last_change(games, games.iter().map(|it| read(it, name)));
        let is_flag = matches!(path::follow(last, name), Some(Value::False | Value::True));
        if let Some((_, before)) =
            read(first, name).filter(|(_, before)| *before != now && !is_flag)
        {
            let (way, sign) = if now > before {
                ("up", '>')
            } else {
                ("down", '<')
            };
            facts.push(Fact {
                is_patient: true,
                ..setting.fact(
                    format!("{expression} should go {way}"),
                    &expression,
                    Some(first.frame()),
                    format!("now {sign} before"),
                    "It went from {before} to {now}.",
                )
            });
        }
        let value = if is_flag {
            ["False", "True"][now as usize].into()
        } else {
            tidy(now)
        };
        if now.fract() == 0.0 {
            facts.push(setting.fact(
                format!("{expression} should be {value}"),
                &expression,
                None,
                format!("now == {value}"),
                "It is {now}.",
            ));
        }
    }
    facts
}

/// The keys last changed `held` frames before the last game.
fn movements(own: &str, games: &[ZeroGame], held: usize) -> Vec<Fact> {
    let (earlier, last) = (&games[games.len() - 1 - held], &games[games.len() - 1]);
    let start = Setting::of(earlier);
    let read = |game, axis| path::number(game, &format!("{own}.{axis}"));
    let mut facts = Vec::new();
    for (axis, ways, along) in [
        ("x", ["left", "right"], "across"),
        ("y", ["up", "down"], "up or down"),
    ] {
        let place = format!("{own}.{axis}");
        let Some(now) = path::number(last, &place) else {
            continue;
        };
        let (since, wrong) = (
            Some(earlier.frame()),
            format!("Its {axis} went from {{before:.0f}} to {{now:.0f}}."),
        );
        let moved = path::number(earlier, &place)
            .map(|before| now - before)
            .filter(|_| earlier.frame() < last.frame());
        facts.extend(moved.map(|moved| match moved {
            _ if moved.abs() < LEAST_MOVE => start.fact(
                format!("{own} should not move {along}"),
                &place,
                since,
                format!("abs(now - before) < {LEAST_MOVE}"),
                &wrong,
            ),
            _ => {
                let (way, sign) = if moved < 0.0 {
                    (ways[0], '<')
                } else {
                    (ways[1], '>')
                };
                let has_begun = |game: &&ZeroGame| {
                    let so_far = path::number(game, &place).map(|at| at - (now - moved));
                    so_far.is_some_and(|so_far| so_far * moved.signum() >= LEAST_MOVE)
                };
                let (title, test) = (
                    format!("{own} should move {way}"),
                    format!("now {sign} before"),
                );
                Fact {
                    began: games[games.len() - held..]
                        .iter()
                        .find(has_begun)
                        .map(ZeroGame::frame),
                    ..start.fact(title, &place, since, test, &wrong)
                }
            }
        }));
        let arrival = Setting::before_last_change(games, games.iter().map(|it| read(it, axis)));
        facts.push(arrival.fact(
            format!("{place} should be about {now:.0}"),
            &place,
            None,
            format!("abs(now - {now:.0}) <= {NEAR}"),
            "It is {now:.0f}.",
        ));
    }
    let [width, height] = last.window().size();
    let inside = [
        ("right", '>', 0),
        ("left", '<', width),
        ("bottom", '>', 0),
        ("top", '<', height),
    ];
    let holds = |&(side, sign, edge): &(&str, char, _)| {
        path::number(last, &format!("{own}.{side}"))
            .is_some_and(|it| (it > f64::from(edge)) == (sign == '>'))
    };
    if inside.iter().all(holds) {
        let test = inside
            .map(|(side, sign, edge)| format!("now.{side} {sign} {edge}"))
            .join(" and ");
        let places = games.iter().map(|it| [read(it, "x"), read(it, "y")]);
        facts.push(Setting::before_last_change(games, places).fact(
            format!("{own} should be in the window"),
            own,
            None,
            test,
            "It is at {now.x:.0f}, {now.y:.0f}.",
        ));
    }
    facts
}

impl Fact {
    /// The file of checks with one more, which plays these inputs. A check's game has played its first frame.
    pub fn added_to(&self, file: &str, inputs: &[Input]) -> String {
        let Experiment { script, .. } = controls::scripted(inputs);
        let keys = |frame| controls::keys_held(&script, frame);
        let click = |frame: u64| script.clicks.iter().find(|click| click.frame == frame);
        let (mut lines, mut frame, last) = (Vec::new(), 1, inputs.len() as u64);
        if !keys(1).is_empty() || click(1).is_some() {
            lines.push("game.rewind()".into());
            frame = 0;
        }
        let before = self
            .since
            .map(|since| (since, format!("before = {}", self.watched)));
        let is_fair = (
            self.setting.frame,
            format!("is_fair = {}", self.setting.test),
        );
        let test_here = self.test.replace("now", &self.watched);
        let is_quicker = self
            .began
            .map(|at| (at, format!("is_fair = is_fair and not {test_here}")));
        let mut looks = Vec::from_iter(before.into_iter().chain([is_fair]).chain(is_quicker));
        loop {
            let due = looks.extract_if(.., |(at, _)| *at <= frame || frame >= last);
            lines.extend(due.map(|(_, line)| line));
            if frame >= last {
                break;
            }
            let goes_on = |next: &u64| {
                keys(*next) == keys(frame + 1)
                    && click(*next).is_none()
                    && looks.iter().all(|(at, _)| at + 1 != *next)
            };
            let frames = (frame + 1..=last).take_while(goes_on).count() as u64;
            lines.push(match (click(frame + 1), keys(frame + 1).as_str()) {
                (Some(click), _) => format!("game.click({}, {})", click.at[0], click.at[1]),
                (None, "") => format!("game.play({frames})"),
                (None, keys) => format!("game.play({frames}, {})", quoted(keys)),
            });
            frame += if frames == 0 { 2 } else { frames };
        }
        if self.is_patient {
            lines.extend([
                format!("for _ in range({PATIENCE}):  # A slower game gets longer."),
                format!("    if {test_here}:"),
                "        break".into(),
                "    game.play(1)".into(),
            ]);
        }
        lines.extend([
            format!("now = {}", self.watched),
            format!("expect({}, f{}, is_fair)", self.test, quoted(&self.wrong)),
        ]);
        let count = (1..)
            .find(|count| !file.contains(&format!("def check_{count}(")))
            .unwrap_or(0);
        let mut titles = [self.title.clone()]
            .into_iter()
            .chain((2..).map(|copy| format!("{} ({copy})", self.title)))
            .map(|it| quoted(&it));
        let title = titles
            .find(|title| !file.contains(&format!("@check({title}")))
            .unwrap_or_default();
        let file = if file.trim().is_empty() {
            HEADING
        } else {
            file
        };
        format!(
            "{}\n\n\n@check({title})\ndef check_{count}(game):\n    {}\n",
            file.trim_end(),
            lines.join("\n    ")
        )
    }
}
