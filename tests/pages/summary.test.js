import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';

import { assertFitsPhone, cells, test } from './browser.js';
import { MARKUP, writePage, writeRun } from './runs.js';

/**
 * @param {string} folder
 * @param {(string | number)[][]} lines
 */
function summarise(folder, lines) {
    return writePage(folder, 'summary', writeRun(join(folder, 'run.csv'), lines));
}

test('a summary gives distributions by collection', async ({ folder, open }) => {
    const page = await open(
        await summarise(folder, [
            ['shader', 'target', 'variant', 'status', 'registers', 'ssa_registers'],
            ['lit/a', 'model', 'simd8', 'ok', 10, 10],
            ['lit/a', 'model', 'simd16', 'ok', 20, 1],
            ['lit/b', 'model', 'simd8', 'ok', 10, 8],
            ['lit/c', 'model', 'simd8', 'ok', 80, 24],
            ['lit/empty', 'model', 'simd8', 'ok', 0, 0],
            ['post/d', 'model', 'simd8', 'ok', 4000, 2000],
            ['post/e', 'model', 'simd8', 'failed', 7, 7],
        ]),
    );
    const table = async () => (await cells(page.locator('#table'))).map((row) => row.join(' '));
    const tooltip = page.locator('.tooltip div').first();
    assert.deepEqual(await cells(page.locator('#statuses > .scroll')), [
        ['model', '6', '0', '0', '1', '0', '0'],
    ]);
    assert.deepEqual(await table(), [
        '(whole corpus) 4 30.00% 45.00% 65.00% 85.00% 100.00% 65.00% 49.80%',
        'lit 3 30.00% 55.00% 80.00% 90.00% 100.00% 70.00% 42.00%',
        'post 1 50.00% 50.00% 50.00% 50.00% 50.00% 50.00% 50.00%',
    ]);
    const [lit] = await cells(page.locator('#run-totals details'));
    assert.deepEqual(lit, ['lit', '3', '80.00%', '70.00%', '42.00%']);
    await page.locator('.plot').hover({ position: { x: 600, y: 42 } });
    assert.equal(await tooltip.textContent(), 'lit');

    await page.getByLabel('Target').selectOption('model');
    await page.getByLabel('Metric').selectOption('registers');
    await page.locator('#table button', { hasText: 'median' }).press('Enter');
    await page.locator('.plot').press('Home');
    assert.equal(await tooltip.textContent(), 'post');
    await page.getByLabel('Collection', { exact: true }).fill('LI');
    assert.deepEqual(await table(), ['lit 5 0 10 10 20 80 24 120']);
    await assertFitsPhone(page);
});

test('names in a summary stay text', async ({ folder, open }) => {
    const rows = MARKUP.flatMap((text) => [
        [`${text}1`, text, 'ok', '', 1],
        [`${text}2`, text, 'failed', text, ''],
    ]);
    const header = ['shader', 'collection', 'status', 'message', 'bytes'];
    const page = await open(await summarise(folder, [header, ...rows]));
    const collections = (await cells(page.locator('#table'))).slice(1).map(([name]) => name);
    const messages = (await cells(page.locator('#statuses details'))).map((row) => row.at(-1));
    assert.deepEqual(collections.sort(), [...MARKUP].sort());
    assert.deepEqual(messages.sort(), [...MARKUP].sort());
    assert.equal(await page.locator('main :is(img, script)').count(), 0);
    await assertFitsPhone(page);
});

test('a large summary keeps its largest collections, and counts all', async ({ folder, open }) => {
    const metrics = Array.from({ length: 12 }, (_, i) => `m${i}`);
    const rows = Array.from({ length: 600 }, (_, i) => [
        `${i < 590 ? i + '<'.repeat(300) : 'largest'}/${i}`,
        ...metrics.map(() => i),
    ]);
    const file = await summarise(folder, [['shader', ...metrics], ...rows]);
    assert(statSync(file).size < 5e6);
    const page = await open(file);
    const [whole, largest] = await cells(page.locator('#table'));
    assert.deepEqual([whole[1], largest[0], largest[1]], ['600', 'largest', '10']);
    assert.match(
        await page.locator('#views .note').innerText(),
        /out the \d+ smallest collections/,
    );
});
