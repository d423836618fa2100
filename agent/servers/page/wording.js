// What was found and what to do next, in plain words.

const said = (title, tone, summary, advice) => ({ title, tone, summary, advice });

export function verdictOf(result) {
  const { verdict, reason } = result;
  if (result.passed) {
    const advice = result.assumptions.length ? "Check the assumptions below, and whether the premises are true." : "What is left to check is whether they are true.";
    return said("Valid", "good", "The conclusion follows from the premises.", advice);
  }
  if (result.failed_steps.length) return said("Valid, but a step fails", "doubt", "The conclusion follows, but something said on the way does not.", "Mend or remove that.");
  if (result.circular) return said("Valid, but circular", "doubt", "A premise only repeats the conclusion.", "Ask for a reason that does not assume it.");
  if (verdict === "inconsistent") return said("Inconsistent", "bad", "The premises cannot all be true.", "Find out which of the highlighted ones is wrong.");
  if (verdict === "no_argument") return said("No argument", "doubt", reason, "Give the reasons, then “So” and the claim.");
  if (verdict === "undecided") {
    return said("Undecided", "doubt", reason, result.follows_if.length ? "If the rewording below is right, accept it." : "Try shorter, plainer sentences, or correct a formula.");
  }
  if (result.refuted) return said("Fallacy", "bad", "The premises prove the conclusion false.", "One of them has to go.");
  const advice = result.missing_premise ? "Decide whether you would grant the missing premise." : "See whether the counter-example could happen.";
  if (result.assessment === "reasonable") return said("Not deductive, but reasonable", "doubt", "The premises do not prove the conclusion, though they may make it likely.", advice);
  return said("Fallacy", "bad", "The conclusion does not follow from the premises.", advice);
}

export function summaryOf(steps) {
  const open = steps.filter(({ result }) => !result.passed);
  const failing = open.find(({ result }) => verdictOf(result).tone === "bad");
  const title = `${steps.length - open.length} of ${steps.length} steps hold`;
  if (!open.length) return said(title, "good", "Each step follows from what comes before it.", "What the text takes as given was not checked.");
  const first = (failing ?? open[0]).result.conclusion?.text ?? "A step";
  return said(title, failing ? "bad" : "doubt", `“${first}” ${failing ? "does not follow" : "was not proved"}.`, "Open that step to see why.");
}

const FINDINGS = {
  supported: said("Supported", "good", "All that the answer claims follows from the policy and the facts.", "Check that the rules below say what the policy does."),
  contradicted: said("Contradicted", "bad", "The policy says otherwise.", "Do not send this answer."),
  unsupported: said("Unsupported", "doubt", "The policy and the facts do not bear the answer out.", "Ask for what is missing, or promise less."),
  inconsistent: said("Inconsistent", "bad", "The facts or the rules contradict each other.", "Settle that first."),
  undecided: said("Undecided", "doubt", "The answer could not be checked.", "Have a person read it."),
};

export const findingOf = ({ finding }) => FINDINGS[finding];

export function bookOf({ rules, remarks }) {
  const missed = remarks.filter(({ kind }) => kind === "untranslated").length;
  const summary = missed ? `${missed} of the passages could not be translated.` : "No passage was left untranslated.";
  return said(`${rules.filter((rule) => rule.source).length} rules`, missed ? "doubt" : "good", summary, "Compare each rule with its source, then try an answer.");
}
