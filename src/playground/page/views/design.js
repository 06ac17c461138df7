// A runtime with some of its design choices changed, and what that does to the outcomes.

import { chips, lateness, listLimit, marksKey } from "../chips.js";
import { choice, explain, fill, h, prose, status } from "../dom.js";
import { Player } from "../run/player.js";
import { Inquiry } from "../inquiry.js";
import { catalogue } from "../server.js";
import { restart, state, subject, update } from "../state.js";

/** @import { Outcomes, Problem, Run, Variation, View } from "../types.js" */

const HINT = "Runtimes differ in these choices. Change any, and the outcomes follow.";

/** @returns {View} */
export function designView() {
  /** @type {Variation | undefined} */
  let variation;
  /** @type {Problem | undefined} */
  let problem;
  let final = true;
  const select = h("select", { ariaLabel: "Runtime to start from" });
  select.append(...catalogue.models.map(({ name }) => new Option(name)));
  select.onchange = () => restart({ model: select.value, changes: {} });
  const reset = h("button", { className: "quiet", onclick: () => restart({ changes: {} }) }, "Undo the changes");
  const dimensions = h("div", "dimensions");
  const meaning = h("p", "meaning", HINT);
  const result = h("section", { className: "card stack", ariaLabel: "Outcomes" });
  const player = new Player("run", { loaded: renderResult });
  const inquiry = new Inquiry(
    "vary",
    result,
    (/** @type {Variation} */ found, isFinal) => receive(found, undefined, isFinal),
    (found) => receive(undefined, found, true),
  );

  /**
   * @param {Variation | undefined} found
   * @param {Problem | undefined} refusal
   * @param {boolean} isFinal
   */
  function receive(found, refusal, isFinal) {
    [variation, problem, final] = [found, refusal, isFinal];
    renderResult();
    show();
  }

  /** @param {string} name */
  function dimension(name) {
    const points = catalogue.space.find((own) => own.dimension === name)?.points ?? [];
    const usual = catalogue.models.find((model) => model.name === state.model)?.choices[name];
    // A change can fill dimensions that the runtime leaves blank, and only the server knows with what.
    const chosen = state.changes[name] ?? usual ?? (inquiry.isCurrent ? variation?.choices[name] : undefined);
    const change = (/** @type {string} */ point) => {
      const changes = { ...state.changes, [name]: point };
      if (point === usual) delete changes[name];
      restart({ changes });
    };
    const buttons = choice(
      name,
      points.map(({ point }) => point),
      chosen,
      change,
    );
    buttons.querySelectorAll("button").forEach((button, index) => {
      const { point, about } = points[index];
      button.onpointerenter = button.onfocus = () => fill(meaning, h("strong", "", `${point}: `), ...prose(about));
    });
    const mark = problem?.dimensions?.includes(name) ? "at-fault" : chosen !== usual ? "changed" : "";
    return h("div", `dimension ${mark}`, h("h3", "", name), buttons);
  }

  function renderResult() {
    if (!variation) return fill(result, problem && explain(problem));
    const options = { chosen: player.trace?.outcome, pick: (/** @type {Run} */ run) => update({ run }) };
    /** @type {[string, Outcomes | null, object][]} */
    const sets = [
      ["On time", variation.on_time, { ...options, className: "on-time" }],
      [lateness(variation).label, variation.late, options],
      ["On time before", variation.was_on_time, {}],
      ["Gained", variation.gained, { ...options, className: "gained" }],
      ["Lost", variation.lost, { className: "lost" }],
    ];
    const rows = sets.flatMap(([label, set, look]) =>
      set?.first.length ? [h("dt", "", label), h("dd", { ariaLabel: label }, chips(`design ${label}`, set, look))] : [],
    );
    const { complete, gained, lost } = variation;
    const same = Object.keys(state.changes).length > 0 && complete && !gained?.first.length && !lost?.first.length;
    fill(
      result,
      status(variation, final),
      h("dl", "pairs", ...rows),
      marksKey(sets.map(([, set]) => set)),
      same && h("p", "muted", "No outcome is gained or lost."),
    );
  }

  function show() {
    const { model, changes } = state;
    const changed = Object.keys(changes).length > 0;
    select.value = model;
    reset.hidden = !changed;
    inquiry.ask({ ...subject(), model, changes, limit: listLimit() });
    fill(dimensions, ...catalogue.dimensions.map(dimension));
    player.element.hidden = !variation;
    if (variation) player.show({ model, changes }, h("h2", "", changed ? `${model}, changed` : model));
  }

  const heading = h("div", "row", h("h2", "", "Start from"), select, reset);
  return {
    title: "Design",
    needsPseudocode: true,
    element: h("div", "", heading, h("div", "stack", dimensions, meaning), result, player.element),
    show,
    hide() {
      inquiry.cancel();
      player.hide();
    },
  };
}
