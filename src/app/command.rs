//! Everything that a user can ask for. `names.rs` gives the labels and keys.

use base::input::{Input, Key};
use course::learn::Sensor;
use course::listing::LineId;
use course::sim::grid::Map;
use course::sim::{Edit, Knob, Point, Series};
use course::stage::Overlay;
use course::timeline::{Event, Role};

use crate::work::{Id, Screen, ThingKind};
use crate::{
    CheckCommand, ClassCommand, FeelCommand, GameCommand, LearnCommand, LessonCommand,
    LevelCommand, Opening, Outgoing, TurnCommand, WhyCommand, WorkCommand,
};

/// A box in which a number is typed.
#[derive(Clone, Debug, PartialEq)]
pub enum NumberBox {
    Constant(String),
    /// In the feel row with this id.
    Row(u32, Knob),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Keys,
    About,
    StartFresh,
    SaveEverything,
    EmptyBin,
    Versions,
    /// With its text so far.
    ClassList(String),
    SendBack,
    RemovePupil(Id),
    RemoveHomework,
    /// A work file has this name in it, and the user has typed none.
    Whose(String),
    Export,
    GiveAway,
    HandOut(Id),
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
    NextStep,
    PreviousStep,
    /// To what a step's `open` names.
    Follow(String),
    /// A pupil of the class, and the remark whose frame is wanted.
    OpenPupil(Id, Option<usize>),
    ShowClassTables,

    // The history, and My work.
    Undo,
    Redo,
    Reset,
    StartFresh,
    /// No button is down and nothing is being typed, so a drag or some typing is over.
    Release,
    OpenThing(Id),
    NewThing(ThingKind),
    SaveThing(Id),
    KeepMoment,
    CloseMoment,

    // Changing the game.
    SetConstants(Vec<(String, f64)>),
    /// A feature, a bug or a brain.
    Switch(Edit),
    Carry(Point),
    MoveStart(Point),
    MoveSkeleton(usize, Point),
    ToggleSensor(Sensor),
    SetDepth(usize),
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
    /// The leaf whose examples are wanted, by its node.
    PickLeaf(Option<usize>),
    ShowExamples(bool),
    FocusConstant(Knob),
    LargerText,
    SmallerText,
    ToggleDark,
    ToggleSound,
    /// Between a game that was given away and the whole of platlab.
    ToggleGameOnly,
    ToggleClicker,
    ToggleTouchButtons,
    ToggleTeacherNotes,

    // Each screen's own.
    Learn(LearnCommand),
    Lesson(LessonCommand),
    Turn(TurnCommand),
    Feel(FeelCommand),
    Level(LevelCommand),
    Game(GameCommand),
    Check(CheckCommand),
    Why(WhyCommand),
    Work(WorkCommand),
    Class(ClassCommand),

    // In and out.
    OpenProgram(Box<Opening>),
    /// Opens the listing of the course's game as a program.
    EditListing,
    /// From the stage with this id, or from next to nothing.
    NewGame(Option<String>),
    GiveAway,
    /// A course, as a web page.
    HandOut(Id),
    CopyLesson,
    /// Says why a panel would not take something.
    Refuse(String),
    /// Another program in the folder of the game on show.
    RunFile(String),
    SaveExamples,
    /// The answer to `Dialog::Whose`.
    OpenWorkFile {
        is_own: bool,
    },
    AskForFiles,
    AskForFolder,
    /// What a hand-in is to hold of one kind.
    ChooseForHandIn(ThingKind, Option<Id>),
    /// The work that was made here under this other name is the user's own.
    TakeOverFrom(String),
    HandIn,
    Paste(String),
    OpenLink(String),
    SaveEverything,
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

impl Command {
    /// The window sends these by itself, whether or not the user has done anything.
    pub fn is_passive(&self) -> bool {
        matches!(
            self,
            Self::Release | Self::Hold(_) | Self::Level(LevelCommand::Select(_))
        )
    }
}
