// The work, each view's result, and the changes that can be undone.
import { keep, policyOf, recall, workOf } from "./work.js";

const MOST_UNDONE = 20;

export const state = {
  work: workOf(recall("work")),
  results: recall("results", {}), // by view: { input, answer }
  undo: recall("undo", []), // each { what, view, fields, shown }, as they were before
  redo: null,
};

export const shown = () => state.results[state.work.view];
export const show = (result, view = state.work.view) => (state.results = { ...state.results, [view]: result });
export const set = (fields) => (state.work = { ...state.work, ...fields });
export const save = (...keys) => keys.forEach((key) => keep(key, state[key]));
export const lastChange = () => state.undo.findLast(({ view }) => view === state.work.view);

function asItIs(what, view, fields) {
  // What comes back must still say which text or policy it belongs to.
  const names = [...Object.keys(fields).filter((name) => name !== "view"), view === "policy" ? "edited" : "basis"];
  return { what, view, fields: Object.fromEntries(names.map((name) => [name, state.work[name]])), shown: state.results[view] };
}

// Undoing it restores these fields and no others.
export function change(what, fields) {
  state.undo = [...state.undo, asItIs(what, fields.view ?? state.work.view, fields)].slice(-MOST_UNDONE);
  state.redo = null;
  set(fields);
}

export function undo() {
  const last = lastChange();
  state.undo = state.undo.filter((each) => each !== last);
  state.redo = asItIs(last.what, last.view, last.fields); // It has whatever was typed there since.
  set(last.fields);
  show(last.shown);
}

export function redo() {
  const { what, fields, shown: result } = state.redo;
  change(what, fields);
  show(result);
}

// Corrections, knowledge and edits belong to the text, with its question and context, or the policy that they were made for.
// For another one they are taken out. Gives what was, if anything.
export function setAside() {
  const { view, text, question, context, knowledge, corrections, basis, edits, edited } = state.work;
  if (view === "policy") {
    const isTaken = policyOf(state.work) !== edited && edits.length > 0;
    set({ edited: policyOf(state.work) });
    if (isTaken) change("the setting aside of your edits", { edits: [] });
    return isTaken ? { edits } : null;
  }
  const asked = { text, question, context }, before = Object.fromEntries(Object.keys(asked).map((name) => [name, basis[name] ?? ""]));
  const isNew = Object.keys(asked).some((name) => asked[name].trim() !== before[name].trim());
  const old = isNew ? basis.knowledge.split("\n").filter((line) => line.trim()) : [];
  const typedSince = knowledge.split("\n").filter((line) => !old.includes(line)).join("\n");
  const isTaken = isNew && (corrections.length > 0 || typedSince !== knowledge);
  if (isTaken) {
    set(before);
    change("the change of text", { ...asked, knowledge: typedSince, corrections: [] });
  }
  set({ basis: { ...asked, knowledge: typedSince } });
  // A formula or a conclusion names a sentence of the old text, so it cannot be carried over.
  const portable = corrections.filter(({ kind }) => !["formula", "conclusion"].includes(kind));
  return isTaken ? { knowledge, corrections: portable.map(({ kind, value, words }) => ({ kind, value, words })) } : null;
}
