//! Ways in which work could be lost, one kind to a test.

use super::my_game::STAGE_11;
use super::{User, link, parcel_in, stage, text_in};
use crate::Command::*;
use crate::FeelCommand;
use crate::LessonCommand;
use crate::LevelCommand;
use crate::work::{Screen, ThingKind};
use crate::{Dialog, GameCommand, WorkCommand};
use crate::{Memory, NumberBox, Words};
use base::input::Key;
use bundle::zipped;
use course::sim::grid::WALL;
use course::sim::{Row, Series};
use course::timeline::Role;

pub(super) fn with_rows(gravities: &[f64]) -> User {
    let mut user = User::new();
    user.does([Show(Screen::Feel)]);
    for &gravity in gravities {
        user.sets("GRAVITY", gravity);
        user.does([Feel(FeelCommand::AddRow)]);
    }
    user
}

pub(super) fn gravities(user: &User) -> Vec<f64> {
    user.table().rows.iter().map(|row| row.gravity).collect()
}

fn paint_a_wall(user: &mut User, cell: [i32; 2]) {
    let mut map = user.app.run().setup().maze.clone().unwrap().map;
    assert!(map.is_floor(cell));
    map.paint(cell, WALL);
    user.does([PaintMap(map)]);
}

fn has_wall(user: &User, cell: [i32; 2]) -> bool {
    user.app
        .run()
        .playback()
        .game()
        .setup()
        .unwrap()
        .maze
        .unwrap()
        .map
        .get(cell)
        == Some(WALL)
}

fn draw_a_ledge(user: &mut User, x: f64) {
    let mut draft = user.draft().clone();
    draft.level.rows.push(Row {
        x,
        y: 60.0,
        tiles: 1,
    });
    user.does([Show(Screen::Level), Level(LevelCommand::Draw(draft))]);
}

fn has_ledge(user: &User, x: f64) -> bool {
    user.draft().level.rows.contains(&Row {
        x,
        y: 60.0,
        tiles: 1,
    })
}

fn types(text: &str) -> crate::Command {
    TypeNumber(NumberBox::Constant("GRAVITY".into()), text.into())
}

/// It draws a picture and reads a file, and fails without either.
pub(super) fn game_zip(more: &[(&str, &[u8])]) -> Vec<u8> {
    let code = "SIZE = int(open('size.txt').read())\nhero = Actor('hero')\nWIDE = hero.width\ndef draw():\n    hero.draw()\n";
    let picture = course::art::png([7, 3], &[255; 84]).unwrap();
    let files = [
        ("game.py", code.as_bytes()),
        ("size.txt", b"42"),
        ("images/hero.png", &picture),
    ];
    zipped(files.iter().chain(more).copied()).unwrap()
}

pub(super) fn has_its_files(user: &mut User) -> bool {
    user.wait(3);
    [user.number("SIZE"), user.number("WIDE")] == [42.0, 7.0]
}

#[test]
fn a_link_joins_the_list_at_its_first_change_and_leads_to_the_same_thing_again() {
    let mut user = User::new();
    user.sets("GRAVITY", 1.5);
    let open = || link("#stage=06&GRAVITY=0.2&frame=20");
    user.does([open(), Show(Screen::Feel), Show(Screen::Play)]);
    assert_eq!(
        (user.gravity(), user.app.run().playback().frame()),
        ([0.2; 2], 20)
    );
    assert_eq!(
        (user.reopened().gravity(), user.names().len()),
        ([1.5; 2], 0)
    );
    user.sets("GRAVITY", 0.3);
    let mut later = user.reopened();
    assert_eq!(later.gravity(), [0.3; 2]);
    later.does([CloseMoment]);
    assert_eq!(later.gravity(), [1.5; 2]);
    later.does([open()]);
    assert_eq!((later.gravity(), later.names().len()), ([0.3; 2], 1));
    later.does([Reset]);
    assert_eq!(
        (later.gravity(), later.app.run().playback().frame()),
        ([0.2; 2], 20)
    );
}

