// The page of `trend`, on a history with planted steps, a gap and a change of corpus.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { execute } from '../checkers/program.js';
import { shaderstatIn } from '../checkers/shaderstat.js';
import { assertFitsPhone, cells, test } from './browser.js';

/** @typedef {import('./browser.js').Page} Page */

const MARKUP = '</script><!--<img src=x onerror=alert(1)>&amp;"';
const ODD_SHADER = `lit/${MARKUP}.spv`;
const ODD_TARGET = '<b>tool';

/** Each commit changes what the one before it measured. */
const COMMITS = [
    { subject: 'Start' },
    { subject: 'Tidy', facts: { tool_version: '2' } },
    { subject: `Grow ${MARKUP}`, bytes: { [ODD_SHADER]: 1300 } },
    { subject: 'Add a shader', bytes: { 'post/new.spv': 5000 } },
    { subject: 'Skip the tool', withoutTool: true },
    { subject: 'Not recorded', unrecorded: true },
    { subject: 'Shrink', bytes: { 'post/blur.spv': 1170 }, facts: { machine: 'two' } },
    { subject: 'End', facts: { settings: 'cse=off' } },
];

/**
 * @param {Record<string, number>} sizes
 * @param {Record<string, string>} facts about the run
 * @param {boolean} [withoutTool]
 */
function runFile(sizes, facts, withoutTool) {
    const rows = Object.entries(sizes).flatMap(([shader, bytes]) => {
        const row = { shader, collection: shader.split('/')[0], status: 'ok' };
        const tool = withoutTool ? [] : [{ ...row, target: ODD_TARGET, bytes: 10, tokens: null }];
        return [{ ...row, target: 'wgsl', bytes, tokens: 7 }, ...tool];
    });
    return JSON.stringify({ format: 'shaderstat-run', format_version: 1, ...facts, rows });
}

/**
 * Writes the page of the first commit alone, and that of all. Gives their paths, and the hashes.
 * @param {string} folder
 */
async function plant(folder) {
    mkdirSync(folder);
    const [one = '', all = '', run = '', history = ''] = ['1.html', 'n.html', 'r.json', 'h.db'].map(
        (name) => join(folder, name),
    );
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.org'];
    const git = (/** @type {string[]} */ ...args) =>
        execute('git', ['-C', folder, ...identity, '-c', 'commit.gpgsign=false', ...args]);
    const inRepository = (/** @type {string[]} */ ...args) =>
        shaderstatIn(folder, ...args, '--history', history);
    const sizes = { [ODD_SHADER]: 1000, 'post/blur.spv': 2000 };
    const facts = { tool_version: '1', machine: 'one', settings: 'cse=global' };
    await git('init', '-q');
    for (const [place, commit] of COMMITS.entries()) {
        const date = `2024-03-0${place + 1}T12:00:00Z`;
        await git('commit', '-q', '--allow-empty', '--date', date, '-m', commit.subject);
        Object.assign(sizes, commit.bytes);
        Object.assign(facts, commit.facts);
        writeFileSync(run, runFile(sizes, facts, commit.withoutTool));
        if (!commit.unrecorded) {
            await inRepository('record', run);
        }
        if (place === 0) {
            await inRepository('trend', '-o', one);
        }
    }
    await inRepository('trend', '--by', 'collection', '--format', 'html', '-o', all);
    const log = String(await git('log', '--reverse', '--format=%H'));
    return { one, all, hashes: log.split('\n').map((hash) => hash.slice(0, 12)) };
}

/** @type {ReturnType<typeof plant> | undefined} */
let planted;

/** @param {string} folder */
function pages(folder) {
    return (planted ??= plant(join(folder, 'trend')));
}

/** @param {Page} page */
function tooltip(page) {
    return page.locator('#large .tooltip div').allTextContents();
}

/**
 * Presses each key in the large chart, and gives the subject of the commit that it leads to.
 * @param {Page} page
 * @param {string[]} keys
 */
async function subjectsAfter(page, ...keys) {
    const subjects = [];
    await page.locator('#large .plot').focus();
    for (const key of keys) {
        await page.keyboard.press(key);
        subjects.push((await tooltip(page))[0]?.split(' ')[1]);
    }
    return subjects;
}

test('trend: the range and the steps need no script', async ({ folder, open }) => {
    const { all, hashes } = await pages(folder);
    const page = await open(all, { javaScriptEnabled: false });
    assert.deepEqual(await page.locator('#range code').allTextContents(), [hashes[0], hashes[7]]);
    const events = page.locator('#steps .event');
    assert.deepEqual(await events.locator('code').allTextContents(), [hashes[6], hashes[2]]);
    assert.deepEqual(await events.locator('.subject').allTextContents(), [
        'Shrink',
        `Grow ${MARKUP}`,
    ]);
    assert.deepEqual(await events.locator('.headline .helped').allTextContents(), ['-10.00%']);
    assert.deepEqual(await events.locator('.headline .hurt').allTextContents(), ['+10.00%']);
    assert.match(await events.first().innerText(), /or the 1 unrecorded commit before it/);

    await events.last().locator('.subject').click();
    assert.match(await events.last().innerText(), /3,000 → 3,300/);
    assert.deepEqual(await events.last().locator('td').allInnerTexts(), [
        ...['lit', '1,000', '1,300', '+30.00%'],
        ...[ODD_SHADER, '1,000', '1,300', '+30.00%'],
    ]);
    await page.close();
});

