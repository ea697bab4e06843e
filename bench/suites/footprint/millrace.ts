import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { Pipeline, type PipelineOptions } from '@millrace/core';
import { ObjectStorageSink, S3Store } from '@millrace/cos';
import { s3Client } from '../../../tools/servers/aws.js';
import type { EventTopic } from '../../fixtures/event-topic.js';
import type { Contender } from '../../harness/suite.js';

const MIB = 1024 * 1024;

export interface Input extends EventTopic {
  endpoint: string;
  /** Names the group and the bucket. */
  name: string;
  segmentBytes: number;
  seconds: number;
}

function archiver(
  input: Input,
  options: Partial<PipelineOptions> = {},
  isDown = () => false,
): Pipeline {
  const client = s3Client({ endpoint: input.endpoint });
  client.middlewareStack.add(
    (next) => (request) => {
      if (!isDown()) return next(request);
      return Promise.reject(
        Object.assign(new Error('The store is down.'), { code: 'ECONNREFUSED' }),
      );
    },
    { step: 'deserialize', priority: 'low' },
  );
  return new Pipeline({
    brokers: input.brokers,
    topics: [input.topic],
    groupId: input.name,
    sink: new ObjectStorageSink({ store: new S3Store({ bucket: input.name, client }) }),
    flush: { bytes: input.segmentBytes, intervalMs: 3_600_000 },
    maxBufferedBytes: 128 * MIB,
    ...options,
  });
}

function nextEvent(pipeline: Pipeline, event: 'assigned' | 'written'): Promise<unknown> {
  return new Promise((resolve) => pipeline.on(event, resolve));
}

export const backlog: Contender<Input> = async (input, measure) => {
  const pipeline = archiver(input);
  let shortSegments = 0;
  pipeline.on('written', ({ bytes, endOffset }) => {
    const isLast = endOffset >= Math.floor(input.records / input.partitions);
    if (bytes < input.segmentBytes && !isLast) shortSegments++;
  });
  const loopDelay = monitorEventLoopDelay({ resolution: 1 });
  loopDelay.enable();
  await measure(() => pipeline.run({ until: 'caught-up' }));
  loopDelay.disable();
  const metrics = { shortSegments, loopDelayP99Ms: loopDelay.percentile(99) / 1e6 };
  return { records: pipeline.stats().records, metrics };
};

export const outage: Contender<Input> = async (input, measure) => {
  let down = false;
  const pipeline = archiver(input, {}, () => down);
  const running = measure(() => pipeline.run({ until: 'caught-up' }));
  await nextEvent(pipeline, 'written');
  down = true;
  const rssMb = async (): Promise<number> =>
    delay(input.seconds * 500).then(() => process.memoryUsage.rss() / 1e6);
  const metrics = { rssHalfwayMb: await rssMb(), rssAtItsEndMb: await rssMb() };
  down = false;
  await running;
  return { records: pipeline.stats().records, metrics };
};

export const idle: Contender<Input> = async (input, measure) => {
  const pipeline = archiver(input, { from: 'latest' });
  const running = pipeline.run();
  await nextEvent(pipeline, 'assigned');
  await delay(3000);
  async function percentOfACore(seconds: number): Promise<number> {
    const before = process.cpuUsage();
    await measure(() => delay(seconds * 1000));
    const { user, system } = process.cpuUsage(before);
    return (user + system) / seconds / 1e4;
  }
  // At first V8 still compiles, and collects what the start has left.
  const metrics = {
    percentOfACoreAtFirst: await percentOfACore(input.seconds / 3),
    percentOfACoreAfter: await percentOfACore((input.seconds * 2) / 3),
  };
  await pipeline.close();
  await running;
  return { records: 0, isIdle: true, metrics };
};
