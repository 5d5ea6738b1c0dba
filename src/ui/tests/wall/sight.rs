//! What one repaint put on the screen, read from its shapes and its tree for screen readers.

use egui::accesskit::{Node, Role};
use egui::epaint::{ClippedShape, TextShape};
use egui::{Context, FullOutput, Rect, Shape, pos2};

use course::art::Sprite;

const ACTORS: [Sprite; 6] = [
    Sprite::Player,
    Sprite::Hero,
    Sprite::Skeleton,
    Sprite::Ghost,
    Sprite::GhostTeal,
    Sprite::GhostScared,
];

#[derive(Clone)]
pub struct SeenText {
    pub words: String,
    /// The ink of each row.
    pub rows: Vec<Rect>,
    pub clip: Rect,
    pub is_elided: bool,
    pub size: f32,
}

#[derive(Clone)]
pub struct Painted {
    pub screen: Rect,
    pub texts: Vec<SeenText>,
    pub actors: Vec<Rect>,
    /// The games, or the illustration.
    pub pictures: Vec<Rect>,
    /// From the top: a line of code, or none for the mark that lines are left out.
    pub code: Vec<(Rect, Option<String>)>,
    pub dots: Vec<egui::Pos2>,
    pub controls: Vec<(Rect, String)>,
}

fn text(shape: &TextShape, clip: Rect) -> SeenText {
    let turn = egui::emath::Rot2::from_angle(shape.angle);
    let rows = shape.galley.rows.iter().map(|row| {
        let ink = row.visuals.mesh_bounds.translate(row.pos.to_vec2());
        Some(ink.rotate_bb(turn).translate(shape.pos.to_vec2())).filter(|_| ink.is_positive())
    });
    let sizes = shape.galley.job.sections.iter();
    SeenText {
        words: shape.galley.text().into(),
        rows: rows.flatten().collect(),
        clip,
        is_elided: shape.galley.elided,
        size: sizes.fold(f32::INFINITY, |least, part| {
            least.min(part.format.font_id.size)
        }),
    }
}

fn bounds(node: &Node) -> Rect {
    let corners = node.bounds().unwrap_or_default();
    let [left, top, right, bottom] = [corners.x0, corners.y0, corners.x1, corners.y1];
    Rect::from_min_max(
        pos2(left as f32, top as f32),
        pos2(right as f32, bottom as f32),
    )
}

impl Painted {
    pub fn of(ctx: &Context, output: &FullOutput) -> Self {
        let mut sight = Self {
            screen: ctx.content_rect(),
            texts: Vec::new(),
            actors: Vec::new(),
            pictures: Vec::new(),
            code: Vec::new(),
            dots: Vec::new(),
            controls: Vec::new(),
        };
        for ClippedShape {
            clip_rect, shape, ..
        } in &output.shapes
        {
            sight.add(ctx, shape, clip_rect.intersect(sight.screen));
        }
        let tree = output.platform_output.accesskit_update.as_ref().unwrap();
        for (_, node) in &tree.nodes {
            let name = node.label().or(node.value()).unwrap_or_default().to_owned();
            let place = bounds(node);
            match node.role() {
                Role::Code if name.contains("left out") => sight.code.push((place, None)),
                Role::Code => sight.code.push((place, Some(name))),
                Role::Canvas if name.contains("game") => sight.pictures.push(place),
                _ => sight.controls.push((place, name)),
            }
        }
        sight.code.sort_by(|a, b| a.0.top().total_cmp(&b.0.top()));
        sight
    }

    fn add(&mut self, ctx: &Context, shape: &Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.add(ctx, shape, clip)),
            Shape::Text(shape) => self.texts.push(text(shape, clip)),
            Shape::Circle(dot) => self.dots.push(dot.center),
            Shape::Mesh(mesh) => {
                let textures = ctx.tex_manager();
                let name = textures
                    .read()
                    .meta(mesh.texture_id)
                    .map(|meta| meta.name.clone());
                let is_actor = ACTORS.iter().any(|actor| Some(actor.to_string()) == name);
                // A fainter one is a trail.
                if is_actor && mesh.vertices.iter().all(|corner| corner.color.a() >= 125) {
                    self.actors.push(mesh.calc_bounds().intersect(clip));
                }
            }
            _ => {}
        }
    }
}
