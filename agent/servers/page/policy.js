// A policy's rules beside their sources, the fields in which they are mended, and the findings on an answer.
import { button, headline, html, section } from "./elements.js";
import { bookOf, findingOf } from "./wording.js";

const REMARKS = {
  untranslated: ["Not translated", "A finding that one of these could change is undecided."],
  clash: ["Rules that contradict each other", ""],
  conflict: ["Rules that conflict", ""],
  "never applies": ["Rules that can never apply", ""],
  discretionary: ["Discretionary", "An answer may offer these, and never promise them."],
  edit: ["Edits to check", ""],
  "no rule": ["Taken to state no rule", ""],
};

const listed = (title, items) => items.length > 0 && [html("p", { class: "note" }, title), html("ul", {}, items.map((each) => html("li", {}, each)))];

function claim(each) {
  const { title, tone } = findingOf(each);
  return html("div", { class: "claim" },
    html("p", {}, html("strong", { class: tone }, `${title}: `), each.text),
    each.reason && html("p", {}, each.reason),
    listed("The policy says", [...new Set(each.rules.map((rule) => rule.source))].filter(Boolean).map((source) => html("q", {}, source))),
    listed("Taken from the facts", each.facts.map((fact) => fact.reading)),
    listed("Ask the customer", each.missing),
    listed("A case in which it is wrong", each.case.length > 1 ? each.case : []));
}

const keyOf = ({ rule, passage }) => rule ?? passage ?? "";
export const ruleField = (made) => [...document.querySelectorAll("textarea[data-edit]")].find(({ dataset }) => dataset.edit === keyOf(made) && dataset.form === made.form);

// `target` names the rule or the untranslated passage, or neither for a new rule.
function editor(label, value, target, form, edit) {
  const send = () => field.value.trim() && edit({ ...target, form, text: field.value });
  const field = html("textarea", {
    rows: 2, class: form, "data-edit": keyOf(target), "data-form": form,
    keydown: (event) => event.key === "Enter" && (event.preventDefault(), send()),
  }, value);
  return html("div", { class: "editor" }, html("label", {}, label, field), button("Apply", send, { "aria-label": `Apply: ${label}` }));
}

function rules(book, edit) {
  const rule = ({ id, source, reading, formula, is_edited: isEdited }) => html("div", { class: "rule" },
    source ? html("q", {}, source) : html("span", { class: "note" }, isEdited ? "Your own rule" : "Not in force, since no passage says it"),
    html("div", {}, html("span", { class: "note" }, "Read as: "), reading, isEdited && html("span", { class: "note" }, " (edited)"),
      html("details", { class: "small" }, html("summary", {}, "Mend or remove"),
        editor("In English, for this passage", source, { rule: id }, "english", edit),
        editor("In logic", formula, { rule: id }, "formula", edit),
        button("Remove this rule", () => edit({ rule: id, text: "", words: reading }), { class: "quiet" }))));
  const remark = ({ kind, source, note }) => html("div", {}, html("p", {}, html("q", {}, source), ` ${note}`),
    kind === "untranslated" && html("details", { class: "small" }, html("summary", {}, "Write its rule"), editor("Its rule, in plainer English or in logic", "", { passage: source }, "english", edit)));
  const remarks = Object.entries(REMARKS).map(([kind, [title, meaning]]) => section(title, meaning, book.remarks.filter((each) => each.kind === kind).map(remark)));
  const variable = ({ name, description, unit }) => html("li", {}, html("code", {}, name), `: ${description}${unit && ` (${unit})`}`);
  return [
    remarks[0],
    section("Rules", "Each passage, and the rule that was made of it.", book.rules.map(rule)),
    editor("Add a rule, in English or logic", "", {}, "english", edit),
    html("details", { class: "small" }, html("summary", {}, "The variables that a formula may use"), html("ul", {}, book.variables.map(variable))),
    remarks.slice(1),
  ];
}

export function showPolicy({ book, finding }, edit) {
  if (!finding) return [headline(bookOf(book)), rules(book, edit)];
  return [
    headline(findingOf(finding)),
    html("div", { class: "finding" },
      section("Claims", "", finding.claims.map(claim)),
      section("Not checked", "These make no claim.", finding.skipped.map((each) => html("p", {}, each)))),
    html("details", { id: "rules" }, html("summary", {}, "All the rules"), rules(book, edit)),
  ];
}

export function showEdits(edits, withdraw) {
  return section("Your edits", "They hold in this browser. Save the policy file to use them elsewhere.", edits.map((each) => {
    const words = each.text ? `${each.rule ? "Mended" : "Added"}: ${each.text}` : `Removed: ${each.words ?? each.rule}`;
    return html("div", { class: "offer" }, html("div", {}, words), button("Undo", () => withdraw(each), { "aria-label": `Undo ${words}` }));
  }));
}
