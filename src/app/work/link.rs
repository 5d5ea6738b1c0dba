//! A moment as a URL fragment: packed by "Share this moment", or typed by hand.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use base::input::Input;
use base::names;
use base::prose;
use bundle::Bundle;
use course::sim::{Bug, Feature, Knob, Series, limits};
use course::stage::{Catalogue, FIRST_STAGE, Overlays, Patch, parse_point, parse_setting};
use course::timeline::MOST_FRAMES;
use course::timeline::{Recording, Role, Script};
use inspect::debugger::controls::{self, Stretch};

const VERSION: u32 = 3;
pub const MOST_CHARACTERS: usize = 200_000;
const MOST_UNPACKED_BYTES: usize = 4 << 20;
const MOST_OTHER_RUNS: usize = 20;
const MOST_PLOTS: usize = 12;
const DAMAGED: &str = "This link is cut off or damaged. Ask for it again, and copy all of it.";
const NAMES: [&str; 11] = [
    "v", "m", "stage", "lesson", "step", "on", "off", "bug", "start", "keys", "frame",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    pub stage: String,
    pub lesson: Option<String>,
    /// The step's `saved_as`.
    pub step: usize,
    pub frame: usize,
    pub line: Option<usize>,
    /// None for a lesson step as it comes.
    pub run: Option<Recording>,
    /// The runs that stand beside it.
    pub others: Vec<LinkedRun>,
    /// None for the overlays and plots of the stage or step.
    pub view: Option<LinkedView>,
    /// A pupil's own program, in place of a stage or a lesson.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<LinkedProgram>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinkedRun {
    pub label: String,
    pub role: Role,
    pub pace: f64,
    pub run: Recording,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinkedView {
    pub show: Overlays,
    pub plot: Vec<String>,
    pub watch: Option<usize>,
    pub side_by_side: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinkedProgram {
    pub main: String,
    pub files: BTreeMap<String, String>,
    /// Its pictures, sounds and data, in base64.
    pub others: BTreeMap<String, String>,
    pub input: Vec<Stretch>,
    /// To `input()`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<String>,
    /// The path of the plotted number.
    pub plot: Option<String>,
}

impl LinkedProgram {
    pub fn carry(&mut self, name: &str, bytes: &[u8]) {
        self.others
            .insert(name.into(), URL_SAFE_NO_PAD.encode(bytes));
    }

    pub fn folder(&self) -> Result<Bundle, String> {
        let mut files = Vec::from_iter(
            self.files
                .iter()
                .map(|(name, text)| (name, text.clone().into_bytes())),
        );
        for (name, packed) in &self.others {
            files.push((name, URL_SAFE_NO_PAD.decode(packed).map_err(|_| DAMAGED)?));
        }
        Ok(files.into_iter().collect())
    }

    pub fn inputs(&self) -> Result<Vec<Input>, String> {
        controls::unpacked(&self.input, MOST_FRAMES)
    }
}

impl LinkedView {
    pub fn plots(&self) -> Result<Vec<Series>, String> {
        limits::count("plots", self.plot.len(), MOST_PLOTS)?;
        self.plot
            .iter()
            .map(|name| names::pick("value", name, Series::all(limits::MONSTERS)))
            .collect()
    }
}

fn too_long() -> String {
    format!("This link is over the limit of {MOST_CHARACTERS} characters. Ask for a file instead.")
}

/// Whether pasted text is meant as a link.
pub fn is_link(text: &str) -> bool {
    let starts = |fragment: &str| {
        ["v=", "stage=", "lesson="]
            .iter()
            .any(|name| fragment.to_lowercase().starts_with(name))
    };
    !text.trim().contains('\n') && text.trim().rsplit('#').next().is_some_and(starts)
}

impl Link {
    /// None if it is too large.
    pub fn fragment(&self) -> Option<String> {
        let json = serde_json::to_vec(self)
            .ok()
            .filter(|json| json.len() <= MOST_UNPACKED_BYTES)?;
        let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9));
        Some(format!("#v={VERSION}&m={packed}"))
            .filter(|fragment| fragment.len() <= MOST_CHARACTERS)
    }

    /// Takes a whole address, or just its fragment.
    pub fn parse(text: &str, catalogue: &Catalogue) -> Result<Self, String> {
        let fragment = text.trim().rsplit('#').next().unwrap_or_default();
        if fragment.len() > MOST_CHARACTERS {
            return Err(too_long());
        }
        let pairs: Vec<_> = form_urlencoded::parse(fragment.as_bytes()).collect();
        let get = |wanted: &str| {
            pairs
                .iter()
                .rfind(|(name, _)| name.eq_ignore_ascii_case(wanted))
                .map(|(_, value)| &**value)
        };
        let whole = |name| {
            let wrong = |text| {
                format!(
                    "{name} is \"{}\" in this link. Use a whole number.",
                    prose::excerpt(text)
                )
            };
            get(name)
                .map(|text| text.parse::<usize>().map_err(|_| wrong(text)))
                .transpose()
        };
        if let Some(version) = whole("v")?.filter(|&version| version > VERSION as usize) {
            return Err(format!(
                "This link is version {version}, and this platlab reads {VERSION}. Use a newer platlab."
            ));
        }
        let link = match get("m") {
            None if pairs.iter().all(|(name, _)| name == "v") => Self::unpack("")?,
            Some(packed) => Self::unpack(packed)?,
            None => {
                let stage = catalogue.stage(get("stage").unwrap_or(FIRST_STAGE))?;
                let setup = typed_patch(&pairs)?.applied_to(&stage.setup)?;
                let lessons = catalogue.lessons.iter().map(|lesson| lesson.id.clone());
                let lesson = get("lesson")
                    .map(|id| names::pick("lesson", id, lessons))
                    .transpose()?;
                let frame = whole("frame")?.unwrap_or(0);
                let keys = get("keys").unwrap_or_default();
                let frames = frame.max(keys.parse::<Script>()?.last_frame());
                let run = Recording {
                    frames,
                    keys: keys.into(),
                    ..Recording::unplayed(setup)
                };
                let step = whole("step")?.unwrap_or(1).saturating_sub(1);
                Self {
                    stage: stage.id.clone(),
                    run: lesson.is_none().then_some(run),
                    lesson,
                    step,
                    frame,
                    ..Self::default()
                }
            }
        };
        link.check()?;
        Ok(link)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        limits::count("other runs", self.others.len(), MOST_OTHER_RUNS)?;
        for run in self
            .run
            .iter()
            .chain(self.others.iter().map(|other| &other.run))
        {
            run.check()?;
        }
        if self
            .others
            .iter()
            .any(|other| !(0.01..=4.0).contains(&other.pace))
        {
            return Err(
                "A run in this link is too slow or too fast. Ask for the link again.".into(),
            );
        }
        self.view.iter().try_for_each(|view| view.plots().map(drop))
    }

    fn unpack(packed: &str) -> Result<Self, String> {
        let bytes = URL_SAFE_NO_PAD.decode(packed).ok();
        let json = bytes
            .and_then(|bytes| decompress_to_vec_zlib_with_limit(&bytes, MOST_UNPACKED_BYTES).ok());
        let link = json.and_then(|json| serde_json::from_slice(&json).ok());
        link.ok_or(DAMAGED.into())
    }
}

fn typed_patch(pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Patch, String> {
    let mut patch = Patch::default();
    for (name, value) in pairs {
        let known = NAMES
            .map(String::from)
            .into_iter()
            .chain(Knob::iter().map(|knob| knob.to_string()));
        let name = names::pick("link setting", name.as_ref(), known)?;
        let value = value.as_ref();
        let features = || {
            value
                .split(',')
                .map(|name| names::named::<Feature>("feature", name))
                .collect::<Result<Vec<_>, _>>()
        };
        match name.as_str() {
            "on" => patch.on.extend(features()?),
            "off" => patch.off.extend(features()?),
            "bug" => patch.bugs.extend(
                value
                    .split(',')
                    .map(|id| names::named::<Bug>("bug", id))
                    .collect::<Result<Vec<_>, _>>()?,
            ),
            "start" => patch.start = Some(parse_point(value)?),
            other if NAMES.contains(&other) => {}
            knob => patch.set.push(parse_setting(knob, value)?),
        }
    }
    Ok(patch)
}
