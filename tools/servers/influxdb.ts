import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort, LOOPBACK } from './ports.js';
import { requireProgram } from './programs.js';
import { startServerProcess, terminate, type RunningServer } from './server-process.js';

export async function startInfluxDb(directory: string): Promise<RunningServer<{ url: string }>> {
  const command = requireProgram('influxd', 'Install InfluxDB 1.x (on Debian, `influxdb`).');
  const address = `${LOOPBACK}:${await freePort()}`;
  // Debian's build names the reporting switch the other way round from InfluxData's.
  const settings = `
reporting-disabled = true
reporting-enabled = false
bind-address = "${LOOPBACK}:${await freePort()}"
[meta]
dir = "meta"
[data]
dir = "data"
wal-dir = "wal"
query-log-enabled = false
[monitor]
store-enabled = false
[http]
bind-address = "${address}"
log-enabled = false
`;
  await writeFile(join(directory, 'influxdb.conf'), settings);
  const url = `http://${address}`;
  const server = await startServerProcess({
    command,
    args: ['run', '-config', 'influxdb.conf'],
    directory,
    isReady: async () => (await fetch(`${url}/ping`)).ok,
  });
  return { address: { url }, stop: () => terminate(server, 'SIGKILL') };
}
