//! A tree, drawn from the top down with yes to the left. A node with no room for its words is a small mark.

use egui::{
    Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::ui::controls::Commands;
use crate::ui::theme::palette;
use app::{Command, Showing};
use base::prose::counted;
use course::learn::{Action, Node, Tree, python};

const LARGEST_TYPE: u8 = 16;
const SMALLEST_TYPE: u8 = 10;
/// The type of a tree in which some nodes have no room at any size.
const CROWDED_TYPE: f32 = 11.0;
/// The width of a letter of the code's font, for each point of its size.
const LETTER: f32 = 0.6;
const TALLEST_ROW: f32 = 84.0;

struct NodeSpot {
    centre: Pos2,
    /// As wide as it can be without touching a neighbour.
    room: f32,
    text: String,
}

impl NodeSpot {
    fn plate(&self, size: f32) -> Vec2 {
        vec2((self.text.len() as f32 * LETTER + 0.8) * size, size * 1.5)
    }

    fn fits(&self, size: f32, row: f32) -> bool {
        self.plate(size).x + 2.0 <= self.room && self.plate(size).y + 2.0 <= row
    }
}

/// One for each node, and the height of a row. The leaves are evenly spread, and a question is between its answers.
fn spots(tree: &Tree, area: Rect) -> (Vec<NodeSpot>, f32) {
    let nodes = &tree.nodes;
    let levels = nodes.iter().map(|node| node.depth + 1).max().unwrap_or(1);
    let row = (area.height() / levels as f32).clamp(1.0, TALLEST_ROW);
    let top = area.center().y - row * levels as f32 / 2.0;
    let slot = area.width() / tree.leaves() as f32;
    let mut xs = vec![0.0; nodes.len()];
    let mut next = area.right() - slot / 2.0;
    for (index, node) in nodes.iter().enumerate().rev() {
        xs[index] = match node.fork {
            Some(fork) => (xs[fork.yes] + xs[fork.no]) / 2.0,
            None => {
                next -= slot;
                next + slot
            }
        };
    }
    let spot = |(node, &x): (&Node, &f32)| NodeSpot {
        centre: pos2(x, top + row * (node.depth as f32 + 0.5)),
        room: 2.0 * (x - area.left()).min(area.right() - x),
        text: match &node.fork {
            Some(fork) => format!("{}?", python::question(tree, fork)),
            None => tree.actions[node.action].clone(),
        },
    };
    let mut spots: Vec<_> = nodes.iter().zip(&xs).map(spot).collect();
    let mut last_in_row = vec![None; levels];
    for (index, node) in nodes.iter().enumerate() {
        if let Some(left) = last_in_row[node.depth].replace(index) {
            // Two neighbours share the space between them by the length of their words.
            let [first, second] = [left, index].map(|at| spots[at].plate(1.0).x);
            let each = 2.0 * (xs[index] - xs[left]) / (first + second);
            spots[left].room = spots[left].room.min(each * first);
            spots[index].room = spots[index].room.min(each * second);
        }
    }
    (spots, row)
}

pub fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands, area: Rect) {
    if area.size().min_elem() < 10.0 {
        return;
    }
    let colours = palette(ui);
    let tree = &showing.teaching().model().tree;
    let (spots, row) = spots(tree, area);
    let mut sizes = (SMALLEST_TYPE..=LARGEST_TYPE).rev().map(f32::from);
    let size = sizes
        .find(|&size| spots.iter().all(|spot| spot.fits(size, row * 0.75)))
        .unwrap_or(CROWDED_TYPE);
    let path = showing.decision().path;
    let afterglow = showing.recent_turn().unwrap_or_default().path;
    for (node, spot) in tree.nodes.iter().zip(&spots) {
        let answers = node
            .fork
            .iter()
            .flat_map(|fork| [(fork.yes, "yes"), (fork.no, "no")]);
        for (child, answer) in answers {
            let stroke = match () {
                () if path.contains(&child) => Stroke::new(4.0, colours.accent),
                () if afterglow.contains(&child) => Stroke::new(4.0, colours.action(Action::Turn)),
                () => Stroke::new(1.2, colours.edge),
            };
            let ends = [spot.centre, spots[child].centre];
            ui.painter().line_segment(ends, stroke);
            // The two answers stand this far apart, and each plate is twice as wide as its type.
            let answer_size = ((ends[0].x - ends[1].x).abs() / 2.1).min((size - 2.0).max(10.0));
            if row >= size * 1.5 + answer_size * 1.1 && answer_size >= 9.0 {
                answer_plate(ui, ends[0].lerp(ends[1], 0.5), answer, answer_size.floor());
            }
        }
    }
    for (index, (node, spot)) in tree.nodes.iter().zip(&spots).enumerate() {
        let is_lit = path.contains(&index) || afterglow.contains(&index);
        let size = spot.fits(size, row).then_some(size);
        let mark = spot.room.min(row).clamp(4.0, 14.0) - 1.0;
        let shape = size.map_or(Vec2::splat(mark), |size| spot.plate(size));
        let place = Rect::from_center_size(spot.centre, shape);
        paint(ui, node, spot, place, size, is_lit);
        if showing.picked_leaf() == Some(index) {
            ui.painter().rect_stroke(
                place.expand(2.0),
                8,
                (2.5, colours.ink),
                StrokeKind::Outside,
            );
        }
        if let Some(size) = size.filter(|&size| node.fork.is_none() && row >= size * 3.6) {
            votes(ui, node, spot, place, size - 2.0);
        }
        respond(showing, ui, out, index, spot, place);
    }
}

