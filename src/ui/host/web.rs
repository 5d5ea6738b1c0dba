//! The browser: a canvas, downloads and the address bar.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, HtmlCanvasElement, Url};

use super::web_storage::{BrowserStorage, work_may_be_elsewhere};
use super::{web_controls, web_files};
use crate::ui::window::Window;
use app::work::Storage;
use app::{App, Clip, Cue, Delivery, Host, Incoming, Loudspeaker, Outgoing};
use course::stage::Catalogue;

// These are defined by the scripts in `web`.
#[wasm_bindgen]
extern "C" {
    /// Takes a function that moves the app to a canvas.
    #[wasm_bindgen(js_name = platlabReady)]
    fn ready(draw_on: JsValue);

    #[wasm_bindgen(js_name = platlabCopy)]
    fn copy(text: &str, html: Option<&str>) -> Promise;

    #[wasm_bindgen(js_name = platlabCargo)]
    fn cargo() -> Option<String>;

    #[wasm_bindgen(js_name = platlabPageWith)]
    fn page_with(title: &str, cargo: &str) -> Vec<u8>;

    #[wasm_bindgen(js_name = platlabStartSound)]
    fn start_sound(number: u32, id: &str, file: &[u8], offset: f64, repeats: bool, volume: f64);

    #[wasm_bindgen(js_name = platlabSetVolume)]
    fn set_volume(number: u32, volume: f64);

    #[wasm_bindgen(js_name = platlabStopSound)]
    fn stop_sound(number: u32);
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the page has a window")
}

fn listen(event: &str, handler: impl Fn() + 'static) {
    let handler = Closure::<dyn Fn()>::new(handler).into_js_value();
    window()
        .add_event_listener_with_callback(event, handler.unchecked_ref())
        .expect("the window takes listeners");
}

/// The window, held outside eframe so that the app outlives a lost WebGL context.
#[derive(Clone, Default)]
struct Kept(Rc<RefCell<Option<Window>>>);

impl Kept {
    /// Does nothing after a panic, which leaves the window borrowed.
    fn with(&self, act: impl FnOnce(&mut Window)) {
        if let Ok(mut window) = self.0.try_borrow_mut()
            && let Some(window) = window.as_mut()
        {
            act(window);
        }
    }

    /// A new window for a new context, around the app that there already is.
    fn renew(&self, host: &Web, ctx: &egui::Context) {
        host.ctx.replace(ctx.clone());
        web_controls::report_if_asked(ctx);
        let app = match self.0.take() {
            Some(window) => window.app,
            None => App::new(Box::new(host.clone()), Catalogue::built_in()),
        };
        self.0.replace(Some(Window::new(ctx, app, drop)));
    }
}

impl eframe::App for Kept {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.with(|window| window.ui(ui, frame));
    }

    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.with(|window| window.logic(ctx, frame));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.with(|window| window.app.save_now());
    }
}

pub fn start() {
    let host = Web::listening();
    let kept = Kept::default();
    // A hidden tab is not repainted, and a closed one gets no other warning.
    for event in ["visibilitychange", "pagehide"] {
        let kept = kept.clone();
        listen(event, move || kept.with(|window| window.app.save_now()));
    }
    let runner = eframe::WebRunner::new();
    let draw_on = Closure::<dyn Fn(HtmlCanvasElement) -> Promise>::new(move |canvas| {
        let host = host.clone();
        let kept = kept.clone();
        let runner = runner.clone();
        let create = Box::new(move |context: &eframe::CreationContext| {
            kept.renew(&host, &context.egui_ctx);
            Ok(Box::new(kept) as Box<dyn eframe::App>)
        });
        future_to_promise(async move {
            let options = eframe::WebOptions::default();
            runner.start(canvas, options, create).await?;
            Ok(JsValue::UNDEFINED)
        })
    });
    ready(draw_on.into_js_value());
}

#[derive(Clone)]
struct Web {
    storage: BrowserStorage,
    ctx: Rc<RefCell<egui::Context>>,
    arrivals: Rc<RefCell<Vec<Incoming>>>,
}

