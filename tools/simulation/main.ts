import { parseArgs } from 'node:util';
import { SAFEGUARDS } from './sabotage.js';
import { failed, World } from './world.js';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '1000' },
    from: { type: 'string', default: '0' },
    without: { type: 'string' },
  },
});
const without = SAFEGUARDS.find((name) => name === values.without);
if (values.without && !without) throw new Error(`--without takes one of: ${SAFEGUARDS.join(', ')}`);

const total = { seeds: 0, failed: 0, faults: 0, records: 0, lost: 0, doubled: 0 };
for (let seed = Number(values.from); total.seeds < Number(values.seeds); seed++) {
  const outcome = await new World(seed, without).runThenHeal();
  const { records, lost, doubled, problems, faults } = outcome;
  total.seeds++;
  total.records += records;
  total.lost += lost.length;
  total.doubled += doubled.length;
  for (const count of faults.values()) total.faults += count;
  if (!failed(outcome)) continue;
  total.failed++;
  const summary = [`${lost.length} lost`, `${doubled.length} doubled`, ...new Set(problems)];
  console.log(`Replay with --seeds 1 --from ${seed}: ${summary.join('; ')}`);
}
console.table([total]);
process.exitCode = total.failed > 0 ? 1 : 0;
