//! The window, driven by label with no display.

mod access;
mod challenges;
mod checks;
mod class;
mod editor;
mod homework;
mod keyboards;
mod learning;
mod lessons;
mod monkey;
mod my_game;
mod my_work;
mod platforms;
mod play;
mod wall;
mod why;

use egui::{Key, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use app::work::{Content, ThingKind};
use app::{App, Incoming, Memory, Outgoing};
use course::sim::Series;
use course::stage::Catalogue;

/// The screen in pixels. A real window has fewer points when it is zoomed, and the harness must too.
struct TestScreen(egui::Vec2);

impl egui::Plugin for TestScreen {
    fn debug_name(&self) -> &'static str {
        "screen"
    }

    fn input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        input.screen_rect = Some(egui::Rect::from_min_size(
            Pos2::ZERO,
            self.0 / ctx.zoom_factor(),
        ));
    }
}

struct TestWindow {
    harness: Harness<'static, super::window::Window>,
    memory: Memory,
}

impl TestWindow {
    fn on(memory: Memory, width: f32, height: f32) -> Self {
        let builder = Harness::builder()
            .with_size(vec2(width, height))
            .with_step_dt(1.0 / 60.0);
        let host = Box::new(memory.clone());
        let harness = builder.build_eframe(|context| {
            context.egui_ctx.add_plugin(TestScreen(vec2(width, height)));
            super::window::Window::new(
                &context.egui_ctx,
                App::new(host, Catalogue::built_in()),
                drop,
            )
        });
        let mut window = Self { harness, memory };
        window.wait(2);
        window
    }

    fn new() -> Self {
        Self::on(Memory::default(), 1400.0, 800.0)
    }

    /// The app started again, after time enough to save.
    fn reopened(&mut self) -> Self {
        self.wait(40);
        Self::on(self.memory.clone(), 1400.0, 800.0)
    }

    fn app(&mut self) -> &mut App {
        &mut self.harness.state_mut().app
    }

    fn wait(&mut self, frames: usize) {
        self.harness.run_steps(frames);
    }

    fn click(&mut self, label: &str) {
        self.harness
            .get_all_by_label(label)
            .next()
            .unwrap()
            .click_accesskit();
        self.wait(3);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.wait(2);
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.wait(frames);
        self.harness.key_up(key);
        self.wait(1);
    }

    fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.wait(2);
        self.harness
            .key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.wait(1);
        self.press(Key::Enter);
    }

    /// Between two places in a control, each given as shares of its width and height.
    fn drag(&mut self, label: &str, from: [f32; 2], to: [f32; 2]) {
        let area = self.harness.get_all_by_label(label).last().unwrap().rect();
        let [from, to]: [Pos2; 2] = [from, to].map(|share| area.lerp_inside(share));
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.wait(2);
    }

    fn drop_file(&mut self, name: &str, text: impl AsRef<[u8]>) {
        let files = Incoming::Chosen([(name, text)].into_iter().collect(), None);
        self.memory.computer.borrow_mut().arriving.push(files);
        self.wait(3);
    }

    fn saved_text(&self) -> String {
        String::from_utf8(self.saved_file()).unwrap()
    }

    fn saved_file(&self) -> Vec<u8> {
        let Some(Outgoing::File(_, bytes)) = self.memory.computer.borrow_mut().delivered.take()
        else {
            panic!("no file was saved")
        };
        bytes
    }

    fn value(&mut self, series: Series) -> f64 {
        self.app().run().playback().game().value(series).unwrap()
    }

    /// Whatever the screen of its kind shows.
    fn content(&mut self, kind: ThingKind) -> Content {
        self.app().run().thing(kind).unwrap().1.content.clone()
    }

    fn level(&mut self) -> course::sim::Level {
        let Content::Level(own) = self.content(ThingKind::Level) else {
            panic!("no level")
        };
        own.draft.level
    }

    fn gravity(&mut self) -> f64 {
        self.app().run().setup().tuning.gravity
    }
}
