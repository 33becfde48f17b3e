// Downloaded sessions. Each has a cache of its own, apart from the files that a release replaces.
import { Shelf } from "../room/shelf.js";
import { sessions } from "./queue.js";

const CONTENTS = "/contents";
const cacheName = (attempt) => `download-${attempt}`;

export const list = () => sessions.values().filter((session) => session.title);

/** What was answered on this device, by position. It stays after the queue has sent it. */
export const answersOf = (attempt) => new Shelf(`answers:${attempt}`);

function parse(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  template.content.querySelectorAll("script").forEach((script) => script.remove());
  return template.content.querySelector("[data-download]");
}

async function fetchContents(address) {
  const response = await fetch(address, { redirect: "error" });
  const contents = response.ok && parse(await response.text());
  if (!contents) throw new TypeError("Not a download");
  return contents;
}

function details(contents) {
  const { title, language } = contents.dataset;
  return { title, language, total: contents.querySelectorAll("[data-position]").length };
}

/** Fetches a session with its images. It is listed only once all of it is here. */
export async function save(queue, address) {
  const { attempt } = queue.addresses;
  const contents = await fetchContents(address);
  const images = [...contents.querySelectorAll("img[src^='/']")].map((image) => image.getAttribute("src"));
  const cache = await caches.open(cacheName(attempt));
  queue.remember(); // so that even half a download is removed
  await cache.addAll([...new Set(images)].map((image) => new Request(image, { cache: "no-store" })));
  await cache.put(CONTENTS, new Response(contents.outerHTML));
  queue.remember({ ...details(contents), source: address });
}

/** Fetches a download's questions again if the page is in another language. Answers are kept. */
export async function followLanguage(queue) {
  const { attempt } = queue.addresses;
  const { source, language } = sessions.get(attempt);
  if (!source || language === document.documentElement.lang) return;
  // If this fails, the download still works, and the next page tries again.
  const contents = await fetchContents(`${source}?with_answered`).catch(() => null);
  const kept = contents && (await read(attempt));
  if (!kept) return;
  for (const question of contents.querySelectorAll("[data-position]")) {
    if (!kept.querySelector(`[data-position="${question.dataset.position}"]`)) question.remove();
  }
  await (await caches.open(cacheName(attempt))).put(CONTENTS, new Response(contents.outerHTML));
  if (sessions.get(attempt)?.title) queue.remember(details(contents));
  else await remove(attempt); // another tab removed it meanwhile
}

/** Gives the session's questions and notes, or nothing if they are not here. */
export async function read(attempt) {
  const kept = sessions.get(attempt)?.title && (await caches.match(CONTENTS, { cacheName: cacheName(attempt) }));
  return kept ? parse(await kept.text()) : null;
}

/** Removes the questions, keys and notes. Answers that are still waiting stay in the queue. */
export async function remove(attempt) {
  await window.caches?.delete(cacheName(attempt));
  const answers = answersOf(attempt);
  for (const { position } of answers.values()) answers.remove(position);
  const session = sessions.get(attempt);
  if (session) sessions.set(attempt, { addresses: session.addresses, finished: session.finished });
}
