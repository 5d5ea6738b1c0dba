//! What a stage asks of a pupil's program.

use inspect::diagnose::Goal;

use super::{Catalogue, Stage};
use crate::sim::Feature;

fn checkpoints_of(feature: Feature) -> &'static [&'static str] {
    match feature {
        Feature::Walk => &["player", "walk", "stop"],
        Feature::Gravity => &["fall", "cap"],
        Feature::Platforms => &["platforms"],
        Feature::Land => &["land", "ledge"],
        Feature::Jump => &["jump", "air", "head"],
        Feature::Walls => &["walls"],
        Feature::Edges => &["edges"],
        Feature::Respawn => &["pit"],
        Feature::Monsters => &["skeletons"],
        Feature::Patrol => &["patrol", "facing"],
        Feature::Hurt => &["hurt", "home"],
        _ => &[],
    }
}

impl Catalogue {
    /// With no stage, only what the program attempts is judged.
    pub fn goal(&self, stage: Option<&Stage>) -> Goal {
        let asked = stage.map(|stage| {
            let features = stage.setup.features.iter();
            features.flat_map(checkpoints_of).copied().collect()
        });
        let stages = stage
            .into_iter()
            .chain(self.stages.iter().map(|stage| &**stage));
        let words = stages.flat_map(|stage| {
            let checks = stage.checks.iter();
            checks.map(|words| (stage.id.clone(), words.clone()))
        });
        Goal::new(asked, words.collect())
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

    #[test]
    fn a_stage_asks_for_the_checks_in_its_own_file_and_the_earlier_ones() {
        let mut so_far = Vec::new();
        for stage in Catalogue::built_in()
            .stages
            .iter()
            .filter(|stage| !stage.checks.is_empty())
        {
            so_far.extend(stage.checks.iter().map(|words| words.id.clone()));
            let features = stage.setup.features.iter();
            assert_eq!(
                Vec::from_iter(features.flat_map(checkpoints_of).copied()),
                so_far
            );
        }
        assert_eq!(so_far.len(), 19);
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
        let [finding] = &report.findings[..] else {
            panic!("{:?}", messages(&report))
        };
        assert!(
            finding.why.starts_with("This may not be written yet."),
            "{}",
            finding.why
        );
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
