// Draws the board and the graph of a step, as step.go describes one.

const nine = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const has = (digits, d) => (digits >> d & 1) === 1;
const members = (digits) => nine.filter((d) => has(digits, d));

// draw adds an SVG element to parent, in a hue if one is given.
function draw(parent, tag, attributes, hue) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (hue) element.style.setProperty("--hue", "var(--" + hue + ")");
  return element;
}

function write(parent, style, x, y, text) {
  draw(parent, "text", {class: style, x, y}).textContent = text;
}

const side = 48;
const cornerOf = (cell) => ({x: cell % 9 * side, y: Math.floor(cell / 9) * side});
const centreOf = (cell) => ({x: cornerOf(cell).x + side / 2, y: cornerOf(cell).y + side / 2});
const spotOf = (cell, d) => ({x: cornerOf(cell).x + 10 + d % 3 * 14, y: cornerOf(cell).y + 10 + Math.floor(d / 3) * 14});

// drawBoard draws a step, with the chains of some of its cases. The nodes in chosen stand out.
function drawBoard(svg, step, cases, chosen) {
  svg.replaceChildren();
  svg.classList.toggle("choosing", chosen.length > 0);
  for (const [cell, hue] of Object.entries(step.tints ?? {})) {
    draw(svg, "rect", {class: "tint", ...cornerOf(cell), width: side, height: side}, hue);
  }
  const lines = (every) => [...nine, 9].filter((i) => i % every === 0)
    .map((i) => ["M", i * side, 0, "v", 9 * side, "M", 0, i * side, "h", 9 * side].join(" ")).join(" ");
  draw(svg, "path", {class: "thin", d: lines(1)});
  draw(svg, "path", {class: "thick", d: lines(3)});
  for (const i of nine) {
    write(svg, "axis", (i + 0.5) * side, -11, "c" + (i + 1));
    write(svg, "axis", -13, (i + 0.5) * side, "r" + (i + 1));
  }
  for (const [from, to] of (step.outlines ?? []).map((cells) => cells.map(cornerOf))) {
    draw(svg, "rect", {class: "outline", ...from, width: to.x - from.x + side, height: to.y - from.y + side, rx: 2});
  }
  drawChains(svg, cases, chosen);
  [...step.grid].forEach((digit, cell) => digit === "." ? drawCandidates(svg, step, cell) : drawDigit(svg, step, cell));
}

function drawDigit(svg, step, cell) {
  const {x, y} = centreOf(cell), guessed = step.guessed?.includes(cell);
  const basis = puzzle[cell] !== "." ? "given" : guessed ? "guessed" : step.unproven?.includes(cell) ? "unproven" : "proven";
  if (guessed) draw(svg, "circle", {class: "ring", cx: x, cy: y, r: 19});
  if (step.clashing?.includes(cell)) {
    draw(svg, "rect", {class: "clash", x: x - 20, y: y - 20, width: 40, height: 40, rx: 6});
  }
  write(svg, "filled " + basis, x, y, step.grid[cell]);
}

function drawCandidates(svg, step, cell) {
  for (const d of members(step.candidates[cell])) {
    const {x, y} = spotOf(cell, d), role = ["removed", "placed", "stressed"].find((name) => has(step[name]?.[cell], d)) ?? "";
    if (role === "placed") draw(svg, "circle", {class: "placing", cx: x, cy: y, r: 8});
    write(svg, "pencil " + role, x, y, d + 1);
    if (role === "removed") draw(svg, "path", {class: "strike", d: ["M", x - 5, y + 5, "l 10 -10"].join(" ")});
  }
}

const spotOfNode = ({cell, digit}) => spotOf(cell, digit - 1);

