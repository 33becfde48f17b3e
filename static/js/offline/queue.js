// Practice answers on their way to the server, in the exam room's queue.
import { Outbox } from "../room/outbox.js";
import { Server } from "../room/server.js";
import { Shelf } from "../room/shelf.js";

/**
 * The sessions that have a download or waiting answers here, by attempt id. Each has its
 * `addresses`, and a download has its `title`, `total`, `source`, `language` and perhaps `finished`.
 */
export const sessions = new Shelf("practice");

export class Queue extends Outbox {
  /** `addresses` are { attempt, api, firstItem, summary, csrfCookie }. */
  constructor({ attempt, api, firstItem, summary, csrfCookie }) {
    super(new Server({ api: firstItem.replace(/\/items\/1$/, ""), csrfCookie }), `checks:${attempt}`);
    this.addresses = { attempt, api, firstItem, summary, csrfCookie };
    this.attempt = new Server({ api, csrfCookie });
  }

  /** Lists the session, so that any page of the site can go on sending for it. */
  remember(details = {}) {
    const { attempt } = this.addresses;
    sessions.set(attempt, { ...sessions.get(attempt), ...details, addresses: this.addresses });
  }

  /** `values` are { fields, guessed, seconds }. */
  check(position, values) {
    this.remember();
    // A typed number keeps the meaning that it had in the language in which it was typed.
    const asGiven = { given: new Date().toISOString(), language: document.documentElement.lang };
    this.add({ position, revision: 0, previous: [], values: { ...values, ...asGiven } });
  }
}
