//! The class `Box`: a place and a size, which never changes.

use super::library::{QUICK, part, workshop};
use crate::lab::Area;
use python::{Args, Builtin, Machine, Name, Native, Outcome, Value};

impl Native for Area {
    fn get(&self, name: Name) -> Option<Value> {
        Some(Value::from(match *QUICK.get(name.index())? {
            "left" => self.left,
            "top" => self.top,
            "width" => self.width,
            "height" => self.height,
            "right" => self.right(),
            "bottom" => self.bottom(),
            "x" => self.x(),
            "y" => self.y(),
            _ => return None,
        }))
    }
}

pub fn new(machine: &mut Machine, area: Area) -> Outcome {
    let class = workshop(machine).box_class;
    machine.new_instance(class, Some(Box::new(area)))
}

pub fn new_or_none(machine: &mut Machine, area: Option<Area>) -> Outcome {
    area.map_or(Ok(Value::None), |area| new(machine, area))
}

pub fn area(machine: &Machine, value: Value) -> Outcome<Area> {
    part(machine, value, "Box").copied()
}

fn changed(machine: &mut Machine, args: &Args, change: fn(Area, f64, f64) -> Area) -> Outcome {
    let (across, down) = (machine.float(args[1])?, machine.float(args[2])?);
    new(machine, change(area(machine, args[0])?, across, down))
}

fn of_two<T: Into<Value>>(machine: &Machine, args: &Args, measure: fn(Area, Area) -> T) -> Outcome {
    Ok(measure(area(machine, args[0])?, area(machine, args[1])?).into())
}

fn at(machine: &mut Machine, args: &Args) -> Outcome {
    let mut placed = area(machine, args[0])?;
    let given = machine.named("at", args, ["x", "top", "bottom"])?;
    for (number, place) in given
        .into_iter()
        .zip([Area::with_x, Area::with_top, Area::with_bottom])
    {
        if let Some(number) = number {
            placed = place(placed, machine.float(number)?);
        }
    }
    new(machine, placed)
}

pub static METHODS: &[Builtin] = &[
    Builtin::method("__init__", 4..=4, |machine, args| {
        let mut numbers = [0.0; 4];
        for (number, &given) in numbers.iter_mut().zip(&args[1..]) {
            *number = machine.float(given)?;
        }
        machine
            .set_native(args[0], Area::from(numbers))
            .map(|()| Value::None)
    }),
    Builtin::method("at", 0..=0, at).with_keywords(),
    Builtin::method("grown", 2..=2, |machine, args| {
        changed(machine, args, Area::grown)
    }),
    Builtin::method("swept", 2..=2, |machine, args| {
        changed(machine, args, Area::swept)
    }),
    Builtin::method("side", 1..=1, |machine, args| {
        let own = area(machine, args[0])?;
        Ok((own.x() + machine.float(args[1])? * own.width / 2.0).into())
    }),
    Builtin::method("overlaps", 1..=1, |machine, args| {
        of_two(machine, args, Area::overlaps)
    }),
    Builtin::method("holds", 1..=1, |machine, args| {
        of_two(machine, args, Area::holds)
    }),
    Builtin::method("distance", 1..=1, |machine, args| {
        of_two(machine, args, Area::distance)
    }),
    Builtin::method("shared_width", 1..=1, |machine, args| {
        of_two(machine, args, Area::shared_width)
    }),
];
