//! The program's text, with what the run has to say about each line.

use std::collections::HashMap;

use egui::{Align, Button, Color32, Frame, Layout, Margin, RichText, Ui};

use crate::ui::code::{Editor, EditorAction, Look};
use crate::ui::controls::{Commands, command_item};
use crate::ui::icons;
use crate::ui::theme::{Palette, palette};
use crate::ui::widgets::{item, menu, named, strong};
use crate::ui::work;
use app::work::{GameFolder, ThingKind};
use app::{BenchView, Command, Dialog, FolderCommand, GameCommand, Sight};
use base::diff::Diff;
use base::prose::counted;
use base::prose::excerpt;
use course::sim::Series;
use inspect::debugger::{Moment, Ran, Spot, path};

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands, program: &GameFolder) {
    Frame::new()
        .inner_margin(Margin::symmetric(8, 5))
        .show(ui, |ui| header(bench, ui, out, program));
    if bench.state.shows_folder {
        return super::folder::show(bench, ui, out, program);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let state = bench.state;
    let text = program.text(&state.file);
    let page = state
        .sight
        .as_ref()
        .and_then(|sight| LinesNow::of(bench, sight, text));
    let colours = palette(ui);
    let look = |line: usize, code: &str| {
        let mut look = page
            .as_ref()
            .and_then(|page| page.look(bench, line, code, colours))
            .unwrap_or_default();
        let is_here = |file: &String, at: usize| *file == state.file && at == line;
        look.is_hinted |= state.marks.iter().any(|(file, at)| is_here(file, *at));
        if state
            .mistake
            .as_ref()
            .is_some_and(|fault| is_here(&fault.file, fault.line))
        {
            look = Look {
                is_trouble: true,
                ..Look::default()
            };
        }
        look
    };
    let editor = Editor {
        salt: &format!("{:?} {}", bench.id, state.file),
        text,
        files: &Vec::from_iter(program.paths()),
        other_texts: &Vec::from_iter(
            program
                .code
                .iter()
                .filter(|(name, _)| **name != state.file)
                .map(|(_, text)| text.as_str()),
        ),
        font_size: 14.0,
        look: &look,
        reveal: state.reveal,
        number_hint: "Pause on this line (F9)",
        note_hint: "Go to this line, and see why (F2)",
    };
    for action in editor.show(ui) {
        // Otherwise the keys that were meant for the game would be typed into the code.
        if matches!(action, EditorAction::ClickedLine(_)) && bench.run.playback().is_playing() {
            out.push(Command::PlayOrPause);
        }
        let command = match action {
            EditorAction::Typed(text) => Some(GameCommand::Type(text)),
            EditorAction::Refused(cause) => return out.push(Command::Refuse(cause)),
            EditorAction::ClickedNumber(line) => Some(GameCommand::ClickNumber(line)),
            EditorAction::ClickedLine(line) => page
                .as_ref()
                .and_then(|page| page.unrun(line))
                .map(GameCommand::WhyNot),
            EditorAction::ClickedNote(line) => page
                .as_ref()
                .and_then(|page| page.moment_of(line))
                .map(GameCommand::GoTo),
        };
        out.extend(command.map(Command::Game));
    }
}

fn header(bench: &BenchView, ui: &mut Ui, out: &mut Commands, program: &GameFolder) {
    let file = &bench.state.file;
    ui.horizontal(|ui| {
        let title =
            Button::new(RichText::new(format!("{} {}", excerpt(file), icons::DOWN)).monospace())
                .truncate();
        let files = |ui: &mut Ui| {
            for name in program.code.keys().filter(|_| program.code.len() > 1) {
                if item(ui, &format!("Show {name}")) {
                    out.push(Command::Game(GameCommand::ShowLine(name.clone(), 1)));
                }
            }
            for name in bench.other_programs() {
                if item(ui, &format!("Run {name} instead")) {
                    out.push(Command::RunFile(name.into()));
                }
            }
            command_item(ui, out, Command::AskForFiles);
            command_item(ui, out, Command::CopyCode);
            if !bench.state.is_challenge() {
                command_item(ui, out, Command::OpenDialog(Dialog::Versions));
                command_item(ui, out, Command::OpenDialog(Dialog::GiveAway));
                ui.separator();
                work::others(&bench.run, ThingKind::Game, ui, out);
            }
        };
        ui.scope(|ui| {
            let for_two_buttons = 7.5 * ui.text_style_height(&egui::TextStyle::Button);
            ui.set_max_width((ui.available_width() - for_two_buttons).max(for_two_buttons / 3.0));
            menu(ui, title, "Files", files);
        });
        if !bench.state.is_challenge() {
            let shows_folder = bench.state.shows_folder;
            let folder = ui.add(Button::new("Folder").selected(shows_folder));
            if folder
                .on_hover_text("Pictures, sounds and other files")
                .clicked()
            {
                out.push(Command::Game(GameCommand::Folder(FolderCommand::Show(
                    !shows_folder,
                ))));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let save = Command::Game(GameCommand::Save);
            let is_unsaved = program.has_unsaved() && program.home.is_some();
            let hint = if program.home.is_some() {
                "Your file changes only when you save (Ctrl+S)"
            } else {
                "It is safe in My work. This saves a copy as files (Ctrl+S)"
            };
            if named(
                ui.add(Button::new(save.label()).selected(is_unsaved)),
                save.label(),
            )
            .on_hover_text(hint)
            .clicked()
            {
                out.push(save);
            }
            if is_unsaved {
                ui.add(
                    egui::Label::new(RichText::new("changed").small().color(palette(ui).soft))
                        .truncate(),
                );
            }
            if let Some((_, game)) = bench
                .run
                .thing(ThingKind::Game)
                .filter(|_| !bench.state.is_challenge())
            {
                let name = egui::Label::new(strong(&game.name)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            }
        });
    });
}

/// The runs of one line in this frame.
struct Runs<'a> {
    /// The one whose values are shown.
    shown: &'a Ran,
    rank: (bool, bool),
    count: usize,
    held: usize,
    /// Of a `for` loop.
    rounds: usize,
}

/// The moment on show, by the editor's line numbers.
struct LinesNow<'a> {
    sight: &'a Sight,
    file: usize,
    /// From the editor's lines to those of the text that ran.
    moved: Diff,
    lines_that_ran: Vec<&'a str>,
    runs: HashMap<usize, Runs<'a>>,
}

