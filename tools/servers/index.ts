// What tests and benchmarks import. The AWS SDK is slow to load, so its clients are in aws.ts.
import { findRunningServers, type Servers } from './addresses.js';
import { findProgram } from './programs.js';
import { findPython } from './python.js';

/** Each server's address, or undefined where it is not running: for `describe.skipIf`. */
export const servers: Servers = findRunningServers() ?? {};

/** Each program's path, or undefined where it is missing. */
export const programs = {
  java: findProgram('java'),
  kcat: findProgram('kcat'),
  chromium: findProgram('chromium'),
  python: findPython(),
};

export { mavenClasspath } from './cache.js';
export { KAFKA_VERSION, kafkaClasspath, runJava } from './java.js';
export { startKafkaCluster, type KafkaCluster, type KafkaNode } from './kafka-cluster.js';
export { freePort } from './ports.js';
export { run } from './programs.js';
export { runPython } from './python.js';
export { requireServer, uniqueName } from './running.js';
export { createTopic, deleteTopic, kafkajsClient, runKcat, withAdmin } from './topics.js';
export { spawnWorker, type Worker } from './worker.js';
