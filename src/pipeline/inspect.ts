import {orRefusal, Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {fittableSpans} from '../identify/identify.js';
import {openLog} from '../logs/open-log.js';
import {type Examination, examine} from '../recording/examine.js';
import {type Inspection, inspectionOf} from '../recording/inspection.js';
import type {ReadOptions} from '../recording/read-options.js';
import {logNameOf} from '../recording/read-recording.js';

function asAFitSeesIt({outcome, ...rest}: Examination, options: ReadOptions): Examination {
  const fittable =
    outcome instanceof Refusal ? outcome : orRefusal(() => fittableSpans({...outcome, sha256: ''}, options));
  return fittable instanceof Refusal ? {...rest, outcome: fittable} : {...rest, outcome, fittable};
}

/** Describes any log that can be opened, also one that a fit would refuse. */
export async function inspect(
  host: Host,
  path: string,
  options: ReadOptions,
): Promise<{inspection: Inspection; examination: Examination}> {
  const [log, name] = [await openLog(host, path), logNameOf(host, path)];
  const examination = asAFitSeesIt(await examine(host, log, name, options), options);
  return {inspection: inspectionOf(name, log, examination), examination};
}
