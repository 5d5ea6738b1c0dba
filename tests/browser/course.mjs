// The course's game: keys, touch, saving, downloads, and the same bits as on the desktop.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { inflateRawSync } from "node:zlib";
import { until } from "./app.mjs";

/** @typedef {import("./app.mjs").App} App */

const LONG_RUN_FRAMES = 30000;

/**
 * One deflated file's text. Its bytes follow the first place where its name stands.
 * @param {Buffer} zip
 * @param {string} name
 */
function unzipped(zip, name) {
  const at = zip.indexOf(name);
  const extraBytes = zip.readUInt16LE(at - 2);
  return String(inflateRawSync(zip.subarray(at + name.length + extraBytes)));
}

/** @param {App} app */
async function trace(app) {
  return String(await app.download("table", "Save as CSV"));
}

/**
 * @param {App} app
 * @returns {Promise<number>} the player's x at the end of the run
 */
async function lastX(app) {
  return Number((await trace(app)).trim().split("\n").at(-1)?.split(",")[1]);
}

/** @param {App} app */
export async function useKeysAndTouch(app) {
  await app.open();
  await app.click(/^03 /);
  await app.saved('"stage":"03"');
  await app.page.evaluate(() => addEventListener("keydown", (event) => (document.title += ` ${event.defaultPrevented}`), true));
  await app.press("F5", "PageDown", "PageDown");
  assert.equal(await app.page.title(), "platlab true true true", "a clicker's keys do not reach the browser");
  await app.saved('"lesson":"walk-and-fall"');
  await app.press("Control+k", "/");
  assert.match(await app.page.title(), / false true true$/, "nor do the keys of its search bars");

  await app.open("#stage=06&start=100,546");
  await app.hold("d");
  assert.ok((await lastX(app)) > 100, "holding D moves him");

  await app.open("#stage=06&start=100,546");
  await app.page.touchscreen.tap(400, 150);
  await app.page.touchscreen.tap(...(await app.middle("Right")));
  await app.settle();
  assert.ok((await lastX(app)) > 100, "the on-screen button moves him");

  await app.open();
  await app.press("f");
  await until("the full screen", () => app.page.evaluate(() => Boolean(document.fullscreenElement)));
  await app.press("f");
}

/** @param {App} app */
export async function keepWork(app) {
  await app.open();
  await app.click("Feel", "MOVE_SPEED value");
  await app.press("Control+a", "2", "0", "Enter");
  await app.page.mouse.click(...(await app.middle("Add these sliders")));
  await app.settle();
  // The tab goes at once, before the save is due.
  await app.open();
  assert.match(String(await app.download(/^Hand in/, "Save as CSV")), /\n0\.6,20,,,,30,40,/, "the row is back after a reload");
  const zip = await app.download("Menu", "Export the game…", "Export");
  assert.match(unzipped(zip, "platformer/platformer.py"), /MOVE_SPEED = 20/, "the game comes as a zip");

  await app.drop("platformer.py", "LEVEL = [(0, 570, 14)]");
  await app.saved('"tiles":14');
}

/**
 * @param {App} app
 * @param {string} platlab the desktop program
 */
export async function matchTheDesktop(app, platlab) {
  const hold = (/** @type {number} */ i) => `${i % 3 ? "d" : "a"}:${i * 100 + 1}-${i * 100 + 77},space:${i * 97 + 5}`;
  const keys = Array.from({ length: 300 }, (_, i) => hold(i)).join(",");
  const setup = ["--stage", "11", "--set", "GRAVITY=0.37", "--set", "MOVE_SPEED=4.3"];
  const flags = [...setup, "--frames", String(LONG_RUN_FRAMES), "--keys", keys];
  const desktop = execFileSync(platlab, ["trace", ...flags], { encoding: "utf8", maxBuffer: 1 << 28 });
  await app.open(`#stage=11&GRAVITY=0.37&MOVE_SPEED=4.3&frame=${LONG_RUN_FRAMES}&keys=${keys}`);
  assert.ok((await trace(app)) === desktop, "the browser's bits are the desktop's");
}
