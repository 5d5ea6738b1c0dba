//! What may be said of a level from reading its file, without running it.

use super::check::Review;
use super::field::Field;
use super::finding::{LevelFinding, LevelKind, LevelPart};
use crate::listing::PupilFile;
use crate::sim::Setup;

/// The review of a file's level, if it has one, in the course's window and tiles.
pub fn review(file: &PupilFile) -> Option<Review> {
    let is_size = |name| matches!(name, "WIDTH" | "HEIGHT" | "TILE_W" | "TILE_H");
    let has_course_sizes = !file.lost().any(is_size);
    (file.rows.is_some() && has_course_sizes)
        .then(|| Review::start(&file.applied_to(&Setup::default())))
}

/// Whether playing would be a guess, because a number that it depends on is unknown.
pub fn is_guess(file: &PupilFile) -> bool {
    file.lost().any(|name| !name.starts_with("MONSTER")) || !file.unnamed.is_empty()
}

/// The line that a finding is about.
pub fn line_of(finding: &LevelFinding, field: &Field, file: &PupilFile) -> Option<usize> {
    let line = match finding.place {
        _ if finding.kind == LevelKind::CanTunnel => file.line_of("MAX_FALL"),
        LevelPart::Row(index) => {
            let rect = field.platforms[index].rect;
            let mut rows = file.rows.iter().flatten().zip(&file.row_lines);
            rows.find(|(row, _)| [row.x, row.y] == [rect.left, rect.top])
                .map(|(_, &line)| line)
        }
        LevelPart::Monster(index) => file
            .monster_lines
            .get(index)
            .copied()
            .or(file.line_of("MONSTERS")),
        LevelPart::Start => file.line_of("START_POS"),
        LevelPart::Gap(_) | LevelPart::Level => None,
    };
    line.or(file.line_of("LEVEL"))
}
