import type { Route } from '../routing/router.js';
import type { Commit, MemberIdentity } from '../transport/transport.js';

/** Names the method by which a transaction reaches a consumer, and keeps it out of the public API. */
export const consumedOffsets = Symbol('consumedOffsets');

/** What a consumer has handed out, for a transaction to commit. */
export interface ConsumedOffsets {
  /** One entry for each cluster with progress. Throws if a partition in hand has been lost. */
  collect(): { route: Route; member: MemberIdentity; commits: Commit[] }[];
  /** The transaction has committed what `collect` returned. */
  onCommitted(): void;
  /** Takes the consumer back to the group's commits. */
  onAborted(): void;
}

export interface OffsetSource {
  [consumedOffsets](): ConsumedOffsets;
}
