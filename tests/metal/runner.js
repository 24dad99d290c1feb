// Runs kernels: one threadgroup each, with buffer i at [[buffer(i)]]. Many are compiled at once,
// each in a namespace, so that the library's functions are compiled once for all of them. There is
// no fast math or fused multiply-add, and textures, SIMD-group functions and ray queries cannot
// run.
//
// Latent faults are made to show: each invocation runs alone up to its next barrier, uninitialised
// memory is not zero, every other weak compare-and-exchange fails, and a guard page follows each
// buffer. A signed scalar that overflows, which Metal leaves undefined, ends the kernel with
// SIGILL.

import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

import { execute, inParallel } from '../checkers/program.js';
import { TIME_LIMIT_MS } from '../execution/swiftshader.js';
import { compile, describeRefusal, fromFile, HERE, openWorkshop } from './clang.js';
import { attributeOf, typeOf } from './entry_points.js';
import { prepare } from './prepare.js';
import { Breach, spell } from './tokens.js';

/**
 * @typedef {{path: string, buffers: {words: Uint32Array}[]}} Job
 * @typedef {import('../checkers/languages.js').Reply} Reply
 * @typedef {Job & {number: number, text: string, size: number[]}} Kernel
 */

/** The buffer at this index holds the others' sizes, in bytes. */
const SIZES_INDEX = 30;
/** The indices above these are left for what the translation adds. */
const MOST_BINDINGS = 16;
const BATCH = 40;

export const MSL_BINDINGS = Array.from({ length: MOST_BINDINGS }, (_, i) => `0.${i}=buffer:${i}`)
    .concat(`sizes=buffer:${SIZES_INDEX}`)
    .flatMap((binding) => ['--msl-bind', binding]);

/**
 * The value of each built-in argument, in the only threadgroup of a grid.
 * @param {number[]} size
 * @returns {Record<string, string>}
 */
function builtIns(size) {
    const [x, y, z] = [0, 1, 2].map((axis) => `__metal_local_id(${axis})`);
    return {
        thread_position_in_grid: `${x}, ${y}, ${z}`,
        thread_position_in_threadgroup: `${x}, ${y}, ${z}`,
        thread_index_in_threadgroup: `(${z} * ${size[1]} + ${y}) * ${size[0]} + ${x}`,
        threadgroup_position_in_grid: '0',
        threadgroups_per_grid: '1',
        threads_per_grid: `${size}`,
        threads_per_threadgroup: `${size}`,
        dispatch_threads_per_threadgroup: `${size}`,
    };
}

/**
 * @param {import('./declarations.js').Declaration} parameter
 * @param {number[]} size
 */
function argumentFor(parameter, size) {
    const { name, attributes } = parameter;
    const type = spell(parameter.type);
    const index = attributeOf(parameter, 'buffer')?.argument;
    if (index !== undefined) {
        const pointer = `(${type.replace(/&$/, '*')})__metal_buffer(${index})`;
        return type.endsWith('&') ? `*${pointer}` : pointer;
    }
    const value = builtIns(size)[attributes[0]?.name];
    if (value === undefined) {
        throw new Breach(name, `the runner has nothing to pass as '${name.text}'`);
    }
    return `__metal::__built_in<${typeOf(parameter)}>(::uint3(${value}))`;
}

/**
 * @param {Job} job
 * @param {number} number
 * @returns {Kernel}
 */
function readKernel(job, number) {
    const code = readFileSync(job.path, 'utf8');
    const { program, text } = prepare(code);
    const entry = program.functions.find(({ stage }) => stage?.text === 'kernel');
    const size = /^\/\/ Threads per threadgroup: (\d+), (\d+), (\d+)$/m
        .exec(code)
        ?.slice(1)
        .map(Number);
    if (entry === undefined || size === undefined) {
        throw new Breach(program.tokens[0], 'it needs a kernel and its threads per threadgroup');
    }
    const call = `${entry.name.text}(${entry.parameters.map((p) => argumentFor(p, size))});`;
    const whole = `${text}\nextern "C" void __run_${number}() { ${call} }`;
    return {
        ...job,
        number,
        size,
        text: `namespace __${number} {\n${fromFile(job.path, whole)}}\n`,
    };
}

/** @type {Promise<string> | undefined} */
let runtime;

function buildRuntime() {
    runtime ??= openWorkshop().then(async (folder) => {
        const program = join(folder, 'runtime');
        await execute('clang', ['-rdynamic', join(HERE, 'runtime.c'), '-o', program]);
        return program;
    });
    return runtime;
}

/**
 * @param {Kernel} kernel
 * @param {string} library
 */
async function launch({ number, size, buffers }, library) {
    const bound = Array.from({ length: SIZES_INDEX }, (_, i) => [...(buffers[i]?.words ?? [])]);
    bound.push(bound.map(({ length }) => 4 * length));
    const words = Uint32Array.from(bound.flatMap((buffer) => [buffer.length, ...buffer]));
    const options = { input: new Uint8Array(words.buffer), timeout: TIME_LIMIT_MS };
    const args = [library, `__run_${number}`, ...size.map(String)];
    const bytes = await execute(await buildRuntime(), args, options);
    const output = new Uint32Array(Uint8Array.from(bytes).buffer);
    let end = 0;
    return buffers.map((buffer) => output.slice(end, (end += buffer.words.length)));
}

let libraries = 0;

/**
 * @param {Kernel[]} kernels
 * @param {Reply[]} replies gets theirs, by their numbers
 */
async function runBatch(kernels, replies) {
    const library = join(await openWorkshop(), `${libraries++}.so`);
    const link = ['-shared', '-nostdlib++', '-Wl,-z,lazy', '-o', library];
    try {
        await compile(kernels.map(({ text }) => text).join(''), link);
    } catch (error) {
        if (kernels.length === 1) {
            replies[kernels[0].number] = { error: describeRefusal(error, kernels[0].path).report };
        } else {
            await runBatch(kernels.slice(0, kernels.length >> 1), replies);
            await runBatch(kernels.slice(kernels.length >> 1), replies);
        }
        return;
    }
    for (const kernel of kernels) {
        replies[kernel.number] = await launch(kernel, library).then(
            (outcome) => ({ outcome }),
            (error) => ({ error: error.message }),
        );
    }
    rmSync(library);
}

/**
 * @param {Job[]} jobs
 * @returns {Promise<Reply[]>} in their order
 */
export async function runMsl(jobs) {
    /** @type {Reply[]} */
    const replies = [];
    const count = Math.max(availableParallelism(), Math.ceil(jobs.length / BATCH));
    /** @type {Kernel[][]} */
    const batches = Array.from({ length: count }, () => []);
    for (const [number, job] of jobs.entries()) {
        try {
            batches[number % count].push(readKernel(job, number));
        } catch (error) {
            replies[number] = { error: describeRefusal(error, job.path).report };
        }
    }
    await buildRuntime();
    await inParallel(
        batches.filter(({ length }) => length > 0),
        (batch) => runBatch(batch, replies),
    );
    return replies;
}
