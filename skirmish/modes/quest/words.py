"""What the players are told of each twist."""

from skirmish.model.world import Twist

TWISTS = {
    Twist.NONE: "",
    Twist.WATCHED: "The enemy have been warned, and patrols are out.",
    Twist.DEADLINE: "There is no time to lose.",
    Twist.TRAPPED: "The place is thick with traps.",
    Twist.ALARM: "Getting out will be harder than getting in.",
    Twist.SLEEPLESS: "Nobody can rest in that air.",
    Twist.GUIDED: "An old plan shows its shape, and its secret doors.",
}
