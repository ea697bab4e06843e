import { JsonReader } from '@millrace/core';
import type { Path } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import type { Cell } from './cell.js';
import { ConnectSchema } from './connect-schema.js';

/** A path that a statement reads, and its number in the JSON reader. */
export interface Source {
  readonly field: number;
  readonly path: Path;
}

export const ROOT = 0;
const SCHEMA = 1;
const PAYLOAD = 2;

/** The record in hand, scanned once for all the statements of its topic. */
export class JsonRecord {
  /** Set while the record came in Connect's envelope with a schema. */
  schema: ConnectSchema | undefined = undefined;
  reader = new JsonReader();
  private readonly paths: Path[] = [[], ['schema'], ['payload']];
  private buffer: Buffer = Buffer.alloc(0);
  private lastSchemaBytes: Buffer = Buffer.alloc(0);
  private lastSchema: ConnectSchema | undefined;

  /** Call it for every path, then `prepare`. */
  source(path: Path): Source {
    return { field: this.paths.push(path) - 1, path };
  }

  prepare(options: { allMembers: boolean }): void {
    this.reader = new JsonReader(this.paths, options);
  }

  /** False for an envelope with a null payload, which is Connect's tombstone. */
  read(buffer: Buffer, start: number, end: number): boolean {
    const { reader } = this;
    this.buffer = buffer;
    this.schema = undefined;
    if (!reader.read(buffer, start, end)) throw notJson();
    if (reader.kind(PAYLOAD) !== 'missing' && this.readEnvelope()) {
      if (reader.kind(PAYLOAD) === 'null') return false;
      reader.read(buffer, reader.start(PAYLOAD), reader.end(PAYLOAD));
    }
    if (reader.kind(ROOT) === 'object') return true;
    throw new BadRecord('BAD_JSON', 'The record is JSON, but not an object.');
  }

  load(source: Source, cell: Cell): void {
    this.loadField(source.field, this.schema?.at(source.path), cell);
  }

  /** `field` is undefined for one that only the schema knows. */
  loadField(field: number | undefined, schema: ConnectSchema | undefined, cell: Cell): void {
    if (field === undefined) cell.type = undefined;
    else this.loadJson(field, cell);
    schema?.apply(cell);
    if (cell.declaredType !== undefined) cell.applyDeclaredType();
  }

  private loadJson(field: number, cell: Cell): void {
    const { reader, buffer } = this;
    const kind = reader.kind(field);
    if (kind === 'string') {
      if (reader.hasEscapes(field)) cell.setText(kind, reader.string(field));
      else cell.setBytes(kind, buffer, reader.start(field) + 1, reader.end(field) - 1);
    } else if (kind === 'number') {
      cell.setJsonNumber(buffer, reader.start(field), reader.end(field));
    } else if (kind === 'missing' || kind === 'null') {
      cell.type = undefined;
    } else {
      const type = kind === 'boolean' ? kind : 'json';
      cell.setBytes(type, buffer, reader.start(field), reader.end(field));
    }
  }

  /** Whether the record is an envelope, and not one that merely has fields of those names. */
  private readEnvelope(): boolean {
    const { reader, buffer } = this;
    if (reader.kind(SCHEMA) === 'null') return reader.memberCount(ROOT) === 2;
    if (reader.kind(SCHEMA) !== 'object') return false;
    const start = reader.start(SCHEMA);
    const end = reader.end(SCHEMA);
    if (this.lastSchemaBytes.compare(buffer, start, end) !== 0) {
      this.lastSchema = ConnectSchema.parse(reader.text(SCHEMA));
      this.lastSchemaBytes = Buffer.from(buffer.subarray(start, end));
    }
    this.schema = this.lastSchema;
    return this.schema !== undefined;
  }
}

export function notJson(): BadRecord {
  return new BadRecord('BAD_JSON', 'The record is not valid JSON. Convert it in a transform.');
}
