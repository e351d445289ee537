// The tree. Its rows are made when they are shown, and are not nested, as a browser gives up on deep nesting.

// How many rows are open at first.
const openRows = 40;

let chosenRow;

function treeRow(node) {
  const naming = new Naming(node);
  const values = readFacts(node.outputs).map(fact =>
    make("span", "", fact.label.slice(node.name.length + 1), ...naming.show("=", fact.value)));
  const label = make("span", "node", make("b", "", node.name), make("span", "faint", node.phrase), ...values);
  const fold = make("span", "fold", node.children.length > 0 ? "▸" : "");
  label.onclick = () => chooseNode(node);
  fold.onclick = () => node.isOpen ? foldNode(node) : unfoldNode(node);
  node.row = Object.assign(make("div", "", fold, pointsAt(label, node.span)), {node, id: "row" + node.id});
  node.row.setAttribute("role", "treeitem");
  node.row.setAttribute("aria-level", node.depth + 1);
  node.row.style.setProperty("--depth", node.depth);
  node.isOpen = false;
  return node.row;
}

function markOpen(node, isOpen) {
  node.isOpen = isOpen;
  node.row.firstChild.textContent = isOpen ? "▾" : "▸";
  node.row.setAttribute("aria-expanded", isOpen);
}

function unfoldNode(node) {
  if (node.isOpen || node.children.length === 0) return;
  const rows = new DocumentFragment();
  node.children.sort((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1]);
  for (const child of node.children) rows.append(treeRow(child));
  node.row.after(rows);
  markOpen(node, true);
}

function foldNode(node) {
  while (node.row.nextSibling?.node.depth > node.depth) node.row.nextSibling.remove();
  markOpen(node, false);
}

function revealInTree(node) {
  chosenRow?.lastChild.classList.remove("chosen");
  if (chosenRow?.node.isLink) chosenRow.remove();
  const path = [];
  for (let above = node.parent; above; above = above.parent) path.push(above);
  for (const above of path.reverse()) unfoldNode(above);
  if (node.isLink) {
    // A link that starts where its list does ends at the item that it adds. Any other starts at it.
    const {children, span} = node.parent;
    const item = node.span[0] === span[0] ? children.findLast(each => each.span[1] <= node.span[1])
                                          : children.find(each => each.span[0] >= node.span[0]);
    item ? item.row.before(treeRow(node)) : node.parent.row.after(treeRow(node));
  }
  chosenRow = node.row;
  chosenRow.lastChild.classList.add("chosen");
  byId("tree").setAttribute("aria-activedescendant", chosenRow.id);
  scrollToChosenRow();
}

function scrollToChosenRow() {
  if (!chosenRow) return;
  const tree = byId("tree");
  const top = chosenRow.offsetTop - tree.scrollTop;
  if (top < 0 || top > tree.clientHeight - chosenRow.offsetHeight) tree.scrollTop += top - tree.clientHeight / 2;
  tree.scrollLeft = chosenRow.firstChild.offsetLeft - tree.clientWidth / 4;
}

function startTree() {
  byId("tree").append(treeRow(root));
  const shown = [root];
  for (const node of shown) {
    if (shown.length > openRows) break;
    unfoldNode(node);
    for (const child of node.children) shown.push(child);
  }
  const current = () => chosenRow?.isConnected ? chosenRow.node : root;
  const go = node => node && chooseNode(node);
  onKeys(byId("tree"), {
    ArrowUp: () => go(current().row.previousSibling?.node),
    ArrowDown: () => go(chosenRow ? current().row.nextSibling?.node : root),
    ArrowLeft: () => current().isOpen ? foldNode(current()) : go(current().parent),
    ArrowRight: () => current().isOpen ? go(current().children[0]) : unfoldNode(current()),
    Enter: () => enterAnswer(byId("tree")),
  });
}
