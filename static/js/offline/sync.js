// Sends the practice answers that waited for a connection, and removes each download that is
// finished, or whose owner is no longer signed in. The others follow a change of language.
import { Unreachable } from "../room/server.js";
import * as downloads from "./downloads.js";
import { Queue, sessions } from "./queue.js";

const queues = new Map();

/** Gives this page's one queue for a session. */
export function queueFor(addresses) {
  if (!queues.has(addresses.attempt)) {
    const queue = new Queue(addresses);
    queue.addEventListener("refused", () => announce("refused", addresses));
    queues.set(addresses.attempt, queue);
  }
  return queues.get(addresses.attempt);
}

function announce(outcome, { summary }) {
  const template = document.querySelector("#answers-sent");
  if (template.parentElement.querySelector(`:scope > [data-outcome] > [href="${summary}"]`)) return;
  const notice = template.content.querySelector(`[data-outcome=${outcome}]`).cloneNode(true);
  notice.querySelector("a").setAttribute("href", summary);
  template.after(notice);
}

async function sync({ addresses, finished }) {
  const { attempt } = addresses;
  const queue = queueFor(addresses);
  const isOpen = async () => (await queue.attempt.ask("GET", "clock")).data.state === "open";
  try {
    let open = await isOpen();
    if (queue.waiting.length) {
      await queue.drained();
      announce("counted", addresses);
      open = await isOpen();
    }
    if (open && finished) await queue.attempt.ask("POST", "submit", { brief: true });
    else if (open && sessions.get(attempt)?.title) return await downloads.followLanguage(queue);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    if (!error.signedOut) return;
  }
  await downloads.remove(attempt);
  if (!queue.waiting.length) sessions.remove(attempt);
}

/** Syncs every session. `except` is the id of one that the page is looking after itself. */
export function syncAll({ except } = {}) {
  return Promise.all(sessions.values().filter(({ addresses }) => addresses.attempt !== except).map(sync));
}

/** Syncs now, and whenever the connection comes back. */
export function keepInSync(options) {
  addEventListener("online", () => syncAll(options));
  return syncAll(options);
}
