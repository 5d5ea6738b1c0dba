//! The textbook jump, to lay over the real one.

use std::ops::RangeInclusive;

use course::sim::Series;
use course::timeline::Run;

const MOST_FRAMES: usize = 400;

/// y = y0 + v t + g t² / 2, from the last jump in these frames.
pub fn parabola(run: &Run, frames: RangeInclusive<usize>) -> Vec<[f64; 2]> {
    let mut take_off = None;
    let mut before = None;
    run.walk(frames, |frame, game| {
        let value = |series| game.value(series).unwrap_or_default();
        if let Some((y, true)) = before.filter(|_| value(Series::Vy) < 0.0) {
            take_off = game
                .setup()
                .map(|setup| (frame as f64 - 1.0, y, setup.tuning));
        }
        before = Some((value(Series::Y), value(Series::OnGround) != 0.0));
    });
    let Some((start, y, tuning)) = take_off else {
        return Vec::new();
    };
    let points = (0..MOST_FRAMES).map(|t| t as f64).map(|t| {
        [
            start + t,
            y + tuning.jump_speed * t + tuning.gravity * t * t / 2.0,
        ]
    });
    points.take_while(|point| point[1] <= y).collect()
}
