//! A run as CSV, one row for each frame.

use super::{CourseGame, Game};
use crate::sim::Series;
use base::numbers::exact;

pub struct CsvTrace(Vec<Series>);

impl CsvTrace {
    pub fn of(game: &dyn Game) -> Self {
        Self(game.course().map_or(Vec::new(), CourseGame::columns))
    }

    pub fn header(&self) -> String {
        self.0
            .iter()
            .fold("frame".into(), |row, series| format!("{row},{series}"))
            + "\n"
    }

    pub fn row(&self, frame: usize, game: &dyn Game) -> String {
        let mut row = frame.to_string();
        for &series in &self.0 {
            row.push(',');
            row.extend(game.value(series).map(|value| {
                series
                    .mood(value)
                    .map_or(exact(value), |mood| mood.to_string())
            }));
        }
        row + "\n"
    }
}
