use super::link::Link;
use super::*;
use crate::tests::setup_of;
use bundle::Bundle;
use course::feel::{Feel, Table};
use course::sim::{Bug, Edit, Knob, Series, Tuning};
use course::stage::Catalogue;
use course::timeline::{Recording, Run};

/// Samples of each released format. They are never edited.
const WORK_1: &str = include_str!("../../../tests/data/formats/work-1.toml");
const WORK_2: &str = include_str!("../../../tests/data/formats/work-2.toml");
const WORK_4: &[u8] = include_bytes!("../../../tests/data/formats/work-4.zip");
const LINK_1: &str = include_str!("../../../tests/data/formats/link-1.txt");

fn row(id: u32) -> Feel {
    Feel::of(id, Tuning::default())
}

fn link(text: &str) -> Result<Link, String> {
    Link::parse(text, &Catalogue::built_in())
}

fn old(text: &str) -> Result<Parcel, String> {
    Parcel::of_old_file(text.as_bytes())
}

fn through_a_zip(parcel: &Parcel) -> Parcel {
    Parcel::read(
        &Bundle::from_iter([("a.zip", parcel.zip().unwrap())]),
        "a.zip/platlab.toml",
    )
    .unwrap()
}

#[test]
fn version_1_work_opens_whole() {
    let work = old(WORK_1).unwrap();
    let table = work.table();
    assert_eq!(
        (table.name.as_str(), table.keeper().unwrap().felt.as_str()),
        ("Zoë", "=floaty")
    );
    assert_eq!(
        (
            work.level().draft.level.tile_count(),
            work.basics.place.step,
            work.basics.settings.dark
        ),
        (7, 3, true)
    );
    let Content::Moment(moment) = &work.things.last().unwrap().content else {
        panic!("no run")
    };
    let run = moment.link.run.as_ref().unwrap().to_run().unwrap();
    assert_eq!(run.game_at(60).value(Series::X), Some(400.0));
    assert_eq!(through_a_zip(&work), work);
}

#[test]
fn version_2_work_is_saved_again_with_every_value() {
    fn holds(new: &toml::Value, old: &toml::Value) -> bool {
        let has = |(key, value)| new.get(key).is_some_and(|kept| holds(kept, value));
        old.as_table().map_or(new == old, |old| old.iter().all(has))
    }
    let work = through_a_zip(&old(WORK_2).unwrap());
    let mut new = toml::Table::try_from(&work.basics).unwrap();
    new.insert("table".into(), toml::Value::try_from(work.table()).unwrap());
    new.insert(
        "draft".into(),
        toml::Value::try_from(work.level().draft).unwrap(),
    );
    new.insert(
        "draft_tuning".into(),
        toml::Value::try_from(work.level().tuning).unwrap(),
    );
    let mut old: toml::Value = toml::from_str(WORK_2).unwrap();
    old["document"].as_table_mut().unwrap().remove("program");
    let game = work.things[0].game().unwrap();
    let earlier = &work.files[&game.versions[0].files["platformer.py"]];
    assert_eq!(
        (game.text("platformer.py"), &earlier[..]),
        ("WIDTH = 640\n", &b"WIDTH = 800\n"[..])
    );
    // A false one is left out of the new file.
    old["document"]["challenges"]["pointless-cap"]
        .as_table_mut()
        .unwrap()
        .remove("saw_answer");
    let new = toml::Value::Table(new);
    assert!(
        holds(&new, &old["document"])
            && holds(&new["settings"], &old["settings"])
            && holds(&new["place"], &old["place"]),
        "{new}"
    );
}

#[test]
fn a_version_1_link_opens_at_its_moment() {
    let link = link(LINK_1).unwrap();
    let game = link.run.unwrap().to_run().unwrap().game_at(link.frame);
    assert_eq!(
        (link.stage.as_str(), link.frame, game.value(Series::X)),
        ("06", 30, Some(700.0))
    );
}

