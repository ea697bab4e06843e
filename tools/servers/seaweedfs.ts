import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { localAccount, type AwsAddress, type S3Address } from './addresses.js';
import { cached, findCached } from './cache.js';
import { freePort, isListening, LOOPBACK } from './ports.js';
import { findProgram, requireProgram, run } from './programs.js';
import { startServerProcess, terminate, type RunningServer } from './server-process.js';

const writeOnlyCredentials = { accessKeyId: 'writer', secretAccessKey: 'local-only-writer' };

async function findWeed(): Promise<string> {
  const installed = findProgram('weed');
  if (installed) return installed;
  if (!findCached('seaweedfs')) {
    requireProgram('micromamba', "Install it, or put SeaweedFS's `weed` on the PATH.");
  }
  const directory = await cached('seaweedfs', (prefix) => {
    const args = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
    return run('micromamba', [...args, 'seaweedfs'], { timeoutMs: 600_000 });
  });
  return join(directory, 'bin', 'weed');
}

function identity(keys: AwsAddress['credentials'], actions: string[]): object {
  const { accessKeyId: accessKey, secretAccessKey: secretKey } = keys;
  return { name: accessKey, credentials: [{ accessKey, secretKey }], actions };
}

export async function startSeaweedFs(directory: string): Promise<RunningServer<S3Address>> {
  const command = await findWeed();
  const identities = [
    identity(localAccount.credentials, ['Admin', 'Read', 'Write', 'List', 'Tagging']),
    identity(writeOnlyCredentials, ['Write']),
  ];
  await writeFile(join(directory, 's3.json'), JSON.stringify({ identities }));

  const port = await freePort();
  const flags: Record<string, string | number | boolean> = {
    dir: directory,
    ip: LOOPBACK,
    'ip.bind': LOOPBACK,
    'master.telemetry': false,
    // Each bucket takes volumes of its own, which cost no disk until they are written.
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 5000,
    'volume.minFreeSpace': '100MiB',
    'filer.localSocket': 'filer.sock',
    s3: true,
    's3.localSocket': 's3.sock',
    's3.config': 's3.json',
    's3.port': port,
    's3.port.iceberg': 0,
  };
  for (const service of ['master', 'volume', 'filer', 's3']) {
    flags[`${service}.port`] ??= await freePort();
    flags[`${service}.port.grpc`] = await freePort();
  }
  const server = await startServerProcess({
    command,
    args: ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    directory,
    env: { WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' },
    isReady: async () => {
      const assignment = await fetch(`http://${LOOPBACK}:${flags['master.port']}/dir/assign`);
      return (await assignment.text()).includes('"fid"') && isListening(port);
    },
  });
  const endpoint = `http://${LOOPBACK}:${port}`;
  return {
    address: { endpoint, ...localAccount, writeOnlyCredentials },
    stop: () => terminate(server, 'SIGKILL'),
  };
}