#[test]
fn undo_never_removes_a_game_and_what_it_took_away_outlasts_a_reload() {
    let mut user = User::new();
    user.does([EditListing]);
    let given = user.code().to_owned();
    user.retypes("import pgzrun", "import pgzrun  # mine");
    user.does([Undo, Undo, Undo]);
    let mut later = user.reopened();
    assert_eq!((later.names(), later.code()), (vec!["My game"], &given[..]));
    later.asks(GameCommand::GoBack(1));
    assert!(later.code().contains("# mine"));
}

#[test]
fn typing_over_a_whole_game_leaves_it_as_a_version() {
    let mut user = User::with_program(STAGE_11);
    user.retypes("GRAVITY = 0.6", "GRAVITY = 2  # mine");
    user.asks(GameCommand::Type("x".into()));
    assert!(text_in(&user.reopened().saves_everything()).contains("# mine"));
}

#[test]
fn what_is_saved_or_handed_in_is_the_latest_whichever_window_or_link_it_is_done_from() {
    let mut first = with_rows(&[0.2]);
    let file = first.saves_everything();
    let mut second = first.reopened();
    second.does([link("#stage=04&GRAVITY=2")]);
    first.drops_zip(&file);
    first.does([
        Feel(FeelCommand::AddRow),
        Feel(FeelCommand::SetName("Ann".into())),
    ]);
    first.drops_zip(&game_zip(&[]));
    first.opens("monsters", "The probe");
    first.wait(30);
    second.wait(1);
    let handed_in = parcel_in(&second.saves(HandIn).1);
    assert_eq!(
        (
            handed_in.table().rows.len(),
            handed_in.basics.record.seen.len()
        ),
        (2, 1)
    );
    assert_eq!(handed_in.game().unwrap().1.files().count(), 3);

    // The game's files are still on their way from the storage when the second button is pressed.
    let mut third = first.reopened();
    third.does([OpenDialog(Dialog::StartFresh), SaveEverything]);
    let (_, file) = third.saves(StartFresh);
    assert!(third.names().is_empty());
    third.drops_zip(&file);
    third.does([OpenThing(third.id_of("work"))]);
    assert!(has_its_files(&mut third) && gravities(&third) == [0.2, 0.2]);
}

#[test]
fn an_older_file_a_link_again_and_many_more_things_take_nothing_away() {
    let mut user = with_rows(&[0.2]);
    let older = user.saves_everything();
    user.does([
        link("#lesson=monsters&step=4"),
        Show(Screen::Feel),
        Feel(FeelCommand::AddRow),
    ]);
    user.does([link("#lesson=monsters&step=4")]);
    assert_eq!(gravities(&user), [0.2, 0.2]);
    user.drops_zip(&older);
    user.drops_zip(&older);
    for number in 0..30 {
        user.drops("game.py", &format!("A = {number}\ndef draw(): pass"));
    }
    let mut user = user.reopened();
    assert_eq!(user.names().len(), 32);
    user.does([OpenThing(user.id_of("My feel table"))]);
    assert_eq!(gravities(&user), [0.2, 0.2]);
}

#[test]
fn pasting_or_dropping_the_game_again_keeps_the_edits() {
    let mut user = User::new();
    user.drops_zip(&game_zip(&[]));
    user.retypes("hero.draw()", "hero.draw()  # mine");
    user.does([Paste("print(1)".into())]);
    assert_eq!(user.code(), "print(1)");
    user.does([user.app.notice().unwrap().offer.clone().unwrap().1]);
    assert!(user.code().contains("# mine"));
    user.drops_zip(&game_zip(&[("images/more.png", b"")]));
    assert!(user.code().contains("# mine") && user.app.desk.game().unwrap().files.len() == 3);
    assert_eq!(user.names(), ["pasted", "work"]);
}

