// Returns what a page says, its numbers that a machine cannot read, and what does not fit.
() => {
  const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "title", "alt", "placeholder", "label"];
  const NOT_PROSE = "script, style, code, pre, kbd, samp, math, textarea, [translate=no]";
  const NUMERIC = "svg, svg *, meter, progress, input[type=number], input[type=range]";
  const texts = [], numbers = [], overflows = [];
  const tagOf = (element) => element.cloneNode().outerHTML.replace(/\s+/g, " ").slice(0, 120);

  function readAttributes(element) {
    for (const { name, value } of element.attributes) {
      const isLabel = name === "value" && element.matches("[type=submit]:not(button), [type=button]:not(button)");
      const isSummary = name === "content" && element.matches("[name=description], [property$=title]");
      const isForMachines = /^(data-|aria-value(now|min|max))/.test(name) || element.matches(NUMERIC);
      if (SPOKEN.includes(name) || isLabel || isSummary) texts.push(value);
      // A list of points has one comma in each. Any other number stands alone.
      else if (isForMachines && /^-?\d+,\d+%?$|\d,\d+,-?\d/.test(value)) numbers.push(`${name}="${value}" in <${element.localName}>`);
    }
  }

  function insideOf(element) {
    if (element.localName === "noscript") return new DOMParser().parseFromString(element.textContent, "text/html");
    return element.localName === "template" ? element.content : element;
  }

  function read(parent) {
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      if (!node.matches("[translate=no]")) readAttributes(node);
      if (!node.matches(NOT_PROSE)) read(insideOf(node));
    }
  }

  const scrollsItself = (element) =>
    element && element !== document.body && (getComputedStyle(element).overflowX !== "visible" || scrollsItself(element.parentElement));

  function measure(box) {
    if (box.scrollWidth <= box.clientWidth) return;
    const edges = box.getBoundingClientRect();
    const sticksOut = (element) => {
      const { left, right } = element.getBoundingClientRect();
      const spills = element.scrollWidth > element.clientWidth + 1 && !scrollsItself(element);
      return spills || ((left < edges.left - 1 || right > edges.right + 1) && right > left);
    };
    const culprits = [...box.querySelectorAll("body *")].filter((each) => sticksOut(each) && (box.matches("dialog") || !scrollsItself(each.parentElement)));
    const innermost = culprits.filter((each) => !culprits.some((other) => other !== each && each.contains(other)));
    overflows.push(`${box.localName} is ${box.scrollWidth} px wide: ${innermost.slice(0, 2).map(tagOf).join(" ")}`);
  }

  read(document);
  for (const details of document.querySelectorAll("details")) {
    details.removeAttribute("name"); // or only one of a group would stay open
    details.open = true;
  }
  measure(document.documentElement);
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!dialog.open) dialog.showModal();
    measure(dialog);
    dialog.close();
  }
  for (const button of document.querySelectorAll("button, .button")) {
    if (button.clientWidth > 1 && button.scrollWidth > button.clientWidth + 1) overflows.push(`its label is wider than ${tagOf(button)}`);
  }
  return { texts: [...new Set(texts.map((text) => text.trim()))], numbers, overflows };
}
