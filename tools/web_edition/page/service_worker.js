// Serves the program's files from a cache, so that it works offline, and passes requests for pages to the open tab.
//
// It holds no state, because the browser stops it whenever it is idle. It never calls skipWaiting, so a new version
// takes over only when every tab has closed.
"use strict";

importScripts("files.js"); // defines VERSION, and FILES: {name: {integrity, size, isLater}}

const HOME = registration.scope, PAGES = `${HOME}app/`;
const CACHE = `hmb ${HOME} ${VERSION}`;
// These let the page share memory with its worker, which is how a long job learns that it should give way.
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const TYPES = {
  html: "text/html", css: "text/css", js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm",
  svg: "image/svg+xml", png: "image/png", woff2: "font/woff2", webmanifest: "application/manifest+json",
};

// Returns one of this version's files. A file of any other version fails its hash, and is not stored.
async function file(name) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(HOME + name);
  if (cached) return cached;
  const fetched = await fetch(HOME + name, { integrity: FILES[name].integrity, cache: "no-cache" });
  const headers = { ...ISOLATION, "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" };
  const response = new Response(await fetched.blob(), { headers });
  await cache.put(HOME + name, response.clone());
  return response;
}

async function install() {
  // A first visit gets the large libraries after its first page. An update is fetched whole, or not at all.
  const names = Object.keys(FILES).filter((name) => registration.active || !FILES[name].isLater);
  const total = names.reduce((sum, name) => sum + FILES[name].size, 0), progress = new BroadcastChannel(HOME);
  let done = 0;
  try {
    await Promise.all(names.map(async (name) => {
      await file(name);
      progress.postMessage((done += FILES[name].size) / total);
    }));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

async function deleteOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`hmb ${HOME} `) && name !== CACHE) await caches.delete(name);
  }
}

// Sends a request to every tab of hmb. Only the one that is in use answers.
async function askTheTabInUse(request) {
  const { method, url } = request, headers = [...request.headers, ["Referer", request.referrer]];
  const message = { method, url, headers, body: await request.arrayBuffer(), isNavigation: request.mode === "navigate" };
  const tabs = (await clients.matchAll()).filter((client) => !client.url.startsWith(PAGES));
  return new Promise((resolve) => {
    for (const tab of tabs) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      tab.postMessage(message, [port2]);
    }
  });
}

const isInUse = async () => (await navigator.locks.query()).held.some((lock) => lock.name === HOME);

async function page(request) {
  // Only a file that hmb has made opens in a tab by itself. Any other page belongs in the frame.
  const address = request.url.slice(PAGES.length), isMadeFile = /(^|\/)files\/[\w-]+(\?|$)/.test(address);
  if (request.destination === "document" && !(isMadeFile && await isInUse())) return Response.redirect(`${HOME}#${address}`, 303);
  const answer = await askTheTabInUse(request);
  const response = new Response(answer.body?.length ? answer.body : null, {
    status: answer.status, headers: [...answer.headers, ...Object.entries(ISOLATION)],
  });
  const location = response.headers.get("Location");
  if (location) response.headers.set("Location", new URL(location, request.url));
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(deleteOtherVersions()));
addEventListener("message", (event) => {
  event.waitUntil(Promise.allSettled(Object.keys(FILES).filter((name) => FILES[name].isLater).map(file)));
});
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0], name = url.slice(HOME.length) || "index.html";
  if (url.startsWith(HOME) && Object.hasOwn(FILES, name)) event.respondWith(file(name));
  else if (url.startsWith(PAGES)) event.respondWith(page(event.request));
});
