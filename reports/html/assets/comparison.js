// A comparison's scatter, histogram and table of rows.

import { element, labelled, offer, pageData, shape } from './dom.js';
import { axis, fittingScale, linearScale, markPath, onResize, plot, plotWidth } from './plot.js';
import { matcher, SortedTable } from './table.js';
import { captioned, leftOut, startViews } from './views.js';
import {
    changeOf,
    changeSuffix,
    figureChange,
    figureCount,
    figureRows,
    figureTick,
    figureValue,
    verdictOf,
} from './wording.js';

/**
 * @typedef {object} View
 * @property {string} target
 * @property {import('./wording.js').Metric} metric
 * @property {boolean} noisy a time, say, in which single rows are neither helped nor hurt
 * @property {string} verdict
 * @property {number} rows that were compared
 * @property {number} base
 * @property {number} head
 * @property {number[]} falls how many rows fell by more than each edge, and no more than the next
 * @property {number[]} rises
 * @property {[row: number, base: number, head: number][]} points the largest moves either way
 */

/**
 * @type {{
 *     views: View[],
 *     viewsLeftOut: number,
 *     broken?: Pick<View, 'target' | 'metric'>,
 *     edges: number[],
 *     rows: [shader: string, entry: string, stage: string, variant: string, collection: string][],
 * }}
 */
const data = pageData();

const HEIGHT = 320;
const MARGIN = { top: 22, right: 18, bottom: 40, left: 52 };
const FLOOR = HEIGHT - MARGIN.bottom;
const ALL = '(all)';

/** @param {number[]} counts */
function sum(counts) {
    return counts.reduce((a, b) => a + b, 0);
}

/**
 * @param {View} view
 * @param {number} move
 */
function moveWord(view, move) {
    return view.noisy ? (move > 0 ? 'higher' : 'lower') : verdictOf(move, view.metric);
}

/**
 * The worst first.
 * @param {View} view
 */
function movedRows(view) {
    const sign = view.metric.moreIsBetter ? -1 : 1;
    const rows = view.points.map(([row, base, head]) => {
        const [shader, entry, stage, variant, collection] = data.rows[row];
        const detail = [entry === 'main' ? '' : entry, stage, variant].filter(Boolean).join(' ');
        const change = changeOf(base, head, view.metric.unit);
        return {
            shader,
            detail,
            collection,
            base,
            head,
            change,
            word: moveWord(view, head - base),
        };
    });
    return rows.sort((a, b) => sign * (b.change - a.change || b.head - b.base - (a.head - a.base)));
}

/** @typedef {ReturnType<typeof movedRows>[number]} Row */

/**
 * @param {{ base: number, head: number }} sides
 * @param {import('./wording.js').Unit} unit
 */
function movement({ base, head }, unit) {
    const change = figureChange(base, head, unit) || 'even';
    return `${figureValue(base, unit)} → ${figureValue(head, unit)} (${change})`;
}

/**
 * @param {string} across
 * @param {string} up
 * @param {number} width
 */
function axisTitles(across, up, width) {
    const middle = (MARGIN.left + width - MARGIN.right) / 2;
    return [
        shape('text', { x: middle, y: HEIGHT - 4, 'text-anchor': 'middle' }, across),
        shape('text', { x: MARGIN.left - 6, y: 11, 'text-anchor': 'end' }, up),
    ];
}

/**
 * @param {View} view
 * @param {Row[]} rows
 * @param {number} width
 */
