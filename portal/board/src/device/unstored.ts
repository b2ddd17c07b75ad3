// Takes the place of `stored.ts` in the embedded board, which neither reads nor keeps anything.

import { type Signal, signal } from "@preact/signals";

export const stored = <T>(_name: string, _schema: unknown, initial: T): Signal<T> => signal(initial);
