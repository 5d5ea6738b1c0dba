//! Ways in which one person's work could reach another.

use super::lost_work::{game_zip, gravities, with_rows};
use super::my_game::STAGE_11;
use super::{User, link, parcel_in, text_in};
use crate::Command::*;
use crate::work::{Screen, ThingKind};
use crate::{ClassCommand, Dialog, FeelCommand, WorkCommand};
use bundle::Bundle;

#[test]
fn start_fresh_leaves_nothing_in_any_window_or_in_the_storage() {
    let mut user = with_rows(&[0.2]);
    user.does([Feel(FeelCommand::SetName("Secret Name".into()))]);
    user.drops_zip(&game_zip(&[("notes.txt", b"Secret notes")]));
    user.does([CopyCode]);
    let old = "version = 3\nkind = 'work'\n[document.table]\nname = 'Secret'";
    user.memory
        .computer
        .borrow_mut()
        .files
        .insert("work.toml".into(), old.as_bytes().into());
    let mut other = user.reopened();
    other.does([
        link("#stage=04&GRAVITY=2"),
        Show(Screen::Feel),
        Feel(FeelCommand::AddRow),
    ]);
    other.wait(30);
    user.does([StartFresh]);
    // This window has not heard yet, and saves into the past.
    other.does([Feel(FeelCommand::SetName("Secret again".into()))]);
    other.app.desk.work.save(&other.memory, true);
    for window in [&mut other, &mut user] {
        window.wait(30);
        for screen in [Screen::Feel, Screen::Game, Screen::Play] {
            window.does([Show(screen), Undo, Redo, Undo]);
        }
        assert!(
            window.names().is_empty()
                && window.table().rows.is_empty()
                && window.app.desk.game().is_none()
        );
        assert!(!text_in(&window.saves_everything()).contains("Secret"));
    }
    assert!(
        !user.stored().contains("Secret")
            && user.memory.computer.borrow().clipboard.trim().is_empty()
    );
}

#[test]
fn no_file_or_link_holds_the_path_of_a_folder() {
    let mut user = User::with_program(STAGE_11);
    user.does([Feel(FeelCommand::SetName("Ann".into()))]);
    user.retypes("GRAVITY = 0.6", "GRAVITY = 2");
    user.app
        .desk
        .amend_game(|game| game.home = Some("/home/secret".into()));
    for command in [
        HandIn,
        SaveEverything,
        SaveThing(user.open(ThingKind::Game)),
    ] {
        let text = text_in(&user.saves(command).1);
        assert!(text.contains("GRAVITY = 2") && !text.contains("secret"));
    }
}

#[test]
fn a_hand_in_holds_only_what_its_dialog_lists() {
    let mut user = with_rows(&[0.2]);
    user.drops("diary.py", "SECRET = 1\ndef draw(): pass");
    user.drops("game.py", "A = 'SECRET'\ndef draw(): pass");
    user.retypes("SECRET", "open");
    user.does([
        Feel(FeelCommand::SetName("Ann".into())),
        ChooseForHandIn(ThingKind::Table, None),
    ]);
    let text = text_in(&user.saves(HandIn).1);
    assert!(text.contains("A = 'open'") && !text.contains("SECRET") && !text.contains("tables/"));
}

#[test]
fn a_hand_in_holds_only_the_files_that_its_game_could_use() {
    let mut user = User::new();
    user.drops_zip(&game_zip(&[
        ("diary.txt", b"SECRET"),
        ("images/me.png", b"SECRET"),
    ]));
    user.does([Feel(FeelCommand::SetName("Ann".into()))]);
    let text = text_in(&user.saves(HandIn).1);
    assert!(text.contains("size.txt") && text.contains("hero.png") && !text.contains("SECRET"));
}

#[test]
fn a_pupils_work_belongs_to_the_class_and_goes_with_it_unless_it_is_copied() {
    let mut teacher = User::new();
    let game = format!("{STAGE_11}# Secret\n");
    teacher.drops_all(Bundle::from_iter([
        ("Ann Secret.py", &game),
        ("Bo Chen.py", &game),
    ]));
    teacher.drops_all(Bundle::from_iter([("Bo Chen.py", "# Secret")]));
    let open = OpenPupil(teacher.pupil("Ann Secret"), None);
    teacher.does([open.clone()]);
    teacher.wait(2);
    teacher.sets("GRAVITY", 2.0);
    teacher.retypes("TILE_H = 30", "TILE_H = 31");
    assert_eq!(
        (teacher.number("GRAVITY"), teacher.names()),
        (2.0, vec!["My class"])
    );
    teacher.does([Feel(FeelCommand::SetName("T".into()))]);
    assert!(!text_in(&teacher.saves(HandIn).1).contains("Secret"));
    teacher.does([Show(Screen::Class), open]);
    teacher.wait(2);
    assert_eq!(teacher.code(), game);
    teacher.does([
        Work(WorkCommand::Copy(teacher.open(ThingKind::Game))),
        Work(WorkCommand::Delete(teacher.open(ThingKind::Class))),
        Work(WorkCommand::EmptyBin),
    ]);
    assert_eq!(teacher.reopened().names(), ["Ann Secret's work"]);
    assert!(!teacher.stored().contains("Bo Chen"));
    let computer = teacher.memory.computer.borrow();
    assert_eq!(
        computer
            .files
            .keys()
            .filter(|name| name.starts_with("files/"))
            .count(),
        0
    );
}

