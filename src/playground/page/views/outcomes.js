// Every runtime's outcomes, with those that agree together, and the run behind any one of them.

import { chips, lateLabel } from "../chips.js";
import { among, fill, h, prose, status } from "../dom.js";
import { Player } from "../player.js";
import { restart, state } from "../state.js";

/** @import { Comparison, Group, Run, View } from "../types.js" */

/**
 * @param {() => void} more asks for longer lists
 * @returns {View & {table: HTMLElement, receive(comparison: Comparison, final: boolean): void}}
 */
export function outcomesView(more) {
  /** @type {Comparison | undefined} */
  let comparison;
  let final = true;
  const [heading, rows, remark] = [h("h2", ""), h("table", "groups"), h("div", "")];
  const table = h("section", { ariaLabel: "Outcomes" }, heading, remark, h("div", "scroller", rows));
  const player = new Player("run", { loaded: render });
  player.element.hidden = true;

  /** The group of the model in hand, or else the first. */
  const group = () => comparison?.groups.find(({ models }) => models.includes(state.model)) ?? comparison?.groups[0];
  const modelIn = (/** @type {Group} */ { models }) => (models.includes(state.model) ? state.model : models[0]);

  function render() {
    if (!comparison) return;
    const { groups, unsupported } = comparison;
    const anyLate = groups.some(({ late }) => late.first.length > 0);
    const row = (/** @type {Group} */ own) => {
      const pick = (/** @type {Run} */ run) => {
        restart({ model: modelIn(own), run });
        player.element.scrollIntoView({ block: "nearest" });
      };
      const options = { pick, more, chosen: own === group() ? player.trace?.outcome : null };
      const names = h("th", { scope: "row" }, own.models.join(", "));
      const onTime = h("td", "", chips(own.on_time, { ...options, className: "on-time" }));
      const late = anyLate && h("td", "", chips(own.late, options));
      if (!own.complete) (late || onTime).firstElementChild?.append(h("span", "unsure", "perhaps more"));
      return h("tr", "", names, onTime, late);
    };
    const lacking = [...Map.groupBy(unsupported, cause)].map(([text, own]) => {
      const reason = h("td", { colSpan: 2, className: "muted" }, ...prose(text));
      return h("tr", "lacking", h("th", { scope: "row" }, own.map(({ model }) => model).join(", ")), reason);
    });
    const headings = ["", "on time", ...(anyLate ? [lateLabel(comparison)] : [])];
    const head = groups.length > 0 && h("thead", "", h("tr", "", ...headings.map((text) => h("th", "", text))));
    const body = h("tbody", "", ...groups.map(row), ...lacking);
    fill(heading, headline(comparison));
    fill(rows, head, body);
    fill(remark, status(comparison, final));
  }

  function show() {
    const own = group();
    player.element.hidden = !own;
    if (!own) return;
    const same = () => {
      const { output, ending } = player.trace?.outcome ?? {};
      return typeof output === "string" ? { output, ending } : {};
    };
    const title = among(own.models, modelIn(own), (model) => restart({ model, run: same() }));
    player.show({ model: modelIn(own) }, title);
  }

  return {
    title: "Outcomes",
    element: h("div", "", table, player.element),
    table,
    show,
    hide: () => player.hide(),
    receive(answer, isFinal) {
      [comparison, final] = [answer, isFinal];
      render();
    },
  };
}

/** @param {Comparison} comparison */
function headline({ groups, complete }) {
  const count = groups.flatMap(({ models }) => models).length;
  if (count === 0) return "No runtime can run this";
  if (count === 1) return "One runtime can run this";
  if (!complete) return `What ${count} runtimes can print`;
  return groups.length === 1 ? `${count} runtimes agree` : `${count} runtimes behave in ${groups.length} ways`;
}

/**
 * Why a runtime cannot run the program, in words that others can share.
 * @param {Comparison["unsupported"][number]} problem
 */
function cause({ model, message, from }) {
  return `Cannot run ${from ? `line ${from.line}` : "it"}: ${message.replace(`${model} has no`, "there is no")}`;
}
