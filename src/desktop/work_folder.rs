//! The folder that holds the work. One thread does all the writing and watching, so the window never waits.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use app::work::{Batch, FILES, News, RECORDS, Storage, is_old_file};

use super::disk;

pub const WATCH_EVERY: Duration = Duration::from_millis(200);

enum Chore {
    Write(Batch),
    Fetch(String),
    /// Answers once all before it are done.
    Report(Sender<()>),
}

pub struct WorkFolder {
    home: PathBuf,
    chores: Sender<Chore>,
    news: Receiver<News>,
}

impl WorkFolder {
    /// `wake` is called whenever there is news.
    pub fn at(home: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let ((chores, to_do), (teller, news)) = (channel(), channel());
        let mut keeper = Keeper {
            home: home.into(),
            given: BTreeMap::new(),
        };
        keeper
            .look()
            .into_iter()
            .for_each(|found| _ = teller.send(found));
        std::thread::spawn(move || {
            loop {
                let all = match to_do.recv_timeout(WATCH_EVERY) {
                    Ok(chore) => Vec::from_iter(keeper.carry_out(chore)),
                    Err(RecvTimeoutError::Timeout) => keeper.look(),
                    Err(RecvTimeoutError::Disconnected) => return,
                };
                for news in all {
                    teller.send(news).ok();
                    wake();
                }
            }
        });
        Self {
            home: home.into(),
            chores,
            news,
        }
    }
}

impl Storage for WorkFolder {
    fn news(&self) -> Vec<News> {
        self.news.try_iter().collect()
    }

    fn write(&self, batch: Batch) {
        self.chores.send(Chore::Write(batch)).ok();
    }

    fn fetch(&self, name: &str) {
        self.chores.send(Chore::Fetch(name.into())).ok();
    }

    fn flush(&self) {
        let (report, done) = channel();
        self.chores.send(Chore::Report(report)).ok();
        done.recv().ok();
    }

    fn describe(&self, name: &str) -> String {
        self.home.join(name).display().to_string()
    }

    fn time(&self) -> u64 {
        SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_secs())
    }

    fn fresh_id(&self) -> u32 {
        RandomState::new().hash_one(SystemTime::now()) as u32
    }
}

/// Records never change, but an earlier release may still be saving its one file.
#[derive(PartialEq)]
enum Given {
    Record,
    OldFile(Option<SystemTime>),
    Unreadable,
}

struct Keeper {
    home: PathBuf,
    given: BTreeMap<String, Given>,
}

fn unless_gone(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| {
        if error.kind() == ErrorKind::NotFound {
            Ok(())
        } else {
            Err(error)
        }
    })
}

impl Keeper {
    fn names_in(&self, folder: &str) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(self.home.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries.filter_map(move |entry| Some(format!("{folder}{}", entry.file_name().to_str()?)))
    }

    fn old_files(&self) -> impl Iterator<Item = String> {
        self.names_in("").filter(|name| is_old_file(name))
    }

    /// What has come, or has become readable, since the last look.
    fn look(&mut self) -> Vec<News> {
        let records = self
            .names_in(RECORDS)
            .filter(|name| name.ends_with(".json"));
        let stamped = |name: String| {
            let time = fs::metadata(self.home.join(&name)).and_then(|file| file.modified());
            (name, Given::OldFile(time.ok()))
        };
        let there: Vec<_> = records
            .map(|name| (name, Given::Record))
            .chain(self.old_files().map(stamped))
            .collect();
        let before = std::mem::take(&mut self.given);
        let mut news = Vec::new();
        for (name, mut now) in there {
            if before.get(&name) != Some(&now) {
                let read = fs::read(self.home.join(&name));
                match &read {
                    // A newer one has taken its place.
                    Err(error) if error.kind() == ErrorKind::NotFound => continue,
                    Err(_) => now = Given::Unreadable,
                    Ok(_) => {}
                }
                news.extend((before.get(&name) != Some(&now)).then(|| found(&name, read)));
            }
            self.given.insert(name, now);
        }
        news
    }

    fn carry_out(&mut self, chore: Chore) -> Option<News> {
        match chore {
            Chore::Write(batch) => {
                let result = self
                    .write(&batch)
                    .map_err(|error| format!("{}: {error}", self.home.display()));
                Some(News::Written(batch, result))
            }
            Chore::Fetch(name) => Some(found(&name, fs::read(self.home.join(&name)))),
            Chore::Report(report) => report.send(()).ok().and(None),
        }
    }

    fn write(&mut self, batch: &Batch) -> io::Result<()> {
        if batch.clears {
            self.old_files()
                .try_for_each(|name| unless_gone(fs::remove_file(self.home.join(name))))?;
            [RECORDS, FILES]
                .iter()
                .try_for_each(|folder| unless_gone(fs::remove_dir_all(self.home.join(folder))))?;
        }
        for (name, bytes) in &batch.adds {
            let path = self.home.join(name);
            let is_there =
                name.starts_with(FILES) && fs::read(&path).is_ok_and(|old| old == **bytes);
            if !is_there {
                disk::write(&path, bytes)?;
            }
        }
        self.given.extend(
            batch
                .adds
                .last()
                .map(|(name, _)| (name.clone(), Given::Record)),
        );
        batch
            .removes
            .iter()
            .try_for_each(|name| unless_gone(fs::remove_file(self.home.join(name))))
    }
}

fn found(name: &str, read: io::Result<Vec<u8>>) -> News {
    News::Found(
        name.into(),
        read.map(Arc::from).map_err(|error| error.to_string()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adding(name: &str) -> Batch {
        Batch {
            adds: vec![(name.into(), b"{}"[..].into())],
            ..Batch::default()
        }
    }

    fn names(news: Vec<News>) -> Vec<String> {
        let name = |news| match news {
            News::Found(name, _) => name,
            News::Written(_, result) => format!("written: {}", result.is_ok()),
        };
        news.into_iter().map(name).collect()
    }

    #[test]
    fn another_window_is_given_each_record_once_and_clearing_spares_other_files() {
        let home = tempfile::tempdir().unwrap();
        let keeper = || Keeper {
            home: home.path().into(),
            given: BTreeMap::new(),
        };
        let [mut first, mut second] = [keeper(), keeper()];
        for name in ["work.toml", "notes.toml"] {
            fs::write(home.path().join(name), "").unwrap();
        }
        first.write(&adding("things/a.json")).unwrap();
        assert_eq!(names(first.look()), ["work.toml"]);
        assert_eq!(names(second.look()), ["things/a.json", "work.toml"]);
        first
            .write(&Batch {
                clears: true,
                ..adding("things/b.json")
            })
            .unwrap();
        assert_eq!(names(second.look()), ["things/b.json"]);
        let mut left = Vec::from_iter(first.names_in("").chain(first.names_in(RECORDS)));
        left.sort();
        assert_eq!(left, ["notes.toml", "things", "things/b.json"]);
    }

    #[test]
    fn a_write_that_fails_removes_nothing() {
        let home = tempfile::tempdir().unwrap();
        let folder = WorkFolder::at(home.path(), || {});
        folder.write(adding("things/a.json"));
        // A file stands where its folder should be.
        folder.write(Batch {
            removes: vec!["things/a.json".into()],
            ..adding("things/a.json/b.json")
        });
        folder.flush();
        assert_eq!(names(folder.news()), ["written: true", "written: false"]);
        assert_eq!(
            names(WorkFolder::at(home.path(), || {}).news()),
            ["things/a.json"]
        );
    }
}
