//! What has kept a line from running.

use super::coverage::Coverage;
use super::outline::{Branch, Kind, Outline};
use super::play::Play;
use super::sources::{Sources, Spot};
use pgzero::HOOKS;

#[derive(Debug, PartialEq)]
pub struct Obstacle {
    pub words: String,
    /// The line to look at. It has run, unless it is a call that was never reached.
    pub spot: Option<Spot>,
}

/// `play` is the last moment of the run, and `spot` the start of a statement that has never run.
pub fn why_not(play: &Play, coverage: &Coverage, spot: Spot) -> Obstacle {
    let sources = play.sources();
    let outline = &play.outlines()[spot.file];
    let spot_of = |index: usize| Spot {
        file: spot.file,
        line: outline.statements[index].line,
    };
    let has_run = |index: usize| coverage.has_run(spot_of(index));
    let mut next = outline.starting_on(spot.line);
    while let Some(index) = next {
        let parent = outline.statements[index].parent;
        let earlier =
            (0..index).rfind(|&other| outline.statements[other].parent == parent && has_run(other));
        if let Some(earlier) = earlier {
            return cut_short(play, outline, earlier, &has_run, spot.file);
        }
        next = parent.map(|(parent, _)| parent);
        let Some((parent, branch)) = parent.filter(|&(parent, _)| has_run(parent)) else {
            continue;
        };
        let line = sources.describe(spot_of(parent));
        let words = match (&outline.statements[parent].kind, branch) {
            (Kind::Function(name), _) if !play.has_ended() || !HOOKS.contains(&name.as_str()) => {
                return never_called(sources, coverage, name, spot_of(parent));
            }
            _ if stopped_on(play, spot_of(parent)) => {
                format!("The program stopped on {line} first.")
            }
            (Kind::Test(_), Branch::Body) => {
                format!("The test on {line} has been False every time.")
            }
            (Kind::Test(_), _) => {
                format!("The test on {line} has been True every time, so its else is skipped.")
            }
            (Kind::For, Branch::Body) => {
                format!("The loop on {line} has had nothing to go through.")
            }
            (Kind::For, _) => format!("The loop on {line} has never got to its end."),
            (_, Branch::Except) => format!("The try on {line} has never met this kind of error."),
            _ => break,
        };
        return Obstacle {
            words,
            spot: Some(spot_of(parent)),
        };
    }
    let words = if play.has_ended() {
        "The program stopped before it got here."
    } else {
        "The program has not got here yet."
    };
    Obstacle {
        words: words.into(),
        spot: None,
    }
}

fn stopped_on(play: &Play, spot: Spot) -> bool {
    let mut sites = play.fault().into_iter().flat_map(|fault| &fault.trace);
    sites.any(|site| play.spot(site.module, site.line) == Some(spot))
}

/// An earlier statement of the same block has run, and the program never came out of its far end.
fn cut_short(
    play: &Play,
    outline: &Outline,
    earlier: usize,
    has_run: &dyn Fn(usize) -> bool,
    file: usize,
) -> Obstacle {
    let spot_of = |index: usize| Spot {
        file,
        line: outline.statements[index].line,
    };
    let end = outline.statements[earlier].bytes.end;
    let inside = || {
        (earlier..outline.statements.len())
            .take_while(|&index| outline.statements[index].bytes.start < end)
    };
    let exit = inside().filter(|&index| has_run(index)).find_map(|index| {
        match outline.statements[index].kind {
            // A loop's own break and continue do not leave the block that the loop is in.
            Kind::Exit("break" | "continue") if outline.statements[earlier].kind == Kind::For => {
                None
            }
            Kind::Exit(word) => Some((index, word)),
            _ => None,
        }
    });
    let crashed = inside()
        .filter(|&index| stopped_on(play, spot_of(index)))
        .last();
    let describe = |index| play.sources().describe(spot_of(index));
    let (index, words) = match (crashed, exit) {
        (Some(index), _) => (
            index,
            format!("The program stopped on {} first.", describe(index)),
        ),
        (_, Some((index, word))) => (
            index,
            format!(
                "The {word} on {} leaves before it gets here.",
                describe(index)
            ),
        ),
        _ if play.sources().line(spot_of(earlier)).contains("pgzrun.go") => (
            earlier,
            format!(
                "The game starts on {}, and the lines after that never run.",
                describe(earlier)
            ),
        ),
        _ => (
            earlier,
            format!("The program has never got past {}.", describe(earlier)),
        ),
    };
    Obstacle {
        words,
        spot: Some(spot_of(index)),
    }
}

fn never_called(sources: &Sources, coverage: &Coverage, name: &str, definition: Spot) -> Obstacle {
    if HOOKS.contains(&name) && !sources.line(definition).starts_with(' ') {
        let words = format!("Pygame Zero has had no reason to call {name}() yet.");
        return Obstacle { words, spot: None };
    }
    let names_it = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        !code.trim_start().starts_with("def ") && words.any(|word| word == name)
    };
    let lines = sources.files.values().enumerate().flat_map(|(file, text)| {
        text.lines()
            .zip(1..)
            .map(move |(text, line)| (Spot { file, line }, text))
    });
    let uses: Vec<_> = lines.filter(|(_, text)| names_it(text)).collect();
    let unreached = uses
        .iter()
        .find_map(|&(spot, text)| coverage.unrun_statement(spot, text));
    let near_hook = HOOKS
        .into_iter()
        .find(|hook| (1..=2).contains(&strsim::osa_distance(hook, name)));
    let (words, spot) = match (unreached, uses.first(), near_hook) {
        (Some(spot), ..) => (
            format!(
                "{name}() is used on {}, which has never run either.",
                sources.describe(spot)
            ),
            Some(spot),
        ),
        (_, Some(&(spot, _)), _) => (
            format!(
                "{name} is named on {}, but has not been called.",
                sources.describe(spot)
            ),
            Some(spot),
        ),
        (.., Some(hook)) => (
            format!(
                "No line calls {name}(). Pygame Zero calls {hook}() by itself, if it is spelt just so."
            ),
            None,
        ),
        _ if name.starts_with("__") => (
            format!("Python has had no reason to call {name}() yet."),
            None,
        ),
        _ => (
            format!("No line calls {name}(). A def only runs when it is called."),
            None,
        ),
    };
    Obstacle { words, spot }
}
