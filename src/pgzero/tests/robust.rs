//! Runaways, long games and damaged programs.

use rand_mt::Mt;

use super::*;
use python::{FaultKind, Limit};

#[test]
fn floods_of_drawing_and_huge_pictures_are_stopped_on_their_line() {
    for (flood, words) in [
        (
            "while True: screen.draw.filled_rect(Rect(1, 1, 700, 500), 'red')",
            "draws far too much",
        ),
        (
            "while True: screen.draw.text('word ' * 50, (0, 0), fontsize=200)",
            "draws far too much",
        ),
        (
            "screen.draw.circle((0, 0), 10**9, 'red')",
            "draws far too much",
        ),
        ("pygame.Surface((10**5, 10**5))", "far too big"),
        (
            "pygame.transform.scale(images.blob, (1, 10**6))",
            "far too big",
        ),
        (
            "s = images.blob\n  while True: s = pygame.transform.rotate(s, 45)",
            "far too",
        ),
    ] {
        let fault = fault(&format!("import pygame\ndef draw():\n  {flood}"));
        assert!(
            matches!(fault.kind, FaultKind::Limit(Limit::Other(_))),
            "{flood}: {fault:?}"
        );
        assert!(fault.message.contains(words), "{flood}: {fault:?}");
        assert_eq!(fault.line, 2 + flood.lines().count());
    }
    assert_eq!(fault("WIDTH = 99999\nHEIGHT = 99999").line, 1);
}

#[test]
fn a_game_that_never_clears_keeps_a_bounded_history() {
    let source = "import pygame\nWIDTH = HEIGHT = 40\nhero = Actor('blob')\ns = images.blob\ndef update():\n  global s\n  \
                  s = pygame.transform.flip(s, True, False)\ndef draw():\n  hero.draw()\n  screen.blit(s, (9, 9))";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    play(&mut game, &InputScript::default(), 2000).unwrap();
    assert!(game.window().is_smeared());
    assert!(game.window().picture().depth() < 300);
    assert!(game.window().bytes() < 100_000);
}

#[test]
fn dropping_hidden_strokes_changes_no_pixel() {
    // A key draws all the strokes again in one frame, where none is ever dropped.
    let source = "import random, pygame
WIDTH, HEIGHT = 150, 40
strokes = []
def make(surface, clip, kind, box, colour):
    surface.set_clip(clip)
    if kind < 2: pygame.draw.rect(surface, colour, box, kind)
    elif kind == 2: pygame.draw.circle(surface, colour, box[:2], 9)
    else: surface.blit([images.block, images.blob][kind - 3], box[:2])
def draw():
    place = lambda: [random.randint(-20, 150), random.randint(-20, 40), random.randint(-5, 130), random.randint(-5, 30)]
    strokes.append((random.choice([None, place()]), random.randrange(5), place(), random.choice(['red', 'blue', 'tan'])))
    make(screen.surface, *strokes[-1])
def update(): pass
def on_key_down():
    screen.surface.set_clip(None)
    screen.clear()
    for stroke in strokes: make(screen.surface, *stroke)";
    for seed in 0..8 {
        let mut game = ZeroGame::start(&Program {
            seed,
            ..program(source)
        })
        .unwrap();
        play(&mut game, &InputScript::default(), 250).unwrap();
        let mut whole = game.clone();
        game.step(&[]).unwrap();
        whole
            .step(&[InputEvent::KeyDown(KeyCode(b' '.into()))])
            .unwrap();
        assert!(pixels(&game) == pixels(&whole), "{seed}");
    }
}

#[test]
fn a_window_that_is_covered_piece_by_piece_is_not_painted_for_it() {
    let source = "def update(): pass\ndef draw():\n  for top in (0, 300): screen.draw.filled_rect(Rect(0, top, 800, 300), 'red')";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    for _ in 0..300 {
        game.step(&[]).unwrap();
        assert!(game.machine().steps_left() - game.work_left() < 100_000);
    }
}

#[test]
fn memory_stays_flat_in_a_game_that_makes_and_drops_things() {
    let mut game = ZeroGame::start(&Program::alone(
        "game.py",
        include_str!("../../../tests/figures/sparks.py"),
    ))
    .unwrap();
    let mut peak_of = |frames| {
        let bytes = (0..frames).map(|_| {
            game.step(&[]).unwrap();
            game.take_happenings();
            game.machine().bytes_in_use()
        });
        bytes.max().unwrap()
    };
    let early = peak_of(300);
    assert!(peak_of(3000) < early + early / 10);
}

#[test]
fn mutated_games_never_panic() {
    const SWAPS: [&str; 16] = [
        "0",
        "-1",
        "1e308",
        "-2**31",
        "2**63",
        "10**30",
        "float('nan')",
        "None",
        "'x'",
        "[]",
        "(1, 2)",
        "screen",
        "Actor",
        "keyboard",
        "Rect(0, 0, -5, -5)",
        "images.blob",
    ];
    let mut sources = vec![
        COURSE
            .replace("'hero'", "'sheet'")
            .replace("40, 20, 160, 240", "1, 1, 9, 9"),
    ];
    sources[0] = sources[0]
        .replace("'skeleton'", "'sheet'")
        .replace("211, 27, 240, 278", "1, 1, 9, 9")
        .replace("platform1", "block");
    let small = ["drawing.py", "timing.py", "mistakes.py", "sprites.py"];
    sources.extend(small.map(|name| String::from_utf8(read(name)).unwrap()));
    let script: InputScript = "d:1-9,space:3".parse().unwrap();
    let mut chance = Mt::new(1);
    let mut below = |limit: usize| chance.next_u32() as usize % limit;
    let mut played = 0;
    for round in 0..200 {
        let source = &sources[round % sources.len()];
        let mut pieces: Vec<_> = source
            .split_inclusive(['(', ',', ' ', ')', '\n'])
            .map(str::to_owned)
            .collect();
        let is_argument = |piece: &String| {
            piece.starts_with(char::is_alphanumeric) && piece.ends_with([',', ')'])
        };
        let arguments: Vec<_> = (0..pieces.len())
            .filter(|&index| is_argument(&pieces[index]))
            .collect();
        for _ in 0..=below(3) {
            let piece = &mut pieces[arguments[below(arguments.len())]];
            piece.replace_range(..piece.len() - 1, SWAPS[below(SWAPS.len())]);
        }
        let Ok(mut game) = ZeroGame::load(&program(&pieces.concat())) else {
            continue;
        };
        for frame in 1..20 {
            // A slice is enough: an endless loop is not what this looks for.
            if game.run(300_000) == Ok(Status::Done) {
                game.begin_frame(&script.inputs(frame));
            }
        }
        played += usize::from(game.frame() > 1);
        pixels(&game);
        game.actors();
    }
    assert!(played > 30, "{played}");
}
