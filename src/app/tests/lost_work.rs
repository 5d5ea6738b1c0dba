//! Ways in which work could be lost, one kind to a test.

use super::{User, link, stage};
use crate::Command::*;
use crate::FeelCommand;
use crate::LessonCommand;
use crate::LevelCommand;
use crate::work::{Document, Screen, Work};
use crate::{Memory, NumberBox, Words};
use base::input::Key;
use course::level::Draft;
use course::sim::grid::WALL;
use course::sim::{Row, Series};

fn with_rows(gravities: &[f64]) -> User {
    let mut user = User::new();
    user.does([Show(Screen::Feel)]);
    for &gravity in gravities {
        user.sets("GRAVITY", gravity);
        user.does([Feel(FeelCommand::AddRow)]);
    }
    user
}

fn gravities(document: &Document) -> Vec<f64> {
    document.table.rows.iter().map(|row| row.gravity).collect()
}

fn paint_a_wall(user: &mut User, cell: [i32; 2]) {
    let mut map = user.app.run().setup().maze.clone().unwrap().map;
    assert!(map.is_floor(cell));
    map.paint(cell, WALL);
    user.does([PaintMap(map)]);
}

fn has_wall(user: &User, cell: [i32; 2]) -> bool {
    user.app
        .run()
        .playback()
        .game()
        .setup()
        .unwrap()
        .maze
        .unwrap()
        .map
        .get(cell)
        == Some(WALL)
}

fn draw_a_ledge(user: &mut User, x: f64) {
    let mut draft = user.app.document().draft.clone();
    draft.level.rows.push(Row {
        x,
        y: 60.0,
        tiles: 1,
    });
    user.does([Show(Screen::Level), Level(LevelCommand::Draw(draft))]);
}

fn has_ledge(document: &Document, x: f64) -> bool {
    document.draft.level.rows.contains(&Row {
        x,
        y: 60.0,
        tiles: 1,
    })
}

fn types(text: &str) -> crate::Command {
    TypeNumber(NumberBox::Constant("GRAVITY".into()), text.into())
}

#[test]
fn a_link_is_a_visit_that_stays_open_and_touches_nothing_until_it_is_kept() {
    let mut user = User::new();
    user.sets("GRAVITY", 1.5);
    let mine = user.mine().clone();
    user.does([
        link("#stage=06&GRAVITY=0.2&frame=20"),
        Show(Screen::Play),
        Show(Screen::Feel),
        Show(Screen::Play),
    ]);
    assert_eq!(
        (user.gravity(), user.app.run().playback().frame()),
        ([0.2; 2], 20)
    );
    assert_eq!(user.reopened().gravity(), [1.5; 2]);
    user.does([Reset]);
    user.sets("GRAVITY", 0.3);
    let mut later = user.reopened();
    assert_eq!((later.gravity(), later.mine()), ([0.3; 2], &mine));
    later.does([LeaveVisit]);
    assert_eq!(later.gravity(), [1.5; 2]);
    let id = later.app.earlier_visits().next().unwrap().id;
    later.does([ResumeVisit(id), KeepVisit]);
    let last = later.reopened();
    assert!(
        last.gravity() == [0.3; 2]
            && last.app.visit().is_none()
            && last.app.earlier_visits().count() == 0
    );
    later.does([Undo]);
    assert_eq!(later.mine(), &mine);
}

#[test]
fn each_stage_keeps_its_own_changes_and_undo_goes_back_to_the_right_one() {
    let mut user = User::new();
    user.sets("GRAVITY", 0.2);
    user.does([Reset, stage("11"), Undo]);
    assert_eq!(
        (user.app.run().stage().id.as_str(), user.gravity()),
        ("06", [0.2; 2])
    );
    assert_eq!(Vec::from_iter(user.mine().stages.keys()), ["06"]);
    user.does([stage("dungeon")]);
    paint_a_wall(&mut user, [1, 1]);
    user.does([Digit(0), stage("dungeon"), stage("dungeon")]);
    assert!(has_wall(&user, [1, 1]));
    user.does([stage("06")]);
    assert_eq!(user.gravity(), [0.2; 2]);
}

#[test]
fn a_constant_set_in_play_outlives_rewinding_and_restarting() {
    let mut user = User::new();
    user.wait(20);
    user.sets("GRAVITY", 0.1);
    user.wait(20);
    user.does([Seek(5)]);
    assert_eq!(
        (user.gravity(), user.reopened().gravity()),
        ([0.1, 0.6], [0.1; 2])
    );
    user.does([PlayOrPause]);
    user.holds(Key::D, 3);
    assert_eq!(user.gravity(), [0.1; 2]);
    user.does([Seek(0), Restart]);
    assert_eq!(user.gravity(), [0.1; 2]);

    let mut user = User::new();
    user.does([Restart]);
    user.wait(10);
    user.sets("GRAVITY", 0.1);
    user.wait(150);
    user.sets("MOVE_SPEED", 7.0);
    user.holds(Key::D, 3);
    assert_eq!(user.gravity(), [0.1; 2]);
}

