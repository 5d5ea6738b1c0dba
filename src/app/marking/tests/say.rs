//! The teacher's rules and overruling.

use super::*;
use MarkResult::*;

const NO_GRAVITY: (&str, &str) = ("player.y += player.vy", "player.y -= player.vy");

fn teacher_with(changes: &[(&str, &str)], stage: &str) -> Teacher {
    teacher_of(
        program("Ann", changes).into_iter().collect(),
        Homework::Stage(stage.into()),
    )
}

impl Teacher {
    fn says(&mut self, change: impl FnOnce(&mut Say)) -> Row {
        let pupil = self.class.pupils[0].id;
        self.class.tasks[0].change_say(pupil, change);
        self.book().rows.remove(0)
    }

    fn requires(&mut self, check: &str, is_required: bool, points: u32) -> Row {
        self.class.tasks[0].rules.insert(
            check.into(),
            Rule {
                is_required,
                points,
            },
        );
        self.book().rows.remove(0)
    }
}

#[test]
fn overruling_a_check_passes_none_that_it_hid_and_overruling_the_result_passes_all() {
    let mut teacher = teacher_with(&[NO_GRAVITY], "06");
    let row = teacher.says(|_| {});
    let slip = row.mark.first_remark().unwrap().clone();
    assert!(row.result == Some(NotYet) && row.words().contains(&slip.message));

    let row = teacher.says(|say| _ = say.checks.insert(slip.check.clone(), true));
    assert_eq!((row.result, row.score), (Some(NotSure), None));
    assert!(!row.words().contains(&slip.message) && !row.words().contains("platlab"));

    let row = teacher.says(|say| {
        *say = Say {
            result: Some(Done),
            ..Say::default()
        }
    });
    assert_eq!(
        (row.result, row.score, row.words()),
        (
            Some(Done),
            Some(teacher.book().out_of()),
            "Well done.".into()
        )
    );
    assert!(!slips::page(&teacher.book(), &teacher.store).contains('✗'));

    teacher.says(|say| *say = Say::default());
    assert!(teacher.class.tasks[0].says.is_empty());
    assert_eq!(
        teacher.requires(&slip.check, false, 0).result,
        Some(NotSure)
    );
}

#[test]
fn an_extra_can_be_required_and_points_are_the_teachers() {
    let mut teacher = teacher_with(&[(" or keyboard.r", "")], "10");
    let book = teacher.book();
    assert_eq!(
        (book.rows[0].result, book.rows[0].score),
        (Some(Done), Some(book.out_of()))
    );
    let extra = book.rows[0]
        .mark
        .unjudged
        .iter()
        .find(|cell| cell.passed == Some(false))
        .unwrap();
    let row = teacher.requires(&extra.check, true, 5);
    assert_eq!(
        (row.result, row.score, teacher.book().out_of()),
        (Some(NotYet), Some(book.out_of()), book.out_of() + 5)
    );
    assert!(
        row.words().contains(&extra.check),
        "the slip says what is lacking: {}",
        row.words()
    );
    assert_eq!(teacher.says(|say| say.score = Some(3)).score, Some(3));
}

