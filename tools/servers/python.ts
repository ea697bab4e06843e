import { join } from 'node:path';
import { cached, findCached } from './cache.js';
import { requireProgram, run, type RunOptions } from './programs.js';

// DuckDB needs pytz to hand back timestamps with a zone; cramjam gives fastavro its codecs.
const PACKAGES = ['duckdb', 'pyarrow', 'fastavro', 'pytz', 'cramjam'];
const ENVIRONMENT = `python-${PACKAGES.join('-')}`;

const interpreter = (environment: string): string => join(environment, 'bin', 'python');

export function findPython(): string | undefined {
  const environment = findCached(ENVIRONMENT);
  return environment && interpreter(environment);
}

/** The path of a Python that has the packages above. */
export async function installPython(): Promise<string> {
  const python = requireProgram('python3', 'Install Python 3 with its venv module.');
  const environment = await cached(ENVIRONMENT, async (directory) => {
    await run(python, ['-m', 'venv', directory]);
    const install = ['-m', 'pip', 'install', '--only-binary=:all:', ...PACKAGES];
    await run(interpreter(directory), install, { timeoutMs: 600_000 });
  });
  return interpreter(environment);
}

/** Runs Python source with duckdb, pyarrow and fastavro at hand, and gives what it printed. */
export async function runPython(
  source: string,
  args: readonly string[] = [],
  options?: RunOptions,
): Promise<string> {
  return String(await run(await installPython(), ['-c', source, ...args], options));
}
