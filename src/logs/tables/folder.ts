// A folder with one table for each topic, as `rostopic echo -p`, bagpy and `ros2 topic echo --csv` leave it.
import type {Finding} from '../../domain/finding.js';
import {groupsBy} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import type {Host} from '../../host/host.js';
import {filesIn} from '../bags/bag-directory.js';
import {pastLimit} from '../limits.js';
import type {Log, TableLog} from '../log.js';

const TABLE_FILE = /\.(csv|tsv|parquet|npz)$/i;
const MOST_FILES = 200;

export const tablesIn = (host: Host, folder: string): string[] =>
  filesIn(host, folder).filter(file => TABLE_FILE.test(file) && !host.path.basename(file).startsWith('.'));

/** A file that is no table, such as that of a topic with no messages, is passed over with a finding. */
export async function openTableFolder(
  host: Host,
  folder: string,
  open: (file: string) => Promise<Log>,
): Promise<TableLog> {
  const files = tablesIn(host, folder);
  if (files.length > MOST_FILES)
    throw pastLimit(folder, `${files.length} tables`, `${MOST_FILES}`, "Keep only the car's topics in it.");
  const tables = new Map<string, TableLog>();
  const refusals: Refusal[] = [];
  for (const file of files) {
    try {
      const log = await open(file);
      const table = log.kind === 'table' ? log : log.table;
      if (table) tables.set(host.path.basename(file), table);
    } catch (error) {
      if (!(error instanceof Refusal) || !['empty-log', 'not-a-log'].includes(error.code)) throw error;
      refusals.push(error);
    }
  }
  if (tables.size === 0)
    throw (
      refusals[0] ?? new Refusal('not-a-log', `${folder} holds no table that is one topic.`, 'Name the file itself.')
    );
  const joined = joinTables(tables, `folder of ${tables.size} ${tables.size === 1 ? 'table' : 'tables'}`);
  const passedOver = refusals.map(({problem}): Finding => ({
    code: 'csv-series-unused',
    severity: 'info',
    message: `${problem} It was skipped.`,
  }));
  return {
    ...joined,
    async read(columns) {
      const {values, findings} = await joined.read(columns);
      return {values, findings: [...passedOver, ...findings]};
    },
  };
}

/** Tables of different lengths as one, whose columns name their own. */
export function joinTables(tables: ReadonlyMap<string, TableLog>, container: string): TableLog {
  if (tables.size === 1) return {...[...tables.values()][0], container};
  // One of the tables may be a join itself, as an .npz is whose arrays differ in length.
  const parts = [...tables].flatMap(([name, table]) =>
    groupsBy(table.columns, ({file}) => file).map(own => {
      const inner = own[0].file;
      return {table, own, inner, file: inner ? `${inner} of ${name}` : name};
    }),
  );
  return {
    kind: 'table',
    container,
    columns: parts.flatMap(({own, file}) => own.map(column => ({...column, file}))),
    simulated: [...tables.values()].some(({simulated}) => simulated),
    async read(columns) {
      const [values, findings]: [Float64Array[], Finding[]] = [[], []];
      for (const {table, inner, file} of parts) {
        const places = [...columns.keys()].filter(i => columns[i].file === file);
        if (places.length === 0) continue;
        const own = await table.read(places.map(i => ({...columns[i], file: inner})));
        places.forEach((place, i) => (values[place] = own.values[i]));
        findings.push(...own.findings);
      }
      return {values, findings};
    },
  };
}
