// Translates modules under the placement settings, runs the WGSL, and compares the buffers.

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';

import { translate } from '../checkers/shaderstat.js';
import { describeDifferences } from './buffers.js';
import { WgslRunner } from './wgsl_runner.js';

/** @typedef {import('../checkers/shaderstat.js').Row} Row */

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} module the path of its binary
 * @property {import('./buffers.js').Buffer[]} buffers
 * @property {import('./buffers.js').Outcome} expected
 * @property {string[][]} settings those of SETTINGS under which it is run
 * @property {[string, number][]} counts columns and their values, under the default settings
 */

/** Every pair of `bake` and `spill`, the default first. */
export const SETTINGS = ['needed', 'loads', 'all'].flatMap((bake) => {
    return ['once', 'per-use'].map((spill) => [`bake=${bake}`, `spill=${spill}`]);
});

/** Failures past this many are named, but not described. */
const MOST_DESCRIBED = 20;

export class Tally {
    passed = 0;
    failed = 0;
    skipped = 0;

    /**
     * @param {string} title
     * @param {string | null} fault
     */
    record(title, fault) {
        if (fault === null) {
            this.passed++;
        } else if (++this.failed <= MOST_DESCRIBED) {
            console.log(`FAILED ${title}\n${fault.replace(/^/gm, '    ')}`);
        } else {
            console.log(`FAILED ${title}`);
        }
    }

    /**
     * Prints the closing line, and says whether all is well.
     * @param {string} name
     */
    close(name) {
        console.log(
            `${name}: ${this.passed} passed, ${this.failed} failed, ${this.skipped} skipped`,
        );
        return this.failed === 0 && this.passed > 0;
    }
}

/**
 * Works through the items on all cores.
 * @template T
 * @param {T[]} items
 * @param {(item: T, lane: number) => Promise<void>} work
 */
export async function inParallel(items, work) {
    const queue = items.values();
    const lanes = Array.from({ length: availableParallelism() }, async (_, lane) => {
        for (const item of queue) {
            await work(item, lane);
        }
    });
    await Promise.all(lanes);
}

/**
 * @param {Subject} subject
 * @param {Row} row
 */
function describeWrongCounts(subject, row) {
    return subject.counts
        .filter(([column, count]) => String(row.cells[column]) !== String(count))
        .map(([column, count]) => `${column} is ${row.cells[column]}, not ${count}`);
}

/**
 * @param {Subject} subject
 * @param {(setting: string[]) => Row | undefined} rowUnder
 * @param {WgslRunner} runner
 * @returns {Promise<string | null>} the first fault
 */
async function findFault(subject, rowUnder, runner) {
    const { buffers, expected } = subject;
    const tried = new Set();
    for (const setting of subject.settings) {
        const row = rowUnder(setting);
        if (row?.status !== 'ok') {
            const cause = row === undefined ? 'no row' : `${row.status}: ${row.message}`;
            return `${subject.module} with ${setting.join(' ')}\n${cause}`;
        }
        const code = readFileSync(row.path, 'utf8');
        const faults = setting === SETTINGS[0] ? describeWrongCounts(subject, row) : [];
        // Settings often make no difference to the text, and then need no run of their own.
        if (!tried.has(code)) {
            tried.add(code);
            const reply = await runner.run({ code, buffers });
            const fault =
                'error' in reply
                    ? reply.error
                    : describeDifferences(buffers, expected, reply.outcome);
            faults.push(...(fault === null ? [] : [fault]));
        }
        if (faults.length > 0) {
            return [`${row.path}, from ${subject.module}`, ...faults].join('\n');
        }
    }
    return null;
}

/**
 * @param {Subject[]} subjects their modules must have different file names
 * @param {string} folder gets the WGSL, in a folder per setting
 * @param {Tally} tally
 */
export async function runSuite(subjects, folder, tally) {
    /** @type {Map<string[], Map<string, Row>>} */
    const runs = new Map();
    for (const setting of SETTINGS) {
        const modules = subjects.filter((s) => s.settings.includes(setting)).map((s) => s.module);
        const output = join(folder, setting.join(',').replaceAll('=', '-'));
        const rows = modules.length > 0 ? await translate(modules, 'wgsl', setting, output) : [];
        runs.set(setting, new Map(rows.map((row) => [basename(row.shader), row])));
    }
    /** @type {WgslRunner[]} */
    const runners = [];
    await inParallel(subjects, async (subject, lane) => {
        /** @param {string[]} setting */
        const rowUnder = (setting) => runs.get(setting)?.get(basename(subject.module));
        runners[lane] ??= new WgslRunner();
        tally.record(subject.title, await findFault(subject, rowUnder, runners[lane]));
    });
}
