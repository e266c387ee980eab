// Stores the folder of leagues in IndexedDB. Each save is one transaction, so it happens whole or not at all.
//
// "pieces" holds each file's pieces by [name, number]. "notes" holds:
//   tab     the tab that may write
//   counts  {changes, games} made in this browser so far
//   copied  those counts, as of the last copy that was downloaded or written to the user's file
//   file    {handle, modified, hash} of the user's file, as hmb last wrote or read it
import { HOME } from "./page.js";

export const DATABASE = "hmb.db";
export const NO_COUNTS = { changes: 0, games: 0 };
const THIS_TAB = crypto.randomUUID();
let database, isClaimed = false;

const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
const piecesFrom = (name, first) => IDBKeyRange.bound([name, first], [name, Infinity]);

// Runs `work` in a transaction, and returns its result once that is on the disk.
async function transact(mode, work) {
  const transaction = database.transaction(["pieces", "notes"], mode, { durability: "strict" });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the save was canceled"));
  });
  const worked = work(transaction.objectStore("pieces"), transaction.objectStore("notes"));
  worked.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([worked, committed]))[0];
}

// A tab that was asleep when another took over must not write what it remembers.
async function write(work) {
  if (!isClaimed) await claim();
  await transact("readwrite", async (pieces, notes) => {
    if (await resultOf(notes.get("tab")) !== THIS_TAB) throw new Error("another tab has taken over");
    await work(pieces, notes);
  });
}

async function claim() {
  await transact("readwrite", async (_, notes) => notes.put(THIS_TAB, "tab"));
  isClaimed = true;
}

export async function open() {
  const request = indexedDB.open(`hmb ${HOME}`);
  request.onupgradeneeded = () => ["pieces", "notes"].forEach((name) => request.result.createObjectStore(name));
  database = await resultOf(request);
  // If the storage is too full even for this, the leagues can still be read and downloaded.
  await claim().catch(() => {});
}

export const note = (key) => transact("readonly", (_, notes) => resultOf(notes.get(key)));
export const setNotes = (values) => write(async (_, notes) => {
  for (const [key, value] of Object.entries(values)) notes.put(value, key);
});

export const fileNames = () => transact("readonly", async (pieces) => {
  return (await resultOf(pieces.getAllKeys())).filter(([, number]) => number === 0).map(([name]) => name);
});

// Returns a file's pieces, and the counts as of that moment.
export const read = (name) => transact("readonly", async (pieces, notes) => ({
  pieces: await resultOf(pieces.getAll(piecesFrom(name, 0))),
  counts: await resultOf(notes.get("counts")) ?? NO_COUNTS,
}));

// Stores a list of what `InBrowserServer.changes` returned.
export const save = (list) => write(async (pieces, notes) => {
  const counts = { ...await resultOf(notes.get("counts")) ?? NO_COUNTS };
  for (const { files, changes, games } of list) {
    for (const file of files) {
      pieces.delete(piecesFrom(file.name, file.count));
      for (const [number, bytes] of file.pieces) pieces.put(bytes, [file.name, number]);
    }
    counts.changes += changes;
    counts.games += games;
  }
  notes.put(counts, "counts");
});
