//! Stage 11: skeletons stand on the ledges, and a touch resets everything.

use super::borders::NEAR_START;
use super::level::{are_drawn, are_kept};
use super::patrol::{Facing, watch_until};
use crate::diagnose::lab::area::Area;
use crate::diagnose::lab::cast::{Performer, stroke_of};
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::lab::{Lab, SLACK};
use crate::diagnose::verdict::{Shortfall, Tried, Verdict, all_of, is_absent, not_sure, sure};

/// A skeleton is home within this, since it walks on in the same frame.
const NEAR_HOME: f64 = 14.0;

pub fn stand_on_ledges(lab: &Lab) -> Verdict {
    let cast = lab.cast();
    let skeletons = &cast.skeletons;
    let mut trial = lab.trial();
    if skeletons.is_empty() || cast.ledges.is_empty() {
        return trial.about(cast.player.value).absent("none");
    }
    are_kept(lab, skeletons, "lost")?;
    are_drawn(lab, skeletons, "unseen")?;
    if skeletons.len() > 1
        && skeletons
            .iter()
            .all(|other| other.area.distance(skeletons[0].area) < 1.0)
    {
        return trial
            .about(skeletons[0].value)
            .broken("piled", skeletons.len() as f64);
    }
    // They may have gravity of their own.
    if skeletons
        .iter()
        .any(|skeleton| skeleton.travel[1] > 0.0 && cast.ledge_under(skeleton.area, 1.0).is_none())
    {
        trial.play_for(90, &[])?;
    }
    let height_over = |area: Area| {
        cast.ledge_under(area, 1.5 * area.height)
            .map(|ledge| ledge.top - area.bottom())
    };
    let first = height_over(trial.area(skeletons[0].value)?);
    for skeleton in skeletons {
        let area = trial.area(skeleton.value)?;
        let height = height_over(area);
        let (symptom, by) = match height {
            Some(height)
                if height.abs() <= 1.0 || height.abs() <= SLACK && Some(height) == first =>
            {
                continue;
            }
            // One that was placed by its centre stands right only if its picture has the size that we guessed.
            _ if lab.has_stand_ins && height == first => return not_sure(),
            Some(height) => (if height > 0.0 { "floats" } else { "sunk" }, height),
            None => ("in-the-air", 0.0),
        };
        let mut symptom = trial.about(skeleton.value).symptom(symptom, by);
        symptom
            .wrong_numbers
            .push((area.bottom(), area.bottom() + by));
        return Err(Box::new(Shortfall::Broken(symptom)));
    }
    trial.pass()
}

/// Puts him on a skeleton, and plays until he is sent away.
fn touch(lab: &Lab, mut trial: Trial, skeleton: &Performer) -> Tried<Trial> {
    let area = trial.area(skeleton.value)?;
    sure((area.distance(lab.cast().start) > 3.0 * NEAR_START).then_some(()))?;
    trial.put(lab.body().with_x(area.x()).with_bottom(area.bottom() - 1.0))?;
    let first_frames = trial.experiment.frame + 10;
    // There may be a pause for dying.
    for _ in 0..90 {
        let step = trial.play(&[])?;
        if step.across.hypot(step.down) > 2.0 * NEAR_START {
            return Ok(trial);
        }
    }
    // A skeleton that is gone was beaten, and a touch that knocks him back has hurt him.
    let is_there = trial.area(skeleton.value).is_ok()
        && trial
            .game
            .machine()
            .live_objects()
            .contains(&skeleton.value);
    sure((is_there && (trial.player.x() - area.x()).abs() < 2.0).then_some(()))?;
    let mut shown = trial.about(lab.cast().player.value);
    shown.experiment = shown.experiment.until(first_frames);
    shown.absent("harmless")
}

pub fn send_him_back(lab: &Lab) -> Verdict {
    let skeletons = &lab.cast().skeletons;
    let mut trial = lab.landed().unwrap_or_else(|_| lab.trial());
    trial.play_for(2, &[])?;
    let hurts = |skeleton| touch(lab, trial.clone(), skeleton)?.pass();
    // A harmless touch takes long to be sure of, so if the first and the last are, that will do.
    let [first, between @ .., last] = &skeletons[..] else {
        return all_of(skeletons.iter().map(hurts));
    };
    let ends = [first, last].map(hurts);
    let between = &between[..if ends.iter().all(is_absent) {
        0
    } else {
        between.len().min(4)
    }];
    all_of(ends.into_iter().chain(between.iter().map(hurts)))
}

/// He touches one while another is far from home, and heading the other way if it ever does.
pub fn go_home(lab: &Lab) -> Verdict {
    let skeletons = &lab.cast().skeletons;
    let mut facing = Facing::default();
    let away = watch_until(lab, |trial, walks| {
        facing.note(trial, walks);
        let far = walks
            .iter()
            .filter(|walk| walk.area.distance(walk.home) > NEAR_HOME + 6.0);
        Ok(far.clone().count() * 2 > walks.len()
            && far
                .into_iter()
                .any(|walk| walk.turns % 2 == 1 && walk.frames_since_turn > 4))
    })?;
    let mut touches = skeletons
        .iter()
        .filter_map(|skeleton| touch(lab, away.clone(), skeleton).ok());
    let mut trial = sure(touches.next())?;
    for skeleton in skeletons {
        let distance = trial.area(skeleton.value)?.distance(skeleton.area);
        if distance > NEAR_HOME {
            let mut stayed = skeletons.iter().map(|other| {
                Some(
                    trial
                        .area(other.value)
                        .ok()?
                        .distance(away.area(other.value).ok()?),
                )
            });
            let symptom = if stayed.all(|moved| moved.is_some_and(|moved| moved < NEAR_HOME)) {
                "stay"
            } else {
                "elsewhere"
            };
            // A respawn that makes new skeletons leaves the old ones behind, and nothing draws those.
            sure(stroke_of(&trial.game, skeleton.value))?;
            return trial.about(skeleton.value).broken(symptom, distance);
        }
    }
    trial.play(&[])?;
    let before: Vec<Area> = skeletons
        .iter()
        .map(|skeleton| trial.area(skeleton.value))
        .collect::<Tried<_>>()?;
    trial.play(&[])?;
    for (skeleton, before) in skeletons.iter().zip(before) {
        let step = trial.area(skeleton.value)?.x() - before.x();
        if step == 0.0
            && skeleton.travel[0] > 0.0
            && stroke_of(&trial.game, skeleton.value).is_some()
        {
            return trial.about(skeleton.value).broken("frozen", 0.0);
        }
        if facing.is_backwards(&trial, skeleton.value, step) {
            return trial.about(skeleton.value).broken("backwards", 0.0);
        }
    }
    trial.pass()
}
