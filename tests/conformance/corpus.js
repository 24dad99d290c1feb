// Translates a corpus, gives every output to its language's outside checker, and prints how many
// are accepted and why the rest are not. docs/development.md says what makes it fail.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { selectTargets } from '../checkers/languages.js';
import { built, exitWith } from '../checkers/program.js';
import { translate } from '../checkers/shaderstat.js';
import { stated } from '../checkers/statements.js';
import { Tally } from '../checkers/tally.js';
import { comparePasses, compareRoundTrips, reportComparisons, unpack } from './comparisons.js';
import { judge } from './judge.js';
import { reportModel } from './model.js';
import { printPeers, readPeers } from './peers.js';
import { printCount, printReasons, summarise } from './reasons.js';

/** @typedef {import('../checkers/languages.js').Language} Language */
/** @typedef {import('./judge.js').Judged} Judged */

const USAGE = `usage: node tests/conformance/corpus.js [OPTION]... CORPUS...
  --target LIST    languages and "model", with commas between (all)
  --set KEY=VALUE  a setting for shaderstat; may be repeated
  --peers FILE     compare sizes with other translators', and take from there what is valid
  --reasons N      how many reasons of each kind to list (20)
  --quick          leave out the comparisons by the interpreter
  --sources DIR    of the sample corpus: all must be translated, accepted and compared`;

/** Statuses that speak of the input, not of a fault in shaderstat. */
const EXCUSED = ['ok', 'unsupported', 'invalid'];

/**
 * The rows of each module in which all pass the test.
 * @param {Judged[]} rows
 * @param {(row: Judged) => boolean} test
 */
function modulesWhere(rows, test) {
    /** @type {Map<string, Judged[]>} */
    const modules = new Map();
    rows.forEach((row) => modules.set(row.shader, [...(modules.get(row.shader) ?? []), row]));
    return [...modules.values()].filter((module) => module.every(test));
}

/** @param {Judged} row */
const isTranslated = (row) => row.valid && row.status === 'ok';

/** @param {Judged} row */
const isCheckable = (row) => isTranslated(row) && row.beyond === null;

/** @param {Judged[]} rows */
function acceptedShare(rows) {
    const checkable = rows.filter(isCheckable);
    return checkable.length ? checkable.filter((row) => row.accepted).length / checkable.length : 1;
}

/**
 * Rounds down, so that a share that misses its mark never seems to reach it.
 * @param {number} share
 */
