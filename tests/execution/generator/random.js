// Seeded choices: one seed gives one program, on any machine.

export class Random {
    /** @param {number} seed */
    constructor(seed) {
        this.state = Math.imul(seed, 0x2c1b3c6d);
    }

    /** A Weyl sequence through an avalanche mix. */
    word() {
        this.state = (this.state + 0x9e3779b9) | 0;
        let x = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
        x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
        return (x ^ (x >>> 16)) >>> 0;
    }

    /**
     * @param {number} low
     * @param {number} high included
     */
    between(low, high) {
        return low + (this.word() % (high - low + 1));
    }

    /** @param {number} probability */
    chance(probability) {
        return this.word() < probability * 2 ** 32;
    }

    /**
     * @template T
     * @param {readonly T[]} items
     */
    pick(items) {
        return items[this.between(0, items.length - 1)];
    }

    /**
     * Favours the end of the list, so that neighbouring statements meet at the same things.
     * @template T
     * @param {readonly T[]} items
     */
    pickRecent(items) {
        return this.pick(this.chance(0.5) ? items.slice(-3) : items);
    }

    /**
     * @template T
     * @param {number} low
     * @param {number} high
     * @param {() => T} make
     */
    several(low, high, make) {
        return Array.from({ length: this.between(low, high) }, make);
    }

    /**
     * Calls one of the options, as often as its weight says. `false` rules one out.
     * @template T
     * @param {[number | false, () => T][]} options
     */
    choose(options) {
        const total = options.reduce((sum, [weight]) => sum + Number(weight), 0);
        let rest = this.between(1, total);
        return options[options.findIndex(([weight]) => (rest -= Number(weight)) <= 0)][1]();
    }
}
