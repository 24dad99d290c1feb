// Counts what passed and failed, and describes the failures as they come.

/** Failures past this many are named, but not described. */
const MOST_DESCRIBED = 20;

export class Tally {
    passed = 0;
    failed = 0;
    skipped = 0;

    /**
     * @param {string} title
     * @param {string | null} fault
     */
    record(title, fault) {
        if (fault === null) {
            this.passed++;
        } else if (++this.failed <= MOST_DESCRIBED) {
            console.log(`FAILED ${title}\n${fault.replace(/^/gm, '    ')}`);
        } else {
            console.log(`FAILED ${title}`);
        }
    }

    /**
     * Records a test that passes unless it throws.
     * @param {string} title
     * @param {() => void | Promise<void>} test
     */
    async run(title, test) {
        try {
            await test();
            this.record(title, null);
        } catch (error) {
            this.record(title, String(error));
        }
    }

    /**
     * Prints the closing line, and says whether all is well.
     * @param {string} name
     */
    close(name) {
        console.log(
            `${name}: ${this.passed} passed, ${this.failed} failed, ${this.skipped} skipped`,
        );
        return this.failed === 0 && this.passed > 0;
    }
}
