//! What boxes and speeds nearly always do: a right edge meets a left one, a probe looks outwards, and
//! left is minus. This only orders the edits, so a program that does otherwise is not blamed for it.

use super::vocabulary::kept_part;
use crate::diagnose::axis::Axis;
use python::tokens::{self, TokenKind};

/// How many habits some code keeps, and how many it breaks.
#[derive(Clone, Copy, Default)]
pub struct Sense {
    pub kept: i32,
    pub broken: i32,
}

/// Whether a habit is kept, or None if it does not apply.
type Habit = Option<bool>;

impl Sense {
    pub fn of(code: &str) -> Self {
        let lines: Vec<Vec<&str>> = code.lines().map(words).collect();
        let in_lines = lines.iter().flat_map(|line| {
            let threes = line.windows(3).map(|three| between(three, line));
            threes.chain([axes(line), clamp(line), choice(line), list_test(line)])
        });
        let in_blocks = lines.windows(2).map(|two| under(&two[0], &two[1]));
        let mut sense = Self::default();
        for is_kept in in_lines.chain(in_blocks).flatten() {
            sense.kept += i32::from(is_kept);
            sense.broken += i32::from(!is_kept);
        }
        sense
    }

    pub fn total(self) -> i32 {
        self.kept - self.broken
    }
}

/// Names with their dots and square brackets, numbers, and operators.
fn words(line: &str) -> Vec<&str> {
    let is_in_a_name = |token: &tokens::Token| {
        token.word().is_some()
            || matches!(
                token.kind,
                TokenKind::Dot | TokenKind::Lsqb | TokenKind::Rsqb
            )
    };
    tokens::of(tokens::without_comment(line).trim_end())
        .chunk_by(|a, b| is_in_a_name(a) && is_in_a_name(b) && a.bytes().end == b.start)
        .map(|word| &line[word[0].start..word[word.len() - 1].bytes().end])
        .collect()
}

fn axis(word: &str) -> Option<Axis> {
    Axis::of(kept_part(word)).filter(|_| !word.starts_with("key"))
}

/// For an edge of a box, whether it is the one with the larger number.
fn is_far(word: &str) -> Option<bool> {
    match word.rsplit_once('.').filter(|_| !word.starts_with("key")) {
        Some((_, "right" | "bottom")) => Some(true),
        Some((_, "left" | "top")) => Some(false),
        _ => None,
    }
}

fn is_greater(operator: &str) -> Option<bool> {
    match operator {
        ">" | ">=" => Some(true),
        "<" | "<=" => Some(false),
        _ => None,
    }
}

fn is_centre(word: &str) -> bool {
    word.ends_with(".x") || word.ends_with(".y")
}

fn is_variable(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
}

/// Two things and the operator between them.
fn between(three: &[&str], line: &[&str]) -> Habit {
    let &[a, operator, b] = three else {
        return None;
    };
    let is_level = axis(a).zip(axis(b)).map(|(a, b)| a == b);
    match operator {
        "," if line.contains(&"min") || line.contains(&"max") => None,
        "," => is_level.map(|is_level| axis(a) == Some(Axis::Across) && !is_level),
        "+" | "-" | "+=" | "-=" | "=" | "<" | "<=" | ">" | ">=" if is_level == Some(false) => {
            Some(false)
        }
        "=" => setting(a, b, line),
        "+=" | "-=" if is_centre(a) && is_variable(b) => Some(operator == "+="),
        "*=" => Some(b != "1"),
        "+" | "-" if b.parse::<f64>().is_ok() => Some(is_far(a)? == (operator == "+")),
        "+" | "-" if line.starts_with(&[a, "="]) => Some(operator == "+"),
        "and" | "or" if a.starts_with("keyboard") != b.starts_with("keyboard") => {
            (!line.contains(&"HEIGHT")).then_some(operator == "and")
        }
        _ => comparison(a, is_greater(operator)?, b, line),
    }
}

