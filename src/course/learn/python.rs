//! A tree as the Python function `decide`.

use super::{Fork, Tree};
use base::numbers::exact;
use base::prose::counted;

/// Python refuses more than 100 levels of indentation.
pub const MOST_DEPTH: usize = 90;

#[rustfmt::skip]
const KEYWORDS: [&str; 32] = [
    "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except",
    "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass",
    "raise", "return", "try", "while", "with", "yield",
];

pub struct TreeLine {
    pub text: String,
    /// The node that it stands for. None for `def` and `else`.
    pub node: Option<usize>,
}

/// A heading as a name that Python takes: "Floor ahead?" is `floor_ahead`. Empty if it has no letter or digit.
pub fn name(heading: &str) -> String {
    let heading = heading.to_lowercase();
    let words = heading.split(|c: char| !c.is_alphabetic() && !c.is_ascii_digit());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else if KEYWORDS.contains(&name.as_str()) {
        name + "_"
    } else {
        name
    }
}

/// What follows the `if`.
pub fn question(tree: &Tree, fork: &Fork) -> String {
    let sensor = &tree.sensors[fork.sensor];
    match fork.over {
        Some(limit) => format!("{sensor} > {}", exact(limit)),
        None => sensor.clone(),
    }
}

pub fn lines(tree: &Tree) -> Vec<TreeLine> {
    let mut lines = vec![TreeLine {
        text: format!("def decide({}):", tree.sensors.join(", ")),
        node: None,
    }];
    for (index, node) in tree.nodes.iter().enumerate() {
        let follows_leaf = index > 0 && tree.nodes[index - 1].fork.is_none();
        if follows_leaf {
            lines.push(TreeLine {
                text: format!("{}else:", "    ".repeat(node.depth)),
                node: None,
            });
        }
        let code = match &node.fork {
            Some(fork) => format!("if {}:", question(tree, fork)),
            // A JSON string is a Python string too.
            None => format!(
                "return {}",
                serde_json::Value::from(tree.actions[node.action].as_str())
            ),
        };
        lines.push(TreeLine {
            text: format!("{}{code}", "    ".repeat(node.depth + 1)),
            node: Some(index),
        });
    }
    lines
}

/// The function, with the examples behind each `return` in a comment.
pub fn with_votes(tree: &Tree) -> String {
    let written = |line: TreeLine| match line.node.map(|index| &tree.nodes[index]) {
        Some(leaf) if leaf.fork.is_none() => format!(
            "{}  # {} of {}\n",
            line.text,
            leaf.votes[leaf.action],
            counted(leaf.examples(), "example")
        ),
        _ => line.text + "\n",
    };
    lines(tree).into_iter().map(written).collect()
}