fn answer_plate(ui: &Ui, at: Pos2, answer: &str, size: f32) {
    let colours = palette(ui);
    let plate = Rect::from_center_size(at, vec2(size * 2.0, size * 1.15));
    ui.painter().rect_filled(plate, 4, colours.paper);
    let font = FontId::proportional(size);
    ui.painter()
        .text(at, Align2::CENTER_CENTER, answer, font, colours.soft);
}

/// With no `size`, it is a mark: round for a question, and for a leaf the shape of its action.
fn paint(ui: &Ui, node: &Node, spot: &NodeSpot, place: Rect, size: Option<f32>, is_lit: bool) {
    let colours = palette(ui);
    let painter = ui.painter();
    let action = node.fork.is_none().then(|| Action::ALL[node.action]);
    let colour = action.map_or(colours.accent, |action| colours.action(action));
    let Some(size) = size else {
        let corners = match action {
            Some(Action::Walk) => vec![place.left_top(), place.right_center(), place.left_bottom()],
            Some(Action::Turn) => vec![
                place.center_top(),
                place.right_center(),
                place.center_bottom(),
                place.left_center(),
            ],
            Some(Action::Wait) => vec![
                place.left_top(),
                place.right_top(),
                place.right_bottom(),
                place.left_bottom(),
            ],
            None => {
                let fill = if is_lit { colour } else { colours.paper };
                painter.circle(place.center(), place.width() * 0.4, fill, (1.2, colour));
                return;
            }
        };
        painter.add(Shape::convex_polygon(
            corners,
            colour,
            (0.0, Color32::TRANSPARENT),
        ));
        return;
    };
    let (fill, ink) = match (is_lit, action) {
        (true, _) => (colour, colours.paper),
        (false, Some(_)) => (colours.paper, colour),
        (false, None) => (colours.panel, colours.ink),
    };
    let rounding = if action.is_some() { size } else { 3.0 };
    painter.rect(place, rounding, fill, (1.5, colour), StrokeKind::Inside);
    painter.text(
        spot.centre,
        Align2::CENTER_CENTER,
        &spot.text,
        FontId::monospace(size),
        ink,
    );
}

fn votes(ui: &Ui, leaf: &Node, spot: &NodeSpot, place: Rect, size: f32) {
    let colour = palette(ui).soft;
    let text = format!("{} of {}", leaf.votes[leaf.action], leaf.examples());
    let galley = ui
        .painter()
        .layout_no_wrap(text, FontId::proportional(size.max(10.0)), colour);
    if galley.size().x < spot.room {
        let corner = place.center_bottom() + vec2(-galley.size().x / 2.0, 2.0);
        ui.painter().galley(corner, galley, colour);
    }
}

/// Any node explains itself under the pointer, and a leaf can be picked.
fn respond(
    showing: &Showing,
    ui: &Ui,
    out: &mut Commands,
    index: usize,
    spot: &NodeSpot,
    place: Rect,
) {
    let node = &showing.teaching().model().tree.nodes[index];
    let id = ui.scope_id().with(index);
    if node.fork.is_some() {
        ui.interact(place, id, Sense::hover())
            .on_hover_text(&spot.text);
        return;
    }
    let examples = counted(node.examples(), "example");
    let name = format!(
        "Leaf {}: {} of {examples}",
        spot.text, node.votes[node.action]
    );
    let response = ui.interact(place, id, Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if response
        .on_hover_text(format!("{name}. Click to see them."))
        .clicked()
    {
        let wanted = (showing.picked_leaf() != Some(index)).then_some(index);
        out.push(Command::PickLeaf(wanted));
    }
}
