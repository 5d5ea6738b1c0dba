//! The textures of the games that are in view. The rest are let go, so a long list takes no more memory.

use std::collections::HashMap;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use app::marking::thumbnail;

const LARGEST_THUMBNAIL: u32 = 400;

#[derive(Clone, Default)]
pub struct Pictures {
    /// By the hash of the file.
    earlier: HashMap<egui::Id, TextureHandle>,
    shown: HashMap<egui::Id, TextureHandle>,
}

impl Pictures {
    pub fn begin_repaint(&mut self) {
        self.earlier = std::mem::take(&mut self.shown);
    }

    pub fn texture(&mut self, ctx: &Context, png: &[u8]) -> Option<TextureHandle> {
        self.shrunk(ctx, egui::Id::unique(png), png, LARGEST_THUMBNAIL)
    }

    /// Of any picture, with no side longer than `side`. The same `id` means the same bytes.
    pub fn shrunk(
        &mut self,
        ctx: &Context,
        id: egui::Id,
        file: &[u8],
        side: u32,
    ) -> Option<TextureHandle> {
        let id = id.with(side);
        let kept = self.shown.get(&id).or(self.earlier.get(&id)).cloned();
        let texture = kept.or_else(|| {
            let (size, rgba) = thumbnail::pixels(
                file,
                side.min(ctx.input(|input| input.max_texture_side) as u32),
            )?;
            let image = ColorImage::from_rgba_unmultiplied(size, &rgba);
            Some(ctx.load_texture(
                "a pupil's game",
                image,
                TextureOptions {
                    magnification: if side == LARGEST_THUMBNAIL {
                        egui::TextureFilter::Linear
                    } else {
                        egui::TextureFilter::Nearest
                    },
                    ..TextureOptions::LINEAR
                },
            ))
        })?;
        self.shown.insert(id, texture.clone());
        Some(texture)
    }
}
