// What the user has typed and corrected: kept in this browser, and in a link's fragment.

const BLANK = { view: "argument", text: "", knowledge: "", asStated: false, corrections: [], name: "", document: "", facts: "", answer: "" };
const KINDS = ["accept", "premise", "reject", "conclusion", "formula"];
const MOST_RECENT = 20;

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`nl2fol-${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// False if the browser has no room for it.
export function keep(key, value) {
  try {
    localStorage.setItem(`nl2fol-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// A link may hold anything, so only fields of the right type are taken.
export function workOf(given) {
  const fields = Object.entries(BLANK).map(([name, blank]) => [name, typeof given?.[name] === typeof blank ? given[name] : blank]);
  const work = Object.fromEntries(fields);
  const corrections = (Array.isArray(work.corrections) ? work.corrections : [])
    .filter((each) => KINDS.includes(each?.kind) && typeof each.value === "string");
  return { ...work, view: work.view === "policy" ? "policy" : "argument", corrections };
}

// The part that the current view checks.
export function inputOf(work) {
  const { view, text, knowledge, asStated, corrections, name, document, facts, answer } = work;
  return view === "policy" ? { view, name, document: name ? "" : document, facts, answer } : { view, text, knowledge, asStated, corrections };
}

export const linkTo = (work) => `${location.origin}${location.pathname}#${encodeURIComponent(JSON.stringify(inputOf(work)))}`;

export function fromLink() {
  try {
    return workOf(JSON.parse(decodeURIComponent(location.hash.slice(1))));
  } catch {
    return null;
  }
}

export function remember(shown) {
  const others = recall("recent", []).filter(({ input }) => JSON.stringify(input) !== JSON.stringify(shown.input));
  const recent = [shown, ...others].slice(0, MOST_RECENT);
  while (recent.length && !keep("recent", recent)) recent.pop();
}
