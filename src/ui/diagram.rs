//! The state diagram, the table of decisions and the game loop.

use egui::{Align2, Color32, FontId, Rect, RichText, Stroke, StrokeKind, Ui, pos2, vec2};

use super::scene::arrow_shapes;
use super::theme::{BODY, Palette, bold, palette};
use super::widgets::fitting;
use app::Showing;
use base::numbers::tidy;
use course::listing::Phase;
use course::sim::brain::{Brain, Mood};
use course::sim::rules::mode_length;
use course::sim::{Detail, Series, Stmt};
use course::timeline::{Event, Scene};

/// How long a transition stays lit, in frames.
const GLOW: usize = 45;
/// How many decisions, of any skeleton, are looked back through.
const MOST_LOOKS: usize = 12;
/// A narrower diagram is drawn smaller.
const FULL_SIZE_WIDTH: f32 = 225.0;

pub fn colour(mood: Mood, colours: &Palette) -> Color32 {
    match mood {
        Mood::Chase => colours.bad,
        Mood::Return | Mood::Scatter => colours.accent,
        Mood::Flee | Mood::Frightened => colours.y,
        Mood::Patrol | Mood::Wander => colours.good,
    }
}

struct MoodChange {
    frame: usize,
    from: Mood,
    to: Mood,
    distance: f64,
}

/// The followed skeleton's, or the ghosts', changes of state, latest first.
fn past_decisions(showing: &Showing) -> impl Iterator<Item = MoodChange> {
    let run = showing.playback().run();
    let m = showing.view().watch.unwrap_or(0);
    let earlier = move |frame: usize| run.find_before(frame, Event::Decided.into());
    let frames = std::iter::successors(earlier(showing.playback().frame() + 1), move |&frame| {
        earlier(frame)
    });
    frames.take(MOST_LOOKS).filter_map(move |frame| {
        let mut distance = 0.0;
        let mut lines = run
            .lines(frame)
            .into_iter()
            .filter(|line| line.concerns(Some(m)));
        lines.find_map(|line| {
            match (line.id.stmt(), line.detail) {
                (Some(Stmt::Distance), Detail::Value(value)) => distance = value,
                (_, Detail::Mood { from, to }) if from != to => {
                    return Some(MoodChange {
                        frame,
                        from,
                        to,
                        distance,
                    });
                }
                _ => {}
            }
            None
        })
    })
}

pub fn states(showing: &Showing, ui: &mut Ui) {
    let last = past_decisions(showing).next();
    let fired = |glow| {
        last.filter(|last| showing.playback().frame() < last.frame + glow)
            .map(|last| (last.from, last.to))
    };
    match showing.playback().game().scene() {
        Scene::Program(_) => {}
        Scene::Dungeon(game) => {
            let after = |mood| format!("{} moves", mode_length(mood));
            let arrows = [
                (Mood::Scatter, Mood::Chase, after(Mood::Scatter)),
                (Mood::Chase, Mood::Scatter, after(Mood::Chase)),
                (Mood::Scatter, Mood::Frightened, "pellet".into()),
                (Mood::Chase, Mood::Frightened, "pellet".into()),
                (Mood::Frightened, Mood::Chase, after(Mood::Frightened)),
            ];
            draw(
                ui,
                &[Mood::Scatter, Mood::Chase, Mood::Frightened],
                &arrows,
                game.ghosts.mode,
                fired(2),
            );
        }
        Scene::Platformer(game) => {
            let m = showing.view().watch.unwrap_or(0);
            let (Some(monster), Some(spawn)) =
                (game.monsters.get(m), game.world.level.monsters.get(m))
            else {
                return;
            };
            let [spotted, lost, back] = machine_arrows(&game.tuning);
            let (moods, mut arrows) = match spawn.brain {
                Brain::Machine => (MACHINE.to_vec(), vec![spotted, lost, back]),
                Brain::Guard => (
                    vec![Mood::Return, Mood::Chase],
                    vec![(Mood::Return, Mood::Chase, spotted.2), lost],
                ),
                Brain::Flee => {
                    let arrows = vec![
                        (Mood::Patrol, Mood::Flee, "star".into()),
                        (Mood::Flee, Mood::Patrol, "it wears off".into()),
                    ];
                    (vec![Mood::Patrol, Mood::Flee], arrows)
                }
                _ => (vec![monster.mood], Vec::new()),
            };
            if showing.guide.is_some_and(|guide| guide.hides_answer()) {
                arrows.iter_mut().for_each(|(_, _, rule)| rule.clear());
            }
            draw(ui, &moods, &arrows, monster.mood, fired(GLOW));
        }
    }
}

pub const MACHINE: [Mood; 3] = [Mood::Patrol, Mood::Chase, Mood::Return];

pub fn machine_arrows(tuning: &course::sim::Tuning) -> [(Mood, Mood, String); 3] {
    [
        (
            Mood::Patrol,
            Mood::Chase,
            format!("< {}", tidy(tuning.chase_at)),
        ),
        (
            Mood::Chase,
            Mood::Return,
            format!("> {}", tidy(tuning.give_up_at)),
        ),
        (Mood::Return, Mood::Patrol, "at post".into()),
    ]
}

