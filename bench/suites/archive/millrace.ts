import { Pipeline, type Transform } from '@millrace/core';
import * as cos from '@millrace/cos';
import type { Contender } from '../../harness/suite.js';
import { inStages, OBJECT_BYTES, type ArchiveInput, type RestoreInput } from './input.js';

export function archive(
  layout: Partial<cos.ObjectStorageSinkOptions>,
  transform?: Transform,
): Contender<ArchiveInput> {
  return (input, measure) =>
    inStages(input, measure, async (stage, client, timed) => {
      const { brokers, ssl, topic } = input[stage];
      const store = new cos.S3Store({ bucket: input.bucket, client });
      const pipeline = new Pipeline({
        brokers,
        ssl,
        transform,
        topics: [topic],
        groupId: `${input.groupId}-${stage}`,
        flush: { bytes: OBJECT_BYTES },
        sink: new cos.ObjectStorageSink({ store, prefix: stage, ...layout }),
      });
      await timed(() => pipeline.run({ until: 'caught-up' }));
      return pipeline.stats().records;
    });
}

export const lines = archive({});
export const byDate = archive({ partitioner: cos.byJsonDate('timestamp') });
export const envelope = archive({ encoder: cos.envelope() });
export const gzip = archive({ encoder: cos.gzip(cos.lines()) });
export const parquet = archive({
  encoder: cos.parquet({
    schema: {
      id: 'int64',
      timestamp: 'timestamp_ms',
      type: 'string',
      country: 'string',
      user: 'string',
      amount: 'double',
      quantity: 'int32',
      mobile: 'boolean',
      note: 'string',
    },
  }),
});

export const restore: Contender<RestoreInput> = (input, measure) =>
  inStages(input, measure, async (stage, client, timed) => {
    const { brokers, topic } = input[stage];
    const store = new cos.S3Store({ bucket: input.bucket, client });
    const to = { brokers, topic: input.targets[stage] };
    return (await timed(() => cos.restore({ store, prefix: stage, topic, to }))).records;
  });
