// Lets Enter and the arrow keys move through a grid of scores, as in a spreadsheet.
"use strict";

document.addEventListener("keydown", (event) => {
  const { key, target } = event, row = target.closest(".entry");
  if (!row || !target.matches("input") || !["Enter", "ArrowUp", "ArrowDown"].includes(key)) return;
  event.preventDefault();
  const cells = [...target.form.querySelectorAll(".entry input")].filter((cell) => cell.offsetParent);
  const among = key === "Enter" ? cells : cells.filter((cell) => cell.className === target.className);
  const next = among[among.indexOf(target) + (key === "ArrowUp" || event.shiftKey ? -1 : 1)];
  const isBlank = [...row.querySelectorAll("input")].every((cell) => !cell.value);
  const isDone = !next || event.ctrlKey || event.metaKey || (isBlank && cells.some((cell) => cell.value));
  if (key === "Enter" && !event.shiftKey && isDone) {
    if (!event.repeat) target.form.requestSubmit();
  } else if (next) {
    next.focus();
    next.select();
  }
});
