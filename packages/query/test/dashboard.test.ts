import { expect, onTestFinished, test } from 'vitest';
import { programs, spawnWorker } from '../../../tools/servers/index.js';
import { launchBrowser } from './support/browser.js';
import { eventually } from './support/setup.js';

test.skipIf(!programs.chromium)(
  'the example page fills, moves live, and keeps text as text',
  async () => {
    const example = spawnWorker(new URL('../../../examples/live-dashboard.ts', import.meta.url), {
      args: ['--serve'],
      env: { KAFKA_BROKERS: undefined, PORT: undefined },
    });
    onTestFinished(() => example.kill());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const [, url] = await example.waitForOutput(/Open (\S+)\n/);
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(url);

    const count = async () => Number((await page.textContent('#count')).replaceAll(',', ''));
    await page.waitForSelector('#status[data-state=live]');
    await eventually(async () => expect(await count()).toBeGreaterThan(10_000));
    expect(await page.locator('th').allTextContents()).toEqual([
      'country',
      'count',
      'buyers',
      'revenue',
    ]);
    expect(await page.locator('#chart i').count()).toBe(8);
    const before = await page.textContent('#table');
    await eventually(async () => expect(await page.textContent('#table')).not.toBe(before));

    const ask = async (query) => {
      await page.fill('#query', JSON.stringify(query));
      await page.click('[type=submit]');
    };
    await ask({ type: 'search', match: { kind: 'markup' } });
    await eventually(async () => expect(await count()).toBe(0));
    const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
    const body = JSON.stringify({ [markup]: markup, kind: 'markup', n: 1 });
    await fetch(`${url}api/rest/import`, { method: 'POST', body });
    await eventually(async () =>
      expect(await page.locator('td').allTextContents()).toEqual([markup, 'markup', '1']),
    );
    expect(await page.textContent('#chart')).toBe(markup);
    expect(await page.locator('img, b').count()).toBe(0);

    await ask({ type: 'group', group_by: { feild: 'country' } });
    await eventually(async () =>
      expect(await page.textContent('#error')).toContain('Did you mean "field"?'),
    );
    expect(errors).toEqual([]);
  },
  120_000,
);
