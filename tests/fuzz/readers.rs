//! Gives random bytes to the reader named in `PLATLAB_FUZZ`. A panic, a hang or runaway memory is a fault.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use app::marking;
use app::work::Parcel;
use app::work::link::Link;
use bundle::Bundle;
use course::stage::Catalogue;
use course::{feel, learn, listing};
use pgzero::{Program, Status, ZeroGame};
use testing as _;

const STEPS_PER_FRAME: i64 = 100_000;

thread_local! {
    static CATALOGUE: Catalogue = Catalogue::built_in();
    static READER: String = std::env::var("PLATLAB_FUZZ").unwrap_or_default();
}

fn program(source: &str) {
    listing::PupilFile::read(source).ok();
    let program = Program::alone("game.py", source);
    let Ok(mut game) = ZeroGame::load(&program) else {
        return;
    };
    for _ in 0..3 {
        if game.run(STEPS_PER_FRAME) != Ok(Status::Done) {
            return;
        }
        game.begin_frame(&[]);
    }
}

fn zip(bytes: &[u8]) {
    let roll = marking::Roll::of(Bundle::from_iter([("class.zip", bytes)]));
    roll.arrivals
        .iter()
        .for_each(|arrival| drop(arrival.opened()));
}

fn table(text: &str) {
    feel::sheet::read(text).ok();
    marking::class_list::read(text).ok();
    learn::sheet::read(text).ok();
    learn::sheet::read_examples(text).ok();
}

/// A zero byte parts one file from the next.
fn folder(names: &[&str], bytes: &[u8]) -> Bundle {
    let parts = bytes.splitn(names.len(), |&byte| byte == 0);
    names.iter().copied().zip(parts).collect()
}

fn work(bytes: &[u8]) {
    let names = [
        "platlab.toml",
        "classes/8B/class.json",
        "games/work/game.py",
        "examples/My-examples.csv",
    ];
    Parcel::read(&folder(&names, bytes), names[0]).ok();
}

fn course(bytes: &[u8]) {
    let files = folder(&["lesson.toml", "stage-12.py", "health-bar.py"], bytes);
    CATALOGUE.with(|catalogue| catalogue.clone().add_course("own", &files, &|_| true));
}

fn gradebook(text: &str) {
    if let Some(sheet) = marking::ServiceSheet::read(text) {
        sheet.accounts();
        for name in sheet.columns() {
            sheet.column_named(name).ok();
        }
    }
}

fn media(bytes: &[u8]) {
    pgzero::sound::length_of(bytes);
    app::media::size_of(bytes);
    for name in ["a.png", "a.wav", "a.ogg", "a.mp3", "a.ttf"] {
        app::media::placed(name, &bytes.into()).ok();
    }
}

/// The bytes are tried as an address, and as what is packed inside one.
fn link(text: &str) {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1);
    let fragment = format!("#v=3&m={}", URL_SAFE_NO_PAD.encode(packed));
    for address in [text, &fragment] {
        CATALOGUE.with(|catalogue| Link::parse(address, catalogue).ok());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    READER.with(|reader| match reader.as_str() {
        "program" => program(&text),
        "zip" => zip(bytes),
        "table" => table(&text),
        "link" => link(&text),
        "work" => work(bytes),
        "course" => course(bytes),
        "gradebook" => gradebook(&text),
        "media" => media(bytes),
        _ => panic!("set PLATLAB_FUZZ to the name of a reader"),
    });
});
