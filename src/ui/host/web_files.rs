//! Files and folders that are dropped on the page or picked in it. `web/files.js` finds them.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Blob;

use bundle::limits::{MOST_FILES, most_bytes, too_large};
use bundle::{Bundle, Gatherer, path};

const UNREADABLE: &str =
    "The browser could not read it. Zip it, or choose \"Open a folder…\" in the menu.";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = platlabListenForFiles)]
    fn listen_for_files(receiver: JsValue, filter: JsValue);

    #[wasm_bindgen(js_name = platlabPick)]
    pub fn pick(folder: bool);
}

pub fn listen(take: impl Fn(Bundle) + 'static) {
    let take = Rc::new(take);
    let receiver = Closure::<dyn Fn(Array)>::new(move |found: Array| {
        let take = take.clone();
        spawn_local(async move { take(read(found).await) });
    });
    let filter = Closure::<dyn Fn(String, usize) -> bool>::new(|name: String, count: usize| {
        count <= MOST_FILES && !path::is_system(&name)
    });
    listen_for_files(receiver.into_js_value(), filter.into_js_value());
}

async fn read(found: Array) -> Bundle {
    let mut gatherer = Gatherer::default();
    for pair in found.iter().map(|pair| Array::from(&pair)) {
        let name = pair.get(0).as_string().unwrap_or_default();
        if !gatherer.has_room_for(&name) {
            break;
        }
        let limit = most_bytes(&name);
        match pair.get(1).dyn_into::<Blob>() {
            _ if path::is_system(&name) => {}
            Err(_) => gatherer.add_folder(&name),
            Ok(file) if file.size() > limit as f64 => gatherer.leave_out(&name, too_large(limit)),
            Ok(file) => match JsFuture::from(file.array_buffer()).await {
                Ok(buffer) => gatherer.add(&name, Uint8Array::new(&buffer).to_vec()),
                Err(_) => gatherer.leave_out(&name, UNREADABLE),
            },
        }
    }
    gatherer.finish()
}
