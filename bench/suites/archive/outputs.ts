// What a turn left behind, in a form that is the same however it was cut into objects.
import { createHash } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { GetObjectCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { runKcat, runPython } from '../../../tools/servers/index.js';
import { receivedObjects } from '../../fixtures/discarding-s3.js';
import { clientOf, type Bucket } from './input.js';

const isData = (key: string): boolean => key.startsWith('source/') && !key.startsWith('source/_');

export async function bytesByFolder({ endpoint, bucket }: Bucket): Promise<Record<string, number>> {
  const totals: Record<string, number> = {};
  for (const { key, bytes } of await receivedObjects(endpoint, bucket)) {
    if (isData(key)) totals[posix.dirname(key)] = (totals[posix.dirname(key)] ?? 0) + bytes;
  }
  return totals;
}

async function* objectsOf(bucket: Bucket): AsyncGenerator<{ key: string; body: Buffer }> {
  const client = clientOf(bucket);
  const Bucket = bucket.bucket;
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket })) {
    for (const { Key: key = '' } of Contents) {
      if (!isData(key)) continue;
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key: key }));
      yield { key, body: Buffer.from((await Body?.transformToByteArray()) ?? []) };
    }
  }
  client.destroy();
}

export async function lineSumsByFolder(bucket: Bucket): Promise<Record<string, number>> {
  const sums: Record<string, number> = {};
  for await (const { key, body } of objectsOf(bucket)) {
    let sum = 0;
    for (let start = 0, end; (end = body.indexOf(10, start)) >= 0; start = end + 1) {
      sum += crc32(body.subarray(start, end));
    }
    sums[posix.dirname(key)] = (sums[posix.dirname(key)] ?? 0) + sum;
  }
  return sums;
}

export async function parquetRowSum(bucket: Bucket): Promise<string> {
  const directory = await mkdtemp(join(tmpdir(), 'millrace-bench-'));
  try {
    for await (const { key, body } of objectsOf(bucket)) {
      await writeFile(join(directory, posix.basename(key)), body);
    }
    const row = 'id, epoch_ms(timestamp), type, country, "user", amount, quantity, mobile, note';
    const query = `select count(*), sum(hash(${row})) from '{sys.argv[1]}/*.parquet'`;
    return await runPython(`import duckdb, sys; print(duckdb.sql(f"""${query}""").fetchall())`, [
      directory,
    ]);
  } finally {
    await rm(directory, { recursive: true });
  }
}

export async function topicDigest(topic: string, partitions: number): Promise<string> {
  const hash = createHash('sha256');
  for (let partition = 0; partition < partitions; partition++) {
    const consume = ['-C', '-e', '-q', '-X', 'fetch.wait.max.ms=10', '-t', topic];
    hash.update(await runKcat([...consume, '-p', String(partition), '-f', '%T %K %s\n']));
  }
  return hash.digest('hex');
}
