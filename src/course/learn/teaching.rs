//! All that decides a skeleton's model: the examples, the sensors that are on, and the depth.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Examples, Model, Sensor, Sensors};

pub const USUAL_DEPTH: usize = 4;
pub const MOST_DEPTH: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    pub depth: usize,
    pub sensors: Sensors,
    /// Each has every sensor's value, whichever are on.
    pub examples: Examples,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            depth: USUAL_DEPTH,
            sensors: Sensor::FloorAhead | Sensor::WallAhead,
            examples: Examples::default(),
        }
    }
}

/// Cheap to clone and to compare. Its model is trained when it is first asked for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Material", into = "Material")]
pub struct Teaching(Arc<(Material, OnceLock<Model>)>);

impl From<Material> for Teaching {
    fn from(material: Material) -> Self {
        Self(Arc::new((material, OnceLock::new())))
    }
}

impl From<Teaching> for Material {
    fn from(teaching: Teaching) -> Self {
        teaching.0.0.clone()
    }
}

impl std::ops::Deref for Teaching {
    type Target = Material;

    fn deref(&self) -> &Material {
        &self.0.0
    }
}

impl PartialEq for Teaching {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl Teaching {
    pub fn is_untouched(&self) -> bool {
        **self == Material::default()
    }

    pub fn changed(&self, change: impl FnOnce(&mut Material)) -> Self {
        let mut material = Material::clone(self);
        change(&mut material);
        material.into()
    }

    pub fn with_examples(&self, examples: &Examples) -> Self {
        self.changed(|new| new.examples = examples.clone())
    }

    pub fn model(&self) -> &Model {
        self.0
            .1
            .get_or_init(|| Model::train(&self.examples, self.sensors, self.depth))
    }

    /// Why its tree can make no choice, if that is so.
    pub fn shortfall(&self) -> Option<String> {
        let Some(first) = self.examples.first() else {
            return Some("There are no examples yet, so there is no tree.".into());
        };
        if self
            .examples
            .iter()
            .all(|other| other.action == first.action)
        {
            return Some(format!(
                "Every example says {}, so that is all it will do. Show it another move.",
                first.action
            ));
        }
        let is_blind = self.sensors.is_empty();
        is_blind.then(|| "Every sensor is off, so it has nothing to ask about.".into())
    }

    pub fn check(&self) -> Result<(), String> {
        if !(1..=MOST_DEPTH).contains(&self.depth) {
            return Err(format!(
                "The tree's depth is {}. Use a number from 1 to {MOST_DEPTH}.",
                self.depth
            ));
        }
        self.examples.check()
    }
}
