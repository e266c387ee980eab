// Adds a search box to the header, which suggests teams, players and pages as their names are typed.
//
// The script's [data-indexes] lists the addresses of what can be found. They are loaded when the box gets the focus.
// An index is a list of entries, each with a name, a detail, an address and perhaps other words to find it by.
"use strict";

(() => {
  const MOST_SHOWN = 10, RETRY_MS = 1000;
  const PLAIN_LETTERS = { ø: "o", đ: "d", ð: "d", ł: "l", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
  const addresses = document.currentScript.dataset.indexes.split(" ");
  const indexes = addresses.map(() => []);
  let loading = 0, hasFailed = false;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const box = element("div", { className: "site-search", role: "search", ariaLabel: "This site" });
  const input = element("input", {
    id: "site-search", type: "search", role: "combobox", placeholder: "Search", ariaLabel: "Find a team, player or page",
    ariaAutoComplete: "list", ariaExpanded: "false", autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "go",
  });
  const panel = element("div", { hidden: true });
  const list = element("div", { id: "site-search-found", role: "listbox", ariaLabel: "Suggestions" });
  const status = element("p", { role: "status" });

  // Splits a text into words without case, accents or punctuation, so that "oneal" finds O'Neal.
  function wordsOf(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’.]/gu, "").replace(/[øđðłıßæœþ]/g, (letter) => PLAIN_LETTERS[letter]);
    return plain.split(/[\s\p{P}]+/u).filter(Boolean);
  }

  // Loading

  // A page that was opened from a folder may not fetch, so a static site's index is a script that sends an event.
  const runIndex = (address) => new Promise((resolve, reject) => {
    const script = element("script", { src: address, onerror: reject });
    script.addEventListener("hmb:index", ({ detail }) => resolve(detail));
    document.head.append(script);
  });

  async function fetchIndex(address) {
    const response = await fetch(address);
    if (response.status !== 202) return response.json();
    // The server is still adding up a history. In the web edition, that job runs only while it is asked about.
    const job = response.headers.get("Location");
    while (!(await (await fetch(job)).json()).finished) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return fetchIndex(address);
  }

  async function load(address, at) {
    loading += 1;
    try {
      const entries = await (address.endsWith(".js") ? runIndex : fetchIndex)(address), base = new URL(address, location.href);
      indexes[at] = entries.map(([name, detail, href, also = ""]) => (
        { name, detail, href: new URL(href, base).href, words: wordsOf(name), otherWords: wordsOf(`${detail} ${also}`) }
      ));
    } catch {
      hasFailed = true;
    }
    loading -= 1;
    if (document.activeElement === input) suggest(highlighted()?.href);
  }

  // The server's indexes are loaded at each use, since a trade or a new league changes them.
  function loadAll() {
    if (loading) return;
    hasFailed = false;
    addresses.forEach((address, at) => (address.endsWith(".js") && indexes[at].length) || load(address, at));
  }

  // Finding

  // Says how badly a typed word fits an entry: a whole word of the name is best, and Infinity is no fit at all.
  function distance(typed, { words, otherWords }) {
    if (words.includes(typed)) return 0;
    if (words.some((word) => word.startsWith(typed))) return 1;
    if (otherWords.some((word) => word.startsWith(typed))) return 2;
    return words.join("").includes(typed) ? 3 : Infinity;
  }

  function find(text) {
    const typed = wordsOf(text), found = new Map();
    for (const entry of typed.length ? indexes.flat() : []) {
      const isWholeName = typed.join(" ") === entry.words.join(" ");
      const score = isWholeName ? -1 : typed.reduce((sum, word) => sum + distance(word, entry), 0);
      if (score < Infinity && !found.has(entry.href)) found.set(entry.href, { ...entry, score });
    }
    if (typed.length) return [...found.values()].sort((one, other) => one.score - other.score);
    return indexes.flat().filter(({ name }) => name.includes(text)); // a name may be only punctuation
  }

  // Suggesting

  const highlighted = () => list.querySelector("[aria-selected=true]");

  function highlight(option) {
    for (const one of list.children) one.ariaSelected = String(one === option);
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  function statusText(text, count) {
    if (count > MOST_SHOWN) return `And ${(count - MOST_SHOWN).toLocaleString("en")} more. Keep typing.`;
    if (loading) return count ? "" : "Searching…";
    if (hasFailed) return "Some names could not be loaded. Reload the page, and try again.";
    return count ? "" : `Nothing here is called “${text}”.`;
  }

  function show(found, text) {
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ name, detail, href }, at) => {
      const option = element("a", { id: `site-search-${at}`, role: "option", href, tabIndex: -1 });
      option.append(element("b", { textContent: name }), " ", element("small", { textContent: detail }));
      return option;
    }));
    panel.hidden = !text;
    list.hidden = !found.length;
    input.ariaExpanded = String(found.length > 0);
    status.textContent = text && statusText(text, found.length);
  }

  function suggest(highlightedHref) {
    const text = input.value.trim();
    show(text ? find(text) : [], text);
    highlight([...list.children].find((one) => one.href === highlightedHref) ?? list.firstElementChild);
  }

  function close() {
    show([], "");
    highlight(null);
  }

  input.addEventListener("focus", () => {
    loadAll();
    suggest();
  });
  input.addEventListener("input", () => suggest());
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const options = [...list.children], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) highlight(options.at((options.indexOf(highlighted()) + step) % options.length));
    else if (event.key === "Enter") highlighted()?.click();
    else if (event.key === "Escape" && !input.value) input.blur(); // the browser's own Escape empties the box first
    else return;
    event.preventDefault();
  });
  panel.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus until the click

  input.setAttribute("aria-controls", list.id);
  panel.append(list, status);
  box.append(input, panel);
  document.querySelector(".masthead").append(box);
})();
