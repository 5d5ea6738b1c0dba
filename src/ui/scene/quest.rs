//! The marks of the game AI lesson.

use egui::{Align2, vec2};

use super::Canvas;
use crate::ui::diagram;
use base::numbers::tidy;
use course::sim::brain::{Brain, Mood};
use course::sim::{Feature, Platformer, PropKind, Rect};

pub fn rings(canvas: &Canvas, game: &Platformer) {
    for (monster, spawn) in game.monsters.iter().zip(&game.world.level.monsters) {
        // A guard has no state for standing: it is in "return" with nowhere left to go.
        let is_at_post = monster.mood == Mood::Return
            && (monster.body.x() - spawn.home[0]).abs() <= game.tuning.monster_speed;
        let words = if is_at_post {
            "at its post".into()
        } else {
            monster.mood.to_string()
        };
        canvas.label(
            &monster.body,
            &words,
            diagram::colour(monster.mood, canvas.colours),
        );
        if matches!(spawn.brain, Brain::Machine | Brain::Guard) {
            for (radius, colour) in [
                (game.tuning.give_up_at, canvas.colours.accent),
                (game.tuning.chase_at, canvas.colours.bad),
            ] {
                let centre = canvas.pos(monster.body.centre());
                let reach = radius.max(0.0) as f32 * canvas.scale;
                [(4.0, canvas.colours.paper), (2.0, colour)]
                    .into_iter()
                    .for_each(|ring| _ = canvas.painter.circle_stroke(centre, reach, ring));
                let at = centre - vec2(0.7, 0.7) * reach;
                if canvas.area.contains(at) {
                    canvas.tag(at, Align2::CENTER_CENTER, &tidy(radius), colour);
                }
            }
        }
    }
}

pub fn parts(canvas: &Canvas, game: &Platformer) {
    let name = |rect: Option<Rect>, text| {
        rect.inspect(|rect| canvas.label(rect, text, canvas.colours.accent))
    };
    let thing = |kind: PropKind| {
        game.world
            .level
            .things
            .iter()
            .find(|thing| thing.kind == kind && game.has(kind.feature()))
            .map(|thing| thing.rect())
    };
    name(Some(game.player.body), "player");
    name(
        game.tiles_and_crates()
            .0
            .get(19)
            .or(game.tiles().first())
            .map(|tile| Rect {
                top: tile.top + 75.0,
                ..*tile
            }),
        "platform",
    );
    name(thing(PropKind::Coin), "collectable");
    name(thing(PropKind::Spikes), "hazard");
    name(thing(PropKind::Crate), "obstacle");
    name(game.monsters.last().map(|monster| monster.body), "enemy");
    name(thing(PropKind::Flag), "goal");
    if game.has(Feature::Hud) {
        let under = canvas.area.min + vec2(4.0, 34.0);
        canvas.tag(under, Align2::LEFT_TOP, "↑ HUD", canvas.colours.accent);
    }
}
