//! Takes the constants, level and start from a pupil's file, and says what it could not take.

use python::tokens;
use strum::IntoEnumIterator;

use super::recovery::Remains;
use super::top_level::{TopLevel, TopValue, Unknown};
use crate::sim::{HEIGHT, Knob, Level, Point, Row, Setup, Spawn, TILE_H, TILE_W, WIDTH, limits};
use base::names;
use base::numbers::exact;
use base::numbers::tidy;
use base::prose;
use base::text;
use pgzero::Program;

/// The course's name first, then every other name that is taken for it.
fn names_of(knob: Knob) -> &'static [&'static str] {
    match knob {
        Knob::Gravity => &["GRAVITY", "PLAYER_GRAV", "PLAYER_GRAVITY", "GRAV"],
        Knob::MoveSpeed => &["MOVE_SPEED", "PLAYER_SPEED", "WALK_SPEED", "RUN_SPEED"],
        Knob::MaxFall => &["MAX_FALL", "TERMINAL_VELOCITY", "MAX_FALL_SPEED"],
        Knob::JumpSpeed => &[
            "JUMP_SPEED",
            "JUMP_STRENGTH",
            "JUMP_FORCE",
            "JUMP_POWER",
            "JUMP_VELOCITY",
            "PLAYER_JUMP",
        ],
        Knob::MonsterSpeed => &["MONSTER_SPEED", "ENEMY_SPEED", "SKELETON_SPEED"],
        Knob::ChaseAt => &["CHASE_AT"],
        Knob::GiveUpAt => &["GIVE_UP_AT"],
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub is_syntax: bool,
    /// The course's name for the value that could not be taken.
    pub lost: Option<&'static str>,
    pub line: usize,
    pub message: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Line {}: {}", self.line, self.message)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PupilFile {
    pub tuning: Vec<(Knob, f64)>,
    pub rows: Option<Vec<Row>>,
    pub monsters: Option<Vec<Point>>,
    pub start: Option<Point>,
    pub row_lines: Vec<usize>,
    pub monster_lines: Vec<usize>,
    /// The line of each value taken, its name in the course, and a sentence about it.
    pub taken: Vec<(usize, &'static str, String)>,
    pub problems: Vec<Problem>,
    /// Constants that the file's own `update()` needs, and has under no name that platlab knows.
    pub unnamed: Vec<Knob>,
}

impl PupilFile {
    /// An error means that the file was refused as a whole.
    pub fn read(text: &str) -> Result<Self, String> {
        Self::of(&Program::alone("game.py", text))
    }

    /// Runs as much of its top level as Python can read.
    pub fn of(program: &Program) -> Result<Self, String> {
        let text = &program.source;
        python::check_source_size(text.len())?;
        let source = text::plain_newlines(text);
        let (remains, error) = Remains::of(&source)?;
        let mut reader = NumberReader {
            top: &TopLevel::of(program, remains),
            source: &source,
            file: Self::default(),
        };
        if let Some(error) = &error {
            let cause = if error.kind == python::SyntaxKind::NoBreakSpace {
                "it has a special space, as copied from a web page"
            } else {
                error.message.as_str()
            };
            reader.file.problems.push(Problem {
                is_syntax: true,
                lost: None,
                line: error.line,
                message: format!("Python cannot read this line ({cause}). Correct it."),
            });
        }
        reader.read_all();
        reader.note_unnamed();
        reader.file.taken.sort();
        reader.file.problems.sort_by_key(|problem| problem.line);
        Ok(reader.file)
    }

    /// An error for a file that has nothing to do with the game.
    pub fn relevant(self) -> Result<Self, String> {
        if self.taken.is_empty() && self.problems.is_empty() {
            return Err(
                "There is no GRAVITY, LEVEL or other value in it that platlab knows. Is it the right file?".into()
            );
        }
        Ok(self)
    }

    /// The course's names for the values that could not be taken.
    pub fn lost(&self) -> impl Iterator<Item = &'static str> {
        self.problems.iter().filter_map(|problem| problem.lost)
    }

    pub fn about_unnamed(&self) -> Option<String> {
        let names: Vec<_> = self.unnamed.iter().map(Knob::to_string).collect();
        (!names.is_empty()).then(|| {
            format!(
                "No {} was found, so reading cannot tell what he can reach. Give each number its name, or let platlab run the file.",
                names.join(" or ")
            )
        })
    }

    pub fn line_of(&self, name: &str) -> Option<usize> {
        self.taken
            .iter()
            .find(|taken| taken.1 == name)
            .map(|taken| taken.0)
    }

    /// Only the values that an earlier reading of the file did not have.
    pub fn changes_since(&self, earlier: &Self) -> Self {
        let mut news = self.clone();
        news.tuning
            .retain(|setting| !earlier.tuning.contains(setting));
        news.rows.take_if(|_| self.rows == earlier.rows);
        news.monsters.take_if(|_| self.monsters == earlier.monsters);
        news.start.take_if(|_| self.start == earlier.start);
        news
    }

    /// As `applied_to`, but new platforms leave the skeletons and the start as they are.
    pub fn applied_over(&self, base: &Setup) -> Setup {
        let mut setup = Self {
            rows: None,
            ..self.clone()
        }
        .applied_to(base);
        setup.level.rows = self.rows.clone().unwrap_or(setup.level.rows);
        setup
    }

    /// The setup with the file's values in it. A level of its own does not get the course's skeletons.
    pub fn applied_to(&self, base: &Setup) -> Setup {
        let mut setup = base.clone();
        self.tuning
            .iter()
            .for_each(|&(knob, value)| setup.tuning.set(knob, value));
        if let Some(rows) = &self.rows {
            setup.level.rows = rows.clone();
            setup.level.monsters.clear();
            setup.start = Setup::default().start;
        }
        // Their skeletons belong on their platforms, and not on the course's.
        let has_no_platforms = self.lost().any(|name| name == "LEVEL");
        if let Some(homes) = self.monsters.as_ref().filter(|_| !has_no_platforms) {
            let brain = |index: usize| {
                base.level
                    .monsters
                    .get(index)
                    .map(|old| old.brain)
                    .unwrap_or_default()
            };
            setup.level.monsters = homes
                .iter()
                .enumerate()
                .map(|(i, &home)| Spawn {
                    home,
                    brain: brain(i),
                })
                .collect();
        }
        setup.start = self.start.unwrap_or(setup.start);
        setup
    }
}

struct NumberReader<'a> {
    top: &'a TopLevel,
    source: &'a str,
    file: PupilFile,
}

