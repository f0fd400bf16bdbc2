// The forms of a game without rules: amounts, names, dice, counters and the result.

import { make } from "./common.js";
import { button, field, select, showDialog, showForm } from "./dialogs.js";
import { act, current } from "./free_actions.js";

const last = { count: 5, dice: 1, sides: 6, counter: "" };

const number = (value, min, max) => make("input", { type: "number", value, min, max, required: true, onfocus: ({ target }) => target.select() });
const text = (value, more = {}) => make("input", { value, maxLength: 40, required: true, ...more });

export function askCount(title, verb, most, action) {
  const count = number(Math.min(last.count, most), 1, most);
  showForm(title, verb, [field("How many cards", count)], () => action((last.count = count.valueAsNumber)));
}

export function askName(title, old, action) {
  const name = text(old);
  showForm(title, "Save", [field("Name", name)], () => action(name.value));
}

export function diceDialog() {
  const [count, sides] = [number(last.dice, 1, 20), number(last.sides, 2, 1000)];
  showForm("Dice", "Roll", [make("div", { className: "line" }, field("How many", count), field("Sides", sides))], () => {
    [last.dice, last.sides] = [count.valueAsNumber, sides.valueAsNumber];
    return act({ do: "roll", count: last.dice, sides: last.sides });
  });
}

export function markDialog(source, counters, done) {
  const name = text(Object.keys(counters ?? {})[0] ?? last.counter, { placeholder: "damage" });
  const amount = number(1, -9999, 9999);
  const parts = [field("Counter", name), field("Add, or with a minus take away", amount)];
  showForm("Counters on the card", "Add", parts, () => {
    done();
    return act({ do: "mark", ...source, name: (last.counter = name.value), by: amount.valueAsNumber });
  });
}

/** `change` is the action without its amount. */
function stepper(words, value, change) {
  const box = make("input", { type: "number", value, ariaLabel: words });
  const step = (by) => {
    box.value = (box.valueAsNumber || 0) + by;
    act({ ...change, by });
  };
  box.onchange = () => Number.isInteger(box.valueAsNumber) && act({ ...change, to: box.valueAsNumber });
  const [less, more] = [["−", -1, "less"], ["+", 1, "more"]].map(([sign, by, word]) =>
    Object.assign(button(sign, () => step(by)), { ariaLabel: `${words}: one ${word}` }),
  );
  return make("div", { className: "line stepper" }, make("span", { className: "field" }, words), less, box, more);
}

/** With a seat, only that player's. */
export function countersDialog(only = null) {
  const { players, counters } = current.scene;
  const ofPlayer = ({ name, score, counters }, seat) => [
    stepper(`${name}'s score`, score, { do: "count", of: seat, name: null }),
    ...Object.entries(counters).map(([counter, value]) => stepper(`${name}'s ${counter}`, value, { do: "count", of: seat, name: counter })),
  ];
  const shared = Object.entries(counters).map(([name, value]) => stepper(name, value, { do: "count", of: null, name }));
  const rows = only === null ? [...players.flatMap(ofPlayer), ...shared] : ofPlayer(players[only], only);
  showDialog("counters", "Scores and counters", ...rows, button("A new counter…", newCounter));
}

function newCounter() {
  const [name, start] = [text("", { placeholder: "life" }), number(0, -999999, 999999)];
  const whose = select([["each", "Each player has one"], ["", "One for the table"]], "each");
  showForm("A new counter", "Add", [field("Name", name), field("It starts at", start), whose], () =>
    act({ do: "add-counter", name: name.value, each: Boolean(whose.value), start: start.valueAsNumber }),
  );
}

export function newZoneDialog() {
  const name = text("", { placeholder: "market" });
  const layout = select([["row", "A row, with every card in sight"], ["face-down pile", "A face-down pile"], ["face-up pile", "A face-up pile"]], "row");
  const whose = select([["", "One for the table"], ["each", "Each player has one"]], "");
  showForm("A new place for cards", "Add", [field("Name", name), layout, whose], () =>
    act({ do: "add-zone", name: name.value, layout: layout.value, each: Boolean(whose.value) }),
  );
}

export function resultDialog() {
  const { players, ending } = current.scene;
  const rows = players.map(({ name, score }, seat) => {
    const won = make("input", { type: "checkbox", checked: Boolean(ending?.winners.includes(seat)) });
    const points = Object.assign(number(score), { ariaLabel: `${name}'s score` });
    return { won, points, line: make("div", { className: "line stepper" }, make("label", { className: "tick field" }, won, `${name} won`), points) };
  });
  const none = select([["draw", "If nobody is ticked, it is a draw"], ["nobody", "If nobody is ticked, all lost"]], "draw");
  const note = make("textarea", { rows: 3, maxLength: 2000, value: ending?.note ?? "", placeholder: "What worked, and what to change" });
  showForm("The result", "Save the result", [...rows.map(({ line }) => line), none, field("Note", note)], () =>
    act({
      do: "finish",
      winners: rows.flatMap(({ won }, seat) => (won.checked ? [seat] : [])),
      scores: rows.map(({ points }) => points.valueAsNumber),
      lost: none.value === "nobody",
      note: note.value,
    }),
  );
}
