//! The platformer as the game itself would draw it, and other runs faintly in it.

use egui::{Align2, Color32, vec2};

use super::Canvas;
use crate::ui::plot;
use app::Showing;
use course::art::Sprite;
use course::sim::{
    FRAMES_PER_SECOND, Feature, HEIGHT, Platformer, Player, Point, Rect, SKY, Series, WIDTH,
};
use course::timeline::{Role, Run};

const FAINT: f32 = 0.5;

pub fn sky(canvas: &Canvas) {
    canvas
        .painter
        .rect_filled(canvas.area, 0, Color32::from_rgb(SKY[0], SKY[1], SKY[2]));
}

/// The sky as far as the game's window goes. Any of the picture that is outside it is darker.
pub fn window_sky(canvas: &Canvas) {
    let sky = Color32::from_rgb(SKY[0], SKY[1], SKY[2]);
    let outside = sky.lerp_to_gamma(Color32::BLACK, 0.45);
    canvas.painter.rect_filled(canvas.area, 0, outside);
    let window = canvas.rect(&Rect::from_topleft([0.0, 0.0], WIDTH, HEIGHT));
    canvas.painter.rect_filled(window.expand(0.5), 0, sky);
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
    let (tiles, crates) = game.tiles_and_crates();
    for (sprite, rects) in [(Sprite::Tile, tiles), (Sprite::Crate, crates)] {
        for rect in rects {
            canvas.sprite(sprite, rect, false, 1.0);
        }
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
        canvas.caption(Align2::LEFT_TOP, &text, canvas.colours.ink);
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
        let target = canvas.pos(body.centre());
        let room = canvas.rect(&window).intersect(canvas.area).shrink(3.0);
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
    frames
        .filter_map(|frame| Some([run.sample(Series::X, frame)?, run.sample(Series::Y, frame)?]))
        .collect()
}

/// With `partner_apart`, the partner has a picture of its own and is left out here.
pub fn other_runs(canvas: &Canvas, showing: &Showing, partner_apart: bool) {
    let playback = showing.playback();
    let frames = plot::window(showing);
    let Some(own) = playback.game().scene().platformer() else {
        return;
    };
    let mut any_path = false;
    for (index, other) in playback.others().iter().enumerate() {
        let is_partner = playback
            .partner()
            .is_some_and(|partner| std::ptr::eq(partner, other));
        let Some(game) = other
            .game()
            .scene()
            .platformer()
            .filter(|_| !(partner_apart && is_partner))
        else {
            continue;
        };
        let colour = canvas.colours.other_run(index);
        if other.role != Role::Versus {
            let last = if other.role == Role::Racer {
                playback.frame()
            } else {
                playback.horizon().min(*frames.end())
            };
            canvas.path(
                &route(
                    &other.run,
                    other.frame_for(*frames.start())..=other.frame_for(last),
                ),
                colour,
            );
            any_path |= other.role != Role::Racer;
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
                FAINT * 0.7,
            )
        });
        if (game.player.body != own.player.body || other.role == Role::Racer)
            && canvas.sees(&game.player.body)
        {
            player(canvas, game, &game.player, FAINT);
            canvas.label(&game.player.body, &other.label, colour);
        }
    }
    if any_path {
        canvas.path(
            &route(
                playback.run(),
                *frames.start()..=playback.horizon().min(*frames.end()),
            ),
            canvas.colours.vy,
        );
        player(canvas, own, &own.player, 1.0);
    }
}
