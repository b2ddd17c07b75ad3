## ui/chart

searches = Searches
cpu-time = CPU time
positions-searched = Positions searched
no-searches-in-the = No searches in the last 30 days.
searches-a-day = Searches a day
cpu-time-a-day = CPU time a day
peak-amount = peak { $amount }
today = Today
left-left-of-whole = { $left } left of { $whole } today
given-daily = Given daily
earned-by-nodes = Earned by nodes
used-today = Used today
resets = Resets

## ui/format

months = Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
day-of-month = { $day } { $month }
under-a-minute = under a minute
just-now = just now
time-ahead = in { $time }
time-ago = { $time } ago

## ui/layout

skip-to-the-content = Skip to the content
sign-out = Sign out
sign-in = Sign in
language = Language
nodes = Nodes
tokens = Tokens
jobs = Jobs
account = Account
admin = Admin
portal = Portal
this-page-has-stopped = This page has stopped updating. Reload it.
saved = Saved.
revoked-anything-that-was = Revoked. Anything that was using it has been cut off.
deleted = Deleted.
ended = Ended.
blocked-that-address-now = Blocked. That address now needs a token to analyse.
signed-out = Signed out.
your-password-is-set = Your password is set. Other browsers are signed out.
your-account-and-everything = Your account and everything in it are deleted.
you-cancelled-at-lichess = You cancelled at Lichess, so you are not signed in.
board = Board
privacy = Privacy
terms = Terms
model-made = The translations were made by a language model. Corrections are welcome.

## ui/table

actions = Actions
search = Search
show-everything = Show everything
nothing-matches = Nothing matches
check-the-spelling-or = Check the spelling, or try a part of the name.
range = { $first } to { $last } of { $total }
previous = Previous
next = Next

## ui/widgets

this-names-the-hub = This names the hub by an address that works only on the hub's own computer. For other devices, start the hub with HOST and PUBLIC_ORIGIN, and then make it again.
copied = Copied
selected = Selected
copy = Copy

## pages/account

your-pool-time-where = Your pool time, where you are signed in, and your data.
your-nodes-are-banned = Your nodes are banned from the pool. Private use goes on.
get-a-pool-token = Get a pool token
pool-token = Pool token
pool-time = Pool time
this-browser = This browser
lichess-account = Lichess account
browser = Browser
since = Since
sign-ins = Sign-ins
delete = Delete
key = Key
created = Created
with-a-key-a = With a key, a script can do whatever these pages do.
create-key = Create key
what-the-key-is = What the key is for
api-keys = API keys
current-password = Current password
with-a-password-you = With a password you can also sign in without Lichess.
password = Password
set-password = Set password
your-nodes-and-tokens = Your nodes and tokens stop at once, and all your data is deleted. This cannot be undone.
type-your-name-to = Type your name to confirm
export-as-json = Export as JSON
delete-your-account = Delete your account
delete-account = Delete account
your-data = Your data

## pages/activity

token = Token
running = Running
waiting = Waiting
end = End
for = For
state = State
engine = Engine
age = Age
nothing-is-being-searched = Nothing is being searched
searches-appear-here-with = Searches appear here with who asked, but never the position.
search-by-name-id = Search by name, id or engine
running-running-and-waiting = { $running } running and { $waiting } waiting when you opened this page.
refresh = Refresh
silent-hubs =
    This leaves out { $count ->
        [one] { $count } hub
       *[other] { $count } hubs
    } that did not answer.
blocked = Blocked
who = Who
all-cpu-time = All CPU time
days-7 = 7 days
days-30 = 30 days
no-usage = No usage
nobody-has-searched-in = Nobody has searched in this time.
the-50-heaviest-users = The 50 heaviest users. Days are in UTC, and a guest's usage is kept only for the day.
usage = Usage
period = Period
block-one-under-searches = Block one under Searches or Usage. Their address then needs a token to analyse.
guests = Guests
no-guest-is-blocked = No guest is blocked
unblock = Unblock
guest = Guest
search-by-hashed-address = Search by hashed address
the-shared-token = The shared token
block = Block

## pages/admin

