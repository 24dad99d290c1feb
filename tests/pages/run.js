// Runs the files that it is given in one process, so that they share a browser.

import { resolve } from 'node:path';

import { runTests } from './browser.js';

for (const file of process.argv.slice(2)) {
    await import(resolve(file));
}
process.exitCode = (await runTests()) ? 0 : 1;
