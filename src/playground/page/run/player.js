// One run, to step through forwards and back, and to branch from at any choice.

import { briefChip, listLimit } from "../chips.js";
import { explain, fill, h } from "../dom.js";
import { showMarks } from "../editor/sheet.js";
import { Inquiry } from "../inquiry.js";
import { notifyOfFailure } from "../notice.js";
import { ask } from "../server.js";
import { state, subject, update } from "../state.js";
import { END, around, bounds, covers, nextStop } from "./course.js";
import { account, choices, machine } from "./machine.js";
import { Timeline } from "./timeline.js";

/** @import { Child } from "../dom.js" */
/** @import { Move, Moves, Problem, Run, Trace } from "../types.js" */

export class Player {
  static KEYS = /^(ArrowLeft|ArrowRight|Home|End|[1-9])$/;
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
  /** The run that was last asked for, and the place that its part is to have. */
  #part = { of: "", step: 0 };
  #isShown = false;
  #title = h("div", "row");
  #outcome = h("span", "outcome");
  #timeline = new Timeline((step) => this.#seek(step));
  #now = h("div", { className: "now", ariaLive: "polite" });
  #machine = h("div", "machine");
  #choices = h("div", "moves");
  #problem = h("div", { hidden: true });
  #body = h("div", { className: "body", hidden: true }, this.#timeline.element, this.#now);
  #buttons = {
    Home: this.#button("Start", "M4 4v10M13 4l-5 5 5 5", () => this.#seek(0)),
    ArrowLeft: this.#button("Step back", "M11 4l-5 5 5 5", () => this.#walk(-1, false)),
    ArrowRight: this.#button("Step", "M7 4l5 5-5 5", () => this.#walk(1, false)),
    End: this.#button("End", "M14 4v10M5 4l5 5-5 5", () => this.#seek(END)),
  };
  #toChoice = h("button", { className: "quiet worded", onclick: () => this.#walk(1, true) }, "Next choice");
  element = h("section", { className: "player", ariaLabel: "Run" });
  /** The machine and the moves at the present step. */
  details = h("div", { className: "details", hidden: true }, this.#machine, this.#choices);

  #tracing = new Inquiry(
    "trace",
    this.element,
    (/** @type {Trace} */ trace) => this.#load(trace),
    (problem) => this.#load(undefined, problem),
    (trace) => trace.has_more,
  );
  #branching = new Inquiry(
    "moves",
    this.#choices,
    (/** @type {Moves} */ moves) => this.#offer(moves),
    (problem) => {
      this.#moves = [];
      fill(this.#choices, explain(problem));
    },
  );

  /**
   * @param {"run" | "otherRun"} slot the part of the state that says which run it shows
   * @param {{loaded?: () => void, frame?: HTMLElement}} [options] `frame` holds it with another. It is then for the view
   *   to place the details, which are shown only while the keys go to this one
   */
  constructor(slot, { loaded, frame } = {}) {
    this.slot = slot;
    this.loaded = loaded;
    this.frame = frame;
    const save = h("button", { className: "quiet worded", onclick: () => this.#save() }, "Save SVG");
    const controls = h("div", "controls", ...Object.values(this.#buttons), this.#toChoice, save);
    const header = h("header", "row", this.#title, this.#outcome, controls);
    fill(this.element, header, this.#problem, this.#body, !frame && this.details);
    this.element.addEventListener("focusin", () => this.#activate());
    this.element.addEventListener("pointerdown", () => this.#activate());
  }

  /** Whether it is on show, for the program as it now is. */
  get isInPlay() {
    return this.#isShown && this.element.checkVisibility();
  }

  /**
   * @param {{model: string, changes?: Record<string, string>, workers?: number}} model
   * @param {Child} title
   * @param {Run} [usual] the run to show if the state names none
   */
  show(model, title, usual = {}) {
    const { step, ...chosen } = state[this.slot];
    this.#run = { ...(Object.keys(chosen).length ? chosen : usual), step };
    [this.#model, this.#isShown] = [model, true];
    if (!Player.active?.isInPlay) Player.active = this;
    fill(this.#title, title);
    this.#follow();
  }

  hide() {
    this.#isShown = false;
    this.#tracing.cancel();
    this.#branching.cancel();
  }

  /** @param {KeyboardEvent} event one of `Player.KEYS` */
  press({ key, shiftKey }) {
    if (key === "ArrowLeft" || key === "ArrowRight") this.#walk(key === "ArrowLeft" ? -1 : 1, shiftKey);
    else if (key === "Home" || key === "End") this.#buttons[key].click();
    else if (!this.#choices.hidden && this.#moves[Number(key) - 1]) this.#take(this.#moves[Number(key) - 1]);
  }

  #activate() {
    const other = Player.active;
    if (other === this) return;
    Player.active = this;
    for (const player of [other, this]) if (player?.isInPlay) player.#follow();
  }

  #question() {
    const { output, ending, schedule } = this.#run;
    return { ...subject(), ...this.#model, output, ending, schedule };
  }

  /** The place that the state names. */
  get #wanted() {
    return Math.max(0, Math.min(Math.trunc(Number(this.#run.step)) || 0, END));
  }

  /** The nearest to that in the part at hand. */
  get #step() {
    const { first, last } = this.trace ? bounds(this.trace) : { first: 0, last: 0 };
    return Math.max(first, Math.min(this.#wanted, last));
  }

  /** Shows the place that the state names, or else asks for the part of the run that has it. */
  #follow() {
    const of = JSON.stringify(this.#question());
    const isElsewhere = this.#tracing.isCurrent && this.trace && !covers(this.trace, this.#wanted);
    if (of !== this.#part.of || isElsewhere) this.#part = { of, step: this.#wanted };
    this.#tracing.ask({ ...this.#question(), step: this.#part.step });
    if (this.#tracing.isCurrent) this.#render();
    this.details.classList.toggle("stale", Boolean(this.frame) && !this.#tracing.isCurrent);
  }

  /**
   * @param {Trace | undefined} trace
   * @param {Problem} [problem]
   */
  #load(trace, problem) {
    this.trace = trace;
    if (!this.#run.step) (this.frame ?? this.element).style.minHeight = "";
    this.#body.hidden = !trace;
    this.#problem.hidden = !problem;
    const canStartOver = problem && !problem.retry && Object.keys(state[this.slot]).length > 0;
    const startOver = h(
      "button",
      { className: "link", onclick: () => update({ [this.slot]: {} }) },
      "Show another run",
    );
    fill(this.#problem, problem && explain(problem), canStartOver && startOver);
    fill(this.#outcome, trace && (trace.outcome ? briefChip(trace.outcome) : h("span", "unsure", "no end found")));
    if (trace) this.#timeline.draw(trace);
    this.#follow();
    this.loaded?.();
    if (this.#step > 0 && Player.active === this) this.#reveal();
  }

  #render() {
    const [trace, at, isActive] = [this.trace, this.#step, Player.active === this];
    const ahead = trace?.steps.slice(at - bounds(trace).first) ?? [];
    this.#buttons.Home.disabled = this.#buttons.ArrowLeft.disabled = at === 0;
    this.#buttons.End.disabled = this.#buttons.ArrowRight.disabled = ahead.length === 0 && !trace?.has_more;
    this.#toChoice.disabled = !trace?.has_more && !ahead.slice(1).some(({ moves }) => moves > 1);
    this.#machine.hidden = at === 0;
    this.#choices.hidden = !isActive || !(ahead[0]?.moves > 1);
    this.details.hidden = !isActive || (this.#machine.hidden && this.#choices.hidden);
    this.element.classList.toggle("active", isActive);
    if (this.#choices.hidden) this.#branching.cancel();
    if (!trace) return;

    const { before } = around(trace, at);
    const { configuration } = before ?? trace;
    this.#timeline.pointAt(at, before?.task ?? null);
    fill(this.#now, ...account(trace, at));
    this.#now.querySelector(".printed")?.scrollTo(0, END);
    if (!isActive) return;
    fill(this.#machine, ...machine(trace, configuration));
    const current = before ? [before] : this.linesAtStart.map((line) => ({ line, task: 3 }));
    const tasks = configuration.tasks.filter(({ task }) => task > 0);
    showMarks([...tasks, ...current.map((own) => ({ ...own, current: true }))]);
    if (this.#choices.hidden) return;
    this.#branching.ask({ ...subject(), ...this.#model, schedule: trace.schedule, step: at, limit: listLimit() });
  }

  /** @param {Moves} answer */
  #offer(answer) {
    const taken = this.trace && around(this.trace, this.#step).after;
    this.#moves = answer.moves;
    if (this.trace && taken) fill(this.#choices, ...choices(this.trace, answer, taken, (move) => this.#take(move)));
    if (this.#step > 0) this.#reveal();
  }

  /** @param {Move} move */
  #take({ pick, schedule }) {
    if (!this.trace || !this.#tracing.isCurrent || !this.#branching.isCurrent) return;
    const step = this.#step + 1;
    if (pick === around(this.trace, this.#step).after?.pick) this.#seek(step);
    else update({ [this.slot]: { schedule, step } });
  }

  /**
   * @param {number} direction
   * @param {boolean} choicesOnly
   */
  #walk(direction, choicesOnly) {
    if (this.trace) this.#seek(nextStop(this.trace, this.#step, direction, choicesOnly));
  }

  /** @param {number} place */
  #seek(place) {
    const isKnown = this.trace && !this.trace.has_more && this.#tracing.isCurrent;
    const step = Math.max(0, Math.min(place, this.trace && isKnown ? bounds(this.trace).last : END));
    this.#activate();
    update({ [this.slot]: { ...this.#run, step } });
    this.#reveal();
  }

  /** Brings it all into view. It does not shrink between steps, which would make the page jump. */
  #reveal() {
    const whole = this.frame ?? this.element;
    whole.style.minHeight = `${whole.offsetHeight}px`;
    whole.scrollIntoView({ block: "nearest" });
  }

  async #save() {
    /** @type {{answer: Trace} | {problem: Problem}} */
    const reply = await ask("trace", { ...this.#question(), step: this.#part.step, whole: true });
    if ("problem" in reply) return notifyOfFailure(reply.problem, () => this.#save());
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
    return h("button", { className: "quiet icon", ariaLabel: label, title: label, onclick }, icon);
  }
}
