//! Draws in the game's own pixels, at any size.

use std::cell::RefCell;

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, ColorImage, Context, Id, Painter, Pos2, Shape, Stroke, StrokeKind,
    TextureHandle, Ui, Vec2,
};
use egui::{pos2, vec2};

use super::labels::{Label, LabelKind, Labels, PADDING};
use crate::ui::layout::fitted;
use crate::ui::messages;
use crate::ui::theme::{BODY, Palette, bold, palette};
use course::art::Sprite;
use course::sim::{Point, Rect};

/// Anything further out than this is drawn at this distance, which keeps the shapes small.
const FAR: f64 = 20_000.0;
/// Anything fainter is where an actor was, and may be covered.
const TRAIL_OPACITY: f32 = 0.45;

/// Its labels are laid out and painted when it is dropped, since only then is every actor known.
pub struct Canvas {
    pub painter: Painter,
    pub area: egui::Rect,
    pub scale: f32,
    pub colours: &'static Palette,
    origin: Point,
    labels: RefCell<Labels>,
}

impl Drop for Canvas {
    fn drop(&mut self) {
        let labels = self.labels.take();
        labels.paint(&self.painter, self.area, self.colours.paper);
    }
}

/// A sprite drawn at least as sharply as the screen shows it.
fn texture(ctx: &Context, sprite: Sprite, pixels_per_unit: f32) -> egui::TextureId {
    let grade = (pixels_per_unit.clamp(0.25, 16.0).log2() * 4.0).ceil() as i32;
    let id = Id::unique((sprite, grade));
    let handle = ctx
        .data(|data| data.get_temp::<TextureHandle>(id))
        .unwrap_or_else(|| {
            let pixmap = sprite.pixels((grade as f32 / 4.0).exp2(), false);
            let image = ColorImage::from_rgba_premultiplied(
                [pixmap.width(), pixmap.height()].map(|n| n as usize),
                pixmap.data(),
            );
            let handle = ctx.load_texture(sprite.to_string(), image, egui::TextureOptions::LINEAR);
            ctx.data_mut(|data| data.insert_temp(id, handle.clone()));
            handle
        });
    handle.id()
}

pub fn arrow_shapes([from, to]: [Pos2; 2], stroke: Stroke) -> [Shape; 2] {
    let way = (to - from).normalized();
    let head = (stroke.width * 2.0 + 5.0).min(from.distance(to) + 3.0);
    let base = to - way * head;
    let side = way.rot90() * head * 0.6;
    [
        Shape::line_segment([from, base + way], stroke),
        Shape::convex_polygon(
            vec![to, base - side, base + side],
            stroke.color,
            Stroke::NONE,
        ),
    ]
}

impl Canvas {
    /// The whole of a world of this size, never stretched.
    pub fn fit(ui: &Ui, place: egui::Rect, size: Vec2) -> Self {
        let area = egui::Rect::from_center_size(place.center(), fitted(size, place.size()));
        Self::around(
            ui,
            area,
            [size.x / 2.0, size.y / 2.0].map(f64::from),
            area.width() / size.x,
        )
    }

    pub fn around(ui: &Ui, area: egui::Rect, centre: Point, scale: f32) -> Self {
        messages::offer_room(ui, area.intersect(ui.clip_rect()));
        Self::on(ui.painter(), area, centre, scale)
    }

    fn on(painter: &Painter, area: egui::Rect, [x, y]: Point, scale: f32) -> Self {
        let scale = scale.max(0.01);
        let half = area.size() / 2.0 / scale;
        let origin = [x - f64::from(half.x), y - f64::from(half.y)];
        Self {
            painter: painter.with_clip_rect(area),
            area,
            scale,
            colours: palette(painter.ctx()),
            origin,
            labels: RefCell::default(),
        }
    }

    /// A closer look, inside this picture.
    pub fn inset(&self, area: egui::Rect, centre: Point, scale: f32) -> Self {
        self.keep_clear(area);
        Self::on(&self.painter, area, centre, scale)
    }

    pub fn pos(&self, [x, y]: Point) -> Pos2 {
        let [x, y] = [x - self.origin[0], y - self.origin[1]]
            .map(|along| (along * f64::from(self.scale)).clamp(-FAR, FAR) as f32);
        self.area.min + vec2(x, y)
    }

    pub fn point(&self, pos: Pos2) -> Point {
        let offset = (pos - self.area.min) / self.scale;
        [
            self.origin[0] + f64::from(offset.x),
            self.origin[1] + f64::from(offset.y),
        ]
    }

    pub fn rect(&self, rect: &Rect) -> egui::Rect {
        egui::Rect::from_min_max(
            self.pos([rect.left, rect.top]),
            self.pos([rect.right(), rect.bottom()]),
        )
    }

    pub fn sees(&self, rect: &Rect) -> bool {
        self.rect(rect).intersects(self.area)
    }

    pub fn sprite(&self, sprite: Sprite, rect: &Rect, mirrored: bool, opacity: f32) {
        if self.sees(rect) {
            let ctx = self.painter.ctx();
            let (left, right) = if mirrored { (1.0, 0.0) } else { (0.0, 1.0) };
            let place = self.rect(rect).round_to_pixels(ctx.pixels_per_point());
            let uv = egui::Rect::from_min_max(pos2(left, 0.0), pos2(right, 1.0));
            let texture = texture(ctx, sprite, self.scale * ctx.pixels_per_point());
            self.painter
                .image(texture, place, uv, Color32::WHITE.gamma_multiply(opacity));
            match sprite {
                Sprite::Floor | Sprite::Wall => {}
                Sprite::Tile => self.avoid(place),
                _ if opacity < TRAIL_OPACITY => self.avoid(place),
                _ => self.keep_clear(place),
            }
        }
    }