impl NumberReader<'_> {
    fn read_all(&mut self) {
        for knob in Knob::iter() {
            let value = self.take(names_of(knob), |reader, value| {
                let number = reader.number(value, limits::TUNING)?;
                Ok(match knob {
                    Knob::JumpSpeed if number > 0.0 => {
                        (-number, format!("{} (a jump goes up)", exact(-number)))
                    }
                    _ => (number, exact(number)),
                })
            });
            self.file.tuning.extend(value.map(|value| (knob, value)));
        }
        let sizes: [(&[&str], f64); 4] = [
            (&["WIDTH"], WIDTH),
            (&["HEIGHT"], HEIGHT),
            (&["TILE_W", "TILE_WIDTH", "TILE_SIZE"], TILE_W),
            (&["TILE_H", "TILE_HEIGHT"], TILE_H),
        ];
        for (names, size) in sizes {
            self.take(names, |reader, value| {
                match reader.number(value, f64::MAX)? {
                    same if same == size => Ok(((), exact(size))),
                    other => {
                        let why = format!(
                            "it is {}, and the course's is {size}. The level can be judged only by running the file",
                            tidy(other)
                        );
                        Err(Unknown { line: value.line, why })
                    }
                }
            });
        }
        self.file.start = self.take(
            &["START_POS", "START_POSITION", "PLAYER_START"],
            |reader, value| {
                let start = reader.numbers(value, "(x, y)")?;
                Ok((start, super::course::point(start)))
            },
        );
        (self.file.rows, self.file.row_lines) = split(self.take(&["LEVEL"], Self::rows));
        (self.file.monsters, self.file.monster_lines) =
            split(self.take(&["MONSTERS"], Self::homes));
    }

    fn mentions(&self, name: &str) -> bool {
        self.source.contains(name) && tokens::words(self.source).any(|word| word == name)
    }

    /// A game that falls, walks or jumps does so by some number, whatever it is called.
    fn note_unnamed(&mut self) {
        let jumps = ["space", "SPACE", "up", "UP", "w", "W"]
            .iter()
            .any(|key| self.mentions(key));
        for knob in [Knob::Gravity, Knob::MoveSpeed, Knob::JumpSpeed] {
            let name = names_of(knob)[0];
            let is_there =
                self.file.line_of(name).is_some() || self.file.lost().any(|lost| lost == name);
            if self.mentions("keyboard") && !is_there && (knob != Knob::JumpSpeed || jumps) {
                self.file.unnamed.push(knob);
            }
        }
    }

    /// Each of these names that the file sets, in any spelling. The course's own name hides the others.
    fn spellings(&self, names: &[&'static str]) -> Vec<(&str, Result<TopValue, Unknown>)> {
        let course = names[0];
        if let Some(known) = self.top.value(course) {
            return vec![(course, known)];
        }
        // The course's own `monsters` is a list of Actors, and a pupil's `level` or `width` is often something else.
        let is_meant = |known: &Result<TopValue, Unknown>| match (course, known) {
            ("WIDTH" | "HEIGHT", _) | ("MONSTERS", Err(_)) => false,
            ("LEVEL" | "MONSTERS", Ok(value)) => {
                let first = self
                    .top
                    .items(*value)
                    .ok()
                    .and_then(|items| items.first().copied());
                first.is_some_and(|row| self.top.items(row).is_ok())
            }
            _ => true,
        };
        let is_spelling = |name: &&str| {
            names
                .iter()
                .any(|it| names::folded(it) == names::folded(name))
        };
        let found = self.top.names().into_iter().filter(is_spelling);
        let found = found.filter_map(|name| Some((name, self.top.value(name).filter(is_meant)?)));
        let found = Vec::from_iter(found);
        // Pygame Zero reads the window's size, whether or not the file mentions it.
        let is_used = || course == "WIDTH" || names.iter().any(|name| self.mentions(name));
        match self.top.value("*") {
            Some(lost) if found.is_empty() && is_used() => vec![(course, lost)],
            _ => found,
        }
    }

    /// The value under the course's name, or else under the one other spelling that the file uses.
    fn take<T: PartialEq>(
        &mut self,
        names: &[&'static str],
        read: impl Fn(&Self, TopValue) -> Result<(T, String), Unknown>,
    ) -> Option<T> {
        let course = names[0];
        let readings = self.spellings(names).into_iter().map(|(name, known)| {
            known.and_then(|value| Ok((name.to_owned(), value.line, read(self, value)?)))
        });
        let reading = readings.reduce(|first, second| match (first?, second?) {
            (first, second) if first.2.0 == second.2.0 => Ok(first),
            (first, second) => Err(Unknown {
                line: first.1.max(second.1),
                why: format!(
                    "{} and {} could both mean it, and they differ. Keep one",
                    first.0, second.0
                ),
            }),
        })?;
        match reading {
            Ok((name, line, (value, shown))) => {
                let source = if name == course {
                    String::new()
                } else {
                    format!(", from {name}")
                };
                self.file
                    .taken
                    .push((line, course, format!("{course} = {shown}{source}")));
                Some(value)
            }
            Err(Unknown { line, why }) => {
                self.file.problems.push(Problem {
                    is_syntax: false,
                    lost: Some(course),
                    line,
                    message: format!(
                        "{course} was not taken: {}{}",
                        why.trim_end_matches('.'),
                        if why.ends_with('?') { "" } else { "." }
                    ),
                });
                None
            }
        }
    }

    fn number(&self, value: TopValue, limit: f64) -> Result<f64, Unknown> {
        let number = match value.number() {
            Some(value) => limits::check("the number", value, limit),
            None if self.top.is_text(value) => {
                Err("this is text, not a number. Remove the quotes".into())
            }
            None => Err(
                "a comma or brackets make this several numbers. Write one, with a point: 0.6"
                    .into(),
            ),
        };
        number.map_err(|why| Unknown {
            line: value.line,
            why,
        })
    }

    fn numbers<const N: usize>(&self, value: TopValue, form: &str) -> Result<[f64; N], Unknown> {
        let items = self
            .top
            .items(value)?
            .into_iter()
            .map(|item| self.number(item, f64::MAX));
        let numbers: [f64; N] =
            items
                .collect::<Result<Vec<_>, _>>()?
                .try_into()
                .map_err(|numbers: Vec<_>| Unknown {
                    line: value.line,
                    why: format!(
                        "this has {}, and needs {N}. Write it as {form}",
                        prose::counted(numbers.len(), "number")
                    ),
                })?;
        let within = numbers[..2]
            .iter()
            .try_for_each(|&n| limits::check("a position", n, limits::POSITION).map(drop));
        within.map(|()| numbers).map_err(|why| Unknown {
            line: value.line,
            why,
        })
    }

    fn rows(&self, value: TopValue) -> Result<(Vec<(Row, usize)>, String), Unknown> {
        let row = |&item: &TopValue| {
            let [x, y, count] = self.numbers(item, "(x, y, tile count)")?;
            if count < 1.0 || !self.top.items(item)?[2].is_whole() {
                return Err(Unknown {
                    line: item.line,
                    why: "a tile count is a whole number, 1 or more. Write it like 3".into(),
                });
            }
            Ok((
                Row {
                    x,
                    y,
                    tiles: count as usize,
                },
                item.line,
            ))
        };
        let rows = self
            .top
            .items(value)?
            .iter()
            .map(row)
            .collect::<Result<Vec<_>, _>>()?;
        let level = Level {
            rows: rows.iter().map(|(row, _)| *row).collect(),
            ..Level::default()
        };
        level.check().map_err(|why| Unknown {
            line: value.line,
            why,
        })?;
        Ok((rows, prose::counted(level.rows.len(), "platform")))
    }

    fn homes(&self, value: TopValue) -> Result<(Vec<(Point, usize)>, String), Unknown> {
        let items = self.top.items(value)?;
        limits::count("skeletons", items.len(), limits::MONSTERS).map_err(|why| Unknown {
            line: value.line,
            why,
        })?;
        let homes = items
            .iter()
            .map(|&item| Ok((self.numbers(item, "(x, y)")?, item.line)));
        Ok((
            homes.collect::<Result<_, _>>()?,
            prose::counted(items.len(), "skeleton"),
        ))
    }
}

fn split<T>(lined: Option<Vec<(T, usize)>>) -> (Option<Vec<T>>, Vec<usize>) {
    let (items, lines) = lined.map(|lined| lined.into_iter().unzip()).unzip();
    (items, lines.unwrap_or_default())
}
