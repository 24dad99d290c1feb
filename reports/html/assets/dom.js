// Builds elements. Strings become text nodes, so nothing from a user's file is read as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        node.setAttribute(name, String(value));
    }
    node.append(...children);
    return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
    return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes = {}, ...children) {
    const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
    return filled(node, attributes, children);
}

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** What the page's writer gave to html_end. */
export function pageData() {
    return JSON.parse(byId('data').textContent ?? '');
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
    control.setAttribute('aria-label', label);
    return element('label', {}, element('span', {}, label), control);
}

/**
 * Gives a menu its choices. It keeps the one that it had if it can, and else takes `preferred`.
 * @param {HTMLSelectElement} menu
 * @param {string[]} choices
 * @param {string} [preferred]
 */
export function offer(menu, choices, preferred) {
    const chosen = choices.includes(menu.value) ? menu.value : preferred;
    menu.replaceChildren(...choices.map((choice) => new Option(choice, choice)));
    menu.selectedIndex = Math.max(choices.indexOf(chosen ?? ''), 0);
}
