import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import {
  checkSink,
  makeSegment,
  makeWriteContext,
  MemoryTransport,
  Pipeline,
  PscProducer,
} from '@millrace/core';
import { aes, binBase64, packed, plain, SqsSink } from '@millrace/sqs';
import { events, formats, key, withCode } from './support/formats.js';
import { ScriptedQueue, sdkError, sizeOf } from './support/scripted-queue.js';

const BUSY = { Code: 'InternalError', SenderFault: false };

function setUp({ fifo = false, maxBytes, queue = new ScriptedQueue(maxBytes), ...options } = {}) {
  const sink = new SqsSink({ client: queue, queueName: fifo ? 'q.fifo' : 'q', ...options });
  const context = makeWriteContext();
  const write = (records, fields) => sink.write(makeSegment(records, fields), context);
  return { queue, sink, context, write };
}

const offsetsOf = (records) => records.map(({ offset }) => offset);
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const upTo = (count) => [...Array(count).keys()];
const keyed = (count, keys) => events(count).map((value, i) => ({ key: `key ${i % keys}`, value }));

describe('batches', () => {
  test('hold ten entries, with several in flight', async () => {
    const { queue, sink, write } = setUp({ maxInFlight: 3 });
    await write([...events(95), null]);
    expect(queue.calls.map((call) => call.length)).toEqual([...Array(9).fill(10), 5]);
    expect(queue.mostInFlight).toBe(3);
    expect(queue.messages[0].MessageGroupId).toBeUndefined();
    expect(sink.stats()).toMatchObject({ records: 95, tombstones: 1, billedRequests: 10 });
  });

  test('stay within the byte limit', async () => {
    const { queue, write } = setUp();
    await write(Array(5).fill('河'.repeat(120_000)));
    expect(queue.calls.map((call) => call.length)).toEqual([2, 2, 1]);
  });

  test('are shared by partitions', async () => {
    const { queue, write } = setUp({ fifo: true });
    await Promise.all(upTo(10).map((partition) => write(events(3), { partition })));
    expect(queue.calls.map((call) => call.length)).toEqual([10, 10, 10]);
  });

  test.each(Object.entries(formats))('of %s fit a queue of 1 KiB', async (_, format) => {
    const { queue, write } = setUp({ maxBytes: 1024, format, attributes: { team: 'blå' } });
    await write(events(300).map((value, i) => ({ value, offset: 10 ** 12 + 3 * i })));
    expect((await queue.records({ key })).map(({ value }) => String(value)).sort()).toEqual(
      events(300).sort(),
    );
  });

  test('packed fills a billing unit, attributes included, and carries tombstones', async () => {
    const { queue, sink, write } = setUp({ format: packed({ key }) });
    await write([null, ...events(30_000)]);
    const sizes = queue.messages.map(sizeOf);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(65_536);
    expect(Math.min(...sizes.slice(0, -1))).toBeGreaterThan(65_000);
    expect((await queue.records({ key }))[0]).toMatchObject({ offset: 0, value: null });
    expect(sink.stats()).toMatchObject({ records: 30_001, tombstones: 0 });
  });

  test('a segment of tombstones sends nothing', async () => {
    const { queue, sink, write } = setUp({ format: binBase64() });
    await write([null, null]);
    expect([queue.calls, sink.stats().tombstones]).toEqual([[], 2]);
  });

  test('plain marks what it had to encode', async () => {
    const { queue, write } = setUp();
    await write(['text', '\0']);
    expect(queue.messages.map((m) => [m.Body, m.MessageAttributes.MillraceEncoding])).toEqual([
      ['text', undefined],
      ['millrace:base64:AA==', { DataType: 'String', StringValue: 'base64' }],
    ]);
  });
});

