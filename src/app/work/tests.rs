use super::link::Link;
use super::*;
use crate::tests::setup_of;
use course::feel::Feel;
use course::sim::{Bug, Edit, Knob, Series, Tuning};
use course::stage::Catalogue;
use course::timeline::{Recording, Run};

/// Samples of each released format. They are never edited.
const WORK_1: &str = include_str!("../../../tests/data/formats/work-1.toml");
const WORK_2: &str = include_str!("../../../tests/data/formats/work-2.toml");
const LINK_1: &str = include_str!("../../../tests/data/formats/link-1.txt");

fn row(id: u32) -> Feel {
    Feel::of(id, Tuning::default())
}

fn link(text: &str) -> Result<Link, String> {
    Link::parse(text, &Catalogue::built_in())
}

#[test]
fn version_1_work_opens_whole() {
    let work = Work::parse(WORK_1.as_bytes()).unwrap();
    assert_eq!(
        (
            work.document.table.name.as_str(),
            work.document.table.keeper().unwrap().felt.as_str()
        ),
        ("Zoë", "=floaty")
    );
    assert_eq!(
        (
            work.document.draft.level.tile_count(),
            work.place.step,
            work.settings.dark
        ),
        (7, 3, true)
    );
    let run = work.run.as_ref().unwrap().to_run().unwrap();
    assert_eq!(run.game_at(60).value(Series::X), Some(400.0));
    assert_eq!(Work::parse(work.text().as_bytes()), Ok(work));
}

#[test]
fn version_2_work_is_saved_again_with_every_value() {
    fn holds(new: &toml::Value, old: &toml::Value) -> bool {
        let has = |(key, value)| new.get(key).is_some_and(|kept| holds(kept, value));
        old.as_table().map_or(new == old, |old| old.iter().all(has))
    }
    let saved = Work::parse(WORK_2.as_bytes()).unwrap().text();
    let old = WORK_2.replace("version = 2", "");
    let [new, old] = [&saved, &old].map(|text| toml::from_str(text).unwrap());
    assert!(holds(&new, &old), "{saved}");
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
        let mut work = Work::default();
        let other = Catalogue::built_in().stage_or_first("03");
        work.document.set_stage_setup(&other, &stage.setup);
        assert_eq!(work.document.stage_setup(&other), stage.setup);
        work.run = sent.run;
        assert_eq!(Work::parse(work.text().as_bytes()), Ok(work));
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
        ("#v=3&m=x", "newer"),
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
    let with = |rows: &[Feel]| {
        let mut document = Document::default();
        document.table.rows = rows.to_vec();
        document
    };
    let edited = Feel {
        felt: "new".into(),
        ..row(2)
    };
    let merged = Document::merged(
        &with(&[row(1), row(2)]),
        &with(&[row(1), row(3)]),
        &with(&[edited.clone(), row(4)]),
    );
    assert_eq!(merged.table.rows, [row(3), edited, row(4)]);
}

#[test]
fn a_file_or_link_from_before_a_constant_was_added_still_opens() {
    let text = WORK_1
        .replace(", GIVE_UP_AT = 200.0", "")
        .replace("MAX_FALL = 18.0\n", "");
    assert_eq!(Work::parse(text.as_bytes()), Work::parse(WORK_1.as_bytes()));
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
    let text = Work::default()
        .text()
        .replace("[document.table]", "[document.table]\ncolour = 3");
    let line = text.lines().position(|line| line == "colour = 3").unwrap() + 1;
    assert!(
        Work::parse(text.as_bytes())
            .unwrap_err()
            .starts_with(&format!("Line {line} "))
    );
}

#[test]
fn a_file_that_a_merge_has_put_back_counts_as_unchanged() {
    use super::program::OwnFile;
    let merged = OwnFile {
        text: "x = 1".into(),
        saved: Some("x = 1".into()),
    };
    assert_eq!(merged, OwnFile::new("x = 1", "x = 1"));
    assert_ne!(merged, OwnFile::new("x = 1", "x = 2"));
}
