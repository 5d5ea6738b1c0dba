// Drives the HTML file from file:// in headless Chromium. Usage: node drive.mjs PAGE.html PLATLAB
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { chromium } from "playwright-core";
import { markAZip } from "./class.mjs";
import { driveMyGame } from "./my-game.mjs";

const [file, platlab] = process.argv.slice(2);
const address = pathToFileURL(file).href;

/**
 * The page is one canvas, so controls are found by their places at 1366x768.
 * @type {Record<string, [number, number]>}
 */
const PLACES = {
  stage03: [44, 17],
  feel: [991, 17],
  moveSpeedEnd: [1352, 135],
  addRow: [100, 512],
  handIn: [320, 512],
  saveCsv: [350, 603],
  table: [1325, 342],
  saveTrace: [915, 344],
  tableAt11: [1325, 452],
  saveTraceAt11: [915, 454],
  menu: [1343, 17],
  keepVisit: [1190, 50],
  exportGame: [1200, 135],
  exportNow: [465, 410],
  touchRight: [137, 620],
};

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, hasTouch: true });
const page = await context.newPage();
/** @type {string[]} */
const complaints = [];
page.on("pageerror", (error) => complaints.push(String(error)));
page.on("request", (request) => {
  if (!request.url().startsWith(address)) complaints.push(`request for ${request.url()}`);
});

/** Lets the app draw a few pictures. */
async function settle() {
  for (let picture = 0; picture < 8; picture++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** @param {string} [fragment] */
async function open(fragment = "") {
  await page.goto("about:blank");
  const start = Date.now();
  await page.goto(address + fragment);
  await page.locator("#starting").waitFor({ state: "hidden" });
  console.log(`started in ${Date.now() - start} ms`);
  await settle();
}

/** @param {string[]} names */
async function click(...names) {
  for (const name of names) {
    await page.mouse.move(...PLACES[name]);
    await settle();
    await page.mouse.click(...PLACES[name]);
    await settle();
  }
}

/**
 * @param {string[]} names
 * @returns {Promise<Buffer>}
 */
async function download(...names) {
  const [arrived] = await Promise.all([page.waitForEvent("download"), click(...names)]);
  return readFileSync(await arrived.path());
}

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

/** @param {string} text */
async function saved(text) {
  await page.waitForFunction((text) => localStorage.getItem("platlab/work.toml")?.includes(text), text);
}

/** @returns {Promise<number>} the player's x at the end of the run */
async function lastX() {
  const trace = String(await download("table", "saveTrace"));
  return Number(trace.trim().split("\n").at(-1)?.split(",")[1]);
}

async function drive() {
  await open();
  await click("stage03");
  await saved('stage = "03"');
  await page.evaluate(() => addEventListener("keydown", (event) => (document.title += ` ${event.defaultPrevented}`), true));
  for (const key of ["F5", "PageDown", "PageDown"]) {
    await page.keyboard.press(key);
    await settle();
  }
  assert.equal(await page.title(), "platlab true true true", "a clicker's keys do not reach the browser");
  await saved('lesson = "walk-and-fall"');

  await open("#stage=06&start=100,546");
  await page.keyboard.down("d");
  await settle();
  await page.keyboard.up("d");
  assert.ok((await lastX()) > 100, "holding D moves him");

  await open();
  await click("feel", "moveSpeedEnd", "addRow");
  // The tab goes at once, before the save is due.
  await open();
  assert.match(String(await download("handIn", "saveCsv")), /\n0\.6,20,,,,30,40,/, "the row is back after a reload");
  const zip = await download("menu", "exportGame", "exportNow");
  assert.match(unzipped(zip, "platformer/platformer.py"), /MOVE_SPEED = 20/, "the game comes as a zip");

  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["LEVEL = [(0, 570, 14)]"], "platformer.py"));
    return dropped;
  });
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await settle();
  await click("keepVisit");
  await saved("tiles = 14");

  const frames = 30000;
  const holds = Array.from({ length: 300 }, (_, i) => `${i % 3 ? "d" : "a"}:${i * 100 + 1}-${i * 100 + 77},space:${i * 97 + 5}`);
  const setup = ["--stage", "11", "--set", "GRAVITY=0.37", "--set", "MOVE_SPEED=4.3"];
  const flags = [...setup, "--frames", String(frames), "--keys", holds.join(",")];
  const desktop = execFileSync(platlab, ["trace", ...flags], { encoding: "utf8", maxBuffer: 1 << 28 });
  await open(`#stage=11&GRAVITY=0.37&MOVE_SPEED=4.3&frame=${frames}&keys=${holds.join(",")}`);
  assert.ok(String(await download("tableAt11", "saveTraceAt11")) === desktop, "the browser's bits are the desktop's");
  await saved('screen = "level"');

  await open("#stage=06&start=100,546");
  await page.touchscreen.tap(400, 150);
  await settle();
  await page.touchscreen.tap(...PLACES.touchRight);
  await settle();
  assert.ok((await lastX()) > 100, "the on-screen button moves him");

  await driveMyGame(page, { open, settle, saved });
  await open();
  await markAZip(page, platlab);
  assert.deepEqual(complaints, []);

  await page.keyboard.press("f");
  await page.waitForFunction(() => document.fullscreenElement);

  await page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await page.reload();
  await page.getByText("platlab needs WebGL").waitFor();
  console.log(`The page works offline, and matches the desktop for ${frames} frames.`);
}

try {
  await drive();
} catch (error) {
  await page.screenshot({ path: "target/browser-failure.png" });
  console.error(complaints, "See target/browser-failure.png.");
  throw error;
} finally {
  await browser.close();
}
