// Radio buttons, or checkboxes with a limit.
import { defineControl, plainControl } from "../controls.js";

export function choiceControl(fieldset, say) {
  const choices = [...fieldset.querySelectorAll("input")];
  const most = Number(fieldset.dataset.parts);
  // A download may be older than this attribute.
  const refusal = fieldset.querySelector("[data-too-many]")?.dataset.tooMany ?? fieldset.querySelector("legend").textContent;
  const control = plainControl(fieldset);
  fieldset.addEventListener("click", (event) => {
    if (!choices.includes(event.target)) return;
    const tooMany = control.read().length > most;
    if (tooMany) event.preventDefault();
    say(tooMany ? refusal : "");
  });
  return { ...control, choices };
}

defineControl("choice", choiceControl);
