// Something that the user has asked the hub to do.

import { useState } from "preact/hooks";

import { causeOf } from "../words";

export interface Action {
  busy: boolean;
  /** Why the last one failed. */
  fault: string;
  run: (work: () => Promise<unknown>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState({ busy: false, fault: "" });
  const run = (work: () => Promise<unknown>): void => {
    setState({ busy: true, fault: "" });
    work().then(
      () => setState({ busy: false, fault: "" }),
      (error: unknown) => setState({ busy: false, fault: causeOf(error) }),
    );
  };
  return { ...state, run };
}
