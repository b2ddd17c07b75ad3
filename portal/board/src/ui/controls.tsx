// Small controls that every view uses.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

import { Icon, type IconName } from "./icon";

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton({ icon, label, onClick, disabled, pressed }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="plain"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export type Option<T> = readonly [value: T, text: string];

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
  /** Leaves the label to screen readers. */
  bare?: boolean;
}

export function Select<T>({ label, value, options, onChange, bare }: SelectProps<T>): JSX.Element {
  const id = useId();
  const choose = (index: number): void => options[index] && onChange(options[index][0]);
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <select
        id={id}
        value={Math.max(
          options.findIndex(([option]) => option === value),
          0,
        )}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {options.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </div>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  maxLength?: number;
  required?: boolean;
  placeholder?: string;
}

export function TextField({ label, onInput, ...rest }: TextFieldProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        {...rest}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function FileButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input type="file" accept={accept} class="unseen" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

export function Form({
  onSubmit,
  children,
  layout = "stack",
}: {
  onSubmit: () => void;
  children: ComponentChildren;
  layout?: string;
}): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class={layout} onSubmit={submit}>
      {children}
    </form>
  );
}

export function Notice({
  tone = "info",
  children,
}: {
  tone?: "info" | "warn" | "bad";
  children: ComponentChildren;
}): JSX.Element {
  return (
    <p class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </p>
  );
}
