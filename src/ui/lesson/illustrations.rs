//! The warm-ups and other illustrations that stand in for the running game.

use egui::{Align2, Grid, RichText, TextEdit, Ui, vec2};

use super::handles::Handles;
use crate::ui::layout::{boxed, split};
use crate::ui::scene::{self, Canvas, RunView, WINDOW};
use crate::ui::theme::palette;
use crate::ui::widgets::{named, remembering, strong};
use crate::ui::{diagram, inspector};
use app::LessonView;
use base::names;
use base::numbers::tidy;
use base::prose;
use course::art::Sprite;
use course::sim::brain::Mood;
use course::sim::{
    HEIGHT, MONSTER_H, MONSTER_W, Platformer, Point, Rect, Stmt, TILE_H, TILE_W, WIDTH, next_mood,
};
use course::stage::{FIRST_STAGE, Illustration, Overlay};
use course::timeline::{Event, Run, Script};

const TILES_PER_SECOND: f64 = 6.0;

/// What an illustration is drawn from, and where.
struct Board<'a> {
    handles: &'a mut Handles,
    game: &'a Platformer,
    revealed: bool,
    area: egui::Rect,
    /// Beside the picture, under the words.
    side: egui::Rect,
}

/// The height that it needs beside the picture.
pub fn side_height(illustration: Illustration) -> f32 {
    match illustration {
        Illustration::Boxes => 150.0,
        _ => 0.0,
    }
}

pub fn illustration(
    view: &LessonView,
    ui: &mut Ui,
    illustration: Illustration,
    area: egui::Rect,
    side: egui::Rect,
) {
    if illustration == Illustration::Contrast {
        return contrast(view, ui, area);
    }
    let Some((guide, game)) = view
        .guide
        .zip(view.run.playback().game().scene().platformer())
    else {
        return;
    };
    let step = (guide.lesson.id.clone(), guide.index);
    remembering(
        &ui.ctx().clone(),
        "illustration",
        |kept: &mut Option<(_, Handles)>| {
            // Another step, or a return to this one, starts afresh.
            let pass = ui.ctx().cumulative_frame_nr();
            kept.take_if(|(shown, handles)| *shown != step || handles.last_shown + 1 < pass);
            let (_, handles) = kept.get_or_insert_with(|| (step, Handles::default()));
            handles.last_shown = pass;
            let board = Board {
                handles,
                game,
                revealed: guide.is_revealed(),
                area,
                side,
            };
            match illustration {
                Illustration::Down => down(ui, board),
                Illustration::Boxes => boxes(ui, board),
                Illustration::Probe => probe(ui, board),
                Illustration::Tiles => tiles(ui, board),
                Illustration::Anchors => anchors(ui, board),
                Illustration::Distances => distances(ui, board),
                Illustration::Contrast => {}
            }
        },
    );
}

fn down(
    ui: &mut Ui,
    Board {
        handles,
        game,
        revealed,
        area,
        ..
    }: Board,
) {
    let colours = palette(ui);
    let canvas = Canvas::fit(ui, area, WINDOW);
    let [at] = handles.drag(ui, &canvas, [[400.0, if revealed { 300.0 } else { 200.0 }]]);
    scene::sky(&canvas);
    if revealed {
        scene::grid(&canvas);
        scene::player(
            &canvas,
            game,
            &game.world.setup.player_at([400.0, 200.0]),
            0.35,
        );
        canvas.arrow(
            [[0.0, at[1]], [at[0] - 20.0, at[1]]].map(|point| canvas.pos(point)),
            colours.accent,
        );
        canvas.arrow(
            [[at[0], 0.0], [at[0], at[1] - 28.0]].map(|point| canvas.pos(point)),
            colours.y,
        );
    }
    scene::player(&canvas, game, &game.world.setup.player_at(at), 1.0);
    canvas.tag(
        canvas.pos([at[0] + 24.0, at[1]]),
        Align2::LEFT_CENTER,
        &format!("x {}, y {}", at[0], at[1]),
        colours.ink,
    );
}

