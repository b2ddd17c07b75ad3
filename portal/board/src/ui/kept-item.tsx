// A row in a list of things that this device keeps.

import type { JSX } from "preact";

import { sayWithUndo } from "../device/toast";
import { IconButton } from "./controls";

interface Props {
  /** What kind of thing it is, such as "review". */
  noun: string;
  title: string;
  details: (string | false | undefined)[];
  onOpen: () => void;
  /** Without it, the thing cannot be deleted. */
  onDelete?: () => void;
  onRestore?: () => void;
}

export function KeptItem({ noun, title, details, onOpen, onDelete, onRestore }: Props): JSX.Element {
  const name = `the ${noun} of ${title}`;
  const remove = (): void => {
    onDelete?.();
    sayWithUndo(`Deleted ${name}.`, () => onRestore?.());
  };
  return (
    <li>
      <button type="button" onClick={onOpen}>
        <strong>{title}</strong>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </button>
      {onDelete && <IconButton icon="trash" label={`Delete ${name}`} onClick={remove} />}
    </li>
  );
}
