//! "It worked before": where two versions part, and which of the changes did it, by delta debugging.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::changes::{self, Change};
use super::expectation;
use super::inquiry::{Answer, MOST_PLACES};
use crate::lab::{Experiment, FRAME_SLICE, Meter, sight};
use crate::search::Place;
use crate::sources::Sources;
use base::prose::excerpt;
use pgzero::paint::Imprint;
use pgzero::{Program, Status, ZeroGame, box_of};
use python::{Machine, Object, Value};

/// After the first answer, a further parting is looked into only within this many steps.
const STEPS_FOR_MORE: u64 = 60_000_000;
/// A version that is like the old one must stay so for this long after the parting.
const FRAMES_AFTER: usize = 10;
const MOST_TRIED_ALONE: usize = 12;
const MOST_ITEMS: usize = 16;

/// How two pictures may differ, the most telling first. A new colour or title hides no change in the play.
const ASPECTS: [&str; 6] = [
    "Things move differently",
    "A number on the screen changes differently",
    "Something is in another place",
    "The words or pictures differ",
    "The colours differ",
    "Something that is not drawn changes differently",
];
type Look = [u64; ASPECTS.len()];

/// One version's run, in slices.
struct Film {
    /// None once it has ended.
    game: Option<ZeroGame>,
    looks: Vec<Look>,
    /// Of the last frame: where the marks were, the digits in its words, and the variables.
    before: [u64; 3],
    last_frame: usize,
    /// Whether the expectation held at the end.
    is_as_expected: bool,
}

/// Of a value's numbers and its place. It leaves out attributes, which one version may lack.
fn digest(machine: &Machine, value: Value, depth: usize) -> u64 {
    let is_a_list = matches!(machine.object(value), Some(Object::List(_)));
    let items = machine
        .sequence(value)
        .filter(|_| is_a_list && depth > 0)
        .into_iter()
        .flatten();
    let items = items
        .take(MOST_ITEMS)
        .map(|&it| digest(machine, it, depth - 1));
    let place = box_of(machine, value).map(|it| it.map(f64::to_bits));
    let own = (value.as_number().map(f64::to_bits), place);
    items.fold(FxBuildHasher.hash_one(own), |sum, it| {
        sum.rotate_left(5) ^ it
    })
}

impl Film {
    fn take_look(&mut self, game: &ZeroGame, has_ended: bool, names: &[String]) {
        let hash = |it: (u64, &str)| FxBuildHasher.hash_one(it);
        let [mut places, mut digits, mut contents] = [0_u64; 3];
        for stroke in game.window().strokes() {
            let area = sight::area_of(stroke)
                .map(|it| [it.left, it.top, it.width, it.height].map(f64::to_bits));
            let (place, content) = match &stroke.mark {
                Imprint::Text(text) => {
                    let numbers = text.words.replace(|it: char| !it.is_ascii_digit(), "");
                    digits = digits.wrapping_add(if numbers.is_empty() {
                        0
                    } else {
                        hash((0, &numbers))
                    });
                    (0, hash((0, &text.words)))
                }
                Imprint::Shape(shape, _) => (FxBuildHasher.hash_one(shape), 0),
                Imprint::Picture { picture, .. } => (FxBuildHasher.hash_one(area), picture.id()),
            };
            (places, contents) = (places.wrapping_add(place), contents.wrapping_add(content));
        }
        let [mut numbers, mut things] = [0_u64; 2];
        for (name, value) in names
            .iter()
            .filter_map(|name| Some((name, game.global(name)?)))
        {
            // A constant may have been changed, and never used.
            let sum = if value.as_ref().is_some() {
                &mut things
            } else {
                &mut numbers
            };
            *sum = sum.wrapping_add(hash((digest(game.machine(), value, 2), name)));
        }
        let now = [places, digits, numbers];
        let before = std::mem::replace(&mut self.before, now);
        let [moves, counts, unseen] = [0, 1, 2].map(|it| match game.frame() {
            0 | 1 => 0,
            _ => now[it].wrapping_sub(before[it]),
        });
        let all = sight::fingerprint(game, |_| true);
        self.looks.push(
            [moves, counts, places, contents, all, unseen ^ things]
                .map(|it| it ^ u64::from(has_ended)),
        );
    }

