// Runs the register model on a corpus, and prints how well it agrees with a real compiler's
// statistics. Whatever the figures are, it exits with 0.
//
// Beside the names of reference.js, STATISTICS has `instructions` and any of `sends`, `max_live`,
// `cycles`, `loops` and `spills`. SSA has `ssa_registers` and `other_registers`, and its figures
// cover the whole file, whatever is selected. An empty cell is left out of its figure, and so is a
// shader that has no `ok` row. MINIMUM exists because tiny shaders flatter any ranking.

import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { built, emptyFolder, exitWith } from '../checkers/program.js';
import { runRows } from '../checkers/shaderstat.js';
import { printCount, printLine } from '../conformance/reasons.js';
import { keyOf, readReference } from './reference.js';
import { agreement, median, ratio, shareWithin, spearman, ssaShares } from './statistics.js';

/** @typedef {import('./reference.js').Variant} Variant */
/** @typedef {Map<string, Variant>} Variants */
/** @typedef {{ours: Variant, theirs: Variant}} Match */

const USAGE = `usage: make calibrate STATISTICS=FILE CORPUS=PATH [VARIABLE=VALUE]...
  SSA=FILE         the compiler's counts of SSA and other registers
  MINIMUM=N        select the shaders for which it reports at least N instructions (0)
  EXCLUDE=REGEXP   leave out of the selection the modules whose names match
  OUTLIERS=N       how many of the worst to list for each count (5)
  SET='KEY=VALUE'  settings for shaderstat`;

const METRICS = ['instructions', 'sends', 'max_live', 'cycles', 'loops'];
const NARROWEST = 8;
const WIDER = [16, 32];
const TOLERANCE = 0.25;

/** @type {(value: number, digits: number, unit?: string) => string} */
const fixed = (value, digits, unit = '') =>
    Number.isNaN(value) ? '-' : value.toFixed(digits) + unit;

/** @param {number} share */
const percent = (share) => fixed(100 * share, 1, '%');

/**
 * @param {string[]} corpus
 * @param {string[]} settings
 * @returns {Promise<Variants>} the rows that are ok
 */
async function runModel(corpus, settings) {
    const runFile = join(emptyFolder(built('calibration')), 'run.json');
    const options = settings.flatMap((setting) => ['--set', setting]);
    const rows = await runRows(runFile, ...corpus, '--target', 'model', ...options);
    const variants = rows
        .filter((row) => row.status === 'ok')
        .map((row) => ({
            module: String(row.shader),
            entry: String(row.entry),
            stage: String(row.stage),
            simd: Number(String(row.variant).replace('simd', '')),
            counts: Object.fromEntries(
                Object.entries(row).flatMap(([k, v]) => (typeof v === 'number' ? [[k, v]] : [])),
            ),
        }));
    return new Map(variants.map((variant) => [keyOf(variant, variant.simd), variant]));
}

/**
 * The reference's narrowest variants, each with the model's or else among the `missing`.
 * @param {Variants} reference
 * @param {Variants} model
 */
function match(reference, model) {
    const narrow = [...reference].filter(([, { simd }]) => simd === NARROWEST);
    const matches = narrow.flatMap(([key, theirs]) => {
        const ours = model.get(key);
        return ours ? [{ ours, theirs }] : [];
    });
    return { matches, missing: narrow.filter(([key]) => !model.has(key)).map(([, row]) => row) };
}

/**
 * @param {Match[]} matches
 * @param {string} metric
 */
function pairsOf(matches, metric) {
    return matches.flatMap(({ ours: { module, entry, counts }, theirs: reference }) => {
        const [ours, theirs] = [counts[metric], reference.counts[metric]];
        const name = `${module} ${entry}`;
        return ours === undefined || theirs === undefined ? [] : [{ name, ours, theirs }];
    });
}

/** @param {Match[]} matches */
function printCounts(matches) {
    console.log();
    printCount('Counts of the selection', 'shaders', 'Spearman', 'ratio', '±25%');
    for (const metric of METRICS) {
        const pairs = pairsOf(matches, metric);
        const figures = [fixed(spearman(pairs), 3), fixed(median(pairs.map(ratio)), 2)];
        printCount(metric, pairs.length, ...figures, percent(shareWithin(pairs, TOLERANCE)));
    }
}

/**
 * @param {string} title
 * @param {Match[]} matches
 * @param {Variants} reference
 * @param {Variants} model
 */
