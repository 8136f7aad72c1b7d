import type {Finding} from '../../domain/finding.js';
import {Refusal} from '../../domain/refusal.js';
import {Turns} from '../bytes/reading.js';
import {ColumnReader} from '../csv/column-reader.js';
import {finishColumns, requireRoom} from '../csv/read-columns.js';
import {scanRows} from '../csv/rows.js';
import type {Sheet} from '../csv/sheet.js';
import {requireFewSeries} from '../limits.js';
import type {LogContents, MessageLog, TableLog} from '../log.js';
import {assembleMessages, type PlottedSeries} from './messages.js';
import {type Origin, recogniseSeries} from './recognise.js';

/** Where an export keeps its series. */
interface Arrangement {
  time: number;
  stamp?: number;
  labels: string[];
  origins: (Origin | undefined)[];
  /** The column that holds a series' values. */
  valueColumn(series: number): number;
  /** The series that have a value in a row. */
  seriesIn(cells: string[]): number[];
}

/** Best first. */
const TIME_COLUMNS = ['__time', 'receive time', 'log time', 'timestamp', 'time', 'elapsed time'];
const LABELS_SHOWN = 3;

/** PlotJuggler's export has a column for each series, and Foxglove's a row for each value. */
export async function openExport(sheet: Sheet, table: TableLog): Promise<MessageLog | undefined> {
  const find = (name: string): number => sheet.columns.findIndex(column => column.name === name);
  const time = TIME_COLUMNS.map(find).find(index => index >= 0);
  if (time === undefined) return undefined;
  if (find('topic') >= 0 && find('value') >= 0) {
    const stamp = find('header.stamp') >= 0 ? find('header.stamp') : undefined;
    const arrangement = {time, stamp, ...(await arrangeByRow(sheet, find('topic'), find('value')))};
    return {kind: 'messages', container: 'Foxglove CSV', read: subscribe => read(sheet, arrangement, subscribe)};
  }
  const arrangement = {time, ...arrangeByColumn(sheet, time)};
  if (!arrangement.origins.some(Boolean)) return undefined;
  return {
    kind: 'messages',
    container: 'PlotJuggler CSV',
    table,
    read: subscribe => read(sheet, arrangement, subscribe),
  };
}

function arrangeByColumn(sheet: Sheet, time: number): Omit<Arrangement, 'time'> {
  const labels = sheet.columns.map(({header}, index) => (index === time ? '' : header));
  const origins = recogniseSeries(labels);
  const known = origins.flatMap((origin, index) => (origin ? [index] : []));
  return {
    labels,
    origins,
    valueColumn: series => series,
    seriesIn: cells => known.filter(index => cells[index]?.trim()),
  };
}

async function arrangeByRow(sheet: Sheet, topic: number, value: number): Promise<Omit<Arrangement, 'time'>> {
  const indices = new Map<string, number>();
  const labelOf = (cells: string[]): string => cells[topic]?.trim() ?? '';
  await scanRows(sheet, cells => {
    if (!indices.has(labelOf(cells))) indices.set(labelOf(cells), indices.size);
    requireFewSeries(sheet.path, indices.size);
  });
  const labels = [...indices.keys()];
  const origins = recogniseSeries(labels);
  if (!origins.some(Boolean)) {
    throw new Refusal(
      'signal-missing',
      `${sheet.path} is a Foxglove export, but none of its series (${listLabels(labels)}) is a field of a message that a car publishes.`,
      'Clear the labels of the series, so that each is exported under its path, such as /drive.drive.steering_angle.',
    );
  }
  return {labels, origins, valueColumn: () => value, seriesIn: cells => [indices.get(labelOf(cells))!]};
}

async function readSeries(
  sheet: Sheet,
  arrangement: Arrangement,
): Promise<{series: PlottedSeries[]; findings: Finding[]}> {
  const {time, stamp, origins} = arrangement;
  const parts = origins.map((origin, series) => {
    const columns = origin ? [time, arrangement.valueColumn(series), ...(stamp === undefined ? [] : [stamp])] : [];
    // A field's name, such as yaw_deg, states no unit to convert from.
    const readers = columns.map(
      index =>
        new ColumnReader(
          sheet,
          index === time ? sheet.columns[index] : {header: sheet.columns[index].header, name: '', position: index + 1},
        ),
    );
    return {origin, columns, readers};
  });
  let kept = 0;
  const rowFindings = await scanRows(sheet, (cells, line) => {
    for (const series of arrangement.seriesIn(cells)) {
      const {columns, readers} = parts[series];
      requireRoom(sheet, (kept += readers.length), line);
      readers.forEach((reader, i) => reader.add(cells[columns[i]], line));
    }
  });
  const {values: arrays, findings} = finishColumns(
    sheet,
    parts.flatMap(({readers}) => readers),
  );
  const series = parts.flatMap(({origin, readers}) => {
    const [times, values, stamps] = arrays.splice(0, readers.length);
    return origin ? [{...origin, times, values, stamps}] : [];
  });
  // Every series reads the time column, and would repeat what there is to say of it.
  return {series, findings: [...rowFindings, ...findings.slice(0, 1)]};
}

async function read(
  sheet: Sheet,
  arrangement: Arrangement,
  subscribe: Parameters<MessageLog['read']>[0],
): Promise<LogContents> {
  const {series, findings} = await readSeries(sheet, arrangement);
  const byTopic = new Map<string, PlottedSeries[]>();
  for (const one of series) {
    const key = `${one.topic.name}\0${one.topic.type}`;
    byTopic.set(key, [...(byTopic.get(key) ?? []), one]);
  }
  const contents: LogContents = {topics: [], start: NaN, end: NaN, simulated: sheet.simulated, findings};
  const turns = new Turns();
  for (const topicSeries of byTopic.values()) {
    const {topic} = topicSeries[0];
    const subscription = subscribe(topic);
    let count = 0;
    for (const {receivedAt, message} of assembleMessages(topicSeries)) {
      count++;
      if (!(receivedAt >= contents.start)) contents.start = receivedAt;
      if (!(receivedAt <= contents.end)) contents.end = receivedAt;
      subscription?.onMessage(receivedAt, message);
      if (turns.due()) await turns.give();
    }
    contents.topics.push({...topic, count});
  }
  const unused = arrangement.labels.filter((label, index) => label !== '' && !arrangement.origins[index]);
  if (unused.length > 0) {
    const message = `${unused.length} series of ${sheet.name} were skipped, because they are not signals of a car: ${listLabels(unused)}.`;
    findings.push({code: 'csv-series-unused', severity: 'info', message});
  }
  return contents;
}

const listLabels = (labels: string[]): string =>
  `${labels.slice(0, LABELS_SHOWN).join(', ')}${labels.length > LABELS_SHOWN ? ', …' : ''}`;
