//! What has been dragged or typed in the current illustration.

use egui::{Sense, Ui, vec2};

use crate::ui::scene::Canvas;
use crate::ui::widgets::surface;
use course::sim::Point;
use course::stage::Illustration;

#[derive(Clone)]
pub struct Handles {
    /// The repaint in which it was last drawn.
    pub last_shown: u64,
    points: [Option<Point>; 2],
    held: usize,
    pub since: Option<f64>,
    pub distances: String,
}

impl Default for Handles {
    fn default() -> Self {
        Self {
            points: [None; 2],
            held: 0,
            last_shown: 0,
            since: None,
            distances: Illustration::DISTANCES.into(),
        }
    }
}

impl Handles {
    /// The points, after the one nearest the pointer has been dragged or the first moved by the arrow keys.
    pub fn drag<const N: usize>(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        usual: [Point; N],
    ) -> [Point; N] {
        let mut points: [Point; N] = std::array::from_fn(|i| self.points[i].unwrap_or(usual[i]));
        let response = surface(
            ui,
            canvas.area,
            "Picture: drag, or use the arrows",
            Sense::drag(),
        );
        let mut moved = None;
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.drag_started() {
                let away = |&i: &usize| canvas.pos(points[i]).distance(pointer) as i32;
                self.held = (0..N).min_by_key(away).unwrap_or(0);
            }
            moved = Some(pointer);
        } else if response.has_focus() {
            let arrows = egui::EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..Default::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let count = |key| ui.input(|input| input.num_presses(key)) as f32;
            let nudge = vec2(
                count(egui::Key::ArrowRight) - count(egui::Key::ArrowLeft),
                count(egui::Key::ArrowDown) - count(egui::Key::ArrowUp),
            );
            moved = (nudge != egui::Vec2::ZERO)
                .then(|| canvas.pos(points[self.held]) + nudge * 5.0 * canvas.scale);
        }
        if let Some(pos) = moved {
            points[self.held] = canvas
                .point(pos.max(canvas.area.min).min(canvas.area.max))
                .map(f64::round);
            self.points[self.held] = Some(points[self.held]);
        }
        response.on_hover_cursor(egui::CursorIcon::Grab);
        points
    }
}
