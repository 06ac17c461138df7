// The picture that the server drew of a run, with a line at the present step.

import { colourOf, fill, h } from "./dom.js";

/** @import { Trace } from "./types.js" */

export class Timeline {
  #future = h("div", "future");
  /** @type {number[]} */
  #marks = [];
  element = h("div", { className: "timeline", tabIndex: 0, role: "group", ariaLabel: "Timeline; the arrow keys step" });

  /** @param {(step: number) => void} seek */
  constructor(seek) {
    this.seek = seek;
  }

  /** @param {Trace} trace */
  draw({ tasks, timeline: { svg, marks, lanes } }) {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const width = Number(drawing.getAttribute("width"));
    const names = lanes.map((y, task) => {
      const name = h("span", `named ${colourOf(task)}`, tasks[task].name);
      name.style.setProperty("--y", String(y));
      return name;
    });
    const picture = h("div", "picture", drawing, this.#future);
    picture.onclick = ({ clientX }) => {
      const bounds = picture.getBoundingClientRect();
      const step = marks.findIndex((mark) => mark >= ((clientX - bounds.left) * width) / bounds.width);
      this.seek(step < 0 ? marks.length - 1 : step);
    };
    this.#marks = marks;
    this.element.style.setProperty("--width", String(width));
    this.element.style.setProperty("--height", drawing.getAttribute("height"));
    fill(this.element, h("div", "names", ...names), picture);
  }

  /**
   * @param {number} step
   * @param {number | null} task the one whose lane is to be in view
   */
  pointAt(step, task) {
    const [view, [names, picture]] = [this.element, this.element.children];
    this.#future.style.setProperty("--x", String(this.#marks[step]));
    this.#future.classList.toggle("begun", step > 0 && step < this.#marks.length - 1);

    const x = (this.#marks[step] * picture.clientWidth) / Number(view.style.getPropertyValue("--width"));
    const room = view.clientWidth - names.clientWidth;
    if (x < view.scrollLeft + room / 8 || x > view.scrollLeft + room * (7 / 8)) view.scrollLeft = x - room / 2;
    const lane = names.children[task ?? -1]?.getBoundingClientRect();
    const { top, bottom, height } = view.getBoundingClientRect();
    if (lane && (lane.top < top + 24 || lane.top > bottom - 24)) view.scrollTop += lane.top - top - height / 2;
  }
}
