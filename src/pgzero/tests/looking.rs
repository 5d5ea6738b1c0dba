//! What a host can see of a game.

use super::paint::Imprint;
use super::*;
use python::{FaultKind, Value};

#[test]
fn the_course_runs_on_stand_ins_of_the_right_sizes_and_says_so_once() {
    let mut game = course();
    let notes = game.take_happenings();
    assert!(matches!(&notes[..], [Happening::Assumed(note)] if note.contains("sizes are assumed")));
    let actors = game.actors();
    let size = |name: &str| {
        actors
            .iter()
            .find(|actor| actor.image == name)
            .map(|actor| [actor.rect[2], actor.rect[3]])
    };
    assert_eq!(actors.len(), 30);
    assert_eq!(
        ["hero", "platform1", "skeleton"].map(size),
        [[32.0, 48.0], [60.0, 30.0], [52.0, 61.0]].map(Some)
    );
}

#[test]
fn subrect_without_the_helper_acts_as_with_it_and_says_so() {
    let mut game = ZeroGame::start(&program(
        "a = Actor('sheet', subrect=(0, 0, 10, 8))\na.scale = 2",
    ))
    .unwrap();
    assert_eq!(show(&mut game, "a.size"), "(20, 16)");
    assert!(
        matches!(&game.take_happenings()[..], [Happening::Assumed(note)] if note.contains("pgzhelper"))
    );
    let mut stock =
        ZeroGame::start(&program("a = Actor('sheet')  # , subrect=\na.scale = 2")).unwrap();
    assert_eq!(show(&mut stock, "a.size"), "(40, 30)");
}

#[test]
fn a_programs_own_copy_of_the_helper_wins() {
    let files: Files = [("pgzhelper.py", &b"EDITION = 'mine'"[..])]
        .into_iter()
        .collect();
    let program = Program {
        folder: Rc::new(files),
        ..Program::alone("game.py", "from pgzhelper import *")
    };
    assert_eq!(
        show(&mut ZeroGame::start(&program).unwrap(), "EDITION"),
        "mine"
    );
}

#[test]
fn each_drawn_image_knows_its_actor_and_line() {
    let mut game = course();
    game.step(&[]).unwrap();
    let last = game.window().strokes().last().unwrap();
    assert_eq!(last.source.actor.map(Value::Ref), game.global("player"));
    assert_eq!(
        COURSE.lines().nth(last.source.line as usize - 1),
        Some("    player.draw()")
    );
    assert!(matches!(last.mark, Imprint::Picture { at: [104, 76], .. }));
    assert!(!game.window().is_smeared());
}

#[test]
fn keys_and_hooks_are_known() {
    let source = "def on_key_down(key):\n  key == keys.ESCAPE\ndef update():\n  keyboard.a, keyboard[keys(122)]  # keys.Q";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    game.step(&[]).unwrap();
    let names: Vec<_> = game.keys_used().iter().map(KeyCode::to_string).collect();
    assert_eq!(names, ["escape", "a", "z"]);
    assert_eq!(game.hooks(), ["update", "on_key_down"]);
}

#[test]
fn a_host_can_move_an_actor_between_frames() {
    let mut game = course();
    let player = game.global("player").unwrap();
    game.set_attribute(player, "x", Value::Int(760)).unwrap();
    game.set_attribute(player, "bottom", Value::Int(570))
        .unwrap();
    game.step(&[]).unwrap();
    assert_eq!(game.attribute(player, "on_ground"), Ok(Value::True));
    assert_eq!(game.actor(player).unwrap().pos, [760.0, 546.0]);
}

#[test]
fn sounds_tests_and_ignored_errors_are_told_in_order() {
    let source = "def late():\n  1 / 0\nclock.schedule(late, 0)\ndef update():\n  sounds.beep.play()\n  \
                  print(Rect(0, 0, 4, 4).collidepoint(1, 2))";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    game.report_tests(true);
    assert_eq!(game.step(&[]), Ok(Status::Done));
    let [
        Happening::Ignored(error),
        Happening::Sound { name, .. },
        Happening::Test {
            other, hit: true, ..
        },
        Happening::Print(_),
    ] = &game.take_happenings()[..]
    else {
        panic!("other things happened");
    };
    assert_eq!(
        (error.line, name.as_str(), other),
        (2, "sounds/beep.wav", &[1.0, 2.0, 0.0, 0.0])
    );
}

