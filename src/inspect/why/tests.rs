use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::Deserialize;

use super::{Answer, Comparison, Complaint, Inquiry, Lately, Place, Survey};
use crate::debugger::{Sources, controls};
use crate::diagnose::tests::{changed, check, messages, program};
use crate::lab::Experiment;
use pgzero::{Files, InputScript, Program, ZeroGame};

const SYMPTOMS: &str = "tests/data/symptoms";

#[derive(Deserialize)]
struct Symptom {
    stage: Option<String>,
    lines: Vec<usize>,
    #[serde(default)]
    unaided: bool,
    #[serde(default)]
    flags: Vec<String>,
    expect: Option<String>,
}

fn symptoms() -> BTreeMap<String, Symptom> {
    serde_json::from_str(&testing::text(&format!("{SYMPTOMS}/expected.json"))).unwrap()
}

fn game(file: &str) -> Program {
    Program {
        file: file.into(),
        source: testing::text(&format!("{SYMPTOMS}/{file}")),
        ..program("tests/data/slips", "good-course.py")
    }
}

fn run(keys: &str, frame: u64) -> Experiment {
    Experiment {
        script: keys.parse().unwrap(),
        frame,
        ..Experiment::default()
    }
}

fn answer(program: &Program, run: &Experiment, complaint: &Complaint) -> Answer {
    Inquiry::new(program, run.clone(), complaint)
        .advance(u64::MAX)
        .unwrap()
        .clone()
}

fn places(answer: Answer) -> Vec<Place> {
    match answer {
        Answer::Places(places) => places,
        other => panic!("{other:?}"),
    }
}

fn lines(answer: Answer) -> Vec<usize> {
    places(answer).iter().map(|it| it.line).collect()
}

#[test]
fn each_symptom_has_a_fair_line_among_its_three_places() {
    for (file, symptom) in symptoms() {
        let Some(expression) = &symptom.expect else {
            continue;
        };
        let flags = symptom.flags.join(" ").replace("--click=", "--click ");
        let flag = |name: &str| flags.split(' ').skip_while(|it| *it != name).nth(1);
        let mut run = run(
            flag("--keys").unwrap_or(""),
            flag("--frames").unwrap().parse().unwrap(),
        );
        run.script
            .clicks
            .extend(flag("--click").map(|it| it.parse::<pgzero::Click>().unwrap()));
        let seed = flag("--seed").map_or(0, |it| it.parse().unwrap());
        let complaint = Complaint::expecting(expression, run.frame);
        let found = lines(answer(
            &Program {
                seed,
                ..game(&file)
            },
            &run,
            &complaint,
        ));
        assert!(
            found.len() <= 3 && found.iter().any(|it| symptom.lines.contains(it)),
            "{file}: {found:?}"
        );
        let twin = Program {
            seed,
            ..game(&format!("good-{file}"))
        };
        assert_eq!(answer(&twin, &run, &complaint), Answer::Holds, "{file}");
    }
}

#[test]
fn what_shows_unaided_is_placed_first_and_no_mended_twin_has_a_finding() {
    for (file, symptom) in symptoms()
        .into_iter()
        .filter(|(_, it)| it.unaided || it.lines.is_empty())
    {
        let report = check(&game(&file), symptom.stage.as_deref());
        let first = report.findings.first().map(|it| it.line);
        let is_right = first.map_or(symptom.lines.is_empty(), |line| {
            symptom.lines.contains(&line)
        });
        assert!(is_right, "{file}: {:#?}", messages(&report));
    }
}

#[test]
fn a_crash_leads_to_its_cause() {
    let finding = &check(&game("short-list.py"), None).findings[0];
    assert!(
        finding.why.contains("speeds was [3], as line 13 left it") && finding.near.contains(&13)
    );
    assert!(finding.what.contains("an item that it does not have") && !finding.what.contains("21"));
    let comma = changed(
        game("good-jump-teleports.py"),
        "GRAVITY = 0.6",
        "GRAVITY = 0,6",
    );
    let complaint = Complaint::expecting("True", 5);
    assert_eq!(lines(answer(&comma, &run("", 5), &complaint))[..2], [25, 5]);
}

fn lately(program: &Program, run: &Experiment) -> Lately {
    let mut game = ZeroGame::start(program).unwrap();
    let games = (1..=run.frame).map(|frame| {
        game.step(&run.script.inputs(frame)).unwrap();
        game.clone()
    });
    let mut games = Vec::from_iter(games);
    games.drain(..games.len().saturating_sub(120));
    Lately::of_games(games).unwrap()
}

