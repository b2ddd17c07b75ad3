## analyse

earlier-analyses = Earlier analyses
what-you-analyse-is = What you analyse is kept here once another game takes its place.
the-analysis-of-title = the analysis of { $title }
untitled = Untitled
with-your-moves = with your moves
lines = Lines
depth = Depth
time = Time
threads = Threads
hash = Hash
verify-on-a-second = Verify on a second machine (costs twice)
the-position-after-san = The position after { $san }
engine-in-this-pane = Engine in this pane
how-often-people-play = how often people play
remove-name = Remove { $name }
stockfish-has-taken-over = Stockfish has taken over in this browser.
try-again = Try again
waiting-for-a-node = Waiting for a node: number { $queued } in the queue
loading-stockfish = Loading Stockfish…
starting = Starting…
depth-depth = Depth { $depth }
speed-nodes-s = { $speed } nodes/s
new = New
import = Import
set-up = Set up
export = Export
make-a-move-or = Make a move, or paste or drop a FEN or PGN anywhere.
undo = Undo
redo = Redo
make-main-line = Make main line
delete-from-this-move = Delete from this move
this-analysis-is-damaged = This analysis is damaged, and cannot be opened.
a-game-may-have = A game may have at most { $limit } plies.
engine = Engine
explorer = Explorer
deepen-this-position = Deepen this position
add-an-engine = Add an engine
search-settings = Search settings

## app

views = Views
portal = Portal
sign-in = Sign in
help = Help
settings = Settings

## bring

it-may-hold-limit = It may hold { $limit } characters of PGN.
the-address-cannot-be = The address cannot be opened. { $error }
right-needs-the-king = { $right } needs the king on rank { $rank }, with a rook towards { $square }.
right-needs-the-king-on = { $right } needs the king on e{ $rank } and a rook on { $square }.
set-up-a-position = Set up a position
standard-start = Standard
clear = Clear
from-a-photo = From a photo
chess960-number-0-959 = Chess960 number, 0–959
random = Random
the-starts-of-chess960 = The starts of Chess960 have the numbers 0 to 959.
to-move = To move
chess960-castling = Chess960 castling
this-fen-has-a = This FEN has a castling right whose king or rook is not in place. It is left out.
use-this-position = Use this position
move-men = Move men
remove-men = Remove men
side-and-piece = { $side } { $piece }
detect = Detect
western-1252 = Western (1252)
central-european-1250 = Central European (1250)
cyrillic-1251 = Cyrillic (1251)
cyrillic-koi8-r = Cyrillic (KOI8-R)
greek-1253 = Greek (1253)
turkish-1254 = Turkish (1254)
baltic-1257 = Baltic (1257)
chinese-gb18030 = Chinese (GB18030)
japanese-shift-jis = Japanese (Shift JIS)
bring-it-again-with = Bring it again with Notation set to { $names }.
read-as-guessed-if = Read as { $guessed }. If names look wrong, bring it again with another encoding.
there-is-no-fen = There is no FEN or game in this text.
siteuser-has-no-games = { $siteUser } has no games of chess on { $site }.
games-left-out-as = Games left out as other variants: { $skipped }.
site-does-not-have = { $site } does not have the games of { $missingMonths }.
bring-a-game = Bring a game
choose-another-of-the = Choose another of the { $count } games
fen-or-pgn = FEN or PGN
notation = Notation
encoding = Encoding
load = Load
open-a-file = Open a file
recent-games = Recent games
site = Site
user-name = User name
fetch = Fetch
game-drafts-cannot-be = Game { $drafts } cannot be read. { $error }
choose-one-of-count = Choose one of { $count } games
search-players-and-events = Search players and events
no-game-has-all = No game has all of these words. Try fewer, such as one surname.
count-moves =
    { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }
search-to-reach-the = Search to reach the other { $matches }.
choose-a-photo-first = Choose a photo first.
your-anthropic-api-key = Your Anthropic API key
choose-a-photo = Choose a photo
reading = Reading…
read-the-position = Read the position
this-button-and-nothing = This button, and nothing else, sends the photo to Anthropic, which charges your key. The key stays on this device and out of exports.
this-is-a-proposal = This is a proposal. Check every square, and set who is to move.
a-user-name-has = A user name has 2 to 30 letters, digits, _ or -.
site-has-no-player = { $site } has no player called { $user }.
a-studys-address-looks = A study's address looks like https://lichess.org/study/abcd1234.
lichess-has-no-such = Lichess has no such public study.
site-cannot-be-reached = { $site } cannot be reached.
site-asks-for-a = { $site } asks for a pause. Try again in a minute.
site-answered-with-status = { $site } answered with status { $status }.
chess-com-sent-something = chess.com sent something other than a list of games.
this-is-not-an = This is not an API key.
anthropic-does-not-accept = Anthropic does not accept this key.
anthropic-refuses-cause = Anthropic refuses: { $cause }
the-model-found-no = The model found no chess board in this photo.
a-photo-may-have = A photo may have { $count } MB.
this-browser-cannot-read = This browser cannot read the file as a picture.

## chess

