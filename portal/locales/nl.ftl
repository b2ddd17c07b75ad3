### Vertaald door een taalmodel. Verbeteringen zijn welkom.

## ui/chart

searches = Zoekopdrachten
cpu-time = Rekentijd
positions-searched = Doorzochte stellingen
no-searches-in-the = Geen zoekopdrachten in de laatste 30 dagen.
searches-a-day = Zoekopdrachten per dag
cpu-time-a-day = Rekentijd per dag
peak-amount = piek { $amount }
today = Vandaag
left-left-of-whole = Vandaag nog { $left } van { $whole }
given-daily = Dagelijks toegekend
earned-by-nodes = Verdiend door nodes
used-today = Vandaag gebruikt
resets = Begint opnieuw

## ui/format

months = jan feb mrt apr mei jun jul aug sep okt nov dec
day-of-month = { $day } { $month }
under-a-minute = minder dan een minuut
just-now = zojuist
time-ahead = over { $time }
time-ago = { $time } geleden

## ui/layout

skip-to-the-content = Naar de inhoud
sign-out = Afmelden
sign-in = Aanmelden
language = Taal
nodes = Nodes
tokens = Tokens
jobs = Taken
account = Account
admin = Beheer
portal = Portaal
this-page-has-stopped = Deze pagina wordt niet meer bijgewerkt. Laad haar opnieuw.
saved = Opgeslagen.
revoked-anything-that-was = Ingetrokken. Alles wat het gebruikte, is afgesloten.
deleted = Verwijderd.
ended = Beëindigd.
blocked-that-address-now = Geblokkeerd. Dat adres heeft nu een token nodig om te analyseren.
signed-out = Afgemeld.
your-password-is-set = Je wachtwoord is ingesteld. Andere browsers zijn afgemeld.
your-account-and-everything = Je account en alles erin zijn verwijderd.
you-cancelled-at-lichess = Je hebt bij Lichess geannuleerd, dus je bent niet aangemeld.
board = Bord
privacy = Privacy
terms = Voorwaarden
model-made = De vertalingen zijn door een taalmodel gemaakt. Verbeteringen zijn welkom.

## ui/table

actions = Acties
search = Zoeken
show-everything = Alles tonen
nothing-matches = Niets gevonden
check-the-spelling-or = Controleer de spelling of probeer een deel van de naam.
range = { $first } tot { $last } van { $total }
previous = Vorige
next = Volgende

## ui/widgets

this-names-the-hub = Dit noemt de hub met een adres dat alleen op zijn eigen computer werkt. Start de hub voor andere apparaten met HOST en PUBLIC_ORIGIN en maak het dan opnieuw.
copied = Gekopieerd
selected = Geselecteerd
copy = Kopiëren

## pages/account

your-pool-time-where = Je pooltijd, waar je bent aangemeld en je gegevens.
your-nodes-are-banned = Je nodes zijn uit de pool verbannen. Privégebruik gaat door.
get-a-pool-token = Pooltoken maken
pool-token = Pooltoken
pool-time = Pooltijd
this-browser = Deze browser
lichess-account = Lichess-account
browser = Browser
since = Sinds
sign-ins = Aanmeldingen
delete = Verwijderen
key = Sleutel
created = Gemaakt
with-a-key-a = Met een sleutel kan een script alles wat deze pagina’s kunnen.
create-key = Sleutel maken
what-the-key-is = Waar de sleutel voor is
api-keys = API-sleutels
current-password = Huidig wachtwoord
with-a-password-you = Met een wachtwoord kun je je ook zonder Lichess aanmelden.
password = Wachtwoord
set-password = Wachtwoord instellen
your-nodes-and-tokens = Je nodes en tokens stoppen meteen en al je gegevens worden verwijderd. Dit kan niet ongedaan worden gemaakt.
type-your-name-to = Typ je naam om te bevestigen
export-as-json = Exporteren als JSON
delete-your-account = Je account verwijderen
delete-account = Account verwijderen
your-data = Je gegevens

## pages/activity

