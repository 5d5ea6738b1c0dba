/** Written by wasm-bindgen, and packed with the program. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** In page.html. */
declare const isTooOld: boolean;
declare function sayTooOld(): void;

/** In storage.js. */
declare function lookAtStorage(): Promise<void>;
