// Tests of pages. Each fails if its page logs an error, throws, or asks for anything but itself.

import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

import { Tally } from '../checkers/tally.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('playwright-core').BrowserContextOptions} Options */
/**
 * @typedef {object} Tools
 * @property {string} folder for files; all tests share it
 * @property {(file: string, options?: Options) => Promise<Page>} open without options, it uses one
 *     tab again and again, which is much quicker
 */

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const VIEWPORT = { width: 1200, height: 900 };

/** $CHROMIUM, or the first on PATH. */
export function launch() {
    const folders = (process.env.PATH ?? '').split(delimiter);
    const paths = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
    const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
    assert(executablePath, 'there is no chromium on PATH; install it, or name one in CHROMIUM');
    return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** @type {{ title: string, body: (tools: Tools) => Promise<void> }[]} */
const tests = [];

/**
 * @param {string} title
 * @param {(tools: Tools) => Promise<void>} body
 */
export function test(title, body) {
    tests.push({ title, body });
}

/**
 * @param {import('playwright-core').Browser} browser
 * @param {Options} options
 * @param {string[]} faults gets what goes wrong in the tab
 */
async function watchedTab(browser, options, faults) {
    const page = await browser.newPage({ viewport: VIEWPORT, offline: true, ...options });
    page.on('console', (message) => faults.push(`console: ${message.text()}`));
    page.on('pageerror', (error) => faults.push(`exception: ${error.stack}`));
    page.on('request', (request) => {
        const isPage = request.frame() === page.mainFrame() && request.isNavigationRequest();
        if (!isPage || !request.url().startsWith('file:')) {
            faults.push(`request: ${request.url()}`);
        }
    });
    return page;
}

/** Says whether all passed. */
export async function runTests() {
    const tally = new Tally();
    const browser = await launch();
    const folder = mkdtempSync(join(tmpdir(), 'shaderstat-pages-'));
    /** @type {string[]} */
    const faults = [];
    const usual = await watchedTab(browser, {}, faults);

    /** @type {Tools['open']} */
    async function open(file, options) {
        const page = options ? await watchedTab(browser, options, faults) : usual;
        await page.setViewportSize(options?.viewport ?? VIEWPORT);
        await page.goto(pathToFileURL(file).href);
        return page;
    }

    for (const { title, body } of tests) {
        await body({ folder, open }).catch((error) => faults.push(error.stack));
        tally.record(title, faults.splice(0).join('\n') || null);
    }
    await browser.close();
    rmSync(folder, { recursive: true });
    return tally.close('pages');
}

/**
 * The text of each cell in the bodies of the tables within an element.
 * @param {import('playwright-core').Locator} within
 */
export function cells(within) {
    return within
        .locator('tbody tr')
        .evaluateAll((rows) =>
            rows.map((row) => [...row.children].map((cell) => cell.textContent?.trimEnd() ?? '')),
        );
}

/**
 * Fails if the page scrolls sideways on a phone.
 * @param {Page} page
 */
export async function assertFitsPhone(page) {
    await page.setViewportSize({ width: 360, height: 700 });
    await page.evaluate('new Promise(requestAnimationFrame)');
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
}
