use std::task::Poll;

use super::Exam;
use crate::listing::Listing;
use crate::stage::{Catalogue, Challenge, RunComparison};
use inspect::diagnose::CheckMark;

const SLICE: u64 = 1_000_000;

fn open(id: &str) -> (Challenge, Exam) {
    let catalogue = Catalogue::built_in();
    let lesson = catalogue.lesson(id).unwrap();
    let challenge = lesson.challenge.clone().unwrap();
    let stage = catalogue.stage_or_first(&lesson.steps[0].demo.stage);
    let exam = Exam::new(challenge.exercise().unwrap(), &catalogue, &stage);
    (challenge, exam)
}

/// How many slices a verdict on this text takes.
fn finish(exam: &mut Exam, text: &str) -> usize {
    exam.start(text);
    std::iter::from_fn(|| (!exam.advance(SLICE)).then_some(())).count()
}

/// The search for a failed checkpoint's line is slow, and is tested with the checkpoints.
fn passes(exam: &mut Exam, text: &str) -> bool {
    exam.goal = exam.goal.without_search();
    finish(exam, text);
    exam.is_passed()
}

fn summary(exam: &Exam) -> String {
    let rows = exam
        .report()
        .rows
        .iter()
        .filter(|row| row.mark != CheckMark::Passed);
    let rows: Vec<_> = rows.map(|row| (row.id, row.mark)).collect();
    let findings: Vec<_> = exam
        .report()
        .findings
        .iter()
        .map(|finding| finding.message())
        .collect();
    format!("{rows:?} {findings:?}")
}

/// The broken code with its faulty lines, or the one before the gap, left out.
fn without_its_slip(challenge: &Challenge, id: &str) -> String {
    let demo = &Catalogue::built_in().lesson(id).unwrap().steps[0]
        .demo
        .clone();
    let listing = demo.playback().unwrap().game().listing();
    let kept = listing.lines.iter().map(|line| {
        let indent = line.text.len() - line.text.trim_start().len();
        match challenge.lines.contains(&line.id) {
            true if line.text.ends_with(':') => format!("{}if False:\n", &line.text[..indent]),
            true if challenge.is_program() || line.id.stmt().is_some() => {
                format!("{}pass\n", &line.text[..indent])
            }
            _ => format!("{}\n", line.text),
        }
    });
    kept.collect()
}

/// Each test takes a share of the challenges, so that they run side by side.
fn only_a_real_fix_passes(share: usize) {
    let catalogue = Catalogue::built_in();
    let challenges = catalogue
        .lessons
        .iter()
        .filter(|lesson| lesson.challenge.is_some());
    let mut mistakes = Vec::new();
    for lesson in challenges.skip(share).step_by(testing::short_or_full(9, 3)) {
        let (challenge, mut exam) = open(&lesson.id);
        let right = exam.exercise().right.source.clone();
        assert!(passes(&mut exam, &right), "{}", summary(&exam));
        let broken = exam.exercise().broken.source.clone();
        let mut edits = vec![("as it comes".to_owned(), broken, false)];
        // There the faulty line is not needed at all.
        let is_surplus = ["sticky-head", "nervous-guards"].contains(&lesson.id.as_str());
        edits.push((
            "deleting the slip".into(),
            without_its_slip(&challenge, &lesson.id),
            is_surplus,
        ));
        for fix in challenge.fixes.iter().filter(|fix| !fix.is_right) {
            let text = fix
                .code
                .as_deref()
                .map_or_else(|| Listing::of(&fix.setup, false).text(), String::from);
            edits.push((fix.label.clone(), text, false));
        }
        for (label, text, is_right) in edits {
            let is_passed = passes(&mut exam, &text);
            if is_passed != is_right {
                mistakes.push(format!("{}, {label}: {}", lesson.id, summary(&exam)));
            }
        }
    }
    assert!(mistakes.is_empty(), "{mistakes:#?}");
}

#[test]
fn only_a_real_fix_passes_in_the_first_third() {
    only_a_real_fix_passes(0);
}

#[test]
fn only_a_real_fix_passes_in_the_second_third() {
    only_a_real_fix_passes(1);
}

