// A function being written: its blocks, the joins between them, and what may be used at this point.
//
// `known` holds exactly the values and pointers that dominate the current point, whatever their
// scope. That is how values come to outlive their loop or branch.

/** @typedef {import('./module.js').Type} Type */
/** @typedef {import('./module.js').Value} Value */
/** @typedef {import('./module.js').Pointer} Pointer */
/** @typedef {import('./module.js').Line} Line */

/**
 * @typedef {{values: Value[], pointers: Pointer[]}} Known
 *
 * A block that several edges may reach, each with a value for every phi. Printed without phis,
 * each edge stores to the phi's variable, and the block loads it.
 * @typedef {object} Join
 * @property {string} label
 * @property {(Value & {variable: string})[]} phis
 * @property {{from: string, values: Value[], known: Known}[]} edges
 */

export class Body {
    /** @type {Line[]} */ variables = [];
    /** @type {Line[]} */ lines = [];
    /** Values meant for a single, late use. @type {Set<Value>} */ held = new Set();
    /** Held values that have had it. @type {Set<Value>} */ spent = new Set();
    /** Instructions so far, those of called functions included. */ size = 0;
    /** While set, the current block must not end. */ straight = false;
    /** False once the current block has ended, or if nothing leads to it. */ reachable = true;
    hasReturned = false;
    /** Loaded from, and wanting a store before the value is used. @type {Pointer | null} */
    atRisk = null;

    /**
     * @param {import('./program.js').World} world
     * @param {Type} result
     * @param {number} budget the size at which nothing more is begun
     */
    constructor(world, result, budget) {
        this.world = world;
        this.module = world.module;
        this.random = world.module.random;
        this.result = result;
        this.budget = budget;
        this.entry = this.module.newId('entry');
        this.label = this.entry;
        /** @type {Known} */
        this.known = { values: world.specConstants, pointers: world.globals };
    }

    get hasRoom() {
        return this.size < this.budget;
    }

    /** @param {string} line */
    emit(line) {
        this.lines.push(line);
        this.size++;
    }

    /**
     * @param {Type} type
     * @param {string} name the opcode, without "Op"
     * @param {({id: string} | string | number)[]} operands
     * @returns {Value}
     */
    op(type, name, ...operands) {
        const id = this.module.newId('v');
        const words = operands.map((operand) =>
            typeof operand === 'object' ? operand.id : operand,
        );
        this.emit(`${id} = Op${name} ${type.id} ${words.join(' ')}`);
        return { id, type };
    }

    /**
     * An instruction of GLSL.std.450.
     * @param {Type} type
     * @param {string} name
     * @param {{id: string}[]} operands
     */
    extended(type, name, ...operands) {
        return this.op(type, 'ExtInst', '%glsl', name, ...operands);
    }

    /**
     * @param {string} name
     * @param {Value} value
     * @param {number} number the second operand, of the same type
     */
    withConstant(name, value, number) {
        return this.op(value.type, name, value, this.module.constant(value.type, number));
    }

    /**
     * @param {Value} composite
     * @param {number} index
     */
    extract(composite, index) {
        return this.op(composite.type.parts[index], 'CompositeExtract', composite, index);
    }

    /**
     * @param {Type} target
     * @param {Value} [initial]
     * @returns {Pointer}
     */
    variable(target, initial) {
        const id = this.module.newNamedId('local');
        const type = this.module.pointerType('Function', target);
        this.variables.push(`${id} = OpVariable ${type} Function ${initial?.id ?? ''}`);
        return { id, target, storage: 'Function', root: null };
    }

    /** @param {Value} value */
    keep(value) {
        this.known = { ...this.known, values: [...this.known.values, value] };
        return value;
    }

    /** @param {Value} value */
    hold(value) {
        this.held.add(this.keep(value));
    }

    /** @param {Pointer} pointer */
    keepPointer(pointer) {
        this.known = { ...this.known, pointers: [...this.known.pointers, pointer] };
        return pointer;
    }

    /** @param {(value: Value) => boolean} wanted */
    usable(wanted) {
        return this.known.values.filter((value) => !this.spent.has(value) && wanted(value));
    }

    /** @param {Value} value */
    use(value) {
        if (this.held.has(value)) {
            this.spent.add(value);
        }
        return value;
    }

    /**
     * @template T
     * @param {() => T} write must add no block
     */
    inOneBlock(write) {
        const before = this.straight;
        this.straight = true;
        const result = write();
        this.straight = before;
        return result;
    }

    /**
     * @param {string} prefix
     * @param {Type[]} types of its phis
     * @returns {Join}
     */
    newJoin(prefix, types = []) {
        const phis = types.map((type) => {
            const variable = this.module.newId('slot');
            const pointer = this.module.pointerType('Function', type);
            this.variables.push((asPhi) =>
                asPhi ? '' : `${variable} = OpVariable ${pointer} Function`,
            );
            return { id: this.module.newId('phi'), type, variable };
        });
        return { label: this.module.newId(prefix), phis, edges: [] };
    }

    /**
     * Notes that the current block will end with a branch to `join`.
     * @param {Join} join
     * @param {Value[]} values
     */
    addEdge(join, values) {
        join.edges.push({ from: this.label, values, known: this.known });
        join.phis.forEach(({ variable }, i) => {
            this.lines.push((asPhi) => (asPhi ? '' : `OpStore ${variable} ${values[i].id}`));
        });
    }

    /** @param {string[]} lines the terminator, after its merge instruction if it has one */
    endBlock(...lines) {
        this.lines.push(...lines);
        this.reachable = false;
    }

    /**
     * Begins the block. Only a back edge may be added to it later.
     * @param {Join} join
     */
    enter(join) {
        this.label = join.label;
        this.lines.push(`${join.label} = OpLabel`);
        this.reachable = join.edges.length > 0;
        const incoming = join.edges.map((edge) => edge.known);
        if (!this.reachable) {
            return;
        }
        this.known = {
            values: common(incoming.map((known) => known.values)),
            pointers: common(incoming.map((known) => known.pointers)),
        };
        join.phis.forEach((phi, i) => {
            this.lines.push((asPhi) => {
                const pairs = join.edges.map((edge) => `${edge.values[i].id} ${edge.from}`);
                return asPhi
                    ? `${phi.id} = OpPhi ${phi.type.id} ${pairs.join(' ')}`
                    : `${phi.id} = OpLoad ${phi.type.id} ${phi.variable}`;
            });
            this.module.maybeName(phi.id);
            this.keep(phi);
        });
    }
}

/**
 * @template T
 * @param {T[][]} lists
 */
function common(lists) {
    return lists[0].filter((item) => lists.every((list) => list.includes(item)));
}
