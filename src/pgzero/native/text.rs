//! The module `_text`: fonts, and the many ways of asking for text. The painter lays it out.

use std::rc::Rc;

use super::arguments::{call_library, colour, items, pixel_pair, tuple_of};
use super::names::{ALL, Word};
use super::screen::surface_of;
use super::state::state;
use super::surface::draw;
use crate::paint::{BLACK, Colour, Font, Imprint, Text, TextSize};
use python::{
    Args, Builtin, Machine, Name, Native, Operator, Outcome, Value, type_error, value_error,
};

const PTEXT: &str = "pgzero.ptext";
const POSITIONAL: [Word; 4] = [Word::Text, Word::Pos, Word::FontName, Word::FontSize];
const WHITE: Colour = [255; 4];
const STEPS_PER_TEXT: usize = 100;

#[derive(Clone)]
struct FontFile(Font);

impl Native for FontFile {}

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("draw", 0..=Builtin::ANY, |machine, args| {
        let request = Request::read(machine, args, &args.named)?;
        let window = state(machine).window;
        request.draw(machine, request.raw(Word::Surf).unwrap_or(window))
    })
    .with_keywords(),
    Builtin::method("text", 0..=Builtin::ANY, |machine, args| {
        let request = Request::read(machine, &args[1..], &args.named)?;
        if request.raw(Word::Surf).is_some() {
            return type_error(
                "pgzero.ptext.draw() got multiple values for keyword argument 'surf'",
            );
        }
        let target = surface_of(machine, args[0])?;
        request.draw(machine, target)
    })
    .with_keywords(),
    Builtin::function("init_font", 2..=2, |machine, args| {
        let bytes = machine
            .text(args[1])
            .and_then(|path| machine.folder().read(path));
        let Some(font) = bytes.and_then(Font::new) else {
            return Ok(false.into());
        };
        machine
            .set_native(args[0], FontFile(font))
            .map(|()| true.into())
    }),
    // For pygame's own fonts. It takes the Surface, the words, the font, its size and the colour.
    Builtin::function("render", 5..=5, |machine, args| {
        let words = Text::new(machine.text(args[1]).unwrap_or_default());
        machine.spend(STEPS_PER_TEXT + words.words.len())?;
        let text = Text {
            font: font_in(machine, args[2]),
            size: points(machine, args[3])?,
            colour: colour(machine, args[4])?,
            ..words
        };
        draw(machine, args[0], Imprint::Text(Rc::new(text)), None)
    }),
    Builtin::function("text_size", 3..=3, text_size),
];

/// The arguments of `ptext.draw`.
struct Request<'a> {
    positional: &'a [Value],
    named: &'a [(Name, Value)],
    /// A bit for each `Word` that is among the named ones.
    words: u64,
}

/// Along one axis: where the text goes, and the part of its box that goes there.
#[derive(Clone, Copy, Default)]
struct Placing {
    at: Value,
    part: Value,
}

impl<'a> Request<'a> {
    fn read(
        machine: &Machine,
        positional: &'a [Value],
        named: &'a [(Name, Value)],
    ) -> Outcome<Self> {
        const { assert!(ALL.len() <= u64::BITS as usize) };
        let known = named.iter().filter(|(name, _)| name.index() < ALL.len());
        let words = known.fold(0, |words, (name, _)| words | 1 << name.index());
        let mut placed = POSITIONAL.iter().take(positional.len());
        if let Some(twice) = placed.find(|&&word| words >> word as u64 & 1 == 1) {
            let name = machine.name_text(twice.name());
            return type_error(format!("draw() got multiple values for argument '{name}'"));
        }
        let request = Self {
            positional,
            named,
            words,
        };
        match positional.len() {
            count @ 5.. => type_error(format!(
                "draw() takes from 1 to 4 positional arguments but {count} were given"
            )),
            _ if request.raw(Word::Text).is_none() => {
                type_error("draw() missing 1 required positional argument: 'text'")
            }
            _ => Ok(request),
        }
    }

    #[inline(always)]
    fn raw(&self, word: Word) -> Option<Value> {
        if self.words >> word as u64 & 1 == 1 {
            return self
                .named
                .iter()
                .find(|(name, _)| *name == word.name())
                .map(|(_, value)| *value);
        }
        self.positional
            .get(POSITIONAL.iter().position(|&it| it == word)?)
            .copied()
    }

    #[inline(always)]
    fn get(&self, word: Word) -> Option<Value> {
        self.raw(word).filter(|value| !value.is_none())
    }

