import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../simulation/random.js';
import type { BrokerProxy } from './broker-proxy.js';
import type { Brokers } from './brokers.js';
import type { Hand } from './crew.js';
import { isBalanced, stopGracefully } from './graceful-stop.js';
import { until } from './patience.js';
import type { Scene } from './scene.js';
import type { Mistreatment } from './store-proxy.js';
import { PARTITIONS, READERS, SESSION_TIMEOUT_MS } from './workload/plan.js';

export const MEMBERS = 3;

export interface Aftermath {
  /** When the wait for work to resume begins. Default: now. */
  endsAt?: number;
  /** Called once work has resumed. */
  afterwards?: () => unknown;
}

export interface Fault {
  readonly kind: string;
  /** How many of it a deck holds. */
  readonly copies: number;
  readonly needsAllBrokers?: boolean;
  inject(scene: Scene): Promise<Aftermath>;
}

export const FAULTS: readonly Fault[] = [
  { kind: 'member killed', copies: 3, inject: killMember },
  { kind: 'member frozen past its session', copies: 2, inject: freezeMember },
  { kind: 'worker frozen briefly', copies: 5, inject: freezeBriefly },
  { kind: 'producer killed', copies: 3, inject: killProducer },
  { kind: 'member joins', copies: 3, inject: addMember },
  { kind: 'member stops gracefully', copies: 3, inject: removeMember, needsAllBrokers: true },
  { kind: 'broker restarted in turn', copies: 1, inject: restartBroker, needsAllBrokers: true },
  { kind: 'leader killed', copies: 1, inject: killLeader, needsAllBrokers: true },
  { kind: 'coordinator killed', copies: 1, inject: killCoordinator, needsAllBrokers: true },
  { kind: 'replies cut short', copies: 10, inject: cutReplies },
  { kind: 'connections left hanging', copies: 4, inject: hangConnections },
  { kind: 'requests delivered late', copies: 2, inject: delayRequests },
  { kind: 'store answers 500', copies: 4, inject: (scene) => spoilStore(scene, 500) },
  { kind: 'store answers 503', copies: 5, inject: (scene) => spoilStore(scene, 503) },
  { kind: 'store never answers', copies: 3, inject: (scene) => spoilStore(scene, 'never') },
];

/** Shuffled decks, of which the first has each kind once, so that a short run meets them all. */
export function dealFaults(random: Random, kinds: readonly Fault[], count: number): Fault[] {
  const fullDeck = kinds.flatMap((fault) => Array<Fault>(fault.copies).fill(fault));
  const dealt: Fault[] = [];
  for (let deck = [...kinds]; dealt.length < count; deck = [...fullDeck]) {
    while (deck.length > 0) dealt.push(...deck.splice(random.between(0, deck.length - 1), 1));
  }
  return dealt.slice(0, count);
}

/** While a broker is on its way back, the faults that need not wait for it go first. */
export function takeNext(dealt: Fault[], { brokers }: Scene): Fault | undefined {
  const index = dealt.findIndex((fault) => !(fault.needsAllBrokers && brokers.isMending));
  return dealt.splice(Math.max(index, 0), 1)[0];
}

function anyMember({ crew, random }: Scene): Hand {
  return random.pick(crew.withRole('member'));
}

function someProxies({ stage, random }: Scene): readonly BrokerProxy[] {
  const { proxies } = stage.cluster;
  return random.chance(0.5) ? proxies : [random.pick(proxies)];
}

async function killMember(scene: Scene): Promise<Aftermath> {
  const { crew } = scene;
  await crew.kill(anyMember(scene));
  const endsAt = Date.now() + SESSION_TIMEOUT_MS;
  if (crew.withRole('member').length < MEMBERS) await crew.hire('member');
  return { endsAt };
}

