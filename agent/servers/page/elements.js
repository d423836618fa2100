// Elements are built from strings as text nodes, so that no user's text becomes markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (words, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, words);

// `meaning` explains the title where it stands. A section with nothing in it is left out.
export const section = (title, meaning, ...children) =>
  children.flat(Infinity).some(Boolean) && html("div", {}, html("h3", {}, title), meaning && html("p", { class: "note" }, meaning), children);

export const headline = ({ title, tone, summary, advice }) => [
  html("h2", { class: tone, tabindex: -1 }, title),
  html("p", { class: "lead" }, `${summary} ${advice}`),
];
