// The forms, and what becomes of each action.
import { button, html } from "./elements.js";
import { asMarkdown, saveAsJson } from "./exporting.js";
import { showPolicy } from "./policy.js";
import { Refusal, checkArgument, checkPolicy, post } from "./requests.js";
import { showCorrections, showResult, showSteps } from "./results.js";
import { fromLink, inputOf, keep, linkTo, recall, remember, workOf } from "./work.js";

const LIMITS = { text: 20000, knowledge: 20000, facts: 20000, answer: 20000, document: 100000 };
const FIELDS = [...Object.keys(LIMITS), "name"];
const MOST_UNDONE = 20;
const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

let work = workOf(recall("work"));
let shown = recall("shown", null); // { input, answer }
let past = recall("past", []); // each { what, work, shown }, before that was done
let running = null;

const report = (state, ...message) => {
  $("status").replaceChildren(...message);
  $("status").className = state;
};
const options = (signal, onProgress) => ({ token: $("token").value.trim(), signal, onProgress });
const tooLong = () => Object.keys(LIMITS).find((name) => [...(inputOf(work)[name] ?? "")].length > LIMITS[name]);

function drawForms() {
  for (const name of FIELDS) if ($(name).value !== work[name]) $(name).value = work[name];
  $("asStated").checked = work.asStated;
  $("settings").open ||= Boolean(work.knowledge || work.asStated);
  for (const each of all("[data-view]")) {
    each.setAttribute("aria-pressed", each.dataset.view === work.view);
    $(each.dataset.view).hidden = each.dataset.view !== work.view;
  }
  const long = tooLong();
  $("too-long").textContent = long ? `The ${long} has ${[...work[long]].length.toLocaleString("en")} characters, and the limit is ${LIMITS[long].toLocaleString("en")}. Nothing was cut. Shorten it to check it.` : "";
  $("pasted").hidden = Boolean(work.name);
  Object.assign($("undo"), { hidden: !past.length, textContent: `Undo ${past.at(-1)?.what}` });
  const corrections = work.view === "argument" && showCorrections(work.corrections, withdraw);
  $("corrections").replaceChildren(corrections || "");
  const isShown = shown?.input.view === work.view;
  $("output").hidden = !isShown && !corrections;
  $("result").hidden = !isShown;
  $("sharing").hidden = !isShown || Boolean(shown.isVoid);
  $("stale").hidden = !isShown || Boolean(shown.isVoid) || JSON.stringify(shown.input) === JSON.stringify(inputOf(work));
  $("result").className = shown?.isVoid ? "void" : $("stale").hidden ? "" : "stale";
  keep("work", work);
}

function draw() {
  const open = all("#result details[id][open]").map((each) => each.id), { input, answer } = shown ?? {};
  const content = !shown ? [] : answer.book ? showPolicy(answer) : answer.steps ? showSteps(input.text, answer.steps, correct) : showResult(input.text, answer.result, correct);
  $("result").replaceChildren(html("div", {}, content));
  for (const id of open) $(id)?.setAttribute("open", "");
  for (const { label, value } of work.corrections) if ($(`formula-${label}`)) $(`formula-${label}`).value = value;
  const recent = recall("recent", []);
  $("recent").hidden = !recent.length;
  $("recent").querySelector("ul").replaceChildren(...recent.map((each) =>
    html("li", {}, button((each.input.text || each.input.answer || each.input.name || each.input.document).slice(0, 70), () => reopen(each), { class: "quiet" }))));
  drawForms();
  keep("shown", shown);
  keep("past", past);
}

function change(what, changes) {
  past = [...past, { what, work, shown }].slice(-MOST_UNDONE);
  work = { ...work, ...changes };
}

function focusResult() {
  $("result").querySelector("h2")?.focus({ preventScroll: true });
  $("output").scrollIntoView({ block: "start" });
}

function stop() {
  running?.abort();
  running = null;
  $("cancel").hidden = true;
}

// `keepsFocus` is the id of a field in the result that is being edited.
async function check({ rulesOnly = false, keepsFocus = "", note = "" } = {}) {
  stop();
  if (tooLong()) return $(tooLong()).focus();
  const own = (running = new AbortController()), input = inputOf(work), start = Date.now();
  let activity = "Waiting for the server";
  const tell = () => running === own && report("busy", `${activity}…`, html("span", { "aria-hidden": "true" }, ` ${Math.round((Date.now() - start) / 1000)} s`));
  const clock = setInterval(tell, 1000), asking = options(own.signal, (said) => tell((activity = said)));
  const losesFocus = !keepsFocus && $("output").contains(document.activeElement);
  shown = shown && { ...shown, isVoid: true }; // Only its formulas stay, for a typo to be mended.
  drawForms();
  $("cancel").hidden = false;
  if (losesFocus) $("cancel").focus();
  tell();
  try {
    const answer = await (input.view === "policy" ? checkPolicy(input, asking, { rulesOnly }) : checkArgument(input, asking));
    const caret = $(keepsFocus)?.selectionStart;
    remember((shown = { input, answer }));
    report(note && "warning", note);
    draw();
    if ($(keepsFocus)) $(keepsFocus).focus(), $(keepsFocus).setSelectionRange?.(caret, caret);
    else focusResult();
  } catch (error) {
    if (!own.signal.aborted) fail(error);
  } finally {
    clearInterval(clock);
    if (running === own) stop();
  }
}

