import {Args, Flags} from '@oclif/core';
import {type Estimate, formatEstimate} from '../../domain/estimate.js';
import {Refusal} from '../../domain/refusal.js';
import {unitText} from '../../report/format.js';
import type {FitSkidSteerResult} from '../../workflows/fit-skid-steer.js';
import {BaseCommand, example, forceFlag} from '../support/base.js';
import {quantityFlag, repeatableFlag, WHEEL_RADIUS, WHEEL_SEPARATION} from '../support/flags.js';
import {logFlags, logOptionsFrom} from '../support/log-flags.js';
import {formatReasons} from '../support/print-estimates.js';
import {formatFindings} from '../support/print-findings.js';
import {withProgressBar} from '../support/progress-bar.js';
import {formatTable, labelLine, sections} from '../support/terminal.js';

const sideFlag = {helpValue: 'NAME', helpGroup: 'LOG'};
const {namespace, column, trim, exclude} = logFlags;

function summary(result: FitSkidSteerResult): string {
  const {log, parameters, multipliers, findings, out, files, lag_reference: reference} = result;
  const table = (estimates: Record<string, Estimate>): string =>
    formatTable(
      Object.entries(estimates).map(([name, estimate]) => [
        estimate.label,
        name,
        `${formatEstimate(estimate)} ${unitText(estimate.unit)}${name === 'lag' ? `, to the ${reference}` : ''}`,
      ]),
    );
  return sections(
    [labelLine(result, `skid-steer robot, from ${log.name}`), table(parameters)],
    ['For diff_drive_controller', table(multipliers)],
    ['Why provisional', formatReasons(Object.entries(parameters).map(([name, estimate]) => ({name, ...estimate})))],
    ['Findings', formatFindings(findings)],
    `Wrote ${out}: ${files.join(', ')}`,
  );
}

export default class FitSkidSteer extends BaseCommand {
  static override summary = "Identify a skid-steer robot's effective track width, speed scales and lag";
  static override description =
    "It needs the wheel speeds and a pose or a gyro, and writes JSON, a report and the multipliers of ros2_control's diff_drive_controller.";
  static override hiddenAliases = ['fit:skid_steer'];
  static override examples = [
    example(
      'A bag with /joint_states, an IMU and a localiser',
      'fit skid-steer robot.mcap --wheel-radius 0.1 --wheel-separation 0.4',
    ),
    example(
      'A CSV whose headers do not say which side is which',
      'fit skid-steer run.csv --wheel-radius 0.1 --wheel-separation 0.4 --left m1 --right m2',
    ),
  ];
  static override args = {log: Args.string({description: 'A bag or a CSV', required: true})};
  static override flags = {
    'wheel-radius': quantityFlag({...WHEEL_RADIUS, description: "The controller's wheel_radius (required)"}),
    'wheel-separation': quantityFlag({
      ...WHEEL_SEPARATION,
      description: "The controller's wheel_separation (required)",
    }),
    out: Flags.string({description: 'The folder to write', default: 'fitted_robot'}),
    force: forceFlag,
    left: repeatableFlag({...sideFlag, description: "A left wheel's joint, or its CSV header"}),
    right: repeatableFlag({...sideFlag, description: "A right wheel's joint, or its CSV header"}),
    'wheels-topic': logFlags['wheels-topic'],
    'imu-topic': logFlags['imu-topic'],
    'pose-topic': logFlags['pose-topic'],
    ...{namespace, column, trim, exclude},
  };

  async run(): Promise<FitSkidSteerResult> {
    const {args, flags} = await this.parse(FitSkidSteer);
    const {out, force, left, right, 'wheel-radius': radius, 'wheel-separation': separation} = flags;
    if (radius === undefined || separation === undefined) {
      throw new Refusal(
        'usage',
        "The scales and multipliers are relative to the robot's nominal wheel radius and separation, which are not in the log.",
        "Give your controller's values in metres, such as --wheel-radius 0.1 --wheel-separation 0.4.",
      );
    }
    const nominal = {wheel_radius: radius, wheel_separation: separation};
    const request = {...logOptionsFrom(flags), log: args.log, nominal, out, force, left, right};
    const {fitSkidSteer} = await import('../../workflows/fit-skid-steer.js');
    const result = await withProgressBar(progress => fitSkidSteer({...request, progress}));
    this.log(summary(result));
    return result;
  }
}
