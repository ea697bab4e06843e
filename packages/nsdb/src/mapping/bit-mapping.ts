import { BatchBuilder, MillraceError, nearestName, type Bytes } from '@millrace/core';
import { parseKcql } from '../kcql/parse-kcql.js';
import type { Statement } from '../kcql/statement.js';
import type { Bit } from './bit.js';
import type { CompiledStatement } from './compiled-statement.js';
import { FunctionMapper, type MappingFunction } from './function-mapper.js';
import { statementsFromKeys, type MappingKeys } from './mapping-keys.js';
import { defaultsOf, type Defaults, type MappingOptions } from './options.js';
import { bitOf, type RecordMapper } from './row.js';
import { StatementMapper } from './statement-mapper.js';

export interface FunctionMappingOptions<Value> extends Omit<MappingOptions, 'timestampUnit'> {
  /** Decodes a record's value. The default reads JSON, with integers past 2^53 as bigints. */
  parse?: (bytes: Buffer) => Value;
}

const NO_BITS: RecordMapper = { rows: [], map: () => 0 };

/**
 * Says which bits a record makes. One mapping serves both `NsdbSink` and `InfluxSink`.
 * @example
 * const mapping = BitMapping.fromKcql(
 *   'INSERT INTO temperature SELECT celsius AS value, room FROM readings WITHTAG (room)',
 *   { db: 'plant', namespace: 'hall' },
 * );
 * mapping.bits('readings', '{"celsius":21.5,"room":"lab"}');
 */
export class BitMapping {
  /** The topics that have statements. Undefined for a function, which takes any. */
  readonly topics: readonly string[] | undefined;
  /** @internal The dbs that the mapping itself names, as against those that come from records. */
  readonly fixedDbs: ReadonlySet<string>;
  readonly #byTopic: ReadonlyMap<string, StatementMapper>;
  readonly #otherwise: RecordMapper;
  #relax: (() => BitMapping) | undefined;

  private constructor(
    byTopic: ReadonlyMap<string, StatementMapper>,
    otherwise = NO_BITS,
    db?: string,
  ) {
    this.#byTopic = byTopic;
    this.#otherwise = otherwise;
    this.topics = otherwise === NO_BITS ? [...byTopic.keys()] : undefined;
    const fixed = this.statements.filter(({ hasFixedDb }) => hasFixedDb).map(({ row }) => row.db);
    this.fixedDbs = new Set(db ? [db] : fixed);
  }

  /** From statements with semicolons between them. Each one for a record's topic makes a bit. */
  static fromKcql(kcql: string, options: MappingOptions = {}): BitMapping {
    return BitMapping.#fromStatements(parseKcql(kcql), defaultsOf(options));
  }

  /**
   * From the connector's `nsdb.mapping.*` settings.
   * @example
   * BitMapping.fromKeys(
   *   { metrics: 'readings.temperature', values: 'readings.celsius', tags: 'readings.room' },
   *   { db: 'plant', namespace: 'hall' },
   * );
   */
  static fromKeys(keys: MappingKeys, options: MappingOptions = {}): BitMapping {
    const statements = statementsFromKeys(keys, options.defaultValue !== undefined);
    return BitMapping.#fromStatements(statements, defaultsOf(options));
  }

  /**
   * From a function that returns a bit, several, or null. If it throws, the record is rejected.
   * @example
   * BitMapping.fromFunction<{ fahrenheit: number }>(
   *   ({ value }) => ({ metric: 'temperature', value: (value.fahrenheit - 32) / 1.8 }),
   *   { db: 'plant', namespace: 'hall' },
   * );
   */
  static fromFunction<Value = unknown>(
    toBits: MappingFunction<Value>,
    options: FunctionMappingOptions<Value> = {},
  ): BitMapping {
    const mapper = new FunctionMapper(toBits, options.parse, defaultsOf(options));
    return new BitMapping(new Map(), mapper, options.db);
  }

  static #fromStatements(statements: readonly Statement[], defaults: Defaults): BitMapping {
    const byTopic = new Map<string, StatementMapper>();
    for (const topic of new Set(statements.map((statement) => statement.topic))) {
      const own = statements.filter((statement) => statement.topic === topic);
      byTopic.set(topic, new StatementMapper(own, defaults));
    }
    const mapping = new BitMapping(byTopic);
    mapping.#relax = () => BitMapping.#fromStatements(statements, { ...defaults, isRelaxed: true });
    return mapping;
  }

  /**
   * What a record's value makes, without writing it; throws where `NsdbSink` would reject the
   * record for its mapping. An object is taken as its JSON. `now` is both the clock and the record's time.
   */
  bits(topic: string, value: Bytes | object | null, now: number = Date.now()): Bit[] {
    const isBytes = value === null || typeof value === 'string' || value instanceof Uint8Array;
    const builder = new BatchBuilder();
    builder.append({ value: isBytes ? value : JSON.stringify(value), timestamp: now });
    const mapper = this.mapperFor(topic);
    const count = mapper.map(builder.build({ topic, partition: 0 }), 0, now);
    return mapper.rows.slice(0, count).map(bitOf);
  }

  /** @internal The same mapping, free of the refusals that are kept from NSDb's connector. */
  relaxed(): BitMapping {
    return this.#relax?.() ?? this;
  }

  /** @internal */
  mapperFor(topic: string): RecordMapper {
    return this.#byTopic.get(topic) ?? this.#otherwise;
  }

  /** @internal Lets a sink refuse at the start what it would refuse in every record. */
  get statements(): CompiledStatement[] {
    return [...this.#byTopic.values()].flatMap(({ statements }) => statements);
  }

  /** @internal A topic with no statement would be consumed and never stored. */
  checkTopics(topics: readonly string[]): void {
    const unmapped = topics.find((topic) => this.mapperFor(topic) === NO_BITS);
    if (unmapped === undefined) return;
    const nearest = nearestName(unmapped, this.#byTopic.keys());
    throw new MillraceError(
      'TOPIC_NOT_MAPPED',
      `The mapping has nothing for the topic ${unmapped}${nearest ? `, though it has ${nearest}` : ''}. ` +
        'Map it, or take it off the topics.',
    );
  }
}
