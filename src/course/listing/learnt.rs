//! Puts a learnt tree into the listing, as the body of `decide()`.

use super::{Line, LineId, Listing};
use crate::learn::{Model, python};
use crate::sim::rules::{DROP_SPEED, KNEE};
use crate::sim::{Setup, Stmt};

/// What takes the place of each `__NAME__` in `learner.py`.
pub(super) fn values(setup: &Setup) -> [(&'static str, String); 5] {
    let sensors = setup.teaching.sensors.iter().map(|on| on.to_string());
    let learners = if setup.driven {
        "monsters[:1]"
    } else {
        "monsters"
    };
    [
        ("SENSORS", Vec::from_iter(sensors).join(", ")),
        ("UNTAUGHT", Model::UNTAUGHT.to_string()),
        ("LEARNERS", learners.into()),
        ("DROP_SPEED", DROP_SPEED.to_string()),
        ("KNEE", KNEE.to_string()),
    ]
}

pub(super) fn with_tree(mut listing: Listing, setup: &Setup) -> Listing {
    let body = listing.line_of(Stmt::Untaught.into());
    let Some(at) = body.filter(|_| !setup.teaching.examples.is_empty()) else {
        return listing;
    };
    let untaught = listing.lines[at].clone();
    let line = |line: python::TreeLine| Line {
        text: line.text,
        id: line.node.map_or(Stmt::Decide.into(), LineId::Node),
        steps: line.node.is_some(),
        ..untaught.clone()
    };
    let tree = python::lines(&setup.teaching.model().tree);
    listing
        .lines
        .splice(at..=at, tree.into_iter().skip(1).map(line));
    for (index, line) in listing.lines.iter_mut().enumerate() {
        if let LineId::Number(number) = &mut line.id {
            *number = index;
        }
    }
    listing
}