token = Token
running = Bezig
waiting = Wacht
end = Stoppen
for = Voor
state = Toestand
engine = Engine
age = Leeftijd
nothing-is-being-searched = Er wordt niets doorzocht
searches-appear-here-with = Zoekopdrachten verschijnen hier met wie ze vroeg, maar nooit met de stelling.
search-by-name-id = Zoeken op naam, id of engine
running-running-and-waiting = { $running } bezig en { $waiting } wachtend toen je deze pagina opende.
refresh = Vernieuwen
silent-hubs =
    Het antwoord van { $count ->
        [one] { $count } hub
       *[other] { $count } hubs
    } ontbreekt.
blocked = Geblokkeerd
who = Wie
all-cpu-time = Alle rekentijd
days-7 = 7 dagen
days-30 = 30 dagen
no-usage = Geen gebruik
nobody-has-searched-in = Niemand heeft in deze periode gezocht.
the-50-heaviest-users = De 50 zwaarste gebruikers. Dagen zijn in UTC, en het gebruik van een gast wordt alleen die dag bewaard.
usage = Gebruik
period = Periode
block-one-under-searches = Blokkeer er een onder Zoekopdrachten of Gebruik. Dat adres heeft dan een token nodig om te analyseren.
guests = Gasten
no-guest-is-blocked = Geen gast is geblokkeerd
unblock = Deblokkeren
guest = Gast
search-by-hashed-address = Zoeken op gehasht adres
the-shared-token = Het gedeelde token
block = Blokkeren

## pages/admin

overview = Overzicht
operators = Operators
invitations = Uitnodigingen
log = Logboek
administration = Beheer
part-of-whole = { $part } van { $whole }
nodes-connected = Verbonden nodes
nodes-in-the-pool = Nodes in de pool
slots-busy = Bezette plaatsen
searches-waiting = Wachtende zoekopdrachten
wait-for-a-slot = Wachten op een plaats
first-line = Eerste variant
cache-hits = Cachetreffers
failovers = Overnames
passed = Geslaagd
convicted = Betrapt
undecided = Onbeslist
none-because-no-trusted = Geen, omdat er geen vertrouwde node is verbonden. Tot dan krijgen vrijwilligers geen poolwerk.
audits = Controles
builds-that-the-pool = Versies die de pool aanneemt
counts-begin-at-the = Er wordt geteld sinds de laatste start van de hub. Tijden zijn medianen van de laatste zoekopdrachten.
anyone = Iedereen
administrator = Beheerder
withdraw = Intrekken
until = Tot
no-open-invitations = Geen open uitnodigingen
an-invitation-is-a = Een uitnodiging is een link die één account maakt, met of zonder Lichess.
who-it-is-for = Voor wie ze is
only-administrators-see-this = Alleen beheerders zien dit.
make-them-an-administrator = Beheerder maken
invite-someone = Iemand uitnodigen
create-invitation = Uitnodiging maken
anyone-with-a-lichess = Iedereen met een Lichess-account mag meedoen
each-operator-gets-pool = Elke operator krijgt elke dag pooltijd.
save = Opslaan
people-can-join-only = Meedoen kan alleen op uitnodiging, omdat LICHESS_URL uit staat.
sign-up = Inschrijving
did = Actie
to = Betreft
search-by-name-action = Zoeken op naam, actie of id

## pages/donate

donate-from-this-tab = Doneren vanuit dit tabblad
while-this-page-is = Zolang deze pagina open is, rekent ze voor de pool en verdient ze pooltijd voor je. Haar resultaten worden gecontroleerd zoals die van elke node.
what-all-your-tabs = Wat al je tabbladen hebben gegeven

## pages/group

this-group = Deze groep
all-tokens = alle { $count }
the-tokens-found = De gevonden tokens
found-tokens = de { $count } gevonden
count-tokens =
    { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }
each-that-is-not = Elk token dat niet is ingetrokken, krijgt een nieuw geheim om af te drukken of te exporteren. De oude stoppen meteen.
they-stop-at-once = Ze stoppen meteen en voorgoed. Hun gebruik blijft bewaard.
they-stop-at-once-and = Ze stoppen meteen, en hun gebruik, taken en partijen worden verwijderd.
reissue-which = Vernieuw { $which }
revoke-which = Trek { $which } in
delete-which = Verwijder { $which }
their-settings-differ-these = Hun instellingen verschillen. Dit zijn die van ‘{ $label }’, en opslaan geeft ze aan alle.
shared-settings = Gedeelde instellingen
save-for-which = Opslaan voor { $which }

