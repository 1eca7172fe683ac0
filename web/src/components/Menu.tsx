// A button that opens a list of further buttons.

import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

export function Menu(props: ButtonProps & { children: ComponentChildren }): JSX.Element {
  const { children, ...button } = props;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const placeList = ({ currentTarget }: MouseEvent): void => {
    const { bottom, right } = (currentTarget as Element).getBoundingClientRect();
    list.current?.style.setProperty("--top", `${bottom + 4}px`);
    list.current?.style.setProperty("--right", `${document.body.clientWidth - right}px`);
  };
  return (
    <>
      <Button {...button} popovertarget={id} onClick={placeList} />
      <div
        class="menu"
        id={id}
        ref={list}
        popover="auto"
        onClickCapture={({ target }) =>
          (target as Element).closest("button") && list.current?.hidePopover()
        }
      >
        {children}
      </div>
    </>
  );
}
