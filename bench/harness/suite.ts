// What a benchmark suite declares. Suites live in bench/suites/<name>/suite.ts.
import type { ServerName } from '../../tools/servers/start-servers.js';

export interface Suite {
  /** The local servers that it needs. Default: Kafka. */
  servers?: ServerName[];
  jobs: Job[];
}

export interface JobContext {
  /** Multiplies the size of the work; 1 in a default run. */
  scale: number;
  /** Runs when the job, or in `beforeTurn` the turn, ends; last in, first out. */
  defer(cleanUp: () => unknown): void;
}

/** Inputs and outputs cross between processes, so they must survive JSON. */
export interface Job<Input = unknown, TurnInput = Input> {
  name: string;
  targets?: Target[];
  setup(context: JobContext): Input | Promise<Input>;
  /** Gives each turn what it must not share: a group, a bucket, a queue. */
  beforeTurn?(input: Input, context: JobContext): TurnInput | Promise<TurnInput>;
  /** Reads what a turn left behind. Default: the output that the contender reported. */
  readOutput?(input: TurnInput, report: Report): unknown;
  /** Throws if an output is wrong. Default: all outputs and record counts must be equal. */
  check?(outputs: TurnOutput[], input: Input): unknown;
  contenders: (ModuleContender | CommandContender<TurnInput>)[];
}

export interface Target {
  /** Records a second, records per CPU-second, or an extra metric of which less is better. */
  metric: 'wall' | 'cpu' | (string & {});
  /** How many times better than the rival ours should be. */
  ratio: number;
  /** A rival's name. Default: the best rival. */
  against?: string;
}

interface NamedContender {
  name: string;
  ours?: boolean;
  /** Why it cannot run here, if it cannot. */
  skip?: string;
}

export interface ModuleContender extends NamedContender {
  /** A TypeScript file that exports a `Contender`. */
  module: URL;
  /** Default: the default export. */
  export?: string;
  minNodeVersion?: number;
  nodeOptions?: string[];
}

export interface CommandContender<Input = unknown> extends NamedContender {
  /** A program and its arguments. It times itself, and prints a `Report` as its last line. */
  command(input: Input): string[] | Promise<string[]>;
}

/** Does the job once, in a process of its own. Only what it passes to `measure` is timed. */
export type Contender<Input> = (input: Input, measure: Measure) => Promise<Outcome>;

export type Measure = <Result>(work: () => Result | Promise<Result>) => Promise<Result>;

export interface Outcome {
  records: number;
  /** The job is to wait, so it may have no records. */
  isIdle?: boolean;
  /** A digest of the work done, to compare with the other contenders'. */
  output?: unknown;
  metrics?: Record<string, number>;
}

export interface Report extends Outcome {
  wallMs: number;
  cpuMs: number;
  peakRssBytes?: number;
}

export interface TurnOutput {
  contender: string;
  records: number;
  output: unknown;
}

export function defineSuite(suite: Suite): Suite {
  return suite;
}

export function defineJob<Input, TurnInput = Input>(job: Job<Input, TurnInput>): Job {
  return job;
}
