//! Getting past titles and menus, by trying keys, clicks and waiting, and following up what runs new lines.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Lab;
use super::census::Census;
use super::experiment::Experiment;
use super::meter::Meter;
use super::scene::Scene;
use super::sight;
use super::steering::Lead;
use pgzero::paint::Imprint;
use pgzero::{Click, KeyCode, Program, ZeroGame};

const MOST_STEPS: u64 = 12_000_000;
/// For the top level, and for a frame on the way that the pupil showed.
const MOST_LOAD_STEPS: u64 = 20_000_000;
const MOST_KEYS: usize = 24;
const MOST_TARGETS: usize = 14;
const LONGEST_WAIT: u64 = 400;
const MOST_MOVES: usize = 8;
/// A title has fewer marks than a level.
const LEAST_LEVEL_MARKS: usize = 8;
/// What looking over a scene costs, in the interpreter's steps.
const PER_LOOK: u64 = 5000;

/// What a person has shown platlab.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pointers {
    /// Their own keys and clicks, up to where play begins.
    pub way_in: Experiment,
    /// The path of the player.
    pub player: Option<String>,
}

#[derive(Clone, Copy)]
enum Knock {
    Tap(KeyCode),
    Click([i32; 2]),
    Wait,
}

pub struct Entrance {
    player: Option<String>,
    best: (Scene, Option<Lead>),
    /// Each with the number of moves that led to its scene.
    waiting: VecDeque<(Rc<Scene>, Knock, usize)>,
    lines_run: FxHashSet<(usize, usize)>,
    pictures: FxHashSet<u64>,
    stop_at: u64,
}

fn is_in_play(lead: Option<&Lead>) -> bool {
    lead.is_some_and(|lead| lead.is_steered && lead.is_seen)
}

/// A game that cannot be steered may be broken, or may be waiting for something that platlab did not do.
pub(super) fn may_be_outside(scene: &Scene, lead: Option<&Lead>) -> bool {
    let has = |sign: fn(&Lead) -> bool| lead.is_some_and(sign);
    let strokes = scene.game.window().strokes();
    let has_words = strokes.iter().any(sight::is_words);
    let marks = strokes.iter().filter_map(sight::area_of);
    let (backdrops, marks): (Vec<_>, Vec<_>) = marks.partition(|it| it.fills(scene.window()));
    let is_lively = has(|lead| lead.is_steered || lead.is_lively());
    let shows_only_him = match has(|lead| lead.is_seen) {
        true => marks.len() <= 1,
        false => marks.is_empty() && backdrops.is_empty(),
    };
    let is_inside = has(|lead| lead.is_seen && (lead.is_steered || lead.falls()))
        || marks.len() >= LEAST_LEVEL_MARKS && (is_lively || !has_words)
        || !has_words && (shows_only_him || has(|lead| lead.is_steered));
    !is_inside
}

/// The middles of the words and boxes that could be buttons, and some places down the window's middle.
pub fn things_to_click(game: &ZeroGame) -> Vec<[i32; 2]> {
    let window = sight::window_of(game);
    let strokes = game.window().strokes().iter();
    let words = strokes.clone().filter_map(|stroke| match &stroke.mark {
        // A little way in from whichever corner or side places it.
        Imprint::Text(text) => Some([0, 1].map(|it| text.at[it] + (0.5 - text.anchor[it]) * 16.0)),
        _ => None,
    });
    let unseen = Census::of(game).boxes().into_iter().map(|it| it.area);
    let mut boxes = Vec::from_iter(strokes.filter_map(sight::area_of).chain(unseen));
    boxes.sort_by_key(|area| {
        (
            area.width < 1.5 * area.height,
            (area.x() - window.x()).abs() > 2.0,
        )
    });
    let boxes = boxes.into_iter().map(|area| [area.x(), area.y()]);
    let mut targets: Vec<[f64; 2]> = Vec::new();
    for [x, y] in words.take(MOST_TARGETS / 2).chain(boxes) {
        let is_new = targets.iter().all(|it| (it[0] - x).hypot(it[1] - y) > 8.0);
        if is_new && targets.len() < MOST_TARGETS && window.holds([x, y, 1.0, 1.0].into()) {
            targets.push([x, y]);
        }
    }
    targets.extend((3..7).map(|tenth| [window.x(), window.height * f64::from(tenth) / 10.0]));
    targets.iter().map(|at| at.map(|it| it as i32)).collect()
}

impl Entrance {
    /// None if the program does not get through frame 1.
    pub fn new(program: &Program, pointers: &Pointers, meter: &Meter) -> Option<Self> {
        let reach = |way_in| Scene::reach(program, way_in, meter, MOST_LOAD_STEPS);
        let nothing = Experiment::default();
        let scene = reach(&pointers.way_in)
            .or_else(|| (pointers.way_in.frame > 0).then(|| reach(&nothing))?)?;
        let lead = Lead::find(&scene, pointers.player.as_deref());
        let mut entrance = Self {
            player: pointers.player.clone(),
            waiting: VecDeque::new(),
            lines_run: FxHashSet::default(),
            pictures: FxHashSet::default(),
            stop_at: meter.used() + MOST_STEPS,
            best: (scene.clone(), lead),
        };
        if !is_in_play(entrance.best.1.as_ref()) {
            entrance.runs_new_lines(&scene.game);
            entrance
                .pictures
                .insert(sight::fingerprint(&scene.game, |_| true));
            entrance.plan(scene, 0, true);
        } else if let Some(awake) = entrance.woken() {
            entrance.best = awake;
        }
        Some(entrance)
    }