overview = Overview
operators = Operators
invitations = Invitations
log = Log
administration = Administration
part-of-whole = { $part } of { $whole }
nodes-connected = Nodes connected
nodes-in-the-pool = Nodes in the pool
slots-busy = Slots busy
searches-waiting = Searches waiting
wait-for-a-slot = Wait for a slot
first-line = First line
cache-hits = Cache hits
failovers = Failovers
passed = Passed
convicted = Convicted
undecided = Undecided
none-because-no-trusted = None, because no trusted node is connected. Volunteers get no pool work until one is.
audits = Audits
builds-that-the-pool = Builds that the pool takes
counts-begin-at-the = Counts begin at the hub's last start. Times are medians of the latest searches.
anyone = Anyone
administrator = Administrator
withdraw = Withdraw
until = Until
no-open-invitations = No open invitations
an-invitation-is-a = An invitation is a link that creates one account, with or without Lichess.
who-it-is-for = Who it is for
only-administrators-see-this = Only administrators see this.
make-them-an-administrator = Make them an administrator
invite-someone = Invite someone
create-invitation = Create invitation
anyone-with-a-lichess = Anyone with a Lichess account may join
each-operator-gets-pool = Each operator gets pool time every day.
save = Save
people-can-join-only = People can join only by invitation, because LICHESS_URL is off.
sign-up = Sign-up
did = Did
to = To
search-by-name-action = Search by name, action or id

## pages/donate

donate-from-this-tab = Donate from this tab
while-this-page-is = While this page is open, it searches for the pool and earns you pool time. Its results are checked like those of any node.
what-all-your-tabs = What all your tabs have given

## pages/group

this-group = This group
all-tokens = all { $count }
the-tokens-found = The tokens found
found-tokens = the { $count } found
count-tokens =
    { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }
each-that-is-not = Each that is not revoked gets a new secret, to print or export. The old ones stop at once.
they-stop-at-once = They stop at once and for good. Their usage stays.
they-stop-at-once-and = They stop at once, and their usage, jobs and games are deleted.
reissue-which = Reissue { $which }
revoke-which = Revoke { $which }
delete-which = Delete { $which }
their-settings-differ-these = Their settings differ. These are those of “{ $label }”, and saving gives them to all.
shared-settings = Shared settings
save-for-which = Save for { $which }

## pages/install

the-token-that-this = The token that this replaces stops working { $when }.
paste-one-line = 1. Paste one line
build-the-program = 1. Build the program
with-the-program-installed = With the program installed
go-to-the-node = Go to the node
these-commands-hold-its = These commands hold its token, which is shown only this once.
see-it-connect = 2. See it connect
create-a-token-for = Create a token for it
connected-link-and-start = Connected. { $link } and start analysing.
waiting-for-the-node = Waiting for the node to connect…
it-downloads-the-node = It downloads the node, checks it, saves its settings, fetches the pool's Stockfish, and asks whether to start with the machine.
for-a-shell = For a shell
for-platforms = For { $platforms }.
on-windows = On Windows
for-powershell = For PowerShell
this-hub-has-no = This hub has no programs to hand out. With Rust installed, run this in a copy of Outpost's source, and then start it in one of the ways below.
install = Install
it-saves-the-settings = It saves the settings, and runs until you close the window.
in-a-terminal = In a terminal
as-a-systemd-service = As a systemd service
for-linux-it-starts = For Linux. It starts with the computer.
in-powershell = In PowerShell
with-docker = With Docker
it-brings-stockfish-with = It brings Stockfish with it.
just-the-address-and = Just the address and token

## pages/issued

qr-code-title = QR code: { $title }
this-hubs-board = This hub's board
scan-it-or-open = Scan it or open the link in any browser.
daisychess-apps = DaisyChess apps
scan-it-on-a = Scan it on a phone that has the app. The apps need a hub with https.
for-the-command-line = For the command line, a chess program or Lichess, give it to “outpost login”.
this-token-is-shown = This token is shown only this once. If it is lost, reissue it.
use-it-in-this = Use it in this browser
done = Done
the-token = The token
tokens-shown-once =
    { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }, shown only this once. Print or export before you leave.
export-csv = Export CSV
print = Print
your-api-key = Your API key
it-can-do-all = It can do all that you can, and is shown only this once.
the-key = The key
api-key = API key
try-it = Try it
example = Example
it-works-once-until = It works once, until { $date }, and is shown only this once.
back = Back
send-this-link = Send this link
link = Link
qr-code-of-the = QR code of the link
until-date = Until { $date }
setup-link = Setup link

## pages/jobs

