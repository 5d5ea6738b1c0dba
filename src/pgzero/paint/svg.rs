//! A built-in drawing, painted at any size.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

pub struct Svg(Tree);

impl Svg {
    pub fn new(text: &str) -> Self {
        let tree = Tree::from_str(text, &Options::default(), &Default::default());
        Self(tree.expect("the tests draw every sprite"))
    }

    pub(super) fn size(&self) -> [f32; 2] {
        [self.0.size().width(), self.0.size().height()]
    }

    /// The drawing takes the top `filled` of the height, from 0 to 1.
    pub fn pixels(&self, [across, down]: [f32; 2], filled: f32, mirrored: bool) -> Pixmap {
        let natural = self.size();
        let [width, height] =
            [natural[0] * across, natural[1] * down].map(|side| side.round().max(1.0));
        let mut pixmap =
            Pixmap::new(width as u32, height as u32).expect("the size is at least 1 by 1");
        let mut transform = Transform::from_scale(width / natural[0], filled * height / natural[1]);
        if mirrored {
            transform = transform.post_scale(-1.0, 1.0).post_translate(width, 0.0);
        }
        resvg::render(&self.0, transform, &mut pixmap.as_mut());
        pixmap
    }
}
