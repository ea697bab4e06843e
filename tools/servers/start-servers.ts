import { chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { findAnsweringServers, type Servers } from './addresses.js';
import { startElasticMq } from './elasticmq.js';
import { startInfluxDb } from './influxdb.js';
import { startKafka } from './kafka.js';
import { startPostgres } from './postgres.js';
import { startSeaweedFs } from './seaweedfs.js';
import { removeDirectory, temporaryDirectory, type RunningServer } from './server-process.js';

export type ServerName = keyof Servers;

const starters = {
  kafka: startKafka,
  s3: startSeaweedFs,
  sqs: startElasticMq,
  influx: startInfluxDb,
  postgres: startPostgres,
} satisfies { [Name in ServerName]: (directory: string) => Promise<RunningServer<Servers[Name]>> };

export const serverNames = Object.keys(starters) as ServerName[];

export interface StartedServers {
  servers: Servers;
  /** Why each absent server is absent. */
  failures: Partial<Record<ServerName, string>>;
  /** Holds a folder per server, with its data and `server.log`. */
  directory: string;
  /** Ends the servers and deletes their data. */
  stop(): Promise<void>;
}

/** Starts those of the named servers that this machine can run. */
export async function startServers(names = serverNames): Promise<StartedServers> {
  const directory = temporaryDirectory('servers');
  // PostgreSQL may run as another user, who has to reach its folder.
  await chmod(directory, 0o711);
  const servers: Servers = {};
  const failures: StartedServers['failures'] = {};
  const running: RunningServer<unknown>[] = [];

  await Promise.all(
    names.map(async (name) => {
      try {
        await mkdir(join(directory, name));
        const server = await starters[name](join(directory, name));
        running.push(server);
        Object.assign(servers, { [name]: server.address });
      } catch (error) {
        failures[name] = (error as Error).message;
      }
    }),
  );

  async function stop(): Promise<void> {
    await Promise.all(running.map((server) => server.stop()));
    removeDirectory(directory);
  }
  return { servers, failures, directory, stop };
}

/** Uses the servers of `npm run servers`, or starts some; child processes then find them too. */
export async function reuseOrStartServers(
  names = serverNames,
): Promise<Omit<StartedServers, 'directory'>> {
  const running = await findAnsweringServers();
  if (!running) {
    const started = await startServers(names);
    process.env.MILLRACE_SERVERS = JSON.stringify(started.servers);
    return started;
  }
  const absent = names.filter((name) => !running[name]);
  const reason = 'The running `npm run servers` lacks it; its output says why.';
  const failures = Object.fromEntries(absent.map((name) => [name, reason]));
  return { servers: running, failures, stop: () => Promise.resolve() };
}