test('trend: hovering names the commit, as text', async ({ folder, open }) => {
    const { all, hashes } = await pages(folder);
    const page = await open(all);
    await page.locator('#large .mark.hurt').hover();
    const [title, , ...figures] = await tooltip(page);
    assert.equal(title, `${hashes[2]} Grow ${MARKUP}`);
    assert.deepEqual(figures, ['bytes: 3,300', 'step: hurt, +10.00% (3,000 → 3,300)']);
    await page.mouse.move(0, 0);
    assert.deepEqual(await tooltip(page), []);
    assert.equal(await page.locator('img, main b:not(#legend b)').count(), 0);
});

test('trend: a tap names the commit', async ({ folder, open }) => {
    const { all, hashes } = await pages(folder);
    const page = await open(all, { hasTouch: true, viewport: { width: 360, height: 700 } });
    await page.locator('#large .mark.hurt').tap();
    assert.equal((await tooltip(page))[0], `${hashes[2]} Grow ${MARKUP}`);
    assert(await page.locator('#chosen td', { hasText: ODD_SHADER }).isVisible());
    await assertFitsPhone(page);
    await page.close();
});

test('trend: keys move among commits, and among steps', async ({ folder, open }) => {
    const page = await open((await pages(folder)).all);
    const along = await subjectsAfter(page, 'ArrowRight', 'ArrowRight', 'End', 'ArrowLeft', 'Home');
    assert.deepEqual(along, ['Start', 'Tidy', 'End', 'Shrink', 'Start']);
    const steps = await subjectsAfter(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp');
    assert.deepEqual(steps, ['Grow', 'Shrink', 'Shrink', 'Grow']);
    await subjectsAfter(page, 'ArrowDown', 'Enter');
    assert((await tooltip(page)).includes('step: helped, -10.00% (8,300 → 7,470)'));
    assert.deepEqual((await cells(page.locator('#chosen'))).at(-1), [
        ...['post/blur.spv', '2,000', '1,170', '-41.50%'],
    ]);
});

test('trend: an added shader is marked, and does not move the line', async ({ folder, open }) => {
    const page = await open((await pages(folder)).all);
    assert.deepEqual(await page.locator('#large .letter').allTextContents(), [...'VCMS']);
    assert.deepEqual(await page.locator('#large .size').allTextContents(), ['-10.00%', '+10.00%']);
    const cursor = page.locator('#large .cursor');
    await subjectsAfter(page, 'ArrowDown');
    const before = await cursor.boundingBox();
    assert.deepEqual(await subjectsAfter(page, 'ArrowRight'), ['Add']);
    assert.equal((await cursor.boundingBox())?.y, before?.y);
    const lines = await tooltip(page);
    assert.equal(lines[2], 'bytes: 8,300');
    assert.match(lines.at(-1) ?? '', /post\/new\.spv/);
});

test('trend: menus and small charts choose the line', async ({ folder, open }) => {
    const page = await open((await pages(folder)).all);
    const title = page.locator('#large strong');
    assert.equal(await title.textContent(), 'wgsl bytes');
    await page.getByLabel('Collection', { exact: true }).selectOption('lit/');
    assert.equal(await title.textContent(), 'wgsl bytes in lit');
    assert.deepEqual(await page.locator('#large .size').allTextContents(), ['+30.00%']);
    await page.getByLabel('Metric', { exact: true }).selectOption('tokens');
    assert.equal(await title.textContent(), 'wgsl tokens in lit');

    assert.deepEqual(await page.locator('#multiples button').allTextContents(), ['wgsl bytes']);
    await page.getByText('Lines without steps (2)').click();
    await page.getByRole('button', { name: `${ODD_TARGET} bytes` }).click();
    assert.equal(await title.textContent(), `${ODD_TARGET} bytes in lit`);
    assert.equal(await page.getByLabel('Target', { exact: true }).inputValue(), ODD_TARGET);
});

test('trend: a commit without a figure leaves a gap', async ({ folder, open }) => {
    const page = await open((await pages(folder)).all);
    await page.getByLabel('Target', { exact: true }).selectOption(ODD_TARGET);
    const path = await page.locator('#large [class=line]').getAttribute('d');
    assert.equal(path?.match(/M/g)?.length, 2);
    await subjectsAfter(page, 'End', 'ArrowLeft', 'ArrowLeft');
    assert.equal((await tooltip(page))[2], 'bytes: not measured');
});

test('trend: one commit is a page too', async ({ folder, open }) => {
    const page = await open((await pages(folder)).one);
    assert.equal(await page.locator('#steps h2').textContent(), 'No steps');
    await page.getByLabel('Target', { exact: true }).selectOption('wgsl');
    assert.deepEqual(await subjectsAfter(page, 'ArrowRight', 'ArrowDown'), ['Start', 'Start']);
    assert.equal((await tooltip(page))[2], 'bytes: 3,000');
    await assertFitsPhone(page);
});
