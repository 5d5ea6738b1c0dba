use enumset::EnumSet;

use super::*;
use crate::sim::{Bugs, HEIGHT, Knob, Rect, Stmt, WIDTH};
use crate::timeline::Controls;
use pgzero::{Program, ZeroGame};
use python::Value;

const EXAMPLE: &str = include_str!("../../../docs/examples/my-lesson.toml");

#[test]
fn every_claim_of_every_lesson_and_challenge_comes_true() {
    if let Err(mistakes) = Catalogue::verified_built_in() {
        panic!("\n{mistakes}");
    }
}

#[test]
fn every_demonstration_plays_to_its_stop_in_real_time() {
    for step in Catalogue::built_in()
        .lessons
        .iter()
        .flat_map(|lesson| &lesson.steps)
    {
        let mut playback = step.demo.playback().unwrap();
        let Some(stop) = playback.stop else { continue };
        playback.start();
        (0..1200).for_each(|_| playback.tick(1.0 / 60.0, &mut Controls::default()));
        assert_eq!(
            (playback.frame(), playback.is_playing()),
            (stop.frame, false),
            "{}",
            step.title
        );
    }
}

#[test]
fn every_bug_has_a_challenge_that_does_not_name_it() {
    let catalogue = Catalogue::built_in();
    let mut covered = Bugs::new();
    for lesson in catalogue
        .lessons
        .iter()
        .filter(|lesson| lesson.challenge.is_some())
    {
        let bugs = lesson.steps[0].demo.setup.bugs;
        covered |= bugs;
        assert!(bugs.iter().all(|bug| {
            !format!("{} {}", lesson.id, lesson.steps[0].say).contains(&bug.to_string())
        }));
    }
    assert_eq!(covered, EnumSet::all());
}

#[test]
fn a_lucky_drop_height_does_not_pass_as_a_fix() {
    let challenge = Catalogue::built_in()
        .lesson("pointless-cap")
        .unwrap()
        .challenge
        .clone()
        .unwrap();
    let fix = challenge
        .fixes
        .iter()
        .find(|fix| fix.setup.tuning.get(Knob::MaxFall) == 90.0)
        .unwrap();
    let verdict = challenge.judge(fix).unwrap();
    assert!(!verdict.is_right());
    assert_eq!(
        verdict.demo.evidence().unwrap().value("count:tunnelled"),
        Ok(1.0)
    );
}

#[test]
fn all_the_worksheet_notes_are_in_a_lesson_and_in_the_teachers_note() {
    let catalogue = Catalogue::built_in();
    let note = include_str!("../../../docs/reference/course.md");
    assert_eq!(catalogue.truths().count(), 14);
    let mut table = String::new();
    for (_, _, truth) in catalogue.truths() {
        let mut steps = catalogue.lessons.iter().flat_map(|lesson| &lesson.steps);
        assert!(
            steps.any(|step| step.truths.contains(&truth.id)),
            "{}",
            truth.id
        );
        let truth = truth.filled().unwrap();
        table += &format!(
            "| {} | {} | {} |\n",
            truth.expects.unwrap(),
            truth.say,
            truth.why
        );
    }
    assert!(
        note.replace('\r', "").contains(&table),
        "docs/reference/course.md should hold\n{table}"
    );
}

#[test]
fn the_documented_example_loads_however_it_was_saved() {
    let load = |text: &str| {
        let mut catalogue = Catalogue::built_in();
        let id = catalogue.load(text, &[]).unwrap();
        catalogue.lesson(&id).unwrap()
    };
    let windows = format!(
        "\u{feff}{}",
        EXAMPLE.replace('\n', "\r\n").replace("title =", "Title =")
    );
    assert_eq!(load(&windows).steps, load(EXAMPLE).steps);
}

