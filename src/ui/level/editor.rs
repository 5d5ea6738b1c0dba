//! Drawing a level with the pointer, and the checks drawn over it.

use app::LevelCommand;
use egui::{Align2, CursorIcon, Sense, Ui, vec2};

use crate::ui::controls::Commands;
use crate::ui::scene::{self, Canvas, WINDOW};
use crate::ui::widgets::{remembering, surface};
use app::{Command, LevelView, Tool};
use base::numbers::exact;
use course::level::{Draft, Field, LevelKind, LevelPart};
use course::sim::{HEIGHT, Point, Rect, Row, TILE_H, TILE_W, WIDTH};

const SNAP: f64 = 10.0;
/// How near a platform's end the pointer resizes it.
const END: f64 = 12.0;

#[derive(Clone, Copy)]
enum Grip {
    /// The thing, and the pointer's offset from its position.
    Move(LevelPart, Point),
    /// A platform, and the x of the end that stays put.
    Resize(usize, f64),
}

impl Grip {
    fn place(self) -> LevelPart {
        match self {
            Self::Move(place, _) => place,
            Self::Resize(index, _) => LevelPart::Row(index),
        }
    }
}

fn grip_at(draft: &Draft, [x, y]: Point) -> Option<Grip> {
    let field = Field::of(&draft.applied_to(&Default::default()));
    let places = [LevelPart::Start].into_iter().chain(
        (0..draft.level.monsters.len())
            .rev()
            .map(LevelPart::Monster),
    );
    let mut places = places.chain((0..draft.level.rows.len()).rev().map(LevelPart::Row));
    let (place, rect) = places.find_map(|place| {
        place
            .rect(&field)
            .filter(|rect| rect.contains([x, y]))
            .map(|rect| (place, rect))
    })?;
    Some(match place {
        LevelPart::Row(index) if x > rect.right() - END => Grip::Resize(index, rect.left),
        LevelPart::Row(index) if x < rect.left + END => Grip::Resize(index, rect.right()),
        LevelPart::Row(_) => Grip::Move(place, [x - rect.left, y - rect.top]),
        LevelPart::Monster(_) => Grip::Move(place, [x - rect.x(), y - rect.bottom()]),
        _ => Grip::Move(place, [x - rect.x(), y - rect.y()]),
    })
}

fn snapped(point: Point, free: bool) -> Point {
    let step = if free { 1.0 } else { SNAP };
    point.map(|along| (along / step).round() * step + 0.0)
}

fn create(draft: &mut Draft, tool: Tool, [x, y]: Point, free: bool) -> Grip {
    match tool {
        Tool::Platform => {
            let [x, y] = snapped([x, (y - TILE_H / 2.0).min(HEIGHT - TILE_H)], free);
            draft.level.rows.push(Row { x, y, tiles: 1 });
            Grip::Resize(draft.level.rows.len() - 1, x)
        }
        Tool::Skeleton => {
            draft.level.monsters.push([x, y].into());
            Grip::Move(
                LevelPart::Monster(draft.level.monsters.len() - 1),
                [0.0, 0.0],
            )
        }
    }
}

fn apply(draft: &mut Draft, grip: Grip, [x, y]: Point, free: bool) {
    match grip {
        Grip::Resize(index, fixed) => {
            let tiles = ((x - fixed).abs() / TILE_W).round().clamp(1.0, 100.0);
            let row = &mut draft.level.rows[index];
            row.x = if x < fixed - END {
                fixed - tiles * TILE_W
            } else {
                fixed
            };
            row.tiles = tiles as usize;
        }
        Grip::Move(place, [dx, dy]) => {
            let to = snapped([x - dx, y - dy], free);
            match place {
                LevelPart::Row(index) => draft.move_row(index, to),
                LevelPart::Monster(index) => {
                    draft.level.monsters[index].home = if free { to } else { draft.snapped(to) }
                }
                _ => draft.start = to,
            }
        }
    }
}

pub fn editor(shop: &LevelView, ui: &mut Ui, out: &mut Commands, place: egui::Rect) {
    let canvas = Canvas::fit(ui, place, WINDOW);
    let response = surface(ui, place, "The level", Sense::CLICK | Sense::DRAG);
    let pointer = response
        .interact_pointer_pos()
        .or(response.hover_pos())
        .map(|pos| canvas.point(pos));
    remembering(ui, "grip", |grip: &mut Option<Grip>| {
        if let Some([x, y]) = pointer {
            edit(
                shop,
                out,
                grip,
                &response,
                [x.clamp(0.0, WIDTH), y.clamp(0.0, HEIGHT)],
            );
        }
        grip.take_if(|_| !response.is_pointer_button_down_on());
    });
    draw(shop, &canvas);
}

