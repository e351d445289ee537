// What is chosen, and the start of the page.

const {reports} = data;
let cursor; // The piece from which the arrow keys move on.
let lastReport = -1;
let cameFrom = byId("listing");

// Explains the diagnostics, and then the node unless it is only their place.
function choose(chosenReports, node, piece) {
  const naming = new Naming(node);
  byId("answer").replaceChildren();
  for (const report of chosenReports) addReport(report, naming);
  if (node && (piece || chosenReports.length === 0)) addNode(node, piece?.begin, naming);
  byId("answer").scrollTop = 0;
  if (node) revealInTree(node);

  const span = chosenReports[0]?.span ?? node?.span;
  highlight("chosen", span);
  highlight("pointed");
  cursor = piece ?? (span && piecesIn(span)[0]);
  highlight("cursor", cursor && [cursor.begin, cursor.end]);
  if (cursor) scrollToSpan([cursor.begin, cursor.end]);
  showCount(chosenReports[0]);
}

const chooseNode = node => choose([], node);
const chooseReport = report => choose([report], nodes.get(report.node));

// Of the diagnostics that underline a piece, the narrowest are about it.
function choosePiece(piece) {
  if (!piece || !canBeChosen(piece)) return;
  const size = ({span}) => span[1] - span[0];
  const least = Math.min(...piece.reports.map(size));
  choose(piece.reports.filter(report => size(report) === least), piece.node, piece);
}

function showCount(chosen) {
  const counted = severity => {
    const count = reports.filter(report => report.severity === severity).length;
    return count > 0 ? [`${count} ${severity}${count > 1 ? "s" : ""}`] : [];
  };
  const counts = [...counted("error"), ...counted("warning")].join(", ") || "No errors";
  byId("reports").querySelector(".chosen")?.classList.remove("chosen");
  if (chosen) {
    lastReport = reports.indexOf(chosen);
    chosen.item.classList.add("chosen");
    chosen.item.scrollIntoView({block: "nearest"});
  }
  byId("count").textContent = chosen && reports.length > 1 ? `${counts}: ${lastReport + 1} of ${reports.length}` : counts;
}

// A narrow screen has room for only one of the program and the tree.
function showTree(isShown) {
  document.body.classList.toggle("with-tree", isShown);
  byId("switch").textContent = isShown ? "Program" : "Tree";
  if (isShown) scrollToChosenRow();
  else if (cursor) scrollToSpan([cursor.begin, cursor.end]);
}

function showPlace(span) {
  showTree(false);
  highlight("pointed", span);
  scrollToSpan(span);
}

function enterAnswer(from) {
  cameFrom = from;
  (byId("answer").querySelector("button, summary") ?? byId("answer")).focus();
}

byId("lines").textContent = byId("program").textContent.trimEnd().split("\n").map((_, i) => i + 1).join("\n");
byId("answer").append(make("span", "faint", "Choose a token of the program, or a row of its tree."));
byId("program").onclick = event => choosePiece(event.target.piece);
byId("switch").onclick = () => showTree(!document.body.classList.contains("with-tree"));
byId("next").onclick = () => chooseReport(reports[(lastReport + 1) % reports.length]);
byId("previous").onclick = () => chooseReport(reports.at(Math.max(lastReport, 0) - 1));
byId("next").hidden = byId("previous").hidden = reports.length === 0;
onKeys(byId("answer"), {Escape: () => cameFrom.focus()});
onKeys(byId("listing"), {
  ArrowLeft: () => choosePiece(pieceBeside(cursor, -1)),
  ArrowRight: () => choosePiece(pieceBeside(cursor, 1)),
  ArrowUp: () => choosePiece(pieceOnNextLine(cursor, -1)),
  ArrowDown: () => choosePiece(pieceOnNextLine(cursor, 1)),
  Enter: () => enterAnswer(byId("listing")),
});

for (const report of reports) {
  report.item = byId("reports").appendChild(make("li", report.severity, report.title));
  report.item.onclick = () => chooseReport(report);
  for (const piece of report.span ? piecesIn(report.span) : []) {
    piece.element.classList.add(report.severity === "error" ? "wrong" : "doubtful");
    piece.reports.push(report);
  }
}

if (root) startTree();
showCount();
if ("offset" in data) choosePiece(piecesIn([data.offset, data.offset])[0]);
else if (reports.length > 0) chooseReport(reports[0]);
