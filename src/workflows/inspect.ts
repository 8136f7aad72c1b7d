import {nodeHost} from '../node/host.js';
import {prepareFile, type Destination} from '../node/output.js';
import {realPath} from '../node/paths.js';
import {inspect} from '../pipeline/inspect.js';
import {type Inspection} from '../recording/inspection.js';
import {layeredOptions, type ReadOptions} from '../recording/read-options.js';

/** `out` is where to write the page of raw signals. */
export interface InspectRequest extends Partial<Destination> {
  log: string;
  /** A session file, whose topics, columns, mounts and cuts apply. */
  session?: string;
  options?: ReadOptions;
}

/** The session's reader takes longer to load than a log takes to read, so it is loaded only for a session. */
async function sessionOptions(file: string, log: string): Promise<ReadOptions> {
  const {loadSession} = await import('../documents/session.js');
  const session = loadSession(nodeHost, file);
  const entry = [...session.manoeuvres, ...session.validation].find(({path}) => realPath(path) === realPath(log));
  return layeredOptions(session, entry);
}

export async function inspectLog({log: path, session, options, out, force}: InspectRequest): Promise<Inspection> {
  const inputs = session === undefined ? [path] : [path, session];
  const write = out === undefined ? undefined : prepareFile({out, force}, inputs);
  const layered = layeredOptions(session === undefined ? undefined : await sessionOptions(session, path), options);
  const {inspection, examination} = await inspect(nodeHost, path, layered);
  if (write) {
    const {renderInspectPage} = await import('../report/inspect/page.js');
    await write(renderInspectPage(inspection, examination));
  }
  return inspection;
}
