//! The keys of a step's `turn`.

use super::fields::Fields;
use super::line;
use super::program::{self, Beside};
use crate::listing::{Addition, Listing};
use crate::stage::{Catalogue, Code, Demo, Turn};

const MOST_MINUTES: u32 = 60;
const MOST_LINES: usize = 40;
const MOST_LINES_COMPARED: usize = 3000;

/// The listing with the table's own lines in it, if it gives any.
fn with_own_lines(fields: &Fields, listing: Listing) -> Option<Listing> {
    let (python, under) = (
        fields.text("lines"),
        line::read_all(fields, "under", &|| listing.clone()).pop(),
    );
    let python = python?;
    if python.lines().count() > MOST_LINES {
        let message = format!("lines is over the limit of {MOST_LINES}. Split it between steps.");
        fields.complain("lines", message);
        return Some(listing);
    }
    let longer = under.and_then(|under| listing.with_lines_under(under.stmt()?, &python));
    let remedy =
        "under must name a line of this stage's code, like: under = \"player.y += player.vy\"";
    Some(
        fields
            .check("under", longer.ok_or(remedy.into()))
            .unwrap_or(listing),
    )
}

impl Turn {
    /// The typing leads to the program of the step's own demonstration.
    pub(super) fn read(
        fields: &Fields,
        demo: &Demo,
        catalogue: &Catalogue,
        beside: Beside,
    ) -> Self {
        let minutes = fields.get("minutes", "5").unwrap_or(5);
        if !(1..=MOST_MINUTES).contains(&minutes) {
            let message =
                format!("minutes is out of range. Use a number from 1 to {MOST_MINUTES}.");
            fields.complain("minutes", message);
        }
        let homework = program::read_homework(fields, beside);
        let turn = match &demo.code {
            Some(code) => Self::between_programs(fields, code, beside),
            None => Self::between_stages(fields, demo, catalogue),
        };
        Self {
            minutes,
            is_checked: turn.is_checked || homework.is_some(),
            homework,
            ..turn
        }
    }

    fn between_programs(fields: &Fields, code: &Code, beside: Beside) -> Self {
        let before = program::read(fields, "after", beside).unwrap_or_else(|| code.with_text(""));
        let [old, new] = [&before, code].map(Code::listing);
        let size = fields.check(
            "after",
            crate::sim::limits::count(
                "lines",
                old.lines.len().max(new.lines.len()),
                MOST_LINES_COMPARED,
            ),
        );
        let additions = size.map_or(Vec::new(), |()| Addition::between(&old, &new));
        if additions.is_empty() && fields.is_clean() {
            fields.complain(
                "after",
                "There is nothing to type. In after, name the program that the class has already.",
            );
        }
        Self {
            before: before.text.to_string(),
            additions,
            look_for: fields.need_text("look_for"),
            ..Self::default()
        }
    }

    fn between_stages(fields: &Fields, demo: &Demo, catalogue: &Catalogue) -> Self {
        let stage = catalogue.stage_or_first(&demo.stage);
        let earlier: Option<String> = fields.get("after", "\"03\"");
        let earlier = earlier.and_then(|id| fields.check("after", catalogue.stage(&id)));
        // Where he starts only sets the scene of the picture, so the class keeps its own start.
        let mut typed = demo.setup.clone();
        typed.start = earlier.as_ref().unwrap_or(&stage).setup.start;
        let own = Listing::of(&typed, false);
        let longer = with_own_lines(fields, own.clone());
        let before = match (&earlier, &longer) {
            (Some(earlier), _) => Listing::of(&earlier.setup, false),
            (None, Some(_)) => own.clone(),
            (None, None) => Listing::default(),
        };
        let had = earlier
            .as_ref()
            .map(|it| it.setup.features)
            .unwrap_or_default();
        let is_a_stage = longer.is_none() && earlier.is_none_or(|earlier| earlier.id != stage.id);
        let additions = Addition::between(&before, &longer.unwrap_or(own));
        if additions.is_empty() && fields.is_clean() {
            let message =
                "There is nothing to type. Name an earlier stage in after, or give lines.";
            fields.complain("after", message);
        }
        Self {
            before: before.text(),
            additions,
            look_for: fields.text("look_for").unwrap_or(stage.checkpoint.clone()),
            is_checked: is_a_stage && stage.is_checked(),
            features: stage.setup.features - had,
            ..Self::default()
        }
    }
}
