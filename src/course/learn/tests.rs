use super::*;

const PATROL: &str =
    "floor,gap,action\n1,0.1,walk\n1,0.2,wait\n0,0.1,turn\n0,0.2,turn\n1,-3,walk\n";

fn rules(csv: &str, depth: usize) -> String {
    python::with_votes(&Tree::learn(&sheet::read(csv).unwrap(), depth))
}

#[test]
fn a_table_becomes_python() {
    let wanted = "def decide(floor, gap):
    if floor:
        if gap > 0.15:
            return \"wait\"  # 1 of 1 example
        else:
            return \"walk\"  # 2 of 2 examples
    else:
        return \"turn\"  # 2 of 2 examples
";
    assert_eq!(rules(PATROL, 4), wanted);
    assert!(rules(PATROL, 1).contains("return \"walk\"  # 2 of 3"));
}

#[test]
fn two_sensors_that_only_matter_together_are_learnt() {
    let either = "a,b,action\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n";
    assert_eq!(rules(either, 2).matches("# 1 of 1").count(), 4);
}

#[test]
fn neighbouring_and_huge_numbers_are_told_apart() {
    for (low, high) in [(1.0, 1.0f64.next_up()), (-1e308, 1e308), (1e-320, 2e-320)] {
        let table = sheet::read(&format!("x,action\n{low},a\n{high},b")).unwrap();
        let tree = Tree::learn(&table, 1);
        let action = |value| tree.nodes[tree.path(|_| value).last().unwrap()].action;
        assert_eq!([low, high].map(action), [0, 1]);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let saved = [
        PATROL.replace('\n', "\r\n"),
        PATROL.replace(',', ";").replace('.', ","),
        PATROL.replace(',', "\t"),
        PATROL.replacen("walk", "walk.", 1),
        PATROL.replace(',', " , ").replace('\n', ",,\n\n,,\n"),
        PATROL.replace("floor,gap,action", "Class 8B\n\nFloor?,GAP,Action"),
        PATROL.replace("0,0.2,turn", "floor,gap,action\n0,\"0.2\",Turn"),
    ];
    for text in saved {
        assert_eq!(rules(&text, 4), rules(PATROL, 4), "{text}");
    }
}

#[test]
fn odd_headings_and_actions_still_make_python() {
    let text = rules("if,2nd (px),action\n0,1,\"say \"\"hi\"\"\"\n1,1,a\\b\n", 1);
    assert!(text.starts_with("def decide(if_, _2nd_px):"), "{text}");
    assert!(text.contains(r#""say \"hi\"""#) && text.contains(r#""a\\b""#));
}

#[test]
fn a_table_that_teaches_nothing_says_why() {
    let cases = [
        ("", "no examples"),
        ("a,action\n", "no examples"),
        ("a,action\n1,walk\n2,Walk", "only one action, \"walk\""),
        (
            "a,action\n\n\nfar,walk",
            "Line 4: a needs a number, and \"far\"",
        ),
        ("a,action\nyes,walk", "1 for yes"),
        ("a,action\nnan,walk", "not an ordinary number"),
        ("a;action\n1,234;walk", "Did you mean 1.234?"),
        ("a,action\n1,5,walk", "column 3, which has no heading"),
        ("a,action\n1", "Line 2: The action is empty"),
        ("a,action\n1,\"walk\n2,turn\n", "quote mark"),
        ("a,A,action\n1,1,walk", "Two columns are called a"),
        ("1,walk\n0,turn", "No row has the headings"),
    ];
    for (text, cause) in cases {
        let message = sheet::read(text)
            .and_then(|table| table.check())
            .unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

const CLEAR: Senses = Senses([1.0, 0.0, 50.0, -20.0]);
const EDGE: Senses = Senses([0.0, 0.0, 50.0, -20.0]);

fn examples(moments: &[(Senses, Action)]) -> Examples {
    let example = |(&(senses, action), id)| Example { id, senses, action };
    Vec::from_iter(moments.iter().zip(0..).map(example)).into()
}

#[test]
fn a_skeletons_examples_come_back_from_their_csv() {
    let examples = examples(&[(CLEAR, Action::Walk), (EDGE, Action::Turn)]);
    let text = sheet::write(&examples);
    let read = sheet::read_examples(&text).unwrap();
    assert_eq!((read[1].senses, read[1].action), (EDGE, Action::Turn));
    assert_eq!(sheet::write(&read), text);
    let named = text.replace('\n', ",Sam\n").replacen("Sam", "pupil", 1);
    assert_eq!(sheet::write(&sheet::read_examples(&named).unwrap()), text);
    let message = |from, to| sheet::read_examples(&text.replace(from, to)).unwrap_err();
    assert!(message("turn", "trun").contains("Line 3: There is no action called \"trun\""));
    assert!(message("1,0,50", "2,0,50").contains("Line 2: floor_ahead is 2"));
    assert!(message("wall_ahead", "height").contains("no wall_ahead column"));
}

#[test]
fn a_late_turn_teaches_only_the_turn_and_a_fall_teaches_the_walk() {
    let mut moments = Moments::default();
    let mut drive = |frames: usize, senses, action| {
        Vec::from_iter((0..frames).flat_map(|_| moments.see(senses, action)))
    };
    let mut taken = drive(200, CLEAR, Action::Walk);
    taken.extend(drive(20, EDGE, Action::Walk));
    taken.extend(drive(1, EDGE, Action::Turn));
    let mut wanted = vec![(CLEAR, Action::Walk); 5];
    wanted.push((EDGE, Action::Turn));
    assert_eq!(taken, wanted);
    assert_eq!(drive(26, EDGE, Action::Walk), []);
    assert_eq!(moments.fall(), [(EDGE, Action::Walk)]);
}

#[test]
fn one_turn_is_neither_drowned_nor_set_aside() {
    let mut moments = vec![(CLEAR, Action::Walk); 4003];
    moments.push((EDGE, Action::Turn));
    let teaching = Teaching::default().changed(|new| new.examples = examples(&moments));
    let model = teaching.model();
    assert_eq!(
        model.action_at(model.path(EDGE).last().unwrap()),
        Action::Turn
    );
    assert_eq!(
        (model.own_score.total, model.set_aside_score.total),
        (3004, 1000)
    );
    assert_eq!(model.tree.nodes[0].examples(), 3004);
}
