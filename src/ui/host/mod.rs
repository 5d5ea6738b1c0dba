//! The two hosts, each of which starts the window.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
#[cfg(target_arch = "wasm32")]
pub mod web;
#[cfg(target_arch = "wasm32")]
mod web_files;

const ENDINGS: [&str; 6] = ["py", "zip", "csv", "tsv", "txt", "toml"];
