// A table that sorts by any column, and shows a long list a part at a time.

import { element } from './dom.js';
import { figureCount } from './wording.js';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string} text
 * @property {(row: Row) => number} [value] for a column of numbers, which sort largest first
 * @property {(row: Row) => string} [kind] the cell's class
 */

const FIRST_LINES = 20;
const MORE_LINES = 200;
const NAME_ORDER = new Intl.Collator('en', { numeric: true });

/** @template Row */
export class SortedTable {
    /** @type {Row[]} */
    shown = [];
    /** @type {Row[]} */
    #rows = [];
    /** @type {Column<Row>[]} */
    #columns = [];
    #sortedBy = '';
    #descending = false;
    #limit = FIRST_LINES;
    #onChange;
    #headings = element('tr');
    #body = element('tbody');
    #status = element('span', { class: 'muted', role: 'status' });
    #more = element('button', { type: 'button' }, 'Show more');
    #table = element('table', {}, element('thead', {}, this.#headings), this.#body);
    node = element(
        'div',
        { id: 'table' },
        element('div', { class: 'scroll' }, this.#table),
        element('p', {}, this.#more, ' ', this.#status),
    );

    /** @param {() => void} [onChange] hears when `shown` has changed */
    constructor(onChange) {
        this.#onChange = onChange;
        this.#more.addEventListener('click', () => {
            this.#limit += MORE_LINES;
            this.#fill();
        });
    }

    /**
     * The rows keep their order until the reader chooses one, which then outlasts them.
     * @param {Column<Row>[]} columns
     * @param {Row[]} rows
     */
    show(columns, rows) {
        this.#columns = columns;
        this.#rows = rows;
        this.#limit = FIRST_LINES;
        this.#headings.replaceChildren(...columns.map((column) => this.#heading(column)));
        this.#fill();
    }

    /** @param {Column<Row>} column */
    #heading({ title, value }) {
        const button = element('button', { type: 'button' }, title);
        button.addEventListener('click', () => {
            this.#descending = this.#sortedBy === title ? !this.#descending : Boolean(value);
            this.#sortedBy = title;
            this.#fill();
        });
        return element('th', { class: value ? 'number' : '' }, button);
    }

    #sorted() {
        const column = this.#columns.find(({ title }) => title === this.#sortedBy);
        if (!column) {
            return this.#rows;
        }
        const { text, value } = column;
        const sign = this.#descending ? -1 : 1;
        return [...this.#rows].sort(
            (a, b) =>
                sign * (value ? value(a) - value(b) || 0 : NAME_ORDER.compare(text(a), text(b))),
        );
    }

    /** @param {Row} row */
    #line(row) {
        const cells = this.#columns.map(({ text, value, kind }) =>
            element('td', { class: kind?.(row) ?? (value ? 'number' : '') }, text(row)),
        );
        return element('tr', {}, ...cells);
    }

    #fill() {
        const order = this.#descending ? 'descending' : 'ascending';
        this.#columns.forEach(({ title }, i) => {
            this.#headings.cells[i].ariaSort = title === this.#sortedBy ? order : null;
        });
        const shown = this.#sorted().slice(0, this.#limit);
        this.#body.replaceChildren(...shown.map((row) => this.#line(row)));
        this.#more.hidden = shown.length === this.#rows.length;
        this.#status.textContent = shown.length
            ? `Showing ${figureCount(shown.length)} of ${figureCount(this.#rows.length)}.`
            : 'Nothing matches.';
        this.shown = shown;
        this.#onChange?.();
    }
}

/**
 * Whether a name holds every word of a search, in any letter case.
 * @param {string} search
 */
export function matcher(search) {
    const words = search.toLowerCase().split(/\s+/);
    return (/** @type {string} */ name) => words.every((word) => name.toLowerCase().includes(word));
}
