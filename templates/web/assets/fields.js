// Adds rows to tables as they fill up, suggests real teams while the user types, and says what the rules would make of
// the chosen season. Forms work without any of these.
"use strict";

(() => {
  const PAUSE_MS = 90, CELLS = "input, select, textarea";
  let list = null, latestSearch = 0;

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
    list.previousElementSibling.ariaExpanded = "false";
    list.previousElementSibling.removeAttribute("aria-activedescendant");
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
    showRecord(input, option.dataset.record);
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

  async function suggestTeams(input) {
    const thisSearch = ++latestSearch;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (thisSearch !== latestSearch) return;
    const teams = await fetch(`${input.dataset.teamSearch}?like=${encodeURIComponent(input.value)}`).then((answer) => answer.json(), () => []);
    if (thisSearch !== latestSearch) return;
    close();
    if (!teams.length || document.activeElement !== input) return;
    list = Object.assign(document.createElement("ul"), { id: "found", className: "found", role: "listbox", ariaLabel: "Real teams" });
    teams.forEach(({ name, record, league }, at) => {
      const option = Object.assign(document.createElement("li"), { id: `found-${at}`, role: "option" });
      Object.assign(option.dataset, { name, record });
      option.append(name, Object.assign(document.createElement("small"), { textContent: `${record} · ${league}` }));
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
    if (/\b\d\d(\d\d)?\b/.test(input.value)) highlight(input, list.firstChild);
  }

  async function showOutlooks(select) {
    const season = select.value;
    const outlooks = await fetch(`${select.dataset.outlooks}?season=${encodeURIComponent(season)}`).then((answer) => answer.json()).catch(() => ({}));
    if (season !== select.value) return;
    for (const one of select.form.querySelectorAll("[data-outlook]")) one.textContent = outlooks[one.dataset.outlook] ?? "";
  }

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.outlooks) showOutlooks(target);
    if (target.dataset.teamSearch) {
      showRecord(target);
      if (target === document.activeElement) suggestTeams(target);
    }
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
    if (!list) return;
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
