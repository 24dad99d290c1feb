// Draws one series: its line, its steps, marks for other changes, and what each commit's tooltip says.

import { shape } from './dom.js';
import { axis, linearScale, markPath, plot } from './plot.js';
import { pointsOf, titleOf } from './trend_data.js';
import { figureChange, figureCount, figureTick, figureValue, verdictOf } from './wording.js';

/** @typedef {import('./trend_data.js').Commit} ChartCommit */
/** @typedef {import('./trend_data.js').Series} ChartSeries */
/** @typedef {import('./trend_data.js').Point & { x: number, y: number, commit: ChartCommit }} Placed */

/** The kinds of mark that charts show; where they crowd, the first win. Tooltips have all. */
export const FLAGS = [
    { kind: 'newly_failing', letter: '!', meaning: 'shaders newly fail' },
    { kind: 'corpus', letter: 'C', meaning: 'corpus changed' },
    { kind: 'settings', letter: 'S', meaning: 'settings changed' },
    { kind: 'tool_version', letter: 'V', meaning: 'version changed' },
    { kind: 'machine', letter: 'M', meaning: 'machine changed' },
    { kind: 'merge', letter: 'B', meaning: 'branch merged' },
];

const LETTER_WIDTH = 7; // in pixels, roughly
const CHART_TOP = 22;

/**
 * Takes items in their order, but none that lies within `distance` of one already taken.
 * @template {{ x: number }} T
 * @param {T[]} items
 * @param {number} distance
 */
function spaced(items, distance) {
    /** @type {T[]} */
    const taken = [];
    for (const item of items) {
        if (taken.every(({ x }) => Math.abs(x - item.x) >= distance)) {
            taken.push(item);
        }
    }
    return taken;
}

/**
 * Joins each commit to its base. A count holds until its next step, so its line has corners. A
 * commit without the figure leaves a gap.
 * @param {Placed[]} points
 * @param {boolean} noisy
 */
function lineShapes(points, noisy) {
    const paths = { line: '', 'line side': '', 'line lone': '' };
    let pen = -1;
    points.forEach(({ x, y, value, commit }, place) => {
        if (!Number.isFinite(value)) {
            return;
        }
        const from = commit.back ? place - commit.back : -1;
        const base = points[from];
        const [toX, toY] = [x.toFixed(1), y.toFixed(1)];
        if (!base || !Number.isFinite(base.value)) {
            paths['line lone'] += `M${toX},${toY}h0`;
            return;
        }
        const start = `M${base.x.toFixed(1)},${base.y.toFixed(1)}`;
        const stroke = noisy ? `L${toX},${toY}` : `H${toX}V${toY}`;
        if (commit.side) {
            paths['line side'] += start + stroke;
        } else {
            paths.line += (pen === from ? '' : start) + stroke;
            pen = place;
        }
    });
    return Object.entries(paths).map(([name, d]) => shape('path', { class: name, d }));
}

/**
 * Where steps crowd, the largest get the marks, and the labels if there is a `width` for those.
 * @param {Placed[]} points
 * @param {import('./wording.js').Metric} metric
 * @param {number} width
 */
function stepShapes(points, metric, width) {
    const steps = points
        .flatMap(({ x, y, step }) => (step ? [{ x, y, ...step, move: step.head - step.base }] : []))
        .sort((a, b) => Math.abs(b.move) - Math.abs(a.move));
    const marks = spaced(steps, 9)
        .slice(0, width ? 24 : 8)
        .map(({ x, y, move }) =>
            shape('path', {
                class: `mark ${verdictOf(move, metric)}`,
                d: markPath(verdictOf(move, metric), 0, 0),
                transform: `translate(${x} ${y}) scale(${width ? 1.4 : 1.1})`,
            }),
        );
    const labels = spaced(width ? steps : [], 64)
        .slice(0, 8)
        .map(({ x, y, base, head, move }) =>
            shape(
                'text',
                {
                    class: `size ${verdictOf(move, metric)}`,
                    x: Math.min(x, width - 28),
                    y: move > 0 ? y - 10 : y + 18,
                },
                figureChange(base, head, metric.unit),
            ),
        );
    return [...marks, ...labels];
}

/**
 * @param {Placed[]} points
 * @param {number} bottom
 */
function flagShapes(points, bottom) {
    const flagged = points.flatMap(({ x, commit }) => {
        const flags = FLAGS.filter(({ kind }) => commit.marks.some((mark) => mark.kind === kind));
        const letters = flags.map(({ letter }) => letter).join('');
        return flags[0] ? [{ x, letters, rank: FLAGS.indexOf(flags[0]) }] : [];
    });
    flagged.sort((a, b) => a.rank - b.rank);
    const longest = Math.max(...flagged.map(({ letters }) => letters.length));
    const lettered = spaced(flagged, 1.5 * LETTER_WIDTH * longest + 4).sort((a, b) => a.x - b.x);
    const notches = flagged.map(({ x }) => `M${x.toFixed(1)},${CHART_TOP - 8}v4`).join('');
    return [
        shape('path', { class: 'guide', d: notches }),
        ...lettered.flatMap(({ x, letters }) => [
            shape('path', { class: 'guide flag', d: `M${x},${bottom}V${CHART_TOP - 4}` }),
            shape('text', { class: 'letter', x, y: CHART_TOP - 11 }, letters),
        ]),
    ];
}

