//! One repaint: keys, time, the panels, and then what they asked for.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::{Color32, Context, DroppedFileHandle, Theme, Ui};

use super::controls::Commands;
use super::keys::{KeyTarget, Keyboard};
use super::{number_box, panels, theme};
use app::{App, Command, NumberBox, Request};
use course::art;

enum Screenshot {
    /// Repaints to wait, so that the menu has closed.
    Soon(u8),
    Asked(Receiver<Vec<u8>>),
}

pub struct Window {
    pub app: App,
    keyboard: Keyboard,
    take_dropped: Box<dyn Fn(Vec<DroppedFileHandle>)>,
    screenshot: Option<Screenshot>,
    /// Input that waits for the next repaint.
    put_off: Vec<egui::Event>,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Runs while the window is hidden too, so a change made just before is still saved.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.app.save_now();
        }
    }

    /// A slider sees no tap that is over before the next repaint, so such a tap is spread over two.
    /// And what follows a key that may move the caret to another box waits until it has.
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        input.events.splice(0..0, self.put_off.drain(..));
        let is_button = |event: &egui::Event, down| matches!(event, egui::Event::PointerButton { pressed, .. } if *pressed == down);
        let press = input
            .events
            .iter()
            .position(|it| is_button(it, true))
            .unwrap_or(input.events.len());
        let release = input.events[press..]
            .iter()
            .position(|it| is_button(it, false));
        let moves_focus = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key, pressed: true, modifiers, .. }
                if modifiers.command || matches!(key, egui::Key::Enter | egui::Key::Escape | egui::Key::Tab))
        };
        let after_move = input.events.iter().position(moves_focus).map(|at| at + 1);
        let cuts = release
            .map(|release| press + release)
            .into_iter()
            .chain(after_move);
        if let Some(cut) = cuts.min().filter(|&cut| cut < input.events.len()) {
            self.put_off = input.events.split_off(cut);
            ctx.request_repaint();
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.save_now();
    }
}

impl Window {
    pub fn new(
        ctx: &Context,
        app: App,
        take_dropped: impl Fn(Vec<DroppedFileHandle>) + 'static,
    ) -> Self {
        theme::install(ctx);
        super::spare_letters::lend(ctx);
        Self {
            app,
            keyboard: Keyboard::default(),
            take_dropped: Box::new(take_dropped),
            screenshot: None,
            put_off: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.fit_screen(&ctx);
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            (self.take_dropped)(dropped);
        }
        let mut commands = Commands::new();
        let target = KeyTarget {
            run: self.app.run(),
            is_lesson: self.app.lesson().is_some(),
            has_dialog: self.app.dialog().is_some(),
        };
        self.keyboard.read(&target, &ctx, &mut commands);
        if commands.iter().any(|command| !command.is_passive()) {
            // The keys have moved on from whatever a menu was opened for.
            egui::Popup::close_all(&ctx);
        }
        self.apply(&ctx, &mut commands);
        self.app.update(ctx.input(|input| input.time));
        if self.app.layout().blank {
            ui.painter()
                .rect_filled(ctx.content_rect(), 0, Color32::BLACK);
            if ctx.input(|input| input.pointer.any_click()) {
                commands.push(Command::ToggleBlank);
            }
        } else {
            panels::show(&self.app, ui, &mut commands);
        }
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            commands.push(Command::Release);
        }
        self.take_screenshot(&ctx, &mut commands);
        self.apply(&ctx, &mut commands);
        self.answer_request(&ctx);
        if let Some(seconds) = self.app.rest() {
            ctx.request_repaint_after(Duration::from_secs_f64(seconds));
        }
    }

    fn apply(&mut self, ctx: &Context, commands: &mut Commands) {
        for command in commands.drain(..) {
            if !command.is_passive() {
                ctx.request_repaint();
            }
            self.app.apply(command);
        }
    }

    fn fit_screen(&self, ctx: &Context) {
        let settings = self.app.settings();
        ctx.set_theme(if settings.dark {
            Theme::Dark
        } else {
            Theme::Light
        });
        let screen = ctx.content_rect().size() * ctx.zoom_factor();
        let zoom = match self.app.layout().game_only {
            // Its few buttons fit a phone.
            true => 1.0,
            false => theme::zoom(screen, self.app.layout().projector, settings.text_size),
        };
        if (zoom / ctx.zoom_factor() - 1.0).abs() > 0.002 {
            ctx.set_zoom_factor(zoom);
        }
    }

    fn answer_request(&mut self, ctx: &Context) {
        match self.app.take_request() {
            Some(Request::FocusConstant(knob)) => {
                number_box::focus(ctx, &NumberBox::Constant(knob.to_string()))
            }
            Some(Request::Screenshot) => self.screenshot = Some(Screenshot::Soon(2)),
            Some(Request::Forget) => ctx.data_mut(|data| data.clear()),
            None => {}
        }
    }

    fn take_screenshot(&mut self, ctx: &Context, out: &mut Commands) {
        self.screenshot = match self.screenshot.take() {
            None => return,
            Some(Screenshot::Soon(wait @ 1..)) => {
                ctx.request_repaint();
                Some(Screenshot::Soon(wait - 1))
            }
            Some(Screenshot::Soon(0)) => {
                let (sender, receiver) = channel();
                let waker = ctx.clone();
                ctx.request_screenshot(move |image| {
                    let opaque: Vec<u8> = image
                        .pixels()
                        .iter()
                        .flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b(), 255])
                        .collect();
                    if let Some(png) = art::png(image.resolution(), &opaque) {
                        sender.send(png).ok();
                    }
                    waker.request_repaint();
                });
                ctx.request_repaint();
                Some(Screenshot::Asked(receiver))
            }
            Some(Screenshot::Asked(receiver)) => match receiver.try_recv() {
                Ok(png) => {
                    out.push(Command::SaveViewPng(png));
                    None
                }
                Err(_) => Some(Screenshot::Asked(receiver)),
            },
        };
    }
}
