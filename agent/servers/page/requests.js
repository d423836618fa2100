// The server's answers, with progress on the way. Aborting a request frees the server's worker.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function post(route, body, { token, signal, onProgress }) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Refusal((await response.json()).detail, response.status);
  if (!response.headers.get("Content-Type").includes("ndjson")) return response.json();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; !(read = await reader.read()).done;) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    for (const line of lines.map((each) => JSON.parse(each))) {
      if ("answer" in line) return line.answer;
      if ("detail" in line) throw new Refusal(line.detail);
      onProgress(line.progress);
    }
  }
  throw new Error("the connection was cut");
}

const ofKind = (corrections, ...kinds) => corrections.filter(({ kind }) => kinds.includes(kind));
const values = (...chosen) => ofKind(...chosen).map(({ value }) => value);
const labelOf = (statements, at) => (at + 1 < statements.length ? `P${at + 1}` : "C");
export const statementsOf = (result) => [...result.premises, result.conclusion].filter(Boolean);

// An edited formula follows its sentence to whatever label that has now.
function relabelled(corrections, statements) {
  return ofKind(corrections, "formula").flatMap((each) => {
    const at = statements.findIndex(({ text }) => text === each.sentence);
    return !each.sentence ? [each] : at < 0 ? [] : [{ ...each, label: labelOf(statements, at) }];
  });
}

// If the server refuses a formula, the error names the correction that it came from.
async function withFormulas(route, body, edited, options) {
  const formulas = { ...body.formulas, ...Object.fromEntries(edited.map(({ label, value }) => [label, value])) };
  try {
    return await post(route, { ...body, formulas }, options);
  } catch (error) {
    const label = error.message.match(/^In the formula for (\w+)/)?.[1];
    if (error instanceof Refusal && [422, undefined].includes(error.status)) error.correction = edited.find((each) => each.label === label) ?? edited.at(-1);
    throw error;
  }
}

// With its sentences as they were split. An LLM might name things otherwise next time, so its formulas go back too.
async function checkAsSplit(statements, body, corrections, options) {
  const isByLlm = corrections.some((each) => each.written), sentences = statements.map(({ text }) => text);
  const formulas = isByLlm ? Object.fromEntries(statements.map(({ formula }, at) => [labelOf(statements, at), formula])) : {};
  const split = { ...body, premises: sentences.slice(0, -1), conclusion: sentences.at(-1), formulas };
  const result = await withFormulas("v1/check", split, relabelled(corrections, statements), options);
  statementsOf(result).forEach((each, at) => Object.assign(each, { start: statements[at]?.start, end: statements[at]?.end }));
  return result;
}

// Gives { result } or { steps }.
export async function checkArgument({ text, question, context, knowledge, asStated, corrections }, options) {
  const whole = corrections.filter(({ step }) => step === undefined);
  const body = (own) => ({ knowledge: [...knowledge.split("\n"), ...values(own, "accept", "premise")], reject: values(corrections, "reject"), assumptions: !asStated });
  const chosen = values(whole, "conclusion").at(-1), written = whole.find((each) => each.written)?.written;
  if (written) {
    const conclusion = written.find((each) => each.text === chosen) ?? written.at(-1);
    return { result: await checkAsSplit([...written.slice(0, -1).filter((each) => each !== conclusion), conclusion], body(whole), whole, options) };
  }
  const sources = { ...(question.trim() && { question }), ...(context.trim() && { context }) };
  const asked = { ...body(whole), ...sources, text, conclusion: chosen ?? whole.find((each) => each.conclusion)?.conclusion };
  let edited = ofKind(whole, "formula");
  if (edited.some((each) => each.sentence && each.chosen !== chosen)) {
    const { result } = await post("page/read", asked, options); // Another conclusion gives the sentences other labels.
    edited = relabelled(edited, result ? statementsOf(result) : []);
  }
  const answer = await withFormulas("page/read", asked, edited, options);
  for (const step of answer.steps ?? []) {
    const own = corrections.filter((each) => each.step === step.start), { sources: cited } = step.result;
    const statements = own.find((each) => each.written)?.written ?? statementsOf(step.result);
    if (own.length && statements.length > 1) step.result = { ...(await checkAsSplit(statements, body([...whole, ...own]), own, options)), sources: cited };
  }
  return answer;
}

const chosenPolicy = ({ name, document, edits }) =>
  ({ ...(name ? { policy: name } : { document }), edits: edits.map(({ text, rule, passage }) => ({ text, rule, passage })) });

// Gives { book }, and with an answer { finding } too.
export async function checkPolicy(input, options) {
  const { facts, answer, edits, rulesOnly } = input;
  try {
    return await post("page/policy", { ...chosenPolicy(input), ...(!rulesOnly && { facts, answer }) }, options);
  } catch (error) {
    error.edit = edits[error.message.match(/^In edit (\d+)/)?.[1] - 1];
    throw error;
  }
}

export const policyFile = (input, options) => post("page/policy/file", chosenPolicy(input), options);
