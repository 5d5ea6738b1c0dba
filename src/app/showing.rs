//! What the panels of a run read: the picture, the code, the plots, the sliders and the transport.

use course::sim::Setup;
use course::sim::grid::Map;
use course::stage::Stage;
use course::timeline::{Event, Events, LineRun, Playback};
use inspect::why::Oddity;

use crate::desk::Desk;
use crate::desk::view::{Layout, Panels, Typed, View};
use crate::screens::lesson::guide::Guide;
use crate::screens::play::drive::Drive;
use crate::work::{Changes, Id, MyWork, Settings, Thing, ThingKind};
use crate::{Command, NumberBox, Slider};

/// A run, with what its screen allows.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub(crate) desk: &'a Desk,
    /// The lesson whose demonstration this is.
    pub guide: Option<&'a Guide>,
    pub(crate) drive: Option<&'a Drive>,
    /// There is a game with a timeline on the screen.
    pub has_run: bool,
    /// There is a panel of sliders to open and close.
    pub has_sliders: bool,
    /// Features and bugs can be switched, and runs compared.
    pub has_switches: bool,
    /// The stage's own features stand in the open.
    pub has_stage_switches: bool,
    /// The player, the skeletons and the walls can be dragged.
    pub allows_dragging: bool,
    /// The skeletons go by the user's own examples, and not by a lesson's or a stage's.
    pub can_teach: bool,
    /// What Reset puts back, where it has a button.
    pub resets: Option<&'static str>,
    /// What it goes back to, where that is not the stage's or the step's.
    pub(crate) usual: Option<&'a Setup>,
    /// In a pupil's own recording.
    pub oddities: &'a [Oddity],
}

impl<'a> Showing<'a> {
    pub(crate) fn of(desk: &'a Desk) -> Self {
        Self {
            desk,
            guide: None,
            drive: None,
            has_run: true,
            has_sliders: true,
            has_switches: true,
            has_stage_switches: false,
            allows_dragging: true,
            can_teach: false,
            resets: None,
            usual: None,
            oddities: &[],
        }
    }

    pub fn playback(&self) -> &'a Playback {
        &self.desk.viewer.playback
    }

    pub fn view(&self) -> &'a View {
        &self.desk.viewer.view
    }

    pub fn layout(&self) -> &'a Layout {
        &self.desk.layout
    }

    pub fn settings(&self) -> Settings {
        self.desk.settings()
    }

    pub fn catalogue(&self) -> &'a course::stage::Catalogue {
        &self.desk.catalogue
    }

    /// The courses' homeworks, and those in the folders of the user's own games.
    pub fn homeworks(&self) -> Vec<inspect::checks::ChecksFile> {
        let mut all = self.catalogue().homeworks.clone();
        let games = self
            .work()
            .of_kind(ThingKind::Game)
            .into_iter()
            .filter(|listed| listed.thing.from.is_empty());
        for file in games
            .filter_map(|listed| listed.thing.game())
            .flat_map(|game| game.homeworks())
        {
            if !all.contains(&file) {
                all.push(file);
            }
        }
        all
    }

    pub fn can_write_pages(&self) -> bool {
        self.desk.host.is_a_page()
    }

    pub fn work(&self) -> &'a MyWork {
        &self.desk.work
    }

    /// The one of this kind that its screen shows.
    pub fn thing(&self, kind: ThingKind) -> Option<(Id, &'a Thing)> {
        self.desk.id_of(kind).zip(self.desk.thing(kind))
    }

    pub fn stage(&self) -> &'a Stage {
        &self.desk.viewer.stage
    }

    /// The setup as the user last left it, wherever the playhead is.
    pub fn setup(&self) -> &'a Setup {
        &self.desk.viewer.setup
    }

    /// The setup that Reset goes back to.
    pub fn usual_setup(&self) -> &'a Setup {
        let of_step = self.guide.map(|guide| &guide.demo().setup);
        self.usual.or(of_step).unwrap_or(&self.stage().setup)
    }

    /// Whether Reset would change anything. It leaves the user's examples alone.
    pub fn is_setup_changed(&self) -> bool {
        match self.can_teach {
            true => !Changes::between(self.usual_setup(), self.setup()).is_empty(),
            false => {
                self.setup() != self.usual_setup() || self.guide.is_some_and(Guide::has_what_if)
            }
        }
    }

    pub fn is_a_lessons_program(&self) -> bool {
        self.guide.is_some_and(|guide| guide.demo().code.is_some())
    }

    /// The course's constants, or those of a step's program.
    pub fn sliders(&self) -> Vec<Slider> {
        if let Some(guide) = self.guide.filter(|_| self.is_a_lessons_program()) {
            return guide.sliders.clone();
        }
        let playback = self.playback();
        // A replay that is catching up still shows the run from before the change.
        let shown = if playback.is_stale() {
            playback.latest()
        } else {
            playback.game()
        };
        let setups = playback.latest().setup().zip(shown.setup());
        setups.map_or(Vec::new(), |(now, then)| {
            Slider::all_of(&now, self.usual_setup(), &then)
        })
    }

    /// The lines of this frame that have run. While the class predicts, their values would give the answer away.
    pub fn lines_so_far(&self) -> &'a [LineRun] {
        match self.guide.is_none_or(Guide::is_revealed) {
            true => self.playback().lines_so_far(),
            false => &[],
        }
    }

    pub fn typed_number(&self, number_box: &NumberBox) -> Option<&'a str> {
        self.desk.typed_number(number_box)
    }

    pub fn typed_map(&self) -> Option<&'a Typed<Map>> {
        self.desk.viewer.typed_map.as_ref()
    }

    /// The run is of the program in an editor.
    pub fn is_edited(&self) -> bool {
        self.layout().panels == Panels::Editor
    }

    /// A challenge is open, so anything that names the cause would give its answer away.
    pub fn in_challenge(&self) -> bool {
        self.guide.is_some_and(|guide| guide.challenge().is_some())
    }

    /// Whether a command about the run would do anything now. Its button is greyed if not.
    pub fn can(&self, command: &Command) -> bool {
        let has_past = self.playback().frame() > 0;
        match command {
            Command::FrameBack => has_past,
            Command::LineBack => has_past || self.is_edited(),
            Command::EventBack => self.desk.viewer.event_frame(false).is_some(),
            Command::EventOn => self.desk.viewer.event_frame(true).is_some(),
            Command::ToggleSliders => self.has_sliders,
            Command::FirstDifference => self.guide.is_none_or(Guide::allows_first_difference),
            _ => true,
        }
    }

    /// The line of the event that the paused game names. It is never about a skeleton other than the followed one.
    pub fn named_event(&self) -> Option<&'a LineRun> {
        if self.playback().is_playing() {
            return None;
        }
        let who = self
            .playback()
            .current_line()
            .and_then(|line| line.who)
            .or(self.view().watch);
        let begun = self.playback().run().events_at(self.playback().frame());
        let lines = || {
            self.playback()
                .lines_so_far()
                .iter()
                .filter(move |line| line.concerns(who))
        };
        let event =
            Event::foremost(lines().filter_map(|line| line.event).collect::<Events>() & begun)?;
        lines().find(|line| line.event == Some(event))
    }

    /// The skeleton or ghost whose values stand beside the code.
    pub fn followed(&self) -> usize {
        let current = self.playback().current_line().and_then(|line| line.who);
        current
            .or(self.view().watch)
            .or_else(|| self.named_event()?.who)
            .unwrap_or(0)
    }
}
