//! The warm-ups and other pictures that stand in for the running game.

use egui::{Align2, Grid, RichText, TextEdit, Ui, vec2};

use super::toys::Toys;
use crate::art::Sprite;
use crate::sim::brain::{Mood, next_mood};
use crate::sim::{
    Game, HEIGHT, MONSTER_H, MONSTER_W, Platformer, Point, Rect, Stmt, TILE_H, TILE_W, WIDTH,
};
use crate::stage::{FIRST_STAGE, Overlay, Picture};
use crate::timeline::{Event, Run, Script};
use crate::ui::centre::{boxed, fitted, split};
use crate::ui::scene::{self, Canvas, Shot, WINDOW};
use crate::ui::theme::palette;
use crate::ui::widgets::{named, strong};
use crate::ui::{App, diagram, inspector};
use crate::words::{self, tidy};

const TILES_PER_SECOND: f64 = 6.0;

/// What a picture is drawn from, and where.
struct Board<'a> {
    toys: &'a mut Toys,
    game: &'a Platformer,
    revealed: bool,
    area: egui::Rect,
}

pub fn picture(app: &mut App, ui: &mut Ui, picture: Picture, area: egui::Rect) {
    if picture == Picture::Contrast {
        return contrast(app, ui, area);
    }
    let (Some(guide), Some(game)) = (&mut app.guide, app.deck.game().platformer()) else {
        return;
    };
    let board = Board {
        toys: &mut guide.toys,
        game,
        revealed: guide.revealed,
        area,
    };
    match picture {
        Picture::Down => down(ui, board),
        Picture::Boxes => boxes(ui, board),
        Picture::Probe => probe(ui, board),
        Picture::Tiles => tiles(ui, board),
        Picture::Anchors => anchors(ui, board),
        Picture::Distances => distances(ui, board),
        Picture::Contrast => {}
    }
}

fn with_side_panel(area: egui::Rect) -> [egui::Rect; 2] {
    let size = fitted(WINDOW, area.size() - vec2(236.0, 0.0));
    [
        egui::Rect::from_min_size(area.min, size),
        area.with_min_x(area.left() + size.x + 6.0),
    ]
}

fn down(
    ui: &mut Ui,
    Board {
        toys,
        game,
        revealed,
        area,
    }: Board,
) {
    let colours = palette(ui);
    let canvas = Canvas::fit(ui, area, WINDOW);
    let [at] = toys.drag(ui, &canvas, [[400.0, if revealed { 300.0 } else { 200.0 }]]);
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
        toys,
        game,
    }: Board,
) {
    let [left, right] = with_side_panel(area);
    let colours = palette(ui);
    let canvas = Canvas::around(ui, left, [400.0, 300.0], left.height() / 170.0);
    let [a, b] = toys.drag(ui, &canvas, [[350.0, 280.0], [420.0, 315.0]]);
    let (a, b) = (
        game.world.setup.player_at(a).body,
        Rect::from_centre(b, TILE_W, TILE_H),
    );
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
        boxed(ui, right, 0, |ui| inspector::comparisons(ui, &a, &b));
    }
}

