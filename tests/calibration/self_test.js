// The statistics against values worked out on paper, and the reading of a reference.

import assert from 'node:assert/strict';

import { exitWith } from '../checkers/program.js';
import { Tally } from '../checkers/tally.js';
import { parseReference } from './reference.js';
import { agreement, median, ranks, ratio, shareWithin, spearman, ssaShares } from './statistics.js';

const HEADER = 'module,entry,stage,simd,instructions,sends';

/** @type {(ours: number[], theirs: number[]) => import('./statistics.js').Pair[]} */
const paired = (ours, theirs) => ours.map((value, i) => ({ ours: value, theirs: theirs[i] }));

/** @param {string} text */
const read = (text) => [...parseReference(text, ['instructions'], ['sends', 'loops']).values()];

/** @type {Record<string, () => void>} */
const TESTS = {
    'ties share their ranks'() {
        assert.deepEqual(ranks([10, 9, 10, 100, 10, 9]), [4, 1.5, 4, 6, 4, 1.5]);
    },
    "Spearman's coefficient sees only order, and is right with ties"() {
        assert.equal(spearman(paired([1, 2, 3], [5, 60, 700])), 1);
        assert.equal(spearman(paired([1, 2, 3], [9, 8, 1])), -1);
        // The centred ranks are -1 -1 1 1 and -1.5 0 0 1.5. The short formula would give 0.75.
        assert.equal(spearman(paired([1, 1, 2, 2], [1, 2, 2, 3])), 3 / Math.sqrt(4 * 4.5));
        assert.equal(spearman(paired([4, 4], [1, 2])), NaN);
    },
    'medians, ratios and shares'() {
        assert.deepEqual([[100, 9, 10], [1, 8, 2, 4], []].map(median), [10, 3, NaN]);
        assert.deepEqual(paired([0, 3, 1], [0, 2, 0]).map(ratio), [1, 1.5, Infinity]);
        assert.equal(
            shareWithin(paired([75, 125, 74, 126, 0], [100, 100, 100, 100, 0]), 0.25),
            0.6,
        );
        assert.deepEqual(agreement(paired([5, 1, 1, 0, 0, 0], [2, 0, 0, 7, 7, 7])), [1, 2, 3, 0]);
        const shaders = [1, 4, 4].map((all) => ({ ssa: 1, all }));
        assert.deepEqual(ssaShares(shaders), [0.25, 0.5, 1 / 3]);
    },
    'a file that a spreadsheet saved reads as the clean one'() {
        const clean = read(`${HEADER}\n"a,b.spv",main,vertex,8,20,\n`);
        const counts = { instructions: 20 };
        assert.deepEqual(clean, [
            { module: 'a,b.spv', entry: 'main', stage: 'vertex', simd: 8, counts },
        ]);
        const header = 'SIMD;Module;Entry;Stage;Sends;Instructions';
        const saved = `Results;;;;;\r\n\r\n${header}\r\n;;;;;\r\n8;a,b.spv;main;Vertex;; 20\r\n`;
        assert.deepEqual(read(saved), clean);
        assert.deepEqual(read(saved.replaceAll(';', '\t')), clean);
    },
    'a bad file is refused with the cause'() {
        const row = 'a.spv,main,vertex,8,20,2';
        assert.throws(() => read(''), /no header names/);
        assert.throws(() => read(HEADER), /no rows/);
        assert.throws(() => read('module,entry,stage,simd\n'), /no column instructions/);
        assert.throws(() => read(`${HEADER},sends\n`), /two columns are sends/);
        assert.throws(() => read(`Title\n${HEADER}\n${row},1`), /line 3: 7 cells/);
        assert.throws(() => read(`${HEADER}\n${row}.5`), /line 2: sends is "2.5", not a whole/);
        assert.throws(() => read(`${HEADER}\n${row}\n\n${row}`), /line 4: a second row/);
    },
};

await exitWith(async () => {
    const tally = new Tally();
    for (const [title, test] of Object.entries(TESTS)) {
        await tally.run(title, test);
    }
    return tally.close('calibration');
});
