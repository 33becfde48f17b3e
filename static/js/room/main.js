// The exam room: wires the questions, the save queue, the clock and the navigator together.
import { Clock, timeLeft } from "./clock.js";
import { Ending } from "./ending.js";
import { Item } from "./item.js";
import { Navigator } from "./navigator.js";
import { Outbox } from "./outbox.js";
import { Server, Unreachable } from "./server.js";
import { Shelf } from "./shelf.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Status } from "./status.js";

const find = (selector) => document.querySelector(selector);
const room = find("#room");
const { attempt, secondsLeft, pollSeconds, forwardOnly } = JSON.parse(room.dataset.room);
const server = new Server(room.dataset);
const outbox = new Outbox(server, attempt);
const status = new Status(outbox);
const place = new Shelf(attempt);
const items = [...room.querySelectorAll("[data-item]")].map((section) => new Item(section, save));
const itemOf = (change) => items[change.position - 1];
const secondsSpent = () => Object.fromEntries(items.map((item) => [item.position, Math.round(item.seconds)]));
const navigator = new Navigator(room, items, { forwardOnly, onArrive });
const clock = new Clock(find("#clock"), {
  secondsLeft,
  announce: (text) => status.announce(text),
  onZero: () => ending.start({ timeUp: true }),
  onDoubt: askTheTime,
});
const ending = new Ending({
  dialog: find("#ending"),
  server,
  outbox,
  controls: items.map((item) => item.control),
  clock,
  secondsSpent,
  onTrouble: (error) => status.noteReply(error),
  onEnded: leave,
});
let isLeaving = false;
let isAsking = false;

function save(item, previous) {
  const values = { ...item.values, seconds: Math.round(item.seconds) };
  outbox.add({ position: item.position, revision: item.revision, previous, values });
  navigator.draw();
}

/** The page shows the newest change that is waiting, or else `values`. */
function refresh(item, values) {
  item.set(outbox.waiting.findLast((change) => change.position === item.position)?.values ?? values);
  navigator.draw();
}

function onArrive(item) {
  // Saving the arrival is what lets the server refuse a later change behind it.
  if (forwardOnly && item.position > 1 && !item.revision) item.change({});
  rememberPlace();
}

function rememberPlace() {
  if (!isLeaving) place.set("place", { position: navigator.last.position, seconds: secondsSpent() });
}

async function askTheTime() {
  if (isAsking) return;
  isAsking = true;
  try {
    const { data } = await server.ask("GET", "clock");
    status.noteReply();
    if (data.state === "open") clock.set(data.seconds_left);
    else outbox.drained().then(leave);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    status.noteReply(error);
  }
  setTimeout(() => (isAsking = false), 1000);
}

function leave() {
  if (isLeaving) return;
  isLeaving = true;
  place.remove("place"); // which tells other tabs
  location.reload();
}

function next() {
  const item = navigator.current;
  const isForGood = forwardOnly && item && item !== items.at(-1);
  if (isForGood && (!item.answered || item.incomplete)) find("#confirm-skip").showModal();
  else navigator.step(1);
}

outbox.addEventListener("elsewhere", ({ detail: { change } }) => refresh(itemOf(change), change.values));
outbox.addEventListener("saved", ({ detail: { change, data } }) => {
  itemOf(change).revision = Math.max(itemOf(change).revision, change.revision + 1);
  clock.set(data.seconds_left);
});
outbox.addEventListener("refused", ({ detail: { change, data } }) => {
  if (data.reason === "closed") return outbox.drained().then(leave); // the result names these
  itemOf(change).revision = data.revision ?? change.revision;
  refresh(itemOf(change), { response: data.response ?? change.previous });
  const told = {
    stale: gettext("Your change to question %(position)s was not saved. It has a newer answer from another window."),
    behind: gettext("Your change to question %(position)s was not saved. You have already moved to a later question."),
  };
  const invalid = gettext("Your change to question %(position)s was not saved. It was not valid.");
  status.announce(interpolate(told[data.reason] ?? invalid, { position: change.position }, true));
});

const actions = {
  previous: () => navigator.step(-1),
  next,
  review: () => navigator.show(null),
  help: () => find("#help").showModal(),
  "ask-to-submit": () => find("#confirm-submit").showModal(),
  submit: () => ending.start({ timeUp: false }),
  skip: () => setTimeout(() => navigator.step(1)), // once the dialog has given the focus back
  back: () => navigator.show(navigator.last),
  "sign-in": () => (isLeaving = outbox.shelf.durable),
};
document.addEventListener("click", (event) => actions[event.target.closest("[data-action]")?.dataset.action]?.());
listenForShortcuts({
  toggle: find("#use-shortcuts"),
  currentItem: () => navigator.current,
  actions: {
    n: next,
    p: actions.previous,
    r: actions.review,
    "?": actions.help,
    f: () => navigator.current?.toggle("flagged"),
    g: () => navigator.current?.toggle("guessed"),
    t: () => status.announce(clock.secondsLeft === null ? gettext("There is no time limit.") : timeLeft(clock.secondsLeft)),
  },
});

addEventListener("beforeunload", (event) => outbox.waiting.length && !isLeaving && event.preventDefault());
addEventListener("pagehide", rememberPlace);
addEventListener("online", askTheTime);
document.addEventListener("visibilitychange", () => document.hidden || askTheTime());
place.watch((key, value) => key === "place" && !value && askTheTime());
setInterval(() => clock.secondsSinceSet > pollSeconds && askTheTime(), 2000);

// Resume: what was never sent is shown, and sent now.
const remembered = place.get("place") ?? { position: 1, seconds: {} };
for (const item of items) item.spent = Math.max(item.spent, remembered.seconds[item.position] ?? 0);
for (const change of outbox.waiting) itemOf(change).set(change.values);
const furthest = forwardOnly ? (items.findLast((item) => item.revision)?.position ?? 1) : 1;
navigator.show(items[Math.max(remembered.position, furthest) - 1], { focus: false });
outbox.send();
