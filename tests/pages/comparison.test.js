import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';

import { shaderstat } from '../checkers/shaderstat.js';
import { assertFitsPhone, cells, test } from './browser.js';
import { MARKUP, writePage, writeRun } from './runs.js';

/** @typedef {import('./browser.js').Page} Page */
/** @typedef {(string | number)[][]} Lines */

/**
 * @param {string} folder
 * @param {string[]} header
 * @param {Lines} base
 * @param {Lines} head
 */
function comparing(folder, header, base, head) {
    return [
        'compare',
        writeRun(join(folder, 'base.csv'), [header, ...base]),
        writeRun(join(folder, 'head.csv'), [header, ...head]),
    ];
}

/** @param {string} folder */
function usual(folder) {
    return comparing(
        folder,
        ['shader', 'target', 'status', 'bytes', 'spills'],
        [
            ['lit/a2', 'wgsl', 'ok', 1000, 0],
            ['lit/a10', 'wgsl', 'ok', 90, 0],
            ['post/Blur', 'wgsl', 'ok', 20000, 4],
            ['post/copy', 'wgsl', 'ok', 0, 0],
            ['post/same', 'wgsl', 'ok', 50, 0],
            ['post/broken', 'wgsl', 'ok', 70, 0],
            ['lit/a2', 'msl', 'ok', 800, 0],
        ],
        [
            ['lit/a2', 'wgsl', 'ok', 900, 0],
            ['lit/a10', 'wgsl', 'ok', 99, 0],
            ['post/Blur', 'wgsl', 'ok', 10000, 3],
            ['post/copy', 'wgsl', 'ok', 5, 0],
            ['post/same', 'wgsl', 'ok', 50, 0],
            ['post/broken', 'wgsl', 'failed', '', ''],
            ['lit/a2', 'msl', 'ok', 700, 0],
        ],
    );
}

/** @param {Page} page */
async function shaders(page) {
    return (await cells(page.locator('#table'))).map(([shader]) => shader);
}

/**
 * @param {Page} page
 * @param {string} figure
 */
function tooltip(page, figure) {
    return page.locator(`#${figure} .tooltip div`).allTextContents();
}

test('the verdict and the totals need no script', async ({ folder, open }) => {
    const command = [...usual(folder), '--fail-on', 'msl.bytes>0', '--allow', 'newly-failing'];
    const [gate] = String(await shaderstat(...command)).split('\n');
    const page = await open(await writePage(folder, ...command), { javaScriptEnabled: false });
    assert.match(gate, /^Gate passed/);
    assert.equal(await page.locator('h1').textContent(), gate);
    const text = await page.locator('main').innerText();
    assert.match(text, /bytes\s+5\s+21,140\s+11,054\s+-47.71%\s+2\s+2\s+inconclusive/);
    assert.match(text, /By collection.*\slit\s+2\s+-8.35%/s);
    assert.match(text, /Newly failing: 1 row/);
    await page.close();
});

test('a broken gate leads, and the charts open on its rule', async ({ folder, open }) => {
    const command = [...usual(folder).slice(1).reverse(), '--fail-on', 'wgsl.spills>0'];
    await assert.rejects(writePage(folder, 'compare', ...command), /ended with 1/);
    const page = await open(join(folder, 'page.html'));
    assert.match(await page.locator('h1').innerText(), /^Gate broken: 1 of 1 rule exceeded/);
    assert.equal(await page.getByLabel('Metric').inputValue(), 'spills');
    assert.deepEqual(await shaders(page), ['post/Blur']);
    await assertFitsPhone(page);
});

test('rows sort and filter', async ({ folder, open }) => {
    const page = await open(await writePage(folder, ...usual(folder)));
    assert.deepEqual(await cells(page.locator('#table')), [
        ['post/copy', '+inf%', '0', '5', '+5', 'hurt', ''],
        ['lit/a10', '+10.00%', '90', '99', '+9', 'hurt', ''],
        ['lit/a2', '-10.00%', '1,000', '900', '-100', 'helped', ''],
        ['post/Blur', '-50.00%', '20,000', '10,000', '-10,000', 'helped', ''],
    ]);
    await page.locator('#table button', { hasText: 'base' }).click();
    assert.deepEqual(await shaders(page), ['post/Blur', 'lit/a2', 'lit/a10', 'post/copy']);
    await page.keyboard.press('Enter');
    assert.deepEqual(await shaders(page), ['post/copy', 'lit/a10', 'lit/a2', 'post/Blur']);
    assert.equal(await page.locator('th[aria-sort=ascending]').textContent(), 'base');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Space');
    assert.deepEqual(await shaders(page), ['lit/a2', 'lit/a10', 'post/Blur', 'post/copy']);

    await page.getByLabel('Name or stage').pressSequentially('bL po');
    assert.deepEqual(await shaders(page), ['post/Blur']);
    await page.getByLabel('Name or stage').clear();
    await page.getByLabel('Collection').selectOption('lit');
    assert.deepEqual(await shaders(page), ['lit/a2', 'lit/a10']);
    await page.getByLabel('Show').selectOption('hurt');
    assert.deepEqual(await shaders(page), ['lit/a10']);
    await page.getByLabel('Target').selectOption('msl');
    assert.equal(await page.locator('#table [role=status]').textContent(), 'Nothing matches.');
});