#[test]
fn a_games_pictures_and_data_outlast_a_reload_and_go_with_a_link_or_a_file() {
    let mut user = User::new();
    user.drops_zip(&game_zip(&[]));
    assert!(has_its_files(&mut user.reopened()));
    user.does([Share]);
    let Some(Dialog::Share(address)) = user.app.dialog().cloned() else {
        panic!("no link")
    };
    let mut friend = User::new();
    friend.does([link(&address)]);
    assert!(has_its_files(&mut friend));

    let mut chance = rand_mt::Mt::new(1);
    let noise = Vec::from_iter((0..200_000).map(|_| chance.next_u32() as u8));
    user.drops_zip(&game_zip(&[("sounds/hero.wav", &noise)]));
    user.does([CloseDialog, Share]);
    assert!(user.notice().contains("too large for a link"));
    let (_, file) = user.saves(user.app.notice().unwrap().offer.clone().unwrap().1);
    friend.drops_zip(&file);
    assert!(has_its_files(&mut friend) && friend.app.desk.game().unwrap().files.len() == 3);
}

#[test]
fn two_windows_merge_a_program_line_by_line_and_a_clash_keeps_both() {
    let mut first = User::new();
    first.drops("game.py", STAGE_11);
    let mut second = first.reopened();
    let both_ends = format!("# top\n{STAGE_11}# end\n");
    let mut both_type = |ours: String, theirs: String| {
        first.does([Game(GameCommand::Type(ours))]);
        second.does([Game(GameCommand::Type(theirs))]);
        first.app.desk.work.save(&first.memory, true);
        (0..3).for_each(|_| {
            [&mut second, &mut first]
                .into_iter()
                .for_each(|user| user.wait(60))
        });
        assert_eq!(first.mine(), second.mine());
        let things = first.mine().1.into_values();
        Vec::from_iter(things.map(|thing| thing.game().unwrap().text("game.py").to_owned()))
    };
    let middle =
        |text: &str, value: &str| text.replace("TILE_H = 30", &format!("TILE_H = {value}"));
    let merged = middle(&both_ends, "31");
    assert_eq!(
        both_type(both_ends.clone(), middle(STAGE_11, "31")),
        [merged]
    );
    let mut kept = both_type(middle(&both_ends, "1"), middle(&both_ends, "2"));
    kept.sort();
    assert_eq!(kept, [middle(&both_ends, "1"), middle(&both_ends, "2")]);
}

#[test]
fn a_keystroke_writes_its_own_game_and_nothing_else() {
    let mut user = User::new();
    let rows = "0,0,9,0,turn\n".repeat(10_000);
    user.drops(
        "examples.csv",
        &format!("floor_ahead,wall_ahead,player_ahead,player_above,action\n{rows}"),
    );
    user.drops_zip(&game_zip(&[]));
    user.retypes("hero.draw()", "hero.draw() ");
    let before = user.memory.computer.borrow().files.clone();
    user.retypes("hero.draw()", "hero.draw() ");
    let after = user.memory.computer.borrow().files.clone();
    let written = Vec::from_iter(
        after
            .iter()
            .filter(|(name, _)| !before.contains_key(*name))
            .map(|(_, bytes)| bytes.len()),
    );
    assert!(
        matches!(written[..], [..2000]) && after.len() == before.len(),
        "{written:?}"
    );
}

#[test]
fn undoing_reset_brings_back_the_race_and_the_recording() {
    let mut user = with_rows(&[0.2, 0.6]);
    user.does([Feel(FeelCommand::RaceOnMyKeys)]);
    user.holds(Key::D, 20);
    user.does([Seek(15), Reset]);
    assert!(user.app.run().playback().others().is_empty());
    user.does([Undo]);
    assert_eq!(
        (
            user.app.run().playback().others().len(),
            user.app.run().playback().frame()
        ),
        (2, 15)
    );
    assert_eq!(gravities(&user), [0.2, 0.6]);

    user.does([stage("06"), ToggleOtherRun(Role::Pinned)]);
    user.sets("MOVE_SPEED", 9.0);
    user.holds(Key::D, 20);
    user.does([Seek(15)]);
    let place = user.value(Series::X);
    user.does([Reset]);
    user.sets("GRAVITY", 1.0);
    user.does([Undo, Undo]);
    assert_eq!(
        (
            user.value(Series::X),
            user.app.run().setup().tuning.move_speed
        ),
        (place, 9.0)
    );
    assert!(user.app.run().playback().other(Role::Pinned).is_some());
}