side-wins-how = { $side } wins { $how }
draw-how = Draw { $how }
by-checkmate = by checkmate
by-stalemate = by stalemate
by-insufficient-material = by insufficient material
by-the-fifty-move = by the fifty-move rule
by-repetition = by repetition
after-count-moves = after { $count } moves
on-time-with-no = on time, with no mate possible
on-time = on time
king = king
queen = queen
rook = rook
bishop = bishop
knight = knight
pawn = pawn
takes = takes
promotes-to = promotes to
check = check
checkmate = checkmate
castles-kingside = castles kingside
castles-queenside = castles queenside
slice-may-be-a = { $slice } may be a pawn's move or, in Dutch, a knight's.
move-is-ambiguous = { $move } is ambiguous.
move-is-not-a = { $move } is not a legal move.
move-is-a-null = { $move } is a null move, which only a side line may have.
move-is-not-a-move = { $move } is not a move in { $name } notation.
white = White
black = Black
the-board-must-be = The board must be 8 ranks of 8 squares, joined by /.
the-side-to-move = The side to move must be w or b.
castling-rights-must-be = Castling rights must be -, KQkq or files.
the-en-passant-field = The en passant field must be - or a square.
the-halfmove-clock-must = The halfmove clock must be a number.
the-move-number-must = The move number must be a number.
a-fen-has-at = A FEN has at most { $limit } characters.
a-fen-has-at-most = A FEN has at most six fields.
no-move-could-have = No move could have given this check.
this-fen-describes-a = This FEN describes a variant, not chess.
color-has-more-than = { $color } has more than one king.
color-has-no-king = { $color } has no king.
color-has-more-men = { $color } has more men than promotion could give.
a-pawn-cannot-stand = A pawn cannot stand on { $pawn }.
side-is-in-check = { $side } is in check, but it is { $other }'s move.

## device

this-export-is-damaged = This export is damaged at { $field }.
this-is-not-a = This is not a file that the board exported.
install-as-an-app = Install as an app
what-copied = { $what } copied.
what-to-copy = { $what } to copy:
the-browsers-storage-is = The browser's storage is full or switched off, so this will not be kept.
some-of-your-saved = Some of your saved progress was damaged, and has been set aside.

## dialogs

copy-fen = Copy FEN
copy-pgn = Copy PGN
download-pgn = Download PGN
previous-and-next-move = Previous and next move
switch-between-variations = Switch between variations
home-end-keys = Home End
first-and-last-move = First and last move
space-key = Space
play-the-engines-move = Play the engine's move
type-a-move-such = Type a move, such as Nf3 or g1f3; Esc leaves the field
flip-the-board = Flip the board
engine-on-or-off = Engine on or off
delete-key = Delete
undo-keys = Ctrl+Z Ctrl+Y
undo-and-redo = Undo and redo
paste-key = Ctrl+V
paste-a-fen-or = Paste a FEN or PGN
in-a-puzzle-or = In a puzzle or drill: hint and solution
after-it-the-next = After it: the next one, and analyse
search-the-openings = Search the openings
this-help = This help
drag-a-piece-or = Drag a piece, or tap it and then its square. To castle, move the king onto its rook. Point at an engine's line to preview it, and click to play it. Drag with the right button to draw an arrow.
nodes-and-tokens-are = Nodes and tokens are managed in { $portal }.
the-portal = the portal
the-board-is-free = The board is free software under the GPL, built on chessground, chessops, three.js and Stockfish. The classic pieces are by Colin M. L. Burnett.
the-german-french-and = The German, French and Dutch texts were made by a language model. Corrections are welcome.
colour-theme = Theme
system = System
light = Light
dark = Dark
board = Board
brown = Brown
green = Green
blue = Blue
grey = Grey
pieces = Pieces
classic = Classic
geometric = Geometric
coordinates = Coordinates
sound = Sound
engine-arrows = Engine arrows
board-3d = 3D board
this-browser-cannot-show = This browser cannot show the 3D board, so it stays flat.
token = Token
this-device = This device
this-device-has-a = This device has a token. Whoever gets its link can use it too.
link = Link
copy-link-for-another = Copy link for another device
forget-token = Forget token
token-or-setup-link = Token or setup link
save = Save
signin-to-make-one = { $signIn } to make one, or ask whoever runs this hub.
imported = Imported.
settings-reviews-training-analyses = Settings, reviews, training, analyses and games stay in this browser. An export has them all, but not the token.
export-to-a-file = Export to a file
import-from-a-file = Import from a file

## donate

connecting = Connecting…
the-engine-could-not = The engine could not be loaded or run in this browser.
the-hub-cannot-be = The hub cannot be reached. Trying again…
another-tab-of-yours = Another tab of yours has taken over, or this node was revoked.
searches = Searches
positions-searched = Positions searched
cores = Cores
stopped = Stopped.
stop = Stop
start-again = Start again
this-tab-runs-stockfish = This tab runs Stockfish 19.
this-tab-runs-outposts = This tab runs Outpost's own engine. Most searches ask for Stockfish.

## engines

stockfish-lite-browser = Stockfish lite (browser)
stockfish-19-browser = Stockfish 19 (browser)
remove-the-full-stockfish = Remove the full Stockfish
get-the-full-stockfish = Get the full Stockfish 19…
it-is-a-download = It is a download of { $megabytes } MB, which this browser keeps. It needs 500 MB of memory for each core that it runs on.
download = Download
cancel = Cancel
a-browser-keeps-so = A browser keeps so large a file only from a hub with https.
this-hub-does-not = This hub does not have the full Stockfish.
too-many-requests-wait = Too many requests. Wait a moment.
the-hub-cannot-be-reached = The hub cannot be reached.
the-download-broke-off = The download broke off, or the browser has no room for it.
the-hub-has-withdrawn = The hub has withdrawn these lines: it no longer believes the node that gave them.

## friend

