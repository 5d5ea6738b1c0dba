use egui::Key;
use egui_kittest::kittest::Queryable;

use super::{Memory, TestWindow};
use crate::ui::theme::{self, BODY, DARK, LIGHT};
use course::sim::{Feature, Series, Stmt};
use course::timeline::Role;

#[test]
fn it_opens_on_stage_06_and_he_lands() {
    let mut window = TestWindow::new();
    window.wait(60);
    assert_eq!(
        (
            window.value(Series::Y),
            window.app().run().stage().id.as_str()
        ),
        (546.0, "06")
    );
    assert!(
        window.shows("MAX_FALL") && !window.shows("JUMP_SPEED") && !window.shows("no-vy-reset")
    );
}

#[test]
fn a_held_key_walks_and_works_straight_after_a_slider() {
    let mut window = TestWindow::new();
    window.click("03 walk");
    window.drag("MOVE_SPEED", [0.3, 0.5], [0.0, 0.5]);
    window.drag("MOVE_SPEED", [0.3, 0.5], [1.0, 0.5]);
    window.hold(Key::ArrowLeft, 10);
    assert_eq!(
        (
            window.app().run().setup().tuning.move_speed,
            window.value(Series::X)
        ),
        (20.0, 400.0)
    );
}

#[test]
fn a_tap_that_is_over_within_one_repaint_is_spread_over_two() {
    let mut window = TestWindow::new();
    let button = |pressed| egui::Event::PointerButton {
        pos: egui::Pos2::ZERO,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    let passed_on = [vec![button(true), button(false)], vec![], vec![]].map(|events| {
        let mut input = egui::RawInput {
            events,
            ..Default::default()
        };
        eframe::App::raw_input_hook(window.harness.state_mut(), &Default::default(), &mut input);
        input.events
    });
    assert_eq!(passed_on, [vec![button(true)], vec![button(false)], vec![]]);
}

#[test]
fn space_never_presses_a_button_and_typing_never_moves_him() {
    let mut window = TestWindow::new();
    window.press(Key::Tab);
    window.press(Key::Space);
    assert_eq!(window.app().run().stage().id, "06");
    window.press(Key::G);
    window.hold(Key::D, 5);
    assert_eq!(window.value(Series::X), 600.0);
}

#[test]
fn typed_values_presets_and_an_undone_reset() {
    let mut window = TestWindow::new();
    for (typed, taken) in [("0,25", 0.25), ("NaN", 0.25), ("1e9", 0.25), ("-3", -3.0)] {
        window.type_into("GRAVITY value", typed);
        assert_eq!(window.gravity(), taken, "{typed}");
    }
    window.click("moon");
    assert!(window.shows("Stage is changed"));
    window.click("Reset");
    assert_eq!(window.gravity(), 0.6);
    window.click("Undo");
    assert_eq!(window.gravity(), 0.2);
    for (key, gravity) in [(Key::Z, -3.0), (Key::Z, 0.25), (Key::Y, -3.0)] {
        window
            .harness
            .key_press_modifiers(egui::Modifiers::COMMAND, key);
        window.wait(2);
        assert_eq!(window.gravity(), gravity);
    }
}

#[test]
fn a_feature_that_cannot_act_says_why() {
    let mut window = TestWindow::new();
    window.click("Features");
    window.click("platforms");
    window.wait(60);
    assert!(
        window.shows("land needs platforms") && !window.app().run().setup().has(Feature::Platforms)
    );
    assert!(window.value(Series::Y) > 600.0);
}

#[test]
fn paused_and_untouched_it_does_not_repaint() {
    let mut window = TestWindow::new();
    window.click("11 monsters");
    assert!(window.harness.ctx.has_requested_repaint());
    window.press(Key::P);
    window.wait(60);
    assert!(!window.harness.ctx.has_requested_repaint());
}

#[test]
fn a_clicked_line_pauses_the_game_and_a_slider_then_keeps_the_earlier_run() {
    let mut window = TestWindow::new();
    window.click("Code (C)");
    window.click("player.bottom = p.top");
    window.wait(60);
    let stopped_at = window
        .app()
        .run()
        .playback()
        .current_line()
        .and_then(|line| line.id.stmt());
    assert_eq!(
        (window.app().run().playback().frame(), stopped_at),
        (40, Some(Stmt::Land))
    );
    window.click("moon");
    assert!(
        window.app().run().playback().other(Role::Earlier).is_some()
            && window.value(Series::Y) < 300.0
    );
}

#[test]
fn a_slider_moved_while_he_rests_plays_the_fall_again() {
    let mut window = TestWindow::new();
    window.wait(150);
    window.click("moon");
    assert!(window.app().run().playback().is_playing() && window.value(Series::Y) < 110.0);
}

#[test]
fn dragging_the_player_gives_a_new_start() {
    let mut window = TestWindow::new();
    window.wait(60);
    window.drag("The game", [0.75, 0.91], [0.375, 0.25]);
    window.wait(60);
    assert_eq!(
        (window.app().run().setup().start, window.value(Series::Y)),
        ([300.0, 150.0], 226.0)
    );
}

#[test]
fn the_dungeon_moves_by_presses_and_can_be_painted_and_retyped() {
    let mut window = TestWindow::new();
    window.click("More stages");
    window.click("dungeon");
    (0..4).for_each(|_| window.press(Key::A));
    assert!(window.value(Series::X) == 6.0 && window.shows("level[1][5] gives \"#\""));
    window.drag("The game", [0.55, 0.15], [0.55, 0.15]);
    window.press(Key::A);
    assert_eq!(window.value(Series::X), 5.0);
    window.click("Edit");
    window.type_into("Map text", "###\n#?#");
    assert!(window.shows("Row 1, column 1"));
}

#[test]
fn a_link_never_replaces_the_saved_place() {
    let mut window = TestWindow::new();
    window.click("heavy");
    window
        .harness
        .event(egui::Event::Paste("#stage=04&GRAVITY=0.2&frame=20".into()));
    window.wait(2);
    assert_eq!(
        (window.gravity(), window.app().run().playback().frame()),
        (0.2, 20)
    );
    assert_eq!(window.reopened().gravity(), 1.5);
    assert!(window.shows("from a link"));
    window.click("Back to my stage");
    assert!(window.gravity() == 1.5 && !window.shows("from a link"));
}

#[test]
fn projector_text_is_a_thirtieth_of_the_screen_and_colours_have_contrast() {
    for size in [[1024.0, 768.0], [1366.0, 768.0], [1920.0, 1080.0]] {
        assert!(BODY * theme::zoom(size.into(), true, 0) >= size[1] / 30.0 - 0.001);
    }
    let light = |colour| {
        let [red, green, blue, _] = egui::Rgba::from(colour).to_array();
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let contrast = |a: f32, b: f32| a.max(b) / a.min(b);
    for p in [LIGHT, DARK] {
        for back in [p.paper, p.panel] {
            for ink in [
                p.ink, p.soft, p.accent, p.good, p.bad, p.warm, p.vy, p.y, p.vx,
            ] {
                assert!(
                    contrast(light(ink), light(back)) >= 7.0,
                    "{ink:?} on {back:?}"
                );
            }
            assert!(contrast(light(p.edge), light(back)) >= 3.0);
        }
    }
}

#[test]
fn failing_storage_gives_a_warning_and_a_damaged_file_is_left_alone() {
    for (kept, cause) in [
        ("version = 1\nkind = \"work\"\n[tab", "damaged"),
        ("version = 9\nkind = \"work\"", "newer"),
    ] {
        let memory = Memory::default();
        memory
            .computer
            .borrow_mut()
            .files
            .insert("work.toml".into(), kept.as_bytes().into());
        let mut window = TestWindow::on(memory.clone(), 1400.0, 800.0);
        assert!(window.shows(cause));
        window.click("moon");
        assert_eq!(window.reopened().gravity(), 0.2);
        assert_eq!(
            *memory.computer.borrow().files["work.toml"],
            *kept.as_bytes()
        );
    }
    let mut window = TestWindow::new();
    window.memory.computer.borrow_mut().is_full = true;
    window.click("moon");
    window.wait(40);
    assert!(window.shows("latest changes are not saved"));
}

#[test]
fn every_listed_key_is_a_real_key_with_one_command() {
    let keys: Vec<_> = app::NAMED.iter().flat_map(|named| named.keys).collect();
    for key in &keys {
        assert!(
            Key::from_name(key.trim_start_matches("Ctrl+").trim_start_matches("Shift+")).is_some(),
            "{key}"
        );
        assert_eq!(
            keys.iter().filter(|other| *other == key).count(),
            1,
            "{key}"
        );
    }
}

#[test]
fn each_slider_has_a_key_on_the_wall_and_says_when_a_frame_used_another_number() {
    let mut window = TestWindow::new();
    window.click("11 monsters");
    window.press(Key::F);
    window.wait(30);
    let (plain, shift) = (egui::Modifiers::NONE, egui::Modifiers::SHIFT);
    for (modifiers, key) in [
        (plain, Key::G),
        (plain, Key::V),
        (plain, Key::X),
        (plain, Key::H),
        (shift, Key::M),
    ] {
        window.harness.key_press_modifiers(modifiers, key);
        window.wait(3);
        window.harness.event(egui::Event::Text("3".into()));
        window.press(Key::Enter);
    }
    let sliders = |window: &mut TestWindow| window.app().run().sliders();
    assert!(
        sliders(&mut window)
            .iter()
            .all(|slider| slider.value == 3.0 && slider.then.is_none())
    );
    window.app().apply(app::Command::Seek(5));
    let then = Vec::from_iter(sliders(&mut window).iter().filter_map(|slider| slider.then));
    assert_eq!(then, [0.6, 5.0, 18.0, -14.0, 2.0]);
}

#[test]
fn the_plot_follows_a_clicked_skeleton_and_then_the_player() {
    let mut window = TestWindow::new();
    window.click("11 monsters");
    window.press(Key::P);
    window.app().apply(app::Command::Seek(0));
    for (place, series) in [
        ([0.375, 0.73], Series::MonsterX(2)),
        ([0.15, 0.166], Series::Vy),
    ] {
        window.drag("The game", place, place);
        assert_eq!(window.app().run().view().plot, [series]);
    }
}

#[test]
fn stage_buttons_stay_on_play_and_a_finished_menu_closes() {
    let mut window = TestWindow::new();
    window.click("Compare");
    window.click("Pin this run");
    assert!(!window.shows("Race against"));
    window.click("Show");
    window.press(Key::P);
    assert!(!window.shows("Hitboxes"));
    window.click("Feel");
    assert!(!window.shows("03 walk") && !window.shows("More stages"));
}

#[test]
fn a_message_lies_over_the_game_and_not_over_the_sliders() {
    let mut window = TestWindow::on(Memory::default(), 1024.0, 768.0);
    window.drag("GRAVITY", [0.3, 0.5], [0.8, 0.5]);
    window.app().apply(app::Command::Undo);
    window.wait(3);
    let game = window.harness.get_by_label("The game").rect();
    let message = window.harness.get_by_label_contains("Undone").rect();
    assert!(game.contains_rect(message), "{message} is not in {game}");
}
