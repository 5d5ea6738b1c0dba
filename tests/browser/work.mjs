// The work in the browser's storage: whole games, two tabs, a full quota, and what earlier releases left.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { App, until } from "./app.mjs";

/** @param {string} name */
function sample(name) {
  return readFileSync(new URL(`../data/formats/${name}`, import.meta.url));
}

/** @param {App} app */
async function startFresh(app) {
  await app.click("Menu", "Start fresh…", "Clear everything");
  await until("the storage to be cleared", async () => !(await app.stored()).includes('"thing"'));
}

/**
 * @param {App} app
 * @returns {Promise<string[]>} the names on My work
 */
async function things(app) {
  await app.click("My work");
  const names = (await app.controls()).map((control) => control.name);
  return names.filter((name) => name.startsWith("Name of ")).map((name) => name.slice("Name of ".length)).sort();
}

/** @param {App} app */
export async function openReleasedWork(app) {
  const released = {
    "released-work.toml": ["My feel table", "My level"],
    "released-hand-in-3.toml": ["My feel table", "My level", "platformer"],
    "released-work-3.toml": ["My feel table", "My level", "platformer", "second"],
  };
  await app.open();
  for (const [file, names] of Object.entries(released)) {
    await startFresh(app);
    assert.equal(await app.page.evaluate(() => localStorage.getItem("platlab/work.toml")), null, "an old file is cleared too");
    await app.page.evaluate((text) => localStorage.setItem("platlab/work.toml", text), String(sample(file)));
    await app.open();
    assert.deepEqual(await things(app), names, file);
  }
  await app.saved("# edit in a visit");
}

/** @param {App} app */
export async function shareWithASecondTab(app) {
  await app.open();
  const second = new App(await app.page.browser().newPage(), app.address, app.downloads);
  await second.askForControls();
  await second.open("#stage=04&GRAVITY=2");
  await second.drop("all.zip", sample("work-4.zip"));
  await second.saved("images/hero.png");
  await app.page.bringToFront();
  await app.click("Feel", "My work");
  await app.find("Open work (Zoë)");

  await app.open();
  const zip = await app.download("More for work (Zoë)", "Save as a file…");
  assert.ok(zip.includes("images/hero.png"), "a game's pictures outlast a reload");

  await startFresh(app);
  await second.page.bringToFront();
  await second.find(/^Everything was cleared/);
  assert.deepEqual(await things(second), []);
  await second.page.close();
  await app.page.bringToFront();
  assert.doesNotMatch(await app.stored(), /files\/|Zoë/, "only the settings are left");
}

/** @param {App} app */
export async function fillTheQuota(app) {
  await app.open();
  await app.drop("first.py", "def draw(): pass  # first");
  await app.saved("# first");
  await app.page.evaluate(() => {
    Reflect.set(window, "put", IDBObjectStore.prototype.put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.drop("second.py", "def draw(): pass  # second");
  await app.find(/not saved: this browser has no more room/);
  await app.saved("# first");
  await app.page.evaluate(() => void (IDBObjectStore.prototype.put = Reflect.get(window, "put")));
  await app.saved("# second");
  await until("the warning to go", async () => !(await app.controls()).some((control) => control.name.includes("not saved")));
}
