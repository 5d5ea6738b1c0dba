use proptest::prelude::*;

use super::*;
use crate::sim::Tuning;
use testing::seeded;

fn tuning(gravity: f64, move_speed: f64) -> Tuning {
    Tuning {
        gravity,
        move_speed,
        ..Tuning::default()
    }
}

fn read(text: &str) -> Result<Vec<Feel>, String> {
    let table = sheet::read(base::text::text_of(text.as_bytes())?)?
        .tables
        .remove(0);
    Ok(table
        .rows
        .into_iter()
        .map(|row| Feel { id: 0, ..row })
        .collect())
}

#[test]
fn the_usual_rows_measure_as_the_course_says() {
    let columns = [
        Column::Cap,
        Column::LandingFrame,
        Column::JumpHeight,
        Column::AirFrames,
        Column::TileFrames,
    ];
    let measured = |gravity| {
        columns
            .map(|column| Measures::of(tuning(gravity, 5.0)).text(column))
            .join(" ")
    };
    assert_eq!(
        [0.2, 0.6, 1.5].map(measured),
        ["91 67 483 140 12", "30 40 156.4 46 12", "12 31 58.5 18 12"]
    );
    assert_eq!(
        measured(-0.5),
        "never caps never lands never lands never lands 12"
    );
    assert_eq!(
        Measures::of(Tuning {
            max_fall: 100.0,
            ..tuning(0.6, 5.0)
        })
        .text(Column::LandingSpeed),
        "23.4"
    );
}

#[test]
fn the_map_agrees_with_the_rows_and_fills_in_slices() {
    let mut map = FeelMap::new(Shade::JumpLength, Tuning::default());
    map.advance(1000);
    assert!(!map.is_done());
    map.advance(usize::MAX);
    for index in [0, 4321, 9999] {
        assert_eq!(
            map.cells[index],
            Measures::of(map.tuning_at(index))
                .jump
                .map(|jump| jump.length)
        );
    }
    let mut pit = FeelMap::new(Shade::ClearsPit, Tuning::default());
    pit.advance(usize::MAX);
    assert_eq!((pit.cells[0], pit.cells[8050]), (Some(0.0), Some(1.0)));
}

#[test]
fn tables_as_people_save_them_read_the_same() {
    let clean = read("GRAVITY,MOVE_SPEED,how it felt,suits,keep\n0.2,5,légère,月,yes\n1.5,12,,,\n")
        .unwrap();
    assert_eq!(
        (clean.len(), clean[0].gravity, clean[0].keep),
        (2, 0.2, true)
    );
    for text in [
        "\u{feff}My table;;\r\n\r\nGravity;Move speed;How It Felt;Suits;Keep\r\n0,2;5;légère;月;X\r\n;;;;\r\n1,5;12\r\n",
        "keep\tsuits\thow_it_felt\tmove-speed\tgravity\nTRUE\t月\tlégère\t5\t.2\nFALSE\t\t\t12.0\t1,5",
        "GRAVITY , MOVE_SPEED,how it felt,suits,keep,\r\"0,2\", 5 , légère ,\"月\",y,\r1.5,12,,,no,",
        "My table\n\nGRAVITY  MOVE_SPEED  how it felt         suits\n-------  ----------\n0.2      5           légère  <- KEEP     月\n1.5      12\n",
        "| GRAVITY | MOVE_SPEED | How did it feel? | Character |\n|---|---|---|---|\n| 0.2 | 5 | légère ← keeper | 月 |\n| 1.5 | 12 | | |",
        "GRAVITY\nMOVE_SPEED\nhow it felt\nsuits\nkeep\n0.2\n5\nlégère\n月\nyes\n1.5\n12\n",
        "GRAVITY\tMOVE_SPEED\thow it felt\tsuits\n0.2\t\t5\t\tlégère <- THIS\t月\n1.5\t\t12\n",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn ambiguous_tables_are_refused_with_the_row() {
    for row in [
        "0,6,5,floaty,",
        "0,6,5,floaty,cat,yes",
        "\"1,500\",5",
        "fast,5",
        "NaN,5",
        ",5",
        "1,5,\"oops\n2,5",
        "1,5,a,b,maybe",
        "0,6,5,floaty",
        "0.7,5,\"too slow,a snail,\n0.8,5,very \"fast\",a cheetah,",
    ] {
        let message = read(&format!(
            "Title\nGRAVITY,MOVE_SPEED,how it felt,suits,keep\n\n{row}\n"
        ))
        .unwrap_err();
        assert!(message.starts_with("Row 4:"), "{row}: {message}");
    }
    assert!(
        base::text::text_of(b"GRAVITY\nl\xe9g\xe8re")
            .unwrap_err()
            .starts_with("Line 2 is not UTF-8")
    );
}

#[test]
fn scores_positive_jumps_and_several_names_are_read_as_meant() {
    let text =
        "GRAVITY,MOVE_SPEED,how it felt,JUMP_SPEED,name\n0.6,5,8,14,Ann\n2,5,3,,\n0.2,5,,,Bo\n";
    let tables = sheet::read(text).unwrap().tables;
    let sizes: Vec<_> = tables
        .iter()
        .map(|table| (table.name.as_str(), table.rows.len()))
        .collect();
    assert_eq!(sizes, [("Ann", 2), ("Bo", 1)]);
    assert_eq!(
        (
            tables[0].rows[0].felt.as_str(),
            tables[0].rows[0].jump_speed
        ),
        ("8", -14.0)
    );
    assert!(read("GRAVITY,MOVE_SPEED,JUMP_SPEED,notes\n0,6,5,floaty").is_err());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn words_stay_text_and_come_back_unchanged(felt in "['=+@-]{0,3}(<script>|[a-zé1\",;\t\n]){0,12}[a-z1]") {
        let row = Feel { felt: felt.trim().into(), suits: "=1+1".into(), keep: true, ..Feel::of(0, tuning(-0.25, 5.0)) };
        let table = Table { name: "<script>".into(), rows: vec![row.clone()] };
        for delimiter in [b',', b'\t'] {
            let text = sheet::write(std::slice::from_ref(&table), delimiter);
            prop_assert!(text.contains("'=1+1"));
            prop_assert_eq!(&read(&text).unwrap(), &table.rows);
        }
        prop_assert!(!page::html(&table).contains("<script") && !page::for_pasting(&table).contains("<td>="));
        let python = crate::listing::PupilFile::read(&row.python()).unwrap();
        prop_assert_eq!((python.problems.len(), python.tuning.len()), (0, 2));
    }
}
