import { describe, expect, test } from 'vitest';
import { connect, join, setUp, until, type ContractCluster } from './harness.js';

const refused = { code: 'COMMIT_REFUSED', retriable: true };

export function describeGroups(cluster: ContractCluster): void {
  describe('commits', () => {
    test('keep the offset, leader epoch and metadata, until the next replaces them', async () => {
      const { transport, groupId, first, second } = await setUp(cluster, 2);
      const commit = { ...second, offset: 7, leaderEpoch: 0, metadata: `é${'m'.repeat(2990)}` };
      await transport.commit(groupId, [commit]);
      expect(await transport.committed(groupId, [second, first])).toEqual([commit, undefined]);
      await transport.commit(groupId, [{ ...second, offset: 3 }]);
      const [replaced] = await transport.committed(groupId, [second]);
      expect([replaced?.offset, replaced?.metadata ?? '']).toEqual([3, '']);
      expect(await transport.committed(`${groupId}-other`, [second])).toEqual([undefined]);
    });

    test('are refused for good with too much metadata', async () => {
      const { transport, groupId, first } = await setUp(cluster);
      const commit = transport.commit(groupId, [
        { ...first, offset: 1, metadata: 'm'.repeat(4097) },
      ]);
      await expect(commit).rejects.toMatchObject({
        code: 'COMMIT_TOO_LARGE',
        retriable: false,
      });
      expect(await transport.committed(groupId, [first])).toEqual([undefined]);
    });

    test('are refused from outside a group that has members', async () => {
      const { transport, topic, groupId, first } = await setUp(cluster);
      await join(transport, { groupId, topics: [topic] }).owns(1);
      await expect(transport.commit(groupId, [{ ...first, offset: 1 }])).rejects.toMatchObject({
        code: refused.code,
      });
      expect(await transport.committed(groupId, [first])).toEqual([undefined]);
    });
  });

  describe('a group', () => {
    test('gives a lone member all, and stores its commits until it leaves', async () => {
      const { transport, topic, groupId, first } = await setUp(cluster, 3);
      const { member, seen, owns } = join(transport, { groupId, topics: [topic] });
      expect(seen.rebalances).toBe(0);
      await owns(3);
      await member.commit([{ ...first, offset: 4, metadata: 'mine' }]);
      await member.leave();
      await expect(member.commit([{ ...first, offset: 9 }])).rejects.toMatchObject(refused);
      expect(await transport.committed(groupId, [first])).toMatchObject([
        { offset: 4, metadata: 'mine' },
      ]);
      expect(seen).toEqual({ rebalances: 1, revoked: [], lost: [], errors: [] });
    });

    test('takes all from a member that is fenced, and gives it back in a new generation', async () => {
      const { transport, topic, groupId } = await setUp(cluster, 2);
      const options = { groupId, topics: [topic] };
      const leader = join(transport, options);
      await leader.owns(2);
      const follower = join(connect(cluster), options);
      for (const [round, fenced] of [follower, follower, leader].entries()) {
        await follower.owns(1);
        await leader.owns(1);
        const { generation } = fenced.member.identity();
        const commit = { topic, partition: [...fenced.owned][0], offset: round };
        fenced.member.fence();
        expect(fenced.seen.lost.at(-1)).toBe(commit.partition);
        await expect(fenced.member.commit([commit])).rejects.toMatchObject(refused);
        await fenced.owns(1);
        expect(fenced.member.identity().generation).toBeGreaterThan(generation);
      }
    });

    test.each([
      ['cooperative-sticky', 2],
      ['range', 4],
      ['roundrobin', 4],
      ['RoundRobinAssigner', 4],
    ] as const)(
      'under %s revokes %i of 4 partitions, and takes their last commits',
      async (assignor, revoked) => {
        const { transport, topic, groupId, partitions } = await setUp(cluster, 4);
        const options = { groupId, topics: [topic], assignors: [assignor] };
        const one = join(transport, options, (leaving) =>
          one.member.commit(leaving.map((partition) => ({ ...partition, offset: 5 }))),
        );
        await one.owns(4);
        const { generation } = one.member.identity();
        const other = join(connect(cluster), options);
        await other.owns(2);
        await one.owns(2);
        expect([...one.owned, ...other.owned].sort()).toEqual([0, 1, 2, 3]);
        expect(one.seen.revoked).toHaveLength(revoked);
        expect(one.member.identity().generation).toBeGreaterThan(generation);

        const [moved] = other.owned;
        await expect(
          one.member.commit([{ ...partitions[moved], offset: 9 }]),
        ).rejects.toMatchObject(refused);
        expect(await transport.committed(groupId, [partitions[moved]])).toMatchObject([
          { offset: 5 },
        ]);
        await other.member.leave();
        await one.owns(4);
      },
    );

    test('hands on the partitions of a member whose session runs out', async () => {
      const { transport, topic, groupId } = await setUp(cluster, 2);
      const options = { groupId, topics: [topic] };
      const vanishing = connect(cluster);
      const one = join(transport, options);
      const other = join(vanishing, { ...options, sessionTimeoutMs: 2000 });
      await other.owns(1);
      await vanishing.close();
      await one.owns(2);
      expect(one.seen.lost).toEqual([]);
    });

    test('goes on without a member that is too slow to revoke, which then rejoins', async () => {
      const { transport, topic, groupId } = await setUp(cluster, 2);
      const options = {
        groupId,
        topics: [topic],
        assignors: ['range' as const],
        rebalanceTimeoutMs: 1500,
      };
      const stuck = join(transport, options, () => new Promise(() => undefined));
      await stuck.owns(2);
      const { memberId } = stuck.member.identity();
      const other = join(connect(cluster), options);
      await until(() => expect(stuck.seen.lost.toSorted()).toEqual([0, 1]));
      await stuck.owns(1);
      await other.owns(1);
      expect(stuck.member.identity().memberId).not.toBe(memberId);
    });

    test('notices new partitions and a new subscription', async () => {
      const { transport, topic, groupId } = await setUp(cluster, 1);
      const { member, owns } = join(transport, { groupId, topics: [topic] });
      await owns(1);
      await cluster.growTopic(topic, 1, 3);
      await owns(3);
      member.subscribe([]);
      await owns(0);
    });

    test('keeps a static member its partitions over a restart, and fences its double', async () => {
      const { transport, topic, groupId } = await setUp(cluster, 4);
      const options = { groupId, topics: [topic], instanceId: 'b' };
      const steady = join(transport, { ...options, instanceId: 'a' });
      await steady.owns(4);
      const before = join(connect(cluster), options);
      await before.owns(2);
      await before.member.leave();
      const { generation } = before.member.identity();

      const after = join(connect(cluster), options);
      await after.owns(2);
      expect(after.owned).toEqual(before.owned);
      expect(after.member.identity().generation).toBe(generation);
      join(connect(cluster), options);
      await until(() => expect(after.seen.errors).toMatchObject([{ code: 'MEMBER_FENCED' }]));
    });

    test('turns away a member that shares no assignor with it', async () => {
      const { transport, topic, groupId } = await setUp(cluster);
      await join(transport, { groupId, topics: [topic] }).owns(1);
      const { seen } = join(connect(cluster), { groupId, topics: [topic], assignors: ['range'] });
      await until(() => expect(seen.errors).toMatchObject([{ code: 'INCONSISTENT_ASSIGNORS' }]));
    });
  });
}