describe('failures', () => {
  test('only failed entries are sent again', async () => {
    const { queue, write } = setUp();
    const failing = new Set(['b', 'd']);
    queue.failEntry = ({ MessageBody }) => failing.delete(MessageBody) && BUSY;
    await write(['a', 'b', 'c', 'd']);
    expect(
      queue.calls
        .flat()
        .map(({ MessageBody }) => MessageBody)
        .join(''),
    ).toMatch(/^abcd(bd|db)$/);
  });

  test('an entry that keeps failing is an outage, and one that is refused is not', async () => {
    const { queue, write } = setUp();
    queue.failEntry = () => ({ Code: 'KmsThrottled', SenderFault: true });
    await expect(write(['a'])).rejects.toMatchObject({ code: 'SQS_UNAVAILABLE', retriable: true });
    queue.failEntry = () => ({ Code: 'InvalidParameterValue', SenderFault: true });
    await expect(write(['a'], { startOffset: 41 })).rejects.toMatchObject({
      code: 'SQS_REQUEST_REFUSED',
      retriable: false,
      message: expect.stringMatching(/test:0:41: InvalidParameterValue/),
    });
  });

  test.each([false, true])('a pipeline retries without repeats (fifo: %s)', async (fifo) => {
    const transport = new MemoryTransport();
    transport.createTopic('t', { partitions: 1 });
    const producer = new PscProducer({ transport });
    await producer.sendBatch(keyed(200, 20).map((record) => ({ topic: 't', ...record })));
    await producer.close();

    const { queue, sink } = setUp({ fifo });
    queue.beforeCall = () => {
      // As after an outage of over five minutes.
      queue.seenIds.clear();
      if ([4, 9, 22].includes(queue.calls.length)) throw sdkError('ServiceUnavailable', 503);
    };
    await new Pipeline({ transport, topics: ['t'], groupId: 'g', sink }).run({
      until: 'caught-up',
    });
    expect(queue.calls.length).toBeGreaterThan(22);
    expect(ascending(offsetsOf(await queue.records()))).toEqual(upTo(200));
  });

  test('a failed write waits for its calls in flight', async () => {
    const { queue, write } = setUp();
    let release;
    queue.beforeCall = () => {
      if (queue.calls.length === 1) return new Promise((resolve) => (release = resolve));
      throw sdkError('RequestThrottled', 400);
    };
    const settled = vi.fn();
    const writing = write(events(20)).catch(settled);
    await vi.waitFor(() => expect(queue.calls).toHaveLength(2));
    await setImmediate();
    expect(settled).not.toHaveBeenCalled();
    release();
    await writing;
    expect(settled).toHaveBeenCalledWith(expect.objectContaining({ retriable: true }));
  });

  test('an abort stops the sending', async () => {
    const { queue, sink } = setUp({ maxInFlight: 1 });
    const stop = new AbortController();
    queue.beforeCall = () => stop.abort(new Error('lost'));
    const writing = sink.write(makeSegment(events(50)), makeWriteContext(stop.signal));
    await expect(writing).rejects.toThrow('lost');
    await setImmediate();
    expect(queue.calls).toHaveLength(1);
  });
});

