// What the user has typed and corrected: kept in this browser, and in a link's fragment.

const BLANK = {
  view: "argument",
  text: "", question: "", context: "", knowledge: "", asStated: false, corrections: [],
  basis: { text: "", question: "", context: "", knowledge: "" }, // as they were at the last check, to which the corrections belong
  name: "", document: "", facts: "", answer: "", edits: [], rulesOnly: false,
  edited: "", // the policy to which the edits belong
};
const KINDS = ["accept", "premise", "reject", "conclusion", "formula"];

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`nl2fol-${key}`));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(`nl2fol-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Each tab has its own work. A new tab starts with the work that was last changed in any.
export const recall = (key, otherwise) => read("sessionStorage", key) ?? read("localStorage", key) ?? otherwise;
export const keep = (key, value) => ["sessionStorage", "localStorage"].forEach((storage) => write(storage, key, value));

// All tabs share these. Keeping gives false if the browser has no room.
export const recallShared = (key, otherwise) => read("localStorage", key) ?? otherwise;
export const keepShared = (key, value) => write("localStorage", key, value);

// A link may hold anything, so only fields of the right type are taken.
export function workOf(given) {
  const fields = Object.entries(BLANK).map(([name, blank]) => [name, typeof given?.[name] === typeof blank ? given[name] : blank]);
  const work = Object.fromEntries(fields), listed = (items) => (Array.isArray(items) ? items : []);
  return {
    ...work,
    view: work.view === "policy" ? "policy" : "argument",
    basis: typeof given?.basis?.knowledge === "string" ? work.basis : { text: work.text, question: work.question, context: work.context, knowledge: work.knowledge },
    edited: typeof given?.edited === "string" ? work.edited : policyOf(work),
    corrections: listed(work.corrections).filter((each) => KINDS.includes(each?.kind) && typeof each.value === "string"),
    edits: listed(work.edits).filter((each) => typeof each?.text === "string"),
  };
}

export const policyOf = ({ name, document }) => name || document;

// The part that the current view checks.
export function inputOf(work) {
  const { view, text, question, context, knowledge, asStated, corrections, name, document, facts, answer, edits, rulesOnly } = work;
  return view === "policy"
    ? { view, name, document: name ? "" : document, facts, answer, edits, rulesOnly }
    : { view, text, question, context, knowledge, asStated, corrections };
}

export const isSame = (one, other) => JSON.stringify(inputOf(workOf(one))) === JSON.stringify(inputOf(workOf(other)));

// The fields to set so that `input` is the work of its view.
export function fieldsFor(input) {
  const work = workOf(input);
  return { ...inputOf(work), ...(work.view === "policy" ? { edited: work.edited } : { basis: work.basis }) };
}

export const linkTo = (input) => `${location.origin}${location.pathname}#${encodeURIComponent(JSON.stringify(input))}`;

export function fromLink() {
  try {
    return inputOf(workOf(JSON.parse(decodeURIComponent(location.hash.slice(1)))));
  } catch {
    return null;
  }
}
