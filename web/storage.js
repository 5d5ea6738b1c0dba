// Keeps the work in IndexedDB. `src/app/work/storage.rs` says what is asked of it.

const RECORDS = IDBKeyRange.bound("things/", "things0");
/** In local storage: an earlier release's files, and records that were on their way as the page closed. */
const OURS = "platlab/";
/** Setting it tells the other tabs to look. */
const SIGNAL = "platlab-changed";

/** @typedef {[name: string, bytes: Uint8Array]} Stored */
/** @type {[name: string, bytesOrCause: Uint8Array | string][]} what the app has yet to be given */
let found = [];
/** @type {Map<string, string | null>} what it has been given, with the text of what was in local storage */
const given = new Map();
/** @type {Set<Stored>} */
const recordsOnTheirWay = new Set();
/** @type {Set<string>} the things whose last write failed */
const failing = new Set();
let wakeApp = () => {};
let mayForget = false;
let hasAskedToLast = false;
/** @type {Promise<IDBDatabase> | null} */
let database = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("platlab", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("work");
  return answerTo(request);
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  try {
    database ??= openDatabase();
    return (await database).transaction("work", mode, { durability: "strict" }).objectStore("work");
  } catch (error) {
    // A browser may close it at any time, so the next try opens it again.
    database = null;
    throw error;
  }
}

/**
 * Local storage may be switched off or full. All that it is used for is a second line.
 * @param {(storage: Storage) => void} use
 */
function tryLocal(use) {
  try {
    use(localStorage);
  } catch {
    // IndexedDB reports its own failures.
  }
}

/** @param {Storage} storage */
function ourKeys(storage) {
  return Object.keys(storage).filter((key) => key.startsWith(OURS));
}

/** Finds what other tabs, or earlier releases, have saved. */
async function lookAtStorage() {
  tryLocal((storage) => {
    for (const key of ourKeys(storage)) {
      const [name, text] = [key.slice(OURS.length), storage.getItem(key) ?? ""];
      const isOldFile = name.endsWith(".toml");
      if (isOldFile ? given.get(name) === text : given.has(name)) continue;
      const bytes = new TextEncoder().encode(text);
      given.set(name, text);
      found.push([name, bytes]);
      if (!isOldFile) platlabWrite(false, [[name, bytes]], []).catch(() => {});
    }
  });
  try {
    const store = await openStore("readonly");
    const names = (await answerTo(store.getAllKeys(RECORDS))).map(String).filter((name) => !given.has(name));
    const contents = await Promise.all(names.map((name) => answerTo(store.get(name))));
    names.forEach((name, index) => {
      given.set(name, null);
      found.push([name, contents[index]]);
    });
  } catch {
    // The first write fails too, and the app then warns.
  }
  if (found.length > 0) wakeApp();
}

async function askToLast() {
  hasAskedToLast = true;
  mayForget = true;
  // Firefox asks the user, who may never answer.
  mayForget = !(await navigator.storage?.persist?.().catch(() => false));
  wakeApp();
}

/**
 * All of it is done, or none.
 * @param {boolean} clears
 * @param {Stored[]} adds with the record last
 * @param {string[]} removes
 */
async function platlabWrite(clears, adds, removes) {
  const record = adds.at(-1);
  const thing = record?.[0].split("-")[0] ?? "";
  if (clears) tryLocal((storage) => ourKeys(storage).forEach((key) => storage.removeItem(key)));
  if (record) {
    given.set(record[0], null);
    recordsOnTheirWay.add(record);
  }
  try {
    const store = await openStore("readwrite");
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
      try {
        if (clears) store.clear();
        adds.forEach(([name, bytes]) => store.put(bytes, name));
        removes.forEach((name) => store.delete(name));
      } catch (error) {
        store.transaction.abort();
        reject(error);
      }
    });
    failing.delete(thing);
    tryLocal((storage) => {
      [...adds.map(([name]) => name), ...removes].forEach((name) => storage.removeItem(OURS + name));
      storage.setItem(SIGNAL, String(Math.random()));
    });
  } catch (error) {
    failing.add(thing);
    throw error instanceof DOMException && error.name === "QuotaExceededError"
      ? "this browser has no more room"
      : "this browser will not store them";
  } finally {
    if (record) recordsOnTheirWay.delete(record);
  }
}

/** @param {string} name */
async function platlabFetch(name) {
  const bytes = await openStore("readonly")
    .then((store) => answerTo(store.get(name)))
    .catch(() => null);
  found.push([name, bytes ?? "it is not there"]);
  wakeApp();
}

/** A page that is closing cannot wait for IndexedDB, but local storage is written at once. */
function platlabFlush() {
  for (const [name, bytes] of recordsOnTheirWay) {
    tryLocal((storage) => storage.setItem(OURS + name, new TextDecoder().decode(bytes)));
  }
}

function platlabFound() {
  const all = found;
  found = [];
  return all;
}

/** Whether the browser has not promised to keep the work. The first call asks it to. */
function platlabMayForget() {
  if (!hasAskedToLast) askToLast();
  return mayForget;
}

/** @returns {boolean} whether there is no work here, in a browser that has a storage for each file's path */
function platlabWorkMayBeElsewhere() {
  return location.protocol === "file:" && !navigator.userAgent.includes("Chrome/") && given.size === 0;
}

/** @param {() => void} wake */
function platlabOnNews(wake) {
  wakeApp = wake;
}

for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, () => database && lookAtStorage());
addEventListener("beforeunload", (event) => {
  if (failing.size > 0) event.preventDefault();
});
Object.assign(window, { platlabFetch, platlabFlush, platlabFound, platlabMayForget, platlabOnNews, platlabWorkMayBeElsewhere, platlabWrite });
