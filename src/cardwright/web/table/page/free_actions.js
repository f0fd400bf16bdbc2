// Sends the actions of a game without rules, one after another, so that quick clicks all count.

import { send } from "./connection.js";

export let current = null;
let stamp = null;
let queue = Promise.resolve();
let waiting = 0;

export function follow(state) {
  current = state;
  if (!waiting) stamp = state?.stamp;
}

/** Gives null if the action is refused. */
export function act(action) {
  const { seat } = current;
  waiting += 1;
  queue = queue.then(async () => {
    const reply = await send("act", { seat, stamp, action });
    stamp = reply?.stamp ?? current?.stamp;
    waiting -= 1;
    return reply;
  });
  return queue;
}
