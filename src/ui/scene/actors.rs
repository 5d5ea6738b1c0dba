//! The platformer as the game itself would draw it, and other runs as ghosts in it.

use egui::{Align2, Color32, vec2};

use super::Canvas;
use crate::art::Sprite;
use crate::sim::{FRAMES_PER_SECOND, Feature, HEIGHT, Platformer, Player, Point, Rect, SKY, WIDTH};
use crate::timeline::{Role, Run};
use crate::ui::{App, plot};

const GHOSTLY: f32 = 0.5;

pub fn sky(canvas: &Canvas) {
    canvas
        .painter
        .rect_filled(canvas.area, 0, Color32::from_rgb(SKY[0], SKY[1], SKY[2]));
}

pub fn player(canvas: &Canvas, game: &Platformer, player: &Player, opacity: f32) {
    canvas.sprite(
        Sprite::player(&game.world.setup),
        &player.body,
        player.faces_left,
        opacity,
    );
}

pub fn level(canvas: &Canvas, game: &Platformer) {
    for tile in game.tiles() {
        canvas.sprite(
            if tile.w == tile.h {
                Sprite::Crate
            } else {
                Sprite::Tile
            },
            tile,
            false,
            1.0,
        );
    }
    game.things()
        .for_each(|(_, thing)| canvas.sprite(thing.kind.into(), &thing.rect(), false, 1.0));
    game.monsters.iter().for_each(|monster| {
        canvas.sprite(Sprite::Skeleton, &monster.body, monster.faces_left(), 1.0)
    });
    if game.quest.power > 0 {
        let glow = Color32::from_rgba_unmultiplied(245, 139, 255, 150);
        canvas.painter.circle(
            canvas.pos(game.player.body.centre()),
            36.0 * canvas.scale,
            glow,
            (2.0, Color32::WHITE),
        );
    }
    player(canvas, game, &game.player, 1.0);
}

pub fn hud(canvas: &Canvas, game: &Platformer) {
    let quest = &game.quest;
    if game.has(Feature::Hud) {
        let text = format!(
            "Score {}   Lives {}   Time {}",
            quest.score,
            quest.lives,
            quest.frame as usize / FRAMES_PER_SECOND
        );
        canvas.tag(
            canvas.area.min + vec2(0.0, 28.0),
            Align2::LEFT_TOP,
            &text,
            canvas.colours.ink,
        );
    }
    if quest.is_over() {
        let text = if quest.won {
            "You win! Press Home to play again."
        } else {
            "Game over. Press Home to play again."
        };
        canvas.tag(
            canvas.area.center(),
            Align2::CENTER_CENTER,
            text,
            canvas.colours.accent,
        );
    }
}

/// Points at a player who has left the window, and says how far away he is.
pub fn edge_marker(canvas: &Canvas, body: &Rect) {
    let window = Rect::from_topleft([0.0, 0.0], WIDTH, HEIGHT);
    if !window.overlaps(body) {
        let (target, room) = (canvas.pos(body.centre()), canvas.area.shrink(3.0));
        let tip = target.max(room.min).min(room.max);
        let way = (target - tip).normalized();
        canvas.arrow([tip - way * 22.0, tip], canvas.colours.ink);
        let text = format!("{:.0} px away", window.gap_to(body));
        canvas.tag(
            tip - way * vec2(80.0, 36.0),
            Align2::CENTER_CENTER,
            &text,
            canvas.colours.ink,
        );
    }
}

fn route(run: &Run, frames: std::ops::RangeInclusive<usize>) -> Vec<Point> {
    let mut points = Vec::new();
    run.walk(frames, |_, game| {
        points.extend(game.platformer().map(|game| game.player.body.centre()))
    });
    points
}

/// With `partner_apart`, the partner has a picture of its own and is left out here.
pub fn rivals(canvas: &Canvas, app: &App, partner_apart: bool) {
    let (deck, frames) = (&app.deck, plot::window(app));
    let Some(own) = deck.game().platformer() else {
        return;
    };
    let (mut any_path, mut plates) = (false, Vec::<egui::Rect>::new());
    for (index, rival) in deck.rivals().iter().enumerate() {
        let is_partner = deck
            .partner()
            .is_some_and(|partner| std::ptr::eq(partner, rival));
        let Some(game) = rival
            .game
            .platformer()
            .filter(|_| !(partner_apart && is_partner))
        else {
            continue;
        };
        let colour = canvas.colours.rival(index);
        if rival.role != Role::Versus {
            let last = if rival.role == Role::Racer {
                deck.frame()
            } else {
                deck.horizon().min(*frames.end())
            };
            canvas.path(
                &route(
                    &rival.run,
                    rival.frame_for(*frames.start())..=rival.frame_for(last),
                ),
                colour,
            );
            any_path |= rival.role != Role::Racer;
        }
        let moved = game
            .monsters
            .iter()
            .zip(&own.monsters)
            .filter(|(theirs, ours)| theirs.body != ours.body);
        moved.for_each(|(monster, _)| {
            canvas.sprite(
                Sprite::Skeleton,
                &monster.body,
                monster.faces_left(),
                GHOSTLY * 0.7,
            )
        });
        if (game.player.body != own.player.body || rival.role == Role::Racer)
            && canvas.sees(&game.player.body)
        {
            player(canvas, game, &game.player, GHOSTLY);
            let mut at = canvas.rect(&game.player.body).center_top();
            while plates.iter().any(|plate| {
                plate
                    .expand2(vec2(70.0, 10.0))
                    .contains(at - vec2(0.0, 11.0))
            }) && at.y > canvas.area.top()
            {
                at.y -= 22.0;
            }
            plates.push(canvas.tag(at, Align2::CENTER_BOTTOM, &rival.label, colour));
        }
    }
    if any_path {
        canvas.path(
            &route(
                deck.run(),
                *frames.start()..=deck.horizon().min(*frames.end()),
            ),
            canvas.colours.vy,
        );
        player(canvas, own, &own.player, 1.0);
    }
}
