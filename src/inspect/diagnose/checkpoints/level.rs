//! What the program makes is kept, and drawn.

use std::cell::RefCell;
use std::rc::Rc;

use crate::diagnose::lab::Lab;
use crate::diagnose::lab::area::Area;
use crate::diagnose::lab::cast::{Performer, area_of, stroke_of};
use crate::diagnose::meter::PER_LOAD;
use crate::diagnose::verdict::{Tried, Verdict, sure};
use pgzero::{ZeroGame, box_of, image_in};
use python::{Flow, Machine, Observed, Observer, Target, Value};

const MOST_LOAD_STEPS: u64 = 2_000_000;
/// Long enough for something that blinks.
const FRAMES_WATCHED: usize = 20;

/// Fails with the symptom if most of the Actors that are in the window are never drawn.
pub fn are_drawn(lab: &Lab, things: &[Performer], symptom: &'static str) -> Verdict {
    let mut trial = lab.trial();
    let in_view = things
        .iter()
        .filter(|thing| thing.image.is_some() && thing.area.overlaps(lab.cast().window));
    let mut unseen: Vec<&Performer> = in_view.collect();
    let count = unseen.len();
    for _ in 0..FRAMES_WATCHED {
        unseen.retain(|thing| stroke_of(&trial.game, thing.value).is_none());
        if unseen.len() * 2 < count.max(1) {
            return trial.pass();
        }
        trial.play(&[])?;
    }
    trial
        .about(unseen[0].value)
        .broken(symptom, unseen.len() as f64)
}

pub fn player_is_drawn(lab: &Lab) -> Verdict {
    are_drawn(lab, std::slice::from_ref(&lab.cast().player), "unseen")
}

pub fn tiles_are_drawn(lab: &Lab) -> Verdict {
    let tiles = &lab.cast().tiles;
    let trial = lab.trial();
    let Some(first) = tiles.first() else {
        return trial.absent("none");
    };
    let is_on_another = |(index, tile): &(usize, &Performer)| {
        let covers = |other: &Performer| {
            other.area.top == tile.area.top
                && other.area.shared_width(tile.area) > 0.4 * tile.area.width
        };
        tiles[..*index].iter().any(covers)
    };
    let piled = tiles.iter().enumerate().filter(is_on_another).count();
    if piled * 3 > tiles.len() && !lab.has_stand_ins {
        return trial.about(first.value).broken("piled", piled as f64);
    }
    are_kept(lab, tiles, "lost")?;
    are_drawn(lab, tiles, "unseen")
}

/// Fails with the symptom if the line that made these made others elsewhere, which nothing kept.
pub fn are_kept(lab: &Lab, things: &[Performer], symptom: &'static str) -> Tried<()> {
    let makings = Rc::new(RefCell::new(Makings::default()));
    lab.meter().add(2 * PER_LOAD);
    let mut game = sure(ZeroGame::load(&lab.program).ok())?;
    game.machine_mut().set_observer(Some(makings.clone()));
    sure(lab.meter().run(&mut game, MOST_LOAD_STEPS).ok())?;
    let made = &makings.borrow().0;
    let live = game.machine().live_objects();
    let is_kept = |actor: &&Made| live.contains(&actor.value);
    let is_one_of_these = |actor: &&Made| {
        things
            .iter()
            .any(|thing| thing.image.as_deref() == image_in(game.machine(), actor.value))
    };
    let lines: Vec<usize> = made
        .iter()
        .filter(is_kept)
        .filter(is_one_of_these)
        .map(|actor| actor.line)
        .collect();
    // A level that is built twice loses nothing.
    let has_twin = |area: Area| {
        live.iter()
            .any(|&other| area_of(&game, other) == Some(area))
    };
    let lost = made
        .iter()
        .filter(|actor| !is_kept(actor) && lines.contains(&actor.line) && !has_twin(actor.area))
        .count();
    if lost > 0 && !lab.program.source.contains("random") {
        return lab
            .trial()
            .about(things[0].value)
            .broken(symptom, lost as f64);
    }
    Ok(())
}

struct Made {
    value: Value,
    line: usize,
    area: Area,
}

/// Every Actor that the top level makes, and where it was when last seen.
#[derive(Default)]
struct Makings(Vec<Made>);

impl Observer for Makings {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        match event {
            Observed::Write(Target::Attribute(value, _), _)
                if self
                    .0
                    .last()
                    .is_none_or(|last| last.value.as_ref() < value.as_ref()) =>
            {
                if let (Some(_), Some(site)) = (image_in(machine, value), machine.site()) {
                    self.0.push(Made {
                        value,
                        line: site.line,
                        area: Area::default(),
                    });
                }
            }
            Observed::Line(_) | Observed::Call { .. } => {
                if let Some(last) = self.0.last_mut().filter(|last| machine.holds(last.value)) {
                    last.area = box_of(machine, last.value).map_or(last.area, Area::from);
                }
            }
            _ => {}
        }
        Flow::Go
    }
}
