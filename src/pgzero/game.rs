//! A program in play.

use python::tokens;
use std::cell::OnceCell;
use std::rc::Rc;

use super::computer::Computer;
use super::input::InputEvent;
use super::library::LIBRARY;
use super::native::arguments::{call_library, tuple_of};
use super::native::state::{Happening, LibraryState, happenings, state, tell};
use super::paint::{Effort, StandInSizes};
use super::program::Program;
use super::sound::Voice;
use python::{Fault, FaultKind, Machine, NoFolder, Progress, Value};

const LOOP: &str = "pgzero.game";
/// For a trial run of the top level.
const STEPS_TO_CHOOSE_SIZES: i64 = 200_000;
/// Painting this many takes about as long as one of the interpreter's steps.
const PIXELS_PER_STEP: u64 = 2;
const NO_HELPER: &str = "The program uses subrect, but does not import pgzhelper. platlab crops, scales and \
    flips as pgzhelper does. Pygame Zero by itself ignores all three.";

thread_local! {
    /// A machine with the library loaded, which every game starts as a clone of.
    static FRESH: OnceCell<Machine> = const { OnceCell::new() };
    /// The same with the sprite helper, which takes longer to compile than a pupil's program.
    static WITH_HELPER: OnceCell<Machine> = const { OnceCell::new() };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The frame is complete.
    Done,
    /// The slice is used up, and `run` goes on from here.
    Paused,
    /// An observer stopped it. It can be looked at, but cannot go on.
    Stopped,
    /// The program called `exit()`.
    Quit,
}

#[derive(Clone)]
enum GamePhase {
    /// The file's own lines, down to `pgzrun.go()`.
    Loading,
    Running,
    Between,
    Ended(Result<Status, Box<Fault>>),
}

/// A snapshot is a clone, at any moment, and plays on identically.
#[derive(Clone)]
pub struct ZeroGame {
    pub(super) machine: Machine,
    main: usize,
    frame: u64,
    phase: GamePhase,
    /// The library's function for one frame.
    play_frame: Value,
}

fn with_modules(mut machine: Machine, modules: &[&str]) -> Machine {
    for module in modules {
        machine
            .import_now(module)
            .expect("the tests load the library");
    }
    machine.prepare_for_cloning();
    machine
}

fn fresh_machine(program: &Program) -> Machine {
    let start = || {
        with_modules(
            Machine::new(&LIBRARY, Rc::new(NoFolder)),
            &["random", "pgzero.builtins", "pgzrun"],
        )
    };
    let fresh = || FRESH.with(|fresh| fresh.get_or_init(start).clone());
    if program.source.contains("pgzhelper") && program.folder.read("pgzhelper.py").is_none() {
        return WITH_HELPER.with(|kept| {
            kept.get_or_init(|| with_modules(fresh(), &["pgzhelper"]))
                .clone()
        });
    }
    fresh()
}

fn loop_function(machine: &Machine, name: &str) -> Value {
    let function = machine
        .find_module(LOOP)
        .and_then(|module| machine.global(module, name));
    function.unwrap_or_default()
}

impl ZeroGame {
    /// Compiles the program, and runs none of it. Frame 0, its top level, is ready to `run`.
    pub fn load(program: &Program) -> Result<Self, Box<Fault>> {
        let mut machine = fresh_machine(program);
        machine.set_folder(program.folder.clone());
        machine.refill();
        let top_level = machine.load_main(&program.file, &program.source)?;
        let main = machine
            .find_module("__main__")
            .expect("it has just been loaded");
        state(&mut machine).computer = program.computer;
        let needs_helper = program.forgets_helper();
        if needs_helper {
            tell(&mut machine, Happening::Assumed(NO_HELPER.into()));
        }
        let settings = [needs_helper.into(), program.seed.into()];
        machine.or_fault(|machine| call_library(machine, LOOP, "_prepare", &settings))?;
        machine.start_call(top_level, &[])?;
        let play_frame = loop_function(&machine, "_frame");
        state(&mut machine).kept.push(play_frame);
        let mut game = Self {
            machine,
            main,
            frame: 0,
            phase: GamePhase::Loading,
            play_frame,
        };
        if program.computer.sizes.is_none() && program.folder.list("images").is_none() {
            state(&mut game.machine).computer.sizes = Some(game.sizes_that_suit());
        }
        Ok(game)
    }

