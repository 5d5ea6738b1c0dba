//! Making a whole game: its folder, its sound, its questions, and giving it away.

use super::User;
use crate::work::Screen;
use crate::{Command, FolderCommand, GameCommand, Incoming, Memory, Opening, Outgoing};
use base::input::Key;
use bundle::Bundle;
use course::timeline::Role;

const WAV: &[u8] = include_bytes!("../../../tests/data/sounds/beep.wav");
const OGG: &[u8] = include_bytes!("../../../tests/data/sounds/beep.ogg");
const MP3: &[u8] = include_bytes!("../../../tests/data/sounds/beep.mp3");

fn png(side: usize) -> Vec<u8> {
    course::art::png([side; 2], &vec![255; side * side * 4]).unwrap()
}

impl User {
    fn with_sounds(code: &str) -> Self {
        let mut user = Self::new();
        let files = [
            ("game.py", code.as_bytes()),
            ("sounds/a.wav", WAV),
            ("sounds/b.ogg", OGG),
            ("music/c.mp3", MP3),
        ];
        user.does([Command::OpenProgram(Box::new(Opening {
            bundle: files.into_iter().collect(),
            ..Opening::default()
        }))]);
        user.wait(3);
        user
    }

    /// Each sound's offset and volume.
    fn hears(&self) -> Vec<[f64; 2]> {
        self.memory
            .computer
            .borrow()
            .sounds
            .values()
            .copied()
            .collect()
    }

    fn paths(&self) -> Vec<&str> {
        let mut paths = Vec::from_iter(self.app.desk.game().unwrap().paths());
        paths.sort_unstable();
        paths
    }

    fn changes_folder(&mut self, command: FolderCommand) {
        self.asks(GameCommand::Folder(command));
    }

    fn question(&self) -> Option<String> {
        self.app
            .editor()?
            .state
            .sight
            .as_ref()?
            .play
            .question()
            .map(String::from)
    }
}

#[test]
fn a_sound_is_heard_only_while_the_game_plays_and_music_goes_on_from_its_place() {
    let mut user = User::with_sounds(
        "music.set_volume(0.5)\nmusic.play('c')\ndef on_key_down(key):\n    if key == keys.A: sounds.a.play(-1)\n    else: sounds.a.stop()",
    );
    assert_eq!(user.hears(), [[0.0, 0.5]]);
    user.holds(Key::A, 3);
    assert_eq!(user.hears(), [[0.0, 0.5], [0.0, 1.0]]);
    user.holds(Key::B, 40);
    assert_eq!(user.hears().len(), 1);
    for quiet in [Command::ToggleSound, Command::PlayOrPause] {
        user.does([quiet.clone()]);
        user.wait(2);
        assert_eq!(user.hears().len(), 0, "{quiet:?}");
        user.does([quiet]);
        user.wait(2);
        assert!(
            matches!(user.hears()[..], [[offset, 0.5]] if offset > 0.1),
            "{:?}",
            user.hears()
        );
    }
    for quiet in [Command::Seek(5), Command::Show(Screen::Work)] {
        user.does([quiet]);
        user.wait(2);
        assert_eq!(user.hears().len(), 0);
    }
}

#[test]
fn a_program_knows_its_sounds_lengths_and_when_its_music_ends() {
    let mut user = User::with_sounds(
        "a, b, frame, ended = sounds.a.get_length(), sounds.b.get_length(), 0, 0\nmusic.play_once('c')\n\
         def update():\n    global frame\n    frame += 1\ndef on_music_end():\n    global ended\n    ended = frame",
    );
    user.wait(60);
    assert!(
        ["a", "b"]
            .iter()
            .all(|name| (user.number(name) - 0.5).abs() < 0.01)
    );
    let ended = user.number("ended");
    assert!((29.0..36.0).contains(&ended), "{ended}");
    user.does([Command::ToggleSound, Command::Restart]);
    user.wait(60);
    assert_eq!(user.number("ended"), ended);
}

#[test]
fn an_answer_to_input_is_kept_through_an_edit_and_asked_for_again_after_a_restart() {
    let mut user = User::with_sounds("age = int(input('How old? '))\ndef update(): pass");
    assert_eq!(user.question().as_deref(), Some("How old? "));
    user.asks(GameCommand::Reply("12".into()));
    user.wait(5);
    assert_eq!((user.question(), user.number("age")), (None, 12.0));
    user.retypes("int(", "1 + int(");
    assert_eq!(user.number("age"), 13.0);
    user.does([Command::Restart]);
    user.wait(3);
    assert!(user.question().is_some());
}

#[test]
fn dropped_files_go_where_pygame_zero_looks_and_can_be_renamed_deleted_and_saved() {
    let mut user = User::new();
    user.does([Command::NewGame(None)]);
    let files = [
        ("My Hero (2).JPG", png(4)),
        ("1st.WAV", WAV.into()),
        ("Theme.mp3", MP3.into()),
        ("x.png", vec![1]),
    ];
    user.drops_all(files.into_iter().collect());
    assert!(
        user.notice()
            .starts_with("x.png: Pygame Zero cannot use it"),
        "{}",
        user.notice()
    );
    let all = [
        "game.py",
        "images/my_hero_2.png",
        "images/player.png",
        "music/theme.mp3",
        "sounds/my_1st.wav",
    ];
    assert_eq!(user.paths(), all);
    user.changes_folder(FolderCommand::Rename(all[1].into(), "Player".into()));
    assert!(user.notice().contains("is there already"));
    user.changes_folder(FolderCommand::Rename(all[1].into(), "../Cat.png".into()));
    user.changes_folder(FolderCommand::Delete(all[3].into()));
    user.changes_folder(FolderCommand::NewFile);
    assert_eq!(
        user.paths(),
        ["game.py", "images/cat.png", all[2], "part1.py", all[4]]
    );
    user.does([Command::Undo, Command::Undo, Command::Undo]);
    assert_eq!(user.paths(), all);

    user.drops_all(Bundle::from_iter([("player.png", png(10))]));
    user.wait(30);
    assert_eq!(user.number("player.width"), 10.0);
    let mut user = user.reopened();
    user.wait(3);
    user.asks(GameCommand::Save);
    let Some(crate::Outgoing::Folder(_, files)) =
        user.memory.computer.borrow_mut().delivered.take()
    else {
        panic!("no folder")
    };
    assert_eq!(Vec::from_iter(files.iter().map(|(name, _)| name)), all);
}