## pages/install

the-token-that-this = Het vervangen token stopt: { $when }.
paste-one-line = 1. Plak één regel
build-the-program = 1. Bouw het programma
with-the-program-installed = Met het programma geïnstalleerd
go-to-the-node = Naar de node
these-commands-hold-its = Deze opdrachten bevatten het token, dat alleen deze ene keer wordt getoond.
see-it-connect = 2. Zie hem verbinden
create-a-token-for = Maak er een token voor
connected-link-and-start = Verbonden. { $link } en begin met analyseren.
waiting-for-the-node = Wachten tot de node verbindt…
it-downloads-the-node = Die downloadt de node, controleert hem, slaat de instellingen op, haalt de Stockfish van de pool op en vraagt of hij met de computer moet starten.
for-a-shell = Voor een shell
for-platforms = Voor { $platforms }.
on-windows = Op Windows
for-powershell = Voor PowerShell
this-hub-has-no = Deze hub heeft geen programma’s om uit te delen. Voer dit met Rust geïnstalleerd uit in een kopie van de broncode van Outpost, en start het dan op een van de manieren hieronder.
install = Installeren
it-saves-the-settings = Het slaat de instellingen op en draait tot je het venster sluit.
in-a-terminal = In een terminal
as-a-systemd-service = Als systemd-service
for-linux-it-starts = Voor Linux. Hij start met de computer.
in-powershell = In PowerShell
with-docker = Met Docker
it-brings-stockfish-with = Het brengt Stockfish mee.
just-the-address-and = Alleen het adres en het token

## pages/issued

qr-code-title = QR-code: { $title }
this-hubs-board = Het bord van deze hub
scan-it-or-open = Scan hem of open de link in een browser.
daisychess-apps = DaisyChess-apps
scan-it-on-a = Scan hem met een telefoon die de app heeft. De apps hebben een hub met https nodig.
for-the-command-line = Geef het aan ‘outpost login’ voor de opdrachtregel, een schaakprogramma of Lichess.
this-token-is-shown = Dit token wordt alleen deze ene keer getoond. Raakt het kwijt, vernieuw het dan.
use-it-in-this = In deze browser gebruiken
done = Klaar
the-token = Het token
tokens-shown-once =
    { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }, alleen deze ene keer getoond. Druk af of exporteer voor je weggaat.
export-csv = CSV exporteren
print = Afdrukken
your-api-key = Je API-sleutel
it-can-do-all = Hij kan alles wat jij kunt en wordt alleen deze ene keer getoond.
the-key = De sleutel
api-key = API-sleutel
try-it = Uitproberen
example = Voorbeeld
it-works-once-until = Hij werkt één keer, tot { $date }, en wordt alleen deze ene keer getoond.
back = Terug
send-this-link = Verstuur deze link
link = Link
qr-code-of-the = QR-code van de link
until-date = Tot { $date }
setup-link = Instellink

## pages/jobs

what-your-tokens-have = Wat je tokens aan de hub hebben gegeven. Alleen hun houders kunnen de resultaten lezen.
no-jobs-yet = Nog geen taken
a-tokens-holder-starts = De houder van een token start er een in de bibliotheek van het bord.
jobs-appear-here-with = Taken verschijnen hier met hun omvang en kosten, maar nooit met hun partijen.
no-job-is-unfinished = Geen taak is onvoltooid
it-cannot-be-resumed = Ze kan niet worden hervat. Wat klaar is, blijft.
end-job = Taak stoppen
job = Taak
positions = Stellingen
added = Toegevoegd
search-by-name-state = Zoeken op naam, toestand of id
no-operator = Geen operator

## pages/legal