#[test]
fn a_lessons_map_a_visited_level_and_a_levels_tuning_are_all_saved() {
    let mut user = User::new();
    let lesson = user.app.lessons.view(&user.app.desk).lessons()[4].clone();
    let last_free = lesson
        .steps
        .iter()
        .rposition(|step| step.demo.until.is_none() && step.demo.setup.maze.is_some());
    user.does([Lesson(LessonCommand::OpenLesson(
        lesson.id.clone(),
        last_free.unwrap(),
    ))]);
    paint_a_wall(&mut user, [1, 1]);
    user.does([
        PreviousStep,
        Lesson(LessonCommand::GoToStep(last_free.unwrap())),
        Restart,
    ]);
    assert!(has_wall(&user, [1, 1]) && has_wall(&user.reopened(), [1, 1]));
    user.does([Undo]);
    assert!(!has_wall(&user, [1, 1]));

    user.does([Show(Screen::Level)]);
    user.sets("GRAVITY", 0.4);
    user.does([stage("11"), Show(Screen::Level)]);
    assert_eq!(user.gravity(), [0.4; 2]);

    user.drops("platformer.py", "LEVEL = [(0, 570, 14)]");
    draw_a_ledge(&mut user, 100.0);
    user.receives("platformer.py", "GRAVITY = 2\nLEVEL = [(0, 570, 14)]", true);
    let later = user.reopened();
    assert!(has_ledge(later.app.document(), 100.0) && !has_ledge(later.mine(), 100.0));
    assert_eq!(
        (later.gravity(), later.mine().draft_tuning.gravity),
        ([2.0; 2], 0.4)
    );
}

#[test]
fn a_half_typed_number_counts_and_every_deleted_row_comes_back() {
    let mut user = with_rows(&[0.2, 1.5]);
    user.does([types("0.9"), Feel(FeelCommand::AddRow)]);
    assert_eq!(gravities(user.mine()), [0.2, 1.5, 0.9]);
    let ids: Vec<_> = user.mine().table.rows.iter().map(|row| row.id).collect();
    user.does([
        Feel(FeelCommand::DeleteRow(ids[0])),
        Feel(FeelCommand::DeleteRow(ids[0])),
        Feel(FeelCommand::DeleteRow(ids[1])),
    ]);
    assert_eq!(gravities(user.mine()), [0.9]);
    user.does([Undo, Undo]);
    assert_eq!(gravities(user.mine()), [0.2, 1.5, 0.9]);
    user.does([types("3")]);
    user.app.save_now();
    assert_eq!(User::on(user.memory.clone()).gravity(), [3.0; 2]);
}

#[test]
fn a_drag_or_some_typing_is_one_step() {
    let mut user = with_rows(&[]);
    for name in ["Z", "Zo", "Zoë"] {
        user.app.apply(Feel(FeelCommand::SetName(name.into())));
    }
    for gravity in [0.5, 0.4] {
        user.app
            .apply(SetConstants(vec![("GRAVITY".into(), gravity)]));
    }
    user.does([Release, Undo]);
    assert_eq!(
        (user.gravity(), user.mine().table.name.as_str()),
        ([0.6; 2], "Zoë")
    );
    user.does([Undo]);
    assert_eq!(user.mine(), &Document::default());
}

#[test]
fn opening_work_and_starting_fresh_are_ordinary_steps() {
    let theirs = with_rows(&[1.5]).saves_as();
    let mut user = with_rows(&[0.2]);
    user.drops("theirs.toml", &theirs);
    assert_eq!(
        [
            gravities(user.app.document()),
            gravities(user.reopened().mine())
        ],
        [[1.5], [0.2]]
    );
    user.does([
        KeepVisit,
        Feel(FeelCommand::CopyTable),
        Feel(FeelCommand::CopyKeeper),
    ]);
    assert_eq!(gravities(user.mine()), [1.5]);
    user.does([
        Undo,
        StartFresh,
        Show(Screen::Feel),
        Feel(FeelCommand::AddRow),
    ]);
    assert!(user.app.notice().is_none());
    user.does([Undo, Undo]);
    assert_eq!(gravities(user.mine()), [0.2]);
    user.does([Redo, Redo]);
    assert_eq!(gravities(user.mine()), [0.6]);
}