impl Web {
    fn listening() -> Self {
        let ctx = Rc::<RefCell<egui::Context>>::default();
        let woken = ctx.clone();
        let host = Self {
            storage: BrowserStorage::new(move || woken.borrow().request_repaint()),
            ctx,
            arrivals: Rc::default(),
        };
        let listener = host.clone();
        listen("hashchange", move || listener.wake());
        // The page takes drops itself, since only it can look inside a folder.
        let listener = host.clone();
        web_files::listen(move |files| listener.arrive(Incoming::Chosen(files, None)));
        if work_may_be_elsewhere() {
            host.arrive(Incoming::EmptyStorage);
        }
        host
    }

    fn wake(&self) {
        self.ctx.borrow().request_repaint();
    }

    fn arrive(&self, incoming: Incoming) {
        self.arrivals.borrow_mut().push(incoming);
        self.wake();
    }
}

/// The page's address, without its fragment.
fn own_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let blob =
        Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)))?;
    let anchor: HtmlAnchorElement = window()
        .document()
        .ok_or(JsValue::NULL)?
        .create_element("a")?
        .unchecked_into();
    anchor.set_href(&Url::create_object_url_with_blob(&blob)?);
    anchor.set_download(name);
    anchor.click();
    Ok(())
}

fn send_to_downloads(outgoing: &Outgoing) -> Delivery {
    let (name, bytes) = match outgoing {
        Outgoing::File(name, bytes) => (name.clone(), bytes.clone()),
        Outgoing::Folder(name, files) => (
            format!("{name}.zip"),
            bundle::zipped(
                files
                    .iter()
                    .map(|(file, bytes)| (format!("{name}/{file}"), bytes)),
            )?,
        ),
    };
    download(&name, &bytes)
        .map_err(|_| "The browser refused the download. Allow downloads for this page.")?;
    Ok(Some(format!("{name} in your downloads.")))
}

impl Loudspeaker for Web {
    fn start(&self, number: u32, cue: &Cue) {
        start_sound(
            number,
            &cue.id.to_string(),
            &cue.file,
            cue.offset,
            cue.repeats,
            cue.volume,
        );
    }

    fn set_volume(&self, number: u32, volume: f64) {
        set_volume(number, volume);
    }

    fn stop(&self, number: u32) {
        stop_sound(number);
    }
}

impl Host for Web {
    fn loudspeaker(&self) -> Option<&dyn Loudspeaker> {
        Some(self)
    }

    fn is_a_page(&self) -> bool {
        true
    }

    fn page_with(&self, title: &str, cargo: &str) -> Option<Vec<u8>> {
        Some(page_with(title, cargo))
    }

    fn cargo(&self) -> Option<String> {
        cargo()
    }

    fn storage(&self) -> &dyn Storage {
        &self.storage
    }

    fn ask_for_files(&self) {
        web_files::pick(false);
    }

    fn ask_for_folder(&self) {
        web_files::pick(true);
    }

    fn arrivals(&self) -> Vec<Incoming> {
        self.arrivals.take()
    }

    fn deliver(&self, outgoing: &Outgoing, _: bool) -> Option<Delivery> {
        Some(send_to_downloads(outgoing))
    }

    /// The path of a file on this computer is of no use to anyone else, and may hold a name.
    fn address(&self) -> String {
        Some(own_address())
            .filter(|address| address.starts_with("http"))
            .unwrap_or_default()
    }

    /// The fragment is taken off the address, so that a reload comes back to the user's own work.
    fn new_link(&self) -> Option<String> {
        let fragment = window()
            .location()
            .hash()
            .ok()
            .filter(|fragment| fragment.len() > 1)?;
        let cleared = window()
            .history()
            .and_then(|past| past.replace_state_with_url(&JsValue::NULL, "", Some(&own_address())));
        cleared
            .or_else(|_| window().location().set_hash(""))
            .ok()
            .map(|()| fragment)
    }

    fn set_fullscreen(&self, on: bool) {
        let Some(page) = window().document() else {
            return;
        };
        match page.document_element() {
            Some(root) if on => _ = root.request_fullscreen(),
            _ if page.fullscreen_element().is_some() => page.exit_fullscreen(),
            _ => {}
        }
    }

    fn copy(&self, clip: Clip) {
        // Asked at once, because Safari allows it only during the click.
        let answer = JsFuture::from(copy(&clip.text, clip.html.as_deref()));
        let host = self.clone();
        spawn_local(async move {
            let worked = answer.await.is_ok();
            host.arrive(Incoming::Copied(clip, worked));
        });
    }
}
