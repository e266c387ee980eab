// Sorts a table by any column, and explains its headings. Every table can be read without this script.
//
// A table sorts if it has [data-sortable]. A heading's title explains it, and its [data-order] is an `Order` of
// document.py. A cell sorts by its [data-sort], or else by its text. A row of class "footer" stays at the end, and one
// of class "part" stays under the row before it. A table that shows only its first rows gives the address of the page
// with all of them in [data-whole].
"use strict";

(() => {
  const FEWEST_HEADINGS_FOR_A_KEY = 5, TIP_MARGIN = 8;
  const alphabet = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const asDrawn = new WeakMap(); // each table's rows and sorted heading, before any sorting
  // The direction of each sorted heading, by its id. It is kept in the history, so that Back finds the same order.
  const chosen = new Map(history.state?.sorted);

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const headingsOf = (table) => [...table.querySelectorAll("thead th")];
  const orderOf = (heading) => heading.dataset.order ?? (heading.matches(".figure") ? "highest" : "alphabet");
  const bestFirst = (heading) => (["lowest", "alphabet"].includes(orderOf(heading)) ? "ascending" : "descending");

  // Reading the cells

  function textOf(cell) {
    if (!cell.firstElementChild) return cell.textContent.trim();
    const copy = cell.cloneNode(true);
    for (const extra of copy.querySelectorAll(".phone-only, .badge, svg, [aria-hidden=true]")) extra.remove();
    return copy.textContent.trim();
  }

  // Returns a figure and its tiebreaker, or null if the text has no figure.
  function figuresIn(text, order) {
    const pair = text.match(/^(\d+)-(\d+)/)?.slice(1).map(Number);
    if (pair && order === "made") return [pair[0], -pair[1]];
    if (pair) {
      const [wins, losses] = pair;
      return wins + losses ? [wins / (wins + losses), wins - losses] : null;
    }
    const figure = text.replaceAll(",", "").replace("−", "-").match(/-?\d*\.?\d+/);
    return figure && [Number(figure[0]), { "<": -1, ">": 1 }[text[0]] ?? 0];
  }

  function valueOf(cell, order) {
    const text = cell?.dataset.sort ?? (cell ? textOf(cell) : "");
    if (order !== "alphabet") return figuresIn(text, order);
    return text && text !== "–" ? text : null;
  }

  // Sorting

  // Returns the rows that can move, each in a list with its parts.
  function groupsOf(rows) {
    const groups = [];
    for (const row of rows.filter((one) => !one.matches(".footer, .bench"))) {
      if (row.matches(".part") && groups.length) groups.at(-1).push(row);
      else groups.push([row]);
    }
    return groups;
  }

  function sortedRows(rows, heading, direction) {
    const order = orderOf(heading), sign = direction === "ascending" ? 1 : -1;
    const compare = order === "alphabet" ? alphabet.compare : (one, other) => one[0] - other[0] || one[1] - other[1];
    const valued = groupsOf(rows).map((group) => ({ group, value: valueOf(group[0].cells[heading.cellIndex], order) }));
    const filled = valued.filter(({ value }) => value).sort((one, other) => sign * compare(one.value, other.value));
    const blank = valued.filter(({ value }) => !value);
    return [...[...filled, ...blank].flatMap(({ group }) => group), ...rows.filter((row) => row.matches(".footer, .bench"))];
  }

  // Puts a table's rows in the order that the reader chose or, if there is none, as they were drawn.
  function arrange(table) {
    const drawn = asDrawn.get(table), headings = headingsOf(table);
    const picked = headings.find((one) => chosen.has(one.dataset.id));
    const [heading, direction] = picked ? [picked, chosen.get(picked.dataset.id)] : [drawn.heading, drawn.direction];
    const rows = picked ? sortedRows(drawn.rows, heading, direction) : drawn.rows;
    for (const one of headings) one.removeAttribute("aria-sort");
    for (const cell of table.querySelectorAll(".sorted")) cell.classList.remove("sorted");
    heading?.setAttribute("aria-sort", direction);
    rows.forEach((row, at) => {
      if (heading) row.cells[heading.cellIndex]?.classList.add("sorted");
      if ("numbered" in table.dataset) row.cells[0].textContent = at + 1;
    });
    // A cut line means nothing in another order, so the style sheet then hides it.
    const isReordered = table.classList.toggle("reordered", rows.some((row, at) => row !== drawn.rows[at]));
    // A heading such as Starters would be untrue then.
    for (const { dataset, firstChild: button } of table.querySelectorAll("[data-when-reordered]")) {
      dataset.asDrawn ??= button.textContent;
      button.textContent = isReordered ? dataset.whenReordered : dataset.asDrawn;
    }
    table.tBodies[0].append(...rows);
  }

  // The first press puts the best first, the second the worst, and the third brings back the table as it was.
  function sortBy(heading) {
    const table = heading.closest("table"), now = heading.getAttribute("aria-sort"), best = bestFirst(heading);
    const isLastPress = chosen.has(heading.dataset.id) && now !== best;
    for (const one of headingsOf(table)) chosen.delete(one.dataset.id);
    const worst = best === "ascending" ? "descending" : "ascending";
    if (!isLastPress) chosen.set(heading.dataset.id, now === best ? worst : best);
    history.replaceState({ ...history.state, sorted: [...chosen] }, "", table.dataset.whole);
    if (table.dataset.whole) hmb.refresh().catch(() => {}); // the poll says so if hmb is out of reach
    else arrange(table);
  }

  // Preparing a page

  function makeSortable(table, counts) {
    const rows = [...table.tBodies[0].rows], headings = headingsOf(table);
    for (const heading of headings) {
      // The id must be the same when the page is fetched again, perhaps with more columns.
      const name = `${table.classList[0]} ${heading.textContent}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      heading.dataset.id = `${name} ${counts.get(name)}`;
    }
    if (groupsOf(rows).length < 2) return;
    const heading = table.querySelector("[aria-sort]");
    asDrawn.set(table, { rows, heading, direction: heading?.getAttribute("aria-sort") });
    for (const one of headings) one.replaceChildren(element("button", { type: "button", className: "sort", textContent: one.textContent }));
    if (!table.dataset.whole && headings.some((one) => chosen.has(one.dataset.id))) arrange(table);
  }

  // Lists the headings under a table, where a finger can ask what they mean without sorting.
  function addKey(table, headings) {
    const key = element("details", { className: "heading-key" }), list = element("dl");
    for (const { textContent, dataset } of headings) {
      list.append(element("dt", { textContent }), element("dd", { textContent: dataset.about }));
    }
    key.append(element("summary", { textContent: "What the headings mean" }), list);
    table.after(key);
  }

  function prepare(page) {
    const counts = new Map(), hasNoMouse = matchMedia("(hover: none)").matches;
    for (const table of page.querySelectorAll("table")) {
      if ("sortable" in table.dataset) makeSortable(table, counts);
      const explained = headingsOf(table).filter((one) => one.title);
      for (const heading of explained) {
        heading.dataset.about = heading.title;
        (heading.querySelector("a, button") ?? heading).setAttribute("aria-description", heading.title);
        heading.removeAttribute("title"); // or the browser would show its own tooltip too
      }
      if (hasNoMouse && explained.length >= FEWEST_HEADINGS_FOR_A_KEY && table.querySelector("th :is(a, button)")) addKey(table, explained);
    }
  }

  // Explaining a heading

  const tip = element("p", { className: "heading-tip", hidden: true, ariaHidden: "true" });
  const hideTip = () => { tip.hidden = true; };

  // Shows the explanation of the heading that holds this element, above it if there is room.
  function explain(target) {
    const heading = target.closest("th[data-about]");
    if (!heading) return hideTip();
    Object.assign(tip, { hidden: false, textContent: heading.dataset.about });
    tip.style.left = "0";
    const box = heading.getBoundingClientRect(), { width, height } = tip.getBoundingClientRect();
    const middle = box.left + Math.min(box.width, 120) / 2, rightmost = document.documentElement.clientWidth - width - TIP_MARGIN;
    const above = box.top - height - TIP_MARGIN / 2;
    tip.style.left = `${Math.max(TIP_MARGIN, Math.min(middle - width / 2, rightmost))}px`;
    tip.style.top = `${above < 0 ? box.bottom + TIP_MARGIN / 2 : above}px`;
  }

  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("th")?.querySelector(".sort");
    if (button) sortBy(button.parentElement);
    if (detail) button?.blur(); // after a click, the space bar must still roll the dice
    explain(target);
  });
  document.addEventListener("pointerover", ({ target, pointerType }) => pointerType === "mouse" && explain(target));
  document.addEventListener("pointerdown", ({ target }) => target.closest("th") || hideTip());
  document.addEventListener("keyup", ({ key, target }) => key === "Tab" && explain(target));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
  document.addEventListener("scroll", hideTip, { capture: true });
  document.addEventListener("hmb:fetched", ({ detail }) => prepare(detail.page));
  document.body.append(tip);
  prepare(document);
})();
