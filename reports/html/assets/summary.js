// A summary's distributions: a box for each collection, and the same figures in a table.

import { element, labelled, pageData, shape } from './dom.js';
import { axis, fittingScale, onResize, plot, plotWidth } from './plot.js';
import { matcher, SortedTable } from './table.js';
import { captioned, leftOut, startViews } from './views.js';
import { figureCount, figureRows, figureTick, figureValue } from './wording.js';

/**
 * @typedef {[
 *     rows: number, min: number, lower: number, median: number, upper: number, max: number,
 *     mean: number, total: number, collection: string,
 * ]} Box
 */

/**
 * @typedef {object} View
 * @property {string} target
 * @property {import('./wording.js').Metric} metric
 * @property {Box[]} boxes the whole corpus first, then the largest collections
 * @property {number} collectionsLeftOut
 */

/** @type {{ views: View[], viewsLeftOut: number }} */
const data = pageData();

const LINE_HEIGHT = 28;
const CHARACTER_WIDTH = 7;

/** @param {Box} box */
function named([rows, min, lower, median, upper, max, mean, total, collection]) {
    return { rows, min, lower, median, upper, max, mean, total, collection };
}

/** @typedef {ReturnType<typeof named>} Row */

/**
 * @param {string} name
 * @param {number} room in pixels
 */
function clipped(name, room) {
    const characters = [...name];
    const most = Math.floor(room / CHARACTER_WIDTH);
    return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : name;
}

/**
 * @param {View} view
 * @param {Row[]} rows
 * @param {number} width
 */
function boxPlot(view, rows, width) {
    const { unit } = view.metric;
    const longest = Math.max(0, ...rows.map(({ collection }) => collection.length));
    const labels = Math.min(longest * CHARACTER_WIDTH, width / 3);
    const floor = rows.length * LINE_HEIGHT + 4;
    const values = view.boxes
        .map(named)
        .flatMap((row) => [row.min, row.lower, row.median, row.upper, row.max]);
    const x = fittingScale(values, [labels + 14, width - 20], width < 500 ? 4 : 10);
    /** @param {number} i */
    const y = (i) => (i + 0.5) * LINE_HEIGHT + 0.5;
    const boxes = rows.flatMap((row, i) => {
        const [min, lower, median, upper, max] = [
            row.min,
            row.lower,
            row.median,
            row.upper,
            row.max,
        ].map(x.at);
        return [
            shape('text', { class: 'label', x: 0, y: y(i) + 4 }, clipped(row.collection, labels)),
            shape('path', { class: 'whisker', d: `M${min},${y(i) - 4}v8m0,-4H${max}m0,-4v8` }),
            shape('rect', {
                class: 'box',
                x: lower,
                y: y(i) - 7,
                width: upper - lower,
                height: 14,
            }),
            shape('path', { class: 'median', d: `M${median},${y(i) - 9}v18` }),
        ];
    });
    const spots = rows.map((row, i) => ({
        x: x.at(row.median),
        y: y(i),
        lines: () => [
            row.collection,
            `median ${figureValue(row.median, unit)}, of ${figureRows(row.rows)}`,
            `half are within ${figureValue(row.lower, unit)} to ${figureValue(row.upper, unit)}`,
        ],
    }));
    const parts = [axis('x', x, [floor, 0], (tick) => figureTick(tick, unit)), ...boxes];
    const label = 'Box plot by collection. The arrow keys go through the collections.';
    return [
        captioned(
            `${view.metric.name} in one row${x.logarithmic ? ' (log scale)' : ''}`,
            'The bar is the median, the box holds the middle half, and the line holds all.',
        ),
        plot({ label, width, height: floor + 22, parts, spots, byRow: true }),
    ];
}

/**
 * @param {import('./wording.js').Unit} unit
 * @returns {import('./table.js').Column<Row>[]}
 */
function boxColumns(unit) {
    /** @param {string} title @param {(row: Row) => number} value */
    const figure = (title, value) => ({
        title,
        value,
        text: (/** @type {Row} */ row) => figureValue(value(row), unit),
    });
    return [
        { title: 'collection', text: (row) => row.collection, kind: () => 'name' },
        { title: 'rows', text: (row) => figureCount(row.rows), value: (row) => row.rows },
        figure('min', (row) => row.min),
        figure('lower quartile', (row) => row.lower),
        figure('median', (row) => row.median),
        figure('upper quartile', (row) => row.upper),
        figure('max', (row) => row.max),
        figure('mean', (row) => row.mean),
        figure(unit === 'percent' ? 'pooled' : 'total', (row) => row.total),
    ];
}

/** @param {View} view to start with */
function startSummary(view) {
    const about = element('div');
    const figure = element('figure', { id: 'boxes' });
    const search = element('input', { type: 'search' });
    /** @type {SortedTable<Row>} */
    const table = new SortedTable(draw);

    function draw() {
        figure.replaceChildren(...boxPlot(view, table.shown, plotWidth(figure)));
    }

    function filter() {
        const matches = matcher(search.value);
        const rows = view.boxes.map(named).filter((row) => matches(row.collection));
        table.show(boxColumns(view.metric.unit), rows);
    }

    const filters = element('div', { class: 'controls' }, labelled('Collection', search));
    startViews(data, view, [about, figure, filters, table.node], (chosen) => {
        view = chosen;
        const count = view.collectionsLeftOut;
        about.replaceChildren(
            leftOut(
                count,
                `the ${figureCount(count)} smallest collections. The whole corpus counts every row`,
            ),
        );
        filter();
    });
    search.addEventListener('input', filter);
    onResize(figure, draw);
}

if (data.views.length) {
    const shares = data.views.filter(({ metric }) => metric.name === 'ssa_percent');
    startSummary(
        shares.find(({ target }) => target.endsWith('simd8')) ?? shares[0] ?? data.views[0],
    );
}
