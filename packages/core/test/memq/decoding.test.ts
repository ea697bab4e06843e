import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MillraceError, RecordBatch, type Message } from '../../src/index.js';
import { parseNotification } from '../../src/memq/notification.js';
import { ObjectDecoder } from '../../src/memq/object-decoder.js';
import {
  fromNotificationCommit,
  MAX_NOTIFICATION_OFFSET,
  OFFSETS_PER_OBJECT,
  toNotificationCommit,
} from '../../src/memq/offsets.js';
import { decodeMetadata, decodeRead, decodeReply } from '../../src/memq/protocol.js';
import { decodeRecords } from '../../src/memq/record-decoder.js';
import { encodeObject } from './encode-object.js';

const source = { topic: 'logs', partition: 2 };
const bytes = (minLength = 0) =>
  fc.uint8Array({ minLength, maxLength: 300, size: 'max' }).map((array) => Buffer.from(array));
const record = fc.record({
  key: fc.option(bytes(1)),
  value: bytes(),
  headers: fc.array(fc.record({ key: fc.string({ unit: 'grapheme' }), value: bytes() }), {
    maxLength: 3,
  }),
  timestamp: fc.integer({ min: 0, max: 2 ** 45 }),
});
const messages = fc.array(
  fc.record({
    records: fc.array(record, { maxLength: 4 }),
    codec: fc.constantFrom('none', 'gzip', 'zstd'),
  }),
  { maxLength: 4 },
);

async function decode(object: Buffer, from = 0, maxMessageBytes = 2 ** 24): Promise<Message[]> {
  const decoder = new ObjectDecoder(source, object, 0, maxMessageBytes);
  const decoded = [];
  // Through a copy, which keeps only the bytes that the columns say belong to a record.
  while (!decoder.done) decoded.push(...RecordBatch.concat([await decoder.next(from)]));
  return decoded;
}

function expectRefusal(error: unknown) {
  expect(error instanceof RangeError || error instanceof MillraceError, String(error)).toBe(true);
}

