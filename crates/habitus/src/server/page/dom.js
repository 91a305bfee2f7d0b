// Builds elements. Strings only ever become text nodes, so users' markup stays text.

import { forThePage } from "./words.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const NOTICE_MILLIS = 4000;
const FAILURE_MILLIS = 10000;
const SHIELD_MILLIS = 500;
const SHIELD_PIXELS = 32;

/** Where a mouse or a finger last was. @type {{x: number, y: number} | undefined} */
let pointer;

/** For a moment, clicks where the pointer is reach nothing. A move to another control is not held up. */
function shield() {
  if (!pointer) return;
  const [size, [left, top]] = [`${SHIELD_PIXELS}px`, [pointer.x, pointer.y].map((middle) => `${middle - SHIELD_PIXELS / 2}px`)];
  // An open dialog lies above all else, and this click may close it.
  for (const layer of document.querySelectorAll("body, dialog[open]")) {
    const element = layer.appendChild(document.createElement("div"));
    Object.assign(element.style, { position: "fixed", zIndex: "100", left, top, width: size, height: size, cursor: "pointer" });
    element.onmousedown = (event) => event.preventDefault();
    setTimeout(() => element.remove(), SHIELD_MILLIS);
  }
}

function buttonAtPointer() {
  return pointer && document.elementsFromPoint(pointer.x, pointer.y).find((element) => element instanceof HTMLButtonElement);
}

/** A button that this brings under the pointer does not get the click that was meant for another. @param {Element} element @param {() => void} change */
export function rearrange(element, change) {
  if (!element.isConnected) return change();
  const before = buttonAtPointer();
  change();
  const after = buttonAtPointer();
  if (after && after !== before) shield();
}

/** Makes a double click on a button one action, whatever the first click has moved. @param {Element} exempt It may be clicked fast. */
export function guardClicks(exempt) {
  const follow = (/** @type {MouseEvent} */ event) => (pointer = { x: event.clientX, y: event.clientY });
  addEventListener("pointermove", follow, true);
  addEventListener("pointerdown", follow, true);
  /** @param {MouseEvent} event Its `detail` counts the clicks in a row, and is 0 from a keyboard. */
  const onClick = (event) => {
    const target = event.target instanceof Element && event.target.closest("button");
    if (!target || target === exempt || event.detail === 0) return;
    if (event.detail === 1) return shield();
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, true);
}

/** @template {Element} T @param {T} element @param {Child[]} children */
export function fill(element, ...children) {
  const shown = children.flat(2).filter((child) => child !== false && child !== null && child !== undefined);
  const hadFocus = element.contains(document.activeElement);
  rearrange(element, () => element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child)))));
  // Someone at a keyboard would otherwise be thrown back to the top of the page.
  if (hadFocus && !element.contains(document.activeElement) && element instanceof HTMLElement) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
  return element;
}

/** @template {Element} T @param {T} element @param {Attributes | string} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== false && value !== undefined && value !== "") element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes | string} attributes A string is its class. @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes | string} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} text */
export function tell(text, isFailure = false) {
  const notice = h("p", { class: isFailure && "failure", role: isFailure && "alert" }, text);
  document.querySelector("#notices")?.replaceChildren(notice);
  setTimeout(() => notice.remove(), isFailure ? FAILURE_MILLIS : NOTICE_MILLIS);
}

/** @param {unknown} error */
export function messageOf(error) {
  return forThePage(error instanceof Error ? error.message : String(error));
}

/** Runs the work once at a time. @param {Element} control @param {() => unknown} work @param {(message: string) => void} report */
async function busy(control, work, report) {
  if (control.ariaDisabled === "true") return;
  control.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    report(messageOf(error));
  }
  control.ariaDisabled = null;
}

/** @param {string} label @param {() => unknown} work */
export function button(label, work, style = "") {
  const element = h("button", { type: "button", class: style }, label);
  element.onclick = () => busy(element, work, (message) => tell(message, true));
  return element;
}

/** A refusal is shown in the form, and what was typed stays. @param {string} label @param {Child} fields @param {() => unknown} work @param {Child} [more] */
export function form(label, fields, work, more) {
  const [submit, error] = [h("button", "primary", label), h("p", { class: "error", role: "alert", hidden: true })];
  const element = h("form", "stack", h("div", "row fields", fields, submit, more), error);
  element.onsubmit = (event) => {
    event.preventDefault();
    error.hidden = true;
    busy(submit, work, (message) => (fill(error, message).hidden = false));
  };
  return element;
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control, style = "grow") {
  return h("label", style, h("span", {}, label), control);
}

/** @param {[string, string][]} options Each is a value and its label. @param {string} [chosen] */
export function select(options, chosen) {
  const option = (/** @type {[string, string]} */ [value, label]) => new Option(label, value, false, value === chosen);
  return h("select", {}, options.map(option));
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section", "card", h("h2", {}, title), ...children);
}

/** @param {string} title @param {Child[]} children */
export function view(title, ...children) {
  return h("div", "stack view", h("h1", {}, title), ...children);
}

/** @param {Child[]} children */
export function faint(...children) {
  return h("p", "faint", ...children);
}

/** @param {string} text */
export function badge(text, style = "") {
  return h("span", `badge ${style}`, text);
}

/** @param {string} label @param {Child[]} children */
export function fold(label, ...children) {
  return h("details", {}, h("summary", {}, label), h("div", "stack", ...children));
}

/** @param {string[]} header @param {Child[][]} rows */
export function table(header, rows) {
  const head = h("thead", {}, h("tr", {}, header.map((name) => h("th", { scope: "col" }, name))));
  const body = h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))));
  // A keyboard can scroll only what it can reach.
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": header.filter(Boolean).join(", ") }, h("table", {}, head, body));
}

/** @param {string} value @param {string} label */
export function figure(value, label) {
  return h("div", "figure", h("strong", {}, value), faint(label));
}

/** @param {string} path Such as `methods/4`. @param {Child[]} children */
export function link(path, ...children) {
  return h("a", { href: `#/${path}` }, ...children);
}

/** A sentence of the server's, with links to what it names. @param {string} text */
export function prose(text) {
  const sections = new Map([["method", "methods"], ["space", "spaces"], ["context", "jobs"], ["request", "requests"]]);
  return forThePage(text).split(/\b((?:method|space|context|request) \d+)\b/i).map((part, at) => {
    const [kind, id] = part.toLowerCase().split(" ");
    return at % 2 === 0 ? part : link(`${sections.get(kind)}/${id}`, part.replace("context", "job").replace("Context", "Job"));
  });
}

/** Pairs with no value are left out. @param {[string, Child][]} pairs */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value !== null && value !== undefined && value !== false && value !== "");
  return h("dl", {}, given.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

/** @param {string} question @param {string} detail @param {string} verb @returns {Promise<boolean>} */
export function confirmed(question, detail, verb) {
  const dialog = h("dialog", { "aria-label": question });
  const choices = [button("Cancel", () => dialog.close()), button(verb, () => dialog.close("yes"), "danger")];
  document.body.append(fill(dialog, h("div", "stack", h("h2", {}, question), h("p", "said", detail), h("div", "row", choices))));
  rearrange(dialog, () => dialog.showModal());
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** Repeats while the element is on the page and the page is in sight. @param {Element} element @param {number} millis @param {() => Promise<unknown>} work */
export function poll(element, millis, work) {
  setTimeout(async () => {
    if (!element.isConnected) return;
    // The header says when the server is gone.
    if (!document.hidden) await work().catch(() => {});
    poll(element, millis, work);
  }, millis);
}
