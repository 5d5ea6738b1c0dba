//! Boxes on the screen.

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

    pub fn with_x(self, x: f64) -> Self {
        Self {
            left: x - self.width / 2.0,
            ..self
        }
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

    pub fn moved(self, [across, down]: [f64; 2]) -> Self {
        [self.left + across, self.top + down, self.width, self.height].into()
    }

    /// How far it has moved. A change of size about a side or the middle is no move.
    pub fn step_to(self, later: Self) -> [f64; 2] {
        let along = |start: f64, growth: f64| {
            let moves = [start + growth / 2.0, start, start + growth];
            moves
                .into_iter()
                .find(|by| by.abs() < 1e-9)
                .map_or(moves[0], |_| 0.0)
        };
        [
            along(later.left - self.left, later.width - self.width),
            along(later.top - self.top, later.height - self.height),
        ]
    }

    pub fn is_as_large_as(self, other: Self) -> bool {
        (self.width - other.width).abs() <= 1.0 && (self.height - other.height).abs() <= 1.0
    }

    /// Whether it is near enough in place and in size to be another box of the same thing.
    pub fn stands_for(self, other: Self) -> bool {
        let is_alike = |own: f64, other: f64| own < 3.0 * other && other < 3.0 * own;
        is_alike(self.width, other.width)
            && is_alike(self.height, other.height)
            && (self.x() - other.x()).abs() < 0.4 * self.width.max(other.width)
            && (self.y() - other.y()).abs() < 0.4 * self.height.max(other.height)
    }

    /// Whether it is a background.
    pub fn fills(self, window: Self) -> bool {
        self.width > window.width / 2.0 && self.height > window.height / 2.0
    }

    pub fn distance(self, other: Self) -> f64 {
        (self.x() - other.x()).hypot(self.y() - other.y())
    }
}
