//! What a teacher can ask of a class.

use strum::{Display, EnumIter};

use super::{ClassScreen, amend, edit};
use crate::desk::{Desk, Gesture};
use crate::marking::{Choice, Class, Destination, Homework, MarkResult, Rule, Task};
use crate::screens::AnyScreen;
use crate::work::{Id, ThingKind};

const MOST_LETTERS_IN_A_NAME: usize = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumIter)]
pub enum ClassTab {
    #[default]
    Marks,
    #[strum(to_string = "One by one")]
    OneByOne,
    Scoring,
    Pupils,
    Progress,
}

/// None goes back to platlab's own.
#[derive(Clone, Debug, PartialEq)]
pub enum SayChange {
    Result(Option<MarkResult>),
    Check(String, Option<bool>),
    Score(Option<u32>),
    Words(Option<String>),
    Comment(String),
    /// It stands for the work and the homework that are here now.
    Keep,
    /// All but the comment, or all of a say that is waiting.
    Withdraw,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ClassCommand {
    Show(ClassTab),
    ShowTask(Id),
    Review(Id),
    ToggleNames,

    // The answers to a question about what was dropped.
    ChooseAssignment(String),
    DropInto(Destination),
    DropNothing,

    NewTask,
    RemoveTask,
    SetHomework(Homework),
    MarkAgain,
    SetRule(String, Rule),
    /// The title of a slip, and the comment for all who have it.
    CommentOnGroup(String, String),
    Say(Id, SayChange),

    TakeList(String),
    RenamePupil(Id, String),
    MergePupils {
        from: Id,
        into: Id,
    },
    KeepApart(Id),
    RemovePupil(Id),
    ChooseFile(Id, Option<Choice>),
    GoBackToEarlierWork(Id),

    SaveMarkbook,
    SaveSlips,
    SaveFeedback,
    /// With the marks in this one of its columns of grades.
    SaveSheet(usize),
}

impl SayChange {
    fn step(&self) -> (&'static str, Gesture) {
        match self {
            Self::Words(Some(_)) => ("changing a slip's words", Gesture::Continuous),
            Self::Comment(_) => ("typing a comment", Gesture::Continuous),
            Self::Score(Some(_)) => ("changing a score", Gesture::Continuous),
            _ => ("changing a mark", Gesture::Click),
        }
    }

