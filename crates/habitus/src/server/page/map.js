// Draws the spaces and their edges.

import { h, svg } from "./dom.js";
import { counted, spaced } from "./words.js";

/** @import { Json } from "./api.js" */
/** @typedef {{space: Json, x: number, y: number, radius: number}} Spot */

/** The room that one space and its label take. */
const [ROOM_X, ROOM_Y] = [140, 72];
const LABEL_CHARS = 20;

/** Starts from the server's places, and pushes spaces apart until no labels collide. @param {Json[]} spaces @param {number} width @param {number} height */
function arranged(spaces, width, height) {
  const most = Math.max(1, ...spaces.map((space) => space.members));
  // Ranks spread a crowded corner over the whole map, and keep who is next to whom.
  const rank = (/** @type {Json} */ space, /** @type {string} */ axis) =>
    (spaces.toSorted((a, b) => a[axis] - b[axis]).indexOf(space) + 0.5) / spaces.length;
  /** @type {Spot[]} */
  const spots = spaces.map((space) => ({ space, x: width * rank(space, "x"), y: height * rank(space, "y"), radius: 6 + 17 * Math.sqrt(space.members / most) }));
  for (let round = 0; round < 200; round++) {
    for (const [at, one] of spots.entries()) {
      for (const other of spots.slice(0, at)) {
        const [dx, dy] = [(one.x - other.x) / ROOM_X || 0.01, (one.y - other.y) / ROOM_Y || 0.01];
        const push = Math.max(0, 1 - Math.max(Math.abs(dx), Math.abs(dy))) / Math.hypot(dx, dy) / 2;
        [one.x, other.x] = [one.x + dx * push * ROOM_X, other.x - dx * push * ROOM_X];
        [one.y, other.y] = [one.y + dy * push * ROOM_Y, other.y - dy * push * ROOM_Y];
      }
      [one.x, one.y] = [Math.min(Math.max(one.x, ROOM_X / 2), width - ROOM_X / 2), Math.min(Math.max(one.y, 28), height - 46)];
    }
  }
  return spots;
}

/** @param {Json} edge @param {Spot} from @param {Spot} to */
function arrow(edge, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const short = (to.radius + 3) / (Math.hypot(dx, dy) || 1);
  // A slight bend keeps the two directions between a pair apart.
  const d = `M${from.x} ${from.y}Q${from.x + dx / 2 - dy / 10} ${from.y + dy / 2 + dx / 10} ${to.x - dx * short} ${to.y - dy * short}`;
  const title = svg("title", {}, `${from.space.name} ${spaced(edge.kind)} ${to.space.name}: ${edge.weight}`);
  return svg("path", { class: `edge ${edge.kind}`, d, opacity: 0.35 + 0.65 * edge.weight, "marker-end": edge.kind !== "overlaps" && "url(#arrow)" }, title);
}

/** @param {Spot} spot @param {string | undefined} chosen */
function node({ space, x, y, radius }, chosen) {
  const letters = [...space.name];
  const label = letters.length > LABEL_CHARS ? `${letters.slice(0, LABEL_CHARS - 1).join("")}…` : space.name;
  return svg(
    "a",
    // The list below has the same links, so the keyboard passes over these.
    { href: `#/spaces/${space.id}`, class: `${space.kind} ${space.id === chosen ? "chosen" : ""}`, tabindex: -1 },
    svg("title", {}, `${space.name}: ${counted(space.members, "member")}`),
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y: y + radius + 14, "text-anchor": "middle" }, label),
  );
}

/** @param {Json[]} spaces @param {Json[]} edges @param {number} width In pixels. @param {string} [chosen] */
export function map(spaces, edges, width, chosen) {
  // A third of the room stays free, so that like spaces can lie together.
  const height = Math.max(160, Math.ceil((1.5 * spaces.length) / Math.max(1, Math.floor(width / ROOM_X))) * ROOM_Y);
  const spots = new Map(arranged(spaces, width, height).map((spot) => [spot.space.id, spot]));
  const arrows = edges.flatMap((edge) => {
    const [from, to] = [spots.get(edge.from), spots.get(edge.to)];
    return from && to ? [arrow(edge, from, to)] : [];
  });
  const tip = { id: "arrow", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 10, markerHeight: 10, markerUnits: "userSpaceOnUse", orient: "auto" };
  const drawing = svg(
    "svg",
    { class: "map", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": `A map of ${counted(spaces.length, "space")} and ${counted(arrows.length, "edge")}` },
    svg("marker", tip, svg("path", { d: "M0 0L10 5L0 10z" })),
    arrows,
    [...spots.values()].map((spot) => node(spot, chosen)),
  );
  const key = (/** @type {string} */ kind) =>
    h("span", {}, svg("svg", { width: 28, height: 10, "aria-hidden": "true" }, svg("path", { class: `edge ${kind}`, d: "M0 5H24" })), spaced(kind));
  const legend = h("div", "row faint", ["contained_by", "overlaps", "feeds", "inhibits"].map(key), h("span", "push", "Green spaces are yours. Size shows members."));
  return [drawing, legend];
}
