//! The things in a game: its Actors and Rects, and what it draws from bare numbers.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::area::Area;
use super::sight;
use crate::debugger::path;
use pgzero::paint::Stroke;
use pgzero::{ZeroGame, box_of, image_in};
use python::{Machine, Name, Object, Value};

const MOST_VALUES: usize = 50_000;
const MOST_FIGURES: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
enum Embodiment {
    /// An Actor or a Rect, and the serial number of the newest of its fellows.
    Box(Value, u32),
    /// The module and line that draw it, and its place among that line's marks.
    Mark([u32; 2], usize),
}

/// Something with a place, as it is in the scene.
#[derive(Clone)]
pub struct Figure {
    embodiment: Embodiment,
    /// It leads to whatever has this role, even after the program has made a new one.
    pub path: Option<Rc<str>>,
    pub area: Area,
    /// The same for things that are kept together.
    pub(super) holder: u64,
    /// The same for things that look alike. None for a plain box.
    pub(super) picture: Option<u64>,
    pub is_drawn: bool,
    /// How far it goes by itself in a frame, across and down, whichever the way.
    pub travel: [f64; 2],
}

impl Figure {
    /// The Actor or Rect, as it is in the scene.
    pub fn value(&self) -> Option<Value> {
        match self.embodiment {
            Embodiment::Box(value, _) => Some(value),
            Embodiment::Mark(..) => None,
        }
    }

    pub fn is_actor(&self) -> bool {
        self.value().is_some() && self.picture.is_some()
    }

    pub fn is_still(&self) -> bool {
        self.travel == [0.0, 0.0]
    }

    /// The same later on, or the one that was made in its place.
    pub fn value_in(&self, game: &ZeroGame) -> Option<Value> {
        let Embodiment::Box(first, newest) = self.embodiment else {
            return None;
        };
        let Some(path) = &self.path else {
            return game.machine().holds(first).then_some(first);
        };
        match path::follow(game, path) {
            Some(now) if now == first => Some(first),
            _ if sight::own_stroke(game, first).is_some() => Some(first),
            // An old one has only moved up the list.
            now => now.filter(|now| now.as_ref().is_some_and(|now| now.serial() > newest)),
        }
    }

    pub fn stroke_in<'a>(&self, game: &'a ZeroGame) -> Option<&'a Stroke> {
        let Embodiment::Mark(line, place) = self.embodiment else {
            return sight::stroke_of(game, self.value_in(game)?);
        };
        let marks = || sight::loose_marks(game);
        let mut own = marks().filter(|(stroke, _)| line_of(stroke) == line);
        // Another line may draw it when it faces the other way.
        let mut alike = marks().filter(|(_, area)| area.is_as_large_as(self.area));
        let found = own.nth(place);
        let found = found.or_else(|| alike.next().filter(|_| alike.next().is_none()));
        found.map(|(stroke, _)| stroke)
    }

    /// In the program's own numbers, or on the screen for a mark.
    pub fn area_in(&self, game: &ZeroGame) -> Option<Area> {
        match self.embodiment {
            Embodiment::Box(..) => box_of(game.machine(), self.value_in(game)?).map(Area::from),
            Embodiment::Mark(..) => sight::area_of(self.stroke_in(game)?),
        }
    }
}

fn line_of(stroke: &Stroke) -> [u32; 2] {
    [stroke.source.module, stroke.source.line]
}

/// One part of a path.
#[derive(Clone, Copy)]
enum Hop {
    Named(Name),
    Index(usize),
    Key(Value),
    /// No path leads through it.
    Hidden,
}

struct Reached {
    from: Option<usize>,
    hop: Hop,
    value: Value,
}

/// Every object that the program's variables lead to.
pub struct Census<'a> {
    game: &'a ZeroGame,
    reached: Vec<Reached>,
}

fn contents(machine: &Machine, owner: Value, mut visit: impl FnMut(Hop, Value)) {
    match machine.object(owner) {
        Some(&Object::Module(module)) if machine.file_of(module).is_some() => {
            let variables = machine.variables(module);
            let own = variables.filter(|&(name, _)| !path::is_given(machine.name_text(name)));
            own.for_each(|(name, value)| visit(Hop::Named(name), value));
        }
        Some(Object::List(items) | Object::Tuple(items)) => {
            let items = items.iter().take(MOST_VALUES).enumerate();
            items.for_each(|(index, &item)| visit(Hop::Index(index), item));
        }
        Some(Object::Dict(dict)) => {
            let entries = dict.entries().take(MOST_VALUES);
            entries.for_each(|(key, value)| visit(Hop::Key(key.value), value));
        }
        Some(Object::Instance(_)) => {
            let is_actor = image_in(machine, owner).is_some();
            for &(name, value) in machine.own_attributes(owner) {
                if !(is_actor && machine.name_text(name).starts_with('_')) {
                    visit(Hop::Named(name), value);
                }
            }
        }
        _ => {}
    }
}

