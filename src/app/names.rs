//! The one list of commands' labels and keys. Menus, buttons, shortcuts and the list of keys come from it.

use course::sim::Knob;

use super::{CheckCommand, Command, Dialog, GameCommand, LearnCommand, TurnCommand, WhyCommand};
use crate::ClassCommand;
use crate::FeelCommand;
use crate::LessonCommand;
use crate::LevelCommand;
use crate::WorkCommand;
use crate::work::Screen;

pub struct Named {
    pub command: Command,
    pub label: &'static str,
    /// The first is the one that is shown.
    pub keys: &'static [&'static str],
}

const fn named(command: Command, label: &'static str, keys: &'static [&'static str]) -> Named {
    Named {
        command,
        label,
        keys,
    }
}

#[rustfmt::skip]
pub static NAMED: &[Named] = &[
    named(Command::PlayOrPause, "Play or pause", &["P", "Ctrl+Enter"]),
    named(Command::FrameBack, "One frame back", &["J"]),
    named(Command::FrameOn, "One frame on", &["L"]),
    named(Command::LineBack, "One line back", &["U"]),
    named(Command::LineOn, "One line on", &["O"]),
    named(Command::Game(GameCommand::StepOver), "One line on, over calls", &["I"]),
    named(Command::Game(GameCommand::StepBackOver), "One line back, over calls", &["Y"]),
    named(Command::Game(GameCommand::Save), "Save", &["Ctrl+S"]),
    named(Command::EditListing, "Edit this code", &[]),
    named(Command::Check(CheckCommand::Toggle), "Check my game", &["Ctrl+K"]),
    named(Command::Why(WhyCommand::Point), "That's wrong", &["F4"]),
    named(Command::EventBack, "Previous event", &["N"]),
    named(Command::EventOn, "Next event", &["M"]),
    named(Command::Restart, "Restart", &["Home"]),
    named(Command::SkipToEnd, "Skip to the end", &["End"]),
    named(Command::NextStep, "Next step", &["PageDown"]),
    named(Command::PreviousStep, "Previous step", &["PageUp"]),
    named(Command::Undo, "Undo", &["Ctrl+Z"]),
    named(Command::Redo, "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"]),
    named(Command::Level(LevelCommand::DeleteSelected), "Delete the selected one", &["Delete", "Backspace"]),
    named(Command::FocusConstant(Knob::Gravity), "Type a new GRAVITY", &["G"]),
    named(Command::FocusConstant(Knob::MoveSpeed), "Type a new MOVE_SPEED", &["V"]),
    named(Command::FocusConstant(Knob::MaxFall), "Type a new MAX_FALL", &["X"]),
    named(Command::FocusConstant(Knob::JumpSpeed), "Type a new JUMP_SPEED", &["H"]),
    named(Command::FocusConstant(Knob::MonsterSpeed), "Type a new MONSTER_SPEED", &["Shift+M"]),
    named(Command::FocusConstant(Knob::ChaseAt), "Type a new CHASE_AT", &["Shift+C"]),
    named(Command::FocusConstant(Knob::GiveUpAt), "Type a new GIVE_UP_AT", &["Shift+G"]),
    named(Command::ToggleCode, "Code", &["C"]),
    named(Command::ToggleSliders, "Sliders", &["T"]),
    named(Command::ToggleProjector, "Projector mode", &["F", "F11"]),
    named(Command::ToggleBlank, "Blank the screen", &["B", "."]),
    named(Command::LargerText, "Larger text", &["+", "="]),
    named(Command::SmallerText, "Smaller text", &["-"]),
    named(Command::OpenDialog(Dialog::Keys), "Keys", &["?", "/", "F1"]),
    named(Command::OpenDialog(Dialog::About), "About platlab", &[]),
    named(Command::OpenDialog(Dialog::StartFresh), "Start fresh…", &[]),
    named(Command::OpenDialog(Dialog::Export), "Export the game…", &[]),
    named(Command::CloseDialog, "Close", &[]),
    named(Command::CloseNotice, "Close the message", &[]),
    named(Command::Reset, "Reset", &[]),
    named(Command::StartFresh, "Clear everything", &[]),
    named(Command::KeepMoment, "Keep this moment", &[]),
    named(Command::CloseMoment, "Back to my stage", &[]),
    named(Command::OpenDialog(Dialog::Versions), "Earlier versions…", &[]),
    named(Command::OpenDialog(Dialog::EmptyBin), "Empty the bin…", &[]),
    named(Command::Work(WorkCommand::EmptyBin), "Delete them for good", &[]),
    named(Command::ForgetLines, "Forget the lines I clicked", &[]),
    named(Command::FirstDifference, "First difference", &[]),
    named(Command::TogglePlots, "Plot", &[]),
    named(Command::ToggleWholeWindow, "Close-up or whole window", &["Z"]),
    named(Command::ToggleSideBySide, "Side by side", &[]),
    named(Command::ToggleSound, "Sound", &[]),
    named(Command::OpenDialog(Dialog::GiveAway), "Give it away…", &[]),
    named(Command::CopyLesson, "Start my own from a copy…", &[]),
    named(Command::GiveAway, "Save my game as a web page", &[]),
    named(Command::ToggleDark, "Dark theme", &[]),
    named(Command::ToggleClicker, "Arrows and Space step the lesson", &[]),
    named(Command::ToggleTouchButtons, "On-screen game buttons", &[]),
    named(Command::Lesson(LessonCommand::ListLessons), "All lessons and challenges", &[]),
    named(Command::Lesson(LessonCommand::ToggleCounting), "Count a show of hands", &[]),
    named(Command::Lesson(LessonCommand::ClearCounts), "Clear this lesson's counts", &[]),
    named(Command::ToggleTeacherNotes, "Teacher's notes on the worksheets", &[]),
    named(Command::Lesson(LessonCommand::PrintQuestions), "Print the questions…", &[]),
    named(Command::Turn(TurnCommand::StopTyping), "See it working", &[]),
    named(Command::Turn(TurnCommand::StartOrStopTimer), "Start or stop the timer", &["K"]),
    named(Command::Turn(TurnCommand::AddMinute), "One more minute", &[]),
    named(Command::Turn(TurnCommand::ResetTimer), "Set the timer back", &[]),
    named(Command::Feel(FeelCommand::AddRow), "Add these sliders", &[]),
    named(Command::Feel(FeelCommand::WatchRace), "Watch them race", &[]),
    named(Command::Feel(FeelCommand::RaceOnMyKeys), "Race on my keys", &[]),
    named(Command::Feel(FeelCommand::ToggleMeasures), "Measure", &[]),
    named(Command::Feel(FeelCommand::ToggleJumpColumns), "Jumps", &[]),
    named(Command::Feel(FeelCommand::ToggleFeelMap), "Feel map", &[]),
    named(Command::Feel(FeelCommand::CloseTables), "Close them all", &[]),
    named(Command::Feel(FeelCommand::SaveTablePage), "Save a page to print", &[]),
    named(Command::Feel(FeelCommand::SaveTableCsv), "Save as CSV", &[]),
    named(Command::Feel(FeelCommand::CopyTable), "Copy the table", &[]),
    named(Command::Feel(FeelCommand::CopyKeeper), "Copy the keeper as Python", &[]),
    named(Command::Level(LevelCommand::PlayLevel), "Play it", &[]),
    named(Command::Level(LevelCommand::DrawLevel), "Back to drawing", &[]),
    named(Command::Level(LevelCommand::CopyLevel), "Copy as Python", &[]),
    named(Command::Level(LevelCommand::SaveLevelPicture), "Save a picture", &[]),
    named(Command::Learn(LearnCommand::Teach), "Teach", &["E"]),
    named(Command::Learn(LearnCommand::LetGo), "Let go", &["Q"]),
    named(Command::Learn(LearnCommand::Race), "Race the rule", &[]),
    named(Command::Learn(LearnCommand::Test), "Test for 10,000 frames", &[]),
    named(Command::Learn(LearnCommand::FindMistake), "Why did it fall?", &[]),
    named(Command::Learn(LearnCommand::ToggleAsking), "Stop at edges", &[]),
    named(Command::Learn(LearnCommand::DeleteAll), "Delete all the examples", &[]),
    named(Command::SaveExamples, "Save the examples as CSV", &[]),
    named(Command::Feel(FeelCommand::ReadTable(None)), "My table", &[]),
    named(Command::Show(Screen::Class), "Mark a class…", &[]),
    named(Command::Class(ClassCommand::ToggleNames), "Hide names", &[]),
    named(Command::ShowClassTables, "Feel map", &[]),
    named(Command::Class(ClassCommand::SaveMarkbook), "Save the markbook", &["Ctrl+M"]),
    named(Command::Class(ClassCommand::SaveSlips), "Save slips to print", &[]),
    named(Command::Class(ClassCommand::SaveFeedback), "Save slips for Moodle", &[]),
    named(Command::Class(ClassCommand::NewTask), "New homework", &[]),
    named(Command::Class(ClassCommand::MarkAgain), "Mark it again", &[]),
    named(Command::OpenDialog(Dialog::RemoveHomework), "Remove this homework…", &[]),
    named(Command::Class(ClassCommand::DropNothing), "Cancel", &[]),
    named(Command::OpenDialog(Dialog::SendBack), "Send marks back…", &[]),
    named(Command::OpenDialog(Dialog::ClassList(String::new())), "Class list…", &[]),
    named(Command::OpenDialog(Dialog::HandIn), "Hand in…", &[]),
    named(Command::HandIn, "Save my file", &[]),
    named(Command::AskForFiles, "Open…", &["Ctrl+O"]),
    named(Command::AskForFolder, "Open a folder…", &[]),
    named(Command::OpenDialog(Dialog::SaveEverything), "Save everything…", &["Ctrl+Shift+S"]),
    named(Command::SaveEverything, "Save it all as one file", &[]),
    named(Command::Share, "Share this moment…", &[]),
    named(Command::CopyLink, "Copy", &[]),
    named(Command::CopyCode, "Copy code", &[]),
    named(Command::SaveTrace, "Save as CSV", &[]),
    named(Command::SaveView, "Save this view as a picture", &[]),
];

impl Command {
    fn entry(&self) -> &'static Named {
        let entry = NAMED.iter().find(|named| named.command == *self);
        entry.expect("a command that is shown by its label is in NAMED")
    }

    pub fn label(&self) -> &'static str {
        self.entry().label
    }

    /// The label, with the key if there is one.
    pub fn tooltip(&self) -> String {
        match self.entry().keys.first() {
            Some(key) => format!("{} ({key})", self.label()),
            None => self.label().into(),
        }
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(&self) -> bool {
        use Command::*;
        matches!(
            self,
            FrameBack
                | FrameOn
                | LineBack
                | LineOn
                | EventBack
                | EventOn
                | Undo
                | Redo
                | Game(GameCommand::StepOver | GameCommand::StepBackOver)
        )
    }
}
