//! One entry of My work.

use course::feel::{Feel, Table};
use course::learn::Examples;
use course::level::{Draft, Field};
use course::sim::{Setup, Tuning};
use course::stage::Catalogue;
use course::timeline::Recording;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::link::Link;
use super::{Changes, CourseFolder, GameFolder, Id, Screen, Version};
use crate::marking::Class;

/// The stage whose features a level is played with, and whose level it starts as.
pub const LEVEL_STAGE: &str = "11";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub name: String,
    /// The person whose file it came from. It is empty for the user's own.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub from: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_bin: bool,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Game(GameFolder),
    Table(Table),
    Level(OwnLevel),
    Examples(Examples),
    Moment(Box<SavedMoment>),
    Class(Class),
    Course(CourseFolder),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum ThingKind {
    Game,
    #[strum(to_string = "Feel table")]
    Table,
    Level,
    Examples,
    Moment,
    Class,
    Course,
}

impl ThingKind {
    /// The one that shows it.
    pub fn screen(self) -> Screen {
        match self {
            Self::Game => Screen::Game,
            Self::Table => Screen::Feel,
            Self::Level => Screen::Level,
            Self::Class => Screen::Class,
            Self::Course => Screen::Lesson,
            Self::Examples | Self::Moment => Screen::Play,
        }
    }
}

impl Thing {
    pub fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.into(),
            from: String::new(),
            in_bin: false,
            content,
        }
    }

    /// What a screen shows until the user has one of their own.
    pub fn blank(kind: ThingKind) -> Option<Self> {
        Some(match kind {
            ThingKind::Table => Self::new("My feel table", Content::Table(Table::default())),
            ThingKind::Level => Self::new("My level", Content::Level(OwnLevel::default())),
            ThingKind::Examples => Self::new("My examples", Content::Examples(Examples::default())),
            ThingKind::Game | ThingKind::Moment | ThingKind::Class | ThingKind::Course => {
                return None;
            }
        })
    }

    /// A copy is the user's own. It has no tie to a folder on this computer, so that only one game saves there.
    pub fn copy(&self, name: &str) -> Self {
        let mut copy = Self::new(name, self.content.clone());
        if let Content::Game(game) = &mut copy.content {
            game.home = None;
            game.changed_here.clear();
        }
        if let Content::Course(course) = &mut copy.content {
            course.home = None;
        }
        copy
    }

    /// As it is now, with nothing of its past.
    pub fn latest(&self) -> Self {
        let mut latest = self.copy(&self.name);
        if let Content::Game(game) = &mut latest.content {
            game.versions.clear();
            game.complaints.clear();
            game.checked_against = None;
        }
        latest
    }

    pub fn kind(&self) -> ThingKind {
        match self.content {
            Content::Game(_) => ThingKind::Game,
            Content::Table(_) => ThingKind::Table,
            Content::Level(_) => ThingKind::Level,
            Content::Examples(_) => ThingKind::Examples,
            Content::Moment(_) => ThingKind::Moment,
            Content::Class(_) => ThingKind::Class,
            Content::Course(_) => ThingKind::Course,
        }
    }

    pub fn game(&self) -> Option<&GameFolder> {
        match &self.content {
            Content::Game(game) => Some(game),
            _ => None,
        }
    }

    pub fn class(&self) -> Option<&Class> {
        match &self.content {
            Content::Class(class) => Some(class),
            _ => None,
        }
    }

    pub fn course(&self) -> Option<&CourseFolder> {
        match &self.content {
            Content::Course(course) => Some(course),
            _ => None,
        }
    }

    /// All that it uses of the store.
    pub fn files(&self) -> Vec<Id> {
        let of_game = self.game().into_iter().flat_map(GameFolder::all_files);
        of_game
            .chain(self.class().into_iter().flat_map(Class::files))
            .chain(
                self.course()
                    .into_iter()
                    .flat_map(|course| course.files.values().copied()),
            )
            .collect()
    }

    /// With those that an undo may bring back.
    pub(super) fn stored_files(&self) -> Vec<Id> {
        let once_used = self
            .class()
            .into_iter()
            .flat_map(|class| class.stored.iter().copied());
        once_used.chain(self.files()).collect()
    }

    pub(super) fn add_version(&mut self, version: Option<Version>) {
        if let Content::Game(game) = &mut self.content {
            game.versions.extend(version);
        }
    }

    pub fn check(&self) -> Result<(), String> {
        match &self.content {
            Content::Game(game) => game.check(),
            Content::Table(table) => table.check(),
            Content::Class(class) => class.check(),
            Content::Course(_) => Ok(()),
            Content::Level(level) => level.setup(None).check(),
            Content::Examples(examples) => examples.check(),
            Content::Moment(moment) => moment.link.check().and_then(|()| moment.changes.check()),
        }
    }
}

impl Content {
    /// The same for the same file, however often it is opened. A game goes by its Python, so that it can gain pictures.
    pub fn fingerprint(&self) -> Id {
        match self {
            Self::Game(game) => Id::of(&(&game.main, &game.code)),
            Self::Examples(examples) => Id::of(&Vec::from_iter(
                examples
                    .iter()
                    .map(|example| (example.senses, example.action)),
            )),
            Self::Class(class) => Id::of(&(&class.pupils, &class.tasks)),
            Self::Course(course) => Id::of(&course.files),
            other => Id::of(other),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnLevel {
    pub draft: Draft,
    /// With none, it is played with the feel table's keeper.
    pub tuning: Option<Tuning>,
}

fn course_setup() -> Setup {
    Catalogue::built_in()
        .stage_or_first(LEVEL_STAGE)
        .setup
        .clone()
}

impl Default for OwnLevel {
    fn default() -> Self {
        Self {
            draft: Draft::of(&course_setup()),
            tuning: None,
        }
    }
}

impl OwnLevel {
    /// With the setup's own tuning, whatever the keeper is.
    pub fn of(setup: &Setup) -> Self {
        Self {
            draft: Draft::of(setup),
            tuning: Some(setup.tuning),
        }
    }

    pub fn usual_tuning(keeper: Option<&Feel>) -> Tuning {
        let mut tuning = course_setup().tuning;
        for (keeper, knob) in keeper
            .into_iter()
            .flat_map(|keeper| Feel::KNOBS.map(|knob| (keeper, knob)))
        {
            tuning.set(knob, keeper.tuning().get(knob));
        }
        tuning
    }

    pub fn setup(&self, keeper: Option<&Feel>) -> Setup {
        Setup {
            tuning: self.tuning.unwrap_or_else(|| Self::usual_tuning(keeper)),
            ..self.draft.applied_to(&course_setup())
        }
    }

    /// The levels that the class was given, which are nobody's own.
    pub fn given() -> [Field; 2] {
        [Self::default().draft, Draft::staircase()]
            .map(|draft| Field::of(&draft.applied_to(&Setup::default())))
    }
}

/// A run of one of the course's games, with what has been changed since.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedMoment {
    pub link: Link,
    pub changes: Changes,
}

impl SavedMoment {
    pub fn of(link: Link) -> Self {
        Self {
            link,
            changes: Changes::default(),
        }
    }

    pub fn unplayed(stage: &str, setup: Setup) -> Self {
        Self::of(Link {
            stage: stage.into(),
            run: Some(Recording::unplayed(setup)),
            ..Link::default()
        })
    }

    /// As it came.
    pub fn usual_setup(&self) -> Setup {
        self.link
            .run
            .as_ref()
            .map(Recording::last_setup)
            .unwrap_or_default()
    }

    pub fn setup(&self) -> Setup {
        self.changes.applied_to(&self.usual_setup())
    }
}
