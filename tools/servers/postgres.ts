import { existsSync, readdirSync } from 'node:fs';
import { chown } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { freePort, LOOPBACK } from './ports.js';
import { requireProgram, run } from './programs.js';
import { startServerProcess, terminate, type RunningServer } from './server-process.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const NOBODY = 65_534;

export async function startPostgres(directory: string): Promise<RunningServer<{ url: string }>> {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin'));
  const initdb = requireProgram('initdb', 'Install PostgreSQL.', folders);

  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(directory, user.uid, user.gid);
  const init = ['-D', 'data', '-U', 'millrace', '-A', 'trust', '-E', 'UTF8', '--locale=C', '-N'];
  await run(initdb, init, { cwd: directory, ...user });

  const port = await freePort();
  const server = await startServerProcess({
    command: join(dirname(initdb), 'postgres'),
    args: ['-D', 'data', '-h', LOOPBACK, '-p', String(port), '-k', '', '-F'],
    directory,
    ...user,
    isReady: (readLog) => readLog().includes('ready to accept connections'),
  });
  return {
    address: { url: `postgres://millrace@${LOOPBACK}:${port}/postgres` },
    // Unlike SIGKILL, this also ends its child processes and frees its shared memory.
    stop: () => terminate(server, 'SIGQUIT'),
  };
}
