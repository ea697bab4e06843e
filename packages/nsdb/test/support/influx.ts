import { onTestFinished } from 'vitest';
import { requireServer, uniqueName } from '../../../../tools/servers/index.js';

/** A database on the real InfluxDB, dropped when the test ends. */
export async function influxDatabase(options = '') {
  const { url } = requireServer('influx');
  const db = uniqueName();
  const ask = async (q: string) => {
    const body = new URLSearchParams({ db, q, epoch: 'ns' });
    return (await fetch(`${url}/query`, { method: 'POST', body })).text();
  };
  /** Integers of 16 digits or more come back as text. */
  const query = async (q: string) => {
    const text = (await ask(q)).replace(/"(?:[^"\\]|\\.)*"|-?[\d.e+-]+/g, (token) =>
      /^-?\d{16,}$/.test(token) ? `"${token}"` : token,
    );
    const [{ series = [], error }] = JSON.parse(text).results;
    if (error) throw new Error(error);
    return series.flatMap(({ columns, values }) =>
      values.map((row) =>
        Object.fromEntries(
          row.map((cell, i) => [columns[i], cell]).filter(([, cell]) => cell !== null),
        ),
      ),
    );
  };
  const write = (lines: string) => fetch(`${url}/write?db=${db}`, { method: 'POST', body: lines });
  await query(`CREATE DATABASE "${db}" ${options}`);
  onTestFinished(() => ask(`DROP DATABASE "${db}"`));
  return { url, db, query, write };
}
