// Replaces each part of the page marked `data-updating` once its readiness has been calculated.
const FIRST_WAIT_MS = 700;
const LONGEST_WAIT_MS = 15_000;

async function newer(part) {
  const { updating } = await (await fetch(part.dataset.updating)).json();
  if (updating) return null;
  const page = await (await fetch(location.href)).text();
  return new DOMParser().parseFromString(page, "text/html").getElementById(part.id);
}

function replace(part, newPart) {
  const hadFocus = part.contains(document.activeElement);
  part.replaceWith(newPart);
  if (hadFocus) {
    newPart.tabIndex = -1;
    newPart.focus({ preventScroll: true });
  }
  const status = document.getElementById("updated");
  status.textContent = status.dataset.message;
}

async function follow(part) {
  for (let wait = FIRST_WAIT_MS; part.dataset.updating; wait = Math.min(wait * 1.5, LONGEST_WAIT_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const newPart = await newer(part).catch(() => null); // offline, or signed out: ask again later
    if (newPart) {
      replace(part, newPart);
      part = newPart;
    }
  }
}

document.querySelectorAll("[data-updating]").forEach(follow);
