//! The keys of a challenge, and the steps that are made from them.

use super::demo::read_when;
use super::fields::Fields;
use super::lesson::read_truths;
use super::line;
use super::program::{self, Beside};
use crate::listing::{LineId, Listing};
use crate::sim::{FRAMES_PER_SECOND, Point, Setup, limits};
use crate::stage::challenge::{Fix, OwnTest};
use crate::stage::demo::Versus;
use crate::stage::shuffle::shuffle;
use crate::stage::{
    Catalogue, Challenge, Code, Demo, ExerciseTest, FIRST_STAGE, Lesson, Overlay, Patch, Question,
    Step, Task,
};

const MOST_FIXES: usize = 6;
const MOST_STARTS: usize = 12;

fn patched(fields: &Fields, base: &Setup) -> Setup {
    let setup = fields.check("set", Patch::read(fields).applied_to(base));
    setup.unwrap_or_else(|| base.clone())
}

fn read_fixes(fields: &Fields, broken: &Demo) -> Vec<Fix> {
    let tables = fields.tables("fix");
    fields.check("fix", limits::count("fixes", tables.len(), MOST_FIXES));
    let read = |fix: &Fields| match &broken.code {
        Some(code) => Fix {
            label: fix
                .text("label")
                .or_else(|| Some(fix.text("with")?.trim().into()))
                .unwrap_or_default(),
            says: fix.text("says").unwrap_or_default(),
            setup: broken.setup.clone(),
            code: Some(program::fixed(fix, code)),
            is_right: fix.flag("right"),
        },
        None => Fix {
            label: fix.need_text("label"),
            says: fix.need_text("says"),
            setup: patched(fix, &broken.setup),
            code: None,
            is_right: fix.flag("right"),
        },
    };
    tables.iter().take(MOST_FIXES).map(read).collect()
}

fn read_starts(fields: &Fields, correct: &Setup) -> Vec<Point> {
    let mut starts = vec![correct.start];
    starts.extend(fields.need::<Vec<Point>>("starts", "[[600, 60], [600, 200]]"));
    fields.check("starts", limits::count("starts", starts.len(), MOST_STARTS));
    let check = |&start| {
        Setup {
            start,
            ..correct.clone()
        }
        .check()
    };
    fields.check("starts", starts.iter().try_for_each(check));
    starts
}

fn read_lines(fields: &Fields, key: &'static str, broken: &Setup) -> Vec<LineId> {
    line::read_all(fields, key, &|| Listing::of(broken, false))
}

fn read_test(fields: &Fields) -> OwnTest {
    let test = ExerciseTest {
        title: fields.need_text("title"),
        wrong: fields.need_text("wrong"),
        always: fields.get("always", "\"player.top < HEIGHT\""),
        ever: fields.get("ever", "\"player.on_ground\""),
    };
    let keys = fields
        .text("keys")
        .and_then(|keys| fields.check("keys", keys.parse()));
    OwnTest { test, keys }
}

/// The broken run and the correct one are the same game with other switches.
fn with_switches(fields: &Fields, correct: &Demo) -> Challenge {
    let broken = fields
        .table("broken")
        .map(|broken| patched(&broken, &correct.setup));
    if broken.is_none() {
        fields.complain(
            "broken",
            "broken is missing. Add a line like: broken = { bugs = [\"no-vy-reset\"] }",
        );
    }
    let demo = Demo {
        setup: broken.unwrap_or_else(|| correct.setup.clone()),
        ..correct.clone()
    };
    let mut lines = read_lines(fields, "lines", &demo.setup);
    // These stand before a gap, and gaps are found by running.
    if fields.flag("missing") {
        lines.clear();
    }
    Challenge {
        shows: fields.need("shows", "\"count:tunnelled > 0\""),
        starts: read_starts(fields, &correct.setup),
        lines,
        near: read_lines(fields, "near", &demo.setup),
        fixes: read_fixes(fields, &demo),
        ..Challenge::new(demo, correct.clone())
    }
}

/// The first right fix makes the correct program.
fn with_program(fields: &Fields, broken: Demo) -> Challenge {
    let fixes = read_fixes(fields, &broken);
    let right = fixes
        .iter()
        .find(|fix| fix.is_right)
        .and_then(|fix| fix.code.clone());
    let near = line::read_all(fields, "near", &|| {
        broken.code.as_ref().map(Code::listing).unwrap_or_default()
    });
    let correct = Demo {
        code: right,
        ..broken.clone()
    };
    Challenge {
        near,
        fixes,
        ..Challenge::new(broken, correct)
    }
}

