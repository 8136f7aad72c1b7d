import {type Finding, groupFindings} from '../../domain/finding.js';
import {wrap} from './terminal.js';

/** The worst first. What was seen in several logs is said once, with their names. */
export function formatFindings(findings: readonly Finding<string>[]): string {
  const lines = groupFindings(findings).flatMap(group => {
    const [{severity, code, message, fix}] = group;
    const logsOf = (some: Finding<string>[]): string => [...new Set(some.flatMap(({log}) => log ?? []))].join(', ');
    const logs = logsOf(group.filter(other => other.message === message));
    const others = logsOf(group.filter(other => other.message !== message));
    const seen = `${severity} [${code}] ${logs && `${logs}: `}${message}${others && ` Also in ${others}.`}`;
    return [wrap(seen, '  ', '    '), ...(fix ? [wrap(`Fix: ${fix}`, '    ')] : [])];
  });
  return lines.join('\n');
}
