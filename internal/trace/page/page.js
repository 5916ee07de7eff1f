// The stepper: the source, the output and the controls.
"use strict";

const lastStep = trace.steps.length - 1;
let current = 0;

const KEYWORDS = "False None True and as assert async await break class continue def del elif else except finally for "
  + "from global if import in is lambda nonlocal not or pass raise return try while with yield";
const TOKEN = new RegExp([
  /(?<comment>#.*)/.source,
  /(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*')/.source,
  `(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
  /(?<number>\b\d[\w.]*)|\w+|[^\w#"']+|[^]/.source,
].join("|"), "g");

/** Writes the source, and returns the element of each line. */
function showSource() {
  const lines = [add(byId("source"), "div", "line")];
  for (const token of trace.source.replace(/\n$/, "").matchAll(TOKEN)) {
    const kind = classes(token.groups ?? {});
    token[0].split("\n").forEach((text, i) => {
      if (i > 0) lines.push(add(byId("source"), "div", "line"));
      const line = lines[lines.length - 1];
      const rest = line.hasChildNodes() ? text : text.trimStart();
      if (rest !== text) { // a line that wraps hangs below its own indent, and never breaks just after it
        const indent = add(line, "span", "indent", text.slice(0, text.length - rest.length)).textContent ?? "";
        line.style.setProperty("--indent", `${Math.min(indent.replaceAll("\t", "    ").length, 20)}ch`);
      }
      if (rest && kind) add(line, "span", kind, rest);
      else if (rest) line.append(rest);
    });
  }
  const reached = new Set(trace.steps.map((step) => step.line));
  lines.forEach((line, i) => {
    line.dataset.line = String(i + 1);
    if (!reached.has(i + 1)) return;
    line.classList.add("reached");
    line.title = "Go to the next step on this line";
    line.onclick = () => {
      const later = trace.steps.findIndex((step, n) => n > current && step.line === i + 1);
      if (getSelection()?.isCollapsed) go(later >= 0 ? later : trace.steps.findIndex((step) => step.line === i + 1));
    };
  });
  return lines;
}

/** @type {HTMLElement[]} */
let markedLines = [];

/** @param {Step} step */
function showLine(step) {
  for (const line of markedLines) line.classList.remove("now", "caller", "next");
  markedLines = Object.entries({ caller: step.caller, next: step.next, now: step.line }).flatMap(([mark, number]) => {
    const line = lines[(number ?? 0) - 1];
    line?.classList.add(mark);
    return line ?? [];
  });
}

/** Scrolls the source to the line of this step, and the output and any traceback to their ends. */
function revealText() {
  const [line, pane] = [lines[trace.steps[current].line - 1], byId("source")];
  if (line && (line.offsetTop < pane.scrollTop || line.offsetTop + line.offsetHeight + 20 > pane.scrollTop + pane.clientHeight)) {
    pane.scrollTop = line.offsetTop - Math.max(0, pane.clientHeight - line.offsetHeight) / 2;
  }
  for (const id of ["output", "report"]) byId(id).scrollTop = byId(id).scrollHeight;
}

/** @param {Step} step */
function showLookups(step) {
  byId("lookups").replaceChildren();
  for (const lookup of step.lookups ?? []) {
    const item = add(byId("lookups"), "li", "");
    add(item, "code", "", lookup.value ? `${lookup.name} = ${lookup.value}` : lookup.name);
    item.append(`${lookup.value ? " in" : " has no value in"} ${lookup.where}`);
    item.onmouseenter = () => point(lookup.box);
    item.onmouseleave = () => point();
  }
}

/** All the output, and where that of each step begins. */
const output = trace.steps.map((step) => step.output ?? "").join("") + (trace.ending.output ?? "");
const outputStarts = [0];
for (const step of trace.steps.slice(0, -1)) outputStarts.push(outputStarts[outputStarts.length - 1] + (step.output?.length ?? 0));

/** Where each page of the output begins. The browser lays out only the pages in sight, so long output does not slow a step. */
const PAGE = 2000;
const pageStarts = [0];
for (let at = 0; at + PAGE < output.length; pageStarts.push(at)) {
  const lineEnd = output.slice(at + PAGE, at + 4 * PAGE).indexOf("\n");
  at += lineEnd >= 0 ? PAGE + lineEnd + 1 : 4 * PAGE;
  if ((output.codePointAt(at - 1) ?? 0) > 0xffff) at++;
}

function showOutput() {
  const [pages, start] = [byId("pages"), outputStarts[current]];
  // The last whole page is always laid out, so that the end of the pane is where it seems to be.
  const count = Math.max(0, pageStarts.filter((at) => at <= start).length - 2);
  for (let n = pages.childElementCount; n > count; n--) pages.lastChild?.remove();
  for (let n = pages.childElementCount; n < count; n++) add(pages, "span", "page", output.slice(pageStarts[n], pageStarts[n + 1]));
  byId("recent").textContent = output.slice(pageStarts[count], start);
  byId("fresh").textContent = output.slice(start, outputStarts[current + 1]);
}

let addressTimer = 0;

/** Browsers refuse changes of address that come as fast as a held key repeats, so this waits for a pause. */
function updateAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${current + 1}`), 150);
}

/** @param {number} index */
function go(index) {
  current = Math.max(0, Math.min(lastStep, index));
  byId("ending").hidden = current < lastStep || trace.ending.kind === "finished";
  const step = trace.steps[current];
  if (!step) return;
  input("slider").value = String(current + 1);
  byId("position").textContent = `Step ${current + 1} of ${lastStep + 1}${trace.ending.kind === "cut" ? " (cut)" : ""}`;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(current === 0);
  for (const id of ["forward", "over", "last"]) byId(id).ariaDisabled = String(current === lastStep);
  byId("event").dataset.event = byId("event").textContent = step.event;
  byId("says").textContent = step.says;
  byId("within").textContent = step.within ? `in ${step.within}` : "";
  byId("partial").hidden = !step.partial;
  showLine(step);
  showLookups(step);
  showOutput();
  showDiagram(step);
  revealText();
  revealChanges();
  updateAddress();
}

/** Draws the diagram again, where the reader has scrolled to. */
function redraw() {
  if (lastStep >= 0) showDiagram(trace.steps[current]);
}

/** @param {number} width of the source, in pixels */
function resizeSource(width) {
  const percent = Math.round(Math.max(15, Math.min(80, (100 * width) / innerWidth)));
  document.documentElement.style.setProperty("--side", `${percent}%`);
  byId("splitter").ariaValueNow = String(percent);
  go(current);
}

/**
 * Goes to the nearest step whose stack is no deeper than this one's, in the same task or thread if that has one.
 * @param {1 | -1} direction
 */
function stepOver(direction) {
  const { depth, within } = trace.steps[current] ?? {};
  /** @param {(step: Step) => boolean} fits */
  const nearest = (fits) => {
    let index = current + direction;
    while (trace.steps[index] && (trace.steps[index].depth > depth || !fits(trace.steps[index]))) index += direction;
    return index;
  };
  const own = nearest((step) => step.within === within);
  go(trace.steps[own] ? own : nearest(() => true));
}

function switchTheme() {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** @type {Record<string, () => void>} */
const buttons = {
  first: () => go(0),
  back: () => go(current - 1),
  forward: () => go(current + 1),
  over: () => stepOver(1),
  last: () => go(lastStep),
  theme: switchTheme,
};
/** @type {Record<string, (() => void) | undefined>} */
const keys = { Home: buttons.first, ArrowLeft: buttons.back, ArrowRight: buttons.forward, End: buttons.last, n: buttons.over, p: () => stepOver(-1) };
const goToAddress = () => go((Number.parseInt(location.hash.slice(1)) || 1) - 1);

const lines = showSource();
document.title = `${trace.file} · coil trace`;
byId("file").textContent = trace.file;
byId("scope").hidden = !trace.dynamic;
byId("notes-label").hidden = trace.dynamic;
const [verdict, ...report] = trace.ending.says.trimEnd().split("\n");
byId("verdict").textContent = verdict;
byId("report").textContent = report.join("\n");
byId("ending").className = trace.ending.kind;
input("slider").max = String(lastStep + 1);

for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
input("slider").oninput = () => go(input("slider").valueAsNumber - 1);
input("notes").onchange = () => {
  document.body.classList.toggle("plain", !input("notes").checked);
  redraw();
};
input("fit").onchange = window.onresize = () => go(current);
byId("splitter").onpointerdown = (event) => {
  event.preventDefault();
  byId("splitter").setPointerCapture(event.pointerId);
};
byId("splitter").onpointermove = (event) => {
  if (byId("splitter").hasPointerCapture(event.pointerId)) resizeSource(event.clientX);
};
byId("splitter").onkeydown = (event) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction) return;
  event.stopPropagation();
  resizeSource(byId("splitter").offsetLeft + direction * innerWidth / 20);
};
window.onhashchange = goToAddress;
window.onkeydown = (event) => {
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};
goToAddress();
