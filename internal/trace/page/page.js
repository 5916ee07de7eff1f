// The stepper. Text from the script reaches the page only through textContent and attributes.
"use strict";

/**
 * These mirror the Go types of the same names.
 * @typedef {{name: string, value: string, ref?: boolean, mark?: string, changed?: boolean}} Row
 * @typedef {{tag: string, verdict: string, reason?: string}} Note
 * @typedef {{id: string, kind: string, title?: string, state?: string, rows?: Row[], more?: number,
 *   new?: boolean, stateChanged?: boolean, note?: Note}} Box
 * @typedef {{name: string, value?: string, where: string, box?: string}} Lookup
 * @typedef {{event: string, line: number, depth: number, next?: number, caller?: number, says: string, lookups?: Lookup[],
 *   output?: string, partial?: boolean, frames: number[], objects: number[]}} Step
 * @typedef {{file: string, source: string, dynamic: boolean, boxes: Box[], steps: Step[],
 *   ending: {kind: string, says: string, output?: string}}} Trace
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {Trace} */
const trace = JSON.parse(byId("data").textContent ?? "");
const lastStep = trace.steps.length - 1;
/** The boxes whose notes the reader has opened. @type {Set<string>} */
const opened = new Set();
let current = 0;

/** With more objects than this, each note is kept to one line. */
const CROWD = 9;
const SMALLEST_SCALE = 0.72;
const HEADING = 22;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {string} className
 * @param {string} [text]
 */
