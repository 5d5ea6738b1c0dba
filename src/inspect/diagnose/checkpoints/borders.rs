//! Stages 08 to 10: walls, the sides of the window, and the pit.

use crate::diagnose::lab::area::{Area, Way};
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::lab::{Lab, SLACK};
use crate::diagnose::verdict::{Shortfall, Tried, Verdict, all_of, first_sure, not_sure, sure};

const RUN_UP: f64 = 3.0;
/// He counts as back on the start within this of it.
pub const NEAR_START: f64 = 45.0;

pub fn walls_stop_him(lab: &Lab) -> Verdict {
    all_of(Way::BOTH.into_iter().map(|way| {
        let pace = lab.pace(way)?;
        let beside = |ledge: &Area| {
            let side = ledge.side(way.opposite()) - way.sign() * RUN_UP;
            lab.body().with_side(way, side).with_y(ledge.y() - RUN_UP)
        };
        let has_room = |ledge: &&Area| {
            lab.is_in_view(beside(ledge).swept(0.0, 10.0)) && ledge.width > lab.body().width
        };
        let mut walls: Vec<&Area> = lab.cast().ledges.iter().filter(has_room).collect();
        walls.sort_by_key(|ledge| lab.is_patrolled(beside(ledge).grown(0.0, 40.0)));
        first_sure(
            walls
                .into_iter()
                .take(3)
                .map(|ledge| push_wall(lab, lab.trial_at(beside(ledge))?, *ledge, way, pace)),
        )
    }))
}

fn push_wall(lab: &Lab, mut trial: Trial, ledge: Area, way: Way, pace: f64) -> Verdict {
    let key = sure(lab.cast().key(way))?;
    let slack = if lab.is_indirect() {
        lab.body().width / 2.0
    } else {
        SLACK
    };
    let mut frames_stopped = 0;
    for _ in 0..30 {
        let was_beside = trial.player.top < ledge.bottom() - SLACK;
        let step = trial.play(&[key])?;
        let depth = (trial.player.side(way) - ledge.side(way.opposite())) * way.sign();
        frames_stopped += usize::from(step.across * way.sign() <= 0.0);
        match depth {
            _ if !was_beside => break,
            _ if step.across.abs() > 2.0 * pace + slack => {
                return trial.broken("thrown", step.across);
            }
            _ if depth > slack => return trial.absent("through"),
            _ if frames_stopped >= 2 && trial.player.bottom() > ledge.top + SLACK => {
                return trial.pass();
            }
            _ => {}
        }
    }
    not_sure()
}

pub fn stays_in_the_window(lab: &Lab) -> Verdict {
    let tries = Way::BOTH.map(|way| {
        let window = lab.cast().window;
        let at_the_side = lab
            .body()
            .with_side(way, window.side(way) - way.sign() * RUN_UP);
        let places = (1..(window.height / 40.0) as i32)
            .map(|row| at_the_side.with_top(f64::from(row) * 40.0 - 30.0));
        let has_room =
            |place: &Area| lab.is_clear(place.swept(way.sign() * 2.0 * place.width, 60.0));
        first_sure(
            places
                .filter(has_room)
                .take(2)
                .map(|place| push_side(lab, lab.trial_at(place)?, way)),
        )
    });
    // Going off one side and on at the other is a fair choice.
    let is_thrown = |tried: &Verdict| matches!(tried.as_ref().map_err(|failure| &**failure), Err(Shortfall::Broken(symptom)) if symptom.amount > lab.cast().window.width / 2.0);
    if tries.iter().all(is_thrown) {
        not_sure()
    } else {
        all_of(tries)
    }
}

fn push_side(lab: &Lab, mut trial: Trial, way: Way) -> Verdict {
    let key = sure(lab.cast().key(way))?;
    let width = lab.body().width;
    let mut frames_stopped = 0;
    let mut furthest: f64 = 0.0;
    for frame in 0..90 {
        let step = trial.play(&[key])?.across * way.sign();
        let out = (trial.player.side(way) - lab.cast().window.side(way)) * way.sign();
        frames_stopped += usize::from(step <= 0.0);
        furthest = furthest.max(out);
        // A margin inside the window pushes him in at once.
        let allowed = if frame == 0 { 2.0 * width } else { SLACK + 2.0 };
        match out {
            _ if step < -allowed => return trial.broken("thrown", step),
            _ if out > 2.0 * width => return trial.absent("leaves"),
            _ if frames_stopped >= 3 && furthest > 0.9 * width => return trial.absent("leaves"),
            _ if frames_stopped >= 3 => return trial.pass(),
            _ => {}
        }
    }
    not_sure()
}

pub fn comes_back_from_the_pit(lab: &Lab) -> Verdict {
    let cast = lab.cast();
    let mut trial = falling_out(lab)?;
    let fell_at = trial.player.x();
    let mut speed = 0.0;
    for _ in 0..90 {
        let drop = trial.play(&[])?.down;
        // His speed was reset, so something noticed the fall.
        if drop > 0.0 && drop < speed / 2.0 {
            return trial.broken("lost", 0.0);
        }
        speed = drop;
        if drop < 0.0 && trial.player.overlaps(cast.window.grown(0.0, 100.0)) {
            let is_on_the_floor = trial.player.bottom() >= cast.window.bottom() - 1.0;
            if is_on_the_floor && trial.player.x() == fell_at {
                return not_sure();
            }
            if (trial.player.x() - fell_at).abs() < 1.0
                && (fell_at - cast.start.x()).abs() > NEAR_START
            {
                return trial.broken("elsewhere", trial.player.distance(cast.start));
            }
            return starts_afresh(lab, trial);
        }
    }
    if trial.play(&[])?.down > 0.0 {
        trial.absent("lost")
    } else {
        not_sure()
    }
}

/// Just under the window, at speed, and away from the start.
fn falling_out(lab: &Lab) -> Tried<Trial> {
    let cast = lab.cast();
    let x = cast.window.width
        * if cast.start.x() < cast.window.x() {
            0.7
        } else {
            0.3
        };
    let floor = cast
        .ledges
        .iter()
        .map(|ledge| ledge.bottom())
        .fold(cast.window.bottom(), f64::max);
    let mut trial = lab.trial_at(lab.high_up())?;
    trial.play_for(20, &[])?;
    trial.put(lab.body().with_x(x).with_top(floor + 1.0))?;
    Ok(trial)
}

/// He has just been put back, and must not carry on at the old speed.
fn starts_afresh(lab: &Lab, mut trial: Trial) -> Verdict {
    let drop = trial.play(&[])?.down;
    if drop > lab.gentle_drop() {
        trial.broken("keeps-speed", drop)
    } else {
        trial.pass()
    }
}