#[test]
fn a_full_disk_loses_nothing_that_was_saved_and_all_is_saved_once_there_is_room() {
    let mut user = with_rows(&[0.2]);
    user.wait(30);
    user.memory.computer.borrow_mut().is_full = true;
    user.does([Feel(FeelCommand::AddRow)]);
    user.drops_zip(&game_zip(&[]));
    assert_eq!(
        (gravities(&user.reopened()), user.reopened().names().len()),
        (vec![0.2], 1)
    );
    assert_eq!(parcel_in(&user.saves_everything()).things.len(), 2);
    user.memory.computer.borrow_mut().is_full = false;
    user.wait(150);
    let mut later = user.reopened();
    assert!(has_its_files(&mut later) && gravities(&later) == [0.2, 0.2]);
}

#[test]
fn a_browser_that_may_forget_says_so_while_something_is_in_no_file() {
    let mut user = User::new();
    user.memory.computer.borrow_mut().may_forget = true;
    user.wait(400);
    assert_eq!(user.notice(), "");
    user.does([Show(Screen::Feel), Feel(FeelCommand::AddRow)]);
    user.wait(400);
    assert!(user.notice().contains("may forget"));
    user.saves_everything();
    assert!(!user.reopened().app.work().is_at_risk());
    user.memory.computer.borrow_mut().time += 1;
    user.wait(1);
    user.does([Work(WorkCommand::Rename(
        user.open(ThingKind::Table),
        "Moon".into(),
    ))]);
    assert!(user.app.work().is_at_risk());
}

#[test]
fn each_stage_keeps_its_own_changes_and_its_own_history() {
    let mut user = User::new();
    user.sets("GRAVITY", 0.2);
    user.does([Reset, stage("11")]);
    assert!(!user.app.can(&Undo));
    user.does([stage("06"), Undo]);
    assert_eq!(
        (user.app.run().stage().id.as_str(), user.gravity()),
        ("06", [0.2; 2])
    );
    assert_eq!(Vec::from_iter(user.mine().0.stages.keys()), ["06"]);
    user.does([stage("dungeon")]);
    paint_a_wall(&mut user, [1, 1]);
    user.does([Digit(0), stage("dungeon"), stage("dungeon")]);
    assert!(has_wall(&user, [1, 1]));
    user.does([stage("06")]);
    assert_eq!(user.gravity(), [0.2; 2]);
}

#[test]
fn a_constant_set_in_play_outlives_rewinding_and_restarting() {
    let mut user = User::new();
    user.wait(20);
    user.sets("GRAVITY", 0.1);
    user.wait(20);
    user.does([Seek(5)]);
    assert_eq!(
        (user.gravity(), user.reopened().gravity()),
        ([0.1, 0.6], [0.1; 2])
    );
    user.does([PlayOrPause]);
    user.holds(Key::D, 3);
    assert_eq!(user.gravity(), [0.1; 2]);
    user.does([Seek(0), Restart]);
    assert_eq!(user.gravity(), [0.1; 2]);

    let mut user = User::new();
    user.does([Restart]);
    user.wait(10);
    user.sets("GRAVITY", 0.1);
    user.wait(150);
    user.sets("MOVE_SPEED", 7.0);
    user.holds(Key::D, 3);
    assert_eq!(user.gravity(), [0.1; 2]);
}

