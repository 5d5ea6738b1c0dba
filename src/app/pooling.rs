//! Files of examples coming in.

use base::prose::counted;
use base::text;
use bundle::{Bundle, path};
use course::learn::{Example, sheet};

use crate::App;
use crate::desk::Gesture;
use crate::screens::play::examples;
use crate::work::ThingKind;

impl App {
    /// Adds files of examples to the user's. None if the files are something else.
    pub(crate) fn open_examples(&mut self, files: &Bundle) -> Option<Result<(), String>> {
        let has_sensors = |bytes| text::text_of(bytes).is_ok_and(sheet::is_examples);
        let is_feel_table = |bytes| text::text_of(bytes).is_ok_and(course::feel::sheet::is_table);
        let is_table = |file| {
            [".csv", ".tsv", ".txt"]
                .iter()
                .any(|end| path::ends_with(file, end))
        };
        let sheets: Vec<_> = files
            .files()
            .map(|(file, bytes)| (file, &bytes[..]))
            .collect();
        // Beside the skeleton, even a table that cannot be read is meant for it.
        let is_meant = |bytes| has_sensors(bytes) || self.run().can_teach && !is_feel_table(bytes);
        let are_examples =
            files.names().all(is_table) && sheets.iter().any(|&(_, bytes)| is_meant(bytes));
        let lost = files.left_out.iter();
        let lost = lost.map(|lost| format!("{}: {}", path::name(&lost.path), lost.reason));
        are_examples.then(|| self.pool(&sheets, lost.collect()))
    }

    /// One step adds every file that can be read, and the rest are named among the `problems`.
    pub(crate) fn pool(
        &mut self,
        sheets: &[(&str, &[u8])],
        mut problems: Vec<String>,
    ) -> Result<(), String> {
        // Examples that a moment has lent are not the ones to add to, unless they are on show.
        if !self.run().can_teach {
            self.desk.put_away(ThingKind::Moment);
        }
        let moment = |example: &Example| (example.senses, example.action);
        let mut all: Vec<_> = self.desk.examples().iter().map(moment).collect();
        let had = all.len();
        for (file, bytes) in sheets {
            let read = text::text_of(bytes).and_then(sheet::read_examples);
            let new = read.map(|examples| Vec::from_iter(examples.iter().map(moment)));
            let cause = match new {
                Ok(new) if all.windows(new.len()).any(|old| old == new) => {
                    "You have these examples already.".into()
                }
                Ok(new) => {
                    all.extend(new);
                    continue;
                }
                Err(cause) => cause,
            };
            problems.push(format!("{}: {cause}", path::name(file)));
        }
        if all.len() > had {
            self.go_to_teaching();
            examples::add(
                &mut self.desk,
                "adding examples",
                Gesture::Click,
                &all[had..],
            )?;
            let news = format!("Added {}.", counted(all.len() - had, "example"));
            self.desk.offer_undo(&news);
            if !problems.is_empty() {
                problems.push(news);
            }
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(problems.join("\n"))
        }
    }
}
