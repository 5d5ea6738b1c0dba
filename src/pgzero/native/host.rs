//! The module `_pgzero`: time, the program's folder, and news for the host.

use super::names::Word;
use super::state::{Happening, state, tell};
use unicode_normalization::UnicodeNormalization;

use crate::computer;
use crate::spelling::nearest;
use python::{
    Args, Builtin, Machine, Object, Operator, Outcome, Signal, Value, type_error, unsupported,
};

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("frame", 0..=0, |machine, _| {
        Ok(Value::Int(state(machine).effort.frame as i64))
    }),
    Builtin::function("window_size", 1..=1, |machine, args| {
        window_size(machine, args[0]).map(|size| machine.new_tuple(size))
    }),
    // Takes the program's module, a width and a height.
    Builtin::function("has_size", 3..=3, |machine, args| {
        Ok((window_size(machine, args[0])? == args[1..]).into())
    }),
    // Takes two numbers, or two lists or tuples of them, and the part of the way.
    Builtin::function("between", 3..=3, |machine, args| {
        let along = |machine: &mut Machine, start, end| {
            let way = machine.binary(Operator::Subtract, end, start)?;
            let gone = machine.binary(Operator::Multiply, way, args[2])?;
            machine.spend(10)?;
            machine.binary(Operator::Add, start, gone)
        };
        if machine.sequence(args[0]).is_none() {
            return along(machine, args[0], args[1]);
        }
        let pairs = machine
            .items(args[0])?
            .into_iter()
            .zip(machine.items(args[1])?);
        let values = pairs
            .map(|(start, end)| along(machine, start, end))
            .collect::<Outcome<Vec<_>>>()?;
        Ok(match machine.object(machine.plain(args[0])) {
            Some(Object::List(_)) => machine.new_list(values),
            _ => machine.new_tuple(values),
        })
    }),
    Builtin::function("go", 0..=0, |machine, _| {
        if state(machine).started {
            return unsupported("a second pgzrun.go() while the game is playing");
        }
        let stops = state(machine).computer.stops_at_go;
        let runs_on = computer::why_it_runs_on(machine).filter(|_| !stops);
        if let Some(note) = runs_on.or(computer::why_it_may_not_start(machine)) {
            tell(machine, Happening::Assumed(note.into()));
        }
        if runs_on.is_some() {
            return Ok(Value::None);
        }
        state(machine).started = true;
        Err(Box::new(Signal::Stop))
    }),
    Builtin::function("unsupported", 1..=1, |machine, args| {
        unsupported(words(machine, args[0])?)
    }),
    Builtin::function("assume", 1..=1, |machine, args| {
        let sentence = words(machine, args[0])?;
        tell(machine, Happening::Assumed(sentence));
        Ok(Value::None)
    }),
    Builtin::function("report_ignored", 1..=1, |machine, args| {
        machine.spend(10_000)?;
        if let Err(fault) = machine.or_fault::<()>(|_| Err(Box::new(Signal::Raise(args[0])))) {
            tell(machine, Happening::Ignored(fault));
        }
        Ok(Value::None)
    }),
    Builtin::function("names_in", 1..=1, |machine, args| {
        let Some(names) = machine
            .text(args[0])
            .and_then(|path| machine.folder().list(path))
        else {
            return Ok(Value::None);
        };
        machine.spend(1000)?;
        let names = names
            .into_iter()
            .map(|name| machine.new_text(name))
            .collect();
        Ok(machine.new_list(names))
    }),
    // Two file names are the same on Windows and macOS if this makes them so.
    Builtin::function("folded", 1..=1, |machine, args| {
        let name: String = words(machine, args[0])?.nfc().collect();
        Ok(machine.new_text(name.to_lowercase()))
    }),
    Builtin::function("nearest", 2..=2, |machine, args| {
        let names = machine.sequence(args[1]).unwrap_or_default();
        let texts = names
            .iter()
            .map(|&name| machine.text(name).unwrap_or_default());
        let found = nearest(machine.text(args[0]).unwrap_or_default(), texts);
        let found = found.map_or(Value::None, |index| names[index]);
        machine.spend(200).map(|()| found)
    }),
    Builtin::function("parameters", 1..=1, |machine, args| {
        let Some(names) = machine.parameter_names(args[0]) else {
            let kind = machine.type_name(args[0]);
            return python::raise(
                "AttributeError",
                format!("'{kind}' object has no attribute '__code__'"),
            );
        };
        let names: Vec<String> = names.into_iter().map(str::to_owned).collect();
        let names = names
            .into_iter()
            .map(|name| machine.new_text(name))
            .collect();
        Ok(machine.new_list(names))
    }),
    Builtin::function("weak", 1..=1, weak),
    Builtin::function("follow", 1..=1, |machine, args| {
        follow(machine, args[0], true)
    }),
    Builtin::function("peek", 1..=1, |machine, args| {
        follow(machine, args[0], false)
    }),
];

fn window_size(machine: &Machine, main: Value) -> Outcome<[Value; 2]> {
    let Some(&Object::Module(main)) = machine.object(main) else {
        return type_error("a module is needed");
    };
    let side = |word: Word, usual| {
        machine
            .global_named(main, word.name())
            .unwrap_or(Value::Int(usual))
    };
    Ok([side(Word::WindowWidth, 800), side(Word::WindowHeight, 600)])
}

fn words(machine: &mut Machine, value: Value) -> Outcome<String> {
    let text: String = machine
        .text(value)
        .unwrap_or_default()
        .chars()
        .take(300)
        .collect();
    machine.spend(100).map(|()| text)
}

/// A method is made anew each time that it is named, so it lives as long as its object does.
fn weak(machine: &mut Machine, args: &Args) -> Outcome {
    let (function, held) = match machine.object(args[0]) {
        Some(&Object::Method { function, receiver }) => (function, receiver),
        None | Some(Object::Text(_) | Object::List(_) | Object::Tuple(_) | Object::Dict(_))
            if !matches!(args[0], Value::Builtin(_)) =>
        {
            let kind = machine.type_name(args[0]);
            return type_error(format!("cannot create weak reference to '{kind}' object"));
        }
        _ => (Value::None, args[0]),
    };
    let held = machine.add(Object::Weak(held));
    Ok(machine.new_tuple([function, held]))
}

/// Making sure that a callback is still alive is slow, and comparing it with another does not need
/// that. What `weak` did not make is held as usual.
fn follow(machine: &mut Machine, reference: Value, make_sure: bool) -> Outcome {
    let Some(&[function, weak]) = machine.sequence(reference) else {
        return Ok(reference);
    };
    let held = match machine.object(weak) {
        Some(&Object::Weak(held)) if !make_sure => held,
        _ => machine.follow_weak(weak)?,
    };
    if held.is_none() || function.is_none() {
        return Ok(held);
    }
    Ok(machine.add(Object::Method {
        function,
        receiver: held,
    }))
}
