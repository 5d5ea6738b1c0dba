//! Changes go into the work as steps, and the run follows the work.

use base::{names, numbers};
use course::learn::Material;
use course::sim::grid::{Map, Maze};
use course::sim::{Edit, Feature, Knob, Point, Setup, limits};
use course::timeline::State;

use crate::desk::view::Typed;
use crate::desk::{Desk, Gesture};
use crate::{App, Command, NumberBox, Request, Tone, Workbench};

/// After a key such as G has found no box, the number that follows it may take this long for each key.
const SECONDS_FOR_A_KEY: f64 = 3.0;
/// What can be typed into a slider of a pupil's own program.
const MOST_OWN_NUMBER: f64 = 1e9;

impl App {
    pub(crate) fn change_setup(
        &mut self,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        let (screen, desk) = self.open_mut();
        screen.change_setup(desk, label, gesture, setup)
    }

    pub(crate) fn follow_work(&mut self) {
        self.desk.fill_screens();
        self.follow_courses();
        let (screen, desk) = self.open_mut();
        screen.follow_work(desk);
        self.note_place();
    }

    /// Does this to the editor, if one is on show.
    pub(crate) fn in_editor<T>(
        &mut self,
        act: impl FnOnce(&mut Workbench, &mut Desk) -> T,
    ) -> Option<T> {
        let (screen, desk) = self.open_mut();
        Some(act(screen.workbench()?, desk))
    }

