//! Reading and writing zips.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::limits::{MOST_FILES, most_bytes, too_large};
use super::path;

#[derive(Clone)]
pub struct ZipEntry {
    pub path: String,
    pub is_folder: bool,
    index: usize,
    size: u64,
}

impl ZipEntry {
    fn is_too_large(&self) -> bool {
        self.size > most_bytes(&self.path) as u64
    }
}

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    entries: Vec<ZipEntry>,
}

impl<'a> Archive<'a> {
    /// Reads only the list of names and sizes.
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(explained)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(explained)?;
            let name = file.name().map_err(explained)?;
            let path = path::cleaned(&name);
            if path.is_empty() || path::is_system(&path) {
                continue;
            }
            if entries.len() == MOST_FILES {
                return Err(format!(
                    "It holds more than the limit of {MOST_FILES} files. Is it the right zip?"
                ));
            }
            entries.push(ZipEntry {
                path,
                is_folder: file.is_dir(),
                index,
                size: file.size(),
            });
        }
        Ok(Self { zip, entries })
    }

    pub fn entries(&self) -> Vec<ZipEntry> {
        self.entries.clone()
    }

    /// What reading all of it would unpack, at most.
    pub fn unpacked_size(&self) -> usize {
        let readable = self.entries.iter().filter(|entry| !entry.is_too_large());
        readable.fold(0, |sum, entry| sum.saturating_add(entry.size as usize))
    }

    pub fn read(&mut self, entry: &ZipEntry) -> Result<Vec<u8>, String> {
        if entry.is_too_large() {
            return Err(too_large(most_bytes(&entry.path)));
        }
        let file = self.zip.by_index(entry.index).map_err(explained)?;
        let mut bytes = Vec::new();
        // The size in the list may be a lie. One byte more shows it, and lets the checksum be read.
        let read = file.take(entry.size + 1).read_to_end(&mut bytes);
        match read {
            Ok(size) if size as u64 == entry.size => Ok(bytes),
            _ => Err(DAMAGED.to_owned()),
        }
    }
}

const DAMAGED: &str = "The zip is damaged or cut short. Download it again, or ask for a new one.";

fn explained(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "The zip needs a password. Ask for one without.".to_owned()
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            "It is packed in a way that platlab cannot read. Unpack it, and open the folder."
                .to_owned()
        }
        _ => DAMAGED.to_owned(),
    }
}

/// Packing these again takes long, and saves nothing.
const PACKED_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".ogg", ".mp3"];

pub fn zipped<P: AsRef<str>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (P, B)>,
) -> Result<Vec<u8>, String> {
    use std::io::Write;

    use zip::write::SimpleFileOptions;
    use zip::{CompressionMethod, ZipWriter};

    let write = || -> Result<_, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let is_packed = PACKED_ENDINGS
                .iter()
                .any(|ending| path::ends_with(name.as_ref(), ending));
            let method = if is_packed {
                CompressionMethod::Stored
            } else {
                CompressionMethod::Deflated
            };
            zip.start_file(
                name.as_ref(),
                SimpleFileOptions::default().compression_method(method),
            )?;
            zip.write_all(bytes.as_ref())?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| format!("The zip cannot be made: {error}."))
}
