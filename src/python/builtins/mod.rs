//! The module `builtins`. A function with a class's name is what calling that class does.

mod collections;
mod numbers;
mod objects;

use super::data::args::Args;
use super::data::code::Comparison;
use super::data::object::Object;
use super::data::signal::{Outcome, call_instead, type_error};
use super::data::value::Value;
use super::format::ascii_only;
use super::machine::{Builtin, Machine, ModuleSpec};

const ANY: usize = Builtin::ANY;

pub static MODULE: ModuleSpec = ModuleSpec {
    name: "builtins",
    functions: FUNCTIONS,
    source: concat!(
        include_str!("exceptions.py"),
        include_str!("builtins.py"),
        include_str!("patterns.py")
    ),
};

static FUNCTIONS: &[Builtin] = &[
    Builtin::function("print", 0..=ANY, print).with_keywords(),
    Builtin::function("repr", 1..=1, |machine, args| {
        machine.repr(args[0]).map(|text| machine.new_text(text))
    }),
    Builtin::function("str", 0..=1, |machine, args| match args.optional(0) {
        Some(value) if matches!(machine.object(value), Some(Object::Text(_))) => Ok(value),
        Some(value) => machine.str(value).map(|text| machine.new_text(text)),
        None => Ok(machine.new_text("")),
    }),
    Builtin::function("ascii", 1..=1, |machine, args| {
        machine
            .repr(args[0])
            .map(|text| machine.new_text(ascii_only(&text)))
    }),
    Builtin::function("format", 1..=2, format),
    Builtin::function("bool", 0..=1, |machine, args| {
        machine
            .truth(args.optional(0).unwrap_or_default())
            .map(Value::from)
    }),
    Builtin::function("int", 0..=2, numbers::int).with_keywords(),
    Builtin::function("float", 0..=1, numbers::float),
    Builtin::function("abs", 1..=1, numbers::abs),
    Builtin::function("round", 0..=2, numbers::round).with_keywords(),
    Builtin::function("divmod", 2..=2, numbers::divmod),
    Builtin::function("pow", 0..=3, numbers::pow).with_keywords(),
    Builtin::function("chr", 1..=1, numbers::chr),
    Builtin::function("ord", 1..=1, numbers::ord),
    Builtin::function("bin", 1..=1, |machine, args| {
        numbers::in_base(machine, args, "#b")
    }),
    Builtin::function("oct", 1..=1, |machine, args| {
        numbers::in_base(machine, args, "#o")
    }),
    Builtin::function("hex", 1..=1, |machine, args| {
        numbers::in_base(machine, args, "#x")
    }),
    Builtin::function("len", 1..=1, |machine, args| {
        machine.length(args[0]).map(Value::from)
    }),
    Builtin::function("list", 0..=1, |machine, args| {
        collections::items(machine, args).map(|items| machine.new_list(items))
    })
    .draining(0),
    Builtin::function("tuple", 0..=1, |machine, args| {
        collections::items(machine, args).map(|items| machine.new_tuple(items))
    })
    .draining(0),
    Builtin::function("set", 0..=1, |machine, args| {
        collections::set(machine, args, false)
    })
    .draining(0),
    Builtin::function("frozenset", 0..=1, |machine, args| {
        collections::set(machine, args, true)
    })
    .draining(0),
    Builtin::function("dict", 0..=1, collections::dict)
        .with_keywords()
        .draining(0),
    Builtin::function("range", 1..=3, collections::range),
    Builtin::function("slice", 1..=3, collections::slice),
    Builtin::function("enumerate", 0..=2, collections::enumerate).with_keywords(),
    Builtin::function("zip", 0..=ANY, collections::zip).with_keywords(),
    Builtin::function("reversed", 1..=1, collections::reversed),
    Builtin::function("iter", 1..=2, collections::iter),
    Builtin::function("next", 1..=2, collections::next),
    Builtin::function("sum", 1..=2, collections::sum)
        .with_keywords()
        .draining(0),
    Builtin::function("min", 1..=ANY, |machine, args| {
        collections::extreme(machine, args, "min", Comparison::Less)
    })
    .with_keywords()
    .draining(0),
    Builtin::function("max", 1..=ANY, |machine, args| {
        collections::extreme(machine, args, "max", Comparison::Greater)
    })
    .with_keywords()
    .draining(0),
    Builtin::function("type", 1..=3, objects::type_of),
    Builtin::function("isinstance", 2..=2, objects::is_instance),
    Builtin::function("issubclass", 2..=2, objects::is_subclass),
    Builtin::function("callable", 1..=1, |machine, args| {
        Ok(machine.is_callable(args[0]).into())
    }),
    Builtin::function("hash", 1..=1, |machine, args| {
        machine.hash(args[0]).map(Value::Int)
    }),
    Builtin::function("id", 1..=1, objects::id),
    Builtin::function("getattr", 2..=3, objects::get_attribute),
    Builtin::function("hasattr", 2..=2, objects::has_attribute),
    Builtin::function("setattr", 3..=3, objects::set_attribute),
    Builtin::function("delattr", 2..=2, objects::delete_attribute),
    Builtin::function("globals", 0..=0, objects::globals),
    Builtin::function("super", 0..=2, objects::super_of),
    Builtin::function("property", 0..=4, objects::property).with_keywords(),
    Builtin::function("staticmethod", 1..=1, |machine, args| {
        Ok(machine.add(Object::StaticMethod(args[0])))
    }),
    Builtin::function("classmethod", 1..=1, |machine, args| {
        Ok(machine.add(Object::ClassMethod(args[0])))
    }),
    // For hidden source only.
    Builtin::function("_unsupported", 1..=1, objects::unsupported),
    Builtin::function("_reply", 1..=1, reply),
    Builtin::function("_owns", 2..=2, objects::owns),
    Builtin::function("_own_names", 1..=1, objects::own_names),
    Builtin::function("_weak", 1..=1, |machine, args| {
        Ok(machine.add(Object::Weak(args[0])))
    }),
    Builtin::function("_follow", 1..=1, |machine, args| {
        machine.follow_weak(args[0])
    }),
    Builtin::function("_stop_iteration", 1..=1, |machine, args| {
        machine.stop_iteration(args[0])
    }),
    Builtin::function("_sort_by_keys", 3..=3, |machine, args| {
        machine.sort_by_keys(args[0], args[1], args[2])
    }),
];

