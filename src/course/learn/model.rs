//! A skeleton's tree, and how it scores on its examples.

use super::{Action, DataTable, Example, Node, Senses, Sensor, Sensors, Tree};

/// Of examples with the same situation and action, one in this many is set aside. The first few never are.
const SET_ASIDE_EVERY: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub right: usize,
    pub total: usize,
}

impl Score {
    /// Rounded down, so that 100 means every one.
    pub fn percent(self) -> Option<usize> {
        (100 * self.right).checked_div(self.total)
    }
}

/// What became of one example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The tree was not shown it, and is tested on it.
    pub is_set_aside: bool,
    pub leaf: usize,
    pub is_right: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub tree: Tree,
    /// The arguments of `decide`.
    pub sensors: Vec<Sensor>,
    /// One for each example.
    pub outcomes: Vec<Guess>,
    pub own_score: Score,
    pub set_aside_score: Score,
}

impl Model {
    /// What a skeleton does when it has been shown nothing.
    pub const UNTAUGHT: Action = Action::Wait;

    pub(super) fn train(examples: &[Example], sensors: Sensors, depth: usize) -> Self {
        let mut seen = [[0; Action::ALL.len()]; 4];
        let is_set_aside = |example: &Example| {
            let count = &mut seen[example.senses.situation()][example.action as usize];
            *count += 1;
            *count % SET_ASIDE_EVERY == 0
        };
        let set_aside: Vec<bool> = examples.iter().map(is_set_aside).collect();
        let marked = || examples.iter().zip(&set_aside);
        let shown = || marked().filter_map(|(example, &aside)| (!aside).then_some(example));
        let sensors: Vec<_> = sensors.iter().collect();
        let column = |&sensor: &Sensor| shown().map(|shown| shown.senses.get(sensor)).collect();
        let table = DataTable {
            sensors: sensors.iter().map(Sensor::to_string).collect(),
            columns: sensors.iter().map(column).collect(),
            actions: Action::ALL.map(|action| action.to_string()).into(),
            chosen: shown().map(|example| example.action as usize).collect(),
        };
        let mut model = Self {
            tree: Tree::learn(&table, depth),
            sensors,
            outcomes: Vec::new(),
            own_score: Score::default(),
            set_aside_score: Score::default(),
        };
        for (example, &is_set_aside) in marked() {
            model.mark(example, is_set_aside);
        }
        model
    }

    fn mark(&mut self, example: &Example, is_set_aside: bool) {
        let leaf = self.path(example.senses).last().unwrap_or(0);
        let is_right = self.action_at(leaf) == example.action;
        let score = if is_set_aside {
            &mut self.set_aside_score
        } else {
            &mut self.own_score
        };
        score.total += 1;
        score.right += usize::from(is_right);
        self.outcomes.push(Guess {
            is_set_aside,
            leaf,
            is_right,
        });
    }

    pub fn path(&self, senses: Senses) -> impl Iterator<Item = usize> {
        self.tree.path(move |index| senses.get(self.sensors[index]))
    }

    /// The leaf that these senses lead to, unless there were no examples.
    pub fn leaf(&self, senses: Senses) -> Option<&Node> {
        Some(&self.tree.nodes[self.path(senses).last()?])
    }

    pub fn action_at(&self, node: usize) -> Action {
        let node = self.tree.nodes.get(node);
        node.map_or(Self::UNTAUGHT, |node| Action::ALL[node.action])
    }

    /// One of the figures that a lesson may quote.
    pub fn figure(&self, name: &str) -> Option<usize> {
        match name {
            "examples" => Some(self.outcomes.len()),
            "leaves" => Some(self.tree.leaves()),
            "own_score" => self.own_score.percent(),
            "set_aside_score" => self.set_aside_score.percent(),
            _ => None,
        }
    }
}
