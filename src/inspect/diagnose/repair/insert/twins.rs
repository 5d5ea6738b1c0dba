//! The missing other half of a pair: the other side of the window, or the other branch of an `if`.

use super::inserter::{Gap, Inserter};
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::purpose::Purpose;
use crate::outline::last_name;
use python::tokens;

const SIDES: [[&str; 2]; 9] = [
    ["left", "right"],
    ["LEFT", "RIGHT"],
    ["a", "d"],
    ["A", "D"],
    ["min", "max"],
    ["<", ">"],
    ["<=", ">="],
    ["-", "+"],
    ["-=", "+="],
];
const BORDERS: [&str; 2] = ["0", "WIDTH"];

/// The same code for the other side. 0 is the window's border only beside `left` or `right`.
fn mirrored(code: &str) -> String {
    let is_about_edges = code.contains(".left") || code.contains(".right");
    let mut twin = code.to_owned();
    for token in tokens::of(code).iter().rev() {
        let word = token.word().unwrap_or(token.text);
        let mut pairs = SIDES.iter().chain(is_about_edges.then_some(&BORDERS));
        if let Some(pair) = pairs.find(|pair| pair.contains(&word)) {
            let other = pair[usize::from(pair[0] == word)];
            twin.replace_range(token.bytes(), &token.text.replace(word, other));
        }
    }
    twin
}

impl Inserter<'_, '_> {
    pub(super) fn other_side(&mut self, gap: Gap) {
        let statement = &self.outline.statements[gap.beside];
        if let Some((target, _)) = statement.assignment()
            && matches!(last_name(target), Some("left" | "right"))
        {
            let code = mirrored(self.outline.text(statement.stmt));
            let weight = if self.outline.source.contains(&code) {
                0.1
            } else {
                1.0
            };
            let subject = mirrored(self.outline.text(target));
            self.add(gap, &code, &subject, Slip::MissingPlacing, weight)
                .to(Purpose::Clamp);
        }
    }

    /// An `else` or an `elif` above a statement that shares an `if`'s block with another.
    pub(super) fn branches(&mut self, index: usize) {
        let outline = self.outline;
        let Some((above, choice)) = outline
            .previous(index)
            .zip(outline.statements[index].parent)
        else {
            return;
        };
        let blocks = &outline.statements[choice].blocks;
        let tests = outline.statements[choice].tests();
        let block = blocks.iter().position(|block| block.contains(&index));
        let Some(test) = block.and_then(|block| tests.get(block)) else {
            return;
        };
        let name_set = |at: usize| {
            outline.statements[at]
                .targets()
                .next()
                .map(|it| outline.text(it))
        };
        let undoes_the_last = name_set(index)
            .zip(name_set(above))
            .is_some_and(|(own, other)| {
                own == other || own == mirrored(other) || self.places(index) && self.places(above)
            });
        let weight = if undoes_the_last { 2.0 } else { 0.5 };
        let twin = format!("elif {}:", mirrored(outline.text(*test)));
        for header in ["else:", &twin] {
            let gap = Gap {
                beside: index,
                is_after: false,
            };
            let edit = self.add(gap, "", "", Slip::MissingBranch, weight);
            edit.text = format!("{}{header}\n", outline.indent(choice));
        }
    }
}
