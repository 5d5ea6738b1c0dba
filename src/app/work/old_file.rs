//! Work files of versions 1 to 3, which were one TOML document with one of each kind of thing.

use std::collections::BTreeMap;

use base::{prose, text};
use bundle::{Bundle, path};
use course::feel::Table;
use course::learn::Examples;
use course::level::Draft;
use course::listing::export;
use course::sim::Tuning;
use course::sim::{Feature, Setup};
use course::timeline::Recording;
use serde::Deserialize;

use super::lineage::check_version;
use super::link::Link;
use super::version_1::Version1;
use super::{
    Attempt, Basics, Bookmark, Changes, Content, GameFolder, Id, OwnLevel, Parcel, Place, Record,
    SavedMoment, Screen, Settings, Thing, ThingKind, Version,
};

pub const KIND: &str = "work";

#[derive(Deserialize)]
pub struct Heading {
    version: u32,
    kind: String,
}

pub fn damaged(text: &str) -> impl Fn(toml::de::Error) -> String {
    move |error| {
        let line = text::line_of(text, error.span().map_or(0, |span| span.start));
        format!(
            "Line {line} is damaged ({}). Correct it, or open an earlier copy.",
            error.message().trim()
        )
    }
}

impl Heading {
    pub fn version_of(text: &str) -> Result<u32, String> {
        let Self { version, kind } = toml::from_str(text).map_err(damaged(text))?;
        check_version(version)?;
        if kind != KIND {
            return Err(format!(
                "Its kind is \"{}\", not \"{KIND}\". Is it the right file?",
                prose::excerpt(&kind)
            ));
        }
        Ok(version)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OldWork {
    version: u32,
    kind: String,
    /// A spare file whose work had been added to the main one.
    set_aside: bool,
    pub settings: Settings,
    pub place: OldPlace,
    record: Record,
    pub document: Document,
    visits: Vec<Visit>,
    pub run: Option<Recording>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OldPlace {
    #[serde(alias = "mode")]
    screen: Screen,
    pub stage: Option<String>,
    lesson: Option<String>,
    step: usize,
    way_back: Vec<Bookmark>,
    typing: bool,
    projector: bool,
    counting_hands: bool,
    visit: Option<u32>,
    /// Only in version 1.
    pub setup: Option<course::sim::Setup>,
}

/// A second copy of everything, with changes that had not been kept yet.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Visit {
    id: u32,
    title: String,
    place: OldPlace,
    document: Document,
    base: Document,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    pub stages: BTreeMap<String, Changes>,
    lesson_maps: BTreeMap<String, Changes>,
    pub feel: Changes,
    pub table: Table,
    pub draft: Option<Draft>,
    pub draft_tuning: Option<Tuning>,
    program: Option<OldProgram>,
    challenges: BTreeMap<String, Attempt>,
    examples: Examples,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OldProgram {
    id: u32,
    main: String,
    home: Option<String>,
    course_images: bool,
    files: BTreeMap<String, OldText>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OldText {
    text: String,
    saved: Option<String>,
}

impl From<OldPlace> for Place {
    fn from(old: OldPlace) -> Self {
        Self {
            screen: old.screen,
            stage: old.stage.unwrap_or(Self::default().stage),
            lesson: old.lesson,
            step: old.step,
            way_back: old.way_back,
            typing: old.typing,
            projector: old.projector,
            counting_hands: old.counting_hands,
            things: Default::default(),
        }
    }
}

impl Parcel {
    pub(super) fn of_old_file(bytes: &[u8]) -> Result<Self, String> {
        let text = text::text_of(bytes)?;
        let old = match Heading::version_of(text)? {
            0..2 => toml::from_str::<Version1>(text)
                .map_err(damaged(text))?
                .upgraded()?,
            _ => toml::from_str::<OldWork>(text).map_err(damaged(text))?,
        };
        let mut parcel = Self::default();
        if !old.set_aside {
            parcel.take_old_work(old);
        }
        parcel.basics.check()?;
        parcel.things.iter().try_for_each(Thing::check)?;
        Ok(parcel)
    }

    fn take_old_work(&mut self, old: OldWork) {
        let name = old.document.table.name.clone();
        self.things = self.things_in(&old.document, &name);
        self.shown = (0..self.things.len()).collect();
        self.basics = Basics {
            name: name.clone(),
            settings: old.settings,
            place: old.place.clone().into(),
            record: old.record,
            ..old.document.basics()
        };
        for visit in old.visits {
            let known = self.things_in(&visit.base, &name);
            let mut things = self.things_in(&visit.document, &name);
            things.retain(|thing| known.iter().all(|known| known.content != thing.content));
            for thing in things
                .iter_mut()
                .filter(|thing| thing.kind() != ThingKind::Game)
            {
                thing.name = format!("{}, from {}", thing.kind(), visit.title);
            }
            things.extend(
                visit
                    .document
                    .basics()
                    .without(&visit.base.basics())
                    .into_things(&visit.title),
            );
            if old.place.visit == Some(visit.id) {
                self.shown
                    .extend(self.things.len()..self.things.len() + things.len());
                self.basics.place = visit.place.into();
            }
            self.things.extend(things);
        }
        if let Some(run) = old.run {
            let stage = self.basics.place.stage.clone();
            let name = format!("A run of stage {stage}");
            let link = Link {
                stage,
                frame: run.frames,
                run: Some(run),
                ..Link::default()
            };
            self.shown.push(self.things.len());
            self.things.push(Thing::new(
                &name,
                Content::Moment(SavedMoment::of(link).into()),
            ));
        }
    }

    /// Those that are not blank. A table that is the `pupil`'s own needs no name of its own.
    fn things_in(&mut self, document: &Document, pupil: &str) -> Vec<Thing> {
        let mut table = document.table.clone();
        if table.name == pupil {
            table.name.clear();
        }
        let level = OwnLevel {
            draft: document.draft.clone().unwrap_or(OwnLevel::default().draft),
            tuning: Some(
                document
                    .draft_tuning
                    .unwrap_or(OwnLevel::usual_tuning(None)),
            )
            .filter(|tuning| *tuning != OwnLevel::usual_tuning(table.keeper())),
        };
        let contents = [
            Content::Table(table),
            Content::Level(level),
            Content::Examples(document.examples.clone()),
        ];
        let named = contents.into_iter().filter_map(|content| {
            let thing = Thing::new("", content);
            let blank =
                Thing::blank(thing.kind()).filter(|blank| blank.content != thing.content)?;
            Some(Thing {
                name: blank.name,
                ..thing
            })
        });
        let game = document
            .program
            .as_ref()
            .map(|program| self.game_of(program));
        game.into_iter().chain(named).collect()
    }

    fn game_of(&mut self, old: &OldProgram) -> Thing {
        let mut game = GameFolder {
            main: old.main.clone(),
            home: old.home.clone(),
            ..GameFolder::default()
        };
        for (name, file) in &old.files {
            game.code.insert(name.clone(), file.text.clone());
            game.saved.insert(
                name.clone(),
                file.saved.clone().unwrap_or(file.text.clone()),
            );
        }
        let mut keep = |bytes: &std::sync::Arc<[u8]>| {
            let id = Id::of_bytes(bytes);
            self.files.insert(id, bytes.clone());
            id
        };
        if game.saved != game.code {
            let files = game
                .saved
                .iter()
                .map(|(name, text)| (name.clone(), keep(&text.as_bytes().into())));
            game.versions.push(Version {
                time: 0,
                files: files.collect(),
            });
        }
        if old.course_images {
            game.take_files(
                &Bundle::from_iter(export::ready_made_images(&Setup {
                    features: Feature::COURSE,
                    ..Setup::default()
                })),
                keep,
            );
        }
        Thing::new(path::stem(&old.main), Content::Game(game))
    }
}

impl Document {
    fn basics(&self) -> Basics {
        Basics {
            stages: self.stages.clone(),
            lesson_maps: self.lesson_maps.clone(),
            feel: self.feel.clone(),
            challenges: self.challenges.clone(),
            ..Basics::default()
        }
    }
}

impl Basics {
    fn without(mut self, known: &Self) -> Self {
        self.stages
            .retain(|id, changes| known.stages.get(id) != Some(changes));
        self.lesson_maps
            .retain(|key, changes| known.lesson_maps.get(key) != Some(changes));
        self.challenges
            .retain(|id, attempt| known.attempt(id).text != attempt.text);
        if self.feel == known.feel {
            self.feel = Changes::default();
        }
        self
    }
}
