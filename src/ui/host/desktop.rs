//! The desktop: a real window, a folder for the work, file dialogs and a watched file.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::file_dialogs::{FileDialogs, unused};
use crate::desktop::disk;
use crate::desktop::folder::DiskFolder;
use crate::desktop::gather;
use crate::desktop::loudspeaker::Speakers;
use crate::desktop::work_folder::{WATCH_EVERY, WorkFolder};
use crate::desktop::workers;
use crate::ui::window::Window;
use app::marking::{Marker, Paper};
use app::work::Storage;
use app::work::link::Link;
use app::{App, Clip, Command, Delivery, Host, Incoming, Loudspeaker, Opening, Outgoing};
use bundle::Bundle;
use course::art::Sprite;
use course::listing::PupilFile;
use course::stage::Catalogue;
use python::Folder;

pub fn start(
    catalogue: Catalogue,
    link: Option<Link>,
    from: Option<(PathBuf, PupilFile)>,
    program: Option<Opening>,
    course: Option<PathBuf>,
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
        let dropped = Desktop::new(context);
        let file = from.map(|(path, file)| {
            dropped.shared().watch(&path);
            (file_name(&path), file)
        });
        let usual = || dirs::data_dir().unwrap_or_default().join("platlab");
        let home = std::env::var_os("PLATLAB_HOME").map_or_else(usual, PathBuf::from);
        let ctx = context.egui_ctx.clone();
        let host = DesktopHost {
            desktop: dropped.clone(),
            speakers: Speakers::default(),
            work: WorkFolder::at(&home, move || ctx.request_repaint()),
        };
        let mut app = App::new(Box::new(host), catalogue);
        if let Some(link) = link {
            app.open_flags(link, file);
        }
        if let Some(opening) = program {
            app.apply(Command::Show(app::work::Screen::Game));
            app.apply(Command::OpenProgram(Box::new(opening)));
        }
        course.into_iter().for_each(|path| dropped.open(vec![path]));
        let take_dropped = move |files: Vec<egui::DroppedFileHandle>| {
            dropped.open(files.iter().map(|file| file.path().to_owned()).collect());
        };
        Ok(Box::new(Window::new(&context.egui_ctx, app, take_dropped)) as Box<dyn eframe::App>)
    });
    eframe::run_native(
        "platlab",
        eframe::NativeOptions {
            viewport,
            #[cfg(target_os = "linux")]
            event_loop_builder: Some(Box::new(prefer_x11)),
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
        // After a double-click there is no console to read it in.
        if cfg!(windows) {
            rfd::MessageDialog::new()
                .set_title("platlab")
                .set_description(&message)
                .show();
        }
        message
    })
}

/// winit takes no dropped files on Wayland, and most Wayland desktops offer X11 as well.
#[cfg(target_os = "linux")]
fn prefer_x11(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::x11::EventLoopBuilderExtX11;
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        builder.with_x11();
    }
}

#[derive(Default)]
struct Shared {
    arrivals: Vec<Incoming>,
    /// On X11, what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    watched: Option<(PathBuf, Option<SystemTime>)>,
    /// The files of the program in "My game".
    own_files: Stamps,
    own_files_changed: bool,
    course_files: Stamps,
}

type Stamps = Vec<(PathBuf, Option<SystemTime>)>;

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn stamped(paths: Vec<String>) -> Stamps {
    paths
        .into_iter()
        .map(|path| (PathBuf::from(&path), modified(path.as_ref())))
        .collect()
}

/// An editor empties a file before it fills it, so an empty one is not yet news.
fn have_changed(stamps: &mut Stamps) -> bool {
    let mut has_news = false;
    for (path, seen) in stamps {
        let now = modified(path);
        if now != *seen && fs::metadata(&path).is_ok_and(|file| file.len() > 0 || file.is_dir()) {
            (*seen, has_news) = (now, true);
        }
    }
    has_news
}

impl Shared {
    fn watch(&mut self, path: &Path) {
        self.watched = Some((path.into(), modified(path)));
    }
}

struct DesktopHost {
    desktop: Desktop,
    work: WorkFolder,
    speakers: Speakers,
}

/// The part that other threads share.
#[derive(Clone)]
struct Desktop {
    shared: Arc<Mutex<Shared>>,
    ctx: egui::Context,
    dialogs: FileDialogs,
}