/// `compared` is the broken run beside the correct one, with all that explains the bug.
fn steps(
    fields: &Fields,
    id: &str,
    compared: Demo,
    both: &Demo,
    catalogue: &Catalogue,
) -> Vec<Step> {
    let is_program = both.code.is_some();
    // The map as text marks the cell that Python reads, which would answer the question.
    let alone = Demo {
        versus: None,
        plot: Vec::new(),
        label: String::new(),
        show: both.show - Overlay::Text,
        ..both.clone()
    };
    let explained = Demo {
        until: read_when(fields, "moment", is_program).or(compared.until),
        versus: compared.versus.clone().map(|versus| Versus {
            overlaid: !is_program,
            ..versus
        }),
        ..compared
    };
    let ask = fields
        .table("ask")
        .map(|ask| Question::read(&ask, id).shuffled());
    let predict = ask.clone().map(|ask| Step {
        ask: Some(Question { keep: true, ..ask }),
        ..Step::new("Predict", String::new(), alone.clone())
    });
    let result = match ask {
        Some(_) => fields.need_text("result"),
        None => fields
            .text("result")
            .unwrap_or("Compare it with the correct game.".into()),
    };
    let find = "Click the line that is wrong, or the place where one is missing.";
    let unplotted = Demo {
        plot: Vec::new(),
        ..both.clone()
    };
    let mut steps = vec![Step::new("The symptom", fields.need_text("symptom"), alone)];
    steps.extend(predict);
    steps.extend([
        Step {
            ask,
            why: result,
            ..Step::new("Run it", String::new(), both.clone())
        },
        Step {
            task: Some(Task::FindLine),
            ..Step::new("Find the line", find.into(), unplotted)
        },
        Step {
            task: Some(Task::Fix),
            ..Step::new("Fix it", "Pick a fix. It really runs.".into(), both.clone())
        },
        Step {
            truths: read_truths(fields, catalogue),
            ..Step::new("Why", fields.need_text("why"), explained)
        },
    ]);
    for (index, step) in steps.iter_mut().enumerate() {
        step.saved_as = index;
    }
    steps
}

pub(super) fn read(
    fields: &Fields,
    id: String,
    title: String,
    catalogue: &Catalogue,
    beside: Beside,
) -> Lesson {
    let program = program::read(fields, "program", beside).map(|mut code| {
        // On a stage, it stands for the file that the class has.
        if fields.has("stage") && !code.file.is_empty() {
            code.file = "platformer.py".into();
        }
        fields
            .table("slip")
            .map_or(code.clone(), |slip| program::fixed(&slip, &code))
    });
    let mut given = Demo::read(fields, FIRST_STAGE, program, catalogue, beside);
    let is_program = given.code.is_some();
    if is_program && !fields.has("stage") {
        given.setup.features.clear();
    }
    if !fields.has("until") {
        fields.complain(
            "until",
            "until is missing. Add the frame to stop at, like: until = 120",
        );
    }
    let mut challenge = if is_program {
        with_program(fields, given)
    } else {
        with_switches(fields, &given)
    };
    challenge.hints = fields.texts("hints").unwrap_or_default();
    challenge.test = fields.table("test").map(|test| read_test(&test));
    shuffle(&mut challenge.fixes, &title);
    let versus = Versus {
        label: "correct".into(),
        setup: challenge.correct.setup.clone(),
        code: challenge.correct.code.clone(),
        overlaid: fields.flag("overlaid") && !is_program,
        rate: FRAMES_PER_SECOND,
    };
    let compared = Demo {
        label: "broken".into(),
        versus: Some(versus),
        ..challenge.demo
    };
    // The overlays that explain the bug would give it away, so they wait for the last step.
    challenge.demo = Demo {
        show: fields.names("show_early", "overlay").unwrap_or_default(),
        focus: Vec::new(),
        line: None,
        ..compared.clone()
    };
    let steps = steps(fields, &id, compared, &challenge.demo, catalogue);
    if fields.verifies() && fields.is_clean() {
        // A run that never ends is a mistake in `until`, which the steps report.
        if challenge.demo.evidence().is_ok() {
            fields.check(
                if is_program { "program" } else { "shows" },
                challenge.verify(),
            );
        }
        for (index, step) in steps.iter().enumerate() {
            let is_last = index + 1 == steps.len();
            for (key, message) in step.verify(&[]) {
                let key = match key {
                    "say" if is_last => "why",
                    "say" => "symptom",
                    "why" => "result",
                    "until" if step.demo.until != challenge.demo.until => "moment",
                    key => key,
                };
                fields.complain(key, message);
            }
        }
    }
    Lesson {
        number: String::new(),
        id,
        title,
        credit: String::new(),
        featured: fields.flag("featured"),
        steps,
        challenge: Some(challenge),
        home: beside.into(),
    }
}
