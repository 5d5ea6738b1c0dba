//! Cutting text into cells, however its columns are marked.

use csv::ReaderBuilder;

use super::columns::{is_header, is_heading, looks_like_number};

/// Rows above the header that are looked through.
const MOST_TITLE_ROWS: usize = 50;
/// Read after the file's own text: a quote that is never closed swallows it.
const END_MARK: &str = "\u{4}";
const ARROWS: [&str; 6] = ["<-", "<=", "<–", "<—", "←", "⬅"];

pub struct SheetRow {
    pub line: usize,
    pub cells: Vec<String>,
}

pub struct Grid {
    /// None where spaces or lines mark the columns.
    pub delimiter: Option<u8>,
    pub header: SheetRow,
    pub rows: Vec<SheetRow>,
    /// The line of a quote mark that never closes.
    pub open_quote: Option<usize>,
    /// Lines of prose among the rows.
    pub skipped: Vec<usize>,
}

impl Grid {
    /// `text` has plain newlines.
    pub fn of(text: &str) -> Option<Self> {
        let delimited = |delimiter| Self::delimited(text, delimiter);
        [b',', b';', b'|']
            .into_iter()
            .find_map(delimited)
            .or_else(|| delimited(b'\t').filter(|grid| !grid.is_lined_up_by_eye()))
            .or_else(|| Self::aligned(text))
            .or_else(|| Self::a_cell_a_line(text))
            .or_else(|| delimited(b'\t'))
    }

    fn new(delimiter: Option<u8>, header: SheetRow, rows: Vec<SheetRow>) -> Self {
        Self {
            delimiter,
            header,
            rows,
            open_quote: None,
            skipped: Vec::new(),
        }
    }

    fn delimited(text: &str, delimiter: u8) -> Option<Self> {
        let text = format!("{text}\n{END_MARK}");
        let mut records = records(&text, delimiter);
        let mut top = records.by_ref().take(MOST_TITLE_ROWS);
        let header = top.find(|record| is_header(&record.cells))?;
        let mut rows: Vec<_> = records.collect();
        let last = rows.pop();
        let open_quote = last
            .filter(|last| last.cells[0] != END_MARK)
            .map(|last| last.line);
        rows.retain(|row| !is_rule(&row.cells.concat()));
        Some(Self {
            open_quote,
            ..Self::new(Some(delimiter), header, rows)
        })
    }

    /// Tab was pressed until the words stood under their heading, so empty cells mean nothing.
    fn is_lined_up_by_eye(&self) -> bool {
        let has_hole = |row: &SheetRow| {
            let mut cells = row.cells.iter().skip_while(|cell| cell.is_empty());
            let starts_with_number = cells.next().is_some_and(|cell| looks_like_number(cell));
            starts_with_number
                && cells.next().is_some_and(String::is_empty)
                && cells
                    .find(|cell| !cell.is_empty())
                    .is_some_and(|cell| looks_like_number(cell))
        };
        self.rows.iter().any(has_hole)
    }

    /// The worksheet's form: columns lined up with spaces.
    fn aligned(text: &str) -> Option<Self> {
        let mut lines = text.lines().zip(1..);
        let mut top = lines.by_ref().take(MOST_TITLE_ROWS);
        let (starts, header) = top.find_map(|(text, line)| {
            let (starts, cells): (Vec<_>, Vec<_>) = headings(text).into_iter().unzip();
            is_header(&cells).then_some((starts, SheetRow { line, cells }))
        })?;
        let mut grid = Self::new(None, header, Vec::new());
        for (text, line) in lines.filter(|(text, _)| !is_rule(text)) {
            let pieces = pieces(text, &starts);
            let numbers = pieces
                .iter()
                .filter(|(_, piece)| looks_like_number(piece))
                .count();
            let is_wrapped = numbers == 0
                && starts.get(1).is_some_and(|&second| pieces[0].0 > second)
                && grid.skipped.last() != Some(&(line - 1));
            match grid.rows.last_mut() {
                Some(above) if is_wrapped => place(pieces, &starts, &mut above.cells),
                _ if numbers == 0 => grid.skipped.push(line),
                _ => grid.rows.push(SheetRow {
                    line,
                    cells: row_of(pieces, &starts),
                }),
            }
        }
        Some(grid)
    }

    /// A table copied out of a document, where each cell is a paragraph.
    fn a_cell_a_line(text: &str) -> Option<Self> {
        let lines: Vec<_> = text.lines().map(str::trim).zip(1..).collect();
        let is_first = |(text, _): &(&str, usize)| base::names::folded(text) == "gravity";
        let first = lines.iter().take(MOST_TITLE_ROWS).position(is_first)?;
        let spacing = if lines.get(first + 1)?.0.is_empty() {
            2
        } else {
            1
        };
        let cells: Vec<_> = lines[first..].iter().step_by(spacing).collect();
        let width = cells
            .iter()
            .take_while(|(text, _)| !text.is_empty() && !looks_like_number(text))
            .count();
        let record = |cells: &[&(&str, usize)]| SheetRow {
            line: cells[0].1,
            cells: cells.iter().map(|(text, _)| (*text).to_owned()).collect(),
        };
        let header = record(&cells[..width]);
        let mut rest = &cells[width..];
        let mut rows = Vec::new();
        while let Some(start) = rest.iter().position(|(text, _)| !text.is_empty()) {
            rest = &rest[start..];
            // An empty cell may have left no line, so two numbers start the next row.
            let starts_row = |at: usize| {
                let pair = rest.get(at..at + 2).unwrap_or_default();
                let is_score = rest
                    .get(at + 2)
                    .is_some_and(|(text, _)| looks_like_number(text));
                pair.len() == 2 && pair.iter().all(|(text, _)| looks_like_number(text)) && !is_score
            };
            let end = (2..width)
                .find(|&at| starts_row(at))
                .unwrap_or(width)
                .min(rest.len());
            rows.push(record(&rest[..end]));
            rest = &rest[end..];
        }
        is_header(&header.cells).then(|| Self::new(None, header, rows))
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = SheetRow> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(delimiter != b'|');
    let mut counted = 0;
    let mut line = 1;
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    records.map(move |record| {
        // A record's position is that of any empty lines before it.
        let at = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let at = text.len() - text[at..].trim_start_matches('\n').len();
        line += text[counted..at].matches('\n').count();
        counted = at;
        SheetRow {
            line,
            cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
        }
    })
}

/// An empty line, or one that is ruled under the headings.
fn is_rule(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || "-=_:+|–—─`".contains(c))
}

