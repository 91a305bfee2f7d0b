import { address, setQuery } from "../address.js";
import { answerCard } from "../answer.js";
import { get } from "../api.js";
import { button, faint, field, form, h, select, view } from "../dom.js";
import { isInUse, live, liveList } from "../live.js";
import { jobChoice, loadNames } from "../names.js";

/** @import { Json } from "../api.js" */

const PAGE = 20;
/** Scrolled further than this, the owner is reading, and new requests would push the list away. */
const READING_PIXELS = 200;
/** @type {[string, string][]} */
const PATHS = [["", "Any way"], ["procedure,compiled", "Without the model"], ["guided", "By the model"], ["declined", "Declined"], ["failed", "Failed"]];

/** For an entry of the history that was left scrolled, the request at its top. Back must find the same ones. @type {Map<unknown, string>} */
const tops = new Map();

/** The browser's zone may not be the server's. @param {URLSearchParams} query */
function apiQuery(query) {
  const sent = new URLSearchParams([...query].filter(([name]) => ["search", "context", "path", "user", "through"].includes(name)));
  for (const [name, millis] of /** @type {const} */ ([["since", 0], ["until", 59_999]])) {
    const time = Date.parse(query.get(name) ?? "");
    if (time) sent.set(name, new Date(time + millis).toISOString());
  }
  sent.set("limit", String(PAGE + 1));
  return sent;
}

/** @param {() => Promise<void>} load */
function filters(load) {
  const given = (/** @type {string} */ name) => address().query.get(name) ?? "";
  const input = (/** @type {string} */ name, /** @type {string} */ type) => h("input", { type, value: given(name) });
  const all = {
    search: input("search", "search"),
    context: jobChoice("All jobs", given("context")),
    path: select(PATHS, given("path")),
    user: input("user", "text"),
    since: input("since", "datetime-local"),
    until: input("until", "datetime-local"),
  };
  const apply = () => {
    setQuery({ ...Object.fromEntries(Object.entries(all).map(([name, own]) => [name, own.value.trim()])), through: "" });
    return load();
  };
  const clear = button("Clear", () => {
    Object.values(all).forEach((own) => (own.value = ""));
    return apply();
  });
  const fields = [field("Words", all.search), field("Job", all.context), field("Answered", all.path), field("End user", all.user), field("From", all.since), field("Until", all.until)];
  const element = form("Search", h("div", "filters", fields), apply, clear);
  all.context.onchange = all.path.onchange = () => element.requestSubmit();
  element.role = "search";
  return element;
}

/** @param {string} id */
async function single(id) {
  const card = answerCard(await get(`mind/requests/${id}`));
  live(card, async () => card.update(await get(`mind/requests/${id}`)));
  return h("div", "narrow", view(`Request ${id}`, card));
}

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function requests(id) {
  if (id) return single(id);
  const none = faint();
  const list = liveList(answerCard, none, (/** @type {Json} */ own) => own.id);
  let [following, loads] = ["", 0];
  let [top, pinned] = ["", tops.get(history.state)];
  list.element.onclick = () => void (scrollY > READING_PIXELS ? tops.set(history.state, top) : tops.delete(history.state));
  const load = async () => {
    const [own, query] = [++loads, apiQuery(address().query)];
    const page = await get(`mind/requests?${query}${pinned && !query.has("through") ? `&through=${pinned}` : ""}`);
    if (own !== loads) return;
    [top, pinned] = [page[0]?.id ?? "", undefined];
    none.textContent = query.size > 1 ? "No request fits." : "No request has come yet. Those from every client will show here.";
    following = page[PAGE]?.id ?? "";
    [older.hidden, newest.hidden] = [!following, !query.has("through")];
    list.show(page.slice(0, PAGE));
  };
  const turn = async (/** @type {string} */ through) => {
    setQuery({ through });
    await load();
    scrollTo(0, 0);
    list.element.focus({ preventScroll: true });
  };
  const [newest, older] = [button("Newest", () => turn("")), button("Older", () => turn(following))];
  await Promise.all([loadNames(), load()]);
  const isHeld = () => scrollY > READING_PIXELS || isInUse(list.element) || list.element.querySelector("form") !== null;
  live(list.element, load, isHeld, tops.has(history.state));
  return h("div", "narrow", view("Requests", h("div", "card", filters(load)), list.element, h("div", "row pager", newest, older)));
}
