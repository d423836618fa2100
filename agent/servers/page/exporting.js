// A result for use elsewhere.
import { html } from "./elements.js";
import { bookOf, findingOf, storyOf, summaryOf, verdictOf } from "./wording.js";

const escaped = (text) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|~&]/g, "\\$&");
const item = (label, text) => (text ? [`- **${label}:** ${escaped(text)}`] : []);
const lead = (level, { title, summary, advice }) => [`${"#".repeat(level)} ${title}`, "", escaped(`${summary} ${advice}`), ""];

const argument = (result, level) => [
  ...lead(level, verdictOf(result)),
  ...result.premises.flatMap((each, at) => item(`Premise ${at + 1}`, each.text)),
  ...item("Conclusion", result.conclusion?.text),
  ...result.assumptions.flatMap((each) => item("Assumption", each.reading)),
  ...result.follows_if.flatMap((each) => item("It follows if", each.reading)),
  ...(result.sources ?? []).flatMap((each) => item("Source", each.text)),
  ...item("Hidden premise", result.missing_premise?.text),
  ...item("Ask the author", result.critical_question),
  ...item("Counter-example", storyOf(result)),
  ...result.failed_steps.flatMap((each) => item("Fails", each.text)),
  ...result.warnings.flatMap((each) => item("Note", each)),
  "",
];

export function asMarkdown({ result, steps, finding, book }) {
  if (result) return argument(result, 2).join("\n");
  if (steps) return [...lead(2, summaryOf(steps)), ...steps.flatMap((each) => argument(each.result, 3))].join("\n");
  if (!finding) return [...lead(2, bookOf(book)), ...book.rules.flatMap((rule) => item(escaped(rule.id), rule.reading))].join("\n");
  return [...lead(2, findingOf(finding)), ...finding.claims.flatMap((each) => item(findingOf(each).title, each.text)), "", escaped(finding.feedback)].join("\n");
}

export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

export const saveAsJson = ({ result, steps, finding, book }) => download("nl2fol-result.json", JSON.stringify(result ?? steps ?? finding ?? book, null, 1));
