//! The arithmetic of a Rect or an Actor's box. Whole numbers stay whole, as they do in Python.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coordinate {
    Whole(i64),
    Float(f64),
}

impl Coordinate {
    pub const ZERO: Self = Self::Whole(0);

    pub fn float(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Float(number) => number,
        }
    }

    /// Cut toward zero, as pygame does. What does not fit lands far off the window.
    pub fn pixel(self) -> i32 {
        match self {
            Self::Whole(number) => number as i32,
            Self::Float(number) if number.abs() < 2_147_483_648.0 => number as i32,
            Self::Float(_) => i32::MIN,
        }
    }
}

impl Add for Coordinate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Self::Whole(a.wrapping_add(b)),
            _ => Self::Float(self.float() + other.float()),
        }
    }
}

impl Sub for Coordinate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Self::Whole(a.wrapping_sub(b)),
            _ => Self::Float(self.float() - other.float()),
        }
    }
}

/// One thing to measure along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoxPart {
    Start,
    Middle,
    End,
    Length,
    /// An Actor's `x` or `y`.
    Anchor,
    /// How far the anchor is from the start.
    AnchorOffset,
}

/// A box along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: Coordinate,
    pub length: Coordinate,
    pub anchor: Coordinate,
}

impl Span {
    fn offset(&self, part: BoxPart, whole: bool) -> Coordinate {
        match (part, self.length) {
            (BoxPart::Middle, Coordinate::Whole(length)) if whole => Coordinate::Whole(length >> 1),
            (BoxPart::Middle, length) => Coordinate::Float(length.float() / 2.0),
            (BoxPart::Anchor, _) => self.anchor,
            _ => self.length,
        }
    }

    fn end(&self) -> Coordinate {
        self.start + self.length
    }

    /// The start and the length of what both cover.
    fn shared_with(&self, other: &Self) -> Option<[Coordinate; 2]> {
        let ((start, end), (other_start, other_end)) = (self.ends(), other.ends());
        let first = match () {
            () if other_start <= start && start < other_end => self.start,
            () if start <= other_start && other_start < end => other.start,
            () => return None,
        };
        let last = match () {
            () if other_start < end && end <= other_end => self.end(),
            () if start < other_end && other_end <= end => other.end(),
            () => return None,
        };
        Some([first, last - first])
    }

    fn ends(&self) -> (f64, f64) {
        (self.start.float(), self.start.float() + self.length.float())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Across, then down.
    pub spans: [Span; 2],
    /// pygame's Rect holds only whole numbers. Pygame Zero's own holds what it is given.
    pub whole: bool,
    /// It cuts a fraction that it is given, and does not round it.
    pub cuts: bool,
}

impl Bounds {
    pub fn new(numbers: [Coordinate; 4], whole: bool) -> Self {
        let [x, y, width, height] = numbers.map(|number| {
            if whole {
                Coordinate::Whole(number.pixel().into())
            } else {
                number
            }
        });
        let span = |start, length| Span {
            start,
            length,
            anchor: Coordinate::ZERO,
        };
        Self {
            spans: [span(x, width), span(y, height)],
            whole,
            cuts: false,
        }
    }

    /// Left, top, width and height.
    pub fn numbers(&self) -> [Coordinate; 4] {
        let [across, down] = self.spans;
        [across.start, down.start, across.length, down.length]
    }

    #[inline]
    pub fn accepts(&self, number: Coordinate) -> bool {
        !self.whole || number.float().abs() <= f64::from(i32::MAX)
    }

    #[inline]
    pub fn get(&self, axis: usize, part: BoxPart) -> Coordinate {
        let span = &self.spans[axis];
        match part {
            BoxPart::Start => span.start,
            BoxPart::Length => span.length,
            BoxPart::AnchorOffset => span.anchor,
            _ => span.start + span.offset(part, self.whole),
        }
    }

    #[inline]
    pub fn set(&mut self, axis: usize, part: BoxPart, to: Coordinate) {
        let to = match to {
            Coordinate::Float(number) if self.cuts => Coordinate::Whole(number as i64),
            Coordinate::Float(number) if self.whole => Coordinate::Whole(number.round() as i64),
            _ => to,
        };
        let span = &mut self.spans[axis];
        match part {
            BoxPart::Start => span.start = to,
            BoxPart::Length => span.length = to,
            BoxPart::AnchorOffset => span.anchor = to,
            _ => span.start = to - span.offset(part, self.whole),
        }
    }

    /// pygame's Rect cuts the fraction off.
    fn half(&self, length: Coordinate) -> Coordinate {
        match length {
            Coordinate::Whole(length) if self.whole => Coordinate::Whole(length / 2),
            _ => Coordinate::Float(length.float() / 2.0),
        }
    }

    /// `along` gives the start and the length on each axis.
    fn remade(&self, along: impl Fn(usize, Span) -> [Coordinate; 2]) -> [Coordinate; 4] {
        let [[x, width], [y, height]] = [0, 1].map(|axis| along(axis, self.spans[axis]));
        [x, y, width, height]
    }

    pub fn moved(&self, step: [Coordinate; 2]) -> [Coordinate; 4] {
        self.remade(|axis, span| [span.start + step[axis], span.length])
    }

    pub fn inflated(&self, growth: [Coordinate; 2]) -> [Coordinate; 4] {
        self.remade(|axis, span| {
            [
                span.start - self.half(growth[axis]),
                span.length + growth[axis],
            ]
        })
    }

    pub fn clamped(&self, limits: &Self) -> [Coordinate; 4] {
        self.remade(|axis, span| {
            let room = limits.spans[axis];
            let start = if span.length.float() >= room.length.float() {
                room.start + self.half(room.length) - self.half(span.length)
            } else if span.start.float() < room.start.float() {
                room.start
            } else if span.end().float() > room.end().float() {
                room.end() - span.length
            } else {
                span.start
            };
            [start, span.length]
        })
    }

    pub fn clipped(&self, limits: &Self) -> [Coordinate; 4] {
        match [0, 1].map(|axis| self.spans[axis].shared_with(&limits.spans[axis])) {
            [Some(across), Some(down)] => self.remade(|axis, _| [across, down][axis]),
            _ => self.remade(|_, span| [span.start, Coordinate::ZERO]),
        }
    }

    pub fn holds(&self, point: [f64; 2]) -> bool {
        self.spans.iter().zip(point).all(|(span, place)| {
            let (start, end) = span.ends();
            start <= place && place < end
        })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.spans.iter().zip(&other.spans).all(|(ours, theirs)| {
            let (start, end) = ours.ends();
            let (other_start, other_end) = theirs.ends();
            if self.whole {
                // pygame lets a size be negative, and nothing touches an empty box.
                let sized = start != end && other_start != other_end;
                let sorted = |a: f64, b: f64| if a < b { (a, b) } else { (b, a) };
                let (ours, theirs) = (sorted(start, end), sorted(other_start, other_end));
                sized && ours.0 < theirs.1 && ours.1 > theirs.0
            } else {
                start < other_end && end > other_start
            }
        })
    }
}
