import { integerOption, MillraceError } from '../../errors.js';
import { RecordBatch } from '../../records/record-batch.js';
import type { RecordPosition } from '../client-errors.js';
import type { ConsumedOffsets } from '../consumed-offsets.js';
import type { Clusters } from './clusters.js';
import {
  finishedEntries,
  finishedEntry,
  partitionLostError,
  requireGroup,
  type CommitEntry,
} from './committer.js';
import type { ConsumerContext } from './consumer-context.js';
import type { NextOffset } from './consumer-options.js';
import { UNKNOWN, type Cursor } from './cursor.js';

/** A message, id or batch that is done with, or the offset at which to go on. */
export type CommitTarget = RecordPosition | RecordBatch | NextOffset;

/** Entries for what the user names. Of several for one partition, the furthest counts. */
export function entriesFor(clusters: Clusters, targets: readonly CommitTarget[]): CommitEntry[] {
  const furthest = new Map<Cursor, number>();
  for (const target of targets) {
    if (target instanceof RecordBatch && target.length === 0) continue;
    const cursor = clusters.find(target);
    if (!cursor) throw partitionLostError();
    furthest.set(cursor, Math.max(nextOffsetOf(target), furthest.get(cursor) ?? 0));
  }
  return [...furthest].map(([cursor, offset]) => {
    if (offset === cursor.position) cursor.finish();
    else if (offset > cursor.finished && offset < cursor.position) {
      cursor.finished = offset;
      cursor.finishedEpoch = UNKNOWN;
    }
    if (offset === cursor.finished) return finishedEntry(cursor);
    // The automatic commit leaves this one standing until the loop has moved on.
    const finished = cursor.feed.context.settings.autoCommit ? cursor.finished : offset;
    return { cursor, commit: cursor.commitAt(offset), finished };
  });
}

export function entriesByDefault(clusters: Clusters, context: ConsumerContext): CommitEntry[] {
  return context.listenerCalls > 0
    ? finishedEntries(clusters.cursors)
    : entriesHandedOut(clusters, context);
}

/** Entries for all that has been handed out, which from now on counts as finished. */
function entriesHandedOut(clusters: Clusters, { inbox }: ConsumerContext): CommitEntry[] {
  if (inbox.hand.some((cursor) => !cursor.owned)) throw partitionLostError();
  for (const cursor of inbox.hand) cursor.finish();
  return finishedEntries(clusters.cursors);
}

export function transactionOffsets(clusters: Clusters, context: ConsumerContext): ConsumedOffsets {
  const groupId = requireGroup(context.settings.groupId, 'commit in a transaction');
  if (context.settings.autoCommit) {
    const problem = 'A consumer whose offsets go into transactions needs autoCommit: false.';
    throw new MillraceError('INVALID_OPTION', problem);
  }
  let onCommitted: (() => void)[] = [];
  return {
    collect() {
      const entries = entriesHandedOut(clusters, context);
      const shares = clusters.all
        .map((consumer) => ({
          consumer,
          own: entries.filter(({ cursor }) => cursor.feed === consumer.feed),
        }))
        .filter(({ own }) => own.length > 0);
      onCommitted = shares.map(
        ({ consumer, own }) =>
          () =>
            consumer.committer.noteCommitted(own),
      );
      return shares.map(({ consumer, own }) => ({
        route: consumer.feed.route,
        member: consumer.committer.member?.identity() ?? { groupId, memberId: '', generation: -1 },
        commits: own.map(({ commit }) => commit),
      }));
    },
    onCommitted: () => onCommitted.forEach((note) => note()),
    onAborted() {
      // The cluster is asked, as a commit that seemed to fail may have been stored.
      for (const { feed, locator } of clusters.all) {
        const ahead = [...feed.cursors.values()].filter((each) => each.position !== each.committed);
        if (ahead.length > 0) locator.start(ahead);
      }
    },
  };
}

function nextOffsetOf(target: CommitTarget): number {
  if (target instanceof RecordBatch) return target.offsetAt(target.length - 1) + 1;
  if ('nextOffset' in target) return integerOption('nextOffset', target.nextOffset, 0);
  return integerOption('offset', target.offset, 0) + 1;
}
