// One run, to step through forwards and back, and to branch from at any choice.

import { chip } from "./chips.js";
import { explain, fill, h } from "./dom.js";
import { showMarks } from "./editor.js";
import { account, choices, machine } from "./machine.js";
import { Inquiry } from "./inquiry.js";
import { ask } from "./server.js";
import { state, subject, update } from "./state.js";
import { Timeline } from "./timeline.js";

/** @import { Child } from "./dom.js" */
/** @import { Move, Moves, Run, Trace } from "./types.js" */

/** How many outcomes are listed beside a move. */
const REACHABLE = 8;

export class Player {
  /** The one that keys go to. @type {Player | undefined} */
  static active;

  /** @type {Trace | undefined} */
  trace;
  /** The lines to mark in the editor until a step is taken. @type {(number | null)[]} */
  linesAtStart = [];
  /** @type {Move[]} */
  #moves = [];
  #model = {};
  #run = /** @type {Run} */ ({});
  #title = h("div", "row");
  #outcome = h("span", "outcome");
  #timeline = new Timeline((step) => this.#seek(step));
  #now = h("div", { className: "now", ariaLive: "polite" });
  #machine = h("div", "machine");
  #choices = h("div", "moves");
  #problem = h("div", { hidden: true });
  #body = h("div", "body", this.#timeline.element, this.#now, this.#machine, this.#choices);
  #buttons = {
    Home: this.#button("Start", "M4 4v10M13 4l-5 5 5 5", () => this.#seek(0)),
    ArrowLeft: this.#button("Step back", "M11 4l-5 5 5 5", () => this.#walk(-1, false)),
    ArrowRight: this.#button("Step", "M7 4l5 5-5 5", () => this.#walk(1, false)),
    End: this.#button("End", "M14 4v10M5 4l5 5-5 5", () => this.#seek(Infinity)),
  };
  #toChoice = h("button", { className: "quiet worded", onclick: () => this.#walk(1, true) }, "Next choice");

  #tracing = new Inquiry(
    "trace",
    this.#body,
    (/** @type {Trace} */ trace) => this.#load(trace),
    (problem) => this.#load(undefined, explain(problem)),
  );
  #branching = new Inquiry(
    "moves",
    this.#choices,
    (/** @type {Moves} */ { moves }) => this.#offer(moves),
    (problem) => fill(this.#choices, explain(problem)),
  );

  /**
   * @param {"run" | "otherRun"} slot the part of the state that says which run it shows
   * @param {{loaded?: () => void, compact?: boolean}} [options] a compact one shows only its timeline until it is stepped
   */
  constructor(slot, { loaded, compact } = {}) {
    this.slot = slot;
    this.loaded = loaded;
    this.compact = compact;
    const save = h("button", { className: "quiet worded", onclick: () => this.#save() }, "Save SVG");
    const controls = h("div", "controls push", ...Object.values(this.#buttons), this.#toChoice, save);
    const header = h("header", "row", this.#title, this.#outcome, controls);
    this.element = h("section", { className: "player", ariaLabel: "Run" }, header, this.#problem, this.#body);
    this.element.addEventListener("focusin", () => (Player.active = this));
    this.element.addEventListener("pointerdown", () => (Player.active = this));
  }

  /**
   * @param {{model: string, changes?: Record<string, string>, workers?: number}} model
   * @param {Child} title
   * @param {Run} [usual] the run to show if the state names none
   */
  show(model, title, usual = {}) {
    const { step, ...chosen } = state[this.slot];
    this.#run = { ...(Object.keys(chosen).length ? chosen : usual), step };
    this.#model = model;
    if (!Player.active?.element.checkVisibility()) Player.active = this;
    fill(this.#title, title);
    this.#tracing.ask(this.#question());
    if (this.#tracing.isCurrent) this.#render();
  }

  hide() {
    this.#tracing.cancel();
    this.#branching.cancel();
  }

  /**
   * Acts on a key, and says whether it meant anything.
   * @param {KeyboardEvent} event
   */
  press({ key, shiftKey }) {
    const move = this.#choices.hidden || !this.#branching.isCurrent ? undefined : this.#moves[Number(key) - 1];
    if (move) this.#take(move);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.#walk(key === "ArrowLeft" ? -1 : 1, shiftKey);
    else if (key === "Home" || key === "End") this.#buttons[key].click();
    else return false;
    return true;
  }

  #question() {
    const { output, ending, schedule } = this.#run;
    return { ...subject(), ...this.#model, output, ending, schedule };
  }

  get #step() {
    return Math.max(0, Math.min(Math.trunc(Number(this.#run.step)) || 0, this.trace?.steps.length ?? 0));
  }

  /**
   * @param {Trace | undefined} trace
   * @param {HTMLElement} [problem]
   */
  #load(trace, problem) {
    this.trace = trace;
    if (!this.#run.step) this.element.style.minHeight = "";
    this.#body.hidden = !trace;
    this.#problem.hidden = !problem;
    fill(this.#problem, problem);
    fill(this.#outcome, trace && (trace.outcome ? chip(trace.outcome) : h("span", "unsure", "no end in sight")));
    if (trace) this.#timeline.draw(trace);
    this.#render();
    this.loaded?.();
  }

  #render() {
    const [trace, at] = [this.trace, this.#step];
    const [atStart, atEnd] = [at === 0, at === (trace?.steps.length ?? 0)];
    this.#buttons.Home.disabled = this.#buttons.ArrowLeft.disabled = atStart;
    this.#buttons.End.disabled = this.#buttons.ArrowRight.disabled = atEnd;
    this.#toChoice.disabled = !trace?.steps.slice(at + 1).some(({ moves }) => moves > 1);
    if (!trace) return;

    const [last, next] = [trace.steps[at - 1], trace.steps[at]];
    const { configuration } = last ?? trace;
    this.#timeline.pointAt(at, last?.task ?? null);
    this.#now.hidden = atStart && Boolean(this.compact);
    this.#machine.hidden = atStart;
    fill(this.#now, ...account(trace, at));
    fill(this.#machine, ...machine(trace, configuration));
    if (Player.active === this) {
      const current = last ? [last] : this.linesAtStart.map((line) => ({ line, task: 3 }));
      showMarks([
        ...configuration.tasks.filter(({ task }) => task > 0),
        ...current.map((own) => ({ ...own, current: true })),
      ]);
    }
    this.#choices.hidden = !(next?.moves > 1);
    if (this.#choices.hidden) return this.#branching.cancel();
    this.#branching.ask({ ...subject(), ...this.#model, schedule: trace.schedule, step: at, limit: REACHABLE });
  }

  /** @param {Move[]} moves */
  #offer(moves) {
    const taken = this.trace?.steps[this.#step];
    this.#moves = moves;
    if (this.trace && taken) fill(this.#choices, ...choices(this.trace, moves, taken, (move) => this.#take(move)));
    if (Player.active === this && this.#step > 0) this.#reveal();
  }

  /** @param {Move} move */
  #take({ pick, schedule }) {
    const step = this.#step + 1;
    if (pick === this.trace?.steps[step - 1].pick) this.#seek(step);
    else update({ [this.slot]: { schedule, step } });
  }

  /**
   * Goes to the nearest place, in a direction, where there is a choice or something to see.
   * @param {number} direction
   * @param {boolean} choicesOnly
   */
  #walk(direction, choicesOnly) {
    const steps = this.trace?.steps ?? [];
    const stops = (/** @type {number} */ at) => steps[at].moves > 1 || (!choicesOnly && !steps[at - 1].quiet);
    let at = this.#step + direction;
    while (at > 0 && at < steps.length && !stops(at)) at += direction;
    this.#seek(at);
  }

  /** @param {number} step */
  #seek(step) {
    Player.active = this;
    update({ [this.slot]: { ...this.#run, step: Math.max(0, Math.min(step, this.trace?.steps.length ?? 0)) } });
    this.#reveal();
  }

  /** Brings it all into view. It does not shrink between steps, which would make the page jump. */
  #reveal() {
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.element.scrollIntoView({ block: "nearest" });
  }

  async #save() {
    /** @type {{answer: Trace} | {problem: unknown}} */
    const reply = await ask("trace", { ...this.#question(), whole: true });
    if (!("answer" in reply)) return;
    const href = URL.createObjectURL(new Blob([reply.answer.timeline.svg], { type: "image/svg+xml" }));
    h("a", { href, download: "timeline.svg" }).click();
    URL.revokeObjectURL(href);
  }

  /**
   * @param {string} label
   * @param {string} outline
   * @param {() => void} onclick
   */
  #button(label, outline, onclick) {
    const [icon, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    icon.setAttribute("viewBox", "0 0 18 18");
    icon.appendChild(path).setAttribute("d", outline);
    return h("button", { className: "quiet", ariaLabel: label, title: label, onclick }, icon);
  }
}
