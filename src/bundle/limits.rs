//! How much a bundle may hold.

use super::path;
use base::text::MOST_FILE_BYTES;

pub const MOST_FILES: usize = 200_000;
/// For all the different files that are in memory at once.
pub const MOST_BYTES: usize = 512 << 20;
/// For a zip inside a zip, and for one pupil's work, so that nobody uses up the room of the class.
pub const MOST_INNER_BYTES: usize = 64 << 20;
pub const MOST_INNER_FILES: usize = 10_000;
/// For all the zips inside zips, each of which is unpacked to see what it holds.
pub const MOST_BYTES_OF_INNER_ZIPS: u64 = 4 << 30;
pub const MOST_ZIP_DEPTH: usize = 4;

/// The most that is worth reading into memory of a file with this name.
pub fn most_bytes(name: &str) -> usize {
    if path::is_zip(name) {
        MOST_BYTES
    } else {
        MOST_FILE_BYTES
    }
}

pub fn too_large(limit: usize) -> String {
    format!("It is over the limit of {} MB.", limit >> 20)
}
