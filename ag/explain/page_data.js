"use strict";

// The rows of `data` are written by page.cpp. All text goes in through textContent, never as markup.
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const text = number => data.texts[number];

const readFacts = rows => rows.map(([label, value, step, subject, span]) =>
  ({label: text(label), value, step, subject: text(subject), span}));

// In the tree as shown, the items of a recursive list all stand under its outermost node. The `links` that join them
// have no row until they are chosen.
const nodes = new Map();
for (const [id, parentId, begin, end, name, symbols, phrase, outputs, inputs, checks, isLink, family] of data.nodes) {
  const above = nodes.get(parentId);
  const parent = above?.isLink ? above.parent : above;
  const node = {id, parent, depth: parent ? parent.depth + 1 : 0, children: [], span: [begin, end], isLink, family,
                outputs, inputs, checks, name: text(name), symbols: text(symbols), phrase: text(phrase)};
  if (!isLink) parent?.children.push(node);
  nodes.set(id, node);
}
const [root] = nodes.values();

// Names type variables. Those of the definition at hand start at 'a, and each other family gets the next free letters
// when it first appears. text.cpp does the same.
class Naming {
  firstNames = new Map();
  count = 0;

  constructor(node) {
    if (node?.family >= 0) this.firstNameOf(node.family);
  }

  firstNameOf(family) {
    if (!this.firstNames.has(family)) {
      this.firstNames.set(family, this.count);
      this.count += data.familySizes[family];
    }
    return this.firstNames.get(family);
  }

  variable([family, number]) {
    const index = this.firstNameOf(family) + number;
    return "'" + String.fromCharCode(97 + index % 26) + (Math.floor(index / 26) || "");
  }

  // The " = value" of a fact, if it has one.
  show(sign, value) {
    const shown = [value].flat().map(piece => Array.isArray(piece) ? this.variable(piece) : text(piece)).join("");
    return shown === "" ? [] : [sign, make("span", shown === "?" ? "value error" : "value", shown)];
  }
}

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

// Gives an element an action for each of some keys.
function onKeys(element, actions) {
  element.onkeydown = event => {
    if (!(event.key in actions) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}
