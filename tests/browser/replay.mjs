// Times the repaint in which an edit replays ten seconds of a game.
// Usage: node replay.mjs chromium|firefox PAGE.html GAME.py
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { App } from "./app.mjs";
import { BROWSERS } from "./browsers.mjs";

const [name, file, game] = process.argv.slice(2);
const browser = await BROWSERS[name](tmpdir());
const page = await browser.newPage();
const app = new App(page, pathToFileURL(file).href, tmpdir());
await app.timeRepaints();
await app.open();
await app.choose(game);
for (const key of /** @type {const} */ (["d", "a", "d", "a", "d"])) await page.keyboard.press(key, { delay: 2000 });
// The editor is at the left, and a click in it pauses the game.
await page.mouse.click(400, 400);
await app.press("Control+End");
const times = [];
for (let edit = 0; edit < 9; edit++) {
  await app.takeRepaints();
  await page.keyboard.type(`\nedited = ${edit}`, { delay: 30 });
  await sleep(2000);
  times.push(Math.max(...(await app.takeRepaints()).without));
}
console.log(`${name}: an edit was replayed in ${times.sort((a, b) => a - b)[4].toFixed(1)} ms`);
await browser.close();