fn boxes(
    ui: &mut Ui,
    Board {
        area,
        revealed,
        handles,
        game,
        side,
    }: Board,
) {
    let colours = palette(ui);
    let canvas = Canvas::around(ui, area, [400.0, 300.0], area.height() / 170.0);
    let [a, b] = handles.drag(ui, &canvas, [[350.0, 280.0], [420.0, 315.0]]);
    let a = game.world.setup.player_at(a).body;
    let b = Rect::from_centre(b, TILE_W, TILE_H);
    scene::sky(&canvas);
    for (sprite, rect, name) in [(Sprite::Tile, b, "b"), (Sprite::Player, a, "a")] {
        canvas.sprite(sprite, &rect, false, 1.0);
        canvas.outline(
            &rect,
            if a.overlaps(&b) {
                colours.good
            } else {
                colours.ink
            },
        );
        canvas.label(&rect, name, colours.ink);
    }
    if revealed {
        boxed(ui, side, 0, |ui| inspector::comparisons(ui, &a, &b));
    }
}

fn probe(
    ui: &mut Ui,
    Board {
        handles,
        game,
        area,
        ..
    }: Board,
) {
    let colours = palette(ui);
    let canvas = Canvas::fit(ui, area, WINDOW);
    let [at] = handles.drag(ui, &canvas, [[360.0, 485.0]]);
    let hit = game.world.terrain.tile_at(at);
    scene::sky(&canvas);
    game.tiles()
        .iter()
        .for_each(|tile| canvas.sprite(Sprite::Tile, tile, false, 1.0));
    hit.inspect(|tile| canvas.outline(tile, colours.good));
    scene::probe_dot(&canvas, at, hit.is_some());
    let text = format!(
        "ground_at({}, {}) is {}",
        at[0],
        at[1],
        course::listing::notes::truth(hit.is_some())
    );
    canvas.tag(
        canvas.pos(at) - vec2(0.0, 24.0),
        Align2::CENTER_BOTTOM,
        &text,
        if hit.is_some() {
            colours.good
        } else {
            colours.bad
        },
    );
}

fn tiles(
    ui: &mut Ui,
    Board {
        area,
        game,
        revealed,
        handles,
        ..
    }: Board,
) {
    let colours = palette(ui);
    let now = ui.input(|input| input.time);
    let made = if revealed {
        ((now - *handles.since.get_or_insert(now)) * TILES_PER_SECOND) as usize
    } else {
        0
    };
    let canvas = Canvas::fit(ui, area, WINDOW);
    let tiles = &game.tiles()[..made.min(game.tiles().len())];
    scene::sky(&canvas);
    scene::grid(&canvas);
    tiles
        .iter()
        .for_each(|tile| canvas.sprite(Sprite::Tile, tile, false, 1.0));
    tiles
        .last()
        .inspect(|tile| canvas.outline(tile, colours.accent));
    if revealed && made < game.tiles().len() {
        ui.request_repaint();
    }
    // The rows stand in the sky, which the course's level leaves empty.
    let rows = &game.world.level.rows;
    let size = (area.height() / 26.0).round();
    let lines = rows.len().div_ceil(2) + 1;
    let panel = egui::Rect::from_min_size(
        canvas.pos([105.0, 38.0]),
        vec2(size * 21.0, (size * 1.35).ceil() * lines as f32 + 14.0),
    );
    canvas.keep_clear(panel);
    boxed(ui, panel, 0, |ui| {
        crate::ui::theme::set_text_size(ui, size);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut before = 0;
        ui.columns(2, |columns| {
            for (index, row) in rows.iter().enumerate() {
                let text = format!("({}, {}, {})", tidy(row.x), tidy(row.y), row.tiles);
                let text = RichText::new(text).font(egui::FontId::monospace(size));
                let is_current = (before + 1..=before + row.tiles).contains(&tiles.len());
                columns[index / (lines - 1)].label(if is_current {
                    text.background_color(colours.marker)
                } else {
                    text
                });
                before += row.tiles;
            }
        });
        let count = RichText::new(prose::counted(tiles.len(), "tile"));
        ui.label(count.font(crate::ui::theme::bold(size)));
    });
}

fn anchors(ui: &mut Ui, Board { area, .. }: Board) {
    let colours = palette(ui);
    let anchors = [
        ("pos", Rect::from_centre as fn(Point, f64, f64) -> Rect),
        ("topleft", Rect::from_topleft),
        ("midbottom", Rect::from_midbottom),
    ];
    for ((name, place), third) in anchors.into_iter().zip(split(area, 3, true)) {
        let point = [WIDTH / 2.0, HEIGHT / 2.0];
        let canvas = Canvas::around(ui, third, point, third.size().min_elem() / 115.0);
        scene::sky(&canvas);
        (-2..2).for_each(|i| {
            canvas.sprite(
                Sprite::Tile,
                &Rect::from_topleft([point[0] + f64::from(i) * TILE_W, point[1]], TILE_W, TILE_H),
                false,
                1.0,
            )
        });
        let body = place(point, MONSTER_W, MONSTER_H);
        canvas.sprite(Sprite::Skeleton, &body, false, 1.0);
        canvas.outline(&body, colours.ink);
        canvas
            .painter
            .circle(canvas.pos(point), 7.0, colours.vy, (2.0, colours.paper));
        canvas.caption(
            Align2::CENTER_TOP,
            &format!("{name}\n= the dot"),
            colours.ink,
        );
    }
}

