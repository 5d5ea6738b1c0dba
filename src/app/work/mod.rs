//! What the user keeps: a list of things, saved one by one, and the files and links that carry them.

mod adding;
mod authors;
mod basics;
mod changes;
mod class_folder;
mod course_folder;
mod file_store;
mod game;
mod history;
mod id;
mod item;
mod lineage;
pub mod link;
mod merge;
mod my_work;
mod old_file;
mod parcel;
mod place;
mod record;
mod storage;
mod syncing;
#[cfg(test)]
mod tests;
mod thing;
mod version_1;

pub use adding::Added;
pub use basics::{Attempt, Basics};
pub use changes::Changes;
pub use course_folder::{CourseFolder, CourseHome};
pub use file_store::FileStore;
pub use game::{CheckedAgainst, FileIds, GameFolder, KeptComplaint, Version};
pub use history::Topic;
pub use id::Id;
pub use my_work::{Listed, MyWork, Standing};
pub use parcel::{Parcel, file_stem};
pub use place::{Bookmark, OnScreens, Place, Screen, Settings};
pub use record::Record;
pub use storage::{Alert, Batch, FILES, News, RECORDS, Storage, is_old_file};
pub use syncing::Heard;
pub use thing::{Content, LEVEL_STAGE, OwnLevel, SavedMoment, Thing, ThingKind};
