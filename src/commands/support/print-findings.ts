import type {Finding, Severity} from '../../domain/finding.js';
import {printable} from './table.js';
import {wrap} from './wrap.js';

const WORST_FIRST: readonly Severity[] = ['error', 'warning', 'info'];

/** The worst first. What was seen in several logs is said once, with their names. */
export function formatFindings(findings: readonly Finding[]): string {
  const groups = new Map<string, Finding[]>();
  for (const finding of WORST_FIRST.flatMap(severity => findings.filter(one => one.severity === severity))) {
    const key = `${finding.severity} ${finding.code} ${finding.message}`;
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  const lines = [...groups.values()].flatMap(group => {
    const [{severity, code, message, fix}] = group;
    const logs = [...new Set(group.flatMap(({log}) => log ?? []))].join(', ');
    const seen = wrap(`${severity} [${code}] ${logs && `${logs}: `}${message}`, '  ', '    ');
    return fix ? [seen, wrap(`Fix: ${fix}`, '    ')] : [seen];
  });
  return printable(lines.join('\n'));
}
