use app::work::{Content, ThingKind};
use egui::Key;
use egui_kittest::kittest::Queryable;

use super::TestWindow;
use course::sim::{Row, Series};
use course::timeline::Role;

fn with_two_rows() -> TestWindow {
    let mut window = TestWindow::new();
    [
        "Feel",
        "moon",
        "Add these sliders",
        "heavy",
        "Add these sliders",
    ]
    .into_iter()
    .for_each(|label| window.click(label));
    window
}

fn gravities(window: &mut TestWindow) -> Vec<f64> {
    let Content::Table(table) = window.content(ThingKind::Table) else {
        panic!("no table")
    };
    table.rows.iter().map(|row| row.gravity).collect()
}

#[test]
fn a_feel_table_is_filled_in_raced_handed_in_and_kept() {
    let mut window = with_two_rows();
    assert!(!window.shows("frames to cap"));
    window.click("Measure");
    assert!(window.shows("frames to cap") && !window.shows("jump height"));
    window.type_into("How it felt, row 1", "=légère, λίγο");
    ["Keep row 1", "Move row 2 up", "Delete row 1", "Undo"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.press(Key::Num2);
    assert_eq!(window.gravity(), 0.2);
    ["Race", "Watch them race", "Hand in", "Save as CSV"]
        .into_iter()
        .for_each(|label| window.click(label));
    assert_eq!(
        window
            .app()
            .run()
            .playback()
            .others()
            .iter()
            .filter(|other| other.role == Role::Racer)
            .count(),
        2
    );
    let csv = window.saved_text();
    assert!(csv.contains("0.2,5,\"'=légère, λίγο\",,yes,91,67"), "{csv}");
    window.drop_file("friend.csv", &csv);
    assert!(window.app().work().all().len() == 2 && gravities(&mut window) == [1.5, 0.2]);
    window.click("Feel map");
    let app::OnShow::Feel(lab) = window.app().on_show() else {
        panic!("the feel lab is not open")
    };
    assert_eq!(lab.table.keeper().unwrap().felt, "=légère, λίγο");
    window.drag("Feel map picture", [0.5, 0.5], [0.8, 2.0 / 3.0]);
    assert_eq!(window.gravity(), 1.0);
    assert_eq!(gravities(&mut window.reopened()), [1.5, 0.2]);
}

#[test]
fn two_windows_keep_each_others_rows() {
    let mut first = with_two_rows();
    let mut second = first.reopened();
    ["normal", "Add these sliders"]
        .into_iter()
        .for_each(|label| second.click(label));
    first.click("Delete row 1");
    second.wait(40);
    assert_eq!(gravities(&mut first.reopened()), [1.5, 0.6]);
}

#[test]
fn saved_work_opens_again_after_a_fresh_start() {
    let mut window = with_two_rows();
    window.click("Play");
    window.hold(Key::A, 10);
    [
        "Menu",
        "Keep this moment",
        "Menu",
        "Save everything… (Ctrl+Shift+S)",
        "Save it all as one file",
        "Menu",
        "Start fresh…",
        "Clear everything",
    ]
    .into_iter()
    .for_each(|label| window.click(label));
    assert_eq!(gravities(&mut window.reopened()), [0.0; 0]);
    let saved = window.saved_file();
    window.drop_file("mine.zip", saved);
    window.click("See My work");
    window
        .harness
        .get_by_label_contains("Open Stage 06")
        .click_accesskit();
    window.wait(3);
    assert_eq!(
        (gravities(&mut window), window.value(Series::X)),
        (vec![0.2, 1.5], 550.0)
    );
}

#[test]
fn a_level_is_drawn_checked_undone_and_kept() {
    let mut window = TestWindow::new();
    window.click("Level");
    window.drag("The level", [0.7, 0.125], [0.925, 0.125]);
    assert_eq!(
        window.level().rows[7],
        Row {
            x: 560.0,
            y: 60.0,
            tiles: 3
        }
    );
    window.click("Skeleton");
    window.drag("The level", [0.8, 0.08], [0.8, 0.08]);
    assert_eq!(window.level().monsters[4].home, [640.0, 60.0]);
    window.wait(150);
    assert!(window.shows("(560, 60, 3) is out of reach") && window.shows("28 tiles"));
    [
        "Undo (Ctrl+Z)",
        "Undo (Ctrl+Z)",
        "Redo (Ctrl+Y)",
        "Show me the way to",
        "(620, 310, 2)",
    ]
    .into_iter()
    .for_each(|label| window.click(label));
    window.press(Key::End);
    assert_eq!(window.value(Series::Feet), 310.0);
    let level = window.reopened().level();
    assert_eq!((level.rows.len(), level.monsters.len()), (8, 4));
}

#[test]
fn a_pupils_file_is_shown_without_replacing_ones_own_level() {
    let mut window = TestWindow::new();
    window.click("Level");
    window.type_into("LEVEL and MONSTERS", "LEVEL = [(420, 570, 7)]");
    window.drop_file(
        "platformer.py",
        "player_speed = 4\nLEVEL = [(0, 570, 14)]\nMONSTERS = [(300, 560)]",
    );
    assert!(
        window.shows("Line 1: MOVE_SPEED = 4, from player_speed") && window.shows("Make its y 570")
    );
    assert!(window.shows("does not run your own update()"));
    assert_eq!(window.app().run().setup().tuning.move_speed, 4.0);
    let mut later = window.reopened();
    later.click("Which level");
    later.click("My level");
    assert_eq!(
        (
            later.level().tile_count(),
            later.app().run().setup().tuning.move_speed
        ),
        (7, 5.0)
    );
}

#[test]
fn a_click_takes_the_number_being_typed_and_a_double_click_deletes_one_row() {
    let mut window = with_two_rows();
    let click = |window: &mut TestWindow, label: &str| {
        window.harness.get_by_label(label).click();
        window.wait(2);
    };
    click(&mut window, "GRAVITY value");
    window.harness.event(egui::Event::Text("0.9".into()));
    window.wait(30);
    click(&mut window, "Add these sliders");
    assert_eq!(gravities(&mut window), [0.2, 1.5, 0.9]);
    window.wait(60);
    click(&mut window, "Delete row 1");
    click(&mut window, "Delete row 1");
    assert_eq!(gravities(&mut window), [1.5, 0.9]);
}

#[test]
fn a_file_that_level_cannot_read_leaves_it_open_and_says_why() {
    let mut window = TestWindow::new();
    window.click("Level");
    window.drop_file("mine.py", "LEVEL = [(0, 570, 5)]\nGRAVITY = 0,6\n");
    assert!(window.app().screen() == app::work::Screen::Level && window.shows("Line 2"));
    window.click("Open it in My game");
    assert_eq!(window.app().screen(), app::work::Screen::Game);
}

#[test]
fn rows_that_differ_only_in_max_fall_get_a_column_for_it() {
    let mut window = TestWindow::new();
    window.click("Feel");
    window.click("Add these sliders");
    assert!(!window.shows("MAX_FALL of row 1"));
    window.type_into("MAX_FALL value", "6");
    window.click("Add these sliders");
    assert!(window.shows("MAX_FALL of row 1") && window.shows("MAX_FALL of row 2"));
}
