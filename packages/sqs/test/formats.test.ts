import { randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeSegment, MillraceError } from '@millrace/core';
import { aes, binAes, binBase64, binZip, decrypt, packed, unBin } from '@millrace/sqs/receive';
import { writeZip } from '../src/formats/zip.js';
import { awkwardValues, events, formats, key, otherKey, withCode } from './support/formats.js';

const SQS_TEXT = /^[\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]+$/u;
const seeded = { seed: 7, numRuns: 60 };
const bytes = fc.oneof(
  fc.uint8Array({ maxLength: 600, size: 'max' }).map((array) => Buffer.from(array)),
  fc.string({ unit: 'binary' }).map((text) => Buffer.from(text)),
  fc.constantFrom(...awkwardValues),
);

const encode = (format, records, room = 60_000) =>
  format.encode(makeSegment(records).batches[0], room);
const bodyOf = async (format, records) => (await encode(format, records))[0].text;
const hex = (values) => values.map((value) => value.toString('hex'));

describe.each(Object.entries(formats))('%s', (_, format) => {
  test('gives back any values, from bodies that SQS takes and that fit', async () => {
    const lists = fc.array(bytes, { minLength: 1, maxLength: 30, size: 'max' });
    const property = fc.asyncProperty(lists, fc.nat(3000), async (values, room) => {
      const bodies = await encode(format, values, room);
      const decoded = [];
      for (const { text, bytes, start, end } of bodies) {
        expect(text).toMatch(SQS_TEXT);
        expect(bytes).toBe(Buffer.byteLength(text));
        if (end - start > 1) expect(bytes).toBeLessThanOrEqual(room);
        expect(start).toBe(decoded.length);
        decoded.push(...(await format.decode(text)));
      }
      expect(hex(decoded)).toEqual(hex(values));
    });
    const empty = Buffer.alloc(0);
    const examples = [[empty], [empty, empty], awkwardValues].map((values) => [values, 1000]);
    await fc.assert(property, { ...seeded, examples });
  });

  test('repeats its bodies, apart from IVs, which never repeat', async () => {
    const [first, second] = await Promise.all([1, 2].map(() => encode(format, events(500), 2000)));
    const shape = (bodies) => bodies.map(({ bytes, start, end }) => [bytes, start, end]);
    expect(shape(second)).toEqual(shape(first));
    const isEncrypted = /aes|key/i.test(_);
    const texts = new Set([...first, ...second].map(({ text }) => text));
    expect(texts.size).toBe(first.length * (isEncrypted ? 2 : 1));
  });

  test('answers a changed body with values or with an error of ours', async () => {
    const body = await bodyOf(format, awkwardValues);
    const property = fc.asyncProperty(
      fc.nat(body.length),
      fc.nat(8),
      fc.string(),
      (at, cut, text) =>
        format
          .decode(body.slice(0, at) + text + body.slice(at + cut))
          .then(
            (values) => expect(values.every(Buffer.isBuffer)).toBe(true),
            (error) => expect(error).toBeInstanceOf(MillraceError),
          )
          .then(() => true),
    );
    await fc.assert(property, { ...seeded, numRuns: 200 });
  });

  test('does not show its key', () => {
    expect(inspect(format, { depth: 9, showHidden: true })).not.toContain(key);
  });
});

describe('filling', () => {
  test('a bin takes what fits to the character', async () => {
    const texts = async (room) =>
      (await encode(binBase64(), ['one', 'two', 'six'], room)).map(({ text }) => text);
    expect(await texts(9)).toEqual(['b25l,dHdv', 'c2l4']);
    expect(await texts(8)).toEqual(['b25l', 'dHdv', 'c2l4']);
  });

  const noise = Array.from({ length: 2000 }, () => randomBytes(150));
  const cjk = noise.map((random) =>
    String.fromCharCode(...[...random].map((n) => 0x4e00 + n * 61)),
  );
  test.each([
    ['packed', 'JSON', events(40_000)],
    ['packed with a key', 'noise', noise],
    ['packed', 'zeros and then noise', [...Array(2000).fill(Buffer.alloc(200)), ...noise]],
    ['binZip', 'CJK text', cjk],
  ])('%s fills its room with %s', async (name, _, values) => {
    const sizes = (await encode(formats[name], values, 65_000)).map(({ bytes }) => bytes);
    expect(sizes.length).toBeGreaterThan(2);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(65_000);
    expect(Math.min(...sizes.slice(0, -1))).toBeGreaterThan(64_000);
  });

  test.each([binZip, packed])('%o never writes what a reader takes for a bomb', async (format) => {
    const bodies = await encode(format(), Array(12).fill(Buffer.alloc(2 ** 20)), 1_000_000);
    const reader = format({ maxDecodedBytes: 5 * 2 ** 20 });
    const values = await Promise.all(bodies.map(({ text }) => reader.decode(text)));
    expect(values.flat()).toHaveLength(12);
  });
});

