//! Boxes on the screen, and the two ways to face.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl From<[f64; 4]> for Area {
    fn from([left, top, width, height]: [f64; 4]) -> Self {
        Self {
            left,
            top,
            width,
            height,
        }
    }
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn x(self) -> f64 {
        self.left + self.width / 2.0
    }

    pub fn y(self) -> f64 {
        self.top + self.height / 2.0
    }

    pub fn side(self, way: Way) -> f64 {
        self.x() + way.sign() * self.width / 2.0
    }

    pub fn with_x(self, x: f64) -> Self {
        Self {
            left: x - self.width / 2.0,
            ..self
        }
    }

    pub fn with_y(self, y: f64) -> Self {
        Self {
            top: y - self.height / 2.0,
            ..self
        }
    }

    pub fn with_side(self, way: Way, side: f64) -> Self {
        self.with_x(side - way.sign() * self.width / 2.0)
    }

    pub fn with_top(self, top: f64) -> Self {
        Self { top, ..self }
    }

    pub fn with_bottom(self, bottom: f64) -> Self {
        self.with_top(bottom - self.height)
    }

    /// Larger on both sides by so much across, and so much down.
    pub fn grown(self, across: f64, down: f64) -> Self {
        [
            self.left - across,
            self.top - down,
            self.width + 2.0 * across,
            self.height + 2.0 * down,
        ]
        .into()
    }

    /// All that it passes over while it moves so far.
    pub fn swept(self, across: f64, down: f64) -> Self {
        let (left, top) = (self.left + across.min(0.0), self.top + down.min(0.0));
        [
            left,
            top,
            self.width + across.abs(),
            self.height + down.abs(),
        ]
        .into()
    }

    pub fn shared_width(self, other: Self) -> f64 {
        self.right().min(other.right()) - self.left.max(other.left)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.shared_width(other) > 0.0 && self.bottom() > other.top && self.top < other.bottom()
    }

    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && other.right() <= self.right()
            && self.top <= other.top
            && other.bottom() <= self.bottom()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self.x() - other.x()).hypot(self.y() - other.y())
    }
}
