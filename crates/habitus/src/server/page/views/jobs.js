import { get } from "../api.js";
import { calibrationChart } from "../charts.js";
import { card, faint, figure, fill, h, link, messageOf, table, view } from "../dom.js";
import { jobCard } from "../job.js";
import { live, liveList, region } from "../live.js";
import { paged } from "../paging.js";
import { counted, duration, money, percent } from "../words.js";
import { jobDetails } from "./job-details.js";

/** @import { Json } from "../api.js" */

const PAGE = 10;

function firstSteps() {
  const step = (/** @type {string} */ title, /** @type {import("../dom.js").Child[]} */ ...rest) => h("li", {}, h("strong", {}, title), " ", ...rest);
  const base = new URL(".", location.href).href;
  return card(
    "There are no jobs yet",
    h("p", {}, "Requests with the same instructions are one job. Each shows here as soon as its first request has come."),
    h(
      "ol",
      "stack",
      step("Put habitus in front of your model.", "Give your client ", h("code", {}, `${base}v1`), " as its OpenAI base, or ", h("code", {}, base), " as its Anthropic or Ollama address. It learns from the replies, and takes a job over once that is proven."),
      step("Or teach it.", "Drop a file on this page with ten or more examples of one job, in the columns “input” and “output”."),
      step("Or ask it.", "In the ", link("chat", "chat"), ", you can mark each answer right or wrong."),
    ),
  );
}

/** @param {Json} savings */
function totals({ requests, calls_saved, own_calls, seconds_saved, tokens_saved, money_saved }) {
  if (requests === 0) return false;
  return [
    figure(percent(calls_saved / requests).replace("-0%", "0%"), `of ${counted(requests, "call")} saved`),
    figure(calls_saved.toLocaleString(), `calls saved, net of ${own_calls.toLocaleString()} that habitus made itself`),
    money_saved === null ? figure(tokens_saved.toLocaleString(), "tokens saved. Configure prices to see money") : figure(money(money_saved), "saved in money, at your prices"),
    figure(duration(seconds_saved), "of the model's time saved"),
  ];
}

/** @param {Json} overview */
function accuracy({ errors, calibration }) {
  const row = (/** @type {string} */ label, /** @type {Json} */ { checked, wrong, bound }) =>
    checked ? [label, checked, `${wrong} (${percent(wrong / checked, 1)})`, percent(bound, 1)] : [label, 0, "", ""];
  const rows = [row("Without the model, against its own reply", errors.spot_checks), row("Without the model, judged by you", errors.without_model), row("The model's, judged by you", errors.with_model)];
  return [
    card("Error", table(["Answers", "Checked", "Wrong", "At most, with 95% confidence"], rows), faint("If you mark only the wrong answers, the judged shares come out too high.")),
    card(
      "Calibration",
      calibration.answers
        ? [calibrationChart(calibration.bins), faint(`Over ${counted(calibration.answers, "judged answer")}, the forecast is off by ${percent(calibration.error, 1)} on average.`)]
        : faint("Each answer comes with a forecast of being right. Mark some right or wrong to see how well those hold."),
    ),
  ];
}

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function jobs(id) {
  if (id) return jobDetails(id);
  const [figures, overall] = [region(totals, "figures"), region(accuracy, "columns")];
  const more = h("details", {}, h("summary", {}, "Error and calibration over all jobs"), overall.element);
  const source = async (/** @type {number} */ offset, /** @type {number} */ limit) => {
    const found = await get(`mind/jobs?offset=${offset}&limit=${limit}`);
    figures.show(found.savings);
    more.hidden = found.total === 0;
    return found.jobs;
  };
  const cards = liveList((/** @type {Json} */ job) => jobCard(job, () => list.load(), true), firstSteps(), (job) => job.id);
  /** @type {ReturnType<typeof paged>} */
  const list = paged("jobs", PAGE, source, cards);
  const loadOverall = async () => more.open && overall.show(await get("mind/overview"));
  more.ontoggle = () => loadOverall().catch((error) => fill(overall.element, h("p", "error", messageOf(error))));
  await list.load();
  const element = view("Jobs", figures.element, list.element, more);
  live(element, () => Promise.all([list.load(), loadOverall()]));
  return element;
}
