//! Where two runs part.

use super::Run;
use crate::sim::{Game, Series};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub frame: usize,
    /// The first line of that frame, in the first run, that does something else.
    pub line: Option<usize>,
}

fn monster_count(game: &Game) -> usize {
    game.platformer().map_or(2, |game| game.monsters.len())
}

/// Whether a player could tell the two apart, by the picture or the numbers.
fn look_alike(a: &Game, b: &Game) -> bool {
    let same_tiles =
        a.platformer().map(|game| game.tiles()) == b.platformer().map(|game| game.tiles());
    same_tiles
        && Series::all(monster_count(a).max(monster_count(b)))
            .all(|series| a.value(series) == b.value(series))
}

/// The first difference up to frame `last`.
pub fn first_difference(a: &Run, b: &Run, last: usize) -> Option<Difference> {
    const STRETCH: usize = 256;
    let frame = (0..=last).step_by(STRETCH).find_map(|first| {
        let (frames, mut others, mut found) =
            (first..=last.min(first + STRETCH - 1), Vec::new(), None);
        b.walk(frames.clone(), |_, game| others.push(game.clone()));
        a.walk(frames, |frame, game| {
            if found.is_none() && !look_alike(game, &others[frame - first]) {
                found = Some(frame);
            }
        });
        found
    })?;
    let (ours, theirs) = (a.game_at(frame), b.game_at(frame));
    let parted = |&m: &usize| {
        [Series::MonsterX(m), Series::MonsterVx(m)]
            .iter()
            .any(|&s| ours.value(s) != theirs.value(s))
    };
    let who = (0..monster_count(&ours)).find(parted);
    let (ours, theirs) = (a.moments(frame).lines, b.moments(frame).lines);
    let line = ours.iter().zip(&theirs).position(|(ours, theirs)| {
        let tells = ours.report.who == who && ours.report != theirs.report;
        tells || ours.report.stmt != theirs.report.stmt || !look_alike(&ours.game, &theirs.game)
    });
    Some(Difference {
        frame,
        line: line.or(ours.len().checked_sub(1)),
    })
}
