// A row in a list of things that this device keeps.

import type { JSX } from "preact";

import { sayWithUndo } from "../device/toast";
import { t } from "../language/messages";
import { IconButton } from "./controls";

interface Props {
  /** Such as "the review of Ada – Ben". */
  name: string;
  title: string;
  details: (string | false | undefined)[];
  onOpen: () => void;
  /** Without it, the thing cannot be deleted. */
  onDelete?: () => void;
  onRestore?: () => void;
}

export function KeptItem({ name, title, details, onOpen, onDelete, onRestore }: Props): JSX.Element {
  const remove = (): void => {
    onDelete?.();
    sayWithUndo(t("deleted-name", { name }), () => onRestore?.());
  };
  return (
    <li>
      <button type="button" onClick={onOpen}>
        <strong>{title}</strong>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </button>
      {onDelete && <IconButton icon="trash" label={t("delete-name", { name })} onClick={remove} />}
    </li>
  );
}
