import {builtinModules} from 'node:module';
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Top row first. A folder imports only from rows below its own; docs/architecture.md says why. */
const LAYERS = [
  ['commands', 'web'],
  ['workflows'],
  ['pipeline'],
  ['report', 'export', 'registry'],
  ['identify', 'validate', 'simulate'],
  ['estimator', 'replay', 'recording', 'pace'],
  ['plants'],
  ['sensors', 'logs', 'documents'],
  ['node'],
  ['host', 'model', 'solver'],
  ['signal', 'text'],
  ['domain'],
];
/** Every other folder is portable: it reaches the machine through a `Host`. */
const ON_NODE = ['commands', 'workflows', 'registry', 'node'];
const NODE_MODULES = builtinModules.filter(name => name !== 'buffer').join('|');
const NODE_GLOBALS = ['process', 'Buffer', 'require', 'setImmediate', 'global'];

function layerRules(folder, row) {
  const forbidden = LAYERS.slice(0, row + 1)
    .flat()
    .filter(other => other !== folder);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...forbidden, 'index\\.js'].join('|')})(\\b|$)`,
      message: `${folder}/ imports only from the layers below it.`,
    },
    ...(folder === 'commands' ? [] : [{regex: '^@oclif', message: 'Only commands/ knows oclif.'}]),
    ...(ON_NODE.includes(folder)
      ? []
      : [{regex: `^(node:|(\\.\\./)+node/|(${NODE_MODULES})$)`, message: `${folder}/ is portable: use the Host.`}]),
  ];
  const dynamicImports = patterns.map(({regex, message}) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }));
  return {
    files: [`src/${folder}/**/*.ts`],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': ['error', {patterns}],
      'no-restricted-syntax': ['error', ...dynamicImports],
      'no-restricted-globals': ['error', ...(ON_NODE.includes(folder) ? [] : NODE_GLOBALS)],
    },
  };
}

export default [
  {ignores: ['dist', 'demo-car']},
  js.configs.recommended,
  ...typescript.configs.recommended,
  {languageOptions: {globals: globals.node}, rules: {eqeqeq: 'error'}},
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', {allowExpressions: true}],
      'max-lines': ['error', {max: 350, skipBlankLines: true, skipComments: true}],
      'no-console': 'error',
    },
  },
  ...LAYERS.flatMap((folders, row) => folders.map(folder => layerRules(folder, row))),
];
