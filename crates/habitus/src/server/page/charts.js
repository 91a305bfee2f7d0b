// Small charts of shares.

import { h, svg } from "./dom.js";
import { ceiling, counted, percent, when } from "./words.js";

/** @import { Json } from "./api.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [40, 354, 8, 98];

const across = (/** @type {number} */ share) => LEFT + share * (RIGHT - LEFT);
const up = (/** @type {number} */ share) => BOTTOM - share * (BOTTOM - TOP);

/** @param {string} title @param {string} label @param {number} top The share at the upper edge. @param {string[]} ends @param {import("./dom.js").Child[]} marks */
function chart(title, label, top, [first, last], ...marks) {
  const rule = (/** @type {number} */ part) => [
    svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: up(part), y2: up(part) }),
    svg("text", { x: LEFT - 6, y: up(part) + 4, "text-anchor": "end" }, ceiling(part * top)),
  ];
  const ends = [svg("text", { x: LEFT, y: 116 }, first), svg("text", { x: RIGHT, y: 116, "text-anchor": "end" }, last)];
  const drawing = svg("svg", { class: "chart", viewBox: "0 0 360 122", role: "img", "aria-label": label }, [0, 0.5, 1].map(rule), ends, ...marks);
  return h("figure", {}, h("figcaption", "faint", title), drawing);
}

/** @param {Json[]} periods */
function timeSpan(periods) {
  return [periods[0], periods[periods.length - 1]].map((own) => when(own.from));
}

/** A bar for each equal run of requests. @param {Json[]} periods */
export function savingChart(periods) {
  const [shares, width] = [periods.map((own) => own.without_model / own.requests), (RIGHT - LEFT) / periods.length];
  const bar = (/** @type {number} */ share, /** @type {number} */ at) =>
    svg(
      "rect",
      { x: LEFT + width * (at + 0.1), width: 0.8 * width, y: up(share), height: BOTTOM - up(share) },
      svg("title", {}, `From ${when(periods[at].from)}: ${periods[at].without_model} of ${periods[at].requests}`),
    );
  const label = `The share answered without the model went from ${percent(shares[0])} to ${percent(shares[shares.length - 1])}`;
  return chart("Answered without the model", label, 1, timeSpan(periods), shares.map(bar));
}

/** One run has too few checks, so each point counts all of them so far. @param {Json[]} periods @param {number} maxError */
export function errorChart(periods, maxError) {
  let [checks, wrong] = [0, 0];
  const points = periods.flatMap((own, at) => {
    [checks, wrong] = [checks + own.checks, wrong + own.wrong];
    return checks > 0 ? [{ x: across((at + 0.5) / periods.length), rate: wrong / checks, words: `${wrong} of ${counted(checks, "check")} so far` }] : [];
  });
  const top = Math.min(1, Math.ceil(50 * Math.max(2 * maxError, ...points.map((own) => own.rate)) - 1e-9) / 50);
  const limit = svg("line", { class: "ideal", x1: LEFT, x2: RIGHT, y1: up(maxError / top), y2: up(maxError / top) });
  const line = svg("polyline", { points: points.map((own) => [own.x, up(own.rate / top)]).join(" ") });
  const dots = points.map((own) => svg("circle", { cx: own.x, cy: up(own.rate / top), r: 2.5 }, svg("title", {}, own.words)));
  const label = `${wrong} of ${counted(checks, "check")} differed, against a ceiling of ${ceiling(maxError)}`;
  return chart("Measured error so far, and the ceiling", label, top, timeSpan(periods), limit, line, dots);
}

/** @param {Json[]} bins */
export function calibrationChart(bins) {
  const most = Math.max(...bins.map((bin) => bin.answers));
  const words = (/** @type {Json} */ bin) => `${counted(bin.answers, "answer")}: forecast ${percent(bin.forecast)}, right ${percent(bin.right)}`;
  const dot = (/** @type {Json} */ bin) =>
    svg("circle", { cx: across(bin.forecast), cy: up(bin.right), r: 2 + 4 * Math.sqrt(bin.answers / most) }, svg("title", {}, words(bin)));
  const ideal = svg("line", { class: "ideal", x1: LEFT, y1: BOTTOM, x2: RIGHT, y2: TOP });
  return chart("Answers that were right, by their forecast", bins.map(words).join("; "), 1, ["forecast 0%", "forecast 100%"], ideal, bins.map(dot));
}