describe('packed', () => {
  test('keeps keys, headers, timestamps, offsets and tombstones', async () => {
    const record = fc.record({
      key: fc.option(bytes),
      value: fc.option(bytes),
      timestamp: fc.oneof(fc.constant(-1), fc.maxSafeNat()),
      headers: fc.array(
        fc.record({ key: fc.string({ unit: 'grapheme' }), value: fc.option(bytes) }),
      ),
      gap: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 2 ** 40 })),
    });
    const property = fc.asyncProperty(fc.array(record, { minLength: 1 }), async (given) => {
      let offset = -1;
      const records = given.map(({ gap, ...rest }) => ({ ...rest, offset: (offset += gap) }));
      const segment = makeSegment(records, { topic: 'orders', partition: 3 });
      const bodies = await packed().encode(segment.batches[0], 4000);
      const decoded = await Promise.all(bodies.map(({ text }) => packed().decodeRecords(text)));
      expect(decoded.flat()).toEqual([...segment.records()]);
    });
    await fc.assert(property, { ...seeded, numRuns: 30 });
  });

  test('reads a version 1 body, laid out by hand', async () => {
    const records = Buffer.from(
      '00000001 74 00000002 0000000000000009 00000000000003e8 ffffffff 00000002 6869 00000001 00000001 68 00000000'.replaceAll(
        ' ',
        '',
      ),
      'hex',
    );
    const body = Buffer.concat([Buffer.from('MRP\x01\x00'), gzipSync(records)]).toString('base64');
    expect(await packed().decodeRecords(body)).toEqual([
      {
        topic: 't',
        partition: 2,
        offset: 9,
        timestamp: 1000,
        key: null,
        value: Buffer.from('hi'),
        headers: [{ key: 'h', value: Buffer.alloc(0) }],
      },
    ]);
  });

  test('reads under either key during a rotation', async () => {
    const rotated = packed({ key: otherKey, otherKeys: [key] });
    expect(String(await rotated.decode(await bodyOf(packed({ key }), ['old'])))).toBe('old');
    const fresh = await bodyOf(rotated, ['new']);
    expect(String(await packed({ key: otherKey }).decode(fresh))).toBe('new');
    await expect(packed({ key }).decode(fresh)).rejects.toMatchObject(withCode('SQS_WRONG_KEY'));
    await expect(packed().decode(fresh)).rejects.toMatchObject(withCode('SQS_WRONG_KEY'));
  });

  test('with a key, notices any changed byte and refuses a body in the clear', async () => {
    const format = packed({ key });
    const body = Buffer.from(await bodyOf(format, ['secret']), 'base64');
    for (let i = 0; i < body.length; i++) {
      const changed = Buffer.from(body.map((byte, at) => (at === i ? byte ^ 1 : byte)));
      await expect(format.decode(changed.toString('base64'))).rejects.toThrow(MillraceError);
    }
    await expect(format.decode(await bodyOf(packed(), ['forged']))).rejects.toMatchObject(
      withCode('SQS_UNEXPECTED_FORMAT'),
    );
  });

  test('asks for an upgrade on a later version', async () => {
    await expect(packed().decode(btoa('MRP\x02\x00'))).rejects.toThrow(/Upgrade/);
  });
});

describe('bad input', () => {
  test.each(['aes', 'binZip', 'packed', 'packed with a key'])(
    '%s notices any cut',
    async (name) => {
      const body = await bodyOf(formats[name], ['a value longer than one block', 'another']);
      for (let length = 0; length < body.length; length++) {
        await expect(formats[name].decode(body.slice(0, length))).rejects.toThrow(MillraceError);
      }
    },
  );

  test('a wrong CBC key is named', async () => {
    const body = await bodyOf(binAes({ key }), events(20));
    await expect(binAes({ key: otherKey }).decode(body)).rejects.toMatchObject(
      withCode('SQS_WRONG_KEY'),
    );
  });

  test.each(['short', 'ä key of sixteen', 1234567890123456, undefined])('the key %s', (bad) => {
    for (const format of [aes, binAes, packed]) {
      expect(() => format({ key: bad })).toThrow(/16, 24 or 32 bytes/);
    }
  });

  test('a zip bomb is refused, whether or not it declares its size', async () => {
    const zeros = Buffer.alloc(2 ** 20);
    const entry = { deflated: deflateRawSync(zeros), crc: crc32(zeros), size: zeros.length };
    const decode = (entries) => binZip().decode(writeZip(entries).toString('base64'));
    await expect(decode(Array(65).fill(entry))).rejects.toMatchObject(
      withCode('SQS_BODY_TOO_LARGE'),
    );
    await expect(decode([{ ...entry, size: 10 }])).rejects.toThrow(/declared size/);
    await expect(decode([{ ...entry, crc: 1 }])).rejects.toThrow(/checksum/);
  });

  test('a packed bomb is refused, of bytes or of headers', async () => {
    const bodyAround = (...gzips) =>
      Buffer.concat([Buffer.from('MRP\x01\x00'), ...gzips]).toString('base64');
    const bomb = bodyAround(...Array(65).fill(gzipSync(Buffer.alloc(2 ** 20))));
    await expect(packed().decode(bomb)).rejects.toMatchObject(withCode('SQS_BODY_TOO_LARGE'));
    const headers = Buffer.alloc(36);
    headers.writeInt32BE(2 ** 30, 32);
    await expect(packed().decode(bodyAround(gzipSync(headers)))).rejects.toThrow(/more than/);
  });
});

test('unBin keeps empty items, and decrypt gives text', async () => {
  expect(unBin(',QQ==,')).toEqual(['', 'QQ==', '']);
  const body = await bodyOf(binAes({ key }), ['río', '']);
  expect(unBin(body).map((item) => decrypt(item, key))).toEqual(['río', '']);
});
