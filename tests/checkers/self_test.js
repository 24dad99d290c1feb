// The other tests pass when the checkers find nothing. These show that they do find what is wrong.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { meanRatio } from '../conformance/peers.js';
import { normalise } from '../conformance/reasons.js';
import { describeDifferences } from '../execution/buffers.js';
import { generate } from '../execution/generator/program.js';
import { selectSwiftShader } from '../execution/swiftshader.js';
import { khronos, validate } from './khronos.js';
import { selectLanguages } from './languages.js';
import { built, emptyFolder, execute, exitWith } from './program.js';
import { Tally } from './tally.js';

const BUFFERS = [{ uniform: false, words: Uint32Array.of(0, 0), meanings: ['float', 'uint'] }];
const FOLDER = emptyFolder(built('checkers'));

/**
 * For each language, a compute program around a body, with the buffer `words`.
 * @type {Record<string, (body: string) => string>}
 */
const PROGRAMS = {
    wgsl: (body) => `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
        @compute @workgroup_size(1) fn main() { ${body} }`,
    glsl: (body) => `#version 460
        layout(binding = 0) buffer Words { uint words[]; };
        void main() { ${body} }`,
    hlsl: (body) => `RWStructuredBuffer<uint> words : register(u0, space0);
        [numthreads(1, 1, 1)] void main() { ${body} }`,
    msl: (body) => `#include <metal_stdlib>
// Threads per threadgroup: 1, 1, 1
        kernel void main0(device uint *words [[buffer(0)]]) { ${body} }`,
};

let files = 0;

/**
 * @param {string} target
 * @param {string} code
 */
function save(target, code) {
    const path = join(FOLDER, `${files++}.${target}`);
    writeFileSync(path, code);
    return path;
}

/**
 * The checker's reason for refusing each program, or null.
 * @param {string} target
 * @param {string[]} programs
 */
async function reasonsOf(target, ...programs) {
    const [{ check }] = selectLanguages(target);
    const outputs = programs.map((code) => ({ path: save(target, code), stage: 'compute' }));
    return (await check(outputs)).map((refusal) => refusal?.reason ?? null);
}

/**
 * What is wrong with each program, which should leave the buffer as it is.
 * @param {string} target
 * @param {string[]} bodies
 */
async function faultsOf(target, ...bodies) {
    const [{ run }] = selectLanguages(target);
    const paths = bodies.map((body) => save(target, PROGRAMS[target](body)));
    const replies = await run(paths.map((path) => ({ path, module: '', buffers: BUFFERS })));
    const before = BUFFERS.map(({ words }) => words);
    return replies.map((reply) => {
        return 'error' in reply ? reply.error : describeDifferences(BUFFERS, before, reply.outcome);
    });
}

/** @type {Record<string, (target: string) => Promise<void>>} */
const LANGUAGE_TESTS = {
    async 'the checker refuses what is wrong, and only that'(target) {
        const bodies = ['words[0] = missing;', 'words[0] = 1u;'];
        const [bad, good] = await reasonsOf(target, ...bodies.map(PROGRAMS[target]));
        assert.match(bad ?? '', /'missing'/);
        assert.equal(good, null);
    },
    async 'a run shows a wrong word or an error, and forgives only the sign of a zero'(target) {
        const [zero, wrong, signed, error] = await faultsOf(
            target,
            ...['words[0] = 0x80000000u;', 'words[0] = 1u;'],
            ...['words[1] = 0x80000000u;', 'words[0] = missing;'],
        );
        assert.equal(zero, null);
        assert.match(wrong ?? '', /word 0/);
        assert.match(signed ?? '', /word 1/);
        assert.match(error ?? '', /'missing'/);
    },
};

const TESTS = {
    async 'Dawn takes optional features'() {
        const code = `enable f16, subgroups; ${PROGRAMS.wgsl('words[0] = u32(1h);')}`;
        assert.deepEqual(await reasonsOf('wgsl', code), [null]);
    },
    async 'HLSL keeps its registers as bindings, and has 16-bit types'() {
        const code = `RWStructuredBuffer<half> halves : register(u5, space2);
            [numthreads(1, 1, 1)] void main() { halves[0] = halves[1]; }`;
        const [{ check }] = selectLanguages('hlsl');
        const spirv = join(FOLDER, 'registers.spv');
        await check([{ path: save('hlsl', code), stage: 'compute', spirv }]);
        const text = String(await execute('spirv-dis', [], { input: readFileSync(spirv) }));
        assert.match(text, /DescriptorSet 2\n.*Binding 5\n[^]*OpTypeFloat 16/);
    },
    async 'what glslang cannot parse in HLSL is told from the stage and the text'() {
        const [{ beyondChecker }] = selectLanguages('hlsl');
        assert.equal(beyondChecker?.('miss', ''), 'ray tracing');
        assert.equal(beyondChecker?.('vertex', 'b.Load<half2>(4)'), 'templated loads');
        assert.equal(beyondChecker?.('vertex', 'b.Load(4) < a.Load(8)'), null);
    },
    async 'a tool that dies costs one request, and invalid SPIR-V is noticed'() {
        await assert.rejects(khronos('glsl', 'no stage', ''), /ended with 2/);
        const module = await khronos('assemble', 'spv1.3', 'OpCapability Shader');
        await assert.rejects(validate(module), /invalid/);
    },
    async 'reasons are grouped whatever their names and numbers, but not their types'() {
        assert.equal(normalise("'a' at %7 takes 12 bytes"), normalise("'b' at %x takes 4 bytes"));
        assert.notEqual(normalise('no i16'), normalise('no i64'));
        assert.notEqual(normalise('8-bit integers'), normalise('64-bit integers'));
    },
    async 'collections weigh the same against a peer, whatever their size'() {
        const { mean } = meanRatio([
            { collection: 'large', ours: 100, theirs: 3000 },
            { collection: 'large', ours: 400, theirs: 1000 },
            { collection: 'small', ours: 2, theirs: 1 },
        ]);
        assert.equal(mean.toFixed(6), '0.500000');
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
    for (const [title, test] of Object.entries(LANGUAGE_TESTS)) {
        for (const target of Object.keys(PROGRAMS)) {
            await tally.run(`${target}: ${title}`, () => test(target));
        }
    }
    for (const [title, test] of Object.entries(TESTS)) {
        await tally.run(title, test);
    }
    return tally.close('checkers');
});
