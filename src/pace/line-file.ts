// A racing line as a table: TUM's, ForzaETH's, or any with x and y. It is written back as it came, with our speeds.
import {entriesOf, recordOf} from '../domain/records.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {ColumnReader} from '../logs/csv/column-reader.js';
import {readLines, splitCells} from '../logs/csv/lines.js';
import {openSheet} from '../logs/csv/open-csv.js';
import {finishColumns} from '../logs/csv/read-columns.js';
import {scanRows} from '../logs/csv/rows.js';
import type {Sheet} from '../logs/csv/sheet.js';
import {encodeCell} from '../logs/write-csv.js';
import {closedLine, type RacingLine} from './line.js';
import type {Profile} from './profile.js';

/** Headers without their units. The `racetraj` ones are of TUM's file for local planners, which ForzaETH writes too. */
const HEADERS = {
  x: /^(x|px|pos(ition)?[._ ]?x|x_ref)$/,
  y: /^(y|py|pos(ition)?[._ ]?y|y_ref)$/,
  curvature: /^(kappa(_racetraj)?(_radpm)?|curvature)$/,
  speed: /^(vx?(_racetraj)?|speed|velocity)$/,
  acceleration: /^ax(_racetraj)?$/,
  // Such a file holds a reference line, and how far along its normal the racing line lies.
  shift: /^alpha$/,
  normalX: /^x_normvec$/,
  normalY: /^y_normvec$/,
};
type Role = keyof typeof HEADERS;
type Places = Partial<Record<Role, number>>;

const WITHOUT_HEADER: Record<number, Places> = {7: {x: 1, y: 2, curvature: 4, speed: 5, acceleration: 6}};
const WRITTEN = {speed: {header: 'vx_mps', unit: 'm/s'}, acceleration: {header: 'ax_mps2', unit: 'm/s2'}};
const READ = ['x', 'y', 'curvature', 'shift', 'normalX', 'normalY'] as const;
const MOST_POINTS = 50_000;
const FORM = "Give a CSV of one lap with the columns x and y in metres, or TUM's or ForzaETH's file.";

export interface LineFile {
  line: RacingLine;
  /** The file's text with these speeds. */
  withSpeeds(profile: Profile): string;
}

function placesIn({columns, path}: Sheet): Places {
  if (columns[0].isHeaderless) return WITHOUT_HEADER[columns.length] ?? {x: 0, y: 1};
  const places: Places = {};
  for (const [role, pattern] of entriesOf(HEADERS)) {
    const [found, twin] = columns.filter(({name}) => pattern.test(name));
    if (twin)
      throw new Refusal('ambiguous-column', `${path} has both ${found.header} and ${twin.header}.`, 'Remove one.');
    if (found) places[role] = found.position - 1;
  }
  if (places.x !== undefined && places.y !== undefined) return places;
  const headers = columns.slice(0, 12).map(({header}) => header);
  throw new Refusal('bad-line', `${path} has no x and y columns. It has ${headers.join(', ')}.`, FORM);
}

function rewritten(sheet: Sheet, places: Places, rows: Map<number, number>, profile: Profile): string {
  const {host, path, delimiter, columns, headerLine, decimalMark = '.'} = sheet;
  let width = columns.length;
  const targets = entriesOf(WRITTEN).flatMap(([role, {header, unit}]) => {
    const place = places[role];
    const own = place !== undefined && (columns[place].unit ?? unit) === unit;
    return own || role === 'speed' ? {role, header, place: own ? place : width++} : [];
  });
  const lines = [...readLines(host, path)].map(({text, number}) => {
    const point = rows.get(number);
    const isHeader = number === headerLine && !columns[0].isHeaderless;
    if (isHeader)
      return [text, ...targets.filter(({place}) => place >= columns.length).map(({header}) => header)].join(delimiter);
    if (point === undefined) return text;
    const cells = splitCells(text, delimiter).map(cell =>
      cell.includes(delimiter) || cell.includes('"') ? encodeCell(cell) : cell,
    );
    for (const {role, place} of targets) {
      const figure = profile[role][point].toFixed(4).replace('.', decimalMark);
      cells[place] = (cells[place]?.match(/^ */)?.[0] ?? '') + (figure.includes(delimiter) ? `"${figure}"` : figure);
    }
    return Array.from(cells, cell => cell ?? '').join(delimiter);
  });
  return `${lines.join('\n')}\n`;
}

export async function readLineFile(host: Host, path: string): Promise<LineFile> {
  if (host.kindOf(path) !== 'file') throw new Refusal('file-missing', `${path} is not a file.`, FORM);
  const sheet = orRefusal(() => openSheet(host, path));
  if (sheet instanceof Refusal) throw new Refusal('bad-line', `${path} is not a table of points.`, FORM);
  const places = placesIn(sheet);
  const roles = READ.filter(role => places[role] !== undefined);
  const readers = roles.map(role => new ColumnReader(sheet, sheet.columns[places[role]!]));
  const numbers: number[] = [];
  const findings = await scanRows(sheet, (cells, number) => {
    if (numbers.push(number) > MOST_POINTS)
      throw new Refusal('limit-exceeded', `${path} has over ${MOST_POINTS} points.`, 'A point every 0.1 m is enough.');
    readers.forEach((reader, i) => reader.add(cells[places[roles[i]]!], number));
  });
  const damage = findings.find(({severity}) => severity !== 'info');
  if (damage) throw new Refusal('bad-line', damage.message, 'Save the whole line again.');
  const {values} = finishColumns(sheet, readers);
  const {x, y, curvature, shift, normalX, normalY} = recordOf(roles, (_, i) => values[i]);
  const moved = (along: Float64Array, normal?: Float64Array): Float64Array =>
    shift && normal ? along.map((value, i) => value + shift[i] * normal[i]) : along;
  const points = {x: moved(x, normalX), y: moved(y, normalY), curvature};
  const empty = points.x.findIndex((value, i) => !Number.isFinite(value + points.y[i]));
  if (empty >= 0)
    throw new Refusal('bad-line', `${path} has no x or y on line ${numbers[empty]}.`, 'Correct or remove that row.');
  const line = closedLine(points, path);
  const rows = new Map(numbers.map((number, i) => [number, line.placeOf[i]]));
  return {line, withSpeeds: profile => rewritten(sheet, places, rows, profile)};
}
