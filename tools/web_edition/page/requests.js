// Answers the requests that the service worker passes on, and fits jobs and backups in between them.
import { PAGES, element, showCover, showTrouble } from "./page.js";
import * as python from "./python.js";

const IDLE_MS = 10_000, SHORT_JOB_MS = 300;
let job; // {key, percent} of the job that is running
let backupTimer, hasBackupFailed = false;

const json = (value) => ({ status: 200, headers: [["Content-Type", "application/json"]], body: new TextEncoder().encode(JSON.stringify(value)) });

// A job starts when its page first asks how far it is. Python is then busy, so the answer comes from here.
function runJob(key) {
  const running = job = { key, percent: 0 };
  Atomics.store(python.giveWay, 0, 0);
  return python.call(["runJob", key], { onPercent: (percent) => { running.percent = percent; } })
    .catch((error) => {
      showTrouble(error.message);
      element("frame").src = PAGES; // the job's own page would start it again
    })
    .finally(() => { job = job === running ? undefined : job; });
}

function backUpWhenIdle() {
  clearTimeout(backupTimer);
  if (hasBackupFailed) return; // where room is short, it is better spent on play
  backupTimer = setTimeout(() => python.call(["backUpIfDue"], { isQuiet: true, mustFit: true }).catch(() => {
    hasBackupFailed = true;
    showTrouble("hmb could not make its backup, perhaps for lack of room in this browser. Download a copy from Your file.");
  }), IDLE_MS);
}

// The frame's first address may be a download, or may fail. It then has no page to stay on.
function leaveEmptyFrame(request, { status, headers }) {
  const isPage = status !== 204 && !headers.some(([name, value]) => name === "Content-Disposition" && value.startsWith("attachment"));
  if (isPage || !request.isNavigation || element("cover").hidden) return;
  if (request.url === PAGES) showCover("failed");
  else setTimeout(() => { element("frame").src = PAGES; }, 1000);
}

async function askPython(request) {
  try {
    return await python.call(["answer", request]);
  } catch (error) {
    showTrouble(request.method === "POST" ? error.message : "That page was not opened. Everything that you did before it is saved.");
    // With no content, the browser stays on the page that it has, with everything that was typed.
    return { status: request.isNavigation ? 204 : 503, headers: [] };
  }
}

async function answer(request) {
  const path = new URL(request.url).pathname, jobKey = path.match(/\/app\/jobs\/([\w-]+)$/)?.[1];
  if (jobKey) {
    if (!job) await Promise.race([runJob(jobKey), new Promise((resolve) => setTimeout(resolve, SHORT_JOB_MS))]);
    if (job) return json({ percent: job.key === jobKey ? job.percent : 0, finished: false });
  } else if (!/[/-]marker$/.test(path)) { // a poll is no sign that the user is waiting
    Atomics.store(python.giveWay, 0, 1);
    backUpWhenIdle();
  }
  const answered = await askPython(request);
  leaveEmptyFrame(request, answered);
  return answered;
}

export async function start(showStep) {
  const onPercent = (percent) => showStep(percent < 50 ? "Starting…" : "Opening your leagues…", percent / 100);
  onPercent(10);
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => port.postMessage(await answer(data));
  await python.call(null, { onPercent, isQuiet: true });
  onPercent(90);
}
