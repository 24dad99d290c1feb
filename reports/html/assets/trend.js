// The lines of a trend: one large chart that menus choose, and a small one for every other series.

import { byId, element, labelled, offer, pageData } from './dom.js';
import { onResize, plotWidth } from './plot.js';
import { FLAGS, trendChart } from './trend_chart.js';
import { hasSteps, pointsOf, targetOf, titleOf } from './trend_data.js';
import { figureChange, figureCount, verdictOf } from './wording.js';

/** @typedef {import('./trend_data.js').Series} Line */

const trend = /** @type {import('./trend_data.js').TrendData} */ (pageData());
trend.commits.reverse();

const menus = {
    collection: element('select'),
    target: element('select'),
    metric: element('select'),
};
const large = element('figure', { id: 'large' });
const chosenCommit = element('div', { id: 'chosen' });
const multiples = element('div', { id: 'multiples' });

/** @param {Line} series */
function collectionOf(series) {
    // The slash keeps a folder that is named "whole corpus" apart.
    return series.collection ? `${series.collection}/` : 'whole corpus';
}

/**
 * Offers what the series have, and returns those that match the choice.
 * @param {HTMLSelectElement} menu
 * @param {Line[]} among
 * @param {(series: Line) => string} nameOf
 * @param {Line} [wanted]
 */
function narrow(menu, among, nameOf, wanted) {
    offer(menu, [...new Set(among.map(nameOf))]);
    if (wanted) {
        menu.value = nameOf(wanted);
    }
    return among.filter((series) => nameOf(series) === menu.value);
}

/**
 * How far the line has moved along the main line of commits. A time without steps has only noise.
 * @param {Line} series
 */
function overallChange(series) {
    const values = pointsOf(series, trend.commits)
        .filter(({ value }, place) => Number.isFinite(value) && !trend.commits[place]?.side)
        .map(({ value }) => value);
    const [first = 0, last = 0] = [values[0], values.at(-1)];
    const change = figureChange(first, last, series.metric.unit);
    if (series.noise !== undefined) {
        const noise = series.noise === null ? 'not judged' : `noise ${series.noise.toFixed(1)}%`;
        return element('span', {}, noise);
    }
    const verdict = verdictOf(last - first, series.metric);
    return element('span', change ? { class: `key ${verdict}` } : {}, change && `${change} in all`);
}

/**
 * @param {Line} series
 * @param {Node} title
 */
function caption(series, title) {
    return element('figcaption', {}, title, overallChange(series));
}

/**
 * Repeats the commit's entry from the list of steps, so that the chart stays in view.
 * @param {import('./trend_data.js').Commit} commit
 */
function showCommit(commit) {
    const entry = [...byId('steps').querySelectorAll('.event')].find(
        (event) => event.querySelector('code')?.textContent === commit.hash,
    );
    chosenCommit.replaceChildren(entry?.cloneNode(true) ?? '');
    chosenCommit.querySelector('details')?.setAttribute('open', '');
}

/** @param {Line} [wanted] instead of what the menus say */
function drawLarge(wanted) {
    const inCollection = narrow(menus.collection, trend.series, collectionOf, wanted);
    const inTarget = narrow(menus.target, inCollection, targetOf, wanted);
    const [series] = narrow(menus.metric, inTarget, ({ metric }) => metric.name, wanted);
    if (series) {
        large.replaceChildren(
            caption(series, element('strong', {}, titleOf(series))),
            trendChart(series, trend.commits, plotWidth(large), showCommit),
        );
    }
}

/**
 * @param {Line[]} lines
 * @param {HTMLElement} container in the page, and visible
 */
