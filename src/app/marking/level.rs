//! Marking the two homeworks that are set on a level.

use super::mark::{Mark, Remark};
use super::thumbnail;
use crate::work::OwnLevel;
use base::numbers::tidy;
use base::prose::counted;
use course::level::from_program::OwnReview;
use course::level::{self, Field, LevelFinding, LevelKind, LevelTask, Review, Rule, reading};
use course::listing::PupilFile;
use course::sim::Setup;
use pgzero::Program;

enum LevelJudge {
    /// The pupil's program.
    Own(Box<OwnReview>),
    /// The course's game, with the pupil's numbers.
    Course(Box<Review>),
}

pub struct LevelJob {
    task: LevelTask,
    judge: LevelJudge,
    file: PupilFile,
    /// A number that playing depends on is not known.
    is_guess: bool,
    mark: Mark,
}

impl LevelJob {
    pub fn of_setup(task: LevelTask, setup: &Setup) -> Self {
        Self {
            task,
            judge: LevelJudge::Course(Box::new(Review::start(setup))),
            file: PupilFile::default(),
            is_guess: false,
            mark: Mark {
                png: thumbnail::of_level(setup).map(Into::into),
                ..Mark::default()
            },
        }
    }

    /// `mark` says whether it runs. An error is the whole mark, for a program whose level cannot be found.
    pub fn of_program(
        task: LevelTask,
        program: &Program,
        mut mark: Mark,
    ) -> Result<Self, Box<Mark>> {
        let file = PupilFile::of(program).map_err(Mark::nothing)?;

        let (judge, is_guess) = match (OwnReview::start(program, &file), reading::review(&file)) {
            (Ok(own), _) => {
                mark.png = thumbnail::of_program(program).map(Into::into);
                (LevelJudge::Own(Box::new(own)), false)
            }
            (Err(why), Some(review)) => {
                mark.png = thumbnail::of_level(&file.applied_to(&Setup::default())).map(Into::into);
                mark.is_program = program.source.contains("def update") || reading::is_guess(&file);
                if mark.is_program {
                    mark.notes.push(format!(
                        "The level was read from LEVEL, and not played in the program: {why}."
                    ));
                }
                (
                    LevelJudge::Course(Box::new(review)),
                    reading::is_guess(&file),
                )
            }
            (Err(why), None) => return Err(Box::new(without_level(task, &file, &why, mark))),
        };
        Ok(Self {
            task,
            judge,
            file,
            is_guess,
            mark,
        })
    }

    /// True once it is done.
    pub fn advance(&mut self, steps: usize) -> bool {
        let search = match &mut self.judge {
            LevelJudge::Own(own) => &mut own.review.search,
            LevelJudge::Course(review) => &mut review.search,
        };
        if self.task == LevelTask::Monsters || self.is_guess {
            return true;
        }
        search.advance(steps);
        search.is_done()
    }

    pub fn finish(self) -> Mark {
        let Self {
            task,
            file,
            is_guess,
            mut mark,
            ..
        } = self;
        let (review, is_own) = match self.judge {
            LevelJudge::Own(own) => (own.confirmed(), true),
            LevelJudge::Course(review) => (*review, false),
        };
        let mut given = OwnLevel::given().to_vec();
        // A slip in building the tiles does not make the course's LEVEL their own.
        let written = Field::of(&file.applied_to(&Setup::default()));
        if task == LevelTask::Level && level::has_given_platforms(&written, &given) {
            given.push(review.field.clone());
        }
        let findings = review.findings();
        let lost = |wanted: &str| !is_own && file.lost().any(|name| name == wanted);
        for &rule in task.rules() {
            let is_unknown = match rule {
                Rule::Pit | Rule::InReach => is_guess,
                Rule::ToTime | Rule::ToOutrun => lost("MONSTERS") || lost("MONSTER_SPEED"),
                _ => task == LevelTask::Monsters && lost("MONSTERS"),
            };
            let passed = rule.is_met(&review, &given).filter(|_| !is_unknown);
            let remarks = match passed {
                Some(true) => Vec::new(),
                Some(false) => faults(rule, &review, &findings, &file),
                None => vec![doubt(rule, &findings, &file, is_unknown)],
            };
            mark.is_given |=
                rule == task.rules()[0] && passed == Some(false) && !is_empty(task, &review.field);
            mark.add(rule, passed, remarks);
        }
        let field = &review.field;
        match task {
            LevelTask::Level => {
                mark.notes
                    .extend((!is_guess).then(|| review.whose_jump.clone()));
                mark.set_fingerprint(format!("{:?}", field.platforms));
            }
            LevelTask::Monsters => {
                mark.notes.extend(review.patrol_lines());
                if !field.monsters.is_empty() {
                    mark.set_fingerprint(format!("{:?} {:?}", field.platforms, field.monsters));
                }
            }
        }
        mark
    }
}

