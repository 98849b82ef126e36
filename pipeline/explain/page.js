// Draws one of the frames that page.go describes, and moves between them.

const byId = (id) => document.getElementById(id);
const nine = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const has = (digits, d) => (digits >> d & 1) === 1;
const members = (digits) => nine.filter((d) => has(digits, d));

// draw adds an SVG element to parent, in a hue if one is given.
function draw(parent, tag, attributes, hue) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (hue) element.style.setProperty("--hue", hue);
  return element;
}

function write(parent, style, x, y, text) {
  draw(parent, "text", {class: style, x, y}).textContent = text;
}

// huesOf returns the colour of each of the unit's cells and digits that has one.
function huesOf(frame) {
  const fixed = {dead: "--bad", guess: "--warn", back: "--warn"}[frame.kind];
  const palette = ["--c0", "--c1", "--c2", "--c4", "--c5", "--c6", "--c7", "--c3", "--c8"]; // the reds last
  const groups = [...new Set(Object.values(frame.groups))];
  const hueOf = (group) => group === undefined ? undefined : "var(" + (fixed ?? palette[groups.indexOf(group)]) + ")";
  return {
    cell: nine.map((i) => hueOf(frame.groups[i])),
    digit: nine.map((d) => hueOf(groups.find((group) => has(group, d)))),
  };
}

const side = 48;
const cornerOf = (cell) => ({x: cell % 9 * side, y: Math.floor(cell / 9) * side});

function drawBoard(svg, frame, hues) {
  svg.replaceChildren();
  frame.cells.forEach((cell, i) => {
    if (hues.cell[i]) draw(svg, "rect", {class: "tint", ...cornerOf(cell), width: side, height: side}, hues.cell[i]);
  });
  const lines = (every) => [...nine, 9].filter((i) => i % every === 0)
    .map((i) => ["M", i * side, 0, "v", 9 * side, "M", 0, i * side, "h", 9 * side].join(" ")).join(" ");
  draw(svg, "path", {class: "thin", d: lines(1)});
  draw(svg, "path", {class: "thick", d: lines(3)});
  for (const i of nine) {
    write(svg, "axis", (i + 0.5) * side, -11, "c" + (i + 1));
    write(svg, "axis", -13, (i + 0.5) * side, "r" + (i + 1));
  }
  if (frame.kind === "filter" || frame.kind === "dead") {
    const from = cornerOf(frame.cells[0]), to = cornerOf(frame.cells[8]);
    draw(svg, "rect", {class: "outline", ...from, width: to.x - from.x + side, height: to.y - from.y + side, rx: 2});
  }
  frame.candidates.forEach((_, cell) => drawCell(svg, frame, cell));
}

function drawCell(svg, frame, cell) {
  const corner = cornerOf(cell), digits = members(frame.candidates[cell]), i = frame.cells.indexOf(cell);
  if (digits.length === 1) {
    write(svg, puzzle[cell] === "." ? "filled" : "filled given", corner.x + side / 2, corner.y + side / 2, digits[0] + 1);
    return;
  }
  for (const d of digits) {
    const x = corner.x + 10 + d % 3 * 14, y = corner.y + 10 + Math.floor(d / 3) * 14;
    const removed = has(frame.removed[i], d);
    write(svg, removed ? "pencil removed" : has(frame.groups[i], d) ? "pencil kept" : "pencil", x, y, d + 1);
    if (removed) draw(svg, "path", {class: "strike", d: ["M", x - 5, y + 5, "l 10 -10"].join(" ")});
  }
}

function drawGraph(svg, frame, hues) {
  svg.replaceChildren();
  svg.setAttribute("aria-label", "The graph of " + frame.unit);
  write(svg, "caption", 3, 8, "The cells of " + frame.unit + ", and the digits");
  const xOf = (i) => 26 + 52 * i, top = 52, bottom = 192;

  const edges = nine.flatMap((i) => members(frame.candidates[frame.cells[i]]).map((d) => ({i, d})));
  edges.sort((a, b) => (a.i in frame.groups) - (b.i in frame.groups)); // the coloured ones on top
  const line = ({i, d}) => ["M", xOf(i), top, "L", xOf(d), bottom].join(" ");
  for (const edge of edges.filter(({i, d}) => !has(frame.removed[i], d))) {
    const style = has(frame.matched[edge.i], edge.d) ? "edge matched" : "edge";
    draw(svg, "path", {class: style, d: line(edge)}, has(frame.groups[edge.i], edge.d) && hues.cell[edge.i]);
  }
  for (const edge of edges.filter(({i, d}) => has(frame.removed[i], d))) {
    const along = 0.42, x = xOf(edge.i) + along * (xOf(edge.d) - xOf(edge.i)), y = top + along * (bottom - top);
    draw(svg, "path", {class: "edge removed", d: line(edge)});
    draw(svg, "path", {class: "strike", d: ["M", x - 4, y - 4, "l 8 8 m 0 -8 l -8 8"].join(" ")});
  }

  for (const i of nine) {
    draw(svg, "rect", {class: "vertex", x: xOf(i) - 23, y: top - 28, width: 46, height: 28, rx: 6}, hues.cell[i]);
    write(svg, "label", xOf(i), top - 14, frame.names[i]);
    draw(svg, "circle", {class: "vertex", cx: xOf(i), cy: bottom + 15, r: 15}, hues.digit[i]);
    write(svg, "label", xOf(i), bottom + 15, i + 1);
  }
}

function tell(frame) {
  byId("title").textContent = frame.title;
  byId("depth").textContent = frame.depth === 0 ? "" : "resting on " + frame.depth + (frame.depth === 1 ? " guess" : " guesses");
  byId("sentences").replaceChildren(...frame.sentences.map(({text, technique}) => {
    const item = document.createElement("li");
    item.append(text + ". ");
    if (technique) item.appendChild(document.createElement("em")).append(technique);
    return item;
  }));
}

const last = frames.length - 1;
let current = 0;
const nextGuess = () => frames.findIndex((frame, n) => n > current && frame.kind === "guess");

function show(n) {
  current = Math.max(0, Math.min(n, last));
  const frame = frames[current], hues = huesOf(frame);
  drawBoard(byId("board"), frame, hues);
  drawGraph(byId("graph"), frame, hues);
  tell(frame);
  byId("slider").value = current;
  byId("position").textContent = "Step " + current + " of " + last;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("next").disabled = byId("last").disabled = current === last;
  byId("skip").disabled = nextGuess() < 0;
}

const moves = {
  first: () => show(0),
  back: () => show(current - 1),
  next: () => show(current + 1),
  last: () => show(last),
  skip: () => show(Math.max(current, nextGuess())),
};
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
byId("slider").max = last;
byId("slider").addEventListener("input", (event) => show(event.target.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const move = {Home: "first", ArrowLeft: "back", ArrowRight: event.shiftKey ? "skip" : "next", End: "last"}[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // or a focused slider would move as well
  moves[move]();
});
show(0);
