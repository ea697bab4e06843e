import { describe, expect, test } from 'vitest';
import { servers } from '../../../../tools/servers/index.js';
import * as apis from '../../src/kafka/protocol/apis.js';
import { join, Tail, textsOf } from '../contract/harness.js';
import type { BrokerProxy } from './broker-proxy.js';
import { batchOf, behindProxy } from './support.js';

/** The broker still speaks its older versions, so the proxy only has to hide the newer ones. */
function hideAbove(proxy: BrokerProxy, highestOf: (api: apis.Api<unknown, unknown>) => number) {
  proxy.onReply(apis.ApiVersions, (reply) => {
    for (const range of reply.apis) {
      const api = Object.values(apis).find(({ key }) => key === range.key);
      if (api) range.highest = highestOf(api);
    }
    return undefined;
  });
}

describe.skipIf(!servers.kafka)('with older brokers', () => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(
    'everything works %i versions down from our highest',
    async (steps) => {
      const { proxy, transport, topic, groupId, first, start } = await behindProxy();
      const versionOf = ({ versions: [lowest, highest] }: apis.Api<unknown, unknown>) =>
        Math.max(highest - steps, lowest);
      hideAbove(proxy, versionOf);
      const { topicId } = await transport.describeTopic(topic);
      expect(topicId).toMatch(versionOf(apis.Metadata) >= 10 ? /^[0-9a-f]{32}$/ : /^$/);

      const { member, owns } = join(transport, { groupId, topics: [topic] });
      await owns(1);
      await member.commit([{ ...first, offset: 1, metadata: 'm' }]);
      expect(await transport.committed(groupId, [first])).toMatchObject([
        { offset: 1, metadata: 'm' },
      ]);
      const writer = transport.openWriter({ transactionalId: topic, compression: 'snappy' });
      await writer.append(first, batchOf('aborted'));
      await writer.endTransaction('abort');
      await writer.append(first, batchOf('kept'));
      await writer.commitInTransaction(member.identity(), [{ ...first, offset: 2 }]);
      await writer.endTransaction('commit');
      expect(textsOf(await new Tail(transport, start).readTo(0, 4))).toEqual(['kept']);
      expect(await transport.listOffsets([first], 'latest')).toEqual([4]);
      await member.leave();
      for (const { name, version } of proxy.seen)
        expect(version, name).toBe(versionOf(apis[name as 'Fetch']));
    },
  );

  test('a topic with no id is fetched by name from a new broker', async () => {
    const { proxy, transport, write, start } = await behindProxy();
    proxy.onReply(apis.Metadata, (reply) => void (reply.topics[0].topicId = ''));
    await write('a');
    expect(textsOf(await new Tail(transport, start).take(1))).toEqual(['a']);
  });

  test('one that is too old is named', async () => {
    const { proxy, transport } = await behindProxy();
    hideAbove(proxy, () => 1);
    await expect(transport.listTopics()).rejects.toMatchObject({ code: 'BROKER_UNSUPPORTED' });
  });
});
