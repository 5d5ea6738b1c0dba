//! The busiest repaint, for the figures.

use app::work::link::Link;
use app::{App, Command, Memory, Opening};
use course::sim::Series;
use course::stage::Catalogue;
use course::timeline::{Recording, Run};
use platlab::ui::Window;

/// Lays out and tessellates the window at 1920x1080 with every panel open, near the end of a run of stage 11.
pub fn busiest_frame(run: &Run) -> impl FnMut() + use<> {
    let ctx = egui::Context::default();
    let mut app = App::new(Box::new(Memory::default()), Catalogue::built_in());
    let link = Link {
        stage: "11".into(),
        frame: run.last_frame() - 1000,
        line: Some(0),
        run: Recording::of(run),
        ..Link::default()
    };
    app.open_flags(link, None);
    for overlay in course::stage::Overlays::all() - app.run().view().show {
        app.apply(Command::ToggleOverlay(overlay));
    }
    for series in [Series::Vy, Series::Y, Series::Vx] {
        if !app.run().view().plot.contains(&series) {
            app.apply(Command::TogglePlot(series));
        }
    }
    app.update(0.0);
    while app.run().playback().is_catching_up() {
        app.update(0.0);
    }
    app.apply(Command::PlayOrPause);
    let mut window = Window::new(&ctx, app, drop);
    move || repaint(&ctx, &mut window)
}

/// Types a letter in the middle of a program of 2,000 lines, and repaints.
pub fn keystroke() -> impl FnMut() {
    let function = |number| {
        format!(
            "def move{number}(thing):\n    if thing.x > {number}:  # too far\n        thing.image = \"back\"\n\n"
        )
    };
    let opening = Opening::of_text("game.py", &String::from_iter((0..500).map(function)));
    let (ctx, mut app) = (
        egui::Context::default(),
        App::new(Box::new(Memory::default()), Catalogue::built_in()),
    );
    app.apply(Command::OpenProgram(Box::new(opening)));
    let mut window = Window::new(&ctx, app, drop);
    let press = |key, modifiers| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let none = egui::Modifiers::NONE;
    for event in [
        egui::Event::PointerGone,
        press(egui::Key::G, egui::Modifiers::COMMAND),
        egui::Event::Text("1000".into()),
        press(egui::Key::Enter, none),
    ] {
        repaint_with(&ctx, &mut window, vec![event]);
        (0..30).for_each(|_| repaint(&ctx, &mut window));
    }
    let size = |window: &Window| {
        window
            .app
            .editor()
            .and_then(|editor| editor.program)
            .map(|game| game.text("game.py").len())
    };
    move || {
        let before = size(&window);
        repaint_with(&ctx, &mut window, vec![egui::Event::Text("m".into())]);
        assert!(size(&window) > before, "the letter was typed");
    }
}

pub fn repaint(ctx: &egui::Context, window: &mut Window) {
    repaint_with(ctx, window, Vec::new());
}

fn repaint_with(ctx: &egui::Context, window: &mut Window, events: Vec<egui::Event>) {
    let size = egui::vec2(1920.0, 1080.0) / ctx.zoom_factor();
    let input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
        events,
        ..Default::default()
    };
    let mut output = ctx.run_ui(input, |ui| window.show(ui));
    output.textures_delta.clear();
    std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
}