#[test]
fn each_plain_complaint_made_late_finds_its_line_and_holds_once_that_is_mended() {
    let shooter = game("good-dead-enemy.py");
    let shots = "space:5,space:25,space:45";
    #[rustfmt::skip]
    let cases = [
        ("hero.x += 4", "hero.x -= 4", "right:5-12", 30, "hero should not have moved left", 27),
        ("hero.x += 4", "hero.x += 0", "right:5-30", 40, "hero should have moved", 27),
        ("hero.x += 4", "hero.x += 9", "right:5-40", 40, "hero should be slower", 27),
        ("hero.x += 4", "hero.x += 2", "right:5-40", 40, "hero should be faster", 27),
        ("    hero.draw()", "    hero.draw", "", 20, "hero should be showing", 54),
        ("enemy.alive = False", "enemy.alive = True", shots, 120, "enemy should be gone", 45),
        ("score += 1", "score += 0", shots, 70, "\"Score 0\" should have changed", 42),
        ("hero.x -= 4", "score += 4", "left:5", 20, "\"Score 4\" should not have changed", 25),
        ("enemy.alive and enemy.c", "not enemy.alive and enemy.c", "space:5", 58, "enemy should have hit shots[0]", 40),
    ];
    for (from, to, keys, frame, words, line) in cases {
        let (broken, run) = (changed(shooter.clone(), from, to), run(keys, frame));
        let lately = lately(&broken, &run);
        let offers = Vec::from_iter(lately.things.iter().flat_map(|it| lately.offers(it)));
        let complaint = offers
            .iter()
            .find(|it| it.words == words)
            .unwrap_or_else(|| panic!("{words}: {offers:#?}"));
        let found = lines(answer(&broken, &run, complaint));
        assert!(found.contains(&line), "{words}: {found:?}");
        assert_eq!(answer(&shooter, &run, complaint), Answer::Holds, "{words}");
        for offer in &offers {
            let mut inquiry = Inquiry::new(&broken, run.clone(), offer);
            while inquiry.is_met().is_none() {
                inquiry.advance(1);
            }
            assert_eq!(
                inquiry.is_met(),
                Some(false),
                "it is offered, and is so already: {}",
                offer.words
            );
        }
    }
}

#[test]
fn a_picture_that_should_have_changed_leads_to_the_line_that_sets_it() {
    let source = "hero = Actor('hero', (90, 90))\ndef draw():\n    screen.clear()\n    hero.draw()\ndef update():\n    hero.x += 1\n    \
        if hero.left > 800:\n        hero.right = 0\n    if keyboard.space:\n        hero.image = 'hero'\n";
    let (program, run) = (Program::alone("game.py", source), run("space:10", 30));
    let lately = lately(&program, &run);
    let offers = lately.offers(&lately.things[0]);
    let complaint = offers
        .iter()
        .find(|it| it.words.ends_with("its picture"))
        .unwrap();
    assert_eq!(lines(answer(&program, &run, complaint))[0], 10);
}

#[test]
fn a_thing_dragged_to_its_place_finds_the_number_that_put_it_elsewhere() {
    let (broken, run) = (
        changed(game("good-dead-enemy.py"), "(60, GROUND)", "(317, GROUND)"),
        run("", 30),
    );
    let lately = lately(&broken, &run);
    let hero = &lately.things[lately.thing_at([317.0, 340.0]).unwrap()];
    let complaint = lately.over_there(hero, [66.0, 330.0]).unwrap();
    assert_eq!(lines(answer(&broken, &run, &complaint))[0], 7);
    assert_eq!(
        answer(&game("good-dead-enemy.py"), &run, &complaint),
        Answer::Holds
    );
}

#[test]
fn a_slip_is_found_in_another_file_of_a_long_program_in_slices() {
    let spare =
        String::from_iter((0..400).map(|it| format!("def spare_{it}():\n    return {it}\n")));
    let mover = spare + "class Ball:\n    x = 0\n    def roll(self, by):\n        self.x -= by\n";
    let source = "from mover import Ball\nball = Ball()\ndef update():\n    if keyboard.d:\n        ball.roll(2)\n";
    let program = Program {
        folder: std::rc::Rc::new(Files::from_iter([("mover.py", mover.into_bytes())])),
        ..Program::alone("game.py", source)
    };
    let mut inquiry = Inquiry::new(
        &program,
        run("d:200-204", 210),
        &Complaint::expecting("ball.x == 10", 210),
    );
    let progress = Vec::from_iter(std::iter::from_fn(|| {
        inquiry
            .advance(20_000)
            .is_none()
            .then(|| inquiry.progress())
    }));
    let first = &places(inquiry.answer().unwrap().clone())[0];
    assert_eq!(
        (&*first.file, first.line, first.frame),
        ("mover.py", 804, 200)
    );
    assert_eq!(first.words, "In frame 200, line 804 set self.x to -2.");
    assert!(progress.len() > 5 && progress.is_sorted(), "{progress:?}");
}

#[test]
fn two_slips_at_once_are_both_among_the_places() {
    let source = "a = b = 0\ndef update():\n    global a, b\n    a -= 1\n    b -= 2\n    c = 3\n";
    let complaint = Complaint::expecting("a == 10 and b == 20", 10);
    let found = lines(answer(
        &Program::alone("game.py", source),
        &run("", 10),
        &complaint,
    ));
    assert!(found.contains(&4) && found.contains(&5), "{found:?}");
}

