// What scripts add to a page that is complete without them. Users' text goes only through textContent.
"use strict";
document.documentElement.classList.add("js");

const all = (root, selector) => [...root.querySelectorAll(selector)];
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

const clamp = (index, count) => Math.max(0, Math.min(index, count - 1));

function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

// The view is kept in the address's query: hidden lines, axes, sorting and filters. Each control
// writes its part there, and then every follower makes the page agree with the address.
const view = {
  query: new URLSearchParams(location.search),
  followers: [],
  typingIn: null, // the filter whose text is the latest step for Back, and may still grow
  follow(follower) { view.followers.push(follower); },
  apply() { view.followers.forEach((follower) => follower()); },
  // `place` is an element whose chart the address should name.
  set(name, values, { place = null, isStep = true } = {}) {
    view.typingIn = null;
    view.query.delete(name);
    values.forEach((value) => view.query.append(name, value));
    const address = new URL(location.href);
    address.search = view.query;
    const chart = place?.closest("section[id]");
    if (chart) address.hash = (chart.querySelector(".measure[id]:not([hidden])") ?? chart).id;
    try {
      history[isStep ? "pushState" : "replaceState"](history.state, "", address);
    } catch {
      // A sandboxed frame, as CI systems show artifacts in, has no address to change.
    }
    view.apply();
  },
};

const MOST_TIP_ROWS = 12;

