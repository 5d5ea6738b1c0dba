//! Reading and writing zips.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::source::Stream;
use super::{code_page, path};

pub struct ZipEntry {
    pub path: String,
    pub is_folder: bool,
    pub size: u64,
    index: usize,
}

pub struct Archive(ZipArchive<Box<dyn Stream>>);

impl Archive {
    pub fn open(stream: Box<dyn Stream>) -> Result<Self, String> {
        ZipArchive::new(stream).map(Self).map_err(explained)
    }

    /// From the list of names and sizes, so nothing is unpacked.
    pub fn entries(&self) -> Result<Vec<ZipEntry>, String> {
        let names = code_page::names(&Vec::from_iter(self.0.file_names_raw()));
        let mut entries = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let path = path::cleaned(name);
            if !path.is_empty() && !path::is_system(&path) {
                entries.push(ZipEntry {
                    path,
                    is_folder: name.ends_with(['/', '\\']),
                    size: self.0.by_index_data(index).map_err(explained)?.size(),
                    index,
                });
            }
        }
        Ok(entries)
    }

    pub fn read(&mut self, entry: &ZipEntry) -> Result<Vec<u8>, String> {
        let file = self.0.by_index(entry.index).map_err(explained)?;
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
const PACKED_ENDINGS: [&str; 8] = [
    ".zip", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ogg", ".mp3",
];

/// A path that ends in `/` is a folder.
pub fn zipped<P: AsRef<str>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (P, B)>,
) -> Result<Vec<u8>, String> {
    use std::io::Write;

    use zip::write::SimpleFileOptions;
    use zip::{CompressionMethod, ZipWriter};

    let write = || -> Result<_, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            if name.as_ref().ends_with('/') {
                zip.add_directory(name.as_ref(), SimpleFileOptions::default())?;
                continue;
            }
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
