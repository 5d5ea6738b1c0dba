//! Class lists, and the services' own sheets and zips.

use super::*;
use crate::marking::marks_csv::written;
use crate::marking::service_sheet::rows_of;

const HALF_DONE: &str = "GRAVITY,MOVE_SPEED,how it felt,keep\n0.2,5,slow,yes\n";
const MOODLE: &str = "\
ID,Vollständiger Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Texteingabe,Bewertet,Kommentar
Teilnehmer/in11,Zoë Lee,z@example.org,Abgegeben,,\"10,00\",Ja,\"Freitag, 1. Januar 2027, 09:00\",=1+1,-,
Teilnehmer/in12,Bo Chen,b@example.org,Abgegeben,\"2,00\",\"10,00\",Ja,-,,\"Freitag, 1. Januar 2027, 09:30\",Spät
Teilnehmer/in13,Cy Roy,c@example.org,Keine Abgabe,,\"10,00\",Ja,-,,-,
";
const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Feel table (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
\"Lee, Zoë\",11,007,zlee,8B,4.00,,80.00
\"Chen, Bo\",12,008,bchen,8B,3.00,,60.00
\"Roy, Cy\",13,009,croy,8B,,EX,
\"Student, Test\",99,,x,8B,,,
";

/// As spreadsheets save it.
fn forms(csv: &str) -> Vec<String> {
    let rows = rows_of(csv, b',');
    let padded = rows.iter().map(|row| [&row[..], &[String::new()]].concat());
    vec![
        format!("\u{feff}{}", csv.replace('\n', "\r\n")),
        csv.replace('\n', "\r"),
        written(rows.clone(), b';'),
        format!("sep=;\n{}", written(rows.clone(), b';')),
        written(rows.clone(), b'\t'),
        format!("Class 8B,,,,\n,,,,\n{},,,,\n\n", written(padded, b',')),
    ]
}

fn teacher_with(files: [(&str, &str); 2]) -> Teacher {
    teacher_of(files.into_iter().collect(), Homework::Feel)
}

fn moodle_class() -> Teacher {
    teacher_with([
        ("Zoë Lee_11_assignsubmission_file/t.csv", TABLE),
        ("Bo Chen_12_assignsubmission_file/t.csv", HALF_DONE),
    ])
}

impl Teacher {
    fn fills(&mut self, csv: &str, column: usize) -> Result<Vec<Vec<String>>, String> {
        let sheet = ServiceSheet::read(csv).expect(csv);
        sheet.enrol(&mut self.class, Id::default())?;
        let (filled, _) = sheet.filled(&self.class, &self.class.tasks[0], &self.book(), column)?;
        let delimiter = if filled.starts_with("Student;") {
            b';'
        } else {
            b','
        };
        Ok(rows_of(filled.trim_start_matches('\u{feff}'), delimiter))
    }
}

#[test]
fn moodles_worksheet_is_filled_in_its_own_language_however_it_was_saved() {
    let mut teacher = moodle_class();
    let [zoe, bo] = ["Zoë Lee", "Bo Chen"].map(|name| teacher.pupil(name));
    teacher.class.tasks[0].change_say(zoe, |say| {
        (say.words, say.comment) = (Some("=vy < 0".into()), "Gut".into())
    });
    teacher.class.tasks[0].change_say(bo, |say| say.words = Some("More rows".into()));
    let mut expected = rows_of(MOODLE, b',');
    for (row, column, text) in [
        (1, 4, "10,00"),
        (1, 8, "'=1+1"),
        (1, 10, "&#61;vy &lt; 0<br>Gut"),
        (2, 4, "5,00"),
        (2, 10, "Spät<br>More rows"),
    ] {
        expected[row][column] = text.into();
    }
    for form in forms(MOODLE) {
        assert_eq!(teacher.fills(&form, 0).unwrap(), expected, "{form}");
    }
    assert_eq!(
        teacher.fills(&written(expected.clone(), b','), 0).unwrap(),
        expected,
        "twice is as once"
    );
    assert_eq!(
        teacher.book().summary(),
        "3 pupils: 1 done, 1 not yet, 1 missing"
    );
    let other = MOODLE.replace("/in1", "/in2");
    assert!(
        teacher
            .fills(&other, 0)
            .unwrap_err()
            .contains("not those of this homework")
    );
}

#[test]
fn a_blind_worksheet_with_a_scale_and_no_comments_gets_its_words() {
    let row = |id| format!("Participant {id},Submitted,,\"Not yet\nDone\",Yes,-,-\n");
    let sheet = format!(
        "Identifier,Status,Grade,Scale,Can change,Submitted,Graded\n{}{}",
        row(11),
        row(12)
    );
    let mut teacher = teacher_with([
        ("Participant_11_assignsubmission_file/t.csv", TABLE),
        ("Participant_12_assignsubmission_file/t.csv", HALF_DONE),
    ]);
    let rows = teacher.fills(&sheet, 0).unwrap();
    assert_eq!(
        [&rows[1][2], &rows[2][2], &rows[2][6]],
        ["Done", "Not yet", "-"]
    );
}

#[test]
fn canvass_gradebook_is_filled_in_one_column() {
    let mut teacher = teacher_with([
        ("leezoe_11_1234_t.csv", TABLE),
        ("chenbo_LATE_12_1235_t.csv", HALF_DONE),
    ]);
    let mut expected = rows_of(CANVAS, b',');
    (expected[3][6], expected[4][6]) = ("20.00".into(), "10.00".into());
    for form in forms(CANVAS) {
        assert_eq!(
            ServiceSheet::read(&form).unwrap().columns(),
            ["Quiz", "Feel table"]
        );
        assert_eq!(teacher.fills(&form, 1).unwrap(), expected, "{form}");
    }
    assert_eq!(teacher.names(), ["Chen, Bo", "Lee, Zoë", "Roy, Cy"]);
}

#[test]
fn the_feedback_zip_has_the_paths_that_moodle_reads() {
    let teacher = teacher_with([
        ("Zoë_Lee_11_assignsubmission_file/t.csv", TABLE),
        ("Bo.csv", HALF_DONE),
    ]);
    let book = teacher.book();
    let (zip, unknown) = slips::moodle_zip(&book, &teacher.store).unwrap();
    let files = Bundle::unzipped(zip.into());
    assert_eq!(
        (Vec::from_iter(files.names()), unknown),
        (
            vec!["Zoë-Lee_11_assignsubmission_file_feedback.html"],
            vec!["Bo"]
        )
    );
    let page = String::from_utf8_lossy(files.files().next().unwrap().1).into_owned();
    assert!(page.contains("Well done") && !page.contains("Bo"));
}

#[test]
fn a_class_list_is_read_as_people_have_it() {
    for text in [
        "Ann Lee\r\nBo Chen\r\n\r\n",
        "Ann Lee, Bo Chen",
        "1. Ann  Lee\n2. Bo Chen",
        "Ann\tLee\t8B\nBo\tChen\t8B",
        "Class 8B\n\nSURNAME;First name;Email\nLee;Ann;a@example.org\nChen;Bo;b@example.org",
        "id,Name,Form\n4,Ann Lee,8B\n5,Bo Chen,8B",
    ] {
        let names = class_list::read(text)
            .unwrap()
            .into_iter()
            .map(|account| account.name);
        assert_eq!(Vec::from_iter(names), ["Ann Lee", "Bo Chen"], "{text}");
    }
    assert!(class_list::read("1\n2\n").is_err());
    assert!(ServiceSheet::read(TABLE).is_none());
}

#[test]
fn a_mark_for_older_work_stays_out_of_the_sheet() {
    let mut teacher = moodle_class();
    let bo = teacher.pupil("Bo Chen");
    teacher.class.tasks[0].change_say(bo, |say| {
        (say.score, say.words) = (Some(1), Some("More rows".into()))
    });
    let newer = [("Bo Chen_12_assignsubmission_file/t.csv", TABLE)];
    teacher.takes(&Roll::of(Bundle::from_iter(newer)));
    teacher.marks();
    assert_eq!(
        teacher.fills(MOODLE, 0).unwrap()[2],
        rows_of(MOODLE, b',')[2]
    );
}
