// Keeps a page up to date with its competition. Every page works without this script.
//
// The page polls for a marker. When that changes, #page is fetched and replaced.
// While a form is being filled in, or if the page has a [data-still] element, only some parts are replaced: those
// that have an id and [data-live], and hold no such form.
// A poll's response may also give new texts for elements, by id. That is how scores update without a fetch.
// The document gets an "hmb:fetched" event with the new page before it is shown, and "hmb:swapped" afterwards, so
// other scripts should listen on the document.
"use strict";

window.hmb = (() => {
  const PLAYER_POLL_MS = 1000, ONLOOKER_POLL_MS = 1500, PAGE_POLL_MS = 5000, JOB_POLL_MS = 400, TIMEOUT_MS = 10000;
  const body = document.body;
  const touched = new WeakSet("posted" in body.dataset ? document.forms : []);
  let userRequests = 0; // counts the user's own requests; each one cancels any refresh under way
  let sending = false;

  const toast = (text) => { document.getElementById("toast").textContent = text; };
  const typingIn = (part) => part.contains(document.activeElement)
    && document.activeElement.matches("input:not([type=submit], [type=radio], [type=checkbox]), select, textarea");
  const inUse = (part) => typingIn(part) || [part, ...part.querySelectorAll("form:not([data-stay])")].some((form) => touched.has(form));
  const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  // Replaces an element, preserving its open <details>, its sideways scrolling and the focus.
  function replace(old, fresh) {
    const pairs = (selector) => {
      const before = old.querySelectorAll(selector), after = fresh.querySelectorAll(selector);
      return before.length === after.length ? [...before].map((one, at) => [one, after[at]]) : [];
    };
    const active = old.contains(document.activeElement) ? document.activeElement : null;
    const focusedPair = pairs("a, button, summary").find(([one, replacement]) => one === active && one.textContent === replacement.textContent);
    const scrolled = pairs(".scroll").map(([one, replacement]) => [replacement, one.scrollLeft]);
    for (const [one, replacement] of pairs("details")) replacement.open ||= one.open;
    old.replaceWith(fresh);
    for (const [replacement, left] of scrolled) replacement.scrollLeft = left;
    ((active?.id && document.getElementById(active.id)) || focusedPair?.[1])?.focus({ preventScroll: true });
  }

  function show(fresh, ids, stored) {
    document.dispatchEvent(new CustomEvent("hmb:fetched", { detail: { page: fresh } }));
    for (const id of ids) {
      const old = document.getElementById(id), replacement = fresh.getElementById(id);
      if (old && replacement) replace(old, replacement);
    }
    document.title = fresh.title;
    const colors = document.getElementById("team-colors"), freshColors = fresh.getElementById("team-colors")?.getAttribute("href");
    if (colors && freshColors && colors.getAttribute("href") !== freshColors) colors.href = freshColors;
    // An error page has no poll of its own. The old poll is kept, since the page may come back.
    if (body.dataset.poll) Object.assign(body.dataset, { poll: fresh.body.dataset.poll ?? body.dataset.poll, marker: fresh.body.dataset.marker });
    document.dispatchEvent(new CustomEvent("hmb:swapped", { detail: { stored } }));
  }

  async function refresh() {
    const requestsAtStart = userRequests;
    const response = await fetch(location.href, { headers: { "Hmb-Refresh": "1" }, signal: AbortSignal.timeout(6 * TIMEOUT_MS) });
    if (response.status === 429) return; // what is shown stays until the next poll
    const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
    const fresh = isPage && await parse(response);
    if (!fresh || requestsAtStart !== userRequests) return;
    const page = document.getElementById("page");
    if (!inUse(page) && !page.querySelector("[data-still]") && !("posted" in body.dataset)) {
      if (response.redirected) location.replace(response.url);
      else show(fresh, ["masthead", "page"], false);
      return;
    }
    // After the server restarts, the forms that are not replaced need its new CSRF token.
    const token = fresh.querySelector("[name=csrf_token]")?.value;
    if (token) for (const field of document.getElementsByName("csrf_token")) field.value = token;
    const replaceable = [...document.querySelectorAll("[data-live][id]")].filter((part) => !inUse(part));
    show(fresh, replaceable.map((part) => part.id), false);
  }

  // Posts a form and shows the returned page in place of this one. Returns the text of that page's notices and errors,
  // for the caller to show. If no such page comes back, this one stays, and an error is thrown.
  async function send(action, data) {
    sending = true;
    userRequests += 1;
    try {
      let response, fresh;
      try {
        const headers = { "Hmb-Stay": location.pathname }, signal = AbortSignal.timeout(TIMEOUT_MS);
        response = await fetch(action, { method: "POST", body: data, headers, signal });
        fresh = await parse(response);
      } catch {
        throw new Error("hmb did not answer.");
      }
      if (response.headers.has("Hmb-Go")) {
        location.assign(response.headers.get("Hmb-Go"));
        return "";
      }
      if (!response.ok || !fresh.getElementById("page")) {
        throw new Error(fresh.querySelector("#page .narrow p")?.textContent ?? "hmb did not answer.");
      }
      const errors = [...fresh.querySelectorAll(".notice:is(#notices *, form *) p, .fault")].map((one) => one.textContent);
      for (const one of fresh.querySelectorAll(".notice:is(#notices *, form *), .fault")) one.remove();
      if (response.redirected) history.replaceState(null, "", response.url);
      show(fresh, ["masthead", "notices", "page"], !errors.length);
      return errors.join(" ");
    } finally {
      sending = false;
    }
  }

  async function poll() {
    const job = document.querySelector("[data-job]");
    try {
      if (!document.hidden && !sending) {
        const requestsAtStart = userRequests;
        if (job) {
          const { percent, finished } = await (await fetch(job.dataset.job)).json();
          for (const bar of job.querySelectorAll("progress")) bar.value = percent;
          if (finished) await refresh();
        } else if (body.dataset.poll) {
          const answer = await fetch(body.dataset.poll, { signal: AbortSignal.timeout(TIMEOUT_MS) });
          if (answer.status === 403) return location.reload(); // the link no longer works; the reload says why
          const { marker, gone, texts } = await answer.json();
          for (const [id, text] of Object.entries(texts ?? {})) document.getElementById(id)?.replaceChildren(text);
          toast(gone ? "This league has been renamed or deleted. See My leagues for all the others." : "");
          if (marker && marker !== body.dataset.marker && requestsAtStart === userRequests) await refresh();
        }
      }
    } catch {
      const cause = window.frameElement ? "is busy" : "is not running, or is out of reach"; // the web edition has a frame
      toast(`hmb ${cause}. This page will catch up when it is back.`);
    }
    setTimeout(poll, pollDelay());
  }

  function pollDelay() {
    if (document.querySelector("[data-job]")) return JOB_POLL_MS;
    // A hidden page does not poll, but checks often whether it is visible again.
    if (document.getElementById("roll") || document.hidden) return PLAYER_POLL_MS;
    return document.querySelector("#table, #clock:not(:has(.over))") ? ONLOOKER_POLL_MS : PAGE_POLL_MS;
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form) touched.add(target.form);
    if (target.dataset.mostBytes) {
      const most = Number(target.dataset.mostBytes), size = [...target.files].reduce((sum, file) => sum + file.size, 0);
      target.setCustomValidity(size > most ? `That is more than ${Math.round(most / 2 ** 20)} MB; choose a smaller file.` : "");
      target.reportValidity();
    }
  });
  document.addEventListener("submit", (event) => {
    if (!event.defaultPrevented) userRequests += 1;
  });
  document.addEventListener("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu details[open]")) menu.open = menu.contains(target);
  });
  document.querySelector("[aria-invalid=true]")?.focus();
  setTimeout(poll, pollDelay());

  return { send, refresh, toast };
})();
