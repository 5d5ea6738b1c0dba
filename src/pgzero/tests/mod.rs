mod computers;
mod looking;
mod recorded;
mod robust;

use std::rc::Rc;

use super::paint::{Pixels, paint_window};
use super::*;
use python::Fault;

const COURSE: &str = include_str!("../../../tests/data/stage-11-by-hand.py");

fn read(path: &str) -> Vec<u8> {
    testing::bytes(&format!("tests/data/programs/{path}"))
}

/// A program beside the test images.
fn program(source: &str) -> Program {
    let paths = [
        "chance.py",
        "images/blob.png",
        "images/block.png",
        "images/sheet.png",
        "sounds/beep.wav",
    ];
    let files: Files = paths.into_iter().map(|path| (path, read(path))).collect();
    Program {
        folder: Rc::new(files),
        ..Program::alone("game.py", source)
    }
}

fn course() -> ZeroGame {
    ZeroGame::start(&Program::alone("game.py", COURSE)).unwrap()
}

fn play(game: &mut ZeroGame, script: &InputScript, frames: u64) -> Result<(), Box<Fault>> {
    (0..frames).try_for_each(|_| game.step(&script.inputs(game.frame() + 1)).map(drop))
}

fn printed(game: &mut ZeroGame) -> String {
    let texts = game
        .take_happenings()
        .into_iter()
        .filter_map(|happening| match happening {
            Happening::Print(printed) => Some(printed.text),
            _ => None,
        });
    texts.collect()
}

fn pixels(game: &ZeroGame) -> Rc<Pixels> {
    paint_window(&game.window().picture())
}

fn show(game: &mut ZeroGame, expression: &str) -> String {
    let watch = game.watch(expression).unwrap();
    let value = game.value_of(watch).unwrap();
    game.cell(value).unwrap()
}

/// How a program ends within three frames.
fn fault(source: &str) -> Fault {
    let played = ZeroGame::start(&program(source))
        .and_then(|mut game| play(&mut game, &InputScript::default(), 3));
    *played.expect_err(source)
}
