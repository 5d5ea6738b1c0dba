// platlab in a browser's page. The page is one canvas, so the app reports its controls' names and places.
import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const MOST_MILLISECONDS = 90_000;

/** @typedef {{ name: string, value: string | null, x: number, y: number, width: number, height: number }} Control */

/**
 * @template T
 * @param {string} what
 * @param {() => Promise<T | undefined | null | false>} look
 * @returns {Promise<T>} the first thing that `look` finds
 */
export async function until(what, look) {
  for (const end = Date.now() + MOST_MILLISECONDS; Date.now() < end; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${what}`);
}

export class App {
  /**
   * @param {import("puppeteer-core").Page} page
   * @param {string} address
   * @param {string} downloads the folder in which they arrive
   */
  constructor(page, address, downloads) {
    this.page = page;
    this.address = address;
    this.downloads = downloads;
  }

  /** From the next page on, the app says where its controls are. */
  async askForControls() {
    await this.page.evaluateOnNewDocument(() => {
      Reflect.set(window, "platlabControls", (/** @type {string} */ json) => Reflect.set(window, "controls", json));
    });
  }

  /** From the next page on, each repaint is timed. */
  async timeRepaints() {
    await this.page.evaluateOnNewDocument(() => {
      const ask = requestAnimationFrame.bind(window);
      /** @type {Record<string, number[]>} the milliseconds of the repaints that take in a key, and of the others */
      const repaints = { withKey: [], without: [] };
      let hasKey = false;
      addEventListener("keydown", () => (hasKey = true), true);
      window.requestAnimationFrame = (repaint) =>
        ask((time) => {
          const [start, isKeystroke] = [performance.now(), hasKey];
          hasKey = false;
          repaint(time);
          repaints[isKeystroke ? "withKey" : "without"].push(performance.now() - start);
        });
      Object.assign(window, { repaints });
    });
  }

  /** @returns {Promise<{ withKey: number[], without: number[] }>} their milliseconds since the last call */
  takeRepaints() {
    return this.page.evaluate(() => {
      const { withKey, without } = Reflect.get(window, "repaints");
      return { withKey: withKey.splice(0), without: without.splice(0) };
    });
  }

  /** @param {string} path a file to open, as if through the dialog */
  async choose(path) {
    await this.page.$eval("input#picker", (picker) => {
      picker.addEventListener("click", (event) => event.preventDefault());
      Reflect.get(window, "platlabPick")(false);
    });
    await (await this.page.$("input#picker"))?.uploadFile(path);
  }

  /** Lets the app draw a few pictures. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let picture = 0; picture < 4; picture++) await new Promise(requestAnimationFrame);
    });
  }

  /** @param {string} [fragment] */
  async load(fragment = "", address = this.address) {
    await this.page.goto("about:blank");
    await this.page.goto(address + fragment);
  }

  /** @param {string} [fragment] */
  async open(fragment = "", address = this.address) {
    await this.load(fragment, address);
    await until("the start", async () => !(await this.message()));
    await this.settle();
  }

  /** @returns {Promise<string>} what the page says in place of the app */
  message() {
    return this.page.$eval("#starting", (cover) => (cover.checkVisibility() ? /** @type {HTMLElement} */ (cover).innerText : ""));
  }

  /** @returns {Promise<Control[]>} */
  async controls() {
    return JSON.parse(await this.page.evaluate(() => Reflect.get(window, "controls") ?? "[]"));
  }

  /**
   * A label may end with its key, in brackets.
   * @param {string | RegExp} name
   */
  find(name) {
    const fits = (/** @type {Control} */ control) =>
      typeof name === "string" ? control.name === name || control.name.startsWith(`${name} (`) : name.test(control.name);
    return until(`the control "${name}"`, async () => (await this.controls()).find(fits));
  }

  /**
   * @param {string | RegExp} name
   * @returns {Promise<[number, number]>}
   */
  async middle(name) {
    await this.find(name);
    // A menu or a dialog finds its place in its second picture.
    await this.settle();
    const { x, y, width, height } = await this.find(name);
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  }

  /** @param {(string | RegExp)[]} names */
  async click(...names) {
    for (const name of names) {
      await this.page.mouse.click(...(await this.middle(name)));
      await this.settle();
    }
  }

  /** @param {string[]} shortcuts such as `j` or `Control+s` */
  async press(...shortcuts) {
    for (const shortcut of shortcuts) {
      const keys = /** @type {import("puppeteer-core").KeyInput[]} */ (shortcut.split("+"));
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
      await this.settle();
    }
  }

  /** @param {import("puppeteer-core").KeyInput} key */
  async hold(key) {
    await this.page.keyboard.down(key);
    await this.settle();
    await this.settle();
    await this.page.keyboard.up(key);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async drop(name, content) {
    const drop = (/** @type {string} */ name, /** @type {number[]} */ bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await this.page.evaluate(drop, name, [...Buffer.from(content)]);
    await this.settle();
  }

  /** @returns {Buffer | undefined} a whole download, which is taken out of the folder */
  arrived() {
    const names = readdirSync(this.downloads);
    if (names.length !== 1 || /^\.|\.(part|crdownload)$/.test(names[0])) return undefined;
    const path = join(this.downloads, names[0]);
    if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
  }

  /** @param {(string | RegExp)[]} names what to click first */
  async download(...names) {
    await this.click(...names);
    return until("a download", async () => this.arrived());
  }

  /** @returns {Promise<string>} the names of all that is in IndexedDB, and the records' text */
  stored() {
    return this.page.evaluate(async () => {
      /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
      const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const store = (await answer(indexedDB.open("platlab"))).transaction("work").objectStore("work");
      const [names, records] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll(IDBKeyRange.lowerBound("things/")))]);
      return [...names, ...records.map((record) => new TextDecoder().decode(record))].join(" ");
    });
  }

  /** @param {string} text */
  async saved(text) {
    await until(`${text} to be saved`, async () => (await this.stored()).includes(text));
  }
}
