// What browsers have, and TypeScript's own declarations lack.

interface FocusOptions {
  focusVisible?: boolean;
}
