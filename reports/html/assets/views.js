// The menus that choose a view: one target's rows, in one metric.

import { byId, element, labelled, offer } from './dom.js';
import { figureCount } from './wording.js';

/** The tables above the charts can be long, so links lead past them. */
function listSections() {
    const links = [...document.querySelectorAll('section > h2')].map((title) =>
        element('a', { href: `#${title.parentElement?.id}` }, title.textContent ?? ''),
    );
    document.querySelector('section:has(> h2)')?.before(element('nav', {}, ...links));
}

/**
 * Fills the page's section of views, and calls `show` with each that is chosen.
 * @template {{ target: string, metric: import('./wording.js').Metric }} View
 * @param {{ views: View[], viewsLeftOut: number }} data
 * @param {View} first
 * @param {HTMLElement[]} parts to go below the menus
 * @param {(view: View) => void} show
 */
export function startViews({ views, viewsLeftOut }, first, parts, show) {
    const targets = element('select');
    const metrics = element('select');
    const section = byId('views');
    section.append(
        element(
            'div',
            { class: 'controls' },
            labelled('Target', targets),
            labelled('Metric', metrics),
        ),
        leftOut(
            viewsLeftOut,
            `${figureCount(viewsLeftOut)} more charts of a target and metric; --format json has their totals`,
        ),
        ...parts,
    );
    section.hidden = false;
    listSections();

    function choose() {
        const own = views.filter(({ target }) => target === targets.value);
        offer(
            metrics,
            own.map(({ metric }) => metric.name),
            first.metric.name,
        );
        show(own[metrics.selectedIndex]);
    }

    offer(targets, [...new Set(views.map(({ target }) => target))], first.target);
    targets.addEventListener('change', choose);
    metrics.addEventListener('change', choose);
    choose();
}

/**
 * Says what the page had no room for, if anything.
 * @param {number} count
 * @param {string} what
 */
export function leftOut(count, what) {
    return count ? element('p', { class: 'note' }, `The page leaves out ${what}.`) : '';
}

/**
 * @param {string} title
 * @param {(Node | string)[]} caption
 */
export function captioned(title, ...caption) {
    return element('figcaption', {}, element('strong', {}, title), ...caption);
}
