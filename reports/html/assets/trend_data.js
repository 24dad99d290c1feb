// Reads what reports/html/trend_data.c writes. A series' strings have a cell for each commit, with
// commas between. In `values` and `totals`, an empty cell repeats the one before, a whole number is
// added to it, and "=" precedes a value in full. In `steps`, a cell is empty, or "BEFORE:AFTER", or
// "*" if those are the totals of the commit's base and of the commit.

/**
 * @typedef {object} Commit
 * @property {string} hash
 * @property {string} subject
 * @property {string} date
 * @property {number} [back] how many places before it its base is
 * @property {number} [unrecorded] commits between the two
 * @property {boolean} [side]
 * @property {{ kind: string, text: string }[]} marks
 */
/**
 * @typedef {object} Series
 * @property {string} collection
 * @property {string} target
 * @property {string} variant
 * @property {import('./wording.js').Metric} metric
 * @property {number | null} [noise] in percent: absent for a count, and null if it is not known
 * @property {string} values
 * @property {string} [totals] if they are not the values
 * @property {string} steps
 */
/** @typedef {{ commits: Commit[], series: Series[] }} TrendData with the last commit first */
/** @typedef {{ base: number, head: number }} Step */
/** @typedef {{ value: number, total: number, step: Step | null }} Point NaN where not measured */

/** @param {string} cells */
function unpackValues(cells) {
    let value = NaN;
    return cells
        .split(',')
        .map((cell) => (value = cell[0] === '=' ? Number(cell.slice(1)) : value + Number(cell)));
}

/**
 * @param {Series} series
 * @param {Commit[]} commits the earliest first
 * @returns {Point[]}
 */
export function pointsOf(series, commits) {
    const values = unpackValues(series.values);
    const totals = series.totals ? unpackValues(series.totals) : values;
    const steps = series.steps.split(',');
    return commits.map(({ back = 0 }, place) => {
        const cell = steps[place] ?? '';
        const total = totals[place] ?? NaN;
        const [base = NaN, head = NaN] =
            cell === '*' ? [totals[place - back], total] : cell.split(':').map(Number);
        return { value: values[place] ?? NaN, total, step: cell ? { base, head } : null };
    });
}

/** @param {Series} series */
export function hasSteps(series) {
    return series.steps !== '';
}

/** @param {Series} series */
export function targetOf(series) {
    return `${series.target} ${series.variant}`.trim() || 'all rows';
}

/** @param {Series} series */
export function titleOf(series) {
    const collection = series.collection && ` in ${series.collection}`;
    return `${series.target} ${series.variant}`.trim().concat(' ', series.metric.name, collection);
}
