import type { ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { kafkaClasspath, requireJava, runJava } from './java.js';
import { startServerProcess } from './server-process.js';

export type KafkaSettings = Record<string, string | number | boolean>;

const SETTINGS_FILE = 'server.properties';

const commonSettings: KafkaSettings = {
  'controller.listener.names': 'CONTROLLER',
  'auto.create.topics.enable': false,
  'offsets.topic.num.partitions': 4,
  'transaction.state.log.num.partitions': 4,
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': 1000,
  'group.initial.rebalance.delay.ms': 0,
  'group.min.session.timeout.ms': 500,
  // Records with old timestamps stay, unless their topic sets a retention of its own.
  'log.retention.ms': -1,
  // Compaction, retention and deletion come soon enough for a test to see them.
  'log.cleaner.backoff.ms': 250,
  'log.cleaner.dedupe.buffer.size': 8 * 1024 * 1024,
  'log.initial.task.delay.ms': 1000,
  'log.retention.check.interval.ms': 1000,
  'log.segment.delete.delay.ms': 1000,
};

export function newClusterId(): string {
  // The leading zero byte keeps a dash, which would read as an option, out of first place.
  return Buffer.concat([Buffer.of(0), randomBytes(15)]).toString('base64url');
}

/** Writes one node's settings into `directory` and formats its storage there. */
export async function formatKafkaNode(
  directory: string,
  clusterId: string,
  settings: KafkaSettings,
  formatArgs: readonly string[] = [],
): Promise<void> {
  const all = { ...commonSettings, 'log.dirs': join(directory, 'data'), ...settings };
  const lines = Object.entries(all).map(([name, value]) => `${name}=${value}\n`);
  await writeFile(join(directory, SETTINGS_FILE), lines.join(''));
  const args = ['format', '-t', clusterId, '-c', SETTINGS_FILE, ...formatArgs];
  await runJava('kafka.tools.StorageTool', args, { cwd: directory });
}

export async function startKafkaNode(
  directory: string,
  jvmOptions: readonly string[],
): Promise<ChildProcess> {
  return startServerProcess({
    command: requireJava(),
    args: [
      ...jvmOptions,
      '-XX:-UsePerfData',
      `-Djava.io.tmpdir=${directory}`,
      '-Dorg.slf4j.simpleLogger.showDateTime=true',
      ...['-cp', await kafkaClasspath(), 'kafka.Kafka', SETTINGS_FILE],
    ],
    directory,
    isReady: (readLog) => readLog().includes('Kafka Server started'),
  });
}
