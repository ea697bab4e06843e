import { InfluxDB, Point, type WriteApi } from '@influxdata/influxdb-client';
import type { NestedEvent, ShopEvent } from '../../fixtures/events.js';
import { kafkaOf } from '../../fixtures/kafkajs.js';
import type { Contender } from '../../harness/suite.js';
import { MEASUREMENT, NAMESPACE, type Input } from './input.js';

/** It does nothing to keep points with equal tags and time apart, which Millrace does. */
function namedPoint(event: ShopEvent): Point {
  return new Point(MEASUREMENT)
    .tag('namespace', NAMESPACE)
    .tag('type', event.type)
    .tag('country', event.country)
    .floatField('value', event.amount)
    .stringField('user', event.user)
    .floatField('quantity', event.quantity)
    .timestamp(Date.parse(event.timestamp));
}

function fullPoint(event: ShopEvent): Point {
  return namedPoint(event)
    .floatField('id', event.id)
    .booleanField('mobile', event.mobile)
    .stringField('note', event.note);
}

function nestedPoint({ type, user, timestamp }: NestedEvent): Point {
  return new Point(MEASUREMENT)
    .tag('namespace', NAMESPACE)
    .tag('type', type)
    .tag('country', user.country)
    .floatField('value', user.id)
    .booleanField('mobile', user.device.mobile)
    .timestamp(Date.parse(timestamp));
}

function loop(toPoint: (event: never) => Point): Contender<Input> {
  return async (input, measure) => {
    const influx = new InfluxDB({ url: input.url, timeout: 60_000 });
    const writers = Array.from({ length: input.partitions }, () =>
      influx.getWriteApi('', input.db, 'ms', {
        // A batch is flushed by hand, before its offsets are committed.
        batchSize: 100_000,
        flushInterval: 0,
        // By default it spends CPU on gzip.
        gzipThreshold: Number.MAX_SAFE_INTEGER,
      }),
    );
    // InfluxDB 1.6 has only the v1 endpoint.
    for (const writer of writers) writer.path = `/write?db=${input.db}&precision=ms`;
    const consumer = kafkaOf(input).consumer({ groupId: input.groupId, maxWaitTimeInMs: 100 });

    let records = 0;
    let finish = (): void => undefined;
    const finished = new Promise<void>((resolve, reject) => {
      finish = resolve;
      consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
    });
    await measure(async () => {
      await consumer.connect();
      await consumer.subscribe({ topics: [input.topic], fromBeginning: true });
      await consumer.run({
        partitionsConsumedConcurrently: input.partitions,
        async eachBatch({ batch }) {
          const writer = writers[batch.partition] as WriteApi;
          for (const { value } of batch.messages) {
            writer.writePoint(toPoint(JSON.parse(String(value)) as never));
          }
          await writer.flush();
          records += batch.messages.length;
          if (records >= input.records) finish();
        },
      });
      await finished;
    });
    await consumer.disconnect();
    await Promise.all(writers.map((writer) => writer.close()));
    return { records };
  };
}

export const namedFields = loop(namedPoint);
export const nestedFields = loop(nestedPoint);
export const allFields = loop(fullPoint);
