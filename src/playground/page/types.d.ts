// What the server answers. `answers.rs` makes these.

export interface Problem {
  message: string;
  help?: string | null;
  from?: Place | null;
  to?: Place | null;
  dimensions?: string[];
  /** Whether the question went unanswered through no fault of its own, so that it is worth asking again. */
  transient?: boolean;
}

export interface Place {
  line: number;
  column: number;
}
export interface Completeness {
  complete: boolean;
  stopped?: "time" | "memory" | "size" | "interrupted";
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

export interface Catalogue {
  models: Model[];
  dimensions: string[];
  space: { dimension: string; points: Point[] }[];
  examples: Example[];
}

export interface Outcome {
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
  /** Whether the gravest finding is a hang or a fault, or null if there is none. */
  grave: boolean | null;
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
  tasks: { message: string; line: number | null }[];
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
  timers: (Work & { due: number })[];
  threads: { thread: string; work: Work[] }[];
  tasks: { task: number; text: string; line: number | null; variables: Variable[] }[];
}

export interface Step {
  time: number;
  thread: string | null;
  task: number | null;
  line: number | null;
  text: string;
  quiet: boolean;
  moves: number;
  pick: number;
  rule: string;
  events: { output?: string }[];
}

export interface Trace {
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
}

// What the page keeps.

/** Which run to show: the simplest with an outcome, the one that begins with some picks, or else the plainest. */
export interface Run {
  output?: string;
  ending?: string;
  schedule?: string;
  step?: number;
}

export interface State {
  program: string;
  syntax: string;
  clock: string;
  workers: string;
  view: string;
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
  /** Brings it up to date with the state. */
  show(): void;
  /** Stops whatever it is waiting for. */
  hide(): void;
}
