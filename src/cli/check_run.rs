//! What `check --run` adds to a file's findings.

use serde_json::{Map, Value, json};

use course::level::report::{LevelRemark, Marked};
use inspect::diagnose::{Check, Finding, Goal};
use pgzero::Program;

/// Playing the program answers these better than reading it does.
const REPLACED: [&str; 2] = ["syntax-error", "not-understood"];

/// Puts what playing finds first, since it is the likelier cause.
pub fn add_findings(marked: &mut Marked, program: &Program, goal: &Goal) {
    let report = Check::run(program, goal);
    let remarks = &mut marked.remarks;
    remarks.retain(|remark| !REPLACED.contains(&remark.kind.as_str()));
    let found = report
        .findings
        .iter()
        .map(|finding| remark(finding, &program.file));
    let doubts = report.doubts().into_iter().map(|message| LevelRemark {
        kind: "not-sure".into(),
        line: None,
        message,
        details: Map::from_iter([("frame".into(), json!(0)), ("keys".into(), json!(""))]),
    });
    remarks.splice(0..0, found.chain(doubts));
    let rows = report.rows.iter();
    marked.checks = rows
        .map(|row| (row.id.clone(), json!(row.mark.to_string())))
        .collect();
    marked.notes = report.notes;
}

fn remark(finding: &Finding, main_file: &str) -> LevelRemark {
    let experiment = &finding.experiment;
    let moves = experiment
        .moves
        .iter()
        .map(|lift| json!({ "frame": lift.frame, "to": lift.to }));
    let details = [
        ("frame", json!(experiment.frame)),
        ("keys", json!(experiment.keys())),
        ("clicks", json!(experiment.clicks())),
        ("moves", Value::from_iter(moves)),
        ("in_file", json!(finding.file)),
        ("slip", json!(finding.slip)),
        ("sure", json!(finding.is_sure)),
        ("near", json!(finding.near)),
    ];
    let place = if finding.file == main_file {
        String::new()
    } else {
        format!(" This is in {}.", finding.file)
    };
    LevelRemark {
        kind: finding.kind.to_string(),
        line: Some(finding.line),
        message: finding.message() + &place,
        details: Map::from_iter(details.map(|(key, value)| (key.to_owned(), value))),
    }
}