#[test]
fn somebody_elses_file_is_added_but_is_never_taken_for_the_users_own() {
    let mut ann = with_rows(&[1.5]);
    ann.does([Feel(FeelCommand::SetName("Ann".into()))]);
    ann.drops_zip(&game_zip(&[]));
    ann.opens("monsters", "The probe");
    for file in [ann.saves_everything(), ann.saves(HandIn).1] {
        let mut bo = with_rows(&[0.2]);
        bo.drops_zip(&file);
        assert_eq!(bo.app.dialog(), Some(&Dialog::Whose("Ann".into())));
        bo.does([
            OpenWorkFile { is_own: false },
            Feel(FeelCommand::SetName("Bo".into())),
        ]);
        bo.drops_zip(&file);
        assert_eq!(
            (
                bo.app.screen(),
                gravities(&bo),
                bo.mine().0.record.seen.len()
            ),
            (Screen::Work, vec![0.2], 0)
        );
        bo.does([
            OpenThing(bo.id_of("work (Ann)")),
            OpenThing(bo.id_of("My feel table (Ann)")),
        ]);
        let handed_in = parcel_in(&bo.reopened().saves(HandIn).1);
        assert_eq!(
            (handed_in.things.len(), handed_in.table().rows[0].gravity),
            (1, 0.2)
        );

        let mut at_home = with_rows(&[0.2]);
        at_home.drops_zip(&file);
        at_home.does([OpenWorkFile { is_own: true }]);
        let basics = at_home.mine().0;
        assert_eq!(
            (
                basics.name.as_str(),
                basics.record.seen.len(),
                gravities(&at_home)
            ),
            ("Ann", 1, vec![1.5])
        );
    }
}

#[test]
fn a_removed_pupils_files_leave_the_storage_at_once_and_an_undo_brings_them_back() {
    let mut teacher = User::new();
    let game = |name| (format!("{name}.py"), format!("{STAGE_11}# {name}\n"));
    teacher.drops_all(Bundle::from_iter(["Ann Secret", "Bo Chen"].map(game)));
    let mut teacher = teacher.reopened();
    let ann = teacher.pupil("Ann Secret");
    let zip = teacher.app.class().task.unwrap().zips_of(ann)[0];
    let has_her_work = |teacher: &mut User| {
        teacher.wait(30);
        let has_name = teacher.stored().contains("Secret");
        let files = &teacher.memory.computer.borrow().files;
        [has_name, files.contains_key(&format!("files/{zip}"))]
    };
    for (command, is_there) in [
        (Class(ClassCommand::RemovePupil(ann)), false),
        (Undo, true),
        (Redo, false),
        (Undo, true),
        (Class(ClassCommand::MarkAgain), true),
    ] {
        teacher.does([command]);
        teacher.waits_for_marks();
        assert_eq!(has_her_work(&mut teacher), [is_there; 2]);
    }
    let mut teacher = teacher.reopened();
    teacher.does([OpenPupil(ann, None)]);
    teacher.wait(2);
    assert!(teacher.code().ends_with("# Ann Secret\n"));
    teacher.does([Show(Screen::Class), Class(ClassCommand::RemoveTask)]);
    assert!(!has_her_work(&mut teacher)[1]);
}

#[test]
fn hidden_names_are_not_in_a_games_picture_or_in_its_values() {
    let mut teacher = User::new();
    let game = "name = 'Ann'\ndef draw(): screen.draw.text(name, (0, 0), color='Green')";
    teacher.drops_all(Bundle::from_iter([("Ann Green.py", game), ("Bo.py", game)]));
    teacher.does([Class(ClassCommand::Review(teacher.pupil("Ann Green")))]);
    for (name, has_picture) in [("Ann", true), ("•••", false)] {
        teacher.wait(30);
        let (class, run) = (teacher.app.class(), teacher.app.run());
        let mut game = run
            .playback()
            .game()
            .scene()
            .program()
            .unwrap()
            .game()
            .clone();
        let watch = game.watch("name").unwrap();
        let value = game.value_of(watch).unwrap();
        assert_eq!(game.machine().text(value), Some(name));
        assert!(game.fault().is_none());
        let (row, ..) = class.reviewed().unwrap();
        assert_eq!(class.picture(row).is_some(), has_picture);
        teacher.does([Class(ClassCommand::ToggleNames)]);
    }
}

#[test]
fn a_pupil_who_types_a_shorter_name_is_offered_their_own_opened_work() {
    let called = |name: &str| Feel(FeelCommand::SetName(name.into()));
    let mut mia = User::new();
    mia.does([called("Mia Rossi")]);
    mia.drops_zip(&game_zip(&[]));
    let mut shared = User::new();
    shared.does([called("Tom")]);
    shared.drops_zip(&mia.saves_everything());
    assert!(shared.app.desk.work.earlier_names().is_empty());
    shared.does([called("Mia")]);
    assert!(shared.app.desk.work.earlier_names().contains("Mia Rossi"));
    assert_eq!(shared.app.chosen_for_hand_in(ThingKind::Game), None);
    shared.does([TakeOverFrom("Mia Rossi".into())]);
    assert!(shared.app.chosen_for_hand_in(ThingKind::Game).is_some());
}