#[test]
fn a_say_on_other_work_gives_no_score_and_no_comment_until_the_teacher_keeps_it() {
    let mut teacher = teacher_of(Bundle::from_iter([("Ann.csv", TABLE)]), Homework::Feel);
    teacher.says(|say| say.comment = "Redo it".into());
    let row = teacher.says(|say| (say.result, say.score) = (Some(NotYet), Some(1)));
    assert!(row.waiting_say.is_none());
    teacher.class.marks.clear();
    teacher.takes(&Roll::of(Bundle::from_iter([("again/Ann.csv", TABLE)])));
    teacher.marks();
    assert!(teacher.book().rows[0].waiting_say.is_none());
    teacher.takes(&Roll::of(Bundle::from_iter([(
        "Ann.csv",
        TABLE.replace("kite", "leaf"),
    )])));
    teacher.marks();
    let ann = teacher.pupil("Ann");
    let row = &teacher.book().rows[0];
    assert_eq!(
        (row.result, row.score, row.needs_a_look()),
        (Some(NotSure), None, true)
    );
    let csv = marks_csv::of(&teacher.book());
    assert!(csv.contains(",no,Your say was on other work,"), "{csv}");
    let sent = csv + &slips::page(&teacher.book(), &teacher.store);
    assert!(!sent.contains("Redo it") && !sent.contains("Well done"));

    let undecided = teacher.class.clone();
    teacher.class.tasks[0].keep_say(ann);
    let row = &teacher.book().rows[0];
    assert_eq!(
        (row.result, row.score, row.comments().as_str()),
        (Some(NotYet), Some(1), "Redo it")
    );

    teacher.class = undecided;
    let row = teacher.says(|say| say.words = Some("Good".into()));
    assert_eq!(
        (row.result, row.score, row.say.comment.as_str()),
        (Some(Done), Some(teacher.book().out_of()), "")
    );
}

#[test]
fn merging_two_pupils_gives_nobody_the_mark_for_missing_work() {
    let mut teacher = teacher_of(Bundle::from_iter([("Ann.csv", TABLE)]), Homework::Feel);
    let list = class_list::read("Ann Lee").unwrap();
    teacher.class.take_list(Id::default(), &list);
    let [ann, listed] = ["Ann", "Ann Lee"].map(|name| teacher.pupil(name));
    teacher.class.tasks[0].change_say(listed, |say| say.score = Some(0));
    teacher.class.tasks[0].change_say(ann, |say| say.result = Some(Done));
    teacher.class.merge(listed, ann);
    assert_eq!(teacher.book().rows[0].score, Some(teacher.book().out_of()));
}

#[test]
fn a_constant_left_from_an_experiment_is_noted_and_costs_nothing() {
    let row = teacher_with(&[("MAX_FALL = 18", "MAX_FALL = 100")], "04").says(|_| {});
    assert!(
        row.words().contains("MAX_FALL is still 100"),
        "{}",
        row.words()
    );
    assert_eq!(row.result, Some(Done));
    assert_eq!(
        teacher_with(&[("MAX_FALL = 18", "MAX_FALL = 20")], "04")
            .says(|_| {})
            .words(),
        "Well done."
    );
}

#[test]
fn a_slip_has_the_teachers_comments_and_no_words_meant_for_the_teacher() {
    let files = [
        ("Ann.docx", ""),
        ("Bo.py", "import numpy\n"),
        ("Cy.py", STANDS),
        ("Di.py", STANDS),
    ];
    let mut teacher = teacher_of(files.into_iter().collect(), Homework::Stage("03".into()));
    let (cy, group) = (
        teacher.pupil("Cy"),
        reteach::groups(&teacher.book())[0].title.clone(),
    );
    let task = &mut teacher.class.tasks[0];
    task.comments.insert(group, "See <me>".into());
    task.change_say(cy, |say| {
        (say.words, say.comment) = (Some("Nearly".into()), "Keep going".into())
    });
    let page = slips::page(&teacher.book(), &teacher.store);
    let (summary, slips) = page.split_once("<div class=new-page>").unwrap();
    assert!(summary.contains("Ask for the .py") && summary.contains("Identical"));
    for words in ["platlab", "Ask for", "assumed", "Identical", "not sure"] {
        assert!(!slips.contains(words), "{words}");
    }
    assert_eq!(
        ["See &lt;me&gt;", "Nearly", "Keep going"].map(|it| slips.matches(it).count()),
        [2, 1, 1]
    );
}

