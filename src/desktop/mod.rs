//! The desktop's files and threads.

pub mod disk;
pub mod folder;
pub mod gather;
pub mod loudspeaker;
mod sound_output;
pub mod work_folder;
pub mod workers;
