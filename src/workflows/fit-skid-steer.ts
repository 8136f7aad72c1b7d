import type {Progress} from '../domain/progress.js';
import type {NominalGeometry, SkidSteerIdentification} from '../domain/skid-steer.js';
import {diffDriveYaml} from '../export/skid-steer.js';
import {identifySkidSteer} from '../identify/skid-steer/identify-skid-steer.js';
import {nodeHost} from '../node/host.js';
import {type Destination, prepareFolder} from '../node/output.js';
import type {SkidSteerReadOptions} from '../recording/skid-steer/logged.js';
import {readSkidSteerRecording} from '../recording/skid-steer/read-skid-steer.js';
import {renderSkidSteerReport} from '../report/skid-steer/skid-steer-report.js';

export interface FitSkidSteerRequest extends SkidSteerReadOptions, Destination {
  log: string;
  nominal: NominalGeometry;
  progress?: Progress;
}

export interface FitSkidSteerResult extends SkidSteerIdentification {
  out: string;
  files: string[];
}

/** Fits a skid-steer robot to one log, and writes its values, its report and its controller's multipliers. */
export async function fitSkidSteer(request: FitSkidSteerRequest): Promise<FitSkidSteerResult> {
  const {log, nominal, out, progress} = request;
  const write = prepareFolder(request, 'skid-steer fit', [log]);
  progress?.(0, 'Reading the log');
  const recording = await readSkidSteerRecording(nodeHost, log, nominal, request);
  progress?.(0.3, 'Fitting');
  const outcome = await identifySkidSteer(nodeHost, recording, nominal);
  progress?.(0.7, 'Drawing the report');
  const {identification} = outcome;
  const files = new Map([
    ['skid-steer.json', `${JSON.stringify(identification, null, 2)}\n`],
    ['diff_drive_controller.yaml', diffDriveYaml(identification)],
    ['report.html', await renderSkidSteerReport(outcome)],
  ]);
  await write(files);
  return {...identification, out, files: [...files.keys()]};
}