/** It wakes only once others have taken over, and believes that it still owns its partitions. */
async function freezeMember(scene: Scene): Promise<Aftermath> {
  const { child } = anyMember(scene).worker;
  child.kill('SIGSTOP');
  const afterwards = async (): Promise<void> => {
    child.kill('SIGCONT');
    await until('the woken member to rejoin', () => isBalanced(scene));
  };
  return { endsAt: Date.now() + SESSION_TIMEOUT_MS, afterwards };
}

async function freezeBriefly({ crew, random }: Scene): Promise<Aftermath> {
  const { child } = random.pick([...crew.withRole('member'), ...crew.withRole('writer')]).worker;
  child.kill('SIGSTOP');
  await sleep(random.between(200, 3500));
  child.kill('SIGCONT');
  return {};
}

async function killProducer({ crew }: Scene): Promise<Aftermath> {
  for (const writer of crew.withRole('writer')) await crew.kill(writer);
  await crew.hire('writer');
  return {};
}

/** It is over once partitions have been taken from others to give to the new member. */
async function addMember(scene: Scene): Promise<Aftermath> {
  const { crew, journal } = scene;
  if (crew.withRole('member').length > MEMBERS) await crew.stop(anyMember(scene));
  const { name } = await crew.hire('member');
  const hasShare = (): boolean => READERS.some((each) => journal.partitionsOf(name, each).size > 0);
  await until('the new member to get a partition', hasShare);
  return {};
}

async function removeMember(scene: Scene): Promise<Aftermath> {
  if (scene.crew.withRole('member').length < MEMBERS) await scene.crew.hire('member');
  const finish = await stopGracefully(scene);
  return { afterwards: () => scene.gracefulStops.push(finish()) };
}

function restartBroker({ brokers }: Scene): Promise<Aftermath> {
  return loseBroker(brokers, 'stop', async () => brokers.nextInTurn());
}

function killLeader({ brokers, random }: Scene): Promise<Aftermath> {
  return loseBroker(brokers, 'kill', () => brokers.leaderOf(random.pick(PARTITIONS)));
}

function killCoordinator({ brokers, random }: Scene): Promise<Aftermath> {
  return loseBroker(brokers, 'kill', () => brokers.coordinatorOf(random.pick(READERS)));
}

async function loseBroker(
  brokers: Brokers,
  how: 'kill' | 'stop',
  choose: () => Promise<number>,
): Promise<Aftermath> {
  await brokers.whole();
  await brokers.takeDown(await choose(), how);
  return { afterwards: () => brokers.startAll() };
}

// Which replies are hit depends on timing, so those choices are kept out of the seeded sequence.
export async function cutReplies(scene: Scene): Promise<Aftermath> {
  const proxies = someProxies(scene);
  for (const proxy of proxies) proxy.shouldCut = () => Math.random() < 0.3;
  await sleep(scene.random.between(300, 1000));
  for (const proxy of proxies) proxy.shouldCut = undefined;
  return {};
}

/** The connections never recover. The fault ends when new ones work. */
export async function hangConnections(scene: Scene): Promise<Aftermath> {
  const proxies = someProxies(scene);
  for (const proxy of proxies) {
    proxy.hang();
    proxy.swallowsNew = true;
  }
  await sleep(scene.random.between(0, 1500));
  for (const proxy of proxies) proxy.swallowsNew = false;
  return {};
}

/** They arrive after their senders have given up, sent them again and gone on. */
async function delayRequests(scene: Scene): Promise<Aftermath> {
  const deliveries = someProxies(scene).map((proxy) => proxy.delayRequests());
  await sleep(scene.random.between(4000, 5500));
  for (const deliver of deliveries) deliver();
  return {};
}

export async function spoilStore(scene: Scene, answer: Mistreatment['answer']): Promise<Aftermath> {
  const { store } = scene.stage;
  let hits = 0;
  store.mistreat = () => ({ answer, forward: hits++ % 2 === 0 });
  await sleep(scene.random.between(300, 1500));
  await until('a request to the store', () => hits > 0);
  store.mistreat = undefined;
  return {};
}
