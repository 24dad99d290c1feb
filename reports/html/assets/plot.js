// What charts share: scales, axes, marks, and a tooltip that follows the pointer or the arrow keys.

import { element, shape } from './dom.js';

/** @typedef {{ at: (value: number) => number, ticks: number[] }} Scale */
/** @typedef {[from: number, to: number]} Span */

/**
 * Covers the values with round ticks, about `count` of them, and no closer than `leastStep`.
 * @param {Span} values
 * @param {Span} pixels
 * @param {number} count
 * @returns {Scale}
 */
export function linearScale([least, most], [from, to], count, leastStep = 0) {
    const rough = Math.max((most - least || Math.abs(most) || 1) / count, leastStep);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const first = Math.floor(least / step);
    const steps = Math.max(Math.ceil(most / step) - first, 1);
    return {
        at: (value) => from + ((value / step - first) / steps) * (to - from),
        ticks: Array.from({ length: steps + 1 }, (_, i) => (first + i) * step),
    };
}

/**
 * Logarithmic if the values span two powers of ten, with zero set apart below the least other one.
 * @param {number[]} values
 * @param {Span} pixels
 * @param {number} count of ticks, at most
 * @returns {Scale & { logarithmic: boolean }}
 */
export function fittingScale(values, [from, to], count) {
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
    const leastPositive = values.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), Infinity);
    if (least < 0 || most < 101 * leastPositive || most <= 100) {
        const leastStep = values.every(Number.isInteger) ? 1 : 0;
        const scale = linearScale([Math.min(least, 0), most], [from, to], count, leastStep);
        return { ...scale, logarithmic: false };
    }
    const first = Math.floor(Math.log10(leastPositive));
    const last = Math.log10(most) + 0.1;
    const stride = Math.ceil((last - first) / count);
    const start = least === 0 ? first - 0.6 * stride : first;
    const length = Math.floor((last - first) / stride) + 1;
    const powers = Array.from({ length }, (_, i) => 10 ** (first + i * stride));
    return {
        at: (value) => from + ((value && Math.log10(value) - start) / (last - start)) * (to - from),
        ticks: least === 0 ? [0, ...powers] : powers,
        logarithmic: true,
    };
}

/**
 * Grid lines that run across `span`, each with its label at the span's start.
 * @param {'x' | 'y'} direction in which the scale runs
 * @param {Scale} scale
 * @param {Span} span
 * @param {(tick: number) => string} label
 */
export function axis(direction, scale, [from, to], label) {
    const parts = scale.ticks.flatMap((tick) => {
        const at = Math.round(scale.at(tick)) + 0.5;
        return direction === 'x'
            ? [
                  shape('line', { x1: at, x2: at, y1: from, y2: to }),
                  shape('text', { x: at, y: from + 16, 'text-anchor': 'middle' }, label(tick)),
              ]
            : [
                  shape('line', { x1: from, x2: to, y1: at, y2: at }),
                  shape('text', { x: from - 6, y: at + 4, 'text-anchor': 'end' }, label(tick)),
              ];
    });
    return shape('g', { class: 'axis' }, ...parts);
}

/**
 * Path data for a mark, whose shape tells the verdict without colour.
 * @param {string} verdict
 * @param {number} x
 * @param {number} y
 */
export function markPath(verdict, x, y) {
    const outline = {
        helped: 'm-3,0a3,3 0 1 0 6,0a3,3 0 1 0 -6,0',
        hurt: 'm0,-4.5l4,7.5h-8z',
    }[verdict];
    return `M${x.toFixed(1)},${y.toFixed(1)}${outline ?? 'm-1.5,-1.5h3v3h-3z'}`;
}

/**
 * A place in a chart that can be asked about. The first of its lines is their title.
 * @typedef {object} Spot
 * @property {number} x
 * @property {number} y
 * @property {() => string[]} lines
 * @property {() => void} [choose]
 * @property {boolean} [notable] if any spot is, the up and down keys stop only at such
 */

/**
 * @param {HTMLElement} tooltip
 * @param {Spot} spot
 * @param {number} width of the chart
 */
