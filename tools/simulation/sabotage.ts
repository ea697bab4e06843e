import {
  hasCode,
  MillraceError,
  type GroupMember,
  type Sink,
  type Transport,
} from '@millrace/core';

/** Parts of the protocol that can be switched off, to show that the simulation then fails. */
export const SAFEGUARDS = ['intents', 'fencing', 'stored-ranges'] as const;

export type Safeguard = (typeof SAFEGUARDS)[number];

/** Works on the seams around a pipeline, so that the product needs no such switches. */
export function switchOff(safeguard: Safeguard, transport: Transport, sink: Sink): void {
  if (safeguard === 'stored-ranges') {
    sink.storedRanges = () => Promise.resolve([]);
    return;
  }
  const joinGroup = transport.joinGroup.bind(transport);
  transport.joinGroup = (options, listener) => {
    const member = joinGroup(options, listener);
    const commit = member.commit.bind(member);
    member.commit = safeguard === 'intents' ? withoutIntents(commit) : withoutFencing(commit);
    return member;
  };
}

function withoutIntents(commit: GroupMember['commit']): GroupMember['commit'] {
  return (commits) =>
    commit(
      commits.map((one) => ({ ...one, metadata: one.metadata?.replace(/\[\[.*\]\]\]$/, '[]]') })),
    );
}

/** The pipeline takes a commit of unknown outcome for a refused one, and stays in its generation. */
function withoutFencing(commit: GroupMember['commit']): GroupMember['commit'] {
  return (commits) =>
    commit(commits).catch((error: unknown) => {
      if (!hasCode(error, 'COMMIT_UNCERTAIN')) throw error;
      throw new MillraceError('COMMIT_REFUSED', 'Taken as refused.', { retriable: true });
    });
}
