import type { Segment, Sink, WriteContext } from '@millrace/core';

/** A `pg` pool fits, and so does PGlite. */
export interface Database {
  query(text: string, values?: unknown[]): Promise<unknown>;
}

const CREATE_TABLE = `
  CREATE TABLE IF NOT EXISTS orders (
    topic_id text, kafka_partition integer, kafka_offset bigint,
    id bigint NOT NULL, amount double precision NOT NULL,
    PRIMARY KEY (topic_id, kafka_partition, kafka_offset)
  )`;

// One atomic statement a segment. A row's key is its place in Kafka, so no replay or rewind adds one.
const INSERT = `
  INSERT INTO orders
  SELECT $1, $2, * FROM unnest($3::bigint[], $4::bigint[], $5::double precision[])
  ON CONFLICT DO NOTHING`;

/** Stores each `{ id, amount }` record in PostgreSQL exactly once. */
export class OrdersSink implements Sink {
  readonly ordered = false;
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async open(): Promise<void> {
    await this.#database.query(CREATE_TABLE);
  }

  async write(segment: Segment, context: WriteContext): Promise<void> {
    const offsets: number[] = [];
    const ids: number[] = [];
    const amounts: number[] = [];
    for (const batch of segment.batches) {
      for (let index = 0; index < batch.length; index++) {
        const order = parseOrder(batch.textAt(index));
        if (!order) {
          context.reject(batch, index, 'not JSON with a whole id and a numeric amount');
          continue;
        }
        offsets.push(batch.offsetAt(index));
        ids.push(order.id);
        amounts.push(order.amount);
      }
    }
    await this.#database.query(INSERT, [segment.topicId, segment.partition, offsets, ids, amounts]);
  }

  /** Network errors, and SQLSTATE classes 08 (connection), 40 (rollback), 53 and 57 (the server). */
  isRetriable(error: unknown): boolean {
    return /^(E[A-Z]+$|08|40|53|57)/.test(String((error as { code?: unknown }).code));
  }
}

function parseOrder(text: string | null): { id: number; amount: number } | undefined {
  try {
    const { id, amount } = JSON.parse(text ?? '') as { id: number; amount: number };
    return Number.isSafeInteger(id) && Number.isFinite(amount) ? { id, amount } : undefined;
  } catch {
    return undefined;
  }
}
