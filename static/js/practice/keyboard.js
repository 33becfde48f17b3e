// The exam room's keys for choosing, and Enter to check an answer and then go on.
import { listenForShortcuts } from "../room/shortcuts.js";

const toggle = document.querySelector("#shortcuts");
const answer = document.querySelector("fieldset.answer");
const check = () => answer.form.requestSubmit();

if (toggle) {
  const keyed = [...document.querySelectorAll("[data-key]")];
  listenForShortcuts({
    toggle,
    actions: Object.fromEntries(keyed.map((each) => [each.dataset.key, () => each.click()])),
    onEnter: check,
    currentItem: () => ({ inputs: answer.querySelectorAll(".option input") }),
  });
  toggle.closest("label").hidden = false;
}

document.addEventListener("keydown", ({ key, repeat, target }) => {
  if (key !== "Enter" || repeat || !target.matches("body, main")) return;
  if (!answer) document.querySelector("[data-onward]").click();
  else if (toggle) check(); // a lab has no shortcuts, or a stray Enter would finish it
});
