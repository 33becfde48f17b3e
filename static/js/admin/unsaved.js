// Asks before leaving a question, case study or study note that has unsaved work.
const attached = document.querySelector("[name=attached]");
let unsaved = "unsaved" in attached.dataset;

for (const name of ["input", "change"]) attached.form.addEventListener(name, () => (unsaved = true));
attached.form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
