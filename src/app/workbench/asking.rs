//! Stepping over calls, and the questions "why?" and "why not?".

use std::task::Poll;

use super::command::{Asked, Tab};
use super::state::{Answer, OpenQuestion};
use crate::Workbench;
use crate::desk::Desk;
use base::diff::Diff;
use course::listing::LineId;
use course::sim::{Point, Series};
use inspect::debugger::{Found, Moment, Past, PastSearch, Spot, Tick, Wanted, path, why_not};
use pgzero::box_of;
use python::Target;

impl Workbench {
    pub(super) fn forget_questions(&mut self) {
        self.answer = None;
        self.search = None;
        self.way_back.clear();
    }

    pub(crate) fn go_to_moment(&mut self, desk: &mut Desk, moment: Moment) {
        desk.viewer.playback.seek_line(moment.frame, moment.step);
    }

    pub(crate) fn step_over(&mut self, desk: &mut Desk, forward: bool) {
        let Moment { frame, step } = self.moment(desk);
        let trace = desk.viewer.playback.run().trace(frame);
        match step.and_then(|step| {
            if forward {
                trace.step_over(step)
            } else {
                trace.step_back_over(step)
            }
        }) {
            Some(step) => desk.viewer.playback.seek_line(frame, Some(step)),
            None => {
                desk.layout.code = true;
                desk.viewer.step_line(forward)
            }
        }
    }

    /// The line of the running text that a line in the editor is.
    fn running_spot(&self, desk: &Desk, line: usize) -> Option<Spot> {
        let sources = self.sight.as_ref()?.play.sources();
        let file = sources.index_of(&self.file)?;
        let moved = Diff::between(self.program(desk)?.text(&self.file), sources.text(file));
        Some(Spot {
            file,
            line: moved.line(line)?,
        })
    }

    /// Pauses whenever the line runs. Paused already, it goes to the line's run in this frame.
    pub(crate) fn click_number(&mut self, desk: &mut Desk, line: usize) {
        let Some((spot, sight)) = self.running_spot(desk, line).zip(self.sight.as_ref()) else {
            return;
        };
        let Some(spot) = sight
            .coverage
            .statement(spot, sight.play.sources().line(spot))
        else {
            return;
        };
        let id = LineId::from(spot);
        if desk.viewer.playback.breakpoints.contains(&id) {
            return desk
                .viewer
                .playback
                .breakpoints
                .retain(|&other| other != id);
        }
        let step_in = |frame| {
            let trace = desk.viewer.playback.run().trace(frame);
            let step = trace.runs.iter().find(|ran| ran.spot == spot)?;
            Some((
                Moment {
                    frame,
                    step: Some(step.last_step),
                },
                step.depth == 0,
            ))
        };
        match (step_in(0), step_in(desk.viewer.playback.frame())) {
            // The top level never runs again, so there is nothing to wait for.
            (Some((moment, true)), _) => self.go_to_moment(desk, moment),
            (_, here) => {
                desk.viewer.playback.breakpoints.push(id);
                here.into_iter()
                    .for_each(|(moment, _)| self.go_to_moment(desk, moment));
            }
        }
    }

    fn answer(&mut self, desk: &mut Desk, words: String) -> &mut Answer {
        let answer = Answer {
            shown_at: self.moment(desk),
            words,
            spot: None,
            example: None,
            link: None,
        };
        self.answer.insert(answer)
    }

    pub(crate) fn follow_link(&mut self, desk: &mut Desk, moment: Moment, words: String) {
        self.way_back.push(self.moment(desk));
        self.go_to_moment(desk, moment);
        self.answer(desk, words);
    }

    pub(crate) fn go_back(&mut self, desk: &mut Desk) {
        if let Some(moment) = self.way_back.pop() {
            self.go_to_moment(desk, moment);
            self.answer(desk, String::new());
        }
    }

    pub(crate) fn close_answer(&mut self, desk: &mut Desk) {
        if self.answer.is_none() && self.search.is_none() || self.can_go_back() {
            desk.viewer.playback.seek(desk.viewer.playback.frame());
        }
        self.forget_questions();
    }

    pub(crate) fn ask_why(
        &mut self,
        desk: &mut Desk,
        Asked {
            label,
            target,
            moment,
            tick,
        }: Asked,
    ) {
        desk.viewer.playback.pause();
        let is_key = |owner| {
            self.sight.as_ref().is_some_and(|sight| {
                let machine = sight.play.game().machine();
                machine.holds(owner) && machine.type_name(owner) == "Keyboard"
            })
        };
        match target {
            Target::Attribute(owner, _) if is_key(owner) => {
                self.answer(
                    desk,
                    format!("{label} is True while that key is held down. No line sets it."),
                );
            }
            Target::Local(_) => {
                let trace = desk.viewer.playback.run().trace(moment.frame);
                let source = moment
                    .step
                    .and_then(|step| trace.source_of_local(step, target, tick));
                let is_passed = source == moment.step.and_then(|step| trace.ran(step)?.caller);
                match source {
                    Some(step) => {
                        let words = format!(
                            "{label} was {} here.",
                            if is_passed {
                                "passed in by the call"
                            } else {
                                "set"
                            }
                        );
                        self.follow_link(
                            desk,
                            Moment {
                                step: Some(step),
                                ..moment
                            },
                            words,
                        );
                    }
                    None => _ = self.answer(desk, format!("Pygame Zero passed {label} in.")),
                }
            }
            _ => {
                self.search = Some((
                    PastSearch::new(Wanted::Change(target), moment.frame, tick),
                    OpenQuestion::Why(label),
                ))
            }
        }
        self.answer_on(desk);
    }