what-the-hub-keeps = Wat de hub bewaart
your-name-and-your = Je naam, en je Lichess-id of een hash van je wachtwoord. Bij elke aanmelding wordt Lichess één keer om je naam gevraagd, waarna zijn token wordt ingetrokken.
for-each-browser-that = Voor elke aangemelde browser: wanneer, en het soort browser, 30 dagen lang.
the-names-and-settings = De namen en instellingen van je nodes, tokens en API-sleutels, met hashes van hun geheimen, en wanneer elke node voor het laatst verbonden was.
searches-and-cpu-time = Zoekopdrachten en rekentijd per dag, en een logboek van wijzigingen, 400 dagen lang.
if-one-of-your = Als een van je nodes aantoonbaar fout zat: de stelling en beide antwoorden.
whose-node-did-how = Wiens node hoeveel van je poolwerk deed, twee dagen lang, zodat je het terugkrijgt als het fout blijkt.
for-guests-that-days = Voor gasten: het gebruik van die dag, onder een gezouten hash van hun netwerkadres. Die hash blijft langer bewaard als een beheerder hem blokkeert of een van zijn zoekopdrachten stopt.
the-answer-to-each = Het antwoord op elk formulier, tien minuten lang, versleuteld met een sleutel die alleen je browser heeft.
what-happens-to-positions = Wat er met stellingen gebeurt
the-node-that-searches = De node die een stelling doorzoekt, ziet die, maar niet wie erom vroeg. In de pool kan die node van een onbekende zijn.
results-are-stored-until = Resultaten blijven bewaard tot er ruimte nodig is. Een resultaat uit de pool dat een vertrouwde node heeft berekend of herhaald, gaat naar iedereen, zonder vermelding van wie erom vroeg. Een van een privénode blijft voor de tokens die die node mogen gebruiken, en elk ander voor het token dat erom vroeg. Het wordt verwijderd met die node, dat token of hun account.
a-pool-result-that = Een poolresultaat dat op controle wacht, wordt met zijn stelling hoogstens een week bewaard.
reviews-that-an-app = Beoordelingen die een app uploadt, worden bewaard. Stellingen en netwerkadressen worden nooit gelogd.
a-jobs-games-results = De partijen, resultaten en links van een taak blijven bewaard tot de taak, haar token of hun account wordt verwijderd, net als de namen waaronder de houder van een token speelt. Alleen dat token kan ze lezen en exporteren, tenzij het ze deelt. De operator ziet de naam, omvang en kosten van een taak.
a-game-with-a = Een partij met een vriend blijft bewaard tot haar kamer sluit, en iedereen met de link kan meekijken.
a-rated-game-goes = Een partij met rating gaat naar de bibliotheek van beide spelers, en de andere tokens van hun operators kunnen meekijken. De labels en ratings van de spelers staan bij partijverzoeken en op hun ranglijsten.
a-photo-of-a = Een foto van een stelling gaat met je eigen sleutel van je browser naar Anthropic, en alleen als je erom vraagt. De hub ziet geen van beide.
cookies = Cookies
one-signs-you-in = Eén meldt je aan en beschermt formulieren. Een andere duurt tien minuten terwijl je bij Lichess bent. Een derde onthoudt de taal, als je er een kiest. Er wordt niets gevolgd.
what-you-can-do = Wat je kunt doen
your-account-page-exports = Je accountpagina exporteert je gegevens en verwijdert ze meteen en voorgoed. Eerder gemaakte back-ups blijven bij wie deze hub beheert.
this-hubs-administrators-can = De beheerders van deze hub zien je naam, je nodes, je gebruik en welke van je tokens zoeken of taken hebben. Het portaal toont hun geen stelling die je laat doorzoeken, behalve als bewijs tegen een node.
using-engines = Engines gebruiken
do-not-use-them = Gebruik ze niet om vals te spelen in een lopende partij.
you-answer-for-the = Je staat in voor de tokens die je uitdeelt. Samen verbruiken ze je pooltijd.
lending-engines = Engines uitlenen
run-nodes-only-on = Draai nodes alleen op computers die je daarvoor mag gebruiken.
pool-results-are-replayed = Poolresultaten worden nagerekend. Een betrapte node verlaat de pool voor 24 uur, en de derde keer worden al je nodes eruit verbannen. Privégebruik gaat door.
this-hub = Deze hub
it-comes-with-no = Hij komt zonder garantie en kan op elk moment stoppen. De beheerders kunnen elk account uitschakelen.
outpost-is-free-software = Outpost is vrije software onder de GNU General Public License, versie 3 of later.

## pages/node

