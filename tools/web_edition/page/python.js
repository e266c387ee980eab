// Calls hmb's Python in its worker, one call at a time, and stores what a call changed before its result is used.
//
// The storage is the truth, and the worker's files are a copy in memory. So whenever a call fails, is stopped or cannot
// be saved, the worker is thrown away, and the next call starts another from the storage.
import { PAGES, element, showTrouble } from "./page.js";
import * as storage from "./storage.js";

const SLOW_MS = 700;
const FULL = "This browser has no room left for hmb, so that was not saved. Everything before it is safe. "
  + "Download a copy from Your file, free some space on this device, and try again.";

export const giveWay = new Int32Array(crossOriginIsolated ? new SharedArrayBuffer(4) : 1);
export const events = new EventTarget(); // gets "saved" after a user's change
let worker, turn = Promise.resolve();
let unstored = []; // changes that no user asked for, such as an upgrade, and that found no room

function send(message, onPercent) {
  return new Promise((resolve, reject) => {
    const fail = (cause) => reject(new Error(`hmb could not finish that (${cause}), so nothing was changed. Try again.`));
    element("stop").onclick = () => reject(new Error("That was stopped, so nothing was changed."));
    worker.onerror = (event) => fail(event.message ?? "its worker did not load");
    worker.onmessage = ({ data }) => {
      if ("percent" in data) {
        element("working-progress").value = data.percent / 100;
        onPercent(data.percent);
      } else if (data.failure) fail(data.failure);
      else resolve(data);
    };
    worker.postMessage(message);
  });
}

async function sendAndSave(message, { onPercent, mustFit }) {
  const { result, changes } = await send(message, onPercent);
  if (!changes.files.length) return result;
  try {
    await storage.save([...unstored, changes]);
  } catch (error) {
    const isFull = error.name === "QuotaExceededError";
    if (changes.is_by_user || mustFit) throw new Error(isFull ? FULL : `That was not saved (${error.message}). Reload the page, and try again.`);
    if (isFull) showTrouble("This browser has no room left for hmb. Download a copy from Your file, and free some space on this device.");
    unstored.push(changes);
    return result;
  }
  unstored = [];
  if (changes.is_by_user) {
    showTrouble("");
    events.dispatchEvent(new Event("saved"));
  }
  return result;
}

async function startWorker(onPercent) {
  worker = new Worker("python_worker.js", { type: "module" });
  unstored = [];
  const files = await Promise.all((await storage.fileNames()).map(async (name) => [name, (await storage.read(name)).pieces]));
  await sendAndSave(["start", PAGES, files, giveWay], { onPercent });
}

async function run(message, { onPercent = () => {}, isQuiet = false, mustFit = false }) {
  element("working-progress").removeAttribute("value");
  const slow = setTimeout(() => { element("working").hidden = isQuiet; }, SLOW_MS);
  try {
    if (!worker) await startWorker(onPercent);
    return message && await sendAndSave(message, { onPercent, mustFit });
  } catch (error) {
    worker?.terminate();
    worker = undefined;
    throw error;
  } finally {
    clearTimeout(slow);
    element("working").hidden = true;
  }
}

// Makes one of the calls in python_worker.js, given as [name, ...arguments], or with no message only starts Python.
// It throws an error with a sentence for the user. A quiet call does not show that hmb is working. With
// `mustFit`, changes that cannot be stored are dropped, even though no user asked for them.
export function call(message, options = {}) {
  const result = turn.then(() => run(message, options));
  turn = result.catch(() => {});
  return result;
}
