//! Who is who: what the player can stand on, what walks there, and what may get in an experiment's way.

use indexmap::IndexMap;

use super::Lab;
use super::area::Area;
use super::census::{self, Figure};
use super::handle::Handle;
use super::scene::Scene;
use super::sight;
use super::steering::{Lead, Stint};
use super::trial::Trial;
use pgzero::{KeyCode, ZeroGame};

/// How far from a tile's top his feet may rest. A pupil may allow for a sprite's empty rows.
pub const SLACK: f64 = 6.0;
const MOST_KINDS_TRIED: usize = 14;
const DROP: f64 = 10.0;
const DROP_FRAMES: usize = 30;
const REST_FRAMES: usize = 4;
const TOUCH_FRAMES: usize = 4;
/// Of all the tiles together, when he cannot stand on them yet.
const LEAST_LEVEL_WIDTH: f64 = 120.0;
const LEAST_WALKER: f64 = 12.0;
const LEAST_STANDER: f64 = 30.0;
const LIKELY_JUMPS: [&str; 3] = ["space", "up", "w"];

#[derive(Clone)]
pub struct Cast {
    /// The box that collides.
    pub player: Figure,
    /// What is seen of him.
    pub sprite: Figure,
    pub is_seen: bool,
    /// Where he is before the scene's frame, even if that moves him far.
    pub as_loaded: Area,
    /// Where play begins.
    pub start: Area,
    /// Left, then right.
    pub keys: [Option<KeyCode>; 2],
    /// The program's other keys, the usual ones for a jump first.
    pub spare_keys: Vec<KeyCode>,
    pub(super) handle: Option<Handle>,
    /// Still things by which a view that moves the world is measured.
    landmarks: Vec<Figure>,
    /// The level's main list of solids.
    pub tiles: Vec<Figure>,
    /// All that he can stand on, the oldest first.
    pub solids: Vec<Figure>,
    /// Runs of solids that touch.
    pub ledges: Vec<Area>,
    pub skeletons: Vec<Figure>,
    /// All else that does something to him, and the skeletons.
    pub hazards: Vec<Figure>,
}

/// What comes of putting him on a thing.
#[derive(Clone, Copy, PartialEq)]
enum Contact {
    Nothing,
    Collected,
    Acts,
    Bears,
    Untried,
}

/// Things that are kept together, look alike and do the same.
struct Breed {
    members: Vec<Figure>,
    contact: Contact,
}

impl Breed {
    fn first(&self) -> &Figure {
        &self.members[0]
    }

    fn width(&self) -> f64 {
        self.members.iter().map(|figure| figure.area.width).sum()
    }

    fn is_kin_of(&self, other: &Self) -> bool {
        let (own, other) = (self.first(), other.first());
        let looks_alike = own.picture == other.picture
            || own.is_actor() && other.is_actor() && own.area.is_as_large_as(other.area);
        own.holder == other.holder && looks_alike
    }
}

impl Cast {
    pub(super) fn find(scene: &Scene, lead: Lead) -> Self {
        let mut cast = Self::of_the_player(scene, &lead);
        let mut breeds = breeds_of(cast.with_marks(scene, lead));
        let bare = Trial::new(Lab::with(scene.clone(), Some(cast.clone()), false));
        let everything = Vec::from_iter(breeds.iter().flat_map(|it| &it.members).map(|it| it.area));
        let still = breeds.iter_mut().filter(|breed| breed.first().is_still());
        for breed in still.take(MOST_KINDS_TRIED) {
            if bears_him(&bare, breed, &everything) {
                breed.contact = Contact::Bears;
            }
        }
        let (solids, mut breeds) = split_off_solids(breeds);
        cast.solids = in_order(&solids);
        cast.ledges = ledges_of(&cast.solids);
        let main = cast
            .solids
            .iter()
            .filter(|it| it.holder == solids[0].first().holder);
        cast.tiles = main.cloned().collect();
        if let [first, between @ .., last] = &cast.tiles[..]
            && let Some(middle) = between.get(between.len() / 2)
            && (first.value().is_some() || cast.player.value().is_none())
        {
            cast.landmarks = [first, middle, last].map(Figure::clone).into();
        }

        // A lift looks like a tile, and is never a skeleton.
        let is_lift = |breed: &mut Breed| solids.iter().any(|solid| solid.is_kin_of(breed));
        let lifts = Vec::from_iter(breeds.extract_if(.., is_lift));
        let walkers = cast.take_walkers(&mut breeds);
        let touchable = breeds.iter_mut().filter(|it| it.first().value().is_some());
        for breed in touchable.take(MOST_KINDS_TRIED) {
            breed.contact = touch(&bare, breed.first(), cast.keys[1]).unwrap_or(Contact::Untried);
        }
        cast.skeletons = walkers.unwrap_or_else(|| cast.take_standers(&mut breeds));
        breeds.retain(|breed| match breed.contact {
            Contact::Untried => breed.first().is_drawn && breed.first().value().is_some(),
            contact => contact == Contact::Acts,
        });
        let hazards = lifts
            .into_iter()
            .chain(breeds)
            .flat_map(|breed| breed.members);
        cast.hazards = hazards.chain(cast.skeletons.clone()).collect();
        cast
    }

