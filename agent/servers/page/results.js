// A checked argument as elements. `correct` takes a correction, and checks again unless told to wait.
import { button, capitalised, headline, html, section } from "./elements.js";
import { overview } from "./overview.js";
import { drawSituation } from "./situation.js";
import { summaryOf, verdictOf } from "./wording.js";

const GUESS_WORTH_SHOWING = 0.3;
const SOURCES = { grammar: "from the wording", nli: "verified by a small model", llm: "verified by the LLM", user: "from you" };
const FAULTS = {
  "affirming the consequent": "It reads “if A, then B” backwards.",
  "denying the antecedent": "It takes “if A, then B” to say what happens without A.",
  "undistributed middle": "It takes two things with a shared property to be the same kind.",
  "illicit conversion": "It turns “all A are B” into “all B are A”.",
  "affirming a disjunct": "It takes one option to rule out the other.",
  "quantifier shift": "It goes from “each has one” to “one is everybody’s”.",
  "hasty generalisation": "It goes from some cases to all.",
};

const code = (formula) => html("details", { class: "small" }, html("summary", {}, "Formula"), html("code", {}, formula));
const offer = (words, formula, ...rest) => html("div", { class: "offer" }, html("div", {}, words, formula && code(formula)), rest);

// What must stay as it is for a correction to mean the same next time.
function settled(result) {
  const statements = [...result.premises, result.conclusion];
  const written = result.usage.calls && statements.every((each) => each?.formula) ? statements : undefined;
  return { written, conclusion: result.conclusion_inferred ? result.conclusion.text : undefined };
}

function sentences(result, correct) {
  const row = (label, statement, isUsed) => html("div", { class: isUsed ? "row used" : "row" },
    html("span", { class: "label" }, label),
    html("span", {}, statement.text),
    correct && label !== "C" && button("Make it the conclusion", () => correct({ kind: "conclusion", value: statement.text }),
      { class: "quiet", "aria-label": `Make it the conclusion: ${statement.text}` }));
  return section("Premises and conclusion",
    `P is a premise, which is taken as true. C is the conclusion${result.conclusion_inferred ? ". Nothing marks it, so it is a guess" : ""}.`,
    result.premises.map((each, at) => row(`P${at + 1}`, each, result.proof?.premises.includes(at))),
    result.conclusion && row("C", result.conclusion));
}

function formulas(result, correct) {
  const labelled = [...result.premises.map((each, at) => [`P${at + 1}`, each]), ["C", result.conclusion]].filter(([, each]) => each);
  const field = (label, { formula }) => html("textarea", {
    id: `formula-${label}`, class: "formula", rows: 1, spellcheck: "false", "aria-label": `Formula of ${label}`,
    input: ({ target }) => correct({ kind: "formula", label, value: target.value, ...settled(result) }, { waits: true }),
    keydown: (event) => event.key === "Enter" && (event.preventDefault(), correct()),
  }, formula);
  return labelled.some(([, each]) => each.formula) && html("details", { class: "formulas", ...(correct && { id: "formulas" }) },
    html("summary", {}, "Formulas"),
    html("p", { class: "note" }, "The verdict is about these. Under each stands what it says in English."),
    labelled.map(([label, each]) => html("div", { class: "row" },
      html("span", { class: "label" }, label),
      html("div", {}, correct ? field(label, each) : html("code", {}, each.formula), html("div", { class: "note" }, each.reading)))),
    correct && html("p", { class: "actions" }, button("Check again", () => correct(), { id: "again" })));
}

function proof({ proof, verdict, refuted }) {
  const used = [...proof.premises.map((at) => `P${at + 1}`), ...(proof.assumptions.length ? ["the assumptions"] : [])];
  const goal = verdict === "inconsistent" ? "A contradiction" : refuted ? "The opposite of C" : "C";
  return html("p", {}, `${goal} follows from ${used.length ? used.join(", ") : "logic alone"}.`);
}

