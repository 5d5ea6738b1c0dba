//! What users have saved with a release. The samples are never edited.

use super::lost_work::has_its_files;
use super::{User, link, stage, unzipped};
use crate::work::Screen;
use crate::{Command, Memory, WorkCommand};
use course::sim::Series;

const WORK: &str = include_str!("../../../tests/data/formats/released-work.toml");
const WORK_3: &str = include_str!("../../../tests/data/formats/released-work-3.toml");
const HAND_IN_3: &str = include_str!("../../../tests/data/formats/released-hand-in-3.toml");
const CHALLENGE: &str = include_str!("../../../tests/data/formats/released-challenge.toml");
const CHALLENGE_CODE: &str = include_str!("../../../tests/data/formats/my-challenge.py");
const WORK_4: &[u8] = include_bytes!("../../../tests/data/formats/work-4.zip");
const STORAGE_4: &[u8] = include_bytes!("../../../tests/data/formats/storage-4.zip");
const LINK_3: &str = include_str!("../../../tests/data/formats/link-3.txt");
const LINKS: &str = include_str!("../../../tests/data/formats/released-links.txt");
const LESSON: &str = include_str!("../../../tests/data/formats/released-lesson.toml");

/// Found in the storage, and dropped on the window.
fn both_ways(file: &str) -> [User; 2] {
    let memory = Memory::default();
    memory
        .computer
        .borrow_mut()
        .files
        .insert("work.toml".into(), file.as_bytes().into());
    let mut dropped = User::new();
    dropped.drops("work.toml", file);
    [User::on(memory), dropped]
}

#[test]
fn version_3_work_opens_whole_with_its_changed_visit_as_a_thing_and_only_once() {
    for mut user in both_ways(WORK_3) {
        let mut user = user.reopened();
        assert_eq!(
            user.names(),
            ["My feel table", "My level", "platformer", "second"]
        );
        assert!(user.code().contains("# edit in a visit"));
        user.does([Command::OpenThing(user.id_of("platformer"))]);
        assert!(user.code().contains("# kept edit"));
        let basics = user.mine().0;
        assert_eq!(
            (
                basics.name.as_str(),
                basics.record.seen.len(),
                basics.record.chosen.len()
            ),
            ("Zoë O'Neill", 2, 1)
        );
        assert_eq!(
            (user.table().rows.len(), user.draft().level.monsters.len()),
            (3, 5)
        );
        for screen in [Screen::Play, Screen::Feel, Screen::Level] {
            user.does([Command::Show(screen)]);
            assert_eq!(user.gravity(), [0.35; 2]);
        }
        user.does(
            [
                WorkCommand::Delete(user.id_of("second")),
                WorkCommand::EmptyBin,
            ]
            .map(Command::Work),
        );
        assert_eq!(user.reopened().names().len(), 3);
    }
}

#[test]
fn a_version_3_hand_in_opens_whole() {
    for user in both_ways(HAND_IN_3) {
        assert_eq!(
            (user.names(), user.table().rows.len()),
            (vec!["My feel table", "My level", "platformer"], 4)
        );
    }
}

#[test]
fn version_4_work_and_a_version_3_link_open_with_their_files() {
    let mut user = User::new();
    user.drops_zip(WORK_4);
    assert!(has_its_files(&mut user) && user.names().len() == 5);
    let mut user = User::new();
    user.does([link(LINK_3)]);
    assert!(has_its_files(&mut user));
    let memory = Memory::default();
    let stored = unzipped(STORAGE_4);
    memory.computer.borrow_mut().files.extend(
        stored
            .files()
            .map(|(name, bytes)| (name.into(), bytes.clone())),
    );
    let mut user = User::on(memory);
    assert!(has_its_files(&mut user) && user.names().len() == 5 && user.alerts().is_empty());
}

#[test]
fn a_released_challenge_opens_with_its_program() {
    let mut user = User::new();
    user.drops_all(bundle::Bundle::from_iter([
        ("challenge.toml", CHALLENGE),
        ("my-challenge.py", CHALLENGE_CODE),
    ]));
    assert_eq!(user.app.run().guide.unwrap().lesson.title, "The wrong way");
}

#[test]
fn version_2_work_opens_whole() {
    for mut user in both_ways(WORK) {
        let place = user.app.place();
        assert_eq!(
            (place.screen, place.lesson.as_deref(), place.step),
            (Screen::Lesson, Some("build-and-land"), 4)
        );
        user.does([stage("06")]);
        let mut user = user.reopened();
        let table = user.table();
        assert_eq!(
            (
                user.app.work().basics().name.as_str(),
                table.rows.len(),
                table.keeper().unwrap().suits.as_str()
            ),
            ("Zoë O'Neill", 3, "a ninja")
        );
        let level = &user.draft().level;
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
    let moments: Vec<_> = LINKS.lines().take(3).map(open).collect();
    let wanted = [("06", 142, 474.0), ("11", 124, 145.0), ("dungeon", 5, 8.0)];
    assert_eq!(
        moments,
        wanted.map(|(stage, frame, x)| (stage.to_owned(), frame, x))
    );
    let mut user = User::new();
    user.does([link(LINKS.lines().nth(3).unwrap())]);
    user.wait(3);
    assert_eq!(
        (user.app.run().playback().frame(), user.number("player.x")),
        (232, 120.0)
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
