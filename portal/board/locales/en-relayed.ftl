### What the hub says in English, without the full stop. The first pattern that fits is translated.
### A variable called text… is translated in turn, and one called move… gets its piece letters.

## A review's explanations

hub-it-gives-stalemate = It gives stalemate
hub-it-allows-mate-with = It allows mate with { $move }
hub-it-allows-mate-in = It allows mate in { $count }, starting with { $move }
hub-it-misses-mate-with = It misses mate with { $move }
hub-it-misses-mate-in = It misses mate in { $count }, starting with { $move }
hub-it-fails-to-take = It fails to take back with { $move }
hub-it-allows-move-which = It allows { $move }, which { $text }
hub-it-misses-moves-which = It misses { $moves }, which { $text }
hub-it-loses-the-pawn = It loses the pawn on { $square } to { $move }
hub-it-hangs-text-on = It hangs { $text } on { $square } to { $move }
hub-it-loses-material-after = It loses material after { $moves }
hub-wins-material = wins material
hub-wins-a-pawn = wins a pawn
hub-wins-a-knight = wins a knight
hub-wins-a-bishop = wins a bishop
hub-wins-a-rook = wins a rook
hub-wins-a-queen = wins a queen
hub-forks-textfirst-and-textsecond = forks { $textFirst } and { $textSecond }
hub-skewers-textfirst-and-textsecond = skewers { $textFirst } and { $textSecond }
hub-forks-text = forks { $text }
hub-skewers-text = skewers { $text }
hub-pins-textfront-to-textback = pins { $textFront } to { $textBack }
hub-the-pawn = the pawn
hub-the-knight = the knight
hub-the-bishop = the bishop
hub-the-rook = the rook
hub-the-queen = the queen
hub-the-king = the king
hub-two-pawns = two pawns
hub-two-knights = two knights
hub-two-bishops = two bishops
hub-two-rooks = two rooks
hub-two-queens = two queens

## Reports

hub-opening = Opening
hub-middlegame = Middlegame
hub-endgame = Endgame
hub-white = White
hub-black = Black
hub-with-time = With time
hub-in-time-trouble = In time trouble
hub-from-a-position = From a position
hub-no-game-has-a = no game has a player of that name
hub-that-may-be-names = that may be { $names }: give more of the name
hub-the-hub-is-busy = the hub is busy with other reports; try again shortly
hub-allows-mate = Allows mate
hub-misses-mate = Misses mate
hub-hangs-a-piece = Hangs a piece
hub-allows-a-fork = Allows a fork
hub-allows-a-pin-or = Allows a pin or skewer
hub-loses-material = Loses material
hub-misses-a-win-of = Misses a win of material
hub-gives-stalemate = Gives stalemate

## Rooms and rated games

hub-there-is-no-such = there is no such room; its link may have expired
hub-this-address-has-opened = this address has opened too many rooms; wait ten minutes
hub-this-hub-has-no = this hub has no free room; try again later
hub-this-room-has-all = this room has all the spectators that it takes
hub-you-hold-no-seat = you hold no seat in this room
hub-the-game-is-over = the game is over
hub-both-players-have-moved = both players have moved
hub-the-game-has-not = the game has not begun
hub-your-opponent-has-not = your opponent has not been away long enough
hub-it-is-your-opponents = it is your opponent's move
hub-that-move-is-illegal = that move is illegal
hub-the-game-is-not = the game is not over
hub-your-opponent-has-left = your opponent has left
hub-the-rooms-hub-cannot = the room's hub cannot be reached; try again shortly
hub-another-socket-has-your = another socket has your seat, and no more may watch
hub-rated-games-need-a = rated games need a player token of your own
hub-nobody-else-in-your = nobody else in your club has that name
hub-several-players-have-that = several players have that name; let them challenge you

## Searches

