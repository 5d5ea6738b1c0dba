/** Written by wasm-bindgen, and put in the page just before boot.js. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
