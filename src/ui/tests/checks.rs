//! "Check my game".

use super::TestWindow;
use app::{Command, GameCommand};

const ONE_WAY: &str = include_str!("../../../stages/challenges/30-one-way-street.py");
const CRASHING: &str = "score = 0\ndef update():\n    if keyboard.x:\n        score += 1\n";

impl TestWindow {
    /// Waits for the check, and for the experiment to stop.
    pub(super) fn finish_checking(&mut self) {
        for _ in 0..20_000 {
            let list = &self.app().editor().unwrap().state.checklist;
            if list.is_done
                && list
                    .replay
                    .as_ref()
                    .is_none_or(|replay| !replay.is_moving())
            {
                return self.wait(2);
            }
            self.wait(1);
        }
        panic!("the check never ends");
    }

    pub(super) fn retype(&mut self, from: &str, to: &str) {
        let program = self
            .app()
            .editor()
            .and_then(|editor| editor.program)
            .unwrap();
        let text = program.text(&program.main);
        assert!(text.contains(from), "{from}");
        let text = text.replacen(from, to, 1);
        self.app().apply(Command::Game(GameCommand::Type(text)));
        self.wait(1);
    }

    fn marked_lines(&mut self) -> Vec<usize> {
        self.app()
            .editor()
            .unwrap()
            .state
            .marks
            .iter()
            .map(|(_, line)| *line)
            .collect()
    }
}

fn checking(text: &str) -> TestWindow {
    let mut window = TestWindow::new();
    window.drop_file("platformer.py", text);
    window.click("Check my game");
    window.finish_checking();
    window
}

#[test]
fn help_comes_in_three_presses_and_the_list_follows_each_edit() {
    let mut window = checking(ONE_WAY);
    let opened = window.content(app::work::ThingKind::Game);
    assert!(window.shows("He is drawn: passed") && !window.shows("He does not move"));
    window.click("He walks left and right: failed");
    window.finish_checking();
    let list = &window.app().editor().unwrap().state.checklist;
    let finding = list.report.findings[0].clone();
    let (own, mended) = list.replay.as_ref().unwrap().shots().unwrap();
    assert_eq!(own.frame, finding.experiment.frame);
    assert_ne!(own.subject, mended.unwrap().subject);
    assert!(window.shows("He does not move") && window.marked_lines().is_empty());
    window.click("Where do I look?");
    assert!(window.marked_lines() == finding.near && !window.shows(&finding.why));
    window.click("Which line, and why?");
    assert!(window.marked_lines() == [finding.line] && window.shows(&finding.why));
    let (_, scrolled_to) = window.app().editor().unwrap().state.reveal;
    assert_eq!(scrolled_to, finding.line);
    assert_eq!(window.content(app::work::ThingKind::Game), opened);

    window.retype("        player.x +=", "    player.x +=");
    assert!(
        window.shows("Checking…") && !window.shows(": passed") && !window.shows("He does not move")
    );
    window.finish_checking();
    assert!(window.shows("He walks left and right: passed"));
    window.app().apply(Command::Undo);
    window.finish_checking();
    assert!(window.shows("He walks left and right: failed"));
}

#[test]
fn any_game_gets_its_crash_with_keys_to_step_through() {
    let mut window = checking(CRASHING);
    assert!(
        window
            .app()
            .editor()
            .unwrap()
            .state
            .checklist
            .report
            .rows
            .is_empty()
    );
    window.click("What went wrong?");
    window.finish_checking();
    window.click("Step through");
    window.wait(5);
    assert!(window.shows("Your game stopped on line 4"));
}

#[test]
fn asking_for_a_stage_fails_what_is_not_written_yet() {
    let mut window = checking(include_str!("../../../tests/data/slips/good-stage-04.py"));
    assert!(window.shows("He jumps: not yet") && !window.shows("What went wrong?"));
    window.click("All that it tries");
    window.click("Up to 05 platforms");
    window.finish_checking();
    assert!(window.shows("Every tile is there, and drawn: failed"));
}
