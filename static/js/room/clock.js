// The time left: the server's figure, less what a monotonic timer has counted since. The
// computer's own clock only tells us that something is off, such as a laptop having slept.

const WARN_AT_MINUTES = [10, 5, 1];
const DRIFT_MS = 2000;

function digits(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(rest)}`;
}

export function timeLeft(seconds) {
  const count = seconds < 60 ? seconds : Math.round(seconds / 60);
  const text =
    seconds < 60
      ? ngettext("%(count)s second left.", "%(count)s seconds left.", count)
      : ngettext("%(count)s minute left.", "%(count)s minutes left.", count);
  return interpolate(text, { count }, true);
}

export class Clock {
  #secondsThen = null;
  #monotonicThen = 0;
  #wallThen = 0;
  #lastShown = null;

  /** `announce(text)` is for warnings; `onZero` and `onDoubt` are called at each tick they hold. */
  constructor(box, { secondsLeft, announce, onZero, onDoubt }) {
    Object.assign(this, { box, announce, onZero, onDoubt });
    this.face = box.querySelector("[role=timer]");
    this.toggle = box.querySelector("button");
    this.toggle.addEventListener("click", () => this.#show(this.face.hidden));
    this.set(secondsLeft);
    setInterval(() => this.#tick(), 500);
  }

  /** Null for an untimed attempt. */
  get secondsLeft() {
    if (this.#secondsThen === null) return null;
    return Math.max(0, Math.ceil(this.#secondsThen - this.secondsSinceSet));
  }

  get secondsSinceSet() {
    return (performance.now() - this.#monotonicThen) / 1000;
  }

  set(secondsLeft) {
    const gained = secondsLeft - (this.secondsLeft ?? secondsLeft);
    this.#secondsThen = secondsLeft;
    this.#monotonicThen = performance.now();
    this.#wallThen = Date.now();
    this.box.hidden = secondsLeft === null;
    if (gained >= 45) this.announce([gettext("Time has been added."), timeLeft(secondsLeft)].join(" "));
    this.#draw();
  }

  #tick() {
    const drift = Date.now() - this.#wallThen - this.secondsSinceSet * 1000;
    if (Math.abs(drift) > DRIFT_MS) this.onDoubt();
    this.#draw();
    if (this.secondsLeft === 0) this.onZero();
  }

  #draw() {
    const left = this.secondsLeft;
    if (left === null || left === this.#lastShown) return;
    const crossed = (minutes) => this.#lastShown > minutes * 60 && left <= minutes * 60;
    if (left && WARN_AT_MINUTES.some(crossed)) {
      this.announce(timeLeft(left));
      this.#show(true);
    }
    this.face.textContent = digits(left);
    this.box.classList.toggle("bad", left <= 5 * 60);
    this.#lastShown = left;
  }

  #show(visible) {
    this.face.hidden = !visible;
    this.toggle.textContent = visible ? gettext("Hide clock") : gettext("Show clock");
  }
}
