/** The ranges of the nominal geometry, which turn away centimetres and millimetres. */
export const WHEEL_RADIUS = {range: [0.005, 1], unit: 'metres', helpValue: 'METRES'} as const;
export const WHEEL_SEPARATION = {range: [0.03, 4], unit: 'metres', helpValue: 'METRES'} as const;
