"""What each liberty taken with the typed text costs. The cheapest candidate comes first."""

# Candidates this close in cost are equally good answers; between guesses it takes more.
TIE = 0.1
TIE_BETWEEN_GUESSES = 0.25

# Words
OTHER_READING = 0.005
OTHER_SPACING = 0.03
ALIAS = 0.05
MISSING_OPTIONAL_WORD = 0.01
EXTRA_OPTIONAL_WORD = 0.15
MAPPED_INITIAL = 0.2  # E Street is less likely than East Street to be what `east` means
OUT_OF_ORDER = 0.3
MISSING_CHARACTER = 0.2  # in a script without spaces
MISSING_STREET_TYPE = 0.5
BARE_ORDINAL = 0.5
MISSING_WORD = 1.0
PREFIX = 1.0
SLIP = 1.3

# Numbers. The right street without the number beats any other street that has it.
LISTED_NUMBER = 0.15
ESTIMATE = 0.27
OTHER_SUFFIX = 0.38
NUMBER_NOT_FOUND = 0.49
DROPPED_UNIT = 0.1

# Places. Even a street without the number beats the stop that is named after the house.
CROSSING = 0.3
MINOR_PLACE = 0.6
MINOR_PLACE_GUESSED = 1.6

# What is added to a name
ADDITION = 0.15
OTHER_DISTRICT_NAME = 0.12
ELSEWHERE = 0.6  # and more with distance
UNKNOWN = 1.0
UNKNOWN_WORD = 0.6