is-away = is away
your-move = Your move
turn-to-move = { $turn } to move
waiting-for-both-players = Waiting for both players
waiting-for-your-friend = Waiting for your friend
the-hub-is-not = The hub is not answering.
the-connection-is-lost = The connection is lost. Reconnecting…
your-move-is-not = Your move is not confirmed, and will be sent again.
you-have-offered-a = You have offered a rematch.
your-friend-offers-a = Your friend offers a rematch.
let-spectators-see-an = Let spectators see an evaluation
count-watching = { $count } watching
watching-you-included = { $count } watching, you included
its-link-has-expired = Its link has expired, so a rematch needs a new game.
withdraw-the-offer = Withdraw the offer
accept-the-rematch = Accept the rematch
rematch = Rematch
decline = Decline
new-game = New game
the-first-to-join = The first to join by this link plays; others watch
copy = Copy
you-have-offered-a-draw = You have offered a draw.
your-friend-offers-a-draw = Your friend offers a draw.
the-offer-stands-until = The offer stands until the next move.
your-friend-has-left = Your friend has left.
if-they-stay-away = If they stay away, you can end the game.
claim-the-win = Claim the win
end-the-game = End the game
offer-a-draw = Offer a draw
accept-the-draw = Accept the draw
resign = Resign
abort = Abort
by-the-rules = by the rules
by-resignation = by resignation
aborted = aborted
as-the-opponent-left = as the opponent left
by-agreement = by agreement
game-aborted = Game aborted
game-abandoned = Game abandoned
your-friend-declined-the = Your friend declined the draw offer.
your-friend-withdrew-the = Your friend withdrew the draw offer.
your-move-ended-the = Your move ended the draw offer.
your-friends-move-ended = Your friend's move ended the draw offer.
your-friend-declined-the-rematch = Your friend declined the rematch offer.
your-friend-withdrew-the-rematch = Your friend withdrew the rematch offer.
rated-games = Rated games
rated-games-need-a = Rated games need a player token of your own.
clock = Clock
opponent = Opponent
anyone = Anyone
challenge-them = Challenge
seek-a-game = Seek a game
waiting-for-an-opponent = Waiting for an opponent…
withdraw = Withdraw
go-to-your-game = Go to your game
accept-the-challenge-of = Accept the challenge of { $name }
play-name = Play { $name }
ladder-of-group = Ladder: { $group }
ladder = Ladder
player = Player
rating = Rating
games = Games
a-rating-with-a = A rating with a question mark rests on few games.
your-last-games = Your last games
result = Result
their-reviews-in-your = Their reviews in your library
ended-while-you-were = Ended while you were away
this-game-is-over = This game is over or its link is wrong.
the-engines-rest-while = The engines rest while you play your friend.
the-hub-cannot-be-reached-so = The hub cannot be reached, so no game was made.
anonymous = Anonymous
invite = Invite
rated-games-tab = Rated
live = Live
play-a-friend = Play a friend
a-friend = A friend
host-invites-you = { $host } invites you
you-play-side = You play { $lowerCase }, with { $clock }.
no-clock = no clock
join-the-game = Join the game
your-name = Your name
you-have-a-game = You have { $game }.
a-game-to-return = a game to return to
you-get-a-link = You get a link to send. Neither of you needs an account.
your-side = Your side
create-a-game = Create a game

## hub

community-pool = Community pool
cancelled = Cancelled.
the-connection-to-the = The connection to the hub was lost.
stockfish-in-this-browser = Stockfish in this browser can stand in.
stockfish-is-being-loaded = Stockfish is being loaded, to run in this browser.
stockfish-runs-in-this = Stockfish runs in this browser meanwhile.
there-is-no-engine = There is no engine meanwhile, as the browser's own did not load.
this-hubs-engines-need = This hub's engines need a token.
this-hub-does-not-know = This hub does not know your token.
your-token-has-expired = Your token has expired.
your-token-or-its = Your token or its node has been revoked.
your-node-is-offline = Your node is offline.
no-node-is-serving = No node is serving the pool.
todays-search-time-is = Today's search time is used up.
it-returns-at-time = It returns at { $time }.
enter-a-token = enter a token
sign-in-or-enter = { $signIn } or { $enter }.
run-by-operator = , run by { $operator }
minutes-min-left-today = · { $minutes } min left today
a-strangers-machine-may = · A stranger's machine may see your positions, but not who you are.
trusted = trusted
agreed = agreed
unchecked = unchecked
a-machine-that-the = A machine that the hub trusts, or your own, computed or repeated this.
two-volunteers-machines-gave = Two volunteers' machines gave the same answer.
one-volunteers-machine-gave = One volunteer's machine gave this, and no other has repeated it.
a-token-has-at = A token has at most { $limit } characters.

## language

percentage = { $value }%
language = Language

## library

you-play-as-names = You play as { $names }.
your-games-are-found = Your games are found by your names.
change-your-names = Change your names
give-your-names = Give your names
your-names = Your names
as-games-spell-them = As games spell them. Case, accents and the order of the words do not matter.
one-name-on-each = One name on each line
a-proxy-in-front = A proxy in front of the hub refuses a file of this size.
this-link-leads-to = This link leads to a job. Only a game's link can be embedded.
a-shared-game = A shared game
loading-the-game = Loading the game…
open-in-outpost = Open in Outpost
better-better = Better: { $better }
no-review = no review
link-to-game = Link to { $game }
this-game-was-shared = This game was shared with you. Only its owner can make a link to it.
whoever-has-its-link = Whoever has its link can open this game and no other, with no token.
withdraw-the-link = Withdraw the link
link-to-this-game = Link to this game
board-for-your-own = Board for your own site
make-a-link = Make a link
any = Any
white-won = White won
black-won = Black won
drawn = Drawn
unfinished = Unfinished
count-games =
    { $count ->
        [one] { $count } game
       *[other] { $count } games
    }
