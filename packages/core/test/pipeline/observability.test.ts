import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { numbered, outage, recordingSink, setUp } from './support.js';

test('events reach pino and the diagnostics channel, and a broken listener stops nothing', async () => {
  const { transport, start, clock } = setUp();
  transport.produce('t', ['a']);
  const lines = [];
  const published = [];
  const logger = pino({ level: 'info' }, { write: (line) => lines.push(JSON.parse(line)) });
  const subscriber = ({ event }) => published.push(event);
  subscribe('millrace.pipeline', subscriber);
  const sink = recordingSink({
    before: async (_, { attempt }) => attempt === 1 && Promise.reject(outage()),
  });
  const { pipeline } = start({ sink, logger });
  pipeline.on('written', () => Promise.reject(new Error('broken listener')));
  await clock.advance(2000);
  unsubscribe('millrace.pipeline', subscriber);
  expect(published).toEqual(['assigned', 'retry', 'written']);
  expect(lines.map(({ level, err }) => [level, err?.message])).toEqual([
    [30, undefined],
    [40, 'down'],
    [50, 'broken listener'],
  ]);
  expect(pipeline.stats().health).toBe('healthy');
});

test("OpenTelemetry's own SDK collects the metrics", async () => {
  class Reader extends MetricReader {
    onShutdown = async () => undefined;
    onForceFlush = async () => undefined;
  }
  const reader = new Reader();
  const meter = new MeterProvider({ readers: [reader] }).getMeter('test');
  const { transport, start, clock } = setUp();
  transport.produce('t', numbered(7));
  start({ sink: recordingSink(), meter });
  await clock.advance(2000);
  transport.produce('t', numbered(2));
  await clock.advance(500);
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const values = Object.fromEntries(metrics.map((m) => [m.descriptor.name, m.dataPoints[0].value]));
  expect(values).toMatchObject({
    'millrace.pipeline.records': 7,
    'millrace.pipeline.lag.records': 2,
    'millrace.pipeline.lag.seconds': 0.5,
    'millrace.pipeline.healthy': 1,
  });
});
