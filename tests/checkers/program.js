// What the test programs share: starting other programs, a folder to work in, and the exit code.

import { execFile } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** @param {string} name of a file in the build folder, which $BUILD names */
export function built(name) {
    return join(process.env.BUILD ?? 'build', name);
}

/**
 * Works through the items on all cores, and gives the results in their order.
 * @template T, R
 * @param {T[]} items
 * @param {(item: T) => Promise<R>} work
 */
export async function inParallel(items, work) {
    const queue = items.entries();
    /** @type {R[]} */
    const results = [];
    const lanes = Array.from({ length: availableParallelism() }, async () => {
        for (const [i, item] of queue) {
            results[i] = await work(item);
        }
    });
    await Promise.all(lanes);
    return results;
}

/**
 * Runs a program and gives its standard output. Rejects, with its messages, unless it exits with 0.
 * @param {string} program
 * @param {string[]} args
 * @param {{input?: Uint8Array, timeout?: number, cwd?: string}} options the time is in milliseconds
 */
export async function execute(program, args, { input, timeout, cwd } = {}) {
    const running = promisify(execFile)(program, args, {
        encoding: 'buffer',
        timeout,
        cwd,
        maxBuffer: Infinity,
    });
    // A program that stops reading has failed, and its exit status says more than the broken pipe.
    running.child.stdin?.on('error', () => {}).end(input);
    const { stdout } = await running.catch((error) => {
        // Node's own message repeats the arguments, which may be hundreds of files.
        throw new Error(
            `${program} ended with ${error.signal ?? error.code}\n${error.stderr}`.trim(),
        );
    });
    return stdout;
}

/** @param {string} path is created, or loses all that it holds */
export function emptyFolder(path) {
    rmSync(path, { recursive: true, force: true });
    mkdirSync(path, { recursive: true });
    return path;
}

/**
 * Exits with 0 if `main` says that all passed, 1 if not, and 2 if the check could not be made.
 * @param {() => Promise<boolean>} main
 */
export async function exitWith(main) {
    let code = 2;
    try {
        code = (await main()) ? 0 : 1;
    } catch (error) {
        console.error(error instanceof Error ? error.message : error);
    }
    // Dawn and the servers keep the event loop alive, so the exit is explicit, once output has drained.
    process.stdout.write('', () => process.exit(code));
}