#[test]
fn every_mistake_is_listed_with_its_line_and_nothing_is_loaded() {
    let text = "version = 1\nkind = \"lesson\"\nid = \"mine\"\ntitle = \"Mine\"\n[[step]]\ntitle = \"One\"\n\
                shwo = [\"grid\"]\nbugs = [\"no-vy-rest\"]\nset = { GRAVITY = 1e9 }\nsay = \"{vy@1=7}\"\n";
    let mut catalogue = Catalogue::built_in();
    let message = catalogue.load(text, &[]).unwrap_err();
    for wanted in [
        "Line 7: There is no key called \"shwo\". Did you mean \"show\"?",
        "Line 8",
        "Line 9",
        "gives 0.6",
    ] {
        assert!(message.contains(wanted), "{message}");
    }
    assert!(catalogue.lesson("mine").is_none());
}

#[test]
fn newer_deep_and_huge_files_are_refused() {
    let load = |text: String| Catalogue::built_in().load(&text, &[]).unwrap_err();
    assert!(load("version = 2\nnovel = true".into()).ends_with("Update platlab."));
    assert!(load(format!("version = {}", "[".repeat(100_000))).contains("Line 1"));
    assert!(load("#".repeat(1 << 20)).contains("at most 256 kB"));
}

#[test]
fn questions_print_with_the_answers_on_a_second_page() {
    let page = print::questions(&Catalogue::built_in().lesson("walk-and-fall").unwrap()).unwrap();
    let (questions, answers) = page.split_once("<section class=new-page>").unwrap();
    assert_eq!(
        questions
            .matches("Why does the game need MAX_FALL?")
            .count(),
        1
    );
    assert!(answers.contains("needs 91 frames") && !questions.contains("91 frames"));
}

#[test]
fn a_printed_question_has_what_it_asks_about() {
    let wanted = [
        (
            "enemies-that-decide",
            "What is it at 190?",
            "300, 150, 110, 140, 190, 230",
        ),
        (
            "enemies-that-decide",
            "What is it at 190?",
            "Chase under 120",
        ),
        ("build-and-land", "How many tiles", "(420, 570, 7),"),
        (
            "build-and-land",
            "240 px pit?",
            "href=\"#platform1\" x=\"540\"",
        ),
        ("walk-and-fall", "both held", "if keyboard.d:"),
        ("dungeon-walls", "x 7, y 1?", "#....#...#"),
        ("waders", "Which part of a skeleton", "waist-deep"),
        ("waders", "Which part of a skeleton", "href=\"#skeleton\""),
    ];
    for (id, question, subject) in wanted {
        let page = print::questions(&Catalogue::built_in().lesson(id).unwrap()).unwrap();
        let mut asked = page.split("<div class=asked>");
        let asked = asked
            .find(|asked| asked.contains(question))
            .expect(question);
        assert!(asked.contains(subject), "{asked}");
    }
}

fn mistakes_in(text: &str) -> String {
    let loaded = Catalogue::built_in().load(text, &[]);
    loaded.unwrap_err()
}

#[test]
fn a_mistake_in_a_step_is_put_on_its_own_line_and_only_there() {
    let heading =
        "version = 1\nkind = 'lesson'\nid = 'mine'\ntitle = 'Mine'\n[[step]]\ntitle = 'One'\n";
    let slips = [
        "say = '{vy@1=7}'",
        "why = '{speed}'",
        "focus = ['toes']",
        "check = ['y < 0']",
        "until = 'turned'",
        "from = 'turned'",
        "line = 'jump'",
        "saved_as = 0",
        "turn = { after = '06' }",
        "turn = { lines = 'print(1)', under = 'toes' }",
        "show = ['grid', 'trail'",
        "level = [[0, 570, 5], [420, 570, 7]",
        "set = { GRAVITY = 1",
        "say = \"no end [",
        "[[step]",
    ];
    for slip in slips {
        let rest = "speed = 0.5\n[[step]]\ntitle = 'Two ] # ['\nplot = ['vy']\n";
        let message = mistakes_in(&format!("{heading}{slip}\n{rest}"));
        assert!(
            message.starts_with("Line 7: ") && !message.contains('\n'),
            "{slip}: {message}"
        );
    }
}

