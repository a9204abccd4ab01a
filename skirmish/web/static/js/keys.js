// Keys that work anywhere on a page, but for in text that is being typed or on a card.

const TEXT = "input:not([type=range], [type=checkbox], [type=radio]), textarea";

/** @param {KeyboardEvent} event */
function isTyped(event) {
  const [target, key] = [/** @type {HTMLElement} */ (event.target), event.key];
  if (target.closest("dialog")) return true;
  // A field of numbers has no use for letters.
  return (
    target.matches(TEXT) && !(target.inputMode === "numeric" && /^([a-z?]|Escape)$/i.test(key))
  );
}

/**
 * `actions` gives what to do for a key, if anything.
 * @param {AbortSignal} signal
 * @param {(key: string) => () => unknown} actions
 */
export function listenForKeys(signal, actions) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (
      isTyped(event) ||
      event.repeat ||
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    const action = actions(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (!action) return;
    event.preventDefault();
    action();
  }
  addEventListener("keydown", onkeydown, { signal });
}
