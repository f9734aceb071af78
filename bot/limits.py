"""The sizes past which input is refused. They bound the work that one command can ask for.

A ruleset's fields state theirs in their types: see bot/rules/model/bounds.py.
"""

EXPRESSION_LENGTH = 500
DICE = 1_000
SIDES = 1_000_000
BRACKETS = 20
REPEATS = 50
ODDS_EFFORT = 130_000  # for one question, in turns of an inner loop on small numbers

NAME = 60
NOTE = 2_000

TRAITS = 300
ITEMS = 200
LEVEL = 20
GEAR_VALUE = 100
SCALE = 100  # and a machine's other figures, and a spell's size
MODIFIER = 100
INITIATIVE = 100
MANA = 100  # in one item
SPELL_DAMAGE = 100
RANGE = 100_000
COUNT = 1_000_000_000
DAMAGE = 1_000
AWARD = 10_000
LIST = 1_000  # entries, in a list that has no limit of its own
SHEET_ENTRIES = 5_000  # between line ends, commas and the like: more than a full sheet has
LINE_WORDS = 20_000

BOXES = 10  # at one level: a track must fit a line of a card
DAMAGE_DICE = 8
HOUSE_VALUES = 10_000  # several times a whole ruleset
HOUSE_UNLISTED = 200  # names in all of a file's sheets: each is compared with every listed name

COMBATANTS = 100
EFFECTS = 20
TARGETS = 25
SPENDERS = 5  # whose options one Fudge point menu works out, since each replays the action
ROUNDS = 1_000
REST_DAYS = 365
MACROS = 100
SPELLS = 100
OCCUPANTS = 100
ROSTERS = 100
ROSTER = 4_000

CHARACTERS = 500
CAMPAIGNS = 25
USERS = 10_000  # GMs, or seats, in a campaign's file

FORM_BOX = 4_000  # a sheet with more than this in one box is edited as a file
UPLOAD_BYTES = 256 * 1024
CAMPAIGN_BYTES = 8 * 1024 * 1024  # which every server lets a bot attach
NESTING = 32

ACTIONS = 30
ACTIONS_SECONDS = 10
