// Shows the bits that a connector's config makes of some records. It connects to nothing.
//   npx tsx examples/preview-mapping.ts [my-connector.json [records.jsonl [topic]]]
import { readFile } from 'node:fs/promises';
import { MillraceError } from '@millrace/core';
import { parseConnectorConfig } from '@millrace/nsdb';
import { sampleEvents } from './support/index.js';

const [configFile, recordsFile, givenTopic] = process.argv.slice(2);
const { topics, mapping } = parseConnectorConfig(
  await readFile(configFile ?? new URL('connector/shop.properties', import.meta.url), 'utf8'),
);
const topic = givenTopic ?? topics[0] ?? '';
const records = recordsFile
  ? (await readFile(recordsFile, 'utf8'))
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
  : [...sampleEvents(4), { type: 'view', timestamp: 'yesterday' }].map((event) =>
      JSON.stringify(event),
    );

for (const record of records) {
  console.log(`\n${topic}: ${record}`);
  try {
    console.log(mapping.bits(topic, record));
  } catch (error) {
    if (!(error instanceof MillraceError)) throw error;
    console.log(`Rejected (${error.code}): ${error.message}`);
  }
}
