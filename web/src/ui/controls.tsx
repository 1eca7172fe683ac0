// Small controls that every part of the page uses.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../state/rows";

interface Control<T> {
  label: string;
  value: T;
  set(value: T): void;
}

export function Check({ label, value, set }: Control<boolean>): JSX.Element {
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

/** A whole number, taken once it is typed in full. */
export function Count(props: Control<number> & { min: number; max: number }): JSX.Element {
  const { label, value, set, min, max } = props;
  const take = (input: HTMLInputElement): void => {
    const typed = Math.round(input.valueAsNumber);
    const taken = Number.isNaN(typed) ? value : clamp(typed, min, max);
    input.valueAsNumber = taken;
    if (taken !== value) set(taken);
  };
  const input = useRef<HTMLInputElement>(null);
  // Set only when it changes, so that a number half typed survives other updates.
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
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

export function Text({ label, value, set, hint }: Control<string> & { hint: string }): JSX.Element {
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

export function CopyButton(props: { text?: string; children: ComponentChildren }): JSX.Element {
  const { text, children } = props;
  const [copied, setCopied] = useState<string>();
  const copy = async (text: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Pages on plain HTTP have no clipboard.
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

/** A picture that the engine drew. It holds shapes and single letters, and none of a user's text. */
export function Drawn({ svg }: { svg: string }): JSX.Element {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    holder.current?.replaceChildren(picture);
  }, [svg]);
  return <span class="drawn" aria-hidden="true" ref={holder} />;
}

/** Whether an event is a text field's own business. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input[type=number]");
}
