//! One moment of a program in play.

use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::task::Poll;

use rustc_hash::FxHasher;
use strum::IntoEnumIterator;

use super::console::{Console, Voice};
use super::controls::{changes, code_of};
use super::trace::Trace;
use super::tracer::{Depth, MOST_OBSERVED_STEPS, Stopper, Tracer};
use crate::coverage::Coverage;
use crate::sources::{Sources, Spot};
use base::input::{Input, Key, Keys};
use pgzero::{Happening, Status, ZeroGame};
use python::{Fault, Folder, Observer};

const MOST_STEPS_FOR_AN_EXPRESSION: i64 = 200_000;

/// What every moment of a run shares.
struct Build {
    sources: Rc<Sources>,
    /// Compiled, and not yet run.
    loaded: Rc<ZeroGame>,
    names_the_mouse: bool,
    tracer: OnceCell<Tracer>,
    keys: OnceCell<Keys>,
    /// The last trace, with the story of its frame.
    traced: RefCell<Option<(u64, Depth, Rc<Trace>)>>,
}

/// What a frame did that is worth a mark on the timeline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Happened {
    pub printed: bool,
    pub sounded: bool,
    pub crashed: bool,
}

#[derive(Clone)]
pub struct Play {
    /// Most clones are only looked at.
    game: Rc<ZeroGame>,
    build: Rc<Build>,
    held: Input,
    /// A hash of all the input so far. Two moments of one build with the same story are the same.
    story: u64,
    is_mid_frame: bool,
    has_quit: bool,
    /// It has been asked for a frame after the one in which it ended.
    is_past_the_end: bool,
    steps_in_frame: i64,
    console: Console,
    assumed: Option<Rc<str>>,
}

impl Play {
    /// Compiles the main file. The first `step` is frame 0, its top level.
    pub fn load(sources: Sources, folder: Rc<dyn Folder>) -> Result<Self, Box<Fault>> {
        let loaded = ZeroGame::load(&sources.program(folder))?;
        let build = Build {
            names_the_mouse: sources
                .files
                .values()
                .any(|text| text.contains("mouse.get_")),
            sources: Rc::new(sources),
            loaded: Rc::new(loaded),
            tracer: OnceCell::new(),
            keys: OnceCell::new(),
            traced: RefCell::default(),
        };
        Ok(Self::of(Rc::new(build)))
    }

    fn of(build: Rc<Build>) -> Self {
        Self {
            game: build.loaded.clone(),
            build,
            held: Input::default(),
            story: 0,
            is_mid_frame: false,
            has_quit: false,
            is_past_the_end: false,
            steps_in_frame: 0,
            console: Console::default(),
            assumed: None,
        }
    }

    /// The same program before its first line.
    pub fn unstarted(&self) -> Self {
        Self::of(self.build.clone())
    }

