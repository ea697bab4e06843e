// A message is a run of fields, each a varint key (number << 3 | wire type) and then:
//   wire type 0: a varint    1: eight bytes    2: a varint length and the bytes    5: four bytes
const VARINT = 0;
const FIXED_64 = 1;
const DELIMITED = 2;
const FIXED_32 = 5;

/** A bigint is sent as an int64, a number as a double, and a list as a nested message. */
export type WireValue = string | number | bigint | Message;
export type Message = readonly (readonly [field: number, value: WireValue])[];

/** Writes zeros and empty strings too, as a oneof needs. Field numbers are below 16. */
export function encodeMessage(message: Message): Buffer {
  const buffer = Buffer.allocUnsafe(sizeOf(message));
  write(message, buffer, 0);
  return buffer;
}

function sizeOf(message: Message): number {
  let size = 0;
  for (const [, value] of message) {
    if (typeof value === 'number') size += 9;
    else if (typeof value === 'bigint') size += 1 + varintSize(value);
    else {
      const length = lengthOf(value);
      size += 1 + varintSize(length) + length;
    }
  }
  return size;
}

function lengthOf(value: string | Message): number {
  return typeof value === 'string' ? Buffer.byteLength(value) : sizeOf(value);
}

function varintSize(value: number | bigint): number {
  if (value < 0) return 10;
  return value < 128 ? 1 : Math.ceil(value.toString(2).length / 7);
}

function write(message: Message, buffer: Buffer, start: number): number {
  let at = start;
  for (const [field, value] of message) {
    if (typeof value === 'number') {
      buffer[at] = (field << 3) | FIXED_64;
      at = buffer.writeDoubleLE(value, at + 1);
    } else if (typeof value === 'bigint') {
      buffer[at] = (field << 3) | VARINT;
      at = writeVarint(value, buffer, at + 1);
    } else {
      buffer[at] = (field << 3) | DELIMITED;
      at = writeVarint(BigInt(lengthOf(value)), buffer, at + 1);
      at = typeof value === 'string' ? at + buffer.write(value, at) : write(value, buffer, at);
    }
  }
  return at;
}

function writeVarint(value: bigint, buffer: Buffer, start: number): number {
  let at = start;
  let rest = BigInt.asUintN(64, value);
  for (; rest > 0x7fn; rest >>= 7n) buffer[at++] = Number(rest & 0x7fn) | 0x80;
  buffer[at] = Number(rest);
  return at + 1;
}

/** A received message. Absent fields read as proto3's defaults, and unknown ones are passed over. */
export class DecodedMessage {
  private readonly integers = new Map<number, bigint>();
  private readonly delimited: [field: number, bytes: Buffer][] = [];

  constructor(buffer: Buffer) {
    let at = 0;
    const varint = (): bigint => {
      let value = 0n;
      for (let shift = 0n; shift < 70n; shift += 7n) {
        const byte = buffer.readUInt8(at++);
        value |= BigInt(byte & 0x7f) << shift;
        if (byte < 0x80) return value;
      }
      throw new RangeError('A varint is longer than ten bytes.');
    };
    while (at < buffer.length) {
      const key = Number(varint());
      const wireType = key & 7;
      if (wireType === VARINT) this.integers.set(key >>> 3, BigInt.asIntN(64, varint()));
      else if (wireType === FIXED_64) at += 8;
      else if (wireType === FIXED_32) at += 4;
      else if (wireType === DELIMITED) {
        const length = Number(varint());
        this.delimited.push([key >>> 3, buffer.subarray(at, (at += length))]);
      } else throw new RangeError(`There is no wire type ${wireType}.`);
    }
    if (at > buffer.length) throw new RangeError('The message ends within a field.');
  }

  integer(field: number): number {
    return Number(this.integers.get(field) ?? 0);
  }

  flag(field: number): boolean {
    return this.integer(field) !== 0;
  }

  text(field: number): string {
    return this.all(field).at(-1)?.toString() ?? '';
  }

  messages(field: number): DecodedMessage[] {
    return this.all(field).map((bytes) => new DecodedMessage(bytes));
  }

  private all(wanted: number): Buffer[] {
    return this.delimited.filter(([field]) => field === wanted).map(([, bytes]) => bytes);
  }
}