    fn of_the_player(scene: &Scene, lead: &Lead) -> Self {
        let sprite = &lead.parts[0];
        let mut spare_keys = Vec::from_iter(scene.game.keys_used());
        spare_keys.retain(|&key| !lead.keys.contains(&Some(key)));
        spare_keys.sort_by_key(|&key| !LIKELY_JUMPS.map(KeyCode::named).contains(&Some(key)));
        let mut cast = Self {
            player: sprite.clone(),
            sprite: sprite.clone(),
            is_seen: lead.is_seen,
            as_loaded: sprite.area,
            start: sprite.area,
            keys: lead.keys,
            spare_keys,
            handle: None,
            landmarks: lead.scenery.clone(),
            tiles: Vec::new(),
            solids: Vec::new(),
            ledges: Vec::new(),
            skeletons: Vec::new(),
            hazards: Vec::new(),
        };
        let found = Handle::find(scene, &lead.parts, |game, part| cast.area(game, part));
        if let Some((handle, part)) = found {
            (cast.handle, cast.player) = (Some(handle), part.clone());
        }
        let now = cast.player.area;
        cast.as_loaded = cast.player.area_in(&scene.before).unwrap_or(now);
        // A wrapper may place its Actor for the first time in frame 1.
        let is_placed = cast.as_loaded.distance(now) < 60.0;
        cast.start = if is_placed { cast.as_loaded } else { now };
        cast
    }

    /// All the other things, with those that are only drawn.
    fn with_marks(&self, scene: &Scene, lead: Lead) -> Vec<Figure> {
        let mut figures = lead.others;
        if self.sprite.value().is_some() {
            let known = [&figures[..], &lead.parts].concat();
            let mut marks = census::marks(&scene.game, &known, self.camera(&scene.game));
            let area = |game: &ZeroGame, mark: &Figure| self.area(game, mark);
            let idle = (!marks.is_empty()).then(|| Stint::of(scene, &marks, None, area));
            idle.flatten().inspect(|idle| idle.note_travel(&mut marks));
            figures.extend(marks);
        }
        figures
    }

    /// What takes a place on the screen to one in the program's numbers.
    fn camera(&self, game: &ZeroGame) -> [f64; 2] {
        let offset = || {
            let drawn = sight::area_of(self.sprite.stroke_in(game)?)?;
            let own = self.sprite.area_in(game)?;
            (!drawn.stands_for(own)).then(|| [own.x() - drawn.x(), own.y() - drawn.y()])
        };
        offset().unwrap_or_default()
    }

    /// How far the game has moved its whole world since the scene.
    pub(super) fn scroll(&self, game: &ZeroGame) -> [f64; 2] {
        let shifts = self.landmarks.iter();
        let mut shifts = shifts.filter_map(|it| Some(it.area.step_to(it.area_in(game)?)));
        let first = shifts.next().unwrap_or_default();
        let is_shared = |shift: [f64; 2]| (shift[0] - first[0]).hypot(shift[1] - first[1]) < 1.5;
        if first != [0.0; 2] && shifts.all(is_shared) {
            first
        } else {
            [0.0; 2]
        }
    }

    /// Where a thing is in the world, wherever the view has gone.
    pub(super) fn area(&self, game: &ZeroGame, figure: &Figure) -> Option<Area> {
        let area = figure.area_in(game)?.moved(self.scroll(game).map(|by| -by));
        Some(match figure.value() {
            Some(_) => area,
            None => area.moved(self.camera(game)),
        })
    }

    /// Whether his picture's box may not be the one that collides.
    pub fn is_indirect(&self) -> bool {
        self.handle.as_ref().is_none_or(|it| it.is_indirect)
    }

