// The forms, and what becomes of each action.
import { button, html } from "./elements.js";
import { asMarkdown, download, saveAsJson } from "./exporting.js";
import { forget, recentChecks, remember } from "./history.js";
import { ruleField, showEdits, showPolicy } from "./policy.js";
import { Refusal, checkArgument, checkPolicy, policyFile, post } from "./requests.js";
import { formulaField, showCorrections, showResult, showSteps } from "./results.js";
import { change, lastChange, redo, save, set, setAside, show, shown, state, undo } from "./state.js";
import { clearPointers, pointAt } from "./typos.js";
import { fieldsFor, fromLink, inputOf, isSame, linkTo } from "./work.js";

const LIMITS = { text: 20000, question: 20000, context: 200000, knowledge: 20000, facts: 20000, answer: 20000, document: 100000 };
const FIELDS = [...Object.keys(LIMITS), "name"];
const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

let running = null; // { input, controller }

const report = (tone, ...message) => {
  $("status").replaceChildren(...message.filter(Boolean));
  $("status").className = tone;
};
const options = (signal, onProgress = () => {}) => ({ token: $("token").value.trim(), signal, onProgress });
const tooLong = () => Object.keys(LIMITS).find((name) => [...(inputOf(state.work)[name] ?? "")].length > LIMITS[name]);
const focusForm = () => $(state.work.view === "policy" ? "facts" : "text").focus();

function drawForms() {
  const { work } = state, result = shown(), long = tooLong();
  for (const name of FIELDS) if ($(name).value !== work[name]) $(name).value = work[name];
  $("asStated").checked = work.asStated;
  $("settings").open ||= Boolean(work.knowledge || work.asStated);
  $("sources").open ||= Boolean(work.question || work.context);
  for (const each of all("[data-view]")) {
    each.setAttribute("aria-pressed", each.dataset.view === work.view);
    $(each.dataset.view).hidden = each.dataset.view !== work.view;
  }
  $("too-long").textContent = long ? `The ${long} has ${[...work[long]].length.toLocaleString("en")} characters, and the limit is ${LIMITS[long].toLocaleString("en")}. Nothing was cut. Shorten it to check it.` : "";
  $("pasted").hidden = Boolean(work.name);
  Object.assign($("undo"), { hidden: !lastChange(), textContent: `Undo ${lastChange()?.what}` });
  Object.assign($("redo"), { hidden: state.redo?.view !== work.view, textContent: `Redo ${state.redo?.what}` });
  const corrections = work.view === "policy" ? showEdits(work.edits, withdrawEdit) : showCorrections(work.corrections, withdraw);
  $("corrections").replaceChildren(corrections || "");
  $("output").hidden = !result && !corrections;
  $("sharing").hidden = !result || Boolean(result.isVoid);
  $("file").hidden = work.view !== "policy";
  $("stale").hidden = !result || Boolean(result.isVoid) || isSame(result.input, work);
  $("result").className = result?.isVoid ? "void" : $("stale").hidden ? "" : "stale";
  save("work");
}

function draw() {
  const open = all("#result details[id][open]").map((each) => each.id), { input, answer } = shown() ?? {};
  const content = !answer ? [] : answer.book ? showPolicy(answer, edit) : answer.steps ? showSteps(input.text, answer.steps, correct, Boolean(input.question?.trim() || input.context?.trim())) : showResult(input.text, answer.result, correct);
  $("result").replaceChildren(html("div", {}, content));
  $("shared").replaceChildren();
  for (const id of open) $(id)?.setAttribute("open", "");
  for (const each of state.work.corrections) if (formulaField(each)) formulaField(each).value = each.value;
  drawHistory();
  drawForms();
  save("results", "undo");
}

function drawHistory() {
  const entries = recentChecks(reopen);
  $("recent").hidden = !entries.length;
  $("recent").querySelector("ul").replaceChildren(...entries);
}

function focusResult() {
  $("result").querySelector("h2")?.focus({ preventScroll: true });
  $("output").scrollIntoView({ block: "start" });
}

