// The keys and the touch of the table. Every roll is an ordinary form or link, which this only presses.
"use strict";

(() => {
  const DOUBLE_CLICK_MS = 450, AUTOPLAY_MS = 2600;
  const byId = (id) => document.getElementById(id);
  const position = () => Number(byId("table")?.dataset.position);
  const faces = () => [...document.querySelectorAll(".faces:enabled")];
  const rolls = () => byId("table")?.dataset.rolls?.match(/\d+/g) ?? [];
  let shown = position(), lastClick = -Infinity, lastSent = -Infinity, autoplay = null, stepping = false, typedAhead = null;
  let rollsShown = rolls(), halfRoll = null;

  // The page is replaced with each roll, so what a screen reader is to hear needs a place that is not.
  const announcer = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
  document.querySelector("main").append(announcer);

  function choose(input) {
    input.checked = true;
    const isWhole = faces().every((row) => row.querySelector(":checked"));
    halfRoll = isWhole ? null : input;
    if (!isWhole) return false;
    typedAhead ??= [];
    hmb.send(input.form).then((stored) => {
      const digits = stored ? typedAhead : [];
      typedAhead = null;
      digits?.forEach(type);
    });
    return true;
  }

  // Digits typed while a roll is on its way wait for it: to drop one would make tens of the ones that follow.
  function type(digit) {
    const row = faces().find((one) => !one.querySelector(":checked"));
    if (typedAhead) typedAhead.push(digit);
    else if (row) choose(row.querySelector(`[value="${digit}"]`));
  }

  async function step(link) {
    if (stepping) return;
    stepping = true;
    history.replaceState(null, "", link.href);
    try {
      await hmb.refresh();
    } catch {
      setAutoplay(false);
    } finally {
      stepping = false;
    }
  }

  function setAutoplay(on) {
    clearTimeout(autoplay);
    const button = byId("autoplay");
    autoplay = on && button ? setTimeout(() => step(byId("roll")), shown ? AUTOPLAY_MS : AUTOPLAY_MS / 3) : null;
    if (button) button.textContent = autoplay ? "Pause" : "Play by itself";
  }

  // An answer can come between the two halves of a double click, and put a fresh button under the second.
  document.addEventListener("click", (event) => {
    if (!event.target.closest(".tray")) return;
    const face = event.target.closest(".faces:enabled label")?.control, link = event.target.closest("a[data-step]");
    const byHand = event.detail > 0, isEcho = byHand && event.timeStamp - lastClick < DOUBLE_CLICK_MS && lastSent === lastClick;
    if (byHand && !isEcho) lastClick = event.timeStamp;
    if (isEcho || link || (face && byHand)) event.preventDefault();
    if (isEcho) return;
    if (link) step(link);
    if (event.target.id === "autoplay") setAutoplay(!autoplay);
    if (byHand && (face ? choose(face) : link || event.target.closest("button"))) lastSent = lastClick;
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type=radio]), select, textarea")) return;
    const isHeld = event.repeat && target.closest(".tray") && (key === "Enter" || key === " ");
    const isOwnKey = target.matches("button, summary, .faces input") && !target.matches("#roll, #back");
    if (isHeld) {
      event.preventDefault();
    } else if (key === " " && !isOwnKey) {
      event.preventDefault();
      if (!event.repeat) byId("roll")?.click();
    } else if (/^[1-6]$/.test(key) && faces().length && !event.repeat) {
      byId("own-dice").open = true;
      type(key);
    } else if (key === "Backspace" && !event.repeat) {
      const chosen = document.querySelector(".faces :checked");
      halfRoll = null;
      if (chosen) chosen.checked = false;
      else byId("back")?.click();
    }
  });
  // Firefox presses a focused button when the space bar comes up, whatever became of its going down.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target.matches("#roll, #back")) event.preventDefault();
  });
  // Half a roll is not worth holding the page back for: another device's roll must still show.
  window.addEventListener("input", (event) => event.target.closest(".faces") && event.stopPropagation(), true);

  // Another device may roll twice between two looks, or take a roll back.
  function tellWhatWasMissed() {
    const now = rolls(), differs = rollsShown.findIndex((roll, at) => roll !== now[at]);
    const same = differs < 0 ? rollsShown.length : differs, gone = rollsShown.slice(same), added = now.slice(same);
    const news = [gone.length && `Taken back: ${gone.join(", ")}.`, added.length > 1 - !!gone.length && `Just rolled: ${added.join(", ")}.`];
    byId("missed").textContent = news.filter(Boolean).join(" ");
    byId("missed").hidden = !news.some(Boolean);
    for (const call of document.querySelectorAll(".call")) call.classList.toggle("fresh", call.dataset.position > same);
  }

  document.addEventListener("hmb:swapped", ({ detail }) => {
    if (!byId("table")) return;
    if (detail.stored) halfRoll = null;
    else tellWhatWasMissed();
    rollsShown = rolls();
    // With one die to roll, the half that was chosen would be taken for the whole.
    if (halfRoll && byId("table").querySelectorAll(".faces").length === 2) {
      document.querySelector(`.faces [name="${halfRoll.name}"][value="${halfRoll.value}"]`).checked = true;
    }
    if (position() > shown) byId("table").classList.add("rolled");
    if (position() !== shown) {
      const parts = document.querySelectorAll("#missed, .reading, .latest, .story h2, #prompt, #turn b");
      announcer.textContent = [...parts].map((part) => part.textContent).join(" ");
    }
    shown = position();
    setAutoplay(autoplay !== null);
  });
  if (location.hash === "#playing") setAutoplay(true);
})();
