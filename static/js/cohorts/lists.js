// Lists with checkboxes, and buttons that copy a link.

for (const list of document.querySelectorAll("[data-list]")) {
  const boxes = [...list.querySelectorAll("tbody input[type=checkbox]")];
  const all = list.querySelector("[data-select-all]");
  const count = list.querySelector("[data-ticked]");
  const prompt = count.textContent;

  list.addEventListener("change", ({ target }) => {
    if (target === all) {
      for (const box of boxes) if (!box.closest("tr").hidden) box.checked = all.checked;
    }
    const selected = boxes.filter((box) => box.checked).length;
    const told = interpolate(gettext("Selected: %(count)s"), { count: selected }, true);
    count.textContent = selected ? told : prompt;
  });

  const finder = list.querySelector("[data-find]");
  finder?.addEventListener("input", () => {
    const words = finder.value.trim().toLowerCase();
    for (const row of list.querySelectorAll("tbody tr")) {
      row.hidden = !row.textContent.toLowerCase().includes(words);
    }
  });
  // Enter would press the form's first button.
  finder?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = gettext("Copied");
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  } catch {
    // A site without https has no clipboard.
    window.prompt(gettext("Copy this link:"), button.dataset.copy);
  }
});
