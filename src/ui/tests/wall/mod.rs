//! Every step of every lesson and challenge, on a small screen and a large one.

mod faults;
mod planted;
mod raster;
mod sheets;
mod sight;

use app::LessonCommand;
use std::collections::BTreeSet;

use egui::{Context, Pos2, RawInput, Rect, Ui, Vec2, vec2};

use self::sheets::Sheets;
use self::sight::Painted;
use crate::ui::window::Window;
use app::{App, Command, Memory};
use course::sim::Feature;
use course::stage::{Catalogue, Overlay};

const SCREENS: [Vec2; 2] = [vec2(1024.0, 768.0), vec2(1920.0, 1080.0)];
const GAME_SHARE: f32 = 0.5;
const SHARE_IN_PLAY: f32 = 0.4;
/// Where a pupil reads or edits the whole program, that is the subject and the game stays in view.
const SHARE_BESIDE_CODE: f32 = 0.15;
/// The class is copying lines from the wall, and they take the room.
const SHARE_IN_A_TURN: f32 = 0.08;
const MOST_PRESSES: usize = 40;

/// One screen, with its own fonts and textures.
struct Wall {
    ctx: Context,
    pixels: Vec2,
    /// Where the picture has been so far.
    picture: Option<Rect>,
    sheets: Option<Sheets>,
    /// What the last look saw.
    shapes: Vec<egui::epaint::ClippedShape>,
}

impl Wall {
    fn new(pixels: Vec2) -> Self {
        let ctx = Context::default();
        ctx.enable_accesskit();
        crate::ui::theme::install(&ctx);
        Self {
            ctx,
            pixels,
            picture: None,
            sheets: None,
            shapes: Vec::new(),
        }
    }

