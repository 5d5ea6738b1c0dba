// Times the repaints of games in play, in Chromium slowed four times, as a Chromebook is.
// Usage: node speed.mjs PAGE.html GAME[@X,Y]...   A game is a .py or a zip. X and Y, from 0 to 1, are a click on its menu.
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { App } from "./app.mjs";
import { BROWSERS } from "./browsers.mjs";

const SLOWER = 4;
/** @type {import("puppeteer-core").KeyInput[][]} */
const KEYS = [["Enter"], ["Space"], ["d", "ArrowRight"], ["Space"], ["a", "ArrowLeft"], ["w", "ArrowUp"]];

const [file, ...games] = process.argv.slice(2);
const browser = await BROWSERS.chromium(tmpdir());
for (const game of games) {
  const [path, click] = game.split("@");
  const context = await browser.createBrowserContext();
  const newApp = async () => new App(await context.newPage(), pathToFileURL(file).href, tmpdir());
  // Reporting the controls takes time, so only the page that finds the game's place does it.
  const first = await newApp();
  await first.askForControls();
  await first.open();
  await first.choose(path);
  const [across, down] = click?.split(",").map(Number) ?? [0.01, 0.99];
  await first.middle("Your game");
  const { x, y, width, height } = await first.find("Your game");
  await first.page.close();

  const app = await newApp();
  const { page } = app;
  await app.timeRepaints();
  // A Chromebook has a graphics chip, and here the processor would have to stand in for it.
  await page.evaluateOnNewDocument(() => void (WebGL2RenderingContext.prototype.drawElements = () => {}));
  await app.open();
  await app.choose(path);
  await sleep(1000);
  await page.mouse.click(x + width * across, y + height * down, { delay: 200 });
  await sleep(3000);
  await page.emulateCPUThrottling(SLOWER);
  await app.takeRepaints();
  for (const keys of KEYS) {
    for (const key of keys) await page.keyboard.down(key);
    await sleep(500);
    for (const key of keys) await page.keyboard.up(key);
  }
  const times = (await app.takeRepaints()).without.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.9].map((share) => times[Math.floor(times.length * share)]?.toFixed(1));
  console.log(`${basename(path)}: a repaint took ${median} ms, and nine in ten at most ${slow} ms`);
  await context.close();
}
await browser.close();