pub fn draw(
    ui: &Ui,
    moods: &[Mood],
    arrows: &[(Mood, Mood, String)],
    current: Mood,
    fired: Option<(Mood, Mood)>,
) {
    let colours = palette(ui);
    let painter = ui.painter();
    let area = Rect::from_center_size(
        ui.max_rect().center(),
        ui.max_rect().size().min(vec2(340.0, 190.0)),
    );
    let top = if moods.len() == 3 {
        area.top() + 26.0
    } else {
        area.center().y
    };
    let scale = (area.width() / FULL_SIZE_WIDTH).clamp(0.62, 1.0);
    let size = (BODY * scale).round();
    let half = vec2(38.0, 14.0) * scale;
    let spots = [
        pos2(area.left() + half.x, top),
        pos2(area.right() - half.x, top),
        pos2(area.center().x, area.bottom() - half.y),
    ];
    let node = |mood| {
        let index = moods.iter().position(|&known| known == mood).unwrap_or(0);
        let centre = if moods.len() == 1 {
            area.center()
        } else {
            spots[index]
        };
        Rect::from_center_size(
            centre,
            half * 2.0 + vec2(if mood == Mood::Frightened { 26.0 } else { 0.0 }, 0.0) * scale,
        )
    };
    for (from, to, rule) in arrows {
        let start = node(*from);
        let end = node(*to);
        let way = (end.center() - start.center()).normalized();
        let both_ways = arrows
            .iter()
            .any(|other| (other.1, other.0) == (*from, *to));
        // Of two slanting arrows the rising one takes the outside, and each has its words on its own side.
        let outward = if way.y.abs() < 0.1 { 6.0 } else { -6.0 };
        let side = way.rot90() * if both_ways { outward } else { 0.0 };
        let out =
            |rect: Rect| (rect.size() / 2.0 / way.abs().max(vec2(0.01, 0.01))).min_elem() + 4.0;
        let ends = [
            start.center() + way * out(start) + side,
            end.center() - way * out(end) + side,
        ];
        let lit = fired == Some((*from, *to));
        let ink = if lit {
            colour(*to, colours)
        } else {
            colours.soft
        };
        painter.extend(arrow_shapes(
            ends,
            Stroke::new(if lit { 4.5 } else { 1.8 }, ink),
        ));
        let middle = ends[0].lerp(ends[1], 0.5);
        let (align, nudge) = match () {
            () if way.y.abs() < 0.1 && way.x > 0.0 => (Align2::CENTER_BOTTOM, vec2(0.0, -5.0)),
            () if way.y.abs() < 0.1 => (Align2::CENTER_TOP, vec2(0.0, 3.0)),
            () if both_ways && way.y > 0.0 => (Align2::RIGHT_CENTER, vec2(-6.0, 0.0)),
            () if middle.x > area.center().x => (Align2::LEFT_TOP, vec2(4.0, 0.0)),
            () => (Align2::RIGHT_TOP, vec2(-4.0, 0.0)),
        };
        painter.text(
            middle + nudge,
            align,
            rule,
            if lit {
                bold(size)
            } else {
                FontId::proportional(size)
            },
            ink,
        );
    }
    for &mood in moods {
        let ink = colour(mood, colours);
        let is_now = mood == current;
        painter.rect(
            node(mood),
            14,
            if is_now { ink } else { colours.paper },
            (2.0, ink),
            StrokeKind::Inside,
        );
        painter.text(
            node(mood).center(),
            Align2::CENTER_CENTER,
            mood,
            bold(size),
            if is_now { colours.paper } else { ink },
        );
    }
}

pub fn decisions(showing: &Showing, ui: &mut Ui) {
    let m = showing.view().watch.unwrap_or(0);
    let game = showing.playback().game();
    let colours = palette(ui);
    let fits = ((ui.available_height() / 21.0) as usize).saturating_sub(2);
    let mut rows: Vec<_> = past_decisions(showing)
        .take(fits)
        .map(|row| (row.frame.to_string(), row.distance, row.to))
        .collect();
    rows.reverse();
    let mood = game
        .value(Series::State(m))
        .and_then(|value| Series::State(m).mood(value));
    rows.extend(
        game.value(Series::Distance(m))
            .zip(mood)
            .map(|(distance, mood)| ("now".into(), distance, mood)),
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    let widest = "frame distance patrol";
    let font = fitting(
        ui,
        widest,
        FontId::monospace(15.0),
        ui.available_width(),
        9.0,
    );
    let head = RichText::new("frame distance state").font(font.clone());
    ui.label(head.color(colours.soft));
    for (frame, distance, mood) in rows {
        let text = RichText::new(format!("{frame:>5} {distance:>8.1} {mood}"))
            .font(font.clone())
            .color(colour(mood, colours));
        ui.add(egui::Label::new(text).truncate());
    }
}

pub fn game_loop(showing: &Showing, ui: &mut Ui) {
    let current = showing
        .playback()
        .current_line()
        .map_or(Some(Phase::Draw), |line| {
            showing.playback().game().listing().line(line.id)?.phase
        });
    let area = ui.max_rect();
    let colours = palette(ui);
    let area = Rect::from_center_size(area.center(), area.size().min(vec2(230.0, 170.0)));
    let places = super::layout::split(area.with_min_x(area.left() + 26.0), 4, false);
    for (phase, &place) in Phase::LOOP.into_iter().zip(&places) {
        let lit = current == Some(phase) && !showing.playback().is_playing();
        ui.painter()
            .rect_filled(place, 8, if lit { colours.accent } else { colours.button });
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            phase,
            bold(BODY),
            if lit { colours.paper } else { colours.ink },
        );
    }
    let top = places[0].left_center();
    let bottom = places[3].left_center();
    let stroke = Stroke::new(2.0, colours.soft);
    ui.painter().line(
        vec![bottom, bottom - vec2(22.0, 0.0), top - vec2(22.0, 0.0)],
        stroke,
    );
    ui.painter()
        .extend(arrow_shapes([top - vec2(22.0, 0.0), top], stroke));
}
