use std::rc::Rc;
use std::task::Poll;

use proptest::prelude::*;
use strum::IntoEnumIterator;

use crate::timeline::{Game, Run};
use base::input::{Input, Key};
use inspect::debugger::typing::{IndentKey, press};
use inspect::debugger::*;
use python::{NoFolder, Target};

const STAGE_11: &str = include_str!("../../../../tests/data/stage-11-by-hand.py");

fn run_with(source: &str, inputs: Vec<Input>) -> Run {
    let mut play = Play::load(Sources::alone("game.py", source), Rc::new(NoFolder)).unwrap();
    play.finish_step(Input::default());
    Run::new(Box::new(play), inputs, Vec::new()).finished()
}

fn run(source: &str, frames: usize) -> Run {
    run_with(source, vec![Input::default(); frames])
}

fn last(run: &Run) -> &Play {
    run.furthest().scene().program().unwrap()
}

fn line_of(source: &str, code: &str) -> usize {
    1 + source.lines().position(|line| line.trim() == code).unwrap()
}

fn text_at(run: &Run, moment: Moment) -> String {
    let spot = run
        .trace(moment.frame)
        .ran(moment.step.unwrap())
        .unwrap()
        .spot;
    last(run).sources().line(spot).trim().into()
}

fn target(run: &Run, wanted: &str) -> Target {
    let members = path::members(last(run).game(), path::parent(wanted));
    members
        .iter()
        .find(|member| member.path == wanted)
        .unwrap()
        .target
}

fn why(run: &Run, wanted: &str) -> Found {
    let mut search = PastSearch::new(
        Wanted::Change(target(run, wanted)),
        run.last_frame(),
        Tick::MAX,
    );
    loop {
        if let Poll::Ready(found) = search.advance(run) {
            return found;
        }
    }
}

fn last_change(run: &Run, wanted: &str) -> (usize, String) {
    let Found::At { moment, .. } = why(run, wanted) else {
        panic!("no change of {wanted}")
    };
    (moment.frame, text_at(run, moment))
}

fn obstacle(source: &str, code: &str) -> String {
    let run = run(source, 60);
    let coverage = last(&run).coverage();
    let spot = coverage.unrun_statement(
        Spot {
            file: 0,
            line: line_of(source, code),
        },
        code,
    );
    why_not(last(&run), &coverage, spot.expect("the line has run")).words
}

#[test]
fn steps_go_into_calls_and_come_back_with_the_answer() {
    let source = "def half(n):\n    return n / 2\ndef update():\n    a = 3\n    if half(a) > 1:\n        a = 0\n    if a: a = 9\n";
    let trace = run(source, 1).trace(1);
    let steps: Vec<_> = (0..trace.steps.len())
        .map(|step| trace.ran(step).unwrap())
        .map(|ran| (ran.spot.line, ran.note().unwrap()))
        .collect();
    let expected = [
        (4, "3"),
        (5, "True"),
        (2, "1.5"),
        (5, "True"),
        (6, "0"),
        (7, "False"),
    ];
    assert_eq!(steps, expected.map(|(line, note)| (line, note.to_owned())));
    assert_eq!(
        [
            trace.step_over(0),
            trace.step_over(2),
            trace.step_back_over(3)
        ],
        [Some(3), Some(3), Some(0)]
    );
    let read = &trace.ran(2).unwrap().reads[0];
    assert_eq!(trace.source_of_local(2, read.target, read.at), Some(1));
}

#[test]
fn steps_stop_on_each_case_that_is_tried() {
    let source = "def update():\n    match 1, 2:\n        case 0, y:\n            a = 1\n        case 1, y if y > 1:\n            a = 2\n        case _:\n            a = 3\n";
    let trace = run(source, 1).trace(1);
    let steps = (0..trace.steps.len()).map(|step| trace.ran(step).unwrap());
    let steps: Vec<_> = steps.map(|ran| (ran.spot.line, ran.outcome)).collect();
    assert_eq!(
        steps,
        [(2, None), (3, Some(false)), (5, Some(true)), (6, None)]
    );
    assert_eq!(
        obstacle(source, "a = 1"),
        "The case on line 3 has never matched."
    );
    assert!(obstacle(source, "a = 3").contains("line 5 has matched every time"));
}