hub-the-tokens-node-is = the token's node is offline
hub-the-tokens-node-has = the token's node has been revoked or deleted: ask whoever gave you the token
hub-no-node-is-serving = no node is serving the pool
hub-the-pool-is-paused = the pool is paused by the owner of its node: { $text }
hub-no-connected-node-offers = no connected node offers the engine `{ $engine }` to this token
hub-todays-pool-budget-is = today's pool budget is spent; it returns at { $time }
hub-this-tokens-daily-time = this token's daily time limit is reached; it resets at { $time }
hub-too-many-searches-are = too many searches are waiting; try again shortly
hub-no-node-became-free = no node became free in time; try again shortly
hub-the-node-went-offline = the node went offline during the search, and no other can take it
hub-the-engine-crashed-or = the engine crashed or hung twice on this position, so it is not tried again
hub-the-engine-chose-an = the engine chose an illegal move in this position, and a second try failed too
hub-every-node-that-was = every node that was tried failed to finish the search
hub-an-administrator-of-the = an administrator of the hub ended this search
hub-there-is-no-analysis = there is no analysis while you have a game in progress
hub-this-hub-needs-a = this hub needs a token
hub-this-hub-does-not = this hub does not know the token
hub-the-token-has-expired = the token has expired
hub-the-token-or-its = the token or its node has been revoked
hub-todays-search-time-is = today's search time is used up

## Jobs and the library

hub-jobs-and-the-library = jobs and the library need a player token
hub-too-many-wrong-tokens = too many wrong tokens from this address; wait ten minutes
hub-the-file-cannot-be = the file cannot be read: { $text }
hub-the-hub-is-busy-reading = the hub is busy reading other files; try again shortly
hub-this-hub-runs-no = this hub runs no jobs (MAX_JOBS)
hub-an-operators-tokens-may = an operator's tokens may keep { $count } jobs (MAX_JOBS): delete one first
hub-an-operators-jobs-may = an operator's jobs may take { $limit } MB (JOB_STORAGE_MB), and with this one they would take at least { $size }: delete one first, or send a smaller file
hub-a-file-may-have = a file may have { $limit } MiB: compress or split it
hub-a-repertoire-may-have = a repertoire may have { $limit } MiB
hub-it-unpacks-to-over = it unpacks to over { $limit } MiB: split it
hub-the-file-did-not = the file did not arrive whole
hub-a-date-is-written = a date is written 2024, 2024-03 or 2024-03-09
hub-a-name-needs-a = a name needs a letter or a digit
hub-a-token-may-have = a token may have { $count } names
hub-a-standing-tree-runs = a standing tree runs only on idle nodes
hub-todays-pool-budget-is-spent = today's pool budget is spent, so it runs only on idle nodes
hub-no-connected-node-offers-text = no connected node offers { $text }
hub-a-full-strength-engine = a full-strength engine
hub-there-is-no-such-link = there is no such link: it may have been withdrawn
hub-there-is-no-such-thing = there is no such { $thing }
hub-the-hub-failed-its = the hub failed; its log has the cause
hub-too-many-attempts-try = too many attempts: try again in { $seconds } s
hub-a-game-may-have = a game may have at most { $limit } plies
hub-this-is-not-a = this is not a FEN: { $cause }
hub-a-pawn-is-on = a pawn is on the first or last rank
hub-no-legal-move-could = no legal move could have led to this check
hub-the-text-king-is = the { $text } king is missing

## A node's standing

