// Replays a finished game. Each step is an ordinary link, which this script follows without leaving the page.
"use strict";

(() => {
  const AUTOPLAY_MS = 2600;
  const byId = (id) => document.getElementById(id);
  let autoplay = null, isStepping = false;

  async function step(link) {
    if (isStepping) return;
    isStepping = true;
    history.replaceState(null, "", link.href);
    try {
      await hmb.refresh();
    } catch {
      setAutoplay(false);
    } finally {
      isStepping = false;
    }
  }

  function setAutoplay(isOn) {
    clearTimeout(autoplay);
    const button = byId("autoplay"), wait = hmb.liveGame.rolls().length ? AUTOPLAY_MS : AUTOPLAY_MS / 3;
    autoplay = isOn && button ? setTimeout(() => step(byId("roll")), wait) : null;
    if (button) button.textContent = autoplay ? "Pause" : "Play by itself";
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-step]");
    if (link) {
      event.preventDefault();
      step(link);
    }
    if (event.target.id === "autoplay") setAutoplay(!autoplay);
  });

  document.addEventListener("keydown", (event) => {
    if (!hmb.liveGame.isGameKey(event)) return;
    if (event.key === " " && !event.target.matches("button, summary")) {
      event.preventDefault();
      if (!event.repeat) byId("roll")?.click();
    } else if (event.key === "Backspace" && !event.repeat) {
      byId("back")?.click();
    }
  });

  document.addEventListener("hmb:swapped", () => setAutoplay(autoplay !== null));
  if (location.hash === "#playing") setAutoplay(true);
})();
