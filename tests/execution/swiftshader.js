// SwiftShader, a Vulkan driver for the CPU. It runs the original SPIR-V, and WGSL through Dawn.

import { existsSync, readFileSync } from 'node:fs';

import { execute } from '../checkers/program.js';

/** @typedef {import('./buffers.js').Buffer} Buffer */
/** @typedef {import('./buffers.js').Outcome} Outcome */

/** Far longer than any test program takes; a translation that loops for ever is ended then. */
export const TIME_LIMIT_MS = 20_000;

/** Where Debian's package puts it, and where scripts/test does on other systems. */
const DRIVERS = ['/usr/lib/chromium', '/usr/local/lib/swiftshader'].map((folder) => {
    return `${folder}/vk_swiftshader_icd.json`;
});

/** Makes it the only Vulkan driver of the programs that are started from now on. */
export function selectSwiftShader() {
    const driver = process.env.SWIFTSHADER_ICD ?? DRIVERS.find((path) => existsSync(path));
    if (driver === undefined || !existsSync(driver)) {
        throw new Error(
            'SwiftShader is missing: run scripts/test, or name its vk_swiftshader_icd.json in ' +
                'SWIFTSHADER_ICD',
        );
    }
    process.env.VK_ICD_FILENAMES = process.env.VK_DRIVER_FILES = driver;
    // Without this folder, the driver complains on every start that it cannot look for Wayland.
    process.env.XDG_RUNTIME_DIR ??= '/nonexistent';
}

/**
 * Runs each module on a fresh copy of the buffers, through run_spirv.c.
 * @param {string[]} modules paths of binaries
 * @param {Buffer[]} buffers
 * @returns {Promise<Outcome[]>}
 */
export async function runSpirv(modules, buffers) {
    const bufferList = buffers.flatMap(({ uniform, words }) => [+uniform, words.length, ...words]);
    const jobs = modules.flatMap((path) => {
        const code = toWords(readFileSync(path));
        return [code.length, ...code, buffers.length, ...bufferList];
    });
    const input = new Uint8Array(Uint32Array.from(jobs).buffer);
    const runner = process.env.RUN_SPIRV ?? 'build/run-spirv';
    const output = toWords(await execute(runner, [], { input, timeout: TIME_LIMIT_MS }));
    let end = 0;
    return modules.map(() => buffers.map(({ words }) => output.slice(end, (end += words.length))));
}

/** @param {Uint8Array} bytes */
function toWords(bytes) {
    return new Uint32Array(Uint8Array.from(bytes).buffer);
}
