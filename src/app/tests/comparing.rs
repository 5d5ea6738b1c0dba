//! Time, and runs side by side.

use super::{User, link, stage};
use crate::Command::*;
use crate::Dialog;
use base::input::Key;
use course::sim::{Edit, Feature, Series, Stmt};
use course::stage::Overlay;
use course::timeline::Role;

/// Stage 05, with `land` switched on in one of two racing runs.
fn race_with_land(in_this_run: bool) -> User {
    let mut user = User::new();
    let land = |on| Switch(Edit::Feature(Feature::Land, on));
    user.does([
        stage("05"),
        PlayOrPause,
        land(!in_this_run),
        ToggleOtherRun(Role::Versus),
        land(in_this_run),
        FirstDifference,
    ]);
    user
}

fn partners(user: &User, series: Series) -> f64 {
    user.app
        .run()
        .playback()
        .partner()
        .unwrap()
        .game()
        .value(series)
        .unwrap()
}

#[test]
fn the_first_difference_is_the_line_that_parts_the_runs_whichever_has_it() {
    let user = race_with_land(true);
    let playback = user.app.run().playback();
    assert_eq!(
        (playback.frame(), playback.current_line().unwrap().id),
        (40, Stmt::Land.into())
    );
    assert!(
        user.notice()
            .ends_with("only in this run:\nplayer.bottom = p.top")
    );

    let user = race_with_land(false);
    assert_eq!(user.app.run().playback().frame(), 40);
    assert!(
        user.notice()
            .ends_with("only in the other run:\nplayer.bottom = p.top")
    );
    assert!(partners(&user, Series::Feet) == 570.0 && user.value(Series::Feet) > 580.0);
}

#[test]
fn the_other_run_keeps_step_line_for_line() {
    let mut user = race_with_land(true);
    user.does([Seek(20), LineOn]);
    let start = user.value(Series::Y);
    while user.app.run().playback().frame() == 21 {
        assert_eq!(
            [partners(&user, Series::Y), partners(&user, Series::Vy)],
            [user.value(Series::Y), user.value(Series::Vy)]
        );
        user.does([LineOn]);
    }
    assert!(user.value(Series::Y) > start);
}

#[test]
fn a_race_begun_after_a_change_in_play_is_level_until_something_else_changes() {
    let mut user = User::new();
    user.wait(10);
    user.sets("GRAVITY", 0.2);
    user.holds(Key::A, 10);
    user.does([ToggleOtherRun(Role::Versus), FirstDifference]);
    user.wait(5);
    assert_eq!(user.notice(), "The two runs are the same.");
    user.does([PlayOrPause]);
    user.sets("MOVE_SPEED", 9.0);
    user.does([FirstDifference]);
    assert_eq!(user.app.run().playback().frame(), 11);
}

#[test]
fn a_feature_that_is_switched_off_leaves_nothing_behind() {
    let mut user = User::new();
    user.does([stage("07")]);
    user.wait(60);
    assert_eq!(user.value(Series::OnGround), 1.0);
    user.does([Switch(Edit::Feature(Feature::Land, false))]);
    user.holds(Key::Space, 10);
    assert!(user.value(Series::OnGround) == 0.0 && user.value(Series::Vy) > 0.0);
}

#[test]
fn the_code_follows_the_skeleton_that_the_event_names() {
    let mut user = User::new();
    user.does([link("#stage=11b&frame=300"), Seek(0)]);
    let mut named = std::collections::BTreeSet::new();
    while user.app.can(&EventOn) {
        user.does([EventOn]);
        if let Some(who) = user.app.run().named_event().unwrap().who {
            assert_eq!(user.app.run().followed(), who);
            named.insert(who);
        }
    }
    assert!(named.len() > 2, "{named:?}");
}

#[test]
fn a_link_carries_the_race_and_the_overlays() {
    let mut user = race_with_land(true);
    user.does([
        ToggleOverlay(Overlay::Grid),
        TogglePlot(Series::Y),
        ToggleSideBySide,
        Share,
    ]);
    let Some(Dialog::Share(text)) = user.app.dialog() else {
        panic!("there is no link")
    };
    let mut friend = User::new();
    friend.does([link(text)]);
    let seen = |user: &User| {
        let view = user.app.run().view();
        (
            view.show,
            view.plot.clone(),
            view.side_by_side,
            user.value(Series::Y),
            partners(user, Series::Y),
        )
    };
    assert_eq!(seen(&friend), seen(&user));
}
