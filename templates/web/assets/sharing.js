// Copies a post. When a file is ready, starts its download, or opens the browser's print dialog on it.
"use strict";

(() => {
  const POINTS_PER_PIXEL = 0.75;
  // Going back to the page, or reloading it, must not download or print again.
  let mayStart = performance.getEntriesByType("navigation")[0]?.type === "navigate";

  function start() {
    const link = mayStart && document.querySelector("[data-download], [data-print]");
    if (!link) return;
    mayStart = false;
    link.click();
  }

  // A browser would break 48-34 after its hyphen, but for a word joiner.
  function keepScoresWhole(page) {
    const texts = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/(\d-)(?=\d)/g, "$1\u2060");
  }

  // Some pages come with tighter layouts, to try in turn. Each says how many points of height a sheet has room for.
  function fitOnOnePage(page) {
    for (const layout of page.querySelectorAll("template[data-room]")) {
      if (page.body.offsetHeight * POINTS_PER_PIXEL <= layout.dataset.room) return;
      page.body.replaceChildren(layout.content);
      keepScoresWhole(page);
    }
  }

  // Fills in a book's table of contents. With the class "as-columns", each of its pages is one column.
  function numberContents(page) {
    const entries = [...page.querySelectorAll(".contents a")];
    if (!entries.length) return;
    page.body.classList.add("as-columns");
    const { left, width } = page.body.getBoundingClientRect();
    const starts = entries.map((entry) => page.getElementById(entry.hash.slice(1))?.getClientRects()[0]);
    page.body.classList.remove("as-columns");
    starts.forEach((start, at) => {
      if (start) entries[at].querySelector("b").textContent = Math.floor((start.left + 1 - left) / width) + 1;
    });
  }

  // The page to print may run no script, so it is printed from an unseen frame. A browser would block a new tab.
  async function print(address) {
    document.getElementById("to-print")?.remove();
    const frame = Object.assign(document.createElement("iframe"), {
      id: "to-print", className: "unseen", src: address, title: "The page to print", tabIndex: -1,
    });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
    await Promise.allSettled([...frame.contentDocument.fonts].map((font) => font.load()));
    keepScoresWhole(frame.contentDocument);
    fitOnOnePage(frame.contentDocument);
    numberContents(frame.contentDocument);
    frame.contentWindow.print();
  }

  async function copy(button) {
    const post = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(post.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(post);
      button.textContent = "Selected: copy it now";
    }
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.dataset.copy) copy(target);
    if (target.matches("[data-print]")) {
      event.preventDefault();
      print(target.href);
    }
  });
  // Once the form changes, the report below it is out of date, so remove it before anyone copies it.
  document.addEventListener("input", () => {
    for (const stale of document.querySelectorAll(".post, .made")) stale.remove();
    document.querySelector(".posted")?.classList.remove("posted");
    for (const button of document.querySelectorAll("[aria-pressed]")) button.ariaPressed = "false";
  });
  document.addEventListener("hmb:swapped", start);
  start();
})();
