// The trace, and the making of elements. Text from the script reaches the page only through textContent and attributes.
"use strict";

/**
 * These mirror the Go types of the same names.
 * @typedef {{name: string, value: string, ref?: boolean, mark?: string, changed?: boolean, skipped?: number}} Row
 * @typedef {{tag: string, verdict: string, reason?: string}} Note
 * @typedef {{id: string, kind: string, title?: string, state?: string, rows?: Row[], more?: number, owner?: string,
 *   new?: boolean, stateChanged?: boolean, note?: Note}} Box
 * @typedef {{name: string, value?: string, where: string, box?: string}} Lookup
 * @typedef {{event: string, line: number, depth: number, next?: number, caller?: number, says: string, within?: string,
 *   lookups?: Lookup[], output?: string, partial?: boolean, frames: number[], waiting?: number[], objects: number[]}} Step
 * @typedef {{file: string, source: string, dynamic: boolean, boxes: Box[], steps: Step[],
 *   ending: {kind: string, says: string, output?: string}}} Trace
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {Trace} */
const trace = JSON.parse(byId("data").textContent ?? "");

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
