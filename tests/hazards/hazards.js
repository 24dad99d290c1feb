// Checks the hazards that running a program here would not show, on the shaders in this folder.
// Their comments say what their translations must look like: see docs/development.md. The
// translations must also pass their checker and the interpreter's comparisons.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

import { selectLanguages } from '../checkers/languages.js';
import { built, emptyFolder, execute, exitWith, inParallel } from '../checkers/program.js';
import { translate } from '../checkers/shaderstat.js';
import { commentsOf, stated } from '../checkers/statements.js';
import { Tally } from '../checkers/tally.js';
import { comparePasses, compareRoundTrips } from '../conformance/comparisons.js';
import { judge } from '../conformance/judge.js';
import { buildForms } from '../execution/spirv_tools.js';

/** @typedef {import('../checkers/languages.js').Language} Language */
/** @typedef {import('../checkers/shaderstat.js').Row} Row */
/** @typedef {import('../conformance/judge.js').Judged} Judged */

const HERE = 'tests/hazards';
const STATEMENT = /^\W*(order|holds|compiles-to)([ a-z]*): (.*)/gm;

/**
 * Each pattern must match once, and in a later statement than the one before.
 * @param {string} code
 * @param {string[]} patterns
 */
function findDisorder(code, patterns) {
    let previous = -1;
    for (const pattern of patterns) {
        const matches = [...code.matchAll(new RegExp(pattern, 'g'))];
        if (matches.length !== 1) {
            return `${pattern} is there ${matches.length} times, not once`;
        }
        const statement = code.slice(0, matches[0].index).split(';').length;
        if (statement <= previous) {
            return `${pattern} does not follow in a statement of its own`;
        }
        previous = statement;
    }
    return null;
}

/**
 * @param {Language} language
 * @param {Judged} row
 * @param {string} source
 * @returns {Promise<(string | null)[]>}
 */
async function checkStatements({ target, makesSpirv }, row, source) {
    const code = readFileSync(row.path, 'utf8');
    const statements = [...commentsOf(source).matchAll(STATEMENT)];
    /** @type {(string | null)[]} */
    const faults = statements.length > 0 ? [] : ['its comments state nothing'];
    for (const [, kind, targets, pattern] of statements) {
        const languages = selectLanguages(targets.trim().replaceAll(' ', ',') || undefined);
        if (!languages.some((language) => language.target === target)) {
            continue;
        }
        if (kind === 'order') {
            faults.push(findDisorder(code, pattern.split(' ')));
        } else if (kind === 'holds' || (makesSpirv && row.accepted)) {
            const text = kind === 'holds' ? code : String(await execute('spirv-dis', [row.spirv]));
            faults.push(new RegExp(pattern).test(text) ? null : `it fails "${kind}: ${pattern}"`);
        }
    }
    return faults;
}

/**
 * @param {Language} language
 * @param {Map<string, string>} sources the text of each module, by its path
 * @param {string} folder
 * @param {Tally} tally
 */
async function checkLanguage(language, sources, folder, tally) {
    const { target } = language;
    const translated = await translate([...sources.keys()], target, [], join(folder, target));
    const rows = await judge(language, translated);
    /** @param {Row} row */
    const moduleOf = (row) => join(folder, basename(row.shader));
    const findOriginal = async (/** @type {Row} */ row) => moduleOf(row);
    const accepted = rows.filter((row) => row.accepted);
    const comparisons = [
        ...(await comparePasses(target, accepted, findOriginal)),
        ...(language.makesSpirv ? await compareRoundTrips(target, accepted, findOriginal) : []),
    ];
    for (const row of rows) {
        const source = sources.get(moduleOf(row)) ?? '';
        const status = stated(source, 'unsupported').includes(target) ? 'unsupported' : 'ok';
        const faults = [
            row.status === status ? null : `its row is ${row.status} ${row.message}`,
            row.beyond === null ? row.refusal : null,
            ...(row.status === 'ok' ? await checkStatements(language, row, source) : []),
            ...comparisons
                .filter(({ file, verdict }) => file === row.path && verdict !== 'same')
                .map(({ verdict, message }) => `${verdict}: ${message}`),
        ];
        const title = row.status === 'ok' ? row.path : `${row.shader}, as ${target}`;
        tally.record(title, faults.filter((fault) => fault !== null).join('\n') || null);
    }
}

await exitWith(async () => {
    const { values } = parseArgs({ options: { target: { type: 'string' } } });
    const folder = emptyFolder(built('hazards'));
    const names = readdirSync(HERE).filter((name) => !name.endsWith('.js'));
    /** @type {Map<string, string>} */
    const sources = new Map();
    await inParallel(names, async (name) => {
        const text = readFileSync(join(HERE, name), 'utf8');
        for (const { module } of await buildForms(name, text, folder)) {
            sources.set(module, text);
        }
    });
    const tally = new Tally();
    for (const language of selectLanguages(values.target)) {
        await checkLanguage(language, sources, folder, tally);
    }
    return tally.close('hazards');
});
