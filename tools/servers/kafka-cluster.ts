import type { ChildProcess } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { formatKafkaNode, newClusterId, startKafkaNode, type KafkaSettings } from './kafka-node.js';
import { freePort, LOOPBACK } from './ports.js';
import { hasExited, removeDirectory, temporaryDirectory, terminate } from './server-process.js';

const CONTROLLER_ID = 1000;
const SMALL_JVM = ['-Xms64m', '-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];

export interface KafkaNode {
  /** Kafka's node id. Brokers count from 1. */
  readonly id: number;
  /** Where it listens for clients. */
  readonly port: number;
  /** Holds its data and the `server.log` of its latest start. */
  readonly directory: string;
  /** Resolves once it serves, with the data that it had. Does nothing if it is running. */
  start(): Promise<void>;
  /** A controlled shutdown. */
  stop(): Promise<void>;
  /** `kill -9`. */
  kill(): Promise<void>;
  /** For SIGSTOP and SIGCONT. */
  signal(signal: NodeJS.Signals): void;
}

export interface KafkaCluster {
  /** The addresses that the brokers advertise to clients. */
  readonly brokers: string[];
  /** The same brokers, by a listener that no proxy stands before. */
  readonly directBrokers: string[];
  readonly nodes: KafkaNode[];
  /** Kills every process and deletes the data. */
  close(): Promise<void>;
}

export interface KafkaClusterOptions {
  size: number;
  settings?: KafkaSettings;
  /** Gives the port that clients are told to use for a broker: a proxy's, say. */
  advertise?(broker: { id: number; port: number }): number | Promise<number>;
}

/** Starts brokers of the caller's own. The controller runs apart, so any of them may be down. */
export async function startKafkaCluster(options: KafkaClusterOptions): Promise<KafkaCluster> {
  const root = temporaryDirectory('cluster');
  const clusterId = newClusterId();
  const controllerPort = await freePort();
  const replicas = Math.min(options.size, 3);
  const shared: KafkaSettings = {
    'controller.quorum.voters': `${CONTROLLER_ID}@${LOOPBACK}:${controllerPort}`,
    'listener.security.protocol.map': 'CONTROLLER:PLAINTEXT,CLIENT:PLAINTEXT,DIRECT:PLAINTEXT',
    'inter.broker.listener.name': 'DIRECT',
    'num.network.threads': 1,
    'num.io.threads': 4,
    'default.replication.factor': replicas,
    'min.insync.replicas': Math.max(replicas - 1, 1),
    'offsets.topic.replication.factor': replicas,
    'transaction.state.log.replication.factor': replicas,
    'transaction.state.log.min.isr': Math.max(replicas - 1, 1),
    'broker.heartbeat.interval.ms': 500,
    'broker.session.timeout.ms': 4000,
    ...options.settings,
  };

  const created: KafkaNode[] = [];
  async function addNode(id: number, port: number, settings: KafkaSettings): Promise<KafkaNode> {
    const node = kafkaNode(id, port, join(root, String(id)));
    created.push(node);
    await mkdir(node.directory);
    await formatKafkaNode(node.directory, clusterId, { 'node.id': id, ...shared, ...settings });
    return node;
  }
  async function addBroker(id: number) {
    const port = await freePort();
    const advertised = `${LOOPBACK}:${(await options.advertise?.({ id, port })) ?? port}`;
    const direct = `${LOOPBACK}:${await freePort()}`;
    const node = await addNode(id, port, {
      'process.roles': 'broker',
      listeners: `CLIENT://${LOOPBACK}:${port},DIRECT://${direct}`,
      'advertised.listeners': `CLIENT://${advertised},DIRECT://${direct}`,
    });
    return { node, advertised, direct };
  }
  async function close(): Promise<void> {
    await Promise.all(created.map((node) => node.kill()));
    removeDirectory(root);
  }

  try {
    const [, ...brokers] = await Promise.all([
      addNode(CONTROLLER_ID, controllerPort, {
        'process.roles': 'controller',
        listeners: `CONTROLLER://${LOOPBACK}:${controllerPort}`,
      }),
      ...Array.from({ length: options.size }, (_, index) => addBroker(index + 1)),
    ]);
    await Promise.all(created.map((node) => node.start()));
    return {
      brokers: brokers.map(({ advertised }) => advertised),
      directBrokers: brokers.map(({ direct }) => direct),
      nodes: brokers.map(({ node }) => node),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

function kafkaNode(id: number, port: number, directory: string): KafkaNode {
  let child: ChildProcess | undefined;
  let starting: Promise<void> | undefined;
  async function start(): Promise<void> {
    if (!child || hasExited(child)) child = await startKafkaNode(directory, SMALL_JVM);
  }
  async function end(signal: NodeJS.Signals): Promise<void> {
    // A failed start is reported to whoever asked for it.
    await starting?.catch(() => undefined);
    if (child) await terminate(child, signal);
  }
  return {
    id,
    port,
    directory,
    start: () => (starting ??= start().finally(() => (starting = undefined))),
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
    signal: (signal) => void child?.kill(signal),
  };
}
