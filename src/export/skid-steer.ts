import {formatEstimate} from '../domain/estimate.js';
import {MULTIPLIERS, type SkidSteerIdentification} from '../domain/skid-steer.js';
import {COMMENT_OPENING, SIMULATED_NOTE, comment} from './comment.js';
import {floatText, yamlLines} from './yaml-text.js';

const INDENT = '    ';

/** The parameters of ros2_control's diff_drive_controller, with the nominal values that the multipliers multiply. */
export function diffDriveYaml({label, simulated, log, nominal, multipliers}: SkidSteerIdentification): string {
  const heading = comment([
    `${COMMENT_OPENING} from the log "${log.name}". These multipliers are ${label}, for the surface that it was driven on.`,
    ...(simulated ? [SIMULATED_NOTE] : []),
    ...MULTIPLIERS.flatMap(name => {
      const estimate = multipliers[name];
      return estimate.label === 'provisional' ? `${name} is provisional. ${estimate.reason}` : [];
    }),
    "They replace any that the controller has now. The first key must be your controller's name.",
  ]);
  const lines = MULTIPLIERS.map(name => {
    const estimate = multipliers[name];
    const basis = estimate.label === 'provisional' ? estimate.label : `${estimate.label}: ${formatEstimate(estimate)}`;
    return `${INDENT}${name}: ${floatText(estimate.value)} ${comment([basis])}`;
  });
  return `${heading}\ndiff_drive_controller:\n  ros__parameters:\n${yamlLines({...nominal}, INDENT)}${lines.join('')}`;
}