/// The words without the arrow and capitals that mark the keeper, if they have them.
pub fn without_keeper_mark(text: &str) -> Option<&str> {
    let at = ARROWS.iter().filter_map(|arrow| text.rfind(arrow)).max()?;
    let mark = &text[at..];
    let is_capitals = mark.contains(char::is_uppercase) && !mark.contains(char::is_lowercase);
    let is_bare = !mark.contains(char::is_alphanumeric);
    let is_mark = is_capitals || is_bare || mark.to_lowercase().contains("keep");
    is_mark.then(|| text[..at].trim_end_matches('<').trim_end())
}

/// A stretch of text, and the place along the line where it starts.
type RowPiece = (usize, String);

/// Each word, and whether more than one space comes before it.
fn words_of(line: &str) -> Vec<(RowPiece, bool)> {
    let mut words: Vec<(RowPiece, bool)> = Vec::new();
    let mut at = 0;
    let mut gap = 2;
    for letter in line.chars() {
        match (letter, words.last_mut()) {
            ('\t', _) => {
                gap += 2;
                at += 7 - at % 8;
            }
            _ if letter.is_whitespace() => gap += 1,
            (_, Some(((_, word), _))) if gap == 0 => word.push(letter),
            _ => words.push(((at, letter.into()), std::mem::take(&mut gap) > 1)),
        }
        at += 1;
    }
    words
}

/// Joins words that have one space between them, unless `parts` says that a cell ends there.
fn joined(line: &str, parts: impl Fn(&[RowPiece], &RowPiece) -> bool) -> Vec<RowPiece> {
    let mut pieces: Vec<RowPiece> = Vec::new();
    for (word, is_apart) in words_of(line) {
        let is_apart = is_apart || parts(&pieces, &word);
        match pieces.last_mut() {
            Some((_, piece)) if !is_apart => *piece = format!("{piece} {}", word.1),
            _ => pieces.push(word),
        }
    }
    pieces
}

fn headings(line: &str) -> Vec<RowPiece> {
    let is_spaced_out = line.trim().contains("  ") || line.trim().contains('\t');
    joined(line, |before, (_, word)| {
        let last = before.last().map_or("", |(_, last)| last);
        let is_constant = ["gravity", "movespeed"].contains(&base::names::folded(last).as_str());
        !word.starts_with('(') && (is_constant || !is_spaced_out && is_heading(last))
    })
}

fn pieces(line: &str, starts: &[usize]) -> Vec<RowPiece> {
    let is_spaced_out = words_of(line).iter().skip(1).any(|(_, is_apart)| *is_apart);
    let mut pieces = joined(line, |before, (at, _)| {
        let follows_number =
            before.len() <= 2 && before.iter().all(|(_, text)| looks_like_number(text));
        follows_number || is_spaced_out && starts.contains(at)
    });
    // The keeper's mark belongs to the words before it, however far off it stands.
    let is_mark = |(_, text): &RowPiece| without_keeper_mark(text) == Some("");
    if let Some(mark) = pieces.iter().position(is_mark).filter(|&mark| mark > 2) {
        let (_, mark_text) = pieces.remove(mark);
        pieces[mark - 1].1 += &format!(" {mark_text}");
    }
    pieces
}

fn row_of(mut pieces: Vec<RowPiece>, starts: &[usize]) -> Vec<String> {
    if pieces.len() == starts.len() {
        return pieces.into_iter().map(|(_, text)| text).collect();
    }
    let numbers = pieces
        .iter()
        .take(2)
        .take_while(|(_, text)| looks_like_number(text))
        .count();
    let words = pieces.split_off(numbers);
    let mut cells: Vec<_> = pieces.into_iter().map(|(_, text)| text).collect();
    cells.resize(starts.len().max(numbers + 1), String::new());
    place(words, &starts[numbers..], &mut cells[numbers..]);
    cells
}

/// Adds each piece to the cell whose heading is nearest above it.
fn place(pieces: Vec<RowPiece>, starts: &[usize], cells: &mut [String]) {
    for (at, text) in pieces {
        let nearest = (0..starts.len()).min_by_key(|&column| starts[column].abs_diff(at));
        let cell = &mut cells[nearest.unwrap_or(0)];
        *cell = format!("{cell} {text}").trim().to_owned();
    }
}
