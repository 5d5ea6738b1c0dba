//! The feel table as one printable page.

use super::measure::course;
use super::{Table, sheet};
use crate::level::with_only;
use crate::sim::{Feature, Series};
use crate::timeline::{Run, Script};
use base::numbers::tidy;
use base::page::{self, escaped};

const FRAMES: usize = 120;
const COLOURS: [&str; 6] = [
    "#0b57d0", "#b3261e", "#0b6b35", "#7b2cbf", "#8a4b00", "#006a70",
];
const DASHES: [&str; 4] = ["", "10 5", "2 5", "12 4 2 4"];

/// vy in a free fall, one line for each row.
fn plot(table: &Table) -> String {
    let fall = |tuning| {
        let setup = with_only(&course(tuning), Feature::Gravity.into());
        let mut speeds = Vec::new();
        Run::scripted(&setup, &Script::default(), 0)
            .walk(0..=FRAMES, |_, game| speeds.extend(game.value(Series::Vy)));
        speeds
    };
    let falls: Vec<_> = table.rows.iter().map(|row| fall(row.tuning())).collect();
    let (least, most) = falls
        .iter()
        .flatten()
        .fold((0.0_f64, 1.0_f64), |(least, most), &vy| {
            (least.min(vy), most.max(vy))
        });
    let at = |frame: usize, vy: f64| {
        (
            60.0 + 4.0 * frame as f64,
            230.0 - 200.0 * (vy - least) / (most - least),
        )
    };
    let mut shapes = String::from(
        "<path d='M60 20V230H540' fill=none stroke=#555 /><text x=0 y=12>vy (plus is down)</text>",
    );
    for frame in (0..=FRAMES).step_by(30) {
        shapes += &format!(
            "<text x={} y=248 text-anchor=middle>{frame}</text>",
            at(frame, 0.0).0
        );
    }
    for vy in [least, most] {
        shapes += &format!(
            "<text x=52 y={} text-anchor=end>{}</text>",
            at(0, vy).1 + 4.0,
            tidy(vy)
        );
    }
    for (index, (row, speeds)) in table.rows.iter().zip(&falls).enumerate() {
        let point = |(frame, &vy)| format!("{},{:.1} ", at(frame, vy).0, at(frame, vy).1);
        let points = speeds.iter().enumerate().map(point).collect::<String>();
        let y = 30 + 18 * index;
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = DASHES[index % DASHES.len()];
        shapes += &format!(
            "<path d='M{points} M560 {y}h40' fill=none stroke={colour} stroke-width=3 stroke-dasharray='{dashes}' />\
             <text x=608 y={}>{}</text>",
            y + 4,
            row.label()
        );
    }
    let height = 270.max(40 + 18 * table.rows.len());
    format!(
        "<svg viewBox='0 0 720 {height}' font-size=13>{shapes}<text x=300 y=266 text-anchor=middle>frame</text></svg>"
    )
}

fn html_table(cells: &[Vec<String>], wanted: impl Fn(usize) -> bool) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells = cells
            .iter()
            .enumerate()
            .filter(|(column, _)| wanted(*column));
        format!(
            "<tr>{}</tr>",
            String::from_iter(cells.map(|(_, cell)| format!("<{tag}>{}</{tag}>", escaped(cell))))
        )
    };
    format!(
        "<table border=1>{}</table>",
        String::from_iter(cells.iter().enumerate().map(row))
    )
}

/// The table alone, for pasting into a document or a spreadsheet.
pub fn for_pasting(table: &Table) -> String {
    format!(
        "<meta charset=utf-8>{}",
        html_table(
            &sheet::cells(std::slice::from_ref(table), sheet::guarded),
            |_| true
        )
    )
}

pub fn html(table: &Table) -> String {
    // Two tables fit across a page where one would not. The name, which is last, has a line of its own.
    let cells = sheet::cells(std::slice::from_ref(table), str::to_owned);
    let own = sheet::PUPIL_COLUMNS.len();
    let words = html_table(&cells, |column| column < own);
    let measured = html_table(&cells, |column| {
        column < 2 || (own..cells[0].len() - 1).contains(&column)
    });
    let keeper = table
        .keeper()
        .map(|row| format!("<h2>The keeper</h2><pre>{}</pre>", escaped(&row.python())));
    let body = format!(
        "<h1>Feel table</h1><p>Name: <b>{}</b></p>{words}<h2>Measured</h2><div style='font-size:.75em'>{measured}</div>\
         <h2>Falling, for each GRAVITY / MOVE_SPEED</h2>{}{}",
        escaped(&table.name),
        plot(table),
        keeper.unwrap_or_default()
    );
    page::document("Feel table", &body)
}
