export interface Random {
  /** Uniform in (0, 1). */
  uniform(): number;
  /** Mean 0, stddev 1. */
  normal(): number;
  /** An independent stream that depends on the name alone, so that one more sensor changes no other's noise. */
  fork(name: string | number): Random;
}

const WARM_UP_DRAWS = 12;

/** FNV-1a, from a given basis. */
function hash(text: string, basis: number): number {
  let state = basis;
  for (let i = 0; i < text.length; i++) state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
  return state;
}

/** The generator is sfc32: integer arithmetic only, so a seed means the same everywhere. */
export function seededRandom(seed: string | number): Random {
  const key = String(seed);
  let [a, b, c] = [0x811c9dc5, 0x9e3779b9, 0x85ebca6b].map(basis => hash(key, basis));
  let counter = 1;
  const uniform = (): number => {
    const result = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return ((result >>> 0) + 0.5) / 2 ** 32;
  };
  for (let i = 0; i < WARM_UP_DRAWS; i++) uniform();
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    fork: name => seededRandom(`${key}/${name}`),
  };
}
