// Things of one kind in the browser's storage, each under a key of its own, so that tabs that work
// on different ones cannot overwrite each other. At most one tab is in charge of each.
//
// Web Locks would say which, but a hub on plain http does not get them.

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import * as v from "valibot";

import { erase, onOthersChange, read, write } from "./stored";

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).toString();

export interface Entry<T> {
  id: string;
  value: T;
  savedAt: number;
  /** The page that is in charge of it. */
  tab?: string;
}

export interface Capacity {
  count: number;
  characters: number;
}

export const entryOf = <T>(value: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, Entry<T>> =>
  v.object({
    id: v.pipe(v.string(), v.maxLength(100)),
    value,
    savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(1e14)),
    tab: v.optional(v.string()),
  });

export class Records<T> {
  /** Newest first. */
  readonly all: ReadonlySignal<Entry<T>[]>;
  private readonly entries = signal(new Map<string, Entry<T>>());
  private readonly tab = newId();
  /** A page gives up its records as it closes, and must not take them back. */
  private isClosing = false;
  private readonly prefix: string;
  private readonly schema: v.GenericSchema<unknown, Entry<T>>;

  /** `name` ends in a version, so that another release leaves alone what it cannot read. */
  constructor(
    name: string,
    schema: v.GenericSchema<unknown, T>,
    private readonly capacity: Capacity,
  ) {
    this.prefix = `outpost.${name}.`;
    this.schema = entryOf(schema);
    this.all = computed(() => [...this.entries.value.values()].sort((a, b) => b.savedAt - a.savedAt));
    const load = (key?: string): void => {
      const keys = key === undefined ? storedKeys() : [key];
      for (const own of keys.filter((other) => other.startsWith(this.prefix))) {
        this.show(own.slice(this.prefix.length), read(own, this.schema));
      }
    };
    load();
    onOthersChange((key) => {
      if (key === undefined) this.isClosing = false;
      load(key);
    });
    addEventListener("pagehide", () => {
      this.isClosing = true;
      for (const { id } of this.all.peek()) this.release(id);
    });
  }

  get(id: string): Entry<T> | undefined {
    return this.entries.value.get(id);
  }

  /** As `get`, but with a change by another tab whose event has not yet come. */
  latest(id: string): Entry<T> | undefined {
    const [known, found] = [this.entries.peek().get(id), read(this.prefix + id, this.schema)];
    // What the browser would not keep is later than what it has.
    if (!found || (known && found.savedAt < known.savedAt)) return known;
    if (found.savedAt === known?.savedAt && found.tab === known.tab) return known;
    this.show(id, found);
    return found;
  }

  isMine(entry?: Entry<T>): boolean {
    return entry?.tab === this.tab;
  }

  /** Whether another tab is in charge, or was until it crashed. */
  isTaken(entry?: Entry<T>): boolean {
    return entry?.tab !== undefined && entry.tab !== this.tab;
  }

  /** Saves it and takes charge of it. False if the browser will not keep it. */
  put(id: string, value: T): boolean {
    // Later than the others, even if the clock has been put back.
    const savedAt = Math.max(Date.now(), (this.all.peek()[0]?.savedAt ?? 0) + 1);
    return this.save({ id, value, savedAt, tab: this.tab });
  }

  take(id: string): void {
    const entry = this.latest(id);
    if (entry && !this.isMine(entry)) this.save({ ...entry, tab: this.tab });
  }

  takeIfFree(id: string): void {
    if (!this.isClosing && !this.isTaken(this.latest(id))) this.take(id);
  }

  release(id: string): void {
    const entry = this.isMine(this.entries.peek().get(id)) ? this.latest(id) : undefined;
    if (entry && this.isMine(entry)) this.save({ ...entry, tab: undefined });
  }

  remove(id: string): void {
    erase(this.prefix + id);
    this.show(id, undefined);
  }

  /** Adds entries from elsewhere. Of two with one id the later stays, unless a tab is at work on this device's. */
  merge(added: readonly Entry<T>[]): void {
    for (const entry of added) {
      const held = this.latest(entry.id);
      if (!held || (!held.tab && held.savedAt < entry.savedAt)) this.save({ ...entry, tab: undefined });
    }
  }

  /** Makes a record of what earlier releases kept as the only one, under `outpost.NAME`, and gives its id. */
  adopt(name: string, schema: v.GenericSchema<unknown, T>): string | undefined {
    const [key, id] = [`outpost.${name}`, newId()];
    const value = read(key, schema);
    if (value === undefined) return undefined;
    if (this.put(id, value)) erase(key);
    return id;
  }

  private save(entry: Entry<T>): boolean {
    const kept = write(this.prefix + entry.id, entry);
    batch(() => {
      this.show(entry.id, entry);
      this.dropOldest();
    });
    return kept;
  }

  /** The newest stays whatever its size, and so does what this tab is at work on. */
  private dropOldest(): void {
    let characters = 0;
    for (const [index, entry] of this.all.peek().entries()) {
      const size = JSON.stringify(entry).length;
      const fits = index < this.capacity.count && characters + size <= this.capacity.characters;
      if (fits || index === 0 || this.isMine(entry)) characters += size;
      else this.remove(entry.id);
    }
  }

  private show(id: string, entry?: Entry<T>): void {
    const entries = new Map(this.entries.peek());
    if (entry) entries.set(id, entry);
    else entries.delete(id);
    this.entries.value = entries;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
