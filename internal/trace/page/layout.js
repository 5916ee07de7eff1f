// Places boxes in columns so that arrows run left to right, and pass between boxes, never under them.
"use strict";

/**
 * @typedef {object} Shape A measured box. Layout sets column, x and y.
 * @property {number} width
 * @property {number} height
 * @property {boolean} isTask such boxes keep their order, whichever has the arrow from the stack
 * @property {Edge[]} edges those that leave it, from top to bottom
 * @property {number} column
 * @property {number} x
 * @property {number} y
 *
 * @typedef {object} Edge
 * @property {Shape} from
 * @property {Shape} to
 * @property {number} port how far below the top of its box it starts
 * @property {boolean} [backward] it closes a cycle
 * @property {string} [path] set by layout, in SVG's language
 * @property {string} [head] likewise, the points of its arrowhead
 */

const MARGIN = 16;
const COLUMN_GAP = 58;
const BOX_GAP = 14;
const LANE_GAP = 6;
/** How far below the top of a box arrows reach it: the middle of its title. */
const ENTRY = 12;

/**
 * Gives each shape a column to the right of all that point at it, but for the edges that close cycles.
 * @param {Shape[]} frames
 * @param {Shape[]} objects
 */
function assignColumns(frames, objects) {
  /** @type {Map<Shape, "open" | "done">} */
  const state = new Map();
  /** @type {Shape[]} */
  const finished = [];
  /** @param {Shape} shape */
  const visit = (shape) => {
    state.set(shape, "open");
    for (const edge of shape.edges) {
      edge.backward = state.get(edge.to) === "open";
      if (!state.has(edge.to)) visit(edge.to);
    }
    state.set(shape, "done");
    finished.push(shape);
  };
  for (const shape of frames) shape.column = 0;
  for (const shape of objects) shape.column = 1;
  for (const shape of [...frames, ...objects]) if (!state.has(shape)) visit(shape);
  for (const shape of finished.reverse()) {
    for (const edge of shape.edges) {
      if (!edge.backward) edge.to.column = Math.max(edge.to.column, shape.column + 1);
    }
  }
}

/**
 * @typedef {object} Item A box in its column, or the lane by which arrows cross a column towards it.
 * @property {Shape} shape
 * @property {boolean} isLane
 * @property {number} y where its top would best be, and then where it is
 */

/**
 * Moves items apart, keeping their order and as near as may be to where they want to be: items that
 * would overlap form a run, which is centred on the wishes of its members.
 * @param {Item[]} items
 * @param {number} top
 */
function spread(items, top) {
  /** @param {Item} item */
  const size = (item) => (item.isLane ? LANE_GAP + 2 : item.shape.height + BOX_GAP);
  /** @type {{items: Item[], wishes: number, size: number, y: number}[]} */
  const runs = [];
  for (const item of items) {
    let run = { items: [item], wishes: item.y, size: size(item), y: Math.max(top, item.y) };
    for (let above = runs.at(-1); above && above.y + above.size > run.y; above = runs.at(-1)) {
      runs.pop();
      above.wishes += run.wishes - above.size * run.items.length;
      above.items.push(...run.items);
      above.size += run.size;
      above.y = Math.max(top, above.wishes / above.items.length);
      run = above;
    }
    runs.push(run);
  }
  for (const run of runs) {
    let y = Math.round(run.y);
    for (const item of run.items) {
      item.y = y;
      y += size(item);
    }
  }
}

/**
 * Places the objects to the right of the frames, whose y is already set, and routes every edge.
 * @param {Shape[]} frames
 * @param {Shape[]} objects
 * @param {number} top the highest that an object may be
 * @returns {{width: number, height: number}}
 */
