// What the server answers. `answers/kinds.rs` makes these.

export interface Problem {
  message: string;
  help?: string | null;
  from?: Place | null;
  to?: Place | null;
  dimensions?: string[];
  /** Whether the question went unanswered through no fault of its own, so that it is worth asking again. */
  transient?: boolean;
  /** False if a limit was reached before there was anything to show. */
  complete?: boolean;
  /** The syntax that the program does read in. */
  reads_as?: string | null;
  /** Asks again. The page adds it where that may help. */
  retry?: () => void;
}

export interface Place {
  line: number;
  column: number;
}
export interface Completeness {
  complete: boolean;
  stopped?: string;
}
export interface Point {
  point: string;
  about: string;
}
export interface Model {
  name: string;
  compared: boolean;
  emits: boolean;
  choices: Record<string, string>;
}
export interface Example {
  name: string;
  topic: string;
  syntax: string;
  about: string;
  text: string;
}

export interface Language {
  name: string;
  title: string;
  extensions: string[];
  real: boolean;
  /** The clock that it has unless another is chosen. */
  clock: string;
}

export interface Catalogue {
  syntaxes: Language[];
  models: Model[];
  dimensions: string[];
  space: { dimension: string; points: Point[] }[];
  examples: Example[];
}

export interface Line {
  mark: "kept" | "earlier" | "later" | "added" | "removed" | "gap";
  number: number | null;
  text: string;
  is_whole: boolean;
}
export interface Outcome {
  lines: Line[] | null;
  problem: Problem | null;
  output: string | null;
  ending: string;
  label: string;
  remark: string | null;
  kind: string;
}
export interface Outcomes {
  first: Outcome[];
  total: string;
  is_all: boolean;
  /** How many of the first are listed unless more are asked for. */
  usual: number;
  /** Whether a greater limit would list more. */
  has_more: boolean;
}
export interface Survey extends Completeness {
  on_time: Outcomes;
  late: Outcomes;
}
export interface Group extends Survey {
  models: string[];
}

export interface Comparison extends Completeness {
  groups: Group[];
  unsupported: (Problem & { model: string })[];
  /** For real code: how many outcomes it has, and whether it can hang or fail. */
  verdict: { text: string; grave: boolean }[] | null;
  notes: string[];
  remark?: Problem;
}

export interface Variation extends Survey {
  was_on_time: Outcomes | null;
  gained: Outcomes | null;
  lost: Outcomes | null;
  choices: Record<string, string>;
}

export interface Cause {
  choice: string;
  from: Point | null;
  to: Point | null;
  line: number | null;
}

export interface Why extends Completeness {
  model: string;
  against: string;
  equal: boolean | null;
  outcome: { only_in: string } | null;
  telling: Outcome | null;
  causes: Cause[];
  on_time: boolean;
  conclusion: string | null;
}

export interface Evidence {
  model: string;
  message: string;
  line: number | null;
  /** The library that the line is in, if it is not the program's. */
  file?: string;
  tasks: { message: string; line: number | null; file?: string }[];
  schedule: string | null;
  workers?: number;
}

export interface Finding {
  grave: boolean;
  models: string;
  runs: Evidence[];
}
export interface Findings extends Completeness {
  findings: Finding[];
  checked: string[];
}
export interface Code {
  file: string;
  program: string;
  source: string;
}

export interface Variable {
  name: string;
  value: string;
}
export interface Work {
  task: number | null;
  text: string;
}

export interface Configuration {
  time: number;
  store: Variable[];
  queue: Work[];
  timers: (Work & { when: string })[];
  /** These four are only Node.js's. */
  stack?: string[];
  next_ticks?: Work[];
  microtasks?: Work[];
  immediates?: Work[];
  threads: { thread: string; work: Work[] }[];
  tasks: { task: number; text: string; line: number | null; variables: Variable[] }[];
}

export interface Step {
  when: string;
  thread: string | null;
  task: number | null;
  line: number | null;
  text: string;
  quiet: boolean;
  moves: number;
  pick: number;
  rule: string;
  events: { kind: string; text: string; line: number | null; output?: string }[];
}

/** A run, or of a long one a part. */
export interface Trace extends Completeness {
  earlier: { steps: number; output: string };
  has_more: boolean;
  schedule: string;
  goes_on: boolean;
  outcome: Outcome | null;
  fault?: Place & { message: string };
  tasks: { name: string }[];
  configuration: Configuration;
  steps: (Step & { configuration: Configuration })[];
  rules: Record<string, string>;
  timeline: { svg: string; marks: number[]; lanes: number[] };
}

export interface Move extends Step, Completeness {
  schedule: string;
  reachable: Outcomes;
}
export interface Moves extends Completeness {
  moves: Move[];
  /** Whether the outcomes leave out the lines that are printed already. */
  only_to_come: boolean;
}

// What the page keeps.

/** Which run to show: the simplest with an outcome, the one that begins with some picks, or else the plainest. */
export interface Run {
  output?: string;
  ending?: string;
  schedule?: string;
  step?: number;
}

export interface Program {
  program: string;
  syntax: string;
}

export interface Draft extends Program {
  key: string;
  time: number;
}

export interface State extends Program, ViewState {
  /** Empty for the language's usual one. */
  clock: string;
  workers: string;
  view: string;
}

/** What each view has its own of. */
export interface ViewState {
  model: string;
  against: string;
  changes: Record<string, string>;
  run: Run;
  otherRun: Run;
  finding: string;
}

export interface View {
  title: string;
  element: HTMLElement;
  needsPseudocode?: boolean;
  needsNoProgram?: boolean;
  /** Brings it up to date with the state. */
  show(): void;
  /** Stops whatever it is waiting for. */
  hide(): void;
}
