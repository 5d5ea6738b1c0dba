//! Stepping over calls, and the questions "why?" and "why not?".

use std::task::Poll;

use super::command::{Asked, Tab};
use super::state::{Answer, Question};
use crate::App;
use course::listing::LineId;
use course::sim::{Point, Series};
use inspect::debugger::typing::Moved;
use inspect::debugger::{Found, Moment, Past, Search, Spot, Tick, Wanted, path, why_not};
use pgzero::box_of;
use python::Target;

impl App {
    pub(super) fn forget_questions(&mut self) {
        self.my_game.answer = None;
        self.my_game.search = None;
        self.my_game.way_back.clear();
    }

    pub(crate) fn go_to_moment(&mut self, moment: Moment) {
        self.playback.seek_line(moment.frame, moment.step);
    }

    pub(crate) fn step_over(&mut self, forward: bool) {
        let Moment { frame, step } = self.moment();
        let trace = self.playback.run().trace(frame);
        match step.and_then(|step| {
            if forward {
                trace.step_over(step)
            } else {
                trace.step_back_over(step)
            }
        }) {
            Some(step) => self.playback.seek_line(frame, Some(step)),
            None => self.step_line(forward),
        }
    }

    /// The line of the running text that a line in the editor is.
    pub fn running_spot(&self, line: usize) -> Option<Spot> {
        let sources = self.my_game.sight.as_ref()?.play.sources();
        let file = sources.index_of(&self.my_game.file)?;
        let moved = Moved::between(self.program()?.text(&self.my_game.file), sources.text(file));
        Some(Spot {
            file,
            line: moved.line(line)?,
        })
    }

    /// Pauses whenever the line runs. Paused already, it goes to the line's run in this frame.
    pub(crate) fn click_number(&mut self, line: usize) {
        let Some((spot, sight)) = self.running_spot(line).zip(self.my_game.sight.as_ref()) else {
            return;
        };
        let Some(spot) = sight
            .coverage
            .statement(spot, sight.play.sources().line(spot))
        else {
            return;
        };
        let id = LineId::from(spot);
        if self.playback.breakpoints.contains(&id) {
            return self.playback.breakpoints.retain(|&other| other != id);
        }
        let step_in = |frame| {
            let trace = self.playback.run().trace(frame);
            let step = trace.runs.iter().find(|ran| ran.spot == spot)?;
            Some((
                Moment {
                    frame,
                    step: Some(step.last_step),
                },
                step.depth == 0,
            ))
        };
        match (step_in(0), step_in(self.playback.frame())) {
            // The top level never runs again, so there is nothing to wait for.
            (Some((moment, true)), _) => self.go_to_moment(moment),
            (_, here) => {
                self.playback.breakpoints.push(id);
                here.into_iter()
                    .for_each(|(moment, _)| self.go_to_moment(moment));
            }
        }
    }

    fn answer(&mut self, words: String) -> &mut Answer {
        let answer = Answer {
            shown_at: self.moment(),
            words,
            spot: None,
            example: None,
            link: None,
        };
        self.my_game.answer.insert(answer)
    }

    pub(crate) fn follow_link(&mut self, moment: Moment, words: String) {
        self.my_game.way_back.push(self.moment());
        self.go_to_moment(moment);
        self.answer(words);
    }

    pub(crate) fn go_back(&mut self) {
        if let Some(moment) = self.my_game.way_back.pop() {
            self.go_to_moment(moment);
            self.answer(String::new());
        }
    }

    pub(crate) fn close_answer(&mut self) {
        if self.my_game.answer.is_none() && self.my_game.search.is_none()
            || self.my_game.can_go_back()
        {
            self.playback.seek(self.playback.frame());
        }
        self.forget_questions();
    }

