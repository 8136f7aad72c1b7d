import {groupsBy} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {firstFew} from '../../domain/list.js';
import {turns} from '../bytes/reading.js';
import {readGroups} from '../csv/read-columns.js';
import {scanRows} from '../csv/rows.js';
import type {Sheet, SheetColumn} from '../csv/sheet.js';
import {requireFewSeries} from '../limits.js';
import type {LogContents, MessageLog, Subscribe, TableLog} from '../log.js';
import {assembleMessages} from './messages.js';
import {type Origin, recogniseSeries} from './recognise.js';

/** Where an export keeps its series. */
interface Arrangement {
  sheet: Sheet;
  time: number;
  labels: string[];
  origins: (Origin | undefined)[];
  /** The column that holds a series' values, then any that holds their stamps. */
  columnsOf(series: number): number[];
  /** The series that have a value in a row. */
  seriesIn(cells: string[]): number[];
}

/** Best first. */
const TIME_COLUMNS = ['__time', 'receive time', 'log time', 'timestamp', 'time', 'elapsed time'];
const LABELS_SHOWN = 3;

/** PlotJuggler's export has a column for each series, and Foxglove's a row for each value. */
export async function openExport(sheet: Sheet, table: TableLog): Promise<MessageLog | undefined> {
  const names = sheet.columns.map(({name}) => name);
  const find = (name: string): number | undefined => (names.includes(name) ? names.indexOf(name) : undefined);
  const time = TIME_COLUMNS.map(find).find(index => index !== undefined);
  if (time === undefined) return undefined;
  const [topic, value, stamp] = ['topic', 'value', 'header.stamp'].map(find);
  if (topic !== undefined && value !== undefined) {
    const arrangement = await arrangeByRow(sheet, time, topic, stamp === undefined ? [value] : [value, stamp]);
    return {kind: 'messages', container: 'Foxglove CSV', read: subscribe => read(arrangement, subscribe)};
  }
  const arrangement = arrangeByColumn(sheet, time);
  if (!arrangement.origins.some(Boolean)) return undefined;
  return {kind: 'messages', container: 'PlotJuggler CSV', table, read: subscribe => read(arrangement, subscribe)};
}

function arrangeByColumn(sheet: Sheet, time: number): Arrangement {
  const labels = sheet.columns.map(({header}, index) => (index === time ? '' : header));
  const origins = recogniseSeries(labels);
  const known = origins.flatMap((origin, index) => (origin ? [index] : []));
  const seriesIn = (cells: string[]): number[] => known.filter(index => cells[index]?.trim());
  return {sheet, time, labels, origins, columnsOf: series => [series], seriesIn};
}

async function arrangeByRow(sheet: Sheet, time: number, topic: number, columns: number[]): Promise<Arrangement> {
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
      `${sheet.path} is a Foxglove export, but none of its series (${firstFew(labels, LABELS_SHOWN)}) is a field of a message that a car publishes.`,
      'Clear the labels of the series, so that each is exported under its path, such as /drive.drive.steering_angle.',
    );
  }
  return {sheet, time, labels, origins, columnsOf: () => columns, seriesIn: cells => [indices.get(labelOf(cells))!]};
}

async function read(arrangement: Arrangement, subscribe: Subscribe): Promise<LogContents> {
  const {sheet, time, labels, origins, columnsOf, seriesIn} = arrangement;
  // A field's name, such as yaw_deg, states no unit to convert from.
  const columnAt = (index: number): SheetColumn =>
    index === time ? sheet.columns[index] : {header: sheet.columns[index].header, name: '', position: index + 1};
  const groups = origins.map((origin, i) => (origin ? [time, ...columnsOf(i)].map(columnAt) : []));
  const {values: arrays, findings: columnFindings, rowFindings} = await readGroups(sheet, groups, seriesIn);
  const series = origins.flatMap((origin, i) => {
    const [times, values, stamps] = arrays.splice(0, groups[i].length);
    return origin ? [{...origin, times, values, stamps}] : [];
  });
  // Every series reads the time column, and would repeat what there is to say of it.
  const findings = [...rowFindings, ...columnFindings.slice(0, 1)];

  const contents: LogContents = {topics: [], start: NaN, end: NaN, simulated: sheet.simulated, findings};
  for (const topicSeries of groupsBy(series, ({topic}) => `${topic.name}\0${topic.type}`)) {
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
  const unused = labels.filter((label, index) => label !== '' && !origins[index]);
  if (unused.length > 0) {
    const message = `${unused.length} series of ${sheet.name} were skipped, because they are not signals of a car: ${firstFew(unused, LABELS_SHOWN)}.`;
    findings.push({code: 'csv-series-unused', severity: 'info', message});
  }
  return contents;
}
