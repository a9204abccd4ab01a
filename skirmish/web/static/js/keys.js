// Keys that work anywhere on a page, but for in a field or on a card.

/** `actions` gives what to do for a key, if anything. */
export function listenForKeys(signal, actions) {
  function onkeydown(event) {
    const typing = event.target.closest("input:not([type=range]), textarea, select, dialog");
    if (typing || event.repeat || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actions(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (!action) return;
    event.preventDefault();
    action();
  }
  addEventListener("keydown", onkeydown, { signal });
}
