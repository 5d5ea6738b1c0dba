pub fn busiest_frame(_: crate::timeline::Run) -> impl FnMut() {
    || ()
}
pub mod host {
    pub mod desktop {
        pub fn start(
            _: crate::stage::Catalogue,
            _: Option<crate::work::link::Link>,
            _: Option<std::path::PathBuf>,
        ) -> Result<(), String> {
            Ok(())
        }
    }
}
