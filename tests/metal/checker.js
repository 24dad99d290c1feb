// Clang and our metal_stdlib, as the judge of MSL. Clang reads the shader as C++ for OpenCL, which
// has address spaces and `half`. This has never been compared with Apple's compiler.
//
// It does not know what only a pipeline or a GPU family refuses, nor tessellation, mesh shaders,
// imageblocks or intersectors, and it ignores `volatile`. It wrongly refuses a temporary bound to a
// `const thread` reference, a store to a part of a swizzle or to `?:`, methods qualified
// `threadgroup`, and nested structs in stage inputs and outputs.

import { readFileSync } from 'node:fs';

import { inParallel } from '../checkers/program.js';
import { compile, describeRefusal, fromFile } from './clang.js';
import { prepare } from './prepare.js';

/** @typedef {import('../checkers/languages.js').Refusal} Refusal */

/**
 * Each shader gets a run of its own: within a namespace, its names would hide the library's, where
 * in Metal they clash with them.
 * @param {string} code
 * @param {string} path for messages
 * @returns {Promise<Refusal | null>}
 */
export async function checkCode(code, path) {
    try {
        await compile(fromFile(path, prepare(code).text), ['-fsyntax-only']);
        return null;
    } catch (error) {
        return describeRefusal(error, path);
    }
}

/** @param {{path: string}[]} outputs */
export function checkMsl(outputs) {
    return inParallel(outputs, ({ path }) => checkCode(readFileSync(path, 'utf8'), path));
}