function stop() {
  running?.controller.abort();
  running = null;
  $("cancel").hidden = true;
  $("progress").className = "";
}

// `keepsFocus` is the id of a field in the result that is being edited. Gives the error, if there was one.
async function check({ keepsFocus = "" } = {}) {
  if (tooLong()) return void $(tooLong()).focus();
  const aside = setAside(), input = inputOf(state.work), start = Date.now();
  if (running && isSame(running.input, input)) return;
  stop();
  clearPointers();
  const own = (running = { input, controller: new AbortController() });
  let activity = "Waiting for the server";
  const tell = () => running === own && report("", `${activity}…`, html("span", { "aria-hidden": "true" }, ` ${Math.round((Date.now() - start) / 1000)} s`));
  const clock = setInterval(tell, 1000), asking = options(own.controller.signal, (said) => tell((activity = said)));
  const losesFocus = !keepsFocus && $("output").contains(document.activeElement);
  const isOfTheSameText = shown() && shown().input.text === input.text;
  show(isOfTheSameText ? { ...shown(), isVoid: true } : null); // Its formulas or rules stay, for a typo to be mended.
  if (isOfTheSameText) drawForms();
  else draw();
  $("cancel").hidden = false;
  $("progress").className = "busy";
  if (losesFocus) $("progress").focus({ preventScroll: true }); // On Cancel, a second Enter would press it.
  tell();
  try {
    const answer = await (input.view === "policy" ? checkPolicy : checkArgument)(input, asking);
    const caret = $(keepsFocus)?.selectionStart;
    show({ input, answer }, input.view);
    remember({ input, answer });
    stop();
    report("");
    draw();
    showWhatWasSetAside(aside);
    if ($(keepsFocus)) $(keepsFocus).focus(), $(keepsFocus).setSelectionRange?.(caret, caret);
    else focusResult();
  } catch (error) {
    if (own.controller.signal.aborted) return;
    stop();
    fail(error);
    showWhatWasSetAside(aside);
    return error;
  } finally {
    clearInterval(clock);
  }
}

function showWhatWasSetAside(aside) {
  if (!aside) return;
  const words = aside.edits ? "This is another policy, so your edits were set aside." : "The text or its sources have changed, so the knowledge and corrections were set aside.";
  const canBeKept = aside.edits || aside.corrections.length > 0 || aside.knowledge !== state.work.knowledge;
  const keepThem = () => (change("the reuse", aside), check());
  $("result").prepend(html("p", { id: "aside", class: "warning" }, `${words} `, canBeKept && button("Use them here too", keepThem, { class: "quiet" })));
}

function fail(error) {
  const { message, correction } = error, isRefusal = error instanceof Refusal;
  const line = isRefusal && Number(message.match(/^In line (\d+) of the knowledge/)?.[1]);
  const field = line ? $("knowledge") : correction ? formulaField(correction) : error.edit && ruleField(error.edit);
  if (!field || line) show(null), draw();
  $("token-row").hidden &&= error.status !== 401;
  if (field && (!line || line <= field.value.split("\n").length)) return report(""), pointAt(field, message, line || undefined);
  report("error", error.status === 401 ? "Enter the token, and check again." : isRefusal ? message : "The server gave no answer. Is it still running?");
  $("status").scrollIntoView({ block: "nearest" });
}

function correct(correction, { waits = false } = {}) {
  const keepsFocus = /^(formula|again)-/.test(document.activeElement.id) ? document.activeElement.id : "";
  if (correction) {
    const isOfTheSame = (each) => each.step === correction.step && (each.sentence ? each.sentence === correction.sentence : each.label === correction.label);
    const isReplaced = (each) => each.kind === correction.kind && (each.kind === "conclusion" || (each.kind === "formula" && isOfTheSame(each)));
    const others = state.work.corrections.filter((each) => !isReplaced(each));
    const chosen = others.findLast(({ kind }) => kind === "conclusion")?.value; // under which its label holds
    const corrections = correction.value.trim() ? [...others, { ...correction, chosen }] : others;
    if (waits) set({ corrections });
    else change("the correction", { corrections });
  }
  return waits ? drawForms() : check({ keepsFocus });
}

