// The page's work: the same pipeline as the command line's, from a session file that the page writes.
import {strToU8, zipSync} from 'fflate';
import {REPORT_FILE} from '../documents/car-documents.js';
import {loadSession} from '../documents/session.js';
import {type CarNames, type ListedLog, type SessionDraft, sessionText} from '../documents/session-text.js';
import {parseQuantity} from '../documents/typed-quantity.js';
import {READINGS, type ReadingName} from '../domain/bench-readings.js';
import {benchFromReadings} from '../domain/bench.js';
import type {Car} from '../domain/car.js';
import {EXPORT_TARGETS} from '../domain/export-target.js';
import type {Progress} from '../domain/progress.js';
import {recordOf} from '../domain/records.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import type {Session} from '../domain/session.js';
import {exportCar} from '../export/export-car.js';
import {type Host, readBytes, withFiles} from '../host/host.js';
import {openLog} from '../logs/open-log.js';
import {briefOf} from '../pipeline/brief.js';
import {fitBrief} from '../pipeline/fit.js';
import {inspect} from '../pipeline/inspect.js';
import {readLogs} from '../pipeline/read-logs.js';
import type {Track} from '../recording/signals.js';
import {labelOf} from '../recording/tables/named-columns.js';
import {peakIndices} from '../report/chart/thin.js';
import {renderInspectPage} from '../report/inspect/page.js';
import {comparisonTable} from './comparison.js';
import {blobSource} from './host.js';
import type {DroppedLog, FitRequest, Inspected, Jobs, Told} from './messages.js';

const SESSION_FILE = 'session.yaml';
const DEMO = 'fixtures/stock';
const OVERVIEW_POINTS = 400;

export function told(error: unknown): Told {
  if (error instanceof Refusal) return {code: error.code, problem: error.problem, remedy: error.remedy};
  return {
    code: 'internal',
    problem: String(error),
    remedy: 'This is a bug. Please report it, with the log if you can.',
  };
}

const withLogs = (host: Host, logs: readonly DroppedLog[]): Host =>
  withFiles(
    host,
    logs.flatMap(({files}) => files.map(([path, blob]) => [path, () => blobSource(path, blob)] as const)),
  );

/** Not compressed: it crosses no network. */
const zipped = (files: Iterable<readonly [string, string]>): Uint8Array =>
  zipSync(Object.fromEntries([...files].map(([name, text]) => [name, strToU8(text)])), {level: 0});

function overview({time, columns: [values]}: Track): Series {
  const kept = peakIndices([values], OVERVIEW_POINTS);
  return {time: Float64Array.from(kept, i => time[i]), value: Float64Array.from(kept, i => values[i])};
}

type CarDraft = CarNames & Pick<SessionDraft, 'readings' | 'source'>;

function typedCar({names, readings: typed}: FitRequest): CarDraft {
  const given = Object.keys(typed) as ReadingName[];
  const readings = recordOf(given, name => parseQuantity(typed[name]!, READINGS[name], READINGS[name].meaning));
  return {...names, readings};
}

function demoCar(host: Host): CarDraft {
  const {car, layout, differential, provenance} = loadSession(host, host.asset(`${DEMO}/session.yaml`));
  const {wheel_radius: radius = NaN, ...bench} = car.bench;
  return {...car, layout, differential, source: provenance.source, readings: {...bench, wheel_diameter: 2 * radius}};
}

function sessionOf(host: Host, request: FitRequest): string {
  const {logs, hints} = request;
  const car = logs.some(log => log.isDemo) ? demoCar(host) : typedCar(request);
  const listed = (heldOut: boolean): ListedLog[] =>
    logs.filter(log => !!log.heldOut === heldOut).map(({name, trim}) => ({path: name, trim, remarks: []}));
  if (listed(false).length === 0)
    throw new Refusal('usage', 'There is no log to fit.', 'Drop one that is not held out.');
  return sessionText({
    ...car,
    bench: benchFromReadings(car.readings),
    hints,
    manoeuvres: listed(false),
    validation: listed(true),
  });
}

export function jobsOn(bare: Host, progress: Progress): Jobs {
  let last: {host: Host; session: Session; car: Car} | undefined;
  const jobs: Jobs = {
    async demo() {
      const blob = new Blob([readBytes(bare, bare.asset(`${DEMO}/skidpad.mcap`)) as BlobPart]);
      return {name: 'skidpad.mcap', files: [['skidpad.mcap', blob]], isDemo: true};
    },

    async inspect({log, hints}) {
      const host = withLogs(bare, [log]);
      const choices: Inspected['choices'] = {topics: [], columns: []};
      try {
        const opened = await openLog(host, log.name);
        // Columns of one name are told apart by their positions.
        if (opened.kind === 'table')
          choices.columns = opened.columns.map((column, _, all) =>
            labelOf(
              all.filter(other => labelOf(other) === labelOf(column)).length > 1 ? {...column, header: ''} : column,
            ),
          );
        const {inspection, examination} = await inspect(host, log.name, {...hints, trim: log.trim});
        inspection.simulated ||= !!log.isDemo;
        choices.topics = inspection.topics.map(({name}) => name);
        const {steer, turnCommand, servo} = examination.logged ?? {};
        const steering = steer ?? turnCommand ?? servo;
        return {
          inspection,
          choices,
          page: renderInspectPage(inspection, examination),
          steering: steering && overview(steering),
        };
      } catch (error) {
        return {refusal: told(error), choices};
      }
    },

    async fit(request) {
      const session = sessionOf(bare, request);
      const host = withFiles(withLogs(bare, request.logs), [[SESSION_FILE, session]]);
      const brief = briefOf(host, {session: SESSION_FILE});
      const {car, files} = await fitBrief(host, brief, {progress});
      last = {host, session: brief.session, car};
      return {
        report: files.get(REPORT_FILE)!,
        comparison: comparisonTable(host, car).markup,
        session,
        car: zipped([...files].map(([name, text]) => [`fitted_car/${name}`, text])),
      };
    },

    async exports(request) {
      if (!last) await jobs.fit(request);
      const {host, session, car} = last!;
      const heldOut = await readLogs(host, session.validation, session, progress);
      const files = EXPORT_TARGETS.flatMap((target, i): [string, string][] => {
        progress(i / EXPORT_TARGETS.length, `Writing ${target}`);
        const exported = orRefusal(() => exportCar(target, car, {}, heldOut));
        if (exported instanceof Refusal) return [[`exports/${target}/NOT-WRITTEN.txt`, `${exported.message}\n`]];
        const notes = `${[...exported.caveats, ...exported.notes].join('\n\n')}\n`;
        return [...exported.files, ['NOTES.txt', notes]].map(([name, text]) => [`exports/${target}/${name}`, text]);
      });
      return zipped(files);
    },
  };
  return jobs;
}
