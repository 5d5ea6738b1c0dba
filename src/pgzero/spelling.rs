//! Pygame Zero's idea of a near miss, which decides its warnings and some of its errors.

/// Edit distance, where letter case is free and underscores are cheap.
fn distance(word: &[char], other: &[char]) -> f64 {
    let gap = |letter: char| if letter == '_' { 0.7 } else { 1.0 };
    let mut rows = vec![
        (0..=other.len())
            .map(|count| count as f64)
            .collect::<Vec<_>>(),
    ];
    for (i, &ours) in word.iter().enumerate() {
        let mut row = vec![(i + 1) as f64];
        for (j, &theirs) in other.iter().enumerate() {
            let change = if ours.eq_ignore_ascii_case(&theirs) {
                0.0
            } else {
                1.25
            };
            let mut best = (rows[i][j] + change)
                .min(rows[i][j + 1] + gap(ours))
                .min(row[j] + gap(theirs));
            if i > 0 && j > 0 && ours == other[j - 1] && theirs == word[i - 1] {
                best = best.min(rows[i - 1][j - 1] + f64::from(ours != theirs));
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[word.len()][other.len()]
}

/// The index of the name that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<usize> {
    let word: Vec<_> = word.chars().collect();
    let scores = names.enumerate().filter_map(|(index, name)| {
        let name: Vec<_> = name.chars().collect();
        (name.len().abs_diff(word.len()) < 4).then(|| (index, distance(&word, &name)))
    });
    let near = scores.filter(|&(_, score)| score < 2.6);
    near.min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}
