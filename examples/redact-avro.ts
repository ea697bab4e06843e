// Decodes Avro records in `transform`, and removes what must not reach the archive.
import { Pipeline } from '@millrace/core';
import { MemoryStore, ObjectStorageSink } from '@millrace/cos';
import avro from 'avsc';
import { sampleTopic } from './support/index.js';

interface Signup {
  id: number;
  email: string;
  plan: string;
}

const signup = avro.Type.forSchema({
  type: 'record',
  name: 'Signup',
  fields: [
    { name: 'id', type: 'int' },
    { name: 'email', type: 'string' },
    { name: 'plan', type: 'string' },
  ],
});

const values = ['free', 'test', 'team'].map((plan, id) =>
  signup.toBuffer({ id, email: `user-${id}@example.com`, plan }),
);
const { connection, topic, groupId } = await sampleTopic({ name: 'signups', values });
const store = new MemoryStore();

await new Pipeline({
  ...connection,
  topics: [topic],
  groupId,
  // If this throws, the run stops: the record never reaches the archive's own _rejected/ folder.
  transform({ value }) {
    if (!value) return null;
    const { id, email, plan } = signup.fromBuffer(value) as Signup;
    if (plan === 'test') return null;
    const emailDomain = email.split('@')[1];
    return { key: null, headers: [], value: JSON.stringify({ id, emailDomain, plan }) };
  },
  sink: new ObjectStorageSink({ store }),
}).run({ until: 'caught-up' });

for (const key of store.keys('part-')) process.stdout.write(store.text(key) ?? '');
