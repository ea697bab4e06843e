import { hasCode, isRetriable, MillraceError } from '../../errors.js';
import type { Commit, GroupMember } from '../../transport/transport.js';
import { retrying, TaskQueue } from '../waiting.js';
import { UNKNOWN, type Cursor } from './cursor.js';
import type { Feed } from './feed.js';

/** With backoff, about ten seconds: longer than a rebalance usually refuses commits. */
const PATIENT_ATTEMPTS = 10;
/** Where a group has no members, Kafka forgets a commit that is not repeated: by default in a week. */
const RENEWAL_MS = 3_600_000;

export interface CommitEntry {
  readonly cursor: Cursor;
  readonly commit: Commit;
  /** The cursor's `finished` that this commit accounts for. */
  readonly finished: number;
}

export function finishedEntry(cursor: Cursor): CommitEntry {
  const { finished, finishedEpoch } = cursor;
  return { cursor, commit: cursor.commitAt(finished, finishedEpoch), finished };
}

export function finishedEntries(cursors: readonly Cursor[]): CommitEntry[] {
  return cursors.filter((cursor) => cursor.hasProgress).map(finishedEntry);
}

export function requireGroup(groupId: string | undefined, purpose: string): string {
  if (groupId !== undefined) return groupId;
  throw new MillraceError('INVALID_OPTION', `To ${purpose}, give the consumer a groupId.`);
}

/** Sends one cluster's commits, one at a time so that none overtakes another. */
export class Committer {
  /** Undefined under a manual assignment. */
  member: GroupMember | undefined;
  private readonly feed: Feed;
  private readonly queue = new TaskQueue();
  private cancelTimer: (() => void) | undefined;
  private renewedAt: number;

  constructor(feed: Feed) {
    this.feed = feed;
    this.renewedAt = feed.context.clock.now();
    feed.closed.addEventListener('abort', () => this.cancelTimer?.());
    if (this.isAutomatic) this.scheduleNext();
  }

  private get isAutomatic(): boolean {
    const { autoCommit, groupId } = this.feed.context.settings;
    return autoCommit && groupId !== undefined;
  }

  /** Commits what the user asked for, or throws. */
  async commit(entries: readonly CommitEntry[]): Promise<void> {
    const stillOwned = (): boolean => entries.every(({ cursor }) => cursor.owned);
    await this.queue.run(() =>
      retrying(
        this.feed.context.clock,
        this.feed.closed,
        () => (stillOwned() ? this.send(entries) : Promise.reject(partitionLostError())),
        (_, attempt) => attempt < PATIENT_ATTEMPTS && stillOwned(),
      ),
    );
  }

  /** The automatic commit. It never rejects, and with a deadline it retries until then. */
  async commitFinished(deadline?: AbortSignal): Promise<void> {
    const { feed } = this;
    if (!this.isAutomatic) return;
    const attempt = (): Promise<void> => this.queue.run(() => this.send(this.dueEntries()));
    try {
      await retrying(feed.context.clock, deadline ?? feed.closed, attempt, (_, count) =>
        Boolean(deadline && count < PATIENT_ATTEMPTS),
      );
    } catch (error) {
      if (feed.closed.aborted) return;
      feed.context.emit('commitFailed', { error });
      // A deleted topic is for the reader to report.
      const passes = isRetriable(error) || hasCode(error, 'TOPIC_NOT_FOUND') || deadline?.aborted;
      if (!passes) feed.fail(error);
    }
  }

  noteCommitted(entries: readonly CommitEntry[]): void {
    for (const { cursor, finished } of entries) cursor.committed = finished;
    const offsets = entries.map(({ cursor, commit }) => ({
      ...cursor.named,
      nextOffset: commit.offset,
    }));
    this.feed.outage.noteSuccess();
    this.feed.context.inbox.noteProgress();
    this.feed.context.emit('committed', { offsets });
  }

  private dueEntries(): CommitEntry[] {
    const cursors = [...this.feed.cursors.values()];
    const now = this.feed.context.clock.now();
    if (this.member || now - this.renewedAt < RENEWAL_MS) return finishedEntries(cursors);
    this.renewedAt = now;
    return cursors
      .filter((each) => each.finished !== UNKNOWN && !each.atLogStart)
      .map(finishedEntry);
  }

  private async send(entries: readonly CommitEntry[]): Promise<void> {
    if (entries.length === 0) return;
    const { route, context } = this.feed;
    const commits = entries.map(({ commit }) => commit);
    const groupId = requireGroup(context.settings.groupId, 'commit');
    await (this.member ? this.member.commit(commits) : route.transport.commit(groupId, commits));
    this.noteCommitted(entries);
  }

  private scheduleNext(): void {
    const { clock, settings } = this.feed.context;
    if (this.feed.closed.aborted) return;
    this.cancelTimer = clock.schedule(settings.autoCommitIntervalMs, () => {
      void this.commitFinished().then(() => this.scheduleNext());
    });
  }
}

export function partitionLostError(): MillraceError {
  return new MillraceError(
    'COMMIT_REFUSED',
    'A partition has moved to another member, so nothing was committed. Its new owner reads ' +
      'those records again. If this is frequent, raise rebalanceTimeoutMs or sessionTimeoutMs.',
    { retriable: true },
  );
}