fn is_empty(task: LevelTask, field: &Field) -> bool {
    task == LevelTask::Monsters && field.monsters.is_empty()
}

fn without_level(task: LevelTask, file: &PupilFile, why: &str, mut mark: Mark) -> Mark {
    let problem = file.problems.iter().find(|problem| problem.lost.is_some());
    let unread = problem.map_or("There is no LEVEL in it.".into(), ToString::to_string);
    let remark = Remark::aside(format!(
        "platlab cannot find the level by playing: {why}. {unread}"
    ));
    if mark.remarks.is_empty() && problem.is_none() {
        return Mark {
            remarks: vec![remark],
            ..Mark::default()
        };
    }
    let mut remark = Some(remark);
    for rule in task.rules() {
        mark.add(rule, None, remark.take());
    }
    mark
}

fn faults(rule: Rule, review: &Review, findings: &[LevelFinding], file: &PupilFile) -> Vec<Remark> {
    let field = &review.field;
    let slip = slip_of(rule);
    let own = findings.iter().filter(|finding| rule.is_broken_by(finding));
    let remarks: Vec<_> = own
        .map(|finding| Remark {
            line: reading::line_of(finding, field, file),
            ..Remark::of_slip(slip, &finding.message)
        })
        .collect();
    if !remarks.is_empty() {
        return remarks;
    }
    let message = match rule {
        Rule::OwnPlatforms => {
            "These are the platforms that the class was given. Make them your own.".into()
        }
        Rule::SixPlatforms => format!(
            "The level has {}. Make six or more.",
            counted(field.platforms.len(), "platform")
        ),
        Rule::Steps => format!(
            "One step up is {} px. Keep each under 160.",
            tidy(level::highest_step(field))
        ),
        Rule::Pit => "He cannot get to the far side of the pit. Move what is in the way.".into(),
        Rule::InWindow | Rule::InReach => "He cannot get to every platform.".into(),
        Rule::OwnMonsters if !field.monsters.is_empty() => {
            "These are the skeletons that the class was given. Place your own.".into()
        }
        Rule::OwnMonsters | Rule::OnTops => "There are no skeletons yet.".into(),
        Rule::ThreeToFive => format!(
            "The level has {}. Place three to five.",
            counted(field.monsters.len(), "skeleton")
        ),
        Rule::ToTime => "No ledge needs timing. Put a skeleton on a short one.".into(),
        Rule::ToOutrun => {
            "No ledge gives room to outrun a skeleton. Put one on a wide ledge.".into()
        }
    };
    let list = if LevelTask::Level.rules().contains(&rule) {
        "LEVEL"
    } else {
        "MONSTERS"
    };
    vec![Remark {
        line: file.line_of(list),
        ..Remark::of_slip(slip, message)
    }]
}

fn doubt(rule: Rule, findings: &[LevelFinding], file: &PupilFile, is_unknown: bool) -> Remark {
    let why = if is_unknown {
        let problem = file.problems.iter().find(|problem| problem.lost.is_some());
        problem.map(ToString::to_string).or(file.about_unnamed())
    } else {
        findings
            .iter()
            .find(|finding| finding.kind == LevelKind::NotSure)
            .map(|finding| finding.message.clone())
    };
    Remark::aside(
        format!(
            "platlab is not sure of \"{rule}\". {}",
            why.unwrap_or_default()
        )
        .trim_end(),
    )
}

fn slip_of(rule: Rule) -> &'static str {
    match rule {
        Rule::OwnPlatforms | Rule::SixPlatforms | Rule::InWindow => "level-rules",
        Rule::Pit => "level-pit",
        Rule::Steps | Rule::InReach => "out-of-reach",
        Rule::OnTops => "monster-feet",
        Rule::OwnMonsters | Rule::ThreeToFive => "monster-rules",
        Rule::ToTime | Rule::ToOutrun => "ledges",
    }
}
