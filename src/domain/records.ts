/** Object.entries, with the type of the keys kept. */
export function entriesOf<Key extends string, Value>(record: Partial<Record<Key, Value>>): [Key, Value][] {
  return Object.entries(record) as [Key, Value][];
}

export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key, index: number) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key, index) => [key, valueOf(key, index)])) as Record<Key, Value>;
}

/** A key whose value is undefined, before or after, is left out. */
export function mapRecord<Of extends object, Mapped>(
  record: Of,
  map: (value: NonNullable<Of[keyof Of]>, key: keyof Of & string) => Mapped | undefined,
): {[Key in keyof Of]: Mapped} {
  const given = Object.entries(record).filter(([, value]) => value !== undefined);
  const mapped = given.map(([key, value]) => [key, map(value, key as keyof Of & string)]);
  return Object.fromEntries(mapped.filter(([, value]) => value !== undefined));
}

/** What a map holds for a key, made the first time that it is asked for. */
export function remembered<Key, Value>(
  map: {get(key: Key): Value | undefined; set(key: Key, value: Value): unknown},
  key: Key,
  make: () => Value,
): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** In the order in which their keys first appear. */
export function groupsBy<Item>(items: readonly Item[], keyOf: (item: Item, i: number) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  items.forEach((item, i) => remembered(groups, keyOf(item, i), (): Item[] => []).push(item));
  return [...groups.values()];
}