function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function addSVG(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS(byId("arrows").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {Record<string, unknown>} names */
const classes = (names) => Object.keys(names).filter((name) => names[name]).join(" ");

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
      if (kind) add(lines[lines.length - 1], "span", kind, text);
      else lines[lines.length - 1].append(text);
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

/** @param {Step} step */
function showLine(step) {
  for (const line of document.querySelectorAll(".line:is(.now, .caller, .next)")) line.classList.remove("now", "caller", "next");
  lines[(step.caller ?? 0) - 1]?.classList.add("caller");
  lines[(step.next ?? 0) - 1]?.classList.add("next");
  const [line, pane] = [lines[step.line - 1], byId("source")];
  if (!line) return;
  line.classList.add("now");
  if (line.offsetTop < pane.scrollTop || line.offsetTop + 2 * line.offsetHeight > pane.scrollTop + pane.clientHeight) {
    pane.scrollTop = line.offsetTop - pane.clientHeight / 2;
  }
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

/** @param {Step} step */
function showOutput(step) {
  const pane = byId("output");
  pane.textContent = trace.steps.slice(0, current).map((earlier) => earlier.output ?? "").join("");
  add(pane, "mark", "", (step.output ?? "") + (current === lastStep ? trace.ending.output ?? "" : ""));
  pane.scrollTop = pane.scrollHeight;
}

/**
 * Makes the element of a box.
 * @param {Box} box
 * @param {Step} step
 * @param {Map<string, string>} kinds of all the boxes, by ID
 */
function drawBox(box, step, kinds) {
  const active = box === trace.boxes[step.frames[step.frames.length - 1]];
  const element = add(byId("boxes"), "div", classes({ box: true, [box.kind]: true, new: box.new, active }));
  element.dataset.id = box.id;
  element.onmouseenter = () => point(box.id);
  element.onmouseleave = () => point();

  const title = add(element, "div", "title");
  const isFrame = box.kind === "frame" || box.kind === "globals";
  add(title, "b", "", box.title ?? box.id).title = [box.title, box.state].join(" ");
  if (box.title) add(title, "span", "", isFrame ? box.state : box.id);
  if (box.state && !isFrame && box.kind !== "function") add(element, "div", classes({ state: true, changed: box.stateChanged }), box.state);

  for (const row of box.rows ?? []) {
    const read = step.lookups?.some((lookup) => lookup.box === box.id && lookup.name === row.name);
    const line = add(element, "div", classes({ row: true, ref: row.ref, changed: row.changed, read, released: row.mark === "released" }));
    add(line, "span", classes({ name: true, unnamed: /^\([a-z ]+\)$/.test(row.name) }), row.name).title = row.name;
    if (row.mark) add(line, "span", `mark ${row.mark}`, row.mark);
    add(line, "span", classes({ value: true, ref: row.ref }), row.value);
    if (row.ref) line.classList.add(kinds.get(row.value) ?? "data");
  }
  if (box.more) add(element, "div", "more", `… ${box.more} more`);
  if (box.note) drawNote(element, box.id, box.note);
  return element;
}

/**
 * @param {HTMLElement} parent
 * @param {string} id
 * @param {Note} note
 */
function drawNote(parent, id, note) {
  const details = add(parent, "details", "note");
  details.toggleAttribute("open", opened.has(id));
  const summary = add(details, "summary", "");
  add(summary, "span", "tag", note.tag);
  summary.append(note.reason ? `because ${note.reason}` : note.verdict);
  summary.title = note.reason ? `${note.verdict}; because ${note.reason}` : note.verdict;
  add(details, "p", "", note.verdict);
  summary.onclick = (event) => {
    event.preventDefault();
    if (!opened.delete(id)) opened.add(id);
    go(current);
  };
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function drawHeading(text, x, y) {
  Object.assign(add(byId("boxes"), "div", "heading", text).style, { left: `${x}px`, top: `${y}px` });
}

/** @param {Step} step */
function showDiagram(step) {
  const [diagram, viewport] = [byId("diagram"), byId("viewport")];
  const scrolled = { left: viewport.scrollLeft, top: viewport.scrollTop };
  byId("boxes").replaceChildren();
  byId("arrows").replaceChildren();
  diagram.className = classes({ crowded: step.objects.length > CROWD });
  diagram.style.zoom = "1";

  const boxes = [...step.frames, ...step.objects].map((index) => trace.boxes[index]);
  const kinds = new Map(boxes.map((box) => [box.id, box.kind]));
  const elements = boxes.map((box) => drawBox(box, step, kinds));
  /** @type {Shape[]} */
  const shapes = elements.map((element) => ({ width: element.offsetWidth, height: element.offsetHeight, edges: [], column: 0, x: 0, y: 0 }));
  const arrows = boxes.flatMap((box, i) => [...elements[i].querySelectorAll("div.row")].flatMap((line, n) => {
    const row = (box.rows ?? [])[n];
    if (!row.ref) return [];
    const { offsetTop, offsetHeight } = /** @type {HTMLElement} */ (line);
    /** @type {Edge} */
    const edge = { from: shapes[i], to: shapes[boxes.findIndex((other) => other.id === row.value)], port: offsetTop + offsetHeight / 2 + 1 };
    shapes[i].edges.push(edge);
    return [{ edge, from: box.id, row }];
  }));

  const [frames, objects] = [shapes.slice(0, step.frames.length), shapes.slice(step.frames.length)];
  const top = MARGIN + HEADING - 6;
  let y = top - HEADING;
  frames.forEach((frame, i) => {
    if (i < 2) {
      drawHeading(i === 0 ? "Module" : "Stack", MARGIN, y + 2);
      y += HEADING;
    }
    frame.y = y;
    y += frame.height + (i === 0 ? BOX_GAP : LANE_GAP + 2);
  });
  const size = layout(frames, objects, top);
  if (objects.length > 0) drawHeading("Heap", Math.min(...objects.map((shape) => shape.x)), top - HEADING + 2);
  shapes.forEach((shape, i) => Object.assign(elements[i].style, { left: `${shape.x}px`, top: `${shape.y}px` }));
  for (const { edge, from, row } of arrows) {
    const className = classes({ arrow: true, [kinds.get(row.value) ?? "data"]: true, backward: edge.backward, moved: row.changed });
    const arrow = addSVG(byId("arrows"), "g", { class: className, "data-from": from, "data-to": row.value });
    addSVG(arrow, "path", { d: edge.path ?? "" });
    addSVG(arrow, "polygon", { points: edge.head ?? "" });
  }

  const fitting = Math.min(1, (viewport.offsetWidth - 2) / size.width, (viewport.offsetHeight - 2) / size.height);
  const zoom = input("fit").checked ? Math.max(SMALLEST_SCALE, fitting) : 1;
  Object.assign(diagram.style, { width: `${size.width}px`, height: `${size.height}px`, zoom: String(zoom) });
  viewport.scrollTo(scrolled);
}

/**
 * Picks out a box and its arrows, or with no ID puts all back.
 * @param {string} [id]
 */
function point(id) {
  /** @type {Set<string | null | undefined>} */
  const joined = new Set([id]);
  for (const arrow of document.querySelectorAll(".arrow")) {
    const ends = [arrow.getAttribute("data-from"), arrow.getAttribute("data-to")];
    if (arrow.classList.toggle("lit", ends.some((end) => end === id))) ends.forEach((end) => joined.add(end));
  }
  for (const box of document.querySelectorAll(".box")) box.classList.toggle("lit", joined.has(box.getAttribute("data-id")));
  byId("diagram").classList.toggle("pointing", id !== undefined);
}

/** @param {number} index */
function go(index) {
  const before = current;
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
  byId("partial").hidden = !step.partial;
  showLine(step);
  showLookups(step);
  showOutput(step);
  showDiagram(step);
  if (current !== before) {
    const news = byId("boxes").querySelector(".active .changed") ?? byId("boxes").querySelector(".changed") ?? byId("boxes").querySelector(".active .title");
    if (document.body.scrollHeight <= innerHeight) news?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * Goes to the nearest step whose stack is no deeper than this one's.
 * @param {1 | -1} direction
 */
function stepOver(direction) {
  let index = current + direction;
  while (trace.steps[index]?.depth > trace.steps[current].depth) index += direction;
  go(index);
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
byId("ending").textContent = trace.ending.says.trimEnd();
byId("ending").className = trace.ending.kind;
input("slider").max = String(lastStep + 1);

for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
input("slider").oninput = () => go(input("slider").valueAsNumber - 1);
input("notes").onchange = () => {
  document.body.classList.toggle("plain", !input("notes").checked);
  go(current);
};
input("fit").onchange = window.onresize = () => go(current);
window.onhashchange = goToAddress;
window.onkeydown = (event) => {
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};
goToAddress();