fn compared(old: &Program, new: &str, run: &Experiment) -> Answer {
    let versions = [&old.source, new].map(|text| Sources::alone(&old.file, text));
    Comparison::new(old, versions, run.clone(), None)
        .advance(u64::MAX)
        .unwrap()
        .clone()
}

const HARMLESS: [(&str, &str); 7] = [
    ("tiles", "blocks"),
    (
        "def restart():\n",
        "def say():\n    print('again')\n\ndef restart():\n    say()\n",
    ),
    ("    dx = 0\n", "    # Walking.\n    dx = 0  # at first\n"),
    ("import pgzrun\n", "import pgzrun\nimport math\nSPARE = 3\n"),
    (
        "    player.x += dx\n",
        "    if dx:\n        print(dx)\n    player.x += dx\n",
    ),
    ("        player.vy = -14", "        player.vy = -(7 + 7)"),
    ("skyblue", "navy"),
];

proptest! {
    #![proptest_config(testing::seeded(12))]

    #[test]
    fn the_change_that_did_it_is_first_among_any_harmless_ones(
        harmless in proptest::sample::subsequence(&HARMLESS[..], 0..=HARMLESS.len()),
        slip in 0..3_usize,
    ) {
        let (old, run) = (game("good-skeleton-leaves.py"), run("d:40-70,space:100", 140));
        let tidied = harmless.iter().fold(old.source.clone(), |text, (from, to)| text.replace(from, to));
        if !tidied.contains("navy") {
            prop_assert_eq!(compared(&old, &tidied, &run), Answer::Holds);
        }
        let (from, to, beside) = [
            ("player.x += dx", "player.x -= dx", "player.x -= dx"),
            ("            player.vy = 0\n", "", "if player.top > HEIGHT"),
            ("    s.x += s.dx\n", "    s.x += s.dx\n    s.y += 1\n", "s.y += 1"),
        ][slip];
        let new = tidied.replace(from, to);
        let line = 1 + new.lines().position(|it| it.contains(beside)).unwrap();
        prop_assert_eq!(lines(compared(&old, &new, &run))[0], line);
    }
}

#[test]
fn an_oddity_is_marked_in_a_recording_until_that_part_is_played_otherwise() {
    let played = |keys: &str| controls::recorded(&keys.parse::<InputScript>().unwrap(), 120);
    let mut survey = Survey::new(&game("ball-sticks.py"));
    for (inputs, lines) in [(played("down:47-80"), vec![26]), (played(""), vec![])] {
        while !survey.is_up_to(&inputs) {
            survey.advance(&inputs, 10_000);
        }
        assert_eq!(
            Vec::from_iter(survey.oddities.iter().map(|it| it.place.line)),
            lines
        );
    }
}

/// He walks through a row of ghosts, and each one should cost 25.
const HAUNTED: &str = "hero = Rect(0, 0, 20, 20)\nghosts = [Rect(x, 0, 4, 20) for x in (100, 200, 300)]\nhp = 100\n\
    def update():\n    global hp\n    hero.x += 2\n    for ghost in ghosts:\n        if hero.right == ghost.left:\n            \
    hp = hp + 25\ndef draw():\n    screen.clear()\n    screen.draw.rect(hero, 'red')\n    screen.draw.text('HP ' + str(hp), (9, 99))\n";

fn offered(program: &Program, run: &Experiment, words: &str) -> Complaint {
    let lately = lately(program, run);
    let mut offers = lately.things.iter().flat_map(|it| lately.offers(it));
    offers.find(|it| it.words == words).expect(words)
}

#[test]
fn a_number_that_went_the_wrong_way_leads_to_its_sign() {
    let (broken, run) = (Program::alone("game.py", HAUNTED), run("", 150));
    let complaint = offered(&broken, &run, "\"HP 175\" should have gone down");
    assert_eq!(lines(answer(&broken, &run, &complaint))[0], 9);
    let mended = changed(broken, "hp + 25", "hp - 25");
    assert_eq!(answer(&mended, &run, &complaint), Answer::Holds);
}

#[test]
fn a_replay_that_never_comes_to_the_complaints_moment_is_not_sure() {
    let (broken, run) = (Program::alone("game.py", HAUNTED), run("", 150));
    let complaint = offered(&broken, &run, "\"HP 175\" should not have changed");
    for (from, to) in [("hero.x += 2", "hero.x += 1"), ("hp + 25", "hp - 25")] {
        let answer = answer(&changed(broken.clone(), from, to), &run, &complaint);
        assert!(matches!(answer, Answer::NotSure(_)), "{to}: {answer:?}");
    }
    let mended = changed(broken, "hp + 25", "hp + 0");
    assert_eq!(answer(&mended, &run, &complaint), Answer::Holds);
}