function drawSmall(lines, container) {
    const figures = lines.map((series) => {
        const title = element(
            'button',
            { title: 'Enlarge' },
            titleOf({ ...series, collection: '' }),
        );
        title.addEventListener('click', () => {
            drawLarge(series);
            byId('lines').scrollIntoView();
            large.querySelector('div')?.focus({ preventScroll: true });
        });
        return { series, figure: element('figure', {}, caption(series, title)) };
    });
    container.replaceChildren(...figures.map(({ figure }) => figure));
    const width = plotWidth(figures[0]?.figure ?? container);
    for (const { series, figure } of figures) {
        figure.append(trendChart(series, trend.commits, width));
    }
}

/**
 * @param {Line[]} lines
 * @param {string} title
 * @param {boolean} open
 */
function addFold(lines, title, open) {
    if (!lines.length) {
        return;
    }
    const grid = element('div', { class: 'small' });
    const summary = element('summary', {}, `${title} (${figureCount(lines.length)})`);
    const fold = element('details', open ? { open: '' } : {}, summary, grid);
    const draw = () => fold.open && !grid.firstChild && drawSmall(lines, grid);
    fold.addEventListener('toggle', draw);
    multiples.append(fold);
    draw();
}

/**
 * Whether a target's total has the same metric, so that a variant's line is a detail.
 * @param {Line} series
 * @param {Line[]} lines
 */
function isPart({ target, variant, metric }, lines) {
    const isTotal = (/** @type {Line} */ other) =>
        !other.variant && other.target === target && other.metric.name === metric.name;
    return variant !== '' && lines.some(isTotal);
}

function drawMultiples() {
    const lines = trend.series.filter((series) => collectionOf(series) === menus.collection.value);
    const moved = lines.filter(hasSteps);
    const totals = moved.filter((series) => !isPart(series, moved));
    multiples.replaceChildren();
    for (const target of new Set(totals.map(targetOf))) {
        const own = totals.filter((series) => targetOf(series) === target);
        addFold(own, `${target}: lines with steps`, multiples.children.length < 6);
    }
    const parts = moved.filter((series) => isPart(series, moved));
    addFold(parts, 'Single variants with steps', false);
    const level = lines.filter((series) => !hasSteps(series));
    addFold(level, 'Lines without steps', false);
}

function legend() {
    const kinds = new Set(trend.commits.flatMap(({ marks }) => marks.map(({ kind }) => kind)));
    const keys = FLAGS.filter(({ kind }) => kinds.has(kind)).map(({ letter, meaning }) =>
        element('span', { class: 'key' }, element('b', {}, letter), ` ${meaning}`),
    );
    if (trend.commits.some(({ side }) => side)) {
        keys.push(element('span', { class: 'key' }, element('b', {}, '┄'), ' side branch'));
    }
    return element(
        'p',
        { class: 'muted', id: 'legend' },
        element('span', { class: 'key helped' }, 'helped'),
        element('span', { class: 'key hurt' }, 'hurt'),
        ...keys,
    );
}

/** The line that the first listed step is in. */
function firstLine() {
    const name = byId('steps').querySelector('.headline bdi')?.textContent;
    return trend.series.find((series) => titleOf(series) === name);
}

if (trend.series.length) {
    const byCollection = trend.series.some(({ collection }) => collection);
    const help =
        'Point at a commit, or move with ← → among commits and ↑ ↓ among steps. ' +
        'A click or Enter shows what is behind a step. Scales need not start at zero.' +
        (byCollection ? '' : ' With --by collection, each collection has lines too.');
    byId('lines').append(
        element(
            'div',
            { class: 'controls' },
            labelled('Target', menus.target),
            labelled('Metric', menus.metric),
            byCollection ? labelled('Collection', menus.collection) : '',
        ),
        large,
        legend(),
        element('p', { class: 'muted' }, help),
        chosenCommit,
        multiples,
    );
    for (const menu of Object.values(menus)) {
        menu.addEventListener('change', () => drawLarge());
    }
    menus.collection.addEventListener('change', drawMultiples);
    drawLarge(firstLine());
    drawMultiples();
    onResize(large, () => {
        drawLarge();
        drawMultiples();
    });
}
