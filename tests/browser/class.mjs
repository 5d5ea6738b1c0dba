// A teacher's week: marks a zip as the command line does, overrules, reloads, adds a late pupil and sends the marks back.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ZIP = fileURLToPath(new URL("../data/class.zip", import.meta.url));

const LATE = fileURLToPath(new URL("../data/stage-11-by-hand.py", import.meta.url));
const WORKSHEET = [
  "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments",
  ...["Ann", "Bo", "Zoë", "Di", "Ed"].map((name, index) => `Participant ${index + 1},${name},Submitted,,20.00,Yes,-,`),
].join("\r\n");

/**
 * @param {import("./app.mjs").App} app
 * @param {string} platlab the desktop program
 */
export async function markAZip(app, platlab) {
  await app.open();
  await app.drop("class.zip", readFileSync(ZIP));
  await app.find(/^3 pupils: 1 done, 2 not yet/);
  await app.click("Yes, it is");
  await app.press("Control+m");
  const marks = String(await app.download());
  assert.match(marks, /\nAnn,done,/);
  assert.match(marks, /\nBo,not yet,/);
  assert.match(marks, /\nZoë,not yet,13,/);

  const desktop = execFileSync(platlab, ["mark", "--homework", "11", ZIP], { encoding: "utf8" });
  assert.equal(marks, `\ufeff${desktop}`, "the browser's marks are the desktop's");

  await app.click("Bo: not yet");
  await app.press("1", "Enter");
  await app.page.keyboard.type("Good enough");
  await app.saved("Good enough");
  await app.open();
  await app.find("Bo: done");
  await app.drop("Di_4_assignsubmission_file_game.py", readFileSync(LATE));
  await app.drop("Grades.csv", WORKSHEET);
  await app.find("5 pupils: 3 done, 1 not yet, 1 missing");

  const sheet = String(await app.download("Send marks back…", "Save the sheet"));
  assert.match(sheet, /\nParticipant 2,Bo,Submitted,20.00,20.00,Yes,-,Well done.<br>Good enough\n/);
  assert.match(sheet, /\nParticipant 4,Di,Submitted,20.00,/);
  assert.match(sheet, /\nParticipant 5,Ed,Submitted,,20.00,Yes,-,\n/);
  const slips = String(await app.download("Save slips for Moodle"));
  assert.match(slips, /Di_4_assignsubmission_file_feedback.html/);
  await app.click("Close");
}