fn probe(
    ui: &mut Ui,
    Board {
        toys, game, area, ..
    }: Board,
) {
    let colours = palette(ui);
    let canvas = Canvas::fit(ui, area, WINDOW);
    let [at] = toys.drag(ui, &canvas, [[360.0, 485.0]]);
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
        crate::listing::notes::truth(hit.is_some())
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
        toys,
    }: Board,
) {
    let [left, right] = with_side_panel(area);
    let colours = palette(ui);
    let now = ui.input(|input| input.time);
    let made = if revealed {
        ((now - *toys.since.get_or_insert(now)) * TILES_PER_SECOND) as usize
    } else {
        0
    };
    let (canvas, tiles) = (
        Canvas::fit(ui, left, WINDOW),
        &game.tiles()[..made.min(game.tiles().len())],
    );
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
    boxed(ui, right, 0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut before = 0;
        for row in &game.world.level.rows {
            let text = RichText::new(format!("({}, {}, {})", tidy(row.x), tidy(row.y), row.tiles))
                .monospace();
            let is_current = (before + 1..=before + row.tiles).contains(&tiles.len());
            ui.label(if is_current {
                text.background_color(colours.marker)
            } else {
                text
            });
            before += row.tiles;
        }
        ui.label(strong(words::counted(tiles.len(), "tile")));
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
        let canvas = Canvas::around(ui, third, point, third.size().min_elem() / 135.0);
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
        canvas.tag(
            third.center_top(),
            Align2::CENTER_TOP,
            &format!("{name} = the dot"),
            colours.ink,
        );
    }
}

fn distances(
    ui: &mut Ui,
    Board {
        toys,
        game,
        revealed,
        area,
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
                TextEdit::singleline(&mut toys.distances)
                    .char_limit(200)
                    .desired_width(f32::INFINITY),
            ),
            "Distances",
        );
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                Grid::new("trace")
                    .min_col_width(110.0)
                    .min_row_height(22.0)
                    .show(ui, |ui| {
                        [ui.weak("distance"), ui.weak("state")]
                            .into_iter()
                            .for_each(drop);
                        ui.end_row();
                        for entry in toys
                            .distances
                            .split([',', ';'])
                            .map(str::trim)
                            .filter(|entry| !entry.is_empty())
                        {
                            let at_post = words::folded(entry).ends_with("post");
                            let distance = if at_post {
                                Some(f64::NAN)
                            } else {
                                entry.parse().ok().filter(|d: &f64| d.is_finite())
                            };
                            ui.monospace(words::excerpt(entry));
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
    let (now, before) = (
        states[states.len() - 1],
        states[states.len().saturating_sub(2)],
    );
    let arrows = diagram::machine_arrows(&game.tuning);
    boxed(ui, right, 1, |ui| {
        diagram::draw(ui, &diagram::MACHINE, &arrows, now, Some((before, now)))
    });
}

/// The dungeon's look-up beside the platformer's repair.
fn contrast(app: &App, ui: &mut Ui, area: egui::Rect) {
    let ([left, right], Game::Dungeon(game)) = (&split(area, 2, true)[..], app.deck.game()) else {
        return;
    };
    let centre = game
        .cell
        .map(|along| (f64::from(along) + 0.5) * crate::sim::grid::CELL);
    let canvas = Canvas::around(ui, *left, centre, left.size().min_elem() / 260.0);
    scene::dungeon(&canvas, &Shot::of(app), game);
    canvas.tag(
        left.center_top(),
        Align2::CENTER_TOP,
        "Look, then move:\nhe is never in the wall",
        canvas.colours.ink,
    );

    let run = Run::scripted(
        &app.catalogue.stage_or_first(FIRST_STAGE).setup,
        &Script::default(),
        120,
    );
    let frame = run
        .find(0..=run.last_frame(), Event::Landed.into())
        .unwrap_or(0);
    let moments = run.moments(frame);
    let Some(landed) = moments
        .lines
        .iter()
        .find(|moment| moment.report.stmt == Stmt::Land)
    else {
        return;
    };
    let Some(body) = landed.game.platformer().map(|game| game.player.body) else {
        return;
    };
    let canvas = Canvas::around(ui, *right, body.centre(), right.size().min_elem() / 130.0);
    scene::draw(
        &canvas,
        &Shot {
            run: &run,
            frame,
            game: &landed.game,
            lines: &moments.lines,
            show: Overlay::Repair.into(),
            ..Shot::of(app)
        },
    );
    canvas.tag(
        right.center_top(),
        Align2::CENTER_TOP,
        "Move, then repair:\nhe goes in, and is pushed out",
        canvas.colours.ink,
    );
}
