//! The keys of a challenge, and the six steps that are made from them.

use enumset::EnumSet;

use super::demo::read_when;
use super::fields::Fields;
use super::lesson::read_truths;
use crate::sim::{FRAMES_PER_SECOND, Point, Setup, limits};
use crate::stage::challenge::Fix;
use crate::stage::demo::Versus;
use crate::stage::{
    Catalogue, Challenge, Demo, FIRST_STAGE, Lesson, Overlays, Patch, Question, Step, Task,
};

const MOST_FIXES: usize = 6;
const MOST_STARTS: usize = 12;
pub(super) fn read(
    fields: &Fields,
    id: String,
    title: String,
    catalogue: &Catalogue,
    verify: bool,
) -> Lesson {
    let correct = Demo::read(fields, FIRST_STAGE, catalogue);
    let patched =
        |fields: &Fields, base: &Setup| fields.check("set", Patch::read(fields).applied_to(base));
    let table = |key, example| {
        fields.table(key).or_else(|| {
            fields.complain(
                key,
                format!("{key} is missing. Add a line like: {key} = {example}"),
            );
            None
        })
    };
    let broken = table("broken", "{ bugs = [\"no-vy-reset\"] }")
        .and_then(|broken| patched(&broken, &correct.setup));
    let ask = table(
        "ask",
        "{ question = \"…\", choices = [\"…\", \"…\"], answer = 1 }",
    )
    .map(|ask| Question::read(&ask));
    if correct.until.is_none() {
        fields.complain(
            "until",
            "until is missing. Add the frame to stop at, like: until = 120",
        );
    }
    let overlaid = fields.flag("overlaid");
    let versus = Versus {
        label: "correct".into(),
        setup: correct.setup.clone(),
        overlaid,
        rate: FRAMES_PER_SECOND,
    };
    let compared = Demo {
        setup: broken.unwrap_or_else(|| correct.setup.clone()),
        label: "broken".into(),
        versus: Some(versus),
        ..correct.clone()
    };
    // The overlays that explain the bug would give it away, so they wait for the last step.
    let unspoilt: Overlays = fields.names("show_early", "overlay").unwrap_or_default();
    let both = Demo {
        show: unspoilt,
        focus: EnumSet::new(),
        line: None,
        ..compared.clone()
    };
    let alone = Demo {
        versus: None,
        plot: Vec::new(),
        label: String::new(),
        ..both.clone()
    };

    let read_fix = |fix: &Fields| {
        let setup = patched(fix, &compared.setup).unwrap_or_default();
        (
            Fix {
                label: fix.need_text("label"),
                setup,
                says: fix.need_text("says"),
            },
            fix.flag("right"),
        )
    };
    let (fixes, rights): (Vec<_>, Vec<_>) = fields.tables("fix").iter().map(read_fix).unzip();
    let mut starts = vec![correct.setup.start];
    starts.extend(fields.need::<Vec<Point>>("starts", "[[600, 60], [600, 200]]"));
    fields.check("fix", limits::count("fixes", fixes.len(), MOST_FIXES));
    fields.check("starts", limits::count("starts", starts.len(), MOST_STARTS));
    fields.check(
        "starts",
        starts.iter().try_for_each(|&start| {
            Setup {
                start,
                ..correct.setup.clone()
            }
            .check()
        }),
    );
    let challenge = Challenge {
        demo: both.clone(),
        correct: correct.setup,
        shows: fields.need("shows", "\"count:tunnelled > 0\""),
        starts,
        lines: fields.names("lines", "line").unwrap_or_default(),
        missing: fields.flag("missing"),
        near: fields.names("near", "line").unwrap_or_default(),
        hints: fields.texts("hints").unwrap_or_default(),
        fixes,
    };

    let find = "Click the line that is wrong, or the place where one is missing.";
    let explained = Demo {
        until: read_when(fields, "moment").or(compared.until),
        versus: compared.versus.clone().map(|versus| Versus {
            overlaid: true,
            ..versus
        }),
        ..compared
    };
    let steps = vec![
        Step::new("The symptom", fields.need_text("symptom"), alone.clone()),
        Step {
            ask: ask.clone().map(|ask| Question { keep: true, ..ask }),
            ..Step::new("Predict", String::new(), alone.clone())
        },
        Step {
            ask,
            why: fields.need_text("result"),
            ..Step::new("Run it", String::new(), both.clone())
        },
        Step {
            task: Some(Task::FindLine),
            ..Step::new(
                "Find the line",
                find.into(),
                Demo {
                    plot: Vec::new(),
                    ..both.clone()
                },
            )
        },
        Step {
            task: Some(Task::Fix),
            ..Step::new("Fix it", "Pick a fix. It really runs.".into(), both)
        },
        Step {
            truths: read_truths(fields, catalogue),
            ..Step::new("Why", fields.need_text("why"), explained)
        },
    ];
    if verify && fields.is_clean() {
        fields.check("shows", challenge.verify(&rights));
        steps
            .iter()
            .flat_map(|step| step.verify(&[]))
            .for_each(|message| fields.complain("title", message));
    }
    Lesson {
        id,
        title,
        credit: String::new(),
        featured: fields.flag("featured"),
        steps,
        challenge: Some(challenge),
    }
}
