//! Keys as real keyboards send them: with a meaning and a place, which differ from land to land.

use egui::{Event, Key, Modifiers};

use super::TestWindow;
use app::Dialog;

impl TestWindow {
    fn send_key(&mut self, key: Key, place: Key, pressed: bool, modifiers: Modifiers) {
        self.harness.event(Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers,
        });
        self.wait(2);
    }

    fn tap_at(&mut self, key: Key, place: Key) {
        self.send_key(key, place, true, Modifiers::NONE);
        self.send_key(key, place, false, Modifiers::NONE);
    }

    /// Shift comes up first, so the key has another meaning by the time that it comes up.
    fn tap_shifted(&mut self, key: Key, place: Key) {
        self.send_key(key, place, true, Modifiers::SHIFT);
        self.send_key(place, place, false, Modifiers::NONE);
    }
}

#[test]
fn a_shifted_key_works_every_time_and_once_while_it_is_held() {
    let mut window = TestWindow::new();
    for _ in 0..2 {
        let before = window.app().settings().text_size;
        window.tap_shifted(Key::Plus, Key::Equals);
        assert!(window.app().settings().text_size > before);
        window.tap_shifted(Key::Questionmark, Key::Slash);
        assert_eq!(window.app().dialog(), Some(&Dialog::Keys));
        window.press(Key::Escape);
    }
    window.send_key(Key::Minus, Key::Minus, true, Modifiers::NONE);
    let smaller = window.app().settings().text_size;
    window.send_key(Key::Minus, Key::Minus, true, Modifiers::NONE);
    assert_eq!(window.app().settings().text_size, smaller);
}

#[test]
fn the_digit_keys_work_without_shift_on_azerty_and_czech_keyboards() {
    for (typed, digit) in [
        (Key::Plus, Key::Num1),
        (Key::Quote, Key::Num4),
        (Key::Minus, Key::Num6),
        (Key::Exclamationmark, Key::Num8),
    ] {
        let [theirs, usual] = [typed, digit].map(|key| {
            let mut window = TestWindow::new();
            window.tap_at(key, digit);
            let app = window.app();
            (app.run().setup().clone(), app.settings().text_size)
        });
        assert_eq!(theirs, usual, "{digit:?}");
    }
}

#[test]
fn a_shifted_digit_key_keeps_its_symbol() {
    let mut window = TestWindow::new();
    let before = window.app().settings().text_size;
    window.tap_shifted(Key::Plus, Key::Num1);
    assert!(window.app().settings().text_size > before);
}
