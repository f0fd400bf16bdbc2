// What has happened, in words.

import { $, make } from "./common.js";

const list = $("#history");
let drawn = [];

function lineItem(line) {
  const item = make("li", { className: line.kind }, line.who && make("b", {}, `${line.who} `), line.text);
  item.line = line;
  return item;
}

export function drawHistory(lines) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  let same = 0;
  while (same < lines.length && drawn[same] === lines[same]) same += 1;
  for (const item of [...list.children].slice(same)) item.remove();
  for (const line of lines.slice(same)) list.append(lineItem(line));
  drawn = lines;
  if (atEnd || !same) list.scrollTop = list.scrollHeight;
  const latest = lines.slice(-12).filter((line) => line.kind !== "turn").slice(-2);
  $("#latest").replaceChildren(...latest.map((line) => make("span", { className: line.kind }, ...lineItem(line).childNodes)));
}

/** On a narrow screen the list lies over the table, and is opened when wanted. */
export function toggleHistory(open) {
  $("#side").classList.toggle("open", open);
  list.scrollTop = list.scrollHeight;
}

$("#latest").addEventListener("click", () => toggleHistory(true));
$("#close-side").addEventListener("click", () => toggleHistory(false));
