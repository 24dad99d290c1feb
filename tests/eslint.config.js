import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    {
        languageOptions: { globals: { console: 'readonly', process: 'readonly' } },
        rules: {
            eqeqeq: 'error',
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
    { files: ['reports/**'], languageOptions: { globals: globals.browser } },
];
