//! The warm-ups and other pictures that stand in for the running game.

use egui::{Align2, Grid, RichText, Sense, TextEdit, Ui, vec2};

use crate::art::Sprite;
use crate::sim::brain::{Mood, next_mood};
use crate::sim::{Game, HEIGHT, MONSTER_H, MONSTER_W, Player, Point, Rect, Stmt, TILE_H, TILE_W, WIDTH};
use crate::stage::{FIRST_STAGE, Overlay, Picture};
use crate::timeline::{Event, Run, Script};
use crate::ui::centre::{boxed, fitted, split};
use crate::ui::scene::{self, Canvas, Shot, WINDOW};
use crate::ui::theme::palette;
use crate::ui::widgets::{named, strong, surface};
use crate::ui::{App, diagram, inspector};
use crate::words::{self, tidy};

const TILES_PER_SECOND: f64 = 6.0;

/// What has been dragged or typed in the current picture.
pub struct Toys {
    points: [Option<Point>; 2],
    held: usize,
    since: Option<f64>,
    distances: String,
}

impl Default for Toys {
    fn default() -> Self {
        Self { points: [None; 2], held: 0, since: None, distances: "300, 150, 110, 140, 190, 230, at post".into() }
    }
}

impl Toys {
    /// The points, after the one nearest the pointer has been dragged or the first moved by the arrow keys.
    fn drag<const N: usize>(&mut self, ui: &Ui, canvas: &Canvas, usual: [Point; N]) -> [Point; N] {
        let mut points: [Point; N] = std::array::from_fn(|i| self.points[i].unwrap_or(usual[i]));
        let response = surface(ui, canvas.area, "Picture: drag, or use the arrows", Sense::drag());
        let mut moved = None;
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.drag_started() {
                let away = |&i: &usize| canvas.pos(points[i]).distance(pointer) as i32;
                self.held = (0..N).min_by_key(away).unwrap_or(0);
            }
            moved = Some(pointer);
        } else if response.has_focus() {
            let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let count = |key| ui.input(|input| input.num_presses(key)) as f32;
            let nudge = vec2(
                count(egui::Key::ArrowRight) - count(egui::Key::ArrowLeft),
                count(egui::Key::ArrowDown) - count(egui::Key::ArrowUp),
            );
            moved = (nudge != egui::Vec2::ZERO).then(|| canvas.pos(points[self.held]) + nudge * 5.0 * canvas.scale);
        }
        if let Some(pos) = moved {
            points[self.held] = canvas.point(pos.max(canvas.area.min).min(canvas.area.max)).map(f64::round);
            self.points[self.held] = Some(points[self.held]);
        }
        response.on_hover_cursor(egui::CursorIcon::Grab);
        points
    }
}

