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

// Gives { result } or { steps }.
export async function checkArgument({ text, knowledge, asStated, corrections }, options) {
  const values = (...kinds) => corrections.filter(({ kind }) => kinds.includes(kind)).map(({ value }) => value);
  const formulas = Object.fromEntries(corrections.filter(({ kind }) => kind === "formula").map(({ label, value }) => [label, value]));
  const body = { knowledge: [...knowledge.split("\n"), ...values("accept", "premise")], reject: values("reject"), assumptions: !asStated };
  const conclusion = values("conclusion").at(-1) ?? corrections.find((each) => each.conclusion)?.conclusion;
  const written = corrections.find((each) => each.written)?.written;
  if (!written) return post("page/read", { ...body, text, conclusion, formulas }, options);
  // An LLM wrote these, and might split and name things otherwise next time, so all of them go back.
  const labelled = written.map(({ formula }, at) => [at + 1 < written.length ? `P${at + 1}` : "C", formula]);
  const sentences = written.map((each) => each.text);
  const split = { premises: sentences.slice(0, -1), conclusion: sentences.at(-1), formulas: { ...Object.fromEntries(labelled), ...formulas } };
  const result = await post("v1/check", { ...body, ...split }, options);
  [...result.premises, result.conclusion].forEach((each, at) => each && Object.assign(each, { start: written[at].start, end: written[at].end }));
  return { result };
}

// Gives { book }, and with an answer { finding } too.
export async function checkPolicy({ name, document, facts, answer }, options, { rulesOnly }) {
  const chosen = name ? { policy: name } : { document };
  const book = await post("v1/policy/rules", chosen, options);
  return rulesOnly ? { book } : { book, finding: await post("v1/policy/check", { ...chosen, facts, answer }, options) };
}