    #[inline(always)]
    fn if_true(&self, machine: &mut Machine, word: Word) -> Outcome<Option<Value>> {
        let Some(value) = self.get(word) else {
            return Ok(None);
        };
        Ok(machine.truth(value)?.then_some(value))
    }

    #[inline(always)]
    fn float(&self, machine: &mut Machine, word: Word) -> Outcome<Option<f64>> {
        self.get(word).map(|value| machine.float(value)).transpose()
    }

    #[inline(always)]
    fn colour(&self, machine: &mut Machine, word: Word) -> Outcome<Option<Colour>> {
        match self
            .get(word)
            .map(|value| colour(machine, value))
            .transpose()
        {
            Err(signal) if machine.is_error(&signal, "ValueError") => {
                value_error("invalid color argument")
            }
            found => found,
        }
    }

    /// Later ways of placing it win.
    fn place(&self, machine: &mut Machine) -> Outcome<[Placing; 2]> {
        let mut axes = [Placing::default(); 2];
        if let Some(pos) = self.if_true(machine, Word::Pos)? {
            [axes[0].at, axes[1].at] = machine.unpack_pair(pos)?;
        }
        if let Some(anchor) = self.if_true(machine, Word::Anchor)? {
            [axes[0].part, axes[1].part] = machine.unpack_pair(anchor)?;
        }
        for &(name, value) in self.named {
            let Some(parts) = Word::from_repr(name.index()).and_then(parts_placed_by) else {
                let name = machine.name_text(name);
                return type_error(format!(
                    "draw() got an unexpected keyword argument '{name}'"
                ));
            };
            let places = match parts {
                [Some(_), Some(_)] if machine.truth(value)? => machine.unpack_pair(value)?,
                [Some(_), None] | [None, Some(_)] if !value.is_none() => [value; 2],
                _ => continue,
            };
            for ((axis, at), part) in axes.iter_mut().zip(places).zip(parts) {
                *axis = part.map_or(*axis, |part| Placing {
                    at,
                    part: part.into(),
                });
            }
        }
        if let Some(axis) = axes.iter().position(|axis| axis.at.is_none()) {
            let way = ["horizontal", "vertical"][axis];
            return value_error(format!("Unable to determine {way} position"));
        }
        for axis in &mut axes {
            // Fails as Pygame Zero's own sums do, on a place that is not a number.
            if axis.at.as_number().is_none() {
                axis.at = machine.in_place(Operator::Subtract, axis.at, Value::Int(0))?;
            }
            if !machine.truth(axis.part)? {
                axis.part = Value::Int(0);
            }
        }
        Ok(axes)
    }

    fn font_and_size(&self, machine: &mut Machine) -> Outcome<(Option<Font>, Value)> {
        let ptext = state(machine).ptext;
        let size = self
            .if_true(machine, Word::FontSize)?
            .map(|size| machine.round(size));
        let size = size.transpose()?.filter(|&size| size != Value::Int(0));
        let size = size.map_or_else(
            || machine.get_attribute(ptext, Word::DefaultFontSize.name()),
            Ok,
        )?;
        let name = self.if_true(machine, Word::FontName)?;
        let name = name.map_or_else(
            || machine.get_attribute(ptext, Word::DefaultFontName.name()),
            Ok,
        )?;
        if !machine.truth(name)? {
            return Ok((None, size));
        }
        let file = call_library(machine, PTEXT, "_font", &[name])?;
        Ok((font_in(machine, file), size))
    }

    fn alignment(&self, machine: &mut Machine, anchor: Value) -> Outcome<f64> {
        let align = self.get(Word::Align).unwrap_or(anchor);
        match self.get(Word::Align).and_then(|align| machine.text(align)) {
            Some("left") => Ok(0.0),
            Some("center") => Ok(0.5),
            Some("right") => Ok(1.0),
            _ => machine.float(align),
        }
    }

    /// Pygame Zero turns text in steps of 3 degrees.
    fn degrees(&self, machine: &mut Machine) -> Outcome<f64> {
        let Some(angle) = self.if_true(machine, Word::Angle)? else {
            return Ok(0.0);
        };
        let angle = machine.binary(Operator::Remainder, angle, Value::Int(360))?;
        let steps = machine.binary(Operator::Divide, angle, Value::Int(3))?;
        let steps = machine.round(steps)?;
        Ok(machine.float(steps)? * 3.0)
    }

    /// It fades text in sixteenths.
    fn opacity(&self, machine: &mut Machine) -> Outcome<u8> {
        let Some(alpha) = self.raw(Word::Alpha) else {
            return Ok(u8::MAX);
        };
        let steps = machine.binary(Operator::Multiply, alpha, Value::Int(16))?;
        let steps = machine.round(steps)?;
        Ok((machine.float(steps)? / 16.0 * 255.0) as u8)
    }

