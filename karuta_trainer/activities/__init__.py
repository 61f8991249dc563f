"""Running matches, drills and judging: state machines with no window, polled by one."""
