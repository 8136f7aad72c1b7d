import type {Finding, FindingCode, Severity} from '../domain/finding.js';
import type {Span} from '../domain/series.js';
import {whereText} from '../signal/spans.js';
import {type Track, without} from './signals.js';

export type SignalRole =
  | 'steering'
  | 'speed_command'
  | 'accel_command'
  | 'wheel_speed'
  | 'motor_current'
  | 'pack_voltage'
  | 'gyro'
  | 'accelerometer'
  | 'pose';

/** What was learnt of one signal on the way, under the names that `inspect --json` prints. */
export interface SignalFacts {
  /** As logged. */
  unit?: string;
  axes?: string;
  /** Seconds after the signal in `latency_after`. */
  latency?: number;
  latency_after?: SignalRole;
  /** In SI units. */
  parked_noise?: number;
  parked_bias?: number;
}

/** How to put each fault right on the car. */
const fixes = (subject: string): Partial<Record<FindingCode, string>> => ({
  'stamps-missing': "Set header.stamp from the node's clock when the sample is taken.",
  'clock-offset': 'Run every node on one computer, or synchronise the computers with chrony before recording.',
  'clock-drift': "Stamp messages with the computer's clock, not the device's own, or synchronise the two.",
  'out-of-order': `Check that only one node publishes the topic, and record on the ${subject}, not over Wi-Fi.`,
  'not-a-number': 'Check the node that publishes it: it may divide by zero, or lose the connection to its sensor.',
  gap: `Record on the ${subject} to a fast disk, leave camera topics out, and check the cable.`,
  'sensor-stuck': `Check the sensor's cable and driver, and watch it with \`ros2 topic echo\` while moving the ${subject}.`,
  'sensor-disagrees': 'Check that the topic or column is the right sensor, and that the sensor is firmly mounted.',
  'sensor-fault': "Read the fault in VESC Tool or the driver's log. For a localiser, give it a good initial pose.",
  spin: 'Increase the speed more slowly, and release the throttle when the rear starts to slide.',
  spike: "Check the sensor's cable, and keep it away from the motor's cables.",
  impact: 'Drive where there is more room, and check the steering linkage and sensor mounts.',
  carried: `None is needed if the ${subject} was picked up. Otherwise check the wheel speed signal.`,
  reversing: 'Drive the manoeuvres forwards.',
  'pose-jump': 'Drive where the localiser sees walls on several sides, or map the area again.',
  'pose-orientation': 'Publish the pose with x forwards and yaw anticlockwise, as in ROS REP 103.',
  'dead-reckoned-odometry': 'Also record the laser scan, a particle filter or motion capture.',
  'pose-unusable': 'Also record the laser scan, or the pose that goes into the filter.',
  'scan-degenerate': 'Drive where the scanner sees corners, pillars or boxes within a few metres, on several sides.',
  'scan-unusable': "Record the scanner driver's own topic, unfiltered.",
  'several-publishers': 'Find both nodes with `ros2 topic info -v`, and stop one or put a mux between them.',
  'bursty-stamps':
    "Stamp each sample with the device's clock, or read the serial port more often (`setserial low_latency`).",
  'imu-orientation': 'None is needed if the IMU is mounted that way.',
  'imu-axes-unknown': `Leave the ${subject} parked for 2 s at the start, and include some turning or acceleration.`,
  'gyro-bias': `Keep the ${subject} still while the IMU starts, or calibrate the gyro.`,
  'gyro-scale': "Check the gyro's range setting in its driver.",
  'wheel-speed-sign':
    subject === 'car'
      ? "Invert the motor's direction in VESC Tool, or the encoder's sign in its driver."
      : "Correct the joint's axis in the URDF, or its sign or side in the hardware interface.",
  'steering-sign': 'Make a positive command turn left: change the sign of steering_angle_to_servo_gain or its source.',
  'steering-clipped': 'Keep commands within the limit, or widen servo_min and servo_max if the linkage allows.',
  'steering-source': 'Record /ackermann_cmd and /sensors/servo_position_command.',
  units: 'Log in SI units. In a CSV, a header such as `yaw [deg]` states the unit.',
  'signal-missing': 'docs/recording.md lists what to record.',
});

/** Collects what the stages see and do while one log is read. A finding with an empty list of spans is ignored. */
export class Diagnosis {
  readonly findings: Finding[] = [];
  readonly excluded: Span[] = [];
  readonly facts: Partial<Record<SignalRole, SignalFacts>> = {};

  /** @param subject What the messages call the vehicle. */
  constructor(readonly subject: 'car' | 'robot' = 'car') {}

  warn(code: FindingCode, message: string, spans?: Span[]): void {
    this.add(code, 'warning', message, spans);
  }

  inform(code: FindingCode, message: string, spans?: Span[]): void {
    this.add(code, 'info', message, spans);
  }

  /** Takes over what was held back while a candidate was being judged. */
  adopt({findings}: Diagnosis): void {
    this.findings.push(...findings.filter(({message}) => !this.findings.some(known => known.message === message)));
  }

  /** Says what was seen, where, and what was done about it. */
  warnAt(code: FindingCode, seen: string, spans: Span[], done = 'Those samples were left out.'): void {
    this.warn(code, `${seen}, ${whereText(spans)}. ${done}`, spans);
  }

  /** Warns of a whole signal, and gives what is left of it: nothing. */
  reject(code: FindingCode, seen: string): undefined {
    this.warn(code, `${seen}. It was not used.`);
  }

  /** Warns of the spans, and gives the track without its samples in them. Undefined if too little is left. */
  drop<T extends Track>(track: T, code: FindingCode, seen: string, spans: Span[]): T | undefined {
    const left = without(track, spans);
    this.warnAt(code, seen, spans, left ? undefined : 'It was not used.');
    return left;
  }

  /** Warns of the spans, and leaves their driving out of the fit. */
  exclude(code: FindingCode, seen: string, spans: Span[]): void {
    this.warnAt(code, seen, spans, 'That driving was left out.');
    for (const span of spans) this.excluded.push(span);
  }

  learn(role: SignalRole, facts: SignalFacts): void {
    this.facts[role] = {...this.facts[role], ...facts};
  }

  /** One fault of a topic strikes each of its signals, and is told once. */
  private add(code: FindingCode, severity: Severity, message: string, spans?: Span[]): void {
    if (spans?.length === 0 || this.findings.some(finding => finding.message === message)) return;
    this.findings.push({code, severity, message, fix: fixes(this.subject)[code], ...(spans && {spans})});
  }
}