fn edit(
    shop: &LevelView,
    out: &mut Commands,
    held: &mut Option<Grip>,
    response: &egui::Response,
    point: Point,
) {
    let free = response.ctx.input(|input| input.modifiers.shift);
    let begins =
        response.ctx.input(|input| input.pointer.primary_pressed()) && response.contains_pointer();
    let tool = shop.state.tool;
    let mut draft = shop.draft.clone();
    let under = grip_at(&draft, point);
    response.ctx.set_cursor_icon(match under {
        Some(Grip::Resize(..)) => CursorIcon::ResizeHorizontal,
        Some(Grip::Move(..)) => CursorIcon::Grab,
        None => CursorIcon::Crosshair,
    });
    if response.secondary_clicked() {
        return out.extend([
            Command::Level(LevelCommand::Select(under.map(Grip::place))),
            Command::Level(LevelCommand::DeleteSelected),
        ]);
    }
    let taken =
        under.filter(|grip| tool != Tool::Skeleton || !matches!(grip.place(), LevelPart::Row(_)));
    if begins {
        *held = Some(taken.unwrap_or_else(|| create(&mut draft, tool, point, free)));
        out.push(Command::Level(LevelCommand::Select(held.map(Grip::place))));
    }
    // An undo, a limit or another window may have taken away what was held.
    let Some(grip) = held.filter(|grip| {
        grip.place()
            .rect(&Field::of(&draft.applied_to(shop.run.setup())))
            .is_some()
    }) else {
        return;
    };
    if response.dragged() || begins && taken.is_none() {
        apply(&mut draft, grip, point, free);
    }
    if draft != *shop.draft {
        out.push(Command::Level(LevelCommand::Draw(draft)));
    }
}

fn draw(shop: &LevelView, canvas: &Canvas) {
    let colours = canvas.colours;
    let setup = shop.run.setup();
    scene::sky(canvas);
    scene::grid(canvas);
    scene::level(canvas, &course::sim::Platformer::new(setup));
    for (m, body) in Field::of(setup).monsters.iter().enumerate() {
        canvas.label(body, &m.to_string(), colours.ink);
    }
    if let Some(review) = shop.review {
        scene::ranges(canvas, &review.patrols);
        for finding in review.findings() {
            let Some(rect) = finding.place.rect(&review.field) else {
                continue;
            };
            let word = match finding.kind {
                LevelKind::FloatingMonster => "floating",
                LevelKind::MonsterInWall => "in a wall",
                LevelKind::OffWindow => "off the window",
                LevelKind::UnsafeStart => "unsafe start",
                LevelKind::PitTooWide | LevelKind::NoPit => "too wide",
                LevelKind::CanTunnel => "can tunnel",
                LevelKind::Unreachable => "out of reach",
                LevelKind::NotSure => "not sure",
            };
            canvas.outline(&rect, colours.bad);
            canvas.tag(
                canvas.rect(&rect).center_top() - vec2(0.0, 3.0),
                Align2::CENTER_BOTTOM,
                word,
                colours.bad,
            );
        }
    }
    let Some((place, rect)) = shop
        .state
        .selected
        .and_then(|place| Some((place, place.rect(&Field::of(setup))?)))
    else {
        return;
    };
    canvas.outline(&rect, colours.accent);
    let numbers = match place {
        LevelPart::Row(_) => vec![rect.left, rect.top, rect.w / TILE_W],
        LevelPart::Monster(_) => vec![rect.x(), rect.bottom()],
        _ => rect.centre().to_vec(),
    };
    if matches!(place, LevelPart::Row(_)) {
        for x in [rect.left + END / 2.0, rect.right() - END / 2.0] {
            canvas.fill(&Rect::from_centre([x, rect.y()], 5.0, 18.0), colours.accent);
        }
    }
    let text = format!(
        "({})",
        numbers
            .into_iter()
            .map(exact)
            .collect::<Vec<_>>()
            .join(", ")
    );
    let (at, align) = if rect.bottom() > HEIGHT - 40.0 || matches!(place, LevelPart::Monster(_)) {
        (rect.top - 34.0, Align2::CENTER_BOTTOM)
    } else {
        (rect.bottom() + 4.0, Align2::CENTER_TOP)
    };
    canvas.tag(canvas.pos([rect.x(), at]), align, &text, colours.accent);
}
