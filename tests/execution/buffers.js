// The buffers that a compute program works on, and how two outcomes are compared.

/**
 * @typedef {object} Buffer bound in set 0, at its index in the program's list
 * @property {boolean} uniform
 * @property {Uint32Array} words before the run
 * @property {string[]} meanings what each word holds, where known; a float's starts with "float"
 *
 * @typedef {Uint32Array[]} Outcome the words of every buffer after a run
 */

const NEGATIVE_ZERO = 0x80000000;
const MOST_DIFFERENCES = 4;

/**
 * Words must match bit for bit, but for the sign of a float zero, which no language keeps.
 * @param {Buffer[]} buffers
 * @param {Outcome} expected
 * @param {Outcome} actual
 * @returns {string | null} null if they agree
 */
export function describeDifferences(buffers, expected, actual) {
    const differences = buffers.flatMap(({ meanings }, binding) => {
        return [...expected[binding]].flatMap((wanted, i) => {
            const found = actual[binding][i];
            const isFloat = meanings[i]?.startsWith('float');
            if (found === wanted || (isFloat && (found | wanted) >>> 0 === NEGATIVE_ZERO)) {
                return [];
            }
            const pair = Uint32Array.of(found, wanted);
            const [is, not] = isFloat ? new Float32Array(pair.buffer) : pair;
            const meaning = meanings[i] === undefined ? '' : ` (${meanings[i]})`;
            return [`binding ${binding}, word ${i}${meaning} is ${is}, not ${not}`];
        });
    });
    const more = differences.splice(MOST_DIFFERENCES).length;
    return differences.concat(more > 0 ? [`and ${more} more`] : []).join('\n') || null;
}
