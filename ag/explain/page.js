"use strict";

// The rows of `data` are written by page.cpp. All text goes in through textContent, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const text = number => data.texts[number];
const byId = id => document.getElementById(id);

// How many steps of a derivation, and how many rows of the tree, are open at first.
const openSteps = 8;
const openRows = 40;

const readFacts = rows => rows.map(([label, value, step, subject, span]) =>
  ({label: text(label), value: text(value), step, subject: text(subject), span}));

const nodes = new Map();
for (const [id, parentId, begin, end, name, symbols, phrase, outputs, inputs, checks] of data.nodes) {
  const node = {parent: nodes.get(parentId), children: [], span: [begin, end], outputs, inputs, checks,
                name: text(name), symbols: text(symbols), phrase: text(phrase)};
  node.parent?.children.push(node);
  nodes.set(id, node);
}
const [root] = nodes.values();

function make(tag, style, ...content) {
  const element = document.createElement(tag);
  element.className = style;
  element.append(...content);
  return element;
}

function button(style, action, ...content) {
  const element = make("button", style, ...content);
  element.onclick = event => {
    event.preventDefault();
    action();
  };
  return element;
}

const showValue = value => make("span", value === "?" ? "value error" : "value", value);

// ---- The program ----

const pieces = [...byId("program").children].map(element =>
  ({element, begin: Number(element.dataset.begin), end: Number(element.dataset.end)}));
const piecesIn = ([begin, end]) => pieces.filter(piece => piece.begin < Math.max(end, begin + 1) && piece.end > begin);

function highlight(style, span) {
  for (const element of byId("program").querySelectorAll("." + style)) element.classList.remove(style);
  for (const piece of span ? piecesIn(span) : []) piece.element.classList.add(style);
}

const scrollToSpan = span => piecesIn(span)[0]?.element.scrollIntoView({block: "nearest", inline: "nearest"});

function pointsAt(element, span) {
  element.onmouseenter = () => highlight("pointed", span);
  element.onmouseleave = () => highlight("pointed");
  return element;
}

// ---- The tree, whose rows are made when they are first shown ----

function treeRow(node) {
  const values = readFacts(node.outputs).map(fact =>
    make("span", "", fact.label.slice(node.name.length + 1), "=", showValue(fact.value)));
  node.row = button("node", () => chooseNode(node), make("b", "", node.name), make("span", "faint", node.phrase),
                    ...values);
  node.fold = button("fold", () => unfold(node, node.list?.hidden ?? true), node.children.length > 0 ? "▸" : "");
  node.fold.disabled = node.children.length === 0;
  return node.item = make("li", "", node.fold, pointsAt(node.row, node.span));
}

function unfold(node, open) {
  if (node.children.length === 0) return;
  if (!node.list) {
    node.list = node.item.appendChild(make("ul", ""));
    for (const child of node.children) node.list.append(treeRow(child));
  }
  node.list.hidden = !open;
  node.fold.textContent = open ? "▾" : "▸";
}

function revealInTree(node) {
  const path = [];
  for (let above = node.parent; above; above = above.parent) path.push(above);
  for (const above of path.reverse()) unfold(above, true);
  unfold(node, true);
  byId("tree").querySelector(".chosen")?.classList.remove("chosen");
  node.row.classList.add("chosen");
  node.fold.scrollIntoView({block: "center", inline: "nearest"});
}

// ---- Derivations, whose steps are made when they are first opened ----

function factLine(tag, fact) {
  const line = make(tag, "", make("b", "", fact.label));
  if (fact.value !== "") line.append(" = ", showValue(fact.value));
  line.append(fact.span ? button("subject faint", () => scrollToSpan(fact.span), fact.subject)
                        : make("span", "subject faint", fact.subject));
  return pointsAt(line, fact.span);
}

function showFact(fact) {
  if (fact.step < 0) return make("div", "leaf", factLine("div", fact));
  const details = make("details", "", factLine("summary", fact));
  details.step = fact.step;
  details.firstChild.addEventListener("click", () => fill(details));
  return details;
}

// Gives the elements of the step's reads.
function fill(details) {
  if (details.reads) return details.reads;
  const [heading, place, rule, failures, reads, omitted] = data.steps[details.step];
  details.reads = readFacts(reads).map(showFact);
  details.append(make("div", "",
    make("div", "rule", make("span", "faint", `${text(heading)} · ${text(place)}`), text(rule)),
    ...failures.map(failure => make("div", "error", "failed: " + text(failure))),
    ...details.reads,
    omitted > 0 ? make("div", "leaf faint", `and ${omitted} more`) : ""));
  return details.reads;
}

// Breadth first, and each step once.
function openDerivation(element) {
  const opened = new Set();
  const waiting = [element];
  for (const next of waiting) {
    if (next?.step === undefined || opened.has(next.step) || opened.size === openSteps) continue;
    opened.add(next.step);
    waiting.push(...fill(next));
    next.open = true;
  }
}

function answer(title, span, groups) {
  byId("answer").replaceChildren(title);
  for (const [heading, rows] of groups)
    if (rows?.length > 0) byId("answer").append(make("h4", "", heading), ...readFacts(rows).map(showFact));
  openDerivation(byId("answer").querySelector("details"));
  highlight("chosen", span);
  scrollToSpan(span);
}

function chooseNode(node, offset) {
  revealInTree(node);
  const title = make("h3", "", node.name, make("span", "faint", " : " + node.symbols));
  answer(title, node.span, [["The entry that this name declares", data.names[offset]], ["Attributes", node.outputs],
                            ["Checks", node.checks], ["Inputs", node.inputs]]);
}

function chooseReport(report) {
  if (nodes.has(report.node)) revealInTree(nodes.get(report.node));
  answer(make("h3", "error", report.title), report.span, [["The cause", report.causes]]);
  if (report.causes.length === 0) byId("answer").append("No rule of the spec is behind this.");
}

function choosePiece(element) {
  const node = nodes.get(Number(element?.dataset.node));
  if (node) chooseNode(node, element.dataset.begin);
}

// ---- The start ----

byId("lines").textContent = byId("program").textContent.trimEnd().split("\n").map((_, i) => i + 1).join("\n");
byId("program").onclick = event => choosePiece(event.target);
byId("answer").append(make("span", "faint", "Click on the program or on its tree."));

for (const report of data.reports) {
  byId("reports").append(make("li", "error", button("", () => chooseReport(report), report.title)));
  for (const piece of piecesIn(report.span)) piece.element.classList.add("wrong");
}

if (root) {
  byId("tree").append(treeRow(root));
  const shown = [root];
  for (const node of shown) {
    if (shown.length > openRows) break;
    unfold(node, true);
    for (const child of node.children) shown.push(child);
  }
}

if ("report" in data) chooseReport(data.reports[data.report]);
else if ("offset" in data) choosePiece(piecesIn([data.offset, data.offset])[0]?.element);
