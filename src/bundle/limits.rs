//! How much a bundle may hold.

use super::path;
use base::text::MOST_FILE_BYTES;

pub const MOST_FILES: usize = 50_000;
/// For one zip, packed or unpacked, and for all the different files in a bundle.
pub const MOST_BYTES: usize = 512 << 20;
/// For a zip inside a zip, so that one pupil cannot use up the room of the class.
pub const MOST_INNER_BYTES: usize = 64 << 20;
pub const MOST_ZIP_DEPTH: usize = 4;

/// The most that is worth reading of a file with this name.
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
