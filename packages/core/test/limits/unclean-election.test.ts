import { expect, onTestFinished, test } from 'vitest';
import { servers, startKafkaCluster, withAdmin } from '../../../../tools/servers/index.js';
import { eventually, FOLLOWERS, named, produce } from './support.js';

const topic = 'events';
const [KEPT, CUT, LATER] = [named('kept', 3), named('cut', 3), named('later', 5)];

test.skipIf(!servers.kafka)(
  'an unclean election is never passed over in silence',
  { timeout: 400_000 },
  async () => {
    // The third broker holds none of the topic, and keeps the groups' commits safe throughout.
    const cluster = await startKafkaCluster({ size: 3, settings: { 'min.insync.replicas': 1 } });
    onTestFinished(() => cluster.close());
    const { brokers, nodes } = cluster;
    const [leader, replica] = nodes;
    await withAdmin((admin) => {
      const replicaAssignment = [{ partition: 0, replicas: [leader.id, replica.id] }];
      const configEntries = [{ name: 'unclean.leader.election.enable', value: 'true' }];
      const topics = [{ topic, replicaAssignment, configEntries }];
      return admin.createTopics({ topics, waitForLeaders: false, timeout: 60_000 });
    }, brokers);

    const groups = () => FOLLOWERS.map(({ follow }) => follow(brokers, topic));
    const [stopping, continuing, absent] = [groups(), groups(), groups()];
    const stoppingRuns = stopping.map((each) => each.start());
    for (const each of continuing) each.start('continue');
    const absentRuns = absent.map((each) => each.start());
    const reach = (followers: typeof absent, values: string[]) =>
      eventually(() => {
        for (const each of followers) expect(each.values().toSorted()).toEqual(values.toSorted());
      });

    await eventually(() => produce(brokers, topic, KEPT));
    await reach([...stopping, ...continuing, ...absent], KEPT);
    await replica.stop();
    await produce(brokers, topic, CUT);
    await reach([...stopping, ...continuing, ...absent], [...KEPT, ...CUT]);
    await Promise.all(absentRuns.map((run) => run.stop()));
    await leader.kill();
    await replica.start();
    await produce(brokers, topic, LATER);

    const truncated = ['LOG_TRUNCATED', 'LOG_TRUNCATED'];
    expect(await Promise.all(stoppingRuns.map((run) => run.ended))).toEqual(truncated);
    await reach(continuing, [...KEPT, ...CUT, ...LATER]);
    expect(continuing.flatMap((each) => each.losses)).toEqual(truncated);

    // The log has grown past the commits, so only their leader epochs show the cut.
    const restarted = [...absent, ...stopping];
    const codes = await Promise.all(restarted.map((each) => each.start().ended));
    expect(codes).toEqual([...truncated, ...truncated]);
    await reach(restarted, [...KEPT, ...CUT]);
    for (const each of restarted) each.start('continue');
    await reach(restarted, [...KEPT, ...CUT, ...LATER]);
  },
);
