// Reads a real compiler's statistics: a CSV file with a row for each entry point and SIMD width.
// The columns `module` (a run file's `shader`), `entry`, `stage` and `simd` name the row.

import { readFileSync } from 'node:fs';
import { TextDecoder } from 'node:util';

import { parse } from 'csv-parse/sync';

/**
 * One compiled variant, of the reference or of the model. An empty cell has no count.
 * @typedef {object} Variant
 * @property {string} module
 * @property {string} entry
 * @property {string} stage
 * @property {number} simd
 * @property {Record<string, number | undefined>} counts
 */

const NAMES = ['module', 'entry', 'stage', 'simd'];
const SEPARATORS = [',', ';', '\t'];

/**
 * @param {Variant} variant
 * @param {number} simd
 */
export function keyOf({ module, entry, stage }, simd) {
    return JSON.stringify([module, entry, stage, simd]);
}

/**
 * The header, in lower case, and the rows below it that are not empty.
 * @param {string} text
 */
function splitTable(text) {
    const lines = text.split(/\r\n|\r|\n/);
    const start = lines.findIndex((line) => NAMES.every((name) => RegExp(name, 'i').test(line)));
    if (start < 0) {
        throw new Error(`no header names the columns ${NAMES.join(', ')}`);
    }
    /** @type {{record: string[], info: {lines: number}}[]} */
    const [header, ...rows] = parse(lines.fill('', 0, start).join('\n'), {
        delimiter: SEPARATORS.find((separator) => lines[start].includes(separator)),
        info: true,
        trim: true,
        relax_column_count: true,
        skip_empty_lines: true,
        skip_records_with_empty_values: true,
    });
    return { header: header.record.map((name) => name.toLowerCase()), rows };
}

/**
 * @param {string[]} header
 * @param {string[]} cells
 * @param {string[]} columns
 * @returns {Variant}
 */
function toVariant(header, cells, columns) {
    if (cells.length !== header.length) {
        throw new Error(`${cells.length} cells, where the header has ${header.length}`);
    }
    /** @param {string} name */
    const cell = (name) => cells[header.indexOf(name)] ?? '';
    /** @param {string} name */
    const count = (name) => {
        if (!/^\d+$/.test(cell(name))) {
            throw new Error(`${name} is ${JSON.stringify(cell(name))}, not a whole number`);
        }
        return Number(cell(name));
    };
    return {
        module: cell('module'),
        entry: cell('entry'),
        stage: cell('stage').toLowerCase(),
        simd: count('simd'),
        counts: Object.fromEntries(columns.filter(cell).map((name) => [name, count(name)])),
    };
}

/**
 * Runs `work`, and says in any error where it arose.
 * @template T
 * @param {string} place
 * @param {() => T} work
 */
function within(place, work) {
    try {
        return work();
    } catch (error) {
        throw new Error(`${place}: ${error instanceof Error ? error.message : error}`);
    }
}

/**
 * @param {string} text
 * @param {string[]} required columns of counts
 * @param {string[]} optional more of them
 * @returns {Map<string, Variant>} by keyOf
 */
export function parseReference(text, required, optional = []) {
    const { header, rows } = splitTable(text);
    const missing = [...NAMES, ...required].filter((name) => !header.includes(name));
    const repeated = header.find((name, i) => name !== '' && header.indexOf(name) < i);
    if (missing.length > 0 || repeated !== undefined) {
        throw new Error(repeated ? `two columns are ${repeated}` : `no column ${missing[0]}`);
    }
    /** @type {Map<string, Variant>} */
    const variants = new Map();
    for (const { record, info } of rows) {
        within(`line ${info.lines}`, () => {
            const variant = toVariant(header, record, [...required, ...optional]);
            if (variants.has(keyOf(variant, variant.simd))) {
                throw new Error('a second row for one module, entry, stage and width');
            }
            variants.set(keyOf(variant, variant.simd), variant);
        });
    }
    if (variants.size === 0) {
        throw new Error('no rows below the header');
    }
    return variants;
}

/**
 * @param {string} path
 * @param {string[]} required
 * @param {string[]} optional
 */
export function readReference(path, required, optional = []) {
    return within(path, () => {
        const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
        return parseReference(text, required, optional);
    });
}