games-latest-first = { $games }, latest first
no-games-are-found = No games are found.
later = Later
page-page-of-pages = Page { $page } of { $pages }
earlier = Earlier
event = Event
opening = Opening
from-date = From
to-date = To
search = Search
my-games = My games
json-lines = JSON lines
count-nodes =
    { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    }
nodes-a-position = { $nodes } a position
to-depth = depth { $depth }
costms-of-search-time = { $costMs } of search time
deleted-name-with-its = Deleted { $name }, with its games and links.
pause = Pause
resume = Resume
delete = Delete
jobs = Jobs
your-jobs-and-those = Your jobs, and those that your group shares, will be listed here.
export-my-library = Export my library
job-left-out = { $job } left out
shared-with-your-group = shared with your group
shared-with-you = shared with you
has-a-link = has a link
this-address-is-damaged = This address is damaged. Ask for it again.
review-the-games = Review the games
check-a-repertoire-for = Check a repertoire for White
check-a-repertoire-for-black = Check a repertoire for Black
check-every-move-of = Check every move of every line
a-file-may-have = A file may have { $limit } MiB. Compress or split it.
review-games-or-check = Review games, or check a repertoire
user-has-no-games = { $user } has no games of chess on { $site }.
user-on-site = { $user } on { $site }
drop-a-pgn-file = Drop a PGN file here, plain or compressed. The hub works on after you close this page.
choose-a-file = Choose a file
latest = Latest
fetching = Fetching…
lichess-study = Lichess study
address-of-a-public = Address of a public Lichess study
get-study = Get study
name = Name
task = Task
opponents = Opponents
rated-about-rating = Rated about { $rating }
effort = Effort
none-only-keep-the = None: only keep the games
notation-and-encoding = Notation and encoding
the-hub-is-reading = The hub is reading the file…
sending = Sending…
start = Start
choose-other-games = Choose other games
no-game-in-this = No game in this file can be read.
games-keeping-them-costs = { $games }. Keeping them costs no search time.
work-cost-about-time = { $work } cost about { $time } of search time, at a million nodes a second.
games-with-positions = { $games } with { $positions }
count-positions =
    { $count ->
        [one] { $count } position
       *[other] { $count } positions
    }
no-node-serves-you = No node serves you now, so the job will wait for one.
with-slots-searches-at = With { $slots } searches at once, that takes about { $slots2 }.
you-have-left-left = You have { $left } left today.
you-have-none-left = You have none left today.
the-rest-is-done = The rest is done on idle nodes, or when your time returns.
the-hub = the hub
count-lines =
    { $count ->
        [one] { $count } line
       *[other] { $count } lines
    }
count-days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
loading = Loading…
copy-label = Copy: { $label }
noun-left-out = { $noun } left out
number-only = No. { $number }:
number-and-line = No. { $number }, line { $line }:
and-rejected-more = And { $rejected } more.
queued = Queued
running = Running
paused = Paused
done = Done
failed = Failed
job-cancelled = Cancelled
done-of-total = { $done } of { $total }
about-secondsleft-left = about { $secondsLeft } left
progress-of-name = Progress of { $name }
count-times-in-games = { $count } times in { $games }
played-in-times-games = Played in { $times } games
better-was-move = Better was { $move }.
a-figure-that-rests = A figure that rests on fewer than five games says little, and is marked “too few”.
won-drawn-lost = Won–drawn–lost
score = Score
accuracy = Accuracy
inaccuracies = Inaccuracies
mistakes = Mistakes
blunders = Blunders
moves-100 = / 100 moves
too-few = too few
show-all-count = Show all { $count }
as-white = As white:
as-black = As black:
you = You
show = Show
in-job = In { $job }
your-report = Your report
no-game-in-the = No game in the library has one of your names.
over-time = Over time
period = Period
mistakes-that-recur = Mistakes that recur
the-same-move-in = The same move in the same position
worth-training = Worth training
strengths-and-weaknesses = Strengths and weaknesses
colour = Colour
phase = Phase
no-reviewed-game-has = No reviewed game has clock times.
blunders-100-moves = Blunders / 100 moves
these-are-too-few = These are too few games to judge by: a figure needs five.
accuracy-leaves-out-games = Accuracy leaves out { $games } with no review.
count-older-games =
    { $count ->
        [one] { $count } older game
       *[other] { $count } older games
    }
the-report-leaves-out = The report leaves out { $items }.
by-points = By points
by-name = By name
by-accuracy = By accuracy
players = Players
no-game-names-a = No game names a player.
order = Order
print = Print
save-as-csv = Save as CSV
the-games-behind-this = The games behind this figure
these-are-the-latest = These are the latest { $count } of { $total }.
no-position-makes-a = No position makes a puzzle: in each, several moves are about as good.
in-the-others-several = In the others, several moves are about as good.
puzzles-from-positions = { $puzzles } from { $positions }.
count-puzzles =
    { $count ->
        [one] { $count } puzzle
       *[other] { $count } puzzles
    }
