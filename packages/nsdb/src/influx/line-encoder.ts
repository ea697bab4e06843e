import { isUtf8 } from 'node:buffer';
import type { RecordBatch } from '@millrace/core';
import type { FieldType } from '../kcql/statement.js';
import { BadRecord, reasonOf } from '../mapping/bad-record.js';
import type { Cell } from '../mapping/cell.js';
import type { RecordMapper, Row } from '../mapping/row.js';
import type { Reject } from '../rejects.js';
import { Piece, type LineBuffer } from './line-buffer.js';
import type { Measurements, StoredField } from './measurement.js';
import type { PointIdentity } from './point-identity.js';

/** The lines for one database. */
export interface Body {
  db: string;
  bytes: Buffer;
  /** The offset of each line's record. */
  offsets: number[];
}

export interface EncoderSetup {
  mapper: RecordMapper;
  measurements: Measurements;
  identity: PointIdentity;
  now: number;
  reject: Reject;
}

const VALUE_KEY = new Piece(' value=');
const SPACE = 0x20;
const NEWLINE = 0x0a;
/** The range of 64 bits of nanoseconds: the years 1677 to 2262. */
const MAX_TIME_MS = 9_223_372_036_853;

/** Turns records into `measurement,tag=v,... value=v,dimension=v,... nanoseconds\n`, in place of what `out` held. */
export function encodeLines(
  batches: readonly RecordBatch[],
  setup: EncoderSetup,
  out: LineBuffer,
): Body[] {
  out.length = 0;
  const encoder = new LineEncoder(setup, out);
  for (const batch of batches) encoder.addBatch(batch);
  return encoder.bodies();
}

class LineEncoder {
  private readonly offsets: number[] = [];
  /** Where each stretch of lines for one database starts. */
  private readonly runs: { db: string; start: number; firstLine: number }[] = [];
  private db: string | undefined;
  /** The fields whose type the record in hand has fixed. */
  private readonly newFields: StoredField[] = [];

  constructor(
    private readonly setup: EncoderSetup,
    private readonly out: LineBuffer,
  ) {}

  addBatch(batch: RecordBatch): void {
    const { mapper, now, reject } = this.setup;
    const { out, offsets, newFields } = this;
    for (let index = 0; index < batch.length; index++) {
      const start = out.length;
      const firstLine = offsets.length;
      try {
        const count = mapper.map(batch, index, now);
        for (let i = 0; i < count; i++)
          this.addLine(mapper.rows[i] as Row, i, batch.offsetAt(index));
      } catch (error) {
        this.takeBack(start, firstLine);
        reject(batch, index, reasonOf(error));
      }
      if (newFields.length > 0) newFields.length = 0;
    }
  }

  bodies(): Body[] {
    const { out, runs } = this;
    const byDb = new Map<string, { parts: Buffer[]; offsets: number[][] }>();
    runs.forEach(({ db, start, firstLine }, i) => {
      const body = byDb.get(db) ?? { parts: [], offsets: [] };
      body.parts.push(out.bytes.subarray(start, runs[i + 1]?.start ?? out.length));
      body.offsets.push(this.offsets.slice(firstLine, runs[i + 1]?.firstLine));
      byDb.set(db, body);
    });
    return Array.from(byDb, ([db, { parts, offsets }]) => {
      const bytes = parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
      // Text was copied unread. Mend it as JSON.parse would have, since a bad byte can fail a request.
      return {
        db,
        bytes: isUtf8(bytes) ? bytes : Buffer.from(bytes.toString()),
        offsets: ([] as number[]).concat(...offsets),
      };
    });
  }

  private addLine(row: Row, position: number, offset: number): void {
    const { out } = this;
    const { measurements, identity } = this.setup;
    const measurement = measurements.at(position, row);
    if (row.db !== this.db) {
      this.db = row.db;
      this.runs.push({ db: row.db, start: out.length, firstLine: this.offsets.length });
    }

    out.append(measurement.prefix);
    for (let i = 0; i < row.fieldCount; i++) {
      const cell = row.fields[i] as Cell;
      // An empty tag cannot be written, and to InfluxDB it is the same as none.
      if (!cell.isTag || cell.start === cell.end) continue;
      out.append(measurement.keyAt(i, cell).prefix);
      out.appendTagValue(cell);
    }
    out.append(identity.tagOf(offset, row.ordinal));

    out.append(VALUE_KEY);
    this.addField(row.value, measurement.value);
    for (let i = 0; i < row.fieldCount; i++) {
      const cell = row.fields[i] as Cell;
      if (cell.isTag) continue;
      const key = measurement.keyAt(i, cell);
      out.append(key.prefix);
      this.addField(cell, key.stored);
    }

    out.appendByte(SPACE);
    this.addTime(row.timestamp, identity.nanoseconds(offset));
    out.appendByte(NEWLINE);
    this.offsets.push(offset);
  }

  private addField(cell: Cell, stored: StoredField): void {
    const { type } = stored;
    if (type === undefined) {
      stored.type = cell.type as FieldType;
      this.newFields.push(stored);
    } else if (type !== cell.type) {
      cell.followStoredType(type);
    }
    this.out.appendFieldValue(cell);
  }

  private addTime(ms: number, nanoseconds: number): void {
    const { out } = this;
    if (Math.abs(ms) > MAX_TIME_MS) {
      throw new BadRecord(
        'INFLUX_CANNOT_STORE',
        "The timestamp is outside InfluxDB's years, 1677 to 2262. Check its unit.",
      );
    }
    const hasThirteenDigits = ms >= 1e12;
    if (hasThirteenDigits) {
      const high = Math.floor(ms / 1e7);
      out.appendDigits(high, 6);
      out.appendDigits(ms - high * 1e7, 7);
      out.appendDigits(nanoseconds, 6);
    } else {
      out.append(new Piece(String(BigInt(ms) * 1_000_000n + BigInt(nanoseconds))));
    }
  }

  /** A rejected record leaves no line, and fixes no type. */
  private takeBack(start: number, firstLine: number): void {
    this.out.length = start;
    this.offsets.length = firstLine;
    while ((this.runs.at(-1)?.start ?? -1) >= start) this.runs.pop();
    this.db = this.runs.at(-1)?.db;
    for (const stored of this.newFields) stored.type = undefined;
  }
}