#[test]
fn lettering_takes_the_room_that_the_real_font_does() {
    let source = "def draw():\n  screen.draw.text('Score: 120', center=(400, 300), fontsize=60, background='red')";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    game.step(&[]).unwrap();
    let pixels = pixels(&game);
    let columns: Vec<_> = (0..800)
        .filter(|&x| pixels.get(x, 300) != Some([0, 0, 0, 255]))
        .collect();
    // On Pygame Zero it is 208 pixels wide.
    assert!(
        (294..=298).contains(&columns[0]) && (205..=211).contains(&columns.len()),
        "{columns:?}"
    );
    assert!(pixels.colours.contains(&[255; 4]));
}

#[test]
fn an_error_in_the_loop_itself_is_placed_on_its_cause() {
    for (source, line, class) in [
        ("x = 1\ndef on_key_down(k):\n  pass", 2, "InvalidParameter"),
        ("x = 1\n\ndef draw(screen):\n  pass", 3, "TypeError"),
        ("x = 1\ndef update(a, b):\n  pass", 2, "TypeError"),
        ("WIDTH = 5\nHEIGHT = '600'", 2, "TypeError"),
        ("x = 1\nscreen.fill('red')", 2, "NameError"),
    ] {
        let fault = fault(source);
        assert_eq!(
            (fault.line, fault.class.as_str()),
            (line, class),
            "{source}"
        );
    }
}

#[test]
fn what_the_real_library_has_and_platlab_lacks_is_never_the_programs_error() {
    for gap in [
        "pygame.font.Font(None, 20).metrics",
        "import pygame.sprite; pygame.sprite.Group()",
        "from pygame import camera; camera.init()",
        "pygame.transform.rotozoom",
        "images.blob.scroll(1, 1)",
        "Rect(0, 0, 1, 1).clipline",
        "pygame.Vector2().slerp",
        "import pgzhelper; pgzhelper.Actor('blob').say",
        "import time; time.strptime",
    ] {
        let fault = fault(&format!(
            "import pygame\ntry:\n  {gap}\nexcept Exception:\n  pass"
        ));
        assert_eq!(
            (fault.kind, fault.line),
            (FaultKind::Unsupported, 3),
            "{gap}"
        );
    }
    assert_eq!(
        fault("import pygame\npygame.draw.square").class,
        "AttributeError"
    );
}

#[test]
fn the_calendar_starts_at_one_moment_and_follows_the_frames() {
    let mut game = ZeroGame::start(&program(
        "from datetime import *\nfrom time import strftime",
    ))
    .unwrap();
    assert_eq!(show(&mut game, "datetime.now()"), "2025-01-01 12:00:00");
    play(&mut game, &InputScript::default(), 90).unwrap();
    assert_eq!(
        show(&mut game, "datetime.now()"),
        "2025-01-01 12:00:01.500000"
    );
    assert_eq!(show(&mut game, "date.today()"), "2025-01-01");
    assert_eq!(show(&mut game, "strftime('%X')"), "12:00:01");
}

#[test]
fn rendered_text_has_letters_on_a_clear_ground() {
    let source = "import pygame\ns = pygame.font.Font(None, 40).render('H', True, 'red')\n\
                  seen = {tuple(s.get_at((x, 9))) for x in range(s.get_width())}";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    assert_eq!(
        show(
            &mut game,
            "(255, 0, 0, 255) in seen, min(it[3] for it in seen)"
        ),
        "(True, 0)"
    );
}

#[test]
fn round_shapes_and_smooth_scaling_give_the_pixels_that_they_should() {
    let source = "import pygame\nfrom pygame.draw import *\ns = pygame.Surface((40, 20))\n\
                  rect(s, 'red', (0, 0, 20, 20), 2, 6)\nellipse(s, 'red', (20, 0, 20, 20))\n\
                  stripes = pygame.Surface((2, 1))\nstripes.set_at((0, 0), (200, 0, 0))\n\
                  def reds(s, y, *xs): return [s.get_at((x, y)).r for x in xs]";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    for (expression, wanted) in [
        ("reds(s, 0, 0, 10, 20, 30)", "[0, 255, 0, 255]"),
        ("reds(s, 10, 1, 2, 18, 30)", "[255, 0, 255, 255]"),
        (
            "reds(pygame.transform.smoothscale(stripes, (1, 1)), 0, 0)",
            "[100]",
        ),
        (
            "reds(pygame.transform.smoothscale(stripes, (4, 1)), 0, 0, 1, 2)",
            "[200, 150, 100]",
        ),
    ] {
        assert_eq!(show(&mut game, expression), wanted, "{expression}");
    }
}
