export const MANOEUVRES = [
  'skidpad',
  'step-steer',
  'ramp-steer',
  'circle-to-slip',
  'launch',
  'coastdown',
  'laps',
] as const;
export type ManoeuvreName = (typeof MANOEUVRES)[number];

/** Takes a name as people type it: any case, an underscore for a hyphen, or SlipX's `straight-line`. */
export function manoeuvreNamed(word: string): ManoeuvreName | undefined {
  const name = word.trim().toLowerCase().replace(/[_ ]/g, '-');
  return name === 'straight-line' ? 'launch' : MANOEUVRES.find(known => known === name);
}
