// Copies a new link. On a home network a page is not served over HTTPS, and so has no navigator.clipboard.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copyLink) return;
  getSelection().selectAllChildren(document.getElementById(target.dataset.copyLink));
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
});
document.addEventListener("copy", (event) => {
  if (!getSelection().anchorNode?.parentElement?.closest(".ticket")) return;
  event.clipboardData.setData("text/plain", getSelection().toString().trim()); // without the page's colors
  event.preventDefault();
});
