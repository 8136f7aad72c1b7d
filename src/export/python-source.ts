// The exported module around its numbers: model/double-track.ts without branches. A test holds the two together.

export const PYTHON_OPENING = `"""A double-track model of one car, for NumPy and for CasADi.

SI units. x is forwards, y is to the left, and a positive angle turns left.

    state = start(vx=2.0)
    steering = Steering(dt=0.01)
    for _ in range(100):
        state = step(state, (steering(0.1), 0.5), 0.01)

The input is (the road-wheel angle that the servo is asked for, the motor's force over the mass).
"""
from collections import deque

import numpy as np

G = 9.80665
# The last four are the slip angles that the tyres have built up so far.
STATE = ('x', 'y', 'yaw', 'vx', 'vy', 'yaw_rate', 'steer', 'steer_rate', 'slip_fl', 'slip_fr', 'slip_rl', 'slip_rr')

`;

export const PYTHON_FUNCTIONS = `

def _clip(value, low, high, m):
    return m.fmin(m.fmax(value, low), high)


def _choose(condition, yes, no):
    """An if-else that also works on arrays and on symbols."""
    return condition * yes + (1 - condition) * no


def _axle(axle, speeds, slips, ax, ay, accel, p, m):
    """The forces (along, across) on the left and the right tyre, each in its wheel's frame."""
    front = axle == 'front'
    tyre = {name: p[name if front else name + '_rear'] for name in ('mu_y0', 'mu_x0', 'k_mu', 'shape_c', 'curvature_e')}
    wheelbase = p['lf'] + p['lr']
    mass = p['mass'] * (p['lr'] if front else p['lf']) / wheelbase
    standing = mass * G / 2

    # Load transfer. A tyre's grip grows less than its load.
    rearwards = p['mass'] * ax * p['h_cog'] / wheelbase
    half = _clip(standing + (-rearwards if front else rearwards) / 2, 0, p['mass'] * G / 2, m)
    outwards = _clip(mass * ay * p['h_cog'] / p['track_' + axle], -half, half, m)
    factors = [m.fmax(load / standing, 1e-9) ** (1 - tyre['k_mu']) for load in (half - outwards, half + outwards)]

    def grip(side, request):
        """The Magic Formula, inside the friction ellipse."""
        slip = slips[side] * p['c_alpha_' + axle[0]] / (2 * tyre['shape_c'] * tyre['mu_y0'] * standing)
        across = -m.sin(tyre['shape_c'] * m.arctan(slip - tyre['curvature_e'] * (slip - m.arctan(slip))))
        along = request / (tyre['mu_x0'] * standing * factors[side])
        excess = m.sqrt(m.fmax(along ** 2 + across ** 2, 1))
        return request / excess, tyre['mu_y0'] * standing * factors[side] * across / excess

    share = 0.5 if p['layout'] == '4WD' else float(p['layout'] == '2WD_' + axle)
    demand = share * p['mass'] * accel
    if share == 0 or p['differential'] == 'open':
        # Neither wheel pulls harder than the other can.
        pulls = [grip(side, demand / 2)[0] for side in (0, 1)]
        requests = [_choose(m.fabs(pulls[side]) > m.fabs(pulls[1 - side]), pulls[1 - side], demand / 2) for side in (0, 1)]
    else:
        # Both wheels turn at the one speed at which their slips add up to the demand.
        left, right = (p['c_kappa'] * factor for factor in factors)
        rim = (demand + left + right) / (left / speeds[0] + right / speeds[1])
        bias = left * (rim / speeds[0] - 1) - demand / 2
        if p['differential'] == 'lsd':
            most = p['lsd_preload'] / p['wheel_radius'] / 2
            bias = _choose(m.fabs(bias) > most, m.sign(speeds[1] - speeds[0]) * most, bias)
        requests = [demand / 2 + bias, demand / 2 - bias]
    return grip(0, requests[0]), grip(1, requests[1])


def dynamics(state, inputs, p=PARAMS, m=np):
    """The rate of change of each entry of STATE, as a list. It holds for driving forwards. m is numpy or casadi."""
    _, _, yaw, vx, vy, yaw_rate, steer, steer_rate, *slips = (state[i] for i in range(len(STATE)))
    asked, accel = _clip(inputs[0], -p['steer_max'], p['steer_max'], m), inputs[1]

    places = [(p['lf'], p['track_front'] / 2), (p['lf'], -p['track_front'] / 2),
              (-p['lr'], p['track_rear'] / 2), (-p['lr'], -p['track_rear'] / 2)]
    speeds, slip_rates = [], []
    for wheel, (ahead, left) in enumerate(places):
        speed = vx - yaw_rate * left
        speeds.append(m.fmax(speed, p['v_eps']))
        angle = m.arctan((vy + yaw_rate * ahead) / speeds[wheel]) - (steer if wheel < 2 else 0)
        slip_rates.append(m.fabs(speed) / p['relax_length' if wheel < 2 else 'relax_length_rear'] * (angle - slips[wheel]))

    resistance = p['drag_coeff'] * vx * m.fabs(vx) + p['roll_resist'] * p['mass'] * G * m.tanh(vx / p['v_eps'])
    ax = ay = 0
    for _ in range(2):  # The first pass, at the static loads, gives the load transfer for the second.
        front = _axle('front', speeds[:2], slips[:2], ax, ay, accel, p, m)
        rear = _axle('rear', speeds[2:], slips[2:], ax, ay, accel, p, m)
        turned = [(fx * m.cos(steer) - fy * m.sin(steer), fx * m.sin(steer) + fy * m.cos(steer)) for fx, fy in front]
        forces = turned + list(rear)
        ax = (sum(fx for fx, _ in forces) - resistance) / p['mass']
        ay = sum(fy for _, fy in forces) / p['mass']
    moment = sum(ahead * fy - left * fx for (ahead, left), (fx, fy) in zip(places, forces))

    bandwidth = p['steer_bandwidth']
    return [
        vx * m.cos(yaw) - vy * m.sin(yaw),
        vx * m.sin(yaw) + vy * m.cos(yaw),
        yaw_rate,
        ax + vy * yaw_rate,
        ay - vx * yaw_rate,
        moment / p['izz'],
        _clip(steer_rate, -p['steer_rate_max'], p['steer_rate_max'], m),
        bandwidth ** 2 * (asked - steer) - 2 * p['steer_damping'] * bandwidth * steer_rate,
        *slip_rates,
    ]


def start(p=PARAMS, **given):
    """A state with the given entries, and 0 for the rest. With load_samples, it has a column for each car."""
    state = np.zeros((len(STATE), *np.shape(p['mass'])))
    for name, value in given.items():
        state[STATE.index(name)] = value
    return state


def longest_step(speed, p=PARAMS):
    """The longest RK4 step, in seconds, that is short enough for the tyres and the servo at this speed."""
    relax = np.minimum(p['relax_length'], p['relax_length_rear'])
    cornering = np.maximum((p['c_alpha_f'] + p['c_alpha_r']) / p['mass'],
                           (p['c_alpha_f'] * p['lf'] ** 2 + p['c_alpha_r'] * p['lr'] ** 2) / p['izz'])
    scrub = p['c_kappa'] * (p['track_front'] ** 2 + p['track_rear'] ** 2) / (2 * p['izz'] * np.maximum(speed, p['v_eps']))
    modes = (np.abs(speed) / relax, np.sqrt(cornering / relax), scrub * (p['differential'] != 'open'),
             p['steer_bandwidth'] * np.maximum(1, 2 * p['steer_damping']))
    return min(0.01, 1.2 / max(np.max(mode) for mode in modes))


def _integrate(rate, state, dt, count):
    """RK4, in count equal steps."""
    h = dt / count
    for _ in range(count):
        k1 = rate(state)
        k2 = rate(state + h / 2 * k1)
        k3 = rate(state + h / 2 * k2)
        k4 = rate(state + h * k3)
        state = state + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    return state


def step(state, inputs, dt, p=PARAMS):
    """The state after dt seconds with the inputs held."""
    state = np.asarray(state, dtype=float)
    count = int(np.ceil(dt / longest_step(state[3], p) - 1e-9))
    return _integrate(lambda at: np.array(dynamics(at, inputs, p)), state, dt, max(count, 1))


def casadi_dynamics(p=PARAMS):
    """dynamics as a casadi.Function of (state, inputs)."""
    import casadi
    state, inputs = casadi.SX.sym('state', len(STATE)), casadi.SX.sym('inputs', 2)
    return casadi.Function('dynamics', [state, inputs], [casadi.vertcat(*dynamics(state, inputs, p, casadi))])


def casadi_step(dt, p=PARAMS):
    """step as a casadi.Function of (state, inputs), for speeds up to LIMITS['speed']."""
    import casadi
    state, inputs = casadi.SX.sym('state', len(STATE)), casadi.SX.sym('inputs', 2)
    rate = casadi_dynamics(p)
    count = int(np.ceil(dt / min(longest_step(0, p), longest_step(LIMITS['speed'], p)) - 1e-9))
    return casadi.Function('step', [state, inputs], [_integrate(lambda at: rate(at, inputs), state, dt, count)])


def wheel_angle(command, p=PARAMS, m=np):
    """The road-wheel angle that a steering command gives, with the driver's settings of the last fitted log."""
    linear = p['steer_gain'] * _clip(command, p['command_min'], p['command_max'], m)
    return p['steer_offset'] + linear * (1 + linear * (p['steer_asymmetry'] + linear * p['steer_curve']))


def command_for(angle, p=PARAMS):
    """The steering command to send for a road-wheel angle."""
    command = (angle - p['steer_offset']) / p['steer_gain']
    for _ in range(30):
        command = np.clip(command + 0.7 * (angle - wheel_angle(command, p)) / p['steer_gain'], p['command_min'], p['command_max'])
    return command


class Steering:
    """Call it once a step with the command. It gives the angle for step, after the delay, the free play and the calibration."""

    def __init__(self, dt, p=PARAMS):
        self.p = p
        self.late = np.round(np.maximum(p['steer_delay'], 0) / dt).astype(int)
        self.sent = deque(maxlen=int(np.max(self.late)) + 1)
        self.held = None

    def __call__(self, command):
        p = self.p
        command = np.clip(command, p['command_min'], p['command_max']) + np.zeros(self.late.shape)
        self.sent.appendleft(command)
        arrived = np.take_along_axis(np.array(self.sent), np.minimum(self.late, len(self.sent) - 1)[np.newaxis], 0)[0]
        play = np.abs(p['steer_play'] / p['steer_gain'])
        self.held = arrived if self.held is None else np.clip(self.held, arrived - play, arrived + play)
        return wheel_angle(self.held, p)


def load_samples(path):
    """The cars of \`slipx-id export samples\`, as one p whose values are arrays. step then moves them all at once."""
    table = np.atleast_1d(np.genfromtxt(path, delimiter=',', names=True))
    same = {name: value if isinstance(value, str) else np.full(len(table), value) for name, value in PARAMS.items()}
    return {**same, **{name: table[name] for name in table.dtype.names}}
`;
