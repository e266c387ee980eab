// Narrows a draft's players as a name is typed, and changes the queue without losing the place on the page.
// The board works without this script.
"use strict";

(() => {
  const PAUSE_MS = 150;
  let timer;

  // The name goes into the address, so that the fetch after each pick keeps to it too.
  function search() {
    const text = document.getElementById("q")?.value, shown = document.getElementById("available")?.dataset.text;
    if (text === undefined) return;
    const address = new URL(location.href);
    if (text) address.searchParams.set("q", text);
    else address.searchParams.delete("q");
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    if (text !== shown) hmb.refresh().catch(() => {}); // the poll says so if hmb is out of reach
  }

  function searchSoon() {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  }

  document.addEventListener("input", ({ target }) => target.id === "q" && searchSoon());
  // An older answer may arrive after a newer one.
  document.addEventListener("hmb:swapped", searchSoon);
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.elements.step) return;
    event.preventDefault();
    try {
      hmb.toast(await hmb.send(form.action, new FormData(form)));
    } catch (error) {
      hmb.toast(error.message);
    }
  });
})();
