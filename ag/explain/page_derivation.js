// Derivations, whose steps are made when they are first opened.

// How many steps of a derivation are open at first.
const openSteps = 8;

// A `trail` is the way down to a fact: {naming, fault, step, outer}. The fault is the span of the diagnostic at hand.
const isAtFault = (fact, {fault}) => fault !== undefined && String(fact.span) === String(fault);

function factLine(tag, fact, trail) {
  const line = make(tag, "", make("b", "", fact.label), ...trail.naming.show(" = ", fact.value));
  const subject = make("span", "subject faint", fact.subject);
  if (fact.span) {
    subject.classList.add("place");
    subject.onclick = event => {
      event.preventDefault();
      showPlace(fact.span);
    };
  }
  line.append(subject);
  return pointsAt(line, fact.span);
}

function showFact(fact, trail) {
  let above = trail;
  while (above && above.step !== fact.step) above = above.outer;
  if (fact.step < 0 || above) {
    const line = factLine("div", fact, trail);
    if (above) line.append(make("span", "subject faint", "(see above)"));
    return make("div", "leaf", line);
  }
  const details = make("details", "", factLine("summary", fact, trail));
  details.trail = {...trail, step: fact.step, outer: trail};
  details.isAtFault = isAtFault(fact, trail);
  details.firstChild.addEventListener("click", () => fill(details));
  return details;
}

function showMore(facts, trail) {
  const details = make("details", "more", make("summary", "faint", `and ${facts.length} more`));
  details.firstChild.addEventListener("click", () => {
    for (const fact of facts) details.append(showFact(fact, trail));
  }, {once: true});
  return details;
}

// Gives the elements of the step's reads, without those that are folded away.
function fill(details) {
  if (details.reads) return details.reads;
  const {trail} = details;
  const [heading, place, rule, failures, rows, omitted] = data.steps[trail.step];
  const reads = readFacts(rows);
  const isShown = (fact, i) => i < data.maxReads || isAtFault(fact, trail);
  const folded = reads.filter((fact, i) => !isShown(fact, i));
  details.reads = reads.filter(isShown).map(fact => showFact(fact, trail));
  details.append(make("div", "",
    make("div", "rule", make("span", "faint", `${text(heading)} · ${text(place)}`), text(rule)),
    ...failures.map(failure => make("div", "error", "failed: " + text(failure))),
    ...details.reads,
    folded.length > 0 ? showMore(folded, trail) : "",
    omitted > 0 ? make("div", "leaf faint", `and ${omitted} that this page has no room for`) : ""));
  return details.reads;
}

// Breadth first, with a value at fault before its neighbours, and each step once.
function openDerivation(elements) {
  const opened = new Set();
  const waiting = [...elements];
  for (const next of waiting) {
    if (!next.trail || opened.has(next.trail.step) || opened.size === openSteps) continue;
    opened.add(next.trail.step);
    const reads = fill(next);
    waiting.push(...reads.filter(read => read.isAtFault), ...reads.filter(read => !read.isAtFault));
    next.open = true;
  }
}

function addFacts(heading, rows, trail) {
  const elements = readFacts(rows ?? []).map(fact => showFact(fact, trail));
  if (elements.length > 0) byId("answer").append(make("h4", "", heading), ...elements);
  return elements;
}

function addReport(report, naming) {
  byId("answer").append(make("h3", report.severity, report.title));
  for (const {title, span} of report.notes)
    byId("answer").append(span ? pointsAt(button("note place", () => showPlace(span), title), span)
                               : make("div", "note", title));
  openDerivation(addFacts("The cause", report.causes, {naming, fault: report.span}));
  if (report.causes.length === 0) byId("answer").append(make("div", "faint", "No rule of the spec is behind this."));
}

// The offset is that of the token that was chosen, if any.
function addNode(node, offset, naming) {
  byId("answer").append(make("h3", "", node.name, make("span", "faint", " : " + node.symbols)));
  const groups = [["The entry that this name declares", data.names[offset]], ["Attributes", node.outputs],
                  ["Checks", node.checks], ["Inputs", node.inputs]];
  openDerivation(groups.flatMap(([heading, rows]) => addFacts(heading, rows, {naming})).slice(0, 1));
}
