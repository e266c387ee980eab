// Answers the requests that the service worker passes on, and fits jobs and backups in between them.
import { PAGES, element, showTrouble } from "./page.js";
import * as python from "./python.js";

const IDLE_MS = 10_000;
let job; // {key, percent} of the job that is running
let backupTimer;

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
  backupTimer = setTimeout(() => python.call(["backUpIfDue"], { isQuiet: true }).catch((error) => showTrouble(error.message)), IDLE_MS);
}

async function answer(request) {
  const path = new URL(request.url).pathname, jobKey = path.match(/\/app\/jobs\/([\w-]+)$/)?.[1];
  if (jobKey) {
    const finished = job ? undefined : runJob(jobKey);
    await Promise.race([finished ?? new Promise(() => {}), new Promise((resolve) => setTimeout(resolve, 300))]);
    if (job) return json({ percent: job.key === jobKey ? job.percent : 0, finished: false });
  } else if (!path.endsWith("/marker")) {
    Atomics.store(python.giveWay, 0, 1);
    backUpWhenIdle();
  }
  try {
    return await python.call(["answer", request]);
  } catch (error) {
    showTrouble(error.message);
    // With no content, the browser stays on the page that it has, with everything that was typed.
    return { status: request.isNavigation ? 204 : 503, headers: [] };
  }
}

export async function start(showStep) {
  const onPercent = (percent) => showStep(percent < 50 ? "Starting…" : "Opening your leagues…", percent / 100);
  onPercent(10);
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => port.postMessage(await answer(data));
  await python.call(null, { onPercent, isQuiet: true });
  onPercent(90);
}
