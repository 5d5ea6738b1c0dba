//! Lights up what a line of code is about.

use egui::Align2;
use python::tokens;

use super::Canvas;
use super::marks::probe_dot;
use super::overlays::{repair, shared_part};
use crate::ui::inspector;
use crate::ui::widgets::remembering;
use app::Showing;
use course::sim::{Detail, Platformer, Rect, Stmt};

const HOVERED: &str = "hovered line";

pub fn set_hovered_line(ctx: &egui::Context, stmt: Option<Stmt>) {
    remembering(ctx, HOVERED, |line| *line = stmt);
}

/// The line under the pointer, or else the current line.
pub fn line_in_hand(canvas: &Canvas, showing: &Showing, game: &Platformer) {
    let colours = canvas.colours;
    let glow = |rect: &Rect| canvas.outline(rect, colours.accent);
    let Some(stmt) = remembering(canvas.painter.ctx(), HOVERED, |line: &mut Option<Stmt>| {
        *line
    }) else {
        if let Some((a, b)) = inspector::boxes(showing) {
            if a.overlaps(&b) {
                canvas.fill(&shared_part(&a, &b), colours.bad.gamma_multiply(0.55));
            }
            [a, b].iter().for_each(glow);
            canvas.label(&a, "a", colours.accent);
            canvas.tag(
                canvas.rect(&b).right_center(),
                Align2::LEFT_CENTER,
                "b",
                colours.accent,
            );
        }
        match showing
            .playback()
            .current_line()
            .map(|line| (line.detail, line.who))
        {
            Some((Detail::Probe { point, hit }, _)) => {
                hit.iter().for_each(glow);
                probe_dot(canvas, point, hit.is_some());
            }
            Some((Detail::Repaired { from, to, tile }, _)) => repair(canvas, &from, &to, &tile),
            Some((_, Some(m))) => game
                .monsters
                .get(m)
                .iter()
                .for_each(|monster| glow(&monster.body)),
            _ => {}
        }
        return;
    };
    let listing = showing.playback().game().listing();
    let code = listing.line(stmt.into()).map_or("", |line| &line.text);
    let is_monster_word = |word: &str| {
        ["m", "turn", "toes"].contains(&word) || word.to_lowercase().contains("monster")
    };
    let mut about_monsters = tokens::words(code).any(is_monster_word);
    for line in showing
        .playback()
        .lines()
        .iter()
        .filter(|line| line.id == stmt.into())
    {
        about_monsters |= line.who.is_some();
        match line.detail {
            Detail::Probe { point, hit } => probe_dot(canvas, point, hit.inspect(glow).is_some()),
            Detail::Scan {
                hit: Some(tile), ..
            }
            | Detail::Repaired { tile, .. } => glow(&tile),
            _ => {}
        }
    }
    match stmt {
        Stmt::Level | Stmt::EachRow | Stmt::EachTile | Stmt::PlaceTile | Stmt::AppendTile => {
            game.tiles().iter().for_each(glow)
        }
        Stmt::StartPos | Stmt::ToStart => {
            glow(&game.world.setup.player_at(game.world.setup.start).body)
        }
        _ if about_monsters => game.monsters.iter().for_each(|monster| glow(&monster.body)),
        _ => glow(&game.player.body),
    }
}
