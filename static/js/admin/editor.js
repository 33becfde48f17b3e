// The question editor: only the fields that the type needs, and hints.
const form = document.querySelector("#editor");
const type = form.elements.type;
const { rowLabel } = form.querySelector("[data-row-label]").dataset;

const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
const rows = () => [...form.querySelectorAll("[data-row]:not([hidden])")];

function showWhatTheTypeNeeds() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").includes(type.value);
  }
  const { matchLabel } = form.querySelector(`[data-match-label][data-for="${type.value}"]`).dataset;
  for (const name of form.querySelectorAll("[data-match-name]")) name.textContent = matchLabel;
  rows().forEach((row, index) => row.setAttribute("aria-label", rowLabel.replace("#", index + 1)));
}

function offerFirstRows() {
  const { firstRows } = form.querySelector(`[data-first-rows][data-for="${type.value}"]`).dataset;
  const texts = firstRows.split("|");
  if (!firstRows || rows().some((row) => field(row, "text").value)) return;
  rows().forEach((row, index) => {
    if (index < texts.length) field(row, "text").value = texts[index];
    else row.querySelector("[data-remove]").click();
  });
  type.focus();
}

function hintAtRationale(row) {
  const [text, rationale] = [field(row, "text"), field(row, "rationale")];
  const isStale = text.value !== text.defaultValue && rationale.value === rationale.defaultValue;
  row.querySelector("[data-recheck]").hidden = !(isStale && text.defaultValue && rationale.value);
}

type.addEventListener("change", offerFirstRows);
form.addEventListener("change", showWhatTheTypeNeeds);
form.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-row]");
  if (row) hintAtRationale(row);
});
showWhatTheTypeNeeds();