function setUpFigure(figure) {
  const drawing = figure.querySelector(".drawing");
  const buttons = new Map(all(figure, "[data-line]").map((button) => [button.dataset.line, button]));
  const axes = all(figure, "[data-axis]").map((button) => ({ button, name: button.dataset.axis, isLog: isPressed(button) }));
  const drawings = new Map([["", [...drawing.children]]]);
  const hideName = `${(figure.closest(".chart") ?? figure.closest("[id]"))?.id}.hide`;
  const axisName = (axis) => `${figure.closest("[id]")?.id}.${axis.name}`;
  const along = "sideways" in figure.dataset ? "y" : "x";
  const isScattered = "scattered" in figure.dataset;
  const radius = figure.classList.contains("heatmap") ? 15 : 6; // around a cell's value
  const tip = add(figure, "div");
  tip.className = "tip";
  tip.hidden = true;
  tip.setAttribute("role", "status");
  let tips = null;
  let current = -1;
  let rank = 0;
  let drawn = String(["", []]);

  const isShown = (key) => !buttons.has(key) || isPressed(buttons.get(key));
  const visibleSvg = () => all(drawing, "svg").find((svg) => svg.getBoundingClientRect().width > 0);

  function probesOf(svg) {
    tips ??= figure.dataset.tips.split("\n").map((line) => {
      const [key, panel, heading, value, band, unit, note, doubts] = line.split("\t");
      return { key, panel, heading, value, band, unit, note, doubts };
    });
    const numbers = svg.dataset.probes.split(" ").map(Number);
    const probes = [];
    for (let i = 0; i + 2 < numbers.length; i += 3) {
      probes.push({ x: numbers[i], y: numbers[i + 1], ...tips[numbers[i + 2]] });
    }
    return probes.filter((probe) => isShown(probe.key));
  }

  function hideTip() {
    tip.hidden = true;
    all(drawing, ".spot").forEach((spot) => spot.remove());
  }

  function addTipRow(svg, probe) {
    const spot = svg.appendChild(document.createElementNS(svg.namespaceURI, "circle"));
    Object.entries({ class: "spot", cx: probe.x, cy: probe.y, r: radius }).forEach((pair) => spot.setAttribute(...pair));
    const row = add(tip, "p");
    const name = add(row, "span");
    const button = buttons.get(probe.key);
    if (button) {
      add(name, "i").style.cssText = button.style.cssText;
      name.append(button.textContent);
    }
    add(row, "b", probe.value);
    if (probe.unit) add(row, "small", probe.unit).className = "unit";
    if (probe.band) add(row, "small", `(${probe.band})`);
    if (probe.note || probe.doubts) {
      const note = add(tip, "p", probe.note && probe.doubts ? `${probe.note}, ` : probe.note);
      note.className = "note";
      if (probe.doubts) add(note, "em", probe.doubts);
    }
  }

  function showTip(svg, probes, chosen) {
    hideTip();
    tip.replaceChildren();
    add(tip, "b", chosen.heading);
    const here = probes.filter((probe) => probe.heading === chosen.heading);
    const distance = (probe) => Math.hypot(probe.x - chosen.x, probe.y - chosen.y);
    const nearest = new Set([chosen, ...[...here].sort((a, b) => distance(a) - distance(b))].slice(0, MOST_TIP_ROWS + 1));
    here.filter((probe) => nearest.has(probe)).forEach((probe) => addTipRow(svg, probe));
    const more = here.length - nearest.size;
    if (more > 0) add(tip, "small", `and ${more} more line${more > 1 ? "s" : ""}; move or press ↑ ↓ for others`);
    tip.hidden = false;
    const onScreen = new DOMPoint(chosen.x, chosen.y).matrixTransform(svg.getScreenCTM());
    const box = figure.getBoundingClientRect();
    const [x, y] = [onScreen.x - box.x, onScreen.y - box.y];
    const left = x + 16 + tip.offsetWidth < figure.clientWidth ? x + 16 : x - 16 - tip.offsetWidth;
    tip.style.left = `${Math.max(0, left)}px`;
    tip.style.top = `${Math.max(0, left < 0 ? y - 16 - tip.offsetHeight : y - tip.offsetHeight / 2)}px`;
  }

  function pointAt(event) {
    const svg = visibleSvg();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const across = along === "x" ? "y" : "x";
    const distance = (probe) => Math.abs(probe[along] - at[along]) + Math.abs(probe[across] - at[across]) / (isScattered ? 1 : 5);
    const probes = probesOf(svg);
    if (probes.length) showTip(svg, probes, probes.reduce((a, b) => (distance(b) < distance(a) ? b : a)));
  }

  // Left and right go along x. Up and down go among the lines there, where not all fit in the tip.
  function stepWithKeys(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0;
    const climb = tip.hidden ? 0 : { ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0;
    if (event.key === "Escape") hideTip();
    if ((!step && !climb) || event.altKey || event.metaKey) return;
    const svg = visibleSvg();
    const probes = probesOf(svg);
    const stops = [...new Map(probes.map((probe) => [probe.heading, probe])).values()];
    if (!stops.length) return;
    if (!isScattered) stops.sort((a, b) => a.panel - b.panel || a[along] - b[along]);
    current = clamp(current + step, stops.length);
    const here = probes.filter((probe) => probe.heading === stops[current].heading).sort((a, b) => a.y - b.y);
    if (climb && here.length <= MOST_TIP_ROWS) return;
    rank = clamp(rank + climb * MOST_TIP_ROWS / 2, here.length);
    showTip(svg, probes, here[rank]);
    event.preventDefault();
  }

  view.follow(() => {
    const hidden = view.query.getAll(hideName);
    buttons.forEach((button) => button.setAttribute("aria-pressed", !hidden.includes(button.textContent)));
    const flipped = axes.filter((axis) => view.query.get(axisName(axis)) === (axis.isLog ? "linear" : "log"));
    axes.forEach((axis) => axis.button.setAttribute("aria-pressed", axis.isLog !== flipped.includes(axis)));
    const name = flipped.map((axis) => axis.name).join("");
    if (drawn === String([name, hidden])) return;
    drawn = String([name, hidden]);
    hideTip();
    if (!drawings.has(name)) {
      drawings.set(name, [...figure.querySelector(`template[data-flipped="${name}"]`).content.children]);
    }
    drawing.replaceChildren(...drawings.get(name));
    all(drawing, "[data-key]").forEach((part) => part.classList.toggle("off", !isShown(part.dataset.key)));
  });

  figure.addEventListener("click", (event) => {
    const button = event.target.closest("button") ?? buttons.get(event.target.closest(".legend")?.dataset.key);
    const axis = axes.find((each) => each.button === button);
    if (axis) {
      const isOwn = isPressed(button) !== axis.isLog;
      view.set(axisName(axis), isOwn ? [] : [axis.isLog ? "linear" : "log"], { place: figure });
    } else if (button) {
      const others = view.query.getAll(hideName).filter((name) => name !== button.textContent);
      view.set(hideName, isPressed(button) ? [...others, button.textContent] : others, { place: figure });
    }
  });
  drawing.tabIndex = 0;
  drawing.addEventListener("pointermove", pointAt);
  drawing.addEventListener("pointerdown", pointAt);
  drawing.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hideTip());
  drawing.addEventListener("keydown", stepWithKeys);
  drawing.addEventListener("blur", hideTip);
}

