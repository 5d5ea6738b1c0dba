//! What is saved, merged and undone as one.

use std::rc::Rc;

use inspect::debugger::Sources;
use serde::{Deserialize, Serialize};

use super::merge::{Merged, merged};
use super::{Basics, Content, GameFolder, Thing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    Basics(Rc<Basics>),
    Thing(Rc<Thing>),
}

impl Item {
    pub fn thing(&self) -> Option<&Rc<Thing>> {
        match self {
            Self::Thing(thing) => Some(thing),
            Self::Basics(_) => None,
        }
    }

    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Basics(basics) => basics.check(),
            Self::Thing(thing) => thing.check(),
        }
    }

    /// Both sides' changes since `base`. If together they would pass a limit, that is a clash.
    pub fn merged(base: Option<&Self>, ours: &Self, theirs: &Self) -> Merged<Self> {
        let mut result = merged(base, ours, theirs);
        if result.both == *ours || result.both == *theirs {
            return result;
        }
        result.both.tidy(ours);
        match result.both.check() {
            Ok(()) => result,
            Err(_) => Merged {
                both: ours.clone(),
                has_clash: true,
            },
        }
    }

    /// Puts right what merging field by field can leave.
    fn tidy(&mut self, ours: &Self) {
        match self {
            Self::Basics(basics) => {
                let basics = Rc::make_mut(basics);
                basics.stages.retain(|_, changes| !changes.is_empty());
                basics.lesson_maps.retain(|_, changes| !changes.is_empty());
                basics
                    .challenges
                    .retain(|_, attempt| *attempt != Default::default());
            }
            Self::Thing(thing) => match (
                &mut Rc::make_mut(thing).content,
                ours.thing().map(|ours| &ours.content),
            ) {
                // Each side may have starred a row of its own.
                (Content::Table(table), Some(Content::Table(ours)))
                    if table.rows.iter().filter(|row| row.keep).count() > 1 =>
                {
                    let keeper = ours.keeper().map(|row| row.id);
                    table
                        .rows
                        .iter_mut()
                        .for_each(|row| row.keep = Some(row.id) == keeper);
                }
                (Content::Game(game), _) => game.versions.sort_by_key(|version| version.time),
                _ => {}
            },
        }
    }

    /// What must be kept as things of their own, now that this side has given way in a clash.
    pub fn left_out_of(&self, both: &Self, base: Option<&Self>) -> Vec<Thing> {
        match (self, both) {
            (Self::Basics(own), Self::Basics(both)) => {
                let old_text = |id: &str| match base {
                    Some(Self::Basics(base)) => base.attempt(id).text,
                    _ => None,
                };
                let lost = own.challenges.iter().filter_map(|(id, attempt)| {
                    let is_lost =
                        attempt.text != old_text(id) && attempt.text != both.attempt(id).text;
                    let sources =
                        Sources::alone("platformer.py", attempt.text.as_ref().filter(|_| is_lost)?);
                    Some(Thing::new(
                        &format!("{id} (other window)"),
                        Content::Game(GameFolder::of(sources)),
                    ))
                });
                lost.collect()
            }
            (Self::Thing(thing), _) => vec![thing.copy(&format!("{} (other window)", thing.name))],
            (Self::Basics(_), Self::Thing(_)) => Vec::new(),
        }
    }
}