#[test]
fn a_mistake_in_a_challenge_is_put_on_its_own_line() {
    let text = base::built_in::text("stages/challenges/01-pointless-cap.toml");
    for key in ["symptom", "result", "why", "moment", "until"] {
        let is_it = |line: &str| line.starts_with(&format!("{key} = "));
        let slip = match key {
            "moment" | "until" => format!("{key} = 'turned'"),
            _ => format!("{key} = '{{vy@1=7}}'"),
        };
        let lines = text
            .lines()
            .map(|line| if is_it(line) { &slip } else { line });
        let message = mistakes_in(&Vec::from_iter(lines).join("\n"));
        let line = text.lines().position(is_it).unwrap() + 1;
        assert!(
            message.starts_with(&format!("Line {line}: ")) && !message.contains('\n'),
            "{message}"
        );
    }
}

#[test]
fn the_note_on_cropping_shows_the_sizes_that_it_names() {
    let catalogue = Catalogue::built_in();
    let (_, _, note) = catalogue.truths().find(|note| note.2.id == "crop").unwrap();
    let helped = note.demo.versus.as_ref().unwrap().code.as_ref();
    for (code, size) in [
        (note.demo.code.as_ref(), "(599, 333)"),
        (helped, "(52, 61)"),
    ] {
        let mut game = ZeroGame::start(&Program::alone("crop.py", &code.unwrap().text)).unwrap();
        game.step(&[]).unwrap();
        let is_right = game
            .watch(&format!("(m.width, m.height) == {size}"))
            .unwrap();
        assert!(matches!(game.value_of(is_right), Ok(Value::True)), "{size}");
    }
}

impl Catalogue {
    /// Gives its id, or its mistakes.
    fn load(&mut self, text: &str, beside: &[(&str, &str)]) -> Result<String, String> {
        let files = [("a.toml", text)]
            .into_iter()
            .chain(beside.iter().copied())
            .collect();
        let mut loaded = self.add_course("mine", &files, &|_| true);
        loaded
            .ids
            .pop()
            .filter(|_| loaded.mistakes.is_empty())
            .ok_or(loaded.mistakes.join("\n").replace("a.toml: ", ""))
    }
}

const CHALLENGE: &str = include_str!("../../../docs/examples/my-challenge.toml");
const PROGRAM: &str = include_str!("../../../docs/examples/my-challenge.py");

fn load_challenge(toml: &str, python: &str) -> Result<Challenge, String> {
    let mut catalogue = Catalogue::built_in();
    let id = catalogue.load(toml, &[("my-challenge.py", python)])?;
    Ok(catalogue.lesson(&id).unwrap().challenge.clone().unwrap())
}

#[test]
fn a_teachers_python_challenge_loads_however_it_was_saved() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let challenge = load_challenge(CHALLENGE, PROGRAM).unwrap();
    assert_eq!(challenge.places(), [SlipPlace::Wrong(13)]);
    assert_eq!(
        load_challenge(&windows(CHALLENGE), &windows(PROGRAM)).map(|it| it.correct.python()),
        Ok(challenge.correct.python())
    );
}

#[test]
fn a_python_challenge_that_cannot_work_is_refused_with_its_cause() {
    let cases = [
        (
            "my-challenge.py",
            "other.py",
            "Line 5: other.py did not come with this file",
        ),
        (
            "my-challenge.py",
            "../my-challenge.py",
            "in the same folder",
        ),
        ("a:10-50", "d:10-50", "does not show in this run"),
        ("until = 60", "until = \"landed\"", "landed has no value"),
        (
            "until = 60",
            "until = 99999999",
            "outside the demonstration",
        ),
        (
            "replace = \"keyboard.a:\\n",
            "replace = \"",
            "in the program 2 times",
        ),
        (
            "replace = \"keyboard.a",
            "replace = \"keyboard.z",
            "not in the program",
        ),
        ("= -MOVE_SPEED", "= -", "Python cannot read line 14"),
        ("= -MOVE_SPEED", "= -SPEED", "The correct program stops"),
        ("right = true", "", "No fix is right"),
    ];
    for (from, to, cause) in cases {
        let message = load_challenge(&CHALLENGE.replace(from, to), PROGRAM).unwrap_err();
        assert!(message.contains(cause), "{to}: {message}");
    }
}

