//! A decision tree, grown by Gini impurity (CART). Splits are compared in whole numbers, so the same
//! table gives the same tree on every platform.

use super::DataTable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    pub sensor: usize,
    /// The answer is yes for a value over this. None for a sensor that is only ever 0 or 1.
    pub over: Option<f64>,
    pub yes: usize,
    pub no: usize,
}

impl Fork {
    pub fn holds(&self, value: f64) -> bool {
        self.over.map_or(value != 0.0, |limit| value > limit)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// How many questions are above it.
    pub depth: usize,
    /// The examples that reach it, for each action.
    pub votes: Vec<usize>,
    /// The one with most votes. Of those that tie, the one that was shown last.
    pub action: usize,
    /// None for a leaf.
    pub fork: Option<Fork>,
}

impl Node {
    pub fn examples(&self) -> usize {
        self.votes.iter().sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub sensors: Vec<String>,
    pub actions: Vec<String>,
    /// The root, then all of its yes side, then its no side. Empty if there were no examples.
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn learn(table: &DataTable, depth: usize) -> Self {
        let rows: Vec<usize> = (0..table.chosen.len()).collect();
        let sorted = |column: &Vec<f64>| {
            let mut rows = rows.clone();
            rows.sort_unstable_by(|&a, &b| column[a].total_cmp(&column[b]));
            rows
        };
        let is_yes_or_no = |column: &Vec<f64>| column.iter().all(|&v| v == 0.0 || v == 1.0);
        let mut grower = Grower {
            table,
            most_depth: depth,
            is_yes_or_no: table.columns.iter().map(is_yes_or_no).collect(),
            nodes: Vec::new(),
        };
        if !rows.is_empty() {
            let orders = table.columns.iter().map(sorted).collect();
            grower.grow(ExampleGroup { rows, orders }, 0);
        }
        Self {
            sensors: table.sensors.clone(),
            actions: table.actions.clone(),
            nodes: grower.nodes,
        }
    }

    /// The nodes from the root to a leaf, given each sensor's value.
    pub fn path(&self, value: impl Fn(usize) -> f64) -> impl Iterator<Item = usize> {
        let root = (!self.nodes.is_empty()).then_some(0);
        std::iter::successors(root, move |&index| {
            let fork = self.nodes[index].fork?;
            let holds = fork.holds(value(fork.sensor));
            Some(if holds { fork.yes } else { fork.no })
        })
    }

    pub fn leaves(&self) -> usize {
        self.nodes.iter().filter(|node| node.fork.is_none()).count()
    }
}

/// The examples that reach a node.
struct ExampleGroup {
    /// In the table's order.
    rows: Vec<usize>,
    /// The same rows in the order of each sensor's values.
    orders: Vec<Vec<usize>>,
}

impl ExampleGroup {
    fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = |rows: &Vec<usize>| rows.iter().copied().filter(|&row| keep(row)).collect();
        Self {
            rows: kept(&self.rows),
            orders: self.orders.iter().map(kept).collect(),
        }
    }
}

/// A place between two neighbouring values of a sensor.
struct Cut {
    sensor: usize,
    below: f64,
    above: f64,
    /// A numerator and a denominator. The larger it is, the less mixed the two sides are.
    purity: (u128, u128),
}

struct Grower<'a> {
    table: &'a DataTable,
    most_depth: usize,
    is_yes_or_no: Vec<bool>,
    nodes: Vec<Node>,
}

impl Grower<'_> {
    fn grow(&mut self, group: ExampleGroup, depth: usize) -> usize {
        let index = self.nodes.len();
        let node = self.leaf(&group.rows, depth);
        let is_mixed = node.votes[node.action] < group.rows.len();
        let cut = (is_mixed && depth < self.most_depth)
            .then(|| self.best_cut(&group, &node.votes))
            .flatten();
        self.nodes.push(node);
        let Some(cut) = cut else { return index };

        let column = &self.table.columns[cut.sensor];
        let yes_side = group.keeping(|row| column[row] > cut.below);
        let no_side = group.keeping(|row| column[row] <= cut.below);
        drop(group);
        let yes = self.grow(yes_side, depth + 1);
        let no = self.grow(no_side, depth + 1);
        let answer = |node: &Node| node.fork.is_none().then_some(node.action);
        match (answer(&self.nodes[yes]), answer(&self.nodes[no])) {
            // A question whose two answers lead to one action is not worth showing.
            (Some(first), Some(second)) if first == second => {
                self.nodes.truncate(index + 1);
                self.nodes[index].action = first;
            }
            _ => {
                self.nodes[index].fork = Some(Fork {
                    sensor: cut.sensor,
                    over: (!self.is_yes_or_no[cut.sensor]).then(|| between(cut.below, cut.above)),
                    yes,
                    no,
                });
            }
        }
        index
    }

    fn leaf(&self, rows: &[usize], depth: usize) -> Node {
        let actions = || rows.iter().map(|&row| self.table.chosen[row]);
        let mut votes = vec![0; self.table.actions.len()];
        actions().for_each(|action| votes[action] += 1);
        Node {
            depth,
            action: actions().max_by_key(|&action| votes[action]).unwrap_or(0),
            votes,
            fork: None,
        }
    }

    /// Of cuts that are as good as each other, the first sensor's lowest.
    fn best_cut(&self, group: &ExampleGroup, votes: &[usize]) -> Option<Cut> {
        let mut best: Option<Cut> = None;
        for (sensor, order) in group.orders.iter().enumerate() {
            let column = &self.table.columns[sensor];
            let mut low_votes = vec![0; votes.len()];
            // The sums of the squares of the votes on each side.
            let mut low_squares = 0;
            let mut high_squares: u128 = votes.iter().map(|&count| (count as u128).pow(2)).sum();
            for (pair, low_count) in order.windows(2).zip(1..) {
                let action = self.table.chosen[pair[0]];
                low_squares += 2 * low_votes[action] as u128 + 1;
                high_squares -= 2 * (votes[action] - low_votes[action]) as u128 - 1;
                low_votes[action] += 1;
                let below = column[pair[0]];
                let above = column[pair[1]];
                let high_count = order.len() as u128 - low_count;
                let purity = (
                    low_squares * high_count + high_squares * low_count,
                    low_count * high_count,
                );
                let beats = |best: &Cut| purity.0 * best.purity.1 > best.purity.0 * purity.1;
                if below < above && best.as_ref().is_none_or(beats) {
                    best = Some(Cut {
                        sensor,
                        below,
                        above,
                        purity,
                    });
                }
            }
        }
        best
    }
}

/// Half-way, with no more digits than it needs: 0.15 and not 0.15000000000000002.
fn between(below: f64, above: f64) -> f64 {
    let middle = below / 2.0 + above / 2.0;
    let slack = (above / 2.0 - below / 2.0) / 1000.0;
    (0..17)
        .filter_map(|digits| format!("{middle:.digits$e}").parse::<f64>().ok())
        .find(|near| (near - middle).abs() <= slack && (below..above).contains(near))
        .unwrap_or(below)
}
