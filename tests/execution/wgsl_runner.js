// Runs WGSL programs one at a time in wgsl_process.js, which is started anew after a hang or crash.

import { fork } from 'node:child_process';
import { clearTimeout, setTimeout } from 'node:timers';
import { URL } from 'node:url';

import { TIME_LIMIT_MS } from './swiftshader.js';

/** @typedef {import('./wgsl_process.js').Reply} Reply */

export class WgslRunner {
    /** @type {import('node:child_process').ChildProcess | null} */
    child = null;

    /**
     * @param {import('./wgsl_process.js').Request} request
     * @returns {Promise<Reply>}
     */
    run(request) {
        this.child ??= fork(new URL('wgsl_process.js', import.meta.url), {
            serialization: 'advanced',
        });
        const { child } = this;
        return new Promise((resolve) => {
            const timer = setTimeout(() => child.kill('SIGKILL'), TIME_LIMIT_MS);
            /** @param {Reply} reply */
            const finish = (reply) => {
                clearTimeout(timer);
                child.removeAllListeners('message').removeAllListeners('exit');
                resolve(reply);
            };
            child.on('message', finish);
            child.on('exit', (code, signal) => {
                this.child = null;
                const cause = child.killed ? 'did not end' : `ended Dawn with ${signal ?? code}`;
                finish({ error: `the program ${cause}` });
            });
            child.send(request);
        });
    }
}
