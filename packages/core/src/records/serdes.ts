import { MillraceError } from '../errors.js';
import type { Bytes } from './message.js';

/** Turns a key or a value into bytes. It never sees null, which stays null. */
export interface Serializer<T> {
  /** `topic` is the plain name. A throw fails the send. */
  serialize(value: T, topic: string): Bytes | PromiseLike<Bytes>;
}

/** Turns bytes into a key or a value. It never sees null, which stays null. */
export interface Deserializer<T> {
  /** `topic` is the plain name. A throw stops the consumer at that record. */
  deserialize(bytes: Buffer, topic: string): T | PromiseLike<T>;
}

export interface Serde<T> extends Serializer<T>, Deserializer<T> {}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

function refuse(expected: string): never {
  throw new MillraceError('INVALID_VALUE', `Expected ${expected}.`);
}

function fixedWidth<T>(
  width: number,
  write: (buffer: Buffer, value: T) => unknown,
  read: (buffer: Buffer) => T,
): Serde<T> {
  return {
    serialize(value) {
      const buffer = Buffer.allocUnsafe(width);
      write(buffer, value);
      return buffer;
    },
    deserialize: (bytes) =>
      bytes.length === width ? read(bytes) : refuse(`${width} bytes, but found ${bytes.length}`),
  };
}

function whole(value: number): number {
  return Number.isSafeInteger(value) ? value : refuse('a whole number');
}

function numeric(value: number): number {
  return typeof value === 'number' ? value : refuse('a number');
}

function uuidText(text: string): string {
  return UUID.test(text) ? text.toLowerCase() : refuse('the 36 characters of a UUID');
}

/**
 * JSON, and the formats of PSC's and Kafka's Java serdes, byte for byte. Numbers are big-endian.
 * @example
 * serdes.json<{ id: number }>().serialize({ id: 1 }, 'orders'); // '{"id":1}'
 */
export const serdes = {
  /** The type is your claim: nothing checks it. */
  json: <T = unknown>(): Serde<T> => ({
    serialize: (value) => JSON.stringify(value) || refuse('a value that JSON can hold'),
    deserialize: (bytes) => JSON.parse(bytes.toString()) as T,
  }),
  /** UTF-8. */
  string: (): Serde<string> => ({
    serialize: (value) => (typeof value === 'string' ? value : refuse('a string')),
    deserialize: (bytes) => bytes.toString(),
  }),
  bytes: (): Serializer<Uint8Array> & Deserializer<Buffer> => ({
    serialize: (value) => value,
    deserialize: (bytes) => bytes,
  }),
  /** 16 bits, signed. */
  short: (): Serde<number> =>
    fixedWidth(
      2,
      (buffer, value) => buffer.writeInt16BE(whole(value)),
      (bytes) => bytes.readInt16BE(),
    ),
  /** 32 bits, signed. */
  integer: (): Serde<number> =>
    fixedWidth(
      4,
      (buffer, value) => buffer.writeInt32BE(whole(value)),
      (bytes) => bytes.readInt32BE(),
    ),
  /** 64 bits, signed. It writes numbers too, and always reads a bigint. */
  long: (): Serializer<bigint | number> & Deserializer<bigint> =>
    fixedWidth<bigint>(
      8,
      (buffer, value: bigint | number) =>
        buffer.writeBigInt64BE(typeof value === 'bigint' ? value : BigInt(whole(value))),
      (bytes) => bytes.readBigInt64BE(),
    ),
  float: (): Serde<number> =>
    fixedWidth(
      4,
      (buffer, value) => buffer.writeFloatBE(numeric(value)),
      (bytes) => bytes.readFloatBE(),
    ),
  double: (): Serde<number> =>
    fixedWidth(
      8,
      (buffer, value) => buffer.writeDoubleBE(numeric(value)),
      (bytes) => bytes.readDoubleBE(),
    ),
  /** A UUID as its text. */
  uuid: (): Serde<string> => ({
    serialize: uuidText,
    deserialize: (bytes) => uuidText(bytes.toString()),
  }),
};
