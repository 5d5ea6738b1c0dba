//! What a stage, or a teacher's file of checks, asks of a pupil's program.

use super::{Catalogue, Stage};
use crate::sim::{Feature, Features};
use base::names;
use inspect::checks::{ChecksFile, Suite};
use inspect::diagnose::Goal;

/// As the checks name them.
pub fn feature_names(features: Features) -> Vec<String> {
    features.iter().map(|feature| feature.to_string()).collect()
}

impl Stage {
    /// Whether the course's checks cover it.
    pub fn is_checked(&self) -> bool {
        let features = self.setup.features;
        !features.is_empty() && features.is_subset(Feature::COURSE)
    }
}

impl Catalogue {
    /// With no stage, only what the program attempts is judged.
    pub fn goal(&self, stage: Option<&Stage>) -> Goal {
        let stages = stage
            .into_iter()
            .chain(self.stages.iter().map(|stage| &**stage));
        Goal {
            features: stage.map(|stage| feature_names(stage.setup.features)),
            words: stages.flat_map(|stage| stage.checks.clone()).collect(),
            ..Goal::default()
        }
    }

    /// An error is for the teacher, and says where the mistake is.
    pub fn goal_of(&self, file: &ChecksFile) -> Result<Goal, String> {
        let suite = Suite::with(file)?;
        let (mut features, mut required) = (Features::new(), Vec::new());
        for name in &suite.required {
            let stages = || self.stages.iter().filter(|stage| stage.is_checked());
            let known = || {
                stages()
                    .map(|it| it.id.clone())
                    .chain(suite.checks.iter().map(|it| it.id.clone()))
            };
            match (suite.place_of(name), self.stage(name)) {
                (Some(_), _) => required.push(name.clone()),
                (_, Ok(stage)) if stage.is_checked() => features |= stage.setup.features,
                _ => {
                    return Err(format!(
                        "{}: {}",
                        file.name,
                        names::unknown("stage or check", name, known())
                    ));
                }
            }
        }
        let own = suite.checks.iter().filter(|check| check.is_own);
        required.extend(
            own.clone()
                .flat_map(|it| &it.needs)
                .map(|&it| suite.checks[it].id.clone()),
        );
        if own.count() == 0 && suite.required.is_empty() {
            return Err(format!(
                "{} has no checks. Put @check(\"A title\") above a function.",
                file.name
            ));
        }
        Ok(Goal {
            features: Some(feature_names(features)),
            required,
            homework: Some(file.clone()),
            ..Goal::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use inspect::diagnose::{Check, Finding, Report};
    use pgzero::Program;

    use super::*;
    use crate::listing::Listing;

    fn check(program: &Program, stage: &str) -> Report {
        let catalogue = Catalogue::built_in();
        Check::run(
            program,
            &catalogue.goal(Some(&catalogue.stage(stage).unwrap())),
        )
    }

    fn messages(report: &Report) -> Vec<String> {
        report.findings.iter().map(Finding::message).collect()
    }

    fn exported_alone(stage: &str) -> Program {
        let stage = Catalogue::built_in().stage(stage).unwrap();
        Program::alone("platformer.py", &Listing::of(&stage.setup, false).text())
    }

    #[test]
    fn an_export_that_is_handed_in_without_its_images_passes() {
        for stage in ["11a", "11"] {
            let report = check(&exported_alone(stage), stage);
            assert_eq!(messages(&report), [""; 0], "{stage}");
        }
    }

    #[test]
    fn work_that_stops_at_an_earlier_stage_is_not_said_to_have_a_wrong_line() {
        let report = check(&exported_alone("08"), "11");
        let is_unwritten = |it: &Finding| it.why.starts_with("This may not be written yet.");
        assert!(
            report.findings.iter().all(is_unwritten),
            "{:?}",
            messages(&report)
        );
        assert_eq!(report.findings[0].slip, "edges/leaves");
    }

    #[test]
    fn slips_that_look_like_a_missing_line_are_placed_on_their_own() {
        let slips = [
            ("player.left = p.right", "player.right = p.left"),
            ("m.left - 1", "m.left + 1"),
        ];
        let working = exported_alone("11");
        for (right, wrong) in slips {
            let line = working.source.lines().position(|line| line.contains(right));
            let report = check(
                &Program::alone("platformer.py", &working.source.replacen(right, wrong, 1)),
                "11",
            );
            let first = report.findings.first().map(|finding| finding.line - 1);
            assert!(line.is_some(), "{right}");
            assert_eq!(first, line, "{:?}", messages(&report));
        }
    }
}
