//! Finding the player and his walking keys, by pressing keys and seeing what moves.

use super::area::Area;
use super::census::{self, Census, Figure};
use super::scene::Scene;
use super::sight;
use pgzero::{InputEvent, KeyCode, ZeroGame};

/// Keys whose places on the keyboard say which way they go: left, then right.
const PAIRS: [[&str; 2]; 5] = [
    ["a", "d"],
    ["left", "right"],
    ["q", "d"],
    ["j", "l"],
    ["z", "x"],
];
const MOST_KEYS: usize = 12;
const FRAMES_WATCHED: usize = 5;
/// When this many things move as one, and are spread this wide, it is the view that moves.
const LEAST_SCENERY: usize = 4;
const LEAST_SCENERY_WIDTH: f64 = 200.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Response {
    None,
    /// It moved once.
    Jolt,
    Walk,
}

/// The likeliest player in a scene.
pub struct Lead {
    /// What is seen of him, and then any boxes that go with him.
    pub parts: Vec<Figure>,
    /// Left, then right.
    pub keys: [Option<KeyCode>; 2],
    pub is_steered: bool,
    pub is_seen: bool,
    /// A few things that the keys moved in his place.
    pub(super) scenery: Vec<Figure>,
    pub(super) others: Vec<Figure>,
}

/// A few frames, with at most one key held.
pub(super) struct Stint {
    /// Each thing's box in the scene, and after each frame.
    frames: Vec<Vec<Area>>,
    picture: u64,
    marks: usize,
}

impl Stint {
    pub fn of(
        scene: &Scene,
        figures: &[Figure],
        key: Option<KeyCode>,
        area: impl Fn(&ZeroGame, &Figure) -> Option<Area>,
    ) -> Option<Self> {
        let mut game = scene.game.clone();
        let mut pressed = key.map(InputEvent::KeyDown);
        let mut frames = vec![Vec::from_iter(figures.iter().map(|figure| figure.area))];
        for _ in 0..FRAMES_WATCHED {
            scene.play(&mut game, pressed.take().as_slice())?;
            scene.meter.add(10 * figures.len() as u64);
            let areas = figures.iter().map(|it| area(&game, it).unwrap_or(it.area));
            frames.push(areas.collect());
        }
        Some(Self {
            frames,
            marks: game.window().strokes().len(),
            picture: sight::fingerprint(&game, |stroke| !sight::is_words(stroke)),
        })
    }

    /// A thing whose picture changes size about a fixed side has not moved.
    pub fn note_travel(&self, figures: &mut [Figure]) {
        for (index, figure) in figures.iter_mut().enumerate() {
            for pair in self.frames.windows(2) {
                let [across, down] = pair[0][index].step_to(pair[1][index]);
                figure.travel[0] += across.abs() / FRAMES_WATCHED as f64;
                figure.travel[1] += down.abs() / FRAMES_WATCHED as f64;
            }
        }
    }

    fn across(&self, index: usize) -> impl Iterator<Item = f64> {
        let pairs = self.frames.windows(2);
        pairs.map(move |pair| pair[0][index].step_to(pair[1][index])[0])
    }

    /// The things that moved as one, if they are most of what there is.
    fn scenery(&self) -> Vec<usize> {
        let first = &self.frames[0];
        let shifts = Vec::from_iter((0..first.len()).map(|it| self.across(it).sum::<f64>()));
        let mut sorted = shifts.clone();
        sorted.sort_by(f64::total_cmp);
        let usual = sorted.get(sorted.len() / 2).copied().unwrap_or(0.0);
        let moved =
            Vec::from_iter((0..first.len()).filter(|&it| (shifts[it] - usual).abs() < 1e-6));
        let is_wide = |&index: &usize| first[index].distance(first[moved[0]]) > LEAST_SCENERY_WIDTH;
        let is_scenery = usual != 0.0
            && moved.len() >= LEAST_SCENERY.max(first.len() / 2)
            && moved.iter().any(is_wide);
        if is_scenery { moved } else { Vec::new() }
    }
}