describe('an object', () => {
  test('gives back its records, from any of them on', async () => {
    await fc.assert(
      fc.asyncProperty(messages, fc.nat(8), async (given, from) => {
        const expected = given
          .flatMap(({ records }) => records)
          .map((fields, offset) => ({ ...source, ...fields, offset }));
        expect(await decode(await encodeObject(given), from)).toEqual(expected.slice(from));
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('has room for the longest headers', async () => {
    const headers = [1, 2].map((n) => ({
      key: 'k'.repeat(n === 1 ? 8192 : 1),
      value: Buffer.alloc(8192, n),
    }));
    const records = [0, 2].map((timestamp) => ({
      key: null,
      value: Buffer.from('v'),
      headers,
      timestamp,
    }));
    expect(await decode(await encodeObject([{ records }]))).toMatchObject(records);
  });

  test('is decoded in several batches when it is large', async () => {
    const records = [{ value: 'x'.repeat(400_000), timestamp: 0 }];
    const decoder = new ObjectDecoder(
      source,
      await encodeObject(Array(5).fill({ records, codec: 'gzip' })),
      0,
      2 ** 24,
    );
    expect([...(await decoder.next(1)).offsets]).toEqual([1, 2]);
    expect([...(await decoder.next(3)).offsets]).toEqual([3, 4]);
    expect(decoder.done).toBe(true);
  });

  test('with a changed byte is refused or reads the same, and when cut short is refused', async () => {
    await fc.assert(
      fc.asyncProperty(
        messages,
        fc.nat(),
        fc.integer({ min: 1, max: 255 }),
        async (given, at, flip) => {
          const object = await encodeObject(given);
          const intact = await decode(object);
          await expect(decode(object.subarray(0, at % object.length))).rejects.toThrow(RangeError);
          object[at % object.length] ^= flip;
          await decode(object).then((read) => expect(read).toEqual(intact), expectRefusal);
        },
      ),
      { seed: 2, numRuns: 300 },
    );
  });

  test.each(['gzip', 'zstd'] as const)(
    'is refused if its %s expands past the limit',
    async (codec) => {
      const object = await encodeObject([
        { records: [{ value: Buffer.alloc(3_000_000), timestamp: 0 }], codec },
      ]);
      await expect(decode(object, 0, 1_000_000)).rejects.toMatchObject({
        code: 'DECOMPRESSED_TOO_LARGE',
      });
    },
  );
});

test('no bytes make a decoder throw anything but a RangeError', () => {
  const mostlySmall = fc.array(fc.oneof(fc.constant(0), fc.constant(0), fc.nat(3), fc.nat(255)), {
    maxLength: 60,
    size: 'max',
  });
  const readRecords = (body: Buffer) => [...decodeRecords(source, [{ bytes: body, count: 1 }], 0)];
  fc.assert(
    fc.property(
      mostlySmall,
      fc.constantFrom(decodeReply, decodeMetadata, decodeRead, readRecords),
      (noise, decoder) => {
        try {
          decoder(Buffer.from(noise));
        } catch (error) {
          expect(error).toBeInstanceOf(RangeError);
        }
      },
    ),
    { seed: 3, numRuns: 5000 },
  );
});

describe('a commit', () => {
  test('keeps any position and metadata', () => {
    fc.assert(
      fc.property(
        fc.nat(MAX_NOTIFICATION_OFFSET),
        fc.nat(OFFSETS_PER_OBJECT - 1),
        fc.string(),
        (object, index, metadata) => {
          const commit = { ...source, offset: object * OFFSETS_PER_OBJECT + index, metadata };
          const stored = toNotificationCommit(commit, 'notifications', 7);
          expect(stored).toMatchObject({ topic: 'notifications', offset: object });
          expect(fromNotificationCommit(stored, source)).toEqual(commit);
        },
      ),
      { seed: 4 },
    );
  });

  test.each([undefined, 'of another client', 'memq1:90000005:1:moved by a tool'])(
    'with the metadata %j starts its object',
    (metadata) => {
      expect(fromNotificationCommit({ ...source, offset: 3, metadata }, source)).toEqual({
        ...source,
        offset: 30_000_000,
      });
    },
  );
});

describe('a notification', () => {
  const topic = {
    name: 'logs',
    readBrokers: [],
    properties: new Map([
      ['storageDirs', '/data/a,/data/b/'],
      ['bucket', 'ours'],
    ]),
  };
  const parse = (fields: object, allowed?: string[]) =>
    parseNotification(JSON.stringify({ topic: 'logs', objectSize: 9, ...fields }), topic, allowed);

  test.each([{ path: '/data/b/logs/1' }, { bucket: 'ours', key: 'logs/1' }])(
    'may name %j',
    (fields) => {
      expect(parse(fields)).toMatchObject(fields);
    },
  );

  test.each([
    [{ path: '/elsewhere/1' }, 'UNTRUSTED_LOCATION'],
    [{ path: '/data/a/../c/1' }, 'UNTRUSTED_LOCATION'],
    [{ path: '/data/another/1' }, 'UNTRUSTED_LOCATION'],
    [{ path: ['/data/a/1'] }, 'UNTRUSTED_LOCATION'],
    [{ bucket: 'theirs', key: 'k' }, 'UNTRUSTED_LOCATION'],
    [{ path: '/data/a/1', bucket: 'theirs', key: 'k' }, 'UNTRUSTED_LOCATION'],
    [{ bucket: 'ours', key: '../theirs/k' }, 'INVALID_NOTIFICATION'],
    [{ path: '/data/a/1', topic: 'other' }, 'INVALID_NOTIFICATION'],
    [{ path: '/data/a/1', objectSize: -1 }, 'INVALID_NOTIFICATION'],
    [{}, 'INVALID_NOTIFICATION'],
  ])('may not name %j', (fields, code) => {
    expect(() => parse(fields)).toThrow(expect.objectContaining({ code }));
  });

  test('may name a location that the user allows', () => {
    expect(parse({ bucket: 'old', key: 'k' }, ['old']).bucket).toBe('old');
  });
});
