// Translates a corpus with the shaderstat under test, which $SHADERSTAT names.

import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { built, emptyFolder, execute } from './program.js';

/**
 * A row of a run file. `path` is where its output lies, if its status is "ok".
 * @typedef {object} Row
 * @property {string} shader
 * @property {string} stage
 * @property {string} status
 * @property {string} message
 * @property {string} path
 * @property {Record<string, unknown>} cells every column, by name
 */

/**
 * @param {string} cwd
 * @param {string[]} args
 */
export function shaderstatIn(cwd, ...args) {
    return execute(resolve(process.env.SHADERSTAT ?? built('shaderstat')), args, { cwd });
}

/** @param {string[]} args */
export function shaderstat(...args) {
    return shaderstatIn('.', ...args);
}

/**
 * @param {string} runFile ends in .json
 * @param {string[]} args for `run`
 * @returns {Promise<Record<string, unknown>[]>}
 */
export async function runRows(runFile, ...args) {
    await shaderstat('run', ...args, '-o', runFile);
    return JSON.parse(readFileSync(runFile, 'utf8')).rows;
}

/**
 * Empties `folder`, then leaves the outputs and the run file there.
 * @param {string[]} corpus
 * @param {string} target
 * @param {string[]} settings each as KEY=VALUE
 * @param {string} folder
 * @param {string[]} options more of shaderstat's
 * @returns {Promise<Row[]>}
 */
export async function translate(corpus, target, settings, folder, options = []) {
    const runFile = join(emptyFolder(folder), 'run.json');
    const rows = await runRows(
        runFile,
        ...[...corpus, '--target', target, '--verify', '--emit', folder],
        ...settings.flatMap((setting) => ['--set', setting]),
        ...options,
    );
    return rows.map((cells) => ({
        shader: String(cells.shader),
        stage: String(cells.stage ?? ''),
        status: String(cells.status),
        message: String(cells.message ?? ''),
        path: join(folder, String(cells.file ?? '')),
        cells,
    }));
}
