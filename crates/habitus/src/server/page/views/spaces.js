import { get, post } from "../api.js";
import { badge, button, card, confirmed, facts, faint, field, fold, form, h, link, select, table, tell, view } from "../dom.js";
import { live, region } from "../live.js";
import { map } from "../map.js";
import { jobChoice, jobLink, loadNames } from "../names.js";
import { paged } from "../paging.js";
import { percent, spaced } from "../words.js";

/** @import { Json } from "../api.js" */

/** More would make the map unreadable. */
const PAGE = 24;
const CHOICES_MAX = 200;
/** @type {[string, string][]} */
const RELATIONS = [["feeds", "Feeds: draws on its examples"], ["inhibits", "Inhibits: stays away from it"], ["contained_by", "Is contained by it"], ["overlaps", "Overlaps it"], ["merge", "Merges into it"]];

/** @param {Json} space */
function spaceLink(space) {
  return link(`spaces/${space.id}`, space.name);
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
  return h("div", "row", h("p", "grow", "An archived space is like this one: ", spaceLink(like)), choices);
}

/** @param {Json} space @param {Json[]} all @param {(id: string, change: Json) => Promise<void>} change */
function details(space, all, change) {
  const edgeRow = (/** @type {Json} */ edge) => {
    const end = (/** @type {string} */ id) => (id === space.id ? "This space" : spaceLink({ id, name: edge.other_name }));
    const remove = edge.by !== "dream" && button("Remove", () => change(edge.from, { action: "unlink", kind: edge.kind, to: edge.to }));
    return [end(edge.from), spaced(edge.kind), end(edge.to), edge.weight.toFixed(2), edge.by, remove];
  };
  const figures = facts([
    ["kind", space.kind],
    ["job", jobLink(space.context)],
    ["members", `${space.members}, with ${space.examples} verified examples and ${space.mistakes} mistakes`],
    ["scope", space.scope],
    ["confidence", percent(space.confidence)],
    ["temperature", percent(space.temperature)],
    ["plasticity", space.plasticity],
    ["methods", space.methods.length > 0 && space.methods.map((/** @type {string} */ id) => [link(`methods/${id}`, `method ${id}`), " "])],
  ]);
  return card(
    space.name,
    h("div", "columns", figures, h("ul", {}, space.latest.map((/** @type {string} */ text) => h("li", {}, text)))),
    space.latest_mistakes.length > 0 && table(["Request", "Wrong answer"], space.latest_mistakes.map((/** @type {Json} */ own) => [own.input, own.output])),
    space.edges.length > 0 && table(["From", "Edge", "To", "Weight", "Drawn by", "Change"], space.edges.map(edgeRow)),
    space.like_archived && archivedOffer(space, change),
    steering(space, all, (wanted) => change(space.id, wanted)),
  );
}

/** A space gets only the requests of its own job, so the job of the largest space is offered first. @param {Json[]} all */
function creation(all) {
  const [name, about, parent] = [h("input", { required: true }), h("input", {}), select([])];
  const job = jobChoice("New: requests without instructions", all.toSorted((one, other) => other.members - one.members)[0]?.context);
  job.onchange = () => parent.replaceChildren(...select([["", "None"], ...options(all.filter((own) => own.context === job.value))]).options);
  job.onchange(new Event("change"));
  const create = async () => {
    const space = await post("mind/spaces", { name: name.value, about: about.value, context: job.value || null, parent: parent.value || null });
    if (space.returned) tell("The archived space of that name has returned, with what it knew.");
    location.hash = `#/spaces/${space.id}`;
    dispatchEvent(new Event("hashchange"));
  };
  const fields = [field("New space's name", name), field("What belongs in it (optional)", about), field("The job whose requests it gets", job), field("Parent", parent)];
  return card("A space of your own", form("Create", fields, create));
}

/** @param {Json[]} all */
function spaceTable(all) {
  const row = (/** @type {Json} */ space) =>
    [[spaceLink(space), faint("in ", jobLink(space.context))], badge(space.kind, space.kind === "explicit" ? "good" : ""), space.members, space.examples, space.mistakes];
  return table(["Space", "Kind", "Members", "Examples", "Mistakes"], all.map(row));
}

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function spaces(id) {
  const change = async (/** @type {string} */ target, /** @type {Json} */ wanted) => {
    const left = await post(`mind/spaces/${target}`, wanted);
    if (wanted.action === "merge" && left.id !== id) location.hash = `#/spaces/${left.id}`;
    else await load(true);
  };
  /** @type {Json[]} */
  let [edges, choices] = [[], []];
  const source = (/** @type {boolean} */ archived) => async (/** @type {number} */ offset, /** @type {number} */ limit) => {
    const found = await get(`mind/spaces?archived=${archived}&offset=${offset}&limit=${limit}`);
    if (archived) archive.hidden = offset + found.spaces.length === 0;
    else edges = found.edges;
    return found.spaces;
  };
  const mapped = region((/** @type {Json} */ [all, among, width]) => (all.length ? [map(all, among, width, id), spaceTable(all)] : faint("Spaces form around requests of one kind, as you teach and ask.")));
  const show = (/** @type {Json[]} */ all, isForced = false) => mapped.show([all, edges, Math.min(1000, document.body.clientWidth - 56)], isForced);
  const [current, past] = [paged("spaces", PAGE, source(false), { element: mapped.element, show }), paged("archived", PAGE, source(true), region(spaceTable))];
  const [archive, chosen] = [fold("Archived spaces", past.element), region((/** @type {Json} */ space) => details(space, choices, change))];
  async function load(isForced = false) {
    const isEdited = [...chosen.element.querySelectorAll("input")].some((own) => own.value !== own.defaultValue);
    [{ spaces: choices }] = await Promise.all([get(`mind/spaces?limit=${CHOICES_MAX}`), loadNames()]);
    if (id && (isForced || !isEdited)) chosen.show(await get(`mind/spaces/${id}`), isForced);
    await Promise.all([current.load(isForced), past.load(isForced)]);
  }
  await load();
  const organize = button("Organize now", () => post("mind/dreams", { kind: "deep" }).then(() => load(true)));
  const intro = h("div", "row", h("p", "faint grow", "A space is a group of similar requests. The model is shown examples from a request's space. They are split and merged once an hour."), organize);
  const element = view("Spaces", intro, chosen.element, card("Yours, and then the largest", current.element), archive, creation(choices));
  live(element, load);
  return element;
}
