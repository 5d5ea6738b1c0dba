//! Lights up what a line of code is about.

use egui::Align2;

use super::Canvas;
use super::overlays::{probe_dot, repair, shared_part};
use crate::sim::{Detail, Platformer, Rect, Stmt};
use crate::ui::{App, inspector};

/// The line under the pointer, or else the current line.
pub fn line_in_hand(canvas: &Canvas, app: &App, game: &Platformer) {
    let colours = canvas.colours;
    let glow = |rect: &Rect| canvas.outline(rect, colours.accent);
    let Some(stmt) = app.view.hovered else {
        if let Some((a, b)) = inspector::boxes(app) {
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
        match app
            .deck
            .moment()
            .map(|moment| (moment.report.detail, moment.report.who))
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
    let mut about_monsters = matches!(
        stmt,
        Stmt::Monsters
            | Stmt::PlaceMonster
            | Stmt::MonsterSpeed
            | Stmt::CallMonsters
            | Stmt::HurtScan
    );
    about_monsters |= (Stmt::EachMonster as u8..=Stmt::Turn as u8).contains(&(stmt as u8))
        || (Stmt::Distance as u8..=Stmt::SetOff as u8).contains(&(stmt as u8));
    for moment in app
        .deck
        .moments()
        .lines
        .iter()
        .filter(|moment| moment.report.stmt == stmt)
    {
        match moment.report.detail {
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
