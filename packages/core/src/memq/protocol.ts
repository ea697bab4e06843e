// Big-endian. str is length:i16 and UTF-8.
//   request   size:i32 version:i16 id:i64 type:i8 body
//   reply     size:i32 version:i16 id:i64 type:i8 code:i16 error:str body
//   METADATA  topic:str*  ->  (name:str brokers handler:str n:i16 (key:str value:str)* brokers)*
//   READ      topic:str notification:str headerOnly:i8 offset:i32 size:i32  ->  length:i32 bytes
//   brokers   n:i16 (locality:str ip:str port:i16)*

import { isIPv6 } from 'node:net';

/** The first version that lists read brokers. Later ones change only writes. */
const VERSION = 3;
const METADATA = 1;
const READ = 2;
const HEAD_BYTES = 4 + 2 + 8 + 1;
const WHOLE_OBJECT = Buffer.from([0, ...Array<number>(8).fill(255)]);

export const MAX_STRING_BYTES = 32_767;
export const STATUS = { ok: 200, noData: 204, badRequest: 400, unauthorized: 401, noTopic: 404 };

export interface Reply {
  status: number;
  error: string;
  body: Buffer;
}

export interface TopicMetadata {
  name: string;
  /** The storage handler's settings. */
  properties: ReadonlyMap<string, string>;
  readBrokers: string[];
}

/** With no topic, it asks for all. */
export function metadataRequest(...topics: string[]): Buffer {
  return request(METADATA, topics.map(encodeString));
}

export function readRequest(topic: string, notificationJson: string): Buffer {
  return request(READ, [encodeString(topic), encodeString(notificationJson), WHOLE_OBJECT]);
}

/** Like the other decoders, it throws a `RangeError` where a length lies. */
export function decodeReply(frame: Buffer): Reply {
  const fields = new FieldReader(frame, HEAD_BYTES);
  return { status: fields.short(), error: fields.string(), body: frame.subarray(fields.position) };
}

export function decodeMetadata(body: Buffer): TopicMetadata[] {
  const fields = new FieldReader(body, 0);
  const broker = (): string => {
    const [, ip, port] = [fields.string(), fields.string(), fields.short()];
    return isIPv6(ip) ? `[${ip}]:${port}` : `${ip}:${port}`;
  };
  const topics = [];
  while (fields.position < body.length) {
    const name = fields.string();
    fields.list(broker);
    fields.string();
    const properties = new Map(fields.list(() => [fields.string(), fields.string()] as const));
    topics.push({ name, properties, readBrokers: fields.list(broker) });
  }
  return topics;
}

export function decodeRead(body: Buffer): Buffer {
  if (body.readInt32BE(0) === body.length - 4) return body.subarray(4);
  throw new RangeError("the object's length is not the reply's");
}

// A connection carries one request at a time, so the id stays 0.
function request(type: number, body: Buffer[]): Buffer {
  const frame = Buffer.concat([Buffer.alloc(HEAD_BYTES), ...body]);
  frame.writeInt32BE(frame.length - 4, 0);
  frame.writeInt16BE(VERSION, 4);
  frame.writeInt8(type, HEAD_BYTES - 1);
  return frame;
}

function encodeString(text: string): Buffer {
  const bytes = Buffer.from(`\0\0${text}`);
  bytes.writeInt16BE(bytes.length - 2);
  return bytes;
}

class FieldReader {
  constructor(
    private readonly bytes: Buffer,
    public position: number,
  ) {}

  short(): number {
    return this.bytes.readUInt16BE((this.position += 2) - 2);
  }

  string(): string {
    const end = this.short() + this.position;
    if (end > this.bytes.length) throw new RangeError('a string runs past the end');
    return this.bytes.toString('utf8', this.position, (this.position = end));
  }

  list<T>(readOne: () => T): T[] {
    return Array.from({ length: this.short() }, readOne);
  }
}
