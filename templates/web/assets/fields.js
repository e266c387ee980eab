// Adds rows to tables as they fill up, suggests real teams and players while the user types, and says what the rules
// would make of the chosen season. Forms work without any of these.
"use strict";

(() => {
  const PAUSE_MS = 90, CELLS = "input, select, textarea";
  let list = null, listOwner = null, latestSearch = 0;

  function addRow(box) {
    if (box.children.length >= (box.dataset.most || 50)) return;
    const fresh = box.lastElementChild.cloneNode(true);
    for (const stale of fresh.querySelectorAll(".fault, .found")) stale.remove();
    for (const cell of fresh.querySelectorAll(CELLS)) {
      cell.value = "";
      for (const mark of ["invalid", "describedby", "expanded", "controls", "activedescendant"]) cell.removeAttribute(`aria-${mark}`);
      cell.removeAttribute("role");
      if (cell.ariaLabel) cell.ariaLabel = cell.ariaLabel.replace(/\d+$/, box.children.length + 1);
    }
    fresh.querySelector(".hint")?.replaceChildren("And another");
    box.append(fresh);
  }

  function close() {
    latestSearch += 1;
    if (!list) return;
    listOwner.ariaExpanded = "false";
    listOwner.removeAttribute("aria-activedescendant");
    list.remove();
    list = null;
  }

  // Shows a team's record as placeholders, so that its wins and losses cells stay empty.
  function showRecord(input, record = "") {
    const cells = input.closest(".row-of")?.querySelectorAll("[name$=-wins], [name$=-losses]") ?? [];
    cells.forEach((cell, at) => { cell.placeholder = record.split("-")[at] ?? ""; });
  }

  function choose(input, option) {
    input.value = option.dataset.name;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    if (input.dataset.teamSearch) showRecord(input, option.dataset.record);
    close();
    input.closest(".row-of")?.nextElementSibling?.querySelector("input").focus();
  }

  function highlight(input, option) {
    for (const one of list.children) one.ariaSelected = String(one === option);
    input.setAttribute("aria-activedescendant", option.id);
  }

  // Keeps the name as typed and, in a table, moves on to the wins cell.
  function leaveAsTyped(input) {
    close();
    input.closest(".row-of")?.querySelector(":scope > :nth-child(2) > *").focus();
  }

  async function suggest(input) {
    const { teamSearch, playerSearch } = input.dataset;
    const thisSearch = ++latestSearch;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (thisSearch !== latestSearch) return;
    const found = await fetch(`${teamSearch ?? playerSearch}?like=${encodeURIComponent(input.value)}`).then((answer) => answer.json()).catch(() => []);
    if (thisSearch !== latestSearch) return;
    close();
    if (!found.length || document.activeElement !== input) return;
    list = Object.assign(document.createElement("ul"), { id: "found", className: "found", role: "listbox", ariaLabel: teamSearch ? "Real teams" : "Real players" });
    listOwner = input;
    found.forEach(({ name, record, league, detail }, at) => {
      const option = Object.assign(document.createElement("li"), { id: `found-${at}`, role: "option" });
      Object.assign(option.dataset, { name, record });
      option.append(name, Object.assign(document.createElement("small"), { textContent: detail ?? `${record} · ${league}` }));
      list.append(option);
    });
    list.addEventListener("mousedown", (event) => {
      event.preventDefault(); // the input keeps the focus
      const option = event.target.closest("li");
      if (option) choose(input, option);
    });
    Object.assign(input, { role: "combobox", ariaExpanded: "true", ariaAutoComplete: "list" }).setAttribute("aria-controls", list.id);
    input.after(list);
    // Enter picks only a highlighted team. Without a year, "Wolves" may well be the user's own team.
    if (playerSearch || /\b\d\d(\d\d)?\b/.test(input.value)) highlight(input, list.firstChild);
  }

  async function showOutlooks(select) {
    const season = select.value;
    const outlooks = await fetch(`${select.dataset.outlooks}?season=${encodeURIComponent(season)}`).then((answer) => answer.json()).catch(() => ({}));
    if (season !== select.value) return;
    for (const one of select.form.querySelectorAll("[data-outlook]")) one.textContent = outlooks[one.dataset.outlook] ?? "";
  }

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.outlooks) showOutlooks(target);
    if (target.dataset.teamSearch) showRecord(target);
    if ((target.dataset.teamSearch || target.dataset.playerSearch) && target === document.activeElement) suggest(target);
    const box = target.closest("[data-grows]");
    if (box && [...box.lastElementChild.querySelectorAll(CELLS)].some((cell) => cell.value)) addRow(box);
  });
  // After Back, a browser may restore the chosen season without an event.
  addEventListener("pageshow", () => document.querySelectorAll("[data-outlooks]").forEach(showOutlooks));
  document.addEventListener("hmb:grow", ({ target }) => addRow(target));
  // Even a form with `novalidate` must not send a file that is too large for the server.
  document.addEventListener("submit", (event) => {
    if (![...event.target.querySelectorAll("[data-most-bytes]")].every((file) => file.reportValidity())) event.preventDefault();
  }, true);
  document.addEventListener("focusout", close);
  document.addEventListener("keydown", (event) => {
    if (!list?.isConnected) return;
    const options = [...list.children], at = options.findIndex((one) => one.ariaSelected === "true");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) highlight(event.target, options.at(at < 0 && step < 0 ? -1 : (at + step) % options.length));
    else if (event.key === "Enter" && at >= 0) choose(event.target, options[at]);
    else if (event.key === "Enter") leaveAsTyped(event.target);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
})();