#[test]
fn only_a_real_fix_passes_in_the_last_third() {
    only_a_real_fix_passes(2);
}

fn assert_edits(edits: &[(&str, &str, &str)], are_right: bool) {
    let mut mistakes = Vec::new();
    for (id, from, to) in edits {
        let (_, mut exam) = open(id);
        let broken = exam.exercise().broken.source.clone();
        assert!(broken.contains(from), "{id}: {from}");
        if passes(&mut exam, &broken.replace(from, to)) != are_right {
            mistakes.push(format!("{id}, {to}: {}", summary(&exam)));
        }
    }
    assert!(mistakes.is_empty(), "{mistakes:#?}");
}

#[test]
fn a_fix_that_the_author_did_not_list_passes() {
    let inside = "if 0 <= new_x < COLUMNS and 0 <= new_y < ROWS and game.level[";
    let edits = [
        ("pointless-cap", "MAX_FALL = 100", "MAX_FALL = 30"),
        ("balloon", "GRAVITY = -0.6", "GRAVITY = 1"),
        ("balloon", "player.vy + GRAVITY", "player.vy - GRAVITY"),
        (
            "ice-skater",
            "    player.x += player.vx",
            "    player.x += player.vx\n    player.vx = 0\n    print(player.x)",
        ),
        ("edge-of-the-world", "if game.level[", inside),
        ("ditherer", "GIVE_UP_AT = 120", "GIVE_UP_AT = 300"),
        ("hover-boots", "\"hero", "\"player"),
        ("nervous-guards", "        return False\n", ""),
    ];
    assert_edits(&edits, true);
}

#[test]
fn taking_away_what_shows_the_slip_fails() {
    let edits = [
        ("pointless-cap", "MAX_FALL = 100", "MAX_FALL = 80"),
        ("shiver", "    (300, 460),\n", ""),
        ("sky-walker", "    update_monsters()\n", ""),
        ("late-turn", "    update_monsters()\n", ""),
        ("ditherer", "    update_monsters()\n", ""),
        ("ambush", "    (620, 570),\n", ""),
        ("rocket", "player.vy = JUMP_SPEED", "pass"),
        (
            "edge-of-the-world",
            "move_player(game, *game.heading)",
            "pass",
        ),
        ("fatal-fall", "        respawn()", "        pass"),
    ];
    assert_edits(&edits, false);
}

#[test]
fn every_slip_shows_in_the_python_on_the_challenges_own_keys() {
    for lesson in Catalogue::built_in().lessons.iter() {
        let Some(challenge) = &lesson.challenge else {
            continue;
        };
        let exercise = challenge.exercise().unwrap();
        let is_wrong = |program| {
            let mut comparison = RunComparison::new(program, &exercise, exercise.rule());
            std::iter::repeat_with(|| comparison.advance()).find(Poll::is_ready)
                != Some(Poll::Ready(None))
        };
        assert_eq!(
            [&exercise.broken, &exercise.right].map(is_wrong),
            [true, false],
            "{}",
            lesson.id
        );
    }
}

#[test]
fn help_points_at_the_challenges_own_slip() {
    let (_, mut exam) = open("pointless-cap");
    let broken = exam.exercise().broken.source.clone();
    finish(&mut exam, &broken);
    let finding = &exam.report().findings[0];
    assert_eq!(broken.lines().nth(finding.line - 1), Some("MAX_FALL = 100"));
    assert!(finding.near.contains(&finding.line) && finding.mended.is_some());
}

#[test]
fn an_attempt_that_names_the_former_pictures_is_judged_as_it_was() {
    let (_, mut exam) = open("uphill-walk");
    let right = exam.exercise().right.source.clone();
    let blitted = right.replace(
        "player.draw()",
        "screen.blit(\"player_left\" if player.vx < 0 else \"player\", player.topleft)",
    );
    assert!(passes(&mut exam, &blitted), "{}", summary(&exam));
    let (_, mut exam) = open("shifted-world");
    let tiled = exam.exercise().right.source.replace("platform1", "tile");
    assert!(passes(&mut exam, &tiled), "{}", summary(&exam));
}
