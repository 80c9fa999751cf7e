/** Whether the focus was last moved by Tab, and not by a click. */
let wasTabbed = false;

export const isTabbing = () => wasTabbed;

export function stopTabbing(): void {
  wasTabbed = false;
}

export function focusByKey(element: HTMLElement | null | undefined): void {
  wasTabbed = true;
  element?.focus();
}

addEventListener("keydown", ({ key }) => (wasTabbed ||= key === "Tab"), true);
addEventListener("pointerdown", stopTabbing, true);
