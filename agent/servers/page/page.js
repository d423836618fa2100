// The form, and its requests.
import { showResult, showSteps } from "./results.js";

const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
let shown = null; // the last request and its result

async function ask(route, body, show) {
  const headers = { "Content-Type": "application/json" };
  if ($("token").value) headers.Authorization = `Bearer ${$("token").value.trim()}`;
  report("Checking… The first check loads the models.", "busy");
  try {
    const response = await fetch(`v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (response.status === 401) $("token-row").hidden = false;
    if (!response.ok) return report(response.status === 401 ? "Enter the token, and check again." : answer.detail, "error");
    $("result").replaceChildren(...show(answer));
    $("result").hidden = false;
    $("result").scrollIntoView({ block: "nearest" });
    report("", "");
  } catch (error) {
    report(`The server gave no answer (${error.message}).`, "error");
  }
}

function report(message, state) {
  Object.assign($("status"), { textContent: message, className: state });
  for (const button of all("button")) button.disabled = state === "busy";
  if (state === "error") $("status").scrollIntoView({ block: "nearest" });
}

const settings = () => ({ knowledge: $("knowledge").value.split("\n"), assumptions: !$("as-stated").checked });

function check(argument) {
  const body = { ...argument, ...settings() };
  return ask("check", body, (result) => {
    shown = { argument, result };
    return showResult(result, { rejected: argument.reject });
  });
}

function checkAgain() {
  const { argument, result } = shown;
  const reject = all("[data-reject]:checked").map((box) => box.dataset.reject);
  const fields = all("[data-label]").filter((field) => field.value.trim());
  const edited = fields.filter((field) => field.value !== field.defaultValue);
  const formulas = (chosen) => Object.fromEntries(chosen.map((field) => [field.dataset.label, field.value]));
  if (!edited.length || !result.usage.calls) {
    return check({ ...argument, reject, formulas: { ...argument.formulas, ...formulas(edited) } });
  }
  // An LLM wrote these, and might split and name things otherwise next time, so all of them go back.
  const premises = result.premises.map((premise) => premise.text);
  return check({ premises, conclusion: result.conclusion.text, reject, formulas: formulas(fields) });
}

$("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  check({ text: $("text").value });
});
$("steps").addEventListener("click", () => {
  const text = $("text").value;
  if ($("ask").reportValidity()) ask("steps", { text, ...settings() }, (steps) => showSteps(text, steps));
});
$("result").addEventListener("click", (event) => event.target.id === "again" && checkAgain());
for (const button of all("[data-example]")) {
  button.addEventListener("click", () => {
    $("text").value = button.dataset.example;
    $("ask").requestSubmit();
  });
}
