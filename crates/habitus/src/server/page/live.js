// Keeps what is on the screen up to date, without taking anything from under the owner's hands.

import { fill, h, poll, rearrange } from "./dom.js";

const CHECK_MILLIS = 500;
/** After a load, a section rests so many times as long, so that an open page costs a busy server little. */
const REST_TIMES = 8;

let [revision, revisionAtVisit] = ["", ""];

/** @param {string} latest */
export function noteRevision(latest) {
  revision = latest;
}

export function noteVisit() {
  revisionAtVisit = revision;
}

/** Loads again whenever the mind has changed. @param {Element} element @param {() => Promise<unknown>} load @param {() => boolean} isHeld */
export function live(element, load, isHeld = () => false, isStale = false) {
  let [seen, restsUntil] = [isStale ? "" : revisionAtVisit, 0];
  poll(element, CHECK_MILLIS, async () => {
    if (seen === revision || performance.now() < restsUntil || isHeld() || getSelection()?.type === "Range") return;
    const [wanted, started] = [revision, performance.now()];
    await load();
    [seen, restsUntil] = [wanted, performance.now() + REST_TIMES * Math.min(1000, performance.now() - started)];
  });
}

/** The owner types in it, moves through it by keyboard, or has opened a part. @param {Element} element */
export function isInUse(element) {
  return element.querySelector(":is(a, button, input, select, textarea, summary):focus-visible, details[open]") !== null;
}

/**
 * A part that is drawn again only when its data has changed. News waits while it is in use, unless it is forced.
 * @template T @param {(data: T) => import("./dom.js").Child} draw
 */
export function region(draw, style = "stack") {
  const element = h("div", style);
  let drawn = "";
  const show = (/** @type {T} */ data, isForced = false) => {
    const key = JSON.stringify(data);
    if (key === drawn || (!isForced && isInUse(element))) return element;
    drawn = key;
    return fill(element, draw(data));
  };
  return { element, show };
}

/**
 * A list that keeps the elements of the items that stay, and with them their focus and whatever was typed.
 * An element that has `update` is told of its item's latest state.
 * @template T
 * @param {(item: T) => HTMLElement & {update?: (item: T) => void}} draw @param {Node} ifEmpty @param {(item: T) => string} keyOf
 */
export function liveList(draw, ifEmpty, keyOf = (item) => JSON.stringify(item)) {
  const element = h("div", { class: "stack", tabindex: -1 });
  /** @type {Map<string, ReturnType<typeof draw>>} */
  let known = new Map();
  const elementOf = (/** @type {T} */ item) => {
    const old = known.get(keyOf(item));
    old?.update?.(item);
    return old ?? draw(item);
  };
  const show = (/** @type {T[]} */ items) => {
    const hadFocus = element.contains(document.activeElement);
    known = new Map(items.map((item) => [keyOf(item), elementOf(item)]));
    /** @type {Node[]} */
    const wanted = items.length ? [...known.values()] : [ifEmpty];
    rearrange(element, () => {
      [...element.childNodes].filter((node) => !wanted.includes(node)).forEach((node) => node.remove());
      wanted.forEach((node, at) => element.childNodes[at] === node || element.insertBefore(node, element.childNodes[at] ?? null));
    });
    if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
  };
  return { element, show };
}