impl<'a> Census<'a> {
    pub fn of(game: &'a ZeroGame) -> Self {
        let machine = game.machine();
        let mut census = Self {
            game,
            reached: Vec::new(),
        };
        let mut places = FxHashMap::default();
        let modules = (game.main()..machine.module_count()).map(|it| machine.module_object(it));
        let drawn = game.window().strokes().iter();
        let drawn = drawn.filter_map(|stroke| stroke.source.actor.map(Value::Ref));
        // The main file is first, and is walked before the rest, since only it gives paths.
        let mut next = 0;
        for root in modules.chain(drawn).filter(|&root| machine.holds(root)) {
            census.reach(&mut places, None, Hop::Hidden, root);
            while next < census.reached.len().min(MOST_VALUES) {
                contents(machine, census.reached[next].value, |hop, value| {
                    census.reach(&mut places, Some(next), hop, value)
                });
                next += 1;
            }
        }
        census
    }

    fn reach(
        &mut self,
        places: &mut FxHashMap<python::Ref, usize>,
        from: Option<usize>,
        hop: Hop,
        value: Value,
    ) {
        let Some(object) = value.as_ref() else { return };
        let place = *places.entry(object).or_insert(self.reached.len());
        let reached = Reached { from, hop, value };
        match self.reached.get(place) {
            None => self.reached.push(reached),
            // A variable that a loop left behind says less than the list does.
            Some(first) if first.from == Some(0) && matches!(hop, Hop::Index(_)) => {
                let chain: Vec<usize> = self.chain(from).collect();
                if !chain.contains(&place) && chain.last() == Some(&0) {
                    self.reached[place] = reached;
                }
            }
            Some(_) => {}
        }
    }

    /// From an object back to its root.
    fn chain(&self, place: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(place, |&place| self.reached[place].from)
    }

    fn path(&self, owner: usize, last: Option<Hop>) -> Option<String> {
        let machine = self.game.machine();
        let mut chain: Vec<usize> = self.chain(Some(owner)).collect();
        (chain.pop() == Some(0)).then_some(())?;
        let hops = chain.iter().rev().map(|&place| self.reached[place].hop);
        let mut path = String::new();
        for hop in hops.chain(last) {
            match hop {
                Hop::Named(name) if path.is_empty() => path += machine.name_text(name),
                Hop::Named(name) => path.extend([".", machine.name_text(name)]),
                Hop::Index(index) => path += &format!("[{index}]"),
                Hop::Key(key) => path += &path::key_label(machine, key)?,
                Hop::Hidden => return None,
            }
        }
        Some(path)
    }

    /// The Actors and Rects, the oldest first, without backgrounds.
    pub fn boxes(&self) -> Vec<Figure> {
        let (game, machine) = (self.game, self.game.machine());
        let window = sight::window_of(game);
        let is_a_thing = |area: &Area| area.width > 0.0 && area.height > 0.0 && !area.fills(window);
        let mut found: Vec<_> = (self.reached.iter().enumerate())
            .filter_map(|(place, reached)| {
                let area = box_of(machine, reached.value).map(Area::from);
                Some((reached.value.as_ref()?, place, area.filter(is_a_thing)?))
            })
            .collect();
        found.sort_by_key(|&(object, ..)| object);
        let newest = found.last().map_or(0, |(object, ..)| object.serial());
        let figure = |(object, place, area): (python::Ref, usize, Area)| {
            let value = Value::Ref(object);
            let path = self.path(place, None);
            let picture = image_in(machine, value).map(|name| FxBuildHasher.hash_one(name));
            // Actors that each have a variable go together, as if they were in a list.
            let holder = path
                .as_ref()
                .filter(|it| it.contains('[') || picture.is_none());
            let holder = holder.map(|path| path::without_indexes(path));
            Figure {
                embodiment: Embodiment::Box(value, newest),
                holder: FxBuildHasher.hash_one(holder),
                path: path.map(Rc::from),
                area,
                picture,
                is_drawn: sight::stroke_of(game, value).is_some(),
                travel: [0.0; 2],
            }
        };
        found.into_iter().take(MOST_FIGURES).map(figure).collect()
    }

    /// The paths of the numbers that are wanted.
    pub fn numbers(&self, is_wanted: impl Fn(f64) -> bool) -> Vec<String> {
        let machine = self.game.machine();
        let mut paths = Vec::new();
        for (place, reached) in self.reached.iter().enumerate() {
            // A longer list is a row of a level, or a colour.
            if machine
                .sequence(reached.value)
                .is_some_and(|it| it.len() != 2)
            {
                continue;
            }
            contents(machine, reached.value, |hop, value| {
                if !matches!(value, Value::False | Value::True)
                    && value.as_number().is_some_and(&is_wanted)
                {
                    paths.extend(self.path(place, Some(hop)));
                }
            });
        }
        paths
    }
}

/// What is drawn where none of the boxes is. `camera` takes a place on the screen to one in the game.
pub(super) fn marks(game: &ZeroGame, boxes: &[Figure], camera: [f64; 2]) -> Vec<Figure> {
    let window = sight::window_of(game);
    let mut counts: FxHashMap<[u32; 2], usize> = FxHashMap::default();
    let mut figures = Vec::new();
    for (stroke, area) in sight::loose_marks(game).take(MOST_FIGURES) {
        let line = line_of(stroke);
        let place = *counts.entry(line).and_modify(|it| *it += 1).or_default();
        let area = area.moved(camera);
        if !area.fills(window) && !boxes.iter().any(|thing| area.stands_for(thing.area)) {
            figures.push(Figure {
                embodiment: Embodiment::Mark(line, place),
                path: None,
                area,
                holder: FxBuildHasher.hash_one(line),
                picture: sight::picture_id(stroke),
                is_drawn: true,
                travel: [0.0; 2],
            });
        }
    }
    figures
}
