import type {Identification} from './identification.js';

/** From the logged steering command to the road-wheel angle that the servo is asked for. */
export interface SteeringCalibration {
  gain: number;
  offset: number;
  asymmetry: number;
  curve: number;
  /** Seconds. Negative where the logger stamps the command later than the motion. */
  delay: number;
  /** The command beyond which the wheels turn no further. */
  commandMin: number;
  commandMax: number;
}

/** A car that we did not fit takes its command as a road-wheel angle. */
export function steeringCalibration(
  identification?: Pick<Identification, 'parameters' | 'command_limits'>,
): SteeringCalibration {
  const value = (name: string, otherwise: number): number => identification?.parameters[name]?.value ?? otherwise;
  return {
    gain: value('steer_gain', 1),
    offset: value('steer_offset', 0),
    asymmetry: value('steer_asymmetry', 0),
    curve: value('steer_curve', 0),
    delay: value('steer_delay', 0),
    commandMin: identification?.command_limits?.min ?? -Infinity,
    commandMax: identification?.command_limits?.max ?? Infinity,
  };
}

export function roadWheelAngle(calibration: SteeringCalibration, command: number): number {
  const {gain, offset, asymmetry, curve, commandMin, commandMax} = calibration;
  const linear = gain * Math.min(Math.max(command, commandMin), commandMax);
  return offset + linear * (1 + linear * (asymmetry + linear * curve));
}
