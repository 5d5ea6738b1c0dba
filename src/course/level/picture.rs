//! A level as one SVG picture, for reports and for handing in.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::field::Field;
use crate::art::Sprite;
use crate::sim::{HEIGHT, Platformer, Rect, SKY, Setup, WIDTH};

/// The sprites that `scene` refers to. A page needs them once.
pub fn sprites() -> String {
    let groups = [Sprite::Tile, Sprite::Skeleton, Sprite::Player]
        .map(|s| format!("<g id=\"{s}\">{}</g>", s.svg()));
    format!("<defs>{}</defs>", groups.concat())
}

/// The level at frame 0, with a red frame round each of `marks`, and `extra` on top.
pub fn scene(setup: &Setup, marks: &[Rect], extra: &str) -> String {
    moment(&Platformer::new(setup), marks, extra)
}

/// Each skeleton's number, above its head.
pub fn numbers(field: &Field) -> String {
    let number = |(m, body): (usize, &Rect)| {
        format!(
            "<text x=\"{}\" y=\"{}\">{m}</text>",
            body.x(),
            body.top - 6.0
        )
    };
    let numbers: String = field.monsters.iter().enumerate().map(number).collect();
    format!("<g font-size=\"40\" font-weight=\"bold\" text-anchor=\"middle\">{numbers}</g>")
}

/// The same for a game at any frame.
pub fn moment(game: &Platformer, marks: &[Rect], extra: &str) -> String {
    let field = Field::of(&game.world.setup);
    let tiles = game.tiles().iter().map(|&tile| (Sprite::Tile, tile));
    let actors = game
        .monsters
        .iter()
        .map(|m| (Sprite::Skeleton, m.body))
        .chain([(Sprite::Player, game.player.body)]);
    let shown = tiles
        .chain(actors)
        .filter(|(_, rect)| !field.is_off_window(rect));
    let shapes: String = shown
        .map(|(s, r)| format!("<use href=\"#{s}\" x=\"{}\" y=\"{}\"/>", r.left, r.top))
        .collect();
    let frame = |Rect { left, top, w, h }: &Rect| {
        format!("<rect x=\"{left}\" y=\"{top}\" width=\"{w}\" height=\"{h}\"/>")
    };
    let frames = marks.iter().map(frame).collect::<String>();
    let [red, green, blue] = SKY;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\">\
         <path d=\"M0 0H{WIDTH}V{HEIGHT}H0z\" fill=\"rgb({red},{green},{blue})\"/>{shapes}\
         <g fill=\"none\" stroke=\"#b00\" stroke-width=\"7\">{frames}</g>{extra}</svg>"
    )
}

pub fn png(game: &Platformer, scale: f32) -> Option<Vec<u8>> {
    let tree = Tree::from_str(
        &moment(game, &[], &sprites()),
        &Options::default(),
        &Default::default(),
    )
    .ok()?;
    let mut pixmap = Pixmap::new(
        (WIDTH as f32 * scale) as u32,
        (HEIGHT as f32 * scale) as u32,
    )?;
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    pixmap.encode_png().ok()
}
