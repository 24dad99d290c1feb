// How figures read: as reports/render/wording.c words them, which a test holds this file to.

/** @typedef {'count' | 'bytes' | 'nanoseconds' | 'percent'} Unit */
/** @typedef {{ name: string, unit: Unit, moreIsBetter: boolean }} Metric */

/**
 * As printf, which rounds an exact tie to even where toFixed rounds it up.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
    const scale = 10 ** decimals;
    const isTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
    return (isTie ? (2 * Math.round((value * scale) / 2)) / scale : value).toFixed(decimals);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
function withThousands(value, decimals) {
    return fixed(value, decimals).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** @param {number} count */
export function figureCount(count) {
    return withThousands(count, 0);
}

/** @param {number} count */
export function figureRows(count) {
    return `${figureCount(count)} row${count === 1 ? '' : 's'}`;
}

/** @param {number} nanoseconds */
function figureTime(nanoseconds) {
    const size = Math.abs(nanoseconds);
    if (size >= 1e9) {
        return `${withThousands(nanoseconds / 1e9, 2)} s`;
    }
    return size >= 1e6 ? `${fixed(nanoseconds / 1e6, 2)} ms` : `${figureCount(nanoseconds)} ns`;
}

/**
 * @param {number | null} value
 * @param {Unit} unit
 */
export function figureValue(value, unit) {
    if (value === null) {
        return '-';
    }
    if (unit === 'percent') {
        return `${fixed(value, 2)}%`;
    }
    if (unit === 'nanoseconds') {
        return figureTime(value);
    }
    if (Number.isInteger(value)) {
        return figureCount(value);
    }
    return Math.abs(value) < 1 ? String(Number(value.toPrecision(3))) : withThousands(value, 2);
}

/**
 * In percent or, for a percentage, in points. From zero it is infinite.
 * @param {number} base
 * @param {number} head
 * @param {Unit} unit
 */
export function changeOf(base, head, unit) {
    return unit === 'percent' || head === base
        ? head - base
        : (100 * (head - base)) / Math.abs(base);
}

/** @param {Unit} unit */
export function changeSuffix(unit) {
    return unit === 'percent' ? ' pt' : '%';
}

/**
 * No change ever reads as zero; none at all is empty.
 * @param {number} base
 * @param {number} head
 * @param {Unit} unit
 */
export function figureChange(base, head, unit) {
    const change = changeOf(base, head, unit);
    const size = Math.abs(change);
    const digits = size === Infinity ? 'inf' : size < 0.005 ? '<0.01' : withThousands(size, 2);
    return size ? `${change > 0 ? '+' : '-'}${digits}${changeSuffix(unit)}` : '';
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });

/**
 * A round number, short enough for an axis.
 * @param {number} value
 * @param {Unit} unit
 */
export function figureTick(value, unit) {
    if (unit !== 'nanoseconds' || value === 0) {
        return COMPACT.format(value + 0) + (unit === 'percent' ? '%' : '');
    }
    const thousands = Math.max(Math.min(Math.floor(Math.log10(Math.abs(value)) / 3), 3), 0);
    return `${COMPACT.format(value / 1000 ** thousands)} ${['ns', 'µs', 'ms', 's'][thousands]}`;
}

/**
 * The word for a move, which is also the class that colours it.
 * @param {number} move head less base
 * @param {Metric} metric
 */
export function verdictOf(move, metric) {
    if (move === 0) {
        return 'unchanged';
    }
    return move > 0 === metric.moreIsBetter ? 'helped' : 'hurt';
}
