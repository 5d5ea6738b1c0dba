//! The browser: a canvas, local storage, downloads and the address bar.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, HtmlAnchorElement, Url};

use super::{ENDINGS, web_files};
use crate::app::{App, Host, Incoming, Outgoing};
use crate::bundle;
use crate::stage::Catalogue;
use crate::ui::window::Window;
use crate::work::{Replace, Storage};

#[wasm_bindgen]
extern "C" {
    /// Defined by `web/boot.js`. Takes what went wrong, if anything did.
    #[wasm_bindgen(js_name = platlabStarted)]
    fn started(problem: Option<String>);

    #[wasm_bindgen(js_name = platlabCopyTable)]
    fn copy_table(html: &str, text: &str) -> bool;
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

pub fn start() {
    spawn_local(async {
        let canvas = window()
            .document()
            .and_then(|page| page.get_element_by_id("platlab"))
            .expect("the page has a canvas");
        let create = Box::new(|context: &eframe::CreationContext| {
            let ctx = &context.egui_ctx;
            let host = Web {
                ctx: ctx.clone(),
                arrivals: Rc::default(),
                storage_changed: Rc::default(),
            };
            let waker = ctx.clone();
            listen("hashchange", move || waker.request_repaint());
            let listener = host.clone();
            listen("storage", move || {
                listener.storage_changed.set(true);
                listener.ctx.request_repaint();
            });
            let app = App::new(Box::new(host.clone()), Catalogue::built_in());
            // The page takes drops itself, since only it can look inside a folder.
            web_files::listen(move |files| {
                host.arrivals
                    .borrow_mut()
                    .push(Incoming::Chosen(files, None));
                host.ctx.request_repaint();
            });
            Ok(Box::new(Window::new(ctx, app, drop)) as Box<dyn eframe::App>)
        });
        let runner = eframe::WebRunner::new();
        let running = runner
            .start(
                canvas.unchecked_into(),
                eframe::WebOptions::default(),
                create,
            )
            .await;
        // A hidden tab is not repainted, and a closed one gets no other warning.
        for event in ["visibilitychange", "pagehide"] {
            let runner = runner.clone();
            listen(event, move || {
                if let Some(mut window) = runner.app_mut::<Window>() {
                    window.app.save_now();
                }
            });
        }
        started(running.err().map(|error| format!("{error:?}")));
    });
}

#[derive(Clone)]
struct Web {
    storage_changed: Rc<Cell<bool>>,
    ctx: egui::Context,
    arrivals: Rc<RefCell<Vec<Incoming>>>,
}

fn refused<T>(_: T) -> String {
    "this browser will not store it".into()
}

fn storage() -> Result<web_sys::Storage, String> {
    window()
        .local_storage()
        .map_err(refused)?
        .ok_or(())
        .map_err(refused)
}

impl Storage for Web {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(storage()?
            .get_item(&format!("platlab/{name}"))
            .map_err(refused)?
            .map(String::into_bytes))
    }

    fn swap(&self, name: &str, replace: Replace) -> Result<(), String> {
        let Some(text) = replace(self.read(name)?.as_deref()) else {
            return Ok(());
        };
        storage()?
            .set_item(&format!("platlab/{name}"), &text)
            .map_err(refused)
    }

    fn describe(&self, name: &str) -> String {
        format!("this browser's storage, as platlab/{name}")
    }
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

impl Host for Web {
    fn fresh_id(&self) -> u32 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    }

    fn ask_for_files(&self) {
        web_files::pick(&ENDINGS.map(|ending| format!(".{ending}")).join(","), false);
    }

    fn ask_for_folder(&self) {
        web_files::pick("", true);
    }

    fn storage_changed(&self) -> bool {
        self.storage_changed.take()
    }

    fn arrivals(&self) -> Vec<Incoming> {
        self.arrivals.take()
    }

    fn deliver(&self, outgoing: &Outgoing, _: bool) -> Result<Option<String>, String> {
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

    fn address(&self) -> String {
        window()
            .location()
            .href()
            .unwrap_or_default()
            .split('#')
            .next()
            .unwrap_or_default()
            .into()
    }

    /// The fragment is taken off the address, so that a reload comes back to the user's own work.
    fn new_link(&self) -> Option<String> {
        let fragment = window()
            .location()
            .hash()
            .ok()
            .filter(|fragment| fragment.len() > 1)?;
        let cleared = window().history().and_then(|past| {
            past.replace_state_with_url(&JsValue::NULL, "", Some(&self.address()))
        });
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

    fn copy_table(&self, html: &str, text: &str) -> bool {
        copy_table(html, text)
    }

    fn copy(&self, text: &str) -> bool {
        self.ctx.copy_text(text.into());
        window().is_secure_context()
    }
}
