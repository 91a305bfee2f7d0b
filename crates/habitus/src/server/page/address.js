// The part of the address after `#`, which holds the section, its filters and its page. Back then finds them again.

/** How far each entry of the history was scrolled. @type {Map<number, number>} */
const places = new Map();
/** The entry that is on the screen. @type {number | undefined} */
let shown;

history.scrollRestoration = "manual";
addEventListener("scroll", () => shown !== undefined && shown === history.state && places.set(shown, scrollY), { passive: true });

export function address() {
  const [, section = "", id, query] = /^#\/(\w+)(?:\/(\d+))?(?:\?(.*))?$/.exec(location.hash) ?? [];
  return { section, id: /** @type {string | undefined} */ (id), query: new URLSearchParams(query) };
}

/** A new entry in the history, which draws nothing. An empty value is left out. @param {Record<string, string>} changes */
export function setQuery(changes) {
  const { query } = address();
  Object.entries(changes).forEach(([name, value]) => (value ? query.set(name, value) : query.delete(name)));
  const hash = `${location.hash.split("?")[0]}${query.size > 0 ? `?${query}` : ""}`;
  if (hash !== location.hash) history.pushState((shown = Math.random()), "", hash);
}

/** For when a section has been drawn: to its top, or to where it was left. */
export function restorePlace() {
  if (history.state === null) history.replaceState(Math.random(), "");
  shown = /** @type {number} */ (history.state);
  scrollTo(0, places.get(shown) ?? 0);
}
