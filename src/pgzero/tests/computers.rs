//! What works on a pupil's own computer works here.

use super::*;

fn started(source: &str) -> ZeroGame {
    let mut game = ZeroGame::start(&program(source)).unwrap();
    play(&mut game, &InputScript::default(), 3).unwrap();
    game
}

#[test]
fn a_picture_is_found_in_any_letter_case_and_with_accents_stored_either_way() {
    for (path, name) in [
        ("images/Hero.png", "hero"),
        ("images/hero.PNG", "hero"),
        ("Images/hero.png", "hero"),
        ("images/he\u{301}ro.png", "h\u{e9}ro"),
        ("images/people/hero.png", r"people\\hero"),
    ] {
        let program = Program {
            folder: Rc::new(Files::from_iter([(path, read("images/sheet.png"))])),
            ..Program::alone("game.py", &format!("hero = Actor('{name}')"))
        };
        let mut game = ZeroGame::start(&program).expect(path);
        play(&mut game, &InputScript::default(), 1).expect(path);
        let wanted = show(&mut started("hero = Actor('sheet')"), "hero.size");
        assert_eq!(show(&mut game, "hero.size"), wanted, "{path}");
    }
}

#[test]
fn a_fraction_in_a_rect_is_rounded_cut_or_kept_as_each_pygame_does() {
    let source = "import pygame\nwhole = pygame.Rect(0, 0, 9, 9)\nwhole.y = 2.7\nfine = pygame.FRect(0, 0, 9, 9)\nfine.y = 2.5";
    assert_eq!(show(&mut started(source), "whole.y, fine.y"), "(3, 2.5)");
    let mut in_mu = program(source);
    in_mu.computer.cuts_fractions = true;
    let mut game = ZeroGame::start(&in_mu).unwrap();
    play(&mut game, &InputScript::default(), 1).unwrap();
    assert_eq!(show(&mut game, "whole.y"), "2");
}

#[test]
fn hooks_after_go_run_as_they_do_in_mu() {
    let source =
        "import pgzrun\nframes = 0\npgzrun.go()\ndef update():\n    global frames\n    frames += 1";
    assert_eq!(show(&mut started(source), "frames"), "3");
}

#[test]
fn a_second_animation_of_one_attribute_takes_over_from_the_first() {
    let source = "hero = Actor('blob')\nanimate(hero, x=500, duration=0.1)\nanimate(hero, x=90, duration=0.2)";
    let mut game = started(source);
    play(&mut game, &InputScript::default(), 30).unwrap();
    assert_eq!(show(&mut game, "hero.x"), "90.0");
}
