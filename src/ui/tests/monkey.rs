//! A restless pupil. `PLATLAB_MONKEY=100000 cargo test monkey` is the long version. The count is also the seed.

use egui::accesskit::Action;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Shape, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use strum::IntoEnumIterator;

use super::TestWindow;
use app::Command;
use app::work::Screen;

#[rustfmt::skip]
const KEYS: [Key; 39] = [
    Key::A, Key::D, Key::W, Key::S, Key::Space, Key::R, Key::P, Key::J, Key::L, Key::U, Key::O, Key::O, Key::N, Key::M,
    Key::C, Key::T, Key::G, Key::F, Key::Home, Key::End, Key::PageDown, Key::PageUp, Key::Num1, Key::Num4, Key::Tab,
    Key::Enter, Key::Escape, Key::Escape, Key::Delete, Key::Plus, Key::Minus, Key::ArrowLeft, Key::ArrowUp, Key::F5,
    Key::E, Key::Q, Key::K, Key::F2, Key::F9,
];
const TEXTS: [&str; 9] = [
    "0",
    "-1000",
    "1000",
    "1e-300",
    "0,6",
    "inf",
    "é",
    "#",
    "(1, 2, 3),",
];

const EXAMPLES: &str = include_str!("../../../assets/examples/slips.csv");
const PROGRAM: &str = include_str!("../../../stages/challenges/30-one-way-street.py");

fn shows_nan(shape: &Shape) -> bool {
    match shape {
        Shape::Vec(shapes) => shapes.iter().any(shows_nan),
        Shape::Text(text) => text.galley.text().contains("NaN") || text.pos.any_nan(),
        other => other.visual_bounding_rect().any_nan(),
    }
}

fn button(window: &TestWindow, pos: Pos2, pressed: bool) {
    window.harness.hover_at(pos);
    window.harness.event(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
}

#[test]
fn a_monkey_breaks_nothing_and_loses_nothing() {
    let actions: usize =
        testing::number_from_env("PLATLAB_MONKEY").unwrap_or(testing::short_or_full(600, 1500));
    let mut window = TestWindow::new();
    let mut chance = TestRng::from_seed(RngAlgorithm::ChaCha, &[actions as u8; 32]);
    let mut modes = std::collections::BTreeSet::new();
    for action in 0..actions {
        // These need a file, or are two clicks deep in a menu, and each has many controls of its own.
        match action % 1500 {
            400 | 1400 => {
                window.app().apply(Command::PickStage("learn".into()));
                window.app().apply(Command::Paste(EXAMPLES.into()));
            }
            700 => window.drop_file("platformer.py", PROGRAM),
            1000 => {
                window.app().apply(Command::Show(Screen::Class));
                window.drop_file("Ann.py", PROGRAM);
            }
            _ => {}
        }
        let screen = window.harness.ctx.content_rect();
        let mut anywhere = || {
            pos2(
                chance.random_range(-20.0..screen.right() + 20.0),
                chance.random_range(-20.0..screen.bottom() + 20.0),
            )
        };
        let here = anywhere();
        let there = anywhere();
        let is_control = |node: &egui_kittest::kittest::AccessKitNode| {
            [Action::Click, Action::SetValue]
                .iter()
                .any(|&a| node.data().supports_action(a))
        };
        let controls = window.harness.query_all_by(is_control).filter_map(|node| {
            node.accesskit_node()
                .bounding_box()
                .map(|_| node.rect().center())
        });
        let controls: Vec<_> = controls
            .filter(|&at| screen.contains(at))
            .chain([here])
            .collect();
        let control = controls[chance.random_range(0..controls.len())];
        match chance.random_range(0..100) {
            0..45 => [true, false]
                .into_iter()
                .for_each(|pressed| button(&window, control, pressed)),
            kind @ 45..60 => {
                button(&window, if kind < 52 { control } else { here }, true);
                button(&window, there, false);
            }
            60..88 => window
                .harness
                .key_press(KEYS[chance.random_range(0..KEYS.len())]),
            88..92 => window.hold(KEYS[chance.random_range(0..5)], 12),
            92..98 => window.harness.event(Event::Text(
                TEXTS[chance.random_range(0..TEXTS.len())].into(),
            )),
            _ => {
                let size = vec2(
                    chance.random_range(300.0..2000.0),
                    chance.random_range(200.0..1100.0),
                );
                window
                    .harness
                    .ctx
                    .with_plugin(|screen: &mut super::TestScreen| screen.0 = size);
            }
        }
        window.wait(1);
        modes.insert(window.app().screen().to_string());
        let nan = window
            .harness
            .output()
            .shapes
            .iter()
            .find(|clipped| shows_nan(&clipped.shape));
        assert_eq!(nan, None, "at action {action}");
        if action % 100 == 99 {
            window.app().save_now();
            let reloaded = app::App::new(
                Box::new(window.memory.clone()),
                course::stage::Catalogue::built_in(),
            );
            let things = |app: &app::App| {
                Vec::from_iter(app.work().all().iter().map(|listed| listed.thing.clone()))
            };
            assert_eq!(
                things(&reloaded),
                things(window.app()),
                "at action {action}"
            );
        }
    }
    assert!(
        modes.len() >= testing::short_or_full(4, Screen::iter().count()),
        "the monkey should get everywhere"
    );
}
