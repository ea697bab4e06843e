import { describe, expect, test } from 'vitest';
import { servers } from '../../../../tools/servers/index.js';
import {
  ApiVersions,
  Heartbeat,
  JoinGroup,
  OffsetCommit,
  SyncGroup,
} from '../../src/kafka/protocol/apis.js';
import { join, until } from '../contract/harness.js';
import { behindProxy, connect, newTopic } from './support.js';

describe.skipIf(!servers.kafka)('a member on Kafka', () => {
  test('says truly whether a commit may have been stored, and never repeats it', async () => {
    const { proxy, transport, direct, topic, groupId, first } = await behindProxy();
    const { member, owns } = join(transport, { groupId, topics: [topic] });
    await owns(1);
    const commit = (offset: number) =>
      member.commit([{ ...first, offset }]).catch((error) => error.code);
    proxy.onNextReply(OffsetCommit, () => 'cut');
    expect(await commit(1)).toBe('COMMIT_UNCERTAIN');
    proxy.onNextReply(
      OffsetCommit,
      (reply) => void (reply.topics[0].partitions[0].error = 'NOT_COORDINATOR'),
    );
    expect(await commit(2)).toBe('COMMIT_UNCERTAIN');
    proxy.isDown = true;
    proxy.cutAll();
    expect(await commit(3)).toBe('COMMIT_REFUSED');
    proxy.isDown = false;
    expect(await direct.committed(groupId, [first])).toMatchObject([{ offset: 2 }]);
    expect(await commit(4)).toBeUndefined();
    expect(
      proxy.requests(OffsetCommit).map(({ request }) => request.topics[0].partitions[0].offset),
    ).toEqual([1, 2, 4]);
  });

  test('never signs a commit with a generation that began after it was asked for', async () => {
    const { proxy, transport, topic, groupId, first } = await behindProxy();
    const { member, owns, seen } = join(transport, { groupId, topics: [topic] });
    await owns(1);
    await until(() => expect(proxy.requests(Heartbeat)).not.toEqual([]));
    let release: (() => void) | undefined;
    proxy.intercept(ApiVersions, () =>
      release ? undefined : (new Promise<void>((resolve) => (release = resolve)) as never),
    );
    const outcome = member.commit([{ ...first, offset: 1 }]).catch((error) => error.code);
    await until(() => expect(release).toBeDefined());
    member.subscribe([topic]);
    await until(() => expect(seen.rebalances).toBe(2));
    release?.();
    expect(await outcome).toBe('COMMIT_REFUSED');
  });

  test('keeps its partitions when all its connections hang', async () => {
    const { proxy, transport, topic, groupId, first } = await behindProxy();
    const { member, owns, seen } = join(transport, { groupId, topics: [topic] });
    await owns(1);
    await member.commit([{ ...first, offset: 1 }]);
    await until(() => expect(proxy.requests(Heartbeat)).not.toEqual([]));
    proxy.hangAll();
    proxy.seen.length = 0;
    await until(() => expect(proxy.requests(Heartbeat)).not.toEqual([]));
    await member.commit([{ ...first, offset: 2 }]);
    expect(seen).toEqual({ rebalances: 1, revoked: [], lost: [], errors: [] });
  });

  test('gives its partitions up when cut off for a session, and comes back', async () => {
    const { proxy, transport, topic, groupId } = await behindProxy();
    const { owns, seen } = join(transport, { groupId, topics: [topic], sessionTimeoutMs: 1500 });
    await owns(1);
    proxy.isDown = true;
    proxy.cutAll();
    await until(() => expect(seen.lost).toContain(0));
    proxy.isDown = false;
    await owns(1);
  });

  test.each([JoinGroup, SyncGroup])('asks again when the answer to $name hangs', async (api) => {
    const { proxy, transport, topic, groupId } = await behindProxy();
    let hasHung = false;
    proxy.onReply(api as typeof SyncGroup, ({ error }) =>
      error || hasHung ? undefined : ((hasHung = true), 'hang'),
    );
    const { member, owns } = join(transport, {
      groupId,
      topics: [topic],
      rebalanceTimeoutMs: 600_000,
    });
    await owns(1);
    expect([hasHung, member.identity().generation]).toEqual([true, 1]);
  });

  test('beats and commits while its join waits for a slow member', async () => {
    const { proxy, transport, direct, topic, groupId } = await behindProxy({ partitions: 2 });
    const options = { groupId, topics: [topic] };
    const waiting = join(transport, options);
    await waiting.owns(2);
    let release = () => undefined as unknown;
    const eager = { ...options, assignors: ['cooperative-sticky', 'range'] as const };
    const slow = join(direct, eager, () => new Promise((resolve) => (release = () => resolve())));
    await slow.owns(1);
    proxy.seen.length = 0;
    waiting.member.subscribe([topic]);
    await until(() => expect(proxy.requests(JoinGroup).length).toBeGreaterThan(1));
    expect(proxy.requests(Heartbeat)).not.toEqual([]);
    await waiting.member.commit(
      [...waiting.owned].map((partition) => ({ topic, partition, offset: 1 })),
    );
    release();
    await until(() => expect(slow.seen.rebalances).toBeGreaterThan(2));
    await slow.owns(1);
    expect(waiting.seen).toMatchObject({ revoked: [expect.any(Number)], lost: [], errors: [] });
  });

  test('a static member that restarts with another topic gets it', async () => {
    const [{ topic, groupId }, other] = await Promise.all([
      newTopic(),
      newTopic({ partitions: 3 }),
    ]);
    const before = join(connect(), { groupId, topics: [topic], instanceId: 'a' });
    await before.owns(1);
    await before.member.leave();
    await join(connect(), { groupId, topics: [topic, other.topic], instanceId: 'a' }).owns(3);
  });

  test('commits more metadata than fits one request', async () => {
    const { topic, groupId } = await newTopic({ partitions: 2 });
    const transport = connect();
    const commits = Array.from({ length: 500 }, (_, offset) => ({
      topic,
      partition: offset % 2,
      offset,
      metadata: 'm'.repeat(2900),
    }));
    await transport.commit(groupId, commits);
    expect(await transport.committed(groupId, commits.slice(-2))).toEqual(commits.slice(-2));
  });
});
