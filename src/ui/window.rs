//! One picture of the window: input, time, the panels in order, then saving.

use egui::{CentralPanel, Color32, Frame, Panel, ScrollArea, Theme, Ui};

use super::theme::{self, palette};
use super::{
    App, centre, code, dialogs, feel, keys, lesson, notice, sliders, switches, top_bar, transport,
    workshop,
};
use crate::work::Mode;

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Runs while the window is hidden too, so a change made just before is still saved.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.save_if_due(ctx);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.save_now();
    }
}

impl App {
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.fit_screen(&ctx);
        self.receive(&ctx);
        keys::read(self, &ctx);
        if self.blank {
            ui.painter()
                .rect_filled(ctx.content_rect(), 0, Color32::BLACK);
            self.blank = !ctx.input(|input| input.pointer.any_click());
            return;
        }
        self.deck
            .tick(self.keyboard.seconds, &mut self.keyboard.input);
        self.panels(ui);
        notice::show(self, &ctx);
        dialogs::show(self, &ctx);
        if !ctx.input(|input| input.pointer.any_down()) {
            self.deck.end_gesture();
        }
        self.keyboard.was_moving = self.deck.is_moving();
        if self.deck.is_moving() {
            ctx.request_repaint();
        }
        self.note_place();
        self.save_if_due(&ctx);
    }

    fn fit_screen(&self, ctx: &egui::Context) {
        ctx.set_theme(if self.work.settings.dark {
            Theme::Dark
        } else {
            Theme::Light
        });
        let screen = ctx.content_rect().size() * ctx.zoom_factor();
        let zoom = theme::zoom(screen, self.projector, self.work.settings.text_size);
        if (zoom / ctx.zoom_factor() - 1.0).abs() > 0.002 {
            ctx.set_zoom_factor(zoom);
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let colours = palette(ui);
        let bar = Frame::new()
            .fill(colours.paper)
            .inner_margin(egui::Margin::symmetric(8, 5));
        let side = Frame::new().fill(colours.panel).inner_margin(8);
        if !self.projector || self.lesson().is_none() {
            Panel::top("top")
                .frame(bar)
                .resizable(false)
                .show(ui, |ui| top_bar::show(self, ui));
        }
        if self.mode == Mode::Lesson && self.guide.is_none() {
            CentralPanel::default()
                .frame(side)
                .show(ui, |ui| lesson::picker(self, ui));
            return;
        }
        if self.mode == Mode::Lesson {
            Panel::top("card")
                .frame(bar)
                .resizable(false)
                .show(ui, |ui| lesson::card(self, ui));
        }
        let has_run = self.lesson().is_none_or(|guide| guide.shows_run());
        if has_run && (self.mode != Mode::Level || self.workshop.playing) {
            Panel::bottom("transport")
                .frame(bar)
                .resizable(false)
                .show(ui, |ui| transport::show(self, ui));
        }
        match self.mode {
            Mode::Feel => feel::panel(self, ui, side),
            Mode::Level => workshop::panels(self, ui, side),
            Mode::Play | Mode::Lesson => {}
        }
        let has_sliders = self.sliders_open && has_run && self.mode != Mode::Level;
        let shared = centre::shared_column(self, ui.available_size()).filter(|_| has_sliders);
        if has_sliders {
            let width = shared.unwrap_or(if self.projector { 232.0 } else { 268.0 });
            Panel::right("sliders")
                .frame(side)
                .resizable(false)
                .exact_size(width)
                .show(ui, |ui| {
                    let column = ui.max_rect();
                    let height = column.height() * if shared.is_some() { 0.68 } else { 1.0 };
                    let used = ScrollArea::vertical()
                        .auto_shrink([false, true])
                        .max_height(height)
                        .show(ui, |ui| {
                            sliders::show(self, ui);
                            switches::show(self, ui);
                        });
                    if shared.is_some() {
                        centre::asides_in(
                            self,
                            ui,
                            column.with_min_y(column.top() + used.content_size.y.min(height) + 4.0),
                        );
                    }
                });
        }
        code::panel(self, ui);
        CentralPanel::default()
            .frame(side.inner_margin(6))
            .show(ui, |ui| centre::show(self, ui, shared.is_none()));
    }
}

/// Lays out and tessellates one picture at 1920x1080 with every panel open, for timing.
#[cfg(not(target_arch = "wasm32"))]
pub fn busiest_frame(run: crate::timeline::Run) -> impl FnMut() {
    use crate::sim::Series;
    let ctx = egui::Context::default();
    let mut app = App::new(
        &ctx,
        Box::new(super::host::Memory::default()),
        crate::stage::Catalogue::built_in(),
    );
    let frame = run.last_frame() - 1000;
    app.pick_stage(app.catalogue.stage_or_first("11"));
    app.show_run(run, frame, Some(0));
    app.view.show = switches::overlays_for(&app.deck.setup());
    app.view.plot = vec![Series::Vy, Series::Y, Series::Vx];
    app.deck.play();
    move || {
        let screen = egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(1920.0, 1080.0) / ctx.zoom_factor(),
        );
        let input = egui::RawInput {
            screen_rect: Some(screen),
            ..Default::default()
        };
        let mut output = ctx.run_ui(input, |ui| app.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    }
}
