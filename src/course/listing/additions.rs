//! What has to be typed to turn one listing into the next, and where.

use super::{Line, Listing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typing {
    /// It is in the file already, and shows the place.
    Find,
    Delete,
    Add,
}

/// Lines that are typed in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Addition {
    /// In words, such as "In update(), under the grey line".
    pub place: String,
    pub lines: Vec<(Typing, String)>,
}

/// The two listings' lines of code in one list, each with its place in its own listing.
fn aligned(before: &Listing, after: &Listing) -> Vec<(Typing, usize)> {
    let code = |listing: &Listing| {
        let lines = 0..listing.lines.len();
        Vec::from_iter(lines.filter(|&index| !listing.lines[index].text.is_empty()))
    };
    let (old, new) = (code(before), code(after));
    // Several loops begin with the same words, and only their ids tell them apart.
    let is_same = |o: usize, n: usize| {
        let (a, b) = (&before.lines[old[o]], &after.lines[new[n]]);
        (&a.text, a.id.stmt(), a.feature) == (&b.text, b.id.stmt(), b.feature)
    };
    let mut shared = vec![vec![0; new.len() + 1]; old.len() + 1];
    for o in (0..old.len()).rev() {
        for n in (0..new.len()).rev() {
            shared[o][n] = match is_same(o, n) {
                true => shared[o + 1][n + 1] + 1,
                false => usize::max(shared[o + 1][n], shared[o][n + 1]),
            };
        }
    }
    let (mut o, mut n) = (0, 0);
    let mut lines = Vec::new();
    while o < old.len() || n < new.len() {
        if o < old.len() && n < new.len() && is_same(o, n) {
            lines.push((Typing::Find, new[n]));
            (o, n) = (o + 1, n + 1);
        } else if n == new.len() || o < old.len() && shared[o + 1][n] >= shared[o][n + 1] {
            lines.push((Typing::Delete, old[o]));
            o += 1;
        } else {
            lines.push((Typing::Add, new[n]));
            n += 1;
        }
    }
    lines
}

fn is_at_margin(line: &Line) -> bool {
    !line.text.is_empty() && !line.text.starts_with(' ')
}

/// The function that holds this line, if any does.
fn function_of(listing: &Listing, index: usize) -> Option<&str> {
    let header = listing.lines[..=index]
        .iter()
        .rfind(|line| is_at_margin(line))?;
    header.text.strip_prefix("def ")?.split('(').next()
}

/// A bracket alone is hard to find without its list's name.
fn list_ended_by(listing: &Listing, index: usize) -> Option<&str> {
    let mut earlier = listing.lines[..index].iter().rev();
    let name = earlier.find_map(|line| line.text.strip_suffix(" = ["));
    name.filter(|_| listing.lines[index].text == "]")
}

impl Addition {
    pub fn between(before: &Listing, after: &Listing) -> Vec<Self> {
        let lines = aligned(before, after);
        let is_kept = |line: &(Typing, usize)| line.0 == Typing::Find;
        let runs: Vec<_> = lines.chunk_by(|a, b| is_kept(a) == is_kept(b)).collect();
        let changed = (0..runs.len()).filter(|&run| !is_kept(&runs[run][0]));
        changed
            .map(|run| {
                let above = run.checked_sub(1).and_then(|run| runs[run].last());
                let below = runs.get(run + 1).map(|run| &run[0]);
                let around = [above, below].map(|line| line.map(|line| line.1));
                Self::of(runs[run], around, before, after)
            })
            .collect()
    }

    fn of(
        changed: &[(Typing, usize)],
        [above, below]: [Option<usize>; 2],
        before: &Listing,
        after: &Listing,
    ) -> Self {
        let mut lines = Vec::new();
        for &(typing, index) in changed {
            let listing = if typing == Typing::Add { after } else { before };
            let follows_more = lines.last().is_some_and(|(last, _)| *last == Typing::Add);
            if follows_more && listing.lines[index - 1].text.is_empty() {
                lines.push((Typing::Add, String::new()));
            }
            lines.push((typing, listing.lines[index].text.clone()));
        }
        let found = |index: usize| (Typing::Find, after.lines[index].text.clone());
        let is_function = lines[0].1.starts_with("def ");
        let place = match (above, below) {
            (None, None) => "In a new file".into(),
            (Some(above), _) if !is_function || below.is_none() => {
                lines.insert(0, found(above));
                match function_of(after, above) {
                    Some(function) => format!("In {function}(), under the grey line"),
                    None => match list_ended_by(after, above) {
                        Some(list) => format!("Near the top, under the end of {list}"),
                        None => "Near the top, under the grey line".into(),
                    },
                }
            }
            (_, below) => {
                lines.extend(below.map(found));
                "Above the grey line".into()
            }
        };
        Self { place, lines }
    }
}