    pub(crate) fn ask_why_not(&mut self, desk: &mut Desk, spot: Spot) {
        desk.viewer.playback.pause();
        self.search = None;
        let Some((last, sight)) = desk
            .viewer
            .playback
            .run()
            .furthest()
            .scene()
            .program()
            .zip(self.sight.as_ref())
        else {
            return;
        };
        if !sight.play.is_same_build(last) {
            return;
        }
        let last_frame = last.frame().min(desk.viewer.playback.run().last_frame());
        let obstacle = why_not(last, &sight.coverage, spot);
        let words = format!("Line {} has never run. {}", spot.line, obstacle.words);
        let ran = obstacle.spot.filter(|&spot| sight.coverage.has_run(spot));
        self.answer(desk, words).spot = obstacle.spot;
        if let Some(spot) = ran {
            let search = PastSearch::new(Wanted::Line(spot), last_frame, Tick::MAX);
            self.search = Some((search, OpenQuestion::WhyNot));
            self.answer_on(desk);
        }
    }

    pub(crate) fn go_to_print(&mut self, desk: &mut Desk, index: usize) {
        let last = desk.viewer.playback.run().furthest().scene().program();
        let Some((frame, spot)) = last
            .and_then(|last| last.console().get(index))
            .map(|entry| (entry.frame, entry.spot))
        else {
            return;
        };
        let console = last.map(|last| last.console());
        let earlier = (0..index)
            .rev()
            .map_while(|index| console?.get(index).filter(|entry| entry.frame == frame));
        let nth = earlier.filter(|entry| entry.spot == spot).count();
        let trace = desk.viewer.playback.run().trace(frame);
        let runs = || trace.runs.iter().filter(|ran| Some(ran.spot) == spot);
        let step = runs()
            .nth(nth)
            .or(runs().next_back())
            .map(|ran| ran.last_step);
        self.go_to_moment(desk, Moment { frame, step });
    }

    /// Does a slice of the search for an answer.
    pub(super) fn answer_on(&mut self, desk: &mut Desk) {
        let Some((mut search, question)) =
            self.search.take_if(|_| !desk.viewer.playback.is_stale())
        else {
            return;
        };
        if desk.viewer.playback.is_playing() {
            return;
        }
        let Poll::Ready(found) = search.advance(desk.viewer.playback.run()) else {
            self.search = Some((search, question));
            return;
        };
        match question {
            OpenQuestion::Why(label) => self.explain(desk, &label, found),
            OpenQuestion::WhyNot => self.give_example(desk, found),
        }
    }

    fn explain(&mut self, desk: &mut Desk, label: &str, found: Found) {
        match found {
            Found::At { moment, set_again } => {
                let words = match moment.step {
                    Some(_) if moment.frame == 0 => {
                        format!("{label} was set here, before the game began.")
                    }
                    Some(_) => format!("{label} last changed here, in frame {}.", moment.frame),
                    None => format!(
                        "{label} last changed in frame {}. Pygame Zero did it, and not one of your lines.",
                        moment.frame
                    ),
                };
                let link = set_again.and_then(|again| {
                    let line = desk
                        .viewer
                        .playback
                        .run()
                        .trace(again.frame)
                        .ran(again.step?)?
                        .spot
                        .line;
                    Some((
                        format!("Since then, line {line} has set it to the same value"),
                        again,
                    ))
                });
                self.follow_link(desk, moment, words);
                self.answer
                    .iter_mut()
                    .for_each(|answer| answer.link = link.clone());
            }
            Found::Nothing => {
                _ = self.answer(
                    desk,
                    format!("platlab cannot find a line of yours that set {label}."),
                )
            }
            Found::NotSure(frame) => {
                _ = self.answer(
                    desk,
                    format!("Not sure: frame {frame} is too long to look through for {label}."),
                )
            }
        }
    }

    /// Shows a run of the line that is in the way.
    fn give_example(&mut self, desk: &mut Desk, found: Found) {
        if let (Found::At { moment, .. }, Some(answer)) = (found, &mut self.answer) {
            let trace = desk.viewer.playback.run().trace(moment.frame);
            let step = moment
                .step
                .and_then(|step| trace.ran(step))
                .map(|ran| ran.last_step);
            answer.example = Some((Moment { step, ..moment }, trace));
        }
    }

    pub(crate) fn pick_actor(&mut self, desk: &mut Desk, point: Point) {
        let Some(sight) = &self.sight else {
            return;
        };
        let Some(actor) = sight.view.actor_at(point) else {
            return;
        };
        match path::to(sight.play.game(), actor.value) {
            Some(path) => self.browse(desk, path),
            None => desk.tell("No variable leads to this Actor just now."),
        }
    }

    pub(crate) fn browse(&mut self, desk: &mut Desk, path: String) {
        let game = self.sight.as_ref().map(|sight| sight.play.game());
        if game
            .and_then(|game| box_of(game.machine(), path::follow(game, &path)?))
            .is_some()
        {
            self.followed = Some(path.clone());
        }
        self.browsed = path;
        self.tab = Tab::Values;
        desk.layout.sliders = true;
    }

    pub(crate) fn plot_path(&mut self, desk: &mut Desk, path: &str) {
        desk.viewer.view.plot = vec![Series::at_path(path)];
    }
}
