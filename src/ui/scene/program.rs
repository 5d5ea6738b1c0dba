//! The window of a Python program.

use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureId, TextureOptions, pos2};

use super::{Canvas, Marks, RunView};
use crate::ui::widgets::remembering;
use app::Showing;
use course::sim;
use course::stage::Overlay;
use inspect::debugger::{Depth, Past, Play};
use pgzero::paint::{self, Colour, Easel, Picture, Pixels, paint_window};

/// Two can stand side by side.
const MOST_WINDOWS: usize = 2;

/// A picture too large for the graphics card keeps only some of its pixels.
pub fn image(ctx: &Context, pixels: &Pixels, is_opaque: bool) -> ColorImage {
    let [width, height] = pixels.size.map(|side| side.max(1) as usize);
    let stride = width
        .max(height)
        .div_ceil(ctx.input(|input| input.max_texture_side));
    let size = [width, height].map(|side| side.div_ceil(stride));
    let rows = pixels.colours.chunks(width).step_by(stride);
    let colour = |&[r, g, b, a]: &Colour| {
        Color32::from_rgba_unmultiplied(r, g, b, if is_opaque { 255 } else { a })
    };
    let mut colours = Vec::from_iter(rows.flat_map(|row| row.iter().step_by(stride).map(colour)));
    colours.resize(size[0] * size[1], Color32::TRANSPARENT);
    ColorImage::new(size, colours)
}

#[derive(Clone)]
struct Shown {
    /// Of the picture.
    id: Option<u64>,
    texture: TextureHandle,
    easel: Easel,
}

impl Shown {
    fn new(ctx: &Context) -> Self {
        let blank = ColorImage::filled([1, 1], Color32::BLACK);
        Self {
            id: None,
            texture: ctx.load_texture("own window", blank, TextureOptions::LINEAR),
            easel: Easel::default(),
        }
    }

    fn show(&mut self, ctx: &Context, picture: &Picture) {
        self.id = Some(picture.id());
        let most = ctx.input(|input| input.max_texture_side) as i32;
        if !picture.size().iter().all(|side| (1..=most).contains(side)) {
            self.easel = Easel::default();
            return self.texture.set(
                image(ctx, &paint_window(picture), true),
                TextureOptions::LINEAR,
            );
        }
        for (area, words) in self.easel.changes(picture) {
            let part = ColorImage::new(
                area.size().map(|side| side as usize),
                bytemuck::cast_vec(words),
            );
            if area.size() == picture.size() {
                self.texture.set(part, TextureOptions::LINEAR);
            } else {
                self.texture.set_partial(
                    [area.x, area.y].map(|place| place as usize),
                    part,
                    TextureOptions::LINEAR,
                );
            }
        }
    }
}

/// The texture that has gone longest unused is painted over.
fn texture(ctx: &Context, picture: &Picture) -> TextureId {
    remembering(ctx, "own windows", |kept: &mut Vec<Shown>| {
        let mut shown = match kept.iter().position(|it| it.id == Some(picture.id())) {
            Some(index) => kept.remove(index),
            None if kept.len() < MOST_WINDOWS => Shown::new(ctx),
            None => kept.remove(0),
        };
        if shown.id != Some(picture.id()) {
            shown.show(ctx, picture);
        }
        let id = shown.texture.id();
        kept.push(shown);
        id
    })
}

pub fn window(canvas: &Canvas, window: &paint::GameWindow) {
    let texture = texture(canvas.painter.ctx(), &window.picture());
    let place = Rect::from_min_max(
        canvas.pos([0.0; 2]),
        canvas.pos(window.size().map(f64::from)),
    );
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    canvas.painter.image(texture, place, whole, Color32::WHITE);
    // Those drawn last are the characters, and the first are scenery.
    for actor in actor_boxes(window).iter().rev() {
        canvas.keep_clear(canvas.rect(actor));
    }
}

/// The boxes, the probe dots and the grid, where those are switched on.
pub fn marks(canvas: &Canvas, view: &RunView, play: &Play) {
    let step = view
        .lines
        .len()
        .checked_sub(1)
        .filter(|_| !view.is_whole_frame);
    let depth = step.map_or(Depth::Tests, |_| Depth::Everything);
    let probes = view
        .show
        .contains(Overlay::Probes)
        .then(|| view.run.trace_to(depth, view.frame).probes(step));
    if view.show.contains(Overlay::Grid) {
        super::grid(canvas);
    }
    Marks {
        boxes: actor_boxes(play.game().window()),
        probes: probes.unwrap_or_default(),
        speeds: Vec::new(),
    }
    .draw(canvas, view.show);
}

/// Where their Actors stand otherwise than these.
pub fn other_runs(canvas: &Canvas, showing: &Showing, play: &Play, has_partner_beside: bool) {
    let own = actor_boxes(play.game().window());
    let is_beside = |other| {
        has_partner_beside
            && showing
                .playback()
                .partner()
                .is_some_and(|partner| std::ptr::eq(partner, other))
    };
    for (index, other) in showing
        .playback()
        .others()
        .iter()
        .filter(|other| !is_beside(*other))
        .enumerate()
    {
        let theirs = other
            .game()
            .scene()
            .program()
            .map(|play| actor_boxes(play.game().window()))
            .unwrap_or_default();
        let moved = Vec::from_iter(theirs.iter().filter(|place| !own.contains(place)));
        moved
            .iter()
            .for_each(|place| canvas.outline(place, canvas.colours.other_run(index)));
        moved
            .last()
            .inspect(|place| canvas.label(place, &other.label, canvas.colours.other_run(index)));
    }
}

/// Where each Actor was drawn. One that fills much of the window is a backdrop.
pub fn actor_boxes(window: &paint::GameWindow) -> Vec<sim::Rect> {
    let [width, height] = window.size().map(f64::from);
    let strokes = window.strokes().iter();
    let boxes = strokes.filter_map(|stroke| match &stroke.mark {
        paint::Imprint::Picture { picture, at, .. } if stroke.source.actor.is_some() => {
            let [w, h] = picture.size().map(f64::from);
            Some(sim::Rect::from_topleft(at.map(f64::from), w, h))
        }
        _ => None,
    });
    boxes
        .filter(|place| place.w * place.h < width * height / 4.0)
        .collect()
}
