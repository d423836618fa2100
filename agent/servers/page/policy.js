// A policy's rules beside their sources, and the findings on an answer.
import { headline, html, section } from "./elements.js";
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
    listed("A case in which it is wrong", each.case));
}

function rules(book) {
  const rule = ({ source, reading, formula }) => html("div", { class: "rule" },
    source ? html("q", {}, source) : html("span", { class: "note" }, "By the meaning of the words"),
    html("div", {}, reading, html("details", { class: "small" }, html("summary", {}, "Formula"), html("code", {}, formula))));
  const remarks = Object.entries(REMARKS).map(([kind, [title, meaning]]) =>
    section(title, meaning, book.remarks.filter((each) => each.kind === kind).map(({ source, note }) => html("p", {}, html("q", {}, source), ` ${note}`))));
  return [remarks[0], section("Rules", "Each passage, and the rule that was made of it.", book.rules.map(rule)), remarks.slice(1)];
}

export function showPolicy({ book, finding }) {
  if (!finding) return [headline(bookOf(book)), rules(book)];
  return [
    headline(findingOf(finding)),
    section("Claims", "", finding.claims.map(claim)),
    section("Not checked", "These make no claim.", finding.skipped.map((each) => html("p", {}, each))),
    html("details", { id: "rules" }, html("summary", {}, "All the rules"), rules(book)),
  ];
}