pub fn picture(app: &mut App, ui: &mut Ui, picture: Picture, area: egui::Rect) {
    if picture == Picture::Contrast {
        return contrast(app, ui, area);
    }
    let (Some(guide), Some(game)) = (&mut app.guide, app.deck.game().platformer()) else { return };
    let (toys, revealed, colours) = (&mut guide.toys, guide.revealed, palette(ui));
    let size = fitted(WINDOW, area.size() - vec2(236.0, 0.0));
    let (left, right) = (egui::Rect::from_min_size(area.min, size), area.with_min_x(area.left() + size.x + 6.0));
    let code = |ui: &mut Ui, text: String| ui.label(RichText::new(text).monospace());
    match picture {
        Picture::Down => {
            let canvas = Canvas::fit(ui, area, WINDOW);
            let [at] = toys.drag(ui, &canvas, [[400.0, if revealed { 300.0 } else { 200.0 }]]);
            scene::sky(&canvas);
            if revealed {
                scene::grid(&canvas);
                scene::player(&canvas, game, &Player::at([400.0, 200.0]), 0.35);
                canvas.arrow([[0.0, at[1]], [at[0] - 20.0, at[1]]].map(|point| canvas.pos(point)), colours.accent);
                canvas.arrow([[at[0], 0.0], [at[0], at[1] - 28.0]].map(|point| canvas.pos(point)), colours.y);
            }
            scene::player(&canvas, game, &Player::at(at), 1.0);
            canvas.tag(
                canvas.pos([at[0] + 24.0, at[1]]),
                Align2::LEFT_CENTER,
                &format!("x {}, y {}", at[0], at[1]),
                colours.ink,
            );
        }
        Picture::Boxes => {
            let canvas = Canvas::around(ui, left, [400.0, 300.0], left.height() / 170.0);
            let [a, b] = toys.drag(ui, &canvas, [[350.0, 280.0], [420.0, 315.0]]);
            let (a, b) = (Player::at(a).body, Rect::from_centre(b, TILE_W, TILE_H));
            scene::sky(&canvas);
            for (sprite, rect, name) in [(Sprite::Tile, b, "b"), (Sprite::Player, a, "a")] {
                canvas.sprite(sprite, &rect, false, 1.0);
                canvas.outline(&rect, if a.overlaps(&b) { colours.good } else { colours.ink });
                canvas.label(&rect, name, colours.ink);
            }
            if revealed {
                boxed(ui, right, 0, |ui| inspector::comparisons(ui, &a, &b));
            }
        }
        Picture::Probe => {
            let canvas = Canvas::fit(ui, area, WINDOW);
            let [at] = toys.drag(ui, &canvas, [[360.0, 485.0]]);
            let hit = game.world.terrain.tile_at(at);
            scene::sky(&canvas);
            game.tiles().iter().for_each(|tile| canvas.sprite(Sprite::Tile, tile, false, 1.0));
            hit.inspect(|tile| canvas.outline(tile, colours.good));
            scene::probe_dot(&canvas, at, hit.is_some());
            let text = format!("ground_at({}, {}) is {}", at[0], at[1], crate::python::notes::truth(hit.is_some()));
            canvas.tag(
                canvas.pos(at) - vec2(0.0, 24.0),
                Align2::CENTER_BOTTOM,
                &text,
                if hit.is_some() { colours.good } else { colours.bad },
            );
        }
        Picture::Tiles => {
            let now = ui.input(|input| input.time);
            let made = if revealed { ((now - *toys.since.get_or_insert(now)) * TILES_PER_SECOND) as usize } else { 0 };
            let (canvas, tiles) = (Canvas::fit(ui, left, WINDOW), &game.tiles()[..made.min(game.tiles().len())]);
            scene::sky(&canvas);
            scene::grid(&canvas);
            tiles.iter().for_each(|tile| canvas.sprite(Sprite::Tile, tile, false, 1.0));
            tiles.last().inspect(|tile| canvas.outline(tile, colours.accent));
            if revealed && made < game.tiles().len() {
                ui.request_repaint();
            }
            boxed(ui, right, 0, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let mut before = 0;
                for row in &game.world.level.rows {
                    let text = RichText::new(format!("({}, {}, {})", tidy(row.x), tidy(row.y), row.tiles)).monospace();
                    let is_current = (before + 1..=before + row.tiles).contains(&tiles.len());
                    ui.label(if is_current { text.background_color(colours.marker) } else { text });
                    before += row.tiles;
                }
                ui.label(strong(words::counted(tiles.len(), "tile")));
            });
        }
        Picture::Anchors => {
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
                canvas.painter.circle(canvas.pos(point), 7.0, colours.vy, (2.0, colours.paper));
                canvas.tag(third.center_top(), Align2::CENTER_TOP, &format!("{name} = the dot"), colours.ink);
            }
        }
        Picture::Distances => {
            let [left, right] = split(area, 2, true)[..] else { return };
            let mut states = vec![Mood::Patrol];
            boxed(ui, left, 0, |ui| {
                named(
                    ui.add(TextEdit::singleline(&mut toys.distances).char_limit(200).desired_width(f32::INFINITY)),
                    "Distances",
                );
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    Grid::new("trace").min_col_width(110.0).min_row_height(22.0).show(ui, |ui| {
                        [ui.weak("distance"), ui.weak("state")].into_iter().for_each(drop);
                        ui.end_row();
                        for entry in toys.distances.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty()) {
                            let at_post = words::folded(entry).ends_with("post");
                            let distance = if at_post {
                                Some(f64::NAN)
                            } else {
                                entry.parse().ok().filter(|d: &f64| d.is_finite())
                            };
                            code(ui, words::excerpt(entry));
                            let mood = distance
                                .map(|distance| next_mood(states[states.len() - 1], distance, at_post, &game.tuning));
                            match mood {
                                None => ui.colored_label(colours.bad, "not a number"),
                                Some(mood) if revealed => {
                                    ui.label(strong(mood.to_string()).color(diagram::colour(mood, colours)))
                                }
                                Some(_) => ui.label("?"),
                            };
                            states.extend(mood.filter(|_| revealed));
                            ui.end_row();
                        }
                    });
                });
            });
            let (now, before) = (states[states.len() - 1], states[states.len().saturating_sub(2)]);
            let arrows = diagram::machine_arrows(&game.tuning);
            boxed(ui, right, 1, |ui| diagram::draw(ui, &diagram::MACHINE, &arrows, now, Some((before, now))));
        }
        Picture::Contrast => {}
    }
}

/// The dungeon's look-up beside the platformer's repair.
fn contrast(app: &App, ui: &mut Ui, area: egui::Rect) {
    let ([left, right], Game::Dungeon(game)) = (&split(area, 2, true)[..], app.deck.game()) else { return };
    let centre = game.cell.map(|along| (f64::from(along) + 0.5) * crate::sim::grid::CELL);
    let canvas = Canvas::around(ui, *left, centre, left.size().min_elem() / 260.0);
    scene::dungeon(&canvas, &Shot::of(app), game);
    canvas.tag(left.center_top(), Align2::CENTER_TOP, "Look, then move:\nhe is never in the wall", canvas.colours.ink);

    let run = Run::scripted(&app.catalogue.stage_or_first(FIRST_STAGE).setup, &Script::default(), 120);
    let frame = run.find(0..=run.last_frame(), Event::Landed.into()).unwrap_or(0);
    let moments = run.moments(frame);
    let Some(landed) = moments.lines.iter().find(|moment| moment.report.stmt == Stmt::Land) else { return };
    let Some(body) = landed.game.platformer().map(|game| game.player.body) else { return };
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