/**
 * The hashes and dates of commits at even intervals.
 * @param {Placed[]} points
 * @param {number} width
 * @param {number} bottom
 */
function commitLabels(points, width, bottom) {
    const count = Math.min(Math.max(Math.floor(width / 170), 2), points.length);
    const places = Array.from({ length: count }, (_, i) =>
        Math.round((i * (points.length - 1)) / Math.max(count - 1, 1)),
    );
    return points.flatMap(({ x, commit }, place) => {
        if (!places.includes(place)) {
            return [];
        }
        const anchor = count === 1 ? 'middle' : { 0: 'start', [points.length - 1]: 'end' }[place];
        const at = { x, 'text-anchor': anchor ?? 'middle' };
        return [
            shape('path', { class: 'guide', d: `M${x},${bottom}v5` }),
            shape('text', { ...at, y: bottom + 18 }, commit.date.slice(0, 10)),
            shape('text', { ...at, y: bottom + 32 }, commit.hash),
        ];
    });
}

/**
 * @param {Placed} point
 * @param {import('./wording.js').Metric} metric
 */
function describePoint({ commit, value, total, step }, metric) {
    const figure = (/** @type {number} */ number) =>
        figureValue(Math.abs(number) >= 1000 ? Math.round(number) : number, metric.unit);
    const lines = [
        `${commit.hash} ${commit.subject}`,
        commit.date + (commit.side ? ', on a side branch' : ''),
        `${metric.name}: ${Number.isFinite(total) ? figure(total) : 'not measured'}`,
    ];
    if (Number.isFinite(value) && figure(value) !== figure(total)) {
        lines.push(`line, which follows the shaders in common: ${figure(value)}`);
    }
    if (step) {
        const change = figureChange(step.base, step.head, metric.unit);
        const size = change ? `${verdictOf(step.head - step.base, metric)}, ${change}` : 'even';
        lines.push(`step: ${size} (${figure(step.base)} → ${figure(step.head)})`);
    }
    if (commit.unrecorded) {
        lines.push(`unrecorded commits before it: ${figureCount(commit.unrecorded)}`);
    }
    return [...lines, ...commit.marks.map(({ text }) => text)];
}

/**
 * A flat line lies in the middle of its scale.
 * @param {number[]} values
 * @param {[number, number]} pixels
 * @param {number} ticks
 */
function valueScale(values, pixels, ticks) {
    const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
    const margin = least === most ? Math.abs(least) / 20 : 0;
    const leastStep = values.every(Number.isInteger) ? 1 : 0;
    // Ticks have six digits, and must differ in them.
    const finest = Math.max(leastStep, Math.abs(most) / 1e5);
    return linearScale([least - margin, most + margin], pixels, ticks, finest);
}

/**
 * @param {ChartSeries} series
 * @param {ChartCommit[]} commits
 * @param {number} width
 * @param {(commit: ChartCommit) => void} [choose] only the large chart has it
 */
export function trendChart(series, commits, width, choose) {
    const { metric } = series;
    const height = choose ? Math.min(Math.max(width / 3, 250), 320) : 104;
    const bottom = height - (choose ? 38 : 6);
    const inset = choose ? 20 : 0; // for the labels of steps
    const unplaced = pointsOf(series, commits);
    const values = unplaced.map(({ value }) => value).filter(Number.isFinite);
    const scale = valueScale(values, [bottom - inset, CHART_TOP + inset / 2], choose ? 5 : 2);
    const label = (/** @type {number} */ tick) => figureTick(tick, metric.unit);
    const left = 8 + LETTER_WIDTH * Math.max(6, ...scale.ticks.map((tick) => label(tick).length));
    const span = width - left - 16;
    const points = commits.map((commit, place) => {
        const point = /** @type {import('./trend_data.js').Point} */ (unplaced[place]);
        const x = left + 6 + span * (commits.length > 1 ? place / (commits.length - 1) : 0.5);
        const y = Number.isFinite(point.value) ? scale.at(point.value) : bottom;
        return { ...point, commit, x, y };
    });
    return plot({
        label: `${titleOf(series)}. Left and right move among commits, up and down among steps.`,
        width,
        height,
        parts: [
            axis('y', scale, [left, width], label),
            ...flagShapes(points, bottom),
            ...(choose ? commitLabels(points, width, bottom) : []),
            ...lineShapes(points, series.noise !== undefined),
            ...stepShapes(points, metric, choose ? width : 0),
        ],
        spots: points.map((point) => ({
            x: point.x,
            y: point.y,
            notable: point.step !== null,
            lines: () => describePoint(point, metric),
            choose: () => choose?.(point.commit),
        })),
        byColumn: true,
    });
}
