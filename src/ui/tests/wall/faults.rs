//! What can be wrong with a screen. Each check gives one message for each fault.

use egui::Rect;

use super::sight::{Painted, SeenText};
use course::sim::Series;

/// Ink is measured in whole pixels, so it can stick out by a little.
const SLACK: f32 = 1.0;
const SMALLEST_TEXT: f32 = 9.0;
const LOWEST_PLOT: f32 = 40.0;

fn meet(a: Rect, b: Rect) -> bool {
    a.intersect(b).size().min_elem() > SLACK
}

fn visible_rows(text: &SeenText) -> impl Iterator<Item = Rect> {
    text.rows.iter().map(|row| row.intersect(text.clip))
}

/// What scrolls may run off the top and bottom of `scrolling`, and nothing may run off the sides.
pub fn clipped(sight: &Painted, scrolling: Rect) -> Vec<String> {
    let is_cut = |text: &&SeenText| {
        let room = text.clip.expand(SLACK);
        let fits = |row: &Rect| match scrolling.x_range().contains(row.center().x) {
            true => room.left() <= row.left() && row.right() <= room.right(),
            false => room.contains_rect(*row),
        };
        let is_tiny = text.size < SMALLEST_TEXT && !text.rows.is_empty();
        text.is_elided || is_tiny || !text.rows.iter().all(fits)
    };
    let cut = sight.texts.iter().filter(is_cut);
    cut.map(|text| format!("{:?} is clipped or tiny", text.words))
        .collect()
}

/// Text that is wholly out of sight is never painted, so only its absence shows.
pub fn missing(sight: &Painted, expected: &[&str]) -> Vec<String> {
    let is_shown = |words: &str| sight.texts.iter().any(|text| text.words.contains(words));
    let absent = expected.iter().filter(|words| !is_shown(words));
    absent
        .map(|words| format!("{words:?} is out of sight"))
        .collect()
}

pub fn unseen(sight: &Painted, line: &str) -> Option<String> {
    let is_it = |(place, code): &(Rect, Option<String>)| {
        code.as_deref() == Some(line)
            && sight.screen.contains_rect(*place)
            && sight.texts.iter().any(|text| {
                visible_rows(text)
                    .any(|row| row.is_positive() && place.expand(SLACK).contains_rect(row))
                    && text.rows.iter().all(|row| text.clip.contains_rect(*row))
            })
    };
    (!sight.code.iter().any(is_it)).then(|| format!("the listing does not open on {line:?}"))
}

pub fn overlapping(sight: &Painted) -> Vec<String> {
    let mut found = Vec::new();
    for (index, a) in sight.texts.iter().enumerate() {
        for b in &sight.texts[..index] {
            if visible_rows(a).any(|row| visible_rows(b).any(|other| meet(row, other))) {
                found.push(format!("{:?} overlaps {:?}", a.words, b.words));
            }
        }
    }
    found
}

pub fn covered(sight: &Painted) -> Vec<String> {
    let is_on_an_actor = |row: Rect| sight.actors.iter().any(|&actor| meet(row, actor));
    let covering = sight
        .texts
        .iter()
        .filter(|text| visible_rows(text).any(is_on_an_actor));
    covering
        .map(|text| format!("{:?} covers an actor", text.words))
        .collect()
}

/// The frame round all the games on show.
pub fn picture(sight: &Painted) -> Rect {
    let pictures = sight.pictures.iter().copied();
    pictures
        .fold(Rect::NOTHING, Rect::union)
        .intersect(sight.screen)
}

pub fn small(sight: &Painted, least: f32) -> Vec<String> {
    let share = picture(sight).area() / sight.screen.area();
    let fault = (share < least).then(|| format!("the game has {share:.3} of the screen"));
    fault.into_iter().collect()
}

/// A step that asks for plots shows at least one, with its curve.
pub fn plotless(sight: &Painted, wanted: &[Series]) -> Option<String> {
    let is_plot = |(place, name): &(Rect, String)| {
        let is_wanted = wanted
            .iter()
            .any(|series| *name == format!("{series} plot"));
        is_wanted && place.height() >= LOWEST_PLOT
    };
    let is_absent = !wanted.is_empty() && !sight.controls.iter().any(is_plot);
    is_absent.then(|| "the plot is out of sight".into())
}

/// Between two marks, the lines on show must follow one another in the program too.
pub fn unmarked(sight: &Painted, program: &str) -> Vec<String> {
    let written = program.lines().map(str::trim);
    let written: Vec<_> = written.filter(|line| !line.is_empty()).collect();
    let is_mark = |(place, line): &(Rect, Option<String>)| {
        let is_painted = sight.dots.iter().any(|&dot| place.contains(dot));
        line.is_none() && (is_painted || !sight.screen.contains_rect(*place))
    };
    let mut found = Vec::new();
    for stretch in sight.code.split(is_mark) {
        let shown: Vec<_> = stretch.iter().filter_map(|row| row.1.as_deref()).collect();
        if !shown.is_empty() && !written.windows(shown.len()).any(|lines| lines == shown) {
            found.push(format!("{shown:?} hides a line with no mark"));
        }
    }
    let mut has_if = false;
    for line in sight.code.iter().filter_map(|row| row.1.as_deref()) {
        has_if |= line.starts_with("if ");
        if !has_if && (line.starts_with("elif ") || line == "else:") {
            found.push(format!("{line:?} has no if"));
        }
    }
    found
}
