import { expect, test } from 'vitest';
import { ManualClock, sleep } from '../../src/index.js';

test('fires timers in order of time, then of setting, each at its own time', async () => {
  const clock = new ManualClock(0);
  const fired: string[] = [];
  const set = (name: string, delayMs: number) =>
    clock.schedule(delayMs, () => fired.push(`${name}@${clock.now()}`));
  set('late', 30);
  set('first', 10);
  const cancel = set('cancelled', 10);
  set('second', 10);
  cancel();
  await clock.advance(20);
  expect([fired, clock.now(), clock.pendingTimers]).toEqual([['first@10', 'second@10'], 20, 1]);
});

test('lets promises settle between timers', async () => {
  const clock = new ManualClock(0);
  let ticks = 0;
  void (async () => {
    for (;;) ticks += await sleep(clock, 10).then(() => 1);
  })();
  await clock.advance(55);
  expect(ticks).toBe(5);
});

test('does not go back', async () => {
  await expect(new ManualClock().advance(-1)).rejects.toThrow(RangeError);
});
