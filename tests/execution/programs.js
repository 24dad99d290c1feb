// Runs random programs as WGSL, against what their SPIR-V leaves in the buffers on SwiftShader.
//
// A program comes in three forms: with phis, with variables in their place, and after spirv-opt.
// They must agree on SwiftShader, which guards against undefined behaviour in them.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { emptyFolder, exitWith } from '../checkers/program.js';
import { describeDifferences } from './buffers.js';
import { generate } from './generator/program.js';
import { assemble, optimise } from './spirv_tools.js';
import { inParallel, runSuite, SETTINGS, Tally } from './suite.js';
import { runSpirv, selectSwiftShader } from './swiftshader.js';

/** @typedef {import('./suite.js').Subject} Subject */

const USAGE = `usage: node tests/execution/programs.js [OPTION]...
  --seed N    the first program's seed; the others follow it (1)
  --count N   how many programs (200)
  --thorough  run every form under every setting
  --out DIR   the files stay in DIR/programs (build)`;

const FORMS = ['phis', 'variables', 'optimised'];

/**
 * @param {number} seed
 * @param {string} folder
 * @param {boolean} thorough
 * @returns {Promise<Subject[]>}
 */
async function prepare(seed, folder, thorough) {
    const { withPhis, withoutPhis, buffers } = generate(seed);
    const modules = FORMS.map((form) => join(folder, `${seed}-${form}.spv`));
    for (const [i, text] of [withPhis, withoutPhis].entries()) {
        writeFileSync(`${modules[i]}asm`, text);
        await assemble(`${modules[i]}asm`, modules[i]);
    }
    // spirv-opt is not under test: where it gives up or breaks a rule, its form is left out.
    await optimise(modules[0], modules[2]).catch(() => modules.pop());
    const outcomes = await runSpirv(modules, buffers);
    return modules.map((module, i) => {
        const differences = describeDifferences(buffers, outcomes[0], outcomes[i]);
        if (differences !== null) {
            throw new Error(`on SwiftShader, ${module} differs from ${modules[0]}\n${differences}`);
        }
        const settings = SETTINGS.filter((_, n) => {
            // Every program meets every setting. For speed, its forms share all but the default.
            return thorough || n === 0 || (n + seed) % modules.length === i;
        });
        const title = `seed ${seed}, ${FORMS[i]}`;
        return { title, module, buffers, expected: outcomes[0], settings, counts: [] };
    });
}

await exitWith(async () => {
    const { values } = parseArgs({
        options: {
            seed: { type: 'string' },
            count: { type: 'string' },
            thorough: { type: 'boolean' },
            out: { type: 'string' },
        },
    });
    const [first, count] = [Number(values.seed ?? 1), Number(values.count ?? 200)];
    if (![first, count].every((number) => Number.isInteger(number) && number >= 0)) {
        throw new Error(USAGE);
    }
    selectSwiftShader();
    const folder = emptyFolder(join(values.out ?? 'build', 'programs'));
    const tally = new Tally();
    /** @type {Subject[]} */
    const subjects = [];
    const seeds = Array.from({ length: count }, (_, i) => first + i);
    await inParallel(seeds, async (seed) => {
        await prepare(seed, folder, values.thorough ?? false).then(
            (prepared) => subjects.push(...prepared),
            (error) => tally.record(`seed ${seed}`, error.message),
        );
    });
    tally.skipped = FORMS.length * (count - tally.failed) - subjects.length;
    await runSuite(subjects, folder, tally);
    return tally.close('programs');
});
