//! The class `Trial`, which `Game` extends: one run of the game that is being checked.

use rustc_hash::FxHashMap;

use super::boxes;
use super::library::{QUICK, charged, lab, part, workshop};
use super::roles::figure;
use crate::lab::{FRAME_SLICE, Halt, Trial, sight};
use pgzero::paint::{Imprint, Shape, Stroke};
use pgzero::{KeyCode, Watch, ZeroGame, box_of};
use python::{
    Args, Builtin, FaultKind, Machine, Name, Native, Object, Outcome, Value, type_error,
    value_error,
};

/// In the interpreter's steps.
const PER_COPY: usize = 1500;
const PER_EXPRESSION: usize = 200;
const PER_PAINTING: u64 = 400_000;
const DEEPEST_COPY: usize = 6;

/// How a slice of a frame ends, as `lib/platlab.py` numbers them.
enum Halting {
    Done,
    Unfinished,
    Quit,
    Crashed,
    Unplayable,
}

#[derive(Clone)]
pub struct CheckedRun {
    pub trial: Trial,
    watches: FxHashMap<String, Watch>,
}

impl Native for CheckedRun {
    fn get(&self, name: Name) -> Option<Value> {
        let trial = &self.trial;
        Some(match *QUICK.get(name.index())? {
            "across" => trial.step[0].into(),
            "down" => trial.step[1].into(),
            "blur" => trial.blur.into(),
            "frame" => Value::Int(trial.experiment.frame as i64),
            "is_disturbed" => trial.is_disturbed.into(),
            _ => return None,
        })
    }

    fn bytes(&self) -> usize {
        8000
    }
}

fn trial<'a>(machine: &'a Machine, args: &Args) -> Outcome<&'a Trial> {
    part(machine, args[0], "Game").map(|run: &CheckedRun| &run.trial)
}

fn run_mut<'a>(machine: &'a mut Machine, args: &Args) -> Outcome<&'a mut CheckedRun> {
    let run = machine.native_mut(args[0]);
    run.map_or_else(|| type_error("a Game is needed"), Ok)
}

fn text(machine: &Machine, value: Value) -> Outcome<&str> {
    let wrong = || {
        type_error(format!(
            "a text is needed, not {}",
            machine.type_name(value)
        ))
    };
    machine.text(value).map_or_else(wrong, Ok)
}

/// What draws a thing, or with none the player.
fn stroke<'a>(machine: &'a Machine, args: &Args) -> Outcome<Option<&'a Stroke>> {
    let trial = trial(machine, args)?;
    let figure = match args.optional(1).filter(|thing| !thing.is_none()) {
        Some(thing) => Some(part(machine, thing, "Thing")?),
        None => trial.lab.cast.as_ref().map(|cast| &cast.sprite),
    };
    Ok(figure.and_then(|figure| figure.stroke_in(&trial.game)))
}

