/** Returns whether it worked. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no navigator.clipboard, but still has the command that came before it.
    // Everything outside an open modal dialog is inert, and cannot be selected.
    const focused = document.activeElement;
    const parent = document.querySelector("dialog:modal") ?? document.body;
    const field = parent.appendChild(document.createElement("textarea"));
    field.value = text;
    // Or a phone would bring up its keyboard.
    field.readOnly = true;
    field.select();
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