function drawChains(svg, cases, chosen) {
  const emphasis = (node) => chosen.includes(node) ? " chosen" : "";
  const chains = cases.map(({nodes}) => nodes);
  for (const nodes of chains) {
    for (const node of nodes) {
      for (const parent of node.from ?? []) {
        drawArrow(svg, spotOfNode(nodes[parent]), spotOfNode(node), "link" + emphasis(node), node.on);
      }
    }
  }
  const all = chains.flat(), supposed = chains.map(([first]) => first);
  for (const node of all) {
    const {x, y} = spotOfNode(node);
    const same = all.filter(({cell, digit}) => cell === node.cell && digit === node.digit);
    const truth = same.some(({on}) => on !== node.on) ? "both" : node.on ? "on" : "off";
    const ring = supposed.includes(node) ? " supposed" : "";
    // Several nodes may share a spot, and the last hides the others.
    const marked = same.some(emphasis) ? " chosen" : "";
    draw(svg, "circle", {class: "node " + truth + ring + marked, cx: x, cy: y, r: truth === "both" ? 8.5 : 7});
  }
}

// drawArrow bends a little, so that arrows along one row do not hide each other or its digits.
function drawArrow(svg, from, to, style, on) {
  const dx = to.x - from.x, dy = to.y - from.y, length = Math.hypot(dx, dy), bend = Math.min(0.16, 24 / length);
  if (length < 20) return; // the two nodes touch
  const via = {x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend};
  const angle = Math.atan2(via.y - to.y, via.x - to.x);
  const back = (distance, turn) => [to.x + distance * Math.cos(angle + turn), to.y + distance * Math.sin(angle + turn)];
  const link = draw(svg, "g", {class: style}, on ? "c2" : "c1");
  draw(link, "path", {class: "arrow", d: ["M", from.x, from.y, "Q", via.x, via.y, ...back(12, 0)].join(" ")});
  draw(link, "path", {class: "head", d: ["M", ...back(7, 0), "L", ...back(15, 0.22), ...back(15, -0.22)].join(" ")});
}

function drawGraph(svg, step) {
  const {unit, cells, matched} = step.graph;
  svg.setAttribute("aria-label", "The graph of " + unit);
  write(svg, "caption", 3, 8, "The cells of " + unit + ", and the digits");
  const xOf = (i) => 26 + 52 * i, top = 52, bottom = 192;
  const hueOf = (i) => step.tints?.[cells[i]];
  const isStressed = ({i, d}) => has(step.stressed?.[cells[i]], d), isRemoved = ({i, d}) => has(step.removed?.[cells[i]], d);

  const edges = nine.flatMap((i) => members(step.candidates[cells[i]]).map((d) => ({i, d})));
  edges.sort((a, b) => isStressed(a) - isStressed(b)); // the coloured ones on top
  const line = ({i, d}) => ["M", xOf(i), top, "L", xOf(d), bottom].join(" ");
  for (const edge of edges.filter((edge) => !isRemoved(edge))) {
    draw(svg, "path", {class: has(matched[edge.i], edge.d) ? "edge matched" : "edge", d: line(edge)}, isStressed(edge) && hueOf(edge.i));
  }
  for (const edge of edges.filter(isRemoved)) {
    const along = 0.42, x = xOf(edge.i) + along * (xOf(edge.d) - xOf(edge.i)), y = top + along * (bottom - top);
    draw(svg, "path", {class: "edge removed", d: line(edge)});
    draw(svg, "path", {class: "strike", d: ["M", x - 4, y - 4, "l 8 8 m 0 -8 l -8 8"].join(" ")});
  }

  for (const n of nine) {
    draw(svg, "rect", {class: "vertex", x: xOf(n) - 23, y: top - 28, width: 46, height: 28, rx: 6}, hueOf(n));
    write(svg, "label", xOf(n), top - 14, "r" + (Math.floor(cells[n] / 9) + 1) + "c" + (cells[n] % 9 + 1));
    draw(svg, "circle", {class: "vertex", cx: xOf(n), cy: bottom + 15, r: 15}, hueOf(nine.find((i) => isStressed({i, d: n}))));
    write(svg, "label", xOf(n), bottom + 15, n + 1);
  }
}
