// Two runtimes: the design choices that set them apart on this program, and a run of each.

import { chip, chips } from "../chips.js";
import { explain, fill, h, prose, status } from "../dom.js";
import { Player } from "../player.js";
import { Inquiry } from "../inquiry.js";
import { catalogue } from "../server.js";
import { restart, state, subject, update } from "../state.js";

/** @import { Cause, Point, Variation, View, Why } from "../types.js" */

/** @returns {View} */
export function whyView() {
  /** @type {Why | undefined} */
  let why;
  const answer = h("section", { className: "stack", ariaLabel: "Why" });
  const sides = [side("model", "run"), side("against", "otherRun")];
  const inquiry = new Inquiry(
    "why",
    answer,
    (/** @type {Why} */ found, final) => {
      why = found;
      fill(answer, status(found, final), ...account(found));
      show();
    },
    (problem) => {
      why = undefined;
      fill(answer, explain(problem));
      show();
    },
  );

  function show() {
    inquiry.ask({ ...subject(), model: state.model, against: state.against });
    for (const own of sides) own.show(why, inquiry.isCurrent);
  }

  /**
   * @param {"model" | "against"} key
   * @param {"run" | "otherRun"} slot
   */
  function side(key, slot) {
    /** @type {Variation | undefined} */
    let outcomes;
    const select = h("select", { ariaLabel: key === "model" ? "First runtime" : "Second runtime" });
    select.append(...catalogue.models.map(({ name }) => new Option(name)));
    select.onchange = () => restart({ [key]: select.value });
    const list = h("div", "row");
    const render = () => {
      const options = { chosen: player.trace?.outcome, pick: (/** @type {object} */ run) => update({ [slot]: run }) };
      const { on_time: onTime, late } = outcomes ?? {};
      fill(
        list,
        outcomes && h("span", "label", "All outcomes"),
        onTime && chips(onTime, { ...options, className: "on-time" }),
        late && chips(late, options),
      );
      if (outcomes && !outcomes.complete) list.append(h("span", "unsure", "perhaps more"));
    };
    const receive = (/** @type {Variation | undefined} */ found) => {
      outcomes = found;
      render();
    };
    const player = new Player(slot, { compact: true, loaded: render });
    player.element.append(list);
    const listing = new Inquiry("vary", list, receive, () => receive(undefined));
    return {
      select,
      element: player.element,
      /**
       * @param {Why | undefined} found
       * @param {boolean} isCurrent
       */
      show(found, isCurrent) {
        const model = (select.value = state[key]);
        listing.ask({ ...subject(), model });
        if (!isCurrent) return;
        player.linesAtStart = found?.causes.map(({ line }) => line) ?? [];
        const { output, ending } = (found?.outcome?.only_in === model && found.telling) || {};
        player.show({ model }, h("h2", "", model), typeof output === "string" ? { output, ending } : {});
      },
      hide() {
        listing.cancel();
        player.hide();
      },
    };
  }

  const question = h(
    "div",
    "row",
    h("h2", "", "Why does"),
    sides[0].select,
    h("h2", "", "differ from"),
    sides[1].select,
  );
  return {
    title: "Why",
    element: h("div", "", question, answer, ...sides.map(({ element }) => element)),
    show,
    hide() {
      inquiry.cancel();
      sides.forEach((own) => own.hide());
    },
  };
}

/** @param {Why} why */
function account({ model, against, equal, outcome, telling, causes, conclusion, on_time: onTime }) {
  if (!outcome || !telling) {
    return [h("p", "", equal ? "On this program it does not: they have the same outcomes." : "That is not known yet.")];
  }
  const point = (/** @type {string} */ name, /** @type {Point | null} */ own) => [
    h("dt", "", name),
    h("dd", "", ...(own ? [h("strong", "", own.point), ". ", ...prose(own.about)] : ["It has no such rule."])),
  ];
  const cause = (/** @type {Cause} */ { choice, from, to, line }) =>
    h(
      "div",
      "cause",
      h("p", "", "Because of ", h("strong", "", choice), line !== null && h("span", "muted", `, at line ${line}`)),
      h("dl", "pairs", ...point(model, from), ...point(against, to)),
    );
  const lead = onTime ? "On time, only" : "Only";
  return [
    h("p", "", `${lead} ${outcome.only_in} can end with `, chip(telling)),
    ...causes.map(cause),
    conclusion && h("p", "muted", conclusion),
  ];
}
