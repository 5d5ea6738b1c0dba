//! Changes go into the document as steps, and the run follows the document.

use super::view::Typed;
use super::{App, Command, NumberBox, Tone};
use crate::work::{Changes, Document, Screen, Step};
use base::names;
use base::numbers;
use course::sim::grid::{Map, Maze};
use course::sim::{Edit, Knob, Point, Setup, limits};
use course::timeline::{Pace, State, new_game};

/// What can be typed into a slider of a pupil's own program.
const MOST_OWN_NUMBER: f64 = 1e9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Click,
    /// A drag or typing, all of which is one step.
    Continuous,
}

impl App {
    /// The one way in which a command changes the document. The label finishes "Undone: …".
    pub(super) fn edit(
        &mut self,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Document),
    ) -> Result<(), String> {
        let mut document = self.document().clone();
        change(&mut document);
        document.check()?;
        let step = Step {
            label: label.into(),
            place: Some(self.place()),
        };
        self.history_mut()
            .change(step, document, gesture == Gesture::Continuous);
        self.follow_document();
        Ok(())
    }

    /// The lesson step's setup, with the map that the document keeps for it.
    pub(super) fn kept_lesson_setup(&self) -> Option<Setup> {
        let guide = self.lesson()?;
        let kept = guide
            .map_key()
            .and_then(|key| self.document().lesson_maps.get(&key));
        Some(kept.map_or_else(
            || guide.demo().setup.clone(),
            |kept| kept.applied_to(&guide.demo().setup),
        ))
    }

    /// The setup that the document gives this screen.
    pub(super) fn wanted_setup(&self) -> Setup {
        match self.screen {
            Screen::Play => self.as_driven(self.document().stage_setup(&self.stage)),
            Screen::Feel => self.document().feel.applied_to(&self.stage.setup),
            Screen::Level => self.document().level_setup(&self.stage.setup),
            Screen::Game | Screen::Class => self.setup.clone(),
            Screen::Lesson => match self.lesson().zip(self.kept_lesson_setup()) {
                Some((guide, kept)) => guide.what_if.applied_to(&kept),
                None => self.setup.clone(),
            },
        }
    }

    /// Puts a changed setup where this screen keeps it.
    pub(super) fn change_setup(
        &mut self,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        setup.check()?;
        let stage = self.stage.clone();
        let changes = Changes::between(self.usual_setup(), &setup);
        match self.screen {
            Screen::Play => self.edit(label, gesture, |document| {
                document.set_stage_setup(&stage, &setup)
            }),
            Screen::Feel => self.edit(label, gesture, |document| document.feel = changes),
            Screen::Level => self.edit(label, gesture, |document| document.set_level_setup(&setup)),
            Screen::Game | Screen::Class => Ok(()),
            Screen::Lesson => self.change_lesson_setup(label, gesture, changes),
        }
    }

    /// A painted map is the user's work. Anything else is a what-if.
    fn change_lesson_setup(
        &mut self,
        label: &str,
        gesture: Gesture,
        mut changes: Changes,
    ) -> Result<(), String> {
        // A program has numbers of its own.
        let Some(guide) = self
            .guide
            .as_mut()
            .filter(|guide| guide.demo().code.is_none())
        else {
            return Ok(());
        };
        let Some(key) = guide.map_key() else {
            guide.what_if = changes;
            self.follow_document();
            return Ok(());
        };
        let map = Changes {
            map: changes.map.take(),
            start: changes.start.take(),
            ..Changes::default()
        };
        guide.what_if = changes;
        self.edit(label, gesture, |document| {
            document.set_lesson_map(&key, map)
        })
    }

    /// Brings the run into line, whether a command, an undo or another window changed the document.
    pub(super) fn follow_document(&mut self) {
        if self.is_typing_turn && self.document().program.is_none() {
            return self.enter(Screen::Lesson);
        }
        if self.screen == Screen::Game {
            self.follow_attempt();
            return self.follow_program();
        }
        self.follow_examples();
        let wanted = self.wanted_setup();
        self.typed_map.take_if(|typed| {
            wanted
                .maze
                .as_ref()
                .is_none_or(|maze| maze.map != typed.about)
        });
        let draft = self.document().draft.clone();
        self.workshop.typed.take_if(|typed| typed.about != draft);
        if wanted == self.setup {
            return;
        }
        self.search = None;
        let old = std::mem::replace(&mut self.setup, wanted);
        self.relabel();
        if let Some(edits) = Edit::between(&old, &self.setup) {
            self.share_with_versus(&old, &edits);
            return self.playback.change(&edits);
        }
        let game = new_game(&self.setup);
        let is_held = self.is_drawing() || self.resume_on_release;
        if self.playback.state() == State::Paused && game.pace() == Pace::Frames && !is_held {
            return self.playback.replay_on(game);
        }
        self.playback.restart(game);
        if is_held {
            self.playback.pause();
        } else {
            self.playback.play();
        }
    }

    pub(super) fn release(&mut self) {
        if !self.is_taking_examples() {
            self.history_mut().close();
        }
        self.playback.end_gesture();
        if std::mem::take(&mut self.resume_on_release) {
            self.playback.play();
        }
    }

    pub(super) fn undo(&mut self) {
        if self.has_what_if() {
            return self.enter_step();
        }
        let step = self.history_mut().undo();
        self.recall_record(step.as_ref());
        self.show_step(step, "Undone");
    }

    pub(super) fn redo(&mut self) {
        let step = self.history_mut().redo();
        self.show_step(step, "Redone");
    }

    /// Goes to where the step was made, so that nothing changes out of sight.
    fn show_step(&mut self, step: Option<Step>, done: &str) {
        let Some(step) = step else { return };
        self.workshop.selected = None;
        if let Some(place) = step.place.filter(|place| !self.is_at(place)) {
            self.go_to_place(&place);
        }
        self.recall_disk();
        self.follow_attempt();
        self.reveal_change();
        self.tell(&format!("{done}: {}.", step.label));
    }

    /// Puts the setup back as the stage or step has it. A level stays, and only its tuning goes back.
    pub(super) fn reset(&mut self) -> Result<(), String> {
        if self.is_mending() {
            return self.start_challenge_again();
        }
        let before = self.document().clone();
        let mut usual = self.usual_setup().clone();
        if self.screen == Screen::Level {
            usual = before.draft.applied_to(&usual);
            usual.tuning = before.with_keeper(usual.tuning);
        }
        self.change_setup("Reset", Gesture::Click, usual)?;
        self.enter(self.chosen_screen());
        if *self.document() != before {
            self.offer(
                "Everything is back as it was.",
                Command::Undo.label(),
                Command::Undo,
            );
        }
        Ok(())
    }

    pub(super) fn set_constants(&mut self, values: &[(String, f64)]) -> Result<(), String> {
        if self.screen == Screen::Game {
            return values
                .iter()
                .try_for_each(|(name, value)| self.set_own_number(name, *value));
        }
        let mut setup = self.setup.clone();
        for (name, value) in values {
            setup.tuning.set(names::named("constant", name)?, *value);
        }
        let names: Vec<_> = values.iter().map(|(name, _)| name.as_str()).collect();
        self.change_setup(
            &format!("changing {}", names.join(" and ")),
            Gesture::Continuous,
            setup,
        )
    }

    pub(super) fn switch(&mut self, edit: Edit) -> Result<(), String> {
        let label = match edit {
            Edit::Feature(feature, _) => format!("switching {feature}"),
            Edit::Bug(bug, _) => format!("switching {bug}"),
            _ => "changing a brain".into(),
        };
        if let Edit::Brain(m, _) = edit {
            self.watch(Some(m));
        }
        self.change_setup(&label, Gesture::Click, self.setup.clone().edited(&[edit]))
    }

    pub(super) fn move_start(&mut self, start: Point) -> Result<(), String> {
        self.drag_to(
            "moving the start",
            Setup {
                start,
                ..self.setup.clone()
            },
        )
    }

    pub(super) fn move_skeleton(&mut self, index: usize, home: Point) -> Result<(), String> {
        let mut setup = self.setup.clone();
        if let Some(skeleton) = setup.level.monsters.get_mut(index) {
            skeleton.home = home;
        }
        self.drag_to("moving a skeleton", setup)
    }

    /// Whoever is being dragged is shown at frame 0, under the pointer.
    fn drag_to(&mut self, label: &str, setup: Setup) -> Result<(), String> {
        self.resume_on_release |= self.playback.state() != State::Paused;
        self.change_setup(label, Gesture::Continuous, setup)?;
        self.playback.seek(0);
        Ok(())
    }

    /// Goes on from where he stands, with a new map.
    pub(super) fn set_map(&mut self, map: Map) -> Result<(), String> {
        let Some(game) = self.playback.game().scene().dungeon() else {
            return Ok(());
        };
        let inside = [
            game.cell[0].clamp(0, map.width() - 1),
            game.cell[1].clamp(0, map.height() - 1),
        ];
        let setup = Setup {
            start: inside.map(f64::from),
            maze: Some(Maze { map }),
            ..self.setup.clone()
        };
        self.change_setup("changing the map", Gesture::Continuous, setup)
    }

    pub(super) fn type_map(&mut self, text: String) {
        let mistake = Map::parse(&text).and_then(|map| self.set_map(map)).err();
        self.typed_map = self.setup.maze.clone().map(|maze| Typed {
            text,
            mistake,
            about: maze.map,
        });
    }

    /// Takes the number that is being typed, or says why not.
    pub(super) fn enter_number(&mut self) {
        let Some((number_box, text)) = self.typed_number.take() else {
            return;
        };
        let name = match &number_box {
            NumberBox::Constant(name) => name.clone(),
            NumberBox::Row(_, knob) => knob.to_string(),
        };
        let most = if self.screen == Screen::Game {
            MOST_OWN_NUMBER
        } else {
            limits::TUNING
        };
        let number = numbers::typed(&name, &text.replace(',', "."))
            .and_then(|number| limits::check(&name, number, most));
        let taken = number.and_then(|number| match number_box {
            NumberBox::Constant(name) => self.set_constants(&[(name, number)]),
            NumberBox::Row(id, knob) => self.set_row_constant(id, knob, number),
        });
        self.history_mut().close();
        self.save_soon();
        match taken {
            Ok(()) => _ = self.notice.take_if(|notice| notice.tone == Tone::Refusal),
            Err(cause) => self.say(Tone::Refusal, &format!("{cause} It is left as it was.")),
        }
    }

    fn set_row_constant(&mut self, id: u32, knob: Knob, value: f64) -> Result<(), String> {
        self.edit_table(
            &format!("changing a row's {knob}"),
            Gesture::Click,
            |table| {
                if let Some(row) = table.row_mut(id) {
                    row.set(knob, value);
                }
            },
        )
    }
}
