// request: length:int32 key:int16 version:int16 correlationId:int32 clientId:string [tags] body
// reply:   length:int32 correlationId:int32 [tags] body

import { messageOf, MillraceError } from '../../errors.js';
import type { Api } from '../protocol/apis.js';
import { int16, int32, type Field } from '../protocol/schema.js';
import { WireReader, WireWriter, type Dialect } from '../protocol/wire.js';

export type VersionRanges = ReadonlyMap<number, { lowest: number; highest: number }>;

/** The highest version that both sides speak. */
export function negotiate(
  api: Api<unknown, unknown>,
  ranges: VersionRanges,
  address: string,
): Dialect {
  const [lowest, highest] = api.versions;
  const theirs = ranges.get(api.key);
  const version = Math.min(highest, theirs?.highest ?? -1);
  if (version < Math.max(lowest, theirs?.lowest ?? 0)) {
    throw new MillraceError(
      'BROKER_UNSUPPORTED',
      `${address} does not speak ${api.name} in versions ${lowest} to ${highest}. ` +
        'Use a broker that is compatible with Kafka 2.4 or later.',
    );
  }
  return { version, flexible: version >= (api.flexibleSince ?? Infinity) };
}

export function encodeRequest<Request>(
  api: Api<Request, unknown>,
  dialect: Dialect,
  header: { correlationId: number; clientId: Buffer },
  request: Request,
): Buffer[] {
  const writer = new WireWriter(dialect);
  const start = writer.buffer;
  writer.reserve(4);
  int16.write(writer, api.key);
  int16.write(writer, dialect.version);
  int32.write(writer, header.correlationId);
  int16.write(writer, header.clientId.length);
  writer.raw(header.clientId);
  if (dialect.flexible) writer.unsignedVarint(0);
  try {
    api.request.write(writer, request);
  } catch (cause) {
    const message = `A value does not fit Kafka's ${api.name} request: ${messageOf(cause)}`;
    throw new MillraceError('INVALID_OPTION', message, { cause });
  }
  const chunks = writer.finish();
  start.writeInt32BE(chunks.reduce((sum, chunk) => sum + chunk.length, -4));
  return chunks;
}

export function decodeReply<Reply>(
  api: Api<unknown, Reply>,
  dialect: Dialect,
  correlationId: number,
  frame: Buffer,
): Reply {
  const reader = new WireReader(frame, dialect);
  if (int32.read(reader) !== correlationId) throw new RangeError('it answers another request');
  reader.skipTaggedFields();
  return api.reply.read(reader);
}

const wholeBody: Field<Buffer> = {
  write: (writer, body) => writer.raw(body),
  read: (reader) => reader.buffer.subarray(reader.advance(0)),
};

/** A request whose body someone else encodes. */
export function opaqueApi(name: string, key: number, version: number): Api<Buffer, Buffer> {
  return { name, key, versions: [version, version], request: wholeBody, reply: wholeBody };
}
