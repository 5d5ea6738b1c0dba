//! Playing any game with every key and click that it listens for, to see whether it crashes or does
//! something odd. A run that gets somewhere new is played on from there.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rand_mt::Mt;

use super::news::{News, Novelty};
use super::suspects::Watcher;
use crate::lab::Experiment;
use crate::lab::{Meter, PER_LOAD, Scene, things_to_click};
use crate::why::{Lookout, Sighting};
use pgzero::{Click, Happening, Hold, InputScript, KeyCode, Program, Status, ZeroGame};
use python::{Fault, FaultKind};

/// For all the runs together. A frame that has begun may still take its whole allowance.
const MOST_STEPS: u64 = 24_000_000;
/// It gives up this long after the last line that ran for the first time.
const STEPS_WITHOUT_NEWS: u64 = 7_000_000;
/// For making sure of what looked odd.
const STEPS_TO_CONFIRM: u64 = 10_000_000;
/// An observer makes a run several times slower.
const WATCHED_STEPS: u64 = 1_500_000;
const IDLE_FRAMES: u64 = 130;
const FRAMES_PER_KEY: u64 = 150;
const RANDOM_RUNS: u32 = 8;
const RANDOM_FRAMES: u64 = 700;
const LONGEST_RUN: u64 = 3600;
/// What watching one mark costs, in the interpreter's steps.
const PER_MARK: u64 = 5;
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

impl Crash {
    pub fn in_play(fault: &Fault, experiment: &Experiment) -> Self {
        Self {
            fault: fault.clone(),
            experiment: experiment.clone(),
            is_ignored: false,
        }
    }
}

/// A run, and the game from which it goes on. With none, it starts afresh.
type Plan = (Option<Rc<ZeroGame>>, Experiment);

pub struct Explorer {
    meter: Meter,
    /// The game after frame 0, once it has got that far.
    start: Option<ZeroGame>,
    /// Where play begins, if it does.
    scene: Option<Scene>,
    game: ZeroGame,
    current: Experiment,
    waiting: VecDeque<Plan>,
    news: News,
    /// What this run has brought, and how much had been used at the last new line.
    brought: Option<Novelty>,
    news_at: u64,
    lookout: Lookout,
    sighted: VecDeque<(Experiment, Sighting)>,
    confirm_until: Option<u64>,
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
            news: News::default(),
            brought: None,
            news_at: 0,
            lookout: Lookout::default(),
            sighted: VecDeque::new(),
            confirm_until: None,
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
                self.crash = Some(self.simplest(Crash::in_play(&fault, &experiment())));
                return false;
            }
            Ok(_) => {}
        }
        self.take_happenings();
        self.watcher
            .borrow_mut()
            .see_frame(&self.game, &self.current);
        self.look_around(used);
        if self.start.is_none() && status == Ok(Status::Done) {
            self.waiting = self.all_plans().into_iter().map(|it| (None, it)).collect();
            self.start = Some(self.game.clone());
        }
        if status != Ok(Status::Done) || self.game.frame() >= self.current.frame {
            if let Some(novelty) = self.brought.take().filter(|_| status == Ok(Status::Done)) {
                self.play_on_from_here(novelty);
            }
            let (Some(start), Some((from, next))) = (&self.start, self.waiting.pop_front()) else {
                return false;
            };
            (self.game, self.current) = (from.as_deref().unwrap_or(start).clone(), next);
            self.lookout.start_again();
        }
        self.current.begin_next(&mut self.game);
        self.frames_played += 1;
        let has_time = used < MOST_STEPS.min(self.news_at + STEPS_WITHOUT_NEWS);
        self.is_cut_short = !has_time && self.frames_played < FEWEST_FRAMES;
        has_time
    }

    fn look_around(&mut self, used: u64) {
        let (game, run) = (&self.game, &self.current);
        let novelty = self.news.see(game);
        if novelty == Some(Novelty::Line) {
            self.news_at = used;
        }
        // What happens at once is only the key's own doing.
        let pressed_at = run.script.holds.last().map_or(0, |hold| hold.first);
        let is_progress = game.frame() > pressed_at + MENU_FRAMES || !run.script.clicks.is_empty();
        self.brought = self
            .brought
            .max(novelty.filter(|_| is_progress && run.frame > 0));
        let click = run.script.clicks.iter().find(|it| it.frame == game.frame());
        self.lookout.see(game, click.map(|it| it.at));
        self.meter
            .add(PER_MARK * game.window().strokes().len() as u64);
        let sightings = self.lookout.sightings.drain(..);
        self.sighted.extend(sightings.map(|it| (run.clone(), it)));
    }

    /// The same keys go on at once, as they may lead to the next level. Each other key waits its turn.
    fn play_on_from_here(&mut self, novelty: Novelty) {
        let (from, so_far) = (
            Rc::new(self.game.clone()),
            self.current.clone().until(self.game.frame()),
        );
        let last_key = so_far.script.holds.last().map(|hold| hold.key);
        let mut others = plans(&self.game);
        others.retain(|it| it.frame < RANDOM_FRAMES);
        for other in others {
            let is_the_same = other.script.clicks.is_empty()
                && other.script.holds.first().map(|it| it.key) == last_key;
            let plan = (Some(from.clone()), other.after(&so_far));
            if is_the_same && so_far.frame < LONGEST_RUN {
                self.waiting.push_front(plan);
            } else if novelty == Novelty::Line {
                self.waiting.push_back(plan);
            }
        }
    }

    /// What looked odd, with its run, while there is time to make sure of it.
    pub fn next_sighting(&mut self) -> Option<(Experiment, Sighting)> {
        let stop_at = *self
            .confirm_until
            .get_or_insert(self.meter.used() + STEPS_TO_CONFIRM);
        self.sighted
            .pop_front()
            .filter(|_| self.meter.used() < stop_at && self.crash.is_none())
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
        let give_up_at = self.meter.used() + STEPS_WITHOUT_NEWS;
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
