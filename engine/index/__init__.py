"""The hierarchy that gives the search its lower bounds."""
