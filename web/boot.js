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

/** @returns {Promise<void>} */
async function boot() {
  say(1, "Unpacking…");
  const text = atob(element("#program").textContent ?? "");
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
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
Object.assign(window, { platlabStarted, platlabCopyTable });
boot().catch((error) => platlabStarted(String(error)));
