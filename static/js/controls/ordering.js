// Steps to put in order.
import { defineControl, element } from "../controls.js";
import { draggable } from "../dragging.js";

// A step can be dragged. Its buttons do the same by keyboard and with a screen reader.
defineControl("ordering", (fieldset, say) => {
  const list = fieldset.querySelector("ol");
  const steps = () => [...list.children];
  const read = () => steps().map((step) => step.dataset.step);

  function renumber() {
    steps().forEach((step, index, all) => {
      step.querySelector("select").selectedIndex = index; // what a plain form sends
      step.querySelector(".letter").textContent = index + 1;
      const [up, down] = step.querySelectorAll("button");
      up.setAttribute("aria-disabled", index === 0);
      down.setAttribute("aria-disabled", index === all.length - 1);
    });
  }

  function moved(step) {
    renumber();
    say(list.dataset.moved.replace("{place}", steps().indexOf(step) + 1).replace("{length}", steps().length));
    fieldset.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function mover(step, arrow, label, swap) {
    const button = element(
      "button",
      { type: "button", className: "button", textContent: arrow },
      { "aria-label": label, "aria-describedby": step.querySelector(".prose").id },
    );
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") === "true") return;
      swap(); // moves the neighbor, so that this button keeps the focus
      moved(step);
    });
    return button;
  }

  for (const step of steps()) {
    const movers = element("span", { className: "movers" });
    movers.append(
      mover(step, "↑", list.dataset.up, () => step.after(step.previousElementSibling)),
      mover(step, "↓", list.dataset.down, () => step.before(step.nextElementSibling)),
    );
    step.querySelector("select").hidden = true;
    const handle = element("span", { className: "grip" });
    step.prepend(handle, element("span", { className: "letter" }));
    draggable({
      handle,
      thing: step,
      targets: steps,
      onDrop(other) {
        if (steps().indexOf(other) < steps().indexOf(step)) other.before(step);
        else other.after(step);
        moved(step);
      },
    });
    step.append(movers);
  }
  renumber();
  return {
    read,
    write(response) {
      if (String(response) === String(read())) return;
      for (const id of response) list.append(steps().find((step) => step.dataset.step === id));
      renumber();
    },
  };
});
