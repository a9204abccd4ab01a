"""The one mechanism for powers: filters, modifiers, triggers, effects and actions."""