    fn repaint(&mut self, mut show: impl FnMut(&mut Ui)) -> egui::FullOutput {
        let size = self.pixels / self.ctx.zoom_factor();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(0.0),
            ..Default::default()
        };
        let mut output = self.ctx.run_ui(input, &mut show);
        if let Some(sheets) = &mut self.sheets {
            sheets.raster.upload(&output.textures_delta);
        }
        output.textures_delta.clear();
        output
    }

    /// Repaints until the layout has settled. Time stands still.
    fn look(&mut self, window: &mut Window) -> Painted {
        for _ in 0..8 {
            let zoom = self.ctx.zoom_factor();
            let output = self.repaint(|ui| window.show(ui));
            let is_unsettled = output.platform_output.requested_discard()
                || output.platform_output.num_completed_passes > 1
                || self.ctx.cumulative_frame_nr() < 4
                || zoom != self.ctx.zoom_factor();
            if !is_unsettled {
                let sight = Painted::of(&self.ctx, &output);
                self.shapes = output.shapes;
                return sight;
            }
        }
        panic!("the layout never settles");
    }

    fn add_to_sheet(&mut self) {
        if let Some(sheets) = &mut self.sheets {
            sheets.add(&self.ctx, std::mem::take(&mut self.shapes));
        }
    }

    fn faults(&mut self, window: &mut Window) -> Vec<String> {
        // A listing scrolls in the repaint after the one that asks for it.
        if window
            .app
            .run()
            .guide
            .is_some_and(|guide| guide.is_hunting())
        {
            self.look(window);
        }
        let sight = self.look(window);
        let app = &window.app;
        let guide = app.lesson().and_then(|lesson| lesson.guide).unwrap();
        let step = &guide.step;
        let is_editing = app.run().guide.is_none();
        let is_about_code = is_editing || guide.is_hunting();
        let scrolling = match () {
            () if is_editing => sight.screen,
            () if guide.is_hunting() => sight
                .code
                .iter()
                .fold(Rect::NOTHING, |all, row| all | row.0),
            () => Rect::NOTHING,
        };
        let mut expected: Vec<&str> = Vec::new();
        expected.extend(step.task.is_none().then_some(&*step.say));
        for ask in step.ask.iter() {
            expected.push(&ask.text);
            expected.extend(ask.choices.iter().map(String::as_str));
        }
        let has_ended = guide.is_revealed() && app.run().playback().stop.is_none();
        expected.extend(has_ended.then_some(&*step.why));
        expected.extend(step.words.iter().map(|(_, meaning)| meaning.as_str()));
        let mut found = faults::clipped(&sight, scrolling);
        // The editor scrolls sideways too.
        found.retain(|fault| !(is_editing && fault.contains("\\ndef ")));
        found.extend(faults::missing(&sight, &expected));
        found.extend(faults::overlapping(&sight));
        found.extend(faults::covered(&sight));
        if !is_editing {
            found.extend(faults::unmarked(
                &sight,
                &app.run().playback().game().listing().text(),
            ));
        }
        if let Some(turn) = &step.turn {
            let lines = turn.additions.iter().flat_map(|addition| &addition.lines);
            // A long line may be broken at a comma.
            let mut wanted = Vec::from_iter(lines.flat_map(|(_, code)| code.trim().split(", ")));
            wanted.push(&turn.look_for);
            found.extend(faults::missing(&sight, &wanted));
            found.extend(faults::small(&sight, SHARE_IN_A_TURN));
        } else if is_about_code {
            found.extend(faults::small(&sight, SHARE_BESIDE_CODE));
            let listing = app.run().playback().game().listing();
            // Before the answer, places that are far apart cannot all be in sight.
            let first = guide.slip.first().map_or(0, |place| place.line());
            let is_due = |line: &usize| {
                !is_editing
                    && (*line < first + 14 || !guide.marked().is_empty() && app.layout().projector)
            };
            let is_elsewhere =
                app.run().playback().current_line().is_some() && guide.marked().is_empty();
            let slip = guide
                .slip
                .iter()
                .map(|place| place.line())
                .filter(is_due)
                .filter(|_| !is_elsewhere);
            found.extend(
                slip.filter_map(|line| faults::unseen(&sight, listing.lines[line].text.trim())),
            );
        } else if app.run().has_run && step.illustration.is_none() {
            found.extend(faults::small(&sight, GAME_SHARE));
            found.extend(match app.run().view().table {
                true => faults::missing(&sight, &["frame   "]).pop(),
                false => faults::plotless(&sight, &app.run().view().plot),
            });
            let picture = faults::picture(&sight);
            let first = *self.picture.get_or_insert(picture);
            let moved = first.min.distance(picture.min) + first.max.distance(picture.max);
            found.extend((moved > 0.5).then(|| "the picture has moved".into()));
        }
        found
    }
}

fn window(projector: bool) -> Window {
    let mut app = App::new(Box::new(Memory::default()), Catalogue::built_in());
    if projector {
        app.apply(Command::ToggleProjector);
    }
    Window::new(&Context::default(), app, drop)
}

/// Presses Next through one step, and stops to look after every press, with its run at the end.
fn each_press(window: &mut Window, id: &str, index: usize, mut look: impl FnMut(&mut Window)) {
    window
        .app
        .apply(Command::Lesson(LessonCommand::OpenLesson(id.into(), index)));
    for _ in 0..MOST_PRESSES {
        let guide = window.app.lesson().and_then(|lesson| lesson.guide);
        let Some(guide) = guide.filter(|guide| guide.lesson.id == id && guide.index == index)
        else {
            return;
        };
        if guide.is_revealed() && window.app.run().playback().stop.is_some() {
            window.app.apply(Command::SkipToEnd);
        }
        look(window);
        window.app.apply(Command::NextStep);
    }
    panic!("Next never leaves step {} of {id}", index + 1);
}

