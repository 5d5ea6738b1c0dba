//! Downloads and class lists coming in. A download is read and stored pupil by pupil, and joins its class as one step.

use std::collections::VecDeque;

use base::prose::counted;

use super::{ClassScreen, ClassTab, amend, edit, new_class};
use crate::desk::{Desk, Gesture};
use crate::marking::{Destination, HandIn, Homework, Joined, Roll, ServiceSheet, class_list};
use crate::work::{Id, ThingKind};

const BYTES_IN_A_SLICE: usize = 4 << 20;
const PUPILS_IN_A_SLICE: usize = 40;
/// Reading waits while this much is yet to be saved.
const MOST_UNSAVED_BYTES: usize = 32 << 20;

/// What only the teacher can say of a download.
pub enum ClassQuestion<'a> {
    WhichAssignment(Vec<&'a str>),
    /// It has this many pupils.
    WhereTo(usize),
}

struct Download {
    roll: Roll,
    /// The name and text of a service's sheet that came with it.
    sheet: Option<(String, String)>,
    /// It was dropped on the class that is open.
    is_aimed: bool,
    is_in_doubt: bool,
    destination: Option<Destination>,
    /// The class and the homework, once they are settled.
    place: Option<(Id, Id)>,
    hand_ins: Vec<HandIn>,
}

#[derive(Default)]
pub(super) struct Intake {
    downloads: VecDeque<Download>,
    /// Zips that are still in memory.
    held: Vec<Id>,
}

impl Intake {
    pub fn question(&self) -> Option<ClassQuestion<'_>> {
        let first = self.downloads.front()?;
        let assignments = first.roll.assignments();
        match assignments.is_empty() {
            true => first
                .is_in_doubt
                .then_some(ClassQuestion::WhereTo(first.roll.arrivals.len())),
            false => Some(ClassQuestion::WhichAssignment(assignments)),
        }
    }

    /// How many pupils have been read, and of how many.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let first = self
            .downloads
            .front()
            .filter(|_| self.question().is_none())?;
        Some((first.hand_ins.len(), first.roll.arrivals.len()))
    }

    fn held_bytes(&self, desk: &Desk) -> usize {
        self.held
            .iter()
            .filter_map(|&zip| desk.work.files.get(zip))
            .map(|zip| zip.len())
            .sum()
    }

    pub fn is_reading(&self, desk: &Desk) -> bool {
        self.progress().is_some()
            && (desk.work.is_failing() || self.held_bytes(desk) < MOST_UNSAVED_BYTES)
    }

    pub fn choose_assignment(&mut self, name: &str) -> Result<(), String> {
        self.downloads
            .front_mut()
            .map_or(Ok(()), |first| first.roll.choose_assignment(name))
    }

    pub fn choose_destination(&mut self, destination: Destination) {
        if let Some(first) = self.downloads.front_mut().filter(|first| first.is_in_doubt) {
            (first.destination, first.is_in_doubt) = (Some(destination), false);
        }
    }

    pub fn cancel(&mut self) {
        self.downloads.pop_front();
    }
}

/// The class that has the most of these pupils, if that is most of them.
fn class_for(desk: &Desk, download: &Download) -> Option<Id> {
    let open = desk.id_of(ThingKind::Class);
    let classes = desk.work.of_kind(ThingKind::Class);
    let known = classes.iter().filter_map(|listed| {
        Some((
            listed.thing.class()?.knows(&download.roll),
            Some(listed.id) == open,
            listed.id,
        ))
    });
    let best = known
        .max()
        .filter(|(known, ..)| 2 * known > download.roll.arrivals.len());
    let is_waiting = desk.class().is_some_and(|class| class.pupils.is_empty());
    let aimed = open.filter(|_| download.is_aimed);
    aimed
        .filter(|_| is_waiting)
        .or(best.map(|(.., id)| id))
        .or(aimed)
}

impl ClassScreen {
    pub(crate) fn take_download(
        &mut self,
        roll: Roll,
        sheet: Option<(String, String)>,
        is_aimed: bool,
    ) {
        let download = Download {
            roll,
            sheet,
            is_aimed,
            is_in_doubt: false,
            destination: None,
            place: None,
            hand_ins: Vec::new(),
        };
        self.intake.downloads.push_back(download);
    }

    pub(super) fn read_on(&mut self, desk: &mut Desk) -> Result<(), String> {
        if !desk.work.is_failing() {
            self.intake
                .held
                .iter()
                .for_each(|&zip| desk.work.files.let_go(zip));
            self.intake
                .held
                .retain(|&zip| desk.work.files.get(zip).is_some());
        }
        let is_reading = self.intake.is_reading(desk);
        let Some(mut download) = self.intake.downloads.pop_front_if(|_| is_reading) else {
            return Ok(());
        };
        download.place = download.place.or_else(|| self.settle(desk, &mut download));
        if let Some((class, task)) = download.place {
            self.read_a_slice(desk, &mut download, class)?;
            if download.hand_ins.len() == download.roll.arrivals.len() {
                return self.join(desk, download, class, task);
            }
        }
        self.intake.downloads.push_front(download);
        Ok(())
    }

