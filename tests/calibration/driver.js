// Runs a Vulkan driver on a corpus, and checks its instruction counts against those that it gave in
// pipelines that were built independently. The file's `simd` is the subgroup size. Set the
// variables that it was made with: without RADV_DEBUG=nonggc, RADV adds culling code to vertex
// shaders.

import { join } from 'node:path';

import { built, emptyFolder, exitWith } from '../checkers/program.js';
import { runRows } from '../checkers/shaderstat.js';
import { printCount, printLine } from '../conformance/reasons.js';
import { keyOf, readReference } from './reference.js';
import { ratio, shareWithin } from './statistics.js';

const USAGE = 'usage: make calibrate-vulkan STATISTICS=FILE CORPUS=PATH';
const MUST_COMPILE = 0.95;
const MUST_BE_CLOSE = 0.9;
const TOLERANCE = 0.25;
const LISTED = 10;

/** @param {string[]} corpus */
async function runDriver(corpus) {
    const runFile = join(emptyFolder(built('calibration-vulkan')), 'run.json');
    const rows = await runRows(runFile, ...corpus, '--target', 'vulkan');
    return new Map(
        rows.map((row) => {
            const [module, entry, stage] = [row.shader, row.entry, row.stage].map(String);
            const simd = Number(row.subgroup_size ?? 0);
            return [keyOf({ module, entry, stage, simd, counts: {} }, simd), row];
        }),
    );
}

/** @type {(label: string, share: number, of: number) => void} */
const printShare = (label, share, of) =>
    printCount(label, Math.round(share * of), `of ${of}`, `${(100 * share).toFixed(1)}%`);

await exitWith(async () => {
    const [statistics, ...corpus] = process.argv.slice(2);
    if (!statistics || corpus.length === 0) {
        throw new Error(USAGE);
    }
    const reference = readReference(statistics, ['instructions']);
    const rows = await runDriver(corpus);
    const all = [...reference].map(([key, variant]) => ({
        name: `${variant.module} ${variant.entry}`,
        ours: Number(rows.get(key)?.instructions ?? NaN),
        theirs: variant.counts.instructions ?? NaN,
        message: rows.get(keyOf(variant, 0))?.message ?? 'no row of that name and width',
    }));
    const pairs = all.filter(({ ours }) => ours >= 0);
    const compiled = pairs.length / all.length;
    const close = shareWithin(pairs, TOLERANCE);
    printShare('compiled', compiled, all.length);
    printShare('instructions within 25%', close, pairs.length);
    printShare('instructions equal', shareWithin(pairs, 0), pairs.length);

    console.log('\nNot compiled, and then the furthest off: ours, theirs');
    for (const { name, message } of all.filter(({ ours }) => isNaN(ours)).slice(0, LISTED)) {
        printLine('-', `${name}: ${message}`);
    }
    /** @param {import('./statistics.js').Pair} pair */
    const distance = (pair) => Math.abs(Math.log(ratio(pair)));
    pairs.sort((a, b) => distance(b) - distance(a));
    for (const { name, ours, theirs } of pairs.slice(0, LISTED).filter(distance)) {
        printLine(ours, `${String(theirs).padStart(7)}  ${name}`);
    }
    return compiled >= MUST_COMPILE && close >= MUST_BE_CLOSE;
});
