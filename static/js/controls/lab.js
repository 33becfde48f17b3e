// A lab: wires the terminal's parts together. Its response only says that a step has been taken.
import { defineControl } from "../controls.js";
import { CommandLine } from "../lab/command-line.js";
import { Connection } from "../lab/connection.js";
import { FileEditor } from "../lab/file-editor.js";
import { showChecks, showHints } from "../lab/help.js";
import { Screen } from "../lab/screen.js";
import { Unreachable } from "../room/server.js";

defineControl("lab", (fieldset) => {
  const lab = fieldset.querySelector(".lab");
  if (!lab) return { read: () => [], write() {} };
  const find = (selector) => lab.querySelector(selector);
  const words = lab.dataset;
  const response = find("input[type=hidden]");
  const say = (text = "") => find(".lab-status").textContent !== text && (find(".lab-status").textContent = text);
  let prompt = "";

  const screen = new Screen(find(".screen"), words);
  const connection = new Connection(words, {
    onReply,
    onTrouble: (error) => say(error && (error.signedOut ? words.signedOut : words.offline)),
  });
  const line = new CommandLine(find(".command-line textarea"), screen.history, {
    run: (text) => (text.trim() || connection.unfinished || connection.waiting.length) && take({ action: "run", line: text }),
    complete,
    cancel() {
      connection.unfinished = "";
      draw();
    },
    clear: () => screen.clear(),
  });
  const editor = new FileEditor(find(".file-editor"), words.api, {
    read: (path) => ask({ action: "read", line: path }),
    save: (path, text) => take({ action: "save", line: path, text }),
    close: () => line.field.focus(),
  });

  function draw() {
    const { unfinished, waiting } = connection;
    find(".command-line .prompt").textContent = unfinished ? "> " : prompt;
    find("[data-lab=cancel]").hidden = !unfinished;
    screen.showPending([unfinished && prompt + unfinished, ...waiting.map((step) => step.line)].filter(Boolean));
    fieldset.toggleAttribute("data-unsaved", waiting.length > 0);
    fieldset.dispatchEvent(new Event("unsaved", { bubbles: true }));
    if (screen.last && !response.value) {
      response.value = "worked";
      fieldset.dispatchEvent(new Event("input"));
    }
  }

  function take(step) {
    connection.add(step);
    draw();
  }

  async function refresh() {
    const { status, data } = await connection.read();
    if (status !== 200) return say(data.detail);
    if (data.steps.length >= screen.last) prompt = data.prompt; // or a newer reply has overtaken it
    data.steps.forEach((step) => screen.add(step));
    showHints(lab, data);
    draw();
  }

  async function onReply(step, status, data) {
    if (status !== 200) {
      // What was refused is given back, so that it can be fixed.
      if (step.action === "save") editor.show(step.line, step.text, data.detail);
      else screen.remark(data.detail);
      if (step.action === "run") line.text ||= step.line;
    } else if (!data.incomplete) {
      if (data.number > screen.last + 1) await refresh(); // another tab has taken a step
      if (data.number > screen.last) prompt = data.next_prompt;
      screen.add(data);
      find(".checks")?.replaceChildren();
      if (data.edit) editor.open(data.edit);
    }
    draw();
  }

  /** Resolves to the reply's data, which has `detail` if it was refused or never came. */
  async function ask(request) {
    try {
      await connection.drained();
      return (await connection.ask(request)).data;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      return { detail: error.signedOut ? words.signedOut : words.unreachable };
    }
  }

  async function complete(typed) {
    const { line: longer, choices, detail } = await ask({ action: "complete", line: typed });
    say(detail);
    if (choices?.length) screen.remark(choices.join("  "));
    screen.scroll();
    return longer;
  }

  async function help(request, show) {
    const data = await ask(request);
    say(data.detail);
    if (!data.detail) show(lab, data);
  }

  const typing = (action) => () => {
    line.field.focus();
    action();
  };
  const actions = {
    run: typing(() => line.run()),
    complete: typing(() => line.complete()),
    earlier: typing(() => line.recall(1)),
    cancel: typing(() => line.cancel()),
    edit: () => editor.choose(),
    open: () => editor.open(),
    save: () => editor.save(),
    discard: () => editor.close(),
    hint: () => help({ action: "hint", number: find(".hints").children.length + 1 }, showHints),
    check: () => help({ action: "check" }, showChecks),
    reset: (button) => confirm(button.dataset.confirm) && take({ action: "reset" }),
  };
  lab.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-lab]:not([aria-disabled=true])");
    if (button) actions[button.dataset.lab](button);
    else if (target.closest(".terminal") && getSelection().isCollapsed) line.field.focus();
  });
  // Typing here is neither a change of the answer nor one of the page's shortcuts.
  for (const name of ["input", "keydown"]) lab.addEventListener(name, (event) => event.stopPropagation());

  // Grading must wait for the last command. In the exam room, `drained` sees to that.
  fieldset.form?.addEventListener("submit", (event) => {
    if (!connection.waiting.length) return;
    event.preventDefault();
    connection.drained().then(() => fieldset.form.requestSubmit(event.submitter));
  });
  // It is read when it comes into view, so a room does not load all its labs at the start.
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && refresh()).observe(fieldset.parentElement);
  addEventListener("focus", () => lab.offsetParent && refresh());
  // A reload keeps what is typed and not yet run.
  line.text = connection.typing.get("line") ?? "";
  addEventListener("pagehide", () => connection.typing.set("line", line.text));
  connection.drained();
  draw();

  return {
    read: () => (response.value ? [response.value] : []),
    write: (given) => (response.value ||= given[0] ?? ""),
    drained: () => connection.drained(),
  };
});
