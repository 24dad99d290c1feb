// The register model's part of the report. It has no outside checker: its IR is compared with the
// module as read, and its allocated code with that IR.

import { built } from '../checkers/program.js';
import { translate } from '../checkers/shaderstat.js';
import { compareAllocated, comparePasses, reportComparisons } from './comparisons.js';
import { printCount, printReasons } from './reasons.js';

/**
 * @param {string[]} corpus
 * @param {string[]} statuses those that a row may have
 * @param {import('./comparisons.js').FindOriginal | null} findOriginal null to compare nothing
 * @param {import('./comparisons.js').Reporting} reporting
 * @returns {Promise<string[]>} the faults
 */
export async function reportModel(corpus, statuses, findOriginal, reporting) {
    const all = await translate(corpus, 'model', [], built('conformance/model'));
    // One comparison covers all the widths of an entry point.
    const rows = all.filter(({ cells }) => !['simd16', 'simd32'].includes(String(cells.variant)));
    const compiled = rows.filter(({ status }) => status === 'ok');
    const others = rows
        .filter(({ status }) => status !== 'ok')
        .map(({ status, message, shader }) => ({ message: `${status}: ${message}`, file: shader }));
    console.log();
    printCount('== model, a row for each entry point', '', 'rows');
    printCount('in the corpus', '', rows.length);
    printCount('compiled', '', compiled.length);
    printReasons('Other rows', others, reporting.limit);
    const faults = rows
        .filter(({ status }) => !statuses.includes(status))
        .map(({ shader, status, message }) => `${shader} is ${status}: ${message}`);
    if (findOriginal !== null) {
        const passes = await comparePasses('model', compiled, findOriginal);
        faults.push(...reportComparisons('IR after each pass', passes, reporting));
        const allocated = await compareAllocated(compiled, findOriginal);
        faults.push(...reportComparisons('allocated code', allocated, reporting));
    }
    return faults;
}
