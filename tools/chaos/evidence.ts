import { GetObjectCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { s3Client } from '../servers/aws.js';
import { runKcat } from '../servers/index.js';
import type { Scene } from './scene.js';
import type { Placed } from './journal.js';
import { until } from './patience.js';
import { COPY_TOPIC, READERS, TOPIC, type Outcome } from './workload/plan.js';

const CONCURRENT_DOWNLOADS = 8;

/** What the workers said, and what clients other than ours find in Kafka and in the store. */
export interface Evidence {
  acknowledged: readonly Placed[];
  transactions: readonly { values: readonly string[]; outcome: Outcome }[];
  spells: readonly (readonly Placed[])[];
  /** The committed records, each partition's in order. */
  topic: readonly Placed[];
  copies: readonly Placed[];
  /** Every line of every object. */
  archived: readonly string[];
}

/** Stops the writers, lets the members finish, stops those too, and reads everything back. */
export async function windUp({ stage, crew, journal }: Scene): Promise<Evidence> {
  const brokers = stage.cluster.directBrokers;
  // The audit then shows what is missing.
  const note = (error: Error): void => void journal.problems.add(error.message);
  const stopAll = (role: 'writer' | 'member' | 'soak'): Promise<unknown> =>
    Promise.all(crew.withRole(role).map((hand) => crew.stop(hand).catch(note)));

  await Promise.all([stopAll('writer'), stopAll('soak')]);
  if (crew.withRole('member').length === 0) await crew.hire('member');
  const topic = await readTopic(TOPIC, brokers);
  const ends = [...new Map(topic.map(({ partition, offset }) => [partition, offset]))];
  const isFinished = (): boolean =>
    READERS.every((reader) =>
      ends.every(([each, last]) => journal.nextOffset(reader, each) > last),
    );
  await until('the members to finish', isFinished).catch(note);
  await stopAll('member');

  // The transaction of a member that was killed hides all after it until it times out.
  let copies: Placed[] = [];
  const isCopied = async (): Promise<boolean> =>
    (copies = await readTopic(COPY_TOPIC, brokers)).length >= topic.length;
  await until('the copies to be readable', isCopied, 1000).catch(note);

  const { acknowledged, spells } = journal;
  const transactions = [...journal.transactions.values()];
  const archived = await readArchive(stage.addresses.bucket);
  return { acknowledged, transactions, spells, topic, copies, archived };
}

async function readTopic(topic: string, brokers: string[]): Promise<Placed[]> {
  const args = ['-C', '-e', '-q', '-X', 'isolation.level=read_committed', '-f', '%p %o %s\\n'];
  const output = await runKcat([...args, '-t', topic], { brokers });
  return linesOf(String(output)).map((line) => {
    const [partition, offset, value = ''] = line.split(' ');
    return { partition: Number(partition), offset: Number(offset), value };
  });
}

async function readArchive(Bucket: string): Promise<string[]> {
  const client = s3Client();
  const keys: string[] = [];
  const lines: string[] = [];
  const download = async (): Promise<void> => {
    for (let Key; (Key = keys.pop());) {
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
      lines.push(...linesOf((await Body?.transformToString()) ?? ''));
    }
  };
  try {
    for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket })) {
      for (const { Key = '' } of Contents) if (!Key.startsWith('_')) keys.push(Key);
    }
    await Promise.all(Array.from({ length: CONCURRENT_DOWNLOADS }, download));
    return lines;
  } finally {
    client.destroy();
  }
}

function linesOf(text: string): string[] {
  return text.split('\n').filter((line) => line !== '');
}
