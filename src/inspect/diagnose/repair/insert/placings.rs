//! A missing line that puts a thing somewhere: on a place that the program keeps, or on an edge.

use ruff_python_ast::Expr;

use super::inserter::{Gap, Inserter};
use super::scope::InReach;
use crate::checks::Party;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::purpose::Purpose;
use crate::diagnose::repair::sample::Sort;
use crate::diagnose::repair::vocabulary::{GEOMETRY, is_constant_name, is_geometry, split_root};
use crate::outline::Statement;

/// An edge, and the edge of another box that it comes to rest on.
const MEETING_EDGES: [(&str, &str); 4] = [
    ("bottom", "top"),
    ("top", "bottom"),
    ("right", "left"),
    ("left", "right"),
];
const POINTS: [&str; 4] = ["pos", "center", "midbottom", "topleft"];

/// An attribute of a body, its new value, and how likely that is.
type Placing = (&'static str, String, f64);

impl Inserter<'_, '_> {
    /// Whether a plain statement sets where something is.
    pub(super) fn places(&self, index: usize) -> bool {
        self.outline.statements[index].targets().any(is_geometry)
    }

    pub(super) fn placings(&mut self, gap: Gap, scope: &InReach) {
        for (body, likelihood) in &scope.bodies {
            self.clamp(gap, body);
            let has_set = |side: &&str| self.block_sets(gap, &format!("{body}.{side}"));
            if POINTS.iter().any(has_set) {
                continue;
            }
            let Some(fit) = self.fit_of_placing(gap, body) else {
                continue;
            };
            let placings = if GEOMETRY.iter().any(has_set) {
                self.on_one_axis(scope, body)
            } else {
                let mut placings = self.on_kept_places(gap, scope, body);
                placings.extend(self.on_edges(gap, scope, body));
                placings
            };
            for (side, place, weight) in placings {
                let code = format!("{body}.{side} = {place}");
                let subject = format!("where {body} is");
                // What is put somewhere in every frame never moves.
                let event = if self.is_routine(gap) { 0.2 } else { 1.0 };
                let weight = likelihood * fit * weight * event;
                let purpose = match place.rsplit_once('.') {
                    _ if matches!(&*place, "0" | "WIDTH") => Purpose::Clamp,
                    Some((_, "left" | "right" | "top" | "bottom")) => Purpose::Rest,
                    _ => Purpose::Put,
                };
                self.add(gap, &code, &subject, Slip::MissingPlacing, weight)
                    .to(purpose);
            }
        }
    }

    /// The window's sides are dealt with straight after the walls.
    fn clamp(&mut self, gap: Gap, body: &str) {
        let meets_walls = |above: usize| {
            !self.reads(above, "WIDTH")
                && ["left", "right"]
                    .iter()
                    .all(|side| self.sets(above, &format!("{body}.{side}")))
        };
        if self.above(gap).is_some_and(meets_walls) {
            let code = format!(
                "{body}.left = max({body}.left, 0)\n{body}.right = min({body}.right, WIDTH)"
            );
            self.add(
                gap,
                &code,
                &format!("where {body} is"),
                Slip::MissingPlacing,
                0.55,
            )
            .to(Purpose::Clamp);
        }
    }

    /// A thing is placed first in its block, or once it has been made.
    fn fit_of_placing(&self, gap: Gap, body: &str) -> Option<f64> {
        let Some(above) = self.above(gap) else {
            return Some(1.0);
        };
        let is_made = self.sets(above, body) || self.sets(above, &format!("{body}.scale"));
        let is_plain = self.outline.statements[above].blocks.is_empty();
        match () {
            () if is_made => Some(1.1),
            () if self.places(above) => Some(0.5),
            () => (is_plain && !self.is_routine(gap)).then_some(0.7),
        }
    }

    fn on_kept_places(&self, gap: Gap, scope: &InReach, body: &str) -> Vec<Placing> {
        let outline = self.outline;
        let assignments = || outline.statements.iter().filter_map(Statement::assignment);
        let is_a_pair = |value: &Expr| value.as_tuple_expr().is_some_and(|it| it.len() == 2);
        let pairs = assignments()
            .filter(|(target, value)| target.is_name_expr() && is_a_pair(value))
            .map(|(target, _)| outline.text(target))
            .filter(|name| scope.knows(name, self.vocabulary));
        let is_its_own =
            |spare: &&String| !spare.contains('.') || split_root(spare).0 == split_root(body).0;
        let spares: Vec<&str> = scope
            .spares
            .iter()
            .filter(is_its_own)
            .map(|it| &**it)
            .collect();
        let given: Vec<&str> = scope
            .given
            .iter()
            .copied()
            .filter(|it| *it != "self")
            .collect();
        let paired = |names: &[&str]| -> Vec<String> {
            let twos = names.windows(2);
            twos.map(|two| format!("({}, {})", two[0], two[1]))
                .collect()
        };
        let own = |names: &[&str]| names.iter().map(|it| (*it).to_owned()).collect::<Vec<_>>();
        let choices = [
            (own(&spares), 0.9),
            (paired(&spares), 0.9),
            (pairs.map(str::to_owned).collect(), 0.75),
            (own(&given), 0.8),
            (paired(&given), 0.6),
            (scope.items_by_index(self.vocabulary), 0.8),
            (self.kept_pairs(body), 0.7),
        ];
        let is_a_place = |place: &str| match place.strip_prefix('(') {
            Some(two) => (two.trim_end_matches(')').split(", "))
                .all(|part| self.may_be(gap, part, Sort::Number)),
            None => self.may_be(gap, place, Sort::Pair),
        };
        let mut placings = Vec::new();
        for (places, weight) in choices {
            for place in places.into_iter().filter(|it| is_a_place(it)) {
                placings.extend(["pos", "midbottom"].map(|point| (point, place.clone(), weight)));
            }
        }
        if let [x, y, .., step] = scope.forgotten[..] {
            placings.push((
                "topleft",
                format!("({x} + {step} * {body}.width, {y})"),
                1.0,
            ));
        }
        if self.party == Party::Player {
            let start = format!("({}, {})", self.start.x(), self.start.y());
            placings.push(("pos", start, 0.6));
        }
        placings
    }

    /// The attributes of a body's owner, any of which may be its home.
    fn kept_pairs(&self, body: &str) -> Vec<String> {
        let owner = split_root(body).0;
        let names = self.vocabulary.own_attributes();
        names.map(|(_, name)| format!("{owner}.{name}")).collect()
    }

    /// The block sets one of its coordinates, and may have lost the other.
    fn on_one_axis(&self, scope: &InReach, body: &str) -> Vec<Placing> {
        let mut placings = Vec::new();
        for name in scope
            .spares
            .iter()
            .map(|it| &**it)
            .chain(scope.forgotten.clone())
        {
            let sides = ["x", "y", "left", "top", "bottom"];
            let weight = if is_constant_name(name) { 0.5 } else { 0.9 };
            placings.extend(sides.map(|side| (side, name.to_owned(), weight)));
        }
        if let [x, step] = scope.forgotten[..] {
            placings.push(("left", format!("{x} + {step} * {body}.width"), 1.0));
        }
        if self.party == Party::Player {
            placings.push(("x", self.start.x().to_string(), 0.4));
            placings.push(("y", self.start.y().to_string(), 0.4));
        }
        placings
    }

    fn on_edges(&self, gap: Gap, scope: &InReach, body: &str) -> Vec<Placing> {
        let statements = &self.outline.statements;
        let parent = statements[gap.beside].parent;
        let is_in_an_if = parent.is_some_and(|parent| statements[parent].stmt.is_if_stmt());
        // A helper such as `land(tile)` is the body of its caller's `if`.
        let is_in_an_if = is_in_an_if || scope.forgotten.iter().any(|it| *it != "self");
        let function = statements[gap.beside].function.unwrap_or(gap.beside);
        let mut placings = Vec::new();
        if is_in_an_if {
            for (other, near) in scope.others.iter().filter(|(other, _)| *other != body) {
                let meeting = |(edge, facing)| {
                    let is_lost = !self.sets(function, &format!("{body}.{edge}"));
                    let weight = if is_lost { 1.2 } else { 0.4 };
                    (edge, format!("{other}.{facing}"), weight * near)
                };
                placings.extend(MEETING_EDGES.map(meeting));
            }
            placings.push(("left", "0".into(), 0.5));
            placings.push(("right", "WIDTH".into(), 0.5));
        }
        placings
    }
}
