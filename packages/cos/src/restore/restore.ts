import { createHash } from 'node:crypto';
import {
  abortable,
  integerOption,
  MillraceError,
  Router,
  type Route,
  type Writer,
} from '@millrace/core';
import { Archive } from '../archive/archive.js';
import { readCatalog, type Catalog } from '../archive/catalog.js';
import { describeRange } from '../archive/layout.js';
import { isAlreadyThere } from './already-there.js';
import {
  selectionOf,
  type RestoreOptions,
  type RestoreProgress,
  type Selection,
} from './options.js';
import { piecesOf, type Piece } from './pieces.js';
import { firstRecordOf, producePieces, type Production } from './produce-pieces.js';

const TRANSACTION_BYTES = 8 * 1024 * 1024;
const TRANSACTION_SEGMENTS = 100;

/**
 * Replays an envelope archive into a topic, with the same partitions, order, keys, headers and
 * timestamps. Records and progress are committed in one transaction, so after a crash the same call
 * goes on where it stopped, and a `read_committed` consumer sees each record once.
 * @example
 * const store = new FileStore({ directory: './archive' });
 * await restore({ store, topic: 'orders', to: { brokers: ['localhost:9092'], topic: 'orders-copy' } });
 */
export async function restore(options: RestoreOptions): Promise<RestoreProgress> {
  const router = new Router(options.to);
  try {
    const archive = new Archive(options);
    const { topic, topicId, signal } = options;
    const target = router.route(options.to.topic);
    const catalog = await readCatalog(archive, { topic, topicId }, signal);
    return await new Restoration(options, archive, catalog, target).run();
  } finally {
    await router.close();
  }
}

class Restoration {
  readonly #options: RestoreOptions;
  readonly #archive: Archive;
  readonly #catalog: Catalog;
  readonly #target: Route;
  readonly #partitions: readonly number[];
  readonly #maxBatchBytes: number;
  /** Both the transactional id and the group whose offsets say how far into the archive it is. */
  readonly #id: string;
  readonly #progress: RestoreProgress;
  /** The partitions with no progress, which may also mean that the broker has forgotten it. */
  readonly #unchecked = new Set<number>();

  constructor(options: RestoreOptions, archive: Archive, catalog: Catalog, target: Route) {
    this.#options = options;
    this.#archive = archive;
    this.#catalog = catalog;
    this.#target = target;
    const partitions = new Set(options.partitions ?? catalog.endOffsets.keys());
    this.#partitions = [...partitions].sort((a, b) => a - b);
    for (const partition of partitions)
      selectionOf(options, integerOption('partitions', partition, 0));
    this.#maxBatchBytes = integerOption('maxBatchBytes', options.to.maxBatchBytes ?? 512 * 1024);
    const { topic, from, until } = options;
    const job = JSON.stringify([topic, catalog.topicId, target.topic, from, until], dateAsNumber);
    this.#id = `millrace-restore-${createHash('sha256').update(job).digest('hex').slice(0, 32)}`;
    const counts = { records: 0, bytes: 0, partitionsDone: 0, partitionCount: partitions.size };
    this.#progress = { ...counts, missing: [], rejectedElsewhere: 0 };
  }