function scatter(view, rows, width) {
    const { unit } = view.metric;
    const right = width - MARGIN.right;
    const values = rows.flatMap(({ base, head }) => [base, head]);
    const x = fittingScale(values, [MARGIN.left, right], 5);
    const y = fittingScale(values, [FLOOR, MARGIN.top], 5);
    const words = [moveWord(view, -1), moveWord(view, 1)];
    const marks = words.map((word) => {
        const own = rows.filter((row) => row.word === word);
        const d = [...new Set(own.map((row) => markPath(word, x.at(row.base), y.at(row.head))))];
        return shape('path', { class: `mark ${word}`, d: d.join('') });
    });
    const parts = [
        axis('x', x, [FLOOR, MARGIN.top], (tick) => figureTick(tick, unit)),
        axis('y', y, [MARGIN.left, right], (tick) => figureTick(tick, unit)),
        shape('line', { class: 'guide', x1: MARGIN.left, y1: FLOOR, x2: right, y2: MARGIN.top }),
        ...axisTitles(x.logarithmic ? 'base (log scales)' : 'base', 'head', width),
        ...marks,
    ];
    const spots = rows.map((row) => ({
        x: x.at(row.base),
        y: y.at(row.head),
        lines: () => [row.shader, row.detail, `${movement(row, unit)}, ${row.word}`],
    }));
    const label = 'Scatter of head against base. The arrow keys go from the worst row to the best.';
    return [
        captioned('Before and after', `Rows above the line are ${words[1]}.`),
        plot({ label, width, height: HEIGHT, parts, spots }),
    ];
}

/**
 * From the largest fall to the largest rise, as far either way as any row goes.
 * @param {View} view
 */
function binsOf({ falls, rises }) {
    const reach = data.edges.reduce((last, _, i) => (falls[i] + rises[i] ? i + 1 : last), 0);
    const edges = data.edges.slice(0, reach);
    /** @param {number[]} counts @param {number} sign */
    const side = (counts, sign) =>
        edges.map((low, i) => ({ sign, low, high: data.edges.at(i + 1), count: counts[i] }));
    return [...side(falls, -1).reverse(), ...side(rises, 1)];
}

/**
 * @param {View} view
 * @param {number} width
 */
function histogram(view, width) {
    const bins = binsOf(view);
    const suffix = changeSuffix(view.metric.unit);
    const right = width - MARGIN.right;
    const step = (right - MARGIN.left) / bins.length;
    const middle = (MARGIN.left + right) / 2;
    const y = linearScale(
        [0, Math.max(...bins.map(({ count }) => count))],
        [FLOOR, MARGIN.top],
        5,
        1,
    );
    const stride = Math.ceil(34 / step);
    const labels = data.edges.slice(0, bins.length / 2 + 1).flatMap((edge, i) =>
        (i % stride ? [] : i ? [-1, 1] : [0]).map((sign) => {
            const place = { x: middle + sign * i * step, y: FLOOR + 16, 'text-anchor': 'middle' };
            return shape('text', place, `${sign > 0 ? '+' : ''}${sign * edge}`);
        }),
    );
    const boxes = bins.map(({ count }, i) => {
        // A single row among a million still shows.
        const height = count && Math.max(FLOOR - y.at(count), 2);
        return { x: MARGIN.left + i * step + 1.5, y: FLOOR - height, width: step - 3, height };
    });
    const parts = [
        axis('y', y, [MARGIN.left, right], (tick) => figureTick(tick, 'count')),
        shape('line', { class: 'guide', x1: middle, x2: middle, y1: FLOOR, y2: MARGIN.top }),
        ...axisTitles(
            `change in a row, in ${suffix === '%' ? 'percent' : 'points'}`,
            'rows',
            width,
        ),
        ...labels,
        ...bins.map(({ sign }, i) =>
            shape('rect', { class: `mark ${moveWord(view, sign)}`, ...boxes[i] }),
        ),
    ];
    const spots = bins.map(({ sign, low, high, count }, i) => ({
        x: boxes[i].x + boxes[i].width / 2,
        y: boxes[i].y,
        lines: () => [
            `${figureRows(count)} ${moveWord(view, sign)}`,
            `${sign > 0 ? 'up' : 'down'} by ` +
                (high ? `${low} to ${high}${suffix}` : `over ${low}${suffix}, or from zero`),
        ],
    }));
    const label =
        'Histogram of changes. The arrow keys go from the largest fall to the largest rise.';
    return [
        captioned(
            'Sizes of the changes',
            `Rows left of zero are ${moveWord(view, -1)}. Bins widen outwards.`,
        ),
        plot({ label, width, height: HEIGHT, parts, spots, byColumn: true }),
    ];
}