#[test]
fn the_world_is_as_of_each_line() {
    let run = run(STAGE_11, 60);
    let landing = (1..60)
        .find(|&frame| {
            path::number(
                run.game_at(frame).scene().program().unwrap().game(),
                "player.on_ground",
            ) == Some(1.0)
        })
        .unwrap();
    let trace = run.trace(landing);
    let after = |code: &str| {
        let ran = trace
            .runs
            .iter()
            .find(|ran| ran.spot.line == line_of(STAGE_11, code))
            .unwrap();
        let game = run.game_inside(landing, ran.last_step + 1);
        let view = Tableau::redrawn(game.scene().program().unwrap()).unwrap();
        let [_, top, _, height] = view.actors.last().unwrap().rect;
        top + height
    };
    assert!(after("player.y += player.vy") > 360.0);
    assert_eq!(after("player.bottom = p.top"), 360.0);
    let gravity = trace
        .runs
        .iter()
        .find(|ran| {
            ran.spot.line == line_of(STAGE_11, "player.vy = min(player.vy + GRAVITY, MAX_FALL)")
        })
        .unwrap();
    let labels: Vec<_> = gravity
        .ingredients()
        .iter()
        .map(|read| read.label.as_str())
        .collect();
    assert_eq!(labels, ["player.vy", "GRAVITY", "MAX_FALL"]);
    let fall = trace
        .runs
        .iter()
        .find(|ran| ran.spot.line == line_of(STAGE_11, "player.y += player.vy"))
        .unwrap();
    assert_eq!(fall.writes[0].label, "player.y");
}

#[test]
fn a_trace_of_only_the_tests_finds_the_same_ones() {
    let run = run(STAGE_11, 1);
    let found = |depth| {
        let trace = run.trace_to(depth, 1);
        (
            Vec::from_iter(trace.tests.iter().map(|test| (test.shape, test.hit))),
            trace.runs.is_empty(),
        )
    };
    let (quick, whole) = (found(Depth::Tests), found(Depth::Everything));
    assert!(quick.0.len() > 50 && quick.1 && !whole.1);
    assert_eq!(quick.0, whole.0);
}

#[test]
fn tests_are_known_by_what_they_do() {
    let source = STAGE_11
        .replace("ground_at", "solid")
        .replace("overlaps", "bump");
    let trace = run(&source, 1).trace(1);
    assert_eq!(trace.probes(None).len(), 4);
    assert!(
        trace
            .probes(None)
            .iter()
            .all(|&([_, y], hit)| hit && [572.0, 472.0, 392.0].contains(&y))
    );
    let boxes: Vec<_> = trace
        .tests
        .iter()
        .filter(|test| matches!(test.shape, TestShape::Boxes(..)))
        .collect();
    assert_eq!(boxes.len(), 25 + 25 + 4);
    assert_eq!(
        trace.compared[boxes[0].compared.start].code,
        "a.right > b.left"
    );

    let native = "a = Rect(0, 0, 9, 9)\ndef bigger(x, y):\n    return x > y\ndef update():\n    bigger(1, 2)\n    a.collidepoint(20, 3)\n    a.colliderect(a)\n";
    let shapes: Vec<_> = run(native, 1)
        .trace(1)
        .tests
        .iter()
        .map(|test| (test.shape, test.hit))
        .collect();
    let own = [0.0, 0.0, 9.0, 9.0];
    assert_eq!(
        shapes,
        [
            (TestShape::Point([20.0, 3.0]), false),
            (TestShape::Boxes(own, own), true)
        ]
    );
}

#[test]
fn why_finds_the_line_and_frame_of_the_last_change() {
    let mut inputs = vec![Input::default(); 700];
    inputs[60..63].fill(Input {
        keys: Key::D.into(),
        pointer: None,
    });
    let run = run_with(STAGE_11, inputs);
    assert_eq!(
        last_change(&run, "player.x"),
        (63, "player.x += player.vx".into())
    );
    assert_eq!(
        last_change(&run, "player.y"),
        (700, "player.bottom = p.top".into())
    );
    assert_eq!(last_change(&run, "GRAVITY"), (0, "GRAVITY = 0.6".into()));
    let Found::At {
        moment,
        set_again: Some(again),
    } = why(&run, "player.vx")
    else {
        panic!("it is set in every frame")
    };
    assert_eq!([moment.frame, again.frame], [64, 700]);
}

