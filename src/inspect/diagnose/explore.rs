//! Playing any game with every key and click that it listens for, to see whether it crashes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rand_mt::Mt;

use super::suspects::Watcher;
use crate::lab::Experiment;
use crate::lab::{Meter, PER_LOAD, Scene, things_to_click};
use pgzero::{Click, Happening, Hold, InputScript, KeyCode, Program, Status, ZeroGame};
use python::{Fault, FaultKind};

/// For all the runs together. A frame that has begun may still take its whole allowance.
const MOST_STEPS: u64 = 8_000_000;
/// An observer makes a run several times slower.
const WATCHED_STEPS: u64 = 1_500_000;
const IDLE_FRAMES: u64 = 130;
const FRAMES_PER_KEY: u64 = 70;
const RANDOM_RUNS: u32 = 8;
const RANDOM_FRAMES: u64 = 700;
const MENU_FRAMES: u64 = 8;
const FEWEST_FRAMES: u64 = 60;
const MOST_KEYS: usize = 24;
/// For making a crash's keys fewer.
const MOST_TRIES: usize = 24;

pub struct Crash {
    pub fault: Fault,
    pub experiment: Experiment,
    /// It was in a clock's callback, so Pygame Zero prints it and plays on.
    pub is_ignored: bool,
}

pub struct Explorer {
    meter: Meter,
    /// The game after frame 0, once it has got that far.
    start: Option<ZeroGame>,
    /// Where play begins, if it does.
    scene: Option<Scene>,
    game: ZeroGame,
    current: Experiment,
    waiting: VecDeque<Experiment>,
    began_at: u64,
    frames_played: u64,
    /// The game is so heavy that hardly any of it was played.
    pub is_cut_short: bool,
    pub watcher: Rc<RefCell<Watcher>>,
    pub assumed: Vec<String>,
    pub crash: Option<Crash>,
}

impl Explorer {
    pub fn new(program: &Program, scene: Option<Scene>, meter: &Meter) -> Result<Self, Box<Fault>> {
        meter.add(PER_LOAD);
        let watcher = Rc::new(RefCell::new(Watcher::default()));
        let mut game = ZeroGame::load(program)?;
        game.machine_mut().set_observer(Some(watcher.clone()));
        Ok(Self {
            meter: meter.clone(),
            start: None,
            scene,
            frames_played: 0,
            is_cut_short: false,
            game,
            current: Experiment::default(),
            waiting: VecDeque::new(),
            began_at: meter.used(),
            watcher,
            assumed: Vec::new(),
            crash: None,
        })
    }

    /// The game as far as it got, which has all the files that were imported.
    pub fn game(&self) -> &ZeroGame {
        &self.game
    }

    /// Plays for about a slice, and says whether there is more to play.
    pub fn advance(&mut self, slice: u64) -> bool {
        let status = self.meter.run(&mut self.game, slice);
        let used = self.meter.used() - self.began_at;
        if used > WATCHED_STEPS {
            self.game.machine_mut().set_observer(None);
        }
        let experiment = || self.current.clone().until(self.game.frame());
        match status {
            Ok(Status::Paused) => return true,
            Err(fault) => {
                self.crash = Some(self.simplest(Crash {
                    fault: *fault,
                    experiment: experiment(),
                    is_ignored: false,
                }));
                return false;
            }
            Ok(_) => {}
        }
        self.take_happenings();
        self.watcher
            .borrow_mut()
            .see_frame(&self.game, &self.current);
        if self.start.is_none() && status == Ok(Status::Done) {
            self.waiting = self.all_plans();
            self.start = Some(self.game.clone());
        }
        if status != Ok(Status::Done) || self.game.frame() >= self.current.frame {
            let (Some(start), Some(next)) = (&self.start, self.waiting.pop_front()) else {
                return false;
            };
            (self.game, self.current) = (start.clone(), next);
        }
        self.game
            .begin_frame(&self.current.script.inputs(self.game.frame() + 1));
        self.frames_played += 1;
        self.is_cut_short = used >= MOST_STEPS && self.frames_played < FEWEST_FRAMES;
        used < MOST_STEPS
    }

    /// Behind a menu, its own buttons come first, and then the game.
    fn all_plans(&self) -> VecDeque<Experiment> {
        let Some(scene) = &self.scene else {
            return plans(&self.game);
        };
        let in_play = plans(&scene.game)
            .into_iter()
            .map(|plan| plan.after(&scene.way_in));
        let mut at_the_menu = if scene.way_in.frame > 0 {
            plans(&self.game)
        } else {
            VecDeque::new()
        };
        at_the_menu.retain(|plan| plan.frame < RANDOM_FRAMES);
        let short = at_the_menu.into_iter().map(|plan| plan.until(MENU_FRAMES));
        short.chain(in_play).collect()
    }

