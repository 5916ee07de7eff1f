// Draws the boxes and arrows of a step, and scrolls to what it changed.
"use strict";

/** With more objects than this, each note is kept to one line. */
const CROWD = 9;
const SMALLEST_SCALE = 0.75;
const HEADING = 22;

/** The boxes whose notes the reader has opened. @type {Set<string>} */
const opened = new Set();
/** The elements on show, by index in trace.boxes. Most serve the next step too. @type {Map<number, HTMLElement>} */
let drawn = new Map();

/**
 * Makes the element of a box.
 * @param {Box} box
 */
function drawBox(box) {
  const element = add(byId("boxes"), "div", classes({ box: true, [box.kind]: true, new: box.new, waiting: box.kind === "frame" && box.owner, noted: box.note }));
  element.dataset.id = box.id;
  element.onmouseenter = () => point(box.id);
  element.onmouseleave = () => point();

  const title = add(element, "div", "title");
  const isFrame = box.kind === "frame" || box.kind === "globals";
  add(title, "b", "", box.title ?? box.id).title = [box.title, box.state].join(" ");
  if (box.title) add(title, "span", "", isFrame ? box.state : box.id + (box.owner ? `, in ${box.owner}` : ""));
  if (box.state && !isFrame && box.kind !== "function") {
    const isBrief = !box.title;
    add(isBrief ? title : element, isBrief ? "span" : "div", classes({ state: true, changed: box.stateChanged }), box.state);
  }

  let after = box.more ?? 0;
  for (const row of box.rows ?? []) {
    after -= row.skipped ?? 0;
    if (row.skipped) add(element, "div", "more", `… ${row.skipped} more`);
    const line = add(element, "div", classes({ row: true, ref: row.ref, changed: row.changed, released: row.mark === "released" }));
    add(line, "span", classes({ name: true, unnamed: /^\([a-z ]+\)$/.test(row.name) }), row.name);
    if (row.mark) add(line, "span", classes({ mark: true, optimised: row.mark === "copied" || row.mark === "released" }), row.mark);
    add(line, "span", classes({ value: true, ref: row.ref, text: /^b?['"]/.test(row.value) }), row.value);
  }
  if (after > 0) add(element, "div", "more", `… ${after} more`);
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
    if (details.toggleAttribute("open")) opened.add(id);
    else opened.delete(id);
    redraw();
  };
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function drawHeading(text, x, y) {
  Object.assign(add(byId("headings"), "div", "heading", text).style, { left: `${x}px`, top: `${y}px` });
}

/**
 * Returns the elements of a step's boxes, and removes any others.
 * @param {number[]} indices
 */
function drawBoxes(indices) {
  const before = drawn;
  drawn = new Map(indices.map((index) => [index, before.get(index) ?? drawBox(trace.boxes[index])]));
  for (const [index, element] of before) if (!drawn.has(index)) element.remove();
  return [...drawn.values()];
}

/**
 * Sets the y of each frame, under the heading of its thread.
 * @param {Box[]} boxes
 * @param {Shape[]} frames
 * @param {Step} step
 */
function stackFrames(boxes, frames, step) {
  let y = MARGIN - 6 - BOX_GAP;
  let above = "";
  frames.forEach((frame, i) => {
    const stack = step.within ? `Stack of ${step.within}` : "Stack";
    const heading = i === 0 ? "Module" : boxes[i].owner ? `Waiting in ${boxes[i].owner}` : stack;
    if (heading === above) {
      y += LANE_GAP + 2;
    } else {
      drawHeading(heading, MARGIN, y + BOX_GAP + 2);
      y += BOX_GAP + HEADING;
    }
    [frame.y, y, above] = [y, y + frame.height, heading];
  });
}

/**
 * All that is written to the page comes before or after all that is measured, so the browser lays it out twice at most.
 * @param {Step} step
 */
function showDiagram(step) {
  const [diagram, viewport] = [byId("diagram"), byId("viewport")];
  byId("headings").replaceChildren();
  byId("arrows").replaceChildren();
  diagram.className = classes({ crowded: step.objects.length > CROWD });

  const indices = [...step.frames, ...step.waiting ?? [], ...step.objects];
  const frameCount = indices.length - step.objects.length;
  const [boxes, elements] = [indices.map((index) => trace.boxes[index]), drawBoxes(indices)];
  const places = new Map(boxes.map((box, i) => [box.id, i]));
  const rows = boxes.flatMap((box, i) => {
    elements[i].classList.toggle("active", i === step.frames.length - 1);
    if (i < frameCount) elements[i].style.minWidth = "";
    return [...elements[i].querySelectorAll("div.row")].map((line, n) => {
      const row = (box.rows ?? [])[n];
      const to = row.ref ? places.get(row.value) : undefined;
      line.classList.toggle("read", step.lookups?.some((lookup) => lookup.box === box.id && lookup.name === row.name) ?? false);
      if (to !== undefined) line.classList.add(boxes[to].kind);
      return { row, line: /** @type {HTMLElement} */ (line), from: i, to };
    });
  });

  const room = { width: viewport.offsetWidth - 2, height: viewport.offsetHeight - 2 };
  /** @type {Shape[]} */
  const shapes = elements.map((element, i) => (
    { width: element.offsetWidth, height: element.offsetHeight, isTask: Boolean(boxes[i].owner), edges: [], column: 0, x: 0, y: 0 }
  ));
  const arrows = rows.flatMap(({ row, line, from, to }) => {
    if (to === undefined) return [];
    /** @type {Edge} */
    const edge = { from: shapes[from], to: shapes[to], port: line.offsetTop + line.offsetHeight / 2 + 1 };
    shapes[from].edges.push(edge);
    return [{ edge, row, from: boxes[from], to: boxes[to] }];
  });

  const [frames, objects] = [shapes.slice(0, frameCount), shapes.slice(frameCount)];
  const width = Math.max(...frames.map((frame) => frame.width)) + 1; // offsetWidth may round down
  frames.forEach((frame, i) => {
    frame.width = width;
    elements[i].style.minWidth = `${width}px`;
  });
  stackFrames(boxes, frames, step);
  const size = layout(frames, objects, frames[0].y);
  if (objects.length > 0) drawHeading("Heap", Math.min(...objects.map((shape) => shape.x)), frames[0].y - HEADING + 2);
  shapes.forEach((shape, i) => Object.assign(elements[i].style, { left: `${shape.x}px`, top: `${shape.y}px` }));
  for (const { edge, row, from, to } of arrows) {
    const className = classes({ arrow: true, [to.kind]: true, backward: edge.backward, moved: row.changed });
    const arrow = addSVG(byId("arrows"), "g", { class: className, "data-from": from.id, "data-to": to.id });
    addSVG(arrow, "path", { d: edge.path ?? "" });
    addSVG(arrow, "polygon", { points: edge.head ?? "" });
  }

  const scale = input("fit").checked ? Math.max(SMALLEST_SCALE, Math.min(1, room.width / size.width, room.height / size.height)) : 1;
  diagram.style.transform = `scale(${scale})`;
  Object.assign(byId("extent").style, { width: `${Math.floor(size.width * scale)}px`, height: `${Math.floor(size.height * scale)}px` });
}

/** What a step has done, the most telling first. A loop's position and other values with no name matter least. */
const NEWS = [
  ".active .row.changed:not(:has(.unnamed))", ".box:not(.generator) .row.changed:not(:has(.unnamed))", ".active .row.changed",
  ".box.active.new", ".state.changed", ".row.changed", ".box.new .title", ".active .title", ".box.active",
];

/** Scrolls as little as will show the most telling change, and as many others as fit with it. */
function revealChanges() {
  const viewport = byId("viewport");
  const view = viewport.getBoundingClientRect();
  const [width, height] = [viewport.clientWidth - MARGIN, viewport.clientHeight - MARGIN];
  const [first, ...others] = NEWS.flatMap((selector) => [...byId("boxes").querySelectorAll(selector)].map((e) => e.getBoundingClientRect()));
  let { left, right, top, bottom } = first;
  for (const r of others) {
    if (Math.max(right, r.right) - Math.min(left, r.left) > width || Math.max(bottom, r.bottom) - Math.min(top, r.top) > height) continue;
    [left, right, top, bottom] = [Math.min(left, r.left), Math.max(right, r.right), Math.min(top, r.top), Math.max(bottom, r.bottom)];
  }
  /** @type {(low: number, high: number, size: number, margin: number) => number} */
  const shift = (low, high, size, margin) => {
    const spare = Math.max(0, Math.min(margin, (size - high + low) / 2));
    return Math.min(low - spare, Math.max(0, high + spare - size));
  };
  viewport.scrollBy(
    shift(left - view.left, right - view.left, viewport.clientWidth, MARGIN),
    shift(top - view.top, bottom - view.top, viewport.clientHeight, 3 * HEADING), // room for the title above a first row
  );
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
