import { describe, expect, test } from 'vitest';
import {
  BatchBuilder,
  ManualClock,
  MemoryTransport,
  sleep,
  type Fault,
  type Operation,
} from '../../src/index.js';
import { join, Tail, textsOf } from '../contract/harness.js';

const first = { topic: 'orders', partition: 0 };
const group = { groupId: 'billing', topics: ['orders'], sessionTimeoutMs: 10_000 };

function setUp(partitions = 1) {
  const clock = new ManualClock(0);
  const transport = new MemoryTransport({ clock });
  transport.createTopic('orders', { partitions });
  const committed = async () => (await transport.committed(group.groupId, [first]))[0]?.offset;
  return { clock, transport, committed };
}

/** How a promise stands, without waiting for it. */
function watch(promise: Promise<unknown>) {
  const watched = { state: 'pending' };
  promise.then(
    () => (watched.state = 'resolved'),
    (error) => (watched.state = error.code),
  );
  return watched;
}

describe('a process', () => {
  test('that crashes hangs, fires no timer, and keeps its partitions until its session ends', async () => {
    const { clock, transport } = setUp(2);
    const doomed = transport.connect();
    const [survivor, victim] = [join(transport, group), join(doomed, group)];
    await clock.advance();
    const timer = watch(sleep(doomed.clock, 5));
    doomed.crash();
    const calls = [
      timer,
      watch(doomed.listTopics()),
      watch(victim.member.commit([])),
      watch(victim.member.leave()),
    ];
    await clock.advance(9999);
    expect(survivor.owned.size).toBe(1);
    await clock.advance(1);
    expect(survivor.owned.size).toBe(2);
    doomed.wake();
    await clock.advance(60_000);
    expect(calls.map(({ state }) => state)).toEqual(Array(4).fill('pending'));
  });

  test('that stalls briefly loses nothing, and catches up', async () => {
    const { clock, transport } = setUp();
    const view = transport.connect();
    const { seen } = join(view, group);
    const read = new Tail(view, [{ ...first, offset: 0 }]).take(1);
    await clock.advance();
    view.stall();
    transport.produce('orders', ['a']);
    const waits = [watch(read), watch(sleep(view.clock, 5))];
    await clock.advance(9000);
    expect(waits).toEqual([{ state: 'pending' }, { state: 'pending' }]);
    view.wake();
    await clock.advance(60_000);
    expect([textsOf(await read), waits[1].state, seen.lost, seen.rebalances]).toEqual([
      ['a'],
      'resolved',
      [],
      1,
    ]);
  });

  test.each([true, false])(
    'that wakes after its session is fenced and rejoins (alone: %s)',
    async (alone) => {
      const { clock, transport, committed } = setUp();
      const view = transport.connect();
      const sleeper = join(view, group);
      if (!alone) join(transport, group);
      await clock.advance();
      view.stall();
      const commit = watch(sleeper.member.commit([{ ...first, offset: 5 }]));
      await clock.advance(10_000);
      view.wake();
      await clock.advance();
      expect([commit.state, await committed(), sleeper.seen.lost, sleeper.seen.rebalances]).toEqual(
        ['COMMIT_REFUSED', undefined, [0], 2],
      );
    },
  );

  test('leaves no timer once closed, whatever state it was in', async () => {
    const { clock, transport } = setUp(3);
    const views = [transport.connect(), transport.connect(), transport];
    const members = views.map((view, i) => join(view, { ...group, instanceId: `static-${i}` }));
    await clock.advance();
    expect(clock.pendingTimers).toBe(0);
    views[0].crash();
    await members[1].member.leave();
    await transport.close();
    await clock.advance();
    expect(clock.pendingTimers).toBe(0);
    await expect(views[1].listTopics()).rejects.toMatchObject({ code: 'CLOSED' });
  });
});