    /// The ledge under something's feet, within `slack` of them.
    pub fn ledge_under(&self, area: Area, slack: f64) -> Option<Area> {
        let gap = |ledge: &Area| (area.bottom() - ledge.top).abs();
        let ledges = self.ledges.iter().copied();
        ledges
            .filter(|ledge| ledge.shared_width(area) > 0.0 && gap(ledge) <= slack)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Nothing solid is in it, and nothing that acts on him is about to be.
    pub fn is_clear(&self, room: Area) -> bool {
        let reach = |it: &Figure| it.area.grown(if it.is_still() { 6.0 } else { 40.0 }, 6.0);
        !self.ledges.iter().any(|ledge| ledge.overlaps(room))
            && !self.hazards.iter().any(|it| reach(it).overlaps(room))
    }

    /// 2 if one is on a ledge, by its feet or by the wrong point, and 1 if one is near a ledge.
    fn footing(&self, breed: &Breed) -> u8 {
        let footing = |Figure { area, .. }: &Figure| {
            let is_on = |feet| self.ledge_under(area.with_bottom(feet), 1.5).is_some();
            match [area.bottom(), area.y(), area.top].into_iter().any(is_on) {
                true => 2,
                false => u8::from(self.ledge_under(*area, area.height).is_some()),
            }
        };
        breed.members.iter().map(footing).max().unwrap_or(0)
    }

    /// Those that walk on the ledges, and their kin.
    fn take_walkers(&self, breeds: &mut Vec<Breed>) -> Option<Vec<Figure>> {
        let rank = |breed: &Breed| {
            let walker = breed.first();
            let walks = walker.travel[0] > 0.0 && walker.area.height >= LEAST_WALKER;
            let is_a_body = walker.is_actor() || walker.is_drawn;
            let rank = (self.footing(breed), walker.is_actor());
            (walks && is_a_body && rank.0 > 0).then_some(rank)
        };
        let best = breeds.iter().filter_map(rank).max()?;
        let mut chosen = Vec::from_iter(breeds.extract_if(.., |it| rank(it) == Some(best)));
        let kin = Vec::from_iter(breeds.extract_if(.., |breed| {
            let is_in_play = breed.first().is_drawn || !breed.first().is_still();
            is_in_play && chosen.iter().any(|walker| walker.is_kin_of(breed))
        }));
        chosen.extend(kin);
        Some(in_order(&chosen))
    }

    /// With no walker, the likeliest of those that stand, or else of those that move.
    fn take_standers(&self, breeds: &mut Vec<Breed>) -> Vec<Figure> {
        let rank = |breed: &Breed| {
            let (one, footing) = (breed.first(), self.footing(breed));
            let is_upright = one.area.height >= LEAST_STANDER.max(0.8 * one.area.width);
            let acts = breed.contact == Contact::Acts;
            let could_be = footing > 0 && (is_upright || acts) || one.travel[0] > 0.0;
            let is_a_body = one.is_actor() || one.is_drawn && one.area.height >= LEAST_WALKER;
            (could_be && is_a_body && breed.contact != Contact::Collected).then_some((
                (footing > 0, breed.members.len() > 1),
                (acts, footing),
                one.area.height as i64,
            ))
        };
        let ranked = (0..breeds.len()).filter_map(|index| Some((rank(&breeds[index])?, index)));
        let Some(chosen) = ranked.max().map(|(_, index)| breeds.remove(index)) else {
            return Vec::new();
        };
        let mut kin = Vec::from_iter(breeds.extract_if(.., |breed| chosen.is_kin_of(breed)));
        kin.push(chosen);
        in_order(&kin)
    }
}

fn in_order(breeds: &[Breed]) -> Vec<Figure> {
    let mut figures = Vec::from_iter(breeds.iter().flat_map(|breed| breed.members.clone()));
    figures.sort_by_key(|figure| figure.value().and_then(|value| value.as_ref()));
    figures
}

/// The widest first, and those that are only drawn last.
fn breeds_of(figures: Vec<Figure>) -> Vec<Breed> {
    let mut groups: IndexMap<_, Vec<Figure>> = IndexMap::new();
    for figure in figures {
        let ways = figure.travel.map(|travel| travel > 0.0);
        let key = (figure.holder, figure.picture, figure.is_drawn, ways);
        groups.entry(key).or_default().push(figure);
    }
    let contact = Contact::Untried;
    let mut breeds = Vec::from_iter(
        groups
            .into_values()
            .map(|members| Breed { members, contact }),
    );
    breeds.sort_by_key(|breed| (breed.first().value().is_none(), -breed.width() as i64));
    breeds
}

/// Drops him on the first and the last that have room above them.
fn bears_him(bare: &Trial, breed: &Breed, everything: &[Area]) -> bool {
    let window = bare.lab.scene.window();
    let over = |top: &Figure| (bare.player.with_x(top.area.x())).with_bottom(top.area.top - DROP);
    let is_in_view = |figure: &&Figure| figure.area.overlaps(window) && over(figure).top > 0.0;
    let has_room = |it: &&Figure| !everything.iter().any(|area| area.overlaps(over(it)));
    let mut open = breed.members.iter().filter(is_in_view).filter(has_room);
    let first = open
        .next()
        .or_else(|| breed.members.iter().find(is_in_view));
    let rests_on = |figure: &Figure| {
        bare.lab.scene.has_time().then_some(())?;
        let mut trial = bare.clone();
        trial.put(over(figure))?;
        let (mut has_fallen, mut rested) = (false, 0);
        for _ in 0..DROP_FRAMES {
            trial.play(&[]).ok()?;
            let depth = trial.player.bottom() - figure.area.top;
            (depth.abs() < 3.0 * DROP).then_some(())?;
            let is_resting = has_fallen && depth.abs() <= DROP && trial.step[1] <= 0.0;
            rested += usize::from(is_resting);
            has_fallen |= trial.step[1] > 0.0;
            if rested == REST_FRAMES {
                return Some(());
            }
        }
        None
    };
    first
        .into_iter()
        .chain(open.next_back())
        .any(|it| rests_on(it).is_some())
}

/// Where he can stand on nothing, the tiles are the widest row of things that stay still.
fn split_off_solids(breeds: Vec<Breed>) -> (Vec<Breed>, Vec<Breed>) {
    let (mut solids, mut rest): (Vec<_>, Vec<_>) = breeds
        .into_iter()
        .partition(|it| it.contact == Contact::Bears);
    let could_be_tiles = |breed: &Breed| {
        let one = breed.first();
        let is_flat = one.area.width >= one.area.height;
        one.is_still() && is_flat && breed.width() >= LEAST_LEVEL_WIDTH
    };
    if solids.is_empty() {
        let could_be = (0..rest.len()).filter(|&index| could_be_tiles(&rest[index]));
        let likeliest = could_be.max_by_key(|&index| {
            let (breed, one) = (&rest[index], rest[index].first());
            (one.is_drawn || one.is_actor(), breed.width() as i64)
        });
        solids.extend(likeliest.map(|index| rest.remove(index)));
    }
    // A tile that others cover cannot be tried, but is kept with those that can.
    let more = Vec::from_iter(rest.extract_if(.., |breed| {
        let is_like = |solid: &Breed| solid.is_kin_of(breed);
        let is_shown =
            breed.first().is_drawn || solids[..].iter().all(|it| it.contact != Contact::Bears);
        breed.first().is_still() && is_shown && solids.iter().any(is_like)
    }));
    solids.extend(more);
    (solids, rest)
}

/// Walks him through it, and again with it out of the way.
fn touch(bare: &Trial, figure: &Figure, key: Option<KeyCode>) -> Option<Contact> {
    bare.lab.scene.has_time().then_some(())?;
    let mut met = bare.clone();
    met.put((bare.player.with_x(figure.area.x())).with_bottom(figure.area.bottom()))?;
    let mut alone = met.clone();
    alone.put_away(figure)?;
    for _ in 0..TOUCH_FRAMES {
        alone.play(key.as_slice()).ok()?;
        if met.play(key.as_slice()).is_err() || met.player != alone.player {
            return Some(Contact::Acts);
        }
    }
    let has_come_back = alone
        .area(figure)
        .is_some_and(|it| it.overlaps(figure.area));
    let is_gone = figure.is_drawn && figure.stroke_in(&met.game).is_none();
    match is_gone {
        true => Some(Contact::Collected),
        false => (!has_come_back).then_some(Contact::Nothing),
    }
}

fn ledges_of(solids: &[Figure]) -> Vec<Area> {
    let mut areas: Vec<Area> = solids.iter().map(|solid| solid.area).collect();
    areas.sort_by(|a, b| a.top.total_cmp(&b.top).then(a.left.total_cmp(&b.left)));
    let mut ledges: Vec<Area> = Vec::new();
    for tile in areas {
        let joins = |ledge: &&mut Area| ledge.top == tile.top && tile.left <= ledge.right();
        match ledges.last_mut().filter(joins) {
            Some(ledge) => ledge.width = ledge.right().max(tile.right()) - ledge.left,
            None => ledges.push(tile),
        }
    }
    ledges
}
