//! The two hosts, each of which starts the window.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
#[cfg(target_arch = "wasm32")]
pub mod web;

const ENDINGS: [&str; 5] = ["py", "csv", "tsv", "txt", "toml"];
