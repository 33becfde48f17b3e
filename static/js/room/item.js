// One question in the room: its answer, flag, guess, struck-out options and time spent.
import { controlFor, element } from "../controls.js";

const MOST_SECONDS = 86_400; // the server refuses a save that claims days

export class Item {
  #shownSince = null;

  /** `onChange(item, previousResponse)` is called for what the learner does, not for `set`. */
  constructor(section, onChange) {
    const { position, revision, seconds, ...values } = JSON.parse(section.dataset.item);
    Object.assign(this, { section, onChange, position, revision, spent: seconds, values });
    this.fieldset = section.querySelector("fieldset");
    this.control = controlFor(this.fieldset);
    this.inputs = this.control.choices ?? [];
    this.strikers = this.inputs.map((input) => this.#strikerFor(input));

    const answer = () => {
      const response = this.control.read();
      this.change({ response, struck: this.values.struck.filter((id) => !response.includes(id)) });
    };
    this.fieldset.addEventListener("input", answer);
    this.#button("keep")?.addEventListener("click", answer);
    this.#button("flag").addEventListener("click", () => this.toggle("flagged"));
    this.#button("guess").addEventListener("click", () => this.toggle("guessed"));
    this.#button("clear").addEventListener("click", () => this.change({ response: [] }));
    this.set(values);
  }

  get answered() {
    return this.values.response.length > 0;
  }

  /** Answered, but with fewer parts than it asks for. */
  get incomplete() {
    return this.answered && this.values.response.length < Number(this.fieldset.dataset.parts);
  }

  get seconds() {
    const running = this.#shownSince === null ? 0 : (performance.now() - this.#shownSince) / 1000;
    return Math.min(this.spent + running, MOST_SECONDS);
  }

  timing(isRunning) {
    this.spent = this.seconds;
    this.#shownSince = isRunning ? performance.now() : null;
  }

  toggle(mark) {
    this.change({ [mark]: !this.values[mark] });
  }

  change(values) {
    const previous = this.values.response;
    // A typed number keeps the meaning that it had in the language in which it was typed.
    const isNewAnswer = values.response && JSON.stringify(values.response) !== JSON.stringify(previous);
    this.set(isNewAnswer ? { ...values, language: document.documentElement.lang } : values);
    this.onChange(this, previous);
  }

  set(values) {
    const { response, flagged, guessed, struck, language } = (this.values = { ...this.values, ...values });
    this.fieldset.dataset.language = language;
    this.control.write(response);
    this.#button("flag").setAttribute("aria-pressed", flagged);
    this.#button("guess").setAttribute("aria-pressed", guessed);
    this.#button("clear").setAttribute("aria-disabled", !this.answered);
    this.#button("keep")?.setAttribute("aria-pressed", this.answered);
    this.inputs.forEach((input, index) => {
      this.strikers[index].setAttribute("aria-pressed", struck.includes(input.value));
      input.closest(".option").classList.toggle("struck", struck.includes(input.value));
    });
  }

  #button(action) {
    return this.section.querySelector(`[data-action=${action}]`);
  }

  #strikerFor(input) {
    const letter = input.nextElementSibling.textContent;
    const label = interpolate(gettext("Cross out %(letter)s"), { letter }, true);
    const button = element("button", { type: "button", className: "striker", textContent: letter, title: label }, { "aria-label": label });
    button.addEventListener("click", () => {
      const { response, struck } = this.values;
      const without = (ids) => ids.filter((id) => id !== input.value);
      if (struck.includes(input.value)) this.change({ struck: without(struck) });
      else this.change({ struck: [...struck, input.value], response: without(response) });
    });
    input.closest(".option").append(button);
    return button;
  }
}
