// The hints and the outcome of "Check my work", which only practice has.
import { element } from "../controls.js";

const ofTheExam = (lab) => ({ lang: lab.dataset.language, dir: "auto" });

export function showHints(lab, { hints, hints_left: left }) {
  const list = lab.querySelector(".hints");
  if (!list) return;
  // The server rendered and cleaned these, like every text of an author's.
  const added = hints.slice(list.children.length);
  list.append(...added.map((innerHTML) => element("div", { className: "callout info prose", ...ofTheExam(lab), innerHTML })));
  const button = lab.querySelector("[data-lab=hint]");
  button.hidden = !left && !hints.length;
  button.setAttribute("aria-disabled", !left);
}

export function showChecks(lab, { checks, credit }) {
  const percent = credit.toLocaleString(document.documentElement.lang, { style: "percent" });
  const rows = checks.map(({ text, passed }) => {
    const row = lab.querySelector(`template[data-passed=${passed}]`).content.firstElementChild.cloneNode(true);
    row.append(element("span", { ...ofTheExam(lab), textContent: text }));
    return row;
  });
  const total = element("p", { textContent: lab.dataset.credit.replace("{percent}", percent) });
  lab.querySelector(".checks").replaceChildren(total, ...rows);
}
