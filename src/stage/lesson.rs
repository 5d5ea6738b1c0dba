//! A lesson: a list of steps, each with one thought and one demonstration.

use strum::{Display, EnumIter};

use super::fields::Fields;
use super::{Catalogue, Challenge, Demo, FIRST_STAGE};
use crate::sim::limits;
use crate::words;

const MOST_STEPS: usize = 200;

/// The parts of the hour.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumIter)]
pub enum Part {
    Goals,
    #[strum(to_string = "Warm-up")]
    WarmUp,
    Idea,
    Build,
    #[strum(to_string = "Try it")]
    TryIt,
    Challenge,
    Recap,
    Homework,
}

impl Part {
    pub fn minutes(self) -> u32 {
        match self {
            Self::Goals | Self::Recap => 3,
            Self::WarmUp => 5,
            Self::Idea => 12,
            Self::Build => 14,
            Self::TryIt => 13,
            Self::Challenge => 8,
            Self::Homework => 4,
        }
    }
}

/// Something to look at or play with in place of the running game.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Picture {
    Down,
    Boxes,
    Probe,
    Tiles,
    Anchors,
    Distances,
    /// The dungeon beside the platformer: look-then-move and move-then-repair.
    Contrast,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub text: String,
    pub choices: Vec<String>,
    /// Counting from 0.
    pub answer: usize,
    /// The answer waits for a later step.
    pub keep: bool,
}

impl Question {
    pub(super) fn read(fields: &Fields) -> Self {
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
        Self {
            text: fields.need_text("question"),
            choices,
            answer: answer.saturating_sub(1),
            keep: fields.flag("keep"),
        }
    }
}

/// The steps of a challenge in which the pupil acts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    FindLine,
    Fix,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub id: String,
    pub part: Option<Part>,
    pub title: String,
    pub say: String,
    /// Shown once the question is answered, or straight away if there is none.
    pub why: String,
    pub demo: Demo,
    pub picture: Option<Picture>,
    pub ask: Option<Question>,
    pub words: Vec<(String, String)>,
    /// What a worksheet wrongly expects here.
    pub expects: Option<String>,
    /// The ids of such steps that belong with this one.
    pub truths: Vec<String>,
    /// The id of a challenge that this step leads to, or `feel` or `level`.
    pub open: Option<String>,
    pub task: Option<Task>,
}

impl Step {
    pub(super) fn new(title: &str, say: String, demo: Demo) -> Self {
        Self {
            id: String::new(),
            part: None,
            title: title.into(),
            say,
            why: String::new(),
            demo,
            picture: None,
            ask: None,
            words: Vec::new(),
            expects: None,
            truths: Vec::new(),
            open: None,
            task: None,
        }
    }

    /// The step with the core's numbers in its words.
    pub fn filled(&self) -> Result<Self, String> {
        let evidence = self.demo.evidence()?;
        Ok(Self {
            say: evidence.fill(&self.say)?,
            why: evidence.fill(&self.why)?,
            ..self.clone()
        })
    }

    /// Plays the step, and lists each of its claims that does not come true.
    pub(super) fn verify(&self, checks: &[String]) -> Vec<String> {
        let (evidence, mut deck) = match self
            .demo
            .evidence()
            .and_then(|evidence| Ok((evidence, self.demo.deck()?)))
        {
            Ok(played) => played,
            Err(message) => return vec![message],
        };
        let mut untrue: Vec<_> = [&self.say, &self.why]
            .iter()
            .filter_map(|text| evidence.fill(text).err())
            .collect();
        untrue.extend(
            checks
                .iter()
                .filter_map(|claim| evidence.verify(claim).err()),
        );
        deck.skip_to_stop();
        if let Some(line) = self.demo.line.filter(|_| deck.line().is_none()) {
            untrue.push(format!(
                "The line {line} does not run in the frame given by until. Choose another frame."
            ));
        }
        let listing = crate::listing::Listing::of(&self.demo.setup, false);
        let absent = self
            .demo
            .focus
            .iter()
            .filter(|&stmt| listing.line_of(stmt).is_none());
        untrue.extend(absent.map(|stmt| {
            format!("The line {stmt} is not in this stage's code. Take it out of focus.")
        }));
        untrue
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// Whose material it builds on.
    pub credit: String,
    /// Listed first.
    pub featured: bool,
    pub steps: Vec<Step>,
    pub challenge: Option<Challenge>,
}

pub(super) fn read_truths(fields: &Fields, catalogue: &Catalogue) -> Vec<String> {
    let known = |id: &String| {
        words::pick(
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

fn read_step(fields: &Fields, earlier: &[Step], catalogue: &Catalogue) -> Step {
    let demo = Demo::read(
        fields,
        earlier.last().map_or(FIRST_STAGE, |step| &step.demo.stage),
        catalogue,
    );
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
        .chain(["feel".into(), "level".into()]);
    Step {
        id: fields.text("id").unwrap_or_default(),
        part: fields
            .name("part")
            .or(earlier.last().and_then(|step| step.part)),
        why: fields.text("why").unwrap_or_default(),
        picture: fields.name("picture"),
        ask: (fields.table("ask").map(|ask| Question::read(&ask)))
            .or(settled.map(|ask| Question { keep: false, ..ask })),
        words: fields
            .get("words", "[[\"velocity\", \"what it means\"]]")
            .unwrap_or_default(),
        expects: fields.text("expects"),
        truths: read_truths(fields, catalogue),
        open: fields
            .text("open")
            .and_then(|id| fields.check("open", words::pick("challenge", &id, places))),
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
    verify: bool,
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
        && verify;
    let mut steps = Vec::new();
    for table in tables {
        let step = read_step(&table, &steps, catalogue);
        let checks = table.texts("check").unwrap_or_default();
        if verify {
            step.verify(&checks)
                .into_iter()
                .for_each(|message| table.complain("title", message));
        }
        steps.push(step);
    }
    let credit = fields.text("credit").unwrap_or_default();
    Lesson {
        id,
        title,
        credit,
        featured: fields.flag("featured"),
        steps,
        challenge: None,
    }
}
