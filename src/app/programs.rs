//! Opening a program: from files, from the course's code, or from a link.

use std::rc::Rc;

use crate::App;
use crate::desk::shelf::Kit;
use crate::work::link::Link;
use crate::work::{LinkedProgram, OwnCode};
use crate::{Opening, Start};
use bundle::{Bundle, Gatherer, path};
use course::listing::export;
use course::sim::Series;
use inspect::debugger::{Sources, controls};

/// The folders of this many programs stay in memory, for going back to an earlier visit.
const MOST_KITS: usize = 4;

fn bundle_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Bundle {
    let mut gatherer = Gatherer::default();
    files
        .into_iter()
        .for_each(|(name, bytes)| gatherer.add(name, bytes));
    gatherer.finish()
}

impl Opening {
    /// A file that comes with nothing else.
    pub fn of_text(name: &str, text: &str) -> Self {
        Self {
            bundle: bundle_of([(name, text.as_bytes())]),
            ..Self::default()
        }
    }
}

impl App {
    pub(crate) fn open_program(&mut self, opening: Opening) -> Result<(), String> {
        let Opening {
            bundle,
            main,
            home,
            title,
            start,
        } = opening;
        let main = main
            .or_else(|| Some(bundle.main_programs().first()?.to_string()))
            .ok_or("There is no .py file in it.")?;
        let folder = bundle.beside(&main);
        let sources = Sources::gathered(path::name(&main), &folder)?;
        let is_zipped = main.split('/').any(path::is_zip);
        let own_home = home
            .as_ref()
            .filter(|_| !is_zipped)
            .map(|home| match path::parent(&main) {
                "" => home.clone(),
                inner => format!("{home}/{inner}"),
            });
        let program = OwnCode::new(self.desk.host.fresh_id(), &sources, own_home);
        program.check()?;
        let kit = Kit {
            opened: bundle,
            opened_home: home,
            main,
            folder: Rc::new(folder),
            on_disk: sources.files,
        };
        if let Some(id) = self
            .program_without_its_files(&program)
            .filter(|_| start == Start::default())
        {
            self.desk.shelf.kits.insert(id, kit);
            self.enter_editor();
            return Ok(());
        }
        let own = self
            .desk
            .work
            .mine
            .document()
            .program
            .as_ref()
            .map(|program| program.id);
        let spare: Vec<_> = self
            .desk
            .shelf
            .kits
            .keys()
            .copied()
            .filter(|&id| Some(id) != own)
            .skip(MOST_KITS)
            .collect();
        self.desk.shelf.kits.retain(|id, _| !spare.contains(id));
        self.desk.shelf.kits.insert(program.id, kit);
        self.desk.shelf.start = Some((program.id, start));
        let title = title.unwrap_or_else(|| program.main.clone());
        let mut document = self.desk.work.mine.document().clone();
        document.program = Some(program);
        self.desk.begin_visit(&title, document);
        self.enter_editor();
        Ok(())
    }

    /// A browser forgets a program's pictures. Opening the same files again brings them back, and keeps the edits.
    fn program_without_its_files(&self, opened: &OwnCode) -> Option<u32> {
        let program = self
            .document()
            .program
            .as_ref()
            .filter(|program| program.home.is_none() && opened.home.is_none())?;
        let is_same = program.main == opened.main
            && program
                .files
                .iter()
                .all(|(name, file)| file.saved() == opened.text(name));
        (is_same && !self.desk.shelf.kits.contains_key(&program.id)).then_some(program.id)
    }

    pub(crate) fn edit_listing(&mut self) -> Result<(), String> {
        let setup = self.desk.viewer.playback.latest().setup();
        let setup = setup.unwrap_or_else(|| {
            self.document()
                .stage_setup(&self.desk.catalogue.stage_or_first(&self.play.stage))
        });
        let files = export::files(&setup, false);
        let bundle = bundle_of(
            files
                .iter()
                .map(|(name, bytes)| (name.as_str(), &bytes[..])),
        );
        self.open_program(Opening {
            bundle,
            title: Some("a copy of the course's code".into()),
            ..Opening::default()
        })
    }

    pub(crate) fn run_file(&mut self, main: String) -> Result<(), String> {
        let Some(kit) = self
            .document()
            .program
            .as_ref()
            .and_then(|program| self.desk.shelf.kits.get(&program.id))
        else {
            return Ok(());
        };
        let opening = Opening {
            bundle: kit.opened.clone(),
            main: Some(main),
            home: kit.opened_home.clone(),
            ..Opening::default()
        };
        self.open_program(opening)
    }

    pub(crate) fn open_linked_program(
        &mut self,
        link: &Link,
        program: &LinkedProgram,
    ) -> Result<(), String> {
        self.open_program(Opening {
            bundle: bundle_of(
                program
                    .files
                    .iter()
                    .map(|(name, text)| (name.as_str(), text.as_bytes())),
            ),
            main: Some(program.main.clone()),
            home: None,
            title: Some("a link".into()),
            start: Start {
                inputs: program.inputs()?,
                frame: link.frame,
                step: link.line,
                ..Start::default()
            },
        })?;
        if let Some(path) = &program.plot {
            self.desk.viewer.view.plot = vec![Series::at_path(path)];
        }
        Ok(())
    }

    /// The program on show and its recording, for a link.
    pub(crate) fn linked_program(&self) -> Option<LinkedProgram> {
        let Sources { main, files } = self
            .editor()
            .filter(|editor| !editor.state.is_challenge())?
            .program?
            .sources();
        let input = controls::packed(self.desk.viewer.playback.run().inputs());
        Some(LinkedProgram {
            main,
            files,
            input,
            plot: self.desk.viewer.view.plot.first().map(Series::to_string),
        })
    }
}
