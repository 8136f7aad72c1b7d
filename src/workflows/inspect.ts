import {orRefusal, Refusal} from '../domain/refusal.js';
import {fittableSpans} from '../identify/identify.js';
import {openLog} from '../logs/open-log.js';
import {nodeHost} from '../node/host.js';
import {requireFreeOutput, writeOutputFile} from '../node/output.js';
import {realPath} from '../node/paths.js';
import {type Examination, examine} from '../recording/examine.js';
import {type Inspection, inspectionOf} from '../recording/inspection.js';
import {layeredOptions, type ReadOptions} from '../recording/read-options.js';
import {logNameOf} from '../recording/read-recording.js';

export interface InspectRequest {
  log: string;
  /** A session file, whose topics, columns, mounts and cuts apply. */
  session?: string;
  options?: ReadOptions;
  /** Where to write the page of raw signals. */
  out?: string;
  force?: boolean;
}

/** The session's reader takes longer to load than a log takes to read, so it is loaded only for a session. */
async function sessionOptions(file: string, log: string): Promise<ReadOptions> {
  const {loadSession} = await import('../documents/session.js');
  const session = loadSession(nodeHost, file);
  const entry = [...session.manoeuvres, ...session.validation].find(({path}) => realPath(path) === realPath(log));
  return layeredOptions(session, entry);
}

function asAFitSeesIt({outcome, ...rest}: Examination, options: ReadOptions): Examination {
  const refusal =
    outcome instanceof Refusal ? outcome : orRefusal(() => fittableSpans({...outcome, sha256: ''}, options));
  return {...rest, outcome: refusal instanceof Refusal ? refusal : outcome};
}

/** Describes any log that can be opened, also one that a fit would refuse. */
export async function inspectLog({log: path, session, options, out, force}: InspectRequest): Promise<Inspection> {
  const output = {force, inputs: session === undefined ? [path] : [path, session], kind: 'file'} as const;
  if (out !== undefined) requireFreeOutput(out, output);
  const layered = layeredOptions(session === undefined ? undefined : await sessionOptions(session, path), options);
  const [log, name] = [await openLog(nodeHost, path), logNameOf(nodeHost, path)];
  const examination = asAFitSeesIt(await examine(nodeHost, log, name, layered), layered);
  const inspection = inspectionOf(name, log, examination);
  if (out !== undefined) {
    const {renderInspectPage} = await import('../report/inspect/page.js');
    await writeOutputFile(out, await renderInspectPage(inspection, examination), output);
  }
  return inspection;
}
