// What a browser can refuse, lose or lack.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { until } from "./app.mjs";

/** @typedef {import("./app.mjs").App} App */

/**
 * @param {App} app
 * @param {string} words
 */
function pageSays(app, words) {
  return until(`"${words}"`, async () => (await app.message()).includes(words));
}

/** @param {App} app */
export async function loseWebGl(app) {
  const lose = () =>
    app.page.$eval("canvas", (canvas) => {
      canvas.className = "lost";
      (canvas.getContext("webgl2") ?? canvas.getContext("webgl"))?.getExtension("WEBGL_lose_context")?.loseContext();
    });
  const isBack = async () => !(await app.message()) && !(await app.page.$("canvas.lost"));
  const picture = () => app.page.screenshot({ encoding: "base64" });
  await app.open();
  await app.click("Feel", "Add these sliders");
  await lose();
  await until("a new canvas", isBack);

  // The second time, the browser refuses for a while.
  await app.page.evaluate(() => {
    Reflect.set(window, "getContext", HTMLCanvasElement.prototype.getContext);
    const gl = document.querySelector("canvas")?.getContext("webgl2");
    Object.assign(HTMLCanvasElement.prototype, { getContext: () => null });
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await pageSays(app, "took platlab's picture away");
  const reloads = () => dispatchEvent(new KeyboardEvent("keydown", { key: "F5", cancelable: true }));
  assert.ok(await app.page.evaluate(reloads), "F5 works while there is no picture");
  await app.page.evaluate(() => void Object.assign(HTMLCanvasElement.prototype, { getContext: Reflect.get(window, "getContext") }));
  await until("the picture", isBack);

  await app.settle();
  const before = await picture();
  await app.press("Control+z");
  await app.find(/^Undone/);
  assert.ok((await picture()) !== before, "it draws again, and Undo remembers what came before");
}

/** @param {App} app */
export async function copyTheTable(app) {
  await app.open();
  await app.page.evaluate(() => {
    const Item = ClipboardItem;
    /** @param {Record<string, Blob>} forms */
    function BlobsOnly(forms) {
      if (!Object.values(forms).every((form) => form instanceof Blob)) throw new TypeError("as in Chrome before 133");
      return new Item(forms);
    }
    Object.assign(window, { ClipboardItem: BlobsOnly });
  });
  await app.click("Feel", /^Hand in/, "Copy the table");
  await app.find("The table is copied.");
  await app.page.evaluate(() => void Object.assign(navigator.clipboard, { write: () => Promise.reject(new Error("no")) }));
  await app.click(/^Hand in/, "Copy the table");
  await app.find("Not copied");
}

/** @param {App} app */
export async function shareFromAFile(app) {
  await app.open("#stage=06&GRAVITY=0.25");
  await app.click("Menu", "Share this moment…");
  assert.match((await app.find("Text to copy")).value ?? "", /^#/, "the link holds no path");
}

/**
 * Either the work is there, or platlab says where it is. A saved file brings it over in both cases.
 * @param {App} app
 */
export async function moveTheFile(app) {
  await app.open();
  await app.saved('"tiles":14');
  const scratch = dirname(app.downloads);
  const work = join(scratch, "work.zip");
  writeFileSync(work, await app.download("Menu", "About platlab", "Save everything…", "Save it all as one file"));
  const moved = join(scratch, "moved.html");
  copyFileSync(fileURLToPath(app.address), moved);
  await app.open("", pathToFileURL(moved).href);
  if ((await app.stored()).includes('"tiles":14')) await app.click("Menu", "About platlab");
  else await app.click("Get it back");

  // The picker is the browser's own window, so the test only notes the click and gives the file.
  await app.page.$eval("input#picker", (input) => input.addEventListener("click", (event) => {
    event.preventDefault();
    document.title = `accepts [${input.accept}]`;
  }));
  await app.click("Open…");
  assert.equal(await app.page.title(), "accepts []", "an iPad greys out the types that it does not know");
  await (await app.page.$("input#picker"))?.uploadFile(work);
  await app.find(/ My work\.$/);
  await app.saved('"tiles":14');
}

/** @param {App} app */
export async function lackAFeature(app) {
  await app.page.evaluateOnNewDocument(() => void Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await app.load();
  await pageSays(app, "platlab needs WebGL");
  await app.page.evaluateOnNewDocument(() => void Reflect.deleteProperty(window, "DecompressionStream"));
  await app.load();
  await pageSays(app, "Firefox 113, or Safari 16.4");
}
