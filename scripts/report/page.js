"use strict";
// Draws the table of benchmarks from the data that html.go embeds, a page at a time.
const { modes, sections } = JSON.parse(document.getElementById("data").textContent);
const [tabs, search, mode, changed, table, more] =
  ["tabs", "search", "mode", "changed", "benchmarks", "more"].map(id => document.getElementById(id));
const pageSize = 100;
const view = { section: sections[0], sort: "size", reversed: false, shown: pageSize };

const magnitude = ratio => Math.abs(Math.log(Math.max(ratio, 1e-9)));
const differs = line => line.change.j !== "same";
const compareText = (a, b) => (a > b) - (a < b);
const orders = {
  size: (a, b) => differs(b) - differs(a) || b.size - a.size,
  name: (a, b) => compareText(a.row.n, b.row.n),
  mode: (a, b) => compareText(a.mode, b.mode),
  base: (a, b) => a.row.v - b.row.v,
  ratio: (a, b) => a.change.r[1] - b.change.r[1],
};

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function matchingLines() {
  const words = search.value.toLowerCase().split(/\s+/);
  return view.section.rows
    .filter(row => words.every(word => row.n.toLowerCase().includes(word)))
    .flatMap(row => row.c.map((change, i) => change && { row, change, mode: modes[i], size: magnitude(change.r[1]) }))
    .filter(line => line && (!mode.value || line.mode === mode.value) && (!changed.checked || differs(line)));
}

// bar plots a line's ratios, on a scale that ends at e to the power of ±reach.
function bar({ row, change }, reach) {
  const at = ratio => 50 + 50 * Math.max(-1, Math.min(1, Math.log(ratio) / reach));
  const span = (className, from, to) => {
    const node = element("span", className);
    node.style.left = at(from) + "%";
    if (to !== undefined) node.style.width = at(to) - at(from) + "%";
    return node;
  };
  const [low, median, high] = change.r;
  return element("div", "", span("floor", 1 / (1 + row.f), 1 + row.f), span("interval", low, high), span("median", median));
}

function draw() {
  const lines = matchingLines().sort(orders[view.sort]);
  if (view.reversed) lines.reverse();
  const shown = lines.slice(0, view.shown);
  const reach = Math.min(Math.log(8), 1.1 * Math.max(0.05, ...shown.map(line => line.size)));
  table.tBodies[0].replaceChildren(...shown.map(line => {
    const { row, change } = line;
    const delta = element("td", "figure " + change.j, differs(line) ? change.d : "same");
    delta.title = change.d;
    return element("tr", "",
      element("td", "", row.n), element("td", "mode", line.mode),
      element("td", "figure", row.b), element("td", "figure", change.v),
      delta, element("td", "bar " + change.j, bar(line, reach)));
  }));
  more.hidden = shown.length === lines.length;
  more.textContent = `Show more (${shown.length} of ${lines.length})`;
  sections.forEach((section, i) => tabs.children[i].ariaPressed = section === view.section);
  for (const button of table.tHead.querySelectorAll("button")) {
    button.parentNode.ariaSort = button.dataset.sort !== view.sort ? null : view.reversed ? "descending" : "ascending";
  }
}

function update(changes) {
  Object.assign(view, { shown: pageSize }, changes);
  draw();
}

for (const section of sections) {
  const tab = element("button", "", section.title);
  tab.onclick = () => update({ section });
  tabs.append(tab);
}
for (const button of table.tHead.querySelectorAll("button")) {
  const { sort } = button.dataset;
  button.onclick = () => update({ sort, reversed: sort === view.sort && !view.reversed });
}
search.oninput = mode.onchange = changed.onchange = () => update({});
more.onclick = () => update({ shown: view.shown + 5 * pageSize });
mode.hidden = table.classList.toggle("one-mode", modes.length < 2);
draw();
