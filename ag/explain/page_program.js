// The program, as pieces: its tokens, and the gaps between them.

const pieces = [];
let lastLine = 0;
for (const element of byId("program").children) {
  element.piece = {element, begin: Number(element.dataset.begin), end: Number(element.dataset.end), line: lastLine,
                   node: nodes.get(Number(element.dataset.node)), reports: []};
  pieces.push(element.piece);
  lastLine += element.textContent.split("\n").length - 1;
}

// An empty span has the piece after it or, at the end of the program, the last token.
function piecesIn([begin, end]) {
  let first = 0;
  for (let last = pieces.length; first < last;) {
    const middle = (first + last) >> 1;
    if (pieces[middle].end > begin) last = middle;
    else first = middle + 1;
  }
  if (first === pieces.length) return pieces.filter(piece => piece.node).slice(-1);
  let after = first + 1;
  while (pieces[after]?.begin < end) ++after;
  return pieces.slice(first, after);
}

const highlighted = {};

function highlight(style, span) {
  for (const piece of highlighted[style] ?? []) piece.element.classList.remove(style);
  highlighted[style] = span ? piecesIn(span) : [];
  for (const piece of highlighted[style]) piece.element.classList.add(style);
}

const scrollToSpan = span => piecesIn(span)[0]?.element.scrollIntoView({block: "nearest", inline: "nearest"});

function pointsAt(element, span) {
  element.onmouseenter = element.onfocus = () => highlight("pointed", span);
  element.onmouseleave = element.onblur = () => highlight("pointed");
  return element;
}

const canBeChosen = piece => piece.node || piece.reports.length > 0;

// The next piece that can be chosen, forwards if `by` is 1 and backwards if it is -1.
function pieceBeside(from, by, isFarEnough = () => true) {
  for (let i = from ? pieces.indexOf(from) + by : 0; pieces[i]; i += by)
    if (canBeChosen(pieces[i]) && (!from || isFarEnough(pieces[i]))) return pieces[i];
  return from;
}

// The piece most nearly above or below.
function pieceOnNextLine(from, by) {
  const first = pieceBeside(from, by, piece => piece.line !== from.line);
  if (!from || first === from) return first;
  const distance = piece => Math.abs(piece.element.offsetLeft - from.element.offsetLeft);
  return pieces.filter(piece => piece.line === first.line && canBeChosen(piece))
    .reduce((best, piece) => distance(piece) < distance(best) ? piece : best);
}