function percent(share) {
    return `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

/**
 * @param {Language} language
 * @param {Judged[]} rows
 */
function printCounts({ target, checker, beyondChecker }, rows) {
    /** @type {(label: string, test: (row: Judged) => boolean) => void} */
    const count = (label, test) => {
        printCount(label, modulesWhere(rows, test).length, rows.filter(test).length);
    };
    console.log();
    printCount(`== ${target}`, 'modules', 'rows');
    count('in the corpus', () => true);
    count('valid', (row) => row.valid);
    count('translated', isTranslated);
    if (beyondChecker !== undefined) {
        count(`within what ${checker} parses`, isCheckable);
    }
    count(`accepted by ${checker}`, (row) => row.accepted);
    printCount(
        beyondChecker ? 'share of what it parses' : 'share',
        '',
        percent(acceptedShare(rows)),
    );
}

/**
 * @param {Language} language
 * @param {Judged[]} rows
 * @param {number} limit
 */
function printFindings({ checker }, rows, limit) {
    for (const status of new Set(rows.map((row) => row.status).sort())) {
        const findings = rows
            .filter((row) => row.status === status && status !== 'ok')
            .map((row) => ({ message: row.message, file: row.shader }));
        printReasons(`Rows that are ${status}`, findings, limit);
    }
    const beyond = rows.flatMap(({ beyond: message, path: file }) => {
        return message === null ? [] : [{ message, file }];
    });
    printReasons(`Outputs beyond what ${checker} parses`, beyond, limit);
    const refused = rows.filter(isCheckable).flatMap(({ refusal: message, path: file }) => {
        return message === null ? [] : [{ message, file }];
    });
    printReasons(`Outputs that ${checker} refuses`, refused, limit);
}

/**
 * The statuses that a row of the sample corpus may have.
 * @param {Language} language
 * @param {Judged} row
 * @param {string} sources the corpus's folder
 */
function statusesOfSample({ target, stages }, { shader, stage }, sources) {
    const source = join(sources, shader.replace(/^optimised\/|\.spv$/g, ''));
    if (stated(readFileSync(source, 'utf8'), 'unsupported').includes(target)) {
        return ['unsupported'];
    }
    return stages.includes(stage) || stage === '' ? ['ok'] : ['ok', 'unsupported'];
}

/**
 * @param {Language} language
 * @param {Judged[]} rows
 * @param {string | undefined} sources
 * @returns {string[]}
 */
function findFaults(language, rows, sources) {
    const faults = rows
        .filter((row) => {
            const allowed = sources ? statusesOfSample(language, row, sources) : EXCUSED;
            return !allowed.includes(row.status);
        })
        .map(({ shader, status, message }) => `${shader} is ${status}${message && ': '}${message}`);
    const [share, least] = [acceptedShare(rows), sources ? 1 : language.leastAccepted];
    if (share < least) {
        faults.unshift(`${language.checker} accepts ${percent(share)}, under ${percent(least)}`);
    }
    return faults;
}

/**
 * @param {Language} language
 * @param {Judged[]} all
 * @param {import('./comparisons.js').FindOriginal} findOriginal
 * @param {import('./comparisons.js').Reporting} reporting
 * @returns {Promise<string[]>} the faults
 */
async function compare({ target, makesSpirv }, all, findOriginal, reporting) {
    const rows = all.filter(isTranslated);
    const passes = await comparePasses(target, rows, findOriginal);
    const faults = reportComparisons('IR after each pass', passes, reporting);
    if (makesSpirv) {
        const trips = await compareRoundTrips(target, rows, findOriginal);
        faults.push(...reportComparisons('round trips', trips, reporting));
    }
    return faults;
}

await exitWith(async () => {
    const { values, positionals: corpus } = parseArgs({
        allowPositionals: true,
        options: {
            target: { type: 'string' },
            set: { type: 'string', multiple: true },
            peers: { type: 'string' },
            reasons: { type: 'string' },
            quick: { type: 'boolean' },
            sources: { type: 'string' },
        },
    });
    const limit = Number(values.reasons ?? 20);
    if (corpus.length === 0 || !Number.isInteger(limit)) {
        throw new Error(USAGE);
    }
    const peers = values.peers === undefined ? undefined : readPeers(values.peers);
    const findOriginal = values.quick ? null : await unpack(corpus, built('conformance/input'));
    const reporting = { limit, isSample: values.sources !== undefined };
    const tally = new Tally();
    const { languages, hasModel } = selectTargets(values.target);
    for (const language of languages) {
        const folder = join(built('conformance'), language.target);
        const translated = await translate(corpus, language.target, values.set ?? [], folder);
        if (peers !== undefined && !translated.some(({ shader }) => peers.has(shader))) {
            throw new Error(`${values.peers} names none of the corpus's modules`);
        }
        const rows = await judge(language, translated, peers);
        printCounts(language, rows);
        printFindings(language, rows, limit);
        if (peers !== undefined) {
            printPeers(
                language.target,
                modulesWhere(rows, (row) => row.valid),
                peers,
            );
        }
        const faults = findFaults(language, rows, values.sources);
        if (findOriginal !== null) {
            faults.push(...(await compare(language, rows, findOriginal, reporting)));
        }
        tally.record(language.target, summarise(faults));
    }
    if (hasModel) {
        const statuses = values.sources ? ['ok'] : EXCUSED;
        tally.record(
            'model',
            summarise(await reportModel(corpus, statuses, findOriginal, reporting)),
        );
    }
    console.log();
    return tally.close('conformance');
});