    fn parting(&self, other: &Self, aspect: usize) -> Option<usize> {
        let look = |film: &Self, frame: usize| film.looks.get(frame).map(|it| it[aspect]);
        (0..self.looks.len()).find(|&frame| look(self, frame) != look(other, frame))
    }
}

/// What the film in hand is of.
enum Question {
    Old,
    New,
    /// The old version with one more name changed.
    Renamed(Sources),
    /// The new version with only these changes taken back.
    Reverted(Vec<usize>),
}

/// A set of changes that is left in, or one that alone is taken back.
enum Guess {
    Harmless(Vec<usize>),
    Only(usize),
}

pub struct Comparison {
    program: Program,
    run: Experiment,
    expectation: Option<String>,
    meter: Meter,
    /// The new one has had the changes that were found so far taken back.
    old: Sources,
    new: Sources,
    newest: Sources,
    /// The variables that both have.
    names: Vec<String>,
    old_film: Option<Film>,
    film: Film,
    question: Question,
    /// The aspect, or None for the expectation, and the frame.
    parting: (Option<usize>, usize),
    renamings: Vec<(String, String)>,
    changes: Vec<Change>,
    /// Taking these back is known to mend it.
    blamed: Vec<usize>,
    guesses: VecDeque<Guess>,
    rounds: usize,
    films: usize,
    places: Vec<Place>,
    answer: Option<Answer>,
}

impl Comparison {
    /// `program` gives both versions their folder. With an `expectation`, only what makes that fail counts.
    pub fn new(
        program: &Program,
        [old, new]: [Sources; 2],
        run: Experiment,
        expectation: Option<&str>,
    ) -> Self {
        let mut comparison = Self {
            program: program.clone(),
            run,
            expectation: expectation.map(String::from),
            meter: Meter::default(),
            names: changes::shared_variables(&old, &new),
            old,
            newest: new.clone(),
            new,
            old_film: None,
            film: Film {
                game: None,
                looks: Vec::new(),
                before: [0; 3],
                last_frame: 0,
                is_as_expected: false,
            },
            question: Question::Old,
            parting: (None, 0),
            renamings: Vec::new(),
            changes: Vec::new(),
            blamed: Vec::new(),
            guesses: VecDeque::new(),
            rounds: 0,
            films: 0,
            places: Vec::new(),
            answer: None,
        };
        comparison.ask(Question::Old);
        comparison
    }

    fn ask(&mut self, question: Question) {
        let (sources, is_whole) = match &question {
            Question::Old => (self.old.clone(), true),
            Question::New => (self.new.clone(), true),
            Question::Renamed(sources) => (sources.clone(), false),
            Question::Reverted(back) => (
                changes::taken_back(&self.new, back.iter().map(|&it| &self.changes[it])),
                false,
            ),
        };
        let program = Program {
            seed: self.program.seed,
            computer: self.program.computer,
            ..sources.program(self.program.folder.clone())
        };
        let last_frame = match self.parting {
            (Some(_), frame) if !is_whole => (frame + FRAMES_AFTER).min(self.run.frame as usize),
            _ => self.run.frame as usize,
        };
        self.film = Film {
            game: self.meter.load(&program).ok(),
            looks: Vec::new(),
            before: [0; 3],
            last_frame,
            is_as_expected: false,
        };
        (self.question, self.films) = (question, self.films + 1);
    }

