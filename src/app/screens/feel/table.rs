//! Changing the user's table, and handing it in.

use base::prose::excerpt;
use base::text;
use course::feel::{Feel, Table, page, sheet};
use course::sim::Knob;

use super::{FeelScreen, Words};
use crate::desk::{Desk, Gesture};
use crate::work::{Content, Thing, ThingKind, Topic, file_stem};
use crate::{Clip, Tone};

/// With the pupil's name, unless it came with somebody's.
fn signed_table(desk: &Desk) -> Table {
    let mut table = desk.table().clone();
    if table.name.is_empty() {
        let other = desk
            .id_of(ThingKind::Table)
            .and_then(|id| desk.work.other_author(id));
        table.name = other.unwrap_or(&desk.basics().name).into();
    }
    table
}

fn file_name(desk: &Desk, ending: &str) -> String {
    let stem = file_stem(&format!("feel-table {}", signed_table(desk).name));
    format!("{stem}.{ending}")
}

/// On a shared computer, the table on show may be the last pupil's.
fn leave_anothers_table(desk: &mut Desk) -> Option<()> {
    let shown = desk
        .id_of(ThingKind::Table)
        .filter(|id| desk.basics().authors.contains_key(id))?;
    let news = format!(
        "That table belongs to {}, so this row is in one of your own.",
        excerpt(desk.work.other_author(shown)?)
    );
    let mut tables = desk
        .work
        .of_kind(ThingKind::Table)
        .into_iter()
        .map(|listed| listed.id);
    let own = match tables.find(|&id| desk.work.other_author(id).is_none()) {
        Some(own) => own,
        None => desk.show_new(Thing::blank(ThingKind::Table)?),
    };
    desk.put_on_screen(own);
    desk.say(Tone::News, &news);
    Some(())
}

impl FeelScreen {
    pub(super) fn edit_table(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Table),
    ) -> Result<(), String> {
        desk.edit(ThingKind::Table, label, gesture, |content| {
            if let Content::Table(table) = content {
                change(table);
            }
        })
    }

    pub(super) fn row_index(&self, desk: &Desk, id: u32) -> Option<usize> {
        desk.table().rows.iter().position(|row| row.id == id)
    }

    pub(super) fn add_row(&mut self, desk: &mut Desk) -> Result<(), String> {
        leave_anothers_table(desk);
        let row = Feel::of(desk.host.storage().fresh_id(), desk.viewer.setup.tuning);
        self.edit_table(desk, "adding a row", Gesture::Click, |table| {
            table.rows.push(row)
        })
    }

    pub(super) fn star_row(&mut self, desk: &mut Desk, id: u32) -> Result<(), String> {
        self.edit_table(desk, "starring a row", Gesture::Click, |table| {
            table.star(id)
        })
    }

    pub(super) fn describe_row(
        &mut self,
        desk: &mut Desk,
        id: u32,
        cell: Words,
        text: String,
    ) -> Result<(), String> {
        let Some(index) = self.row_index(desk, id) else {
            return Ok(());
        };
        self.edit_table(
            desk,
            &format!("typing in row {}", index + 1),
            Gesture::Continuous,
            |table| match cell {
                Words::Felt => table.rows[index].felt = text,
                Words::Suits => table.rows[index].suits = text,
            },
        )
    }

    pub(super) fn set_name(&mut self, desk: &mut Desk, name: String) -> Result<(), String> {
        // A name that is typed over, after other work, is the next pupil's. So is what was begun since a hand-in.
        let is_still_typing = self.named_at == Some(desk.work.history.last_number());
        let only_adds = name.starts_with(&desk.basics().name);
        if !is_still_typing && !only_adds && !desk.work.has_signed() {
            desk.work.sign_the_rest();
        }
        let is_new = is_still_typing || !only_adds || desk.basics().name.is_empty();
        desk.edit_basics(
            Topic::Name,
            "typing your name",
            Gesture::Continuous,
            |basics| basics.name = name,
        )?;
        self.named_at = is_new.then(|| desk.work.history.last_number());
        Ok(())
    }

    pub(super) fn move_row(&mut self, desk: &mut Desk, id: u32, by: isize) -> Result<(), String> {
        let Some(from) = self.row_index(desk, id) else {
            return Ok(());
        };
        self.edit_table(desk, "moving a row", Gesture::Click, |table| {
            let to = from.saturating_add_signed(by).min(table.rows.len() - 1);
            table.rows.swap(from, to);
        })
    }

    pub(super) fn delete_row(&mut self, desk: &mut Desk, id: u32) -> Result<(), String> {
        let Some(index) = self.row_index(desk, id) else {
            return Ok(());
        };
        self.edit_table(desk, "deleting a row", Gesture::Click, |table| {
            _ = table.rows.remove(index)
        })?;
        desk.offer_undo(&format!("Row {} is deleted.", index + 1));
        Ok(())
    }

    /// Copies the rows of an opened table into the user's own.
    pub(super) fn take_rows(&mut self, desk: &mut Desk, opened: usize) -> Result<(), String> {
        let mut rows = self
            .class
            .get(opened)
            .map(|table| table.rows.clone())
            .unwrap_or_default();
        for row in &mut rows {
            row.id = desk.host.storage().fresh_id();
        }
        self.reading = None;
        self.edit_table(desk, "adding somebody's rows", Gesture::Click, |table| {
            for row in rows {
                let keep = row.keep && table.keeper().is_none();
                table.rows.push(Feel { keep, ..row });
            }
        })
    }

    pub(crate) fn set_row_constant(
        &mut self,
        desk: &mut Desk,
        id: u32,
        knob: Knob,
        value: f64,
    ) -> Result<(), String> {
        self.edit_table(
            desk,
            &format!("changing a row's {knob}"),
            Gesture::Click,
            |table| {
                if let Some(row) = table.row_mut(id) {
                    row.set(knob, value);
                }
            },
        )
    }

    pub(super) fn save_table_page(&mut self, desk: &mut Desk) -> Result<(), String> {
        desk.save_file(&file_name(desk, "html"), page::html(&signed_table(desk)))
    }

    pub(super) fn save_table_csv(&mut self, desk: &mut Desk) -> Result<(), String> {
        let csv = sheet::write(&[signed_table(desk)], b',');
        let csv = text::for_spreadsheet(&csv);
        desk.save_file(&file_name(desk, "csv"), csv)
    }

    pub(super) fn copy_table(&mut self, desk: &mut Desk) {
        let table = &signed_table(desk);
        desk.host.copy(Clip {
            name: "The table".into(),
            text: sheet::write(std::slice::from_ref(table), b'\t'),
            html: Some(page::for_pasting(table)),
        });
    }

    pub(super) fn copy_keeper(&mut self, desk: &mut Desk) {
        match desk.table().keeper() {
            Some(keeper) => desk.copy("The keeper", keeper.python()),
            None => desk.tell("Star a row first."),
        }
    }
}