    fn take_happenings(&mut self) {
        for happening in self.game.take_happenings() {
            match happening {
                Happening::Assumed(words) if !self.assumed.contains(&words) => {
                    self.assumed.push(words)
                }
                Happening::Ignored(fault) if self.crash.is_none() => {
                    let experiment = self.current.clone().until(self.game.frame());
                    self.crash = Some(Crash {
                        fault: *fault,
                        experiment,
                        is_ignored: true,
                    });
                }
                _ => {}
            }
        }
    }

    /// The same crash, without the keys and clicks that it does not need.
    fn simplest(&self, mut crash: Crash) -> Crash {
        let (Some(start), FaultKind::Crash) = (&self.start, &crash.fault.kind) else {
            return crash;
        };
        let give_up_at = self.meter.used() + MOST_STEPS;
        let crashes_at = |experiment: &Experiment, line: usize| {
            let mut game = start.clone();
            game.machine_mut().set_observer(None);
            for frame in 1..=experiment.frame {
                game.begin_frame(&experiment.script.inputs(frame));
                match self.meter.run(&mut game, WATCHED_STEPS) {
                    Ok(Status::Done) if self.meter.used() < give_up_at => {}
                    outcome => {
                        return outcome
                            .is_err_and(|fault| fault.line == line)
                            .then_some(frame);
                    }
                }
            }
            None
        };
        let keys: Vec<KeyCode> = start.keys_used().into_iter().collect();
        let without_key = keys.iter().map(|&key| -> Box<dyn Fn(&mut InputScript)> {
            Box::new(move |script| script.holds.retain(|hold| hold.key != key))
        });
        let without_clicks: Box<dyn Fn(&mut InputScript)> =
            Box::new(|script| script.clicks.clear());
        for simplify in without_key.chain([without_clicks]).take(MOST_TRIES) {
            let mut simpler = crash.experiment.clone();
            simplify(&mut simpler.script);
            if simpler != crash.experiment
                && let Some(frame) = crashes_at(&simpler, crash.fault.line)
            {
                crash.experiment = simpler.until(frame);
            }
        }
        crash
    }
}

/// The simplest runs come first, so that a crash is shown with few keys.
fn plans(game: &ZeroGame) -> VecDeque<Experiment> {
    let hooks = game.hooks();
    let mut keys: Vec<KeyCode> = game.keys_used().into_iter().take(MOST_KEYS).collect();
    if keys.is_empty() && hooks.iter().any(|hook| hook.starts_with("on_key")) {
        keys.extend(KeyCode::named("space"));
    }
    let targets = if hooks.iter().any(|hook| hook.starts_with("on_mouse")) {
        things_to_click(game)
    } else {
        Vec::new()
    };
    let run = |holds, clicks, frame| Experiment {
        script: InputScript { holds, clicks },
        frame,
        ..Experiment::default()
    };
    let mut plans = VecDeque::from([run(Vec::new(), Vec::new(), IDLE_FRAMES)]);
    plans.extend(keys.iter().map(|&key| {
        run(
            vec![Hold {
                key,
                first: 2,
                last: FRAMES_PER_KEY - 15,
            }],
            Vec::new(),
            FRAMES_PER_KEY,
        )
    }));
    plans.extend(
        targets
            .iter()
            .map(|&at| run(Vec::new(), vec![Click { at, frame: 2 }], 20)),
    );
    for seed in 0..RANDOM_RUNS {
        let mut random = Mt::new(seed);
        let mut below = |limit: u64| u64::from(random.next_u32()) % limit;
        let mut holds = Vec::new();
        for &key in &keys {
            // Keys that restart or pause are pressed seldom, so that the game gets somewhere.
            let is_rare = ["r", "escape", "p", "q"]
                .into_iter()
                .any(|name| KeyCode::named(name) == Some(key));
            let longest_gap = if is_rare { 2 * RANDOM_FRAMES } else { 70 };
            let mut first = 2 + below(longest_gap);
            while first < RANDOM_FRAMES {
                let last = first + below(if is_rare { 2 } else { 45 });
                holds.push(Hold { key, first, last });
                first = last + 2 + below(longest_gap);
            }
        }
        holds.sort_by_key(|hold| hold.first);
        let frames = (2..RANDOM_FRAMES)
            .step_by(if seed % 2 == 0 { 150 } else { 25 })
            .filter(|_| !targets.is_empty());
        let clicks = frames
            .map(|frame| Click {
                at: targets[below(targets.len() as u64) as usize],
                frame,
            })
            .collect();
        plans.push_back(run(holds, clicks, RANDOM_FRAMES));
    }
    plans
}