fn print(machine: &mut Machine, args: &Args) -> Outcome {
    let [between, end, file, _] = machine.named("print", args, ["sep", "end", "file", "flush"])?;
    let text_or = |value: Option<Value>, name: &str, default: &str| match value
        .filter(|value| !value.is_none())
    {
        Some(value) => match machine.text(value) {
            Some(text) => Ok(text.to_owned()),
            None => type_error(format!(
                "{name} must be None or a string, not {}",
                machine.type_name(value)
            )),
        },
        None => Ok(default.to_owned()),
    };
    let (between, end) = (text_or(between, "sep", " ")?, text_or(end, "end", "\n")?);
    let mut line = String::new();
    for (index, &value) in args.iter().enumerate() {
        line += if index > 0 { &between } else { "" };
        line += &machine.str(value)?;
        machine.reserve(line.len())?;
    }
    line += &end;
    match file.filter(|file| !file.is_none()) {
        Some(file) => {
            let line = machine.new_text(line);
            call_instead(machine.built_in("_print_to"), Args::of(&[file, line]))
        }
        None => machine.print(line).map(|()| Value::None),
    }
}

fn format(machine: &mut Machine, args: &Args) -> Outcome {
    let spec = match args.optional(1).map(|spec| machine.text(spec).ok_or(spec)) {
        Some(Ok(spec)) => spec.to_owned(),
        Some(Err(spec)) => {
            return type_error(format!(
                "format() argument 2 must be str, not {}",
                machine.type_name(spec)
            ));
        }
        None => String::new(),
    };
    machine
        .format(args[0], &spec)
        .map(|text| machine.new_text(text))
}

/// The text, or None at the end of the input, and whether to print it.
fn reply(machine: &mut Machine, args: &Args) -> Outcome {
    let number = machine.int(args[0])? as usize;
    let (text, is_typed) = match machine.folder.reply(number) {
        Some(crate::Reply::Typed(text)) => (Some(text), true),
        Some(crate::Reply::Piped(text)) => (Some(text), false),
        Some(crate::Reply::EndOfFile) => (None, false),
        None => return crate::unsupported("input() with nobody to answer it"),
    };
    machine.reserve(text.as_ref().map_or(0, String::len))?;
    let text = text.map_or(Value::None, |text| machine.new_text(text));
    Ok(machine.new_tuple([text, is_typed.into()]))
}
