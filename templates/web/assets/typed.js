// Saves what is typed in any form, and restores it after Back, Forward or a reload. It needs nothing from the server,
// so it survives a restart. Each entry in the tab's history has its own drafts, which last until the tab is closed.
// A form that the server returned unsaved is marked [data-returned], and <body data-saved> names the last saved one.
"use strict";

(() => {
  const DRAFTS = "hmb-drafts-", SAVED = "hmb-saved-", LEFT_BEHIND = "hmb-left-behind", FIRST_STEP = "hmb-first-step";
  const key = history.state?.drafts ?? `${DRAFTS}${Date.now()}-${Math.random()}`;
  const firstStep = stored(FIRST_STEP, { remove: true }) ?? history.state?.firstStep;
  const edited = new WeakSet(), asDrawn = new WeakMap();

  // A browser may forbid storage, or have no room left in it. Forms still work then.
  function store(name, value) {
    try {
      sessionStorage.setItem(name, JSON.stringify(value));
    } catch { /* the older draft stays */ }
  }

  function stored(name, { remove = false } = {}) {
    try {
      const value = JSON.parse(sessionStorage.getItem(name));
      if (remove) sessionStorage.removeItem(name);
      return value;
    } catch {
      return null;
    }
  }

  const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
  const nameOf = (field) => field.name || field.id;
  const pathOf = (form) => new URL(form.action).pathname;
  const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea, [data-typed]")];
  const allForms = () => [...document.forms].filter((form) => !("stay" in form.dataset) && fieldsOf(form).length);
  const isReturned = (form) => form.querySelector("[data-returned]") !== null;
  const entriesOf = (form) => fieldsOf(form).filter((field) => !isTick(field) || field.checked);
  const contentOf = (form) => JSON.stringify(entriesOf(form).filter((field) => field.value).map((field) => [nameOf(field), field.value]));

  function draftOf(form) {
    const entries = entriesOf(form).map((field) => ({
      name: nameOf(field),
      value: field.value,
      isTick: isTick(field),
      isText: field.matches("input, textarea") && !isTick(field) && field.value !== "" && (isReturned(form) || field.value !== field.defaultValue),
      label: field.ariaLabel ?? field.labels?.[0]?.textContent.trim() ?? nameOf(field),
    }));
    const { once, seen } = form.elements;
    return { id: form.id, path: pathOf(form), entries, asDrawn: asDrawn.get(form), once: once?.value, seen: seen?.value };
  }

  const formsWithDrafts = () => allForms().filter((form) => isReturned(form) || (edited.has(form) && contentOf(form) !== asDrawn.get(form)));

  function saveDrafts() {
    if (history.state?.drafts !== key) history.replaceState({ ...history.state, drafts: key, firstStep }, "");
    const drafts = formsWithDrafts().map(draftOf);
    store(key, drafts);
    // Both steps are one form, so Back from a preview also restores what was typed on the preview.
    const preview = drafts.find((draft) => draft.path === firstStep?.draft.path);
    if (preview) store(firstStep.key, [{ ...firstStep.draft, entries: preview.entries }]);
  }

  function formFor(draft) {
    const names = new Set(draft.entries.map((entry) => entry.name));
    const fits = (form) => draft.id || !names.size || fieldsOf(form).some((field) => names.has(nameOf(field)));
    return allForms().find((form) => form.id === draft.id && pathOf(form) === draft.path && fits(form));
  }

  function set(field, property, value) {
    if (field[property] === value) return;
    field[property] = value;
    const fold = field.closest("details");
    if (fold) fold.open = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Fills in a form, and returns the entries for which it no longer has a field.
  function fill(form, entries) {
    const unplaced = [], ticks = entries.filter((entry) => entry.isTick), texts = entries.filter((entry) => !entry.isTick);
    const named = (name) => fieldsOf(form).filter((field) => nameOf(field) === name);
    for (const name of new Set(texts.map((entry) => entry.name))) {
      const own = texts.filter((entry) => entry.name === name), first = named(name);
      const table = first[0]?.closest("[data-grows]");
      for (let rows = first.length; table && rows < own.length; rows += 1) table.dispatchEvent(new Event("hmb:grow", { bubbles: true }));
      const fields = named(name);
      own.forEach((entry, at) => (fields[at] ? set(fields[at], "value", entry.value) : unplaced.push(entry)));
    }
    const matches = (field, entry) => nameOf(field) === entry.name && field.value === entry.value;
    const fields = fieldsOf(form);
    for (const box of fields.filter(isTick)) set(box, "checked", ticks.some((entry) => matches(box, entry)));
    // A box that was checked on a later step is sent as a hidden field, so that it is checked again on that step.
    for (const { name, value } of ticks.filter((entry) => !fields.some((field) => matches(field, entry)))) {
      const carried = Object.assign(document.createElement("input"), { type: "checkbox", hidden: true, checked: true, name, value });
      if ("steps" in form.dataset) form.append(carried);
    }
    return unplaced;
  }

  function showNotice(text, tone, link) {
    const notice = Object.assign(document.createElement("div"), { className: `notice ${tone}` });
    notice.appendChild(document.createElement("p")).append(text, " ", link ?? "");
    document.getElementById("notices").append(notice);
  }

  function showUnplaced(entries, why) {
    const lines = entries.filter((entry) => entry.isText).map(({ label, value }) => `${label}: ${value}`);
    if (lines.length) showNotice([why, ...lines].join("\n"), "warning");
  }

  function discardLink() {
    const address = new URL(location.href);
    address.searchParams.delete("sent");
    address.hash = "";
    const link = Object.assign(document.createElement("a"), { className: "more", href: address, textContent: "Start over" });
    link.addEventListener("click", () => stored(key, { remove: true }));
    return link;
  }

  function restore(draft, whyUnplaced) {
    const form = formFor(draft), wasSaved = stored(SAVED + draft.once);
    // A form that now shows the saved values needs no restoring.
    const hasLostFields = () => draft.entries.some((entry) => entry.isText && !form.elements[entry.name]);
    if (wasSaved && (!form || asDrawn.get(form) !== draft.asDrawn || hasLostFields())) return;
    if (!form) return showUnplaced(draft.entries, whyUnplaced);
    const before = contentOf(form);
    showUnplaced(fill(form, draft.entries), whyUnplaced);
    edited.add(form);
    if (!draft.once || (contentOf(form) === before && before === asDrawn.get(form))) return;
    // Restore the token and revision too, so that the form is saved only once and overwrites no unseen change.
    const { once, seen } = form.elements;
    once.value = draft.once;
    if (seen && draft.seen && !wasSaved) seen.value = draft.seen;
    showNotice(wasSaved ? "This is the form as you sent it. It was saved." : "This is what you typed here earlier.", "", discardLink());
  }

  function prepareToLeave(form) {
    // Otherwise the browser would restore these values itself, over whatever has been saved since.
    for (const field of fieldsOf(form)) field.autocomplete = "off";
    // Post to a different address, or the error page of a server that is down would replace this page in the history.
    const address = new URL(form.action);
    address.searchParams.set("sent", "");
    form.action = address;
  }

  function recordInitialContent() {
    for (const form of allForms()) if (!asDrawn.has(form)) asDrawn.set(form, contentOf(form));
  }

  recordInitialContent();
  if (document.body.dataset.saved) store(SAVED + document.body.dataset.saved, true);
  document.addEventListener("hmb:swapped", recordInitialContent);
  // Wait until the other scripts are listening, so that tables can grow, and live.js leaves a restored form alone.
  document.addEventListener("DOMContentLoaded", () => {
    const drafts = stored(key) ?? [], leftBehind = stored(LEFT_BEHIND, { remove: true }) ?? [];
    for (const draft of drafts) restore(draft, "This page no longer has a place for what you typed here earlier:");
    if (!history.state?.drafts) {
      for (const draft of leftBehind) restore(draft, "This was in another form on that page, so it was not saved. Go Back to send it.");
    }
    if (formsWithDrafts().length) saveDrafts();
    document.addEventListener("input", ({ target }) => {
      if (!allForms().includes(target.form)) return;
      edited.add(target.form);
      saveDrafts();
    });
    document.addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
      if (defaultPrevented) return;
      if ("steps" in target.dataset && submitter?.value === "preview") {
        saveDrafts();
        store(FIRST_STEP, { key, draft: draftOf(target) });
      }
      if (allForms().includes(target) && target.elements.once) prepareToLeave(target);
      const others = formsWithDrafts().filter((form) => form !== target && form.elements.once).map(draftOf);
      store(LEFT_BEHIND, others.filter((draft) => draft.entries.some((entry) => entry.isText)));
    });
  });
})();
