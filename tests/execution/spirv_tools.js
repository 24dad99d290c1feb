// Makes SPIR-V binaries with Khronos's tools, and has each one validated for Vulkan.

import { readFileSync } from 'node:fs';

import { execute } from '../checkers/program.js';

const SCALAR_LAYOUT = '--scalar-block-layout';
const RULES = ['--target-env', 'vulkan1.3', SCALAR_LAYOUT];

/** The core of `spirv-opt -O`, less its folding, which crashes on some valid modules. */
const PASSES = [
    ...['eliminate-dead-branches', 'merge-return', 'inline-entry-points-exhaustive'],
    ...['eliminate-dead-functions', 'private-to-local', 'scalar-replacement=100'],
    ...['convert-local-access-chains', 'ssa-rewrite'],
    ...[
        'redundancy-elimination',
        'if-conversion',
        'eliminate-dead-code-aggressive',
        'merge-blocks',
    ],
];

/**
 * Assembles for the version that a `; Version:` line names, or else for 1.3.
 * @param {string} source
 * @param {string} binary
 */
export async function assemble(source, binary) {
    const version = /^; Version: (1\.\d)/m.exec(readFileSync(source, 'utf8'))?.[1] ?? '1.3';
    await execute('spirv-as', ['--target-env', `spv${version}`, source, '-o', binary]);
    await execute('spirv-val', [...RULES, binary]);
}

/**
 * @param {string} source
 * @param {string} binary
 */
export async function compileGlsl(source, binary) {
    await execute('glslc', ['--target-env=vulkan1.1', source, '-o', binary]);
}

/**
 * Inlines, merges returns and promotes variables, which leaves shapes that no front end emits.
 * @param {string} input
 * @param {string} output
 */
export async function optimise(input, output) {
    await execute('spirv-opt', [
        SCALAR_LAYOUT,
        ...PASSES.map((pass) => `--${pass}`),
        input,
        '-o',
        output,
    ]);
    await execute('spirv-val', [...RULES, output]);
}