    /// `shown` is the result that the teacher has in front of them.
    fn apply(self, task: &mut Task, pupil: Id, shown: Option<MarkResult>) {
        match self {
            Self::Result(result) => task.change_say(pupil, |say| say.result = result),
            Self::Check(check, passed) => task.change_say(pupil, |say| {
                say.checks.remove(&check);
                say.checks.extend(passed.map(|passed| (check, passed)));
            }),
            Self::Score(score) => task.change_say(pupil, |say| {
                say.score = score;
                // A score must not come to stand beside a result that it was not given for.
                if score.is_some() && matches!(shown, Some(MarkResult::Done | MarkResult::NotYet)) {
                    say.result = shown;
                }
            }),
            Self::Words(words) => task.change_say(pupil, |say| say.words = words),
            Self::Comment(comment) => task.change_say(pupil, |say| say.comment = comment),
            Self::Keep => task.keep_say(pupil),
            Self::Withdraw => task.change_say(pupil, |say| *say = say.only_comment()),
        }
    }
}

fn edit_class(
    desk: &mut Desk,
    label: &str,
    gesture: Gesture,
    change: impl FnOnce(&mut Class),
) -> Result<(), String> {
    desk.id_of(ThingKind::Class)
        .map_or(Ok(()), |id| edit(desk, id, label, gesture, change))
}

fn merge(desk: &mut Desk, from: Id, into: Id) -> Result<(), String> {
    let register = desk
        .class()
        .map(|class| class.register(class.names_hidden))
        .unwrap_or_default();
    let [gone, kept] = [from, into].map(|id| {
        register
            .iter()
            .find(|(pupil, _)| pupil.id == id)
            .map_or(String::new(), |(_, name)| name.clone())
    });
    edit_class(desk, "making two pupils one", Gesture::Click, |class| {
        class.merge(from, into)
    })?;
    desk.offer_undo(&format!("The work of {gone} is now that of {kept}."));
    Ok(())
}

impl ClassScreen {
    pub(crate) fn carry_out(
        &mut self,
        desk: &mut Desk,
        command: ClassCommand,
    ) -> Result<(), String> {
        self.follow_work(desk);
        let done = self.do_as_asked(desk, command);
        self.follow_work(desk);
        done
    }

    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    fn do_as_asked(&mut self, desk: &mut Desk, command: ClassCommand) -> Result<(), String> {
        use ClassCommand::*;
        use Gesture::{Click, Continuous};
        match command {
            Show(tab) => self.tab = tab,
            ShowTask(id) => self.task = Some(id),
            Review(pupil) => { self.tab = ClassTab::OneByOne; self.follow_work(desk); self.review.go_to(pupil) }
            ToggleNames => desk.id_of(ThingKind::Class).into_iter().for_each(|id| amend(desk, id, |class| class.names_hidden ^= true)),

            ChooseAssignment(name) => self.intake.choose_assignment(&name)?,
            DropInto(destination) => self.intake.choose_destination(destination),
            DropNothing => self.intake.cancel(),

            NewTask => self.new_task(desk)?,
            RemoveTask => self.remove(desk, &command, "removing a homework", "The homework is removed, with its marks.")?,
            SetHomework(homework) => { homework.check(&desk.catalogue)?; self.edit_task(desk, "choosing the homework", Click, |task| task.choose_homework(homework))? }
            MarkAgain => self.mark_again(desk),
            SetRule(check, rule) => self.edit_task(desk, "changing the scoring", Continuous, |task| _ = task.rules.insert(check, rule))?,
            CommentOnGroup(title, text) => self.edit_task(desk, "typing a group's comment", Continuous, |task| { task.comments.insert(title, text); task.comments.retain(|_, text| !text.is_empty()) })?,
            Say(pupil, change) => self.have_say(desk, pupil, change)?,

            TakeList(text) => self.take_list(desk, "grades.csv", &text)?,
            RenamePupil(id, name) => edit_class(desk, "renaming a pupil", Continuous, |class| class.pupil_mut(id).into_iter().for_each(|pupil| (pupil.name, pupil.is_nameless) = (name.chars().take(MOST_LETTERS_IN_A_NAME).collect(), false)))?,
            MergePupils { from, into } => merge(desk, from, into)?,
            KeepApart(id) => edit_class(desk, "keeping two pupils apart", Click, |class| class.pupil_mut(id).into_iter().for_each(|pupil| pupil.is_settled = true))?,
            RemovePupil(_) => self.remove(desk, &command, "removing a pupil", "The pupil is removed, with all their work.")?,
            ChooseFile(pupil, choice) => self.edit_task(desk, "picking a file", Click, |task| { task.choices.remove(&pupil); task.choices.extend(choice.map(|choice| (pupil, choice))) })?,
            GoBackToEarlierWork(pupil) => self.edit_task(desk, "picking a hand-in", Click, |task| task.go_back(pupil))?,

            SaveMarkbook | SaveSlips | SaveFeedback | SaveSheet(_) => self.send(desk, &command)?,
        }
        Ok(())
    }

    fn edit_task(
        &self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Task),
    ) -> Result<(), String> {
        edit_class(desk, label, gesture, |class| {
            if let Some(task) = class.task_mut(self.sheets.book.task) {
                change(task);
            }
        })
    }

    fn have_say(&self, desk: &mut Desk, pupil: Id, change: SayChange) -> Result<(), String> {
        let (label, gesture) = change.step();
        let shown = self.sheets.book.row(pupil).and_then(|row| row.result);
        self.edit_task(desk, label, gesture, |task| {
            change.apply(task, pupil, shown)
        })
    }

    fn new_task(&mut self, desk: &mut Desk) -> Result<(), String> {
        let (id, homework) = (desk.fresh_id(), self.sheets.book.homework.clone());
        (self.task, self.tab) = (Some(id), ClassTab::Marks);
        edit_class(desk, "adding a homework", Gesture::Click, |class| {
            class.set_task(id, homework)
        })
    }

    fn remove(
        &self,
        desk: &mut Desk,
        removal: &ClassCommand,
        label: &str,
        news: &str,
    ) -> Result<(), String> {
        desk.dialog = None;
        edit_class(desk, label, Gesture::Click, |class| {
            self.remove_from(class, removal)
        })?;
        desk.offer_undo(news);
        Ok(())
    }

    /// Takes out the pupil or the homework that the command removes, and leaves nothing of their work.
    pub(super) fn remove_from(&self, class: &mut Class, command: &ClassCommand) {
        match command {
            ClassCommand::RemovePupil(pupil) => class.remove(*pupil),
            _ => class.tasks.retain(|task| task.id != self.sheets.book.task),
        }
        class.forget_unused();
    }

    fn mark_again(&mut self, desk: &mut Desk) {
        let open = self.sheets.book.task;
        let Some(id) = desk.id_of(ThingKind::Class) else {
            return;
        };
        amend(desk, id, |class| {
            for (key, ..) in Vec::from_iter(class.papers().filter(|(_, task, _)| *task == open)) {
                class.marks.remove(&key);
            }
        });
    }
}
