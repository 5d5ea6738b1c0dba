//! An experiment on the pupil's game, beside what should have happened.

use egui::{Align, Align2, Color32, Layout, Rect, Slider, Ui, UiBuilder, vec2};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::layout::{GAP, fitted, split};
use crate::ui::scene::{Canvas, program_window};
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, icon, named};
use app::{BenchView, CheckCommand, Command, Replay, Shot};
use course::sim;

const BAR: f32 = 30.0;
/// How much of the world a close-up's height shows.
const CLOSE_UP: f32 = 170.0;

/// Takes what it needs from the top of `room`, and gives where that ends.
pub fn show(
    bench: &BenchView,
    ui: &mut Ui,
    out: &mut Commands,
    replay: &Replay,
    room: Rect,
) -> f32 {
    let shots = replay.shots();
    let shape = shots.map_or(vec2(4.0, 3.0), |(own, _)| {
        own.window.size().map(|side| side.max(1) as f32).into()
    });
    let count = 1 + usize::from(replay.title_of_other.is_some());
    let size = fitted(
        shape * vec2(count as f32, 1.0),
        room.size() - vec2(0.0, BAR + GAP),
    );
    let block = Rect::from_min_size(room.center_top() - vec2(size.x / 2.0, 0.0), size);
    let places = split(block, count, true);
    let colours = palette(ui);
    let bar = Rect::from_x_y_ranges(
        room.x_range(),
        block.bottom() + GAP..=block.bottom() + GAP + BAR,
    );
    let Some((own, mended)) = shots else {
        let canvas = Canvas::fit(ui, block, size);
        canvas.painter.rect_filled(canvas.area, 0, colours.button);
        canvas.tag(
            canvas.area.center(),
            Align2::CENTER_CENTER,
            "Setting up the test…",
            colours.ink,
        );
        return bar.bottom();
    };
    let canvas = picture(ui, replay, own, places[0], "Your game", colours.bad);
    let doing = match own.keys.is_empty() {
        _ if own.is_lifted => "platlab has put him here".into(),
        true => String::new(),
        false => format!("Holding {}", own.keys.join(" and ")),
    };
    if !doing.is_empty() {
        canvas.caption(Align2::RIGHT_TOP, &doing, colours.ink);
    }
    if let Some((shot, &place)) = mended.zip(places.get(1)) {
        picture(
            ui,
            replay,
            shot,
            place,
            replay.title_of_other.unwrap_or_default(),
            colours.good,
        );
    }
    let builder = UiBuilder::new()
        .id_salt("replay")
        .max_rect(bar)
        .layout(Layout::right_to_left(Align::Center));
    controls(bench, &mut ui.new_child(builder), out, replay, own.frame);
    bar.bottom()
}

fn picture(
    ui: &Ui,
    replay: &Replay,
    shot: &Shot,
    place: Rect,
    title: &str,
    colour: Color32,
) -> Canvas {
    let boxed = |[left, top, w, h]: [f64; 4]| sim::Rect { left, top, w, h };
    let focus = replay.focus().map(boxed);
    let size = shot.window.size().map(|side| side.max(1) as f32);
    let canvas = match focus.filter(|_| replay.is_close) {
        Some(focus) => Canvas::around(ui, place, focus.centre(), place.height() / CLOSE_UP),
        None => Canvas::fit(ui, place, size.into()),
    };
    canvas
        .painter
        .rect_filled(canvas.area, 0, canvas.colours.button);
    program_window(&canvas, &shot.window);
    // Where the pupil's skeleton went wrong, the mended game has only air to outline.
    let is_shared = replay.shots().is_some_and(|(own, _)| own.subject.is_none());
    let spot = focus.filter(|_| is_shared && !replay.is_moving());
    if let Some(subject) = shot.subject.map(boxed).or(spot) {
        canvas.outline(&subject, colour);
    }
    canvas.caption(Align2::LEFT_TOP, title, colour);
    canvas
}

/// From right to left.
fn controls(bench: &BenchView, ui: &mut Ui, out: &mut Commands, replay: &Replay, mut frame: u64) {
    let [first, last] = replay.frames().unwrap_or_default();
    let mut ask = |wanted: bool, command| out.extend(wanted.then_some(Command::Check(command)));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 6.0;
    ask(
        icon(ui, icons::CROSS, "Back to my game", true),
        CheckCommand::CloseReplay,
    );
    if bench.state.can_step_through() {
        let hint = "Puts these keys on the timeline, in place of yours, so that you can step through the lines";
        ask(
            ui.button("Step through").on_hover_text(hint).clicked(),
            CheckCommand::StepThrough,
        );
    }
    if replay.focus().is_some() {
        ask(
            choice(ui, replay.is_close, "Close up").clicked(),
            CheckCommand::ToggleCloseUp,
        );
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ask(
            icon(ui, icons::RESTART, "Play the test again", true),
            CheckCommand::PlayAgain,
        );
        ui.spacing_mut().slider_width = (ui.available_width() - 92.0).max(20.0);
        let rail = Slider::new(&mut frame, first..=last)
            .show_value(false)
            .smart_aim(false);
        ask(
            named(ui.add(rail), "The test's frame").changed(),
            CheckCommand::Seek(frame),
        );
        ui.label(format!("frame {frame}"));
    });
}