/// What one key does across the screen.
struct Push {
    key: KeyCode,
    /// For each thing, with how much further right it ends.
    responses: Vec<(Response, f64)>,
    scenery: Vec<usize>,
    changes_the_picture: bool,
}

impl Push {
    fn of(key: KeyCode, held: &Stint, idle: &Stint) -> Self {
        let sceneries = [held.scenery(), idle.scenery()];
        let steps = |stint: &Stint, scenery: &[usize], index| {
            let mut steps = Vec::from_iter(stint.across(index));
            let view = scenery.first().into_iter().flat_map(|&it| stint.across(it));
            steps
                .iter_mut()
                .zip(view)
                .for_each(|(own, view)| *own -= view);
            steps
        };
        let response = |index| {
            let own = steps(held, &sceneries[0], index);
            let usual = steps(idle, &sceneries[1], index);
            let push = own.iter().sum::<f64>() - usual.iter().sum::<f64>();
            // A key that pauses or restarts the game holds a walker back, and does not steer it.
            let pairs = own.iter().zip(&usual);
            let pushed = pairs.filter(|&(own, usual)| own * push > 1e-9 && own != usual);
            match pushed.count() {
                2.. => (Response::Walk, push),
                1 if usual.iter().all(|step| *step == 0.0) => (Response::Jolt, push),
                _ => (Response::None, 0.0),
            }
        };
        let responses = (0..held.frames[0].len()).map(response).collect();
        let [scenery, _] = sceneries;
        Self {
            key,
            responses,
            scenery,
            // A key that starts the game changes it too, but into another picture altogether.
            changes_the_picture: held.picture != idle.picture
                && 4 * held.marks.abs_diff(idle.marks) < idle.marks,
        }
    }
}

fn strongest(pushes: &[Push], index: usize) -> Response {
    let responses = pushes.iter().map(|push| push.responses[index].0);
    responses.max().unwrap_or(Response::None)
}

/// A key that starts the game sets a walker going, but no other key turns it round.
fn goes_both_ways(pushes: &[Push], index: usize) -> bool {
    [-1.0, 1.0].into_iter().all(|way| {
        let mut responses = pushes.iter().map(|push| push.responses[index]);
        responses.any(|(response, by)| response == Response::Walk && by * way > 0.0)
    })
}

impl Lead {
    /// `pointed` is the path of the thing that somebody said is the player.
    pub fn find(scene: &Scene, pointed: Option<&str>) -> Option<Self> {
        let boxes = Census::of(&scene.game).boxes();
        let is_pointed_at = |it: &Figure| pointed.is_some() && it.path.as_deref() == pointed;
        let chosen = boxes.iter().position(is_pointed_at);
        let marks = census::marks(&scene.game, &boxes, [0.0; 2]);
        let among_boxes = Self::among(scene, boxes.clone(), chosen);
        let is_settled = chosen.is_some() || among_boxes.as_ref().is_some_and(|it| it.is_steered);
        if is_settled || marks.is_empty() {
            return among_boxes;
        }
        let among_all = Self::among(scene, [boxes, marks].concat(), None);
        match among_all {
            Some(lead) if lead.is_steered || among_boxes.is_none() => Some(lead),
            _ => among_boxes,
        }
    }

    /// Whether anything moves with no key held.
    pub(super) fn is_lively(&self) -> bool {
        self.falls() || self.others.iter().any(|it| !it.is_still())
    }

    pub fn falls(&self) -> bool {
        self.parts[0].travel[1] > 0.0
    }

