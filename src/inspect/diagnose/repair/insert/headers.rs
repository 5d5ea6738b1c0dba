//! A missing `if`, whose lines are left too deep or have joined the block above.

use super::inserter::{Gap, Inserter};
use super::scope::InReach;
use crate::checks::Party;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::oddities::{is_too_deep, stray_item, unread_local};
use crate::diagnose::repair::vocabulary::kept_part;

impl Inserter<'_, '_> {
    pub(super) fn headers(&mut self, gap: Gap, scope: &InReach) {
        let outline = self.outline;
        let index = gap.beside;
        let Some(parent) = outline.statements[index].parent else {
            return;
        };
        let (outer, own) = (outline.indent(parent), outline.indent(index));
        let has_joined =
            outline.previous(index).is_some() && outline.statements[parent].definition().is_none();
        let is_out_of_place = self
            .item_of_loop(index)
            .is_some_and(|it| !self.reads(index, it));
        let (indent, fit) = match () {
            () if is_too_deep(outline, index) => (&own[..(outer.len() + own.len()) / 2], 1.5),
            () if has_joined && is_out_of_place => (outer, 1.2),
            () if has_joined => (outer, 0.6),
            () => return,
        };
        let mut from_here = (index..outline.inside(index).end).map(|it| stray_item(outline, it));
        if let Some((item, list)) = from_here.find_map(|stray| stray) {
            let edit = self.add(gap, "", item, Slip::MissingLoop, 2.0 * fit);
            edit.text = format!("{indent}for {item} in {list}:\n");
        }
        for (test, weight) in self.tests_for(gap, scope) {
            let edit = self.add(gap, "", "", Slip::MissingIf, fit * weight);
            edit.text = format!("{indent}if {test}:\n");
        }
    }

    /// What the lost line may have asked, and how likely that is.
    fn tests_for(&self, gap: Gap, scope: &InReach) -> Vec<(String, f64)> {
        let outline = self.outline;
        let mut tests = Vec::new();
        let function = outline.statements[gap.beside].function;
        let earlier = function.map_or(0..0, |function| function..gap.beside);
        for name in earlier.filter_map(|index| unread_local(outline, index)) {
            tests.extend([(name.to_owned(), 1.5), (format!("not {name}"), 1.4)]);
        }
        if scope.forgotten.contains(&"key") {
            tests.push(("key == keys.SPACE".into(), 1.5));
        }
        for flag in self
            .vocabulary
            .flags
            .iter()
            .filter(|it| scope.knows(it, self.vocabulary))
        {
            if self.vocabulary.is_unread(kept_part(flag)) {
                tests.push((format!("keyboard.space and {flag}"), 1.3));
                tests.push((format!("keyboard.space and not {flag}"), 1.0));
            }
        }
        let is_given = |body: &str| {
            scope
                .given
                .iter()
                .any(|it| body.split('.').next() == Some(it))
        };
        for (body, near) in &scope.bodies {
            let has_fallen = format!("{body}.top > HEIGHT");
            if !outline.source.contains("> HEIGHT") {
                let party = |list: &str| self.things.party(gap.beside, &format!("{list}[0]"));
                let lists = self.vocabulary.lists.iter();
                for foes in lists.filter(|list| party(list) == Some(Party::Skeletons)) {
                    let test = format!("{has_fallen} or {body}.collidelist({foes}) >= 0");
                    tests.push((test, 1.1 * near));
                }
                tests.push((has_fallen, 1.2 * near));
            }
            let others = scope.bodies.keys().filter(|it| *it != body && is_given(it));
            tests.extend(
                others.map(|other| (format!("{body}.colliderect({other})"), 0.4 + 0.4 * near)),
            );
        }
        // With no test that fits, the place can still be found by seeing that the lines do harm there.
        tests.push(("False".into(), 0.5));
        tests
    }
}
