//! Runaways, long games and damaged programs.

use crate::paint::{Easel, paint_window};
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
fn a_backdrop_with_a_soft_edge_and_words_over_it_hide_only_what_they_cover() {
    let source = "import pygame
WIDTH, HEIGHT = 260, 200
backdrop = pygame.Surface((260, 200), pygame.SRCALPHA)
backdrop.fill('tan')
backdrop.fill((0, 0, 90, 3), (250, 0, 4, 200))
count = 0
def scene(number):
    screen.blit(backdrop, (0, number % 2))
    screen.draw.text(str(number), (200 + number % 50, number % 190))
def draw():
    global count
    scene(count)
    count += 1
def update(): pass
def on_key_down():
    screen.clear()
    for number in range(count): scene(number)";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    play(&mut game, &InputScript::default(), 250).unwrap();
    assert!(game.window().picture().depth() < 100);
    let mut whole = game.clone();
    game.step(&[]).unwrap();
    whole
        .step(&[InputEvent::KeyDown(KeyCode(b' '.into()))])
        .unwrap();
    assert!(pixels(&game) == pixels(&whole));
}

#[test]
fn painting_only_what_has_changed_gives_every_pixel() {
    let source = "import random, pygame
WIDTH, HEIGHT = 500, 330
def shape():
    x, y, w, h = random.randint(-30, 500), random.randint(-30, 330), random.randint(-9, 90), random.randint(-9, 70)
    return random.randrange(8), random.choice([None, None, (x + 5, y, 50, 40)]), (x, y, w, h), random.randrange(9)
shapes = [shape() for _ in range(40)]
def update():
    shapes[random.randrange(40)] = shape()
    shapes.append(shapes.pop(random.randrange(40)))
def draw():
    to, draw = screen.surface, pygame.draw
    to.set_clip(None)
    if random.random() < 0.95: screen.fill('tan')
    for kind, clip, (x, y, w, h), width in shapes:
        colour = (x % 256, y % 256, 25 * width)
        to.set_clip(clip)
        if kind == 0: draw.rect(to, colour, (x, y, w, h), width)
        if kind == 1: draw.rect(to, colour, (x, y, w, h), width, 9)
        if kind == 2: draw.line(to, colour, (x, y), (x + 2 * w, y - h), width)
        if kind == 3: draw.circle(to, colour, (x, y), abs(w), width)
        if kind == 4: draw.polygon(to, colour, [(x, y), (x + w, y + 9), (x - 9, y + h)])
        if kind == 5: draw.ellipse(to, colour, (x, y, abs(w), abs(h)), width)
        if kind == 6: screen.draw.text(str(w), (x, y), angle=h, owidth=1)
        if kind == 7: screen.blit('blob', (x, y))";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    let (mut easel, mut shown, mut painted) = (Easel::default(), vec![[0; 4]; 500 * 330], 0);
    for frame in 0..120 {
        game.step(&[]).unwrap();
        let picture = game.window().picture();
        for (area, words) in easel.changes(&picture) {
            painted += area.count();
            let places = area
                .rows()
                .flat_map(|y| area.columns().map(move |x| (y * 500 + x) as usize));
            places
                .zip(words)
                .for_each(|(at, word)| shown[at] = word.to_ne_bytes());
        }
        assert!(shown == paint_window(&picture).colours, "{frame}");
    }
    assert!(painted < 120 * 500 * 330 / 3, "{painted}");
}

#[test]
fn a_key_that_a_program_sets_keeps_that_value() {
    let source = "def update():\n  global seen\n  seen = keyboard.left, keyboard.b\n  keyboard.left = keyboard.b = 7\n  seen += keyboard.left, keyboard.b";
    let mut game = ZeroGame::start(&program(source)).unwrap();
    game.step(&[]).unwrap();
    let seen = game.global("seen").unwrap();
    assert_eq!(game.cell(seen).unwrap(), "(False, False, 7, 7)");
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
