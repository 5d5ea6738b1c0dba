//! The desktop: a real window, a folder for the work, file dialogs and a watched file.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::{ENDINGS, Host, Incoming, Outgoing};
use crate::art::Sprite;
use crate::disk;
use crate::listing::PupilFile;
use crate::stage::Catalogue;
use crate::ui::App;
use crate::work::link::Link;
use crate::work::{Change, Shelf};

const WATCH_EVERY: Duration = Duration::from_millis(200);

pub fn start(
    catalogue: Catalogue,
    link: Option<Link>,
    from: Option<(PathBuf, PupilFile)>,
) -> Result<(), String> {
    let icon = Sprite::Icon.pixels(4.0, false);
    let icon = egui::IconData {
        width: icon.width(),
        height: icon.height(),
        rgba: icon.take_demultiplied(),
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("platlab")
        .with_icon(icon);
    let viewport = viewport
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([640.0, 480.0]);
    let create = Box::new(move |context: &eframe::CreationContext| {
        let host = Desktop::new(&context.egui_ctx);
        from.iter().for_each(|(path, _)| host.shared().watch(path));
        let mut app = App::new(&context.egui_ctx, Box::new(host), catalogue);
        let opened = link.iter().try_for_each(|link| app.open_link(link));
        app.report(opened);
        if let Some((_, file)) = from {
            let taken = file
                .taken
                .iter()
                .map(|(line, _, taken)| format!("\nLine {line}: {taken}"));
            app.tell(format!(
                "platlab plays these numbers. It does not run your own update().{}",
                String::from_iter(taken)
            ));
            app.workshop.last_read = Some(file);
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    eframe::run_native(
        "platlab",
        eframe::NativeOptions {
            viewport,
            ..Default::default()
        },
        create,
    )
    .map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => {
                "there is no display. Run it on a desktop".into()
            }
            other => format!(
                "OpenGL would not start ({other}). Update the graphics driver, or use platlab.html"
            ),
        };
        let message = format!(
            "The window cannot open: {cause}. The commands in `platlab --help` need no window."
        );
        #[cfg(windows)]
        rfd::MessageDialog::new()
            .set_title("platlab")
            .set_description(&message)
            .show();
        message
    })
}

#[derive(Default)]
struct Shared {
    arrivals: Vec<Incoming>,
    /// On X11, what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    watched: Option<(PathBuf, Option<SystemTime>)>,
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

impl Shared {
    fn watch(&mut self, path: &Path) {
        self.watched = Some((path.into(), modified(path)));
    }

    fn read(&mut self, path: &Path, again: bool) {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if name.to_lowercase().ends_with(".py") {
            self.watch(path);
        }
        self.arrivals.push(Incoming {
            name,
            bytes: disk::read(path).map_err(disk::unreadable),
            again,
        });
    }
}

struct Desktop {
    home: PathBuf,
    shared: Arc<Mutex<Shared>>,
    ctx: egui::Context,
}

impl Desktop {
    fn new(ctx: &egui::Context) -> Self {
        let usual = || dirs::data_dir().unwrap_or_default().join("platlab");
        let home = std::env::var_os("PLATLAB_HOME").map_or_else(usual, PathBuf::from);
        let desktop = Self {
            home,
            shared: Arc::default(),
            ctx: ctx.clone(),
        };
        let watcher = Self {
            home: PathBuf::new(),
            shared: desktop.shared.clone(),
            ctx: ctx.clone(),
        };
        std::thread::spawn(move || watcher.keep_watch());
        desktop
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep_watch(&self) {
        loop {
            std::thread::sleep(WATCH_EVERY);
            let watched = self.shared().watched.clone();
            if let Some((path, seen)) = watched
                && modified(&path).is_some_and(|now| Some(now) != seen)
            {
                self.shared().read(&path, true);
                self.ctx.request_repaint();
            }
        }
    }

    fn read_kept(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match disk::read(&self.home.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some),
        }
    }
}

impl Shelf for Desktop {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.read_kept(name).map_err(|error| error.to_string())
    }

    fn swap(&self, name: &str, change: Change) -> Result<(), String> {
        let mut swap = || {
            fs::create_dir_all(&self.home)?;
            let lock = File::create(self.home.join("lock"))?;
            // Some network homes have no locks, and saving matters more than taking turns.
            lock.lock().ok();
            change(self.read_kept(name)?.as_deref()).map_or(Ok(()), |text| {
                disk::write(&self.home.join(name), text.as_bytes())
            })
        };
        swap().map_err(|error| format!("{}: {error}", self.describe(name)))
    }

    fn describe(&self, name: &str) -> String {
        self.home.join(name).display().to_string()
    }
}

/// `name` in the folder, with a number before its ending if that is taken.
fn unused(folder: &Path, name: &str) -> PathBuf {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(name);
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("{stem}-{number}{ending}"));
    }
    path
}

impl Host for Desktop {
    fn fresh_id(&self) -> u32 {
        RandomState::new().hash_one(SystemTime::now()) as u32
    }

    fn ask_for_files(&self) {
        let paths = rfd::FileDialog::new()
            .add_filter("Python, feel tables, lessons and work", &ENDINGS)
            .pick_files();
        paths
            .into_iter()
            .flatten()
            .for_each(|path| self.shared().read(&path, false));
        self.ctx.request_repaint();
    }

    fn take_dropped(&self, file: egui::DroppedFileHandle) {
        self.shared().read(file.path(), false);
    }

    fn arrivals(&self) -> Vec<Incoming> {
        std::mem::take(&mut self.shared().arrivals)
    }

    fn copy_table(&self, html: &str, text: &str) -> bool {
        let clipboard = &mut self.shared().clipboard;
        *clipboard = arboard::Clipboard::new().ok();
        clipboard
            .as_mut()
            .is_some_and(|clipboard| clipboard.set_html(html, Some(text)).is_ok())
    }

    fn deliver(&self, outgoing: &Outgoing, ask: bool) -> Result<Option<String>, String> {
        let downloads = dirs::download_dir()
            .unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join("Downloads"));
        let path = match outgoing {
            Outgoing::File(name, _) if ask => {
                rfd::FileDialog::new().set_file_name(name).save_file()
            }
            Outgoing::Folder(name, _) if ask => rfd::FileDialog::new()
                .pick_folder()
                .map(|folder| unused(&folder, name)),
            Outgoing::File(name, _) | Outgoing::Folder(name, _) => Some(unused(&downloads, name)),
        };
        let Some(path) = path else { return Ok(None) };
        match outgoing {
            Outgoing::File(_, bytes) => disk::save(&path, bytes)?,
            Outgoing::Folder(_, files) => files
                .iter()
                .try_for_each(|(name, bytes)| disk::save(&path.join(name), bytes))?,
        }
        Ok(Some(path.display().to_string()))
    }
}
