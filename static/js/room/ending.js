// Submitting, whether by choice or because time is up. Both wait for the queue to drain.
import { Unreachable } from "./server.js";

const RETRY_MS = 2000;

export class Ending {
  #run = null;

  /** `dialog` is shown, and blocks the room, for as long as this is going on. */
  constructor({ dialog, server, outbox, controls, clock, secondsSpent, onTrouble, onEnded }) {
    Object.assign(this, { dialog, server, outbox, controls, clock, secondsSpent, onTrouble, onEnded });
    // Offline, a learner may go back to their answers, but not once time is up.
    dialog.addEventListener("cancel", (event) => this.#run?.timeUp && event.preventDefault());
    dialog.addEventListener("close", () => dialog.open || (this.#run = null));
  }

  async start({ timeUp }) {
    if (this.#run && (this.#run.timeUp || !timeUp)) return;
    const run = (this.#run = { timeUp, chosen: !timeUp || Boolean(this.#run) });
    for (const other of document.querySelectorAll("dialog[open]")) if (other !== this.dialog) other.close();
    this.dialog.querySelector("h2").textContent = timeUp ? gettext("Time is up") : gettext("Submitting");
    this.dialog.querySelector("form").hidden = timeUp;
    if (!this.dialog.open) this.dialog.showModal();
    while (this.#run === run) {
      try {
        return await this.#submit(run);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        this.onTrouble(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  async #submit(run) {
    await Promise.all(this.controls.map((control) => control.drained?.()));
    await this.outbox.drained();
    if (!run.chosen) {
      const { data } = await this.server.ask("GET", "clock");
      this.clock.set(data.seconds_left);
      if (data.seconds_left > 0) return this.dialog.close(); // minutes were added
    }
    if (this.#run !== run) return;
    const { status } = await this.server.ask("POST", "submit", { seconds: this.secondsSpent(), brief: true });
    if (status !== 200) throw new Unreachable();
    this.onEnded();
  }
}
