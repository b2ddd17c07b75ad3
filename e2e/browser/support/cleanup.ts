import type { TestContext } from "node:test";

type Step = () => unknown;

const pending = new WeakMap<TestContext, Step[]>();

/** Like `test.after`, except that a step that fails does not keep the others from running. */
export function cleanUp(test: TestContext, step: Step): void {
  const steps = pending.get(test) ?? [];
  if (steps.push(step) > 1) return;
  pending.set(test, steps);
  test.after(async () => {
    const failures: unknown[] = [];
    for (const step of steps) {
      try {
        await step();
      } catch (failure) {
        failures.push(failure);
      }
    }
    if (failures.length > 0) throw failures[0];
  });
}
