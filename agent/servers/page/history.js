// The recent checks, each with enough to tell it from the others.
import { button, html } from "./elements.js";
import { headingOf } from "./wording.js";
import { isSame, keepShared, recallShared } from "./work.js";

const MOST_RECENT = 20, LETTERS = 90;

export function remember(shown) {
  const others = recallShared("recent", []).filter(({ input }) => !isSame(input, shown.input));
  const recent = [{ ...shown, time: Date.now() }, ...others].slice(0, MOST_RECENT);
  while (recent.length && !keepShared("recent", recent)) recent.pop();
}

export const forget = () => keepShared("recent", []);

// Two texts often open alike, so the end is kept too.
const shortened = (text) => (text.length > LETTERS ? `${text.slice(0, LETTERS / 2)} … ${text.slice(-LETTERS / 2)}` : text);
const counted = (count, noun) => count > 0 && `${count} ${noun}${count > 1 ? "s" : ""}`;

function entry(earlier, reopen) {
  const { input, answer, time } = earlier;
  const words = answer.finding ? [input.facts, input.answer].filter(Boolean).join(" → ") : input.text || input.name || input.document;
  const details = [
    headingOf(answer).title,
    answer.finding && (input.name || shortened(input.document)),
    (input.question || input.context) && `answer to “${shortened(input.question || input.context)}”`,
    input.knowledge && "with knowledge",
    input.asStated && "strictly as stated",
    counted(input.corrections?.length, "correction"),
    counted(input.edits?.length, "edit"),
    time && new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" }),
  ];
  return html("li", {}, button(shortened(words), () => reopen(earlier), { class: "quiet" }), html("div", { class: "note" }, details.filter(Boolean).join(" · ")));
}

export const recentChecks = (reopen) => recallShared("recent", []).map((each) => entry(each, reopen));
