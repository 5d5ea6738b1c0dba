// From nothing to a game with a picture and a sound, which is given away and played in a fresh profile.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { App, until } from "./app.mjs";
import { pitch } from "./ear.mjs";

// The editor indents after a colon, and a backspace takes the indent away.
const TYPED = `cat = Actor("my_cat", (400, 300))  # </script><b>
def update():
if keyboard.right: cat.x += 9
\bdef draw():
screen.fill("navy")
cat.draw()
\bdef on_key_down(key):
music.stop()
sounds.beep.stop()
sounds.growl.stop()
if key == keys.SPACE: sounds.beep.play(-1)
if key == keys.O: sounds.growl.play(-1)
if key == keys.M: music.play("tune")
if key == keys.T: tone.play(440, 4)`;

/** @param {string} path */
const file = (path) => readFileSync(new URL(path, import.meta.url));

/** @param {number} hertz */
const hears = (hertz) => until(`a sound of ${hertz} Hz`, async () => (await pitch()) === hertz);

/**
 * @param {App} app
 * @param {string} _
 * @param {() => Promise<import("puppeteer-core").Browser>} launch
 */
export async function makeAGame(app, _, launch) {
  await app.open();
  await app.click("My work", "New", "Game", "Your code");
  await app.press("Control+a");
  for (const line of TYPED.split("\n")) {
    if (line.startsWith("\b")) await app.press("Backspace");
    await app.page.keyboard.type(line.replace("\b", ""));
    await app.press("Enter");
  }
  await app.drop("My Cat.png", file("../data/orange.png"));
  for (const name of ["Beep.wav", "Growl.ogg", "Tune.mp3"]) await app.drop(name, file(`../data/sounds/beep.${name.slice(-3)}`));
  await app.saved("music/tune.mp3");

  await app.open();
  await app.click("Your game");
  await app.press(" ");
  await hears(880);
  await app.click("Turn the sound off");
  await hears(0);
  await app.click("Turn the sound on", "Menu", "Give it away…");
  const page = await app.download("Save my game as a web page");
  assert.ok(page.includes("if keyboard.right: cat.x += 9") && !page.includes("</script><b>"), "the code is there, as text");
  assert.ok(!page.includes('SKY = \\"gold'), "no other game is");
  await app.page.goto("about:blank");

  const path = join(dirname(app.downloads), "given.html");
  writeFileSync(path, page);
  const browser = await launch();
  try {
    await play(new App(await browser.newPage(), pathToFileURL(path).href, app.downloads));
  } finally {
    await browser.close();
    rmSync(path);
  }
}

/** @param {App} friend */
async function play(friend) {
  await friend.askForControls();
  await friend.open();
  const game = await friend.find("Your game");
  assert.ok(game.height > 700, "the game fills the window");
  const clip = { x: game.x + game.width / 3, y: game.y + game.height / 3, width: game.width / 3, height: game.height / 3 };
  const picture = () => friend.page.screenshot({ clip, encoding: "base64", captureBeyondViewport: false });
  const before = await picture();
  await friend.page.touchscreen.touchStart(...(await friend.middle("RIGHT")));
  await until("a touch to move the cat", async () => (await picture()) !== before);
  await friend.page.touchscreen.touchEnd();
  for (const key of [" ", "o", "m"]) {
    await friend.press(key);
    await hears(880);
    await friend.press("x");
    await hears(0);
  }
  await friend.press("t");
  await hears(440);
  await friend.click("See how it works");
  await friend.find("Your code");
}

/** @param {App} app */
export async function handOutACourse(app) {
  await app.open();
  await app.drop("moon.toml", file("../../docs/examples/my-lesson.toml"));
  await app.click("Outline", /The landing line/);
  await app.saved('"lesson":"my-lesson","step":1');
  await app.open();
  await app.find(/^This line puts his feet back/);
  await app.click("Lesson");
  const path = join(dirname(app.downloads), "course.html");
  const page = await app.download("Hand out moon", "Save the course as a web page");
  assert.ok(page.includes('"moon.toml"'), "the course is in the page");
  writeFileSync(path, page);
  await app.open("", pathToFileURL(path).href);
  await app.find(/^(On the moon|Hand out moon)/);
  rmSync(path);
}
