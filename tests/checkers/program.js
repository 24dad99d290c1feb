// What the test programs share: starting other programs, and ending with the right exit code.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/**
 * Runs a program and gives what it printed. Rejects, with its messages, unless it exits with 0.
 * @param {string} program
 * @param {string[]} args
 */
export async function execute(program, args) {
    const { stdout } = await promisify(execFile)(program, args, { maxBuffer: 1 << 28 });
    return stdout;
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
    // Dawn keeps the event loop alive, so the exit is explicit, once the output has drained.
    process.stdout.write('', () => process.exit(code));
}
