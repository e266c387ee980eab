"""Every limit of the product. docs/limits.md lists them in this order."""

SEASON_TEAMS = 128
TOURNAMENT_TEAMS = 512
GAMES = 200_000  # that one competition could need
BEST_OF = 999
SWISS_ROUNDS = 100
DYNASTY_SEASONS = 1_000
NAME_LENGTH = 80
TITLE_LENGTH = 80
NOTE_LENGTH = 1_000
CODE_LENGTH = 12
RECORD_GAMES = 9_999  # wins plus losses of one team
POINTS = 9_999
PLAYERS = 20  # with cards, on one team
DAYS_EARLIER, DAYS_LATER = 30, 200  # that a game may move beyond the first or last of its schedule
FORECAST_RUNS = 10_000_000
PICTURE_PAGES = 8  # one under another; a taller PNG is shrunk past reading wherever it is posted
FILE_BYTES = 64 * 1024 * 1024  # a teams, schedule or results file
UNPACKED_BYTES = 192 * 1024 * 1024  # a workbook's contents
FILE_ROWS = 250_000
EXPORT_BYTES = 120 * 1024 * 1024  # a JSON export, which holds every roll
KEPT_BACKUPS = 7  # of those that the server makes
WAIT_SECONDS = 30  # for another writer to finish
SEED = 2**63 - 1
YEARS = range(1800, 3000)  # a date outside them is a slip of the finger
