//! Opening links, and making them.

use course::listing::PupilFile;
use course::sim::Series;
use inspect::debugger::{Sources, controls};

use crate::screens::lesson::LessonScreen;
use crate::work::link::{Link, LinkedProgram};
use crate::work::{Content, SavedMoment, Screen, Thing, ThingKind};
use crate::{App, Command, Dialog, Guide, Start};

const NO_SUCH_STEP: &str =
    "This link names a lesson step that is not here. Open the lesson's file first.";

impl App {
    /// Opens what the flags of the command line come to. `file` is the Python that `--from` named.
    pub fn open_flags(&mut self, link: Link, file: Option<(String, PupilFile)>) {
        self.courses.awaited = None;
        let opened = match file {
            Some(file) if link.lesson.is_none() => self.open_numbers(link, file),
            _ => self.open_link(link, true),
        };
        self.desk.report(opened);
        self.follow_work();
    }

    fn open_numbers(
        &mut self,
        link: Link,
        (name, file): (String, PupilFile),
    ) -> Result<(), String> {
        let moment = Thing::new(&name, Content::Moment(SavedMoment::of(link).into()));
        moment.check()?;
        let id = self.desk.show_new(moment);
        self.open_thing(id);
        let taken = file
            .taken
            .iter()
            .map(|(line, _, taken)| format!("\nLine {line}: {taken}"));
        self.desk.tell(&format!(
            "platlab plays these numbers. It does not run your own update().{}",
            String::from_iter(taken)
        ));
        self.desk.read_from.insert(id, (name, file));
        Ok(())
    }

    /// Flags always show just what they say, so they never lead to a moment that was changed before.
    pub(crate) fn open_link(&mut self, link: Link, is_flags: bool) -> Result<(), String> {
        if let Some(program) = &link.program {
            return self.open_linked_program(&link, program);
        }
        let guide = link
            .lesson
            .as_ref()
            .and_then(|id| Guide::saved(&self.desk.catalogue, id, link.step));
        if let Some(guide) =
            guide.filter(|guide| !LessonScreen::would_hide_map(guide, &self.desk, &link))
        {
            self.switch_to(Screen::Lesson);
            self.lessons.guide = Some(guide);
            self.enter(Screen::Lesson);
            return self.lessons.show_link(&mut self.desk, &link);
        }
        let stage = self.desk.catalogue.stage_or_first(&link.stage);
        let run = link.run.as_ref().ok_or(NO_SUCH_STEP)?;
        let is_bare = run.frames == 0 && link.others.is_empty() && link.view.is_none();
        if is_bare && run.last_setup() == self.desk.basics().stage_setup(&stage) {
            self.pick_stage(&stage.id);
            return Ok(());
        }
        let name = format!(
            "Stage {}, from {}",
            stage.label(),
            if is_flags {
                "the command line"
            } else {
                "a link"
            }
        );
        let moment = Thing::new(&name, Content::Moment(SavedMoment::of(link).into()));
        let id = match is_flags {
            true => self.desk.show_new(moment),
            false => self.desk.work.open(moment)?,
        };
        self.open_thing(id);
        if self
            .desk
            .moment()
            .is_some_and(|moment| !moment.changes.is_empty())
        {
            self.desk.offer(
                "This has the changes that you made last time.",
                "As it came",
                Command::Reset,
            );
        }
        Ok(())
    }

    fn open_linked_program(&mut self, link: &Link, program: &LinkedProgram) -> Result<(), String> {
        let start = Start {
            inputs: program.inputs()?,
            replies: program.replies.clone(),
            frame: link.frame,
            step: link.line,
            ..Start::default()
        };
        let game = self.desk.game_in(&program.folder()?, &program.main, None)?;
        let id = self
            .desk
            .work
            .open(game.copy(&format!("{}, from a link", game.name)))?;
        self.show_game(id, start);
        if let Some(path) = &program.plot {
            self.desk.viewer.view.plot = vec![Series::at_path(path)];
        }
        if self
            .desk
            .game()
            .is_some_and(|own| Some(&own.code) != game.game().map(|game| &game.code))
        {
            let command = Command::OpenDialog(Dialog::Versions);
            self.desk.offer(
                "This has the changes that you made last time.",
                command.label(),
                command,
            );
        }
        Ok(())
    }

    /// The program on show, with the files that it uses and its recording.
    fn linked_program(&self) -> Option<LinkedProgram> {
        let game = self
            .editor()
            .filter(|editor| !editor.state.is_challenge())?
            .program?;
        let given = game.paths_to_give(&self.desk.work.files);
        let Sources { main, mut files } = game.sources();
        files.retain(|name, _| given.contains(name.as_str()));
        let mut linked = LinkedProgram {
            main,
            files,
            input: controls::packed(self.desk.viewer.playback.run().inputs()),
            replies: self.editor()?.state.replies(),
            plot: self.desk.viewer.view.plot.first().map(Series::to_string),
            ..LinkedProgram::default()
        };
        for (name, &id) in game
            .files
            .iter()
            .filter(|(name, _)| given.contains(name.as_str()))
        {
            self.desk
                .work
                .files
                .get(id)
                .into_iter()
                .for_each(|bytes| linked.carry(name, bytes));
        }
        Some(linked)
    }

    pub(crate) fn share(&mut self) -> Result<(), String> {
        if self.editor().is_some_and(|editor| editor.program.is_none()) {
            return Err("There is nothing to share yet. Open a program first.".into());
        }
        self.desk.viewer.playback.pause();
        let guide = self.lesson().and_then(|lesson| lesson.guide);
        let link = Link {
            lesson: guide.map(|guide| guide.lesson.id.clone()),
            step: guide.map_or(0, |guide| guide.step.saved_as),
            program: self.linked_program(),
            ..self.desk.link()
        };
        match (
            link.fragment(),
            self.desk
                .id_of(ThingKind::Game)
                .filter(|_| link.program.is_some()),
        ) {
            (Some(fragment), _) => {
                self.desk.dialog = Some(Dialog::Share(self.desk.host.address() + &fragment))
            }
            (None, Some(game)) => self.desk.offer(
                "With its pictures and files, this game is too large for a link.",
                "Save it as a file",
                Command::SaveThing(game),
            ),
            (None, None) => {
                let command = Command::KeepMoment;
                self.desk.offer(
                    "This is too large for a link. Keep it, and save it as a file from My work.",
                    command.label(),
                    command,
                )
            }
        }
        Ok(())
    }

    pub(crate) fn copy_link(&mut self) {
        if let Some(Dialog::Share(link)) = self.desk.dialog.take() {
            self.desk.copy("The link", link);
        }
    }

    pub(crate) fn keep_moment(&mut self) -> Result<(), String> {
        let link = Some(self.desk.link()).filter(|link| link.run.is_some() && self.run().has_run);
        let link =
            link.ok_or("A moment is a run of one of the course's games, and none is on show.")?;
        let name = format!(
            "Stage {}, frame {}",
            self.desk.viewer.stage.label(),
            link.frame
        );
        self.add_thing(Thing::new(
            &name,
            Content::Moment(SavedMoment::of(link).into()),
        ))?;
        self.desk.offer(
            "This moment is in My work.",
            "See it",
            Command::Show(Screen::Work),
        );
        Ok(())
    }
}