    /// "Press any key" lets the walking keys through, though all is frozen until one is pressed.
    fn woken(&self) -> Option<(Scene, Option<Lead>)> {
        let (from, lead) = (
            &self.best.0,
            self.best.1.as_ref().filter(|it| !it.is_lively())?,
        );
        let words = |scene: &Scene| {
            scene
                .game
                .window()
                .strokes()
                .iter()
                .filter(|it| sight::is_words(it))
                .count()
        };
        [KeyCode::named("return"), lead.keys[1]]
            .into_iter()
            .flatten()
            .find_map(|key| {
                let scene = self.after(from, Knock::Tap(key))?;
                let lead =
                    Lead::find(&scene, self.player.as_deref()).filter(|it| is_in_play(Some(it)))?;
                (lead.is_lively() || words(&scene) != words(from)).then_some((scene, Some(lead)))
            })
    }

    /// The whole search at once.
    pub fn lab(program: &Program, meter: &Meter) -> Option<Rc<Lab>> {
        let mut entrance = Self::new(program, &Pointers::default(), meter)?;
        while entrance.advance() {}
        Some(entrance.into_lab())
    }

    /// Whether most of the program has never run, whatever was tried.
    pub fn is_shut_out(&self) -> bool {
        let (scene, lead) = &self.best;
        let lines = scene
            .game
            .machine()
            .lines_run()
            .map(|(module, line, _)| (module, line));
        may_be_outside(scene, lead.as_ref())
            && 2 * self.lines_run.len() < FxHashSet::from_iter(lines).len()
    }

    pub fn into_lab(self) -> Rc<Lab> {
        Lab::led_by(self.best.0, self.best.1)
    }

    /// Tries one thing, and says whether there is more to try.
    pub fn advance(&mut self) -> bool {
        let has_time = self.best.0.meter.used() < self.stop_at;
        let Some((from, knock, moves)) = self.waiting.pop_front().filter(|_| has_time) else {
            return false;
        };
        let Some(scene) = self.after(&from, knock) else {
            return true;
        };
        let is_new = self.runs_new_lines(&scene.game);
        let looks_new = self
            .pictures
            .insert(sight::fingerprint(&scene.game, |_| true));
        if !is_new && !looks_new {
            return true;
        }
        let lead = Lead::find(&scene, self.player.as_deref());
        if is_in_play(lead.as_ref()) {
            self.best = (scene, lead);
            return false;
        }
        if may_be_outside(&self.best.0, self.best.1.as_ref())
            && lead.is_some()
            && !may_be_outside(&scene, lead.as_ref())
        {
            self.best = (scene.clone(), lead);
        }
        self.plan(scene, moves + 1, is_new);
        true
    }

    fn runs_new_lines(&mut self, game: &ZeroGame) -> bool {
        self.best.0.meter.add(PER_LOOK);
        let before = self.lines_run.len();
        let lines = game.machine().lines_run().filter(|&(.., has_run)| has_run);
        self.lines_run
            .extend(lines.map(|(module, line, _)| (module, line)));
        self.lines_run.len() > before
    }

    /// What ran new lines is followed up before what only looked new.
    fn plan(&mut self, scene: Scene, moves: usize, is_urgent: bool) {
        let game = &scene.game;
        let usual = ["return", "space"].into_iter().filter_map(KeyCode::named);
        let keys: indexmap::IndexSet<KeyCode> = usual.chain(game.keys_used()).collect();
        let mut knocks = Vec::from_iter(keys.into_iter().take(MOST_KEYS).map(Knock::Tap));
        if game.hooks().iter().any(|hook| hook.starts_with("on_mouse")) {
            knocks.splice(2..2, things_to_click(game).into_iter().map(Knock::Click));
        }
        knocks.push(Knock::Wait);
        let scene = Rc::new(scene);
        let planned = knocks.into_iter().filter(|_| moves < MOST_MOVES);
        let place = if is_urgent {
            self.waiting.partition_point(|it| it.2 < moves)
        } else {
            self.waiting.len()
        };
        let later = self.waiting.split_off(place);
        self.waiting
            .extend(planned.map(|knock| (scene.clone(), knock, moves)));
        self.waiting.extend(later);
    }

    fn after(&self, from: &Scene, knock: Knock) -> Option<Scene> {
        let mut way_in = from.way_in.clone();
        way_in.extend(&[]);
        match knock {
            Knock::Tap(key) => way_in.extend(&[key]),
            Knock::Click(at) => {
                let frame = way_in.frame + 1;
                way_in.script.clicks.push(Click { at, frame });
                way_in.frame += 2;
            }
            Knock::Wait => {
                let mut game = from.game.clone();
                let count = |game: &ZeroGame| game.machine().lines_run().filter(|it| it.2).count();
                let before = count(&game);
                while count(&game) == before {
                    (way_in.frame < from.way_in.frame + LONGEST_WAIT).then_some(())?;
                    (from.meter.used() < self.stop_at).then_some(())?;
                    from.meter.add(PER_LOOK / 5);
                    from.play(&mut game, &[])?;
                    way_in.frame += 1;
                }
            }
        }
        from.followed_by(&way_in)
    }
}
