// Keeps the leagues outside the browser too: in a file that the user chooses, or in a copy that they download.
import * as python from "./python.js";
import * as storage from "./storage.js";

export const canChoose = "showSaveFilePicker" in window;
const KINDS = [{ description: "hmb leagues", accept: { "application/vnd.sqlite3": [".db"] } }];
const WRITING = { mode: "readwrite" };
let turn = Promise.resolve();

// Runs work on the user's file after any that is under way.
function inTurn(work) {
  const result = turn.then(work);
  turn = result.catch(() => {});
  return result;
}

// Choosing a file that exists empties it, so the name that is offered must never be that of an earlier file.
function newName() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  return `hmb-${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(":", "")}.db`;
}

const hashOf = async (blob) => new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer())).join();

// Writes the leagues to the user's file if it is behind, and returns {name, state}. The state is one of "none",
// "saved", "not allowed", "changed elsewhere" and "failed". A file that something else has changed is never written.
export const update = () => inTurn(async () => {
  const { handle, modified, hash } = await storage.note("file") ?? {};
  if (!handle) return { state: "none" };
  const report = (state) => ({ name: handle.name, state });
  try {
    if (await handle.queryPermission(WRITING) !== "granted") return report("not allowed");
    const file = await handle.getFile(), copied = await storage.note("copied");
    const { pieces, counts } = await storage.read(storage.DATABASE);
    if (file.lastModified === modified && file.size && copied?.changes === counts.changes && copied.isInFile) return report("saved");
    if (file.lastModified !== modified && file.size && await hashOf(file) !== hash) return report("changed elsewhere");
    // The hash is noted first, so that after a crash the file is still known as hmb's own work.
    const content = new Blob(pieces), written = { handle, hash: await hashOf(content) };
    await storage.setNotes({ file: { ...written, modified: file.lastModified } });
    const writer = await handle.createWritable(); // the browser swaps the new content in when this is closed
    await writer.write(content);
    await writer.close();
    await storage.setNotes({ file: { ...written, modified: (await handle.getFile()).lastModified }, copied: { ...counts, isInFile: true } });
    return report("saved");
  } catch {
    return report("failed");
  }
});

export async function makeNew() {
  const handle = await showSaveFilePicker({ suggestedName: newName(), types: KINDS, startIn: "documents" });
  await inTurn(() => storage.setNotes({ file: { handle } }));
}

export async function allow() {
  await (await storage.note("file")).handle.requestPermission(WRITING);
}

// Asks for a file to open, and returns {file, handle}. The handle is missing where the browser cannot write to it.
export async function pick(input) {
  if (canChoose) {
    const [handle] = await showOpenFilePicker({ startIn: "documents" });
    return { handle, file: await handle.getFile() };
  }
  input.value = "";
  input.click();
  await new Promise((resolve) => { input.onchange = resolve; });
  return { file: input.files[0] };
}

export async function chosenFile() {
  const { handle } = await storage.note("file");
  return { handle, file: await handle.getFile() };
}

// Uses a file's leagues in place of those in this browser, and keeps them in that file from now on.
export const open = ({ file, handle }) => inTurn(async () => {
  // Forget the earlier file first. If the browser closed half way, that file would get the new leagues.
  const earlier = await storage.note("file"), hash = await hashOf(file);
  await storage.setNotes({ file: undefined });
  try {
    const refusal = await python.call(["openFile", file.name, await file.arrayBuffer()]);
    if (refusal) throw new Error(refusal);
  } catch (error) {
    await storage.setNotes({ file: earlier });
    throw error;
  }
  const counts = await storage.note("counts");
  await storage.setNotes({ file: handle && { handle, modified: file.lastModified, hash }, copied: { ...counts, isInFile: true } });
});

export async function download(name = storage.DATABASE) {
  const { pieces, counts } = await storage.read(name), isCurrent = name === storage.DATABASE;
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/vnd.sqlite3" }));
  Object.assign(document.createElement("a"), { href, download: isCurrent ? newName() : name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // With a full storage the note fails, but the copy has been made.
  if (isCurrent) await storage.setNotes({ copied: counts }).catch(() => {});
}
