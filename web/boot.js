// Unpacks the program that is inside the page, starts it, and keeps its picture going.

/** `web/pack/pack.rs` has the same list. */
const UNSAFE = [0, 13, 60];
const RETRY_MILLISECONDS = 1000;
/** A clicker sends these. F5 is its "start the show" button. */
const OUR_KEYS = ["F5", "F1", "F3", "F11", "PageUp", "PageDown"];
/** With Ctrl, a browser would open its own search, history and so on. eframe already holds back O, P and S. */
const OUR_CTRL_KEYS = ["k", "m", "f", "g", "h", "u", "/", "[", "]"];
/** Outside a text box, these would open Firefox's Quick Find. The second is AZERTY's key for 4. */
const OUR_SYMBOLS = ["/", "'"];

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Covers the canvas with a message.
 * @param {number | null} step none when nothing is under way
 * @param {string} text
 */
function say(step, text) {
  element("#starting").style.display = "";
  element("#doing").textContent = text;
  element("progress").hidden = step === null;
  element("progress").setAttribute("value", String(step));
}

/**
 * Fails if the browser refuses, or has no clipboard for this page.
 * @param {string} text
 * @param {string | undefined} html
 * @returns {Promise<void>}
 */
async function platlabCopy(text, html) {
  // Firefox before 127 copies only text.
  if (!html || !window.ClipboardItem) return navigator.clipboard.writeText(text);
  // Chrome before 133 takes only Blobs.
  const item = new ClipboardItem({
    "text/html": new Blob([html], { type: "text/html" }),
    "text/plain": new Blob([text], { type: "text/plain" }),
  });
  return navigator.clipboard.write([item]);
}

/** @type {(canvas: HTMLCanvasElement) => Promise<void>} */
let drawOn = async () => {};

/** @param {typeof drawOn} mover moves the app, as it is, to a canvas */
function platlabReady(mover) {
  drawOn = mover;
}

/** @returns {HTMLCanvasElement | null} a canvas with WebGL, if the browser gives one */
function newCanvas() {
  const canvas = document.createElement("canvas");
  return (canvas.getContext("webgl2") ?? canvas.getContext("webgl")) && canvas;
}

/** @param {HTMLCanvasElement} canvas */
async function showOn(canvas) {
  element("canvas").replaceWith(canvas);
  await drawOn(canvas);
  canvas.addEventListener("webglcontextlost", recover, { once: true });
  element("#starting").style.display = "none";
  canvas.focus();
}

/** A browser takes WebGL away when the computer sleeps, changes screens or runs short of memory. */
async function recover() {
  say(null, "The browser took platlab's picture away, and platlab is asking for it back. If this stays, close the browser and open platlab again.");
  try {
    const canvas = newCanvas();
    if (!canvas) throw new Error("there is no WebGL yet");
    await showOn(canvas);
  } catch {
    setTimeout(recover, RETRY_MILLISECONDS);
  }
}

/**
 * Undoes `as_text` of `web/pack/pack.rs`: each character holds seven bits, or stands for two such groups.
 * @param {string} text
 * @param {number} length
 */
function fromText(text, length) {
  const bytes = new Uint8Array(length);
  let filled = 0;
  let bits = 0;
  let count = 0;
  for (let place = 0; place < text.length; place++) {
    const code = text.charCodeAt(place);
    if (code > 127) {
      bits = (bits << 7) | UNSAFE[(code >> 7) - 1];
      count += 7;
    }
    bits = (bits << 7) | (code & 127);
    for (count += 7; count >= 8; count -= 8) bytes[filled++] = bits >> (count - 8);
  }
  return bytes;
}

/** @returns {Promise<WebAssembly.Module>} the program, once its bindings are in the page */
async function unpack() {
  const script = element("#program");
  const packed = fromText(script.textContent ?? "", Number(script.dataset.bytes));
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  const both = new Uint8Array(await new Response(stream).arrayBuffer());
  const split = Number(script.dataset.bindings);
  const text = new TextDecoder().decode(both.subarray(0, split));
  script.replaceWith(Object.assign(document.createElement("script"), { text }));
  return WebAssembly.compile(both.subarray(split));
}

async function boot() {
  say(1, "Unpacking…");
  const [program] = await Promise.all([unpack(), lookAtStorage()]);
  say(2, "Starting…");
  await wasm_bindgen({ module_or_path: program });
  // Asked last, since a browser that has just opened is still starting its graphics.
  const canvas = newCanvas();
  if (canvas) await showOn(canvas);
  else say(null, "platlab needs WebGL, and this browser has it switched off. Switch on graphics acceleration, or try another browser.");
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof WebAssembly.CompileError) sayTooOld();
  else say(null, `platlab could not start (${error}). Get a new copy of its file, or try another browser.`);
}

/** @param {KeyboardEvent} event */
function isOurs({ key, ctrlKey, metaKey, altKey, target }) {
  if ((ctrlKey || metaKey) && !altKey && OUR_CTRL_KEYS.includes(key)) return true;
  return OUR_KEYS.includes(key) || (OUR_SYMBOLS.includes(key) && target instanceof HTMLCanvasElement);
}

addEventListener(
  "keydown",
  (event) => {
    // Behind a message the app cannot be used, and F5 must work.
    const isRunning = element("#starting").style.display === "none";
    if (isRunning && isOurs(event)) event.preventDefault();
  },
  true,
);
addEventListener("error", ({ error }) => {
  if (error?.name === "RuntimeError") say(null, "platlab has stopped, by a fault of its own. Press F5 to go on from your saved work.");
});
Object.assign(window, { platlabReady, platlabCopy });
if (!isTooOld) boot().catch(explain);
