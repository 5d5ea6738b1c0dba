//! Going through the pupils one by one, with each game playing.

use std::rc::Rc;

use base::input::Input;
use course::feel::Table;
use course::timeline::{Budget, Game, Playback, Run, Stop, new_game};
use inspect::debugger::{Play, Sources, controls};

use super::marking_on::paper;
use super::{ClassScreen, ClassTab, Sheets};
use crate::desk::Desk;
use crate::marking::{Mark, Markbook, Paper, Veil};
use crate::work::Id;

/// For a game with no slip to show: he falls, walks both ways and jumps, on whichever keys it has.
const TOUR: &str = "a:60-100,left:60-100,space:110-114,up:110-114,d:150-190,right:150-190";
const TOUR_FRAMES: usize = 240;

/// What stands beside the checks.
#[derive(Default)]
pub enum Preview {
    /// The mark's own picture will do.
    #[default]
    Still,
    /// Its top level is running.
    Starting(Box<Play>, Vec<Input>),
    /// It is the run on show.
    Playing,
    Table(Table),
}

#[derive(Default)]
pub(super) struct Review {
    /// As it was when the first was shown, so that deciding on a pupil moves nobody.
    pub order: Vec<Id>,
    pub at: usize,
    task: Id,
    /// The key of the mark that the preview is of, and whether names were hidden.
    loaded: Option<(Id, bool)>,
    pub preview: Preview,
}

impl Review {
    pub fn pupil(&self) -> Option<Id> {
        self.order.get(self.at).copied()
    }

    pub fn go_to(&mut self, pupil: Id) {
        self.at = self
            .order
            .iter()
            .position(|&other| other == pupil)
            .unwrap_or(self.at);
    }

    pub fn follow(&mut self, book: &Markbook, tab: ClassTab) {
        if tab != ClassTab::OneByOne || book.task != self.task {
            (self.order, self.at, self.task) = (Vec::new(), 0, book.task);
        }
        if tab == ClassTab::OneByOne {
            let open = self.pupil();
            self.order.retain(|&pupil| book.row(pupil).is_some());
            let mut new = Vec::from_iter(
                book.rows
                    .iter()
                    .filter(|row| !self.order.contains(&row.pupil)),
            );
            new.sort_by_key(|row| (!row.needs_a_look(), row.is_missing));
            self.order.extend(new.iter().map(|row| row.pupil));
            self.at = self.at.min(self.order.len().saturating_sub(1));
            open.into_iter().for_each(|pupil| self.go_to(pupil));
        }
    }

    pub fn is_starting(&self) -> bool {
        matches!(self.preview, Preview::Starting(..))
    }

    pub fn unload(&mut self, desk: &mut Desk) {
        if matches!(std::mem::take(&mut self.preview), Preview::Playing) {
            desk.viewer.playback = Playback::new(Run::unplayed(new_game(&desk.viewer.setup)));
        }
        self.loaded = None;
        desk.viewer.playback.pause();
    }

    pub fn play_on(&mut self, desk: &mut Desk, sheets: &Sheets, seconds: f64) {
        self.load(desk, sheets);
        if let Preview::Starting(play, inputs) = &mut self.preview
            && Game::step(&mut **play, Input::default(), &mut { Budget::SLICE }).is_ready()
        {
            let stop = Stop {
                frame: inputs.len(),
                line: None,
            };
            desk.viewer.playback =
                Playback::new(Run::new(play.clone(), std::mem::take(inputs), Vec::new()));
            desk.viewer.playback.stop = Some(stop);
            desk.viewer.playback.start();
            self.preview = Preview::Playing;
        }
        if matches!(self.preview, Preview::Playing) && !desk.layout.blank {
            desk.viewer
                .playback
                .tick(seconds, &mut desk.viewer.controls);
        }
    }

    fn load(&mut self, desk: &mut Desk, Sheets { book, veil, .. }: &Sheets) {
        let task = desk.class().and_then(|class| class.task(book.task));
        let row = self.pupil().and_then(|pupil| book.row(pupil));
        let Some((task, (row, mark))) =
            task.zip(row.and_then(|row| Some((row, row.found.as_ref()?))))
        else {
            return self.unload(desk);
        };
        let key = Some((task.key_of(row.pupil), veil.is_drawn));
        if key == self.loaded {
            return;
        }
        let (task, zips) = (task.clone(), task.zips_of(row.pupil));
        self.unload(desk);
        if desk.work.files.fetch(desk.host.storage(), zips.clone()) {
            self.loaded = key;
            self.preview = paper(&task, row.pupil, &desk.work.files)
                .and_then(|paper| preview(&paper, mark, veil))
                .unwrap_or_default();
            zips.first()
                .into_iter()
                .for_each(|&own| desk.work.files.let_go(own));
        }
    }
}

fn preview(paper: &Paper, mark: &Mark, veil: &Veil) -> Option<Preview> {
    let (opened, piece) = paper.hand_ins.get(mark.hand_in).zip(mark.piece.as_ref())?;
    if !mark.is_program {
        let is_table = paper.homework == crate::marking::Homework::Feel;
        return opened
            .table(piece)
            .ok()
            .filter(|_| is_table)
            .map(Preview::Table);
    }
    let (main, folder) = opened.program_files(piece).ok()?;
    let (main, folder) = veil.program(&main, &folder);
    let play = Play::load(Sources::gathered(&main, &folder).ok()?, Rc::new(folder)).ok()?;
    let slip = mark
        .first_remark()
        .filter(|remark| !remark.lifts && !remark.is_advice && !remark.keys.is_empty());
    let inputs = slip.map_or(
        controls::recorded(&TOUR.parse().ok()?, TOUR_FRAMES),
        |remark| remark.inputs(),
    );
    Some(Preview::Starting(play.into(), inputs))
}

impl ClassScreen {
    /// From any other tab, it starts at the first.
    pub(crate) fn step(&mut self, forward: bool) {
        let review = &mut self.review;
        match std::mem::replace(&mut self.tab, ClassTab::OneByOne) {
            ClassTab::OneByOne if forward => {
                review.at = (review.at + 1).min(review.order.len().saturating_sub(1))
            }
            _ => review.at = review.at.saturating_sub(1),
        }
    }
}
