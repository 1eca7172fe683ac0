// Small controls that every part of the page uses.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../state/rows";

interface Control<T> {
  label: string;
  value: T;
  set(value: T): void;
}

export function Checkbox({ label, value, set }: Control<boolean>): JSX.Element {
  return (
    <label>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A whole number. It is applied when the user leaves the field or presses Enter. */
export function NumberInput(props: Control<number> & { min: number; max: number }): JSX.Element {
  const { label, value, set, min, max } = props;
  const apply = (input: HTMLInputElement): void => {
    const typed = Math.round(input.valueAsNumber);
    const accepted = Number.isNaN(typed) ? value : clamp(typed, min, max);
    input.valueAsNumber = accepted;
    if (accepted !== value) set(accepted);
  };
  const input = useRef<HTMLInputElement>(null);
  // The field is set only when `value` changes, so that a half-typed number survives a re-render.
  useLayoutEffect(() => {
    if (input.current) input.current.valueAsNumber = value;
  }, [value]);
  const style = { width: `${String(max).length + 5}ch` };
  return (
    <label>
      {label}
      <input
        type="number"
        ref={input}
        {...{ min, max, style }}
        onChange={(event) => apply(event.currentTarget)}
      />
    </label>
  );
}

export function TextArea({
  label,
  value,
  set,
  hint,
}: Control<string> & { hint: string }): JSX.Element {
  return (
    <label class="wide">
      {label}
      <textarea
        rows={1}
        spellcheck={false}
        autocapitalize="off"
        placeholder={hint}
        value={value}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </label>
  );
}

/** One of several values. `options` gives the text that is shown for each. */
export function Select<T extends string>(
  props: Control<T> & { options: Record<T, string> },
): JSX.Element {
  const { label, value, set, options } = props;
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => set(event.currentTarget.value as T)}>
        {Object.entries<string>(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function CopyButton(props: { text?: string; children: ComponentChildren }): JSX.Element {
  const { text, children } = props;
  const [copied, setCopied] = useState<string>();
  const copy = async (text: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // A page that is served over plain HTTP has no clipboard API.
      prompt("Copy this:", text);
    }
  };
  return (
    <button type="button" disabled={!text} onClick={() => text && copy(text)}>
      {children}
      <span role="status">{text && copied === text ? " ✓" : ""}</span>
    </button>
  );
}

/** An SVG drawing from the engine. It holds shapes and single letters, and none of a user's text. */
export function InlineSvg({ svg }: { svg: string }): JSX.Element {
  const container = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    container.current?.replaceChildren(drawing);
  }, [svg]);
  return <span class="inline-svg" aria-hidden="true" ref={container} />;
}

/** Whether an event comes from a text field, in which the page's shortcuts must not apply. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input[type=number]");
}
