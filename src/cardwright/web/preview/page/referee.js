// The log box and its verdict.

import { $, ask, capital, make, plural } from "./common.js";
import { problemItem } from "./problems.js";

const box = $("#log");
const verdictPanel = $("#verdict");
const WAITING = {
  ready: "Paste or type a log, and it is checked against the game as it is now.",
  none: "This game has no rules, so there is nothing to check a log against.",
  untrusted:
    "This game's rules.py is a program, so it runs only if you allow it. " +
    "If you trust its author, start the preview again with --run-rules.",
};
let rules = "ready";
let asked = 0;
let timer;

// The log outlives a reload, in this tab alone.
box.value = sessionStorage.getItem("log") ?? "";

function selectLine(number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  box.scrollTop = (number - 4) * parseFloat(getComputedStyle(box).lineHeight);
}

function faultItem({ line, message, rule, text, provisional }) {
  const link = make("button", { type: "button", onclick: () => selectLine(line) }, `Line ${line}`);
  const notes = [rule && `See “${rule}”`, provisional && "may follow from an earlier fault"].filter(Boolean);
  return make(
    "li",
    { className: `problem ${provisional ? "warning" : "error"}` },
    make("p", { className: "place" }, link, notes.join(" · ")),
    make("p", {}, capital(message)),
    text && make("pre", {}, text),
  );
}

function verdictParts({ verdict, summary, scores = {}, people = {}, winners, faults = [], problems, position = [], next, finished }) {
  const badge = make("span", { className: `badge ${verdict}` }, capital(verdict));
  const who = (name) => (people[name] && people[name] !== name ? `${people[name]} (${name})` : name);
  const score = ([name, points]) =>
    make("div", { className: winners.includes(name) ? "winner" : "" }, make("b", {}, String(points)), who(name));
  const standing = finished ? [] : [...position, next && `Next: ${next}`].filter(Boolean);
  return [
    make("p", { className: "result" }, badge, summary),
    make("div", { className: "scores" }, ...Object.entries(scores).map(score)),
    make("h3", { hidden: !faults.length }, plural(faults.length, "fault")),
    make("ul", {}, ...faults.map(faultItem), ...problems.map((problem) => problemItem(problem))),
    ...standing.map((words) => make("p", { className: "quiet" }, words)),
  ];
}

async function judge() {
  const mine = ++asked;
  if (rules !== "ready" || !box.value.trim()) {
    return verdictPanel.replaceChildren(make("p", { className: "quiet" }, WAITING[rules]));
  }
  const verdict = await ask("/referee", { log: box.value }).then(
    (response) => response.json(),
    ({ problems }) => ({ verdict: "unreadable", summary: "The log was not checked.", problems }),
  );
  if (mine === asked) verdictPanel.replaceChildren(...verdictParts(verdict));
}

/** An edit to the cards or the rules may change the verdict. */
export function showReferee(state) {
  rules = state.rules;
  box.placeholder = `game: ${state.game ?? ""}\nplayers: Ann, Bo\n…`;
  if (state.complete) judge();
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(judge, 250);
  try {
    sessionStorage.setItem("log", box.value);
  } catch {
    sessionStorage.removeItem("log"); // It is too long to keep, and an earlier one must not come back.
  }
});

$("#log-form").addEventListener("submit", (event) => {
  event.preventDefault();
  judge();
});
