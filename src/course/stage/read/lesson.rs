//! The keys of a lesson and of its steps.

use super::fields::Fields;
use super::program::{self, Beside};
use crate::sim::limits;
use crate::stage::{Catalogue, Code, Demo, FIRST_STAGE, Lesson, Question, Step, Turn};
use base::names;

const MOST_STEPS: usize = 200;

impl Question {
    /// `place` tells it from a question in the same words elsewhere.
    pub(super) fn read(fields: &Fields, place: &str) -> Self {
        let choices: Vec<String> = fields.need("choices", "[\"Up\", \"Down\"]");
        let answer: usize = fields.need("answer", "1");
        if !(2..=4).contains(&choices.len()) {
            fields.complain(
                "choices",
                "A question has 2 to 4 choices. Add or remove some.",
            );
        } else if !(1..=choices.len()).contains(&answer) {
            fields.complain(
                "answer",
                format!(
                    "answer is the number of a choice. Use 1 to {}.",
                    choices.len()
                ),
            );
        }
        let text = fields.need_text("question");
        Self {
            id: format!("{place}: {text}"),
            text,
            choices,
            answer: answer.saturating_sub(1),
            keep: fields.flag("keep"),
        }
    }
}

pub(super) fn read_truths(fields: &Fields, catalogue: &Catalogue) -> Vec<String> {
    let known = |id: &String| {
        names::pick(
            "worksheet note",
            id,
            catalogue.truths().map(|(_, _, step)| step.id.clone()),
        )
    };
    fields
        .texts("truths")
        .unwrap_or_default()
        .iter()
        .filter_map(|id| fields.check("truths", known(id)))
        .collect()
}

/// Each step's `saved_as`. Those that give none take the numbers that are left, in order.
fn read_numbers(tables: &[Fields]) -> Vec<usize> {
    let mut given = Vec::new();
    for table in tables {
        let number: Option<usize> = table.get("saved_as", "17");
        if number.is_some() && (number == Some(0) || given.contains(&number)) {
            let message = "saved_as is a number from 1 that no other step has. Choose another.";
            table.complain("saved_as", message);
        }
        given.push(number);
    }
    let mut left = (1..).filter(|&number| !given.contains(&Some(number)));
    let numbers = given
        .iter()
        .filter_map(|given| given.or_else(|| left.next()));
    numbers.map(|number| number.saturating_sub(1)).collect()
}

fn read_step(
    fields: &Fields,
    place: &str,
    earlier: &[Step],
    program: Option<&Code>,
    catalogue: &Catalogue,
    beside: Beside,
) -> Step {
    let program = program::read(fields, "program", beside)
        .or(program.filter(|_| !fields.has("stage")).cloned());
    let stage = earlier.last().map_or(FIRST_STAGE, |step| &step.demo.stage);
    let demo = Demo::read(fields, stage, program, catalogue, beside);
    let settled = fields.text("settle").and_then(|id| {
        let kept = earlier
            .iter()
            .find(|step| step.id == id)
            .and_then(|step| step.ask.clone());
        fields.check(
            "settle",
            kept.ok_or(format!(
                "No earlier step with id = \"{id}\" asks a question. Add that id."
            )),
        )
    });
    let places = catalogue
        .lessons
        .iter()
        .map(|lesson| lesson.id.clone())
        .chain(catalogue.stages.iter().map(|stage| stage.id.clone()))
        .chain(beside.ids.iter().cloned())
        .chain(["feel".into(), "level".into()]);
    Step {
        id: fields.text("id").unwrap_or_default(),
        part: fields
            .name("part")
            .or(earlier.last().and_then(|step| step.part)),
        why: fields.text("why").unwrap_or_default(),
        illustration: fields.name("picture"),
        ask: (fields.table("ask").map(|ask| Question::read(&ask, place)))
            .or(settled.map(|ask| Question { keep: false, ..ask })),
        words: fields
            .get("words", "[[\"velocity\", \"what it means\"]]")
            .unwrap_or_default(),
        turn: (fields.table("turn")).map(|turn| Turn::read(&turn, &demo, catalogue, beside)),
        expects: fields.text("expects"),
        truths: read_truths(fields, catalogue),
        open: fields.text("open").and_then(|id| {
            fields.check(
                "open",
                names::pick("challenge", &id, places).map_err(|cause| {
                    format!(
                        "{cause} Use the id that is written in its file, and open the whole folder."
                    )
                }),
            )
        }),
        ..Step::new(
            &fields.need_text("title"),
            fields.text("say").unwrap_or_default(),
            demo,
        )
    }
}

pub(super) fn read(
    fields: &Fields,
    id: String,
    title: String,
    catalogue: &Catalogue,
    beside: Beside,
) -> Lesson {
    let tables = fields.tables("step");
    if tables.is_empty() {
        fields.complain(
            "step",
            "A lesson needs at least one step. Add [[step]] with a title.",
        );
    }
    let verify = fields
        .check("step", limits::count("steps", tables.len(), MOST_STEPS))
        .is_some()
        && fields.verifies();
    let program = program::read(fields, "program", beside);
    let mut steps = Vec::new();
    for (table, saved_as) in tables.iter().zip(read_numbers(&tables)) {
        let place = format!("{id}/{}", saved_as + 1);
        let step = Step {
            saved_as,
            ..read_step(table, &place, &steps, program.as_ref(), catalogue, beside)
        };
        let shows_more =
            step.ask.is_some() || step.illustration.is_some() || !step.words.is_empty();
        if step.turn.is_some() && shows_more {
            let message =
                "A turn has no room for ask, picture or words. Give them a step of their own.";
            table.complain("turn", message);
        }
        let checks = table.texts("check").unwrap_or_default();
        if verify
            && step
                .demo
                .code
                .as_ref()
                .is_none_or(|code| !code.file.is_empty())
        {
            step.verify(&checks)
                .into_iter()
                .for_each(|(key, message)| table.complain(key, message));
        }
        steps.push(step);
    }
    if fields.flag("shuffle") {
        for step in &mut steps {
            step.ask = step.ask.take().map(Question::shuffled);
        }
    }
    let credit = fields.text("credit").unwrap_or_default();
    Lesson {
        id,
        title,
        number: fields.text("number").unwrap_or_default(),
        credit,
        featured: fields.flag("featured"),
        steps,
        challenge: None,
        home: beside.into(),
    }
}
