// What the room tells the learner: whether everything is saved, and one-off notices.

const notSaved = (count) => interpolate(ngettext("%(count)s not saved", "%(count)s not saved", count), { count }, true);

export class Status {
  #requestTrouble = "";

  constructor(outbox) {
    this.outbox = outbox;
    this.badge = document.querySelector("#save-status");
    this.notice = document.querySelector("#notice");
    this.notice.querySelector("button").addEventListener("click", () => this.announce(""));
    outbox.addEventListener("status", () => this.noteReply());
    document.addEventListener("unsaved", () => this.noteReply());
    this.noteReply();
  }

  announce(text) {
    this.notice.querySelector("p").textContent = text;
    this.notice.classList.toggle("visually-hidden", !text);
    this.notice.querySelector("button").hidden = !text;
  }

  /** Takes the Unreachable of a request other than a save, or nothing if it went well. */
  noteReply(error) {
    this.#requestTrouble = error ? (error.signedOut ? "signed-out" : "offline") : "";
    const unsaved = this.outbox.unsavedQuestions;
    const isSaved = !unsaved && !document.querySelector("fieldset[data-unsaved]");
    const [tone, text] = isSaved ? ["good", gettext("Saved")] : unsaved && this.outbox.trouble ? ["bad", notSaved(unsaved)] : ["", gettext("Saving…")];
    Object.assign(this.badge, { className: `badge ${tone}`, textContent: text });

    const trouble = this.outbox.trouble || this.#requestTrouble;
    for (const part of document.querySelectorAll("[data-trouble]")) part.hidden = part.dataset.trouble !== trouble;
    for (const part of document.querySelectorAll("[data-if-fragile]")) part.hidden = this.outbox.shelf.durable;
  }
}
