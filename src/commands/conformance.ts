import {BaseCommand, example, EXIT_CHECK_FAILED} from './support/base.js';
import {formatTable, paragraphs, sections} from './support/terminal.js';

export default class Conformance extends BaseCommand {
  static override summary = 'Check that the model gives the same results on this computer as on others';
  static override description =
    'Runs a standard step steer, prints its manifest and trajectory hash, and exits 1 if it differs from the reference.';
  static override examples = [
    example('Check this installation', 'conformance'),
    example('Every hash and final state, for a bug report', 'conformance --json'),
  ];

  async run(): Promise<object> {
    await this.parse(Conformance);
    const {checkConformance} = await import('../workflows/conformance.js');
    const result = checkConformance();
    const {versions, platform, step_steer: run, car_sha256: car} = result.manifest;
    const manifest = [
      ['Versions', `slipx-id ${versions.slipx_id}, Node ${versions.node}, V8 ${versions.v8}, ${platform}`],
      [
        'Step steer',
        `${run.steer} rad after ${run.steer_from_step} of ${run.steps} steps of ${run.dt} s, from ${run.speed} m/s, with a command of ${run.accel} m/s²`,
      ],
      ['Car SHA-256', car],
      ['Trajectory hash', result.trajectory_hash],
      ['Reference', `Node ${result.reference.node}, ${result.reference.platform}`],
    ];
    const runs = result.runs.map(({tier, integrator, trajectory_hash: hash, same_hash: same, deviation, conforms}) => [
      tier,
      integrator,
      hash.slice(0, 16),
      same ? 'the same, bit for bit' : `${conforms ? 'within' : 'DIFFERS by'} ${deviation.toExponential(1)}`,
    ]);
    const verdict = result.conforms
      ? 'CONFORMS'
      : 'DOES NOT CONFORM: reinstall slipx-id, and report it if that does not help.';
    const table = formatTable([['Tier', 'Integrator', 'Hash', 'Against the reference'], ...runs]);
    this.log(sections([verdict, formatTable(manifest)], table, paragraphs(result.promises)));
    if (!result.conforms) process.exitCode = EXIT_CHECK_FAILED;
    return result;
  }
}