checking-done-of-count = Checking { $done } of { $count }…
train-these-positions = Train these positions
score-and-accuracy-over = Score and accuracy over time
line-accuracy-bars-score = Line: accuracy. Bars: score. Hollow: too few games.
share = Share
link-to-this-report = Link to this report
link-to-this-job = Link to this job
whoever-has-its-link-can = Whoever has its link can read all of this job's games and reports, with no token.
whoever-has-its-link-can-read = Whoever has its link can read all of this job's results, with no token.
the-group-group-can = The group { $group } can read this job.
the-group-group-cannot = The group { $group } cannot read this job.
stop-sharing = Stop sharing
share-with-the-group = Share with the group
report = Report
a-job-takes-one = A job takes one file, so only { $name } is taken. Put several in a zip archive.
library = Library
the-hub-reviews-whole = The hub reviews whole files of games while you are away, and keeps them for your token.

## live

give-the-address-of = Give the address of a Lichess broadcast's round, or of a PGN file.
there-is-no-game = There is no game at this address yet.
the-site = The site
the-address-cannot-be-reached = The address cannot be reached, or its server does not let other sites read it (CORS).
follow-a-tournament = Follow a tournament
lichess-broadcast-or-pgn = Lichess broadcast or PGN address
follow = Follow
this-browser-fetches-the = This browser fetches the games every few seconds. The hub never sees the address.
rated-games-in-your = Rated games in your club
nobody-is-playing-now = Nobody is playing now.
in-progress = In progress
all-boards = All boards
only-the-first-count = Only the first { $count } games are shown.
games-that-cannot-be = Games that cannot be read: { $count }.

## openings

flank-openings-dutch-and = Flank openings, Dutch and Benoni
semi-open-games = 1.e4 without 1...e5 or 1...e6
e4-e5-and-the = 1.e4 e5 and the French
d4-d5-and-the = 1.d4 d5 and the Grünfeld
indian-defences = Indian defences
main-openings = Main openings
count-openings =
    { $count ->
        [one] { $count } opening
       *[other] { $count } openings
    }
all-openings = All { $openings }
no-opening-has-that = No opening has that name or code. Try fewer words, such as najdorf or B90.
show-more = Show more
this-hub-has-only = This hub has only the main openings. Whoever runs it can add Lichess's full list with { $command }.
the-book-has-no = The book has no sound move for { $side } here.
there-is-room-for = There is room for { $lines }. Remove an opening.
next-line = Next line
finish = Finish
this-line-comes-back = This line comes back { $when }.
in-a-moment = in a moment
another-move-passes-if = Another move passes if it is within 0.3 pawns of Stockfish's best.
lines-to-come = Lines to come
your-drills = Your drills
choose-an-opening-and = Choose an opening and a side. Its main lines are shown to you once, and then you play them from memory. Each time you get one right, it waits longer to come back.
count-due-lines =
    { $count ->
        [one] { $count } due line
       *[other] { $count } due lines
    }
drill-items = Drill { $items }
all-done-the-next = All done. The next is due { $today }.
as-side-lines-due = As { $side } · { $lines } · due { $today }
remove = Remove
choose-an-opening = Choose an opening
search-by-name-or = Search by name or ECO code
continuations = Continuations
transposes = transposes
the-book-ends-here = The book ends here. Step back, or analyse the position.
no-named-opening = No named opening
drill-as-color = Drill as { $color }
analyse = Analyse
stockfish-is-checking-the = Stockfish is checking the lines…
puzzles-from-this-opening = { $puzzles } from this opening
starting-position = Starting position
removed-lines-of-name = Removed { $lines } of { $name }.
this-openings-san-loses = This opening's { $san } loses a pawn or more, by Stockfish.
error-the-lines-end = { $error } The lines end where the built-in ones do.
a-new-line-follow = A new line: follow the arrows.
play-the-line-from = Play the line from memory.
san-passes = { $san } passes
it-is-from-another = It is from another of your lines.
it-is-a-main = It is a main line too.
it-is-checkmate = It is checkmate.
it-is-the-engines = It is the engine's choice.
the-engine-gave-no = The engine gave no score.
it-is-only-pawns = It is only { $pawns } pawns behind the best.
it-is-as-good = It is as good as the best.
it-is-pawns-pawns = It is { $pawns } pawns behind the best.
it-allows-a-mate = It allows a mate, or misses one.
san-is-not-good = { $san } is not good enough
explore = Explore
drills = Drills

## pgn

a-comment-that-opens = A comment that opens here is never closed.
this-is-html-replace = This is HTML: replace each <br> with a line break.
a-game-may-have-at = A game may have at most { $limit } moves and notes.
line-line-error = Line { $line }: { $error }
line-line-a-side = Line { $line }: A side line that opens here is never closed.
this-game-is-slice = This game is { $slice }; the board plays chess and Chess960.
in-the-fen-tag = In the FEN tag: { $error }
side-lines-may-nest = Side lines may nest at most { $limit } deep.
a-side-line-comes = A side line comes before the first move.
move-written-stands-where = Move { $written } stands where move { $expected } should be.
this-is-not-text = This is not text: unpack an archive or export PGN first.
line-line-is-longer = Line { $line } is longer than 1 MB.
this-game-has-no = This game has no tags and does not begin at move 1.
the-board-reads-at = The board reads at most { $limit } MB at a time.
this-is-a-zip = This is a zip archive with no .pgn file.
this-file-is-packed = This file is packed with bzip2, xz, 7-Zip or RAR: unpack it first.

## play

