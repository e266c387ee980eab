// Shows the players that fit while the search is being typed. Without this script, the form's button does the same.
"use strict";

(() => {
  const PAUSE_MS = 120;
  let latestSearch = 0;

  async function search(form) {
    const thisSearch = ++latestSearch;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (thisSearch !== latestSearch) return;
    const address = `${form.action}?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;
    const text = await fetch(address).then((answer) => answer.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(text, "text/html");
    const count = fresh.getElementById("found-count"), players = fresh.getElementById("found-players");
    if (thisSearch !== latestSearch || !players) return;
    document.dispatchEvent(new CustomEvent("hmb:fetched", { detail: { page: fresh } }));
    if (document.querySelector(".all-columns[open]")) players.querySelector(".all-columns")?.setAttribute("open", "");
    // The count keeps its element, so that a screen reader announces it.
    Object.assign(document.getElementById("found-count"), { className: count.className, textContent: count.textContent });
    document.getElementById("found-players").replaceWith(players);
    history.replaceState(history.state, "", address);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form?.id === "player-search") search(target.form);
  });
})();