    fn draw(&self, machine: &mut Machine, target: Value) -> Outcome {
        let [across, down] = self.place(machine)?;
        let (font, size) = self.font_and_size(machine)?;
        let width = match self.get(Word::WidthEm) {
            Some(ems) => Some(machine.binary(Operator::Multiply, ems, size)?),
            None => self.get(Word::Width),
        };
        let behind = match (self.get(Word::Shadow), self.get(Word::OWidth)) {
            (Some(_), _) => self.colour(machine, Word::SColor)?,
            (_, Some(_)) => self.colour(machine, Word::OColor)?,
            _ => None,
        };
        let behind = behind.unwrap_or(BLACK);
        let words = words_in(machine, self.raw(Word::Text).unwrap_or_default())?;
        machine.spend(STEPS_PER_TEXT + words.words.len())?;
        let shadow = self.get(Word::Shadow);
        let text = Text {
            colour: self.colour(machine, Word::Color)?.unwrap_or(WHITE),
            gradient: self.colour(machine, Word::GColor)?,
            background: self.colour(machine, Word::Background)?,
            degrees: self.degrees(machine)?,
            opacity: self.opacity(machine)?,
            font,
            size: match self.get(Word::Room) {
                Some(room) => TextSize::Fitting(pixel_pair(machine, room, "a size is needed")?),
                None => points(machine, size)?,
            },
            width: width.map(|width| machine.float(width)).transpose()?,
            line_height: self.float(machine, Word::LineHeight)?.unwrap_or(1.0),
            align: self.alignment(machine, across.part)?,
            outline: self
                .float(machine, Word::OWidth)?
                .map(|width| (width, behind)),
            shadow: shadow
                .map(|offset| float_pair(machine, offset))
                .transpose()?
                .map(|offset| (offset, behind)),
            at: [machine.float(across.at)?, machine.float(down.at)?],
            anchor: [machine.float(across.part)?, machine.float(down.part)?],
            ..words
        };
        draw(machine, target, Imprint::Text(Rc::new(text)), None)
    }
}

/// The part of the text's box that a keyword places, along each axis. None for one that `draw` does not take.
fn parts_placed_by(word: Word) -> Option<[Option<f64>; 2]> {
    const PARTS: [f64; 3] = [0.0, 0.5, 1.0];
    let is_among =
        |first: Word, last: Word| (first as usize..=last as usize).contains(&(word as usize));
    Some(match word {
        Word::Left => [Some(0.0), None],
        Word::CenterX => [Some(0.5), None],
        Word::Right => [Some(1.0), None],
        Word::Top => [None, Some(0.0)],
        Word::CenterY => [None, Some(0.5)],
        Word::Bottom => [None, Some(1.0)],
        _ if is_among(Word::TopLeft, Word::BottomRight) => {
            let point = word as usize - Word::TopLeft as usize;
            [Some(PARTS[point % 3]), Some(PARTS[point / 3])]
        }
        _ if is_among(Word::Text, Word::Room) || word == Word::Width => [None, None],
        _ => return None,
    })
}

fn words_in(machine: &mut Machine, value: Value) -> Outcome<Text> {
    match machine.text(value) {
        Some(words) if words.contains('\t') => Ok(Text::new(&words.replace('\t', "    "))),
        Some(words) => Ok(Text::new(words)),
        // Pygame Zero's error for a number is that it lacks this method.
        None => machine.attribute(value, "replace").map(|_| Text::new("")),
    }
}

fn font_in(machine: &Machine, file: Value) -> Option<Font> {
    machine.native(file).map(|file: &FontFile| file.0.clone())
}

fn points(machine: &mut Machine, size: Value) -> Outcome<TextSize> {
    Ok(TextSize::Points(machine.int(size)?.clamp(1, 1 << 16) as i32))
}

fn float_pair(machine: &mut Machine, value: Value) -> Outcome<[f64; 2]> {
    match items(machine, value)?[..] {
        [first, second] => Ok([machine.float(first)?, machine.float(second)?]),
        _ => type_error("two numbers are needed"),
    }
}

/// Takes the words, the font and its size.
fn text_size(machine: &mut Machine, args: &Args) -> Outcome {
    let words = Text::new(machine.text(args[0]).unwrap_or_default());
    machine.spend(50 + 4 * words.words.len())?;
    let text = Text {
        font: font_in(machine, args[1]),
        size: points(machine, args[2])?,
        ..words
    };
    let [_, _, width, height] = text.area();
    Ok(tuple_of(machine, [width as i64, height as i64]))
}