  async run(): Promise<RestoreProgress> {
    const { transport, topic } = this.#target;
    const { partitionCount } = await transport.describeTopic(topic);
    const neededCount = (this.#partitions.at(-1) ?? 0) + 1;
    if (partitionCount < neededCount) {
      throw new MillraceError(
        'TOO_FEW_PARTITIONS',
        `${topic} has ${partitionCount} partitions, and the archive needs ${neededCount}. Add some.`,
      );
    }
    const { compression } = this.#options.to;
    const writer = transport.openWriter({ transactionalId: this.#id, compression });
    try {
      // This aborts what a crash left open, and fences a restore that is still running.
      await writer.initTransactions();
      const targets = this.#partitions.map((partition) => ({ topic, partition }));
      const commits = await transport.committed(this.#id, targets);
      for (const [index, partition] of this.#partitions.entries()) {
        const selection = selectionOf(this.#options, partition);
        selection.fromOffset = commits[index]?.offset ?? selection.fromOffset;
        if (!commits[index] && !this.#options.allowRepeats) this.#unchecked.add(partition);
        await this.#restorePartition(writer, partition, selection);
        this.#progress.partitionsDone++;
        this.#report();
      }
      return this.#progress;
    } finally {
      await writer.close();
    }
  }

  async #restorePartition(writer: Writer, partition: number, selection: Selection): Promise<void> {
    const { topic, skipMissing, signal } = this.#options;
    const source = { topic, topicId: this.#catalog.topicId, partition };
    // Pieces are gathered first, so that no transaction times out waiting for a download.
    const gathered: Piece[] = [];
    const commit = (): Promise<void> => this.#commit(writer, gathered.splice(0), selection);
    for await (const piece of piecesOf(this.#archive, source, selection, signal)) {
      if (!piece.segment?.isComplete && !skipMissing) {
        await commit();
        throw new MillraceError(
          'ARCHIVE_INCOMPLETE',
          `The archive lacks some or all of ${describeRange(piece)}. What comes before is restored. ` +
            'Fill the hole and call restore again, or set skipMissing.',
        );
      }
      gathered.push(piece);
      const bytes = gathered.reduce((sum, each) => sum + each.bytes, 0);
      if (bytes >= TRANSACTION_BYTES || gathered.length >= TRANSACTION_SEGMENTS) await commit();
    }
    await commit();
  }

  async #commit(writer: Writer, pieces: readonly Piece[], selection: Selection): Promise<void> {
    const { signal } = this.#options;
    signal?.throwIfAborted();
    const last = pieces.at(-1);
    if (!last) return;
    const { partition, endOffset: offset } = last;
    const target = { topic: this.#target.topic, partition };
    const production = { writer, target, selection, signal, maxBatchBytes: this.#maxBatchBytes };
    if (this.#unchecked.has(partition)) await this.#refuseRepeat(pieces, production);
    let produced;
    try {
      produced = await producePieces(pieces, production);
      const member = { groupId: this.#id, memberId: '', generation: -1 };
      await writer.commitInTransaction(member, [{ ...target, offset }]);
    } catch (error) {
      await writer.endTransaction('abort').catch(() => undefined);
      throw error;
    }
    await writer.endTransaction('commit');

    const progress = this.#progress;
    progress.records += produced.records;
    progress.bytes += produced.bytes;
    progress.position = {
      partition,
      offset,
      endOffset: this.#catalog.endOffsets.get(partition) ?? offset,
    };
    for (const { segment, startOffset, endOffset } of pieces) {
      progress.rejectedElsewhere += segment?.rejectedElsewhere ?? 0;
      if (!segment?.isComplete) progress.missing.push({ partition, startOffset, endOffset });
    }
    this.#report();
  }

  async #refuseRepeat(pieces: readonly Piece[], production: Production): Promise<void> {
    const { topic, partition } = production.target;
    const first = firstRecordOf(pieces, production);
    if (!first) return;
    this.#unchecked.delete(partition);
    if (!(await abortable(isAlreadyThere(this.#target.transport, first), production.signal)))
      return;
    throw new MillraceError(
      'ALREADY_RESTORED',
      `${topic} partition ${partition} already has the first record to restore, from another range ` +
        'or from a restore whose progress has expired. Restore to a new topic, move `from` past ' +
        'what is there, or set allowRepeats.',
    );
  }

  #report(): void {
    this.#options.onProgress?.({ ...this.#progress, missing: [...this.#progress.missing] });
  }
}

/** The same time makes the same restore, whether it is given as a date or as a number. */
function dateAsNumber(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key];
  return given instanceof Date ? given.getTime() : value;
}
