//! The level of a pupil's own program, judged by that program's own numbers and jump.
//!
//! The program is too slow to search on. So it is measured, the core is set to match and searches in
//! its place, and each route is then played on the program. "Out of reach" stands only if the two
//! also agree, frame for frame, on a stretch of random play.

mod measure;
mod rig;

use self::rig::{JumpKeys, ProgramRig};
use super::budget::SearchBudget;
use super::check::{CAUGHT_AT_ONCE, Review};
use super::field::{Field, FieldTrial, stands_on};
use super::finding::{LevelKind, LevelPart};
use super::reach::Reach;
use crate::listing::PupilFile;
use crate::sim::Random;
use crate::sim::Setup;
use base::input::{Key, Keys};
use base::numbers::tidy;
use pgzero::Program;

const TRIES: u32 = 6;
const FRAMES_IN_A_TRY: usize = 240;

pub struct OwnReview {
    pub review: Review,
    rig: ProgramRig,
    jump: Option<JumpKeys>,
    /// Whether the core moves him just as the program does.
    is_faithful: bool,
}

impl OwnReview {
    /// An error says why the level cannot be found by playing. `review.search.advance` comes next.
    pub fn start(program: &Program, file: &PupilFile) -> Result<Self, String> {
        let rig = ProgramRig::new(program)?;
        let has_own_size = file.lost().any(|name| matches!(name, "TILE_W" | "TILE_H"));
        if rig.has_guessed_tiles() || rig.has_stand_ins() && has_own_size {
            return Err(
                "its images folder is missing, so the size of its tiles is not known".into(),
            );
        }
        let usual = file.applied_to(&Setup::default()).tuning;
        let (tuning, jump) = measure::tuning(&rig, usual)?;
        let mut field = rig.field(tuning, file);
        let patrols = measure::patrols(&rig)?;
        let mut is_faithful = true;
        if let Some(jump) = jump {
            is_faithful = agrees(&rig, &field, jump);
            let open = Field {
                walls: false,
                ..field.clone()
            };
            if !is_faithful && agrees(&rig, &open, jump) {
                field = open;
                is_faithful = true;
            }
        }
        let mut review = Review::of_field(field, patrols, SearchBudget::default());
        if measure::is_caught_at_once(&rig)? {
            review.note(
                LevelKind::UnsafeStart,
                LevelPart::Start,
                CAUGHT_AT_ONCE.into(),
            );
        }
        review.whose_jump = match jump {
            Some(_) => "Checked by playing this program, with its own jump.".into(),
            None => format!(
                "Checked with this program's numbers. It has no jump yet, so platlab used its own: JUMP_SPEED {}.",
                tidy(tuning.jump_speed)
            ),
        };
        Ok(Self {
            review,
            rig,
            jump,
            is_faithful,
        })
    }

    pub fn has_jump(&self) -> bool {
        self.jump.is_some()
    }

    /// Once the search is done, keeps only the verdicts that the program itself bears out.
    pub fn confirmed(mut self) -> Review {
        let Some(jump) = self.jump else {
            return self.review;
        };
        let review = &mut self.review;
        for (reach, platform) in review.search.rows.iter_mut().zip(&review.field.platforms) {
            let holds = match reach {
                Reach::Route(keys) => {
                    let path = self.rig.path(&take_offs_only(&review.field, keys), jump);
                    path.iter().any(|body| stands_on(body, &platform.rect))
                }
                Reach::Never => self.is_faithful,
                _ => true,
            };
            if !holds {
                *reach = Reach::NotSure;
            }
        }

        self.review
    }
}

/// A program may jump on a key going down, so the key is held only as he leaves the ground.
fn take_offs_only(field: &Field, route: &[Keys]) -> Vec<Keys> {
    let mut trial = FieldTrial::new(field);
    let press = |&keys: &Keys| {
        let is_standing = trial.player().on_ground;
        trial.step(keys);
        if is_standing { keys } else { keys - Key::Space }
    };
    route.iter().map(press).collect()
}

fn agrees(rig: &ProgramRig, field: &Field, jump: JumpKeys) -> bool {
    (1..=TRIES).all(|seed| {
        let keys = random_play(seed, rig.landing);
        let mut trial = FieldTrial::new(field);
        let path = rig.path(&keys, jump);
        let frames = keys.iter().zip(&path);
        let pairs = frames.map_while(|(&keys, body)| {
            // What happens at the window's edges does not decide what he can reach.
            let is_inside = body.left > 0.0 && body.right() < field.window[0];
            (trial.step(keys) && is_inside).then(|| (trial.player().body, body))
        });
        let mut gaps =
            pairs.map(|(ours, theirs)| (ours.left - theirs.left).hypot(ours.top - theirs.top));
        path.len() == keys.len() && gaps.all(|gap| gap < 1e-5)
    })
}

/// Spells of walking, with the jump key tapped in mid-air as well as on the ground.
fn random_play(seed: u32, landing: usize) -> Vec<Keys> {
    let mut random = Random(seed);
    let mut keys = vec![Keys::new(); landing + 1];
    while keys.len() < landing + FRAMES_IN_A_TRY {
        let walk = [Key::A.into(), Key::D.into(), Keys::new()][random.below(3) as usize];
        keys.push(walk | Key::Space);
        keys.extend(std::iter::repeat_n(walk, 4 + random.below(24) as usize));
    }
    keys
}