#[test]
fn two_windows_show_and_keep_each_others_changes_field_by_field() {
    let mut a = with_rows(&[0.2]);
    a.does([stage("dungeon")]);
    paint_a_wall(&mut a, [1, 1]);
    let mut b = a.reopened();
    let id = a.mine().table.rows[0].id;
    // Neither has time to save between these.
    for (user, cell, words, x, wall) in [
        (&mut a, Words::Felt, "floaty", 100.0, [2, 1]),
        (&mut b, Words::Suits, "a ghost", 300.0, [3, 1]),
    ] {
        paint_a_wall(user, wall);
        user.does([
            Feel(FeelCommand::Describe(id, cell, words.into())),
            stage("06"),
        ]);
        draw_a_ledge(user, x);
        user.does([stage("06")]);
    }
    a.sets("GRAVITY", 1.0);
    b.sets("MOVE_SPEED", 9.0);
    a.wait(30);
    b.wait(30);
    a.wait(1);
    assert_eq!(a.mine(), b.mine());
    let row = &a.mine().table.rows[0];
    assert_eq!([&row.felt, &row.suits], ["floaty", "a ghost"]);
    assert!(has_ledge(a.mine(), 100.0) && has_ledge(a.mine(), 300.0));
    assert_eq!(a.mine().draft.level.rows.len(), 9);
    assert_eq!(
        (b.gravity()[0], a.app.run().setup().tuning.move_speed),
        (1.0, 9.0)
    );
    a.does([stage("dungeon")]);
    assert!(has_wall(&a, [2, 1]) && has_wall(&a, [3, 1]));

    b.does([Feel(FeelCommand::AddRow)]);
    b.wait(30);
    assert_eq!(
        Work::parse(a.saves_as().as_bytes())
            .unwrap()
            .document
            .table
            .rows
            .len(),
        2
    );
    b.does([Feel(FeelCommand::AddRow)]);
    b.wait(30);
    a.does([StartFresh]);
    assert_eq!(a.reopened().mine(), &Document::default());
    a.does([Undo]);
    assert_eq!(a.mine().table.rows.len(), 3);
}

#[test]
fn a_save_that_cannot_be_read_is_named_left_alone_and_joined_to_newer_work_once_mended() {
    let good = with_rows(&[0.2]).saves_as();
    for (stored, is_locked, cause) in [
        (good.as_str(), true, "locked"),
        ("version = 1\nkind = \"work\"\n[tab", false, "damaged"),
        ("version = 9\nkind = \"work\"", false, "newer"),
    ] {
        for stays_open in [false, true] {
            let memory = Memory::default();
            let computer = memory.computer.clone();
            computer
                .borrow_mut()
                .files
                .insert("work.toml".into(), stored.into());
            computer.borrow_mut().locked = is_locked.then(|| "work.toml".into());
            let mut user = User::on(memory.clone());
            assert!(user.alerts().contains(cause), "{}", user.alerts());
            user.does([
                Show(Screen::Level),
                Level(LevelCommand::StartFrom(Draft::bare())),
            ]);
            assert_eq!(user.reopened().mine().draft, Draft::bare());
            assert_eq!(computer.borrow().files["work.toml"], stored.as_bytes());

            computer
                .borrow_mut()
                .files
                .insert("work.toml".into(), good.clone().into());
            computer.borrow_mut().locked = None;
            if stays_open {
                user.does([Level(LevelCommand::DrawLevel)]);
            } else {
                user = User::on(memory);
                assert!(user.alerts().contains("more of your work in work-2.toml"));
                user.does([AddSpareWork(2)]);
            }
            let later = user.reopened();
            assert_eq!(
                (gravities(later.mine()), &later.mine().draft),
                (vec![0.2], &Draft::bare())
            );
            assert_eq!(user.alerts() + &later.alerts(), "");
        }
    }
}

#[test]
fn a_warning_lasts_exactly_as_long_as_its_cause() {
    let mut user = User::new();
    user.memory.computer.borrow_mut().is_full = true;
    user.sets("GRAVITY", 0.2);
    user.wait(30);
    user.does([CopyCode]);
    user.wait(600);
    assert!(user.alerts().contains("Your work is not being saved"));
    user.memory.computer.borrow_mut().is_full = false;
    user.wait(150);
    assert_eq!(
        (user.alerts().as_str(), user.reopened().gravity()),
        ("", [0.2; 2])
    );

    user.drops("level.py", "print(1)");
    user.wait(600);
    assert!(user.notice().contains("Is it the right file?"));
    user.drops("level.py", "GRAVITY = 1");
    assert_eq!(user.notice(), "");
    user.does([link("#stage=nowhere"), stage("03")]);
    assert_eq!(user.notice(), "");
}

#[test]
fn a_number_box_says_why_it_refuses() {
    let mut user = User::new();
    for (text, cause) in [
        ("5000", "past the limit"),
        ("abc", "needs a number"),
        ("NaN", "not an ordinary number"),
    ] {
        user.does([types(text), EnterNumber, PlayOrPause]);
        assert!(user.notice().contains(cause), "{}", user.notice());
        assert_eq!(user.gravity(), [0.6; 2]);
    }
    user.does([
        types("9"),
        CancelNumber,
        types("0,25"),
        EnterNumber,
        Restart,
    ]);
    user.wait(1);
    assert_eq!((user.notice(), user.value(Series::Vy)), ("", 0.25));
}
