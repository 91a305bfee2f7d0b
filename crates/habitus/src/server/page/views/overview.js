import { get } from "../api.js";
import { calibrationChart, needChart } from "../charts.js";
import { card, faint, h, table, view } from "../dom.js";
import { counted, duration, percent } from "../words.js";

/** @import { Json } from "../api.js" */

/** @param {string | number} value @param {string} label */
function figure(value, label) {
  return h("div", "card", h("strong", {}, value.toLocaleString()), faint(label));
}

/** @param {string} label @param {Json} tally */
function errorRow(label, { checked, wrong, bound }) {
  return checked ? [label, checked, `${wrong} (${percent(wrong / checked, 1)})`, percent(bound, 1)] : [label, 0, "", ""];
}

/** @returns {Promise<HTMLElement>} */
export async function overview() {
  const all = await get("mind/overview");
  const { savings, errors, calibration, periods } = all;
  const figures = [
    figure(all.requests ? percent(all.without_model / all.requests) : "none", `of ${counted(all.requests, "request")} answered without the model`),
    figure(savings.calls_saved, `calls saved, net of ${savings.own_calls} of its own`),
    figure(duration(savings.seconds_saved), "of the model's time saved"),
    savings.money_saved === null ? figure(savings.tokens_saved, "tokens saved") : figure(savings.money_saved.toFixed(2), "saved, at your prices"),
    figure(all.methods, `methods that answer; ${counted(all.in_play, "item")} in play`),
  ];
  const need = card("Requests that need the model", periods.length ? [needChart(periods), faint("Each point is an equal run of requests. Declined ones count too.")] : faint("No request has come yet."));
  const forecasts = card(
    "Calibration",
    calibration.answers
      ? [calibrationChart(calibration.bins), faint(`Over ${counted(calibration.answers, "judged answer")}, the forecast is off by ${percent(calibration.error, 1)} on average. Dots on the line are honest forecasts.`)]
      : faint("Each answer comes with a forecast of being right. Mark some right or wrong to see how well those hold."),
  );
  const measured = card(
    "Measured error",
    table(
      ["Answers", "Checked", "Wrong", "At most, with 95% confidence"],
      [errorRow("Without the model, judged by you", errors.without_model), errorRow("Without the model, against the model's own reply", errors.spot_checks), errorRow("The model's, judged by you", errors.with_model)],
    ),
    faint(`The ceiling for labels and imitation is ${percent(all.max_error, 1)}. If you mark only the wrong answers, these shares come out too high.`),
  );
  return view("Overview", h("div", "figures", figures), h("div", "columns", need, forecasts), measured);
}