evaluation-score-label = Evaluation: { $score }
review-it = Review
this-game-is-open = This game is open in another tab, so this one only watches.
play-here = Play here
beginner = Beginner
novice = Novice
casual = Casual
club-player = Club player
strong-club-player = Strong club player
expert = Expert
master = Master
full-strength = Full strength
no-clock-label = No clock
the-game-of-title = the game of { $title }
this-game-is-damaged = This game is damaged, and cannot be opened.
your-games = Your games
engine-at-level = Outpost, { $lowerCase }
outposts-engine = Outpost's engine
two-players-on-this = Two players on this device
maia-who-plays-like = Maia, who plays like a person
the-position-on-the = The position on the analysis board
level = Level
start-position = Start position
vary-the-opening = Vary the opening
start-game = Start game
the-hub-cannot-run = The hub cannot run { $name } now.
the-engine-gave-no-move = The engine gave no move.
tomove-to-move = { $toMove } to move
thinking = Thinking…
take-back = Take back
engine-plays-in-this = { $engine } plays in this browser instead.

## prepare

it-has-no-sound = It has no sound line from the start position to drill.
there-is-room-for-lines = There is room for { $lines }.
chapters-that-begin-from = Chapters that begin from a set position are left out.
not-in-the-tables = Not in the tables
draw = Draw
draw-by-the-fifty = Draw by the fifty-move rule
side-may-win = { $side } may win
side-wins = { $side } wins
wins-mate-in-moves = { $wins }: mate in { $moves }
wins-by-checkmate = { $wins } by checkmate
wins-a-capture-pawn = { $wins }: a capture, pawn move or mate in { $moves }
tablebase = Tablebase
looking-up = Looking up…
stop-practising = Stop practising
play-it-out = Play it out
you-gave-up-the = You gave up the win. Step back and try again.
you-gave-up-the-draw = You gave up the draw. Step back and try again.
you-have-side-against = You have { $side }, against perfect play.
which-games = Which games
players-colour = Player's colour
either = Either
since = Since
until = Until
your-lichess-token = Your Lichess token
to-see-its-games = To see its games too
source-no-game-goes = { $source }: no game goes on from here.
white-draw-black = White, draw, Black
evaluation-score = Score
inaccuracy = Inaccuracy
mistake = Mistake
blunder = Blunder
strong = strong
common-in-the-library = common in the library
likely-at-this-rating = likely at this rating
ends-a-line = ends a line
none = None.
none-so-far = None so far.
moves-that-lose-ground = Moves that lose ground: { $count }
drills-stop-before-these = Drills stop before these moves.
drill-this-repertoire = Drill this repertoire
replies-with-no-answer = Replies with no answer: { $count }
met-in-chance = met in { $chance }
better-slice = Better: { $slice }
lichess-does-not-take = Lichess does not take this token.
lichess-asks-for-a = Lichess asks for a pause. Try again in a minute.
lichesss-explorer-cannot-be = Lichess's explorer cannot be reached.
a-tree = A tree
deepen-the-position-on = Deepen the position on the board
size = Size
that-costs-about-time = That costs about { $time } of search time, at a million nodes a second. The tree can be steered and enlarged later.
scores-worst-after = Scores worst after
goes-wrong-with = Goes wrong with
your-repertoire-has-no = Your repertoire has no answer to
follows-your-repertoire-to = Follows your repertoire to
as-an-opponent = As an opponent
i-have-side = I have { $side }
games-with-color-scoring = { $games } with { $color }, scoring { $percent }.
your-repertoire = Your repertoire
more-of-name = More of { $name }
none-of-name = None of { $name }
more = More
none-of-it = None
at-the-root = At the root
back = Back
this-line = this line
add-positions = Add { $positions }
the-tree-has-not = The tree has not searched this position.
moves-of-the-tree = Moves of the tree

## puzzles

estimated-at-rating = Estimated at { $rating }
rated-rating = Rated { $rating }
the-game = The game ↗
the-hub-cannot-be-reached-so-puzzles = The hub cannot be reached, so puzzles come from the starter set on this device.
was-solved = solved
was-not-solved = not solved
the-last-seven-days = The last seven days
archive = Archive
earlier-month = Earlier month
later-month = Later month
mate-in-2-on = Mate in 2 on weekdays, and mate in 3 at weekends. Everyone has the same puzzle on a date.
was-right = right
hinted = hinted
wrong = wrong
not-found = not found
daily-puzzle = Daily puzzle
this-links-date-is = This link's date is not one like { $today }. Choose a day below.
rated-and-the-rush = { $rated } and the rush work without the hub.
rated-puzzles = Rated puzzles
streak-of = streak { $current }
outpost-daily = Outpost daily
todays-puzzle = Today's puzzle
more-puzzles = More puzzles
your-moves-s = Your moves: { $s }
streak = Streak
best-streak = Best
tries-left = Tries left
copy-result = Copy result
past-days-do-not = Past days do not count for the streak.
removed-the-puzzle = Removed the puzzle.
you-played-played-find = You played { $played }. Find a better move.
your-move-forces-mate = Your move forces mate too.
san-is-the-move = { $san } is the move from your game
san-is-not-the = { $san } is not the engine's choice
next-mistake = Next mistake
not-proved-an-engine = Not proved: an engine rates one move far above the others.
this-comes-back-today = This comes back { $today }.
due = Due
your-mistakes = Your mistakes
a-mistake-in-a = A mistake in a game that you have reviewed becomes a puzzle if one move was clearly best. Each time you find that move, the puzzle waits longer to come back.
puzzles = Puzzles
count-mistakes =
    { $count ->
        [one] { $count } mistake
       *[other] { $count } mistakes
    }
