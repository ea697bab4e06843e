// `npm run chaos`: see docs/chaos.md.
import { parseArgs } from 'node:util';
import { reuseOrStartServers } from '../servers/start-servers.js';
import { audit, isClean } from './audit.js';
import { runChaos, type ChaosOutcome } from './chaos.js';
import { FAULTS } from './faults.js';
import type { SceneOptions } from './scene.js';
import { runSoak, type SoakOutcome } from './soak.js';
import { describeRecovery, describeSample, printChaos, printSoak } from './summary.js';
import type { Report } from './workload/plan.js';

const PER_RECORD = ['acknowledged', 'transaction', 'consumed', 'progress'];

const { values } = parseArgs({
  options: {
    faults: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    'max-minutes': { type: 'string' },
    only: { type: 'string', multiple: true },
    soak: { type: 'string' },
    sabotage: { type: 'boolean', default: false },
    verbose: { type: 'boolean', default: false },
  },
});

function wholeNumber(name: 'faults' | 'max-minutes' | 'seed' | 'soak'): number {
  if (/^\d+$/.test(values[name] ?? '')) return Number(values[name]);
  throw new Error(`--${name} takes a whole number.`);
}

function log(text: string): void {
  console.log(`${process.uptime().toFixed(1).padStart(7)} s  ${text}`);
}

function onReport(worker: string, report: Report): void {
  if (report.type === 'sample') log(describeSample(report));
  else if (values.verbose && !PER_RECORD.includes(report.type)) {
    log(`    ${worker} ${Object.values(report).join(' ')}`);
  }
}

async function chaos(options: SceneOptions): Promise<ChaosOutcome> {
  const kinds = FAULTS.filter(
    ({ kind }) => values.only?.some((part) => kind.includes(part)) ?? true,
  );
  if (kinds.length === 0) {
    throw new Error(`--only takes part of one of: ${FAULTS.map(({ kind }) => kind).join(', ')}.`);
  }
  const outcome = await runChaos({
    ...options,
    kinds,
    faults: wholeNumber('faults'),
    maxMinutes: values['max-minutes'] === undefined ? undefined : wholeNumber('max-minutes'),
    onRecovery: (recovery) => log(describeRecovery(recovery)),
  });
  printChaos(outcome);
  return outcome;
}

async function soak(options: SceneOptions): Promise<SoakOutcome> {
  const outcome = await runSoak({ ...options, minutes: wholeNumber('soak') });
  printSoak(outcome);
  return outcome;
}

// Exit handlers end the brokers and workers, and a signal alone would not run them.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const options = { seed: wholeNumber('seed'), sabotage: values.sabotage, onReport };
const servers = await reuseOrStartServers(['s3']);
try {
  const { evidence, counts, problems } = await (values.soak === undefined ? chaos : soak)(options);
  const verdicts = audit(evidence);
  console.table([counts]);
  console.table(verdicts);
  for (const problem of problems) console.log(problem);
  const passed = isClean(verdicts) && problems.length === 0;
  console.log(passed ? 'Nothing was lost or doubled.' : 'FAILED');
  process.exitCode = passed ? 0 : 1;
} finally {
  await servers.stop();
}