pub static METHODS: &[Builtin] = &[
    Builtin::method("_start", 1..=1, |machine, args| {
        let run = match machine.native::<CheckedRun>(args[1]) {
            Some(other) => other.clone(),
            None => CheckedRun {
                trial: Trial::new(lab(machine)?),
                watches: FxHashMap::default(),
            },
        };
        machine.spend(PER_COPY)?;
        machine.set_native(args[0], run).map(|()| Value::None)
    }),
    Builtin::method("rewind", 0..=0, |machine, args| {
        let trial = Trial::before_the_first_frame(lab(machine)?);
        *run_mut(machine, args)? = CheckedRun {
            trial,
            watches: FxHashMap::default(),
        };
        Ok(Value::None)
    }),
    Builtin::method("_begin", 1..=1, |machine, args| {
        let names = text(machine, args[1])?
            .split([' ', ',', '+'])
            .filter(|it| !it.is_empty());
        let keys: Result<Vec<KeyCode>, String> = names.map(str::parse).collect();
        let keys = keys.or_else(value_error)?;
        run_mut(machine, args)?.trial.begin(&keys);
        Ok(Value::None)
    }),
    Builtin::method("_go_on", 0..=0, |machine, args| {
        charged(machine, |machine| go_on(machine, args))
    }),
    Builtin::method("_trouble", 0..=0, |machine, args| {
        let words = match trial(machine, args)?.game.fault() {
            Some(fault) => format!("Line {}: {}", fault.line, fault.message),
            None => "One frame of the game takes too long.".into(),
        };
        Ok(machine.new_text(words))
    }),
    Builtin::method("_click", 2..=2, |machine, args| {
        let at = [
            machine.float(args[1])? as i32,
            machine.float(args[2])? as i32,
        ];
        run_mut(machine, args)?.trial.click(at);
        Ok(Value::None)
    }),
    Builtin::method("_evaluate", 1..=1, evaluate),
    Builtin::method("_player", 0..=0, |machine, args| {
        let trial = trial(machine, args)?;
        boxes::new_or_none(machine, (!trial.is_gone).then_some(trial.player))
    }),
    Builtin::method("_put", 1..=1, |machine, args| {
        let place = boxes::area(machine, args[1])?;
        machine.spend(100)?;
        Ok(run_mut(machine, args)?.trial.put(place).is_some().into())
    }),
    Builtin::method("shift", 3..=3, |machine, args| {
        let (figure, by) = (
            figure(machine, args[1])?,
            [machine.float(args[2])?, machine.float(args[3])?],
        );
        Ok(run_mut(machine, args)?
            .trial
            .shift(&figure, by)
            .is_some()
            .into())
    }),
    Builtin::method("where", 1..=1, |machine, args| {
        let area = trial(machine, args)?.area(part(machine, args[1], "Thing")?);
        boxes::new_or_none(machine, area)
    }),
    Builtin::method("seen", 0..=1, |machine, args| {
        let area = stroke(machine, args)?.and_then(sight::area_of);
        boxes::new_or_none(machine, area)
    }),
    Builtin::method("look", 0..=1, |machine, args| {
        let picture = stroke(machine, args)?.and_then(sight::picture_id);
        Ok(picture.map_or(Value::None, |id| Value::Int(id as i64)))
    }),
    Builtin::method("shows_another_view", 0..=0, |machine, args| {
        let Trial { game, lab, .. } = trial(machine, args)?;
        Ok(sight::is_another_view(&lab.scene.game, game).into())
    }),
    Builtin::method("_layout", 0..=0, |machine, args| {
        let layout = sight::layout_of(&trial(machine, args)?.game);
        Ok(machine.new_text(layout))
    }),
    Builtin::method("marks", 0..=0, marks),
    Builtin::method("words", 0..=0, |machine, args| {
        let strokes = trial(machine, args)?.game.window().strokes().iter();
        let words = Vec::from_iter(strokes.filter_map(|stroke| match &stroke.mark {
            Imprint::Text(text) => Some(text.words.to_string()),
            _ => None,
        }));
        let words = words.into_iter().map(|it| machine.new_text(it)).collect();
        Ok(machine.new_list(words))
    }),
    Builtin::method("shows_other_sizes", 1..=1, |machine, args| {
        charged(machine, |machine| {
            let Trial { game, lab, .. } = trial(machine, args)?;
            let other: &CheckedRun = part(machine, args[1], "Game")?;
            lab.scene.meter.add(PER_PAINTING);
            Ok(sight::shows_other_sizes(game, &other.trial.game).into())
        })
    }),
    Builtin::method("smears", 0..=0, |machine, args| {
        charged(machine, |machine| {
            let Trial { game, lab, .. } = trial(machine, args)?;
            let may_smear = sight::may_smear(game);
            lab.scene.meter.add(u64::from(may_smear) * PER_PAINTING);
            Ok((may_smear && sight::is_smeared(game)).into())
        })
    }),
];

