//! The keys that change a setup.

use std::collections::BTreeMap;

use super::fields::Fields;
use super::teaching::read_examples;
use crate::sim::grid::Map;
use crate::sim::{Point, Prop, Row, Spawn};
use crate::stage::{Patch, parse_setting};
use base::names;

impl Patch {
    pub(super) fn read(fields: &Fields) -> Self {
        let set: BTreeMap<String, f64> = fields.get("set", "{ GRAVITY = 0.6 }").unwrap_or_default();
        let set = set.iter().filter_map(|(name, value)| {
            fields.check("set", parse_setting(name, &value.to_string()))
        });
        Self {
            set: set.collect(),
            ..Self::read_without_numbers(fields)
        }
    }

    pub(super) fn read_without_numbers(fields: &Fields) -> Self {
        Self {
            on: fields.names("on", "feature").unwrap_or_default(),
            off: fields.names("off", "feature").unwrap_or_default(),
            bugs: fields.names("bugs", "bug").unwrap_or_default(),
            mend: fields.names("mend", "bug").unwrap_or_default(),
            start: fields.get("start", "[600, 100]"),
            player: fields.get("player", "[32, 48]"),
            map: fields
                .text("map")
                .and_then(|text| fields.check("map", Map::parse(&text))),
            examples: read_examples(fields),
            sensors: fields.names("sensors", "sensor"),
            depth: fields.get("depth", "4"),
            ..Self::read_level(fields)
        }
    }

    pub(super) fn read_level(fields: &Fields) -> Self {
        let rows: Option<Vec<(f64, f64, usize)>> =
            fields.get("level", "[[0, 570, 5], [420, 570, 7]]");
        let homes: Option<Vec<Point>> = fields.get("monsters", "[[250, 570], [620, 570]]");
        let things: Option<Vec<(String, f64, f64)>> =
            fields.get("things", "[[\"coin\", 100, 560]]");
        let thing = |(kind, x, y): (String, f64, f64)| {
            Some(Prop {
                kind: fields.check("things", names::named("thing", &kind))?,
                at: [x, y],
            })
        };
        Self {
            rows: rows.map(|rows| {
                rows.into_iter()
                    .map(|(x, y, tiles)| Row { x, y, tiles })
                    .collect()
            }),
            monsters: homes.map(|homes| homes.into_iter().map(Spawn::from).collect()),
            brains: fields.names("brains", "brain").unwrap_or_default(),
            things: things.map(|things| things.into_iter().filter_map(thing).collect()),
            ..Self::default()
        }
    }
}
