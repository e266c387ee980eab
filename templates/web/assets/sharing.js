// Copies a post. When a file is ready, starts its download, or opens the browser's print dialog on it.
"use strict";

(() => {
  // Going back to the page, or reloading it, must not download or print again.
  let mayStart = performance.getEntriesByType("navigation")[0]?.type === "navigate";

  function start() {
    const link = mayStart && document.querySelector("[data-download], [data-print]");
    if (!link) return;
    mayStart = false;
    link.click();
  }

  // The page to print may run no script, so it is printed from an unseen frame. A browser would block a new tab.
  async function print(address) {
    document.getElementById("to-print")?.remove();
    const frame = Object.assign(document.createElement("iframe"), {
      id: "to-print", className: "unseen", src: address, title: "The page to print", tabIndex: -1,
    });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
    await Promise.allSettled([...frame.contentDocument.fonts].map((font) => font.load()));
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
