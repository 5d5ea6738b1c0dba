// Times the first picture, and with a zip of work that again and a keystroke.
// Usage: node start-up.mjs chromium|firefox PAGE.html [WORK.zip]
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { App, until } from "./app.mjs";
import { BROWSERS } from "./browsers.mjs";

const [name, file, work] = process.argv.slice(2);
const browser = await BROWSERS[name](tmpdir());
const page = await browser.newPage();
const app = new App(page, pathToFileURL(file).href, tmpdir());
await page.evaluateOnNewDocument(() => {
  const ask = requestAnimationFrame.bind(window);
  const drawn = new Promise((done) => {
    const { drawElements } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElements = function (...given) {
      drawElements.apply(this, given);
      ask(() => done(performance.now()));
    };
  });
  Object.assign(window, { drawn });
});
await app.timeRepaints();

/** @param {number[]} times */
function median(times) {
  return times.sort((a, b) => a - b)[times.length >> 1].toFixed(1);
}

/** @param {number} count */
async function timeStarts(count) {
  const times = [];
  for (let start = 0; start < count; start++) {
    await app.load();
    times.push(await page.evaluate(() => Reflect.get(window, "drawn")));
  }
  return median(times);
}

console.log(`${name}: the first start drew after ${await timeStarts(1)} ms`);
// The browser itself is still starting.
await sleep(5000);
console.log(`${name}: a later one after ${await timeStarts(7)} ms`);
if (work) {
  await app.choose(work);
  await until("the work to be stored", async () => (await app.stored()).split('"thing"').length > 51);
  await sleep(3000);
  console.log(`${name}: with the work, after ${await timeStarts(7)} ms`);
  await sleep(2000);
  // The editor is at the left.
  await page.mouse.click(550, 400);
  await page.keyboard.type("  # ".padEnd(60, "x"), { delay: 150 });
  await app.saved("xxxxx");
  const { withKey } = await app.takeRepaints();
  for (let move = 0; move < 40; move++) await page.mouse.move(500 + move, 400).then(() => sleep(150));
  const { without } = await app.takeRepaints();
  console.log(`${name}: a repaint took ${median(withKey)} ms after a keystroke, and ${median(without)} ms after a move of the mouse`);
}
await browser.close();
