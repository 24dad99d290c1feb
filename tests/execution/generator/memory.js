// Pointers, loads, stores and atomics. Pointers are kept and reused, and indices are computed, so
// that accesses alias often and in ways that show only at run time.

import { expression } from './expressions.js';
import { holds } from './module.js';

/** @typedef {import('./body.js').Body} Body */
/** @typedef {import('./module.js').Type} Type */
/** @typedef {import('./module.js').Value} Value */
/** @typedef {import('./module.js').Pointer} Pointer */

export const TRACE_WORDS = 16;
const SCOPE_DEVICE = 1;
export const SCOPE_WORKGROUP = 2;

const ATOMICS = ['Exchange', 'IAdd', 'ISub', 'SMin', 'UMin', 'SMax', 'UMax', 'And', 'Or', 'Xor'];

/**
 * A computed index under `length`, of either signedness.
 * @param {Body} body
 * @param {number} length
 */
export function computedIndex(body, length) {
    const { module, random } = body;
    const index = body.withConstant('UMod', expression(body, module.uint, 0), length);
    return random.chance(0.3) ? body.op(module.int, 'Bitcast', index) : index;
}

/**
 * @param {Body} body
 * @param {Pointer} base
 * @param {Type} target
 * @param {Value[]} indices
 * @returns {Pointer}
 */
function chain(body, base, target, indices) {
    const { storage } = base;
    const id = body.module.newId('p');
    const operands = [base, ...indices].map((operand) => operand.id).join(' ');
    body.emit(`${id} = OpAccessChain ${body.module.pointerType(storage, target)} ${operands}`);
    return { id, target, storage, root: base.root ?? base };
}

/**
 * Walks from `root` to a part that is wanted, in one access chain or several.
 * @param {Body} body
 * @param {Pointer} root must hold such a part
 * @param {(type: Type) => boolean} wanted
 * @param {(type: Type) => boolean} leads whether a part holds one
 */
function descend(body, root, wanted, leads) {
    const { module, random } = body;
    let pointer = root;
    let type = root.target;
    /** @type {Value[]} */
    let indices = [];
    while (!wanted(type) || (type.parts.some(leads) && random.chance(0.6))) {
        const index = random.pick([...type.parts.keys()].filter((i) => leads(type.parts[i])));
        const computed = type.kind !== 'struct' && body.hasRoom && random.chance(0.35);
        indices.push(
            computed
                ? computedIndex(body, type.parts.length)
                : module.constant(random.pick([module.uint, module.int]), index),
        );
        type = type.parts[index];
        if (!body.world.blocks.includes(type) && random.chance(0.25)) {
            pointer = body.keepPointer(chain(body, pointer, type, indices));
            indices = [];
        }
    }
    return indices.length > 0 ? chain(body, pointer, type, indices) : pointer;
}

/**
 * @param {Body} body
 * @param {(type: Type) => boolean} accepts
 * @param {boolean} writable
 * @returns {Pointer | null} null if nothing in reach has such a type
 */
export function pointerTo(body, accepts, writable) {
    /** @param {Type} type */
    const wanted = (type) => accepts(type) && !body.world.blocks.includes(type);
    /** @param {Type} type */
    const leads = (type) => holds(type, wanted);
    const roots = body.known.pointers.filter((pointer) => {
        return leads(pointer.target) && !(writable && pointer.storage === 'Uniform');
    });
    return roots.length > 0 ? descend(body, body.random.pickRecent(roots), wanted, leads) : null;
}

/**
 * @param {Body} body
 * @param {boolean} writable
 */
export function anyPointer(body, writable) {
    return /** @type {Pointer} */ (pointerTo(body, () => true, writable));
}

/**
 * The same pointer, or one that may overlap it: a part, an enclosing whole, or a second path.
 * @param {Body} body
 * @param {Pointer} pointer
 */
export function aliasOf(body, pointer) {
    const { random, world } = body;
    const root = pointer.root ?? pointer;
    /** @param {Type} type */
    const same = (type) => type === pointer.target;
    /** @param {Type} type */
    const leads = (type) => holds(type, same);
    /** @param {Type} type */
    const encloses = (type) => leads(type) && !world.blocks.includes(type);
    const any = () => true;
    return random.choose([
        [2, () => descend(body, pointer, any, any)],
        [2, () => descend(body, root, same, leads)],
        [1, () => descend(body, root, encloses, leads)],
    ]);
}

/**
 * @param {Body} body
 * @param {Pointer} pointer
 */
export function load(body, pointer) {
    return body.op(pointer.target, 'Load', pointer);
}

/**
 * @param {Body} body
 * @param {Pointer} pointer
 * @param {Value} value
 */
export function store(body, pointer, value) {
    body.emit(`OpStore ${pointer.id} ${value.id}`);
}

/**
 * A NaN for a float, or a zero for a uint. They come from a buffer, so no compiler can fold them.
 * @param {Body} body
 * @param {Type} type
 */
export function loadOpaque(body, type) {
    const { module, world } = body;
    const member = module.constant(module.uint, world.opaque.target.parts.indexOf(type));
    return load(body, chain(body, world.opaque, type, [member]));
}

/**
 * @param {Body} body
 * @param {number} word
 */
export function traceWord(body, word) {
    const { module, world } = body;
    const indices = [0, word].map((index) => module.constant(module.uint, index));
    return chain(body, world.trace, module.uint, indices);
}

/**
 * An atomic operation on a word that plain loads, stores and whole copies may also touch.
 * @param {Body} body
 * @param {Type} type an integer scalar
 * @returns {Value}
 */
export function atomic(body, type) {
    const { module, random, world } = body;
    /** @type {(part: Type) => boolean} */
    const leads = (part) => part === type || (part.kind !== 'vector' && part.parts.some(leads));
    const roots = world.globals.filter(({ storage, target }) => {
        return ['StorageBuffer', 'Workgroup'].includes(storage) && leads(target);
    });
    const pointer = descend(body, random.pick(roots), (part) => part === type, leads);
    const scope = pointer.storage === 'Workgroup' ? SCOPE_WORKGROUP : SCOPE_DEVICE;
    const relaxed = module.constant(module.uint, 0);
    const place = [pointer, module.constant(module.uint, scope), relaxed];
    const operand = () => expression(body, type, 0);
    const comparand = () => (random.chance(0.5) ? load(body, pointer) : operand());
    return random.choose([
        [6, () => body.op(type, `Atomic${random.pick(ATOMICS)}`, ...place, operand())],
        [
            2,
            () =>
                body.op(
                    type,
                    `Atomic${random.pick(['Load', 'IIncrement', 'IDecrement'])}`,
                    ...place,
                ),
        ],
        [
            1,
            () => body.op(type, 'AtomicCompareExchange', ...place, relaxed, operand(), comparand()),
        ],
    ]);
}
