//! Boxes, with the same arithmetic as a Pygame Zero Actor so that the bits agree.

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    pub fn from_topleft([left, top]: Point, w: f64, h: f64) -> Self {
        Self { left, top, w, h }
    }

    pub fn from_centre([x, y]: Point, w: f64, h: f64) -> Self {
        Self::from_topleft([x - w / 2.0, y - h / 2.0], w, h)
    }

    pub fn from_midbottom([x, y]: Point, w: f64, h: f64) -> Self {
        Self::from_topleft([x - w / 2.0, y - h], w, h)
    }

    pub fn x(&self) -> f64 {
        self.left + self.w / 2.0
    }

    pub fn y(&self) -> f64 {
        self.top + self.h / 2.0
    }

    pub fn centre(&self) -> Point {
        [self.x(), self.y()]
    }

    pub fn right(&self) -> f64 {
        self.left + self.w
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.h
    }

    pub fn set_x(&mut self, x: f64) {
        self.left = x - self.w / 2.0;
    }

    pub fn set_y(&mut self, y: f64) {
        self.top = y - self.h / 2.0;
    }

    pub fn set_right(&mut self, right: f64) {
        self.left = right - self.w;
    }

    pub fn set_bottom(&mut self, bottom: f64) {
        self.top = bottom - self.h;
    }

    /// The four strict comparisons of `overlaps(a, b)`, each as (smaller, larger) when it holds.
    pub fn comparisons(&self, b: &Rect) -> [(f64, f64); 4] {
        [
            (b.left, self.right()),
            (self.left, b.right()),
            (b.top, self.bottom()),
            (self.top, b.bottom()),
        ]
    }

    pub fn overlaps(&self, other: &Rect) -> bool {
        self.comparisons(other)
            .iter()
            .all(|(smaller, larger)| smaller < larger)
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        self.left <= x && x < self.right() && self.top <= y && y < self.bottom()
    }

    /// How far apart two boxes are; 0 when they touch or overlap.
    pub fn gap_to(&self, other: &Rect) -> f64 {
        let [a, b, c, d] = self
            .comparisons(other)
            .map(|(smaller, larger)| (smaller - larger).max(0.0));
        (a + b).hypot(c + d)
    }
}
