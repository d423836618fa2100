// A counter-example as a picture: a box for each individual with its properties, and an arrow for each relation.
import { html, svg } from "./elements.js";

const MAX_INDIVIDUALS = 10, MAX_LETTERS = 22, LETTER = 8.2, LINE = 19, GAP = 90, MARGIN = 12, LEAST_SCALE = 0.85, NARROW = 600;

const clipped = (text) => (text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text);
const label = (fact) => clipped(`${fact.holds ? "" : "not "}${fact.predicate}`);

export function drawSituation({ individuals, facts }) {
  if (!individuals.length || individuals.length > MAX_INDIVIDUALS) return null;
  const drawn = facts.filter((fact) => fact.predicate !== "=" && fact.arguments.every((a) => individuals.includes(a)));
  const boxes = placed(individuals.map((name) => box(name, drawn)));
  const relations = Map.groupBy(
    drawn.filter((fact) => fact.arguments.length === 2 && fact.arguments[0] !== fact.arguments[1]),
    (fact) => JSON.stringify([fact.arguments, fact.holds]),
  );
  const named = (name) => boxes[individuals.indexOf(name)];
  const arrows = [...relations.values()].map((group) => arrow(...group[0].arguments.map(named), group));
  const extent = (axis, size) => Math.max(arrows.length ? { x: 110, y: 50 }[axis] : 0, ...boxes.map((b) => Math.abs(b[axis]) + b[size] / 2)) + MARGIN;
  const [width, height] = [2 * extent("x", "width"), 2 * extent("y", "height")];
  const head = svg("marker", { id: "head", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 7, markerHeight: 7, orient: "auto" },
    svg("path", { d: "M0 0L10 5L0 10z" }));
  const picture = svg("svg", { class: "situation", role: "img", "aria-label": facts.map(({ reading }) => reading).join(" "), viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` },
    head, arrows, boxes.map(drawBox));
  Object.assign(picture.style, { maxWidth: `${width}px`, minWidth: `${LEAST_SCALE * width}px` });
  const caption = html("p", { class: "note" }, "The solver’s counter-example, in the symbols of the formulas:");
  return [caption, html("div", { class: "scrolling", tabindex: 0, role: "group", "aria-label": "Drawing of the counter-example" }, picture)];
}

function box(name, facts) {
  const own = facts.filter((fact) => fact.arguments.length && fact.arguments.every((argument) => argument === name));
  const lines = own.map((fact) => ({ fact, text: label(fact) + (fact.arguments.length > 1 ? " ↺" : "") }));
  const letters = Math.max(clipped(name).length, ...lines.map((line) => line.text.length));
  return { name, lines, width: letters * LETTER + 24, height: (lines.length + 1) * LINE + 14 };
}

// On an ellipse, which is flat for one or two, and upright on a narrow screen.
function placed(boxes) {
  const spread = boxes.length === 1 ? 0 : 0.5 / Math.sin(Math.PI / boxes.length);
  const radius = (size, gap) => spread * (Math.max(...boxes.map((b) => b[size])) + gap);
  return boxes.map((b, index) => {
    const angle = (innerWidth < NARROW && boxes.length === 2 ? 1.5 : 1) * Math.PI + (2 * Math.PI * (index + (boxes.length > 2 ? 0.5 : 0))) / boxes.length;
    return { ...b, x: radius("width", (innerWidth < NARROW ? 0.6 : 1.4) * GAP) * Math.cos(angle), y: radius("height", GAP) * Math.sin(angle) };
  });
}

function drawBox({ name, lines, x, y, width, height }) {
  const top = y - height / 2;
  return svg("g", { class: "individual" },
    svg("rect", { x: x - width / 2, y: top, width, height, rx: 8 }),
    svg("text", { class: "name", x, y: top + LINE + 1 }, clipped(name)),
    lines.map(({ fact, text }, index) =>
      svg("text", { class: String(fact.holds), x, y: top + LINE * (index + 2) + 1 }, svg("title", {}, fact.reading), text)));
}

// Arrows bend to their left, so that those in opposite directions keep apart.
function arrow(from, to, facts) {
  const [dx, dy, holds] = [to.x - from.x, to.y - from.y, facts[0].holds];
  const bend = (holds ? 26 : 64) / Math.hypot(dx, dy);
  const control = { x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend };
  const [start, end] = [border(from, control), border(to, control)];
  const middle = (axis) => (start[axis] + 2 * control[axis] + end[axis]) / 4;
  return svg("g", {},
    svg("path", { class: `edge ${holds}`, "marker-end": "url(#head)", d: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}` }),
    svg("text", { class: `relation ${holds}`, x: middle("x"), y: middle("y") + 4 + (Math.abs(dx) < 1 ? Math.sign(dy) * 12 : 0) },
      svg("title", {}, facts.map((fact) => fact.reading).join(" ")), facts.map(label).join(", ")));
}

function border({ x, y, width, height }, toward) {
  const share = Math.min(width / 2 / Math.abs(toward.x - x), height / 2 / Math.abs(toward.y - y));
  return { x: x + share * (toward.x - x), y: y + share * (toward.y - y) };
}
