// Small things that every part of the page uses.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** A new element. Children that are strings stay text: nothing on this page is ever parsed as HTML. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const plural = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const documentTitle = (name) => capital(name.replaceAll("-", " "));

/** Whether `value` differs from the one that `element` was last drawn from. */
export function differs(element, value) {
  const before = element.drawnFrom;
  element.drawnFrom = JSON.stringify(value);
  return before !== element.drawnFrom;
}

/** Make these the children of `parent`. Those that are in place stay put, and keep the focus. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** The server's answer. A failure throws an error whose `problems` can be shown. */
export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => null);
  if (response?.ok) return response;
  const isJson = response?.headers.get("Content-Type") === "application/json";
  const message = isJson || (await response?.text()) || "cardwright has stopped. Start it again.";
  const problems = isJson ? (await response.json()).problems : [{ severity: "error", message }];
  throw Object.assign(new Error(problems[0].message), { problems });
}

/** Text as it is compared in a search: without accents or letter case, and with plain quotes and dashes. */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\u00ad]/gu, "")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .replaceAll("×", "x")
    .toLowerCase();

/** The corners of a deck's own outline, as shares of its width and height; null for a shape that has a name. */
export const corners = (shape) => (shape.includes(",") ? shape.split(",").map((point) => point.trim().split(" ").map(Number)) : null);
export const polygon = (shape) => `polygon(${corners(shape).map(([x, y]) => `${100 * x}% ${100 * y}%`)})`;
