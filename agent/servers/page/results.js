// A checked argument as elements. `correct` takes a correction, and checks again unless told to wait.
import { button, headline, html, section } from "./elements.js";
import { overview } from "./overview.js";
import { statementsOf } from "./requests.js";
import { drawSituation } from "./situation.js";
import { isUnchecked, storyOf, summaryOf, verdictOf } from "./wording.js";

const SOURCES = { grammar: "from the wording", nli: "verified by a small model", llm: "verified by the LLM", user: "from you" };
const ORIGINS = { question: "The question", context: "The context", knowledge: "Your knowledge", answer: "An earlier step" };

const code = (formula) => html("details", { class: "small" }, html("summary", {}, "Formula"), html("code", {}, formula));
const offer = (words, formula, ...rest) => html("div", { class: "offer" }, html("div", {}, words, formula && code(formula)), rest);

// What must stay as it is for a correction to mean the same next time. `step` is where a step starts in the text.
function settled(result, step, isByLlm = result.usage.calls > 0) {
  const statements = statementsOf(result), isWhole = result.conclusion && statements.every((each) => each.formula);
  const conclusion = step === undefined && result.conclusion_inferred ? result.conclusion.text : undefined;
  return { step, conclusion, written: isByLlm && isWhole ? statements : undefined };
}

// The field in which a correction's formula was typed.
export function formulaField({ kind, step, sentence, label }) {
  const isItsOwn = ({ dataset }) => dataset.step === String(step) && (sentence ? dataset.sentence === sentence : dataset.label === label);
  return kind === "formula" ? [...document.querySelectorAll("textarea[data-sentence]")].find(isItsOwn) : undefined;
}

function sentences(result, correct) {
  const row = (label, statement, isUsed) => html("div", { class: isUsed ? "row used" : "row" },
    html("span", { class: "label" }, label),
    html("span", {}, statement.text),
    correct && label !== "C" && button("Make it the conclusion", () => correct({ kind: "conclusion", value: statement.text }),
      { class: "quiet", "aria-label": `Make it the conclusion: ${statement.text}` }));
  return section("Premises and conclusion",
    `P is a premise, which is taken as true. ${result.drawn?.length ? "S is a step that the author infers. " : ""}C is the conclusion${result.conclusion_inferred ? ", as far as could be told" : ""}.`,
    result.premises.map((each, at) => row(`P${at + 1}`, each, result.proof?.premises.includes(at))),
    (result.drawn ?? []).map((each, at) => row(`S${at + 1}`, each)),
    result.conclusion && row("C", result.conclusion));
}

function formulas(result, correct, fixed) {
  const labelled = [...result.premises.map((each, at) => [`P${at + 1}`, each]), ["C", result.conclusion]].filter(([, each]) => each);
  const { step } = fixed, place = step ?? "all", canBeEdited = step === undefined || result.premises.length > 0;
  const field = (label, { formula, text }) => html("textarea", {
    id: `formula-${place}-${label}`, class: "formula", rows: 1, spellcheck: "false", "aria-label": `Formula of ${label}`,
    "data-step": step, "data-sentence": text, "data-label": label,
    input: ({ target }) => correct({ kind: "formula", label, sentence: text, value: target.value, ...fixed }, { waits: true }),
    keydown: (event) => event.key === "Enter" && (event.preventDefault(), correct()),
  }, formula);
  return labelled.some(([, each]) => each.formula) && html("details", { class: "formulas", id: `formulas-${place}` },
    html("summary", {}, "Formulas"),
    html("p", { class: "note" }, "The verdict is about these. Under each stands what it says in English."),
    labelled.map(([label, each]) => html("div", { class: "row" },
      html("span", { class: "label" }, label),
      html("div", {}, canBeEdited ? field(label, each) : html("code", {}, each.formula), html("div", { class: "note" }, each.reading)))),
    canBeEdited && html("p", { class: "actions" }, button("Check again", () => correct(), { id: `again-${place}` })),
    result.reason && result.reason !== verdictOf(result).summary && html("p", { class: "note" }, result.reason),
    result.counter_example && !result.refuted && drawSituation(result.counter_example));
}

function proof({ proof, verdict, refuted }) {
  const used = [...proof.premises.map((at) => `P${at + 1}`), ...(proof.assumptions.length ? ["the assumptions"] : [])];
  const goal = verdict === "inconsistent" ? "A contradiction" : refuted ? "The opposite of C" : "C";
  return html("p", {}, `${goal} follows from ${used.length ? used.join(", ") : "logic alone"}.`);
}