function layout(frames, objects, top) {
  assignColumns(frames, objects);
  const all = [...frames, ...objects];
  const edges = all.flatMap((shape) => shape.edges);
  /** @type {{left: number, right: number, lanes: Map<Shape, number>}[]} */
  const columns = [];
  let left = MARGIN;
  let height = 0;
  for (let c = 0; all.some((shape) => shape.column >= c); c++) {
    const members = all.filter((shape) => shape.column === c);
    const arriving = c === 0 ? [] : arrivals(all, c, columns[c - 1].lanes);
    spread(arriving, top);
    /** @type {Map<Shape, number>} */
    const lanes = new Map();
    for (const item of arriving) {
      if (item.isLane) lanes.set(item.shape, item.y);
      else item.shape.y = item.y;
      height = Math.max(height, item.y);
    }
    // A tall column needs a wide gap before it, or its arrows would be too steep to tell apart.
    if (c > 0) left += Math.min(3 * arriving.length, COLUMN_GAP);
    for (const shape of members) {
      shape.x = left;
      height = Math.max(height, shape.y + shape.height);
    }
    const right = left + Math.max(0, ...members.map((shape) => shape.width));
    columns.push({ left, right, lanes });
    left = right + COLUMN_GAP;
  }
  for (const edge of edges) (edge.backward ? routeBack : routeForward)(edge, columns);
  const room = edges.some((edge) => edge.backward) ? 2 * MARGIN : 0;
  return { width: left - COLUMN_GAP + MARGIN + room, height: height + MARGIN };
}

/**
 * Returns the items of column c in order, each level with the arrows that come to it.
 * @param {Shape[]} all
 * @param {number} c
 * @param {Map<Shape, number>} lanesBefore
 * @returns {Item[]}
 */
function arrivals(all, c, lanesBefore) {
  /** @type {Map<Shape, number[]>} */
  const sources = new Map([...lanesBefore].map(([shape, y]) => [shape, [y]]));
  for (const edge of all.filter((shape) => shape.column === c - 1).flatMap((shape) => shape.edges)) {
    if (!edge.backward) sources.set(edge.to, [...(sources.get(edge.to) ?? []), edge.from.y + edge.port]);
  }
  for (const shape of all) if (shape.isTask && shape.column === 1) sources.delete(shape);
  // The highest arrow decides, so that boxes stay put as frames come and go below.
  const levels = [...sources].map(([shape, ys]) => ({ shape, level: Math.min(...ys) }));
  levels.sort((a, b) => a.level - b.level);
  const lowest = levels.at(-1)?.level ?? 0;
  for (const shape of all) if (shape.column === c && !sources.has(shape)) levels.push({ shape, level: lowest });
  return levels.map(({ shape, level }) => ({ shape, isLane: shape.column > c, y: shape.column > c ? level : level - ENTRY }));
}

/**
 * @param {Edge} edge
 * @param {{left: number, right: number, lanes: Map<Shape, number>}[]} columns
 */
function routeForward(edge, columns) {
  const { from, to } = edge;
  let y = from.y + edge.port;
  let path = `M${from.x + from.width},${y}`;
  for (let c = from.column + 1; c <= to.column; c++) {
    const start = columns[c - 1].right;
    const end = columns[c].left - 8;
    const level = columns[c].lanes.get(to) ?? to.y + ENTRY;
    path += `H${start}C${(start + end) / 2},${y} ${(start + end) / 2},${level} ${end},${level}`;
    y = level;
  }
  edge.path = path;
  edge.head = `${to.x - 9},${y - 4.5} ${to.x},${y} ${to.x - 9},${y + 4.5}`;
}

/**
 * An edge that closes a cycle turns about, runs above its own box, and reaches its target from the right.
 * @param {Edge} edge
 * @param {{left: number, right: number}[]} columns
 */
function routeBack(edge, columns) {
  const { from, to } = edge;
  const [x, y] = [from.x + from.width, from.y + edge.port];
  const [tip, level] = [to.x + to.width, to.y + ENTRY];
  if (from === to) {
    edge.path = `M${x},${y}C${x + 34},${y} ${x + 34},${level} ${tip + 8},${level}`;
  } else {
    const over = from.y - BOX_GAP / 2;
    const [start, end] = [columns[to.column + 1].left, columns[to.column].right + 8];
    edge.path = `M${x},${y}C${x + 28},${y} ${x + 28},${over} ${x},${over}H${start}`
      + `C${(start + end) / 2},${over} ${(start + end) / 2},${level} ${end},${level}H${tip + 8}`;
  }
  edge.head = `${tip + 9},${level - 4.5} ${tip},${level} ${tip + 9},${level + 4.5}`;
}
