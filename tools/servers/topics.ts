import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs, { type Admin, type Kafka, type KafkaConfig } from 'kafkajs';
import { requireProgram, run, type RunOptions } from './programs.js';
import { requireServer, uniqueName } from './running.js';

/** A silent kafkajs client of the local broker, or of `config.brokers`. */
export function kafkajsClient(config: Partial<KafkaConfig> = {}): Kafka {
  return new kafkajs.Kafka({
    logLevel: kafkajs.logLevel.NOTHING,
    connectionTimeout: 20_000,
    ...config,
    brokers: config.brokers ?? requireServer('kafka').brokers,
  });
}

export async function withAdmin<Result>(
  use: (admin: Admin) => Promise<Result>,
  brokers?: string[],
): Promise<Result> {
  const admin = kafkajsClient({ brokers }).admin();
  try {
    await admin.connect();
    return await use(admin);
  } finally {
    await admin.disconnect();
  }
}

export interface TopicOptions {
  /** Default: a unique one. */
  name?: string;
  partitions?: number;
  replicationFactor?: number;
  configs?: Record<string, string | number>;
  brokers?: string[];
}

/** Creates a topic, waits until every partition's leader answers, and gives its name. */
export function createTopic(options: TopicOptions = {}): Promise<string> {
  const { name: topic = uniqueName(), partitions = 1, replicationFactor = 1 } = options;
  const configEntries = Object.entries(options.configs ?? {}).map(([name, value]) => ({
    name,
    value: String(value),
  }));
  return withAdmin(async (admin) => {
    const created = await admin.createTopics({
      topics: [{ topic, numPartitions: partitions, replicationFactor, configEntries }],
      waitForLeaders: false,
      timeout: 30_000,
    });
    if (!created) throw new Error(`Topic ${topic} already exists.`);
    const deadline = Date.now() + 60_000;
    for (;;) {
      try {
        await admin.fetchTopicOffsets(topic);
        return topic;
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await sleep(25);
      }
    }
  }, options.brokers);
}

export function deleteTopic(topic: string, brokers?: string[]): Promise<void> {
  return withAdmin((admin) => admin.deleteTopics({ topics: [topic], timeout: 30_000 }), brokers);
}

/** Runs kcat against the local broker, or `brokers`, and gives its stdout. */
export function runKcat(
  args: readonly string[],
  { brokers, ...options }: RunOptions & { brokers?: string[] } = {},
): Promise<Buffer> {
  const bootstrap = (brokers ?? requireServer('kafka').brokers).join();
  return run(requireProgram('kcat', 'Install kcat.'), ['-b', bootstrap, ...args], options);
}
