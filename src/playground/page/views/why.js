// Two runtimes: the design choices that set them apart on this program, and a run of each.

import { chip, chips, listLimit } from "../chips.js";
import { explain, fill, h, prose, status } from "../dom.js";
import { Inquiry } from "../inquiry.js";
import { Player } from "../run/player.js";
import { catalogue } from "../server.js";
import { restart, state, subject, update } from "../state.js";

/** @import { Cause, Point, Variation, View, Why } from "../types.js" */

/** @returns {View} */
export function whyView() {
  /** @type {Why | undefined} */
  let why;
  const answer = h("section", { className: "stack", ariaLabel: "Why" });
  const frame = h("div", "both");
  const sides = [side("model", "run", frame), side("against", "otherRun", frame)];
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
    inquiry.ask({ ...subject(), ...pair() });
    frame.classList.toggle("stale", !inquiry.isCurrent);
    for (const own of sides) own.show(why, inquiry.isCurrent);
  }

  const [first, second] = sides.map(({ select }) => select);
  const question = h("div", "row", h("h2", "", "Why does"), first, h("h2", "", "differ from"), second);
  fill(frame, ...sides.map(({ player }) => player.element), ...sides.map(({ player }) => player.details));
  return {
    title: "Why",
    needsPseudocode: true,
    element: h("div", "", question, answer, frame, h("div", "both", ...sides.map(({ list }) => list))),
    show,
    hide() {
      inquiry.cancel();
      sides.forEach((own) => own.hide());
    },
  };
}

/** The two runtimes, which are never the same one, whatever a link says. */
function pair() {
  const { model, against } = state;
  return {
    model,
    against: against === model ? catalogue.models[model === catalogue.models[0].name ? 1 : 0].name : against,
  };
}

/**
 * One of the runtimes: its menu, its run and its outcomes.
 * @param {"model" | "against"} key
 * @param {"run" | "otherRun"} slot
 * @param {HTMLElement} frame
 */
function side(key, slot, frame) {
  /** @type {Variation | undefined} */
  let outcomes;
  const other = key === "model" ? "against" : "model";
  const select = h("select", { ariaLabel: key === "model" ? "First runtime" : "Second runtime" });
  select.append(...catalogue.models.map(({ name }) => new Option(name)));
  select.onchange = () => {
    const now = pair();
    restart({ [key]: select.value, [other]: select.value === now[other] ? now[key] : now[other] });
  };
  const list = h("div", "stack");
  const render = () => {
    if (!outcomes) return;
    const options = { chosen: player.trace?.outcome, pick: (/** @type {object} */ run) => update({ [slot]: run }) };
    fill(
      list,
      h("h3", "", `All that ${select.value} can print, with what is on time first`),
      chips(`${key} on time`, outcomes.on_time, { ...options, className: "on-time" }),
      chips(`${key} late`, outcomes.late, options),
      !outcomes.complete && h("span", "unsure", "perhaps more"),
    );
  };
  const player = new Player(slot, { frame, loaded: render });
  const listing = new Inquiry(
    "vary",
    list,
    (/** @type {Variation} */ found) => {
      outcomes = found;
      render();
    },
    (problem) => {
      outcomes = undefined;
      fill(list, problem.retry && explain(problem));
    },
  );
  return {
    select,
    player,
    list,
    /**
     * @param {Why | undefined} found
     * @param {boolean} isCurrent
     */
    show(found, isCurrent) {
      const model = (select.value = pair()[key]);
      listing.ask({ ...subject(), model, limit: listLimit() });
      if (!isCurrent) return player.hide();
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

/** @param {Why} why */
function account({ model, against, equal, outcome, telling, causes, conclusion, on_time: onTime }) {
  if (!outcome || !telling) {
    return [
      h("p", "verdict", equal ? "On this program it does not: they have the same outcomes." : "That is not known yet."),
    ];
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
