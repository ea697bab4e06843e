// Obj 01, metadata:map<bytes>, sync:16 bytes; then blocks of count:long size:long records sync

import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import { JsonReader, loadCodec, messageOf, MillraceError, type RecordBatch } from '@millrace/core';
import avsc, { type Schema, type Type } from 'avsc';
import { Pacer } from '../../concurrency.js';
import type { ObjectContext } from '../encoder.js';
import { OutputBuffer } from '../output-buffer.js';
import { readStrictJson } from '../typed/exact-values.js';
import type { AvroOptions } from './avro.js';
import { AvroValues, Misfit, type Annotation } from './avro-values.js';

const MAGIC = Buffer.from('Obj\x01');
const BLOCK_BYTES = 128 * 1024;
/** A byte takes about this many times longer here than in the other encoders. */
const RELATIVE_COST = 8;
const METADATA = avsc.Type.forSchema({ type: 'map', values: 'bytes' });
const LONG = avsc.Type.forSchema('long');
const CODECS = {
  none: { name: 'null', compress: (block: Buffer) => Promise.resolve(block) },
  deflate: { name: 'deflate', compress: promisify(deflateRaw) },
  zstd: {
    name: 'zstandard',
    compress: async (block: Buffer) => (await loadCodec('zstd')).compress(block),
  },
};

/** Writes the container files of one schema. */
export class AvroContainer {
  readonly #type: Type;
  readonly #values: AvroValues;
  readonly #json = new JsonReader();
  readonly #compress: (block: Buffer) => Promise<Buffer>;
  readonly #header: Buffer;
  readonly #sync: Buffer;

  constructor({ schema, compression, extraFields }: Required<AvroOptions>) {
    const annotations = new Map<Type, Annotation>();
    const text = typeof schema === 'string' ? schema.trim() : JSON.stringify(schema);
    this.#type = parseSchema(text, annotations);
    this.#values = new AvroValues(annotations, extraFields === 'reject');
    const { name, compress } = CODECS[compression];
    this.#compress = compress;
    // It is random in other writers, but a replay has to give the same bytes.
    this.#sync = createHash('sha256').update(text).digest().subarray(0, 16);
    const metadata = { 'avro.schema': Buffer.from(text), 'avro.codec': Buffer.from(name) };
    this.#header = Buffer.concat([MAGIC, METADATA.toBuffer(metadata), this.#sync]);
  }

  async encode(batches: readonly RecordBatch[], context: ObjectContext): Promise<Uint8Array> {
    const file = new OutputBuffer();
    const block = new OutputBuffer();
    const pacer = new Pacer(context.signal);
    let count = 0;
    const endBlock = async (): Promise<void> => {
      const stored = await this.#compress(block.bytes);
      for (const part of [LONG.toBuffer(count), LONG.toBuffer(stored.length), stored, this.#sync]) {
        file.append(part);
      }
      count = block.length = 0;
    };

    file.append(this.#header);
    for (const batch of batches) {
      for (let i = 0; i < batch.length; i++) {
        await pacer.did(batch.sizeAt(i) * RELATIVE_COST);
        if (!readStrictJson(this.#json, batch, i, context)) continue;
        const value = this.#values.of(this.#type, batch.valueAt(i) as Buffer);
        if (value instanceof Misfit) {
          context.reject(batch, i, value.reason);
          continue;
        }
        block.append(this.#type.toBuffer(value));
        count++;
        if (block.length >= BLOCK_BYTES) await endBlock();
      }
    }
    if (count > 0) await endBlock();
    return file.bytes;
  }
}

function parseSchema(text: string, annotations: Map<Type, Annotation>): Type {
  const noting = new Set<unknown>();
  const options = {
    wrapUnions: true,
    registry: { long: exactLong() } as Record<string, Type>,
    typeHook(schema: unknown): Type | undefined {
      const annotation = schema as Annotation & { type?: unknown };
      if (!annotation.logicalType || noting.has(schema)) return undefined;
      noting.add(schema);
      const type =
        annotation.type === 'long' ? exactLong() : avsc.Type.forSchema(schema as Schema, options);
      annotations.set(type, annotation);
      return type;
    },
  };
  try {
    return avsc.Type.forSchema(JSON.parse(text, shortenLong) as Schema, options);
  } catch (cause) {
    throw new MillraceError('INVALID_SCHEMA', `The Avro schema is not valid: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** avsc looks up only the short form of a type in its registry. */
function shortenLong(_key: string, value: unknown): unknown {
  const { type, name, logicalType } = (value ?? {}) as Record<string, unknown>;
  return type === 'long' && name === undefined && logicalType === undefined ? 'long' : value;
}

/** avsc's own long is a double. */
function exactLong(): Type {
  return avsc.types.LongType.__with({
    fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
    toBuffer(value: bigint) {
      const bytes = Buffer.allocUnsafe(8);
      bytes.writeBigInt64LE(value);
      return bytes;
    },
    fromJSON: BigInt,
    toJSON: Number,
    isValid: (value: unknown) => typeof value === 'bigint',
    compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
  });
}
