import { chromium } from 'playwright-core';
import { programs } from '../../../../tools/servers/index.js';

/** A headless Chromium that reaches nothing but loopback. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: programs.chromium,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
