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
            .map(|listed| Thing::clone(listed.thing))
            .collect();
        let parcel = Parcel {
            shown,
            ..self.parcel_of(
                things,
                Basics {
                    place,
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
            _ => self.desk.own(kind).filter(|_| {
                ![ThingKind::Moment, ThingKind::Class, ThingKind::Course].contains(&kind)
            }),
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
        let chosen = ThingKind::iter()
            .filter_map(|kind| self.desk.work.thing(self.chosen_for_hand_in(kind)?));
        let own = self.desk.basics();
        let basics = Basics {
            name: own.name.clone(),
            record: Record {
                hands: Default::default(),
                ..own.record.clone()
            },
            challenges: own.challenges.clone(),
            ..Basics::at(Screen::Work)
        };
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
