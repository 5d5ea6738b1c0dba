//! Packs the compiled program into one HTML file. Usage, from the project's folder: pack IN.wasm OUT.html

use std::{env, fs};

use anyhow::{Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

const MOST_BYTES: usize = 6_000_000;

/// HTML changes the first two, and the third could end the script. `web/boot.js` has the same list.
const UNSAFE: [u8; 3] = [0, b'\r', b'<'];

fn gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}

fn seven_bit_groups(bytes: &[u8]) -> impl Iterator<Item = u8> {
    (0..bytes.len() * 8).step_by(7).map(|bit| {
        let next = bytes.get(bit / 8 + 1).copied().unwrap_or(0);
        let pair = u16::from_be_bytes([bytes[bit / 8], next]);
        (pair >> (9 - bit % 8)) as u8 & 127
    })
}

/// UTF-8 that carries seven bits in every byte, where base64 carries six.
/// An unsafe group shares a two-byte character with the group after it.
fn as_text(bytes: &[u8]) -> String {
    let mut groups = seven_bit_groups(bytes);
    let mut text = String::new();
    while let Some(group) = groups.next() {
        let code = match UNSAFE.iter().position(|&other| other == group) {
            None => u32::from(group),
            Some(index) => (index as u32 + 1) << 7 | u32::from(groups.next().unwrap_or(0)),
        };
        text.extend(char::from_u32(code));
    }
    text
}

fn main() -> Result<()> {
    let [_, program, page] = &Vec::from_iter(env::args())[..] else {
        bail!("Usage: pack IN.wasm OUT.html");
    };
    let mut bound = Bindgen::new()
        .input_path(program)
        .no_modules(true)?
        .demangle(false)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let bindings = bound.js().as_bytes().to_vec();
    let packed = gzipped(&[&bindings[..], &bound.wasm_mut().emit_wasm()].concat())?;
    let icon = BASE64_STANDARD.encode(fs::read("assets/sprites/icon.svg")?);
    let html = fs::read_to_string("web/page.html")?
        .replace("@ICON@", &icon)
        .replace("@BYTES@", &packed.len().to_string())
        .replace("@BINDINGS@", &bindings.len().to_string())
        .replace("@CARGO@", &fs::read_to_string("web/cargo.js")?)
        .replace("@SOUND@", &fs::read_to_string("web/sound.js")?)
        .replace("@FILES@", &fs::read_to_string("web/files.js")?)
        .replace("@STORAGE@", &fs::read_to_string("web/storage.js")?)
        .replace("@BOOT@", &fs::read_to_string("web/boot.js")?)
        .replace("@PROGRAM@", &as_text(&packed));
    fs::write(page, &html)?;
    println!("{page}: {} bytes", html.len());
    ensure!(
        html.len() <= MOST_BYTES,
        "That is over the limit of {MOST_BYTES}."
    );
    Ok(())
}
