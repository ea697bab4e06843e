import { delimiter } from 'node:path';
import { mavenClasspath } from './cache.js';
import { requireProgram, run, type RunOptions } from './programs.js';

export const KAFKA_VERSION = '4.4.0';

/** For JVMs that live a few seconds, where starting is most of the work. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Xmx512m'];

export function requireJava(): string {
  return requireProgram('java', 'Install a JDK, version 17 or later.');
}

/** The broker, its tools and the Java clients. */
export function kafkaClasspath(): Promise<string> {
  return mavenClasspath([
    `org.apache.kafka:kafka_2.13:${KAFKA_VERSION}`,
    `org.apache.kafka:kafka-tools:${KAFKA_VERSION}`,
    'org.slf4j:slf4j-simple:1.7.36',
  ]);
}

/** Runs a main class or a single `.java` file on Kafka's classpath, and gives its stdout. */
export async function runJava(
  classOrFile: string,
  args: readonly string[],
  { classpath = [], ...options }: RunOptions & { classpath?: readonly string[] } = {},
): Promise<Buffer> {
  const java = requireJava();
  const path = [await kafkaClasspath(), ...classpath].join(delimiter);
  const quiet = '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn';
  return run(java, [...QUICK_START, quiet, '-cp', path, classOrFile, ...args], options);
}