/** @param {View} view */
function outline(view) {
    const [falls, rises] = [sum(view.falls), sum(view.rises)];
    const missing = falls + rises - view.points.length;
    /** @param {number} count @param {string} word */
    const key = (count, word) =>
        element('span', { class: `key ${word}` }, `${figureCount(count)} ${word}`);
    return [
        element(
            'p',
            {},
            element('strong', { class: 'key' }, movement(view, view.metric.unit)),
            ...[' ', key(falls, moveWord(view, -1)), ' ', key(rises, moveWord(view, 1)), ' '],
            element(
                'span',
                { class: 'muted' },
                `${figureCount(view.rows - falls - rises)} unchanged, and not drawn`,
            ),
        ),
        view.noisy
            ? element(
                  'p',
                  { class: 'note' },
                  'This differs from run to run, so the move of a single row is mostly noise.',
              )
            : '',
        leftOut(
            missing,
            `${figureCount(missing)} of the ${figureRows(falls + rises)} that changed: the scatter and ` +
                'the table keep the worst and the best. The histogram and the totals count every row',
        ),
    ];
}

/**
 * @param {View} view
 * @returns {import('./table.js').Column<Row>[]}
 */
function rowColumns({ metric: { unit }, noisy }) {
    return [
        { title: 'shader', text: (row) => row.shader, kind: () => 'name' },
        {
            title: 'change',
            text: (row) => figureChange(row.base, row.head, unit),
            value: (row) => row.change,
        },
        { title: 'base', text: (row) => figureValue(row.base, unit), value: (row) => row.base },
        { title: 'head', text: (row) => figureValue(row.head, unit), value: (row) => row.head },
        {
            title: 'difference',
            text: ({ base, head }) =>
                unit === 'percent'
                    ? figureChange(base, head, unit)
                    : (head > base ? '+' : '') + figureValue(head - base, unit),
            value: (row) => row.head - row.base,
        },
        { title: noisy ? 'head is' : 'verdict', text: (row) => row.word, kind: (row) => row.word },
        { title: 'stage', text: (row) => row.detail, kind: () => 'brief' },
    ];
}

/** @param {View} view to start with */
function startComparison(view) {
    const about = element('div', { id: 'outline' });
    const figures = [element('figure', { id: 'scatter' }), element('figure', { id: 'histogram' })];
    const search = element('input', { type: 'search' });
    const collections = element('select');
    const words = element('select');
    const filters = element(
        'div',
        { class: 'controls' },
        labelled('Name or stage', search),
        labelled('Collection', collections),
        labelled('Show', words),
    );
    /** @type {SortedTable<Row>} */
    const table = new SortedTable();
    /** @type {Row[]} */
    let rows = [];

    function draw() {
        figures[0].replaceChildren(...scatter(view, rows, plotWidth(figures[0])));
        figures[1].replaceChildren(...histogram(view, plotWidth(figures[1])));
    }

    function filter() {
        const matches = matcher(search.value);
        const kept = rows.filter(
            (row) =>
                matches(`${row.shader} ${row.detail}`) &&
                (!collections.selectedIndex || row.collection === collections.value) &&
                (!words.selectedIndex || row.word === words.value),
        );
        table.show(rowColumns(view), kept);
    }

    const parts = [about, element('div', { class: 'figures' }, ...figures), filters, table.node];
    startViews(data, view, parts, (chosen) => {
        view = chosen;
        rows = movedRows(view);
        about.replaceChildren(...outline(view));
        offer(collections, [ALL, ...[...new Set(rows.map((row) => row.collection))].sort()]);
        offer(words, [ALL, moveWord(view, -1), moveWord(view, 1)]);
        filter();
        draw();
    });
    filters.addEventListener('input', filter);
    onResize(about, draw);
}

/**
 * What a reviewer should see first: what broke the gate, then harm, then a count in which many rows moved.
 * @param {View} view
 */
function interest({ target, metric, verdict, noisy, falls, rises }) {
    const moved = sum(falls) + sum(rises);
    const broke = target === data.broken?.target && metric.name === data.broken.metric.name;
    return (broke ? 4 : 0) + (verdict === 'hurt' ? 2 : 0) + (noisy ? 0 : 1) - 1 / (moved + 1);
}

if (data.views.length) {
    startComparison(data.views.reduce((a, b) => (interest(b) > interest(a) ? b : a)));
}