#[test]
fn hidden_names_leave_comments_sentences_and_file_names() {
    let mut teacher = teacher_of(
        Bundle::from_iter([("Max Lee.csv", TABLE), ("Zoë.csv", TABLE)]),
        Homework::Feel,
    );
    assert_eq!(Veil::of(&teacher.class).text("Max"), "Max");
    teacher.class.names_hidden = true;
    let veil = Veil::of(&teacher.class);
    assert_eq!(
        veil.text("ZOË's MAX_FALL is in max_lee2.py, by MaxLee"),
        "•••'s MAX_FALL is in •••.py, by •••"
    );
    assert_eq!(
        veil.text("LEE_SPEED, LeePlayer, theLeesScore, Lees game, sleep, fleet"),
        "•••, •••, •••, ••• game, sleep, fleet"
    );
    assert_eq!(
        ["c/Lee/game.py", "c/maxie.py"].map(|file| veil.file(file)),
        ["game.py", "•••.py"]
    );
    assert_eq!(
        veil.code("# Name: Maxie\nlee = Actor('lee')  # Zoë helped\nTITLE = 'Max wins'\nlee.x = max(1, 2)\n", &Default::default()),
        "# •••\nhidden_20 = Actor('lee')  # ••• helped\nTITLE = '••• wins'\nhidden_20.x = max(1, 2)\n"
    );
}

#[test]
fn not_yet_with_no_check_crossed_has_no_score_until_the_teacher_gives_one() {
    let mut teacher = teacher_with(&[], "04");
    let row = teacher.says(|say| say.result = Some(NotYet));
    assert_eq!((row.score, row.needs_a_look()), (None, true));
    assert_eq!(row.words(), "Your teacher will look at this with you.");
    assert_eq!(teacher.says(|say| say.score = Some(2)).score, Some(2));
}

#[test]
fn an_older_download_leaves_newer_work_and_the_teacher_can_go_back_to_it() {
    let rolls = [&[NO_GRAVITY][..], &[]]
        .map(|changes| Roll::of(program("Ann", changes).into_iter().collect()));
    let mut teacher = Teacher::of(Homework::Stage("04".into()));
    let stale = [0, 1, 0].map(|roll| teacher.takes(&rolls[roll]).stale.len());
    assert_eq!(stale, [0, 0, 1]);
    for result in [Done, NotYet, Done] {
        teacher.marks();
        assert_eq!(outcomes(&teacher.book()), [result]);
        let ann = teacher.pupil("Ann");
        teacher.class.tasks[0].go_back(ann);
    }
}

#[test]
fn a_say_waits_while_another_homework_is_chosen() {
    for was_saved_without_its_homework in [false, true] {
        let mut teacher = teacher_with(&[], "03");
        teacher.says(|say| say.result = Some(Done));
        for say in teacher.class.tasks[0].says.values_mut() {
            say.homework.take_if(|_| was_saved_without_its_homework);
        }
        let mut chooses = |stage: &str| {
            teacher.class.tasks[0].choose_homework(Homework::Stage(stage.into()));
            teacher.marks();
            let row = teacher.book().rows.remove(0);
            (row.score.is_some(), row.waiting_say.map(|(why, _)| why))
        };
        assert_eq!(chooses("04"), (false, Some(Outdated::Homework)));
        assert_eq!(chooses("03"), (true, None));
    }
}

#[test]
fn hidden_checks_have_columns_and_must_be_settled_once_any_slip_is_overruled() {
    let stage_06 = export::files(&setup_of("06"), false);
    let mut teacher = teacher_of(stage_06.into_iter().collect(), Homework::Stage("11".into()));
    let book = teacher.book();
    let with_points = book.rules.iter().filter(|(_, rule)| rule.points > 0);
    for (check, _) in with_points {
        assert!(book.checks().contains(&check.as_str()), "{check}");
    }
    let (mark, before) = (&book.rows[0].mark, book.rows[0].score.unwrap());
    let slip = mark.first_remark().unwrap().check.clone();
    teacher.says(|say| say.result = Some(NotYet));
    let row = teacher.says(|say| _ = say.checks.insert(slip, true));
    assert_eq!((row.mark.outcome(), row.score), (NotYet, None));

    let unsure = row.mark.cells.iter().filter(|cell| cell.passed.is_none());
    let verdicts = unsure.map(|cell| (cell.check.clone(), false));
    let row = teacher.says(|say| say.checks.extend(verdicts));
    assert_eq!(row.score, Some(before + 1));
}
