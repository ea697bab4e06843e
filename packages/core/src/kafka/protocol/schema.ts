// Describes a message's layout once, for both directions and for every version that we speak.

import { readInt64, writeInt64, type WireReader, type WireWriter } from './wire.js';

export interface Field<Value> {
  write(writer: WireWriter, value: Value): void;
  read(reader: WireReader): Value;
}

export type ValueOf<Of> = Of extends Field<infer Value> ? Value : never;

type Fields = Record<string, Field<unknown>>;
type OptionalNames<Of extends Fields> = {
  [Name in keyof Of]: undefined extends ValueOf<Of[Name]> ? Name : never;
}[keyof Of];
type Struct<Of extends Fields> = {
  [Name in Exclude<keyof Of, OptionalNames<Of>>]: ValueOf<Of[Name]>;
} & { [Name in OptionalNames<Of>]?: ValueOf<Of[Name]> };

function scalar<Value>(
  width: number,
  read: (buffer: Buffer, at: number) => Value,
  write: (buffer: Buffer, at: number, value: Value) => unknown,
): Field<Value> {
  return {
    read: (reader) => read(reader.buffer, reader.advance(width)),
    write(writer, value) {
      const at = writer.reserve(width);
      write(writer.buffer, at, value);
    },
  };
}

function integer(width: number): Field<number> {
  return scalar(
    width,
    (buffer, at) => buffer.readIntBE(at, width),
    (buffer, at, value) => buffer.writeIntBE(value, at, width),
  );
}

export const int8 = integer(1);
export const int16 = integer(2);
export const int32 = integer(4);
export const int64 = scalar(8, readInt64, writeInt64);
export const boolean = mapped(int8, Boolean, Number);

export const bigint64 = scalar(
  8,
  (buffer, at) => buffer.readBigInt64BE(at),
  (buffer, at, value) => buffer.writeBigInt64BE(value, at),
);

const NO_UUID = '0'.repeat(32);

/** As hex, and empty for Kafka's "none". */
export const uuid = scalar(
  16,
  (buffer, at) => buffer.toString('hex', at, at + 16).replace(NO_UUID, ''),
  (buffer, at, value) => buffer.write(value || NO_UUID, at, 'hex'),
);

export const optionalString: Field<string | undefined> = {
  read(reader) {
    const length = reader.length(2);
    if (length < 0) return undefined;
    const start = reader.advance(length);
    return reader.buffer.toString('utf8', start, start + length);
  },
  write(writer, value) {
    if (value === undefined) {
      writer.length(-1, 2);
      return;
    }
    const length = Buffer.byteLength(value);
    writer.length(length, 2);
    const at = writer.reserve(length);
    writer.buffer.write(value, at);
  },
};

/** Null is read as empty, here and in `bytes` and `array`. */
export const string = mapped(
  optionalString,
  (value) => value ?? '',
  (value) => value,
);

/** Read as a view, not a copy. */
export const bytes: Field<Buffer> = {
  read: (reader) => reader.raw(Math.max(reader.length(4), 0)),
  write(writer, value) {
    writer.length(value.length, 4);
    writer.raw(value);
  },
};

export function array<Item>(item: Field<Item>): Field<readonly Item[]> {
  return {
    read(reader) {
      const items = [];
      for (let left = reader.length(4); left > 0; left--) items.push(item.read(reader));
      return items;
    },
    write(writer, items) {
      writer.length(items.length, 4);
      for (const value of items) item.write(writer, value);
    },
  };
}

/** Writes null where the list is left out. */
export function optionalArray<Item>(item: Field<Item>): Field<readonly Item[] | undefined> {
  const list = array(item);
  return {
    read: (reader) => list.read(reader),
    write: (writer, items) => (items ? list.write(writer, items) : writer.length(-1, 4)),
  };
}

export function struct<Of extends Fields>(fields: Of): Field<Struct<Of>> {
  const members = Object.entries(fields).map(([name, field]) => ({ name, field }));
  return {
    read(reader) {
      const value: Record<string, unknown> = {};
      for (const { name, field } of members) {
        const member = field.read(reader);
        if (member !== undefined) value[name] = member;
      }
      reader.skipTaggedFields();
      return value as Struct<Of>;
    },
    write(writer, value: Record<string, unknown>) {
      for (const { name, field } of members) field.write(writer, value[name]);
      if (writer.flexible) writer.unsignedVarint(0);
    },
  };
}

export function structs<Of extends Fields>(fields: Of): Field<readonly Struct<Of>[]> {
  return array(struct(fields));
}

export function mapped<Raw, Value>(
  field: Field<Raw>,
  fromRaw: (raw: Raw) => Value,
  toRaw: (value: Value) => Raw,
): Field<Value> {
  return {
    read: (reader) => fromRaw(field.read(reader)),
    write: (writer, value) => field.write(writer, toRaw(value)),
  };
}

/** A field that we always write the same, and pass over when reading. */
export function fixed<Raw>(field: Field<Raw>, raw: Raw): Field<undefined> {
  return mapped(
    field,
    () => undefined,
    () => raw,
  );
}

/** A field that only these versions have. In the others it reads as `absent`. */
export function between<Value>(
  first: number,
  last: number,
  field: Field<Value>,
  absent?: Value,
): Field<Value> {
  return {
    read: (reader) =>
      reader.version >= first && reader.version <= last ? field.read(reader) : (absent as Value),
    write(writer, value) {
      if (writer.version >= first && writer.version <= last) field.write(writer, value);
    },
  };
}

export function since<Value>(first: number, field: Field<Value>, absent?: Value): Field<Value> {
  return between(first, Infinity, field, absent);
}
