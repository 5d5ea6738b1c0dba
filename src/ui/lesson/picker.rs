//! The list of lessons and challenges.

use app::LessonCommand;
use std::sync::Arc;

use egui::{
    Align2, FontId, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::scene::Cover;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{fitting, marked, named, remembering};
use app::work::ThingKind;
use app::{Command, Dialog, LessonView};
use base::prose::{counted, excerpt};
use course::stage::folder::checks_in;
use course::stage::{Lesson, Part};

const SPACE: f32 = 10.0;
const WIDEST: f32 = 1240.0;
/// The room for the words under a card's picture.
const CAPTION: f32 = 50.0;
const ROW_HEIGHT: f32 = 56.0;
const LEAST_CARD: f32 = 190.0;
const MOST_MISTAKES: usize = 12;
const LEAST_ROW: f32 = 250.0;

#[derive(Clone, Copy, PartialEq)]
enum TileStyle {
    /// A picture with words under it.
    Card,
    /// A small picture with words beside it.
    Row,
}

/// How far the user has got.
struct Standing {
    /// The sign in the picture's corner, and what it means.
    badge: Option<(&'static str, &'static str)>,
    /// Minutes and steps.
    facts: String,
    share_seen: f32,
}

pub fn picker(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let challenges = |featured| {
        let all = view.catalogue().lessons.iter();
        let wanted = all.filter(|lesson| {
            lesson.challenge.is_some()
                && lesson.featured == featured
                && lesson.home.course.is_empty()
        });
        wanted.cloned().collect::<Vec<_>>()
    };
    let groups = [
        (
            "Lessons",
            "Click one, or press its number.",
            view.lessons()
                .into_iter()
                .filter(|lesson| lesson.home.course.is_empty())
                .collect(),
            TileStyle::Card,
        ),
        (
            "Mini-challenges",
            "See the symptom, find the line, fix it.",
            challenges(true),
            TileStyle::Card,
        ),
        (
            "More bugs to hunt",
            "A few minutes each.",
            challenges(false),
            TileStyle::Row,
        ),
    ];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let side = ((ui.available_width() - WIDEST) / 2.0).clamp(2.0, 120.0);
        let frame = egui::Frame::new().inner_margin(vec2(side, 2.0));
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(SPACE);
            own_courses(view, ui, out);
            for (title, help, lessons, look) in groups {
                ui.horizontal(|ui| [ui.heading(title), ui.weak(help)]);
                group(view, ui, out, &lessons, look);
            }
        });
    });
}

fn own_courses(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let mut courses = view.run.work().of_kind(ThingKind::Course);
    courses.sort_by_key(|listed| &listed.thing.name);
    for (listed, course) in courses
        .iter()
        .filter_map(|listed| Some((listed, listed.thing.course()?)))
    {
        let id = listed.id.to_string();
        let mut lessons = Vec::from_iter(
            view.catalogue()
                .lessons
                .iter()
                .filter(|lesson| lesson.home.course == id)
                .cloned(),
        );
        lessons.sort_by_key(|lesson| lesson.challenge.is_some());
        let files = course.folder(|id| view.run.work().files.get(id));
        let homeworks = checks_in(&files)
            .map(|(_, file)| file)
            .filter(|file| view.catalogue().homeworks.contains(file));
        let homeworks = Vec::from_iter(homeworks.map(|file| file.title()));
        ui.horizontal_wrapped(|ui| {
            ui.heading(excerpt(&listed.thing.name));
            if named(
                ui.button("Hand it out…"),
                &format!("Hand out {}", listed.thing.name),
            )
            .clicked()
            {
                out.push(Command::OpenDialog(Dialog::HandOut(listed.id)));
            }
            if !homeworks.is_empty() {
                ui.weak(format!(
                    "Homework, in Check my game: {}",
                    homeworks.join(", ")
                ));
            }
        });
        course
            .mistakes
            .iter()
            .take(MOST_MISTAKES)
            .for_each(|mistake| marked(ui, icons::WARNING, palette(ui).bad, mistake));
        group(view, ui, out, &lessons, TileStyle::Card);
    }
}

fn group(
    view: &LessonView,
    ui: &mut Ui,
    out: &mut Commands,
    lessons: &[Arc<Lesson>],
    look: TileStyle,
) {
    let room = ui.available_width() + SPACE;
    let columns = match look {
        TileStyle::Card => ((room / LEAST_CARD) as usize).clamp(1, 3),
        TileStyle::Row => ((room / LEAST_ROW) as usize).max(1),
    };
    let width = (room / columns as f32 - SPACE).floor();
    let height = match look {
        TileStyle::Card => (width * 0.5).min(160.0).round() + CAPTION,
        TileStyle::Row => ROW_HEIGHT,
    };
    let numbered = view.lessons();
    for row in lessons.chunks(columns) {
        ui.horizontal(|ui| {
            for lesson in row {
                let response = ui.allocate_response(vec2(width, height), Sense::click());
                let key = numbered
                    .iter()
                    .take(9)
                    .position(|it| it.id == lesson.id)
                    .map(|index| index + 1);
                if tile(view, ui, response, lesson, key, look).clicked() {
                    out.push(Command::Lesson(LessonCommand::OpenLesson(
                        lesson.id.clone(),
                        0,
                    )));
                }
            }
        });
    }
}