test('charts answer the pointer and the keyboard', async ({ folder, open }) => {
    const page = await open(await writePage(folder, ...usual(folder)));
    const scatter = page.locator('#scatter .plot');
    await scatter.hover({ position: { x: 450, y: 30 } });
    assert.deepEqual(await tooltip(page, 'scatter'), [
        'post/Blur',
        '',
        '20,000 → 10,000 (-50.00%), helped',
    ]);
    await page.mouse.move(0, 0);
    assert.deepEqual(await tooltip(page, 'scatter'), []);

    await page.getByLabel('Metric').press('Tab');
    await page.keyboard.press('ArrowRight');
    assert.deepEqual(await tooltip(page, 'scatter'), ['post/copy', '', '0 → 5 (+inf%), hurt']);
    await page.keyboard.press('ArrowRight');
    assert.equal((await tooltip(page, 'scatter'))[0], 'lit/a10');
    await page.keyboard.press('Tab');
    const bins = [];
    for (let i = 0; i < 22; i++) {
        await page.keyboard.press('ArrowRight');
        bins.push((await tooltip(page, 'histogram')).join(' '));
    }
    assert.deepEqual(
        bins.filter((bin) => !bin.startsWith('0 rows')),
        [
            '1 row helped down by 20 to 50%',
            '1 row helped down by 5 to 10%',
            '1 row hurt up by 5 to 10%',
            '1 row hurt up by over 100%, or from zero',
        ],
    );

    const paper = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await paper();
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.notEqual(await paper(), light);
    await page.emulateMedia({ colorScheme: 'light' });
});

test('scripts word figures as the totals do', async ({ folder, open }) => {
    /** @type {Record<string, [number, number]>} */
    const metrics = {
        cycles: [32, 33],
        bytes: [1e9, 1e9 + 1],
        fraction: [0.12345, 1234.625],
        negative: [-8, -1000],
        ssa_percent: [12.125, 99.375],
    };
    const side = (/** @type {number} */ i) => [
        ['a', ...Object.values(metrics).map((pair) => pair[i])],
    ];
    const command = comparing(folder, ['shader', ...Object.keys(metrics)], side(0), side(1));
    const page = await open(await writePage(folder, ...command));
    const totals = await cells(page.locator('#totals > .scroll'));
    assert.equal(totals.length, Object.keys(metrics).length);
    for (const [metric, , base, head, change] of totals) {
        await page.getByLabel('Metric').selectOption(metric);
        const [row] = await cells(page.locator('#table'));
        assert.deepEqual(row.slice(1, 4), [change, base, head]);
    }
});

test('a time that moved is not called helped or hurt', async ({ folder, open }) => {
    const command = comparing(folder, ['shader', 'time_ns'], [['a', 2500]], [['a', 3e6]]);
    const page = await open(await writePage(folder, ...command));
    assert.equal(await page.locator('h1').textContent(), 'No change in 1 row, times aside.');
    const [row] = await cells(page.locator('#table'));
    assert.deepEqual(row.slice(2, 6), ['2,500 ns', '3.00 ms', '+3.00 ms', 'higher']);
});

test('names in a comparison stay text', async ({ folder, open }) => {
    const [script, comment, image, ends] = MARKUP;
    const names = [...MARKUP, 'line\xe2\x80\xa8end', 'caf\xe9'];
    /** @param {number} value @param {string} status */
    const side = (value, status) => [
        ...names.map((name) => [name, image, comment, 'ok', '', value]),
        [`${script}!`, image, comment, status, ends, value],
    ];
    const header = ['shader', 'collection', 'target', 'status', 'message', 'bytes'];
    const head = writeRun(join(folder, '<b>&amp;.csv'), [header, ...side(2, 'failed')]);
    const [, base] = comparing(folder, header, side(1, 'ok'), []);
    const page = await open(await writePage(folder, 'compare', base, head));
    const spelled = [...MARKUP, 'line\\xe2\\x80\\xa8end', 'caf\\xe9'];
    assert.deepEqual((await shaders(page)).sort(), spelled.sort());
    assert.deepEqual(await cells(page.locator('#left-out')), [
        [`${script}!`, comment, `ok -> failed: ${ends}`],
    ]);
    assert.equal(await page.getByLabel('Target').inputValue(), comment);
    assert((await page.locator('dl').innerText()).includes(head));
    await page.locator('#scatter .plot').press('End');
    assert(spelled.includes((await tooltip(page, 'scatter'))[0]));
    assert.equal(await page.locator('main :is(img, b, script)').count(), 0);
    await assertFitsPhone(page);
});

test('a large comparison keeps its worst and best rows, and counts all', async ({
    folder,
    open,
}) => {
    const count = 2400;
    /** @param {(i: number) => (string | number)[]} outcome */
    const side = (outcome) =>
        Array.from({ length: count }, (_, i) => [`${i}/${'<'.repeat(400)}`, ...outcome(i)]);
    const base = side(() => ['ok', 10000]);
    const head = side((i) => (i % 6 === 3 ? ['failed', ''] : ['ok', 10000 + (i % 2 ? i : -i - 1)]));
    const file = await writePage(
        folder,
        ...comparing(folder, ['shader', 'status', 'bytes'], base, head),
    );
    assert(statSync(file).size < 5e6);
    const page = await open(file);
    const text = await page.locator('main').textContent();
    assert.match(
        text ?? '',
        /1,200 helped 800 hurt.*leaves out [\d,]+ of the 2,000 rows that changed/s,
    );
    assert.match(text ?? '', /leaves out totals by collection.*leaves out \d+ more lines/s);
    assert.match((await shaders(page))[0], /^2399\/<+…<+$/);
    await page.getByLabel('Show').selectOption('helped');
    await page.locator('#table button', { hasText: 'head' }).dblclick();
    assert.match((await shaders(page))[0], /^2398\//);
    await page.getByText('Show more').click();
    assert.equal((await shaders(page)).length, 220);
});