function placeTooltip(tooltip, spot, width) {
    tooltip.replaceChildren(...spot.lines().map((line) => element('div', {}, line)));
    tooltip.style.left = '0';
    const left = Math.min(spot.x - tooltip.offsetWidth / 2, width - tooltip.offsetWidth);
    const above = spot.y - tooltip.offsetHeight - 12;
    tooltip.style.left = `${Math.max(left, 0)}px`;
    tooltip.style.top = `${above < 0 ? spot.y + 14 : above}px`;
}

/**
 * A chart that describes the spot nearest to the pointer. With the focus, the arrow keys, Home, End
 * and the page keys move through the spots in their order, and Enter chooses one as a click does.
 * @param {object} chart
 * @param {string} chart.label
 * @param {number} chart.width
 * @param {number} chart.height
 * @param {SVGElement[]} chart.parts
 * @param {Spot[]} chart.spots
 * @param {boolean} [chart.byColumn] only the pointer's x counts
 * @param {boolean} [chart.byRow] only its y does
 */
export function plot({ label, width, height, parts, spots, byColumn = false, byRow = false }) {
    const cursor = shape('circle', { class: 'cursor', r: 7, visibility: 'hidden' });
    const picture = shape('svg', { width, height, 'aria-hidden': 'true' }, ...parts, cursor);
    const tooltip = element('div', { class: 'tooltip', role: 'status' });
    const attributes = { class: 'plot', tabindex: 0, role: 'application', 'aria-label': label };
    const frame = element('div', attributes, picture, tooltip);
    let current = -1;

    /** @param {number} index of a spot, or -1 */
    function show(index) {
        const spot = spots[(current = index)];
        cursor.setAttribute('visibility', spot ? 'visible' : 'hidden');
        tooltip.replaceChildren();
        if (spot) {
            cursor.setAttribute('transform', `translate(${spot.x} ${spot.y})`);
            placeTooltip(tooltip, spot, width);
        }
    }

    /** @param {MouseEvent} event */
    function point({ clientX, clientY }) {
        const { left, top } = picture.getBoundingClientRect();
        const distances = spots.map(({ x, y }) =>
            Math.hypot(byRow ? 0 : left + x - clientX, byColumn ? 0 : top + y - clientY),
        );
        show(distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)));
    }

    frame.addEventListener('pointermove', point);
    frame.addEventListener('click', (event) => {
        point(event);
        spots[current]?.choose?.();
    });
    frame.addEventListener('pointerleave', () => show(-1));
    frame.addEventListener('blur', () => show(-1));
    frame.addEventListener('keydown', (event) => {
        const page = Math.ceil(spots.length / 10);
        const notable = spots.flatMap((spot, index) => (spot.notable ? [index - current] : []));
        const move = {
            ArrowRight: 1,
            ArrowDown: notable.length ? (notable.find((away) => away > 0) ?? 0) : 1,
            ArrowLeft: -1,
            ArrowUp: notable.length ? (notable.filter((away) => away < 0).at(-1) ?? 0) : -1,
            PageDown: page,
            PageUp: -page,
            End: Infinity,
            Home: -Infinity,
        }[event.key];
        if (move !== undefined && !event.altKey) {
            event.preventDefault();
            show(Math.min(Math.max(current + move, 0), spots.length - 1));
        } else if (event.key === 'Escape') {
            show(-1);
        } else if (event.key === 'Enter') {
            spots[current]?.choose?.();
        }
    });
    return frame;
}

/**
 * A window may be narrower than a chart's margins. The chart is then cut off.
 * @param {HTMLElement} container
 */
export function plotWidth(container) {
    return Math.max(container.clientWidth, 240);
}

/**
 * Charts are drawn at their real size, so that their type is the page's. This calls `draw` whenever
 * the element's width has changed.
 * @param {HTMLElement} container
 * @param {() => void} draw
 */
export function onResize(container, draw) {
    let width = container.clientWidth;
    addEventListener('resize', () => {
        if (width !== container.clientWidth) {
            width = container.clientWidth;
            draw();
        }
    });
}