what-your-tokens-have = What your tokens have handed to the hub. Only their holders can read the results.
no-jobs-yet = No jobs yet
a-tokens-holder-starts = A token's holder starts one in the board's Library.
jobs-appear-here-with = Jobs appear here with their size and cost, but never their games.
no-job-is-unfinished = No job is unfinished
it-cannot-be-resumed = It cannot be resumed. What is finished stays.
end-job = End job
job = Job
positions = Positions
added = Added
search-by-name-state = Search by name, state or id
no-operator = No operator

## pages/legal

what-the-hub-keeps = What the hub keeps
your-name-and-your = Your name, and your Lichess id or a hash of your password. Lichess is asked for your name once at each sign-in, and its token is then revoked.
for-each-browser-that = For each browser that is signed in: when, and the kind of browser, for 30 days.
the-names-and-settings = The names and settings of your nodes, tokens and API keys, with hashes of their secrets, and when each node was last connected.
searches-and-cpu-time = Searches and CPU time per day, and a log of changes, for 400 days.
if-one-of-your = If one of your nodes is proved wrong: the position and both answers.
whose-node-did-how = Whose node did how much of your pool work, for two days, so that you can be refunded if it is proved wrong.
for-guests-that-days = For guests: that day's usage, under a salted hash of their network address. That hash is kept longer if an administrator blocks it or ends one of its searches.
the-answer-to-each = The answer to each form for ten minutes, encrypted with a key that only your browser has.
what-happens-to-positions = What happens to positions
the-node-that-searches = The node that searches a position sees it, but not who asked. In the pool, that node may be a stranger's.
results-are-stored-until = Results are stored until room is needed. One from the pool that a trusted node computed or repeated is served to everyone, with no record of who asked. One from a private node is kept for the tokens that may use that node, and any other for the token that asked. Deleting that node, that token or their account deletes it.
a-pool-result-that = A pool result that is waiting to be checked is kept with its position, for a week at most.
reviews-that-an-app = Reviews that an app uploads are stored. Positions and network addresses are never logged.
a-jobs-games-results = A job's games, results and links are kept until it, its token or their account is deleted, as are the names under which a token's holder plays. Only that token can read and export them, unless it shares them. Its operator sees a job's name, size and cost.
a-game-with-a = A game with a friend is kept until its room closes, and anyone with its link can watch.
a-rated-game-goes = A rated game goes to both players' libraries, and their operators' other tokens can watch it. Its players' labels and ratings show in seeks and on their ladders.
a-photo-of-a = A photo of a position goes from your browser to Anthropic with your own key, and only when you ask. The hub sees neither.
cookies = Cookies
one-signs-you-in = One signs you in and protects forms. Another lasts ten minutes while you are at Lichess. A third keeps the language, if you choose one. There is no tracking.
what-you-can-do = What you can do
your-account-page-exports = Your account page exports your data, and deletes it at once and for good. Backups that were made earlier stay with whoever runs this hub.
this-hubs-administrators-can = This hub's administrators can see your name, your nodes, your usage and which of your tokens are searching or have jobs. The portal shows them no position that you search, except as evidence against a node.
using-engines = Using engines
do-not-use-them = Do not use them to cheat in a game that is being played.
you-answer-for-the = You answer for the tokens that you hand out. Together they spend your pool time.
lending-engines = Lending engines
run-nodes-only-on = Run nodes only on computers that you are allowed to use for it.
pool-results-are-replayed = Pool results are replayed. A node that is proved wrong leaves the pool for 24 hours, and a third conviction bans all your nodes from it. Private use goes on.
this-hub = This hub
it-comes-with-no = It comes with no warranty and may stop at any time. Its administrators may disable any account.
outpost-is-free-software = Outpost is free software under the GNU General Public License, version 3 or later.

## pages/node

built-in = Built in
the-hubs-own-node = The hub's own node is always trusted. LOCAL_NODE=off removes it.
all-nodes = All nodes
operator = Operator
what-it-has-done = What it has done
games-and-positions =
    { $games ->
        [one] { $games } game
       *[other] { $games } games
    } and { $positions ->
        [one] { $positions } position
       *[other] { $positions } positions
    }
percent-of-those-positions = { $percent }% of those positions
given-to-the-pool = Given to the pool
helped-others-with = Helped others with
checked-or-trusted = Checked or trusted
used-privately = Used privately
on-probation = On probation
good = Good
suspended = Suspended
banned = Banned
load-on-cores =
    { $busy } of { $slots ->
        [one] { $slots } slot
       *[other] { $slots } slots
    } busy, on { $cores ->
        [one] { $cores } core
       *[other] { $cores } cores
    }
