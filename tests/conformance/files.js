// Gives files to the outside checker that their extension selects, and prints its errors in full.

import { readFileSync } from 'node:fs';
import { extname } from 'node:path';

import { LANGUAGES } from '../checkers/languages.js';
import { exitWith } from '../checkers/program.js';

await exitWith(async () => {
    const files = process.argv.slice(2);
    const extensions = LANGUAGES.map(({ target }) => `.${target}`);
    if (files.length === 0 || !files.every((file) => extensions.includes(extname(file)))) {
        throw new Error(`usage: node tests/conformance/files.js FILE${extensions.join('|')}...`);
    }
    let failed = 0;
    for (const language of LANGUAGES) {
        const check = await language.openChecker();
        for (const file of files.filter((name) => extname(name) === `.${language.target}`)) {
            const refusal = await check(readFileSync(file, 'utf8'));
            if (refusal !== null) {
                console.log(`${file}: ${refusal.report}\n`);
                failed++;
            }
        }
    }
    console.log(`${files.length - failed} passed, ${failed} failed`);
    return failed === 0;
});
