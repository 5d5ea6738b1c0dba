// Drives the HTML file from file:// in a headless browser. Usage: with-sound node drive.mjs chromium|firefox PAGE.html PLATLAB
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { App } from "./app.mjs";
import { BROWSERS } from "./browsers.mjs";
import { markAZip } from "./class.mjs";
import { keepWork, matchTheDesktop, useKeysAndTouch } from "./course.mjs";
import { handOutACourse, makeAGame } from "./making.mjs";
import { copyTheTable, lackAFeature, loseWebGl, moveTheFile, shareFromAFile } from "./mishaps.mjs";
import { driveMyGame } from "./my-game.mjs";
import { fillTheQuota, openReleasedWork, shareWithASecondTab } from "./work.mjs";

/** In order: each starts from the work that those before it left. */
const PARTS = [
  useKeysAndTouch,
  keepWork,
  matchTheDesktop,
  loseWebGl,
  copyTheTable,
  shareFromAFile,
  moveTheFile,
  driveMyGame,
  makeAGame,
  handOutACourse,
  markAZip,
  openReleasedWork,
  shareWithASecondTab,
  fillTheQuota,
  lackAFeature,
];

const [name, file, platlab] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "platlab-"));
const downloads = join(scratch, "downloads");
mkdirSync(downloads);
const launch = () => BROWSERS[name](downloads);
const browser = await launch();
const page = await browser.newPage();
const app = new App(page, pathToFileURL(file).href, downloads);

/** @type {string[]} */
const complaints = [];
page.on("pageerror", (error) => complaints.push(String(error)));
page.on("request", (request) => {
  if (!/^(file:.*\.html(#|$)|about:|blob:|data:)/.test(request.url())) complaints.push(`request for ${request.url()}`);
});

try {
  await app.askForControls();
  for (const part of PARTS) {
    const start = Date.now();
    await part(app, platlab, launch);
    assert.deepEqual(complaints, []);
    console.log(`${name}: ${part.name} passed in ${Date.now() - start} ms`);
  }
} catch (error) {
  const picture = `target/${name}-failure.png`;
  await page.screenshot({ path: picture });
  const controls = (await app.controls()).map((control) => control.name);
  console.error(complaints, `Controls: ${controls.join(" | ")}`, `See ${picture}.`);
  throw error;
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
