//! Paints a repaint's triangles into pixels, with no display or graphics card.

use std::collections::HashMap;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Pos2, Rect, TextureId, TexturesDelta};
use image::RgbImage;

/// Premultiplied red, green, blue and alpha, each from 0 to 255.
type Rgba = [f32; 4];

#[derive(Default)]
struct Texture {
    size: [usize; 2],
    pixels: Vec<egui::Color32>,
}

#[derive(Default)]
pub struct Raster {
    textures: HashMap<TextureId, Texture>,
}

fn mix<const N: usize>(colours: [egui::Color32; N], weights: [f32; N]) -> Rgba {
    let mut sum = [0.0; 4];
    for (colour, weight) in colours.into_iter().zip(weights) {
        let [r, g, b, a] = colour.to_array();
        sum[0] += weight * r as f32;
        sum[1] += weight * g as f32;
        sum[2] += weight * b as f32;
        sum[3] += weight * a as f32;
    }
    sum
}

impl Texture {
    fn sample(&self, uv: Pos2) -> Rgba {
        let [width, height] = self.size;
        let x = (uv.x * width as f32 - 0.5).clamp(0.0, width as f32 - 1.0);
        let y = (uv.y * height as f32 - 0.5).clamp(0.0, height as f32 - 1.0);
        let at = |x: f32, y: f32| self.pixels[y as usize * width + x as usize];
        let corners = [
            at(x, y),
            at(x.ceil(), y),
            at(x, y.ceil()),
            at(x.ceil(), y.ceil()),
        ];
        let (right, down) = (x.fract(), y.fract());
        let (left, up) = (1.0 - right, 1.0 - down);
        mix(corners, [left * up, right * up, left * down, right * down])
    }
}

/// Where the row at this height enters and leaves the triangle.
fn span([a, b, c]: [Pos2; 3], y: f32) -> (f32, f32) {
    let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if (from.y <= y) != (to.y <= y) {
            let x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
            (left, right) = (left.min(x), right.max(x));
        }
    }
    (left, right)
}

fn triangle(image: &mut RgbImage, corners: [Vertex; 3], texture: &Texture, clip: Rect) {
    let points @ [a, b, c] = corners.map(|corner| corner.pos);
    let colours = corners.map(|corner| corner.color);
    let bounds = Rect::from_points(&points).expand(1.0).intersect(clip);
    let area = |p: Pos2, q: Pos2, r: Pos2| (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    let is_plain = corners[0].uv == corners[2].uv && corners[0].uv == corners[1].uv;
    let is_solid = is_plain && colours == [colours[0]; 3] && colours[0].is_opaque();
    let width = image.width() as usize;
    let solid = colours[0].to_array()[..3].repeat(if is_solid { width } else { 0 });
    let bytes: &mut [u8] = image;
    for y in bounds.top().round() as usize..bounds.bottom().round() as usize {
        let (left, right) = span(points, y as f32 + 0.5);
        let left = left.max(clip.left()).round() as usize;
        let right = right.min(clip.right()).round() as usize;
        if left >= right {
            continue;
        }
        let row = &mut bytes[(y * width + left) * 3..(y * width + right) * 3];
        if is_solid {
            row.copy_from_slice(&solid[..row.len()]);
            continue;
        }
        for (x, pixel) in (left..right).zip(row.chunks_exact_mut(3)) {
            let at = egui::pos2(x as f32 + 0.5, y as f32 + 0.5);
            let (u, v) = (
                area(at, b, c) / area(a, b, c),
                area(a, at, c) / area(a, b, c),
            );
            let w = 1.0 - u - v;
            let tint = mix(colours, [u, v, w]);
            let texel = match is_plain {
                true => [255.0; 4],
                false => {
                    let [p, q, r] = [corners[0].uv, corners[1].uv, corners[2].uv];
                    texture.sample(p + (q - p) * v + (r - p) * w)
                }
            };
            let kept = 1.0 - tint[3] * texel[3] / (255.0 * 255.0);
            for channel in 0..3 {
                let added = tint[channel] * texel[channel] / 255.0;
                pixel[channel] = (added + pixel[channel] as f32 * kept + 0.5) as u8;
            }
        }
    }
}

impl Raster {
    pub fn upload(&mut self, changes: &TexturesDelta) {
        for (id, patches) in &changes.set {
            let texture = self.textures.entry(*id).or_default();
            for patch in patches {
                let ImageData::Color(image) = &patch.image;
                let Some([left, top]) = patch.pos else {
                    texture.size = image.resolution();
                    texture.pixels = image.pixels().to_vec();
                    continue;
                };
                for (y, row) in image.pixels().chunks(image.resolution()[0]).enumerate() {
                    let start = (top + y) * texture.size[0] + left;
                    texture.pixels[start..start + row.len()].copy_from_slice(row);
                }
            }
        }
    }

    /// Into `place` on the image, with `scale` pixels for each point.
    pub fn paint(&self, image: &mut RgbImage, place: Rect, scale: f32, all: &[ClippedPrimitive]) {
        let onto = egui::emath::TSTransform::new(place.min.to_vec2(), scale);
        for clipped in all {
            let Primitive::Mesh(mesh) = &clipped.primitive else {
                continue;
            };
            let clip = (onto * clipped.clip_rect).intersect(place);
            for indices in mesh.indices.chunks_exact(3) {
                let corners = [0, 1, 2].map(|corner| {
                    let mut vertex = mesh.vertices[indices[corner] as usize];
                    vertex.pos = onto * vertex.pos;
                    vertex
                });
                triangle(image, corners, &self.textures[&mesh.texture_id], clip);
            }
        }
    }
}
