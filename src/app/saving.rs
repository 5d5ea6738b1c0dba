//! Saves within a second of each change, and takes in what other windows save.

use std::mem;

use crate::work::{Id, MyWork, Place, ThingKind};
use crate::{App, Command, Dialog, GameCommand, Request, Tone};

const SECONDS_BETWEEN_SAVES: f64 = 0.4;
const SECONDS_TO_RETRY: f64 = 2.0;
/// The warning that work is at risk waits for a pause this long, since the next key would clear it.
const SECONDS_TO_WARN: f64 = 5.0;

#[derive(Default)]
pub struct Saver {
    /// Where this window was when it last said so.
    pub place: Place,
    last_save: Option<f64>,
    last_command: f64,
    has_warned: bool,
    /// Commands that need files which are still on their way from the storage.
    waiting: Vec<Command>,
}

impl App {
    /// The user is at this window, so a reload comes back to its place and not to another's.
    pub(crate) fn note_command(&mut self) {
        self.saver.last_command = self.desk.now;
        self.courses.awaited = None;
        self.saver.place = self.desk.basics().place.clone();
    }

    pub(crate) fn note_place(&mut self) {
        let place = self.place();
        if place != self.saver.place && self.courses.awaited.is_none() {
            self.saver.place = place.clone();
            self.desk.work.amend_basics(|basics| basics.place = place);
        }
    }

    fn save_time(&self) -> Option<f64> {
        let work = &self.desk.work;
        let wait = if work.is_failing() {
            SECONDS_TO_RETRY
        } else {
            SECONDS_BETWEEN_SAVES
        };
        work.has_unsaved()
            .then(|| self.saver.last_save.map_or(0.0, |last| last + wait))
    }

    fn warning_time(&self) -> Option<f64> {
        let is_free =
            self.desk.notice.is_none() && self.desk.dialog.is_none() && !self.desk.layout.projector;
        (is_free && !self.saver.has_warned && self.desk.work.is_at_risk())
            .then_some(self.saver.last_command + SECONDS_TO_WARN)
    }

    /// When `keep_work` next has something to do.
    pub(crate) fn work_due(&self) -> Option<f64> {
        self.save_time()
            .into_iter()
            .chain(self.warning_time())
            .reduce(f64::min)
    }

    pub(crate) fn keep_work(&mut self) {
        self.hear();
        if !self.desk.work.files.is_fetching() {
            self.follow_courses();
            mem::take(&mut self.saver.waiting)
                .into_iter()
                .for_each(|command| self.apply(command));
        }
        if self.save_time().is_some_and(|due| due <= self.desk.now) {
            self.save(false);
        }
        if self.warning_time().is_some_and(|due| due <= self.desk.now) {
            self.saver.has_warned = true;
            let command = Command::OpenDialog(Dialog::SaveEverything);
            self.desk.offer(
                "This browser may forget your work. Keep a copy in a file.",
                command.label(),
                command,
            );
        }
    }

    fn save(&mut self, is_urgent: bool) {
        self.saver.last_save = Some(self.desk.now);
        self.desk.work.save(self.desk.host.storage(), is_urgent);
    }

    /// The window is closing or going out of sight. A half-typed number counts.
    pub fn save_now(&mut self) {
        self.enter_number();
        self.hush();
        self.hear();
        self.save(true);
        self.desk.host.storage().flush();
    }

    pub(crate) fn hear(&mut self) {
        let heard = self.desk.work.hear(self.desk.host.storage());
        if heard.is_cleared {
            self.forget_everything();
            // It stays until the user is back at this window.
            return self
                .desk
                .say(Tone::Problem, "Everything was cleared, in another window.");
        }
        if heard.has_changed {
            // A selection may have moved.
            self.level.selected = None;
            self.follow_work();
        }
        if let Some(name) = heard.copies.first() {
            self.desk.say(
                Tone::Problem,
                &format!(
                    "Two windows changed the same part, so both are kept. \"{name}\" is in My work."
                ),
            );
        }
    }

    /// Gives the command back, unless it must wait for files.
    pub(crate) fn once_files_are_here(&mut self, command: Command) -> Option<Command> {
        let files = self.files_for(&command);
        let has_all = self.desk.work.files.fetch(self.desk.host.storage(), files);
        // Nothing is cleared before it has been saved.
        if !has_all || command == Command::StartFresh && !self.saver.waiting.is_empty() {
            self.saver.waiting.push(command);
            return None;
        }
        Some(command)
    }

    fn files_for(&mut self, command: &Command) -> Vec<Id> {
        let things = match command {
            Command::SaveEverything => {
                self.hear();
                self.desk
                    .work
                    .all()
                    .iter()
                    .map(|listed| listed.id)
                    .collect()
            }
            Command::OpenPupil(..) | Command::ShowClassTables | Command::Class(_) => {
                return self.classes.files_for(&self.desk, command);
            }
            Command::HandIn => Vec::from_iter(self.chosen_for_hand_in(ThingKind::Game)),
            Command::SaveThing(id) | Command::HandOut(id) => vec![*id],
            Command::Share
            | Command::GiveAway
            | Command::RunFile(_)
            | Command::Game(GameCommand::Save | GameCommand::GoBack(_)) => {
                Vec::from_iter(self.editor().and_then(|editor| editor.id))
            }
            _ => Vec::new(),
        };
        let things = things.into_iter().filter_map(|id| self.desk.work.thing(id));
        things.flat_map(|thing| thing.files()).collect()
    }

    pub(crate) fn start_fresh(&mut self) {
        self.desk.work.start_fresh();
        self.forget_everything();
        self.save(true);
        self.desk.tell(match self.desk.host.is_a_page() {
            true => "Everything is cleared. Files that you downloaded are still on this computer, so delete those too.",
            false => "Everything is cleared.",
        });
        // A link or some code that the last person copied would still paste.
        self.desk.copy("", " ".into());
    }

    /// The window begins again, so no screen, history or class is left over from the last person.
    fn forget_everything(&mut self) {
        self.hush();
        let work = mem::replace(&mut self.desk.work, MyWork::new(0));
        let (now, projector) = (self.desk.now, self.desk.layout.projector);
        self.desk.host.watch_files(Vec::new());
        self.desk.host.watch_courses(Vec::new());
        *self = Self::around(self.desk.host.clone(), self.courses.bare.clone(), work);
        self.desk.now = now;
        self.desk.request = Some(Request::Forget);
        if projector != self.desk.layout.projector {
            self.desk.layout.toggle_projector();
        }
    }
}