#[test]
fn the_last_pupils_work_is_not_handed_in_under_the_next_ones_name() {
    let called = |name: &str| Feel(FeelCommand::SetName(name.into()));
    let handed_in = |user: &mut User| {
        user.does([OpenDialog(Dialog::HandIn)]);
        let parcel = parcel_in(&user.saves(HandIn).1);
        let names = Vec::from_iter(parcel.things.iter().map(|thing| thing.name.clone()));
        (names.join(", "), parcel.basics.record.seen.len())
    };
    let mut mia = User::new();
    mia.does([called("Mia")]);
    mia.drops_zip(&game_zip(&[]));
    let her_file = mia.saves_everything();
    for tom_hands_in in [true, false] {
        let mut shared = with_rows(&[0.2]);
        shared.drops("tom.py", STAGE_11);
        shared.opens("monsters", "The probe");
        shared.does([
            called("Tom"),
            ChooseForHandIn(ThingKind::Game, Some(shared.id_of("tom"))),
        ]);
        if tom_hands_in {
            shared.saves(HandIn);
            shared.does([called("Mia")]);
            assert_eq!(handed_in(&mut shared), (String::new(), 0));
            shared.does([called("Tom")]);
        }
        shared.drops_zip(&her_file);
        shared.does([called("mia")]);
        assert_eq!(handed_in(&mut shared), ("work (Mia)".into(), 0));

        let mut later = shared.reopened();
        later.does([called("Tom Bell"), TakeOverFrom("Tom".into())]);
        assert_eq!(handed_in(&mut later), ("tom, My feel table".into(), 1));
    }
}

#[test]
fn a_name_that_is_typed_over_leaves_its_work_behind_even_before_a_hand_in() {
    let typing = |names: &[&str]| {
        Vec::from_iter(
            names
                .iter()
                .map(|it| Feel(FeelCommand::SetName((*it).into()))),
        )
    };
    let mut shared = with_rows(&[0.2]);
    let is_theirs = |user: &User| user.app.chosen_for_hand_in(ThingKind::Table).is_some();
    shared.does(typing(&["T", "Tm", "T", "To", "Tom"]));
    assert!(is_theirs(&shared));
    let mut later = shared.reopened();
    later.does(typing(&["Tom ", "Tom B"]));
    assert!(is_theirs(&later));
    later.does(typing(&["Tom ", "T", "", "M", "Mia"]));
    assert!(!is_theirs(&later));
    assert_eq!(later.app.desk.work.earlier_names(), ["Tom B"].into());
}

#[test]
fn the_next_pupils_new_game_and_feel_rows_are_their_own() {
    let called = |name: &str| Feel(FeelCommand::SetName(name.into()));
    let mut shared = with_rows(&[0.2]);
    shared.does([called("Alice")]);
    shared.saves(HandIn);
    shared.drops("bob.py", STAGE_11);
    shared.sets("GRAVITY", 2.0);
    shared.does([Show(Screen::Feel), called("Bob")]);
    assert_eq!(
        shared.app.chosen_for_hand_in(ThingKind::Game),
        Some(shared.id_of("bob"))
    );
    assert!(
        shared
            .saves(Feel(FeelCommand::SaveTableCsv))
            .0
            .contains("Alice")
    );
    shared.does([Feel(FeelCommand::AddRow), Feel(FeelCommand::AddRow)]);
    for (name, rows) in [("Bob", 2), ("Alice", 1)] {
        shared.does([called(name)]);
        let parcel = parcel_in(&shared.saves(HandIn).1);
        let tables = parcel
            .things
            .iter()
            .filter_map(|thing| match &thing.content {
                crate::work::Content::Table(table) => Some(table.rows.len()),
                _ => None,
            });
        assert_eq!(Vec::from_iter(tables), [rows], "{name}");
    }
}

#[test]
fn the_projector_hides_the_names_in_work_that_is_already_open() {
    for screen in [Screen::Game, Screen::Play] {
        let mut teacher = User::new();
        let game = format!("{STAGE_11}# By Ann\n");
        teacher.drops_all(Bundle::from_iter([
            ("Ann Secret.py", &game),
            ("Bo Chen.py", &game),
        ]));
        teacher.waits_for_marks();
        teacher.does([
            OpenPupil(teacher.pupil("Ann Secret"), None),
            Show(screen),
            ToggleProjector,
        ]);
        teacher.wait(2);
        assert_eq!(teacher.app.screen(), screen);
        let shown = teacher.app.desk.thing(ThingKind::Game);
        assert_eq!(shown.is_some(), screen == Screen::Game);
        assert!(
            shown
                .is_none_or(|thing| !thing.name.contains("Ann") && !teacher.code().contains("Ann"))
        );
    }
}
