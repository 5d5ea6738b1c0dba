#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    platlab::embedded::provide();
    platlab::cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    platlab::embedded::provide();
    platlab::ui::host::web::start();
}
