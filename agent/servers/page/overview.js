// The user's own text with its claims marked, beside a map of what supports what.
import { html, svg } from "./elements.js";
import { verdictOf } from "./wording.js";

const KEY = { given: "taken as true", good: "follows", bad: "does not follow", doubt: "not proved", fair: "reasonable", unread: "not checked" };
const SIGNS = { good: "✓ ", bad: "✗ ", doubt: "? ", fair: "≈ " };
const WIDTH = 300, GUTTER = 44, ROW = 58, BOX = 46, LETTERS = 31, MOST_NODES = 40;

const isPlaced = (statement) => Number.isInteger(statement?.start);
const overlap = (one, other) => one.start < other.end && other.start < one.end;

// In the order of the text, with none inside another. `from` holds the statements that support one.
function claimsOf(results, given) {
  const inferred = results.filter(({ conclusion }) => isPlaced(conclusion)).map((result) => ({
    ...result.conclusion,
    tone: verdictOf({ ...result, failed_steps: [], passed: result.verdict === "valid" && !result.circular }).tone,
    from: result.proof ? result.proof.premises.map((at) => result.premises[at]) : result.premises.slice(-3),
  }));
  const failed = results.flatMap((result) => result.failed_steps).map((each) => ({ ...each, tone: "doubt" }));
  const premises = [...given, ...results.flatMap((result) => result.premises)].map((each) => ({ ...each, tone: "given" }));
  const claims = [];
  for (const each of [...inferred, ...failed, ...premises].filter(isPlaced)) {
    if (!claims.some((other) => overlap(each, other))) claims.push(each);
  }
  return claims.sort((one, other) => one.start - other.start);
}

function marked(text, claims) {
  const letters = [...text]; // The server counts code points.
  const between = (start, end) => html("span", { class: "unread" }, letters.slice(start, end).join(""));
  const pieces = claims.flatMap(({ start, end, tone }, at) => [
    between(claims[at - 1]?.end ?? 0, start),
    html("mark", { class: tone, title: KEY[tone] }, letters.slice(start, end).join("")),
  ]);
  const tones = Object.keys(KEY).filter((tone) => tone === "unread" || claims.some((each) => each.tone === tone));
  return html("div", {},
    html("p", { class: "essay" }, pieces, between(claims.at(-1).end)),
    html("p", { class: "key note" }, tones.map((tone) => html("span", { class: tone }, KEY[tone]))));
}

function lines(words) {
  const [first, ...rest] = words.match(new RegExp(`\\S.{0,${LETTERS - 1}}(?=\\s|$)|\\S{${LETTERS}}`, "gu")) ?? [""];
  return rest.length ? [first, rest.length > 1 ? `${rest[0]}…` : rest[0]] : [first];
}

function map(claims) {
  const supports = (claim) => claims.filter((other) => other !== claim && claim.from?.some((each) => isPlaced(each) && overlap(each, other)));
  const nodes = claims.filter((each) => each.tone !== "given" || claims.some((other) => supports(other).includes(each))).slice(0, MOST_NODES);
  const middle = (node) => nodes.indexOf(node) * ROW + ROW / 2;
  const edges = nodes.flatMap((node) => supports(node).filter((each) => nodes.includes(each)).map((reason) => {
    const [from, to] = [middle(reason) + 8, middle(node) - 8];
    const out = Math.max(-8, GUTTER - 18 - Math.abs(to - from) / 6);
    return svg("path", { class: `edge ${node.tone}`, "marker-end": "url(#tip)", d: `M${GUTTER} ${from}C${out} ${from} ${out} ${to} ${GUTTER - 1} ${to}` });
  }));
  const boxes = nodes.map((node) => svg("g", { class: node.tone },
    svg("title", {}, node.text),
    svg("rect", { x: GUTTER, y: middle(node) - BOX / 2, width: WIDTH - GUTTER - 2, height: BOX, rx: 6 }),
    lines((SIGNS[node.tone] ?? "") + node.text).map((line, at, all) => svg("text", { x: GUTTER + 8, y: middle(node) + 5 + 17 * (at - (all.length - 1) / 2) }, line))));
  const tip = svg("marker", { id: "tip", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 6, markerHeight: 6, orient: "auto" }, svg("path", { d: "M0 0L10 5L0 10z" }));
  const label = `Argument map. ${nodes.map((node) => `${node.text} (${KEY[node.tone]})`).join(" ")}`;
  return svg("svg", { class: "map", role: "img", "aria-label": label, viewBox: `0 0 ${WIDTH} ${nodes.length * ROW}` }, tip, edges, boxes);
}

export function overview(text, results, given = []) {
  const claims = claimsOf(results, given);
  return claims.length > 0 && html("div", { class: "overview" }, marked(text, claims), map(claims));
}
