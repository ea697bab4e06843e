import { hasCode, isRetriable, messageOf, MillraceError } from '../../errors.js';
import type { Commit, MemberIdentity } from '../../transport/transport.js';
import type { Cluster } from '../cluster.js';
import type { Lane } from '../network/lane.js';
import { isBrokerError } from '../protocol/broker-errors.js';
import { commitRefused, groupKey, isFencedOff, sendCommit, splitCommits } from './commits.js';

/**
 * Sends a member's commit once, and says truly whether it may have been stored. `signer` is asked
 * at the last moment, and throws if the member may no longer commit.
 */
export async function commitOnce(
  cluster: Cluster,
  lane: Lane,
  commits: readonly Commit[],
  signer: () => MemberIdentity,
): Promise<void> {
  const { groupId } = signer();
  const requests = { sent: 0, answered: 0 };
  try {
    await cluster.atCoordinator(groupKey(groupId), async (address) => {
      await lane.connection(address).ready;
      for (const part of splitCommits(groupId, commits)) {
        const member = signer();
        requests.sent++;
        await sendCommit(lane, address, member, part);
        requests.answered++;
      }
    });
  } catch (error) {
    // NOT_COORDINATOR and the like are also what a coordinator says when it has written the commit
    // and then fails to replicate it.
    const wasTurnedAway =
      isFencedOff(error) ||
      isBrokerError(error, 'COORDINATOR_LOAD_IN_PROGRESS', 'FENCED_INSTANCE_ID');
    if (!wasTurnedAway && !isRetriable(error) && !hasCode(error, 'CLOSED')) throw error;
    if (requests.answered === 0 && (requests.sent === 0 || wasTurnedAway)) {
      throw hasCode(error, 'COMMIT_REFUSED')
        ? error
        : commitRefused(groupId, messageOf(error), error);
    }
    throw new MillraceError(
      'COMMIT_UNCERTAIN',
      `A commit for group ${groupId} may or may not have been stored. ${messageOf(error)}`,
      { cause: error, retriable: true },
    );
  }
}
