//! The textures of the games that are in view. The rest are let go, so a long list takes no more memory.

use std::collections::HashMap;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use app::marking::thumbnail;

#[derive(Clone, Default)]
pub struct Pictures {
    /// By the hash of the PNG.
    earlier: HashMap<egui::Id, TextureHandle>,
    shown: HashMap<egui::Id, TextureHandle>,
}

impl Pictures {
    pub fn begin_repaint(&mut self) {
        self.earlier = std::mem::take(&mut self.shown);
    }

    pub fn texture(&mut self, ctx: &Context, png: &[u8]) -> Option<TextureHandle> {
        let id = egui::Id::unique(png);
        let kept = self.shown.get(&id).or(self.earlier.get(&id)).cloned();
        let texture = kept.or_else(|| {
            let (size, rgba) = thumbnail::pixels(png)?;
            let image = ColorImage::from_rgba_unmultiplied(size, &rgba);
            Some(ctx.load_texture("a pupil's game", image, TextureOptions::LINEAR))
        })?;
        self.shown.insert(id, texture.clone());
        Some(texture)
    }
}
