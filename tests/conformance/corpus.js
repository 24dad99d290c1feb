// Translates a corpus, gives every output to its language's outside checker, and prints how many
// are accepted and why the rest are not. It fails on any fault of shaderstat's own: an output
// that is refused, or a row that failed, crashed or timed out.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { LANGUAGES } from '../checkers/languages.js';
import { exitWith } from '../checkers/program.js';
import { translate } from '../checkers/shaderstat.js';
import { printReasons } from './reasons.js';

/** @typedef {import('../checkers/shaderstat.js').Row} Row */
/** @typedef {import('../checkers/languages.js').Language} Language */

const USAGE = `usage: node tests/conformance/corpus.js [OPTION]... CORPUS...
  --set KEY=VALUE  a setting for shaderstat; may be repeated
  --out DIR        where the outputs stay, in a folder per language (build/conformance)
  --reasons N      how many reasons of each kind to list (20)
  --complete       also fail if a shader is not translated although the language has its stage`;

/** Statuses that speak of the input, not of a fault in shaderstat. */
const EXCUSED = ['unsupported', 'invalid'];

/**
 * A module counts when all its entry points do.
 * @param {string} label
 * @param {Row[]} rows
 * @param {(row: Row) => boolean} counts
 */
function printCount(label, rows, counts) {
    const modules = new Set(rows.map((row) => row.shader));
    rows.filter((row) => !counts(row)).forEach((row) => modules.delete(row.shader));
    const figures = [modules.size, rows.filter(counts).length];
    console.log(label.padEnd(20) + figures.map((figure) => String(figure).padStart(9)).join(''));
}

/**
 * @param {Language} language
 * @param {Row[]} rows
 * @returns {Promise<Map<Row, string>>} the reason for each output that is refused
 */
async function findRefusals(language, rows) {
    const check = await language.openChecker();
    const refusals = new Map();
    for (const row of rows.filter(({ status }) => status === 'ok')) {
        const refusal = await check(readFileSync(row.path, 'utf8'));
        if (refusal !== null) {
            refusals.set(row, refusal.reason);
        }
    }
    return refusals;
}

/**
 * @param {Language} language
 * @param {Row[]} rows
 * @param {Map<Row, string>} refusals
 * @param {number} limit
 */
function printReport(language, rows, refusals, limit) {
    console.log(`${language.target.padEnd(20)}  modules     rows`);
    printCount('in the corpus', rows, () => true);
    printCount('translated', rows, (row) => row.status === 'ok');
    printCount(`accepted by ${language.checker}`, rows, (row) => {
        return row.status === 'ok' && !refusals.has(row);
    });
    for (const status of new Set(rows.map((row) => row.status).sort())) {
        const findings = rows
            .filter((row) => row.status === status && status !== 'ok')
            .map((row) => ({ message: row.message, file: row.shader }));
        printReasons(`Rows that are ${status}`, findings, limit);
    }
    const refused = [...refusals].map(([row, message]) => ({ message, file: row.path }));
    printReasons(`Outputs that ${language.checker} refuses`, refused, limit);
}

await exitWith(async () => {
    const { values, positionals: corpus } = parseArgs({
        allowPositionals: true,
        options: {
            set: { type: 'string', multiple: true },
            out: { type: 'string' },
            reasons: { type: 'string' },
            complete: { type: 'boolean' },
        },
    });
    const limit = Number(values.reasons ?? 20);
    if (corpus.length === 0 || !Number.isInteger(limit)) {
        throw new Error(USAGE);
    }
    let passed = 0;
    let failed = 0;
    let skipped = 0;
    for (const language of LANGUAGES) {
        const folder = join(values.out ?? 'build/conformance', language.target);
        const rows = await translate(corpus, language.target, values.set ?? [], folder);
        const refusals = await findRefusals(language, rows);
        printReport(language, rows, refusals, limit);
        for (const row of rows) {
            const required = values.complete && language.stages.includes(row.stage);
            if (row.status === 'ok' && !refusals.has(row)) {
                passed++;
            } else if (EXCUSED.includes(row.status) && !required) {
                skipped++;
            } else {
                failed++;
            }
        }
    }
    console.log(`\nconformance: ${passed} passed, ${failed} failed, ${skipped} skipped`);
    return failed === 0;
});