    fn among(scene: &Scene, mut figures: Vec<Figure>, chosen: Option<usize>) -> Option<Self> {
        figures.first()?;
        let stint = |figures: &[Figure], key| {
            Stint::of(scene, figures, key, |game, figure| figure.area_in(game))
        };
        let idle = stint(&figures, None)?;
        idle.note_travel(&mut figures);
        let push = |&key: &KeyCode| Some(Push::of(key, &stint(&figures, Some(key))?, &idle));
        let candidates = || chosen.map_or(0..figures.len(), |index| index..index + 1);
        let moves_one =
            |pushes: &[Push]| candidates().any(|it| strongest(pushes, it) > Response::None);

        let used = scene.game.keys_used();
        let pairs = PAIRS.iter().filter_map(|&[left, right]| {
            let pair = [KeyCode::named(left)?, KeyCode::named(right)?];
            pair.iter().all(|key| used.contains(key)).then_some(pair)
        });
        let mut by_pairs =
            (pairs.clone()).map(|pair| (Some(pair), Vec::from_iter(pair.iter().filter_map(push))));
        let by_pair = by_pairs.find(|it| moves_one(&it.1));
        let is_by_pair = by_pair.is_some();
        let (pair, pushes) = by_pair.unwrap_or_else(|| {
            let pushes = Vec::from_iter(used.iter().take(MOST_KEYS).filter_map(push));
            let walks = candidates().any(|index| goes_both_ways(&pushes, index));
            (pairs.clone().next().filter(|_| !walks), pushes)
        });

        let index = chosen.or_else(|| likeliest(&figures, &pushes))?;
        let going = |sign: f64| pushes.iter().find(|it| it.responses[index].1 * sign > 0.0);
        let mut own_pushes = pushes.iter().filter(|it| it.responses[index].1 != 0.0);
        let mut lead = Self {
            parts: vec![figures[index].clone()],
            keys: pair.map_or([-1.0, 1.0].map(|sign| Some(going(sign)?.key)), |it| {
                it.map(Some)
            }),
            is_steered: strongest(&pushes, index) == Response::Walk
                && (is_by_pair || goes_both_ways(&pushes, index)),
            is_seen: figures[index].is_drawn || own_pushes.any(|it| it.changes_the_picture),
            scenery: (pushes.iter().flat_map(|push| &push.scenery).take(3))
                .map(|&index| figures[index].clone())
                .collect(),
            others: Vec::new(),
        };
        for (other, figure) in figures.iter().enumerate().filter(|it| it.0 != index) {
            let goes_with_him = strongest(&pushes, other) > Response::None || !figure.is_actor();
            let him = lead.parts[0].area;
            match goes_with_him && (figure.area.stands_for(him) || him.stands_for(figure.area)) {
                true => lead.parts.push(figure.clone()),
                false => lead.others.push(figure.clone()),
            }
        }
        Some(lead)
    }
}

/// The one that the keys move. If they move nothing, one that is alone of its kind.
fn likeliest(figures: &[Figure], pushes: &[Push]) -> Option<usize> {
    let is_single = |figure: &Figure| {
        let mut alike = figures.iter().filter(|it| it.picture == figure.picture);
        figure.picture.is_some() && alike.nth(1).is_none()
    };
    let could_be = |&index: &usize| {
        let figure = &figures[index];
        strongest(pushes, index) == Response::Walk
            || strongest(pushes, index) == Response::Jolt && figure.picture.is_none()
            || figure.is_drawn && figure.travel[1] > 0.0 && figure.travel[0] == 0.0
            || is_single(figure)
    };
    (0..figures.len())
        .rev()
        .filter(could_be)
        .max_by_key(|&index| {
            let figure = &figures[index];
            // A pet or a chaser follows him, but less far.
            let push: f64 = pushes.iter().map(|it| it.responses[index].1.abs()).sum();
            (
                goes_both_ways(pushes, index),
                (
                    figure.picture.is_none() || is_single(figure),
                    strongest(pushes, index),
                ),
                figure.is_drawn && push > 0.0,
                figure.travel[0] == 0.0,
                figure.travel[1] > 0.0,
                (figure.is_actor(), figure.is_drawn),
                push.round() as i64,
            )
        })
}