    /// Whether both are moments of the very same text.
    pub fn is_same_build(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.build, &other.build)
    }

    pub fn game(&self) -> &ZeroGame {
        &self.game
    }

    fn game_mut(&mut self) -> &mut ZeroGame {
        Rc::make_mut(&mut self.game)
    }

    pub fn sources(&self) -> &Sources {
        &self.build.sources
    }

    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for (module, line, has_run) in self.game.machine().lines_run() {
            if let Some(spot) = self.spot(module, line) {
                coverage.note(spot, has_run);
            }
        }
        coverage
    }

    /// It stands still once the program has ended.
    pub fn frame(&self) -> usize {
        self.game.frame() as usize
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.game.fault()
    }

    /// Whether the program called `exit()`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The prompt, if it has stopped at an `input()`.
    pub fn question(&self) -> Option<&str> {
        self.fault().and(self.game.machine().question())
    }

    pub fn has_ended(&self) -> bool {
        self.has_quit || self.fault().is_some()
    }

    pub fn is_past_the_end(&self) -> bool {
        self.is_past_the_end
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The first thing that platlab had to assume, such as the size of a picture.
    pub fn assumed(&self) -> Option<&str> {
        self.assumed.as_deref()
    }

    /// How many of the interpreter's steps the last frame took.
    pub fn steps_in_frame(&self) -> i64 {
        self.steps_in_frame
    }

    pub fn spot(&self, module: usize, line: usize) -> Option<Spot> {
        let (name, _) = self.game.machine().file_of(module)?;
        Some(Spot {
            file: self.sources().index_of(name)?,
            line,
        })
    }

    fn story_with(&self, input: Input) -> u64 {
        let mut hasher = FxHasher::default();
        (self.story, self.game.frame(), input.keys, input.pointer).hash(&mut hasher);
        hasher.finish() | 1
    }

    fn begin(&mut self, input: Input) {
        self.story = self.story_with(input);
        let events = changes(self.held, input);
        self.game_mut().begin_frame(&events);
        self.held = input;
        self.steps_in_frame = 0;
    }

    /// Plays a frame for about `slice` steps, and gives how many it took. After `Pending`, the next call goes on.
    pub fn step(&mut self, input: Input, slice: i64) -> (Poll<Happened>, i64) {
        if self.has_ended() {
            self.is_past_the_end = true;
            return (Poll::Ready(Happened::default()), 0);
        }
        if !self.is_mid_frame {
            self.begin(input);
        }
        let before = self.game.machine().steps_left();
        let status = self.game_mut().run(slice);
        let steps = (before - self.game.machine().steps_left().max(0)).max(0);
        self.steps_in_frame += steps;
        self.is_mid_frame = status == Ok(Status::Paused);
        self.has_quit = status == Ok(Status::Quit);
        (
            if self.is_mid_frame {
                Poll::Pending
            } else {
                Poll::Ready(self.take_happenings())
            },
            steps,
        )
    }

    fn take_happenings(&mut self) -> Happened {
        let frame = self.frame();
        let mut happened = Happened {
            crashed: self.fault().is_some(),
            ..Happened::default()
        };
        for happening in self.game_mut().take_happenings() {
            match happening {
                Happening::Print(printed) => {
                    let spot = printed
                        .site
                        .and_then(|site| self.spot(site.module, site.line));
                    self.console
                        .write(frame, spot, Voice::Program, &printed.text);
                    happened.printed = true;
                }
                Happening::Ignored(fault) => {
                    let spot = self.sources().index_of(&fault.file).map(|file| Spot {
                        file,
                        line: fault.line,
                    });
                    self.console.write(
                        frame,
                        spot,
                        Voice::Error,
                        &format!("{}\n", fault.headline()),
                    );
                    happened.printed = true;
                }
                Happening::Assumed(words) => _ = self.assumed.get_or_insert_with(|| words.into()),
                Happening::Sound { .. } => happened.sounded = true,
                Happening::Test { .. } => {}
            }
        }
        happened
    }

    /// Plays the next frame under an observer. False if it was stopped, or was too long to finish.
    pub(super) fn observe(&mut self, input: Input, observer: Rc<RefCell<dyn Observer>>) -> bool {
        if self.has_ended() {
            return true;
        }
        self.begin(input);
        self.game_mut().machine_mut().set_observer(Some(observer));
        let status = self.game_mut().run(MOST_OBSERVED_STEPS);
        self.game_mut().machine_mut().set_observer(None);
        self.has_quit = status == Ok(Status::Quit);
        !matches!(status, Ok(Status::Paused | Status::Stopped))
    }

    /// The next frame, line by line.
    pub fn trace(&self, input: Input) -> Rc<Trace> {
        self.trace_to(Depth::Everything, input)
    }

    /// It may hold more than is asked for.
    pub fn trace_to(&self, depth: Depth, input: Input) -> Rc<Trace> {
        if self.has_ended() {
            return Rc::default();
        }
        let story = self.story_with(input);
        if let Some((.., trace)) = self
            .build
            .traced
            .borrow()
            .as_ref()
            .filter(|(known, held, _)| *known == story && *held >= depth)
        {
            return trace.clone();
        }
        let tracer = (self.build.tracer).get_or_init(|| Tracer::of(self.build.sources.clone()));
        let mut copy = self.clone();
        copy.begin(input);
        let trace = Rc::new(tracer.fresh(depth).follow(copy.game_mut()));
        self.build
            .traced
            .replace(Some((story, depth, trace.clone())));
        trace
    }

    /// The game just after one step of that trace. It can be looked at, but cannot go on.
    pub fn inside(&self, input: Input, step: usize) -> Self {
        let mut copy = self.clone();
        if let Some(step) = self.trace(input).steps.get(step) {
            copy.observe(input, Rc::new(RefCell::new(Stopper::at(step.ends_at))));
        }
        copy
    }

    /// Any expression, on a copy: its number if it has one, and its text.
    pub fn evaluate(&self, expression: &str) -> Result<(Option<f64>, String), Box<Fault>> {
        let mut game = ZeroGame::clone(&self.game);
        game.machine_mut().refill_with(MOST_STEPS_FOR_AN_EXPRESSION);
        let watch = game.watch(expression)?;
        let value = game.value_of(watch)?;
        Ok((
            value.as_number().filter(|number| number.is_finite()),
            game.cell(value)?,
        ))
    }

    /// A path costs far less than any other expression.
    pub fn number(&self, expression: &str) -> Option<f64> {
        match expression
            .chars()
            .all(|letter| letter.is_alphanumeric() || "_.[]\"".contains(letter))
        {
            true => super::path::number(&self.game, expression),
            false => self.evaluate(expression).ok()?.0,
        }
    }

    pub fn reads_pointer(&self) -> bool {
        let has_hook = self
            .game
            .hooks()
            .iter()
            .any(|hook| hook.starts_with("on_mouse"));
        has_hook || self.build.names_the_mouse
    }

    /// The same as [`Self::keys`] when first asked, and cheap from then on.
    pub fn keys_at_start(&self) -> Keys {
        *self.build.keys.get_or_init(|| self.keys())
    }

    /// The keys that it names or has asked about.
    pub fn named_keys(&self) -> Keys {
        let used = self.game.keys_used();
        Key::iter()
            .filter(|&key| code_of(key).is_some_and(|code| used.contains(&code)))
            .collect()
    }

    /// The same, but a hook that takes any key gets all but P, which pauses.
    pub fn keys(&self) -> Keys {
        let named = self.named_keys();
        let has_hook = self
            .game
            .hooks()
            .iter()
            .any(|hook| hook.starts_with("on_key"));
        let spells_keys = |text: &String| text.contains("unicode") || text.contains("key.name");
        if has_hook && (named.is_empty() || self.sources().files.values().any(spells_keys)) {
            named
                | Key::iter()
                    .filter(|&key| key != Key::P && code_of(key).is_some())
                    .collect::<Keys>()
        } else if has_hook
            && self
                .sources()
                .files
                .values()
                .any(|text| text.contains("keymods") || text.contains("KMOD_"))
        {
            named | Key::ShiftLeft | Key::ShiftRight
        } else {
            named
        }
    }
}
