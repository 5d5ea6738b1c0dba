// Plays a game's sounds. `Loudspeaker` in `src/app/host.rs` says what is asked of it.

const MOST_SOUNDS_KEPT = 48;

/** @type {AudioContext | undefined} made at the first sound */
let audio;
/** @type {Map<string, Promise<AudioBuffer>>} by the file's id, the last used last */
const decoded = new Map();
/** @type {Map<number, { gain: GainNode, source: AudioBufferSourceNode }>} */
const voices = new Map();

/**
 * @param {number} number
 * @param {string} id
 * @param {Uint8Array} file a view of the program's memory, which holds only during the call
 * @param {number} offset
 * @param {boolean} loop
 * @param {number} gain
 */
async function platlabStartSound(number, id, file, offset, loop, gain) {
  try {
    audio ??= new AudioContext();
    const voice = { gain: new GainNode(audio, { gain }), source: new AudioBufferSourceNode(audio, { loop }) };
    voices.set(number, voice);
    const buffer = decoded.get(id) ?? audio.decodeAudioData(file.slice().buffer);
    decoded.delete(id);
    decoded.set(id, buffer);
    [...decoded.keys()].slice(0, -MOST_SOUNDS_KEPT).forEach((old) => decoded.delete(old));
    voice.source.buffer = await buffer;
    if (!voices.has(number)) return;
    voice.source.connect(voice.gain).connect(audio.destination);
    voice.source.start(0, offset);
  } catch {
    // With no sound device, or a file that this browser cannot decode, the game plays on.
  }
}

/**
 * @param {number} number
 * @param {number} volume
 */
function platlabSetVolume(number, volume) {
  const voice = voices.get(number);
  if (voice) voice.gain.gain.value = volume;
}

/** @param {number} number */
function platlabStopSound(number) {
  const voice = voices.get(number);
  voices.delete(number);
  if (voice?.source.buffer) voice.source.stop();
}

// A browser keeps a page quiet until somebody has used it.
for (const event of ["keydown", "pointerup", "touchend"]) addEventListener(event, () => audio?.resume().catch(() => {}), true);
Object.assign(window, { platlabSetVolume, platlabStartSound, platlabStopSound });
