// Keeps an assignment's page up to date. Only what has changed is touched, so that focus, a
// selection, the scroll position and a screen reader's place all survive.

const EVERY_MS = 4000;

const view = document.querySelector("[data-live]");
const follow = document.querySelector("[data-follow]");
const trouble = document.querySelector("[data-trouble]");

const isSame = (a, b) => a.nodeName === b.nodeName && a.id === b.id;

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);

  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  let next = old.firstChild;
  for (const node of wanted) {
    while (node.id && next && !next.id) next = drop(next); // the gaps that removed rows leave
    if (next && isSame(next, node)) {
      patch(next, node);
      next = next.nextSibling;
    } else {
      old.insertBefore(node, next);
    }
  }
  while (next) next = drop(next);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

async function refresh() {
  try {
    // Following a redirect would put the sign-in page in the table's place.
    const options = { redirect: "manual", signal: giveUpAfter(20_000) };
    const reply = await fetch(view.dataset.live, options);
    if (reply.ok) {
      const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
      patch(view.firstElementChild, fresh.body.firstElementChild);
    }
    report(reply.ok ? "" : gettext("Out of date: reload the page"));
  } catch {
    report(gettext("Out of date: no connection"));
  }
}

function report(text) {
  if (trouble.textContent === text) return;
  trouble.textContent = text;
  trouble.className = text ? "badge bad" : "";
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  if (follow.checked && !document.hidden) await refresh();
}

function giveUpAfter(milliseconds) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  return patience.signal;
}
