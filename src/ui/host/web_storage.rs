//! The work in a browser. `web/storage.js` keeps it.

use std::cell::RefCell;
use std::rc::Rc;

use app::work::{Batch, News, Storage};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = platlabWrite)]
    fn write(clears: bool, adds: Array, removes: Vec<String>) -> Promise;

    #[wasm_bindgen(js_name = platlabFetch)]
    fn fetch(name: &str);

    #[wasm_bindgen(js_name = platlabFlush)]
    fn flush();

    #[wasm_bindgen(js_name = platlabFound)]
    fn found() -> Array;

    #[wasm_bindgen(js_name = platlabMayForget)]
    fn may_forget() -> bool;

    #[wasm_bindgen(js_name = platlabOnNews)]
    fn on_news(wake: JsValue);

    #[wasm_bindgen(js_name = platlabWorkMayBeElsewhere)]
    pub fn work_may_be_elsewhere() -> bool;
}

#[derive(Clone)]
pub struct BrowserStorage {
    written: Rc<RefCell<Vec<News>>>,
    wake: Rc<dyn Fn()>,
}

impl BrowserStorage {
    pub fn new(wake: impl Fn() + Clone + 'static) -> Self {
        on_news(Closure::<dyn Fn()>::new(wake.clone()).into_js_value());
        Self {
            written: Rc::default(),
            wake: Rc::new(wake),
        }
    }
}

impl Storage for BrowserStorage {
    fn news(&self) -> Vec<News> {
        let news = |pair: JsValue| {
            let pair = Array::from(&pair);
            let bytes = pair
                .get(1)
                .dyn_into::<Uint8Array>()
                .map(|bytes| bytes.to_vec().into());
            let name = pair.get(0).as_string().unwrap_or_default();
            News::Found(
                name,
                bytes.map_err(|cause| cause.as_string().unwrap_or_default()),
            )
        };
        self.written
            .take()
            .into_iter()
            .chain(found().iter().map(news))
            .collect()
    }

    fn write(&self, batch: Batch) {
        let adds = batch
            .adds
            .iter()
            .map(|(name, bytes)| Array::of2(&name.into(), &Uint8Array::from(&bytes[..])));
        let done = JsFuture::from(write(batch.clears, adds.collect(), batch.removes.clone()));
        let storage = self.clone();
        spawn_local(async move {
            let result = done
                .await
                .map(drop)
                .map_err(|cause| cause.as_string().unwrap_or_default());
            storage
                .written
                .borrow_mut()
                .push(News::Written(batch, result));
            (storage.wake)();
        });
    }

    fn fetch(&self, name: &str) {
        fetch(name);
    }

    fn flush(&self) {
        flush();
    }

    fn may_forget(&self) -> bool {
        may_forget()
    }

    fn describe(&self, name: &str) -> String {
        format!("this browser's storage, as platlab/{name}")
    }

    fn time(&self) -> u64 {
        (js_sys::Date::now() / 1000.0) as u64
    }

    fn fresh_id(&self) -> u32 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    }
}