fn go_on(machine: &mut Machine, args: &Args) -> Outcome {
    let patience = workshop(machine).patience;
    let trial = &mut run_mut(machine, args)?.trial;
    let halting = match trial.go_on(FRAME_SLICE.min(patience)) {
        Ok(()) => Halting::Done,
        Err(Halt::Unfinished) if trial.frame_cost() < patience => Halting::Unfinished,
        Err(Halt::Quit) => Halting::Quit,
        Err(Halt::Fault(fault)) if fault.kind != FaultKind::Unsupported => Halting::Crashed,
        Err(_) => Halting::Unplayable,
    };
    Ok(Value::Int(halting as i64))
}

/// Each picture, box and circle on the screen: its kind, left, top, width and height.
fn marks(machine: &mut Machine, args: &Args) -> Outcome {
    let strokes = trial(machine, args)?.game.window().strokes().iter();
    let marks = Vec::from_iter(strokes.filter_map(|stroke| {
        let kind = match stroke.mark {
            Imprint::Picture { .. } => 0,
            Imprint::Shape(Shape::Box { .. } | Shape::Rounded { .. }, _) => 1,
            _ => 2,
        };
        Some((kind, sight::area_of(stroke)?))
    }));
    let kinds = ["picture", "box", "circle"].map(|kind| machine.new_text(kind));
    let marks = marks.into_iter().map(|(kind, area)| {
        let [left, top, width, height] =
            [area.left, area.top, area.width, area.height].map(Value::from);
        machine.new_tuple([kinds[kind], left, top, width, height])
    });
    let marks = marks.collect();
    Ok(machine.new_list(marks))
}

/// Whether there is a value, and then that or else Python's words.
fn evaluate(machine: &mut Machine, args: &Args) -> Outcome {
    let expression = text(machine, args[1])?.to_owned();
    machine.spend(PER_EXPRESSION)?;
    let CheckedRun { trial, watches } = run_mut(machine, args)?;
    let watch = watches.get(&expression).copied();
    let watch = watch.map_or_else(|| trial.game.watch(&expression), Ok);
    watches.extend(watch.iter().map(|&watch| (expression.clone(), watch)));
    let answer = match watch.and_then(|watch| trial.game.value_of(watch)) {
        Ok(value) if value.as_ref().is_none() => [true.into(), plain(value)],
        Ok(value) => {
            let mut game = trial.game.clone();
            [
                true.into(),
                copied(machine, &mut game, value, DEEPEST_COPY)?,
            ]
        }
        Err(fault) => [false.into(), machine.new_text(fault.headline())],
    };
    Ok(machine.new_tuple(answer))
}

/// A built-in function has another number on another machine.
fn plain(value: Value) -> Value {
    match value {
        Value::Builtin(_) => Value::None,
        _ => value,
    }
}

/// An Actor or a Rect becomes a Box, and any other object becomes its text.
fn copied(machine: &mut Machine, game: &mut ZeroGame, value: Value, depth: usize) -> Outcome {
    machine.spend(4)?;
    if let Some(numbers) = box_of(game.machine(), value) {
        return boxes::new(machine, numbers.into());
    }
    let value = game.machine().plain(value);
    let object = game.machine().object(value).cloned();
    let mut each = |machine: &mut Machine, items: Vec<Value>| -> Outcome<Vec<Value>> {
        items
            .into_iter()
            .map(|item| copied(machine, game, item, depth - 1))
            .collect()
    };
    match object {
        None => Ok(plain(value)),
        Some(Object::List(items)) if depth > 0 => {
            each(machine, items).map(|it| machine.new_list(it))
        }
        Some(Object::Tuple(items)) if depth > 0 => {
            each(machine, items).map(|it| machine.new_tuple(it))
        }
        Some(Object::Dict(dict)) if depth > 0 => {
            let entries = dict.entries().flat_map(|(key, value)| [key.value, value]);
            let (entries, copy) = (each(machine, entries.collect())?, machine.new_dict());
            for &[key, value] in entries.as_chunks().0 {
                machine.set_item(copy, key, value)?;
            }
            Ok(copy)
        }
        Some(Object::BigInt(number)) => Ok(machine.new_int(number)),
        Some(_) => {
            let words = game.cell(value).unwrap_or_default();
            machine.reserve(words.len())?;
            Ok(machine.new_text(words))
        }
    }
}