// A cell's own text, without its band and badges.
function ownText(cell) {
  const isOwn = (node) => node.nodeType === Node.TEXT_NODE || !node.matches(".band, a.badge");
  return [...cell.childNodes].filter(isOwn).map((node) => node.textContent).join("").trim();
}

function sortKey(cell) {
  return cell.classList.contains("text") ? ownText(cell) : parseFloat(cell.dataset.number ?? ownText(cell));
}

const collator = new Intl.Collator(undefined, { numeric: true });

// The name of a table's part of the view: its chart, and its place among that chart's tables.
function nameOf(table) {
  const owner = table.closest("[id]") ?? document.body;
  const own = all(owner, "table").filter((each) => (each.closest("[id]") ?? document.body) === owner);
  return `${owner.id}.table${own.indexOf(table) + 1}`;
}

// Ascending, descending, then the original order. Cells with no number stay at the end.
// In the address, 2 is ascending by the second column, and -2 descending.
function setUpSorting(table) {
  const body = table.tBodies[0];
  const original = [...body.rows];
  const headings = all(table, "thead th");
  const name = `${nameOf(table)}.sort`;
  let sorted = 0;
  headings.forEach((heading, index) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const column = index + 1;
      view.set(name, sorted === -column ? [] : [sorted === column ? -column : column], { place: table });
    });
  });
  view.follow(() => {
    const asked = Number(view.query.get(name));
    const wanted = headings[Math.abs(asked) - 1] ? asked : 0;
    if (wanted === sorted) return;
    sorted = wanted;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    const column = Math.abs(wanted) - 1;
    const keyed = original.map((row) => [wanted && sortKey(row.cells[column]), row]);
    if (wanted) {
      headings[column].setAttribute("aria-sort", wanted > 0 ? "ascending" : "descending");
      keyed.sort(([a], [b]) => Number.isNaN(a) - Number.isNaN(b) ||
        Math.sign(wanted) * (typeof a === "string" ? collator.compare(a, b) : a - b || 0));
    }
    keyed.forEach(([, row]) => body.append(row));
    reveal(table);
  });
}

// Keeps the columns that say which row this is in view, as far as they leave room for the others.
function setUpScrolling(table) {
  const box = table.parentNode;
  const more = document.createElement("p");
  more.className = "more quiet";
  more.hidden = true;
  box.after(more);
  const headings = [...table.rows[0].cells];
  const wanted = Math.max(1, headings.filter((heading) => "pinned" in heading.dataset).length);

  let hasOpened = false;

  function showMore() {
    const edge = box.getBoundingClientRect().right;
    const count = headings.filter((heading) => heading.getBoundingClientRect().right > edge + 1).length;
    more.textContent = count ? `${count} more column${count > 1 ? "s" : ""} →` : "\u00a0";
  }

  function pin(column, left, isLast) {
    for (const { cells: { [column]: cell } } of table.rows) {
      cell.classList.toggle("pinned", left !== null);
      cell.classList.toggle("last-pinned", isLast);
      cell.style.setProperty("--left", left === null ? "auto" : `${left}px`);
    }
  }

  // Where the row's own columns fill the box, a few figures stay in view at its right edge.
  // Returns their width.
  function keepFigures(rowWidth) {
    const widths = headings.slice(wanted).map((heading) => heading.getBoundingClientRect().width);
    const sum = (from) => widths.slice(from).reduce((a, b) => a + b, 0);
    const keeps = wanted > 2 && rowWidth + sum(0) > box.clientWidth && sum(0) < 0.3 * box.clientWidth;
    for (const row of table.rows) {
      [...row.cells].slice(wanted).forEach((cell, i) => {
        cell.classList.toggle("kept", keeps);
        if (keeps) cell.style.setProperty("--right", `${sum(i + 1)}px`);
      });
    }
    return keeps ? sum(0) : 0;
  }

  function fit() {
    if (!box.clientWidth) return;
    box.classList.remove("overflows");
    const overflows = box.scrollWidth > box.clientWidth;
    box.classList.toggle("overflows", overflows);
    more.hidden = !overflows;
    if (!overflows) return;
    for (let column = 0; column < wanted; column++) {
      const isWide = headings[column].offsetWidth > 0.3 * box.clientWidth;
      for (const row of isWide ? table.rows : []) row.cells[column].classList.add("wraps");
    }
    const edges = [0];
    headings.slice(0, wanted).forEach((heading) => edges.push(edges.at(-1) + heading.getBoundingClientRect().width));
    const kept = keepFigures(edges.at(-1));
    const isFar = wanted > 2 && edges.at(-1) > box.clientWidth;
    const count = edges.filter((edge) => edge <= (kept || isFar ? 0.4 : 0.72) * box.clientWidth).length - 1;
    for (let column = 0; column < wanted; column++) pin(column, column < count ? edges[column] : null, column === count - 1);
    // Figures that lie beyond a whole box of other columns are where the table opens.
    if (isFar && !kept && !hasOpened) box.scrollLeft = edges.at(-1) - edges[count];
    hasOpened = true;
    more.hidden = box.scrollWidth <= box.clientWidth;
    showMore();
  }

  // Not from within the observer, since pinning changes the sizes that it watches.
  new ResizeObserver(() => setTimeout(fit)).observe(box);
  box.addEventListener("scroll", showMore, { passive: true });
}

