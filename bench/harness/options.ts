import { parseArgs } from 'node:util';

export const USAGE = `Usage: npm run bench -- [suite...] [options]
  --scale <x>         Multiplies the size of every job (default 1)
  --runs <n>          Turns per contender; the median counts (default 3)
  --only <text>       Only the jobs whose name contains this
  --contender <text>  Only the contenders whose name contains this
  --node <path>       The Node that contenders run under (default: this one)
  --profile           Runs only Millrace, once, and shows where its time goes`;

export interface Options {
  suites: string[];
  scale: number;
  runs: number;
  only: string;
  contender: string;
  node: string;
  profile: boolean;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      scale: { type: 'string', default: '1' },
      runs: { type: 'string' },
      only: { type: 'string', default: '' },
      contender: { type: 'string', default: '' },
      node: { type: 'string', default: process.execPath },
      profile: { type: 'boolean', default: false },
      help: { type: 'boolean', default: false },
    },
  });
  const scale = Number(values.scale);
  const runs = Number(values.runs ?? (values.profile ? 1 : 3));
  if (!(Number.isFinite(scale) && scale > 0)) throw new Error('--scale takes a number above 0.');
  if (!(Number.isInteger(runs) && runs > 0))
    throw new Error('--runs takes a whole number above 0.');
  return { ...values, suites: positionals, scale, runs };
}