#[test]
fn save_writes_a_new_picture_beside_a_game_on_disk() {
    let mut user = User::with_program("x = 1\n");
    user.drops_all(Bundle::from_iter([("cat.png", png(2))]));
    user.retypes("1", "2");
    user.asks(GameCommand::Save);
    assert_eq!(user.on_disk(), "x = 2\n");
    assert_eq!(
        user.memory.computer.borrow().disk["home/images/cat.png"],
        png(2)
    );
}

#[test]
fn a_new_game_has_no_ghost_and_no_plot_of_the_old() {
    let mut user = User::with_program(super::my_game::STAGE_11);
    user.wait(20);
    user.asks(GameCommand::Plot("player.x".into()));
    user.sets("GRAVITY", 0.1);
    user.wait(2);
    assert!(user.app.run().playback().other(Role::Earlier).is_some());
    user.does([Command::NewGame(None)]);
    user.wait(5);
    assert!(user.app.run().playback().other(Role::Earlier).is_none());
    assert_eq!(user.app.run().view().plot, []);
}

#[test]
fn a_game_that_is_given_away_holds_only_what_it_uses_and_opens_straight_into_play() {
    let mut user = User::new();
    user.memory.computer.borrow_mut().is_a_page = true;
    let code = "import part\nrows = open(f'level{1}.txt').read()\ncat = Actor('cat')\ndef update(): cat.x += part.SPEED";
    let texts = [
        ("game.py", code),
        ("part.py", "SPEED = 2"),
        ("level1.txt", "##"),
        ("diary.txt", "secret"),
        ("other.py", "secret = 1"),
    ];
    let mut bundle = Bundle::from_iter(texts);
    bundle.cover_with(Bundle::from_iter([
        ("images/cat.png", png(2)),
        ("images/me.png", png(3)),
    ]));
    user.does([Command::OpenProgram(Box::new(Opening {
        bundle,
        main: Some("game.py".into()),
        ..Opening::default()
    }))]);
    user.retypes("cat.x +=", "cat.y +=");
    user.does([Command::Share]);
    let Some(crate::Dialog::Share(link)) = user.app.dialog().cloned() else {
        panic!("no link: {}", user.notice())
    };
    let mut linked = User::new();
    linked.does([Command::OpenLink(link)]);
    let cargo = String::from_utf8(user.saves(Command::GiveAway).1).unwrap();
    assert!(cargo.contains("cat.y += part.SPEED") && !cargo.contains("cat.x"));

    let memory = Memory::default();
    memory.computer.borrow_mut().cargo = Some(cargo);
    let mut friend = User::on(memory);
    friend.wait(20);
    assert_eq!(
        friend.paths(),
        ["game.py", "images/cat.png", "level1.txt", "part.py"]
    );
    assert_eq!(linked.paths(), friend.paths());
    assert!(
        friend.app.layout().game_only && friend.number("cat.y") > 20.0 && friend.names().is_empty()
    );

    assert_eq!(friend.reopened().app.changed_copy(), None);
    friend.does([Command::ToggleGameOnly]);
    friend.retypes("cat.y +=", "cat.y -=");
    let mut friend = friend.reopened();
    friend.wait(2);
    assert!(friend.code().contains("cat.y +="));
    friend.does([Command::OpenThing(friend.app.changed_copy().unwrap())]);
    assert!(friend.code().contains("cat.y -=") && friend.app.changed_copy().is_none());
}

#[test]
fn a_game_is_saved_again_where_it_was_first_saved() {
    for (has_picture, place, file) in [
        (true, "disk/mine", "disk/mine/game.py"),
        (false, "disk/cat.py", "disk/cat.py"),
    ] {
        let mut user = User::new();
        let code = ("game.py", b"SPEED = 1\ndef draw(): pass".to_vec());
        let picture = has_picture.then(|| ("images/cat.png", png(2)));
        user.drops_all(picture.into_iter().chain([code]).collect());
        user.does([Command::Game(GameCommand::Save)]);
        let mut computer = user.memory.computer.borrow_mut();
        let outgoing = computer.delivered.take().unwrap();
        match outgoing.clone() {
            Outgoing::File(_, bytes) => computer.disk.extend([(place.into(), bytes)]),
            Outgoing::Folder(_, files) => computer.disk.extend(
                files
                    .into_iter()
                    .map(|(name, bytes)| (format!("{place}/{name}"), bytes)),
            ),
        }
        computer
            .arriving
            .push(Incoming::Delivered(outgoing, Ok(Some(place.into()))));
        drop(computer);
        user.wait(2);
        user.retypes("SPEED = 1", "SPEED = 2");
        user.does([Command::Game(GameCommand::Save)]);
        let computer = user.memory.computer.borrow();
        assert!(computer.delivered.is_none() && computer.disk[file].starts_with(b"SPEED = 2"));
    }
}