#[test]
fn a_lessons_map_an_opened_level_and_a_levels_tuning_are_all_saved() {
    let mut user = User::new();
    let lesson = user.app.lessons.view(&user.app.desk).lessons()[4].clone();
    let last_free = lesson
        .steps
        .iter()
        .rposition(|step| step.demo.until.is_none() && step.demo.setup.maze.is_some());
    user.does([Lesson(LessonCommand::OpenLesson(
        lesson.id.clone(),
        last_free.unwrap(),
    ))]);
    paint_a_wall(&mut user, [1, 1]);
    user.does([
        PreviousStep,
        Lesson(LessonCommand::GoToStep(last_free.unwrap())),
        Restart,
    ]);
    assert!(has_wall(&user, [1, 1]) && has_wall(&user.reopened(), [1, 1]));
    user.does([Undo]);
    assert!(!has_wall(&user, [1, 1]));

    user.does([Show(Screen::Level)]);
    user.sets("GRAVITY", 0.4);
    user.does([stage("11"), Show(Screen::Level)]);
    assert_eq!(user.gravity(), [0.4; 2]);

    user.drops("platformer.py", "LEVEL = [(0, 570, 14)]");
    draw_a_ledge(&mut user, 100.0);
    user.receives("platformer.py", "GRAVITY = 2\nLEVEL = [(0, 570, 14)]", true);
    let mut later = user.reopened();
    assert!(has_ledge(&later, 100.0) && later.gravity() == [2.0; 2]);
    later.does([OpenThing(later.id_of("My level"))]);
    assert!(!has_ledge(&later, 100.0) && later.gravity() == [0.4; 2]);
}

#[test]
fn a_half_typed_number_counts_and_every_deleted_row_comes_back() {
    let mut user = with_rows(&[0.2, 1.5]);
    user.does([types("0.9"), Feel(FeelCommand::AddRow)]);
    assert_eq!(gravities(&user), [0.2, 1.5, 0.9]);
    let ids: Vec<_> = user.table().rows.iter().map(|row| row.id).collect();
    user.does([
        Feel(FeelCommand::DeleteRow(ids[0])),
        Feel(FeelCommand::DeleteRow(ids[0])),
        Feel(FeelCommand::DeleteRow(ids[1])),
    ]);
    assert_eq!(gravities(&user), [0.9]);
    user.does([Undo, Undo]);
    assert_eq!(gravities(&user), [0.2, 1.5, 0.9]);
    user.does([types("3")]);
    user.app.save_now();
    assert_eq!(User::on(user.memory.clone()).gravity(), [3.0; 2]);
}

#[test]
fn a_drag_or_some_typing_is_one_step() {
    let mut user = with_rows(&[]);
    for name in ["Z", "Zo", "Zoë"] {
        user.app.apply(Feel(FeelCommand::SetName(name.into())));
    }
    for gravity in [0.5, 0.4] {
        user.app
            .apply(SetConstants(vec![("GRAVITY".into(), gravity)]));
    }
    user.does([Release, Undo]);
    assert_eq!(
        (user.gravity(), user.mine().0.name.as_str()),
        ([0.6; 2], "Zoë")
    );
    user.does([Undo]);
    assert_eq!(user.mine(), Default::default());
}

#[test]
fn two_windows_show_and_keep_each_others_changes_field_by_field() {
    let mut a = with_rows(&[0.2]);
    a.does([stage("dungeon")]);
    paint_a_wall(&mut a, [1, 1]);
    let mut b = a.reopened();
    let id = a.table().rows[0].id;
    // Neither has time to save between these.
    for (user, cell, words, x, wall) in [
        (&mut a, Words::Felt, "floaty", 100.0, [2, 1]),
        (&mut b, Words::Suits, "a ghost", 300.0, [3, 1]),
    ] {
        paint_a_wall(user, wall);
        user.does([
            Feel(FeelCommand::Describe(id, cell, words.into())),
            stage("06"),
        ]);
        draw_a_ledge(user, x);
        user.does([stage("06")]);
    }
    a.sets("GRAVITY", 1.0);
    b.sets("MOVE_SPEED", 9.0);
    a.wait(30);
    b.wait(30);
    a.wait(1);
    assert_eq!(a.mine(), b.mine());
    let row = &a.table().rows[0];
    assert_eq!([&row.felt, &row.suits], ["floaty", "a ghost"]);
    assert!(has_ledge(&a, 100.0) && has_ledge(&a, 300.0));
    assert_eq!(a.draft().level.rows.len(), 9);
    assert_eq!(
        (b.gravity()[0], a.app.run().setup().tuning.move_speed),
        (1.0, 9.0)
    );
    a.does([stage("dungeon")]);
    assert!(has_wall(&a, [2, 1]) && has_wall(&a, [3, 1]));
}

