// Problems: the light in the top bar, and the panel that lies over the cards.

import { $, capital, differs, make, plural } from "./common.js";

const panel = $("#problems");
const status = $("#status");
let seen = new Set();

function marked(letters, offset) {
  const [, word, rest] = letters.slice(offset).join("").match(/^([\p{L}\p{N}_-]+|.?)(.*)/su);
  return [letters.slice(0, offset).join(""), make("mark", {}, word || " "), rest];
}

/** One problem, with its line. `visit` is called with a card's label, if the problem is on a card. */
export function problemItem(problem, visit) {
  const { file, line, column, severity, message, excerpt, offset, card } = problem;
  const place = [file, line, line && column].filter(Boolean).join(":");
  const item = make("li", { className: `problem ${severity}` });
  const link = card && visit && make("button", { type: "button", onclick: () => visit(card) }, "Show the card");
  item.append(make("p", { className: "place" }, make("b", {}, severity), place && make("code", {}, place), link));
  item.append(make("p", {}, capital(message)));
  if (excerpt?.trim()) {
    const words = offset === null ? [excerpt] : marked([...excerpt], offset);
    item.append(make("pre", {}, make("span", { className: "number" }, String(line)), ...words));
  }
  return item;
}

export function togglePanel(open = panel.hidden) {
  panel.hidden = !open || !$("li", panel);
  status.ariaExpanded = !panel.hidden;
}

export function showProblems(state, visit) {
  const { errors, warnings, problems, stale } = state;
  const counts = [errors && plural(errors, "error"), warnings && plural(warnings, "warning")].filter(Boolean).join(", ");
  showStatus(counts.split(", ")[0] || (state.game ? "Live" : "Reading"), errors ? "error" : warnings ? "warning" : "good");
  document.body.classList.toggle("stale", stale);
  document.body.classList.toggle("checking", !state.complete);
  if (!differs(panel, [problems, counts, stale])) return;
  const left = errors + warnings - problems.length;
  panel.className = errors ? "error" : "warning";
  $("h2", panel).textContent = stale ? `${counts}. This is the last good view.` : counts;
  $("ul", panel).replaceChildren(...problems.map((problem) => problemItem(problem, visit)));
  if (left) $("ul", panel).append(make("li", { className: "problem" }, `And ${left} more: cardwright validate lists them all.`));
  // Only a new error opens the panel. Once the last is mended, it gets out of the way.
  const now = new Set(problems.filter((problem) => problem.severity === "error").map((problem) => problem.message));
  togglePanel([...now].some((message) => !seen.has(message)) || (!panel.hidden && (now.size > 0 || !seen.size)));
  seen = now;
}

export function showStatus(words, kind) {
  if (status.textContent !== words) status.textContent = words;
  status.className = kind;
}

status.addEventListener("click", () => togglePanel());
$("header button", panel).addEventListener("click", () => togglePanel(false));
