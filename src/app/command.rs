//! Everything that a user can ask for. `names.rs` gives the labels and keys.

use super::checks::checklist::CheckCommand;
use super::learn::command::LearnCommand;
use super::my_game::command::GameCommand;
use super::{Outgoing, Tool};
use crate::marking::Homework;
use crate::work::Screen;
use base::input::{Input, Key};
use course::feel::Shade;
use course::level::{self, Draft};
use course::listing::LineId;
use course::sim::grid::Map;
use course::sim::{Edit, Knob, Point, Series};
use course::stage::Overlay;
use course::timeline::{Event, Role};

/// A box in which a number is typed.
#[derive(Clone, Debug, PartialEq)]
pub enum NumberBox {
    Constant(String),
    /// In the feel row with this id.
    Row(u32, Knob),
}

/// The two cells of words in a feel row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Words {
    Felt,
    Suits,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Keys,
    About,
    StartFresh,
    Export,
    HandIn,
    Share(String),
    /// Text to copy by hand, where the browser will not do it for us.
    Copy(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    // Getting about.
    Show(Screen),
    PickStage(String),
    /// A number key, counting from 0: a stage, a lesson, a choice, a fix or a feel row.
    Digit(usize),
    OpenDialog(Dialog),
    CloseDialog,
    CloseNotice,

    // The history, and visits.
    Undo,
    Redo,
    Reset,
    StartFresh,
    /// No button is down and nothing is being typed, so a drag or some typing is over.
    Release,
    KeepVisit,
    LeaveVisit,
    ResumeVisit(u32),
    AddSpareWork(usize),

    // Changing the game.
    SetConstants(Vec<(String, f64)>),
    /// A feature, a bug or a brain.
    Switch(Edit),
    Carry(Point),
    MoveStart(Point),
    MoveSkeleton(usize, Point),
    PaintMap(Map),
    TypeMap(String),
    /// The text so far. Enter takes it, and so does any other command.
    TypeNumber(NumberBox, String),
    EnterNumber,
    CancelNumber,

    // Playing, and time.
    Press(Key),
    Hold(Input),
    PlayOrPause,
    Restart,
    SkipToEnd,
    FrameBack,
    FrameOn,
    LineBack,
    LineOn,
    EventBack,
    EventOn,
    Seek(usize),
    SetSpeed(f64),
    PauseWhen(Event),
    ClickLine(LineId),
    ForgetLines,
    ToggleOtherRun(Role),
    FirstDifference,

    // What is shown.
    ToggleOverlay(Overlay),
    TogglePlot(Series),
    TogglePlots,
    ToggleTable,
    ToggleSideBySide,
    ToggleWholeWindow,
    ToggleCode,
    ToggleWholeFile,
    ToggleSliders,
    ToggleProjector,
    ToggleBlank,
    ToggleMapText,
    Watch(Option<usize>),
    SetExpansions(usize),
    FocusGravity,
    LargerText,
    SmallerText,
    ToggleDark,
    ToggleClicker,
    ToggleTouchButtons,

    // Lessons.
    NextStep,
    PreviousStep,
    ListLessons,
    OpenLesson(String, usize),
    GoToStep(usize),
    /// To a step of another lesson, with a way back.
    Detour(String, usize),
    /// To what a step's `open` names.
    Follow(String),
    Choose(usize),
    SetHands(usize, u32),
    ToggleCounting,
    ClearCounts,
    ToggleTeacherNotes,
    TryFix(usize),
    PrintQuestions,
    Turn(TurnCommand),

    // The feel lab. Rows go by their ids.
    AddRow,
    PlayRow(u32),
    StarRow(u32),
    Describe(u32, Words, String),
    MoveRow(u32, isize),
    DeleteRow(u32),
    SetName(String),
    WatchRace,
    RaceOnMyKeys,
    ToggleJumpColumns,
    ToggleMeasures,
    ToggleFeelMap,
    SetShade(Shade),
    TakeRows(usize),
    /// One of the opened tables, or the user's own again.
    ReadTable(Option<usize>),
    CloseTables,
    SaveTablePage,
    SaveTableCsv,
    CopyTable,
    CopyKeeper,

    // The level workshop.
    PlayLevel,
    DrawLevel,
    PickTool(Tool),
    PickTask(level::Task),
    Select(Option<level::Place>),
    Draw(Draft),
    StartFrom(Draft),
    TypeLevel(String),
    DeleteSelected,
    ShowRoute(usize),
    CopyLevel,
    SaveLevelPicture,

    // My game.
    Game(GameCommand),
    Check(CheckCommand),

    // Teaching a skeleton.
    Learn(LearnCommand),

    // The class.
    SetHomework(Homework),
    /// A pupil's place in the class, and the remark whose frame is wanted.
    OpenPupil(usize, Option<usize>),
    ToggleNames,
    ShowClassTables,
    SaveMarkbook,
    SaveSlips,
    CloseClass,

    // In and out.
    AskForFiles,
    AskForFolder,
    HandIn,
    Paste(String),
    OpenLink(String),
    SaveAs,
    Share,
    CopyLink,
    Export {
        probes: bool,
    },
    CopyCode,
    SaveTrace,
    SaveView,
    /// The window's pixels, which `SaveView` asked for.
    SaveViewPng(Vec<u8>),
    SaveInDownloads(Outgoing),
}

/// What can be asked for in a "Your turn" step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurnCommand {
    /// Opens the editor on the pupil's game, or with none on the course's code so far.
    Type,
    StartFromCourse,
    StopTyping,
    StartOrStopTimer,
    AddMinute,
    ResetTimer,
}

impl Command {
    /// The window sends these by itself, whether or not the user has done anything.
    pub fn is_passive(&self) -> bool {
        matches!(self, Self::Release | Self::Hold(_) | Self::Select(_))
    }
}
