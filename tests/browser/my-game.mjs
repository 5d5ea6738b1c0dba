// The "My game" screen: open, play, rewind, edit and reload a program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const PROGRAM = `SPEED = 7
SKY = "navy"
player = Actor("hero", (100, 300))

def update():
    if keyboard.d:
        player.x += SPEED

def draw():
    screen.fill(SKY)
    player.draw()
`;
/** Inside the game's picture, and inside the editor, at 1366x768. */
const PICTURE = { x: 780, y: 200, width: 440, height: 260 };
const EDITOR = { x: 400, y: 500 };

/**
 * @param {import("playwright-core").Page} page
 * @param {{ open: () => Promise<void>, settle: () => Promise<void>, saved: (text: string) => Promise<void> }} app
 */
export async function driveMyGame(page, { open, settle, saved }) {
  const picture = () => page.screenshot({ clip: PICTURE });

  /** @param {string[]} keys */
  async function press(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
      await settle();
    }
  }

  await open();
  const dataTransfer = await page.evaluateHandle((program) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([program], "platformer.py"));
    return dropped;
  }, PROGRAM);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await settle();
  await settle();
  const atStart = await picture();

  await page.keyboard.down("d");
  await settle();
  await page.keyboard.up("d");
  await press("p");
  const atEnd = await picture();
  assert.ok(!atEnd.equals(atStart), "holding D moves the pupil's player");

  for (let frame = 0; frame < 400 && (await picture()).equals(atEnd); frame++) await press("j");
  assert.ok(!(await picture()).equals(atEnd), "J rewinds");
  await press("End");
  assert.ok((await picture()).equals(atEnd), "End comes back to the same picture");

  await page.mouse.move(EDITOR.x, EDITOR.y);
  await settle();
  await page.mouse.click(EDITOR.x, EDITOR.y);
  await settle();
  await press("Control+End");
  await page.keyboard.type('SKY = "gold"');
  await saved("gold");
  await page.waitForTimeout(1000);
  await settle();
  assert.ok(!(await picture()).equals(atEnd), "a pause in typing replays the run");

  await open();
  const [download] = await Promise.all([page.waitForEvent("download"), press("Control+s")]);
  assert.equal(readFileSync(await download.path(), "utf8"), `${PROGRAM}SKY = "gold"`, "the edit is back after a reload");
  console.log("A pupil's program opens, plays, rewinds, takes an edit and comes back after a reload.");
}