    pub(crate) fn change_teaching(
        &mut self,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Material),
    ) -> Result<(), String> {
        let mut setup = self.desk.viewer.setup.clone();
        if !self.run().can_teach && !setup.has(Feature::Learn) {
            return Ok(());
        }
        setup.teaching = setup.teaching.changed(change);
        self.change_setup(label, gesture, setup)
    }

    pub(crate) fn pick_leaf(&mut self, node: Option<usize>) {
        let teaching = self.run().teaching();
        let mut marked = teaching.examples.iter().zip(&teaching.model().outcomes);
        let first = marked.find(|(_, outcome)| Some(outcome.leaf) == node);
        let picked = first.map(|(example, _)| example.senses);
        self.desk.viewer.view.picked = picked;
        self.desk.viewer.view.shows_examples = picked.is_some();
    }

    pub(crate) fn focus_constant(&mut self, knob: Knob) {
        if !self.open().may_have_box_for(&self.desk, knob) {
            return self.refuse_constant(knob);
        }
        // A box that does take the keyboard keeps the number's keys from becoming commands.
        self.stray_number_until = Some((knob, self.desk.now + SECONDS_FOR_A_KEY));
        self.desk.layout.sliders = true;
        self.desk.request = Some(Request::FocusConstant(knob));
    }

    fn refuse_constant(&mut self, knob: Knob) {
        self.stray_number_until = Some((knob, self.desk.now + SECONDS_FOR_A_KEY));
        self.desk
            .say(Tone::Problem, &format!("There is no {knob} to type here."));
    }

    /// The keys of a number such as -0.25 are commands too, which nobody meant.
    pub(crate) fn is_stray_number(&mut self, command: &Command) -> bool {
        let is_of_a_number = matches!(
            command,
            Command::Digit(_) | Command::ToggleBlank | Command::SmallerText
        );
        let awaited = self.stray_number_until.take();
        let stray = awaited.filter(|(_, end)| self.desk.now < *end && is_of_a_number);
        stray
            .inspect(|(knob, _)| self.refuse_constant(*knob))
            .is_some()
    }

    pub(crate) fn release(&mut self) {
        if !self.play.is_taking_examples(&self.desk) {
            self.desk.work.history.close();
        }
        self.desk.viewer.playback.end_gesture();
        if std::mem::take(&mut self.desk.viewer.resume_on_release) {
            self.desk.viewer.playback.play();
        }
    }

    pub(crate) fn set_constants(&mut self, values: &[(String, f64)]) -> Result<(), String> {
        let set_all = |editor: &mut Workbench, desk: &mut Desk| {
            values
                .iter()
                .try_for_each(|(name, value)| editor.set_own_number(desk, name, *value))
        };
        if let Some(done) = self.in_editor(set_all) {
            return done;
        }
        if self.run().is_a_lessons_program() {
            return self.lessons.set_numbers(&mut self.desk, values);
        }
        let mut setup = self.desk.viewer.setup.clone();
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

    pub(crate) fn switch(&mut self, edit: Edit) -> Result<(), String> {
        let label = match edit {
            Edit::Feature(feature, _) => format!("switching {feature}"),
            Edit::Bug(bug, _) => format!("switching {bug}"),
            _ => "changing a brain".into(),
        };
        if let Edit::Brain(m, _) = edit {
            self.desk.viewer.view.follow(Some(m));
        }
        self.change_setup(
            &label,
            Gesture::Click,
            self.desk.viewer.setup.clone().edited(&[edit]),
        )
    }

    pub(crate) fn move_start(&mut self, start: Point) -> Result<(), String> {
        self.drag_to(
            "moving the start",
            Setup {
                start,
                ..self.desk.viewer.setup.clone()
            },
        )
    }

    pub(crate) fn move_skeleton(&mut self, index: usize, home: Point) -> Result<(), String> {
        let mut setup = self.desk.viewer.setup.clone();
        if let Some(skeleton) = setup.level.monsters.get_mut(index) {
            skeleton.home = home;
        }
        self.drag_to("moving a skeleton", setup)
    }

    /// Whoever is being dragged is shown at frame 0, under the pointer.
    fn drag_to(&mut self, label: &str, setup: Setup) -> Result<(), String> {
        self.desk.viewer.resume_on_release |= self.desk.viewer.playback.state() != State::Paused;
        self.change_setup(label, Gesture::Continuous, setup)?;
        self.desk.viewer.playback.seek(0);
        Ok(())
    }

    /// Goes on from where he stands, with a new map.
    pub(crate) fn set_map(&mut self, map: Map) -> Result<(), String> {
        let Some(game) = self.desk.viewer.playback.game().scene().dungeon() else {
            return Ok(());
        };
        let inside = [
            game.cell[0].clamp(0, map.width() - 1),
            game.cell[1].clamp(0, map.height() - 1),
        ];
        let setup = Setup {
            start: inside.map(f64::from),
            maze: Some(Maze { map }),
            ..self.desk.viewer.setup.clone()
        };
        self.change_setup("changing the map", Gesture::Continuous, setup)
    }

    pub(crate) fn type_map(&mut self, text: String) {
        let mistake = Map::parse(&text).and_then(|map| self.set_map(map)).err();
        self.desk.viewer.typed_map = self.desk.viewer.setup.maze.clone().map(|maze| Typed {
            text,
            mistake,
            about: maze.map,
        });
    }

    /// Takes the number that is being typed, or says why not.
    pub(crate) fn enter_number(&mut self) {
        let Some((number_box, text)) = self.desk.typed_number.take() else {
            return;
        };
        let name = match &number_box {
            NumberBox::Constant(name) => name.clone(),
            NumberBox::Row(_, knob) => knob.to_string(),
        };
        let most = if self.run().is_edited() || self.run().is_a_lessons_program() {
            MOST_OWN_NUMBER
        } else {
            limits::TUNING
        };
        let number = numbers::typed(&name, &text.replace(',', "."))
            .and_then(|number| limits::check(&name, number, most));
        let taken = number.and_then(|number| match number_box {
            NumberBox::Constant(name) => self.set_constants(&[(name, number)]),
            NumberBox::Row(id, knob) => {
                self.feel.set_row_constant(&mut self.desk, id, knob, number)
            }
        });
        self.desk.work.history.close();
        match taken {
            Ok(()) => {
                _ = self
                    .desk
                    .notice
                    .take_if(|notice| notice.tone == Tone::Refusal)
            }
            Err(cause) => self
                .desk
                .say(Tone::Refusal, &format!("{cause} It is left as it was.")),
        }
    }
}
