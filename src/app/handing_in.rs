//! Files going out.

use std::collections::BTreeMap;

use course::listing::export;
use course::timeline::CsvTrace;
use strum::IntoEnumIterator;

use crate::work::{Basics, Content, Id, Parcel, Record, Screen, Thing, ThingKind, file_stem};
use crate::{App, Command, Dialog, Outgoing};

impl App {
    pub(crate) fn offer_help_with_storage(&mut self) {
        self.desk.offer(
            "Used platlab before? If its file has moved, your work stayed behind.",
            "Get it back",
            Command::OpenDialog(Dialog::About),
        );
    }

    /// The things, with the files that they name.
    fn parcel_of(&self, things: Vec<Thing>, basics: Basics) -> Parcel {
        let files = things.iter().flat_map(Thing::files);
        Parcel {
            files: files
                .filter_map(|id| Some((id, self.desk.work.files.get(id)?.clone())))
                .collect(),
            shown: (0..things.len()).collect(),
            things,
            basics,
            is_hand_in: false,
        }
    }

    pub(crate) fn save_everything(&mut self) -> Result<(), String> {
        self.desk
            .dialog
            .take_if(|dialog| *dialog != Dialog::StartFresh);
        let place = self.place();
        let is_shown = |id: &Id| place.things.values().any(|shown| shown == id);
        let mut all = self.desk.work.all();
        all.sort_by_key(|listed| !is_shown(&listed.id));
        let shown = (0..place.things.len()).collect();
        let things = all
            .iter()
            .map(|listed| Thing {
                from: self
                    .desk
                    .work
                    .other_author(listed.id)
                    .unwrap_or_default()
                    .into(),
                ..Thing::clone(listed.thing)
            })
            .collect();
        let parcel = Parcel {
            shown,
            ..self.parcel_of(
                things,
                Basics {
                    place,
                    authors: BTreeMap::new(),
                    ..self.desk.basics().clone()
                },
            )
        };
        let name = self.desk.own_file_name("my-platlab-work", "zip");
        self.desk.copying = Some((name.clone(), self.desk.work.time));
        self.desk.save_file(&name, parcel.zip()?)
    }

    /// For somebody else, so without its earlier versions.
    pub(crate) fn save_thing(&mut self, id: Id) -> Result<(), String> {
        let Some(thing) = self.desk.work.thing(id).map(|thing| thing.latest()) else {
            return Ok(());
        };
        let name = format!("{}.zip", file_stem(&thing.name));
        let basics = Basics::at(thing.kind().screen());
        let zip = self.parcel_of(vec![thing], basics).zip()?;
        self.desk.save_file(&name, zip)
    }

    pub fn chosen_for_hand_in(&self, kind: ThingKind) -> Option<Id> {
        match self.to_hand_in.get(&kind) {
            Some(&chosen) if chosen.is_none_or(|id| self.desk.work.is_in_list(id)) => chosen,
            _ if [ThingKind::Moment, ThingKind::Class, ThingKind::Course].contains(&kind) => None,
            // The one on its screen, or else the one that was changed last.
            _ => {
                let work = &self.desk.work;
                let all = work.of_kind(kind).into_iter().map(|listed| listed.id);
                all.filter(|&id| work.other_author(id).is_none())
                    .min_by_key(|&id| Some(id) != self.desk.id_of(kind))
            }
        }
    }

    fn without_unused_files(&self, mut thing: Thing) -> Thing {
        if let Content::Game(game) = &mut thing.content {
            let used = game.paths_to_give(&self.desk.work.files);
            let mut files = BTreeMap::clone(&game.files);
            files.retain(|name, _| used.contains(name.as_str()));
            game.files = files.into();
        }
        thing
    }

    /// One thing of each kind, in a file that carries the pupil's name, for the Class screen to read.
    pub(crate) fn hand_in(&mut self) -> Result<(), String> {
        if !self.can(&Command::HandIn) {
            return Err("Type your name first, so that your teacher knows whose it is.".into());
        }
        self.desk.dialog = None;
        let ids =
            Vec::from_iter(ThingKind::iter().filter_map(|kind| self.chosen_for_hand_in(kind)));
        self.desk.work.sign(ids.clone());
        self.desk.work.sign_the_rest();
        let chosen = ids.into_iter().filter_map(|id| self.desk.work.thing(id));
        let own = self.desk.basics();
        let mut basics = Basics {
            name: own.name.clone(),
            ..Basics::at(Screen::Work)
        };
        if self.desk.work.other_author(Id::default()).is_none() {
            basics.record = Record {
                hands: Default::default(),
                ..own.record.clone()
            };
            basics.challenges = own.challenges.clone();
        }
        let parcel = Parcel {
            is_hand_in: true,
            ..self.parcel_of(
                chosen
                    .map(|thing| self.without_unused_files(thing.latest()))
                    .collect(),
                basics,
            )
        };
        self.desk
            .save_file(&self.desk.own_file_name("platlab", "zip"), parcel.zip()?)
    }

    pub(crate) fn export(&mut self, probes: bool) -> Result<(), String> {
        self.desk.dialog = None;
        self.desk.deliver(
            Outgoing::Folder(
                "platformer".into(),
                export::files(&self.desk.viewer.setup, probes),
            ),
            true,
        )
    }

    pub(crate) fn save_trace(&mut self) -> Result<(), String> {
        let run = self.desk.viewer.playback.run();
        let trace = CsvTrace::of(run.start());
        let mut text = trace.header();
        run.walk(0..=run.last_frame(), |frame, game| {
            text += &trace.row(frame, game)
        });
        self.desk.save_file("trace.csv", text)
    }
}