#[test]
fn every_stage_survives_a_link_and_a_work_file() {
    for stage in Catalogue::built_in().stages {
        let mut run = Run::scripted(&stage.setup, &"d:1-9,s:4".parse().unwrap(), 20);
        run.edit_from(3, Edit::Set(Knob::Gravity, 0.1 + 0.2));
        run.edit_from(4, Edit::Bug(Bug::NoVyReset, true));
        let sent = Link {
            stage: stage.id.clone(),
            frame: 7,
            run: Recording::of(&run),
            ..Link::default()
        };
        assert_eq!(
            link(&format!(
                "file:///a/platlab.html{}",
                sent.fragment().unwrap()
            ))
            .as_ref(),
            Ok(&sent)
        );
        let mut work = Parcel::default();
        let other = Catalogue::built_in().stage_or_first("03");
        work.basics.set_stage_setup(&other, &stage.setup);
        assert_eq!(work.basics.stage_setup(&other), stage.setup);
        work.things.push(Thing::new(
            "a run",
            Content::Moment(SavedMoment::of(sent).into()),
        ));
        assert_eq!(through_a_zip(&work), work);
    }
}

#[test]
fn links_can_be_typed_and_bad_ones_say_why() {
    let typed = link("#stage=6&gravity=0.2&bug=no-vy-reset&keys=d:1-5")
        .unwrap()
        .run
        .unwrap();
    assert_eq!(
        (
            typed.setup.tuning.gravity,
            typed.setup.bugs.len(),
            typed.setup.level
        ),
        (0.2, 1, setup_of("06").level)
    );
    let whole = LINK_1.trim();
    (4..whole.len())
        .step_by(7)
        .for_each(|cut| assert!(link(&whole[..cut]).is_err(), "{cut}"));
    let bad = [
        ("#v=4&m=x", "newer"),
        (&whole[..90], "cut off"),
        ("#GRAVTY=1", "Did you mean"),
        ("#frame=99999999", "limit"),
    ];
    bad.iter()
        .for_each(|(text, cause)| assert!(link(text).unwrap_err().contains(cause), "{text}"));
    assert!(
        link(&"x".repeat(300_000))
            .unwrap_err()
            .contains("over the limit")
    );
}

#[test]
fn merging_keeps_an_edit_over_a_deletion_and_never_doubles_a_row() {
    let with = |rows: &[Feel]| Table {
        rows: rows.to_vec(),
        ..Table::default()
    };
    let edited = Feel {
        felt: "new".into(),
        ..row(2)
    };
    let merged = merge::merged(
        Some(&with(&[row(1), row(2)])),
        &with(&[row(1), row(3)]),
        &with(&[edited.clone(), row(4)]),
    );
    assert_eq!(merged.both.rows, [row(3), edited, row(4)]);
}

#[test]
fn a_file_or_link_from_before_a_constant_was_added_still_opens() {
    let text = WORK_1
        .replace(", GIVE_UP_AT = 200.0", "")
        .replace("MAX_FALL = 18.0\n", "");
    assert_eq!(old(&text), old(WORK_1));
    let link: Link =
        serde_json::from_str(r#"{"run": {"setup": {"tuning": {"GRAVITY": 0.2}}}}"#).unwrap();
    assert_eq!(
        link.run.unwrap().setup.tuning,
        Tuning {
            gravity: 0.2,
            ..Tuning::default()
        }
    );
}

#[test]
fn a_field_that_this_platlab_does_not_know_is_refused_with_its_line() {
    let text = "version = 3\nkind = 'work'\n[document.table]\ncolour = 3";
    assert!(old(text).unwrap_err().starts_with("Line 4 "));
}

#[test]
fn a_zip_that_is_damaged_or_newer_says_why() {
    let zip = Bundle::from_iter([("a.zip", WORK_4)]).within("a.zip");
    let without_code = zip.clone().filtered(|file| !file.ends_with("game.py"));
    assert!(
        Parcel::read(&without_code, "platlab.toml")
            .unwrap_err()
            .contains("game.py is missing")
    );
    let contents = base::text::text_of(zip.get("platlab.toml").unwrap()).unwrap();
    let with = |contents: String| {
        let changed = zip.files().map(|(name, bytes)| {
            (
                name,
                if name == "platlab.toml" {
                    contents.as_bytes()
                } else {
                    bytes
                },
            )
        });
        Parcel::read(&changed.collect(), "platlab.toml")
    };
    assert!(
        with(contents.replacen("version = 4", "version = 5", 1))
            .unwrap_err()
            .contains("newer")
    );
    assert!(with(contents.replace("main = \"game.py\"", "main = \"../game.py\"")).is_err());
    assert_eq!(
        with(format!("\u{feff}{}", contents.replace('\n', "\r\n"))),
        with(contents.into())
    );
}
