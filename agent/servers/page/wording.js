// What was found and what to do next, in plain words.

const GUESS_WORTH_SHOWING = 0.6;
const MISTAKES = {
  "affirming the consequent": "It reads “if A, then B” backwards.",
  "denying the antecedent": "It takes “if A, then B” to say what happens without A.",
  "undistributed middle": "It connects two groups only because both overlap with a third.",
  "illicit conversion": "It swaps the two sides of a statement such as “all A are B”.",
  "affirming a disjunct": "It takes one option to rule out the other.",
  "quantifier shift": "It goes from “each has one” to “they all have the same one”.",
  "hasty generalisation": "It goes from some cases to all.",
};

const said = (title, tone, summary, advice = "") => ({ title, tone, summary, advice });
const fallacyOf = ({ fallacy_type: type, fallacy_name: name, fallacy_confidence: confidence }) =>
  type && (confidence ?? 1) >= GUESS_WORTH_SHOWING && (name ?? type);

// A proof of the opposite says more, and a reasonable argument never claimed to be certain.
export const storyOf = (result) => (!result.refuted && result.assessment !== "reasonable" && result.counter_example?.story) || "";

function unsettled(result) {
  const isUndecided = result.verdict === "undecided", fallacy = fallacyOf(result);
  const [title, lead] = isUndecided ? ["Undecided", "The solver could not prove or disprove it."] : ["No argument", "No conclusion was found."];
  if (fallacy) return said(`${title}: possible ${fallacy}`, "doubt", `${lead} By its wording, a model judges it to be a fallacy.`);
  if (result.assessment === "reasonable") return said(`${title}: looks reasonable`, "fair", `${lead} By its wording, a model judges it reasonable.`);
  const advice = result.follows_if.length ? "If the assumption below is right, accept it." : "Try shorter, plainer sentences.";
  return said(title, "doubt", result.reason, isUndecided ? advice : "Give the reasons, then “So” and the claim.");
}

function unproved(result) {
  const title = "Does not follow", lead = "The premises do not prove the conclusion", fallacy = fallacyOf(result);
  if (result.arithmetic === "wrong") return said("Wrong sum", "bad", result.reason ?? "");
  if (result.refuted) return said(title, "bad", result.reason ?? "The premises prove the conclusion false.");
  if (result.assessment === "reasonable") return said("Reasonable: not a proof", "fair", `${lead}, but a model judges that they support it.`);
  if (!fallacy) return said(title, "doubt", `${lead}.`);
  const mistake = result.fallacy_confidence === 1 && MISTAKES[fallacy];
  return said(`${title}: ${fallacy}`, "bad", mistake || `${lead}. The name of the fallacy is a model’s judgement.`);
}

export function verdictOf(result) {
  const { verdict } = result;
  if (result.passed) {
    const advice = result.assumptions.length ? "Check the assumptions below, and whether the premises are true." : "What is left to check is whether they are true.";
    return said("Valid", "good", "The conclusion follows from the premises.", advice);
  }
  if (result.failed_steps.length) return said("Valid, but a step fails", "doubt", "The conclusion follows, but something said on the way does not.", "Mend or remove that.");
  if (result.circular) return said("Valid, but circular", "doubt", "A premise only repeats the conclusion.", "Ask for a reason that does not assume it.");
  if (verdict === "inconsistent") return said("Inconsistent", "bad", "The premises cannot all be true.", "Find out which of the highlighted ones is wrong.");
  return verdict === "fallacy" ? unproved(result) : unsettled(result);
}

// A step that could not be checked, such as a closing remark, has not failed. Nor has it passed.
export const isUnchecked = (result) => ["undecided", "no_argument"].includes(result.verdict);

export function summaryOf(steps) {
  if (!steps.length) return said("Nothing to check", "doubt", "The text makes no claim.");
  const checked = steps.filter(({ result }) => !isUnchecked(result)), open = checked.filter(({ result }) => !result.passed);
  const unchecked = steps.length - checked.length;
  if (!checked.length) return said("No step could be checked", "doubt", "None was proved, and none was shown wrong.", "Open a step to see why.");
  const title = `${checked.length - open.length} of ${checked.length} steps hold${unchecked ? `, ${unchecked} not checked` : ""}`;
  if (!open.length) {
    return said(title, unchecked ? "doubt" : "good", `Each ${unchecked ? "checked " : ""}step follows from what comes before it.`, "What the text takes as given was not checked.");
  }
  const { result } = ["bad", "doubt"].map((tone) => open.find((each) => verdictOf(each.result).tone === tone)).find(Boolean) ?? open[0];
  const { tone } = verdictOf(result), outcome = tone === "fair" ? "is reasonable, but not proved" : "does not follow";
  return said(title, tone, `“${result.conclusion?.text ?? "A step"}” ${outcome}.`, open.length > 1 ? "It is not the only one: see the steps below." : "The step below says why.");
}

const FINDINGS = {
  supported: said("Supported", "good", "All that the answer claims follows from the policy and the facts.", "Check that the rules below say what the policy does."),
  contradicted: said("Contradicted", "bad", "The policy says otherwise.", "Do not send this answer."),
  unsupported: said("Unsupported", "doubt", "The policy and the facts do not bear the answer out.", "Promise less, or ask for any facts that are listed below."),
  inconsistent: said("Inconsistent", "bad", "The facts or the rules contradict each other.", "Settle that first."),
  undecided: said("Undecided", "doubt", "The answer could not be checked.", "Have a person read it."),
};

export const findingOf = ({ finding }) => FINDINGS[finding];

export function bookOf({ rules, remarks }) {
  const missed = remarks.filter(({ kind }) => kind === "untranslated").length;
  const summary = missed ? `${missed} of the passages could not be translated.` : "No passage was left untranslated.";
  const count = rules.filter((rule) => rule.source || rule.is_edited).length;
  return said(`${count} rule${count === 1 ? "" : "s"}`, missed ? "doubt" : "fair", summary, "Compare each rule with its source, then try an answer.");
}

export const headingOf = ({ result, steps, finding, book }) =>
  (result ? verdictOf(result) : steps ? summaryOf(steps) : finding ? findingOf(finding) : bookOf(book));
