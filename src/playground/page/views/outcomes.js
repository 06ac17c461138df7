// Every runtime's outcomes, with those that agree together, and the run behind any one of them.

import { chips, lateness, marksKey } from "../chips.js";
import { among, fill, h, prose, status } from "../dom.js";
import { Player } from "../run/player.js";
import { restart, state } from "../state.js";

/** @import { Comparison, Group, Run, View } from "../types.js" */

const ON_TIME = { label: "On time", meaning: "The machine is idle, so timers are exact" };

/** @returns {View & {table: HTMLElement, receive(comparison: Comparison, final: boolean): void}} */
export function outcomesView() {
  /** @type {Comparison | undefined} */
  let comparison;
  let final = true;
  const table = h("section", { className: "stack", ariaLabel: "Outcomes" });
  const player = new Player("run", { loaded: render });
  player.element.hidden = true;

  /** The group of the model in hand, or else the first. */
  const group = () => comparison?.groups.find(({ models }) => models.includes(state.model)) ?? comparison?.groups[0];
  const modelIn = (/** @type {Group} */ { models }) => (models.includes(state.model) ? state.model : models[0]);

  function render() {
    if (!comparison) return;
    const { groups, unsupported, verdict, notes } = comparison;
    const columns = [ON_TIME, ...(groups.some(({ late }) => late.first.length > 0) ? [lateness(comparison)] : [])];
    const caption = (/** @type {typeof ON_TIME} */ { label, meaning }) => [label, h("span", "label", meaning)];
    const row = (/** @type {Group} */ own) => {
      const pick = (/** @type {Run} */ run) => {
        restart({ model: modelIn(own), run });
        player.element.scrollIntoView({ block: "nearest" });
      };
      const chosen = own === group() ? player.trace?.outcome : null;
      const cells = columns.map((column) => {
        const [set, className] = column === ON_TIME ? [own.on_time, "on-time"] : [own.late, "late"];
        const list = chips(`${own.models[0]} ${className}`, set, { pick, chosen, className });
        if (!own.complete && column === columns.at(-1)) list.append(h("span", "unsure", "perhaps more"));
        // On a narrow screen the columns are stacked, and each cell says which it is.
        const repeats = own === groups[0] ? caption(column) : [column.label];
        return h("td", "", list.hasChildNodes() && h("p", "caption", ...repeats), list);
      });
      return h("tr", "", !verdict && h("th", { scope: "row" }, own.models.join(", ")), ...cells);
    };
    const lacking = [...Map.groupBy(unsupported, cause)].map(([text, own]) => {
      const reason = h("td", { colSpan: columns.length, className: "muted" }, ...prose(text));
      return h("tr", "lacking", h("th", { scope: "row" }, own.map(({ model }) => model).join(", ")), reason);
    });
    const headings = [!verdict && h("th", "", "Runtime"), ...columns.map((own) => h("th", "", ...caption(own)))];
    const head = groups.length > 0 && h("thead", "", h("tr", "", ...headings));
    const lists = groups.flatMap((own) => [own.on_time, own.late]);
    const hasAny = lists.some(({ first }) => first.length > 0);
    const lead = "Each box is what one run of the program can print. Click one to follow that run, below.";
    fill(
      table,
      h("div", "", h("h2", "verdict", ...headline(comparison)), hasAny && h("p", "muted", lead)),
      status(comparison, final),
      h("table", verdict ? "groups alone" : "groups", head, h("tbody", "", ...groups.map(row), ...lacking)),
      marksKey(lists),
      ...notes.map((note) => h("p", "unsure", ...prose(note))),
    );
  }

  function show() {
    const own = group();
    player.element.hidden = !own;
    if (!own) return player.hide();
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
function headline({ groups, complete, verdict }) {
  const count = groups.flatMap(({ models }) => models).length;
  if (verdict) return verdict.flatMap(({ text, grave }, at) => [at > 0 && ", ", h("span", grave ? "bad" : "", text)]);
  if (count === 0) return ["No runtime can run this"];
  if (count === 1) return ["One runtime can run this"];
  if (!complete) return [`What ${count} runtimes can print`];
  return [groups.length === 1 ? `${count} runtimes agree` : `${count} runtimes behave in ${groups.length} ways`];
}

/**
 * Why a runtime cannot run the program, in words that others can share.
 * @param {Comparison["unsupported"][number]} problem
 */
function cause({ model, message, from }) {
  return `Cannot run ${from ? `line ${from.line}` : "it"}: ${message.replace(`${model} has no`, "there is no")}`;
}
