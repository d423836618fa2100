// A result as elements.
import { html } from "./elements.js";
import { drawSituation } from "./situation.js";

const GUESS_WORTH_SHOWING = 0.4;
const SUMMARIES = {
  valid: "The conclusion follows from the premises.",
  fallacy: "The conclusion does not follow from the premises.",
  inconsistent: "The premises contradict each other.",
};

const section = (title, ...children) => (children.flat().some(Boolean) ? html("div", {}, html("h3", {}, title), ...children) : null);
const isReasonable = (result) => result.verdict === "fallacy" && result.assessment === "reasonable";
const tone = (result) => (result.verdict === "valid" && !result.passed ? "circular" : isReasonable(result) ? "undecided" : result.verdict);

function title(result) {
  if (result.failed_steps.length) return "valid, but a step fails";
  if (isReasonable(result)) return "not deductive, but reasonable";
  return result.circular ? "valid, but circular" : result.verdict.replace("_", " ");
}

function headline(result) {
  const name = title(result);
  const summary = result.refuted ? "The premises prove the conclusion false." : SUMMARIES[result.verdict];
  const proviso = result.assumptions.length ? " This needs the assumptions below." : "";
  return [html("h2", { class: tone(result) }, name[0].toUpperCase() + name.slice(1)), html("p", {}, (result.reason ?? summary) + proviso)];
}

function sentence(label, statement, isUsed, editable) {
  const formula = editable
    ? html("textarea", { class: "formula", rows: 1, spellcheck: "false", "data-label": label, "aria-label": `Formula of ${label}` }, statement.formula)
    : html("code", {}, statement.formula);
  return html("div", { class: isUsed ? "row used" : "row" },
    html("span", { class: "label" }, label),
    html("span", {}, statement.text),
    html("div", {}, formula, html("div", { class: "reading" }, statement.reading)));
}

function assumption(label, { reading, formula, source }, editable) {
  const choice = html("label", { class: "choice" }, html("input", { type: "checkbox", "data-reject": formula }), " Reject");
  return html("div", { class: "row used" },
    html("span", { class: "label" }, label),
    html("div", {}, reading, html("div", { class: "reading" }, `Source: ${source}`)),
    html("div", {}, html("code", {}, formula), editable && source !== "user" && choice));
}

function rejection(formula) {
  return html("label", { class: "choice" }, html("input", { type: "checkbox", checked: "", "data-reject": formula }), " ", html("code", {}, formula));
}

function proof({ proof, verdict, refuted }) {
  const used = [...proof.premises.map((index) => `P${index + 1}`), ...proof.assumptions.map((index) => `A${index + 1}`)];
  const goal = verdict === "inconsistent" ? "A contradiction" : refuted ? "The opposite of C" : "C";
  return html("p", {}, `${goal} follows from ${used.length ? `the highlighted lines: ${used.join(", ")}` : "logic alone"}.`);
}

function fault({ fallacy_type: type, fallacy_confidence: confidence }) {
  if (confidence === 1) return html("p", {}, `${type[0].toUpperCase()}${type.slice(1)}.`);
  return confidence >= GUESS_WORTH_SHOWING && html("p", {}, `By its wording, it may be: ${type} (${Math.round(100 * confidence)}%).`);
}

export function showResult(result, { editable = true, rejected = [] } = {}) {
  const { counter_example: example, missing_premise: missing, conclusion } = result;
  return [
    ...headline(result),
    section("Translation",
      result.premises.map((each, index) => sentence(`P${index + 1}`, each, result.proof?.premises.includes(index), editable)),
      conclusion && sentence("C", conclusion, false, editable),
      result.conclusion_inferred && html("p", { class: "reading" }, "Nothing marks a conclusion, so C was inferred.")),
    section("Assumptions", result.assumptions.map((each, index) => assumption(`A${index + 1}`, each, editable))),
    section("Rejected assumptions", rejected.map(rejection)),
    editable && conclusion && html("p", { class: "actions" }, html("button", { id: "again" }, "Check again with my edits")),
    result.proof && section("Proof", proof(result)),
    example && !result.refuted && section("Counter-example",
      drawSituation(example), html("p", {}, `${example.story} Then the premises are true and the conclusion is false.`)),
    section("Fault", fault(result)),
    missing && section("Missing premise", html("p", {}, `${missing.text} `, html("code", {}, missing.formula))),
    section("It follows if", result.follows_if.map(({ reading, formula }) => html("p", {}, `${reading} `, html("code", {}, formula)))),
    section("Ask the author", result.critical_question && html("p", {}, result.critical_question)),
    section("Steps that fail", result.failed_steps.map((step) => html("p", {}, step.text))),
    section("Warnings", result.warnings.map((warning) => html("p", { class: "warnings" }, warning))),
  ].filter(Boolean);
}

export function showSteps(text, steps) {
  const letters = [...text]; // The server counts code points.
  const part = (start, end) => letters.slice(start, end).join("");
  let shown = 0;
  const marked = steps.flatMap(({ start, end, result }) => {
    const pieces = [part(shown, start), html("mark", { class: tone(result) }, part(Math.max(start, shown), end))];
    shown = Math.max(shown, end);
    return pieces;
  });
  const count = (kind) => steps.flatMap((step) => step[kind]).length;
  const held = steps.filter(({ result }) => tone(result) === "valid").length;
  return [
    html("h2", {}, steps.length ? `${held} of ${steps.length} steps hold` : "The text draws no conclusion"),
    html("p", { class: "essay" }, marked, part(shown)),
    ...(steps.length ? [html("p", {}, `Taken as given, and not checked: ${count("given")}. Skipped: ${count("skipped")}.`)] : []),
    ...steps.map(({ start, end, result }) =>
      html("details", {}, html("summary", { class: tone(result) }, `${title(result)}: ${part(start, end)}`),
        showResult(result, { editable: false }))),
  ];
}
