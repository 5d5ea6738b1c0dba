fn main() {
    // These are embedded as folders, which Cargo does not watch by itself.
    println!("cargo::rerun-if-changed=stages");
    println!("cargo::rerun-if-changed=tests/python/cases");
}