// Several cells are copied as rows of plain figures between tabs, which a spreadsheet takes.
function copyCells(event) {
  const selection = getSelection();
  const common = selection.rangeCount ? selection.getRangeAt(0).commonAncestorContainer : null;
  const element = common?.nodeType === Node.ELEMENT_NODE ? common : common?.parentNode;
  if (!element?.closest(".scroll") || element.closest("td, th")) return;
  const plain = (cell) => {
    const text = ownText(cell);
    const isNumber = cell.dataset.number && (Number.isFinite(parseNumber(text)) || text.includes("×10"));
    return isNumber ? String(Number(cell.dataset.number)) : text.replace(/^([\d.]+)×$/, "$1").replace(/\s+/g, " ");
  };
  const rows = all(element.closest(".scroll"), "tr:not([hidden])")
    .map((row) => [...row.cells].filter((cell) => selection.containsNode(cell, true)))
    .filter((cells) => cells.length);
  // A first row that starts part of the way along stays under its own columns.
  const first = rows.reduce((least, cells) => Math.min(least, cells[0].cellIndex), Infinity);
  const lines = rows.map((cells) => "\t".repeat(cells[0].cellIndex - first) + cells.map(plain).join("\t"));
  event.clipboardData.setData("text/plain", lines.join("\n"));
  event.preventDefault();
}