    /// Opens the class that it goes to. None if the teacher must be asked.
    fn settle(&mut self, desk: &mut Desk, download: &mut Download) -> Option<(Id, Id)> {
        if download.destination.is_none() {
            let found = class_for(desk, download);
            found.into_iter().for_each(|id| desk.put_on_screen(id));
            download.destination = match found.and(desk.class()) {
                Some(class) => class.destination_of(&download.roll, self.task_in(class)),
                None => Some(Destination::NewClass),
            };
            download.is_in_doubt = download.destination.is_none();
        }
        let name = download.roll.name.as_deref();
        let class = match (download.destination?, desk.id_of(ThingKind::Class)) {
            (Destination::Task(_) | Destination::NewTask, Some(open))
                if desk.work.is_in_list(open) =>
            {
                open
            }
            _ => new_class(desk, name),
        };
        desk.work.join(class);
        match download.destination? {
            Destination::Task(task) => Some((class, task)),
            _ => Some((class, desk.fresh_id())),
        }
    }

    fn read_a_slice(
        &mut self,
        desk: &mut Desk,
        download: &mut Download,
        class: Id,
    ) -> Result<(), String> {
        let before = self.intake.held_bytes(desk);
        for arrival in download.roll.arrivals[download.hand_ins.len()..]
            .iter()
            .take(PUPILS_IN_A_SLICE)
        {
            let hand_in = arrival.opened().stored(&mut desk.work.files)?;
            let new = Vec::from_iter(
                hand_in
                    .zips
                    .iter()
                    .copied()
                    .filter(|zip| !self.intake.held.contains(zip)),
            );
            self.intake.held.extend(new);
            download.hand_ins.push(hand_in);
            if self.intake.held_bytes(desk) > before + BYTES_IN_A_SLICE {
                break;
            }
        }
        // They are saved with the class, so it is saved even if it has had them before.
        amend(desk, class, |class| class.stored.extend(&self.intake.held));
        desk.work.touch(class);
        Ok(())
    }

    fn join(
        &mut self,
        desk: &mut Desk,
        download: Download,
        id: Id,
        task: Id,
    ) -> Result<(), String> {
        let Download {
            roll,
            hand_ins,
            sheet,
            ..
        } = download;
        let mut joined = Joined::default();
        let mut is_late = false;
        let latest_own = desk
            .catalogue
            .homeworks
            .last()
            .filter(|file| {
                !course::stage::Catalogue::built_in()
                    .homeworks
                    .contains(file)
            })
            .cloned();
        edit(desk, id, "adding hand-ins", Gesture::Click, |class| {
            let known = class.task(task);
            is_late = known.is_some_and(|task| !task.hand_ins.is_empty());
            let last = known
                .or(class.tasks.last())
                .map(|task| task.homework.clone())
                .or(latest_own.map(Homework::Checks));
            if !is_late {
                class.set_task(task, Homework::likeliest(&roll, last.as_ref()));
            }
            joined = class.join(task, &roll, hand_ins);
        })?;
        if desk.id_of(ThingKind::Class) != Some(id) {
            return Ok(());
        }
        self.task = Some(task);
        if is_late {
            tell_of(&joined, desk);
        } else {
            self.tab = ClassTab::Marks;
        }
        sheet.map_or(Ok(()), |(name, text)| self.take_list(desk, &name, &text))
    }

    /// A service's own sheet is kept too, to be filled in.
    pub(crate) fn take_list(
        &mut self,
        desk: &mut Desk,
        name: &str,
        text: &str,
    ) -> Result<(), String> {
        let (sheet, list) = (ServiceSheet::read(text), class_list::read(text)?);
        let id = desk
            .id_of(ThingKind::Class)
            .unwrap_or_else(|| new_class(desk, None));
        let mut class = desk.class().cloned().unwrap_or_default();
        let open = self
            .task_in(&class)
            .map(|task| (task.id, task.homework.clone()));
        let (task, homework) = open.unwrap_or_else(|| (desk.fresh_id(), Homework::default()));
        class.set_task(task, homework);
        match &sheet {
            Some(sheet) => {
                sheet.enrol(&mut class, task)?;
                let file = desk.work.files.add(text.as_bytes().into());
                class
                    .task_mut(task)
                    .into_iter()
                    .for_each(|task| task.sheet = Some((name.into(), file)));
                class.stored.insert(file);
                amend(desk, id, |class| _ = class.stored.insert(file));
            }
            None => class.take_list(task, &list),
        }
        edit(desk, id, "taking a class list", Gesture::Click, |own| {
            *own = class
        })?;
        desk.dialog
            .take_if(|dialog| *dialog != crate::Dialog::SendBack);
        let kept = if sheet.is_some() {
            " Send marks back fills this sheet in."
        } else {
            ""
        };
        desk.offer_undo(&format!(
            "The class list has {}.{kept}",
            counted(list.len(), "pupil")
        ));
        Ok(())
    }
}

fn tell_of(joined: &Joined, desk: &mut Desk) {
    let register = desk
        .class()
        .map(|class| class.register(class.names_hidden))
        .unwrap_or_default();
    let sentence = |(pupils, deed): (&[Id], &str)| match pupils {
        [] => None,
        [only] => register
            .iter()
            .find(|(pupil, _)| pupil.id == *only)
            .map(|(_, name)| format!("{name} has {deed}.")),
        several => Some(format!("{} pupils have {deed}.", several.len())),
    };
    let news = [
        (&joined.first_time[..], "handed in"),
        (&joined.again[..], "handed in again"),
        (
            &joined.stale[..],
            "handed in newer work than this, which stays",
        ),
    ];
    match Vec::from_iter(news.into_iter().filter_map(sentence))
        .join(" ")
        .as_str()
    {
        "" => desk.tell("There is nothing new in it."),
        news if joined.first_time.is_empty() && joined.again.is_empty() => desk.tell(news),
        news => desk.offer_undo(news),
    }
}
