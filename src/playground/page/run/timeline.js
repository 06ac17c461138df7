// The picture that the server drew of a run, with a line at the present step.

import { colourOf, fill, h } from "../dom.js";
import { bounds } from "./course.js";

/** @import { Trace } from "../types.js" */

export class Timeline {
  #future = h("div", "future");
  /** @type {number[]} */
  #marks = [];
  #first = 0;
  #view = h("div", { className: "timeline", tabIndex: 0, role: "group", ariaLabel: "Timeline; the arrow keys step" });
  #cuts = h("p", "cuts unsure");
  #below = h("p", "cuts label");
  element = h("div", "", this.#view, this.#below, this.#cuts, key());

  /** @param {(step: number) => void} seek */
  constructor(seek) {
    this.seek = seek;
  }

  /** @param {Trace} trace */
  draw(trace) {
    const { svg, marks, lanes } = trace.timeline;
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const width = Number(drawing.getAttribute("width"));
    const names = lanes.map((y, task) => {
      const name = h("span", `named ${colourOf(task)}`, trace.tasks[task].name);
      name.style.setProperty("--y", String(y));
      return name;
    });
    const picture = h("div", "picture", drawing, this.#future);
    picture.onclick = ({ clientX }) => {
      const box = picture.getBoundingClientRect();
      const step = marks.findIndex((mark) => mark >= ((clientX - box.left) * width) / box.width);
      this.seek(this.#first + (step < 0 ? marks.length - 1 : step));
    };
    [this.#marks, this.#first] = [marks, bounds(trace).first];
    this.#view.style.setProperty("--width", String(width));
    this.#view.style.setProperty("--height", drawing.getAttribute("height"));
    fill(this.#view, h("div", "names", ...names), picture);
    fill(this.#cuts, ...this.#leftOut(trace));
  }

  /**
   * Says what the picture lacks, with the way to it.
   * @param {Trace} trace
   */
  #leftOut(trace) {
    const [{ first, last }, tasks, lanes] = [bounds(trace), trace.tasks.length, trace.timeline.lanes.length];
    const link = (/** @type {string} */ label, /** @type {number} */ place) =>
      h("button", { className: "link", onclick: () => this.seek(place) }, label);
    return [
      lanes < tasks &&
        h("span", "", `Only the first ${lanes} of ${tasks} tasks have rows. Step to see all under Tasks.`),
      (first > 0 || trace.has_more) && h("span", "", `These are steps ${first + 1} to ${last} of a longer run.`),
      first > 0 && link("Earlier steps", first),
      trace.has_more && link("Later steps", last + 1),
    ];
  }

  /**
   * @param {number} place
   * @param {number | null} task the one whose lane is to be in view
   */
  pointAt(place, task) {
    const [step, view, [names, picture]] = [place - this.#first, this.#view, this.#view.children];
    this.#future.style.setProperty("--x", String(this.#marks[step]));
    this.#future.classList.toggle("begun", step > 0 && step < this.#marks.length - 1);

    const isCut = view.scrollHeight > view.clientHeight + 12;
    fill(this.#below, isCut && `Scroll for all ${names.children.length} rows.`);

    const x = (this.#marks[step] * picture.clientWidth) / Number(view.style.getPropertyValue("--width"));
    const room = view.clientWidth - names.clientWidth;
    if (x < view.scrollLeft + room / 8 || x > view.scrollLeft + room * (7 / 8)) view.scrollLeft = x - room / 2;
    const lane = names.children[task ?? -1]?.getBoundingClientRect();
    const { top, bottom, height } = view.getBoundingClientRect();
    if (lane && (lane.top < top + 24 || lane.top > bottom - 24)) view.scrollTop += lane.top - top - height / 2;
  }
}

function key() {
  const phases = ["running", "ready", "waiting"].map((phase) => h("span", `phase ${phase}`, phase));
  return h("p", "key label", h("span", "", "A row for each task; time runs to the right"), ...phases);
}
