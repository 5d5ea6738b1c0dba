//! The first work file, which kept one setup for Play, Feel and Level together.

use serde::Deserialize;

use super::{Changes, Document, Place, Screen, Settings};
use course::feel::Table;
use course::level::Draft;
use course::sim::Setup;
use course::stage::{Catalogue, FIRST_STAGE};
use course::timeline::Recording;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OldPlace {
    mode: Screen,
    stage: Option<String>,
    lesson: Option<String>,
    step: usize,
    setup: Option<Setup>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Version1 {
    version: u32,
    kind: String,
    pub settings: Settings,
    table: Table,
    draft: Option<Draft>,
    place: OldPlace,
    pub run: Option<Recording>,
}

impl Version1 {
    pub fn place(&self) -> Place {
        Place {
            screen: self.place.mode,
            stage: self.place.stage.clone().unwrap_or(FIRST_STAGE.into()),
            lesson: self.place.lesson.clone(),
            step: self.place.step,
            ..Place::default()
        }
    }

    pub fn document(&self) -> Result<Document, String> {
        let mut document = Document {
            table: self.table.clone(),
            ..Document::default()
        };
        if let Some(draft) = &self.draft {
            document.draft = draft.clone();
        }
        if let Some(setup) = &self.place.setup {
            setup.check()?;
            let catalogue = Catalogue::built_in();
            document.set_stage_setup(&catalogue.stage_or_first(&self.place().stage), setup);
            document.feel.set = Changes::between(&Setup::default(), setup).set;
            document.draft_tuning = setup.tuning;
        }
        Ok(document)
    }
}