    /// A game that is played with the class's huge skeleton as it is was written for a smaller picture.
    fn sizes_that_suit(&self) -> StandInSizes {
        let mut trial = self.clone();
        trial.run(STEPS_TO_CHOOSE_SIZES).ok();
        let actors = if trial.has_stand_ins() {
            trial.actors()
        } else {
            Vec::new()
        };
        let mut pictures = actors.iter().filter_map(|actor| actor.picture.as_ref());
        match pictures.any(|it| it.is_the_whole_skeleton_sheet()) && !trial.keys_used().is_empty() {
            true => StandInSizes::ReadyMade,
            false => StandInSizes::Course,
        }
    }

    /// With the sizes that were chosen.
    pub fn computer(&self) -> Computer {
        let state = self.machine.state::<LibraryState>();
        state.map(|state| state.computer).unwrap_or_default()
    }

    pub fn has_stand_ins(&self) -> bool {
        self.machine
            .state()
            .is_some_and(|state: &LibraryState| state.has_stand_ins)
    }

    pub fn voices(&self) -> impl Iterator<Item = &Voice> {
        let state = self.machine.state::<LibraryState>();
        state
            .into_iter()
            .flat_map(|state| state.voices.iter().flatten())
    }

    /// It falls as a frame is played, by its steps and by the pixels that it has had painted.
    pub fn work_left(&self) -> i64 {
        let painted = self
            .machine
            .state()
            .map_or(0, |state: &LibraryState| state.effort.painted);
        self.machine.steps_left().max(0) - (painted / PIXELS_PER_STEP) as i64
    }

    /// Loads the program, and runs the whole of frame 0.
    pub fn start(program: &Program) -> Result<Self, Box<Fault>> {
        let mut game = Self::load(program)?;
        game.finish().map(|_| game)
    }

    /// Plays one whole frame.
    pub fn step(&mut self, inputs: &[InputEvent]) -> Result<Status, Box<Fault>> {
        self.begin_frame(inputs);
        self.finish()
    }

    /// Makes the next frame ready to `run`. It does nothing unless the last one is done.
    pub fn begin_frame(&mut self, inputs: &[InputEvent]) {
        if !matches!(self.phase, GamePhase::Between) {
            return;
        }
        self.frame += 1;
        let machine = &mut self.machine;
        machine.refill();
        state(machine).effort = Effort {
            frame: self.frame,
            ..Effort::default()
        };
        let inputs: Vec<_> = inputs
            .iter()
            .map(|&input| as_tuple(machine, input))
            .collect();
        let inputs = if inputs.is_empty() {
            Value::None
        } else {
            machine.new_list(inputs)
        };
        self.phase = match machine.start_call(self.play_frame, &[inputs]) {
            Ok(()) => GamePhase::Running,
            Err(fault) => GamePhase::Ended(Err(fault)),
        };
    }

    /// Runs the rest of this frame.
    pub fn finish(&mut self) -> Result<Status, Box<Fault>> {
        self.run(i64::MAX)
    }

