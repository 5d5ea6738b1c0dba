use std::env;

fn main() {
    // These are embedded as folders, which Cargo does not watch by itself.
    println!("cargo::rerun-if-changed=stages");
    println!("cargo::rerun-if-changed=assets");

    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/windows.manifest");
        println!("cargo::rerun-if-changed={manifest}");
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!("cargo::rustc-link-arg-bins=/MANIFESTINPUT:{manifest}");
    }
}