function withdraw(correction) {
  change("the removal", { corrections: state.work.corrections.filter((each) => each !== correction) });
  check();
}

// An edit that the server refuses is taken back, and stays in its field to be mended.
async function edit(made) {
  const { work, undo: changes, results } = state;
  change("the edit", { edits: [...work.edits, made] });
  if (!(await check())?.edit) return;
  Object.assign(state, { undo: changes, results });
  set({ edits: work.edits });
  drawForms();
}

function withdrawEdit(made) {
  change("the removal", { edits: state.work.edits.filter((each) => each !== made) });
  check();
}

function replaceWork(what, input) {
  stop();
  change(what, fieldsFor(input));
}

function reopen({ input, answer }) {
  replaceWork("the reopening", input);
  show({ input, answer });
  report("");
  draw();
  focusResult();
}

function openLink() {
  if (!location.hash) return;
  const linked = fromLink();
  history.replaceState(null, "", location.pathname);
  if (!linked) return report("error", "The link is damaged, or was cut short.");
  replaceWork("the opening of the link", { ...linked, rulesOnly: linked.rulesOnly || !linked.answer });
  show(null);
  draw();
  check();
}

async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    $("shared").replaceChildren(`${what} is on the clipboard.`);
  } catch {
    const field = html("textarea", { readonly: "", "aria-label": what }, text);
    $("shared").replaceChildren("The browser keeps the clipboard to itself. Copy it from here.", field);
    field.select();
  }
}

async function listPolicies() {
  const names = await post("v1/policy/list", {}, options()).catch(() => []);
  $("name").replaceChildren($("name").firstChild, ...names.map((name) => html("option", {}, name)));
  $("named").hidden = !names.length && !state.work.name;
  drawForms();
}

const onClick = (id, act) => $(id).addEventListener("click", act);
const checkThePolicy = (rulesOnly) => (set({ rulesOnly }), check());

for (const name of [...FIELDS, "asStated"]) {
  $(name).addEventListener("input", ({ target }) => {
    set({ [name]: name === "asStated" ? target.checked : target.value });
    drawForms();
  });
}
for (const each of all("[data-view]")) each.addEventListener("click", () => (set({ view: each.dataset.view }), draw()));
for (const each of all("[data-example]")) each.addEventListener("click", () => (replaceWork("the example", { text: each.dataset.example }), check()));
$("argument").addEventListener("submit", (event) => (event.preventDefault(), check()));
$("policy").addEventListener("submit", (event) => (event.preventDefault(), checkThePolicy(false)));
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => key === "Enter" && (ctrlKey || metaKey) && target.form?.requestSubmit());
onClick("review", () => checkThePolicy(true));
onClick("cancel", () => {
  const { view } = running.input;
  stop();
  show(null, view);
  report("", "Cancelled.");
  draw();
  $(state.work.view === "policy" ? "try" : "check").focus();
});
for (const [id, act] of Object.entries({ undo, redo })) {
  onClick(id, () => {
    stop();
    act();
    if (shown()?.isVoid) show(null);
    report("");
    draw();
    if ($(id).hidden) focusForm();
  });
}
onClick("forget", () => {
  forget();
  Object.assign(state, { undo: [], redo: null });
  draw();
  focusForm();
});
onClick("link", () => copy("The link", linkTo(shown().input)));
onClick("markdown", () => copy("The result", asMarkdown(shown().answer)));
onClick("json", () => saveAsJson(shown().answer));
onClick("file", () => {
  const { input } = shown();
  policyFile(input, options()).then((text) => download(`${input.name || "policy"}.toml`, text), fail);
});
$("token").addEventListener("change", listPolicies);
addEventListener("hashchange", openLink);
addEventListener("storage", drawHistory);

try {
  draw();
} catch {
  state.results = {}; // They were stored by another version of the page.
  draw();
}
openLink();
listPolicies();