#[test]
fn why_does_not_blame_a_line_for_an_animation() {
    let run = run(
        "a = Actor('a')\nanimate(a, x=500)\ndef update():\n    b = 1\n",
        5,
    );
    assert_eq!(
        why(&run, "a.x"),
        Found::At {
            moment: Moment {
                frame: 5,
                step: None
            },
            set_again: None
        }
    );
}

#[test]
fn why_not_names_what_is_in_the_way() {
    let test = line_of(STAGE_11, "if keyboard.a:");
    assert_eq!(
        obstacle(STAGE_11, "player.vx = -MOVE_SPEED"),
        format!("The test on line {test} has been False every time.")
    );
    let never = STAGE_11.replace("    update_monsters()\n", "");
    assert!(obstacle(&never, "m.x += m.vx").starts_with("No line calls update_monsters()"));
    assert!(
        obstacle(
            &STAGE_11.replace("def update(", "def updte("),
            "player.x += player.vx"
        )
        .contains("calls update() by itself")
    );
    assert!(obstacle(STAGE_11, "m.midbottom = m.home").contains("which has never run either"));
    let early = "def update():\n    if 1:\n        return\n    else:\n        b = 1\n    a = 1\n";
    assert_eq!(
        obstacle(early, "a = 1"),
        "The return on line 3 leaves before it gets here."
    );
    assert!(obstacle(early, "b = 1").contains("line 2 has been True every time"));
    assert!(
        obstacle("def update():\n    1 / 0\n    a = 1\n", "a = 1").contains("stopped on line 2")
    );
    assert!(
        obstacle("def update():\n    for a in []:\n        a = 1\n", "a = 1")
            .contains("nothing to go through")
    );
}

#[test]
fn the_example_of_a_test_is_the_one_that_came_nearest() {
    let mut inputs = vec![Input::default(); 300];
    inputs[4].keys = Key::Space.into();
    let run = run_with(STAGE_11, inputs);
    let spot = Spot {
        file: 0,
        line: line_of(STAGE_11, "if keyboard.space and player.on_ground:"),
    };
    let mut search = PastSearch::new(Wanted::Line(spot), 300, Tick::MAX);
    let found = std::iter::repeat_with(|| search.advance(&run)).find(Poll::is_ready);
    assert!(matches!(
        found,
        Some(Poll::Ready(Found::At {
            moment: Moment { frame: 5, .. },
            ..
        }))
    ));
}

#[test]
fn the_player_is_found_whatever_he_is_called() {
    let source = STAGE_11.replace("player", "bob").replace("vy", "plummet");
    let cast = Protagonist::of(last(&run(&source, 0)));
    assert_eq!(
        cast,
        Protagonist {
            player: Some("bob".into()),
            falling_speed: Some("bob.plummet".into())
        }
    );
    let run = run(STAGE_11, 0);
    let game = last(&run).game();
    assert_eq!(
        path::to(game, game.global("m").unwrap()).unwrap(),
        "monsters[3]"
    );
}

#[test]
fn a_crash_at_the_top_level_still_has_a_world() {
    let run = run(
        "WIDTH = 500\na = Actor('a')\n1 / 0\ndef draw():\n    a.draw()\n",
        0,
    );
    let view = Tableau::bare(last(&run));
    assert!(Tableau::redrawn(last(&run)).is_none());
    assert_eq!(
        (view.size(last(&run)), view.actors.len()),
        ([500.0, 600.0], 1)
    );
}

#[test]
fn the_console_keeps_each_frames_lines() {
    let run = run(
        "def update():\n    print('a', end='')\n    print('b\\nc')\n",
        100,
    );
    let console = last(&run).console();
    let entry = console.get(130).unwrap();
    assert_eq!(
        (
            console.count(),
            console.count_until(40),
            entry.frame,
            entry.text.as_str()
        ),
        (200, 80, 66, "ab")
    );
}

#[test]
fn a_slider_changes_one_number_and_nothing_else() {
    let source = "WIDTH = 800\nlives = 3\nA, B = 1, -2.5  # é\nMAX_FALL = 18\nGRAVITY = .6\nC = 1\nC = A\ndef f():\n    D = 1\n";
    let found = numbers::of(source).unwrap();
    assert_eq!(
        found
            .iter()
            .map(|number| number.name.as_str())
            .collect::<Vec<_>>(),
        ["GRAVITY", "MAX_FALL", "A", "B", "lives", "WIDTH"]
    );
    assert_eq!(found[3].set_in(source, 4.0), source.replace("-2.5", "4"));
    assert!(found[0].stops().contains(&0.15) && found[0].stops().contains(&0.6));
    assert!(found[4].stops().iter().all(|stop| stop.fract() == 0.0));
}

