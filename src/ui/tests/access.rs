//! Every screen, menu and dialog without a mouse or without sight.

use app::FeelCommand;
use app::LessonCommand;
use std::collections::HashSet;

use egui::accesskit::{Action, NodeId, Role};
use egui::{Key, Modifiers};
use egui_kittest::kittest::{AccessKitNode, NodeT, Queryable};
use strum::IntoEnumIterator;

use super::TestWindow;
use app::work::Screen;
use app::{Command, Dialog};

const PROGRAM: &str = include_str!("../../../stages/challenges/30-one-way-street.py");
const TABLE: &str = "GRAVITY,MOVE_SPEED,how it felt\n0.2,5,slow\n";

fn is_control(node: &AccessKitNode) -> bool {
    let actions = [Action::Click, Action::SetValue, Action::Focus];
    let acts = |&action: &Action| node.data().supports_action(action);
    // A scroll bar follows the keyboard by itself.
    !node.is_disabled() && node.role() != Role::ScrollBar && actions.iter().any(acts)
}

/// A picture is worked by the game's keys, or by the text or sliders beside it. F9 and F2 reach the editor's marks.
fn has_keys_of_its_own(node: &AccessKitNode) -> bool {
    node.role() == Role::Canvas || node.label().is_some_and(|name| name.starts_with("Line "))
}

/// An icon's glyph is not a name: a screen reader says nothing for it.
fn spoken_name(node: &AccessKitNode) -> Option<String> {
    let is_icon = |letter| ('\u{e000}'..='\u{f8ff}').contains(&letter);
    let name = node.label()?;
    let is_said = node.role() == Role::Code || name.chars().any(char::is_alphanumeric);
    (is_said && !name.contains(is_icon)).then_some(name)
}

impl TestWindow {
    fn controls(&self) -> Vec<(Option<NodeId>, Option<String>, String)> {
        let describe = |node: egui_kittest::Node| {
            let node = node.accesskit_node();
            let about = format!(
                "{:?} {:?} at {:?}",
                node.role(),
                node.label(),
                node.bounding_box()
            );
            let stop = (!has_keys_of_its_own(&node)).then(|| node.locate().0);
            (stop, spoken_name(&node), about)
        };
        self.harness
            .query_all_by(is_control)
            .map(describe)
            .collect()
    }

    fn focus(&self) -> Option<NodeId> {
        let focused = self.harness.ctx.memory(|memory| memory.focused());
        focused.map(|id| id.accesskit_id())
    }

    /// Presses Tab until it comes round again, or comes to code, where it would indent.
    fn tab_round(&mut self, modifiers: Modifiers) -> HashSet<NodeId> {
        let mut reached = HashSet::new();
        for _ in 0..500 {
            self.harness.key_press_modifiers(modifiers, Key::Tab);
            self.wait(1);
            if self.focus().is_some_and(|id| !reached.insert(id)) || self.is_in_code() {
                break;
            }
        }
        reached
    }

    fn is_in_code(&self) -> bool {
        let code = self.harness.query_by_label("Your code");
        code.is_some_and(|code| code.is_focused())
    }

    fn faults_of_access(&mut self, place: &str) -> Vec<String> {
        self.faults_apart_from(&HashSet::new(), place)
    }

    fn faults_apart_from(&mut self, behind: &HashSet<NodeId>, place: &str) -> Vec<String> {
        self.wait(3);
        let mut controls = self.controls();
        controls.retain(|control| control.0.is_none_or(|id| !behind.contains(&id)));
        assert!(!controls.is_empty(), "{place}");
        let mut reached = self.tab_round(Modifiers::NONE);
        if self.is_in_code() {
            self.press(Key::Escape);
            reached.extend(self.tab_round(Modifiers::SHIFT));
            self.press(Key::Escape);
        }
        let mut faults = Vec::new();
        for (id, name, about) in controls {
            if name.is_none() {
                faults.push(format!("{place}: no name for {about}"));
            }
            if id.is_some_and(|id| !reached.contains(&id)) {
                faults.push(format!("{place}: Tab misses {about}"));
            }
        }
        faults
    }
}

