// Handles dice entry. The forms work without this script; it adds keys and taps, and posts without leaving the page.
//
// Every key and tap is an *input*, which joins a queue. Inputs are taken strictly in order, each against the game as
// the server last showed it, so a slow connection gives the same rolls as a fast one. Inputs make up a *move*:
// a roll, a step back or a finish. One move is sent at a time. It counts as stored only when the page's rolls show it.
// A move that is not stored stops the queue until the user decides what to do with it.
"use strict";

(() => {
  const OWN_DICE = "hmb-own-dice", BRIEF_NOTE_MS = 2500;
  const byId = (id) => document.getElementById(id);
  const { rolls, isGameKey, announce } = hmb.liveGame;

  // An input is one of:
  //   { kind: "face", face, die }  a face from 1 to 6; `die` is "red" or "white" if it was tapped, and absent if typed
  //   { kind: "wrong", key }       a key that no die shows
  //   { kind: "back" }             Backspace or Step back
  //   { kind: "computer" }         the computer's roll
  //   { kind: "finish" }
  // A move is { kind: "own", roll } or one of the last three. Sending adds `before`, the game's rolls at that time.
  const state = {
    queue: [], // inputs that wait for the move before them
    red: null, // the first half of a roll
    sending: null, // the move that is on its way
    failed: null, // the move that was not stored, with `why`
    note: "", // why the last input was not used
    skipped: null, // the failed roll that the user skipped
    withdrawn: null, // an unanswered roll that the user took back; it may still prove to be stored
    turnedUp: null, // an unanswered roll that proved to be stored while the user was halfway through the next
    usesOwnDice: Boolean(byId("own-dice")?.open) || usedOwnDiceLast(),
    isAskingToFinish: false,
  };

  // The choice of dice is remembered between games, or a Space pressed out of habit would make the computer roll.
  function usedOwnDiceLast() {
    try {
      return sessionStorage.getItem(OWN_DICE) === "true";
    } catch {
      return false; // the browser forbids storage
    }
  }

  function chooseDice(usesOwnDice) {
    state.usesOwnDice = usesOwnDice;
    try {
      sessionStorage.setItem(OWN_DICE, usesOwnDice);
    } catch { /* the choice then lasts for this game */ }
  }

  const isOver = () => Boolean(document.querySelector(".tray.over"));
  const needsOneDie = () => document.querySelectorAll(".faces").length === 1;
  const isUsingOwnDice = () => state.usesOwnDice && Boolean(byId("own-dice"));

  // Taking inputs

  function addInput(input) {
    const isAboutOwnDice = !["computer", "finish"].includes(input.kind);
    // The computer's dice are never queued: they would land on a game that the user has not seen yet.
    if (!isAboutOwnDice && (state.sending || state.queue.length)) return;
    Object.assign(state, { note: "", isAskingToFinish: false });
    // If nothing waits behind a failed move, the user is between two rolls, and their next input replaces that move.
    // Otherwise they may be in the middle of a roll, and dropping anything would pair the wrong faces.
    // A roll never replaces a failed step back, because it would land on top of the roll that it was meant to correct.
    const failed = state.queue.length ? null : state.failed;
    if (failed && !(failed.kind === "back" && ["face", "wrong"].includes(input.kind))) {
      state.failed = null;
      if (failed.kind === "own" && input.kind === "back") return withdraw(failed);
      if (failed.kind === "own") state.skipped = failed;
    }
    state.queue.push(input);
    processQueue();
  }

  function withdraw(move) {
    if (move.kind === "own" && move.isUnanswered) state.withdrawn = move;
    processQueue();
  }

  // Takes back a withdrawn roll that was stored after all. Any roll that it blocked is then sent again.
  function takeBackWithdrawn() {
    const { withdrawn, failed } = state;
    if (!withdrawn || state.sending || rolls().join() !== [...withdrawn.before, withdrawn.roll].join()) return;
    if (failed?.kind === "own") state.queue.unshift({ kind: "own", roll: failed.roll });
    Object.assign(state, { withdrawn: null, failed: null });
    send({ kind: "back" });
  }

  function processQueue() {
    takeBackWithdrawn();
    while (state.queue.length && !state.sending && !state.failed) {
      const move = applyInput(state.queue.shift());
      if (move) send(move);
    }
    render();
  }

  // Applies one input, and returns the move that it completes, if any.
  function applyInput(input) {
    if (input.kind === "face") return applyFace(input);
    const hadHalfARoll = state.red !== null;
    Object.assign(state, { red: null, turnedUp: null });
    if (input.kind === "wrong") return refuse(`No die shows “${input.key}”. Enter the whole roll again.`);
    if (input.kind === "back" && (hadHalfARoll || !rolls().length || !byId("back"))) return null;
    return input;
  }

  function applyFace({ face, die }) {
    if (!byId("own-dice")) {
      const unused = describeInputs([{ kind: "face", face }, ...state.queue.splice(0)]);
      return refuse(`${isOver() ? "The game is over" : "This table takes no dice now"}, so ${unused} was not used.`);
    }
    // Each roll begins with the red die, so a second tap on the white one can never start the next.
    if (die === "white" && state.red === null) return refuse("Tap the red die first, then the white one.");
    const isSecondDie = state.red !== null && die !== "red";
    if (!isSecondDie && !needsOneDie()) {
      state.red = face;
      return null;
    }
    const roll = isSecondDie ? state.red + face : face;
    const isRepeat = state.turnedUp?.roll === roll;
    Object.assign(state, { red: null, turnedUp: null });
    return isRepeat ? refuse(`Your ${roll} was saved after all, so it was not saved again.`) : { kind: "own", roll };
  }

  function refuse(why) {
    state.note = why;
    announce(why);
    return null;
  }

  function noteBriefly(text) {
    refuse(text);
    setTimeout(() => {
      if (state.note === text) state.note = "";
      render();
    }, BRIEF_NOTE_MS);
  }

  // Sending moves

  async function send(move) {
    state.sending = move = { ...move, before: rolls() };
    const why = await post(move);
    state.sending = null;
    if (isStored(move)) {
      state.withdrawn = null;
      const wasRefused = why && !why.isUnanswered;
      if (wasRefused && move.kind === "computer") noteBriefly("Someone else rolled first.");
      else if (wasRefused && move.kind !== "own") refuse(why.text);
    } else {
      state.failed = { ...move, why: why?.text ?? "The game has changed meanwhile.", isUnanswered: why?.isUnanswered };
      announce(describeFailure(state.failed));
    }
    processQueue();
  }

  // Posts a move, and returns the server's refusal, or null. Each form carries the marker of the game
  // as it was shown, so a request that arrives late or twice stores nothing.
  async function post(move) {
    const button = document.querySelector({ own: "#own-dice button", computer: "#roll", back: "#back", finish: "#finish" }[move.kind]);
    if (!button) return { text: "The game does not allow that any more." };
    const data = new FormData(button.form);
    if (move.kind === "own") data.set("roll", move.roll);
    try {
      const errors = await hmb.send(button.getAttribute("formaction") ?? button.form.getAttribute("action"), data);
      return errors ? { text: errors } : null;
    } catch (error) {
      return { text: error.message, isUnanswered: true };
    }
  }

  function isStored({ kind, roll, before }) {
    const now = rolls(), startsWith = (list, start) => start.every((one, at) => one === list[at]);
    if (kind === "own") return startsWith(now, [...before, roll]);
    if (kind === "back") return now.length < before.length && startsWith(before, now);
    return kind === "finish" ? isOver() : now.length > before.length;
  }

  function sendAgain() {
    const move = state.failed;
    state.failed = null;
    send(move);
    render();
  }

  function discard() {
    const { failed } = state;
    Object.assign(state, failed ? { failed: null, queue: [], red: null } : { skipped: null, note: "" });
    if (failed) withdraw(failed);
    render();
  }

  // Showing the state

  function describeInputs(inputs) {
    const text = inputs.map(({ face, roll, key }) => face ?? ` ${roll ?? key ?? "⌫"} `).join("");
    return text.replace(/[1-6]{2}/g, "$& ").replace(/ +/g, " ").trim();
  }

  const describeMove = ({ kind, roll }) =>
    ({ own: `Your ${roll}`, computer: "The roll", back: "The step back", finish: "The finish" })[kind];

  function describeFailure(move) {
    const waiting = state.queue.length ? ` Waiting behind it: ${describeInputs(state.queue)}.` : "";
    return `${describeMove(move)} ${move.isUnanswered ? "may not be" : "was not"} saved. ${move.why}${waiting}`;
  }

  function describeState() {
    if (state.failed) return describeFailure(state.failed);
    if (state.sending && state.queue.length) return `${describeMove(state.sending)} is on its way. Next: ${describeInputs(state.queue)}.`;
    const skipped = state.skipped && `Your ${state.skipped.roll} was not saved, and you went on without it.`;
    return [state.note, skipped].filter(Boolean).join(" ");
  }

  // Makes the page match the state. Nothing else here changes what is shown.
  function render() {
    if (!byId("entry")) return;
    const text = describeState(), lastInput = state.queue.at(-1);
    byId("entry").hidden = !text;
    byId("entry").className = `notice entry ${state.failed ? "bad" : state.queue.length ? "" : "warning"}`;
    byId("entry-text").textContent = text;
    byId("entry-choice").hidden = !(state.failed || state.skipped || state.note);
    byId("send-again").hidden = !state.failed;
    byId("discard").textContent = state.failed ? "Discard" : "OK";
    byId("table").ariaBusy = String(Boolean(state.sending));
    if (byId("own-dice")) byId("own-dice").open = state.usesOwnDice;
    if (byId("finish-question")) byId("finish-question").hidden = !state.isAskingToFinish;
    const red = lastInput?.die === "red" ? lastInput.face : state.red;
    for (const radio of document.querySelectorAll(".faces input")) radio.checked = radio.name === "first" && radio.value === red;
  }

  // Listening

  function askToFinish(isAsking) {
    state.isAskingToFinish = isAsking;
    render();
    byId(isAsking ? "finish-no" : "finish").focus();
  }

  function toggleOwnDice() {
    chooseDice(!state.usesOwnDice);
    Object.assign(state, { red: null, note: "" });
    render();
  }

  const BUTTONS = {
    "roll": () => addInput({ kind: "computer" }),
    "back": () => addInput({ kind: "back" }),
    "finish": () => askToFinish(true),
    "finish-no": () => askToFinish(false),
    "finish-yes": () => addInput({ kind: "finish" }),
    "own-dice-toggle": toggleOwnDice,
    "send-again": sendAgain,
    "discard": discard,
  };

  document.addEventListener("click", (event) => {
    const { target } = event, press = BUTTONS[target.closest("button, summary")?.id];
    if (target.matches(".faces input")) {
      addInput({ kind: "face", face: target.value, die: target.name === "first" ? "red" : "white" });
    } else if (press) {
      event.preventDefault();
      press();
    }
  });

  // Returns the input for a key while the user rolls their own dice, or null for a separator.
  function typedInput(key) {
    if (/^[1-6]$/.test(key)) return { kind: "face", face: key };
    return key.length === 1 && !" ,-".includes(key) ? { kind: "wrong", key } : null;
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!isGameKey(event)) return;
    if (target.matches(".faces input") && (key.startsWith("Arrow") || key === "Enter")) {
      event.preventDefault(); // an arrow would choose each face that it passed
    } else if (key === " ") {
      const isForTheButton = target.matches("button, summary") && !target.matches("#roll, #back");
      if (isForTheButton && !(isUsingOwnDice() && target.id === "own-dice-toggle")) return;
      event.preventDefault();
      if (!event.repeat && !isUsingOwnDice()) byId("roll")?.click();
    } else if (key === "Backspace") {
      if (!event.repeat) addInput({ kind: "back" });
    } else if (!event.repeat && (state.usesOwnDice || (byId("own-dice") && /^\d$/.test(key))) && typedInput(key)) {
      chooseDice(true);
      // A space or an Enter after the digits must not press the button that was last clicked.
      if (target.closest("#table")) target.blur();
      addInput(typedInput(key));
    }
  });
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target.matches(".faces input")) event.preventDefault();
  });

  // A move whose response was lost may still have been stored. The next poll shows whether it was.
  document.addEventListener("hmb:swapped", () => {
    if (state.failed?.isUnanswered && isStored(state.failed)) state.failed = null;
    if (state.skipped && isStored(state.skipped)) {
      if (state.red !== null) state.turnedUp = state.skipped;
      state.skipped = null;
    }
    if (isOver()) state.red = null;
    state.note = "";
    processQueue();
  });
  render();
})();
