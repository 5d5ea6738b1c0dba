// Times what a pupil and a teacher wait for: the work of all its repaints, and the longest one.
// Usage: node features.mjs chromium|firefox PAGE.html GAME [CLASS.zip]   A game is a .py or a zip.
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { App } from "./app.mjs";
import { BROWSERS } from "./browsers.mjs";

const [name, file, game, pupils] = process.argv.slice(2);
const browser = await BROWSERS[name](tmpdir());
const page = await browser.newPage();
const app = new App(page, pathToFileURL(file).href, tmpdir());
await app.timeRepaints();
await page.evaluateOnNewDocument(() => void (WebGL2RenderingContext.prototype.drawElements = () => {}));
await app.open();

/**
 * It is over when a second and a half passes with no repaint longer than a frame.
 * @param {string} what
 * @param {() => Promise<unknown>} act
 */
async function time(what, act) {
  await app.takeRepaints();
  await act();
  const times = [];
  for (let isBusy = true; isBusy; ) {
    await sleep(1500);
    const latest = Object.values(await app.takeRepaints()).flat();
    isBusy = latest.some((it) => it > 16.7);
    times.push(...latest);
  }
  const long = times.filter((it) => it > 16.7).reduce((sum, it) => sum + it, 0);
  console.log(`${what}: ${long.toFixed(0)} ms in long repaints, the longest ${Math.max(...times).toFixed(0)} ms`);
}

await time("Opening", () => app.choose(game));
for (const key of /** @type {const} */ (["Enter", "d", "a", "d"])) await page.keyboard.press(key, { delay: 2000 });
await app.press("p");
await time("Stepping into a line", () => app.press("u"));
await time("To the end of the frame", () => app.press("l"));
// The editor is at the left.
await page.mouse.click(400, 400);
await app.press("Control+End");
for (let edit = 0; edit < 3; edit++) await time("An edit", () => page.keyboard.type(`\nedited = ${edit}`, { delay: 30 }));
await time("Checking", () => app.press("Control+k"));
if (pupils) await time("Marking", () => app.choose(pupils));
await browser.close();
