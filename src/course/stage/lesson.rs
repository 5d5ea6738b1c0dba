//! A lesson: a list of steps, each with one thought and one demonstration.

use strum::{Display, EnumIter};

use super::shuffle::shuffle;
use super::{Challenge, Demo, Shelf, Turn};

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
pub enum Illustration {
    Down,
    Boxes,
    Probe,
    Tiles,
    Anchors,
    Distances,
    /// The dungeon beside the platformer: look-then-move and move-then-repair.
    Contrast,
}

impl Illustration {
    /// What the class traces through the state machine.
    pub const DISTANCES: &str = "300, 150, 110, 140, 190, 230, at post";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// What its answers are saved under. The step that settles a question shares it.
    pub id: String,
    pub text: String,
    pub choices: Vec<String>,
    /// Counting from 0.
    pub answer: usize,
    /// The answer waits for a later step.
    pub keep: bool,
}

impl Question {
    pub(super) fn shuffled(self) -> Self {
        let mut order: Vec<usize> = (0..self.choices.len()).collect();
        shuffle(&mut order, &self.text);
        Self {
            choices: order
                .iter()
                .map(|&index| self.choices[index].clone())
                .collect(),
            answer: order
                .iter()
                .position(|&index| index == self.answer)
                .unwrap_or_default(),
            ..self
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
    /// What links and saved work know it by, counting from 0. It stays when other steps are added.
    pub saved_as: usize,
    pub part: Option<Part>,
    pub title: String,
    pub say: String,
    /// Shown once the question is answered, or straight away if there is none.
    pub why: String,
    pub demo: Demo,
    pub illustration: Option<Illustration>,
    pub ask: Option<Question>,
    pub words: Vec<(String, String)>,
    /// What a worksheet wrongly expects here.
    pub expects: Option<String>,
    /// The ids of such steps that belong with this one.
    pub truths: Vec<String>,
    /// The id of a challenge that this step leads to, or `feel` or `level`.
    pub open: Option<String>,
    pub task: Option<Task>,
    pub turn: Option<Turn>,
}

impl Step {
    pub(super) fn new(title: &str, say: String, demo: Demo) -> Self {
        Self {
            id: String::new(),
            saved_as: 0,
            part: None,
            title: title.into(),
            say,
            why: String::new(),
            demo,
            illustration: None,
            ask: None,
            words: Vec::new(),
            expects: None,
            truths: Vec::new(),
            open: None,
            task: None,
            turn: None,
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

    /// Plays the step, and lists each of its claims that does not come true, with the key that makes it.
    pub(super) fn verify(&self, checks: &[String]) -> Vec<(&'static str, String)> {
        let mut untrue = self.absent_focus();
        let evidence = match self.demo.evidence() {
            Ok(evidence) => evidence,
            Err(message) => return [untrue, vec![("until", message)]].concat(),
        };
        for (key, text) in [("say", &self.say), ("why", &self.why)] {
            untrue.extend(evidence.fill(text).err().map(|message| (key, message)));
        }
        let program = evidence.run.game_at(evidence.end);
        if let Some(play) = program.scene().program() {
            let unplotted = |series: &crate::sim::Series| {
                super::program_claims::values(&evidence.run, evidence.end, &series.to_string())
                    .err()
            };
            untrue.extend(
                self.demo
                    .plot
                    .iter()
                    .filter(|&&series| program.value(series).is_none())
                    .filter_map(unplotted)
                    .map(|message| ("plot", message)),
            );
            let lack = play
                .fault()
                .filter(|fault| fault.kind == python::FaultKind::Unsupported);
            untrue.extend(lack.map(|fault| {
                (
                    "program",
                    format!(
                        "Line {} of {}: {}",
                        fault.line,
                        fault.file,
                        fault.headline()
                    ),
                )
            }));
        }
        let false_claims = checks
            .iter()
            .filter_map(|claim| evidence.verify(claim).err());
        untrue.extend(false_claims.map(|message| ("check", message)));
        match self.demo.playback_of(evidence) {
            Err(message) => untrue.push(("from", message)),
            Ok(_) if self.demo.line.is_none() => {}
            Ok(mut playback) => {
                playback.skip_to_stop();
                if let Some(line) = self.demo.line.filter(|_| playback.line().is_none()) {
                    let message = format!(
                        "The line {} does not run in the frame given by until. Choose another frame.",
                        self.called(line)
                    );
                    untrue.push(("line", message));
                }
            }
        }
        untrue
    }

    fn called(&self, line: crate::listing::LineId) -> String {
        let words = || {
            self.demo
                .listing()
                .line(line)
                .map_or(String::new(), |line| base::prose::excerpt(line.text.trim()))
        };
        line.stmt().map_or_else(words, |stmt| stmt.to_string())
    }

    fn absent_focus(&self) -> Vec<(&'static str, String)> {
        let listing = self.demo.listing();
        let absent = self
            .demo
            .focus
            .iter()
            .filter(|&&line| listing.line_of(line).is_none());
        let complaint = |line| {
            format!(
                "The line {} is not in this stage's code. Take it out of focus.",
                self.called(line)
            )
        };
        absent.map(|&line| ("focus", complaint(line))).collect()
    }
}

/// Where a lesson's file is.
#[derive(Clone, Debug, PartialEq)]
pub struct Home {
    /// It tells the courses apart, and is empty for the built-in one.
    pub course: String,
    pub file: String,
    pub shelf: Shelf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// What the course calls it, such as PLT-02.
    pub number: String,
    /// Whose material it builds on.
    pub credit: String,
    /// Listed first.
    pub featured: bool,
    pub steps: Vec<Step>,
    pub challenge: Option<Challenge>,
    pub home: Home,
}

impl Lesson {
    /// Where the step with this `saved_as` now stands.
    pub fn index_of(&self, saved_as: usize) -> Option<usize> {
        self.steps.iter().position(|step| step.saved_as == saved_as)
    }

    /// What ticks and painted maps are saved under.
    pub fn key_of(&self, step: &Step) -> String {
        format!("{}/{}", self.id, step.saved_as + 1)
    }

    /// Its file, under another id and title so that both are listed, and all that it uses.
    pub fn copy(&self, catalogue: &super::Catalogue) -> (String, Vec<(String, Vec<u8>)>) {
        let (id, files) = (format!("my-{}", self.id), &self.home.shelf.0);
        let own = String::from_utf8_lossy(files.get(&self.home.file).map_or(&[], |bytes| bytes));
        let (top, rest) = own.split_at(own.find("\n[").unwrap_or(own.len()));
        let is_replaced = |line: &&str| {
            ["id", "title", "featured", "number"].iter().any(|key| {
                line.split('=')
                    .next()
                    .is_some_and(|own| own.trim().eq_ignore_ascii_case(key))
            })
        };
        let top = Vec::from_iter(top.lines().filter(|line| !is_replaced(line))).join("\n");
        let [quoted_id, title] =
            [id.clone(), format!("{} (my copy)", self.title)].map(toml::Value::from);
        let text = format!("id = {quoted_id}\ntitle = {title}\n{top}\n{rest}");
        // The built-in ones are there wherever the copy goes.
        let opened = self
            .steps
            .iter()
            .filter_map(|step| catalogue.lesson(step.open.as_ref()?));
        let opened = opened
            .filter(|other| !other.home.course.is_empty() && other.home.shelf == self.home.shelf)
            .map(|other| other.home.file.clone());
        let parts = std::collections::BTreeSet::from_iter(
            opened
                .chain([self.home.file.clone()])
                .flat_map(|file| super::folder::parts_of(files, &file)),
        );
        let parts = parts.into_iter().filter(|part| *part != self.home.file);
        let parts = parts.filter_map(|part| Some((part.clone(), files.get(&part)?.to_vec())));
        (
            id.clone(),
            [(format!("{id}.toml"), text.into_bytes())]
                .into_iter()
                .chain(parts)
                .collect(),
        )
    }

    /// It is nothing but notes on the worksheets.
    pub fn is_for_teachers(&self) -> bool {
        self.steps.iter().all(|step| step.expects.is_some())
    }
}
