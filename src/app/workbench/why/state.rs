//! What the "That's wrong" panel remembers, and what can be asked of it.

use std::collections::BTreeMap;

use super::versions::Portrait;
use crate::Help;
use crate::work::{Id, KeptComplaint};
use course::sim::Point;
use inspect::debugger::Sources;
use inspect::lab::Experiment;
use inspect::why::{
    Answer, Comparison, Complaint, Inquiry, Lately, Oddity, Place, Pointed, Survey,
};

#[derive(Clone, Debug, PartialEq)]
pub enum WhyCommand {
    /// Pauses, and waits for a thing to be pointed at.
    Point,
    /// The same, for a teacher to say what must be so.
    PointForACheck,
    /// By its place among the facts. It becomes a check in the game's homework.
    Expect(usize),
    Close,
    /// By its place among the things of this frame.
    Choose(usize),
    /// By its place among the offers.
    Complain(usize),
    /// The chosen thing was dragged to have its centre there.
    DropAt(Point),
    /// These have the question's place in the list.
    MoreHelp(usize),
    Play(usize, usize),
    Forget(usize),
    /// With the earlier version at this place in the list.
    CompareWith(usize),
    /// With the code that last passed what now fails.
    CompareWithLastGood,
}

pub struct Pointing {
    pub(super) frame: usize,
    pub lately: Lately,
    pub chosen: Option<(Pointed, Vec<Complaint>)>,
    /// While a check is being made: what is so of the chosen thing, or else of the variables.
    pub facts: Option<Vec<inspect::why::Fact>>,
}

pub(super) enum Job {
    Complaint(KeptComplaint, Option<Box<Inquiry>>),
    /// With the earlier code, and more runs to try if the two play alike.
    Version(Sources, Option<Box<Comparison>>, Vec<Experiment>),
    Oddity,
}

/// A complaint, a comparison or an oddity, with as much of its answer as is known.
pub struct Question {
    pub title: String,
    pub(super) run: Experiment,
    pub(super) job: Job,
    pub help: Help,
    /// Known long before the answer, for a complaint.
    pub is_met: Option<bool>,
    /// Before the last edit.
    pub(super) was_met: Option<bool>,
    pub answer: Option<Answer>,
    /// Its answer is wanted, and not only whether it is met.
    pub is_asked: bool,
}

impl Question {
    pub(super) fn new(title: String, run: Experiment, job: Job) -> Self {
        Self {
            title,
            run,
            job,
            help: Help::What,
            is_met: None,
            was_met: None,
            answer: None,
            is_asked: false,
        }
    }

    pub fn places(&self) -> &[Place] {
        match &self.answer {
            Some(Answer::Places(places)) => places,
            _ => &[],
        }
    }

    /// Why it cannot be told.
    pub fn doubt(&self) -> Option<&str> {
        match &self.answer {
            Some(Answer::NotSure(why)) => Some(why),
            _ => None,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.job {
            Job::Complaint(_, Some(inquiry)) => inquiry.progress(),
            Job::Version(_, Some(comparison), _) => comparison.progress(),
            _ => 0.0,
        }
    }

    pub fn is_a_complaint(&self) -> bool {
        matches!(self.job, Job::Complaint(..))
    }

    pub fn is_an_oddity(&self) -> bool {
        matches!(self.job, Job::Oddity)
    }

    pub(super) fn has_work(&self) -> bool {
        self.answer.is_none() && (self.is_asked || self.is_met.is_none())
    }
}

#[derive(Default)]
pub struct Questions {
    pub is_open: bool,
    pub pointing: Option<Pointing>,
    /// The newest first.
    pub list: Vec<Question>,
    /// The program's id, and the texts that the answers are about.
    pub(super) about: Option<(Id, Sources)>,
    /// The texts before those.
    pub(super) earlier: Option<Sources>,
    /// The code before an edit that broke something, and a run that shows it.
    pub(super) last_good: Option<(Sources, Experiment)>,
    pub(super) survey: Option<Survey>,
    /// The last repaint had this code's picture.
    pub(super) is_picture_shown: bool,
    /// Of the earlier versions, by their place in the list, while that is on show.
    pub(super) portraits: BTreeMap<usize, Portrait>,
}

impl Questions {
    pub fn oddities(&self) -> &[Oddity] {
        self.survey.as_ref().map_or(&[], |survey| &survey.oddities)
    }

    /// As PNG.
    pub fn portrait(&self, version: usize) -> Option<&[u8]> {
        self.portraits.get(&version)?.png.as_deref()
    }
}
