// The formatting toolbar of each field with data-toolbar, and the preview below a field that used it.
// A toolbar comes before its field, so Shift+Tab reaches it. Arrow keys move within it.
const attached = document.querySelector("[name=attached]");
const form = attached.form;
const dialog = document.querySelector("#image-dialog");
const asked = dialog.querySelector("form");
const PREVIEW_WAIT_MS = 300;

const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const selectedIn = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
const attachments = () => [...form.querySelectorAll("[data-attachment]")];

function post(url, fields) {
  const body = new FormData();
  const always = { csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value, attached: attached.value };
  for (const [name, value] of Object.entries({ ...always, ...fields })) body.append(name, value);
  return fetch(url, { method: "POST", body }).then((reply) => reply.json()).catch(() => ({}));
}

// Writing

function replaceSelection(area, text) {
  area.focus();
  // Only execCommand keeps the browser's undo history.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

// Puts marks around the selection, or takes them away if they are there.
function wrap(area, before, after) {
  const text = selectedIn(area).trim(); // Markdown ignores "**word **"
  const isBlock = before.endsWith("\n");
  const inner = isBlock ? selectedIn(area) : text;
  const start = area.selectionStart + selectedIn(area).indexOf(inner);
  const end = start + inner.length;
  const [head, tail] = [area.value.slice(0, start), area.value.slice(end)];
  if (head.endsWith(before) && tail.startsWith(after)) {
    area.setSelectionRange(start - before.length, end + after.length);
    before = after = "";
  } else {
    area.setSelectionRange(start, end);
    if (isBlock && head && !head.endsWith("\n")) before = `\n${before}`;
    if (isBlock && tail && !tail.startsWith("\n")) after += "\n";
  }
  const from = area.selectionStart + before.length;
  replaceSelection(area, before + inner + after);
  area.setSelectionRange(from, from + inner.length);
}

// Plain text shows code, but no other formatting. A study note is always Markdown.
function useMarkdown(area) {
  const format = form.elements.text_format;
  if (!format || format.value === "markdown") return;
  format.value = "markdown";
  format.dispatchEvent(new Event("change", { bubbles: true }));
  note(area, "markdown").hidden = false;
}

const FORMATS = {
  bold(area) {
    useMarkdown(area);
    wrap(area, "**", "**");
  },
  code(area) {
    if (selectedIn(area).trim().includes("\n")) FORMATS.block(area);
    else if (selectedIn(area).includes("`")) wrap(area, "`` ", " ``");
    else wrap(area, "`", "`");
  },
  block: (area) => wrap(area, "```\n", "\n```"),
  math(area) {
    useMarkdown(area);
    wrap(area, "\\(", "\\)");
    note(area, "math").hidden = false;
  },
  image: askForImage,
};

// The preview

const previews = new Map();
const note = (area, name) => previewOf(area).querySelector(`[data-note=${name}]`);

function previewOf(area) {
  if (!previews.has(area)) {
    previews.set(area, { box: copyOf("field-preview") });
    area.after(previews.get(area).box);
    previews.get(area).box.querySelector(".prose").lang = area.lang || document.documentElement.lang;
  }
  return previews.get(area).box;
}

function refreshPreview(area) {
  const box = previewOf(area);
  const preview = previews.get(area);
  clearTimeout(preview.timer);
  const timer = (preview.timer = setTimeout(async () => {
    const fields = { text: area.value, text_format: form.elements.text_format?.value ?? "markdown" };
    const { html } = await post(document.querySelector("#field-preview").dataset.url, fields);
    if (timer !== preview.timer) return; // the text has changed since
    note(area, "failed").hidden = html !== undefined;
    if (html !== undefined) box.querySelector(".prose").replaceChildren(withImages(html));
  }, PREVIEW_WAIT_MS));
}

// An image that is not saved yet cannot be fetched from its address, but its thumbnail has it.
function withImages(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const thumbnails = attachments().map((row) => row.querySelector("img"));
  for (const image of content.querySelectorAll("img")) {
    const thumbnail = thumbnails.find(({ dataset }) => dataset.address === image.getAttribute("src"));
    if (thumbnail) image.src = thumbnail.src;
  }
  return content;
}

// Images

let illustrated = null; // the field that the open dialog is for
let selection = [0, 0]; // its selection, which a browser may lose while the dialog is open
const problem = asked.querySelector("[role=alert]");

function askForImage(area) {
  const { known, alt } = asked.elements;
  illustrated = area;
  selection = [area.selectionStart, area.selectionEnd];
  asked.reset();
  known.length = 1;
  known.append(...attachments().map(({ dataset }) => new Option(dataset.attachment, dataset.attachment)));
  known.parentElement.hidden = known.length === 1;
  alt.value = selectedIn(area).trim();
  problem.hidden = true;
  showFileField();
  dialog.showModal();
}

function showFileField() {
  const { known, file } = asked.elements;
  file.parentElement.hidden = file.disabled = Boolean(known.value);
}

async function upload(file) {
  const reply = await post(asked.dataset.url, { upload: file });
  if (reply.name) {
    attached.value = reply.attached;
    form.elements.upload.closest(".field").insertAdjacentHTML("beforebegin", reply.row);
  } else {
    problem.textContent = reply.error ?? problem.dataset.failed;
    problem.hidden = false;
  }
  return reply.name;
}

function referenceTo(name, description) {
  // A backslash cannot escape a bracket here, since \[ starts a formula.
  const alt = description.replace(/[\\`]/g, "").replaceAll("[", "(").replaceAll("]", ")");
  const escaped = (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `![${alt.trim()}](${name.replace(/[ %()<>"'`\\$&]/g, escaped)})`;
}

// At either end of a line of text, an image gets its own paragraph. In a sentence or a table it stays.
function setApart(area, image) {
  const before = area.value.slice(0, area.selectionStart).split("\n").at(-1).trim();
  const after = area.value.slice(area.selectionEnd).split("\n")[0].trim();
  if (Boolean(before) === Boolean(after) || /^([-*>]|\d+\.)$|\|/.test(before + after)) return image;
  return before ? `\n\n${image}` : `${image}\n\n`;
}

asked.elements.known.addEventListener("change", showFileField);
asked.elements.cancel.addEventListener("click", () => dialog.close());
asked.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { known, file, alt, insert } = asked.elements;
  if (insert.getAttribute("aria-disabled")) return;
  insert.setAttribute("aria-disabled", "true");
  const name = known.value || (await upload(file.files[0]));
  insert.removeAttribute("aria-disabled");
  if (!name || !dialog.open) return;
  dialog.close();
  attachments().find(({ dataset }) => dataset.attachment === name).querySelector("[name=detach]").checked = false;
  useMarkdown(illustrated);
  illustrated.focus();
  illustrated.setSelectionRange(...selection);
  replaceSelection(illustrated, setApart(illustrated, referenceTo(name, alt.value)));
  refreshPreview(illustrated);
});

// The toolbars

const toolbars = new Map();

function apply(name, area) {
  FORMATS[name](area);
  if (name !== "image") refreshPreview(area);
}

function toolbarFor(area) {
  const toolbar = copyOf("toolbar");
  const buttons = [...toolbar.children];
  const enterAt = (button) => buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1));
  enterAt(buttons[0]);
  for (const button of buttons) {
    button.title = button.getAttribute("aria-label");
    button.addEventListener("click", () => apply(button.dataset.format, area));
  }
  toolbar.setAttribute("aria-controls", area.id);
  toolbar.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  toolbar.addEventListener("keydown", (event) => {
    const place = buttons.indexOf(event.target);
    const forward = getComputedStyle(toolbar).direction === "rtl" ? -1 : 1;
    const to = { ArrowRight: place + forward, ArrowLeft: place - forward, Home: 0, End: -1 }[event.key];
    if (event.key === "Escape") area.focus();
    if (to === undefined) return;
    event.preventDefault();
    const next = buttons.at(to % buttons.length);
    enterAt(next);
    next.focus();
  });
  area.addEventListener("keydown", (event) => {
    const isShortcut = event.key === "b" && (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isShortcut || toolbar.hidden) return;
    event.preventDefault();
    apply("bold", area);
  });
  area.parentElement.classList.add("formatted", `toolbar-${area.dataset.toolbar}`);
  area.before(toolbar);
  return toolbar;
}

// Option rows come and go, and some question types take an option's text exactly as typed.
function updateToolbars() {
  for (const area of form.querySelectorAll("[data-toolbar]")) {
    if (!toolbars.has(area)) toolbars.set(area, toolbarFor(area));
    const isOffered = area.dataset.formattedIn?.split(" ").includes(form.elements.type.value) ?? true;
    const others = (area.getAttribute("aria-describedby") ?? "").replace("toolbar-hint", "");
    area.setAttribute("aria-describedby", `${others} ${isOffered ? "toolbar-hint" : ""}`.trim());
    toolbars.get(area).hidden = !isOffered;
    if (previews.has(area)) previewOf(area).hidden = !isOffered;
  }
}

form.addEventListener("input", ({ target }) => previews.has(target) && refreshPreview(target));
form.addEventListener("change", ({ target }) => {
  updateToolbars();
  if (target === form.elements.text_format) [...previews.keys()].forEach(refreshPreview);
});
updateToolbars();
