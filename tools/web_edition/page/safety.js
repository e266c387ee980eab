// Shows how safe the leagues are, in the bar under the pages, and asks for a file or a copy when one is needed.
import * as ownFile from "./own_file.js";
import { PAGES, element, showTrouble } from "./page.js";
import * as python from "./python.js";
import * as storage from "./storage.js";

const WRITE_DELAY_MS = 400;
// A visit's first question comes after a game or a few picks. The next comes about three rolled games later.
const FIRST_QUESTION = { changes: 10, games: 1 }, NEXT_QUESTION = { changes: 60, games: 100 };
const RISK = "A browser can clear its storage without asking.";
let file = { state: "none" }, counts = storage.NO_COUNTS, copied = storage.NO_COUNTS, hasLeagues = false;
let isAtPause = true, writeTimer;
let putOffAt; // the counts when the user last answered, in this visit

const gamesAtRisk = () => counts.games - copied.games;
const isAtRisk = () => counts.changes > copied.changes;

const hasPlayed = (amount, since) => counts.changes - since.changes >= amount.changes || counts.games - since.games >= amount.games;
const isFileLost = () => ["failed", "changed elsewhere"].includes(file.state);

function risk() {
  const games = gamesAtRisk();
  if (!games) return "Your latest changes are only in this browser.";
  return `${games.toLocaleString("en-US")} ${games === 1 ? "game is" : "games are"} only in this browser.`;
}

function summary() {
  if (file.state === "saved") return isAtRisk() ? `Saving to ${file.name}…` : `Saved in ${file.name}.`;
  if (isAtRisk()) return risk();
  if (isFileLost()) return `Not saving to ${file.name}.`;
  if (!hasLeagues) return "No leagues in this browser yet.";
  // A page cannot know whether a download arrived.
  return copied.isInFile ? "Your file has everything." : "Nothing has changed since your last download.";
}

// Returns the question to ask now and its answers, best first, or nothing.
function question() {
  const isPutOff = putOffAt && !hasPlayed(NEXT_QUESTION, putOffAt);
  if (file.state === "changed elsewhere") {
    return [`${file.name} was changed outside this browser, so hmb is not saving to it. Use the leagues in that file, or make a new file for the ones here.`, "useFile", "makeNew"];
  }
  if (file.state === "saved" || isPutOff) return undefined;
  if (file.state === "not allowed") return [`hmb needs your permission to go on saving to ${file.name}.`, "allow", "later"];
  if (file.state === "failed") return [`hmb could not save to ${file.name}. It may have been moved, or its disk may be full.`, "makeNew", "download", "later"];
  if (!hasLeagues) {
    return ownFile.canChoose
      ? [`${RISK} So hmb keeps your leagues in a file too. Make a new one, or if you have played before, open yours.`, "makeNew", "open", "later"]
      : ["Have you played before? Open your file to bring your leagues here.", "open", "later"];
  }
  if (!isAtPause || !hasPlayed(FIRST_QUESTION, copied)) return undefined;
  return [`This is a good moment to keep a copy. ${RISK}`, ...(ownFile.canChoose ? ["makeNew"] : []), "download", "later"];
}

function show() {
  const [text = "", ...answers] = question() ?? [];
  element("safety-text").textContent = summary();
  element("safety").classList.toggle("at-risk", isFileLost() || (isAtRisk() && file.state !== "saved"));
  element("question").hidden = !text;
  element("question-text").textContent = text;
  for (const button of element("answers").children) {
    button.hidden = !answers.includes(button.dataset.do);
    button.classList.toggle("primary", button.dataset.do === answers[0]);
  }
}

async function readCounts() {
  [counts = storage.NO_COUNTS, copied = storage.NO_COUNTS] = await Promise.all([storage.note("counts"), storage.note("copied")]);
  hasLeagues = counts.changes > 0;
  element("rescue").hidden = !hasLeagues;
  show();
}

async function update() {
  file = await ownFile.update();
  await readCounts();
}

async function open(picked) {
  const { name } = picked.file, warning = [
    `Use the leagues in ${name} in place of the ones in this browser? Those will be kept under Backups.`,
    isAtRisk() && risk(),
    picked.handle && `From now on, hmb will save your play to ${name}.`,
  ];
  if (hasLeagues && !confirm(warning.filter(Boolean).join(" "))) return;
  await ownFile.open(picked);
  if (element("frame")) element("frame").src = PAGES;
}

const actions = {
  makeNew: ownFile.makeNew,
  allow: ownFile.allow,
  useFile: async () => open(await ownFile.chosenFile()),
  open: async () => open(await ownFile.pick(element("file-input"))),
  download: () => { putOffAt = counts; return ownFile.download(); },
  later: () => { putOffAt = counts; },
};

async function act(work) {
  element("file-dialog").close();
  showTrouble("");
  try {
    await work();
  } catch (error) {
    if (error.name !== "AbortError") showTrouble(error.message); // that one means that the user canceled a dialog
  }
  await update();
}

function oldCopyItem(name) {
  const item = element("old-copy").content.cloneNode(true), [download, remove] = item.querySelectorAll("button");
  item.querySelector("span").textContent = name;
  download.onclick = () => act(() => ownFile.download(name));
  remove.onclick = () => confirm(`Remove ${name} for good?`) && act(() => python.call(["removeFile", name]));
  return item;
}

async function showDialog() {
  const dialog = element("file-dialog"), isKept = await navigator.storage.persisted();
  const storageRisk = isKept ? "This browser has agreed to keep its storage, unless you clear it." : RISK;
  element("file-explanation").textContent = file.state === "saved"
    ? `Every change is saved in this browser and in ${file.name}. If the browser's data is ever cleared, open that file.`
    : `Every change is saved in this browser. ${storageRisk} ${summary()}`;
  dialog.querySelector("[data-do=makeNew]").hidden = !ownFile.canChoose;
  dialog.querySelector("[data-do=download]").hidden = !hasLeagues;
  const oldCopies = (await storage.fileNames()).filter((name) => name !== storage.DATABASE && !name.includes("/"));
  element("old-copies").hidden = !oldCopies.length;
  element("old-copies").querySelector("ul").replaceChildren(...oldCopies.map(oldCopyItem));
  dialog.showModal();
}

// Says whether the user is between games, which is when a question does not interrupt.
export function notePause(isPause) {
  isAtPause = isPause;
  show();
}

export async function start() {
  for (const button of document.querySelectorAll("[data-do]")) button.onclick = () => act(actions[button.dataset.do]);
  element("your-file").onclick = showDialog;
  python.events.addEventListener("saved", () => navigator.storage.persist(), { once: true });
  python.events.addEventListener("saved", () => {
    readCounts();
    clearTimeout(writeTimer);
    writeTimer = setTimeout(update, WRITE_DELAY_MS); // the page that confirms the change goes first
  });
  addEventListener("beforeunload", (event) => {
    if (file.state === "saved" && isAtRisk()) event.preventDefault(); // the file is a moment behind
  });
  // The user may have had the file open in the installed edition meanwhile.
  document.addEventListener("visibilitychange", update);
  await update();
  element("bar").hidden = false;
}
