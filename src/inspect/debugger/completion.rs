//! What a half-typed name may become: the program's own names, Pygame Zero's, and those of its pictures and sounds.

use std::collections::BTreeSet;
use std::ops::Range;

use bundle::path;
use python::tokens;

const MOST_OFFERED: usize = 8;
/// With fewer letters, and no dot or quote before them, a list comes only when it is asked for.
const FEWEST_LETTERS: usize = 2;
const ALONE: &str = "Actor Rect WIDTH HEIGHT TITLE animate clock draw exit images keyboard keys mouse music on_key_down \
    on_key_up on_mouse_down on_mouse_move on_mouse_up on_music_end screen sounds tone update \
    False None True break class continue elif else global import print random range return while";
const KEYS: &str = "left right up down space escape lshift rshift";
/// What may follow each of these and a dot.
const MEMBERS: [(&str, &str); 9] = [
    ("screen", "blit clear draw fill surface"),
    (
        "draw",
        "circle filled_circle filled_rect line rect text textbox",
    ),
    (
        "clock",
        "schedule schedule_interval schedule_unique unschedule",
    ),
    (
        "music",
        "fadeout pause play play_once queue set_volume stop unpause",
    ),
    ("tone", "create play"),
    ("mouse", "LEFT MIDDLE RIGHT"),
    ("random", "choice randint random shuffle uniform"),
    ("math", "atan2 cos degrees hypot pi radians sin sqrt"),
    ("pgzrun", "go"),
];
/// Of an Actor, a Rect, a list or a sound, since what a name holds is not known before the game runs.
const OF_A_THING: &str = "angle angle_to append bottom center collidepoint colliderect distance_to draw flip_x height \
    image left midbottom play pos remove right scale stop top topleft width";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// What each would take the place of.
    pub typed: Range<usize>,
    pub names: Vec<String>,
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_word).len()..]
}

fn words(list: &str) -> Vec<String> {
    list.split_whitespace().map(String::from).collect()
}

/// Those after a dot, or those that stand alone.
fn own_names(text: &str, are_members: bool) -> impl Iterator<Item = &str> {
    tokens::outside_prose(text).flat_map(move |(_, code)| {
        let pieces = code.split(|letter| !is_in_word(letter) && letter != '.');
        let parts = pieces.flat_map(move |dotted| {
            dotted
                .split('.')
                .zip(0..)
                .filter(move |(_, at)| (*at > 0) == are_members)
        });
        parts
            .map(|(name, _)| name)
            .filter(|name| !name.starts_with(char::is_numeric))
    })
}

/// `files` are the paths in the game's folder, and `others` the texts of its other Python files.
pub fn offer(text: &str, caret: usize, files: &[&str], others: &[&str], is_asked: bool) -> Offer {
    let typed = last_word(&text[..caret]);
    let before = &text[..caret - typed.len()];
    let stems = |folder| {
        Vec::from_iter(
            files
                .iter()
                .filter(|file| path::parent(file) == folder)
                .map(|file| path::stem(file).to_owned()),
        )
    };
    let own = |are_members| {
        let names = [text]
            .into_iter()
            .chain(others.iter().copied())
            .flat_map(|text| own_names(text, are_members));
        names
            .filter(|name| name.len() > typed.len() && name[..].starts_with(typed))
            .map(String::from)
            .collect()
    };
    let prose = tokens::prose(text)
        .take_while(|prose| prose.start < caret)
        .last();
    let is_closed = |prose: &Range<usize>| {
        prose.end < caret
            || prose.end == caret && prose.len() > 1 && text[..caret].ends_with(['"', '\''])
    };
    let known = match (
        prose.filter(|prose| !is_closed(prose)),
        before.strip_suffix('.').map(last_word),
    ) {
        (Some(prose), _) if prose.start + 1 == before.len() && !before.ends_with('#') => {
            let call = text[..prose.start].trim_end_matches([' ', '(', '=']);
            match last_word(call) {
                "Actor" | "image" | "blit" => stems("images"),
                "play" | "play_once" | "queue" => stems("music"),
                "fontname" => stems("fonts"),
                _ => Vec::new(),
            }
        }
        (Some(_), _) => Vec::new(),
        (None, Some(owner)) if owner.starts_with(char::is_numeric) => Vec::new(),
        (None, Some(folder @ ("images" | "sounds"))) => stems(folder),
        (None, Some("keyboard")) => words(KEYS),
        (None, Some("keys")) => words(&format!("{KEYS} return").to_uppercase()),
        (None, Some(owner)) => match MEMBERS.iter().find(|(known, _)| *known == owner) {
            Some((_, members)) => words(members),
            None => [own(true), words(OF_A_THING)].concat(),
        },
        (None, None) if is_asked || typed.chars().count() >= FEWEST_LETTERS => {
            [own(false), words(ALONE)].concat()
        }
        (None, None) => Vec::new(),
    };
    let mut seen = BTreeSet::from([typed.to_owned()]);
    let fits = |name: &String| {
        name.to_lowercase().starts_with(&typed.to_lowercase()) && seen.insert(name.clone())
    };
    let is_inside_a_word = text[caret..].starts_with(is_in_word);
    Offer {
        typed: before.len()..caret,
        names: known
            .into_iter()
            .filter(|_| !is_inside_a_word)
            .filter(fits)
            .take(MOST_OFFERED)
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_offered_depends_on_what_stands_before_it() {
        let files = ["images/hero.png", "sounds/hit.wav", "music/happy.mp3"];
        for (typed, wanted) in [
            ("sc|", "score scroll screen"),
            ("s|", ""),
            ("# sc|", ""),
            ("x = 'sc|", ""),
            ("x = 1.|", ""),
            ("sc|ore", ""),
            ("screen.draw.fi|", "filled_circle filled_rect"),
            ("hero.s|", "speed scale stop"),
            ("Actor('|')", "hero"),
            ("hero.image = \"H|", "hero"),
            ("sounds.|", "hit"),
            ("music.play('h|", "happy"),
            ("Actor('hero')|", ""),
        ] {
            let text = format!("score = hero.speed  # scary\n{typed}");
            let offer = offer(
                &text.replace('|', ""),
                text.find('|').unwrap(),
                &files,
                &["scroll = 0"],
                false,
            );
            assert_eq!(offer.names.join(" "), wanted, "{typed}");
        }
    }
}
