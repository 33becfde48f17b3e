// One line of text, or a number. Only the server reads numbers, so it is asked how it reads this one.
import { defineControl, plainControl } from "../controls.js";

const PAUSE_MS = 400;
const NEEDS_NO_READING = /^\s*-?\d*\s*$/;

defineControl("typed", (fieldset, say) => {
  const input = fieldset.querySelector("input");
  const control = plainControl(fieldset);
  const { unit, reader } = input.dataset;
  let text = "";
  let timer;

  async function ask() {
    const asked = text;
    const { language = "" } = fieldset.dataset; // in the exam room, that in which it was typed
    const reading = await fetch(`${reader}?${new URLSearchParams({ text, unit, language })}`)
      .then((reply) => reply.json())
      .catch(() => null); // offline, the answer is still kept
    if (!reading || asked !== text) return;
    fieldset.classList.toggle("is-clear", reading.is_clear);
    say(reading.message);
  }

  function showReading() {
    if (!reader || input.value === text) return;
    text = input.value;
    say("");
    clearTimeout(timer);
    if (!NEEDS_NO_READING.test(text)) timer = setTimeout(ask, PAUSE_MS);
  }

  input.addEventListener("input", showReading);
  showReading();
  return {
    ...control,
    write(response) {
      control.write(response);
      showReading();
    },
  };
});
