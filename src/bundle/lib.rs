//! Files, folders and zips, read into memory. Nothing is unpacked to disk, and much is read only when it is wanted.
//!
//! A path has `/` between its parts, and a zip becomes a folder that keeps its name, as in
//! `class.zip/Ann/game.zip/platformer.py`. A bundle is `Send`, and a clone shares the bytes.

mod archive;
mod code_page;
mod gather;
pub mod limits;
pub mod path;
mod program;
mod source;
mod spelling;
mod store;
#[cfg(test)]
mod tests;
mod using;

pub use archive::zipped;
pub use gather::Gatherer;
pub use source::Source;
pub use spelling::within_reach;
pub use store::{Bundle, LeftOut};
pub use using::{Mentions, used_by};
