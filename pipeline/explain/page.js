// Shows one step at a time, and moves between them. The last is the conclusion.

const byId = (id) => document.getElementById(id);
const make = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});
// A cell's name keeps its small letter at the start of a sentence.
const capital = (text) => text.replace(/^(?!r\dc\d)./, (letter) => letter.toUpperCase());

const last = steps.length - 1;
let current = 0;
const nextLandmark = () => steps.findIndex((step, n) => n > current && step.landmark);

function tell(step) {
  byId("hidden").textContent = step.hidden ? "After " + step.hidden.toLocaleString("en") + (step.hidden === 1 ? " step" : " steps") + " not shown:" : "";
  byId("title").textContent = capital(step.title);
  byId("note").textContent = step.note ?? "";
  byId("sentences").replaceChildren(...step.sentences.map(({text, technique}) => {
    const item = make("li", capital(text) + ". ");
    if (technique) item.append(make("em", technique));
    return item;
  }));
  const cases = step.cases ?? [];
  const choices = cases.length > 1 ? [cases, ...cases.map((one) => [one])] : [];
  byId("tabs").replaceChildren(...choices.map((chosen, i) => {
    const tab = make("button", i === 0 ? "All" : "Case " + i);
    tab.addEventListener("click", () => showCases(step, chosen, i));
    return tab;
  }));
  showCases(step, cases, 0);
}

function showCases(step, cases, pressed) {
  [...byId("tabs").children].forEach((tab, i) => tab.setAttribute("aria-pressed", i === pressed));
  byId("lines").replaceChildren(...cases.map(({lines}) => {
    const list = document.createElement("ol");
    for (const {text, indent} of lines) list.appendChild(make("li", capital(text) + ".")).style.marginLeft = 1.2 * (indent ?? 0) + "em";
    return list;
  }));
  byId("lines").scrollTop = 0;
  drawBoard(byId("board"), step, cases);
}

function show(n) {
  current = Math.max(0, Math.min(n, last));
  const step = steps[current];
  tell(step);
  byId("unit")?.toggleAttribute("hidden", !step.graph);
  byId("graph")?.replaceChildren();
  if (step.graph) drawGraph(byId("graph"), step);
  document.querySelector("#picture code").textContent = step.grid;
  byId("slider").value = current;
  byId("position").textContent = current === last ? "Conclusion" : "Step " + step.number + " of " + (steps[last].number - 1);
  byId("position").href = current === last ? "#conclusion" : "#step-" + step.number;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("next").disabled = byId("last").disabled = byId("skip").disabled = current === last;
}

// go shows a step and puts its link in the address bar, where the browser allows that.
function go(n) {
  show(n);
  try {
    history.replaceState(null, "", byId("position").href);
  } catch { /* the link beside the slider still works */ }
}

// followLink shows the step that the address names, or the next one that is on the page.
function followLink() {
  const number = location.hash === "#conclusion" ? Infinity : Number(location.hash.match(/^#step-(\d+)$/)?.[1] ?? 0);
  show(steps.findIndex((step, n) => step.number >= number || n === last));
}

const moves = {
  first: () => go(0),
  back: () => go(current - 1),
  next: () => go(current + 1),
  last: () => go(last),
  skip: () => go(Math.max(current, nextLandmark())),
};
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
byId("slider").max = last;
byId("slider").addEventListener("input", (event) => go(event.target.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const move = {Home: "first", ArrowLeft: "back", ArrowRight: event.shiftKey ? "skip" : "next", End: "last"}[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // or a focused slider would move as well
  moves[move]();
});
addEventListener("hashchange", followLink);
followLink();