impl Desktop {
    fn new(context: &eframe::CreationContext) -> Self {
        let desktop = Self {
            shared: Arc::default(),
            ctx: context.egui_ctx.clone(),
            dialogs: FileDialogs::over(context),
        };
        let watcher = desktop.clone();
        std::thread::spawn(move || watcher.keep_watch());
        desktop
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads on another thread, since a class's zip may be large or on a slow share.
    fn open(&self, paths: Vec<PathBuf>) {
        if let [only] = &paths[..]
            && bundle::path::is_program(&file_name(only))
        {
            self.shared().watch(only);
        }
        let desktop = self.clone();
        std::thread::spawn(move || {
            let (files, home) = gather::with_home(&paths);
            desktop.arrive(Incoming::Chosen(files, home));
        });
    }

    fn arrive(&self, incoming: Incoming) {
        self.shared().arrivals.push(incoming);
        self.ctx.request_repaint();
    }

    fn keep_watch(&self) {
        loop {
            std::thread::sleep(WATCH_EVERY / 2);
            if have_changed(&mut self.shared().own_files) {
                self.shared().own_files_changed = true;
                self.ctx.request_repaint();
            }
            if have_changed(&mut self.shared().course_files) {
                self.arrive(Incoming::CourseSaved);
            }
            let watched = self.shared().watched.clone();
            if let Some((path, seen)) = watched
                && modified(&path).is_some_and(|now| Some(now) != seen)
            {
                self.shared().watch(&path);
                self.arrive(Incoming::SavedAgain(
                    file_name(&path),
                    gather::program(&path),
                ));
            }
        }
    }
}

fn save(outgoing: &Outgoing, path: &Path) -> Delivery {
    match outgoing {
        Outgoing::File(_, bytes) => disk::save(path, bytes)?,
        Outgoing::Folder(_, files) => files
            .iter()
            .try_for_each(|(name, bytes)| disk::save(&path.join(name), bytes))?,
    }
    Ok(Some(path.display().to_string()))
}

impl Host for DesktopHost {
    fn storage(&self) -> &dyn Storage {
        &self.work
    }

    fn loudspeaker(&self) -> Option<&dyn Loudspeaker> {
        Some(&self.speakers)
    }

    fn ask_for_files(&self) {
        let desktop = self.desktop.clone();
        self.desktop
            .dialogs
            .pick_files(move |paths| desktop.open(paths));
    }

    fn ask_for_folder(&self) {
        let desktop = self.desktop.clone();
        self.desktop
            .dialogs
            .pick_folder(move |folder| desktop.open(vec![folder]));
    }

    fn start_marking(&self, paper: Paper) -> Box<dyn Marker> {
        workers::start_marking(paper)
    }

    /// One more than the cores, since a thread that has finished waits for the next repaint.
    fn markers_at_once(&self) -> usize {
        workers::threads() + 1
    }

    fn read_program(&self, path: &str) -> Option<Bundle> {
        Some(gather::program(Path::new(path)))
    }

    fn open_folder(&self, path: &str) -> Option<Rc<dyn Folder>> {
        Some(Rc::new(DiskFolder::at(Path::new(path))))
    }

    fn write_file(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        disk::save(Path::new(path), bytes)
    }

    fn watch_files(&self, paths: Vec<String>) {
        self.desktop.shared().own_files = stamped(paths);
    }

    fn read_course(&self, home: &app::work::CourseHome) -> Option<Bundle> {
        Some(gather::course(Path::new(&home.folder), &home.chosen))
    }

    fn watch_courses(&self, paths: Vec<String>) {
        self.desktop.shared().course_files = stamped(paths);
    }

    fn files_changed(&self) -> bool {
        std::mem::take(&mut self.desktop.shared().own_files_changed)
    }

    fn set_fullscreen(&self, on: bool) {
        self.desktop
            .ctx
            .send_viewport_cmd(egui::ViewportCommand::Fullscreen(on));
    }

    fn arrivals(&self) -> Vec<Incoming> {
        std::mem::take(&mut self.desktop.shared().arrivals)
    }

    fn copy(&self, clip: Clip) {
        let copied_table = clip.html.as_ref().is_some_and(|html| {
            let clipboard = &mut self.desktop.shared().clipboard;
            *clipboard = arboard::Clipboard::new().ok();
            clipboard
                .as_mut()
                .is_some_and(|clipboard| clipboard.set_html(html, Some(&clip.text)).is_ok())
        });
        if !copied_table {
            self.desktop.ctx.copy_text(clip.text.clone());
        }
        self.desktop.arrive(Incoming::Copied(clip, true));
    }

    fn deliver(&self, outgoing: &Outgoing, ask: bool) -> Option<Delivery> {
        let (Outgoing::File(name, _) | Outgoing::Folder(name, _)) = outgoing;
        if !ask {
            let downloads = dirs::download_dir()
                .unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join("Downloads"));
            return Some(save(outgoing, &unused(&downloads, name)));
        }
        let desktop = self.desktop.clone();
        let waiting = outgoing.clone();
        let save_there = move |place: Option<PathBuf>| {
            let delivery = place.map_or(Ok(None), |place| save(&waiting, &place));
            desktop.arrive(Incoming::Delivered(waiting, delivery));
        };
        match outgoing {
            Outgoing::File(..) => self.desktop.dialogs.place_file(name, save_there),
            Outgoing::Folder(..) => self.desktop.dialogs.place_folder(name, save_there),
        }
        None
    }
}
