import { get, post } from "../api.js";
import { badge, button, card, confirmed, facts, faint, field, fill, fold, form, h, select, table, tell, view } from "../dom.js";
import { map } from "../map.js";
import { percent, spaced } from "../words.js";

/** @import { Json } from "../api.js" */

/** More would make the map unreadable. */
const MAPPED_MAX = 48;
/** @type {[string, string][]} */
const RELATIONS = [["feeds", "Feeds: draws on its examples"], ["inhibits", "Inhibits: stays away from it"], ["contained_by", "Is contained by it"], ["overlaps", "Overlaps it"], ["merge", "Merges into it"]];

/** @param {Json} space */
function link(space) {
  return h("a", { href: `#/spaces/${space.id}` }, space.name);
}

/** @param {Json[]} all @returns {[string, string][]} */
function options(all) {
  return all.map((space) => [space.id, `${space.name} (${space.id})`]);
}

/** @param {Json} space @param {Json[]} all @param {(change: Json) => Promise<void>} change */
function steering(space, all, change) {
  if (space.kind === "archived") return h("div", {}, button("Restore", () => change({ action: "restore" }), "primary"));
  const name = h("input", { required: true, value: space.name });
  const others = all.filter((other) => other.id !== space.id && other.context === space.context);
  const [relation, to] = [select(RELATIONS), select(options(others))];
  const relate = async () => {
    if (relation.value !== "merge") return change({ action: "link", kind: relation.value, to: to.value });
    const detail = `All of “${space.name}” moves into “${to.selectedOptions[0].text}”. No dream will part them again, but you can undo it.`;
    if (await confirmed("Merge these spaces?", detail, "Merge them")) await change({ action: "merge", to: to.value });
  };
  const archive = button("Archive", () => change({ action: "archive" }), "danger");
  return [
    form(space.kind === "explicit" ? "Rename" : "Make it yours", field("Name", name), () => change({ action: "promote", name: name.value }), archive),
    others.length > 0 && form("Apply", [field("This space", relation), field("The other space", to)], relate),
    space.last_merged && h("div", {}, button("Undo the last merge", () => change({ action: "unmerge" }))),
  ];
}

/** @param {Json} space @param {(id: string, change: Json) => Promise<void>} change */
function archivedOffer({ id, like_archived: like }, change) {
  const choices = [button("Restore it", () => change(like.id, { action: "restore" })), button("Merge it into this one", () => change(like.id, { action: "merge", to: id }))];
  return h("div", "row", h("p", "grow", "An archived space is like this one: ", link(like)), choices);
}

/** @param {Json} space @param {Json[]} all @param {(id: string, change: Json) => Promise<void>} change */
function details(space, all, change) {
  const edgeRow = (/** @type {Json} */ edge) => {
    const end = (/** @type {string} */ id) => (id === space.id ? "This space" : link({ id, name: edge.other_name }));
    const remove = edge.by !== "dream" && button("Remove", () => change(edge.from, { action: "unlink", kind: edge.kind, to: edge.to }));
    return [end(edge.from), spaced(edge.kind), end(edge.to), edge.weight.toFixed(2), edge.by, remove];
  };
  const figures = facts([
    ["kind", space.kind],
    ["context", space.context],
    ["members", `${space.members}, with ${space.examples} verified examples and ${space.mistakes} mistakes`],
    ["scope", space.scope],
    ["confidence", percent(space.confidence)],
    ["temperature", percent(space.temperature)],
    ["plasticity", space.plasticity],
    ["methods", space.methods.length > 0 && space.methods.map((/** @type {string} */ id) => [h("a", { href: `#/methods/${id}` }, `method ${id}`), " "])],
  ]);
  return card(
    space.name,
    h("div", "columns", figures, h("ul", {}, space.latest.map((/** @type {string} */ text) => h("li", {}, text)))),
    space.latest_mistakes.length > 0 && table(["Request", "Wrong answer"], space.latest_mistakes.map((/** @type {Json} */ own) => [own.input, own.output])),
    space.edges.length > 0 && table(["From", "Edge", "To", "Weight", "Drawn by", ""], space.edges.map(edgeRow)),
    space.like_archived && archivedOffer(space, change),
    steering(space, all, (wanted) => change(space.id, wanted)),
  );
}

/** @param {Json[]} all */
function creation(all) {
  const [name, about, parent] = [h("input", { required: true }), h("input", {}), select([["", "None"], ...options(all)])];
  const create = async () => {
    const space = await post("mind/spaces", { name: name.value, about: about.value, parent: parent.value || null });
    if (space.returned) tell("The archived space of that name has returned, with what it knew.");
    location.hash = `#/spaces/${space.id}`;
    dispatchEvent(new Event("hashchange"));
  };
  return card("A space of your own", form("Create", [field("New space's name", name), field("What belongs in it (optional)", about), field("Parent", parent)], create));
}

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function spaces(id) {
  const element = h("div", {});
  const change = async (/** @type {string} */ target, /** @type {Json} */ wanted) => {
    const left = await post(`mind/spaces/${target}`, wanted);
    if (wanted.action === "merge" && left.id !== id) location.hash = `#/spaces/${left.id}`;
    else await draw();
  };
  async function draw() {
    const [live, archived, chosen] = await Promise.all([get("mind/spaces?limit=200"), get("mind/spaces?archived=true"), id && get(`mind/spaces/${id}`)]);
    const row = (/** @type {Json} */ space) => [link(space), badge(space.kind, space.kind === "explicit" ? "good" : ""), space.members, space.examples, space.mistakes];
    const list = (/** @type {Json[]} */ all) => table(["Space", "Kind", "Members", "Examples", "Mistakes"], all.map(row));
    const cut = live.total > MAPPED_MAX && faint(`Yours and the largest, of ${live.total}.`);
    const organize = button("Organize now", () => post("mind/dreams", { kind: "deep" }).then(draw));
    fill(
      element,
      view(
        "Spaces",
        chosen && details(chosen, live.spaces, change),
        live.total ? card("Map", map(live.spaces.slice(0, MAPPED_MAX), live.edges, id), cut) : faint("Spaces form around requests of one kind, as you teach and ask."),
        live.total > 0 && card("All spaces", h("div", "row", h("p", "faint grow", "A deep dream splits and merges them, once an hour."), organize), list(live.spaces)),
        archived.spaces.length > 0 && fold("Archived spaces", list(archived.spaces)),
        creation(live.spaces),
      ),
    );
  }
  await draw();
  return element;
}
