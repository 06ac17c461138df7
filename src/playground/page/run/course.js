// Places in a run, as numbers of steps from its start. Of a long run the page has only a part at a time.

/** @import { Trace } from "../types.js" */

/** A place past the end of any run. */
export const END = 1e9;

/**
 * The first place and the last that a part has.
 * @param {Trace} trace
 */
export function bounds({ earlier, steps }) {
  return { first: earlier.steps, last: earlier.steps + steps.length };
}

/**
 * The step that leads to a place, and the one that leaves it.
 * @param {Trace} trace
 * @param {number} place
 */
export function around({ earlier, steps }, place) {
  const at = place - earlier.steps;
  return { before: at > 0 ? steps.at(at - 1) : undefined, after: steps.at(at) };
}

/**
 * Whether no other part would show more of a place.
 * @param {Trace} trace
 * @param {number} place
 */
export function covers(trace, place) {
  const { first, last } = bounds(trace);
  return (place > first || first === 0) && (place < last || !trace.has_more);
}

/**
 * The nearest place, in a direction, where there is a choice or something to see, or where the part ends.
 * @param {Trace} trace
 * @param {number} from
 * @param {number} direction
 * @param {boolean} choicesOnly
 */
export function nextStop(trace, from, direction, choicesOnly) {
  for (let place = from + direction; ; place += direction) {
    const { before, after } = around(trace, place);
    if (!before || !after || after.moves > 1 || (!choicesOnly && !before.quiet)) return place;
  }
}

/**
 * All that a run has printed when it gets to a place.
 * @param {Trace} trace
 * @param {number} place
 */
export function printedBy({ earlier, steps }, place) {
  const events = steps.slice(0, place - earlier.steps).flatMap((own) => own.events);
  return earlier.output + events.map(({ output }) => output ?? "").join("");
}
