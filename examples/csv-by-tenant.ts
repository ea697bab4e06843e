// An encoder and a partitioner of your own: CSV files that are safe to open, in a folder per tenant.
import { JsonReader, Pipeline, type Encoder, type Partitioner } from '@millrace/core';
import { hiveFolder, MemoryStore, ObjectStorageSink } from '@millrace/cos';
import { sampleEvents, sampleTopic } from './support/index.js';

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
function textCell(text: string): string {
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

function csv(columns: string[]): Encoder {
  const json = new JsonReader(columns);
  const cell = (_: string, field: number): string => {
    const kind = json.kind(field);
    if (kind === 'missing' || kind === 'null') return '';
    if (kind === 'number' || kind === 'boolean') return json.text(field);
    return textCell(kind === 'string' ? json.string(field) : json.text(field));
  };
  return {
    extension: '.csv',
    contentType: 'text/csv',
    open(context) {
      const rows = [columns.map(textCell).join()];
      return {
        write(batch) {
          for (let i = 0; i < batch.length; i++) {
            const value = batch.valueAt(i);
            if (value && json.read(value)) rows.push(columns.map(cell).join());
            else context.reject(batch, i, 'its value is not JSON');
          }
        },
        // The byte order mark tells Excel that this is UTF-8.
        end: () => Buffer.from(`\ufeff${rows.join('\r\n')}\r\n`),
      };
    },
  };
}

/** Unlike `byJsonField('tenant')`, it ignores letter case and insists on a tenant. */
function byTenant(): Partitioner {
  const json = new JsonReader(['tenant']);
  return {
    folder(batch, index, context) {
      const value = batch.valueAt(index);
      if (value && json.read(value) && json.kind(0) === 'string') {
        return hiveFolder('tenant', json.string(0).toLowerCase());
      }
      context.reject(batch, index, 'it names no tenant');
      return undefined;
    },
  };
}

const awkward = [{ id: 6, tenant: 'North', userId: '=1+1', amount: -5 }, { id: 7 }];
const values = [...sampleEvents(6), ...awkward];
const { connection, topic, groupId } = await sampleTopic({ partitions: 1, values });

const store = new MemoryStore();
const encoder = csv(['id', 'timestamp', 'userId', 'amount']);
const sink = new ObjectStorageSink({ store, partitioner: byTenant(), encoder });
await new Pipeline({ ...connection, topics: [topic], groupId, sink }).run({ until: 'caught-up' });

for (const key of [...store.keys('tenant='), ...store.keys('_rejected/')]) {
  console.log(`${key}\n${store.text(key)}`);
}
