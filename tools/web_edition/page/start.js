// Starts the web edition: installs it, makes this the one tab in use, and shows hmb's pages in a frame.
//
// The pages are in a frame because Python runs in a worker of this page, which must outlive each of them.
import { HOME, PAGES, element, showCover } from "./page.js";
import * as requests from "./requests.js";
import * as safety from "./safety.js";
import * as storage from "./storage.js";

const RELOADED = `hmb reloaded ${HOME}`;

function showStep(text, share) {
  element("start-step").textContent = text;
  if (share === undefined) element("start-progress").removeAttribute("value");
  else element("start-progress").value = share;
}

// Waits until the service worker has the program, and reloads so that it serves this page too.
async function install() {
  if (sessionStorage.getItem(RELOADED)) {
    sessionStorage.removeItem(RELOADED);
    return showCover("unsupported");
  }
  const downloading = "Downloading hmb. After this visit it works offline.";
  showStep(downloading);
  new BroadcastChannel(HOME).onmessage = ({ data }) => showStep(downloading, data);
  const registration = await navigator.serviceWorker.register("service_worker.js", { updateViaCache: "none" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("hmb could not be downloaded. Check your connection, and that this device has room.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  sessionStorage.setItem(RELOADED, "yes");
  location.reload();
}

// Holds the lock until this tab closes or another takes it. `options` says how to ask for it.
function takeLock(options) {
  return new Promise((resolve) => {
    let isHeld = false;
    navigator.locks.request(HOME, options, () => {
      isHeld = true;
      resolve(true);
      return new Promise(() => {});
    }).catch(() => (isHeld ? location.reload() : resolve(false)));
  });
}

async function becomeTheTabInUse() {
  // After a reload, the page that was here may hold the lock for a moment longer.
  if (await takeLock({ signal: AbortSignal.timeout(500) })) return;
  showCover("elsewhere");
  await new Promise((resolve) => { element("use-here").onclick = resolve; });
  await takeLock({ steal: true });
  showCover("starting");
}

function addressInFrame() {
  const url = new URL(PAGES + location.hash.slice(1)).href;
  return url.startsWith(PAGES) ? url : PAGES;
}

// Keeps this page's address and title the same as the frame's, for bookmarks and reloads.
function follow(frame) {
  const { href } = frame.contentWindow.location;
  if (href.startsWith(PAGES)) history.replaceState(null, "", href === PAGES ? HOME : `#${href.slice(PAGES.length)}`);
  document.title = frame.contentDocument.title;
  safety.notePause(!frame.contentDocument.getElementById("roll"));
}

async function showFrame() {
  const frame = Object.assign(document.createElement("iframe"), { id: "frame", name: "hmb", title: "hmb", src: addressInFrame() });
  frame.addEventListener("load", () => {
    frame.contentDocument.addEventListener("hmb:swapped", () => follow(frame));
    follow(frame);
    frame.contentWindow.focus();
  });
  addEventListener("hashchange", () => {
    if (frame.contentWindow.location.href !== addressInFrame()) frame.contentWindow.location.replace(addressInFrame());
  });
  element("stage").append(frame);
  await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  element("cover").hidden = true;
}

async function start() {
  if (!navigator.serviceWorker.controller) return install();
  sessionStorage.removeItem(RELOADED);
  await becomeTheTabInUse();
  await storage.open();
  await safety.start();
  await requests.start(showStep);
  await showFrame();
  navigator.serviceWorker.controller.postMessage("fetch the rest");
  // This fails offline, and the next visit tries again.
  (await navigator.serviceWorker.ready).update().catch(() => {});
}

element("try-again").onclick = () => location.reload();
start().catch((error) => {
  showCover(error.name === "SecurityError" ? "unsupported" : "failed");
  element("failure").textContent = error.name === "Error" ? error.message : `hmb could not start (${error.message}).`;
});
