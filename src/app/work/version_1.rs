//! The first work file, which kept one setup for Play, Feel and Level together.

use course::feel::Table;
use course::level::Draft;
use course::sim::Setup;
use course::stage::{Catalogue, FIRST_STAGE};
use course::timeline::Recording;
use serde::Deserialize;

use super::old_file::{OldPlace, OldWork};
use super::{Basics, Changes, Settings};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Version1 {
    version: u32,
    kind: String,
    settings: Settings,
    table: Table,
    draft: Option<Draft>,
    place: OldPlace,
    run: Option<Recording>,
}

impl Version1 {
    pub fn upgraded(self) -> Result<OldWork, String> {
        let mut work = OldWork::default();
        if let Some(setup) = &self.place.setup {
            setup.check()?;
            let stage = Catalogue::built_in()
                .stage_or_first(self.place.stage.as_deref().unwrap_or(FIRST_STAGE));
            let mut basics = Basics::default();
            basics.set_stage_setup(&stage, setup);
            work.document.stages = basics.stages;
            work.document.feel.set = Changes::between(&Setup::default(), setup).set;
            work.document.draft_tuning = Some(setup.tuning);
        }
        work.document.table = self.table;
        work.document.draft = self.draft;
        work.settings = self.settings;
        work.place = self.place;
        work.run = self.run;
        Ok(work)
    }
}
