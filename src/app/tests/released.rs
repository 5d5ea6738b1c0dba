//! What users have saved with a release. The samples are never edited.

use super::{User, link, stage};
use crate::work::Screen;
use crate::{Command, Memory};
use course::sim::Series;

const WORK: &str = include_str!("../../../tests/data/formats/released-work.toml");
const LINKS: &str = include_str!("../../../tests/data/formats/released-links.txt");
const LESSON: &str = include_str!("../../../tests/data/formats/released-lesson.toml");

#[test]
fn released_work_opens_whole_as_the_saved_file_and_when_dropped() {
    let memory = Memory::default();
    memory
        .computer
        .borrow_mut()
        .files
        .insert("work.toml".into(), WORK.into());
    let mut dropped = User::new();
    dropped.drops("work.toml", WORK);
    dropped.does([Command::KeepVisit]);
    for mut user in [User::on(memory), dropped] {
        let place = user.app.place();
        assert_eq!(
            (place.screen, place.lesson.as_deref(), place.step),
            (Screen::Lesson, Some("build-and-land"), 4)
        );
        user.does([stage("06")]);
        let mut user = user.reopened();
        let table = &user.mine().table;
        assert_eq!(
            (
                table.name.as_str(),
                table.rows.len(),
                table.keeper().unwrap().suits.as_str()
            ),
            ("Zoë O'Neill", 3, "a ninja")
        );
        let level = &user.mine().draft.level;
        assert_eq!(
            (
                level.rows.len(),
                level.monsters.len(),
                user.app.settings().jump_columns
            ),
            (8, 5, true)
        );
        for screen in [Screen::Play, Screen::Feel, Screen::Level] {
            user.does([Command::Show(screen)]);
            assert_eq!(
                (user.gravity(), user.app.run().setup().tuning.move_speed),
                ([0.35; 2], 7.0)
            );
        }
    }
}

#[test]
fn released_links_open_at_their_moments() {
    let open = |text| {
        let mut user = User::new();
        user.does([link(text)]);
        (
            user.app.run().stage().id.clone(),
            user.app.run().playback().frame(),
            user.value(Series::X),
        )
    };
    let moments: Vec<_> = LINKS.lines().map(open).collect();
    let wanted = [("06", 142, 474.0), ("11", 124, 145.0), ("dungeon", 5, 8.0)];
    assert_eq!(
        moments,
        wanted.map(|(stage, frame, x)| (stage.to_owned(), frame, x))
    );
}

#[test]
fn a_released_lesson_opens_with_its_numbers() {
    let mut user = User::new();
    user.drops("lesson.toml", LESSON);
    assert_eq!(
        user.app.run().guide.unwrap().step.why,
        "He lands at frame 67, against frame 40."
    );
}
