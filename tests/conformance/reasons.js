// Groups messages that differ only in names and numbers, so that the commonest causes show.

/**
 * Quoted text, ids and numbers give way to placeholders; digits within a word, as in f16, stay.
 * @param {string} message
 */
export function normalise(message) {
    return message
        .split('\n')[0]
        .replace(/(?<!\w)(['"`]).*?\1/g, "'…'")
        .replace(/%\w+/g, '%…')
        .replace(/(?<![\w.])(0x[\da-f]+|\d+(\.\d+)?(e[+-]?\d+)?)[iufh]?\b/gi, 'N');
}

/**
 * @typedef {{message: string, file: string}} Finding
 */

/**
 * Prints the `limit` largest groups with an example each, and counts the rest.
 * @param {string} title
 * @param {Finding[]} findings
 * @param {number} limit
 */
export function printReasons(title, findings, limit) {
    if (findings.length === 0) {
        return;
    }
    /** @type {Map<string, {count: number, example: Finding}>} */
    const groups = new Map();
    for (const finding of findings) {
        const reason = normalise(finding.message);
        const group = groups.get(reason) ?? { count: 0, example: finding };
        group.count++;
        groups.set(reason, group);
    }
    const commonest = [...groups.values()].sort((a, b) => b.count - a.count);
    console.log(`\n${title}: ${findings.length}`);
    for (const { count, example } of commonest.slice(0, limit)) {
        console.log(`${String(count).padStart(7)}  ${printable(example.message.split('\n')[0])}`);
        console.log(`         e.g. ${printable(example.file)}`);
    }
    const rest = commonest.slice(limit);
    if (rest.length > 0) {
        const count = rest.reduce((sum, group) => sum + group.count, 0);
        console.log(`${String(count).padStart(7)}  for ${rest.length} other reasons`);
    }
}

/**
 * Names come from the corpus, and must not drive the terminal.
 * @param {string} text
 */
function printable(text) {
    return text.replace(/\p{Cc}/gu, '?');
}
