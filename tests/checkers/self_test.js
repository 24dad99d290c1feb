// The other tests pass when the checkers find nothing. These show that they do find what is wrong.

import assert from 'node:assert/strict';

import { normalise } from '../conformance/reasons.js';
import { describeDifferences } from '../execution/buffers.js';
import { generate } from '../execution/generator/program.js';
import { Tally } from '../execution/suite.js';
import { selectSwiftShader } from '../execution/swiftshader.js';
import { WgslRunner } from '../execution/wgsl_runner.js';
import { openDawnChecker } from './dawn.js';
import { exitWith } from './program.js';

const BUFFERS = [{ uniform: false, words: Uint32Array.of(0, 0), meanings: ['float', 'uint'] }];

/** @param {string} body */
function wgsl(body) {
    return `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
            @compute @workgroup_size(1) fn main() { ${body} }`;
}

/**
 * What is wrong with a program that should leave the buffer as it is.
 * @param {string} body
 */
async function faultOf(body) {
    const reply = await new WgslRunner().run({ code: wgsl(body), buffers: BUFFERS });
    const unchanged = BUFFERS.map(({ words }) => words);
    return 'error' in reply ? reply.error : describeDifferences(BUFFERS, unchanged, reply.outcome);
}

const TESTS = {
    async 'Dawn refuses bad WGSL, and takes optional features'() {
        const check = await openDawnChecker();
        assert.match((await check(wgsl('words[0] = missing;')))?.reason ?? '', /'missing'/);
        assert.equal(await check(`enable f16, subgroups; ${wgsl('words[0] = u32(1h);')}`), null);
    },
    async 'a run shows a wrong word, and forgives only the sign of a float zero'() {
        assert.equal(await faultOf('words[0] = 0x80000000u;'), null);
        assert.match((await faultOf('words[0] = 1u;')) ?? '', /word 0/);
        assert.match((await faultOf('words[1] = 0x80000000u;')) ?? '', /word 1/);
    },
    async 'a program that does not compile is a fault, although it changes nothing'() {
        assert.match((await faultOf('words[0] = missing;')) ?? '', /'missing'/);
    },
    async 'reasons are grouped whatever their names and numbers, but not their types'() {
        assert.equal(normalise("'a' at %7 takes 12 bytes"), normalise("'b' at %x takes 4 bytes"));
        assert.notEqual(normalise('no i16'), normalise('no i64'));
    },
    async 'a seed gives one program, with phis in one form only'() {
        assert.deepEqual(generate(1), generate(1));
        assert.notEqual(generate(1).withPhis, generate(2).withPhis);
        assert.match(generate(1).withPhis, /OpPhi/);
        assert.doesNotMatch(generate(1).withoutPhis, /OpPhi/);
    },
};

await exitWith(async () => {
    selectSwiftShader();
    const tally = new Tally();
    for (const [title, test] of Object.entries(TESTS)) {
        tally.record(title, await test().then(() => null, String));
    }
    return tally.close('checkers');
});
