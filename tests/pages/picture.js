// Takes the README's picture of a comparison: its verdict and its charts.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { launch } from './browser.js';

const [file, path] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1000, height: 1000 } });
await page.goto(pathToFileURL(resolve(file)).href);
await page.addStyleTag({ content: '#totals, nav, dl { display: none } h2 { margin-top: 1rem }' });
await page.getByLabel('Target').selectOption('model');
await page.getByLabel('Metric').selectOption('max_live');
await page.locator('#scatter .plot').press('Home');
await page.evaluate('document.activeElement.style.outline = "none"');
const last = await page.locator('#table tbody tr').nth(3).boundingBox();
const height = last ? last.y + last.height + 1 : 1000;
await page.screenshot({ path, clip: { x: 0, y: 0, width: 1000, height } });
await browser.close();
