use super::Exam;
use crate::listing::{Listing, upgraded};
use crate::sim::Random;
use crate::stage::{Catalogue, Challenge, Exercise};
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
    exam.goal.skips_search = true;
    finish(exam, text);
    exam.is_passed()
}

fn summary(exam: &Exam) -> String {
    let rows = exam
        .report()
        .rows
        .iter()
        .filter(|row| row.mark != CheckMark::Passed);
    let rows: Vec<_> = rows.map(|row| (&row.id, row.mark)).collect();
    let findings: Vec<_> = exam
        .report()
        .findings
        .iter()
        .map(|finding| finding.message())
        .collect();
    format!("{rows:?} {findings:?}")
}

/// The text with these lines made to do nothing.
fn without(text: &str, is_gone: impl Fn(usize) -> bool) -> String {
    let line = |(index, text): (usize, &str)| {
        let indent = &text[..text.len() - text.trim_start().len()];
        match is_gone(index) {
            true if text.ends_with(':') => format!("{indent}if False:\n"),
            true => format!("{indent}pass\n"),
            false => format!("{text}\n"),
        }
    };
    text.lines().enumerate().map(line).collect()
}

/// The right fix, with a slip somewhere else that a player would see. Each line is one that the game uses.
fn with_new_slips(exercise: &Exercise, seed: u32) -> Vec<(String, String)> {
    const SLIPS: [(&str, &str); 8] = [
        ("= -MOVE_SPEED", "= -2 * MOVE_SPEED"),
        ("player.x += player.vx", "player.x += player.vx * 0.9"),
        (" or keyboard.r", ""),
        ("player.flip_x = True", "pass"),
        ("m.x += m.vx", "m.x += 2 * m.vx"),
        ("player.draw()", "pass"),
        ("new_y = game.y + dy", "new_y = game.y + 2 * dy"),
        ("keys.A: (-1, 0)", "keys.A: (0, 0)"),
    ];
    let right = &exercise.right.source;
    let mut slips = Vec::from_iter(SLIPS.into_iter().filter(|(from, _)| right.contains(from)));
    let mut random = Random(seed);
    let mut pick = || slips.remove(random.below(slips.len() as u32) as usize);
    [pick(), pick()]
        .map(|(from, to)| (format!("{from} made {to}"), right.replace(from, to)))
        .into()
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
        let mut edits = vec![("as it comes".to_owned(), broken.clone(), false)];
        let slips = with_new_slips(exam.exercise(), broken.len() as u32);
        edits.extend(slips.into_iter().map(|(label, text)| (label, text, false)));
        // There the faulty line is not needed at all.
        let is_surplus = ["sticky-head", "nervous-guards"].contains(&lesson.id.as_str());
        edits.push((
            "deleting the slip".into(),
            without(&broken, |line| {
                challenge.places().iter().any(|place| place.line() == line)
            }),
            is_surplus,
        ));
        for fix in challenge.fixes.iter().filter(|fix| !fix.is_right) {
            let text = fix
                .code
                .as_ref()
                .map(|code| &*code.text)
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
        ("pointless-cap", "MAX_FALL = 100", "MAX_FALL = 77"),
        ("pointless-cap", "GRAVITY, MAX_FALL)", "GRAVITY, 40)"),
        ("ditherer", "> GIVE_UP_AT:", "> GIVE_UP_AT + 100:"),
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
        ("pointless-cap", "MAX_FALL = 100", "MAX_FALL = 78"),
        (
            "edge-of-the-world",
            "game.level[new_y][new_x] == \".\"",
            "0 <= new_x < COLUMNS and 0 <= new_y < ROWS",
        ),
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
        let is_wrong =
            |program: &pgzero::Program| exercise.first_wrong_frame(&program.source).is_some();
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

#[test]
fn an_attempt_from_before_the_cropped_skeleton_still_passes() {
    let (_, mut exam) = open("late-turn");
    let made = "m = Actor(\"skeleton\", subrect=(211, 27, 240, 278))\n    m.scale = 0.22\n    m.midbottom = (x, y)";
    let then = [
        ("from pgzhelper import *\n", ""),
        ("for x, y in MONSTERS", "for home in MONSTERS"),
        (made, "m = Actor(\"skeleton\", midbottom=home)"),
        ("m.home = (x, y)", "m.home = home"),
        (
            "m.flip_x = m.vx < 0",
            "m.image = \"skeleton_left\" if m.vx < 0 else \"skeleton\"",
        ),
        ("m.flip_x = False", "m.image = \"skeleton\""),
        ("player.flip_x = True", "player.image = \"player_left\""),
        ("player.flip_x = False", "player.image = \"player\""),
    ];
    let right = exam.exercise().right.source.clone();
    let old = then
        .iter()
        .fold(right.clone(), |text, (new, old)| text.replace(new, old));
    assert!(!old.contains("subrect") && upgraded(&right) == right);
    assert!(passes(&mut exam, &upgraded(&old)), "{}", summary(&exam));
}

#[test]
fn a_fix_may_play_a_little_differently() {
    let (_, mut exam) = open("hard-landing");
    let (across, down) = ("    player.x += player.vx\n", "    player.y += player.vy\n");
    let broken = exam.exercise().broken.source.replace(down, "");
    assert!(
        passes(&mut exam, &broken.replace(across, &[across, down].concat())),
        "{}",
        summary(&exam)
    );
}
