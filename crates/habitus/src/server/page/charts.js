// The two charts of the overview. Both have shares from 0 to 1 on the upright axis.

import { svg } from "./dom.js";
import { counted, percent, when } from "./words.js";

/** @import { Json } from "./api.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 466, 12, 186];

const across = (/** @type {number} */ share) => LEFT + share * (RIGHT - LEFT);
const up = (/** @type {number} */ share) => BOTTOM - share * (BOTTOM - TOP);

/** @param {string} label @param {[string, string]} ends @param {import("./dom.js").Child[]} marks */
function chart(label, [first, last], ...marks) {
  const rule = (/** @type {number} */ share) => [
    svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: up(share), y2: up(share) }),
    svg("text", { x: LEFT - 8, y: up(share) + 4, "text-anchor": "end" }, percent(share)),
  ];
  const ends = [svg("text", { x: LEFT, y: 206 }, first), svg("text", { x: RIGHT, y: 206, "text-anchor": "end" }, last)];
  return svg("svg", { class: "chart", viewBox: "0 0 480 212", role: "img", "aria-label": label }, [0, 0.5, 1].map(rule), ends, ...marks);
}

/** @param {Json[]} periods */
export function needChart(periods) {
  const shares = periods.map((own) => own.needed_the_model / own.requests);
  const points = shares.map((share, at) => [across(periods.length > 1 ? at / (periods.length - 1) : 0.5), up(share)]);
  const dot = (/** @type {number[]} */ [cx, cy], /** @type {number} */ at) =>
    svg("circle", { cx, cy, r: 3.5 }, svg("title", {}, `From ${when(periods[at].from)}: ${periods[at].needed_the_model} of ${periods[at].requests}`));
  const label = `The share that needs the model went from ${percent(shares[0])} to ${percent(shares[shares.length - 1])}`;
  return chart(label, [when(periods[0].from), when(periods[periods.length - 1].from)], svg("polyline", { points: points.join(" ") }), points.map(dot));
}

/** @param {Json[]} bins */
export function calibrationChart(bins) {
  const most = Math.max(...bins.map((bin) => bin.answers));
  const words = (/** @type {Json} */ bin) => `${counted(bin.answers, "answer")}: forecast ${percent(bin.forecast)}, right ${percent(bin.right)}`;
  const dot = (/** @type {Json} */ bin) =>
    svg("circle", { cx: across(bin.forecast), cy: up(bin.right), r: 3 + 7 * Math.sqrt(bin.answers / most) }, svg("title", {}, words(bin)));
  const ideal = svg("line", { class: "ideal", x1: LEFT, y1: BOTTOM, x2: RIGHT, y2: TOP });
  return chart(bins.map(words).join("; "), ["forecast 0%", "forecast 100%"], ideal, bins.map(dot));
}
