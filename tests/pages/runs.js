// Makes run files and their pages.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { shaderstat } from '../checkers/shaderstat.js';

/** Each would run, request something or break the page, if it were read as markup. */
export const MARKUP = [
    '</script><script>console.log("ran")</script>',
    '<!--<script>',
    '<img src=missing.png onerror=console.log(1)>',
    '</title></table>"\'&amp;&lt;',
];

/**
 * @param {string} path
 * @param {(string | number)[][]} lines the header first. Each character is written as one byte.
 */
export function writeRun(path, lines) {
    const quoted = (/** @type {string | number} */ cell) =>
        `"${String(cell).replaceAll('"', '""')}"`;
    writeFileSync(path, lines.map((line) => `${line.map(quoted)}\n`).join(''), 'latin1');
    return path;
}

/**
 * @param {string} folder
 * @param {string[]} args
 * @returns {Promise<string>} the page's path
 */
export async function writePage(folder, ...args) {
    const path = join(folder, 'page.html');
    await shaderstat(...args, '-o', path);
    return path;
}
