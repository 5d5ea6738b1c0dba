//! A pupil's file, marked: as findings with lines, as JSON and as a page.

use serde_json::{Map, Value, json};

use super::{Kind, Place, Review, picture};
use crate::listing::PupilFile;
use crate::page::{self, escaped};
use crate::sim::Setup;
use crate::words;

pub struct Remark {
    pub kind: String,
    pub line: Option<usize>,
    pub message: String,
    /// More keys for its JSON.
    pub details: Map<String, Value>,
}

pub struct Marked {
    pub name: String,
    pub file: PupilFile,
    pub remarks: Vec<Remark>,
    review: Option<Review>,
}

impl Marked {
    pub fn unreadable(name: String, message: String) -> Self {
        let remarks = vec![Remark {
            kind: "unreadable".into(),
            line: None,
            message,
            details: Map::new(),
        }];
        Self {
            name,
            file: PupilFile::default(),
            remarks,
            review: None,
        }
    }

    pub fn new(name: String, file: PupilFile) -> Self {
        let mut remarks = Vec::new();
        for problem in &file.problems {
            let kind = if problem.is_syntax {
                "syntax-error"
            } else {
                "not-understood"
            };
            remarks.push(Remark {
                kind: kind.into(),
                line: Some(problem.line),
                message: problem.message.clone(),
                details: Map::new(),
            });
        }
        let review = file.rows.is_some().then(|| {
            let mut review = Review::start(&file.applied_to(&Setup::default()));
            review.search.advance(usize::MAX);
            review
        });
        // What comes of playing would be a guess while a number that it depends on is unknown.
        let guessing = file
            .problems
            .iter()
            .filter_map(|problem| problem.lost)
            .any(|lost| !lost.starts_with("MONSTER"));
        let by_play = [
            Kind::UnsafeStart,
            Kind::PitTooWide,
            Kind::CanTunnel,
            Kind::Unreachable,
            Kind::NotSure,
        ];
        for finding in review
            .iter()
            .flat_map(Review::findings)
            .filter(|f| !(guessing && by_play.contains(&f.kind)))
        {
            let line = match finding.place {
                _ if finding.kind == Kind::CanTunnel => file.line_of("MAX_FALL"),
                Place::Row(index) => file.row_lines.get(index).copied(),
                Place::Monster(index) => file.monster_lines.get(index).copied(),
                Place::Start => file.line_of("START_POS"),
                Place::Gap(_) | Place::Level => None,
            };
            remarks.push(Remark {
                kind: finding.kind.to_string(),
                line: line.or(file.line_of("LEVEL")),
                message: finding.message,
                details: Map::new(),
            });
        }
        Self {
            name,
            file,
            remarks,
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
        let remark = |remark: &Remark| {
            let mut object = remark.details.clone();
            object.insert("kind".into(), json!(remark.kind));
            object.insert("line".into(), json!(remark.line));
            object.insert("message".into(), json!(remark.message));
            Value::Object(object)
        };
        json!({
            "file": self.name,
            "tuning": tuning,
            "level": file.rows.as_ref().map(|rows| Value::from_iter(rows.iter().map(|r| json!([number(r.x), number(r.y), r.tiles])))),
            "monsters": file.monsters.as_ref().map(|homes| Value::from_iter(homes.iter().map(|home| json!(home.map(number))))),
            "start": file.start.map(|start| start.map(number)),
            "findings": Value::from_iter(self.remarks.iter().map(remark)),
        })
    }

    fn section(&self) -> String {
        let remark = |remark: &Remark| {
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
        let Some(review) = &self.review else {
            let title = escaped(&self.name);
            return format!(
                "<section class=pupil><div><h2>{title}</h2>{text}<p>There is no level to play.</p></div></section>"
            );
        };
        text += "<ul class=plain>";
        for (rule, met) in review.checklist() {
            let (class, mark) =
                met.map_or(
                    ("", "?"),
                    |met| if met { ("yes", "✓") } else { ("no", "✗") },
                );
            text += &format!("<li class=\"{class}\">{mark} {rule}</li>");
        }
        text += &format!(
            "</ul><p>{}</p><p>{}</p>",
            review.patrol_lines().join("<br>"),
            review.whose_jump()
        );
        let marks: Vec<_> = review
            .findings()
            .iter()
            .filter_map(|finding| finding.place.rect(&review.setup))
            .collect();
        let drawn = picture::scene(&review.setup, &marks, "");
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
         Each level was played by platlab; no pupil's own update() was run.</p>{sections}",
        picture::sprites(),
        words::counted(class.len(), "file")
    );
    page::document("Level check", &body)
}
