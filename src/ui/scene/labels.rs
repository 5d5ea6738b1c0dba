//! Lays out a picture's labels, so that none covers an actor or another label.

use std::sync::Arc;

use egui::{Color32, Galley, Painter, Pos2, Rect, Shape, Vec2, vec2};

pub const PADDING: Vec2 = vec2(10.0, 3.0);
/// The space left round a label.
const CLEARANCE: f32 = 2.0;
/// A label tries places on rings that are this far apart.
const STRIDE: f32 = 8.0;
const PLACES_ON_A_RING: usize = 16;
/// Covering all of a label's area with scenery is as bad as moving it this far.
const SCENERY_COST: f32 = 30.0;
/// A label that ends up further than this from its subject is joined to it by a line.
const LEADER_FROM: f32 = 14.0;
/// A pupil's program can have thousands of Actors, and every place is tried against all of these.
const MOST_OBSTACLES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    /// About the whole picture. These choose their places first.
    Caption,
    /// About one spot.
    Tag,
    /// A number of the grid. It has no plate, and is left out if its place is taken.
    Scale,
}

pub struct Label {
    pub kind: LabelKind,
    pub galley: Arc<Galley>,
    pub colour: Color32,
    pub wanted: Rect,
    pub subject: Pos2,
    /// Drawn on its plate, from the corner of the words.
    pub signs: Vec<Shape>,
}

/// What a picture has collected by the time that it is finished.
#[derive(Default)]
pub struct Labels {
    labels: Vec<Label>,
    /// Never covered.
    actors: Vec<Rect>,
    /// Covered only to stay near the subject.
    scenery: Vec<Rect>,
}

fn kept_inside(plate: Rect, room: Rect) -> Rect {
    let plate = plate.translate((room.max - plate.max).min(Vec2::ZERO));
    plate.translate((room.min - plate.min).max(Vec2::ZERO))
}

fn shared_area(plate: Rect, others: &[Rect]) -> f32 {
    let shared = |other: &Rect| plate.intersect(*other).size().max(Vec2::ZERO);
    others.iter().map(shared).map(|size| size.x * size.y).sum()
}

impl Labels {
    pub fn add(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn add_actor(&mut self, place: Rect) {
        if self.actors.len() < MOST_OBSTACLES {
            self.actors.push(place);
        }
    }

    pub fn add_scenery(&mut self, place: Rect) {
        if self.scenery.len() < MOST_OBSTACLES {
            self.scenery.push(place);
        }
    }

    /// The free place nearest to the wanted one. In a picture with none, the one that covers least.
    fn place(&self, label: &Label, room: Rect) -> Rect {
        let wanted = kept_inside(label.wanted, room);
        let cost = |plate: Rect| {
            let covered = shared_area(plate.expand(CLEARANCE), &self.actors);
            let hidden = match label.kind {
                LabelKind::Tag => shared_area(plate, &self.scenery) / plate.area(),
                LabelKind::Caption | LabelKind::Scale => 0.0,
            };
            let moved = plate.center().distance(wanted.center());
            (covered, moved + SCENERY_COST * hidden.min(1.0))
        };
        let mut best = (cost(wanted), wanted);
        for ring in 1..=(room.size().max_elem() / STRIDE) as usize {
            let radius = ring as f32 * STRIDE;
            if best.0 <= (0.0, radius) {
                break;
            }
            for turn in 0..PLACES_ON_A_RING {
                let angle = std::f32::consts::TAU * turn as f32 / PLACES_ON_A_RING as f32;
                let plate = kept_inside(wanted.translate(Vec2::angled(angle) * radius), room);
                let cost = cost(plate);
                if cost < best.0 {
                    best = (cost, plate);
                }
            }
        }
        best.1
    }

    pub fn paint(mut self, painter: &Painter, area: Rect, paper: Color32) {
        let mut labels = std::mem::take(&mut self.labels);
        labels.sort_by_key(|label| label.kind);
        let mut placed = Vec::new();
        for label in labels {
            let plate = match label.kind {
                LabelKind::Caption | LabelKind::Tag => self.place(&label, area.shrink(4.0)),
                LabelKind::Scale if !area.contains_rect(label.wanted) => continue,
                LabelKind::Scale if shared_area(label.wanted, &self.actors) > 0.0 => continue,
                LabelKind::Scale => label.wanted,
            };
            self.actors.push(plate);
            let has_strayed = plate.distance_to_pos(label.subject)
                > label.wanted.distance_to_pos(label.subject) + LEADER_FROM;
            if label.kind == LabelKind::Tag && has_strayed && area.contains(label.subject) {
                let ends = [plate.clamp(label.subject), label.subject];
                painter.line_segment(ends, (3.5, paper));
                painter.line_segment(ends, (1.5, label.colour));
            }
            placed.push((plate, label));
        }
        for (plate, label) in placed {
            if label.kind != LabelKind::Scale {
                painter.rect_filled(plate, 6, paper.gamma_multiply(0.94));
            }
            let corner = plate.center() - label.galley.size() / 2.0;
            painter.galley(corner, label.galley, label.colour);
            for mut sign in label.signs {
                sign.translate(corner.to_vec2());
                painter.add(sign);
            }
        }
    }
}