fn walk(projector: bool) {
    let mut window = window(projector);
    let name = if projector { "projector" } else { "desk" };
    let mut walls = SCREENS.map(|pixels| Wall {
        sheets: Sheets::if_asked(name, pixels),
        ..Wall::new(pixels)
    });
    let only = std::env::var("PLATLAB_LESSONS").ok();
    let is_wanted = |id: &str| (only.iter()).all(|only| only.split(',').any(|one| one == id));
    let mut found = BTreeSet::new();
    let lessons = window.app.catalogue().lessons.to_vec();
    let wanted = lessons.iter().filter(|lesson| is_wanted(&lesson.id));
    let every = testing::short_or_full(if only.is_some() { 1 } else { 4 }, 1);
    for lesson in wanted
        .skip(usize::from(projector && every > 1))
        .step_by(every)
    {
        for index in 0..lesson.steps.len() {
            // A sheet shows how a hunt opens, and how any other step ends.
            let mut is_on_sheet = false;
            each_press(&mut window, &lesson.id, index, |window| {
                for wall in &mut walls {
                    let place = format!("{} step {}, {} wide", lesson.id, index + 1, wall.pixels.x);
                    let faults = wall.faults(window).into_iter();
                    found.extend(faults.map(|fault| format!("{place}: {fault}")));
                }
                if !is_on_sheet
                    && window
                        .app
                        .run()
                        .guide
                        .is_some_and(|guide| guide.is_hunting())
                {
                    walls.iter_mut().for_each(Wall::add_to_sheet);
                    is_on_sheet = true;
                }
            });
            if !is_on_sheet {
                walls.iter_mut().for_each(Wall::add_to_sheet);
            }
        }
    }
    let sheets = walls.iter_mut().flat_map(|wall| &mut wall.sheets);
    sheets.for_each(Sheets::save);
    assert!(found.is_empty(), "\n{}", Vec::from_iter(found).join("\n"));
}

#[test]
fn every_step_can_be_read_on_a_projector() {
    walk(true);
}

#[test]
fn every_step_can_be_read_at_a_desk() {
    walk(false);
}

#[test]
fn all_of_the_card_is_in_sight_in_play_on_a_projector() {
    let mut found = Vec::new();
    for pixels in [SCREENS[0], vec2(1280.0, 720.0), SCREENS[1]] {
        let mut window = window(true);
        let mut wall = Wall {
            sheets: Sheets::if_asked("play", pixels),
            ..Wall::new(pixels)
        };
        for stage in window.app.catalogue().stages.clone() {
            window.app.apply(Command::PickStage(stage.id.clone()));
            window
                .app
                .apply(Command::SetConstants(vec![("MOVE_SPEED".into(), 7.0)]));
            (0..100).for_each(|_| window.app.apply(Command::FrameOn));
            wall.look(&mut window);
            let sight = wall.look(&mut window);
            wall.add_to_sheet();
            let run = window.app.run();
            let mut wanted =
                Vec::from_iter(["03", "04", "06", "11", "Pause when"].map(String::from));
            if run.layout().sliders {
                wanted.extend(run.sliders().into_iter().map(|slider| slider.name));
                wanted.push("Reset".into());
            }
            if stage.featured {
                wanted.extend(stage.new.iter().map(|feature| feature.to_string()));
            }
            if run.setup().has(Feature::Patrol) && run.view().show.contains(Overlay::Probes) {
                wanted.push("no floor".into());
            }
            let faults = [
                faults::clipped(&sight, Rect::NOTHING),
                faults::overlapping(&sight),
                faults::covered(&sight),
                faults::missing(&sight, &Vec::from_iter(wanted.iter().map(String::as_str))),
                faults::small(&sight, SHARE_IN_PLAY),
                Vec::from_iter(
                    run.view()
                        .plot
                        .iter()
                        .filter_map(|&series| faults::plotless(&sight, &[series])),
                ),
            ];
            found.extend(
                faults
                    .concat()
                    .iter()
                    .map(|fault| format!("{}, {} wide: {fault}", stage.id, pixels.x)),
            );
        }
        wall.sheets.iter_mut().for_each(Sheets::save);
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}