// Any spelling of a number: 6656, 6,656, 6.5Ki, 6.5 KiB, 200k, 2¹², 2^12, 3×2⁹. NaN for other text.
function parseNumber(text) {
  const plain = text.toLowerCase().replace(/(\d),(?=\d{3})/g, "$1")
    .replace(/[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+/, (raised) => `^${raised.normalize("NFKC").replace("−", "-")}`);
  const power = plain.match(/^(?:([\d.]+)[×x*])?(\d+)(?:\^|\*\*)(-?\d+)$/);
  if (power) return (power[1] ?? 1) * power[2] ** power[3];
  const fraction = plain.match(/^1\/(\d+)$/);
  if (fraction) return 1 / fraction[1];
  const [, digits, prefix, binary] = plain.match(/^(-?[\d.]+(?:e[-+]?\d+)?) ?(?:([kmgtp])(i)?)?b?$/) ?? [];
  const number = digits * (binary ? 1024 : 1000) ** (prefix ? "kmgtp".indexOf(prefix) + 1 : 0);
  return prefix && !binary ? Number(number.toPrecision(15)) : number;
}

// "M=4096, N: 1 KiB" is two words: m=4096 and n=1kib.
function wordsOf(text) {
  return text.toLowerCase().replace(/\s*=\s*|:\s+/g, "=").replace(/(\d) (?=(?:[kmgtp]i)?b\b)/g, "$1")
    .split(/,?\s+|,$/).filter(Boolean);
}

// What a filter looks at, worked out once: a text, and the numbers in it in any spelling.
function contentOf(text) {
  const numbers = wordsOf(text).map((word) => parseNumber(word.split("=").pop())).filter(Number.isFinite);
  return { text: text.toLowerCase(), numbers };
}

// A band's edges are near other rows' figures, so they are not searched.
function rowContent(row) {
  const cells = [...row.cells];
  const texts = cells.map((cell) => `${cell.querySelector("a.badge")?.textContent ?? ""} ${ownText(cell)}`);
  const plain = cells.map((cell) => cell.dataset.number ?? "").filter((text) => /^\d+\.0$/.test(text));
  const content = contentOf(texts.join("\t"));
  content.text += ` ${plain.map((text) => text.slice(0, -2)).join(" ")}`;
  return content;
}

// A word matches a text that holds it, or its number. 1Mi is not found in 21Mi.
function testFor(word) {
  const number = parseNumber(word);
  const bare = Number.isNaN(number) ? word : word.replaceAll(",", "");
  if (Number.isNaN(number) || !/[a-z]/.test(word)) {
    return ({ text, numbers }) => text.includes(word) || text.includes(bare) || numbers.includes(number);
  }
  return ({ text, numbers }) => numbers.includes(number) || text.split(/[^a-z\d.]+/).includes(word);
}

// NAME=VALUE asks for exactly that value in that column.
function rowTestFor(word, titles, contents) {
  const [name, value] = word.split("=");
  const column = value ? titles.indexOf(name) : -1;
  if (column >= 0) {
    const number = parseNumber(value);
    return ({ cells }) => sortKey(cells[column]) === number || ownText(cells[column]).toLowerCase() === value;
  }
  const test = testFor(word);
  return (row) => test(contents.get(row) ?? contents.set(row, rowContent(row)).get(row));
}

// Every word typed must match. Returns a function that empties the filter.
function setUpFilter({ input, name, items, noun, testOf, show, after }) {
  const nothing = document.createElement("p");
  nothing.className = "nothing quiet";
  nothing.setAttribute("role", "status");
  after.after(nothing);
  let applied = "";
  input.addEventListener("input", () => {
    view.set(name, input.value ? [input.value] : [], { isStep: view.typingIn !== input });
    view.typingIn = input;
  });
  input.addEventListener("change", () => { view.typingIn = null; });
  view.follow(() => {
    const text = view.query.get(name) ?? "";
    if (text === applied) return;
    applied = text;
    if (input.value !== text) input.value = text;
    const tests = wordsOf(text).map(testOf);
    const shown = items.map((item) => tests.every((test) => test(item)));
    items.forEach((item, i) => show(item, shown[i]));
    nothing.textContent = shown.includes(true) ? "" : `No ${noun} matches “${text}”.`;
    reveal(input);
  });
  return () => view.set(name, [], { isStep: false });
}

// For each element that a filter may hide, the function that empties that filter.
const clearers = new Map();

function setUpRowFilter(input) {
  const table = input.parentNode.querySelector("table");
  const titles = all(table, "thead th").map((heading) => heading.textContent.trim().toLowerCase());
  const items = all(table, "tbody tr");
  const contents = new Map();
  const clear = setUpFilter({
    input, items, name: `${nameOf(table)}.rows`, noun: "row", after: table.parentNode,
    testOf: (word) => rowTestFor(word, titles, contents),
    show: (row, shown) => { row.hidden = !shown; },
  });
  items.forEach((row) => clearers.set(row, clear));
}

function setUpChartFilter(input) {
  const items = all(document, ".cards a");
  const chartOf = (card) => document.getElementById(card.hash.slice(1));
  const clear = setUpFilter({
    input, items, name: "charts", noun: "chart", after: document.querySelector(".cards"),
    testOf: (word) => (card) => testFor(word)(contentOf(card.querySelector("b").textContent)),
    show: (card, shown) => { card.parentNode.hidden = chartOf(card).hidden = !shown; },
  });
  items.forEach((card) => clearers.set(chartOf(card), clear));
}

function reveal(element) {
  for (let outer = element.closest("details"); outer; outer = outer.parentNode.closest("details")) outer.open = true;
}

// Before a link is followed, undoes whatever hides its target.
function clearWayTo(link) {
  const target = link && document.getElementById(link.hash.slice(1));
  for (let outer = target; outer; outer = outer.parentElement) {
    if (outer.hidden) clearers.get(outer)?.();
  }
  if (target) reveal(target);
}

all(document, ".figure").forEach(setUpFigure);
all(document, ".scroll table").forEach(setUpSorting);
all(document, ".scroll table").forEach(setUpScrolling);
all(document, ".find-row").forEach(setUpRowFilter);
all(document, "#find-chart").forEach(setUpChartFilter);
all(document, ".downloads a").forEach((link) => { link.target = "_blank"; });
document.addEventListener("copy", copyCells);
document.addEventListener("click", (event) => clearWayTo(event.target.closest("a[href^='#']")));
addEventListener("popstate", () => {
  view.typingIn = null;
  view.query = new URLSearchParams(location.search);
  view.apply();
});
view.apply();