built-in = Ingebouwd
the-hubs-own-node = De eigen node van de hub wordt altijd vertrouwd. LOCAL_NODE=off verwijdert hem.
all-nodes = Alle nodes
operator = Operator
what-it-has-done = Wat hij heeft gedaan
games-and-positions =
    { $games ->
        [one] { $games } partij
       *[other] { $games } partijen
    } en { $positions ->
        [one] { $positions } stelling
       *[other] { $positions } stellingen
    }
percent-of-those-positions = { $percent }% van die stellingen
given-to-the-pool = Aan de pool gegeven
helped-others-with = Anderen geholpen met
checked-or-trusted = Gecontroleerd of vertrouwd
used-privately = Privé gebruikt
on-probation = Op proef
good = Goed
suspended = Geschorst
banned = Verbannen
load-on-cores =
    { $busy } van { $slots ->
        [one] { $slots } plaats
       *[other] { $slots } plaatsen
    } bezet, op { $cores ->
        [one] { $cores } kern
       *[other] { $cores } kernen
    }
pool = Pool
standing = Reputatie
load = Belasting
version = Versie
last-contact = Laatste contact
old-token-ends = Oud token stopt
old-tokens-end = Oude tokens stoppen
id = Id
status = Status
its-operator-is-disabled = De operator is uitgeschakeld. Hij verbindt vanzelf zodra die is ingeschakeld.
it-has-not-connected = Hij heeft nog niet verbonden. Is de opdracht kwijt, wissel dan zijn token voor een nieuwe.
it-is-not-connected = Hij is niet verbonden. Op zijn computer zegt ‘outpost-node check’ waarom.
the-hub-runs-a = De hub draait een nieuwere versie. Werk deze node bij zodat de pool zijn engine blijft aannemen.
accepted = Aangenomen
private-only = Alleen privé
speed = Snelheid
the-pool-takes-builds = De pool neemt { $builds } aan.
engines = Engines
node = Node
position = Stelling
moves = Zetten
lines = Varianten
it-reported = Hij meldde
replay-found = De herhaling gaf
undone = Ongedaan gemaakt
undo = Ongedaan maken
evidence-count = Bewijs ({ $count })
a-trusted-node-repeated = Een vertrouwde node heeft elk van deze zoekopdrachten twee keer herhaald en kreeg een ander antwoord.
the-end-of-the = Het einde van de zoekopdracht
pool-share = Poolaandeel (%)
how-many-of-its = Hoeveel van zijn plaatsen de pool mag vullen.
name = Naam
settings = Instellingen
you-get-a-new = Je krijgt een nieuw token en nieuwe opdrachten. Het huidige token werkt nog 24 uur, en eerdere houden hun eigen termijn.
the-node-is-cut = De node wordt meteen en voorgoed afgesloten, net als tokens die niets anders hebben. De geschiedenis blijft.
the-node-is-cut-off = De node wordt afgesloten en de geschiedenis verwijderd.
rotate-its-token = Zijn token wisselen
rotate-token = Token wisselen
revoke-it = Intrekken
revoke-node = Node intrekken
delete-it = Verwijderen
delete-node = Node verwijderen
access = Toegang
its-results-are-no = Zijn resultaten worden niet meer nagerekend en hij kan anderen betrappen. Vertrouw alleen computers die je zelf beheert.
stop-trusting = Niet meer vertrouwen
trust-it = Hem vertrouwen
trust-node = Node vertrouwen
it-leaves-the-pool = Hij verlaat de pool voor 24 uur. Privégebruik gaat door.
it-leaves-the-pool-until = Hij verlaat de pool tot je hem weer toelaat. Privégebruik gaat door.
its-operator-is-banned = De operator is verbannen, wat hem uit de pool houdt. Hef de ban op om hem weer toe te laten.
reinstate = Weer toelaten
suspend-it = Schorsen
suspend-node = Node schorsen
ban-it = Verbannen
ban-node = Node verbannen
trust-and-sanctions = Vertrouwen en sancties

## pages/nodes