fn distances(
    ui: &mut Ui,
    Board {
        handles,
        game,
        revealed,
        area,
        ..
    }: Board,
) {
    let colours = palette(ui);
    let [left, right] = split(area, 2, true)[..] else {
        return;
    };
    let mut states = vec![Mood::Patrol];
    boxed(ui, left, 0, |ui| {
        named(
            ui.add(
                TextEdit::multiline(&mut handles.distances)
                    .desired_rows(1)
                    .char_limit(200)
                    .desired_width(f32::INFINITY),
            ),
            "Distances",
        );
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                Grid::new("trace")
                    .min_col_width(90.0)
                    .min_row_height(22.0)
                    .show(ui, |ui| {
                        [ui.weak("distance"), ui.weak("state")]
                            .into_iter()
                            .for_each(drop);
                        ui.end_row();
                        for entry in handles
                            .distances
                            .split([',', ';', '\n'])
                            .map(str::trim)
                            .filter(|entry| !entry.is_empty())
                        {
                            let at_post = names::folded(entry).ends_with("post");
                            let distance = if at_post {
                                Some(f64::NAN)
                            } else {
                                entry.parse().ok().filter(|d: &f64| d.is_finite())
                            };
                            ui.monospace(prose::excerpt(entry));
                            let mood = distance.map(|distance| {
                                next_mood(states[states.len() - 1], distance, at_post, &game.tuning)
                            });
                            match mood {
                                None => ui.colored_label(colours.bad, "not a number"),
                                Some(mood) if revealed => ui.label(
                                    strong(mood.to_string()).color(diagram::colour(mood, colours)),
                                ),
                                Some(_) => ui.label("?"),
                            };
                            states.extend(mood.filter(|_| revealed));
                            ui.end_row();
                        }
                    });
            });
    });
    let now = states[states.len() - 1];
    let before = states[states.len().saturating_sub(2)];
    let arrows = diagram::machine_arrows(&game.tuning);
    boxed(ui, right, 1, |ui| {
        diagram::draw(ui, &diagram::MACHINE, &arrows, now, Some((before, now)))
    });
}

/// The dungeon's look-up beside the platformer's repair.
fn contrast(view: &LessonView, ui: &mut Ui, area: egui::Rect) {
    let ([left, right], Some(game)) = (
        &split(area, 2, true)[..],
        view.run.playback().game().scene().dungeon(),
    ) else {
        return;
    };
    let centre = game
        .cell
        .map(|along| (f64::from(along) + 0.5) * course::sim::grid::CELL);
    let canvas = Canvas::around(ui, *left, centre, left.size().min_elem() / 260.0);
    scene::dungeon(&canvas, &RunView::of(&view.run), game);
    canvas.caption(
        Align2::CENTER_TOP,
        "Look, then move:\nhe is never in the wall",
        canvas.colours.ink,
    );

    let run = Run::scripted(
        &view.catalogue().stage_or_first(FIRST_STAGE).setup,
        &Script::default(),
        120,
    );
    let frame = run
        .find(0..=run.last_frame(), Event::Landed.into())
        .unwrap_or(0);
    let lines = run.lines(frame);
    let Some(landing) = lines.iter().position(|line| line.id == Stmt::Land.into()) else {
        return;
    };
    let landed = run.game_inside(frame, landing + 1);
    let Some(body) = landed.scene().platformer().map(|game| game.player.body) else {
        return;
    };
    let canvas = Canvas::around(ui, *right, body.centre(), right.size().min_elem() / 130.0);
    scene::draw(
        &canvas,
        &RunView {
            run: &run,
            frame,
            game: &*landed,
            lines: &lines,
            show: Overlay::Repair.into(),
            ..RunView::of(&view.run)
        },
    );
    canvas.caption(
        Align2::CENTER_TOP,
        "Move, then repair:\nhe goes in, and is pushed out",
        canvas.colours.ink,
    );
}
