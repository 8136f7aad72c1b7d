import type {Finding} from '../../domain/finding.js';
import {Refusal} from '../../domain/refusal.js';
import {firstFew} from '../../domain/list.js';
import {turns} from '../bytes/reading.js';
import {truncatedFinding} from '../damage.js';
import {type Line, readLines, splitCells} from './lines.js';
import {isBlank, isComment, isMissing, isValue, type Sheet} from './sheet.js';

const SUMMARY_ROW = /^\s*((grand |sub)?totals?|sum|summe|average|avg|mean|min|max|count)\b/i;
const ROWS_PER_TURN = 64;

/** Visits the rows of data. Titles, repeated headers and totals are passed over. */
export async function scanRows(sheet: Sheet, onRow: (cells: string[], line: number) => void): Promise<Finding[]> {
  const {host, path, name, delimiter, columns} = sheet;
  const headers = columns.map(({header}) => header.toLowerCase());
  const short: number[] = [];
  const skipped: number[] = [];
  const findings: Finding[] = [];
  for (const line of readLines(host, path)) {
    if (line.number % ROWS_PER_TURN === 0 && turns.due()) await turns.give();
    if (line.number <= sheet.headerLine || isBlank(line.text) || isComment(line.text)) continue;
    const cells = splitCells(line.text, delimiter);
    if (!isData(cells)) {
      requireSameColumns(path, headers, cells, line);
      if (!cells.every((cell, i) => isMissing(cell) || cell.trim().toLowerCase() === headers[i]))
        skipped.push(line.number);
    } else if (!line.ended && (cells.length < columns.length || line.text.endsWith('\0'))) {
      const cause = `it ends in the middle of line ${line.number}`;
      findings.push(truncatedFinding(name, cause, 'The rows before it were kept.'));
    } else {
      if (cells.length > columns.length) requireNoExtraCells(sheet, cells, line);
      if (cells.length < columns.length && columns[cells.length].header !== '') short.push(line.number);
      onRow(cells, line.number);
    }
  }
  if (skipped.length > 0) {
    const message = `${name} has text or totals instead of data on ${listLines(skipped)}. That was skipped.`;
    findings.push({code: 'csv-rows-skipped', severity: 'info', message});
  }
  if (short.length > 0) {
    findings.push({
      code: 'csv-rows-short',
      severity: 'warning',
      message: `${name} has fewer than ${columns.length} cells on ${listLines(short)}. The last cells were read as empty.`,
      fix: 'Check that no cell is missing from the middle of those rows.',
    });
  }
  return findings;
}

function isData(cells: string[]): boolean {
  const first = cells[0].charCodeAt(0);
  const startsWithDigit = first >= 48 && first <= 57;
  if (startsWithDigit && cells.length > 1 && cells[1] !== '') return true;
  return !SUMMARY_ROW.test(cells[0]) && cells.some(isValue);
}

/** Two files pasted together read as one, but only if the second header is the first again. */
function requireSameColumns(path: string, headers: string[], cells: string[], line: Line): void {
  const written = cells.map(cell => cell.trim().toLowerCase());
  const known = written.filter(cell => cell !== '' && headers.includes(cell));
  if (known.length < 2 || written.every((cell, i) => cell === (headers[i] ?? ''))) return;
  throw new Refusal(
    'csv-bad-row',
    `${path} starts a second table with other columns on line ${line.number}.`,
    'Save each table as a file of its own.',
  );
}

function requireNoExtraCells({path, columns}: Sheet, cells: string[], line: Line): void {
  if (cells.slice(columns.length).every(cell => cell.trim() === '')) return;
  throw new Refusal(
    'csv-bad-row',
    `${path} has ${cells.length} cells on line ${line.number}, but ${columns.length} column names.`,
    'Correct that row. If the numbers have decimal commas, save the file with semicolons between the cells.',
  );
}

const listLines = (lines: number[]): string => `line ${firstFew(lines.map(String), 1)}`;