#[test]
fn no_place_among_the_choices_is_usually_right() {
    let mut answers = [0; 4];
    let mut fixes = [0; 6];
    for lesson in Catalogue::built_in().lessons.iter() {
        let asked = lesson.steps.iter().filter_map(|step| step.ask.as_ref());
        asked
            .filter(|ask| !ask.keep)
            .for_each(|ask| answers[ask.answer] += 1);
        let right = lesson
            .challenge
            .iter()
            .filter_map(|challenge| challenge.fixes.iter().position(|fix| fix.is_right));
        right.for_each(|place| fixes[place] += 1);
    }
    for counts in [&answers[..], &fixes] {
        assert!(
            counts.iter().all(|count| 2 * count < counts.iter().sum()),
            "{counts:?}"
        );
    }
}

#[test]
fn the_map_as_text_waits_for_the_prediction() {
    let lesson = Catalogue::built_in().lesson("haunted-walls").unwrap();
    let shown: Vec<_> = lesson
        .steps
        .iter()
        .map(|step| step.demo.show.contains(Overlay::Text))
        .collect();
    assert_eq!(shown[..3], [false, false, true]);
}

#[test]
fn a_saved_file_may_name_lines_that_the_listing_no_longer_has() {
    let text = "version = 1\nkind = \"lesson\"\nid = \"mine\"\ntitle = \"Mine\"\n\
                [[step]]\ntitle = \"One\"\nstage = \"11b\"\nuntil = 6\nline = \"toes-right\"\n\
                focus = [\"if-toes-right\", \"toes-left\", \"reset-turn\", \"ledge-turn\", \"append-tile\"]\n\
                [[step]]\ntitle = \"Two\"\nstage = \"03\"\nfocus = [\"face-left\"]\n";
    let mut catalogue = Catalogue::built_in();
    catalogue.load(text, &[]).unwrap();
    let steps = &catalogue.lesson("mine").unwrap().steps;
    assert_eq!(steps[0].demo.line, Some(Stmt::Toes.into()));
    assert_eq!(
        steps[0].demo.focus,
        [Stmt::Toes, Stmt::Probe, Stmt::PlaceTile].map(Into::into)
    );
    assert_eq!(steps[1].demo.focus, [Stmt::GoLeft.into()]);
}

#[test]
fn no_step_ends_on_an_empty_sky() {
    /// Well within the life of a trail.
    const FRAMES_SINCE_LEAVING: usize = 45;
    let window = Rect::from_topleft([0.0; 2], WIDTH, HEIGHT);
    let mut empty = Vec::new();
    for lesson in Catalogue::built_in().lessons.iter() {
        let steps = lesson.steps.iter();
        for step in steps.filter(|step| step.demo.until.is_some() && step.demo.code.is_none()) {
            let evidence = step.demo.evidence().unwrap();
            let is_in_sight = |&frame: &usize| {
                let game = evidence.run.game_at(frame);
                let scene = game.scene();
                scene.platformer().is_none_or(|game| {
                    Rect::from_topleft(game.player.body.centre(), 1.0, 1.0).overlaps(&window)
                })
            };
            let last_seen = (0..=evidence.end).rfind(is_in_sight).unwrap_or(0);
            let has_trace = !step.demo.show.is_disjoint(Overlay::Trail | Overlay::Leap);
            if evidence.end - last_seen > usize::from(has_trace) * FRAMES_SINCE_LEAVING {
                empty.push(format!(
                    "{}, {}: last seen in frame {last_seen}",
                    lesson.id, step.title
                ));
            }
        }
    }
    assert!(empty.is_empty(), "\n{}", empty.join("\n"));
}

