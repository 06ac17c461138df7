// What is wrong with the program: listed under the editor, and flagged on its lines.

import { byId, fill, h, prose } from "../dom.js";
import { readAs } from "../program/changes.js";
import { languageOf } from "../program/languages.js";
import { restart, turnTo } from "../state.js";
import { input, showFlags } from "./sheet.js";
import { goToLine } from "./typing.js";

/** @import { Comparison, Findings, Place, Problem } from "../types.js" */
/**
 * @typedef {object} Remark
 * @property {boolean} isGrave
 * @property {number | null} line
 * @property {string} message
 * @property {Place | null} [from]
 * @property {Place | null} [to]
 * @property {string | null} [help] what to write
 * @property {string} [scope] when it applies
 * @property {{line: number | null, message: string}[]} [parts] other places that it is about
 * @property {{label: string, act: () => void}} [offer]
 */

const list = byId("remarks", HTMLElement);

/**
 * @param {Problem} problem
 * @returns {Remark}
 */
export function fromProblem({ message, help, from, to, reads_as: syntax }) {
  const offer = syntax ? { label: `Read it as ${languageOf(syntax).title}`, act: () => readAs(syntax) } : undefined;
  return { isGrave: true, line: from?.line ?? null, message, help, from, to, offer };
}

/**
 * The mistakes that runs come upon, each with its runtimes unless that is all of them.
 * @param {Comparison} comparison
 */
export function faultsIn({ groups }) {
  const faults = groups.flatMap(({ models, on_time: onTime, late }) =>
    [...onTime.first, ...late.first].flatMap(({ problem }) => (problem ? [{ problem, models }] : [])),
  );
  const everyModel = groups.flatMap(({ models }) => models);
  return [...Map.groupBy(faults, ({ problem }) => JSON.stringify(problem)).values()].map((alike) => {
    const models = [...new Set(alike.flatMap((own) => own.models))];
    return { ...fromProblem(alike[0].problem), scope: models.length < everyModel.length ? models.join(", ") : "" };
  });
}

/**
 * @param {Findings} found
 * @returns {Remark[]}
 */
export function fromFindings({ findings }) {
  return findings.map(({ grave, models, runs: [{ message, line, file, tasks }] }, index) => {
    const act = () => {
      turnTo("findings");
      restart({ finding: String(index) });
      byId("results", HTMLElement).scrollIntoView({ block: "nearest" });
    };
    const parts = grave ? tasks.filter((task) => !task.file) : [];
    return {
      isGrave: grave,
      line: file ? null : line,
      message,
      scope: models,
      parts,
      offer: { label: "See how", act },
    };
  });
}

/** @param {Remark[]} all of two that say the same at one line, the first counts */
export function showRemarks(all) {
  const repeats = (/** @type {Remark} */ own, /** @type {number} */ index) =>
    all.slice(0, index).some(({ line, message }) => line === own.line && own.message.startsWith(message));
  const remarks = all.filter((own, index) => !repeats(own, index));
  const flags = remarks.flatMap((own) => [
    own,
    ...(own.parts ?? []).map(({ line }) => ({ line, isGrave: own.isGrave })),
  ]);
  showFlags(flags.flatMap(({ line, ...rest }) => (line ? [{ line, ...rest }] : [])));
  fill(list, ...remarks.map(entry));
  input.ariaInvalid = String(remarks.some(({ from, isGrave }) => from && isGrave));
}

/** @param {Remark} remark */
function entry({ isGrave, line, message, help, scope, parts = [], offer }) {
  const place = (/** @type {number | null} */ own) =>
    own === null ? h("span", "") : h("button", { className: "link", onclick: () => goToLine(own) }, `Line ${own}`);
  const detail = (/** @type {string} */ text) => h("p", "muted", ...prose(text));
  const action = offer && h("button", { className: "link offer", onclick: offer.act }, offer.label);
  return h(
    "div",
    `remark pairs ${isGrave ? "grave" : ""}`,
    place(line),
    h(
      "div",
      "",
      h(
        "p",
        "",
        h("strong", isGrave ? "bad" : "", ...prose(message)),
        " ",
        scope && h("span", "label", scope),
        " ",
        action,
      ),
      help && detail(help),
    ),
    ...parts.flatMap((part) => [place(part.line), detail(part.message)]),
  );
}