fn minutes(lesson: &Lesson) -> u32 {
    let mut parts: Vec<_> = lesson.steps.iter().filter_map(|step| step.part).collect();
    parts.dedup();
    match lesson.challenge {
        Some(_) if lesson.featured => Part::Challenge.minutes(),
        _ => parts.into_iter().map(Part::minutes).sum(),
    }
}

fn standing(view: &LessonView, lesson: &Lesson) -> Standing {
    let attempt = view.attempt(&lesson.id);
    let steps = lesson.steps.len();
    let seen = view.steps_seen(lesson);
    let badge = match (attempt.solved, attempt.saw_answer) {
        (true, false) => Some((icons::TICK, "Solved")),
        (true, true) => Some((icons::HINT, "Solved, with the answer shown")),
        _ if lesson.challenge.is_none() && seen == steps => Some((icons::TICK, "Every step seen")),
        _ => None,
    };
    let minutes = minutes(lesson);
    let facts = [
        (!lesson.number.is_empty()).then(|| lesson.number.clone()),
        (minutes > 0).then(|| format!("{minutes} min")),
        match seen {
            _ if lesson.challenge.is_some() => attempt.solved.then(|| "solved".into()),
            0 => Some(counted(steps, "step")),
            _ => Some(format!("{seen} of {}", counted(steps, "step"))),
        },
    ];
    Standing {
        badge,
        facts: Vec::from_iter(facts.into_iter().flatten()).join("  ·  "),
        share_seen: match lesson.challenge {
            Some(_) => 0.0,
            None => seen as f32 / steps as f32,
        },
    }
}

/// Each takes a play of its demonstration, so one repaint makes no more than one.
fn cover(ui: &Ui, lesson: &Arc<Lesson>) -> Option<Arc<Cover>> {
    type KeptCovers = (Vec<(Arc<Lesson>, Option<Arc<Cover>>)>, Option<u64>);
    remembering(ui, "covers", |(covers, last_made): &mut KeptCovers| {
        if let Some((_, cover)) = covers.iter().find(|kept| Arc::ptr_eq(&kept.0, lesson)) {
            return cover.clone();
        }
        ui.request_repaint();
        let now = ui.ctx().cumulative_frame_nr();
        if last_made.replace(now) == Some(now) {
            return None;
        }
        let cover = Cover::of(ui, &lesson.steps.first()?.demo).map(Arc::new);
        covers.push((lesson.clone(), cover.clone()));
        cover
    })
}

fn tile(
    view: &LessonView,
    ui: &Ui,
    response: Response,
    lesson: &Arc<Lesson>,
    key: Option<usize>,
    look: TileStyle,
) -> Response {
    let standing = standing(view, lesson);
    let name = match standing.badge {
        Some((_, meaning)) => format!("{}: {meaning}", lesson.title),
        None => lesson.title.clone(),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let place = response.rect;
    if !ui.is_rect_visible(place) {
        return response;
    }
    let colours = palette(ui);
    let (fill, edge) = match response.hovered() || response.has_focus() {
        true => (colours.tint, (2.0, colours.accent)),
        false => (colours.paper, (1.0, colours.edge)),
    };
    ui.painter().rect(place, 8, fill, edge, StrokeKind::Inside);
    let inside = place.shrink(5.0);
    let (picture, words) = match look {
        TileStyle::Card => inside.split_top_bottom_at_y(place.bottom() - CAPTION),
        TileStyle::Row => inside.split_left_right_at_x(inside.left() + inside.height() * 1.5),
    };
    ui.painter().rect_filled(picture, 0, colours.button);
    cover(ui, lesson).inspect(|cover| cover.paint(ui, picture));
    let title = key.map_or(lesson.title.clone(), |key| {
        format!("{key}  {}", lesson.title)
    });
    caption(ui, words.shrink2(vec2(6.0, 0.0)), &title, &standing, look);
    let bar = picture.with_min_y(picture.bottom() - 5.0);
    let seen = bar.with_max_x(bar.left() + bar.width() * standing.share_seen);
    if standing.share_seen > 0.0 {
        ui.painter().rect_filled(bar, 0, colours.button);
        ui.painter().rect_filled(seen, 0, colours.good);
    }
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    let Some((sign, meaning)) = standing.badge else {
        return response;
    };
    let at = picture.right_top() + vec2(-15.0, 15.0);
    let font = FontId::proportional(15.0);
    let painter = ui.painter();
    painter.circle(at, 12.0, colours.good, (1.5, colours.paper));
    painter.text(at, Align2::CENTER_CENTER, sign, font, colours.paper);
    response.on_hover_text(meaning)
}

fn caption(ui: &Ui, place: Rect, title: &str, standing: &Standing, look: TileStyle) {
    let colours = palette(ui);
    let painter = ui.painter_at(place);
    let write = |share: f32, text: &str, font, colour| {
        let at = place.lerp_inside([0.0, share]);
        let font = fitting(ui, text, font, place.width(), 10.0);
        painter.text(at, Align2::LEFT_CENTER, text, font, colour);
    };
    match look {
        TileStyle::Row => write(0.5, title, FontId::proportional(theme::BODY), colours.ink),
        TileStyle::Card => {
            write(0.35, title, theme::bold(18.0), colours.accent);
            write(
                0.8,
                &standing.facts,
                FontId::proportional(14.0),
                colours.soft,
            );
        }
    }
}