    /// Works for about this many of the interpreter's steps.
    pub fn advance(&mut self, steps: u64) -> Option<&Answer> {
        let stop_at = self.meter.used().saturating_add(steps);
        while self.answer.is_none() && self.meter.used() < stop_at {
            match self.film.game.take() {
                Some(game) => self.film.game = self.play_on(game),
                None => self.conclude(),
            }
        }
        self.answer.as_ref()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// From 0 to 1. How many runs it will take is not known.
    pub fn progress(&self) -> f64 {
        1.0 - 6.0 / (5 + self.films) as f64
    }

    fn play_on(&mut self, mut game: ZeroGame) -> Option<ZeroGame> {
        let status = self.meter.run(&mut game, FRAME_SLICE);
        if status == Ok(Status::Paused) {
            return Some(game);
        }
        game.take_happenings();
        let (film, has_ended) = (&mut self.film, status != Ok(Status::Done));
        film.take_look(&game, has_ended, &self.names);
        let frame = film.looks.len() - 1;
        let is_a_trial = matches!(self.question, Question::Renamed(_) | Question::Reverted(_));
        let old = self
            .old_film
            .as_ref()
            .filter(|_| is_a_trial)
            .zip(self.parting.0);
        let has_parted = old.is_some_and(|(old, it)| {
            old.looks.get(frame).map(|look| look[it]) != Some(film.looks[frame][it])
        });
        if !has_ended && !has_parted && frame < film.last_frame {
            self.run.begin_next(&mut game);
            return Some(game);
        }
        let expectation = self.expectation.as_ref().filter(|_| status.is_ok());
        film.is_as_expected =
            expectation.is_some_and(|it| expectation::gap(&mut game, it) == Ok(0.0));
        None
    }

    fn is_like_the_old(&self) -> bool {
        match (self.parting.0, &self.old_film) {
            (Some(aspect), Some(old)) => {
                !self.film.looks.is_empty() && self.film.parting(old, aspect).is_none()
            }
            _ => self.film.is_as_expected,
        }
    }

    fn conclude(&mut self) {
        let is_mended = self.is_like_the_old();
        match std::mem::replace(&mut self.question, Question::New) {
            Question::Old if self.film.looks.is_empty() => {
                self.answer = Some(Answer::NotSure(
                    "Python cannot read the earlier version. Choose another.".into(),
                ))
            }
            Question::Old => {
                let film = Film {
                    game: None,
                    looks: std::mem::take(&mut self.film.looks),
                    ..self.film
                };
                self.old_film = Some(film);
                self.ask(Question::New);
            }
            Question::New => self.find_the_parting(),
            Question::Renamed(sources) => {
                if is_mended {
                    self.old = sources;
                }
                self.rename_or_list_changes();
            }
            Question::Reverted(back) => {
                match self.guesses.pop_front() {
                    _ if is_mended => self.blamed = back,
                    Some(Guess::Harmless(some)) => self.halve(&some),
                    _ => {}
                }
                self.guess();
            }
        }
    }

    fn find_the_parting(&mut self) {
        let Some(old) = &self.old_film else { return };
        let mut partings =
            (0..ASPECTS.len()).filter_map(|it| Some((Some(it), self.film.parting(old, it)?)));
        let first_seen = partings
            .next()
            .or(self.film.looks.is_empty().then_some((Some(0), 0)));
        let is_worth_it = self.places.is_empty()
            || self.places.len() < MOST_PLACES && self.meter.used() < STEPS_FOR_MORE;
        let parting = match () {
            () if self.film.is_as_expected => None,
            () if old.is_as_expected => {
                Some((None, first_seen.map_or(self.run.frame as usize, |it| it.1)))
            }
            () => first_seen,
        };
        match parting.filter(|_| is_worth_it) {
            Some(parting) => {
                self.parting = parting;
                self.renamings = changes::renamings(&self.old, &self.new);
                self.renamings.reverse();
                self.rename_or_list_changes();
            }
            None if self.places.is_empty() => self.answer = Some(Answer::Holds),
            None => self.answer = Some(Answer::Places(std::mem::take(&mut self.places))),
        }
    }

    fn rename_or_list_changes(&mut self) {
        if let Some(renaming) = self.renamings.pop() {
            return self.ask(Question::Renamed(changes::renamed(&self.old, &renaming)));
        }
        self.changes = changes::between(&self.old, &self.new);
        self.blamed = (0..self.changes.len()).collect();
        self.rounds = 0;
        self.halve(&self.blamed.clone());
        self.guess();
    }

    /// Between two hunks if it has several.
    fn halve(&mut self, some: &[usize]) {
        let is_a_seam =
            |&at: &usize| self.changes[some[at - 1]].hunk != self.changes[some[at]].hunk;
        let seam = (1..some.len())
            .filter(is_a_seam)
            .min_by_key(|at| at.abs_diff(some.len() / 2));
        let (first, second) = some.split_at(seam.unwrap_or(some.len() / 2));
        if !first.is_empty() {
            self.guesses
                .extend([first, second].map(|it| Guess::Harmless(it.into())));
        }
    }

    fn guess(&mut self) {
        while self.blamed.len() > 1 {
            let back = match self.guesses.front() {
                Some(Guess::Harmless(some)) => {
                    Vec::from_iter(self.blamed.iter().copied().filter(|it| !some.contains(it)))
                }
                Some(Guess::Only(one)) => vec![*one],
                None if self.rounds == 2 => break,
                // One change may have needed another that has since been found harmless.
                None => {
                    match self.rounds {
                        0 => self.halve(&self.blamed.clone()),
                        _ => self.guesses.extend(
                            self.blamed
                                .iter()
                                .take(MOST_TRIED_ALONE)
                                .map(|&it| Guess::Only(it)),
                        ),
                    }
                    self.rounds += 1;
                    continue;
                }
            };
            if !back.is_empty() {
                return self.ask(Question::Reverted(back));
            }
            if let Some(Guess::Harmless(all)) = self.guesses.pop_front() {
                self.halve(&all);
            }
        }
        self.guesses.clear();
        self.blame();
    }

    fn blame(&mut self) {
        let mut blamed = Vec::from_iter(self.blamed.iter().map(|&it| &self.changes[it]));
        let mended = changes::taken_back(&self.new, blamed.iter().copied());
        blamed.sort_by_key(|change| (change.is.is_none(), change.was.is_none()));
        let places = Vec::from_iter(
            blamed
                .iter()
                .map(|change| self.place_of(change, blamed.len() == 1)),
        );
        for place in places {
            if self.places.len() < MOST_PLACES
                && self
                    .places
                    .iter()
                    .all(|it| (&it.file, it.line) != (&place.file, place.line))
            {
                self.places.push(place);
            }
        }
        if blamed.is_empty() || self.parting.0.is_none() {
            let unknown = "They play differently, but no change to the code explains it.";
            let places = Some(std::mem::take(&mut self.places)).filter(|it| !it.is_empty());
            self.answer = Some(places.map_or(Answer::NotSure(unknown.into()), Answer::Places));
        } else {
            self.new = mended;
            self.ask(Question::New);
        }
    }

    fn place_of(&self, change: &Change, is_alone: bool) -> Place {
        let [now, newest] = [&self.new, &self.newest].map(|it| &it.files[&change.file]);
        let line = base::diff::Diff::between(now, newest)
            .line(change.line)
            .unwrap_or(change.line);
        let line = line.min(newest.lines().count()).max(1);
        let frame = self.parting.1;
        let cause = match (&change.was, &change.is) {
            (Some(_), Some(_)) => format!("your change to line {line}"),
            (None, _) => format!("line {line}, which is new"),
            (_, None) => format!("a line that you took out beside line {line}"),
        };
        let seen = self.parting.0.map_or("They part", |it| ASPECTS[it]);
        Place {
            file: change.file.clone(),
            line,
            frame: frame as u64,
            step: None,
            words: format!("{seen} from frame {frame}, because of {cause}."),
            hint: change
                .was
                .as_ref()
                .map(|was| format!("It used to say: {}", excerpt(was.trim()))),
            is_proved: is_alone,
        }
    }
}
