// Has the IR interpreter compare each shader with its round trip through a language and glslang,
// and with its own IR after each of that language's passes.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { khronos } from '../checkers/khronos.js';
import { built, emptyFolder, execute, inParallel } from '../checkers/program.js';
import { line, Server } from '../checkers/server.js';
import { shaderstat } from '../checkers/shaderstat.js';
import { printCount, printReasons } from './reasons.js';

/** @typedef {import('./judge.js').Judged} Judged */
/** @typedef {import('../checkers/shaderstat.js').Row} Row */

/**
 * @typedef {object} Comparison
 * @property {string} verdict "same", "different", "not compared", or "failed" for a fault in the
 *     comparison itself
 * @property {string} message
 * @property {string} file the translation
 * @property {boolean} [isBeyondChecker] it is not compared because glslang lacks a feature
 *
 * @typedef {object} Reporting
 * @property {number} limit of reasons to list
 * @property {boolean} isSample in the sample corpus, all that can be compared must be
 */

const TIME_LIMIT_MS = 300_000;

/**
 * Leaves every module of a corpus in a file of its own, and gives a way to find it.
 * @param {string[]} corpus
 * @param {string} folder
 */
export async function unpack(corpus, folder) {
    const archive = `${emptyFolder(folder)}.tar.zst`;
    await shaderstat('pack', ...corpus, '--keep-invalid', '-o', archive);
    await execute('tar', ['-xf', archive, '-C', folder]);
    /** @param {Row} row */
    return async ({ shader }) => {
        const path = join(folder, shader);
        const isText = path.endsWith('.spvasm');
        if (isText && !existsSync(`${path}.spv`)) {
            writeFileSync(`${path}.spv`, await khronos('assemble', 'spv1.6', readFileSync(path)));
        }
        return isText ? `${path}.spv` : path;
    };
}

/** @typedef {Awaited<ReturnType<typeof unpack>>} FindOriginal */

/**
 * @template T
 * @param {string[]} args of the interpreter
 * @param {T[]} items
 * @param {(item: T) => Promise<string[] | null>} jobOf its fields; null if it has no entry point
 */
export async function interpretAll(args, items, jobOf) {
    const server = new Server(built('interpret'), args, TIME_LIMIT_MS);
    const replies = await inParallel(items, async (item) => {
        try {
            const job = await jobOf(item);
            if (job === null) {
                return { verdict: 'not compared', message: 'it has no entry point' };
            }
            const reply = await server.ask(`${job.join('\t')}\n`, line);
            const [verdict, message = ''] = reply.split('\t');
            return { verdict, message };
        } catch (error) {
            return { verdict: 'failed', message: String(error) };
        }
    });
    server.close();
    return replies;
}

/**
 * @template {Row} T
 * @param {string[]} args of the interpreter
 * @param {T[]} rows
 * @param {FindOriginal} findOriginal
 * @param {(row: T) => string[]} more fields of a row's job
 * @returns {Promise<Comparison[]>}
 */
async function interpret(args, rows, findOriginal, more) {
    const replies = await interpretAll(args, rows, async (row) => {
        const entry = `${row.stage}:${row.cells.entry}`;
        return row.stage === '' ? null : [await findOriginal(row), entry, ...more(row)];
    });
    return replies.map((reply, i) => ({ ...reply, file: rows[i].path }));
}

/**
 * @param {string} target
 * @param {Judged[]} rows that are translated
 * @param {FindOriginal} findOriginal
 * @returns {Promise<Comparison[]>}
 */
export async function compareRoundTrips(target, rows, findOriginal) {
    const accepted = rows.filter((row) => row.accepted);
    const others = rows
        .filter((row) => !row.accepted)
        .map(({ beyond, path }) => ({
            verdict: 'not compared',
            message: beyond === null ? 'glslang refuses it' : `glslang does not parse ${beyond}`,
            file: path,
            isBeyondChecker: beyond !== null,
        }));
    const compared = await interpret(['pairs', target], accepted, findOriginal, (r) => [r.spirv]);
    return [...compared, ...others];
}

/**
 * @param {string} target
 * @param {Row[]} rows that are translated
 * @param {FindOriginal} findOriginal
 */
export function comparePasses(target, rows, findOriginal) {
    return interpret(['passes', target], rows, findOriginal, () => []);
}

/**
 * @param {Row[]} rows that the model has compiled
 * @param {FindOriginal} findOriginal
 */
export function compareAllocated(rows, findOriginal) {
    return interpret(['lanes'], rows, findOriginal, () => []);
}

/**
 * Prints the counts and reasons.
 * @param {string} title
 * @param {Comparison[]} comparisons
 * @param {Reporting} reporting
 * @returns {string[]} the faults
 */
export function reportComparisons(title, comparisons, { limit, isSample }) {
    /** @param {string[]} verdicts */
    const having = (...verdicts) => comparisons.filter(({ verdict }) => verdicts.includes(verdict));
    const skipped = having('not compared');
    const faults = comparisons.filter(({ verdict }) => !['same', 'not compared'].includes(verdict));
    console.log();
    printCount(title, '', 'rows');
    printCount('compared', '', having('same', 'different').length);
    printCount('different', '', having('different').length);
    printCount('not compared', '', comparisons.length - having('same', 'different').length);
    printReasons('Not compared', skipped, limit);
    printReasons('Different, or failed', faults, limit);
    if (comparisons.length > 0 && skipped.length === comparisons.length) {
        return [`${title}: nothing was compared`];
    }
    const missed = skipped.filter(({ isBeyondChecker }) => isSample && !isBeyondChecker);
    return [...faults, ...missed].map(
        ({ verdict, message, file }) => `${title}: ${file}: ${verdict}: ${message}`,
    );
}