function printOutcomes(title, matches, reference, model) {
    /** @type {(label: string, pairs: import('./statistics.js').Pair[]) => void} */
    const print = (label, pairs) => {
        const counts = agreement(pairs);
        printCount(label, ...counts, percent((counts[0] + counts[3]) / pairs.length));
    };
    console.log();
    printCount(title, 'both', 'ours', 'theirs', 'neither', 'agree');
    print('spills', pairsOf(matches, 'spills'));
    for (const simd of WIDER) {
        const keys = matches.map(({ ours }) => keyOf(ours, simd));
        print(
            `keeps SIMD${simd}`,
            keys.map((key) => ({ ours: +model.has(key), theirs: +reference.has(key) })),
        );
    }
}

/** @param {Match[]} matches */
function printSsa(matches) {
    const ours = matches.map(({ ours: { counts } }) => {
        return { ssa: counts.ssa_registers ?? 0, all: counts.registers ?? 0 };
    });
    const theirs = matches.map(({ theirs: { counts } }) => {
        const ssa = counts.ssa_registers ?? NaN;
        return { ssa, all: ssa + (counts.other_registers ?? NaN) };
    });
    console.log();
    printCount('SSA registers', 'shaders', 'median', 'mean', 'pooled');
    for (const [label, shaders] of Object.entries({ theirs, ours })) {
        const counted = shaders.filter(({ all }) => all > 0);
        printCount(label, counted.length, ...ssaShares(counted).map(percent));
    }
}

/**
 * @param {Match[]} matches
 * @param {number} limit
 */
function printOutliers(matches, limit) {
    // One is added so that a count of zero is not infinitely far from every other.
    /** @param {import('./statistics.js').Pair} pair */
    const distance = ({ ours, theirs }) => Math.abs(Math.log((ours + 1) / (theirs + 1)));
    for (const metric of METRICS) {
        const worst = pairsOf(matches, metric)
            .filter((pair) => distance(pair) > 0)
            .sort((a, b) => distance(b) - distance(a))
            .slice(0, limit);
        if (worst.length > 0) {
            console.log(`\nFurthest off in ${metric}: ours, theirs`);
        }
        for (const { name, ours, theirs } of worst) {
            printLine(ours, `${String(theirs).padStart(7)}  ${name}`);
        }
    }
}

function readArguments() {
    const text = /** @type {const} */ ({ type: 'string' });
    const { values, positionals: corpus } = parseArgs({
        allowPositionals: true,
        options: {
            statistics: text,
            ssa: text,
            minimum: text,
            exclude: text,
            outliers: text,
            set: { type: 'string', multiple: true },
        },
    });
    const { statistics, ssa, minimum = '0', outliers = '5', exclude, set = [] } = values;
    if (!statistics || corpus.length === 0 || !/^\d+ \d+$/.test(`${minimum} ${outliers}`)) {
        throw new Error(USAGE);
    }
    const excluded = exclude ? RegExp(exclude) : null;
    /** @param {Variant} variant */
    const isSelected = ({ module, counts }) =>
        (counts.instructions ?? 0) >= Number(minimum) && !excluded?.test(module);
    return { corpus, statistics, ssa, set, isSelected, outliers: Number(outliers) };
}

await exitWith(async () => {
    const { corpus, statistics, ssa, set, isSelected, outliers } = readArguments();
    const reference = readReference(statistics, ['instructions'], [...METRICS, 'spills']);
    const ssaReference = ssa ? readReference(ssa, ['ssa_registers', 'other_registers']) : null;
    const model = await runModel(corpus, set);
    const { matches, missing } = match(reference, model);
    const selection = matches.filter(({ theirs }) => isSelected(theirs));
    console.log(
        `${matches.length + missing.length} shaders have SIMD${NARROWEST} statistics. ` +
            `The model has counts for ${matches.length}, of which ${selection.length} are selected.`,
    );
    missing.slice(0, outliers).forEach((row) => printLine('lacks', `${row.module} ${row.entry}`));
    if (selection.length === 0) {
        throw new Error(
            matches.length > 0
                ? 'MINIMUM and EXCLUDE leave nothing to compare'
                : 'nothing to compare: module, entry and stage must be as in a run of the corpus',
        );
    }
    printCounts(selection);
    printOutcomes('Outcomes of the selection', selection, reference, model);
    if (selection.length < matches.length) {
        printOutcomes('Outcomes of all shaders', matches, reference, model);
    }
    if (ssaReference) {
        printSsa(match(ssaReference, model).matches);
    }
    printOutliers(selection, outliers);
    return true;
});
