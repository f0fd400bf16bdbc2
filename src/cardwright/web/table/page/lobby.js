// Setting up a game: who sits where, and with which settings and variants.

import { faceElement } from "./cards.js";
import { $, $$, ask, capital, make } from "./common.js";
import { button, buttons, field, quiet, select } from "./dialogs.js";
import { seatLinks } from "./invite.js";
import { chooseLog } from "./replay.js";

const lobby = $("#lobby");

function fan(faces) {
  const cards = faces.map((face) => faceElement(face));
  cards.forEach((card, index) => card.style.setProperty("--place", index - (cards.length - 1) / 2));
  return make("div", { className: "fan", ariaHidden: true }, ...cards);
}

export function showFan(faces) {
  $(".fan", lobby)?.replaceWith(fan(faces));
}

export function showWaiting(state) {
  const words = `You have seat ${state.seat + 1}.`;
  const panel = make("section", {}, make("h2", {}, state.title), quiet(`${words} Your cards appear here when the host starts a game.`));
  lobby.replaceChildren(panel);
}

function seatsPart(form, { roles, bots, fewest, most }, given) {
  const list = make("div", { className: "field" });
  const add = button("Add a seat", () => seat({}));
  const tidy = () => {
    const [least, limit] = form.hasRules() ? [fewest, most] : [1, 12];
    while (list.children.length < least) seat({});
    while (list.children.length > limit) list.lastChild.remove();
    add.hidden = list.children.length >= limit;
    for (const [index, row] of [...list.children].entries()) {
      row.name.placeholder = (form.hasRules() && roles[index]) || `Player ${index + 1}`;
      row.name.ariaLabel = `Name for seat ${index + 1}`;
      Object.assign(row.bot, { ariaLabel: `Who plays seat ${index + 1}`, hidden: !form.hasRules() });
      Object.assign($("button", row), { ariaLabel: `Remove seat ${index + 1}`, hidden: list.children.length <= least });
    }
    form.dispatchEvent(new Event("seats"));
  };
  function seat({ name = "", bot = "" }) {
    const row = make("div", { className: "line" });
    row.name = make("input", { value: name, maxLength: 40, autocomplete: "off" });
    row.bot = select([["", "A person"], ...[...new Set([...bots, bot])].filter(Boolean).map((kind) => [kind, `Bot: ${kind}`])], bot ?? "");
    row.append(row.name, row.bot, button("×", () => (row.remove(), tidy())));
    list.append(row);
  }
  given.forEach(seat);
  add.addEventListener("click", tidy);
  const read = () => [...list.children].map((row) => ({ name: row.name.value.trim(), bot: (form.hasRules() && row.bot.value) || null }));
  return { element: make("fieldset", {}, make("legend", {}, "Players, in order"), list, add), tidy, read };
}

function settingField(setting, value) {
  const choices = setting.type === "flag" ? ["yes", "no"] : setting.choices;
  const control = choices
    ? select([["", `As usual: ${setting.usual}`], ...choices.map((choice) => [choice, choice])], value)
    : make("input", { value, placeholder: setting.usual, inputMode: setting.type === "integer" ? "numeric" : "text" });
  const label = Object.assign(field(setting.title, Object.assign(control, { name: setting.name })), { variant: setting.variant });
  label.append(make("small", {}, setting.text));
  return label;
}

function termsPart({ settings, variants }, setup) {
  const ticks = variants.map(({ name, title, text }) => {
    const box = make("input", { type: "checkbox", value: name, checked: setup.variants.includes(name) });
    return make("label", { className: "tick" }, box, make("span", {}, title, make("small", {}, text)));
  });
  const fields = settings.map((setting) => settingField(setting, setup.settings[setting.name] ?? ""));
  const open = setup.variants.length + Object.keys(setup.settings).length > 0;
  const element = make("details", { open }, make("summary", {}, "Variants and settings"), make("fieldset", {}, ...ticks, ...fields));
  const chosen = () => $$(".tick :checked", element).map((box) => box.value);
  element.onchange = () => fields.forEach((label) => (label.hidden = Boolean(label.variant) && !chosen().includes(label.variant)));
  element.onchange();
  const given = () => fields.filter((label) => !label.hidden).map((label) => $("[name]", label)).filter(({ value }) => value.trim());
  const read = () => ({ variants: chosen(), settings: Object.fromEntries(given().map(({ name, value }) => [name, value])) });
  return { element, read, isEmpty: !ticks.length && !fields.length };
}

/** `leave` is called when a game has started, or the host goes back to the one that is being played. */
export async function showLobby(state, leave) {
  lobby.replaceChildren(fan(state.samples), make("section", {}, quiet("Reading the game…")));
  const offered = await ask("setup").then((reply) => reply.json(), (error) => error);
  const again = button("Try again", () => showLobby(state, leave));
  const back = state.scene && button("Back to the game", leave);
  if (offered instanceof Error) {
    const problems = offered.problems.slice(0, 5).map(({ file, line, message }) => quiet([file, line, ` ${message}`].filter(Boolean).join(":")));
    return lobby.lastChild.replaceChildren(make("form", {}, make("h2", {}, "The game has errors"), ...problems, buttons(again, back)));
  }
  const { setup } = offered;
  const kinds = [["on", "With the rules"], ["", "Without rules: any move is allowed"]];
  const mode = select(kinds, offered.rules && setup.rules ? "on" : "", { ariaLabel: "Rules", hidden: !offered.rules });
  const form = make("form", { hasRules: () => Boolean(mode.value) });
  const [seats, terms] = [seatsPart(form, offered, setup.seats), termsPart(offered, setup)];
  const refusal = make("p", { className: "reason", role: "alert", hidden: true });
  const start = make("button", { className: "primary" }, "Start the game");
  const links = make("section", { hidden: !state.shared });
  form.addEventListener("seats", async () => state.shared && links.replaceChildren(...(await seatLinks(seats.read()))));
  mode.onchange = () => {
    terms.element.hidden = terms.isEmpty || !form.hasRules();
    seats.tidy();
  };
  seats.element.onchange = () => form.dispatchEvent(new Event("seats"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    start.disabled = true;
    const asked = { rules: form.hasRules(), seats: seats.read(), ...terms.read() };
    await ask("start", asked).then(leave, ({ message }) => Object.assign(refusal, { hidden: false, textContent: capital(message) }));
    start.disabled = false;
  };
  const others = buttons(back, offered.rules && button("Replay a log…", chooseLog));
  form.append(make("h2", {}, state.title), ...offered.notes.map(quiet), mode, seats.element, terms.element, refusal, start, others);
  mode.onchange();
  lobby.lastChild.replaceWith(form, links);
}