add-node = Node toevoegen
the-computers-that-run = De computers waarop engines draaien voor jou en je tokens.
any-computer-that-stays = Elke computer die aan blijft, kan er een zijn. Er is een naam en één geplakte opdracht voor nodig.
add-your-first-node = Voeg je eerste node toe
search-by-name-or = Zoeken op naam of id
no-nodes-yet = Nog geen nodes
every-operators-nodes-appear = De nodes van alle operators verschijnen hier zodra ze zijn toegevoegd.
search-nodes-and-operators = Nodes en operators zoeken
such-as-study-desktop = Bijvoorbeeld ‘Pc op de studeerkamer’.
add-a-node = Een node toevoegen
name-it-now-the = Geef hem nu een naam. De volgende pagina heeft de opdracht om erop te plakken.
others-searches-run-when = Zoekopdrachten van anderen draaien als de jouwe dat niet doen, en leveren je pooltijd op. De node heeft ook NODE_POOL=on nodig.
give-spare-time-to = Vrije tijd aan de pool geven
connected = Verbonden
offline = Offline
revoked = Ingetrokken
slots-in-use = { $busy } van { $slots } bezet
seen-when = Gezien: { $when }
never-connected = Nooit verbonden
private = Privé
in-the-pool = In de pool
no-pool-work = Geen poolwerk
away = Afwezig
trusted = Vertrouwd
update-due = Update nodig
and-count-more = en nog { $count }

## pages/operators

joined = Lid sinds
count-nodes =
    { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    }
set = Ingesteld
none = Geen
minutes-a-day = Minuten per dag
empty-the-hubs-default = Leeg: de standaard van de hub.
set-budget = Budget instellen
show-in-the-log = In het logboek tonen
disabled = Uitgeschakeld
active = Actief
count-strikes =
    { $count ->
        [one] { $count } waarschuwing
       *[other] { $count } waarschuwingen
    }
whoever-opens-the-link = Wie de link binnen een dag opent, kan het wachtwoord instellen en zich als deze persoon aanmelden.
reset-their-password = Wachtwoord opnieuw instellen
create-reset-link = Herstellink maken
demote-them = Degraderen
demote-operator = Operator degraderen
they-stop-being-an = Deze persoon is dan geen beheerder meer.
promote-them = Promoveren
promote-operator = Operator promoveren
they-become-an-administrator = Deze persoon wordt beheerder, net als jij.
unban-them = Ban opheffen
unban-operator = Operator weer toelaten
their-nodes-may-rejoin = De nodes mogen terug in de pool, en de veroordelingen worden ongedaan gemaakt.
ban-them = Verbannen
ban-operator = Operator verbannen
all-their-nodes-new = Alle nodes, ook nieuwe, verlaten de pool. Privégebruik gaat door.
enable-them = Inschakelen
enable-operator = Operator inschakelen
they-can-sign-in = Deze persoon kan zich weer aanmelden, en de nodes en tokens werken.
disable-them = Uitschakelen
disable-operator = Operator uitschakelen
they-are-locked-out = Deze persoon wordt buitengesloten, de tokens stoppen meteen en de nodes wachten tot je het account inschakelt.

## pages/public

go-to-your-nodes = Naar je nodes
get-started = Aan de slag
strong-chess-engines-lent = Sterke schaakengines, uitgeleend via het netwerk
run-engines-on-one = Draai engines op de ene computer en gebruik ze vanaf elke andere. Houd ze voor jezelf, deel ze met je leerlingen of geef hun vrije tijd aan de pool.
open-the-board = Het bord openen
searches-at-once = Zoekopdrachten tegelijk
daily-pool-time = Dagelijkse pooltijd
the-pool-runs-builds = In de pool draait { $builds }.
any-lichess-account-will = Elk Lichess-account volstaat. De hub komt alleen de naam te weten.
this-hub-is-by = Deze hub is op uitnodiging. Vraag de beheerder om een link.
sign-in-label = 1. Meld je aan
add-a-node-label = 2. Voeg een node toe
paste-one-command-on = Plak één opdracht op een computer. Die verbindt naar buiten, dus er hoeft geen poort open.
hand-out-tokens = 3. Deel tokens uit
a-link-or-a = Een link of QR-code stelt een browser of telefoon in. Trek hem in wanneer je wilt.
the-pool = De pool
not-allowed = Niet toegestaan
already-gone = Al verdwenen
not-found = Niet gevonden
that-did-not-work = Dat is niet gelukt
go-to-sign-in = Naar aanmelden

## pages/sign_in

