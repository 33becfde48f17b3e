// The offline page: the list of downloads, or the one whose id follows the # in its address.
import * as downloads from "./downloads.js";
import { Player, render } from "./player.js";
import { sessions } from "./queue.js";
import { queueFor, syncAll } from "./sync.js";

const root = document.querySelector("#offline");
const { dataset } = root;
const status = document.createElement("div");
status.setAttribute("role", "status");
const standsIn = location.pathname !== dataset.page; // for a page that could not be reached
const attempt = standsIn ? "" : /^#([0-9a-f-]{36})$/.exec(location.hash)?.[1];
const reload = () => location.reload();

function show(...parts) {
  root.replaceChildren(...parts, status);
  const heading = root.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function report(queues) {
  const waiting = queues.reduce((sum, queue) => sum + queue.unsavedQuestions, 0);
  const values = {
    waiting,
    sent: !waiting && attempt && downloads.answersOf(attempt).values().length,
    signedOut: queues.some((queue) => queue.trouble === "signed-out"),
    fragile: waiting && queues.some((queue) => !queue.shelf.durable),
  };
  const said = render("queue-status", values);
  if (said.textContent !== status.textContent) status.replaceChildren(said); // or it is read aloud again
}

function watch(queues) {
  for (const queue of queues) queue.addEventListener("status", () => report(queues));
  report(queues);
}

function showList() {
  const rows = downloads.list().map(({ addresses: { attempt }, title, total }) => {
    const row = render("row", { title, total, answered: downloads.answersOf(attempt).values().length });
    row.querySelector("a").href = `${dataset.page}#${attempt}`;
    return row;
  });
  show(standsIn ? render("unreachable", { reload }) : "", render("list", { rows, any: rows.length, none: !rows.length }));
}

async function openList() {
  showList();
  watch(sessions.values().map(({ addresses }) => queueFor(addresses)));
  const refresh = async () => {
    const before = downloads.list().length;
    await syncAll();
    if (downloads.list().length !== before) showList();
  };
  addEventListener("online", standsIn ? reload : refresh);
  await refresh();
}

/** Resolves once the service worker has this page and its files. */
async function install() {
  const { serviceWorker } = navigator;
  const registration = (await serviceWorker.getRegistration()) ?? (await serviceWorker.register(dataset.worker));
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker || worker.state === "redundant") throw new TypeError("Not installed");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

async function openSession() {
  const own = (name) => dataset[name].replace(dataset.anyId, attempt);
  const summary = own("summary");
  const queue = queueFor({ attempt, summary, api: own("api"), firstItem: own("firstItem"), csrfCookie: dataset.csrfCookie });
  let contents;
  try {
    if (!navigator.serviceWorker) throw new DOMException("No service workers");
    contents = await downloads.read(attempt);
    if (!contents) {
      show(render("downloading"));
      await install();
      await downloads.save(queue, own("download"));
      contents = await downloads.read(attempt);
    }
    if (!contents) throw new DOMException("Not stored");
  } catch (error) {
    show(render("failed", { reload, [error instanceof TypeError ? "unavailable" : "unsupported"]: true }));
    root.querySelector("[data-summary]").href = summary;
    return;
  }

  async function finish() {
    queue.remember({ finished: true });
    await downloads.remove(attempt);
    await syncAll();
    location.assign(sessions.get(attempt) ? dataset.page : summary);
  }

  new Player({ contents, queue, show, finish }).overview();
  watch([queue]);
  // Signing out in another tab, or finishing there, removes it from this one too.
  sessions.watch((id, session) => id === attempt && !session?.title && location.replace(dataset.page));
  queue.send();
  // It may have been finished on another device, to start an exam with its questions.
  const clock = await queue.attempt.ask("GET", "clock").catch((error) => error);
  if (clock.signedOut || clock.data?.state === "graded") location.replace(dataset.page);
}

addEventListener("hashchange", () => location.hash === "#main" || reload());
if (attempt) openSession();
else openList();
