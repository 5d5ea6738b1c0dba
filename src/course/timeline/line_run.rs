//! One run of one line.

use super::Event;
use crate::listing::LineId;
use crate::listing::notes::Note;
use crate::sim::Decision;
use crate::sim::Detail;

#[derive(Clone, Debug, PartialEq)]
pub struct LineRun {
    pub id: LineId,
    /// The skeleton or ghost that the line is about; none for the player.
    pub who: Option<usize>,
    /// What the overlays draw.
    pub detail: Detail,
    pub event: Option<Event>,
    /// The values that stand beside the line.
    pub note: Option<Note>,
}

impl LineRun {
    /// What one skeleton that learns has sensed and chosen in these lines.
    pub fn decision(lines: &[Self], m: usize) -> Decision {
        let mut decision = Decision::default();
        let about_it = lines.iter().filter(|line| line.who == Some(m));
        about_it.for_each(|line| decision.read(line.detail));
        decision
    }

    /// Whether it is about this actor, or about nobody in particular.
    pub fn concerns(&self, who: Option<usize>) -> bool {
        who.is_none() || self.who.is_none() || self.who == who
    }

    /// Its event, with who and why.
    pub fn describe(&self) -> Option<String> {
        let event = self.event?;
        let who = self
            .who
            .map_or("ghosts".into(), |m| format!("skeleton {m}"));
        Some(match self.detail {
            Detail::Turned(reasons) => {
                let reasons: Vec<_> = reasons.iter().map(|reason| reason.to_string()).collect();
                format!("{who} turned: {}", reasons.join(" and "))
            }
            Detail::Mood { from, to } => format!("{who}: {from} → {to}"),
            _ if event == Event::Fell => format!("{who} fell off"),
            _ => event.label().into(),
        })
    }
}
