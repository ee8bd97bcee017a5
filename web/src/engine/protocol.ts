// What the page may ask of the library. `web/engine` has the same requests and replies.

export interface Tour {
  family: "tour";
  size: string;
  moves: string;
  closed: boolean;
  /** The cells of 1, 2, 3 and so on, like `r1c1,r1c4`. */
  path: string;
}

export interface Sudoku {
  family: "sudoku";
  text: string;
}

export interface Queens {
  family: "queens";
  side: string;
  queens: string;
  blocks: string;
  distinct: boolean;
}

export interface Pack {
  family: "pack";
  text: string;
  leave: string;
  distinct: boolean;
}

export type Puzzle = Tour | Sudoku | Queens | Pack;

/** A document that the library drew, with all text in it escaped. */
export type Svg = string;

/** The cells that can be clicked, in reading order. */
export interface Grid {
  columns: number;
  contents: string[];
  /** Those where the next move may go. */
  targets: number[];
}

export interface View {
  picture: Svg;
  note: string;
  grid: Grid | null;
}

export interface Illustrated {
  picture: Svg;
  text: string;
}

export interface BuiltIn {
  name: string;
  summary: string;
  text: string;
}

export interface Question {
  puzzle: Puzzle;
  /** For each worker. */
  mebibytes: number;
}

export interface Plan {
  scheme: string;
  units: number;
  rows: number[][];
}

/** The units from `from` to before `to`, and their subtotal. */
export interface Batch {
  from: number;
  to: number;
  sum: string[];
}

export interface Frame {
  picture: Svg;
  note: string;
  step: number;
  counters: [name: string, reading: string][];
  isEnd: boolean;
}

/** By verb: the request, and its reply. */
export interface Verbs {
  view: [{ puzzle: Puzzle }, View];
  solve: [{ puzzle: Puzzle; seed: number }, { picture: Svg | null; reason: string | null }];
  estimate: [
    { puzzle: Tour; seed: number; seconds: number },
    { text: string; isSettled: boolean } | null,
  ];
  enter: [{ puzzle: Sudoku; cell: number; value: number }, string];
  judge: [
    { puzzle: Sudoku },
    { verdict: "unique" | "several" | "none"; detail: string; picture: Svg },
  ];
  hint: [{ puzzle: Sudoku }, Illustrated];
  explain: [{ puzzle: Sudoku }, Illustrated[]];
  generate: [{ grade: string; seed: number }, string];
  builtIns: [object, BuiltIn[]];
  browse: [
    { puzzle: Pack; first: number },
    { pictures: Svg[]; isLast: boolean; reason: string | null },
  ];
  plan: [Question, { plan: Plan } | { count: string } | { seconds: number }];
  countBatch: [{ question: Question; plan: Plan; from: number; to: number }, Batch];
  total: [{ question: Question; plan: Plan; batches: Batch[] }, string];
  watch: [{ puzzle: Puzzle; algorithm: string; all: boolean; seed: number }, Frame];
  move: [{ steps: number }, Frame];
}

export type Place = [line: number, column: number];

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
}

/** A bare number is the fraction of a request that is done. */
export type FromWorker =
  | number
  | { reply: unknown }
  | { fault: { message: string; place: Place | null } }
  | { crash: string };