pool = Pool
standing = Standing
load = Load
version = Version
last-contact = Last contact
old-token-ends = Old token ends
old-tokens-end = Old tokens end
id = Id
status = Status
its-operator-is-disabled = Its operator is disabled. It connects by itself once they are enabled.
it-has-not-connected = It has not connected yet. If its command is lost, rotate its token for a new one.
it-is-not-connected = It is not connected. On its computer, “outpost-node check” says why.
the-hub-runs-a = The hub runs a later release. Update this node so that the pool keeps taking its engine.
accepted = Accepted
private-only = Private only
speed = Speed
the-pool-takes-builds = The pool takes { $builds }.
engines = Engines
node = Node
position = Position
moves = Moves
lines = Lines
it-reported = It reported
replay-found = Replay found
undone = Undone
undo = Undo
evidence-count = Evidence ({ $count })
a-trusted-node-repeated = A trusted node repeated each of these searches twice and got another answer.
the-end-of-the = The end of the search
pool-share = Pool share (%)
how-many-of-its = How many of its slots the pool may fill.
name = Name
settings = Settings
you-get-a-new = You get a new token and new commands. The present token works for 24 more hours, and earlier ones keep their own time.
the-node-is-cut = The node is cut off at once and for good, and so are tokens that have nothing else to use. Its history stays.
the-node-is-cut-off = The node is cut off, and its history is deleted.
rotate-its-token = Rotate its token
rotate-token = Rotate token
revoke-it = Revoke it
revoke-node = Revoke node
delete-it = Delete it
delete-node = Delete node
access = Access
its-results-are-no = Its results are no longer replayed, and it can convict others. Trust only computers you control.
stop-trusting = Stop trusting
trust-it = Trust it
trust-node = Trust node
it-leaves-the-pool = It leaves the pool for 24 hours. Private use goes on.
it-leaves-the-pool-until = It leaves the pool until you reinstate it. Private use goes on.
its-operator-is-banned = Its operator is banned, which keeps it out of the pool. Unban them to let it back.
reinstate = Reinstate
suspend-it = Suspend it
suspend-node = Suspend node
ban-it = Ban it
ban-node = Ban node
trust-and-sanctions = Trust and sanctions

## pages/nodes

add-node = Add node
the-computers-that-run = The computers that run engines for you and your tokens.
any-computer-that-stays = Any computer that stays on can be one. It takes a name and one pasted command.
add-your-first-node = Add your first node
search-by-name-or = Search by name or id
no-nodes-yet = No nodes yet
every-operators-nodes-appear = Every operator's nodes appear here as they are added.
search-nodes-and-operators = Search nodes and operators
such-as-study-desktop = Such as “Study desktop”.
add-a-node = Add a node
name-it-now-the = Name it now. The next page has the command to paste on it.
others-searches-run-when = Others' searches run when yours do not, and earn you pool time. The node needs NODE_POOL=on too.
give-spare-time-to = Give spare time to the pool
connected = Connected
offline = Offline
revoked = Revoked
slots-in-use = { $busy } of { $slots } busy
seen-when = Seen { $when }
never-connected = Never connected
private = Private
in-the-pool = In the pool
no-pool-work = No pool work
away = Away
trusted = Trusted
update-due = Update due
and-count-more = and { $count } more

## pages/operators

joined = Joined
count-nodes =
    { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    }
set = Set
none = None
minutes-a-day = Minutes a day
empty-the-hubs-default = Empty: the hub's default.
set-budget = Set budget
show-in-the-log = Show in the log
disabled = Disabled
active = Active
count-strikes =
    { $count ->
        [one] { $count } strike
       *[other] { $count } strikes
    }
whoever-opens-the-link = Whoever opens the link within a day can set their password and sign in as them.
reset-their-password = Reset their password
create-reset-link = Create reset link
demote-them = Demote them
demote-operator = Demote operator
they-stop-being-an = They stop being an administrator.
promote-them = Promote them
promote-operator = Promote operator
they-become-an-administrator = They become an administrator, like you.
unban-them = Unban them
unban-operator = Unban operator
their-nodes-may-rejoin = Their nodes may rejoin the pool, and their convictions are undone.
ban-them = Ban them
ban-operator = Ban operator
all-their-nodes-new = All their nodes, new ones too, leave the pool. Private use goes on.
enable-them = Enable them
enable-operator = Enable operator
they-can-sign-in = They can sign in again, and their nodes and tokens work.
disable-them = Disable them
disable-operator = Disable operator
they-are-locked-out = They are locked out, their tokens stop at once, and their nodes wait until you enable them.

