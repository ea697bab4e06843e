// Reads events and writes one invoice for each purchase, exactly once, although one attempt fails.
import { isRetriable, PscConsumer, PscProducer, serdes } from '@millrace/core';
import { sampleEvents, sampleTopic, type SampleEvent } from './support/index.js';

const events = sampleEvents(100);
const { connection, topic, groupId } = await sampleTopic({ values: events });
const { topic: invoices } = await sampleTopic({ name: 'invoices', values: [] });

const valueDeserializer = serdes.json<SampleEvent>();
const consumer = new PscConsumer({ ...connection, groupId, autoCommit: false, valueDeserializer });
const producer = new PscProducer({ ...connection, valueSerializer: serdes.json() });
await consumer.subscribe([topic]);

for (let done = 0, outages = 1; done < events.length;) {
  const messages = await consumer.poll(500, 20);
  if (messages.length === 0) continue;
  const purchases = messages.flatMap(({ value }) => (value?.type === 'purchase' ? [value] : []));
  try {
    await producer.transaction(
      async (tx) => {
        await tx.sendBatch(
          purchases.map(({ id, userId, amount }) => ({
            topic: invoices,
            key: userId,
            value: { id, amount },
          })),
        );
        if (purchases.length > 0 && outages-- > 0)
          throw Object.assign(new Error('The tax service is away.'), { retriable: true });
      },
      // The offsets of this poll are committed with the invoices, or neither is.
      { consumer },
    );
    done += messages.length;
  } catch (error) {
    if (!isRetriable(error)) throw error;
    console.log(`Aborted ${purchases.length} invoices. The consumer reads their events again.`);
  }
}

const reader = new PscConsumer({ ...connection, groupId: `${groupId}-check` });
await reader.subscribe([invoices]);
const expected = events.filter(({ type }) => type === 'purchase').length;
const stored: string[] = [];
while (stored.length < expected || (await reader.lag()).some(({ lagRecords }) => lagRecords > 0)) {
  stored.push(...(await reader.poll(50)).map(({ value }) => String(value)));
}
console.log(`${expected} purchases, ${stored.length} invoices, ${new Set(stored).size} distinct.`);

await Promise.all([consumer.close(), producer.close(), reader.close()]);
