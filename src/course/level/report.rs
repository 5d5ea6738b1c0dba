//! A pupil's file, marked: as findings with lines, as JSON and as a page.

use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use super::check::Review;
use super::finding::LevelKind;
use super::from_program::OwnReview;
use super::homework::{LevelTask, Rule};
use super::{picture, reading};
use crate::listing::PupilFile;
use crate::sim::{Feature, Setup};
use base::page::{self, escaped};
use base::prose;
use pgzero::Program;

pub struct LevelRemark {
    pub kind: String,
    pub line: Option<usize>,
    pub message: String,
    /// More keys for its JSON.
    pub details: Map<String, Value>,
}

pub struct Marked {
    pub name: String,
    pub file: PupilFile,
    pub remarks: Vec<LevelRemark>,
    /// What was assumed in running it.
    pub notes: Vec<String>,
    /// The id of each check that was played, and how it went.
    pub checks: Map<String, Value>,
    review: Option<Review>,
}

impl Marked {
    pub fn unreadable(name: String, message: String) -> Self {
        let remarks = vec![LevelRemark {
            kind: "unreadable".into(),
            line: None,
            message,
            details: Map::new(),
        }];
        Self {
            name,
            file: PupilFile::default(),
            remarks,
            notes: Vec::new(),
            checks: Map::new(),
            review: None,
        }
    }

    /// With a program, its level is judged by playing that, if it can be. Nothing is out of reach of a jump that
    /// is not asked for, or not written.
    pub fn new(
        name: String,
        file: PupilFile,
        program: Option<&Program>,
        asks_for_a_jump: bool,
    ) -> Self {
        let mut remarks = Vec::new();
        for problem in &file.problems {
            let kind = if problem.is_syntax {
                "syntax-error"
            } else {
                "not-understood"
            };
            remarks.push(LevelRemark {
                kind: kind.into(),
                line: Some(problem.line),
                message: problem.message.clone(),
                details: Map::new(),
            });
        }
        let own = program
            .filter(|_| file.rows.is_some())
            .and_then(|program| OwnReview::start(program, &file).ok());
        let is_own = own.is_some();
        let has_jump = asks_for_a_jump && own.as_ref().is_none_or(OwnReview::has_jump);
        let guessing = !is_own && reading::is_guess(&file);
        let mut review = own.map_or_else(
            || reading::review(&file),
            |mut own| {
                own.review.search.advance(usize::MAX);
                Some(own.confirmed())
            },
        );
        if let Some(review) = &mut review {
            if !guessing {
                review.search.advance(usize::MAX);
            }
            let findings = review.findings().into_iter();
            remarks.extend(
                findings
                    .filter(|finding| !(guessing && finding.kind.is_by_play()))
                    .filter(|finding| {
                        has_jump
                            || !matches!(
                                finding.kind,
                                LevelKind::Unreachable | LevelKind::PitTooWide | LevelKind::NotSure
                            )
                    })
                    .map(|finding| LevelRemark {
                        kind: finding.kind.to_string(),
                        line: reading::line_of(&finding, &review.field, &file),
                        message: finding.message,
                        details: Map::new(),
                    }),
            );
            remarks.extend(
                file.about_unnamed()
                    .filter(|_| !is_own)
                    .map(|message| LevelRemark {
                        kind: "not-understood".into(),
                        line: file.line_of("LEVEL"),
                        message,
                        details: Map::new(),
                    }),
            );
        }
        Self {
            name,
            file,
            remarks,
            notes: Vec::new(),
            checks: Map::new(),
            review: review.filter(|_| !guessing),
        }
    }

    pub fn json(&self) -> Value {
        let number = |value: f64| {
            if value.fract() == 0.0 {
                json!(value as i64)
            } else {
                json!(value)
            }
        };
        let file = &self.file;
        let tuning: Map<_, _> = file
            .tuning
            .iter()
            .map(|&(knob, value)| (knob.to_string(), number(value)))
            .collect();
        let remark = |remark: &LevelRemark| {
            let mut object = remark.details.clone();
            object.insert("kind".into(), json!(remark.kind));
            object.insert("line".into(), json!(remark.line));
            object.insert("message".into(), json!(remark.message));
            Value::Object(object)
        };
        let mut object = json!({
            "file": self.name,
            "tuning": tuning,
            "level": file.rows.as_ref().map(|rows| Value::from_iter(rows.iter().map(|r| json!([number(r.x), number(r.y), r.tiles])))),
            "monsters": file.monsters.as_ref().map(|homes| Value::from_iter(homes.iter().map(|home| json!(home.map(number))))),
            "start": file.start.map(|start| start.map(number)),
            "findings": Value::from_iter(self.remarks.iter().map(remark)),
        });
        if !self.notes.is_empty() {
            object["notes"] = json!(self.notes);
        }
        if !self.checks.is_empty() {
            object["checks"] = json!(self.checks);
        }
        object
    }

    fn section(&self) -> String {
        let remark = |remark: &LevelRemark| {
            let line = remark
                .line
                .map(|line| format!("Line {line}: "))
                .unwrap_or_default();
            format!("<li class=no>{line}{}</li>", escaped(&remark.message))
        };
        let mut text = format!(
            "<ul>{}</ul>",
            self.remarks.iter().map(remark).collect::<String>()
        );
        text.extend(
            self.notes
                .iter()
                .map(|note| format!("<p>{}</p>", escaped(note))),
        );
        let Some(review) = &self.review else {
            let title = escaped(&self.name);
            return format!(
                "<section class=pupil><div><h2>{title}</h2>{text}<p>There is no level to play.</p></div></section>"
            );
        };
        text += "<ul class=plain>";
        let rules = LevelTask::iter().flat_map(LevelTask::rules);
        for rule in rules.filter(|rule| !matches!(rule, Rule::OwnPlatforms | Rule::OwnMonsters)) {
            text += &page::check_item(&rule.to_string(), rule.is_met(review, &[]));
        }
        text += &format!(
            "</ul><p>{}</p><p>{}</p>",
            review.patrol_lines().join("<br>"),
            review.whose_jump
        );
        let marks: Vec<_> = review
            .findings()
            .iter()
            .filter_map(|finding| finding.place.rect(&review.field))
            .collect();
        let course = Setup {
            features: Feature::COURSE,
            ..Setup::default()
        };
        let setup = self.file.applied_to(&course);
        let drawn = picture::scene(&setup, &marks, &picture::numbers(&review.field));
        format!(
            "<section class=pupil>{drawn}<div><h2>{}</h2>{text}</div></section>",
            escaped(&self.name)
        )
    }
}

pub fn page(class: &[Marked]) -> String {
    let sections: String = class.iter().map(Marked::section).collect();
    let with_findings = class
        .iter()
        .filter(|marked| !marked.remarks.is_empty())
        .count();
    let body = format!(
        "<svg width=0 height=0>{}</svg><h1>Level check</h1><p>{}, {with_findings} with findings. \
         Under each level it says whose jump it was played with.</p>{sections}",
        picture::sprites(),
        prose::counted(class.len(), "file")
    );
    page::document("Level check", &body)
}