## pages/public

go-to-your-nodes = Go to your nodes
get-started = Get started
strong-chess-engines-lent = Strong chess engines, lent over the network
run-engines-on-one = Run engines on one computer and use them from any other. Keep them to yourself, share them with your students, or give their spare time to the pool.
open-the-board = Open the board
searches-at-once = Searches at once
daily-pool-time = Daily pool time
the-pool-runs-builds = The pool runs { $builds }.
any-lichess-account-will = Any Lichess account will do. The hub learns only its name.
this-hub-is-by = This hub is by invitation. Ask whoever runs it for a link.
sign-in-label = 1. Sign in
add-a-node-label = 2. Add a node
paste-one-command-on = Paste one command on any computer. It connects out, so no port needs opening.
hand-out-tokens = 3. Hand out tokens
a-link-or-a = A link or a QR code sets up a browser or a phone. Revoke it whenever you like.
the-pool = The pool
not-allowed = Not allowed
already-gone = Already gone
not-found = Not found
that-did-not-work = That did not work
go-to-sign-in = Go to sign-in

## pages/sign_in

new-here-signing-in = New here? Signing in with Lichess creates your account.
new-here-ask-whoever = New here? Ask whoever runs this hub for an invitation.
forgotten-your-password-an = Forgotten your password? An administrator can send you a link.
choose-a-password = Choose a password
this-link-works-once = This link works once.
run-this-hub = Run this hub
create-an-administrators-account = Create an administrator's account. This link works once.
you-are-invited = You are invited
create-an-account-to = Create an account to run nodes and hand out tokens.
create-account = Create account
new-password = New password
at-least-10-characters = At least 10 characters.
also-delete-keys =
    Also delete the account's { $count ->
        [one] { $count } API key
       *[other] { $count } API keys
    }
a-key-works-without = A key works without the password. Delete them if someone else may have got in.
continue-with-lichess = Continue with Lichess
or = or

## pages/token

group = Group
last-day = Last day
its-nodes-are-revoked = Its nodes are revoked or deleted. It works again once you give it a node or the pool.
expired = Expired
no-node = No node
your-nodes-that-it = Your nodes that it may use
nodes-not-listed =
    You have { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    } not listed above. Separate ids with spaces.
more-nodes-by-id = More nodes, by id
use-the-pool-when = Use the pool when none of its nodes can serve
this-spends-your-pool = This spends your pool time, and volunteers' nodes see the positions.
in-utc-empty-no = In UTC. Empty: no end.
threads-a-search = Threads a search
empty-the-nodes-limit = Empty: the node's limit.
cpu-minutes-a-day = CPU minutes a day
empty-no-limit = Empty: no limit.
only-for-this-site = Only for this site
such-as-https-chess = Such as https://chess.example.org, for a token in that site's pages. Empty: any.
label = Label
you-get-a-new-link = You get a new link and QR code, and the old ones stop at once. Settings and usage stay.
it-stops-at-once = It stops at once and for good, even in the middle of a search. Its usage stays.
it-stops-at-once-and = It stops at once, and its usage, jobs and games are deleted.
lost-reissue-it = Lost? Reissue it
reissue-token = Reissue token
revoke-token = Revoke token
delete-token = Delete token

## pages/tokens

create-for-a-class = Create for a class
create-token = Create token
a-token-lets-one = A token lets one person or device use your nodes or the pool.
make-one-for-yourself = Make one for yourself, or paste a list of names to make one for each student.
no-tokens-yet = No tokens yet
may-use = May use
search-by-label-group = Search by label, group or id
who-or-what-it = Who or what it is for, such as “My phone”.
create-a-token = Create a token
you-get-a-link = You get a link and a QR code that set up a device.
such-as-juniors-spring = Such as “Juniors, spring term”. An existing group is added to.
names = Names
one-a-line-up = One a line, up to 200. Columns pasted from a spreadsheet are fine.
each-name-gets-its = Each name gets its own token, ready to print or export.
create-tokens-for-a = Create tokens for a class
create-tokens = Create tokens
on-a-ladder-this = On a ladder, this group's members see each other's ratings from rated games.
on-a-ladder-the = On a ladder, the holders of all your tokens see each other's ratings from rated games.
take-the-ladder-down = Take the ladder down
keep-a-ladder = Keep a ladder
ladder = Ladder
groups = Groups
all = All
then-the-pool = then the pool
nothing = Nothing
