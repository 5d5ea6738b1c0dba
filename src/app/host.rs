//! Storage, dialogs and the clipboard, which differ between the desktop and the browser.

use std::rc::Rc;
use std::sync::Arc;

use crate::marking::{Job, Marker, Paper};
use crate::work::{CourseHome, Id, Storage};
use bundle::Bundle;
use python::Folder;

pub enum Incoming {
    /// All that was dropped or picked at once, and the folder on this computer that its paths start from.
    Chosen(Bundle, Option<String>),
    /// A watched program's name, and its folder as it is now.
    SavedAgain(String, Bundle),
    /// A watched file of a course has changed.
    CourseSaved,
    /// What became of a file whose place the user was asked for.
    Delivered(Outgoing, Delivery),
    /// Whether the clipboard took it.
    Copied(Clip, bool),
    /// There is no work here, and there may be some where the HTML file used to be.
    EmptyStorage,
}

/// The place where a file was saved, or none if the user chose none.
pub type Delivery = Result<Option<String>, String>;

/// Something for the clipboard.
pub struct Clip {
    /// What a message calls it.
    pub name: String,
    pub text: String,
    /// The same, in the form that a document takes as a table.
    pub html: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outgoing {
    File(String, Vec<u8>),
    Folder(String, Vec<(String, Vec<u8>)>),
}

/// A sound to start.
pub struct Cue {
    /// WAV, Ogg or MP3.
    pub file: Arc<[u8]>,
    /// The same for the same file.
    pub id: Id,
    /// Seconds into it.
    pub offset: f64,
    pub repeats: bool,
    /// From 0 to 1.
    pub volume: f64,
}

/// Each sound goes by a number. One that has ended is still stopped in the end.
pub trait Loudspeaker {
    fn start(&self, number: u32, cue: &Cue);
    fn set_volume(&self, number: u32, volume: f64);
    fn stop(&self, number: u32);
}

pub trait Host {
    fn storage(&self) -> &dyn Storage;
    /// The chosen files come back through `arrivals`, as dropped ones do.
    fn ask_for_files(&self);
    fn ask_for_folder(&self);
    fn arrivals(&self) -> Vec<Incoming>;
    /// Never replaces a file unasked. None means that the answer will come through `arrivals`.
    fn deliver(&self, outgoing: &Outgoing, ask: bool) -> Option<Delivery>;
    fn set_fullscreen(&self, on: bool);
    /// Whether it worked comes back through `arrivals`.
    fn copy(&self, clip: Clip);

    fn loudspeaker(&self) -> Option<&dyn Loudspeaker> {
        None
    }

    /// Whether it is the HTML file, which can write copies of itself.
    fn is_a_page(&self) -> bool {
        false
    }

    /// A copy of the HTML file with this title, that carries this JSON and no other.
    fn page_with(&self, _title: &str, _cargo: &str) -> Option<Vec<u8>> {
        None
    }

    /// The JSON that this copy carries.
    fn cargo(&self) -> Option<String> {
        None
    }

    /// A program on this computer, with what it uses from beside it.
    fn read_program(&self, _path: &str) -> Option<Bundle> {
        None
    }

    /// All of a folder on this computer, read as a program asks for it.
    fn open_folder(&self, _path: &str) -> Option<Rc<dyn Folder>> {
        None
    }

    fn write_file(&self, path: &str, _bytes: &[u8]) -> Result<(), String> {
        Err(format!(
            "{path} cannot be written from here. Use \"Copy code\"."
        ))
    }

    /// All of it that is there now, with paths from its folder.
    fn read_course(&self, _home: &CourseHome) -> Option<Bundle> {
        None
    }

    /// Files and folders. They take the place of those watched so far.
    fn watch_courses(&self, _paths: Vec<String>) {}

    /// These files take the place of those watched so far.
    fn watch_files(&self, _paths: Vec<String>) {}

    /// Whether a watched file has been saved since this was last asked.
    fn files_changed(&self) -> bool {
        false
    }

    fn start_marking(&self, paper: Paper) -> Box<dyn Marker> {
        Box::new(Job::new(paper))
    }

    fn markers_at_once(&self) -> usize {
        1
    }

    /// What goes before the `#` of a link. Nothing, unless other people can open it.
    fn address(&self) -> String {
        String::new()
    }

    fn new_link(&self) -> Option<String> {
        None
    }
}