    pub fn fill(&self, rect: &Rect, colour: Color32) {
        self.painter.rect_filled(self.rect(rect), 0, colour);
    }

    /// Marks have a halo, so that they show against sky and tile alike.
    pub fn outline(&self, rect: &Rect, colour: Color32) {
        if self.sees(rect) {
            for stroke in [(4.0, self.colours.paper), (2.0, colour)] {
                self.painter
                    .rect_stroke(self.rect(rect), 0, stroke, StrokeKind::Middle);
            }
        }
    }

    pub fn arrow(&self, ends: [Pos2; 2], colour: Color32) {
        if ends[0].distance(ends[1]) > 0.5 {
            self.avoid(egui::Rect::from_two_pos(ends[0], ends[1]).expand(4.0));
            let longer = (ends[1] - ends[0]).normalized() * 2.0;
            self.painter.extend(arrow_shapes(
                [ends[0], ends[1] + longer],
                Stroke::new(5.5, self.colours.paper),
            ));
            self.painter
                .extend(arrow_shapes(ends, Stroke::new(3.2, colour)));
        }
    }

    /// A line through these points, broken wherever it leaps (at a respawn).
    pub fn path(&self, points: &[Point], colour: Color32) {
        for stretch in points.chunk_by(|a, b| (a[0] - b[0]).abs() < 60.0 && b[1] - a[1] > -150.0) {
            let mut line: Vec<_> = stretch.iter().map(|&point| self.pos(point)).collect();
            line.dedup_by(|a, b| a.distance(*b) < 1.5);
            for width in [(5.0, self.colours.paper), (3.4, colour)] {
                self.painter.extend(
                    line.windows(2)
                        .map(|ends| Shape::line_segment([ends[0], ends[1]], width)),
                );
            }
        }
    }

    /// No label will cover this.
    pub fn keep_clear(&self, place: egui::Rect) {
        self.labels.borrow_mut().add_actor(place);
    }

    /// A label will cover this only to stay near its subject.
    pub fn avoid(&self, place: egui::Rect) {
        self.labels.borrow_mut().add_scenery(place);
    }

    fn write(&self, kind: LabelKind, at: Pos2, align: Align2, text: &str, colour: Color32) {
        let (font, padding) = match kind {
            LabelKind::Scale => (egui::FontId::proportional(14.0), Vec2::ZERO),
            _ if self.area.width() < 300.0 => (bold(13.0), PADDING),
            _ if self.area.width() < 700.0 => (bold(BODY - 1.0), PADDING),
            _ => (bold(BODY + 2.0), PADDING),
        };
        let widest = (self.area.width() - 20.0).max(20.0);
        let galley = self.painter.layout(text.into(), font, colour, widest);
        self.labels.borrow_mut().add(Label {
            kind,
            wanted: align.anchor_size(at, galley.size() + padding),
            galley,
            colour,
            subject: at,
            signs: Vec::new(),
        });
    }

    /// Says what some signs mean. `sign` draws each of them round a point.
    pub fn key<T>(&self, entries: [(T, &str); 2], sign: impl Fn(T, Pos2) -> Vec<Shape>) {
        const SIGN: f32 = 17.0;
        let format = egui::TextFormat::simple(bold(13.0), self.colours.ink);
        let mut job = egui::text::LayoutJob::default();
        let mut signs = Vec::new();
        for (entry, words) in entries {
            let gap = if signs.is_empty() { 0.0 } else { 8.0 };
            let left = self.painter.layout_job(job.clone()).size().x + gap;
            job.append(words, gap + SIGN, format.clone());
            signs.extend(sign(entry, pos2(left + 6.0, 8.0)));
        }
        let galley = self.painter.layout_job(job);
        let at = self.area.left_top();
        self.labels.borrow_mut().add(Label {
            kind: LabelKind::Caption,
            wanted: egui::Rect::from_min_size(at, galley.size() + PADDING),
            galley,
            colour: self.colours.ink,
            subject: at,
            signs,
        });
    }

    /// Words on a small plate, as near to this spot as is free.
    pub fn tag(&self, at: Pos2, align: Align2, text: &str, colour: Color32) {
        self.write(LabelKind::Tag, at, align, text, colour);
    }

    /// Words about the whole picture, as near to this corner or side as is free.
    pub fn caption(&self, align: Align2, text: &str, colour: Color32) {
        let at = align.pos_in_rect(&self.area);
        self.write(LabelKind::Caption, at, align, text, colour);
    }

    /// A number of the grid, which gives way to everything else.
    pub fn scale_number(&self, at: Pos2, text: &str, colour: Color32) {
        self.write(LabelKind::Scale, at, Align2::LEFT_TOP, text, colour);
    }

    /// A tag just above a box that is in view.
    pub fn label(&self, rect: &Rect, text: &str, colour: Color32) {
        if self.sees(rect) {
            self.tag(
                self.rect(rect).center_top() - vec2(0.0, 3.0),
                Align2::CENTER_BOTTOM,
                text,
                colour,
            );
        }
    }
}