function fail(error) {
  const field = $(`formula-${error.message.match(/^In the formula for (\w+)/)?.[1]}`);
  const isOfFormulas = error instanceof Refusal && work.corrections.some(({ kind }) => kind === "formula");
  if (!isOfFormulas) shown = null;
  if (!field) draw();
  $("token-row").hidden &&= error.status !== 401;
  const message = error.status === 401 ? "Enter the token, and check again." : error instanceof Refusal ? error.message : `The server gave no answer (${error.message}).`;
  const [first, excerpt, pointer] = message.split("\n"), at = pointer?.indexOf("^") ?? -1, letters = [...(excerpt ?? "")];
  const place = html("code", {}, letters.slice(0, at).join(""), html("mark", {}, letters[at] ?? " "), letters.slice(at + 1).join(""));
  report("error", ...(at < 0 ? [message] : [first, place]));
  if (!field) return $("status").scrollIntoView({ block: "nearest" });
  const caret = [...field.value].slice(0, (first.match(/column (\d+)/)?.[1] ?? Infinity) - 1).join("").length;
  $("formulas").open = true;
  field.parentNode.querySelector(".error")?.remove();
  field.after(html("div", { class: "error" }, first));
  field.focus();
  field.setSelectionRange(caret, caret);
}

function correct(correction, { waits = false } = {}) {
  const keepsFocus = /^formula-|^again$/.test(document.activeElement.id) ? document.activeElement.id : "";
  if (correction) {
    const isReplaced = ({ kind, label }) => (correction.kind === "conclusion" ? ["conclusion", "formula"].includes(kind) : kind === "formula" && label === correction.label);
    const others = work.corrections.filter((each) => !isReplaced(each)).map((each) => (correction.kind === "conclusion" ? { ...each, written: undefined } : each));
    const corrections = correction.value.trim() ? [...others, correction] : others;
    if (waits) work = { ...work, corrections };
    else change("the correction", { corrections });
  }
  return waits ? drawForms() : checkText(keepsFocus);
}

function withdraw(correction) {
  change("the removal", { corrections: work.corrections.filter((each) => each !== correction) });
  checkText();
}

// A formula or a conclusion belongs to the text that it was given for.
function checkText(keepsFocus = "") {
  const isNew = work.text !== recall("corrected", work.text);
  const kept = work.corrections.filter(({ kind }) => !["formula", "conclusion"].includes(kind)).map(({ kind, value, words }) => ({ kind, value, words }));
  const note = isNew && kept.length < work.corrections.length ? "The text has changed, so your formulas and your choice of conclusion were set aside. Undo brings them back." : "";
  if (note) past = [...past, { what: "the change of text", work: { ...work, text: recall("corrected") }, shown }];
  if (isNew) work = { ...work, corrections: kept };
  keep("corrected", work.text);
  return check({ keepsFocus, note });
}

function replaceWork(what, input) {
  stop();
  change(what, input);
  keep("corrected", work.text);
}

function reopen(earlier) {
  replaceWork("the reopening", earlier.input);
  shown = earlier;
  report("");
  draw();
  focusResult();
}

function openLink() {
  if (!location.hash) return;
  const linked = fromLink();
  history.replaceState(null, "", location.pathname);
  if (!linked) return report("error", "The link is damaged, or was cut short.");
  replaceWork("the opening of the link", inputOf(linked));
  check({ rulesOnly: !work.answer });
}

async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    report("", `${what} is on the clipboard.`);
  } catch {
    const field = html("textarea", { readonly: "", "aria-label": what }, text);
    report("", "The browser keeps the clipboard to itself. Copy it from here.", field);
    field.select();
  }
}

async function listPolicies() {
  const names = await post("v1/policy/list", {}, options()).catch(() => []);
  $("name").replaceChildren($("name").firstChild, ...names.map((name) => html("option", {}, name)));
  $("named").hidden = !names.length && !work.name;
  drawForms();
}

for (const name of [...FIELDS, "asStated"]) {
  $(name).addEventListener("input", ({ target }) => {
    work = { ...work, [name]: name === "asStated" ? target.checked : target.value };
    drawForms();
  });
}
for (const each of all("[data-view]")) each.addEventListener("click", () => ((work = { ...work, view: each.dataset.view }), drawForms()));
for (const each of all("[data-example]")) {
  each.addEventListener("click", () => {
    replaceWork("the example", { text: each.dataset.example, corrections: [], knowledge: "", asStated: false });
    check();
  });
}
$("argument").addEventListener("submit", (event) => (event.preventDefault(), checkText()));
$("policy").addEventListener("submit", (event) => (event.preventDefault(), check()));
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => key === "Enter" && (ctrlKey || metaKey) && target.form?.requestSubmit());
$("review").addEventListener("click", () => check({ rulesOnly: true }));
$("cancel").addEventListener("click", () => {
  stop();
  shown = null;
  report("", "Cancelled.");
  draw();
  $(work.view === "policy" ? "try" : "check").focus();
});
$("undo").addEventListener("click", () => {
  stop();
  ({ work, shown } = past.pop());
  keep("corrected", work.text);
  report("");
  draw();
  if (!past.length) $(work.view === "policy" ? "facts" : "text").focus();
});
$("forget").addEventListener("click", () => {
  keep("recent", (past = []));
  draw();
  $(work.view === "policy" ? "facts" : "text").focus();
});
$("link").addEventListener("click", () => copy("The link", linkTo(workOf(shown.input))));
$("markdown").addEventListener("click", () => copy("The result", asMarkdown(shown.answer)));
$("json").addEventListener("click", () => saveAsJson(shown.answer));
$("token").addEventListener("change", listPolicies);
addEventListener("hashchange", openLink);

try {
  draw();
} catch {
  shown = null; // It was stored by another version of the page.
  draw();
}
openLink();
listPolicies();
