import {locateCar} from '../documents/open-car.js';
import {nodeHost} from '../node/host.js';
import {prepareFolder, type Destination} from '../node/output.js';
import {readLineFile} from '../pace/line-file.js';
import {type Pace, paceOf, type PaceOptions} from '../pace/pace.js';

/** `out` is a folder. With a line it is `pace` by default; with none, nothing is written by default. */
export interface PaceRequest extends PaceOptions, Partial<Destination> {
  /** A car directory or a registry name. */
  car: string;
  /** A racing line's CSV. */
  line?: string;
}

export async function writePace(request: PaceRequest): Promise<Pace & {out?: string}> {
  const {line: name, force, out = name === undefined ? undefined : 'pace'} = request;
  const {car, directory} = locateCar(nodeHost, request.car);
  const inputs = [directory, name ?? []].flat();
  const write = out === undefined ? undefined : prepareFolder({out, force}, 'speed profile', inputs);
  const course = name === undefined ? undefined : {name, ...(await readLineFile(nodeHost, name))};
  const {pace, profile} = paceOf(car, request, course);
  const files = new Map([['pace.json', `${JSON.stringify(pace, null, 2)}\n`]]);
  if (course && profile && pace.line) {
    const {renderPacePage} = await import('../report/pace/page.js');
    files.set('line.csv', course.withSpeeds(profile));
    files.set('pace.html', await renderPacePage(pace, pace.line, course.line, profile));
  }
  await write?.(files);
  return {...pace, out};
}