    pub(crate) fn ask_why(
        &mut self,
        Asked {
            label,
            target,
            moment,
            tick,
        }: Asked,
    ) {
        self.playback.pause();
        let is_key = |owner| {
            self.my_game.sight.as_ref().is_some_and(|sight| {
                let machine = sight.play.game().machine();
                machine.holds(owner) && machine.type_name(owner) == "Keyboard"
            })
        };
        match target {
            Target::Attribute(owner, _) if is_key(owner) => {
                self.answer(format!(
                    "{label} is True while that key is held down. No line sets it."
                ));
            }
            Target::Local(_) => {
                let trace = self.playback.run().trace(moment.frame);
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
                            Moment {
                                step: Some(step),
                                ..moment
                            },
                            words,
                        );
                    }
                    None => _ = self.answer(format!("Pygame Zero passed {label} in.")),
                }
            }
            _ => {
                self.my_game.search = Some((
                    Search::new(Wanted::Change(target), moment.frame, tick),
                    Question::Why(label),
                ))
            }
        }
        self.answer_on();
    }

    pub(crate) fn ask_why_not(&mut self, spot: Spot) {
        self.playback.pause();
        self.my_game.search = None;
        let Some((last, sight)) = self
            .playback
            .run()
            .furthest()
            .scene()
            .own()
            .zip(self.my_game.sight.as_ref())
        else {
            return;
        };
        if !sight.play.is_same_build(last) {
            return;
        }
        let last_frame = last.frame().min(self.playback.run().last_frame());
        let obstacle = why_not(last, &sight.coverage, spot);
        let words = format!("Line {} has never run. {}", spot.line, obstacle.words);
        let ran = obstacle.spot.filter(|&spot| sight.coverage.has_run(spot));
        self.answer(words).spot = obstacle.spot;
        if let Some(spot) = ran {
            let search = Search::new(Wanted::Line(spot), last_frame, Tick::MAX);
            self.my_game.search = Some((search, Question::WhyNot));
            self.answer_on();
        }
    }

    pub(crate) fn go_to_print(&mut self, index: usize) {
        let last = self.playback.run().furthest().scene().own();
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
        let trace = self.playback.run().trace(frame);
        let runs = || trace.runs.iter().filter(|ran| Some(ran.spot) == spot);
        let step = runs()
            .nth(nth)
            .or(runs().next_back())
            .map(|ran| ran.last_step);
        self.go_to_moment(Moment { frame, step });
    }

    /// Does a slice of the search for an answer.
    pub(super) fn answer_on(&mut self) {
        let Some((mut search, question)) =
            self.my_game.search.take_if(|_| !self.playback.is_stale())
        else {
            return;
        };
        if self.playback.is_playing() {
            return;
        }
        let Poll::Ready(found) = search.advance(self.playback.run()) else {
            self.my_game.search = Some((search, question));
            return;
        };
        match question {
            Question::Why(label) => self.explain(&label, found),
            Question::WhyNot => self.give_example(found),
        }
    }

    fn explain(&mut self, label: &str, found: Found) {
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
                    let line = self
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
                self.follow_link(moment, words);
                self.my_game
                    .answer
                    .iter_mut()
                    .for_each(|answer| answer.link = link.clone());
            }
            Found::Nothing => {
                _ = self.answer(format!(
                    "platlab cannot find a line of yours that set {label}."
                ))
            }
            Found::NotSure(frame) => {
                _ = self.answer(format!(
                    "Not sure: frame {frame} is too long to look through for {label}."
                ))
            }
        }
    }

    /// Shows a run of the line that is in the way.
    fn give_example(&mut self, found: Found) {
        if let (Found::At { moment, .. }, Some(answer)) = (found, &mut self.my_game.answer) {
            let trace = self.playback.run().trace(moment.frame);
            let step = moment
                .step
                .and_then(|step| trace.ran(step))
                .map(|ran| ran.last_step);
            answer.example = Some((Moment { step, ..moment }, trace));
        }
    }

    pub(crate) fn pick_actor(&mut self, point: Point) {
        let Some(sight) = &self.my_game.sight else {
            return;
        };
        let Some(actor) = sight.view.actor_at(point) else {
            return;
        };
        match path::to(sight.play.game(), actor.value) {
            Some(path) => self.browse(path),
            None => self.tell("No variable leads to this Actor just now."),
        }
    }

    pub(crate) fn browse(&mut self, path: String) {
        let game = self.my_game.sight.as_ref().map(|sight| sight.play.game());
        if game
            .and_then(|game| box_of(game.machine(), path::follow(game, &path)?))
            .is_some()
        {
            self.my_game.followed = Some(path.clone());
        }
        self.my_game.browsed = path;
        self.my_game.tab = Tab::Values;
        self.layout.sliders = true;
    }

    pub(crate) fn plot_path(&mut self, path: &str) {
        self.view.plot = vec![Series::at_path(path)];
    }
}