#[test]
fn typing_indents() {
    let typed = |text: &str, stroke| {
        let marks = text.find('|').unwrap()
            ..text
                .rfind('|')
                .unwrap()
                .saturating_sub(text.matches('|').count() - 1);
        let mut text = text.replace('|', "");
        let caret = press(&mut text, marks, stroke).map(|selection| selection.end);
        caret.map(|caret| format!("{}|{}", &text[..caret], &text[caret..]))
    };
    assert_eq!(
        typed("    if a:  # b|", IndentKey::Enter).unwrap(),
        "    if a:  # b\n        |"
    );
    assert_eq!(
        typed("        return 1|", IndentKey::Enter).unwrap(),
        "        return 1\n    |"
    );
    assert_eq!(
        typed("if a:\n\tif b:|", IndentKey::Enter).unwrap(),
        "if a:\n\tif b:\n\t\t|"
    );
    assert_eq!(typed("  |a", IndentKey::Tab).unwrap(), "    |a");
    assert_eq!(
        typed("|a\nb\n|c", IndentKey::Tab).unwrap(),
        "    a\n    b|\nc"
    );
    assert_eq!(typed("      a|", IndentKey::BackTab).unwrap(), "  a|");
    assert_eq!(typed("        |a", IndentKey::Backspace).unwrap(), "    |a");
    assert_eq!(typed("    a|", IndentKey::Backspace), None);
    for (before, indent) in [
        ("    a = f(1,", "          "),
        ("    a = [  # (", "        "),
        ("    a = [\n        (1, 2),", "        "),
        ("    a = [\n        (1, 2)]", "    "),
        ("if (a and\n    b):", "    "),
        ("    a = '('", "    "),
    ] {
        assert_eq!(
            typed(&format!("{before}|"), IndentKey::Enter).unwrap(),
            format!("{before}\n{indent}|")
        );
    }
    assert_eq!(
        typed("|  a\n\n    b|", IndentKey::Comment).unwrap(),
        "  # a\n\n  #   b|"
    );
    assert_eq!(
        typed("|  # a\n  #   b|", IndentKey::Comment).unwrap(),
        "  a\n    b|"
    );
    let pairs =
        [2, 5, 9].map(|caret| inspect::debugger::typing::bracket_pair("f([1], ')']", caret));
    assert_eq!(pairs, [Some((1, None)), Some((4, Some(2))), None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_key_splits_a_letter(text in "[ \té:\na#()]{0,12}", ends in [0..13_usize, 0..13], stroke in 0..5_usize) {
        let [a, b] = ends.map(|end| text.char_indices().nth(end).map_or(text.len(), |(byte, _)| byte));
        let mut text = text;
        let stroke = [IndentKey::Enter, IndentKey::Tab, IndentKey::BackTab, IndentKey::Backspace, IndentKey::Comment][stroke];
        let selection = press(&mut text, a.min(b)..a.max(b), stroke);
        prop_assert!(selection.is_none_or(|selection| text.get(selection).is_some()));
    }
}

#[test]
fn every_key_reaches_the_program() {
    for key in Key::iter().filter(|key| !key.to_string().starts_with("mouse")) {
        assert_eq!(controls::code_of(key).and_then(controls::key_of), Some(key));
    }
    let source = "hits = []\ndef on_mouse_down(pos):\n    hits.append(pos[0])\ndef on_key_down(key):\n    hits.append(int(key))\n";
    let script = pgzero::InputScript {
        clicks: vec!["40,5@3".parse().unwrap()],
        .."space:1-4".parse().unwrap()
    };
    let inputs = controls::recorded(&script, 9);
    assert_eq!(
        controls::unpacked(&controls::packed(&inputs), 9).unwrap(),
        inputs
    );
    assert!(controls::unpacked(&controls::packed(&inputs), 8).is_err());
    let run = run_with(source, inputs);
    assert_eq!(
        ["hits[0]", "hits[1]", "hits[2]"].map(|hit| path::number(last(&run).game(), hit)),
        [Some(32.0), Some(40.0), None]
    );
}