new-here-signing-in = Nieuw hier? Aanmelden met Lichess maakt je account.
new-here-ask-whoever = Nieuw hier? Vraag de beheerder van deze hub om een uitnodiging.
forgotten-your-password-an = Wachtwoord vergeten? Een beheerder kan je een link sturen.
choose-a-password = Kies een wachtwoord
this-link-works-once = Deze link werkt één keer.
run-this-hub = Deze hub beheren
create-an-administrators-account = Maak een beheerdersaccount. Deze link werkt één keer.
you-are-invited = Je bent uitgenodigd
create-an-account-to = Maak een account om nodes te draaien en tokens uit te delen.
create-account = Account maken
new-password = Nieuw wachtwoord
at-least-10-characters = Minstens 10 tekens.
also-delete-keys =
    Ook { $count ->
        [one] { $count } API-sleutel
       *[other] { $count } API-sleutels
    } van het account verwijderen
a-key-works-without = Een sleutel werkt zonder het wachtwoord. Verwijder ze als iemand anders binnen kan zijn geweest.
continue-with-lichess = Doorgaan met Lichess
or = of

## pages/token

group = Groep
last-day = Laatste dag
its-nodes-are-revoked = De nodes zijn ingetrokken of verwijderd. Het werkt weer zodra je het een node of de pool geeft.
expired = Verlopen
no-node = Geen node
your-nodes-that-it = Je nodes die het mag gebruiken
nodes-not-listed =
    Je hebt nog { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    }. Scheid id’s met spaties.
more-nodes-by-id = Meer nodes, op id
use-the-pool-when = De pool gebruiken als geen van zijn nodes kan
this-spends-your-pool = Dit verbruikt je pooltijd, en nodes van vrijwilligers zien de stellingen.
in-utc-empty-no = In UTC. Leeg: geen einde.
threads-a-search = Threads per zoekopdracht
empty-the-nodes-limit = Leeg: de limiet van de node.
cpu-minutes-a-day = Rekenminuten per dag
empty-no-limit = Leeg: geen limiet.
only-for-this-site = Alleen voor deze site
such-as-https-chess = Bijvoorbeeld https://chess.example.org, voor een token in de pagina’s van die site. Leeg: elke.
label = Label
you-get-a-new-link = Je krijgt een nieuwe link en QR-code, en de oude stoppen meteen. Instellingen en gebruik blijven.
it-stops-at-once = Het stopt meteen en voorgoed, zelfs midden in een zoekopdracht. Het gebruik blijft bewaard.
it-stops-at-once-and = Het stopt meteen, en het gebruik, de taken en de partijen worden verwijderd.
lost-reissue-it = Kwijt? Vernieuwen
reissue-token = Token vernieuwen
revoke-token = Token intrekken
delete-token = Token verwijderen

## pages/tokens

create-for-a-class = Voor een klas maken
create-token = Token maken
a-token-lets-one = Met een token kan één persoon of apparaat je nodes of de pool gebruiken.
make-one-for-yourself = Maak er een voor jezelf, of plak een lijst met namen om er een voor elke leerling te maken.
no-tokens-yet = Nog geen tokens
may-use = Mag gebruiken
search-by-label-group = Zoeken op label, groep of id
who-or-what-it = Voor wie of wat het is, zoals ‘Mijn telefoon’.
create-a-token = Een token maken
you-get-a-link = Je krijgt een link en een QR-code die een apparaat instellen.
such-as-juniors-spring = Bijvoorbeeld ‘Jeugd, voorjaar’. Een bestaande groep wordt aangevuld.
names = Namen
one-a-line-up = Eén per regel, tot 200. Kolommen uit een spreadsheet zijn prima.
each-name-gets-its = Elke naam krijgt een eigen token, klaar om af te drukken of te exporteren.
create-tokens-for-a = Tokens voor een klas maken
create-tokens = Tokens maken
on-a-ladder-this = Op een ranglijst zien de leden van deze groep elkaars ratings uit partijen met rating.
on-a-ladder-the = Op een ranglijst zien de houders van al je tokens elkaars ratings uit partijen met rating.
take-the-ladder-down = Ranglijst weghalen
keep-a-ladder = Een ranglijst bijhouden
ladder = Ranglijst
groups = Groepen
all = Alle
then-the-pool = dan de pool
nothing = Niets
