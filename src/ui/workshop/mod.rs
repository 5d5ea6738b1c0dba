//! The level workshop: the draft, its text and its checks, kept in step with each other.

mod editor;
mod panels;

pub use editor::editor;
pub use panels::panels;

use self::editor::{Grip, Tool};
use super::App;
use crate::level::{Draft, History, Place, Review};
use crate::listing::{PupilFile, level_text};
use crate::sim::{Edit, Feature, Keys, Setup, Tuning};
use crate::stage::Catalogue;
use crate::timeline::{Deck, Run, Stop};
use crate::work::Mode;

/// The stage whose features a level is played with.
const STAGE: &str = "11";

pub struct Workshop {
    pub draft: Draft,
    pub playing: bool,
    /// The name and tuning of a file that is shown in place of the user's own level, which stays saved.
    pub guest: Option<(String, Tuning)>,
    pub last_read: Option<PupilFile>,
    history: History,
    tool: Tool,
    selected: Option<Place>,
    grip: Option<(Grip, Draft)>,
    text: String,
    /// What is wrong with the text as typed.
    mistakes: Vec<String>,
    review: Option<Review>,
}

fn course_level(catalogue: &Catalogue) -> Draft {
    Draft::of(&catalogue.stage_or_first(STAGE).setup)
}

impl Workshop {
    pub fn new(catalogue: &Catalogue, saved: Option<Draft>) -> Self {
        let draft = saved.unwrap_or_else(|| course_level(catalogue));
        Self {
            text: level_text(&draft.level, draft.start),
            draft,
            playing: false,
            guest: None,
            last_read: None,
            history: History::default(),
            tool: Tool::Platform,
            selected: None,
            grip: None,
            mistakes: Vec::new(),
            review: None,
        }
    }
}

impl App {
    /// The tuning that this mode starts with, and keeps.
    pub fn kept_tuning(&mut self) -> &mut Tuning {
        match &mut self.workshop.guest {
            Some((_, tuning)) if self.mode == Mode::Level => tuning,
            _ => &mut self.free.1.tuning,
        }
    }

    pub fn enter_workshop(&mut self) {
        let stage = self.catalogue.stage_or_first(STAGE);
        let setup = Setup {
            tuning: *self.kept_tuning(),
            ..self.workshop.draft.applied_to(&stage.setup)
        };
        self.load(stage, setup);
        self.deck.pause();
        self.view.plot.clear();
        self.workshop.playing = false;
    }

    pub fn play_level(&mut self) {
        self.enter_workshop();
        self.workshop.playing = true;
        self.deck.play();
    }

    /// Plays a route that the search found. It knows nothing of skeletons, so they do no harm here.
    fn show_route(&mut self, keys: Vec<Keys>) {
        self.play_level();
        let (mut setup, frame) = (self.deck.setup(), keys.len());
        setup.features -= Feature::Hurt;
        self.deck = Deck::new(Run::new(setup, keys, Vec::new()));
        self.deck.stop = Some(Stop { frame, line: None });
        self.deck.play();
        self.view.show = crate::stage::Overlay::Trail.into();
    }

    /// Follows any change of the draft.
    fn draft_changed(&mut self, retype: bool) {
        let shop = &mut self.workshop;
        if retype {
            (shop.text, shop.mistakes) =
                (level_text(&shop.draft.level, shop.draft.start), Vec::new());
        }
        if shop.guest.is_none() {
            self.work.draft = Some(shop.draft.clone());
        }
        self.enter_workshop();
    }

    fn replace_draft(&mut self, draft: Draft, retype: bool) {
        let shop = &mut self.workshop;
        (shop.selected, shop.grip) = (None, None);
        if draft != shop.draft {
            shop.history
                .remember(std::mem::replace(&mut shop.draft, draft));
        }
        self.draft_changed(retype);
    }

    pub fn undo_level(&mut self, redo: bool) {
        let shop = &mut self.workshop;
        (shop.selected, shop.grip) = (None, None);
        if redo {
            shop.history.redo(&mut shop.draft)
        } else {
            shop.history.undo(&mut shop.draft)
        }
        self.draft_changed(true);
    }

    pub fn delete_selected(&mut self) {
        let mut draft = self.workshop.draft.clone();
        match self.workshop.selected {
            Some(Place::Row(index)) if index < draft.level.rows.len() => {
                drop(draft.level.rows.remove(index))
            }
            Some(Place::Monster(index)) if index < draft.level.monsters.len() => {
                _ = draft.level.monsters.remove(index)
            }
            _ => return,
        }
        self.replace_draft(draft, true);
    }

    fn read_typed_text(&mut self) {
        let file = PupilFile::read(&self.workshop.text);
        self.workshop.mistakes = match &file {
            // The box has no line numbers, so the first mistake comes with its line's text.
            Ok(file) => Vec::from_iter(file.problems.first().map(|problem| {
                let text = self
                    .workshop
                    .text
                    .lines()
                    .nth(problem.line - 1)
                    .unwrap_or_default();
                format!("{}\n{problem}", crate::words::excerpt(text.trim()))
            })),
            Err(message) => vec![message.clone()],
        };
        if let Some(file) = file
            .ok()
            .filter(|file| file.problems.iter().all(|problem| problem.lost.is_none()))
        {
            let setup = file.applied_to(&self.deck.setup());
            *self.kept_tuning() = setup.tuning;
            self.replace_draft(Draft::of(&setup), false);
        }
    }

    /// With `again`, the watched file was saved, and the window stays where it is.
    pub fn open_python(&mut self, name: &str, file: PupilFile, again: bool) -> Result<(), String> {
        let mut file = file.relevant()?;
        let earlier = self.workshop.last_read.replace(file.clone());
        if again
            && self.mode == Mode::Play
            && self.visiting
            && self.deck.game().platformer().is_some()
        {
            // Only what the pupil has just changed, so that flags and sliders keep their say.
            file.tuning.retain(|setting| {
                earlier
                    .as_ref()
                    .is_none_or(|earlier| !earlier.tuning.contains(setting))
            });
            let start = earlier
                .filter(|earlier| earlier.start == file.start)
                .map(|_| self.deck.setup().start);
            let mut setup = file.applied_to(&self.deck.setup());
            start
                .into_iter()
                .for_each(|start| Edit::Carry(start).apply_to(&mut setup));
            self.deck.restart(setup);
            self.deck.play();
            let problems: Vec<_> = file.problems.iter().map(ToString::to_string).collect();
            return if problems.is_empty() {
                Ok(())
            } else {
                Err(problems.join("\n"))
            };
        }
        if again && self.workshop.guest.is_none() {
            return Ok(());
        }
        let setup = file.applied_to(&self.catalogue.stage_or_first(STAGE).setup);
        let (mode, was_playing) = (
            if again { self.mode } else { Mode::Level },
            self.workshop.playing,
        );
        self.workshop = Workshop {
            guest: Some((name.into(), setup.tuning)),
            last_read: Some(file),
            ..Workshop::new(&self.catalogue, Some(Draft::of(&setup)))
        };
        if mode == Mode::Level {
            self.set_mode(Mode::Level);
            if again && was_playing {
                self.play_level();
            }
        }
        Ok(())
    }
}
