// Shows one step at a time, and moves between them. The last is the conclusion.

const byId = (id) => document.getElementById(id);
const make = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});
// A cell's name keeps its small letter at the start of a sentence.
const capital = (text) => text.replace(/^(?!r\dc\d)./, (letter) => letter.toUpperCase());

const last = steps.length - 1;
let current = 0;
const nextLandmark = () => steps.findIndex((step, n) => n > current && step.landmark);

// linked returns the parts of a text, with a link for each step that it names.
const linked = (text) => text.split(/\b(step \d+)/).map((part, i) =>
  i % 2 === 0 ? part : Object.assign(make("a", part), {href: "#" + part.replace(" ", "-")}));

function tell(step) {
  byId("hidden").textContent = step.hidden ? "After " + step.hidden.toLocaleString("en") + (step.hidden === 1 ? " step" : " steps") + " not shown:" : "";
  byId("title").replaceChildren(...linked(capital(step.title)));
  byId("note").textContent = step.note ?? "";
  byId("warning").textContent = step.warning ? capital(step.warning) + "." : "";
  byId("sentences").replaceChildren(...step.sentences.map(({text, technique}) => {
    const item = make("li", "");
    item.append(...linked(capital(text) + ". "));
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
  byId("words").scrollTop = 0;
}

function showCases(step, cases, pressed) {
  [...byId("tabs").children].forEach((tab, i) => tab.setAttribute("aria-pressed", i === pressed));
  byId("lines").replaceChildren(...cases.map(({lines, nodes}) => {
    const list = make("ol", "");
    for (const line of lines) {
      const button = make("button", capital(line.text) + ".");
      button.style.paddingLeft = 0.5 + 1.2 * (line.indent ?? 0) + "em";
      button.setAttribute("aria-pressed", false);
      const told = (line.nodes ?? []).map((i) => nodes[i]);
      button.addEventListener("click", () => drawBoard(byId("board"), step, cases, toggle(button) ? told : []));
      list.appendChild(make("li", "")).append(button);
    }
    return list;
  }));
  byId("lines").scrollTop = 0;
  drawBoard(byId("board"), step, cases, []);
}

// toggle makes a line the chosen one, or lets it go, and returns whether it is now chosen.
function toggle(button) {
  const before = byId("lines").querySelector("[aria-pressed=true]");
  before?.setAttribute("aria-pressed", false);
  button.setAttribute("aria-pressed", button !== before);
  return button !== before;
}

function show(n) {
  current = Math.max(0, Math.min(n, last));
  const step = steps[current], focused = document.activeElement;
  tell(step);
  if (!focused.isConnected) byId("words").focus({preventScroll: true});
  byId("unit")?.toggleAttribute("hidden", !step.graph);
  byId("graph")?.replaceChildren();
  if (step.graph) drawGraph(byId("graph"), step);
  document.querySelector("#picture code").textContent = step.grid;
  byId("slider").value = current;
  byId("position").textContent = current === last ? "Conclusion" : "Step " + step.number + " of " + (steps[last].number - 1);
  byId("position").href = current === last ? "#conclusion" : "#step-" + step.number;
  // A button that is really disabled would lose the focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last", "skip"]) byId(id).setAttribute("aria-disabled", current === last);
}

// reveal scrolls to the step if its grid is under the bar, or if the screen is so small that
// the style sheet has made the step fill it.
function reveal() {
  const top = byId("stepper").getBoundingClientRect().top;
  const covered = byId("board").getBoundingClientRect().top < byId("bar").getBoundingClientRect().bottom;
  const small = getComputedStyle(byId("words")).overflowY === "auto";
  if (covered || small && top > 0) scrollBy(0, top);
}

// go shows a step and puts its link in the address bar, where the browser allows that.
function go(n) {
  show(n);
  reveal();
  try {
    history.replaceState(null, "", byId("position").href);
  } catch { /* the link beside the slider still works */ }
}

// followLink shows the step that the address names, or the next one that is on the page.
function followLink() {
  const number = location.hash === "#conclusion" ? Infinity : Number(location.hash.match(/^#step-(\d+)$/)?.[1] ?? 0);
  show(steps.findIndex((step, n) => step.number >= number || n === last));
  if (location.hash) reveal();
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
// The style sheet keeps the focus, and the grid, from under the bar.
const measureBar = () => document.documentElement.style.setProperty("--bar", byId("bar").offsetHeight + "px");
new ResizeObserver(measureBar).observe(byId("bar"));
measureBar();
byId("difficulty")?.replaceChildren(...linked(byId("difficulty").textContent));
addEventListener("hashchange", followLink);
followLink();
