//! The run on show as a link, and a link as the run on show.

use course::timeline::{OtherRun, Recording, Role};

use super::Desk;
use crate::work::link::{Link, LinkedRun, LinkedView};

impl Desk {
    pub fn link(&self) -> Link {
        let (playback, view) = (&self.viewer.playback, &self.viewer.view);
        let linked = |other: &OtherRun| {
            Some(LinkedRun {
                label: other.label.clone(),
                role: other.role,
                pace: other.pace,
                run: Recording::of(&other.run)?,
            })
        };
        let run = Recording::of(playback.run());
        // A program's own plot goes with the program.
        let plots = view.plot.iter().filter(|_| run.is_some());
        Link {
            stage: self.viewer.stage.id.clone(),
            frame: playback.frame(),
            line: playback.line(),
            others: playback.others().iter().filter_map(linked).collect(),
            view: Some(LinkedView {
                show: view.show,
                plot: plots.map(ToString::to_string).collect(),
                watch: view.watch,
                side_by_side: view.side_by_side,
            }),
            run,
            ..Link::default()
        }
    }

    pub fn show_moment(&mut self, link: &Link) -> Result<(), String> {
        let Some(recording) = &link.run else {
            return Ok(());
        };
        let playback = &mut self.viewer.playback;
        playback.replace_run(recording.to_run()?);
        for other in &link.others {
            // A lesson step brings its own compared run, which the link's takes the place of.
            if other.role == Role::Versus {
                playback.remove_others(Role::Versus);
            }
            playback.add_other(
                OtherRun::new(&other.label, other.role, other.run.to_run()?).at_pace(other.pace),
            );
        }
        playback.seek_line(link.frame, link.line);
        if link.frame == 0 {
            playback.play();
        }
        self.layout.code |= link.line.is_some();
        self.show_view_of(link)
    }

    pub fn show_view_of(&mut self, link: &Link) -> Result<(), String> {
        if let Some(linked) = &link.view {
            let view = &mut self.viewer.view;
            view.show = linked.show;
            view.plot = linked.plots()?;
            view.watch = linked.watch;
            view.side_by_side = linked.side_by_side;
        }
        Ok(())
    }
}
