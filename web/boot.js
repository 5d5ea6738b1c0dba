// Unpacks the program that is inside the page, and starts it.

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {number | null} step none when starting has failed
 * @param {string} text
 */
function say(step, text) {
  element("#starting").style.display = "";
  element("#starting p").textContent = text;
  element("progress").hidden = step === null;
  element("progress").setAttribute("value", String(step));
}

/** @param {string | undefined} problem */
function platlabStarted(problem) {
  if (problem) {
    say(null, `platlab could not start (${problem}). Try another browser, or the desktop app.`);
  } else {
    element("#starting").style.display = "none";
    element("canvas").focus();
  }
}

/**
 * @param {string} html
 * @param {string} text
 * @returns {boolean} whether this page may use the clipboard
 */
function platlabCopyTable(html, text) {
  if (!navigator.clipboard?.write) return false;
  navigator.clipboard.write([new ClipboardItem({ "text/html": html, "text/plain": text })]);
  return true;
}

/**
 * A path, with its file. A folder has none.
 * @typedef {[string, File | null]} Found
 */

/** @type {(found: Found[]) => void} */
let receive = () => {};
/** @type {(path: string, count: number) => boolean} */
let isWanted = () => false;

/**
 * @param {typeof receive} receiver takes all that was dropped or picked at once
 * @param {typeof isWanted} filter says whether to look at a path, after `count` others
 */
function platlabListenForFiles(receiver, filter) {
  receive = receiver;
  isWanted = filter;
}

/**
 * @param {string} accept
 * @param {boolean} webkitdirectory
 */
function platlabPick(accept, webkitdirectory) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept, webkitdirectory });
  input.onchange = () => receive([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
  input.click();
}

/**
 * @param {FileSystemEntry} entry
 * @param {Found[]} found
 * @returns {Promise<void>}
 */
async function walk(entry, found) {
  if (!isWanted(entry.fullPath, found.length)) return;
  if (entry.isFile) {
    found.push([entry.fullPath, await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail))]);
    return;
  }
  found.push([entry.fullPath, null]);
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return;
    for (const inner of some) await walk(inner, found);
  }
}

/**
 * @param {DragEvent} event
 * @returns {Promise<void>}
 */
async function takeDrop(event) {
  event.preventDefault();
  event.stopPropagation();
  // The items are gone after the first wait.
  const items = [...(event.dataTransfer?.items ?? [])].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Found[]} */
  const found = [];
  for (const { entry, file } of items) {
    if (!file) continue;
    // A folder that the browser will not open goes on as a file that cannot be read, so that it is listed.
    if (entry?.isDirectory) await walk(entry, found).catch(() => found.push([file.name, file]));
    else found.push([file.name, file]);
  }
  if (found.length) receive(found);
}

/** @returns {Promise<void>} */
/**
 * Five letters give four bytes. `web/build` writes ~ in place of <.
 * @param {string} text
 */
function fromZ85(text) {
  const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&~>()[]{}@%$#";
  const digits = new Uint8Array(128).map((_, code) => alphabet.indexOf(String.fromCharCode(code)));
  const bytes = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let group = 0; group * 5 < text.length; group++) {
    let value = 0;
    for (let place = 0; place < 5; place++) value = value * 85 + (digits[text.charCodeAt(group * 5 + place)] ?? 0);
    bytes.setUint32(group * 4, value);
  }
  return bytes.buffer;
}

async function boot() {
  say(1, "Unpacking…");
  const script = element("#program");
  const packed = fromZ85((script.textContent ?? "").trim()).slice(0, Number(script.getAttribute("data-bytes")));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const program = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  say(2, "Starting…");
  // Asked last, since a browser that has just opened is still starting its graphics.
  const trial = document.createElement("canvas");
  if (!trial.getContext("webgl2") && !trial.getContext("webgl")) {
    say(null, "platlab needs WebGL, and this browser has it switched off. Switch on graphics acceleration, or try another browser.");
    return;
  }
  await wasm_bindgen({ module_or_path: program });
}

// A clicker's "start the show" button sends F5.
addEventListener(
  "keydown",
  (event) => {
    if (["F5", "F1", "F11", "PageUp", "PageDown"].includes(event.key)) event.preventDefault();
  },
  true,
);
addEventListener("drop", takeDrop, true);
Object.assign(window, { platlabStarted, platlabCopyTable, platlabListenForFiles, platlabPick });
boot().catch((error) => platlabStarted(String(error)));
