//! The things that the screens show, and changing them.

use course::feel::Table;
use course::learn::Examples;
use course::sim::Setup;
use course::stage::Stage;
use strum::IntoEnumIterator;

use super::{Desk, Gesture};
use crate::marking::Class;
use crate::work::{
    Attempt, Basics, Content, GameFolder, Id, OwnLevel, SavedMoment, Settings, Standing, Thing,
    ThingKind, Topic,
};

const ALWAYS_THERE: &str = "a blank one stands in when the user has none";

impl Desk {
    pub fn basics(&self) -> &Basics {
        self.work.basics()
    }

    pub fn settings(&self) -> Settings {
        self.basics().settings
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.work
            .amend_basics(|basics| change(&mut basics.settings));
    }

    pub fn id_of(&self, kind: ThingKind) -> Option<Id> {
        self.open.get(&kind).copied()
    }

    pub fn topic_of(&self, kind: ThingKind) -> Option<Topic> {
        self.id_of(kind).map(Topic::Thing)
    }

    pub fn status_of(&self, kind: ThingKind) -> Option<Standing> {
        self.work.status(self.id_of(kind)?)
    }

    pub fn thing(&self, kind: ThingKind) -> Option<&Thing> {
        Some(self.work.thing(self.id_of(kind)?)?)
    }

    fn content(&self, kind: ThingKind) -> Option<&Content> {
        self.thing(kind).map(|thing| &thing.content)
    }

    pub fn game(&self) -> Option<&GameFolder> {
        self.thing(ThingKind::Game)?.game()
    }

    pub fn class(&self) -> Option<&Class> {
        self.thing(ThingKind::Class)?.class()
    }

    pub fn moment(&self) -> Option<&SavedMoment> {
        match self.content(ThingKind::Moment)? {
            Content::Moment(moment) => Some(moment),
            _ => None,
        }
    }

    pub fn table(&self) -> &Table {
        match self.content(ThingKind::Table) {
            Some(Content::Table(table)) => table,
            _ => unreachable!("{ALWAYS_THERE}"),
        }
    }

    pub fn level(&self) -> &OwnLevel {
        match self.content(ThingKind::Level) {
            Some(Content::Level(level)) => level,
            _ => unreachable!("{ALWAYS_THERE}"),
        }
    }

    pub fn examples(&self) -> &Examples {
        match self.content(ThingKind::Examples) {
            Some(Content::Examples(examples)) => examples,
            _ => unreachable!("{ALWAYS_THERE}"),
        }
    }

    /// With the examples on show, where its skeletons can be taught.
    pub fn taught(&self, stage: &Stage, mut setup: Setup) -> Setup {
        if stage.is_teachable(&setup) {
            setup.teaching = setup.teaching.with_examples(self.examples());
        }
        setup
    }

    /// Of the user's own in the list, the one on its screen, or else the one that was changed last.
    pub fn own(&self, kind: ThingKind) -> Option<Id> {
        let all = self.work.of_kind(kind).into_iter();
        let own = all
            .filter(|listed| listed.thing.from.is_empty())
            .map(|listed| listed.id);
        own.min_by_key(|&id| Some(id) != self.id_of(kind))
    }

    /// Gives each screen whose thing has gone another of its kind. Play needs no moment.
    pub fn fill_screens(&mut self) {
        let work = &self.work;
        self.open.retain(|&kind, id| {
            work.thing(*id)
                .is_some_and(|thing| !thing.in_bin && thing.kind() == kind)
        });
        for kind in ThingKind::iter().filter(|&kind| kind != ThingKind::Moment) {
            // A blank one only stands in, until the user has one of their own.
            let blank = self.work.show_blank(kind);
            if self.id_of(kind).is_none_or(|id| Some(id) == blank) {
                self.open
                    .extend(self.own(kind).or(blank).map(|id| (kind, id)));
            }
        }
    }

    /// The screen goes back to the user's own.
    pub fn put_away(&mut self, kind: ThingKind) {
        let was_open = self.open.remove(&kind).is_some();
        if was_open
            && kind == ThingKind::Moment
            && self.status_of(ThingKind::Examples) == Some(Standing::Guest)
        {
            self.open.remove(&ThingKind::Examples);
        }
        self.fill_screens();
    }

    pub fn put_on_screen(&mut self, id: Id) {
        let Some(kind) = self.work.thing(id).map(|thing| thing.kind()) else {
            return;
        };
        self.put_away(kind);
        self.open.insert(kind, id);
        if kind == ThingKind::Moment {
            self.lend_examples();
        }
    }

    /// A moment that was played with examples of its own brings them.
    fn lend_examples(&mut self) {
        let Some(moment) = self.moment() else { return };
        let setup = moment.usual_setup();
        let examples = &setup.teaching.examples;
        let has_own = !examples.is_empty() || moment.link.frame > 0;
        if has_own
            && self
                .catalogue
                .stage_or_first(&moment.link.stage)
                .is_teachable(&setup)
        {
            let lent = self.work.open(Thing::new(
                "Examples from a link",
                Content::Examples(examples.clone()),
            ));
            self.open.extend(lent.map(|id| (ThingKind::Examples, id)));
        }
    }

    /// Shows a thing that is no other's double, whatever it holds.
    pub fn show_new(&mut self, thing: Thing) -> Id {
        self.work.show(self.fresh_id(), thing)
    }

    pub fn fresh_id(&self) -> Id {
        Id::of(&(
            self.host.storage().fresh_id(),
            self.host.storage().fresh_id(),
        ))
    }

    /// Changes the thing on show, as a step. The label finishes "Undone: …".
    pub fn edit(
        &mut self,
        kind: ThingKind,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Content),
    ) -> Result<(), String> {
        match self.id_of(kind) {
            Some(id) => self
                .work
                .edit(id, label, gesture == Gesture::Continuous, change),
            None => Ok(()),
        }
    }

    pub fn edit_basics(
        &mut self,
        topic: Topic,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Basics),
    ) -> Result<(), String> {
        self.work
            .edit_basics(topic, label, gesture == Gesture::Continuous, change)
    }

    pub fn attempt(&self, challenge: &str) -> Attempt {
        let kept = self.basics().attempt(challenge);
        Attempt {
            saw_answer: kept.saw_answer || !kept.solved && self.shown_answers.contains(challenge),
            ..kept
        }
    }

    /// The pupil has asked to be shown. A class at the projector leaves no record.
    pub fn show_answer(&mut self, challenge: &str) {
        self.shown_answers.insert(challenge.into());
        if !self.layout.projector {
            let attempt = self.attempt(challenge);
            self.work
                .amend_basics(|basics| basics.set_attempt(challenge, attempt));
        }
    }
}
