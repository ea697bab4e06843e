import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  decodeAssignment,
  decodeSubscription,
  encodeAssignment,
  encodeSubscription,
} from '../../src/kafka/group/consumer-protocol.js';
import { FrameReader } from '../../src/kafka/network/frame-reader.js';
import { decodeReply } from '../../src/kafka/network/framing.js';
import * as apis from '../../src/kafka/protocol/apis.js';
import { encodeReply } from './broker-proxy.js';

const seeded = { seed: 3, numRuns: 300 };

describe('reply decoders', () => {
  // Small numbers make lengths that get a decoder past its first few fields.
  const noise = fc.array(
    fc.oneof(
      { arbitrary: fc.constantFrom(0, 0, 0, 1, 2), weight: 9 },
      { arbitrary: fc.nat(255), weight: 1 },
    ),
    { maxLength: 200, size: 'max' },
  );

  test.each(Object.values(apis) as apis.Api<unknown, unknown>[])(
    '$name reads any bytes, or throws a RangeError',
    (api) => {
      const version = fc.integer({ min: api.versions[0], max: api.versions[1] });
      const property = fc.property(version, noise, (version, bytes) => {
        const dialect = { version, flexible: version >= (api.flexibleSince ?? Infinity) };
        let reply;
        try {
          reply = decodeReply(api, dialect, 0, Buffer.from([0, 0, 0, 0, ...bytes]));
        } catch (error) {
          return error instanceof RangeError;
        }
        return typeof reply === 'object';
      });
      fc.assert(property, seeded);
    },
  );

  test('refuse a list that claims two billion entries, and an answer to another request', () => {
    const dialect = { version: 0, flexible: false };
    const frame = encodeReply(apis.ApiVersions, 0, 7, { apis: [] });
    expect(() => decodeReply(apis.ApiVersions, dialect, 8, frame)).toThrow(/another request/);
    frame.writeInt32BE(2 ** 31 - 1, 6);
    expect(() => decodeReply(apis.ApiVersions, dialect, 7, frame)).toThrow(/2147483647 bytes of 0/);
  });
});

test('frames come out whole, however the socket cuts them', () => {
  const sizes = fc.array(
    fc.oneof(fc.integer({ min: 4, max: 30 }), fc.integer({ min: 4, max: 70_000 })),
  );
  const reads = fc.array(
    fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 50_000 })),
  );
  const property = fc.property(sizes, reads, (sizes, reads) => {
    const frames = sizes.map((size, index) => Buffer.alloc(size, `frame ${index},`));
    const stream = Buffer.concat(
      frames.flatMap((frame) => [
        Buffer.from(frame.length.toString(16).padStart(8, '0'), 'hex'),
        frame,
      ]),
    );
    const received: Buffer[] = [];
    const reader = new FrameReader(
      () => undefined,
      (frame) => received.push(frame),
    );
    for (let at = 0, turn = 0; at < stream.length; turn++) {
      const target = reader.nextBuffer();
      const count = stream.copy(target, 0, at, at + (reads[turn] ?? 20_000));
      reader.received(count, target);
      at += count;
    }
    expect(received.map(String)).toEqual(frames.map(String));
  });
  fc.assert(property, { ...seeded, numRuns: 100 });
});

describe('the consumer protocol', () => {
  const owned = [{ topic: 'a', partition: 1 }];

  test('carries subscriptions and assignments', () => {
    const subscription = { topics: ['a', 'b'], owned, generation: 9 };
    const basis = new Map([['a', 2]]);
    expect(decodeSubscription(encodeSubscription('cooperative-sticky', subscription))).toEqual(
      subscription,
    );
    expect(decodeAssignment(encodeAssignment(owned, basis))).toEqual({ assigned: owned, basis });
  });

  test('finds the generation in the user data of version 1', () => {
    const hex = '0001 00000001 000161 00000004 00000009 00000001 000161 00000001 00000001';
    expect(decodeSubscription(Buffer.from(hex.replaceAll(' ', ''), 'hex'))).toEqual({
      topics: ['a'],
      owned,
      generation: 9,
    });
  });

  test('names a peer that speaks something else', () => {
    expect(() => decodeSubscription(Buffer.from('{"not":"kafka"}'))).toThrow(/consumer protocol/);
  });
});
