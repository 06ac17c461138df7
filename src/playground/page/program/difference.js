// Where two texts, or two lists, differ.

/**
 * How many items they share at the start and at the end, and how many of each lie between.
 * @param {string | string[]} before
 * @param {string | string[]} after
 */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before.at(head) === after.at(head)) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail, removed: before.length - head - tail, added: after.length - head - tail };
}

/**
 * Whether most of a text has gone at once, so that what is left is another program.
 * @param {string} before
 * @param {string} after
 */
export function isRewrite(before, after) {
  return difference(before, after).removed > Math.max(1, before.length / 2);
}
