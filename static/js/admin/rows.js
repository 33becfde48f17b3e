// Adding, moving and removing the rows of a Django formset, marked up with data-rows="PREFIX".
function manage(section) {
  const list = section.querySelector("[data-list]");
  const total = section.querySelector(`[name="${section.dataset.rows}-TOTAL_FORMS"]`);
  const shown = () => [...list.querySelectorAll("[data-row]:not([hidden])")];

  function add() {
    const blank = section.querySelector("template").innerHTML;
    list.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", total.value++));
    list.lastElementChild.querySelector("textarea, input:not([type=hidden])").focus();
  }

  function move(row, button) {
    const step = Number(button.dataset.move);
    const neighbor = shown()[shown().indexOf(row) + step];
    if (neighbor) step < 0 ? row.after(neighbor) : row.before(neighbor);
  }

  function remove(row) {
    row.querySelector("[name$='-DELETE']").value = "on";
    row.hidden = true;
    section.querySelector("[data-add]").focus();
  }

  section.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const row = button.closest("[data-row]");
    if ("add" in button.dataset) add();
    if ("move" in button.dataset) move(row, button);
    if ("remove" in button.dataset) remove(row);
    list.querySelectorAll("[name$='-ORDER']").forEach((input, place) => (input.value = place));
    section.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

document.querySelectorAll("[data-rows]").forEach(manage);
