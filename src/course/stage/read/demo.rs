//! The keys of a demonstration.

use super::fields::Fields;
use super::line;
use super::program::{self, Beside};
use crate::listing::Listing;
use crate::sim::{FRAMES_PER_SECOND, Series, Setup, limits};
use crate::stage::claims::When;
use crate::stage::demo::Versus;
use crate::stage::{Catalogue, Code, Demo, Patch};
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

pub(super) fn read_when(fields: &Fields, key: &'static str, is_program: bool) -> Option<When> {
    let text = match fields.get(key, "40, or \"landed\"")? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    fields.check(key, When::read(&text, is_program))
}

/// A program's plots are any of its expressions.
fn read_plots(fields: &Fields, is_program: bool) -> Vec<Series> {
    match is_program {
        true => fields
            .texts("plot")
            .unwrap_or_default()
            .iter()
            .map(|it| Series::at_path(it.trim()))
            .collect(),
        false => read_plot(fields).unwrap_or_default(),
    }
}

impl Demo {
    /// `stage` is the one to use if the table names none. `program` is played in place of it.
    pub(super) fn read(
        fields: &Fields,
        stage: &str,
        program: Option<Code>,
        catalogue: &Catalogue,
        beside: Beside,
    ) -> Self {
        let code = program.map(|code| program::with_numbers(&code, fields));
        let is_program = code.is_some();
        let patch = if is_program {
            Patch::read_without_numbers
        } else {
            Patch::read
        };
        let named: Option<String> = fields.get("stage", "\"06\"");
        let stage = named
            .and_then(|id| fields.check("stage", catalogue.stage(&id)))
            .unwrap_or(catalogue.stage_or_first(stage));
        let patched = |fields: &Fields, base: &Setup| {
            fields
                .check("set", patch(fields).applied_to(base))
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
        let listing = || {
            code.as_ref()
                .map_or_else(|| Listing::of(&setup, false), Code::listing)
        };
        let other_program = is_program
            .then(|| program::read(fields, "versus_program", beside))
            .flatten();
        let versus = fields.table("versus").map(|other| Versus {
            label: other.need_text("label"),
            setup: patched(&other, &setup),
            code: code.as_ref().map(|own| {
                let theirs = program::read(&other, "program", beside).or(other_program.clone());
                program::with_numbers(theirs.as_ref().unwrap_or(own), &other)
            }),
            overlaid: other.flag("overlaid"),
            rate: within(&other, "rate", 1.0, 240.0)
                .map_or(FRAMES_PER_SECOND, |rate| rate as usize),
        });
        Self {
            stage: stage.id.clone(),
            label: fields.text("label").unwrap_or_default(),
            keys: fields
                .text("keys")
                .filter(|_| !is_program)
                .and_then(|keys| fields.check("keys", keys.parse()))
                .unwrap_or_default(),
            script: if is_program {
                program::read_script(fields)
            } else {
                Default::default()
            },
            from: read_when(fields, "from", is_program).unwrap_or_default(),
            until: read_when(fields, "until", is_program),
            line: line::read_all(fields, "line", &listing).pop(),
            speed: within(fields, "speed", 0.05, 1.0).unwrap_or(1.0),
            show: fields.names("show", "overlay").unwrap_or(if is_program {
                Default::default()
            } else {
                stage.show
            }),
            plot: read_plots(fields, is_program),
            table: fields.flag("table"),
            focus: line::read_all(fields, "focus", &listing),
            watch: within(fields, "watch", 0.0, limits::MONSTERS as f64).map(|m| m as usize),
            setup,
            code,
            versus,
        }
    }
}
