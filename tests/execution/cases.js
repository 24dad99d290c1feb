// Runs the modules in tests/cases, or those named on the command line, in every language.
//
// A case has one storage buffer at set 0, binding 0, in which word i holds i. Its comments say what
// must hold, as docs/development.md describes.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

import { selectTargets } from '../checkers/languages.js';
import { built, emptyFolder, exitWith, inParallel } from '../checkers/program.js';
import { commentsOf, stated } from '../checkers/statements.js';
import { Tally } from '../checkers/tally.js';
import { describeDifferences } from './buffers.js';
import { GENERATED_CASES } from './generated_cases.js';
import { buildForms } from './spirv_tools.js';
import { OPTIONS, runSuite, SETTINGS } from './suite.js';
import { runSpirv, selectSwiftShader } from './swiftshader.js';

/** @typedef {import('./suite.js').Subject} Subject */

const CASES = 'tests/cases';
const COUNT = /\b(locals|temporaries|temporaries_avoided|scope_spills|spills_avoided) (\d+)/g;

/** The counts that a case states are those of this language. */
const COUNTED = 'wgsl';

/** @param {string} text */
function readStatements(text) {
    const words = stated(text, 'expect').map(Number);
    if (words.length === 0 || !words.every(Number.isInteger)) {
        throw new Error('it needs an "expect:" comment of whole numbers');
    }
    /** @type {Subject['inspect']} */
    const inspect = ({ target }, { cells }) => {
        return [...commentsOf(text).matchAll(COUNT)]
            .filter(([, column, count]) => target === COUNTED && String(cells[column]) !== count)
            .map(([, column, count]) => `${column} is ${cells[column]}, not ${count}`);
    };
    return {
        buffers: [{ uniform: false, words: Uint32Array.from(words.keys()), meanings: [] }],
        expected: [Uint32Array.from(words)],
        unsupported: stated(text, 'unsupported'),
        inspect,
    };
}

/**
 * Builds a case, and checks its `expect:` line against the original SPIR-V.
 * @param {string} path or the name of a generated case
 * @param {string} folder
 * @param {Subject['settings']} settings
 * @returns {Promise<Subject[]>}
 */
async function prepare(path, folder, settings) {
    const text = GENERATED_CASES.get(path) ?? readFileSync(path, 'utf8');
    const statements = readStatements(text);
    const forms = await buildForms(basename(path), text, folder);
    const outcome = await runSpirv(forms[0].binary, statements.buffers);
    const differences = describeDifferences(statements.buffers, statements.expected, outcome);
    if (differences !== null) {
        throw new Error(`the SPIR-V itself leaves ${outcome[0].join(' ')}\n${differences}`);
    }
    return forms.map(({ module, optimised }) => ({
        ...statements,
        title: optimised ? `${path}, optimised` : path,
        module,
        settings,
        inModel: true,
        inspect: optimised ? () => [] : statements.inspect,
    }));
}

await exitWith(async () => {
    const { values, positionals } = parseArgs({ allowPositionals: true, options: OPTIONS });
    const targets = selectTargets(values.target);
    const all = readdirSync(CASES).filter((name) => /\.(spvasm|comp)$/.test(name));
    const usual = [...all.map((name) => join(CASES, name)), ...GENERATED_CASES.keys()];
    const paths = positionals.length > 0 ? positionals : usual;
    selectSwiftShader();
    const folder = emptyFolder(built('cases'));
    const tally = new Tally();
    const subjects = await inParallel(paths, (path) => {
        // Generated cases are long, and the other settings only name more of their values.
        const settings = GENERATED_CASES.has(path) && !values.thorough ? [SETTINGS[0]] : SETTINGS;
        return prepare(path, folder, () => settings).catch((error) => {
            tally.record(path, error.message);
            return [];
        });
    });
    await runSuite(subjects.flat(), targets, folder, tally);
    return tally.close('cases');
});