/// Clicks every line and gap of every challenge. Those that count as found are kept in a file, to be read by eye.
#[test]
fn a_click_is_found_only_where_a_fix_works() {
    let recorded = include_str!("../../../tests/data/found-lines.txt").replace('\r', "");
    let catalogue = Catalogue::built_in();
    let challenges = catalogue
        .lessons
        .iter()
        .filter_map(|lesson| Some((lesson, lesson.challenge.as_ref()?)));
    let mut wrong = String::new();
    for (lesson, challenge) in challenges
        .skip(testing::short_or_full(1, 0))
        .step_by(testing::short_or_full(15, 1))
    {
        let listing = lesson.steps[0].demo.playback().unwrap().game().listing();
        let mut found = format!("{}\n", lesson.id);
        let (aim, places) = (challenge.aims(&listing), challenge.places());

        for (index, line) in listing.lines.iter().enumerate() {
            let mark = places
                .iter()
                .find(|place| place.line() == index)
                .map(|place| match place {
                    SlipPlace::Wrong(_) => "wrong",
                    SlipPlace::MissingAfter(_) => "short",
                });
            let is_hit = aim(index) == Aim::Hit;
            assert!(is_hit || mark.is_none(), "{}: {}", lesson.id, line.text);
            if is_hit {
                found += format!(
                    "{:>4} {:5} {}",
                    index + 1,
                    mark.unwrap_or_default(),
                    line.text
                )
                .trim_end();
                found += "\n";
            }
        }
        found += "\n";

        if !recorded.contains(&found) {
            wrong += &found;
        }
    }
    assert!(wrong.is_empty(), "found-lines.txt should hold\n{wrong}");
}

#[test]
fn a_turn_that_builds_a_stage_takes_out_nothing() {
    for lesson in Catalogue::built_in().lessons.iter() {
        for turn in lesson
            .steps
            .iter()
            .filter(|step| step.demo.code.is_none())
            .filter_map(|step| step.turn.as_ref())
        {
            let mut lines = turn.additions.iter().flat_map(|addition| &addition.lines);
            assert_eq!(
                lines.find(|line| line.0 == crate::listing::Typing::Delete),
                None,
                "{}",
                lesson.id
            );
        }
    }
}

#[test]
fn the_manuals_own_course_loads() {
    let manual = include_str!("../../../docs/reference/your-own-course.md").replace('\r', "");
    let blocks = Vec::from_iter(
        manual
            .split("```toml\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next()),
    );
    let (challenge, lesson) = blocks.split_last().unwrap();
    let mut files =
        bundle::Bundle::clone(&Catalogue::built_in().lesson("health").unwrap().home.shelf.0)
            .filtered(|file| !file.ends_with(".toml"));
    files.cover_with(
        [
            ("a.toml", lesson.concat()),
            ("b.toml", challenge.to_string()),
        ]
        .into_iter()
        .collect(),
    );
    let loaded = Catalogue::built_in().add_course("mine", &files, &|_| true);
    assert_eq!((loaded.mistakes, loaded.ids.len()), (Vec::new(), 2));
}

#[test]
fn the_health_homework_goes_by_what_a_game_does() {
    let catalogue = Catalogue::built_in();
    let goal = inspect::diagnose::Goal {
        skips_search: true,
        ..catalogue.goal_of(&catalogue.homeworks[0]).unwrap()
    };
    let lesson = catalogue.lesson("health").unwrap();
    let code = lesson.steps[0].demo.code.as_ref().unwrap();
    for (old, new, failed) in [
        ("health", "hp", ""),
        (
            "DAMAGE = 25\nSAFE_FRAMES = 60",
            "DAMAGE = 7\nSAFE_FRAMES = 90",
            "",
        ),
        (
            "player.health * 2",
            "MAX_HEALTH * 2",
            "A touch costs health",
        ),
        ("player.safe = SAFE_FRAMES", "pass", "A moment's safety"),
        ("player.safe -= 1", "pass", "The safety runs out"),
        ("player.health <= 0", "False", "With no health left"),
        (
            "24), \"red\")",
            "24), \"red\")\n    screen.draw.filled_rect(Rect(20, 20, 200, 24), \"blue\")",
            "A touch costs health",
        ),
        ("24), \"red\")", "24), \"black\")", "A touch costs health"),
        (
            "24), \"red\")",
            "24), \"red\")\n    screen.draw.rect(Rect(20, 20, 200, 24), \"white\")",
            "",
        ),
    ] {
        let program = Program {
            folder: std::rc::Rc::new(bundle::Bundle::clone(&code.shelf.0)),
            ..Program::alone(&code.file, &code.text.replace(old, new))
        };
        let verdict = inspect::diagnose::Check::run(&program, &goal)
            .shortfall()
            .unwrap_or_default();
        assert!(
            verdict.contains(failed) && verdict.is_empty() == failed.is_empty(),
            "{new}: {verdict}"
        );
    }
}
