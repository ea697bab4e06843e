// A progress bar with an ETA, from `stats()`.
import { setTimeout as delay } from 'node:timers/promises';
import { Pipeline } from '@millrace/core';
import { sampleEvents, sampleTopic } from './support/index.js';

const BAR_WIDTH = 30;

const { connection, topic, groupId } = await sampleTopic({ values: sampleEvents(20_000) });
const pipeline = new Pipeline({
  ...connection,
  topics: [topic],
  groupId,
  flush: { bytes: 64 * 1024 },
  // A slow destination, so that there is something to watch.
  sink: { write: () => delay(100) },
});

function draw(): void {
  const { records, lagRecords, recordsPerSecond } = pipeline.stats();
  if (records === 0) return;
  const done = records / (records + lagRecords);
  const bar = '#'.repeat(Math.round(done * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
  const eta = recordsPerSecond > 0 ? `${Math.ceil(lagRecords / recordsPerSecond)} s` : 'unknown';
  process.stdout.write(`\r[${bar}] ${Math.floor(done * 100)}%, ${records} records, ETA ${eta}  `);
}

const timer = setInterval(draw, 250);
try {
  await pipeline.run({ until: 'caught-up' });
} finally {
  clearInterval(timer);
}
draw();
console.log();
