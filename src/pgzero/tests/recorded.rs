//! The programs in `tests/data/programs`, against what the real Pygame Zero made of them.

use super::paint::{Picture, paint};
use super::*;

/// A game of the named program, and the script and frames that its first line asks for.
fn case(name: &str) -> (ZeroGame, InputScript, u64) {
    let source = String::from_utf8(read(&format!("{name}.py"))).unwrap();
    let words: Vec<_> = source.lines().next().unwrap().split(' ').collect();
    let flag = |name| {
        words
            .windows(2)
            .find(|pair| pair[0] == name)
            .map(|pair| pair[1])
    };
    let script = InputScript {
        clicks: flag("--click")
            .map(|click| click.parse().unwrap())
            .into_iter()
            .collect(),
        ..flag("--keys").unwrap_or_default().parse().unwrap()
    };
    let frames = flag("--frames").unwrap().parse().unwrap();
    (ZeroGame::load(&program(&source)).unwrap(), script, frames)
}

fn assert_as_recorded(name: &str, game: &mut ZeroGame) {
    let real = String::from_utf8(read(&format!("recorded/{name}.txt"))).unwrap();
    let ours = printed(game);
    for (ours, real) in ours.lines().zip(real.lines()) {
        assert_eq!(ours, real, "{name}");
    }
    assert_eq!(ours.lines().count(), real.lines().count(), "{name}");
    let picture = Picture::file(read(&format!("recorded/{name}.png")).into()).unwrap();
    assert!(pixels(game) == paint(&picture), "the picture of {name}");
}

#[test]
fn prints_and_pixels_are_the_real_ones() {
    for name in [
        "boxes",
        "sprites",
        "drawing",
        "timing",
        "vectors",
        "mistakes",
        "lettering",
        "clipping",
    ] {
        let (mut game, script, frames) = case(name);
        game.finish().unwrap();
        play(&mut game, &script, frames).unwrap();
        assert_as_recorded(name, &mut game);
    }
}

#[test]
fn a_snapshot_taken_in_the_middle_of_a_frame_plays_on_identically() {
    for name in ["drawing", "timing"] {
        let (mut game, script, frames) = case(name);
        let mut pauses = 0;
        for frame in 0..=frames {
            if frame > 0 {
                game.begin_frame(&script.inputs(frame));
            }
            while game.run(150).unwrap() == Status::Paused {
                // The original goes its own way, and must leave no mark on the snapshot.
                let snapshot = game.clone();
                if pauses % 10 == 0 {
                    game.finish().unwrap();
                    game.step(&[InputEvent::MouseDown {
                        at: [1, 1],
                        button: 3,
                    }])
                    .unwrap();
                }
                game = snapshot;
                pauses += 1;
            }
        }
        assert!(pauses > frames);
        assert_as_recorded(name, &mut game);
    }
}
