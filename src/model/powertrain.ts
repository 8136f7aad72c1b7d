import type {Vehicle} from '../domain/vehicle.js';
import type {Input, State} from './state.js';

const SECONDS_PER_HOUR = 3600;

/** The ESC, the motor and the battery. They are solved once a step, from the state that the step starts in. */
export class Powertrain {
  /** At the driven wheels together. */
  torque = NaN;
  voltage = NaN;
  packCurrent = NaN;
  socRate = NaN;
  private omega = NaN;
  private power = NaN;

  constructor(private readonly vehicle: Vehicle) {}

  solve(state: State, held: Input): void {
    const {vehicle} = this;
    const front = (state.omega[0] + state.omega[1]) / 2;
    const rear = (state.omega[2] + state.omega[3]) / 2;
    if (vehicle.layout === '4WD') this.omega = (front + rear) / 2;
    else this.omega = vehicle.layout === '2WD_front' ? front : rear;

    const charge = Math.min(Math.max(state.soc, 0), 1);
    const openCircuit = vehicle.pack_v_empty + charge * (vehicle.pack_v_full - vehicle.pack_v_empty);
    this.voltage = openCircuit;
    this.drawAtVoltage(held);
    const discriminant = openCircuit * openCircuit - 4 * vehicle.pack_internal_resistance * this.power;
    this.voltage = (openCircuit + Math.sqrt(Math.max(discriminant, 0))) / 2;
    this.drawAtVoltage(held);
    this.packCurrent = this.power / this.voltage;
    this.socRate = -this.packCurrent / (SECONDS_PER_HOUR * vehicle.pack_capacity_ah);
  }

  private drawAtVoltage(held: Input): void {
    const {vehicle, omega} = this;
    const supply = this.voltage / vehicle.pack_nominal_v;
    const curve = Math.max(0, vehicle.torque_stall * supply * (1 - omega / (vehicle.omega_free * supply)));
    const most = Math.min(curve, vehicle.torque_per_amp * vehicle.current_max);
    const least = -vehicle.torque_per_amp * vehicle.regen_current_max;
    this.torque = Math.min(Math.max(vehicle.mass * held.accel * vehicle.wheel_radius, least), most);
    const mechanical = this.torque * omega;
    this.power = mechanical >= 0 ? mechanical / vehicle.drive_efficiency : mechanical * vehicle.drive_efficiency;
  }
}
