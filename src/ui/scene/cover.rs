//! A small picture of a demonstration, for the list of lessons. It is a real frame of it.

use egui::{Color32, Context, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2};

use super::camera::{self, Framing};
use super::{actors, dungeon, program, size};
use course::sim::dungeon::Dungeon;
use course::sim::{self, Platformer, Player};
use course::stage::Demo;
use course::timeline::Scene;
use pgzero::paint::paint_window;

const MOST_CROPPED: f32 = 1.3;
const TRAIL_EVERY: usize = 6;
const TRAIL_LENGTH: usize = 6;

#[derive(Clone)]
enum Subject {
    /// With where he was a little earlier.
    Platformer(Box<Platformer>, Vec<Player>),
    Dungeon(Box<Dungeon>),
    Program(TextureHandle),
}

#[derive(Clone)]
pub struct Cover {
    subject: Subject,
    world: Rect,
    /// What must be in view, in a picture of any shape.
    action: Rect,
}

fn is_in_sight(player: &Player) -> bool {
    let body = player.body;
    body.left >= 0.0
        && body.top >= 0.0
        && body.right() <= sim::WIDTH
        && body.bottom() <= sim::HEIGHT
}

impl Cover {
    /// The last frame in which he is still in the window.
    pub fn of(ctx: &Context, demo: &Demo) -> Option<Self> {
        let evidence = demo.evidence().ok()?;
        let run = &evidence.run;
        let end = demo.until.map_or(0, |_| evidence.end.min(run.last_frame()));
        let mut players = Vec::new();
        if run.start().scene().platformer().is_some() {
            run.walk(0..=end, |_, game| {
                players.extend(game.scene().platformer().map(|game| game.player));
            });
        }
        let frame = players.iter().rposition(is_in_sight).unwrap_or(end);
        let game = run.game_at(frame);
        let world = Rect::from_min_size(Pos2::ZERO, size(&*game));
        let (subject, action) = match game.scene() {
            Scene::Platformer(game) => {
                let earlier = players[..=frame].iter().rev().step_by(TRAIL_EVERY);
                let trail: Vec<_> = earlier.skip(1).take(TRAIL_LENGTH).copied().collect();
                let action = camera::cast(game, demo).into_iter().reduce(Rect::union);
                (Subject::Platformer(Box::new(game.clone()), trail), action)
            }
            Scene::Dungeon(game) => {
                let hero = camera::in_world(&dungeon::square(game.cell));
                (Subject::Dungeon(Box::new(game.clone())), Some(hero))
            }
            Scene::Program(play) => {
                let pixels = paint_window(&play.game().window().picture());
                let image = program::image(ctx, &pixels, true);
                let texture = ctx.load_texture("cover", image, TextureOptions::LINEAR);
                (Subject::Program(texture), camera::action(demo))
            }
        };
        Some(Self {
            subject,
            world,
            action: action.unwrap_or(world),
        })
    }

    pub fn paint(&self, ui: &Ui, place: Rect) {
        // Of a game that platlab does not know, a close-up might show only sky.
        let is_too_tall =
            self.action.height() * place.aspect_ratio() > self.world.width() * MOST_CROPPED;
        let canvas = match self.subject {
            Subject::Program(_) if is_too_tall => super::Canvas::fit(ui, place, self.world.size()),
            _ => Framing::filling(ui, place, self.world, self.action),
        };
        match &self.subject {
            Subject::Platformer(game, trail) => {
                actors::sky(&canvas);
                for (age, player) in trail.iter().enumerate() {
                    actors::player(&canvas, game, player, 0.42 - 0.05 * age as f32);
                }
                actors::level(&canvas, game);
            }
            Subject::Dungeon(game) => {
                dungeon::map(&canvas, game);
                dungeon::actors(&canvas, game, false);
            }
            Subject::Program(texture) => {
                let corners = [self.world.min, self.world.max];
                let [min, max] = corners.map(|at| canvas.pos([at.x, at.y].map(f64::from)));
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                let window = Rect::from_min_max(min, max);
                canvas
                    .painter
                    .image(texture.id(), window, whole, Color32::WHITE);
            }
        }
    }
}