impl<'a> LinesNow<'a> {
    fn of(bench: &BenchView, sight: &'a Sight, text: &str) -> Option<Self> {
        let state = bench.state;
        let file = sight.play.sources().index_of(&state.file)?;
        let mut runs: HashMap<usize, Runs> = HashMap::new();
        let step = sight.moment.step;
        let followed = state
            .followed
            .as_ref()
            .and_then(|followed| path::follow(sight.play.game(), followed));
        let so_far = sight
            .trace
            .runs_until(step)
            .filter(|ran| ran.spot.file == file && !bench.run.playback().is_playing());
        for ran in so_far {
            // At the end of a frame, a test that held says more than the last one, and so does the followed Actor.
            let is_about_him = followed.is_some_and(|actor| ran.touches(actor));
            let rank = if step.is_some() {
                (true, true)
            } else {
                (is_about_him, ran.outcome == Some(true))
            };
            let known = runs.entry(ran.spot.line).or_insert(Runs {
                shown: ran,
                rank,
                count: 0,
                held: 0,
                rounds: 0,
            });
            if rank >= known.rank && (step.is_some() || ran.note().is_some()) {
                known.shown = ran;
                known.rank = rank;
            }
            known.count += 1;
            known.rounds += usize::from(ran.is_loop && !ran.writes.is_empty());
            known.held += usize::from(ran.outcome == Some(true));
        }
        Some(Self {
            sight,
            file,
            moved: Diff::between(text, sight.play.sources().text(file)),
            lines_that_ran: sight.play.sources().text(file).lines().collect(),
            runs,
        })
    }

    fn spot(&self, line: usize) -> Option<Spot> {
        Some(Spot {
            file: self.file,
            line: self.moved.line(line)?,
        })
    }

    fn text_of(&self, spot: Spot) -> &'a str {
        self.lines_that_ran
            .get(spot.line - 1)
            .copied()
            .unwrap_or_default()
    }

    fn unrun(&self, line: usize) -> Option<Spot> {
        let spot = self.spot(line)?;
        self.sight
            .coverage
            .unrun_statement(spot, self.text_of(spot))
    }

    fn moment_of(&self, line: usize) -> Option<Moment> {
        let step = self.runs.get(&self.spot(line)?.line)?.shown.last_step;
        Some(Moment {
            step: Some(step),
            ..self.sight.moment
        })
    }

    fn look(&self, bench: &BenchView, line: usize, code: &str, colours: &Palette) -> Option<Look> {
        let sight = self.sight;
        // A line that has been retyped is not the one that ran.
        let spot = self.spot(line).filter(|&spot| self.text_of(spot) == code)?;
        let crash = sight
            .play
            .fault()
            .filter(|fault| fault.file == bench.state.file && fault.line == spot.line);
        if crash.is_some() {
            let is_asking = sight.play.question().is_some();
            return Some(Look {
                is_trouble: !is_asking,
                is_current: is_asking,
                ..Look::default()
            });
        }
        let is_current = sight
            .moment
            .step
            .and_then(|step| sight.trace.ran(step))
            .is_some_and(|ran| ran.spot == spot);
        let is_meant = bench
            .state
            .answer
            .as_ref()
            .is_some_and(|answer| answer.spot == Some(spot));
        let is_unfinished = is_current
            && sight
                .moment
                .step
                .is_some_and(|step| sight.trace.goes_in(step));
        Some(Look {
            is_current,
            is_hinted: is_meant,
            stops_here: bench.run.playback().breakpoints.contains(&spot.into()),
            is_dim: sight.moment.frame > 0 && self.unrun(line).is_some(),
            note: self
                .runs
                .get(&spot.line)
                .filter(|_| !is_unfinished)
                .and_then(|runs| note(runs, sight.moment, colours)),
            ..Look::default()
        })
    }
}

fn note(runs: &Runs, moment: Moment, colours: &Palette) -> Option<(String, Color32)> {
    let ran = runs.shown;
    let text = match ran.outcome {
        Some(_) if moment.step.is_none() && runs.count > 1 && runs.held > 0 => {
            format!("True {} of {}", runs.held, runs.count)
        }
        None if runs.rounds > 0 && moment.step.is_none() => counted(runs.rounds, "time"),
        _ => ran.note()?,
    };
    let kind = ran.writes.last().map(|write| Series::kind_of(&write.label));
    let colour = match (ran.outcome, kind.flatten()) {
        (Some(true), _) => colours.good,
        (None, Some(kind)) => colours.series(kind),
        _ => colours.soft,
    };
    Some((text, colour))
}
