import {type Node, isAlias, isScalar, parseDocument, visit} from 'yaml';
import {mapRecord} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {COMMENT_OPENING} from './comment.js';
import type {BaseFile, DraftFile} from './target.js';

const DIGITS = 6;

export function rounded(value: number): number {
  if (!Number.isFinite(value)) throw new Error(`${value} was about to be exported`);
  return Number(value.toPrecision(DIGITS));
}

/** Always with a decimal point: ROS 2 rejects an integer for a double, and PyYAML takes `1e-7` for text. */
export function floatText(value: number): string {
  return String(rounded(value)).replace(/^(-?\d+)(?=e|$)/, '$1.0');
}

export function yamlLines(values: Readonly<Record<string, number>>, indent = ''): string {
  return Object.entries(values)
    .map(([key, value]) => `${indent}${key}: ${floatText(value)}\n`)
    .join('');
}

export function yamlFile(name: string, uses: readonly string[], body: string): DraftFile {
  return {name, uses, render: comment => `${comment}\n${body}`};
}

export function roundedValues(values: Readonly<Record<string, number>>): Record<string, number> {
  return mapRecord(values, rounded);
}

interface Setting {
  key: string;
  /** NaN where it is not a plain number. */
  value: number;
  from: number;
  to: number;
}

/** Every setting of a file at any depth, so that ROS 1's flat files and ROS 2's nested ones are read alike. */
export function settingsOf({path, text}: BaseFile): Setting[] {
  const document = parseDocument(text, {uniqueKeys: false});
  const [error] = document.errors;
  if (error) {
    const cause = error.message.split('\n')[0].replace(/:$/, '');
    throw new Refusal('yaml-syntax', `${path} is not YAML: ${cause}.`, 'Give --base the file that the tool loads.');
  }
  const settings: Setting[] = [];
  visit(document, {
    Pair(_, {key, value}) {
      const node = isAlias(value) ? value.resolve(document) : value;
      if (!isScalar(key) || !isScalar(node) || node.value === null) return;
      const [from, to] = (value as Node).range!;
      settings.push({key: String(key.value), value: typeof node.value === 'number' ? node.value : NaN, from, to});
    },
  });
  return settings;
}

/** The file as it stands but for `values`. A comment beside a replaced value spoke of the old one, and goes with it. */
export function withValues(base: BaseFile, values: Readonly<Record<string, number>>): string {
  const settings = settingsOf(base).filter(({key}) => Object.hasOwn(values, key));
  const absent = Object.keys(values).filter(key => !settings.some(setting => setting.key === key));
  if (absent.length > 0) {
    throw new Refusal(
      'base-mismatch',
      `${base.path} sets no ${absent.join(', ')}, so it does not look like this tool's file.`,
      'Give --base the file that the tool loads, or leave out --base.',
    );
  }
  let {text} = base;
  for (const {key, from, to} of settings.reverse()) {
    text = text.slice(0, from) + floatText(values[key]) + text.slice(to).replace(/^[ \t]+#.*/, '');
  }
  return text.replace(new RegExp(`^# ${COMMENT_OPENING}.*\\n(#.*\\n)*\\n`), '');
}