    /// Runs this frame for about `slice` steps. Once the game has ended, it says again how.
    pub fn run(&mut self, slice: i64) -> Result<Status, Box<Fault>> {
        let progress = match &self.phase {
            GamePhase::Between => return Ok(Status::Done),
            GamePhase::Ended(how) => return how.clone(),
            GamePhase::Loading | GamePhase::Running => self.machine.run(slice),
        };
        let is_loading = matches!(self.phase, GamePhase::Loading);
        let how = match progress {
            Ok(Progress::Paused) => return Ok(Status::Paused),
            Ok(Progress::Done(_)) if is_loading => return self.open_window(slice),
            Ok(Progress::Stopped) if is_loading && state(&mut self.machine).started => {
                return self.open_window(slice);
            }
            Ok(Progress::Done(_)) => {
                self.phase = GamePhase::Between;
                return Ok(Status::Done);
            }
            Ok(Progress::Stopped) => Ok(Status::Stopped),
            Err(fault) if fault.kind == FaultKind::Crash && fault.class == "SystemExit" => {
                Ok(Status::Quit)
            }
            Err(fault) => Err(self.placed(fault)),
        };
        self.phase = GamePhase::Ended(how.clone());
        how
    }

    fn open_window(&mut self, slice: i64) -> Result<Status, Box<Fault>> {
        state(&mut self.machine).started = true;
        let start = loop_function(&self.machine, "_start");
        self.phase = match self.machine.start_call(start, &[]) {
            Ok(()) => GamePhase::Running,
            Err(fault) => GamePhase::Ended(Err(fault)),
        };
        self.run(slice)
    }

    /// A fault in the loop itself is about a hook or the window's size, so it goes on the line that made that.
    fn placed(&self, mut fault: Box<Fault>) -> Box<Fault> {
        let Some((file, source)) = self.machine.file_of(self.main).filter(|_| fault.line == 0)
        else {
            return fault;
        };
        let culprit = self
            .machine
            .global(self.machine.find_module(LOOP).unwrap_or(0), "_in_hand");
        let name = culprit
            .and_then(|name| self.machine.text(name))
            .unwrap_or_default();
        let makes_it = |line: &str| {
            let rest = line
                .strip_prefix("def ")
                .unwrap_or(line)
                .trim_start_matches(char::is_whitespace);
            !line.starts_with(char::is_whitespace)
                && rest.starts_with(name)
                && tokens::first_word(rest) == name
        };
        let lines = source.lines().zip(1..);
        fault.line = lines
            .filter(|(line, _)| makes_it(line))
            .last()
            .map_or(1, |(_, number)| number);
        fault.file = file.to_owned();
        fault
    }

    /// The frame that is running, or was the last to. The program's top level is frame 0.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// What ended the game, if a fault did. The machine is as it was at that moment.
    pub fn fault(&self) -> Option<&Fault> {
        match &self.phase {
            GamePhase::Ended(Err(fault)) => Some(fault),
            _ => None,
        }
    }

    /// The prints, sounds and so on since the last call, in order. Take them after each frame.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(happenings(&mut self.machine))
    }

    /// Whether point and box tests are among the happenings.
    pub fn report_tests(&mut self, wanted: bool) {
        state(&mut self.machine).reports_tests = wanted;
    }

    /// For variables, calls and observers.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The main file's place among the machine's modules.
    pub fn main(&self) -> usize {
        self.main
    }
}

/// As `_frame` in `lib/game.py` takes it: the hook's number, a key or button, a place and a step.
fn as_tuple(machine: &mut Machine, input: InputEvent) -> Value {
    let (hook, code, place, step) = match input {
        InputEvent::KeyDown(key) => (0, key.0, None, None),
        InputEvent::KeyUp(key) => (1, key.0, None, None),
        InputEvent::MouseMove { to, by } => (2, 0, Some(to), Some(by)),
        InputEvent::MouseDown { at, button } => (3, button.into(), Some(at), None),
        InputEvent::MouseUp { at, button } => (4, button.into(), Some(at), None),
    };
    let [place, step] =
        [place, step].map(|pair| pair.map_or(Value::None, |pair| tuple_of(machine, pair)));
    machine.new_tuple([Value::Int(hook), Value::Int(code.into()), place, step])
}