function fault({ fallacy_type: type, fallacy_name: name, fallacy_confidence: confidence }) {
  if (confidence === 1) return html("p", {}, `${capitalised(type)}. ${FAULTS[type] ?? ""}`);
  const isShown = type && (confidence === null || confidence >= GUESS_WORTH_SHOWING);
  return isShown && html("p", {}, `By its wording, it may be: ${name ?? type}. That is a model’s guess.`);
}

function evidence(result, correct, fixed) {
  const { counter_example: example, missing_premise: missing } = result;
  const action = (words, kind, { formula, reading, text }) =>
    button(words, () => correct({ kind, value: formula, words: reading ?? text, ...fixed }), { "aria-label": `${words}: ${reading ?? text}` });
  return [
    section("It follows if", "This may be what the author means. It could not be verified.",
      result.follows_if.map((each) => offer(each.reading, each.formula, action("Accept", "accept", each)))),
    section("Assumptions", "The proof needs these, and the text does not say them.",
      result.assumptions.map((each) => offer(`${each.reading} (${SOURCES[each.source]})`, each.formula, each.source !== "user" && action("Reject", "reject", each)))),
    section("Fault", "", fault(result)),
    example && !result.refuted && section("Counter-example", "A situation in which the premises are true and the conclusion is false.",
      html("p", {}, example.story), drawSituation(example)),
    missing && section("Missing premise", "With it, the conclusion would follow.", offer(missing.text, missing.formula, missing.formula && action("Add it", "premise", missing))),
    section("Ask the author", "", result.critical_question && html("p", {}, result.critical_question)),
    section("Steps that fail", "", result.failed_steps.map((step) => html("p", {}, step.text))),
    section("Warnings", "", result.warnings.map((warning) => html("p", { class: "warning" }, warning))),
  ];
}

export function showResult(text, result, correct) {
  return [
    html("div", { class: "finding" },
      headline(verdictOf(result)),
      overview(text, [result]),
      evidence(result, correct, settled(result)),
      sentences(result, correct),
      result.proof && section("Proof", "", proof(result))),
    formulas(result, correct),
  ];
}

export function showSteps(text, steps, correct) {
  const letters = [...text];
  const firstOpen = steps.findIndex(({ result }) => !result.passed);
  const step = ({ start, end, result }, at) => {
    const { title, tone, summary, advice } = verdictOf(result), claim = result.conclusion?.text ?? letters.slice(start, end).join("");
    return html("details", { class: "step", id: `step-${at}`, ...(at === firstOpen && { open: "" }) },
      html("summary", {}, html("span", { class: tone }, `${title}: `), claim),
      html("p", {}, `${summary} ${advice}`),
      evidence(result, correct, {}),
      sentences(result),
      formulas(result),
      html("p", {}, button("Check it as the text’s conclusion", () => correct({ kind: "conclusion", value: claim }), { class: "quiet" })));
  };
  const results = steps.map(({ start, end, result }) => ({ ...result, conclusion: { text: letters.slice(start, end).join(""), ...result.conclusion, start, end } }));
  return [html("div", { class: "finding" },
    headline(summaryOf(steps)),
    overview(text, results, steps.flatMap((each) => each.given)),
    section("Steps", "A later step may build on one that failed, so each fault is reported once.", steps.map(step)))];
}

export function showCorrections(corrections, withdraw) {
  const names = { accept: "Accepted", premise: "Added", reject: "Rejected", conclusion: "Conclusion" };
  return section("Your corrections", "", corrections.map((each) => {
    const words = `${each.kind === "formula" ? `Formula of ${each.label}` : names[each.kind]}: ${each.words ?? each.value}`;
    return offer(html("span", {}, words, each.words && [" ", html("code", {}, each.value)]), null, button("Undo", () => withdraw(each), { "aria-label": `Undo ${words}` }));
  }));
}
