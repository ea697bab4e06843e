// Prints how long importing core takes, and which third-party files that loads.
import { createRequire } from 'node:module';

const began = performance.now();
await import('@millrace/core');
const ms = performance.now() - began;
const loaded = Object.keys(createRequire(import.meta.url).cache);
console.log(JSON.stringify({ ms, loaded }));