hub-serving-the-pool-on = Serving the pool, on probation: its first results are all replayed
hub-serving-the-pool = Serving the pool
hub-in-the-pool-but = In the pool, but idle. { $text }
hub-its-pool-switch-on = Its pool switch on the hub is off, so it serves only its own tokens
hub-node-pool-is-off = NODE_POOL is off on the node, so it serves only its own tokens
hub-paused-on-the-node = Paused on the node: { $text }
hub-its-tab-is-asleep = its tab is asleep
hub-it-is-on-battery = it is on battery
hub-suspended-from-the-pool = Suspended from the pool until { $time }. The portal shows why; private use goes on
hub-banned-from-the-pool = Banned from the pool. An administrator can lift this; private use goes on
hub-unhealthy-so-out-of = Unhealthy, so out of the pool until { $time }. The last failure: { $cause }
hub-too-slow-for-the = Too slow for the pool in its challenges; it is tried again each hour
hub-its-engines-are-being = Its engines are being compared with the hub's trusted ones
hub-waiting-for-replays-of = Waiting for replays of its results before it gets more work
hub-no-trusted-node-is = No trusted node is in the pool, so no engine can be checked
hub-none-of-its-engines = None of its engines is a twin of one that the pool takes: { $builds }
hub-answering-challenges = Answering challenges
hub-it-will-be-challenged = It will be challenged when the node joins the pool
hub-it-answered-a-challenge = It answered a challenge unlike the trusted engine of the same name, so it gets private work only
hub-this-build-does-not = This build does not give the same answer twice, so it cannot be checked
hub-no-trusted-node-runs = No trusted node runs this engine, so it gets private work only
hub-the-hub-trusts-it = The hub trusts it, so its results are not replayed
hub-a-sample-of-its = A sample of its pool results is replayed
hub-this-ends-once-its = This ends once its first pool results have passed their replays
hub-an-administrator-banned-it = An administrator banned it from the pool
hub-an-administrator-banned-its = An administrator banned its operator from the pool
hub-text-it-may-rejoin = { $text }. It may rejoin the pool at { $time }
hub-a-replay-proved-one = A replay proved one of its results wrong
hub-an-administrator-decided-this = An administrator decided this

## The portal's forms

hub-the-name-or-the = the name or the password is wrong
hub-this-link-has-been = this link has been used or has expired: ask for a new one
hub-this-is-not-your = this is not your password
hub-this-is-not-your-name = this is not your name
hub-a-password-has-least = a password has { $least } to { $most } characters
hub-enter-a-whole-number = enter a whole number
hub-enter-a-number-from = enter a number from { $least } to { $most }
hub-enter-a-date-as = enter a date as year-month-day, like 2030-06-30
hub-this-day-has-passed = this day has passed
hub-a-token-needs-a = a token needs a node, the pool, or both
hub-this-is-for-the = this is for the hub's administrators
hub-an-administrator-has-disabled = an administrator has disabled this account
hub-you-are-the-only = you are the only administrator: promote someone else first
hub-this-form-is-out = this form is out of date, or cookies are off: go back, reload the page and try again

## The states of a job

hub-queued = queued
hub-running = running
hub-paused = paused
hub-done = done
hub-failed = failed
hub-cancelled = cancelled

## The solvers

hub-the-grid-has-found = the grid has { $found } cells, and should have { $wanted }
hub-there-is-no-grid = there is no grid
hub-the-grid-may-have = the grid may have { $rows } rows and { $columns } columns
hub-row-row-has-count = row { $row } has { $count } cells, but row 1 has { $width }
hub-row-row-column-column = row { $row }, column { $column } holds { $sign }; use { $signs }
hub-there-are-count-tiles = there are { $count } tiles; give 9 or 16, with 0 or a dot for the gap
hub-the-tile-tile-is = the tile { $tile } is there twice
hub-the-maze-needs-one = the maze needs one { $sign }, and has { $count }
hub-x-has-first-marks = X has { $first } marks and O has { $second }, but they take turns
hub-play-has-gone-on = play has gone on after the game was won
hub-column-column-has-a = column { $column } has a disc above an empty cell
hub-say-how-many-mines = say how many mines are left, in a line such as `mines 10`
hub-the-number-in-row = the { $number } in row { $row }, column { $column } does not fit its neighbours
hub-no-arrangement-of-the = no arrangement of the mines that are left fits the numbers
hub-row-row-has-the = row { $row } has the digit { $digit } twice
hub-column-column-has-the = column { $column } has the digit { $digit } twice
hub-box-box-has-the = box { $box } has the digit { $digit } twice
hub-give-the-words-after = give the words after the grid and an empty line
