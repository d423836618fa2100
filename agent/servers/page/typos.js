// Shows where in a field the server's complaint about a formula lies.
import { html } from "./elements.js";

// The column that the message gives, or else the first symbol that it names, or else the whole line.
function placeIn(line, message) {
  const column = message.match(/ at column (\d+)/)?.[1];
  if (column) {
    const start = [...line].slice(0, column - 1).join("").length;
    return [start, start + ([...line][column - 1]?.length ?? 0)];
  }
  const said = message.replace(/^In [^,:]*[,:]/, "");
  const named = [...said.matchAll(/“([^”]+)”|[\p{L}\d_]+/gu)].map(([word, quoted]) => quoted ?? word);
  const symbols = [...line.matchAll(/[\p{L}\d_]+|\S/gu)];
  const found = named.map((name) => symbols.findLast(([symbol]) => symbol === name && (name !== "a" || said.startsWith("a ")))).find(Boolean);
  return found ? [found.index, found.index + found[0].length] : [0, line.length];
}

// `number` is that of the field's line, if the message is about only one.
export function pointAt(field, message, number) {
  const lines = number ? field.value.split("\n") : [field.value], line = lines[(number ?? 1) - 1] ?? "";
  const indent = number ? line.length - line.trimStart().length : 0; // The server counts from the first letter.
  const [start, end] = placeIn(line.slice(indent), message).map((at) => at + indent);
  const before = lines.slice(0, (number ?? 1) - 1).reduce((length, each) => length + each.length + 1, 0);
  const excerpt = html("code", {}, line.slice(0, start), html("mark", {}, line.slice(start, end) || " "), line.slice(end));
  const note = html("div", { class: "error typo", role: "alert" }, message.split("\n")[0].replace(/:$/, "."), excerpt);
  field.after(note);
  for (let block = field.closest("details"); block; block = block.parentNode.closest("details")) block.open = true;
  field.focus({ preventScroll: true });
  field.setSelectionRange(before + start, before + start);
  note.scrollIntoView({ block: "center" });
}

export const clearPointers = () => document.querySelectorAll(".typo").forEach((each) => each.remove());
