use super::link::Link;
use super::*;
use crate::feel::Feel;
use crate::sim::tests::stage;
use crate::sim::{Bug, Edit, Knob, Series, Tuning};
use crate::stage::Catalogue;
use crate::timeline::{Recording, Run};

/// Samples of each released format. They are never edited.
const WORK_1: &str = include_str!("../../tests/data/formats/work-1.toml");
const LINK_1: &str = include_str!("../../tests/data/formats/link-1.txt");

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
            work.table.name.as_str(),
            work.table.keeper().unwrap().felt.as_str()
        ),
        ("Zoë", "=floaty")
    );
    assert_eq!(
        (
            work.draft.as_ref().unwrap().level.tile_count(),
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
            run: Some(Recording::of(&run)),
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
        (work.place.setup, work.run) = (Some(stage.setup.clone()), sent.run);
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
        (0.2, 1, stage("06").level)
    );
    let whole = LINK_1.trim();
    (4..whole.len())
        .step_by(7)
        .for_each(|cut| assert!(link(&whole[..cut]).is_err(), "{cut}"));
    let bad = [
        ("#v=2&m=x", "newer"),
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
    use crate::feel::Table;
    let table = |rows: &[Feel]| Table {
        name: String::new(),
        rows: rows.to_vec(),
    };
    let edited = Feel {
        felt: "new".into(),
        ..row(2)
    };
    let merged = Table::merged(
        &table(&[row(1), row(2)]),
        &table(&[row(1), row(3)]),
        &table(&[edited.clone(), row(4)]),
    );
    assert_eq!(merged.rows, [row(3), edited, row(4)]);
}
