// Marks a zip that is dropped on the page, and compares its markbook with the command line's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ZIP = fileURLToPath(new URL("../data/class.zip", import.meta.url));
const MOST_TRIES = 120;

/**
 * @param {import("playwright-core").Page} page
 * @returns {Promise<string>} the markbook, whose key does nothing until all are marked
 */
async function markbook(page) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const waiting = page.waitForEvent("download", { timeout: 1000 }).catch(() => null);
    await page.keyboard.press("Control+m");
    const arrived = await waiting;
    if (arrived) return readFileSync(await arrived.path(), "utf8");
  }
  throw new Error("the class was never marked");
}

/**
 * @param {import("playwright-core").Page} page open, and past its start
 * @param {string} platlab the desktop program
 * @returns {Promise<void>}
 */
export async function markAZip(page, platlab) {
  const zip = readFileSync(ZIP);
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(bytes)], "class.zip"));
    return dropped;
  }, [...zip]);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  const marks = await markbook(page);
  assert.match(marks, /\nAnn,done,/);
  assert.match(marks, /\nBo,not yet,/);
  assert.match(marks, /\nZoë,not yet,13,/);

  const desktop = execFileSync(platlab, ["mark", "--homework", "11", ZIP], { encoding: "utf8" });
  assert.equal(marks, `\ufeff${desktop}`, "the browser's marks are the desktop's");
}
