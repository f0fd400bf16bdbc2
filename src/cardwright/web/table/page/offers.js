// Playing by the rules: the options of a request become cards to click and buttons to press.

import { enlarge, glance } from "./cards.js";
import { $, $$, capital, make } from "./common.js";
import { send } from "./connection.js";
import { button, closeDialog, hideToast, select, toast } from "./dialogs.js";
import { showPrompt } from "./prompt.js";

const MOST_BUTTONS = 14;
let state = null;
let offer = null;
/** The card that a finger has picked up, and that a second tap plays. */
let picked = null;
let hinted = null;
/** The verb that "all" goes on choosing. */
let repeating = null;
let answered = null;

const cardsInPlay = () => $$("#felt .card, #hand .card");

function isAbout(option, card) {
  if (card.matches(".chosen, .past .card")) return false;
  if (option.space) return String(option.space) === String(card.space);
  if (option.zone != null && option.zone !== card.zone) return false;
  if (option.card == null) return option.zone != null && card.key === null;
  return option.card === card.key && (option.index == null || card.index === null || option.index === card.index);
}

const optionsOn = (card) => offer?.options.filter((option) => isAbout(option, card)) ?? [];

/** Why a card may not be played now, if that is known. */
export function reasonFor(card) {
  if (!state || card.key === null || card.matches(".chosen") || optionsOn(card).length) return null;
  const refusal = offer?.refusals.find((refusal) => isAbout(refusal, card));
  if (refusal || state.scene.ending || !card.closest("#hand")) return refusal?.reason ?? null;
  return offer ? "This card has no part in the choice that is open now." : "It is not your move.";
}

async function choose(option) {
  // A second click must not answer the next request.
  if (!offer || answered === state.stamp) return;
  answered = state.stamp;
  $("#play").ariaBusy = true;
  closeDialog();
  hideToast();
  pickUp(null);
  if (!(await send("act", { seat: state.seat, stamp: state.stamp, action: { choose: option.id } }))) {
    answered = repeating = null;
    $("#play").ariaBusy = false;
  }
}

function optionButton(option, className = "") {
  const hint = option.id === hinted ? "hinted" : "";
  return Object.assign(button(capital(option.label), () => choose(option), `${className} ${hint}`), { option });
}

/** A long list of options, such as the numbers to bid, is a menu. */
function optionMenu(options) {
  const menu = select(options.map(({ id, label }) => [id, capital(label)]), hinted, { ariaLabel: "Your choice" });
  const chosen = ({ target }) => choose(options[target.previousSibling.selectedIndex]);
  return make("span", { className: "line" }, menu, button("Choose", chosen, "primary"));
}

function allButton(verb) {
  return button(`${capital(verb)} all`, () => {
    repeating = verb;
    choose(offer.options.find((option) => option.again && option.verb === verb));
  });
}

function drawPrompt() {
  const cards = cardsInPlay();
  const loose = offer.options.filter((option) => !cards.some((card) => isAbout(option, card)));
  const [declines, others] = [true, false].map((wanted) => loose.filter((option) => Boolean(option.declines) === wanted));
  const shown = others.length > MOST_BUTTONS ? [optionMenu(others)] : others.map((option) => optionButton(option, "primary"));
  const again = cards.flatMap((card) => optionsOn(card).filter((option) => option.again).map((option) => option.verb));
  const alls = [...new Set(again)].filter((verb) => again.indexOf(verb) < again.lastIndexOf(verb)).map(allButton);
  const isPlain = loose.length === offer.options.length;
  const own = picked ? optionsOn(picked).map((option) => optionButton(option, "primary")) : [];
  const last = declines.map((option) => optionButton(option, isPlain ? "primary" : ""));
  showPrompt(own.length ? "" : offer.prompt, "asking", ...own, ...alls, ...shown, ...last);
}

function pickUp(card) {
  picked?.classList.remove("picked");
  picked = card;
  picked?.classList.add("picked");
  glance(card?.key == null ? null : card.face, card && reasonFor(card));
  // The large card must not lie over the one that is to be tapped again.
  const [felt, box] = [$("#felt").getBoundingClientRect(), card?.getBoundingClientRect()];
  $("#glance").className = !card?.closest("#felt") ? "" : box.top + box.bottom < felt.top + felt.bottom ? "low" : "high";
}

/** Mark the cards for a state's request, and show its prompt. Returns whether there is one. */
export function showOffer(news) {
  if (news?.stamp !== state?.stamp) hinted = answered = null;
  $("#play").ariaBusy = answered !== null;
  if (picked && (!picked.isConnected || news?.stamp !== state?.stamp)) pickUp(null);
  [state, offer] = [news, news?.scene.offer ?? null];
  const isAboutCards = Boolean(offer?.refusals.length || offer?.options.some((option) => option.card));
  for (const card of cardsInPlay()) {
    const options = optionsOn(card);
    const reason = offer && reasonFor(card);
    card.classList.toggle("playable", options.length > 0);
    card.classList.toggle("refused", Boolean(reason) && isAboutCards);
    card.classList.toggle("hinted", options.some((option) => option.id === hinted));
    card.ariaDescription = options.map((option) => option.label).join(", or ") || reason;
  }
  const next = repeating && offer?.options.find((option) => option.again && option.verb === repeating);
  if (next) choose(next);
  else repeating = null;
  if (offer) drawPrompt();
  return Boolean(offer);
}

export function enlargeOffered(card) {
  pickUp(null);
  enlarge(card.face, reasonFor(card), ...optionsOn(card).map((option) => optionButton(option, "primary")));
  if (offer) drawPrompt();
}

/** A click on a card, or with null on the felt. Returns whether it had to do with the request. */
export function clickOffered(card, byTouch) {
  const [options, isAgain] = [card ? optionsOn(card) : [], card === picked];
  const lifts = byTouch && card && card.key !== null && !isAgain && (options.length > 0 || Boolean(card.closest("#hand")));
  pickUp(lifts ? card : null);
  if (offer) drawPrompt();
  if (lifts || !options.length) return lifts || (isAgain && Boolean(card));
  if (options.length === 1) choose(options[0]);
  else enlargeOffered(card);
  return true;
}

export async function askHint() {
  if (!offer) return;
  const { stamp, seat } = state;
  $("#hint").disabled = true;
  const hint = await send("hint", { seat, stamp });
  $("#hint").disabled = false;
  if (!hint || stamp !== state?.stamp) return;
  hinted = hint.option;
  toast(hint.text);
  showOffer(state);
}