fn after(commands: impl IntoIterator<Item = Command>) -> TestWindow {
    let mut window = TestWindow::new();
    for command in commands {
        window.app().apply(command);
        window.wait(2);
    }
    window
}

fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_screen_has_names_and_can_be_reached_by_tab() {
    let mut faults = Vec::new();
    for screen in Screen::iter() {
        let mut window = after([Command::Feel(FeelCommand::AddRow), Command::Show(screen)]);
        faults.extend(window.faults_of_access(&screen.to_string()));
    }
    assert_none(faults);
}

#[test]
fn so_has_every_kind_of_game_with_its_code() {
    let mut faults = Vec::new();
    let stages = TestWindow::new().app().catalogue().stages.clone();
    for stage in stages.iter().rev().step_by(testing::short_or_full(4, 1)) {
        let mut window = after([Command::PickStage(stage.id.clone()), Command::ToggleCode]);
        faults.extend(window.faults_of_access(&stage.id));
    }
    assert_none(faults);
}

#[test]
fn so_has_every_step_of_a_lesson_and_of_a_challenge() {
    let mut faults = Vec::new();
    for id in ["walk-and-fall", "sinking-player"] {
        let steps = TestWindow::new()
            .app()
            .catalogue()
            .lesson(id)
            .unwrap()
            .steps
            .len();
        for step in 0..steps {
            let mut window = after([Command::Lesson(LessonCommand::OpenLesson(id.into(), step))]);
            faults.extend(window.faults_of_access(&format!("{id} {step}")));
        }
    }
    assert_none(faults);
}

#[test]
fn so_has_a_pupils_program_and_its_check() {
    let mut window = TestWindow::new();
    window.drop_file("platformer.py", PROGRAM);
    window.press(Key::P);
    let mut faults = window.faults_of_access("a program");
    window.click("Check my game");
    window.finish_checking();
    faults.extend(window.faults_of_access("its check"));
    assert_none(faults);
}

#[test]
fn so_has_every_dialog() {
    let mut faults = Vec::new();
    for dialog in [
        Dialog::Keys,
        Dialog::About,
        Dialog::StartFresh,
        Dialog::SaveEverything,
        Dialog::EmptyBin,
        Dialog::Versions,
        Dialog::Whose("Ann".into()),
        Dialog::Export,
        Dialog::HandIn,
        Dialog::Share("#stage=06".into()),
        Dialog::Copy("text".into()),
    ] {
        let mut window = after([]);
        let behind = HashSet::from_iter(
            window
                .controls()
                .into_iter()
                .filter_map(|control| control.0),
        );
        window.app().apply(Command::OpenDialog(dialog.clone()));
        faults.extend(window.faults_apart_from(&behind, &format!("{dialog:?}")));
    }
    assert_none(faults);
}

#[test]
fn so_has_a_marked_class() {
    let mut window = TestWindow::new();
    window.app().apply(Command::Show(Screen::Class));
    window.drop_file("Ann.csv", TABLE);
    window.wait(30);
    assert!(window.app().class().book.is_marked());
    for tab in <app::ClassTab as strum::IntoEnumIterator>::iter() {
        window
            .app()
            .apply(Command::Class(app::ClassCommand::Show(tab)));
        window.wait(3);
        assert_none(window.faults_of_access(&format!("a class's {tab}")));
    }
}

#[test]
fn so_has_the_menu_which_enter_opens() {
    let mut window = TestWindow::new();
    window.harness.get_by_label("Menu").focus();
    window.wait(2);
    window.press(Key::Enter);
    assert!(window.shows("About platlab"));
    assert_none(window.faults_of_access("the menu"));
}