#[test]
fn what_cannot_be_read_is_named_and_left_alone_and_comes_back_once_it_is_mended() {
    let mut owner = with_rows(&[0.2]);
    owner.wait(30);
    let saved = owner.memory.computer.borrow().files.clone();
    let (name, good) = saved
        .iter()
        .find(|(_, bytes)| bytes.windows(4).any(|word| word == b"rows"))
        .unwrap();
    let newer = String::from_utf8_lossy(good).replace("\"version\":4", "\"version\":9");
    for (stored, cause) in [
        (&good[..], "locked"),
        (&good[..40], "damaged"),
        (newer.as_bytes(), "newer"),
    ] {
        let memory = Memory::default();
        let computer = memory.computer.clone();
        computer
            .borrow_mut()
            .files
            .insert(name.clone(), stored.into());
        computer.borrow_mut().locked = (cause == "locked").then(|| name.clone());
        // No two windows have the same number.
        (0..9).for_each(|_| _ = User::on(memory.clone()));
        let mut user = User::on(memory);
        assert!(
            user.alerts().contains(cause) && user.alerts().contains(name),
            "{}",
            user.alerts()
        );
        user.does([Show(Screen::Feel), Feel(FeelCommand::AddRow)]);
        assert_eq!(gravities(&user.reopened()), [0.6]);
        assert_eq!(*computer.borrow().files[name], *stored);

        computer
            .borrow_mut()
            .files
            .insert(name.clone(), good.to_vec().into());
        computer.borrow_mut().locked = None;
        let later = user.reopened();
        let mut rows = gravities(&later);
        rows.sort_by(f64::total_cmp);
        assert_eq!(
            (rows, user.alerts() + &later.alerts()),
            (vec![0.2, 0.6], String::new())
        );
    }
}

#[test]
fn a_warning_lasts_exactly_as_long_as_its_cause() {
    let mut user = User::new();
    user.memory.computer.borrow_mut().is_full = true;
    user.sets("GRAVITY", 0.2);
    user.wait(30);
    user.does([CopyCode]);
    user.wait(600);
    assert!(user.alerts().contains("not saved: there is no room"));
    user.memory.computer.borrow_mut().is_full = false;
    user.wait(150);
    assert_eq!(
        (user.alerts().as_str(), user.reopened().gravity()),
        ("", [0.2; 2])
    );

    user.drops("level.py", "print(1)");
    user.wait(600);
    assert!(user.notice().contains("Is it the right file?"));
    user.drops("level.py", "GRAVITY = 1");
    assert_eq!(user.notice(), "");
    user.does([link("#stage=nowhere"), stage("03")]);
    assert_eq!(user.notice(), "");
}

#[test]
fn a_number_box_says_why_it_refuses() {
    let mut user = User::new();
    for (text, cause) in [
        ("5000", "past the limit"),
        ("abc", "needs a number"),
        ("NaN", "not an ordinary number"),
    ] {
        user.does([types(text), EnterNumber, PlayOrPause]);
        assert!(user.notice().contains(cause), "{}", user.notice());
        assert_eq!(user.gravity(), [0.6; 2]);
    }
    user.does([
        types("9"),
        CancelNumber,
        types("0,25"),
        EnterNumber,
        Restart,
    ]);
    user.wait(1);
    assert_eq!((user.notice(), user.value(Series::Vy)), ("", 0.25));
}
