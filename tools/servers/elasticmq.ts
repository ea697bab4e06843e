import { localAccount, type AwsAddress } from './addresses.js';
import { mavenClasspath } from './cache.js';
import { requireJava } from './java.js';
import { freePort, isListening, LOOPBACK } from './ports.js';
import { startServerProcess, terminate, type RunningServer } from './server-process.js';

export async function startElasticMq(directory: string): Promise<RunningServer<AwsAddress>> {
  const command = requireJava();
  const classpath = await mavenClasspath(['org.elasticmq:elasticmq-server_2.13:1.6.11']);
  const port = await freePort();
  const server = await startServerProcess({
    command,
    args: [
      // Queues live on the heap.
      '-Xms64m',
      '-Xmx1g',
      '-XX:+UseSerialGC',
      '-XX:-UsePerfData',
      `-Drest-sqs.bind-hostname=${LOOPBACK}`,
      `-Drest-sqs.bind-port=${port}`,
      `-Dnode-address.host=${LOOPBACK}`,
      `-Dnode-address.port=${port}`,
      '-Drest-stats.enabled=false',
      ...['-cp', classpath, 'org.elasticmq.server.Main'],
    ],
    directory,
    isReady: () => isListening(port),
  });
  return {
    address: { endpoint: `http://${LOOPBACK}:${port}`, ...localAccount },
    stop: () => terminate(server, 'SIGKILL'),
  };
}
