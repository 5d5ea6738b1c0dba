// Listens to what really comes out, under `tests/window/with-sound`. Run alone, it prints the pitch.
import { spawn } from "node:child_process";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";

const RATE = 8000;
const SAMPLES = 4000;
const QUIETEST = 0.02;

/** @returns {Promise<number>} the loudest pitch in the next half second, to 20 Hz. Silence is 0. */
export async function pitch() {
  const recorder = spawn("parec", ["--device=@DEFAULT_MONITOR@", "--format=s16le", "--channels=1", `--rate=${RATE}`, "--latency-msec=50"]);
  let bytes = Buffer.alloc(0);
  for await (const chunk of recorder.stdout) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= 2 * SAMPLES) break;
  }
  recorder.kill();
  const samples = Array.from({ length: SAMPLES }, (_, at) => bytes.readInt16LE(2 * at) / 32768);
  // Short blocks, so that a gap between two repeats cancels nothing.
  const block = RATE / 20;
  const strength = (/** @type {number} */ hertz) => {
    let total = 0;
    for (let start = 0; start < SAMPLES; start += block) {
      const sum = (/** @type {(angle: number) => number} */ wave) =>
        samples.slice(start, start + block).reduce((all, sample, at) => all + sample * wave((2 * Math.PI * hertz * at) / RATE), 0);
      total += Math.hypot(sum(Math.cos), sum(Math.sin));
    }
    return total / SAMPLES;
  };
  const heard = Array.from({ length: 100 }, (_, step) => [20 * step, step ? strength(20 * step) : QUIETEST]);
  return heard.reduce((loudest, other) => (other[1] > loudest[1] ? other : loudest))[0];
}

if (argv[1] === fileURLToPath(import.meta.url)) console.log(String(await pitch()));