train-mistakes = Train { $mistakes }
review-a-game = Review a game
title-you-made-no = { $title }: you made no mistakes.
title-mistakes-but-no = { $title }: { $mistakes }, but no move was clearly best.
puzzles-from-mistakes = { $title }: { $puzzles } from { $mistakes }.
looking-through-title = Looking through { $title }…
which-side-did-you = Which side did you play?
leave-out-title = Leave out { $title }
example-mate = Mate in 2
helpmate = Helpmate
underpromotion = Underpromotion
solve-a-problem = Solve a problem
position-fen = Position (FEN)
stipulation = Stipulation
solve = Solve
the-board-cannot-show = The board cannot show this position. { $start }
solving = Solving…
mate-in-3-against = Mate in 3 against any defence
helpmate-both-sides-work = Helpmate: both sides work to mate the one that begins
selfmate-force-the-other = Selfmate: force the other side to give mate
the-same-ending-in = The same, ending in stalemate
examples = Examples
solvers-for-sudoku-mazes = Solvers for Sudoku, mazes and other puzzles
proved-there-is-no = Proved: there is no solution
undecided-within-the-hubs = Undecided within the hub's limit on work
count-solutions =
    { $count ->
        [one] { $count } solution
       *[other] { $count } solutions
    }
solved-with-at-least = Solved, with at least { $solutions }
proved-one-solution = Proved: one solution
proved-solutions = Proved: { $solutions }
and-solutions-more = and { $solutions } more
positions-searched-label = { $positions } searched.
on-your-own-machine = On your own machine, outpost-engine solve can search for longer.
easier = Easier
normal = Normal
harder = Harder
no-puzzle-here-fits = No puzzle here fits this choice.
take-any-puzzle = Take any puzzle
next-puzzle = Next puzzle
copy-link = Copy link
you-have-seen-this = You have seen this puzzle, so it is not rated.
after-a-hint-solving = After a hint, solving gains no points.
your-rating = Your rating
played = Played
latest-results = Latest results
try-it-again = Try it again
theme = Theme
difficulty = Difficulty
this-hub-has-no = This hub has no puzzles.
time-is-up = Time is up
three-strikes = Three strikes
no-puzzles-are-left = No puzzles are left
puzzle-rush = Puzzle rush
solve-as-many-as = Solve as many as you can. They get harder as you go, a wrong move is a strike, and three strikes end the rush.
minutes-minutes = { $minutes } minutes
best-in-3-minutes = Best in 3 minutes
best-in-5-minutes = Best in 5 minutes
solved = Solved
count-strikes =
    { $count ->
        [one] { $count } strike
       *[other] { $count } strikes
    }
your-best-is-tobeat = Your best is { $toBeat }.
your-first-score-sets = Your first score sets the record.
end-the-rush = End the rush
you-ended-the-rush = You ended the rush
try-a-puzzle-again = Try a puzzle again
puzzle-number-rated-rating = Puzzle { $number }, rated { $rating }, { $outcome }
missed = missed
back-to-the-score = Back to the score
a-new-record = , a new record
choose-a-puzzle-to = Choose a puzzle to try it again, with no clock.
go-again = Go again
attacking-f2-or-f7 = Attacking f2 or f7
super-gm = Super GM
theme-arabian-mate = Arabian mate
theme-back-rank-mate = Back rank mate
theme-smothered-mate = Smothered mate
theme-discovered-attack = Discovered attack
theme-double-check = Double check
theme-opening = Opening
theme-middlegame = Middlegame
theme-endgame = Endgame
theme-pawn-endgame = Pawn endgame
theme-rook-endgame = Rook endgame
theme-queen-endgame = Queen endgame
theme-mate = Mate
theme-one-move = One move
theme-short = Short
theme-long = Long
theme-very-long = Very long
theme-promotion = Promotion
theme-quiet-move = Quiet move
theme-sacrifice = Sacrifice
theme-fork = Fork
theme-pin = Pin
theme-skewer = Skewer
theme-deflection = Deflection
theme-attraction = Attraction
theme-hanging-piece = Hanging piece
theme-advantage = Advantage
theme-crushing = Crushing
theme-mate-in = Mate in { $moves }
x-ray-attack = X-ray attack
your-move-forces-the = Your move forces the mate too.
mate-in-matein = Mate in { $mateIn }.
find-a-strong-move = Find a strong move.
proved-only-one-first = Proved: only one first move mates in { $mateIn }.
the-mate-is-proved = The mate is proved, and there is more than one way to it. Any of them counts.
not-proved-there-may = Not proved: there may be other ways to mate. Any of them counts.
not-proved-this-line = Not proved: this line is an engine's choice, and another may be as good.
any-checkmate-counts = Any checkmate counts.
san-is-not-this = { $san } is not this puzzle's move
san-does-not-mate = { $san } does not mate in time
san-does-not-mate-label = { $san } does not mate
the-solver-reached-its = The solver reached its limit.
san-defends = { $san } defends.
it-is-stalemate = It is stalemate.
daily = Daily
rated = Rated
rush = Rush
solver = Solver

## review