describe('a scripted fault', () => {
  test.each<[Fault, string, number | undefined, string, number | undefined]>([
    [{ type: 'fail' }, 'COMMIT_REFUSED', undefined, 'COMMIT_REFUSED', undefined],
    [{ type: 'delay', delayMs: 100 }, 'pending', undefined, 'resolved', 5],
    [{ type: 'lose-ack' }, 'COMMIT_UNCERTAIN', 5, 'COMMIT_UNCERTAIN', 5],
    [{ type: 'land-late', delayMs: 100 }, 'COMMIT_UNCERTAIN', undefined, 'COMMIT_UNCERTAIN', 5],
    [{ type: 'crash' }, 'pending', 5, 'pending', 5],
  ])('%j on a commit', async (fault, ...expected) => {
    const { clock, transport, committed } = setUp();
    const view = transport.connect();
    const { member } = join(view, group);
    await clock.advance();
    transport.failNext('commit', fault);
    const commit = watch(member.commit([{ ...first, offset: 5 }]));
    await clock.advance(99);
    const early = [commit.state, await committed()];
    await clock.advance(1);
    expect([...early, commit.state, await committed()]).toEqual(expected);
  });

  test.each([
    [false, 5],
    [true, 9],
  ])(
    'lets a late commit erase a newer one, unless the group moved on (%s)',
    async (rebalanced, offset) => {
      const { clock, transport, committed } = setUp();
      const { member } = join(transport, group);
      await clock.advance();
      transport.failNext('commit', { type: 'land-late', delayMs: 100 });
      watch(member.commit([{ ...first, offset: 5 }]));
      if (rebalanced) transport.rebalance(group.groupId);
      await clock.advance();
      await member.commit([{ ...first, offset: 9 }]);
      await clock.advance(100);
      expect(await committed()).toBe(offset);
    },
  );

  test.each<Fault>([
    { type: 'fail' },
    { type: 'lose-ack' },
    { type: 'land-late', delayMs: 500 },
    { type: 'delay', delayMs: 500 },
  ])('%j on an append leaves the records once and in order', async (fault) => {
    const { clock, transport } = setUp();
    transport.failNext('append', fault, 2);
    const writer = transport.openWriter();
    const appends = ['a', 'b'].map((value) => {
      const records = new BatchBuilder();
      records.append({ value, timestamp: 0 });
      return writer.append(first, records);
    });
    await clock.advance(5000);
    expect([await Promise.all(appends), transport.texts('orders')]).toEqual([
      [{ baseOffset: 0 }, { baseOffset: 1 }],
      ['a', 'b'],
    ]);
  });

  test('on an append is given up on at the delivery timeout', async () => {
    const { clock, transport } = setUp();
    transport.failNext('append', { type: 'fail' }, Infinity);
    const append = watch(
      transport.openWriter({ deliveryTimeoutMs: 1000 }).append(first, new BatchBuilder()),
    );
    await clock.advance(5000);
    expect(append.state).toBe('BROKER_UNAVAILABLE');
  });

  test.each<Operation>(['read', 'join', 'leave'])('on a %s is ridden out', async (operation) => {
    const { clock, transport } = setUp();
    transport.produce('orders', ['a']);
    transport.failNext(operation, { type: 'fail' }, 3);
    const { member, owned } = join(transport, group);
    const read = watch(new Tail(transport, [{ ...first, offset: 0 }]).take(1));
    await clock.advance(1000);
    expect([read.state, owned.size]).toEqual(['resolved', 1]);
    void member.leave();
    await clock.advance(1000);
    expect(() => transport.deleteGroup(group.groupId)).not.toThrow();
  });

  test('can be your own error, and stays with the process that scripted it', async () => {
    const { transport } = setUp();
    const [view, error] = [transport.connect(), new Error('mine')];
    const heal = view.onRequest(() => ({ type: 'fail', error }));
    await expect(view.listTopics()).rejects.toBe(error);
    expect(await transport.listTopics()).toEqual(['orders']);
    heal();
    expect(await view.listTopics()).toEqual(['orders']);
  });
});

test('offsets are reset or deleted only while the group is empty', async () => {
  const { clock, transport, committed } = setUp();
  transport.produce('orders', ['a', 'b']);
  const { member } = join(transport, group);
  await clock.advance();
  await member.commit([{ ...first, offset: 1, metadata: 'mine' }]);
  expect(() => transport.resetOffsets(group.groupId, 'orders', 0)).toThrow(/has members/);
  await member.leave();
  transport.resetOffsets(group.groupId, 'orders', 'latest');
  expect(await transport.committed(group.groupId, [first])).toEqual([{ ...first, offset: 2 }]);
  transport.deleteGroup(group.groupId);
  expect(await committed()).toBeUndefined();
});

describe.each(['cooperative-sticky', 'range'] as const)(
  'under %s and random faults',
  (assignor) => {
    async function churn(seed: number) {
      const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
      const { clock, transport } = setUp(7);
      const heal = transport.onRequest(() => {
        const delayMs = random(3000);
        return (
          [
            { type: 'fail' },
            { type: 'lose-ack' },
            { type: 'delay', delayMs },
            { type: 'land-late', delayMs },
          ] as const
        )[random(12)];
      });
      const start = () => {
        const view = transport.connect();
        return {
          view,
          ...join(view, { ...group, assignors: [assignor], rebalanceTimeoutMs: 5000 }, () =>
            sleep(view.clock, random(6000)),
          ),
        };
      };
      const workers = [start(), start(), start()];
      const history = [];
      for (let step = 0; step < 25; step++) {
        const index = random(3);
        const { view, member } = workers[index];
        const action = random(5);
        if (action === 0) view.crash();
        if (action === 1) void member.leave();
        if (action < 2) workers[index] = start();
        else if (action === 2) view.stall();
        else workers.forEach((worker) => worker.view.wake());
        await clock.advance(random(8000));
        history.push(
          workers.map(({ owned, member }) => [[...owned], member.identity().generation]),
        );
      }
      heal();
      workers.forEach(({ view }) => view.wake());
      await clock.advance(300_000);
      return {
        history,
        owned: workers.flatMap(({ owned }) => [...owned]).sort(),
        timers: clock.pendingTimers,
      };
    }

    test('a group settles with one owner for each partition, the same way each time', async () => {
      for (let seed = 1; seed <= 40; seed++) {
        const outcome = await churn(seed);
        expect(outcome, `seed ${seed}`).toMatchObject({ owned: [0, 1, 2, 3, 4, 5, 6], timers: 0 });
        expect(await churn(seed)).toEqual(outcome);
      }
    });
  },
);
