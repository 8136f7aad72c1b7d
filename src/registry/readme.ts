import {carEstimates} from '../domain/car-estimates.js';
import {creditsOf} from '../domain/car.js';
import {type Estimate, formatEstimate} from '../domain/estimate.js';
import {parameter, type ParameterName} from '../domain/parameters.js';
import {entriesOf} from '../domain/records.js';
import {CHANNEL_NAMES, MODEL_TITLES, VALIDATION_REPORT_FILE, type ValidationScores} from '../validate/validation.js';
import {type CandidateSet, type EntryKind, entryName} from './entry.js';

const KINDS: Record<EntryKind, string> = {
  real: 'Fitted to logs of a real car.',
  simulated: 'Fitted to simulated data. It does not describe a real car.',
  reference: 'Reference values. They do not come from logs.',
};

/** A code span is the one place where GitHub makes no markup, link or mention of a user's text. */
function literal(text: string): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map(run => run.length)));
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** Only our own words go in a table, since a `|` would end a cell even inside a code span. */
function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map(cells => `| ${cells.join(' | ')} |`).join('\n');
}

function facts({car, claims}: CandidateSet): string {
  const items = [
    ...creditsOf(car.provenance),
    ['Tyres', `${car.compound} on ${car.surface}`],
    ['Logs', claims.logs_url],
  ];
  return items.flatMap(([title, text]) => (text ? `- ${title}: ${literal(text)}` : [])).join('\n');
}

function values({car}: CandidateSet): string[] {
  const estimates = entriesOf<ParameterName, Estimate>(carEstimates(car)).filter(
    ([name]) => !['sensor', 'setting'].includes(parameter(name).group),
  );
  const known = estimates.filter(([, {label}]) => label !== 'provisional');
  const guessed = estimates.filter(entry => !known.includes(entry)).map(([name]) => `\`${name}\``);
  if (known.length === 0) return [];
  const rows = known.map(([name, estimate]) => [
    estimate.label,
    `\`${name}\``,
    formatEstimate(estimate),
    parameter(name).unit.replace(/^1$/, ''),
  ]);
  return [
    '## Values',
    table(['Label', 'Name', 'Value ± stddev', 'Unit'], rows),
    guessed.length > 0 ? `Provisional: ${guessed.join(', ')}.` : '',
  ];
}

function validation(scores: ValidationScores): string[] {
  const rows = scores.headlines.map(({model, error, channel}) => [
    MODEL_TITLES[model],
    `${(100 * error).toFixed(1)}%`,
    CHANNEL_NAMES[channel].title,
  ]);
  return [
    '## Held-out runs',
    `Verdict: **${scores.verdict}**${scores.simulated ? ', on simulated data' : ''}. \`${VALIDATION_REPORT_FILE}\` has the report. The worst channel of the worst run:`,
    table(['Model', 'Error', 'Channel'], rows),
  ];
}

function logs({car, scores}: CandidateSet): string[] {
  const list = (use: string, found: readonly {name: string; sha256: string}[] = []): string[] =>
    found.map(({name, sha256}) => `- ${use}: ${literal(name)}, SHA-256 \`${sha256}\``);
  const lines = [...list('Fitted', car.provenance.data), ...list('Held out', scores?.runs)];
  return lines.length > 0 ? ['## Logs', lines.join('\n')] : [];
}

/** Describes a set, in its folder and as the text of the pull request that adds it. */
export function entryReadme(candidate: CandidateSet): string {
  const {car, claims, scores} = candidate;
  const name = entryName(candidate);
  const cautions = car.findings.map(({severity, message}) => `- SlipX ${severity}: ${message}`);
  const blocks = [
    `# \`${name}\``,
    `**${car.label}**. ${KINDS[claims.kind]}${claims.outside_class ? ' The car is outside the class.' : ''}`,
    facts(candidate),
    ...values(candidate),
    ...(scores ? validation(scores) : []),
    ...(cautions.length > 0 ? ['## Cautions', cautions.join('\n')] : []),
    ...logs(candidate),
    '## To check it',
    `    slipx-id registry check registry/cars/${name}${scores ? ' --logs FOLDER_OF_LOGS' : ''}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
