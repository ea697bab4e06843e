import { describe, expect, onTestFinished, test } from 'vitest';
import {
  createTopic,
  deleteTopic,
  requireServer,
  servers,
  withAdmin,
} from '../../../../tools/servers/index.js';
import { Fetch } from '../../src/kafka/protocol/apis.js';
import { BrokerProxy } from '../kafka/broker-proxy.js';
import { eventually, FOLLOWERS, named, produce } from './support.js';

const OLD = named('old', 3);
const NEW = named('new', 5);

describe.skipIf(!servers.kafka).each(FOLLOWERS)(
  '$name on Kafka',
  { timeout: 120_000 },
  ({ follow }) => {
    /** A follower that has read the topic's first records through a proxy, and is still running. */
    async function caughtUp(onDataLoss?: 'continue') {
      const { brokers } = requireServer('kafka');
      const [topic, proxy] = await Promise.all([createTopic(), BrokerProxy.start()]);
      onTestFinished(() => deleteTopic(topic).catch(() => undefined));
      const write = (values: string[]) => produce(brokers, topic, values);
      await write(OLD);
      const follower = follow(proxy.brokers, topic);
      const run = follower.start(onDataLoss);
      const reaches = (values: string[]) =>
        eventually(() => expect(follower.values().toSorted()).toEqual(values.toSorted()));
      await reaches(OLD);
      /** Out of the follower's sight, so that it finds a log that has grown past its position. */
      const recreate = async () => {
        proxy.isDown = true;
        proxy.cutAll();
        await deleteTopic(topic);
        await eventually(() => createTopic({ name: topic }));
        await write(NEW);
        proxy.isDown = false;
      };
      return { topic, proxy, write, follower, run, reaches, recreate };
    }

    test('stops when its topic is deleted', async () => {
      const { topic, follower, run } = await caughtUp();
      await deleteTopic(topic);
      expect(await run.ended).toBe('TOPIC_NOT_FOUND');
      expect(follower.values()).toEqual(OLD);
    });

    test('stops when its topic is created again, and the next run skips none of the new one', async () => {
      const { follower, run, reaches, recreate } = await caughtUp();
      await recreate();
      expect(await run.ended).toBe('TOPIC_RECREATED');
      expect(follower.values()).toEqual(OLD);
      follower.start('continue');
      await reaches([...OLD, ...NEW]);
    });

    test('reads a topic that was created again from its start, if told to continue', async () => {
      const { follower, reaches, recreate } = await caughtUp('continue');
      await recreate();
      await reaches([...OLD, ...NEW]);
      expect(follower.losses).toEqual(['TOPIC_RECREATED']);
    });

    test('stops at records that retention removed, until told to continue', async () => {
      const { topic, write, follower, run, reaches } = await caughtUp();
      await run.stop();
      await write(['unread']);
      await withAdmin(async (admin) => {
        const retain = (value: string) => {
          const configEntries = [{ name: 'retention.ms', value }];
          const resources = [{ type: 2, name: topic, configEntries }];
          return admin.alterConfigs({ validateOnly: false, resources });
        };
        await retain('1');
        await eventually(async () =>
          expect(await admin.fetchTopicOffsets(topic)).toMatchObject([{ low: '4' }]),
        );
        await retain('-1');
      });

      expect(await follower.start().ended).toBe('RECORDS_DELETED');
      follower.start('continue');
      await eventually(() => expect(follower.losses).toEqual(['RECORDS_DELETED']));
      await write(NEW);
      await reaches([...OLD, ...NEW]);
    });

    test('stops at a corrupt batch even if told to continue, and the next run misses nothing', async () => {
      const { proxy, write, follower, run, reaches } = await caughtUp('continue');
      proxy.onReply(Fetch, ({ topics }) => {
        const records = topics[0]?.partitions[0]?.records;
        if (records?.includes('new4')) records[records.indexOf('new4')] ^= 1;
      });
      await write(NEW);
      expect(await run.ended).toBe('CORRUPT_BATCH');
      expect(follower.values()).toEqual(OLD);

      proxy.onReply(Fetch, () => undefined);
      follower.start();
      await reaches([...OLD, ...NEW]);
    });
  },
);
