// Moving between the questions and the review screen. None of it needs the server.
import { element } from "../controls.js";

const FILTERS = {
  all: () => true,
  flagged: (item) => item.values.flagged,
  unanswered: (item) => !item.answered || item.incomplete,
};

function statusOf(item) {
  return item.incomplete ? "partly answered" : item.answered ? "answered" : "unanswered";
}

const STATUS_NAMES = {
  answered: pgettext("one question", "Answered"),
  "partly answered": pgettext("one question", "Partly answered"),
  unanswered: pgettext("one question", "Unanswered"),
};
const FLAGGED = pgettext("one question", "Flagged");

function labelOf(item) {
  const states = [STATUS_NAMES[statusOf(item)], item.values.flagged && FLAGGED].filter(Boolean).join(", ");
  return interpolate(gettext("Question %(position)s: %(states)s"), { position: item.position, states }, true);
}

/** A question's text. One with gaps has it among its controls, whose options are left out. */
function wordingOf(section) {
  const stems = [...section.querySelectorAll(".stem")].map((stem) => stem.cloneNode(true));
  for (const gap of stems.flatMap((stem) => [...stem.querySelectorAll("select, input")])) gap.replaceWith("___");
  return stems.map((stem) => stem.textContent).join(" ").trim();
}

export class Navigator {
  /** The item that is shown; null on the review screen. */
  current = null;

  constructor(room, items, { forwardOnly, onArrive }) {
    Object.assign(this, { room, items, forwardOnly, onArrive, last: items[0] });
    this.review = room.querySelector("#review");
    this.tiles = items.map((item) => this.#buttonTo(item, "tile", item.position));
    room.querySelector("#tiles").append(...this.tiles);
    this.review.addEventListener("change", () => this.draw());
    document.addEventListener("visibilitychange", () => this.current?.timing(!document.hidden));
  }

  count(filter) {
    return this.items.filter(FILTERS[filter]).length;
  }

  mayVisit(item) {
    const ahead = item.position - this.last.position;
    return !this.forwardOnly || ahead === 0 || (ahead === 1 && this.current !== null);
  }

  /** One step on or back. After the last question comes the review screen. */
  step(by) {
    const target = this.current ? this.items[this.current.position - 1 + by] : by < 0 && this.last;
    if (target && this.mayVisit(target)) this.show(target);
    else if (!target && by > 0) this.show(null);
  }

  show(item, { focus = true } = {}) {
    this.current?.timing(false);
    this.current = item;
    this.last = item ?? this.last;
    item?.timing(!document.hidden);
    for (const each of this.items) each.section.hidden = each !== item;
    this.review.hidden = item !== null;
    this.room.querySelector("#steps").hidden = item === null;
    this.draw();
    if (item) this.onArrive(item);
    if (focus) {
      (item?.section ?? this.review).querySelector("h2").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  draw() {
    this.items.forEach((item, index) => {
      const tile = this.tiles[index];
      tile.dataset.status = statusOf(item);
      tile.classList.toggle("flagged", item.values.flagged);
      tile.setAttribute("aria-label", labelOf(item));
      tile.setAttribute("aria-current", item === this.current ? "step" : "false");
      tile.disabled = this.forwardOnly && item !== this.last;
    });
    for (const counter of document.querySelectorAll("[data-count]")) {
      const name = counter.dataset.count;
      counter.textContent = name === "answered" ? this.items.length - this.count("unanswered") : this.count(name);
    }
    const previous = this.room.querySelector("[data-action=previous]");
    if (previous) previous.disabled = this.current === this.items[0];
    if (!this.review.hidden) this.#drawReview();
  }

  #drawReview() {
    const listed = this.items.filter(FILTERS[this.review.querySelector(":checked").value]);
    this.review.querySelector("ol").replaceChildren(...listed.map((item) => this.#reviewRow(item)));
    this.review.querySelector(".empty").hidden = listed.length > 0;
  }

  #reviewRow(item) {
    const badge = (tone, text) => element("span", { className: `badge ${tone}`, textContent: text });
    const button = this.#buttonTo(item, "review-row", "");
    button.disabled = !this.mayVisit(item);
    // In a forward-only exam, a question that cannot be visited cannot be read either.
    const { lang, dir } = item.section.querySelector(".stem");
    const excerpt = button.disabled ? "" : wordingOf(item.section).slice(0, 120);
    button.append(
      element("strong", { textContent: item.position }),
      element("span", { className: "excerpt", lang, dir, textContent: excerpt }),
      item.values.flagged ? badge("warn", FLAGGED) : "",
      badge(FILTERS.unanswered(item) ? "bad" : "", STATUS_NAMES[statusOf(item)]),
    );
    const row = element("li");
    row.append(button);
    return row;
  }

  #buttonTo(item, className, textContent) {
    const button = element("button", { type: "button", className, textContent });
    button.addEventListener("click", () => this.show(item));
    return button;
  }
}
