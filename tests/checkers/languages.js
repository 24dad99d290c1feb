// The output languages, each with the outside checker that stands behind it.

import { openDawnChecker } from './dawn.js';

/**
 * @typedef {object} Refusal
 * @property {string} reason the first error, without its position
 * @property {string} report all that the checker said
 *
 * @typedef {(code: string) => Promise<Refusal | null>} Check
 *
 * @typedef {object} Language
 * @property {string} target its name for `shaderstat run --target`, and its files' extension
 * @property {string} checker
 * @property {string[]} stages those that the language has
 * @property {() => Promise<Check>} openChecker
 */

/** @type {Language[]} */
export const LANGUAGES = [
    {
        target: 'wgsl',
        checker: 'Dawn',
        stages: ['vertex', 'fragment', 'compute'],
        openChecker: openDawnChecker,
    },
];
