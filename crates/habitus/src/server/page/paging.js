// Shows a long list a page at a time. The page's number is in the address.

import { address, setQuery } from "./address.js";
import { get } from "./api.js";
import { button, h } from "./dom.js";

/** @import { Json } from "./api.js" */
/** @typedef {(offset: number, limit: number) => Promise<Json[]>} Source */

/** @param {string} path @param {Record<string, string>} [filters] @returns {Source} */
export function fromRoute(path, filters = {}) {
  return (offset, limit) => get(`${path}?${new URLSearchParams({ ...filters, offset: String(offset), limit: String(limit) })}`);
}

/** For a list that the server gives whole. @param {() => Promise<Json[]> | Json[]} all @returns {Source} */
export function fromAll(all) {
  return async (offset, limit) => (await all()).slice(offset, offset + limit);
}

/**
 * @param {string} name What is listed, in one word. @param {number} size @param {Source} source
 * @param {{element: HTMLElement, show: (items: Json[], isForced?: boolean) => unknown}} list
 */
export function paged(name, size, source, list) {
  let [page, loads] = [Math.max(1, Number.parseInt(address().query.get(name) ?? "") || 1), 0];
  const turn = async (/** @type {number} */ to) => {
    setQuery({ [name]: to > 1 ? String(to) : "" });
    page = to;
    await load(true);
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    if (controls.querySelector("[hidden]:focus") || document.activeElement === document.body) element.focus({ preventScroll: true });
  };
  const [back, place, next] = [button("Previous", () => turn(page - 1)), h("span", "faint"), button("Next", () => turn(page + 1))];
  const controls = h("div", { class: "row pager", role: "group", "aria-label": `Pages of ${name}`, hidden: true }, back, place, next);
  const element = h("div", { class: "stack", tabindex: -1 }, list.element, controls);
  /** @returns {Promise<void>} */
  async function load(isForced = false) {
    // One more than is shown tells whether there is another page.
    const [own, items] = [++loads, await source((page - 1) * size, size + 1)];
    if (own !== loads) return;
    if (items.length === 0 && page > 1) {
      page = page > 2 && !isForced ? page - 1 : 1;
      return load(true);
    }
    list.show(items.slice(0, size), isForced);
    [back.hidden, next.hidden, place.textContent] = [page === 1, items.length <= size, `Page ${page}`];
    controls.hidden = back.hidden && next.hidden;
  }
  return { element, load, rewind: () => (page = 1) };
}