describe('FIFO', () => {
  const faults = fc.array(
    fc.constantFrom('ok', 'ok', 'ok', 'entry', 'down', 'lost reply', 'slow'),
    {
      maxLength: 25,
      size: 'max',
    },
  );

  test.each([
    ['key', {}, ({ offset }) => offset % 7],
    ['partition', { orderBy: 'partition' }, () => 0],
    ['partition when packed', { format: packed({ sizeKb: 1 }) }, () => 0],
  ])('order holds per %s through any faults', async (_, options, groupOf) => {
    const count = options.format ? 600 : 60;
    const property = fc.asyncProperty(faults, async (plan) => {
      const { queue, write } = setUp({ fifo: true, ...options });
      const faultOf = (entries) => plan[queue.calls.indexOf(entries)];
      queue.beforeCall = async (entries) => {
        if (faultOf(entries) === 'slow') await setImmediate();
        if (faultOf(entries) === 'down') throw sdkError('InternalError', 500);
      };
      queue.failEntry = (entry) =>
        plan[queue.calls.findIndex(([first]) => first === entry)] === 'entry' && BUSY;
      queue.afterCall = (entries) => {
        if (faultOf(entries) === 'lost reply') throw sdkError('TimeoutError');
      };
      const attempt = () =>
        write(keyed(count, 7)).catch((error) =>
          error.retriable ? attempt() : Promise.reject(error),
        );
      await attempt();

      const byGroup = (records) => offsetsOf(records.toSorted((a, b) => groupOf(a) - groupOf(b)));
      const expected = upTo(count).map((offset) => ({ offset }));
      expect(byGroup(await queue.records())).toEqual(byGroup(expected));
    });
    await fc.assert(property, { seed: 7, numRuns: 12 });
  });

  test.each(Object.entries(formats))(
    'a replay of %s by a new process adds nothing',
    async (_, format) => {
      const { queue, write } = setUp({ fifo: true, maxBytes: 1024, format });
      await write(keyed(200, 30));
      await setUp({ fifo: true, queue, format }).write(keyed(200, 30), { replayed: true });
      expect(ascending(offsetsOf(await queue.records({ key })))).toEqual(upTo(200));
    },
  );

  test.each([plain, packed])('checkSink finds no fault with %o', async (format) => {
    const queue = new ScriptedQueue(1024);
    const faults = await checkSink({
      createSink: () => setUp({ fifo: true, queue, format: format() }).sink,
      record: (id) =>
        JSON.stringify({ id, noise: id % 5 ? '' : randomBytes(2000).toString('hex') }),
      storedIds: async () => (await queue.records()).map(({ value }) => JSON.parse(value).id),
    });
    expect(faults).toEqual([]);
  });

  test('a replay that compaction has thinned loses nothing', async () => {
    const format = binBase64({ sizeKb: 1 });
    const all = events(80).map((value, offset) => ({ value, offset }));
    const survivors = fc.subarray(all, { minLength: 1 });
    const property = fc.asyncProperty(survivors, fc.nat(5), async (thinned, callsBeforeCrash) => {
      const { queue, write } = setUp({ fifo: true, format });
      queue.beforeCall = () => queue.calls.length > callsBeforeCrash && Promise.reject(new Error());
      await write(all).catch(() => undefined);
      queue.beforeCall = () => undefined;
      await setUp({ fifo: true, queue, format }).write(thinned, { endOffset: 80 });

      // A receiver that skips offsets it has passed gets each survivor, once and in order.
      let next = 0;
      const fresh = (await queue.records()).filter(
        ({ offset }) => offset >= next && (next = offset + 1),
      );
      expect(offsetsOf(fresh)).toEqual(expect.arrayContaining(offsetsOf(thinned)));
      for (const { offset, value } of fresh) expect(String(value)).toBe(all[offset].value);
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
  });

  test('ids are legal, hide the key, and differ wherever the source does', async () => {
    const queue = new ScriptedQueue();
    const long = 'x'.repeat(200);
    const sources = [
      ['a', {}],
      ['b', {}],
      ['a b é', {}],
      [`${long}1`, {}],
      [`${long}2`, {}],
      ['a', { partition: 1 }],
      ['a', { topicId: 'recreated' }],
      ['a', { topicId: '', topic: `${long}1` }],
      ['a', { topicId: '', topic: `${long}2` }],
      [
        'p'.repeat(40),
        { topicId: 'i'.repeat(40), partition: 2 ** 31 - 1, startOffset: 2 ** 53 - 2 },
      ],
    ];
    for (const [dedupPrefix, fields] of sources) {
      await setUp({ fifo: true, queue, dedupPrefix }).write([{ key: 'ann', value: 'v' }], fields);
    }
    expect(queue.messages).toHaveLength(sources.length);
    expect(queue.messages[0].MessageDeduplicationId).toBe('a:testid:0:0-0');
    for (const { MessageDeduplicationId, MessageGroupId } of queue.messages) {
      expect(`${MessageDeduplicationId} ${MessageGroupId}`).toMatch(/^[!-~]{1,128} [!-~]{1,128}$/);
      expect(MessageGroupId).not.toContain('ann');
    }
  });
});

describe('a record that is too large', () => {
  const large = randomBytes(2000);

  test('is rejected, at the exact limit', async () => {
    const { queue, context, write } = setUp({ maxBytes: 1024 });
    await write(['x']);
    const longest = 'x'.repeat(1025 - sizeOf(queue.messages[0]));
    await write([null, `${longest}x`, longest]);
    expect(offsetsOf(await queue.records())).toEqual([0, 2]);
    expect(context.rejects).toMatchObject([
      { message: { offset: 1 }, reason: expect.stringMatching(/1024 bytes.*store/) },
    ]);
  });

  test('that stops the run does so before anything is sent', async () => {
    const { queue, context, write } = setUp({ maxBytes: 1024 });
    context.reject = () => {
      throw new Error('no dead letter');
    };
    await expect(write([...events(50), large])).rejects.toThrow('no dead letter');
    expect(queue.calls).toEqual([]);
  });

  test.each(Object.entries(formats))(
    'goes to the store from %s, in its turn',
    async (_, format) => {
      const objects = new Map();
      const store = {
        bucket: 'big',
        put: vi
          .fn(async (name, body) => objects.set(name, body))
          .mockRejectedValueOnce(new Error('down')),
        get: async (name) => objects.get(name),
      };
      const { queue, sink, write } = setUp({ fifo: true, maxBytes: 1024, format, store });
      const values = [Buffer.from('before'), large, Buffer.from('after')];
      await expect(write(values)).rejects.toThrow('down');
      await write(values);

      expect((await queue.records({ key, store })).map(({ value }) => value)).toEqual(values);
      const [[s3Key, payload]] = objects;
      expect(queue.messages[1]).toMatchObject({
        Body: `["software.amazon.payloadoffloading.PayloadS3Pointer",{"s3BucketName":"big","s3Key":"${s3Key}"}]`,
        MessageAttributes: {
          ExtendedPayloadSize: { DataType: 'Number', StringValue: `${payload.length}` },
        },
      });
      expect(sink.stats().offloaded).toBe(1);
    },
  );
});

test.each([
  [{}, /either queueUrl or queueName/],
  [{ queueUrl: 'orders' }, /use queueName/],
  [{ queueName: 'my orders' }, /not a queue's name/],
  [{ queueName: 'q', format: packed(), orderBy: 'key' }, /orderBy/],
  [{ queueName: 'q', format: aes({ key }), store: {} }, /bucket/],
  [{ queueName: 'q', attributes: { MillraceFormat: 'x' } }, /attributes/],
  [{ queueName: 'q', maxInFlight: 0 }, /maxInFlight/],
])('refuses bad options (%#)', (options, message) => {
  expect(() => new SqsSink(options)).toThrow(message);
  expect(() => new SqsSink(options)).toThrow(expect.objectContaining(withCode('INVALID_OPTION')));
});