function evidence(result, correct, fixed) {
  const { missing_premise: missing } = result;
  const action = (name, kind, { formula, reading, text }) => {
    const words = text ?? reading, scope = kind === "reject" && !fixed.written ? { ...fixed, step: undefined } : fixed;
    return button(name, () => correct({ kind, value: formula, words, ...scope }), { "aria-label": `${name}: ${words}` });
  };
  return [
    section(result.passed ? "It rests on" : "Sources", "", (result.sources ?? []).map((each) => html("p", {}, `${ORIGINS[each.origin]}: `, html("q", {}, each.text)))),
    section("It follows if", "This may be what the author means. It could not be verified.",
      result.follows_if.map((each) => offer(each.reading, each.formula, action("Accept", "accept", each)))),
    section("Assumptions", "The proof needs these, and the text does not say them.",
      result.assumptions.map((each) => offer(`${each.reading} (${SOURCES[each.source]})`, each.formula, each.source !== "user" && action("Reject", "reject", each)))),
    missing && section("Hidden premise", "With it, the conclusion would follow. Would you grant it?", offer(missing.text, missing.formula, missing.formula && action("Add it", "premise", missing))),
    section("Ask the author", "", result.critical_question && html("p", {}, result.critical_question)),
    section("Counter-example", "", storyOf(result) && html("p", {}, `${storyOf(result)} Then the premises can all be true while the conclusion is false.`)),
    section("Steps that fail", "", result.failed_steps.map((step) => html("p", {}, step.text))),
    section("Notes", "", result.warnings.map((warning) => html("p", {}, warning))),
  ];
}

export function showResult(text, result, correct) {
  const fixed = settled(result);
  return [
    headline(verdictOf(result)),
    html("div", { class: "finding" },
      overview(text, [result]),
      evidence(result, correct, fixed),
      sentences(result, correct),
      result.proof && section("Proof", "", proof(result))),
    formulas(result, correct, fixed),
  ];
}

export function showSteps(text, steps, correct, isAnAnswer) {
  const letters = [...text], isByLlm = steps.some(({ result }) => result.usage.calls > 0);
  const firstOpen = steps.findIndex(({ result }) => !result.passed && !isUnchecked(result));
  const step = ({ start, end, result }, at) => {
    const { title, tone, summary } = verdictOf(result), claim = result.conclusion?.text ?? letters.slice(start, end).join("");
    const fixed = settled(result, start, isByLlm);
    return html("details", { class: "step", id: `step-${start}`, ...(at === firstOpen && { open: "" }) },
      html("summary", {}, html("span", { class: `verdict ${isUnchecked(result) ? "unread" : tone}` }, `${isUnchecked(result) ? "Not checked" : title}: `), claim),
      html("div", { class: "finding" },
        html("p", {}, summary),
        evidence(result, correct, fixed),
        result.premises.length > 0 && sentences(result),
        !isAnAnswer && html("p", {}, button("Check it as the text’s conclusion", () => correct({ kind: "conclusion", value: claim }), { class: "quiet" }))),
      formulas(result, correct, fixed));
  };
  // The premises of an answer's step lie in the question or the context, and so have no place in the text.
  const results = steps.map(({ start, end, result }) =>
    ({ ...result, ...(isAnAnswer && { premises: [], proof: null }), conclusion: { text: letters.slice(start, end).join(""), ...result.conclusion, start, end } }));
  return [
    headline(summaryOf(steps)),
    html("div", { class: "finding" }, overview(text, results, steps.flatMap((each) => each.given))),
    section("Steps", "A later step may build on one that failed, so each fault is reported once.", steps.map(step)),
  ];
}

export function showCorrections(corrections, withdraw) {
  const names = { accept: "Accepted", premise: "Added", reject: "Rejected", conclusion: "Conclusion" };
  return section("Your corrections", "", corrections.map((each) => {
    const words = `${each.kind === "formula" ? `Formula of ${each.sentence ? `“${each.sentence}”` : each.label}` : names[each.kind]}: ${each.words ?? each.value}`;
    return offer(words, each.words && each.value, button("Undo", () => withdraw(each), { "aria-label": `Undo ${words}` }));
  }));
}
