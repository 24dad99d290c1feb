// Statements, and the trace through which any value shows in the program's result.

import { call, declare, expression } from './expressions.js';
import { blockLoop, conditionalExit, ifStatement, loopStatement, switchStatement } from './flow.js';
import { aliasOf, anyPointer, load, pointerTo, store, TRACE_WORDS, traceWord } from './memory.js';

/** @typedef {import('./body.js').Body} Body */
/** @typedef {import('./flow.js').Scope} Scope */
/** @typedef {import('./module.js').Value} Value */
/** @typedef {import('./module.js').Pointer} Pointer */

const MAX_NESTING = 4;

/**
 * One word that depends on all of a vector or matrix, or on two parts of an aggregate.
 * @param {Body} body
 * @param {Value} value
 * @returns {Value}
 */
function digest(body, value) {
    const { module, random } = body;
    const { uint, float } = module;
    const { kind, parts } = value.type;
    const weights = () => {
        const primes = parts.map((_, i) => module.constant(float, [1, 3, 7, 17][i]));
        return module.composite(module.like(value.type, float), primes);
    };
    if (kind === 'uint' || kind === 'int') {
        return value;
    } else if (kind === 'bool') {
        return body.op(uint, 'Select', value, module.constant(uint, 5), module.constant(uint, 2));
    } else if (kind === 'float') {
        return body.op(module.int, 'ConvertFToS', value);
    } else if (kind === 'matrix') {
        return digest(body, body.op(parts[0], 'MatrixTimesVector', value, weights()));
    } else if (kind === 'vector' && parts[0] === float) {
        return digest(body, body.op(float, 'Dot', value, weights()));
    }
    const all = [...parts.keys()];
    return (kind === 'vector' ? all : [random.pick(all), random.pick(all)])
        .map((i) => digest(body, body.extract(value, i)))
        .reduce((sum, word) => body.op(uint, 'ISub', word, sum));
}

/**
 * Mixes the value into a word of the trace, so that the order and number of visits show too.
 * @param {Body} body
 * @param {Value} value
 */
export function observe(body, value) {
    const word = digest(body, body.use(value));
    const pointer = traceWord(body, body.world.observations++ % TRACE_WORDS);
    const mixed = body.withConstant('IMul', load(body, pointer), 31);
    store(body, pointer, body.op(mixed.type, 'IAdd', mixed, word));
}

/**
 * @param {Body} body
 * @param {Pointer} pointer
 */
export function assign(body, pointer) {
    store(body, pointer, expression(body, pointer.target, body.random.between(0, 2)));
}

/** @param {Body} body */
function copyMemory(body) {
    const target = anyPointer(body, true);
    const source = pointerTo(body, (type) => type === target.target, false) ?? target;
    // The two may be one object, which OpCopyMemory does not promise to handle.
    if (source.storage === target.storage) {
        store(body, target, load(body, source));
    } else {
        body.emit(`OpCopyMemory ${target.id} ${source.id}`);
    }
}

/**
 * Loads for a single use, which comes after a statement that is likely to overwrite the memory.
 * @param {Body} body
 * @param {Scope} scope
 */
function loadEarly(body, scope) {
    const { random } = body;
    const pointer = body.keepPointer(anyPointer(body, true));
    const whole = load(body, pointer);
    const { kind, parts } = whole.type;
    const value = random.choose([
        [2, () => whole],
        [parts.length > 0 && 1, () => body.extract(whole, random.between(0, parts.length - 1))],
        [kind.endsWith('int') && 1, () => body.withConstant('IAdd', whole, 1)],
        [1, () => digest(body, whole)],
    ]);
    body.hold(value);
    const outer = body.atRisk;
    body.atRisk = pointer;
    // The use may come within the statement too: in a loop, only a back edge then leads to it.
    statement(body, scope);
    body.atRisk = outer;
    if (body.reachable && !body.spent.has(value) && random.chance(0.7)) {
        observe(body, value);
    }
}

/**
 * @param {Body} body
 * @param {Scope} scope
 */
export function statement(body, scope) {
    const { atRisk, random, world } = body;
    const waiting = body.usable((value) => body.held.has(value));
    const exits = [...scope.loop, ...scope.switch, ...scope.rejoin];
    const nests = !body.straight && body.hasRoom && scope.depth < MAX_NESTING;
    const computed = () => expression(body, world.commonType(), 2);
    random.choose([
        [6, () => assign(body, anyPointer(body, true))],
        [atRisk !== null && 20, () => assign(body, aliasOf(body, /** @type {Pointer} */ (atRisk)))],
        [2, () => observe(body, load(body, anyPointer(body, false)))],
        [1, () => copyMemory(body)],
        [2, () => void declare(body, world.commonType())],
        [atRisk === null ? 16 : 1, () => loadEarly(body, scope)],
        [2, () => body.hold(computed())],
        [2, () => observe(body, computed())],
        [waiting.length > 0 && scope.depth > 0 && 5, () => observe(body, random.pick(waiting))],
        [
            body.hasRoom && world.callees.length > 0 && (atRisk === null ? 2 : 8),
            () => callStatement(body),
        ],
        [!body.straight && exits.length > 0 && 2, () => conditionalExit(body, exits)],
        [nests && 6, () => ifStatement(body, scope)],
        [nests && 3, () => switchStatement(body, scope)],
        [nests && 5, () => loopStatement(body, scope)],
        [nests && 1, () => blockLoop(body)],
    ]);
}

/**
 * @param {Body} body
 * @param {import('./program.js').Callee} callee
 */
export function callStatement(body, callee = body.random.pick(body.world.callees)) {
    const result = call(body, callee);
    if (result.type.kind !== 'void') {
        body.hold(result);
    }
}

/**
 * Uses some of the values that wait for their one use, while they are still in reach.
 * @param {Body} body
 * @param {number} probability
 */
export function observeHeld(body, probability) {
    for (const value of body.usable((known) => body.held.has(known))) {
        if (body.reachable && body.random.chance(probability)) {
            observe(body, value);
        }
    }
}

/**
 * @param {Body} body
 * @param {Scope} scope
 */
export function statements(body, scope) {
    const count = body.hasRoom ? body.random.between(1, 4) : 1;
    for (let i = 0; i < count && body.reachable; i++) {
        statement(body, scope);
    }
    observeHeld(body, 0.2);
}
