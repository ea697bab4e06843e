import { createInterface } from 'node:readline';
import { spawnWorker, type Worker } from '../servers/index.js';
import type { Journal } from './journal.js';
import { until } from './patience.js';
import type { Orders, Report } from './workload/plan.js';

export interface Hand {
  readonly name: string;
  readonly role: Orders['role'];
  readonly worker: Worker;
}

function loadWorker(): Worker {
  const file = new URL('./workload/worker.ts', import.meta.url);
  return spawnWorker(file, { nodeOptions: ['--expose-gc'] });
}

/** The worker processes of a run. One that ends unasked is a problem. */
export class Crew {
  private readonly hands = new Set<Hand>();
  private readonly journal: Journal;
  private readonly orders: Omit<Orders, 'name' | 'role'>;
  private spare = loadWorker();
  private hired = 0;

  constructor(journal: Journal, orders: Omit<Orders, 'name' | 'role'>) {
    this.journal = journal;
    this.orders = orders;
  }

  withRole(role: Orders['role']): Hand[] {
    return [...this.hands].filter((hand) => hand.role === role);
  }

  async hire(role: Orders['role']): Promise<Hand> {
    const worker = this.spare;
    await worker.waitForOutput(/loaded/);
    this.spare = loadWorker();
    const hand = { name: `${role}-${++this.hired}`, role, worker };
    const { stdin, stdout, stderr } = worker.child;
    if (!stdin || !stdout || !stderr) throw new Error('A worker has no pipes.');
    createInterface(stdout).on('line', (line) => {
      this.journal.record(hand.name, JSON.parse(line) as Report);
    });
    // A library has no business writing here, so even a warning counts.
    stderr.on('data', (text: string) => this.journal.problems.add(`${hand.name}: ${text}`));
    void worker.exited.then((status) => {
      if (this.hands.delete(hand)) this.journal.problems.add(`${hand.name} ended with ${status}`);
    });
    stdin.end(JSON.stringify({ ...this.orders, name: hand.name, role } satisfies Orders));
    this.hands.add(hand);
    return hand;
  }

  async kill(hand: Hand): Promise<void> {
    this.hands.delete(hand);
    await hand.worker.kill();
  }

  /** The process has to end by itself, so whatever it leaves open shows here. */
  async stop(hand: Hand): Promise<void> {
    const { child, exited } = hand.worker;
    child.kill('SIGTERM');
    this.hands.delete(hand);
    try {
      await until(`${hand.name} to exit`, () => (child.exitCode ?? child.signalCode) !== null);
    } finally {
      await hand.worker.kill();
    }
    const status = await exited;
    if (status !== 0) this.journal.problems.add(`${hand.name} stopped with ${status}`);
  }

  async close(): Promise<void> {
    await Promise.all([this.spare.kill(), ...[...this.hands].map((hand) => this.kill(hand))]);
  }
}