evaluation-graph = Evaluation graph
clock-graph = Clock graph
limit-reviews-are-running = { $limit } reviews are running. Wait for one, or cancel it.
the-review-of-title = The review of { $title } is ready.
the-review-of-title-failed = The review of { $title } failed. { $error }
the-review-of-title-was = The review of { $title } was interrupted, and starts again.
the-hub-has-withdrawn-its = The hub has withdrawn its review of { $title }: it no longer believes a node that searched it.
first-and-second = { $first } and { $second }
quick = Quick
standard = Standard
deep = Deep
reviews = Reviews
kept-on-this-device = Kept on this device
a-review-gives-each = A review gives each move a label, each player an accuracy, and each error its better line.
review-this-game-again = Review this game again
review-this-game = Review this game
running-done-of-total = Running: { $done } of { $total }
begun-in-another-tab = Begun in another tab
the-review-of-title-label = the review of { $title }
best = Best
is-forced = is forced
is-best = is best
is-excellent = is excellent
is-good = is good
is-an-inaccuracy = is an inaccuracy
is-a-mistake = is a mistake
is-a-blunder = is a blunder
key-moments = Key moments
step-through-the-game = Step through the game, or choose a point on the graph.
took-time = took { $time }
better-line = Better
part-play-move = { $part } play { $move }
at-rating = Rated
maias-rating = Maia's rating
side-lines-are-not = Side lines are not reviewed. { $library } can check every line of a file.
the-library = The library
reviewed-by-engine = Reviewed by { $engine }
annotated-pgn = Annotated PGN
make-puzzles-of-your = Make puzzles of your mistakes
train = Train
positions-reviewed = Positions reviewed
the-review-is-waiting = The review is waiting. { $waiting }
takeover-stockfish-is-finishing = { $takeover } Stockfish is finishing the review in this browser.

## route

view-analyse = Analyse
view-review = Review
view-play = Play
friend = Friend
openings = Openings

## solvers

value-win = a win
value-draw = a draw
value-loss = a loss
row-and-column = row { $row }, column { $column }
there-is-no-solution = There is no solution.
this-is-the-only = This is the only solution.
this-is-one-of = This is one of several solutions.
no-other-digit-fits = No other digit fits there.
it-fits-nowhere-else = It fits nowhere else in its row.
it-fits-nowhere-else-in = It fits nowhere else in its column.
it-fits-nowhere-else-in-its = It fits nowhere else in its box.
every-other-digit-there = Every other digit there leads to a contradiction.
hint-digit-goes-in = Hint: { $digit } goes in { $place }.
surely-safe-safe-surely = Surely safe (✓): { $safe }. Surely mined (✱): { $mines }. The other covered cells show their chance of a mine, in per cent.
the-game-is-over = The game is over.
with-best-play-it = With best play it is { $value } for { $turn }.
a-move-marked-wins = A move marked + wins, = draws and − loses.
the-value-is-not = The value is not exact: the search saw { $depth } plies ahead.
turn-should-play-column = { $turn } should play column { $column }.
there-is-no-path = There is no path from S to E.
shortest-path =
    The shortest path has { $count ->
        [one] { $count } step
       *[other] { $count } steps
    }.
this-start-cannot-be = This start cannot be solved: two tiles would have to swap.
shortest-solution =
    A shortest solution has { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }.
this-solution-has-count = This solution has { $count } moves and may not be the shortest, which has at least { $least }.
slide-these-tiles-tiles = Slide these tiles: { $tiles }
word-not-found = not found
english-words-that-fit = English words that fit: { $count }.
empty-the-grid = Empty the grid
sudoku = Sudoku
give-the-digits-with = Give the digits, with a dot or 0 for each empty cell.
minesweeper = Minesweeper
give-the-numbers-with = Give the numbers, with ? for a covered cell and F for a flag, and a line such as “mines 4” for those that are left.
tic-tac-toe = Tic-tac-toe
give-x-o-and = Give X, O and dots. X moves first.
connect-four = Connect Four
maze = Maze
give-for-walls-dots = Give # for walls, dots for open cells, S for the start and E for the end.
sliding-puzzle = Sliding puzzle
give-9-or-16 = Give 9 or 16 tiles, with a dot or 0 for the gap.
word-search = Word search
give-the-grid-an = Give the grid, an empty line, and then the words.
crossword = Crossword
give-the-letters-that = Give the letters that you know, with _ or a dot for each of the others.
the-solver-could-not = The solver could not run in this browser.
solve-it = Solve
example = Example
as-text = As text
solvers = Solvers
back-to-chess = Back to chess
kind-of-puzzle = Puzzle
everything-is-solved-on = Everything is solved on this device.

## training

san-could-not-be = { $san } could not be checked
error-it-does-not = { $error } It does not count against you.
today = today
tomorrow = tomorrow
in-days-days = in { $days } days
but-not-at-the = But not at the first try.
with-a-hint = With a hint.
next-time-it-is = Next time it is from memory.
every-move-was-right = Every move was right.
not-solved = Not solved
step-through-the-moves = Step through the moves to see the line.
right = Right
keep-going = Keep going.
try-again-label = Try again.
checking-your-move = Checking your move…
side-to-play = { $side } to play
play-san = Play { $san }.
move-the-piece-on = Move the piece on { $uci }.
hint = Hint
solution = Solution
due-label = due

## ui

chess-board-turn-to = Chess board. { $turn } to move.
promote-to = Promote to
color-s-clock = { $color }'s clock
close = Close
deleted-name = Deleted { $name }.
delete-name = Delete { $name }
this-part-of-the = This part of the board has to come from the hub, which cannot be reached.
it-is-not-your = It is not your move.
type-a-move = Type a move
moves = Moves
flip-board = Flip board
first-move = First move
previous-move = Previous move
next-move = Next move
last-move = Last move
no-evaluation = none
