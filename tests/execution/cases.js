// Runs the modules in tests/cases, or those named on the command line, as WGSL under every setting.
//
// A case has one storage buffer at set 0, binding 0, in which word i holds i. Its `expect:` comment
// gives the buffer's words after one workgroup, and so its length. Any other comment may state
// counts under the default settings, as in "temporaries 0".

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

import { emptyFolder, exitWith } from '../checkers/program.js';
import { describeDifferences } from './buffers.js';
import { assemble, compileGlsl, optimise } from './spirv_tools.js';
import { inParallel, runSuite, SETTINGS, Tally } from './suite.js';
import { runSpirv, selectSwiftShader } from './swiftshader.js';

/** @typedef {import('./suite.js').Subject} Subject */

const CASES = 'tests/cases';
const COUNT = /\b(locals|temporaries|temporaries_avoided|scope_spills|spills_avoided) (\d+)/g;

/** @param {string} path */
function readStatements(path) {
    const comments = (readFileSync(path, 'utf8').match(/^\s*(;|\/\/).*/gm) ?? []).join('\n');
    const words = [...comments.matchAll(/^\W*expect:(.*)/gm)]
        .flatMap((line) => line[1].trim().split(/\s+/))
        .map(Number);
    if (words.length === 0 || !words.every(Number.isInteger)) {
        throw new Error('it needs an "expect:" comment of whole numbers');
    }
    /** @type {Subject['counts']} */
    const counts = [...comments.matchAll(COUNT)].map(([, column, count]) => [column, +count]);
    const buffer = { uniform: false, words: Uint32Array.from(words.keys()), meanings: [] };
    return { buffers: [buffer], expected: [Uint32Array.from(words)], counts };
}

/**
 * Builds a case, and checks its `expect:` line against the original SPIR-V.
 * @param {string} path
 * @param {string} folder
 * @returns {Promise<Subject[]>}
 */
async function prepare(path, folder) {
    const module = join(folder, `${basename(path)}.spv`);
    const subject = { title: path, module, settings: SETTINGS, ...readStatements(path) };
    const subjects = [subject];
    if (path.endsWith('.comp')) {
        const optimised = join(folder, `${basename(path)}.optimised.spv`);
        await compileGlsl(path, module);
        await optimise(module, optimised);
        subjects.push({ ...subject, title: `${path}, optimised`, module: optimised, counts: [] });
    } else {
        await assemble(path, module);
    }
    const [outcome] = await runSpirv([module], subject.buffers);
    const differences = describeDifferences(subject.buffers, subject.expected, outcome);
    if (differences !== null) {
        throw new Error(`the SPIR-V itself leaves ${outcome[0].join(' ')}\n${differences}`);
    }
    return subjects;
}

await exitWith(async () => {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        options: { out: { type: 'string' } },
    });
    const all = readdirSync(CASES).filter((name) => /\.(spvasm|comp)$/.test(name));
    const paths = positionals.length > 0 ? positionals : all.map((name) => join(CASES, name));
    selectSwiftShader();
    const folder = emptyFolder(join(values.out ?? 'build', 'cases'));
    const tally = new Tally();
    /** @type {Subject[]} */
    const subjects = [];
    await inParallel(paths, async (path) => {
        await prepare(path, folder).then(
            (prepared) => subjects.push(...prepared),
            (error) => tally.record(path, error.message),
        );
    });
    await runSuite(subjects, folder, tally);
    return tally.close('cases');
});