fn setting(target: &str, value: &str, line: &[&str]) -> Habit {
    match (is_far(target), is_far(value), value) {
        _ if line.len() == 3 && target == value => Some(false),
        _ if line == [target, "=", "-", target] => Some(true),
        (Some(own), Some(other), _) if target != value => Some(own != other),
        (Some(is_far), _, "0") => Some(!is_far),
        (Some(is_far), _, "WIDTH") => Some(is_far),
        // A place that is set to a speed was meant to be moved by it.
        _ if is_centre(target) && is_variable(value) => {
            let is_a_place = |word: &&str| is_centre(word) || is_far(word).is_some();
            (!line[2..].iter().any(is_a_place) && !matches!(value, "x" | "y")).then_some(false)
        }
        _ => None,
    }
}

fn comparison(a: &str, a_is_greater: bool, b: &str, line: &[&str]) -> Habit {
    // Tests joined by `and` ask whether things meet, and by `or` whether they are apart.
    let asks_if_apart = line.contains(&"or");
    let is_joined = asks_if_apart || line.contains(&"and");
    let outwards = |is_far: bool, is_greater: bool| (is_far == is_greater) != asks_if_apart;
    match (is_far(a), is_far(b), b) {
        (_, _, "HEIGHT") => axis(a).map(|_| a_is_greater),
        (Some(is_far), _, "WIDTH") => Some(is_far && a_is_greater),
        (Some(is_far), _, "0") => Some(!is_far && !a_is_greater),
        (Some(own), Some(other), _) if own == other => Some(false),
        (Some(is_far), ..) if is_joined && is_variable(b) => Some(outwards(is_far, a_is_greater)),
        (_, Some(is_far), _) if is_joined && is_variable(a) => {
            Some(outwards(is_far, !a_is_greater))
        }
        _ => None,
    }
}

/// What is across is worked out from what is across.
fn axes(line: &[&str]) -> Habit {
    let [target, "=" | "+=" | "-=", rest @ ..] = line else {
        return None;
    };
    let own = axis(target)?;
    let mut others = rest.iter().filter_map(|word| axis(word));
    others.any(|other| other != own).then_some(false)
}

/// `max` holds the near edge in, `min` the far edge or a speed, and both together a centre.
fn clamp(line: &[&str]) -> Habit {
    let [target, "=", outer @ ("min" | "max"), rest @ ..] = line else {
        return None;
    };
    let inner = rest.iter().find(|word| matches!(**word, "min" | "max"));
    let is_right_way = match inner {
        Some(inner) => inner != outer,
        None if is_centre(target) => (*outer == "min") == rest.contains(&"WIDTH"),
        None => is_far(target).unwrap_or(true) == (*outer == "min"),
    };
    Some(is_right_way && rest.contains(target))
}

/// For a test such as `speed > 0`, whether it is about going right or down.
fn is_forwards(test: &[&str]) -> Option<bool> {
    let three = test.windows(3).find(|three| three[2] == "0")?;
    is_greater(three[1])
}

/// `a if speed > 0 else b` takes the leading edge.
fn choice(line: &[&str]) -> Habit {
    let at = line.iter().position(|word| *word == "if")?;
    let edge = line[..at].iter().find_map(|word| is_far(word))?;
    Some(is_forwards(&line[at..])? == edge)
}

/// `collidelist` gives -1 for no touch.
fn list_test(line: &[&str]) -> Habit {
    let at = line.iter().position(|it| it.ends_with(".collidelist"))?;
    let after = line[at..]
        .iter()
        .find(|it| it.starts_with(['<', '>', '!']))?;
    Some(!after.starts_with('<'))
}

/// A test, and the first line of its block.
fn under(header: &[&str], body: &[&str]) -> Habit {
    let ["if" | "elif", test @ .., ":"] = header else {
        return None;
    };
    let key = test.iter().find(|word| word.starts_with("keyboard."));
    let goes_back = body.iter().any(|word| word.starts_with('-'));
    match key.map(|key| kept_part(key)) {
        Some("left" | "a") => Some(goes_back),
        Some("right" | "d") => Some(!goes_back),
        _ => Some(is_forwards(test)? == body.iter().find_map(|word| is_far(word))?),
    }
}
