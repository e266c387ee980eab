// Provides what every live game needs, whether it is being played (dice.js) or replayed (replay.js).
"use strict";

hmb.liveGame = (() => {
  const DOUBLE_TAP_MS = 450, DOUBLE_TAP_PIXELS = 16;
  const byId = (id) => document.getElementById(id);

  // Returns the rolls that the page shows, as strings. They always come from the server.
  const rolls = () => byId("table")?.dataset.rolls.match(/\d+/g) ?? [];

  // Checks whether a key is meant for the game, and not for the browser or a field.
  const isGameKey = ({ ctrlKey, metaKey, altKey, target }) =>
    !(ctrlKey || metaKey || altKey || target.matches("input:not([type=radio]), select, textarea"));

  // The page can change between the two halves of a double tap, and put another button under the second. So the second
  // is dropped here, before any other script or the browser acts on it.
  let lastTap = null;
  window.addEventListener("click", (event) => {
    // A tap on a label is followed by a click on its input, which is part of the same tap.
    if (event.detail === 0 || event.target.matches("input")) return;
    const isSecondHalf = lastTap && event.timeStamp - lastTap.time < DOUBLE_TAP_MS
      && Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PIXELS;
    if (isSecondHalf) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = event.target.closest(".tray") && { time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  }, true);

  // A key that is held down presses a button only once.
  document.addEventListener("keydown", (event) => {
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.closest(".tray")) event.preventDefault();
  });
  // Firefox clicks a focused button when the space bar is released, even if the keydown was prevented.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target.matches("#roll, #back")) event.preventDefault();
  });

  // The page is replaced on each roll, so announcements for screen readers need an element outside it.
  const announcer = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
  document.querySelector("main").append(announcer);
  const announce = (text) => { announcer.textContent = text; };

  // Lists the rolls that another device took back, and those that it made if the dice do not show them all.
  function showWhatWasMissed(before, now) {
    const firstDifference = before.findIndex((roll, at) => roll !== now[at]);
    const unchanged = firstDifference < 0 ? before.length : firstDifference;
    const gone = before.slice(unchanged), added = now.slice(unchanged), news = [];
    if (gone.length) news.push(`Taken back: ${gone.join(", ")}.`);
    if (added.length > 1 || (added.length && gone.length)) news.push(`Just rolled: ${added.join(", ")}.`);
    byId("missed").textContent = news.join(" ");
    byId("missed").hidden = !news.length;
    for (const call of document.querySelectorAll(".call")) call.classList.toggle("fresh", call.dataset.position > unchanged);
  }

  let shown = rolls();
  document.addEventListener("hmb:swapped", ({ detail }) => {
    if (!byId("table")) return;
    const now = rolls();
    if (!detail.stored && !("replay" in byId("table").dataset)) showWhatWasMissed(shown, now);
    if (now.length > shown.length) byId("table").classList.add("rolled");
    if (now.join() !== shown.join()) {
      const parts = document.querySelectorAll("#missed, .reading, .latest, .story h2, #prompt, #turn b");
      announce([...parts].map((part) => part.textContent).join(" "));
    }
    shown = now;
  });

  return { rolls, isGameKey, announce };
})();
