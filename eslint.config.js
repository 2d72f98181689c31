import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { oldestBrowsers } from './scripts/lint/oldest-browsers.js';

// The compiler refuses most of these too, but its advice is to change tsconfig.json.
const NODE_ONLY = ['process', 'Buffer', 'setImmediate'];
const BROWSER_ONLY = ['document', 'window', 'location', 'localStorage'];
const forbidGlobals = (message, ...names) => ({
  'no-restricted-globals': ['error', ...names.map((name) => ({ name, message }))],
});

export default defineConfig(
  { ignores: ['dist', 'dist-dev', '**/node_modules'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['{shared,server,runner,client,cli}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // `return refuse()` is how this code leaves a function early.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['{client,shared}/**/*.{ts,tsx}'],
    plugins: { mazecast: { rules: { 'oldest-browsers': oldestBrowsers } } },
    rules: { 'mazecast/oldest-browsers': 'error' },
  },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['shared/**'],
    rules: {
      ...forbidGlobals(
        'shared/ is pure, and runs anywhere.',
        ...NODE_ONLY,
        ...BROWSER_ONLY,
        'Date',
        'performance',
        'crypto',
        'fetch',
        'setTimeout',
      ),
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Draw from the dice.' },
      ],
    },
  },
  {
    files: ['{server,runner,cli}/**'],
    rules: forbidGlobals('This code runs in Node.', ...BROWSER_ONLY),
  },
  { files: ['client/page/**'], rules: forbidGlobals('This code runs in a browser.', ...NODE_ONLY) },
  {
    files: ['client/sdk/**'],
    rules: forbidGlobals('The client runs in Node and in browsers.', ...NODE_ONLY, ...BROWSER_ONLY),
  },
);
