//! A challenge's `[test]` table, as the Python check that it stands for.

use super::exercise::Parting;
use inspect::checks::{ChecksFile, Examiner, Suite, Verdict};
use inspect::debugger::controls;
use inspect::lab::{Experiment, Lab, Meter, Scene};
use pgzero::{InputScript, Program};

const MOST_STEPS: u64 = 60_000_000;
const CHECK: &str = r#"
@check("The challenge's own test")
def symptom(game):
    game.rewind()
    was_ever_true = False
    for keys, click in INPUTS:
        if click:
            game._click(*click)
        game.step(keys)
        expect(game[ALWAYS], "always")
        was_ever_true = was_ever_true or game[EVER]
    expect(was_ever_true, "ever")
"#;

/// What a challenge's author asks of every fix, where fixes can rightly play differently.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExerciseTest {
    pub title: String,
    /// What to say when it fails.
    pub wrong: String,
    /// Python that is true in every frame, and Python that is true in some frame.
    pub always: Option<String>,
    pub ever: Option<String>,
}

impl ExerciseTest {
    fn file(&self, (script, frames): &(InputScript, u64)) -> ChecksFile {
        let click = |frame| {
            script
                .clicks
                .iter()
                .find(|it| it.frame == frame)
                .map_or(Vec::new(), |it| it.at.to_vec())
        };
        // A text in JSON is one in Python too.
        let [always, ever] = [&self.always, &self.ever].map(|python| {
            serde_json::json!(format!("bool({})", python.as_deref().unwrap_or("True")))
        });
        let keys = serde_json::json!(Vec::from_iter(
            (1..=*frames).map(|frame| (controls::keys_held(script, frame), click(frame)))
        ));
        ChecksFile {
            name: "test.py".into(),
            source: format!(
                "from platlab import check, expect\nINPUTS = {keys}\nALWAYS = {always}\nEVER = {ever}\n{CHECK}"
            ),
        }
    }

    /// Where a program fails it on these keys. One that cannot be asked has failed.
    pub(super) fn parting(&self, program: &Program, run: &(InputScript, u64)) -> Option<Parting> {
        let verdict = Suite::with(&self.file(run)).ok().and_then(|suite| {
            let scene = Scene::reach(
                program,
                &Experiment::default(),
                &Meter::default(),
                MOST_STEPS,
            )?;
            let mut examiner = Examiner::new(&suite, Lab::without_roles(scene), u64::MAX);
            Some(examiner.play(suite.checks.len() - 1, MOST_STEPS))
        });
        let frame = match verdict {
            Some(Verdict::Passed(_)) => return None,
            Some(Verdict::Failed(symptom)) => symptom.experiment.frame,
            Some(Verdict::Crashed(_, run)) => run.frame,
            _ => 1,
        };
        Some(Parting {
            script: run.0.clone(),
            frame,
        })
    }
}
