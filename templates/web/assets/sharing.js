// Copies a post, and starts a download when its file is ready.
"use strict";

(() => {
  // Going back to the page, or reloading it, must not start the download again.
  let mayDownload = performance.getEntriesByType("navigation")[0]?.type === "navigate";

  function download() {
    const link = mayDownload && document.querySelector("[data-download]");
    if (!link) return;
    mayDownload = false;
    link.click();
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

  document.addEventListener("click", ({ target }) => target.dataset.copy && copy(target));
  // Once the form changes, the report below it is out of date, so remove it before anyone copies it.
  document.addEventListener("input", () => {
    for (const stale of document.querySelectorAll(".post, .made")) stale.remove();
    document.querySelector(".posted")?.classList.remove("posted");
    for (const button of document.querySelectorAll("[aria-pressed]")) button.ariaPressed = "false";
  });
  document.addEventListener("hmb:swapped", download);
  download();
})();
