//! The keys of a demonstration.

use super::fields::Fields;
use crate::sim::{FRAMES_PER_SECOND, Series, Setup, limits};
use crate::stage::claims::When;
use crate::stage::demo::Versus;
use crate::stage::{Catalogue, Demo, Patch};
use base::names;

pub(super) fn read_plot(fields: &Fields) -> Option<Vec<Series>> {
    let series = |name: &String| {
        fields.check(
            "plot",
            names::pick("value", name, Series::all(limits::MONSTERS)),
        )
    };
    Some(fields.texts("plot")?.iter().filter_map(series).collect())
}

pub(super) fn read_when(fields: &Fields, key: &'static str) -> Option<When> {
    let text = match fields.get(key, "40, or \"landed\"")? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    fields.check(key, text.parse())
}

impl Demo {
    /// `stage` is the one to use if the table names none.
    pub(super) fn read(fields: &Fields, stage: &str, catalogue: &Catalogue) -> Self {
        let named: Option<String> = fields.get("stage", "\"06\"");
        let stage = named
            .and_then(|id| fields.check("stage", catalogue.stage(&id)))
            .unwrap_or(catalogue.stage_or_first(stage));
        let patched = |fields: &Fields, base: &Setup| {
            fields
                .check("set", Patch::read(fields).applied_to(base))
                .unwrap_or_else(|| base.clone())
        };
        let within = |fields: &Fields, key, least: f64, most: f64| {
            let value = fields.get(key, &most.to_string())?;
            let inside = (least..=most).contains(&value).then_some(value);
            fields.check(
                key,
                inside.ok_or(format!(
                    "{key} is out of range. Use a number from {least} to {most}."
                )),
            )
        };
        let setup = patched(fields, &stage.setup);
        let versus = fields.table("versus").map(|other| Versus {
            label: other.need_text("label"),
            setup: patched(&other, &setup),
            code: None,
            overlaid: other.flag("overlaid"),
            rate: within(&other, "rate", 1.0, 240.0)
                .map_or(FRAMES_PER_SECOND, |rate| rate as usize),
        });
        Self {
            stage: stage.id.clone(),
            label: fields.text("label").unwrap_or_default(),
            keys: fields
                .text("keys")
                .and_then(|keys| fields.check("keys", keys.parse()))
                .unwrap_or_default(),
            from: read_when(fields, "from").unwrap_or_default(),
            until: read_when(fields, "until"),
            line: fields.name("line"),
            speed: within(fields, "speed", 0.05, 1.0).unwrap_or(1.0),
            show: fields.names("show", "overlay").unwrap_or(stage.show),
            plot: read_plot(fields).unwrap_or_default(),
            table: fields.flag("table"),
            focus: fields.names("focus", "line").unwrap_or_default(),
            watch: within(fields, "watch", 0.0, limits::MONSTERS as f64).map(|m| m as usize),
            setup,
            code: None,
            versus,
        }
    }
}
