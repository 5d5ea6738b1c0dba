//! A link, somebody's work or a pupil's file, open in front of the user's own work.

use crate::work::link::Link;
use crate::work::{Changes, Document, History, Place, Record, SavedVisit, Settings};

/// The oldest goes when there are more.
const MOST_SAVED_VISITS: usize = 20;

use super::Desk;
use course::listing::PupilFile;
use course::sim::Setup;
use course::timeline::{OtherRun, Role};

pub struct Visit {
    pub(crate) id: u32,
    /// Finishes the sentence "You are visiting …".
    pub title: String,
    pub(crate) history: History,
    /// The user's own work as the visit began. Keeping takes what differs from this.
    pub(crate) base: Document,
    /// What the link or file holds, and so can give again. None once that is no longer known.
    pub(crate) opened: Option<Document>,
    /// Where the user was.
    pub(crate) home: Place,
    /// The moment that Play comes back to.
    pub(crate) moment: Option<Link>,
    pub(crate) settings: Option<Settings>,
    /// A work file's ticks and answers, which keeping adds to the user's.
    pub(crate) record: Record,
    /// The Python that the numbers came from.
    pub file: Option<PupilFile>,
}

impl Visit {
    pub fn is_changed(&self) -> bool {
        self.opened.as_ref() != Some(self.history.document())
    }
}

impl Desk {
    pub fn begin_visit(&mut self, title: &str, document: Document) -> &mut Visit {
        self.note_visit();
        let home = self
            .work
            .visit
            .take()
            .map_or(self.place.clone(), |visit| visit.home);
        self.dialog = None;
        self.work.visit.insert(Visit {
            id: self.host.fresh_id(),
            title: title.into(),
            history: History::new(document.clone()),
            base: self.work.mine.document().clone(),
            opened: Some(document),
            home,
            moment: None,
            settings: None,
            record: Record::default(),
            file: None,
        })
    }

    /// A changed visit is saved beside the user's own work, so that neither leaving nor a reload loses it.
    pub fn note_visit(&mut self) {
        let Some(visit) = &self.work.visit else {
            return;
        };
        let index = self
            .work
            .saved_visits
            .iter()
            .position(|saved| saved.id == visit.id);
        let saved = visit.is_changed().then(|| SavedVisit {
            id: visit.id,
            title: visit.title.clone(),
            place: self.place.clone(),
            document: visit.history.document().clone(),
            base: visit.base.clone(),
        });
        match (index, saved) {
            // Two windows in one visit would take turns for ever to save their own places.
            (Some(index), Some(saved))
                if saved.document == self.work.saved_visits[index].document
                    && self.work.save_at.is_none() => {}
            (Some(index), Some(saved)) => self.work.saved_visits[index] = saved,
            (Some(index), None) => _ = self.work.saved_visits.remove(index),
            (None, saved) => self.work.saved_visits.extend(saved),
        }
        self.work.saved_visits.drain(
            ..self
                .work
                .saved_visits
                .len()
                .saturating_sub(MOST_SAVED_VISITS),
        );
    }

    /// Play shows a visited link's own run for as long as its setup is unchanged.
    pub fn return_to_visited_moment(&mut self) {
        let is_here = |link: &Link| {
            let setup = link.run.as_ref().map(|run| run.last_setup());
            let kept = setup.map(|setup| {
                let kept = Changes::between(&self.viewer.stage.setup, &setup)
                    .applied_to(&self.viewer.stage.setup);
                Setup {
                    teaching: setup.teaching,
                    ..kept
                }
            });
            self.catalogue.stage_or_first(&link.stage).id == self.viewer.stage.id
                && kept.as_ref() == Some(&self.viewer.setup)
        };
        if let Some(link) = self
            .work
            .visit
            .as_ref()
            .and_then(|visit| visit.moment.clone())
            .filter(is_here)
        {
            let shown = self.show_moment(&link);
            self.report(shown);
        }
    }

    pub fn show_moment(&mut self, link: &Link) -> Result<(), String> {
        let Some(recording) = &link.run else {
            return Ok(());
        };
        self.viewer.playback.replace_run(recording.to_run()?);
        for other in &link.others {
            // A lesson step brings its own compared run, which the link's takes the place of.
            if other.role == Role::Versus {
                self.viewer.playback.remove_others(Role::Versus);
            }
            self.viewer.playback.add_other(
                OtherRun::new(&other.label, other.role, other.run.to_run()?).at_pace(other.pace),
            );
        }
        if let Some(view) = &link.view {
            self.viewer.view.show = view.show;
            self.viewer.view.plot = view.plots()?;
            self.viewer.view.watch = view.watch;
            self.viewer.view.side_by_side = view.side_by_side;
        }
        self.viewer.playback.seek_line(link.frame, link.line);
        self.layout.code |= link.line.is_some();
        if link.frame == 0 {
            self.viewer.playback.play();
        }
        Ok(())
    }
}
