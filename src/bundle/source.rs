//! A file that can be read later: on a disk, in memory, or in a zip that is itself such a file.

use std::collections::VecDeque;
use std::fmt;
use std::io::{Cursor, Read, Seek};
use std::sync::{Arc, Mutex, PoisonError};

use super::archive::{Archive, ZipEntry};

/// A download, and the zip of the pupil that each thread is marking.
const MOST_OPEN_ZIPS: usize = 8;

pub trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

type Opener = dyn Fn() -> Result<Box<dyn Stream>, String> + Send + Sync;

#[derive(Clone)]
pub struct Source {
    pub size: u64,
    open: Arc<Opener>,
}

impl Source {
    pub fn new<S: Read + Seek + Send + 'static>(
        size: u64,
        open: impl Fn() -> Result<S, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            size,
            open: Arc::new(move || Ok(Box::new(open()?))),
        }
    }

    pub fn of_bytes(bytes: Arc<[u8]>) -> Self {
        Self::new(bytes.len() as u64, move || Ok(Cursor::new(bytes.clone())))
    }

    pub(super) fn read(&self) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match (self.open)()?.take(self.size + 1).read_to_end(&mut bytes) {
            Ok(size) if size as u64 == self.size => Ok(bytes),
            Ok(_) => Err("It changed while it was being read. Open it again.".into()),
            Err(error) => Err(format!("It cannot be read: {error}.")),
        }
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.open, &other.open)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes", self.size)
    }
}

/// The zips that were read last, so that one is not unpacked again for each of its files.
#[derive(Clone, Default)]
pub(super) struct OpenZips(Arc<Mutex<VecDeque<(Source, Archive)>>>);

impl OpenZips {
    /// No lock is held meanwhile, since opening a zip may read from another.
    pub fn with<T>(
        &self,
        zip: &Source,
        read: impl FnOnce(&mut Archive) -> Result<T, String>,
    ) -> Result<T, String> {
        let open = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let mut open = open();
            open.iter()
                .position(|(source, _)| source == zip)
                .and_then(|at| open.remove(at))
        };
        let mut archive = match known {
            Some((_, archive)) => archive,
            None => Archive::open((zip.open)()?)?,
        };
        let result = read(&mut archive);
        let mut open = open();
        open.push_front((zip.clone(), archive));
        open.truncate(MOST_OPEN_ZIPS);
        result
    }

    pub fn source_of(&self, zip: &Source, entry: ZipEntry) -> Source {
        let (zips, zip) = (self.clone(), zip.clone());
        Source::new(entry.size, move || {
            zips.with(&zip, |archive| archive.read(&entry))
                .map(Cursor::new)
        })
    }
}
