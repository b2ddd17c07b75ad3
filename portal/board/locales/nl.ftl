### Vertaald door een taalmodel. Verbeteringen zijn welkom.

## analyse

earlier-analyses = Eerdere analyses
what-you-analyse-is = Wat je analyseert, blijft hier bewaard zodra een andere partij de plaats inneemt.
the-analysis-of-title = de analyse van { $title }
untitled = Naamloos
with-your-moves = met jouw zetten
lines = Varianten
depth = Diepte
time = Tijd
threads = Threads
hash = Hash
verify-on-a-second = Controleren op een tweede computer (kost het dubbele)
the-position-after-san = De stelling na { $san }
engine-in-this-pane = Engine in dit venster
how-often-people-play = hoe vaak mensen dit spelen
remove-name = { $name } verwijderen
stockfish-has-taken-over = Stockfish heeft het in deze browser overgenomen.
try-again = Opnieuw proberen
waiting-for-a-node = Wachten op een node: nummer { $queued } in de rij
loading-stockfish = Stockfish wordt geladen…
starting = Starten…
depth-depth = Diepte { $depth }
speed-nodes-s = { $speed } knopen/s
new = Nieuw
import = Import
set-up = Opzetten
export = Export
make-a-move-or = Doe een zet, of plak of sleep ergens een FEN of PGN.
undo = Ongedaan maken
redo = Opnieuw
make-main-line = Hoofdvariant maken
delete-from-this-move = Vanaf deze zet wissen
this-analysis-is-damaged = Deze analyse is beschadigd en kan niet worden geopend.
a-game-may-have = Een partij mag hoogstens { $limit } halve zetten hebben.
engine = Engine
explorer = Verkenner
deepen-this-position = Deze stelling uitdiepen
add-an-engine = Engine toevoegen
search-settings = Zoekinstellingen

## app

views = Weergaven
portal = Portaal
sign-in = Aanmelden
help = Help
settings = Instellingen

## bring

it-may-hold-limit = Het mag { $limit } tekens PGN bevatten.
the-address-cannot-be = Het adres kan niet worden geopend. { $error }
right-needs-the-king = { $right } vereist de koning op rij { $rank }, met een toren richting { $square }.
right-needs-the-king-on = { $right } vereist de koning op e{ $rank } en een toren op { $square }.
set-up-a-position = Stelling opzetten
standard-start = Standaard
clear = Leegmaken
from-a-photo = Van een foto
chess960-number-0-959 = Chess960-nummer, 0–959
random = Willekeurig
the-starts-of-chess960 = De beginstellingen van Chess960 hebben de nummers 0 tot 959.
to-move = Aan zet
chess960-castling = Chess960-rokade
this-fen-has-a = Deze FEN heeft een rokaderecht waarvan de koning of toren niet op zijn plaats staat. Het vervalt.
use-this-position = Deze stelling gebruiken
move-men = Stukken verplaatsen
remove-men = Stukken verwijderen
side-and-piece = { $piece } ({ $side })
detect = Herkennen
western-1252 = Westers (1252)
central-european-1250 = Midden-Europees (1250)
cyrillic-1251 = Cyrillisch (1251)
cyrillic-koi8-r = Cyrillisch (KOI8-R)
greek-1253 = Grieks (1253)
turkish-1254 = Turks (1254)
baltic-1257 = Baltisch (1257)
chinese-gb18030 = Chinees (GB18030)
japanese-shift-jis = Japans (Shift JIS)
bring-it-again-with = Laad het opnieuw met de notatie { $names }.
read-as-guessed-if = Gelezen als { $guessed }. Zien namen er verkeerd uit, laad het dan opnieuw met een andere codering.
there-is-no-fen = Deze tekst bevat geen FEN of partij.
siteuser-has-no-games = { $siteUser } heeft geen schaakpartijen op { $site }.
games-left-out-as = Als andere varianten weggelaten partijen: { $skipped }.
site-does-not-have = { $site } heeft de partijen van { $missingMonths } niet.
bring-a-game = Partij laden
choose-another-of-the = Een andere van de { $count } partijen kiezen
fen-or-pgn = FEN of PGN
notation = Notatie
encoding = Codering
load = Laden
open-a-file = Bestand openen
recent-games = Recente partijen
site = Site
user-name = Gebruikersnaam
fetch = Ophalen
game-drafts-cannot-be = Partij { $drafts } is niet leesbaar. { $error }
choose-one-of-count = Kies een van { $count } partijen
search-players-and-events = Spelers en toernooien zoeken
no-game-has-all = Geen partij bevat al deze woorden. Probeer er minder, zoals één achternaam.
count-moves =
    { $count ->
        [one] { $count } zet
       *[other] { $count } zetten
    }
search-to-reach-the = Zoek om de overige { $matches } te vinden.
choose-a-photo-first = Kies eerst een foto.
your-anthropic-api-key = Je Anthropic-API-sleutel
choose-a-photo = Foto kiezen
reading = Lezen…
read-the-position = Stelling lezen
this-button-and-nothing = Alleen deze knop stuurt de foto naar Anthropic, dat je sleutel ervoor belast. De sleutel blijft op dit apparaat en komt niet in exports.
this-is-a-proposal = Dit is een voorstel. Controleer elk veld en stel in wie aan zet is.
a-user-name-has = Een gebruikersnaam heeft 2 tot 30 letters, cijfers, _ of -.
site-has-no-player = { $site } kent geen speler met de naam { $user }.
a-studys-address-looks = Het adres van een studie ziet eruit als https://lichess.org/study/abcd1234.
lichess-has-no-such = Lichess heeft die openbare studie niet.
site-cannot-be-reached = { $site } is niet bereikbaar.
site-asks-for-a = { $site } vraagt om een pauze. Probeer het over een minuut opnieuw.
site-answered-with-status = { $site } antwoordde met status { $status }.
chess-com-sent-something = chess.com stuurde iets anders dan een lijst met partijen.
this-is-not-an = Dit is geen API-sleutel.
anthropic-does-not-accept = Anthropic accepteert deze sleutel niet.
anthropic-refuses-cause = Anthropic weigert: { $cause }
the-model-found-no = Het model vond geen schaakbord op deze foto.
a-photo-may-have = Een foto mag { $count } MB groot zijn.
this-browser-cannot-read = Deze browser kan het bestand niet als afbeelding lezen.

## chess

side-wins-how = { $side } wint { $how }
draw-how = Remise { $how }
by-checkmate = door schaakmat
by-stalemate = door pat
by-insufficient-material = door onvoldoende materiaal
by-the-fifty-move = door de vijftigzettenregel
by-repetition = door zetherhaling
after-count-moves = na { $count } zetten
on-time-with-no = op tijd, zonder dat mat mogelijk is
on-time = op tijd
king = koning
queen = dame
rook = toren
bishop = loper
knight = paard
pawn = pion
takes = slaat
promotes-to = promoveert tot
check = schaak
checkmate = schaakmat
castles-kingside = korte rokade
castles-queenside = lange rokade
slice-may-be-a = { $slice } kan een pionzet zijn of, in het Nederlands, een paardzet.
move-is-ambiguous = { $move } is dubbelzinnig.
move-is-not-a = { $move } is geen geldige zet.
move-is-a-null = { $move } is een nulzet, die alleen in een zijvariant mag staan.
move-is-not-a-move = { $move } is geen zet in de notatie { $name }.
white = Wit
black = Zwart
the-board-must-be = Het bord moet 8 rijen van 8 velden hebben, gescheiden door /.
the-side-to-move = De kleur aan zet moet w of b zijn.
castling-rights-must-be = Rokaderechten moeten -, KQkq of lijnen zijn.
the-en-passant-field = Het en-passantveld moet - of een veld zijn.
the-halfmove-clock-must = De teller van halve zetten moet een getal zijn.
the-move-number-must = Het zetnummer moet een getal zijn.
a-fen-has-at = Een FEN heeft hoogstens { $limit } tekens.
a-fen-has-at-most = Een FEN heeft hoogstens zes velden.
no-move-could-have = Geen zet had dit schaak kunnen geven.
this-fen-describes-a = Deze FEN beschrijft een variant, geen schaak.
color-has-more-than = { $color } heeft meer dan één koning.
color-has-no-king = { $color } heeft geen koning.
color-has-more-men = { $color } heeft meer stukken dan promotie kan opleveren.
a-pawn-cannot-stand = Een pion kan niet op { $pawn } staan.
side-is-in-check = { $side } staat schaak, maar { $other } is aan zet.

## device

this-export-is-damaged = Deze export is beschadigd bij { $field }.
this-is-not-a = Dit bestand is niet door het bord geëxporteerd.
install-as-an-app = Als app installeren
what-copied = { $what } gekopieerd.
what-to-copy = { $what } om te kopiëren:
the-browsers-storage-is = De opslag van de browser is vol of uitgeschakeld, dus dit blijft niet bewaard.
some-of-your-saved = Een deel van je bewaarde voortgang was beschadigd en is opzijgezet.

## dialogs

copy-fen = FEN kopiëren
copy-pgn = PGN kopiëren
download-pgn = PGN downloaden
previous-and-next-move = Vorige en volgende zet
switch-between-variations = Tussen varianten wisselen
home-end-keys = Home End
first-and-last-move = Eerste en laatste zet
space-key = Spatie
play-the-engines-move = De zet van de engine spelen
type-a-move-such = Een zet typen, zoals Pf3 of g1f3; Esc verlaat het veld
flip-the-board = Het bord omdraaien
engine-on-or-off = Engine aan of uit
delete-key = Delete
undo-keys = Ctrl+Z Ctrl+Y
undo-and-redo = Ongedaan maken en opnieuw doen
paste-key = Ctrl+V
paste-a-fen-or = Een FEN of PGN plakken
in-a-puzzle-or = In een puzzel of oefening: hint en oplossing
after-it-the-next = Daarna: de volgende, en analyseren
search-the-openings = Openingen doorzoeken
this-help = Deze hulp
drag-a-piece-or = Sleep een stuk, of tik erop en dan op zijn veld. Rokeer door de koning op zijn toren te zetten. Wijs een variant van de engine aan voor een voorbeeld en klik om die te spelen. Met de rechterknop teken je een pijl.
nodes-and-tokens-are = Nodes en tokens beheer je in { $portal }.
the-portal = het portaal
the-board-is-free = Het bord is vrije software onder de GPL, gebouwd op chessground, chessops, three.js en Stockfish. De klassieke stukken zijn van Colin M. L. Burnett.
the-german-french-and = De Duitse, Franse en Nederlandse teksten zijn door een taalmodel gemaakt. Verbeteringen zijn welkom.
colour-theme = Thema
system = Systeem
light = Licht
dark = Donker
board = Bord
brown = Bruin
green = Groen
blue = Blauw
grey = Grijs
pieces = Stukken
classic = Klassiek
geometric = Geometrisch
coordinates = Coördinaten
sound = Geluid
engine-arrows = Pijlen van de engine
board-3d = 3D-bord
this-browser-cannot-show = Deze browser kan het 3D-bord niet tonen, dus het blijft plat.
token = Token
this-device = Dit apparaat
this-device-has-a = Dit apparaat heeft een token. Wie de link krijgt, kan het ook gebruiken.
link = Link
copy-link-for-another = Link voor een ander apparaat kopiëren
forget-token = Token vergeten
token-or-setup-link = Token of instellink
save = Opslaan
signin-to-make-one = { $signIn } om er een te maken, of vraag het de beheerder van deze hub.
imported = Geïmporteerd.
settings-reviews-training-analyses = Instellingen, beoordelingen, training, analyses en partijen blijven in deze browser. Een export bevat ze allemaal, maar niet het token.
export-to-a-file = Naar een bestand exporteren
import-from-a-file = Uit een bestand importeren

## donate

connecting = Verbinden…
the-engine-could-not = De engine kon in deze browser niet worden geladen of uitgevoerd.
the-hub-cannot-be = De hub is niet bereikbaar. Nieuwe poging…
another-tab-of-yours = Een ander tabblad van jou heeft het overgenomen, of deze node is ingetrokken.
searches = Zoekopdrachten
positions-searched = Doorzochte stellingen
cores = Kernen
stopped = Gestopt.
stop = Stoppen
start-again = Opnieuw starten
this-tab-runs-stockfish = In dit tabblad draait Stockfish 19.
this-tab-runs-outposts = In dit tabblad draait de eigen engine van Outpost. De meeste zoekopdrachten vragen om Stockfish.

## engines

stockfish-lite-browser = Stockfish lite (browser)
stockfish-19-browser = Stockfish 19 (browser)
remove-the-full-stockfish = Volledige Stockfish verwijderen
get-the-full-stockfish = Volledige Stockfish 19 ophalen…
it-is-a-download = Het is een download van { $megabytes } MB, die deze browser bewaart. Het heeft 500 MB geheugen nodig voor elke kern waarop het draait.
download = Downloaden
cancel = Annuleren
a-browser-keeps-so = Een browser bewaart zo’n groot bestand alleen van een hub met https.
this-hub-does-not = Deze hub heeft de volledige Stockfish niet.
too-many-requests-wait = Te veel verzoeken. Wacht even.
the-hub-cannot-be-reached = De hub is niet bereikbaar.
the-download-broke-off = De download brak af, of de browser heeft er geen ruimte voor.
the-hub-has-withdrawn = De hub heeft deze varianten ingetrokken: hij gelooft de node die ze gaf niet meer.

## friend

is-away = is afwezig
your-move = Jij bent aan zet
turn-to-move = { $turn } aan zet
waiting-for-both-players = Wachten op beide spelers
waiting-for-your-friend = Wachten op je tegenstander
the-hub-is-not = De hub antwoordt niet.
the-connection-is-lost = De verbinding is verbroken. Opnieuw verbinden…
your-move-is-not = Je zet is niet bevestigd en wordt opnieuw verstuurd.
you-have-offered-a = Je hebt een revanche aangeboden.
your-friend-offers-a = Je tegenstander biedt een revanche aan.
let-spectators-see-an = Toeschouwers mogen een evaluatie zien
count-watching =
    { $count ->
        [one] { $count } toeschouwer
       *[other] { $count } toeschouwers
    }
watching-you-included =
    { $count ->
        [one] { $count } toeschouwer
       *[other] { $count } toeschouwers
    }, jij inbegrepen
its-link-has-expired = De link is verlopen, dus voor een revanche is een nieuwe partij nodig.
withdraw-the-offer = Aanbod intrekken
accept-the-rematch = Revanche aannemen
rematch = Revanche
decline = Afslaan
new-game = Nieuwe partij
the-first-to-join = Wie als eerste via deze link meedoet, speelt; anderen kijken toe
copy = Kopiëren
you-have-offered-a-draw = Je hebt remise aangeboden.
your-friend-offers-a-draw = Je tegenstander biedt remise aan.
the-offer-stands-until = Het aanbod geldt tot de volgende zet.
your-friend-has-left = Je tegenstander is vertrokken.
if-they-stay-away = Blijft die weg, dan kun je de partij beëindigen.
claim-the-win = Winst opeisen
end-the-game = Partij beëindigen
offer-a-draw = Remise aanbieden
accept-the-draw = Remise aannemen
resign = Opgeven
abort = Afbreken
by-the-rules = volgens de regels
by-resignation = door opgave
aborted = afgebroken
as-the-opponent-left = doordat de tegenstander vertrok
by-agreement = in overleg
game-aborted = Partij afgebroken
game-abandoned = Partij verlaten
your-friend-declined-the = Je tegenstander heeft het remiseaanbod afgeslagen.
your-friend-withdrew-the = Je tegenstander heeft het remiseaanbod ingetrokken.
your-move-ended-the = Door jouw zet is het remiseaanbod vervallen.
your-friends-move-ended = Door de zet van je tegenstander is het remiseaanbod vervallen.
your-friend-declined-the-rematch = Je tegenstander heeft de revanche afgeslagen.
your-friend-withdrew-the-rematch = Je tegenstander heeft het revancheaanbod ingetrokken.
rated-games = Partijen met rating
rated-games-need-a = Voor partijen met rating heb je een eigen spelerstoken nodig.
clock = Speeltempo
opponent = Tegenstander
anyone = Iedereen
challenge-them = Uitdagen
seek-a-game = Partij zoeken
waiting-for-an-opponent = Wachten op een tegenstander…
withdraw = Intrekken
go-to-your-game = Naar je partij
accept-the-challenge-of = Uitdaging van { $name } aannemen
play-name = Tegen { $name } spelen
ladder-of-group = Ranglijst: { $group }
ladder = Ranglijst
player = Speler
rating = Rating
games = Partijen
a-rating-with-a = Een rating met een vraagteken berust op weinig partijen.
your-last-games = Je laatste partijen
result = Uitslag
their-reviews-in-your = Hun beoordelingen in je bibliotheek
ended-while-you-were = Geëindigd toen je weg was
this-game-is-over = Deze partij is voorbij of de link klopt niet.
the-engines-rest-while = De engines rusten terwijl je tegen iemand speelt.
the-hub-cannot-be-reached-so = De hub is niet bereikbaar, dus er is geen partij gemaakt.
anonymous = Anoniem
invite = Uitnodigen
rated-games-tab = Met rating
live = Live
play-a-friend = Tegen een vriend spelen
a-friend = Een vriend
host-invites-you = { $host } nodigt je uit
you-play-side = Je speelt met { $lowerCase }. Speeltempo: { $clock }.
no-clock = zonder klok
join-the-game = Meedoen
your-name = Je naam
you-have-a-game = Je hebt { $game }.
a-game-to-return = een lopende partij
you-get-a-link = Je krijgt een link om te versturen. Geen van beiden heeft een account nodig.
your-side = Jouw kleur
create-a-game = Partij maken

## hub

community-pool = Gemeenschappelijke pool
cancelled = Geannuleerd.
the-connection-to-the = De verbinding met de hub is verbroken.
stockfish-in-this-browser = Stockfish in deze browser kan invallen.
stockfish-is-being-loaded = Stockfish wordt geladen om in deze browser te draaien.
stockfish-runs-in-this = Stockfish draait intussen in deze browser.
there-is-no-engine = Er is intussen geen engine, omdat die van de browser niet is geladen.
this-hubs-engines-need = Voor de engines van deze hub is een token nodig.
this-hub-does-not-know = Deze hub kent je token niet.
your-token-has-expired = Je token is verlopen.
your-token-or-its = Je token of de node ervan is ingetrokken.
your-node-is-offline = Je node is offline.
no-node-is-serving = Geen node bedient de pool.
todays-search-time-is = De rekentijd van vandaag is op.
it-returns-at-time = Om { $time } is er nieuwe.
enter-a-token = een token invoeren
sign-in-or-enter = { $signIn } of { $enter }.
run-by-operator = , beheerd door { $operator }
minutes-min-left-today = · vandaag nog { $minutes } min
a-strangers-machine-may = · De computer van een onbekende kan je stellingen zien, maar niet wie je bent.
trusted = vertrouwd
agreed = bevestigd
unchecked = ongecontroleerd
a-machine-that-the = Een computer die de hub vertrouwt, of je eigen, heeft dit berekend of herhaald.
two-volunteers-machines-gave = De computers van twee vrijwilligers gaven hetzelfde antwoord.
one-volunteers-machine-gave = Dit komt van de computer van één vrijwilliger, en geen andere heeft het herhaald.
a-token-has-at = Een token heeft hoogstens { $limit } tekens.

## language

percentage = { $value }%
language = Taal

## library

you-play-as-names = Je speelt als { $names }.
your-games-are-found = Je partijen worden gevonden aan de hand van je namen.
change-your-names = Je namen wijzigen
give-your-names = Je namen opgeven
your-names = Je namen
as-games-spell-them = Zoals ze in partijen staan. Hoofdletters, accenten en woordvolgorde maken niet uit.
one-name-on-each = Eén naam per regel
a-proxy-in-front = Een proxy voor de hub weigert een bestand van deze grootte.
this-link-leads-to = Deze link leidt naar een taak. Alleen de link van een partij kan worden ingesloten.
a-shared-game = Een gedeelde partij
loading-the-game = Partij wordt geladen…
open-in-outpost = Openen in Outpost
better-better = Beter: { $better }
no-review = geen beoordeling
link-to-game = Link naar { $game }
this-game-was-shared = Deze partij is met je gedeeld. Alleen de eigenaar kan er een link voor maken.
whoever-has-its-link = Wie de link heeft, kan zonder token deze partij openen, en geen andere.
withdraw-the-link = Link intrekken
link-to-this-game = Link naar deze partij
board-for-your-own = Bord voor je eigen site
make-a-link = Link maken
any = Alle
white-won = Wit won
black-won = Zwart won
drawn = Remise
unfinished = Onvoltooid
count-games =
    { $count ->
        [one] { $count } partij
       *[other] { $count } partijen
    }
games-latest-first = { $games }, nieuwste eerst
no-games-are-found = Geen partijen gevonden.
later = Nieuwer
page-page-of-pages = Pagina { $page } van { $pages }
earlier = Ouder
event = Toernooi
opening = Opening
from-date = Van
to-date = Tot
search = Zoeken
my-games = Mijn partijen
json-lines = JSON-regels
count-nodes =
    { $count ->
        [one] { $count } knoop
       *[other] { $count } knopen
    }
nodes-a-position = { $nodes } per stelling
to-depth = diepte { $depth }
costms-of-search-time = { $costMs } rekentijd
deleted-name-with-its = { $name } is verwijderd, met de partijen en links.
pause = Pauzeren
resume = Hervatten
delete = Verwijderen
jobs = Taken
your-jobs-and-those = Je taken, en die je groep deelt, komen hier te staan.
export-my-library = Mijn bibliotheek exporteren
job-left-out = { $job } weggelaten
shared-with-your-group = gedeeld met je groep
shared-with-you = met jou gedeeld
has-a-link = heeft een link
this-address-is-damaged = Dit adres is beschadigd. Vraag het opnieuw.
review-the-games = Partijen beoordelen
check-a-repertoire-for = Een repertoire voor wit controleren
check-a-repertoire-for-black = Een repertoire voor zwart controleren
check-every-move-of = Elke zet van elke variant controleren
a-file-may-have = Een bestand mag { $limit } MiB groot zijn. Comprimeer of splits het.
review-games-or-check = Partijen beoordelen of een repertoire controleren
user-has-no-games = { $user } heeft geen schaakpartijen op { $site }.
user-on-site = { $user } op { $site }
drop-a-pgn-file = Sleep hier een PGN-bestand heen, al dan niet gecomprimeerd. De hub werkt door als je deze pagina sluit.
choose-a-file = Bestand kiezen
latest = Nieuwste
fetching = Ophalen…
lichess-study = Lichess-studie
address-of-a-public = Adres van een openbare Lichess-studie
get-study = Studie ophalen
name = Naam
task = Opdracht
opponents = Tegenstanders
rated-about-rating = Rating rond { $rating }
effort = Inspanning
none-only-keep-the = Geen: partijen alleen bewaren
notation-and-encoding = Notatie en codering
the-hub-is-reading = De hub leest het bestand…
sending = Versturen…
start = Starten
choose-other-games = Andere partijen kiezen
no-game-in-this = Geen partij in dit bestand is leesbaar.
games-keeping-them-costs = { $games }. Bewaren kost geen rekentijd.
work-cost-about-time = { $work }: ongeveer { $time } rekentijd, bij een miljoen knopen per seconde.
games-with-positions = { $games } met { $positions }
count-positions =
    { $count ->
        [one] { $count } stelling
       *[other] { $count } stellingen
    }
no-node-serves-you = Geen node bedient je nu, dus de taak wacht op een.
with-slots-searches-at = Met { $slots } zoekopdrachten tegelijk duurt dat ongeveer { $slots2 }.
you-have-left-left = Je hebt vandaag nog { $left }.
you-have-none-left = Je hebt vandaag niets meer over.
the-rest-is-done = De rest gebeurt op vrije nodes, of als je weer tijd hebt.
the-hub = de hub
count-lines =
    { $count ->
        [one] { $count } variant
       *[other] { $count } varianten
    }
count-days =
    { $count ->
        [one] { $count } dag
       *[other] { $count } dagen
    }
loading = Laden…
copy-label = Kopiëren: { $label }
noun-left-out = { $noun } weggelaten
number-only = Nr. { $number }:
number-and-line = Nr. { $number }, regel { $line }:
and-rejected-more = En nog { $rejected }.
queued = In de rij
running = Bezig
paused = Gepauzeerd
done = Klaar
failed = Mislukt
job-cancelled = Geannuleerd
done-of-total = { $done } van { $total }
about-secondsleft-left = nog ongeveer { $secondsLeft }
progress-of-name = Voortgang van { $name }
count-times-in-games = { $count } keer in { $games }
played-in-times-games = Gespeeld in { $times } partijen
better-was-move = Beter was { $move }.
a-figure-that-rests = Een cijfer dat op minder dan vijf partijen berust, zegt weinig en is gemarkeerd met ‘te weinig’.
won-drawn-lost = Winst–remise–verlies
score = Score
accuracy = Precisie
inaccuracies = Onnauwkeurigheden
mistakes = Fouten
blunders = Blunders
moves-100 = / 100 zetten
too-few = te weinig
show-all-count = Alle { $count } tonen
as-white = Met wit:
as-black = Met zwart:
you = Jij
show = Tonen
in-job = In { $job }
your-report = Je rapport
no-game-in-the = Geen partij in de bibliotheek heeft een van je namen.
over-time = In de tijd
period = Periode
mistakes-that-recur = Terugkerende fouten
the-same-move-in = Dezelfde zet in dezelfde stelling
worth-training = Het oefenen waard
strengths-and-weaknesses = Sterke en zwakke punten
colour = Kleur
phase = Fase
no-reviewed-game-has = Geen beoordeelde partij heeft kloktijden.
blunders-100-moves = Blunders / 100 zetten
these-are-too-few = Dit zijn te weinig partijen voor een oordeel: een cijfer vraagt er vijf.
accuracy-leaves-out-games = De precisie laat { $games } zonder beoordeling weg.
count-older-games =
    { $count ->
        [one] { $count } oudere partij
       *[other] { $count } oudere partijen
    }
the-report-leaves-out = Het rapport laat { $items } weg.
by-points = Op punten
by-name = Op naam
by-accuracy = Op precisie
players = Spelers
no-game-names-a = Geen partij noemt een speler.
order = Volgorde
print = Afdrukken
save-as-csv = Opslaan als CSV
the-games-behind-this = De partijen achter dit cijfer
these-are-the-latest = Dit zijn de nieuwste { $count } van { $total }.
no-position-makes-a = Geen stelling levert een puzzel op: in elke zijn meerdere zetten ongeveer even goed.
in-the-others-several = In de andere zijn meerdere zetten ongeveer even goed.
puzzles-from-positions = { $puzzles } uit { $positions }.
count-puzzles =
    { $count ->
        [one] { $count } puzzel
       *[other] { $count } puzzels
    }
checking-done-of-count = { $done } van { $count } controleren…
train-these-positions = Deze stellingen oefenen
score-and-accuracy-over = Score en precisie in de tijd
line-accuracy-bars-score = Lijn: precisie. Balken: score. Hol: te weinig partijen.
share = Delen
link-to-this-report = Link naar dit rapport
link-to-this-job = Link naar deze taak
whoever-has-its-link-can = Wie de link heeft, kan zonder token alle partijen en rapporten van deze taak lezen.
whoever-has-its-link-can-read = Wie de link heeft, kan zonder token alle resultaten van deze taak lezen.
the-group-group-can = De groep { $group } kan deze taak lezen.
the-group-group-cannot = De groep { $group } kan deze taak niet lezen.
stop-sharing = Niet meer delen
share-with-the-group = Met de groep delen
report = Rapport
a-job-takes-one = Een taak neemt één bestand, dus alleen { $name } wordt gebruikt. Stop er meerdere in een zip-archief.
library = Bibliotheek
the-hub-reviews-whole = De hub beoordeelt hele bestanden met partijen terwijl je weg bent, en bewaart ze voor je token.

## live

give-the-address-of = Geef het adres van een ronde van een Lichess-uitzending, of van een PGN-bestand.
there-is-no-game = Op dit adres staat nog geen partij.
the-site = De site
the-address-cannot-be-reached = Het adres is niet bereikbaar, of de server laat andere sites niet meelezen (CORS).
follow-a-tournament = Een toernooi volgen
lichess-broadcast-or-pgn = Lichess-uitzending of PGN-adres
follow = Volgen
this-browser-fetches-the = Deze browser haalt de partijen om de paar seconden op. De hub ziet het adres nooit.
rated-games-in-your = Partijen met rating in je club
nobody-is-playing-now = Er speelt nu niemand.
in-progress = Bezig
all-boards = Alle borden
only-the-first-count = Alleen de eerste { $count } partijen worden getoond.
games-that-cannot-be = Onleesbare partijen: { $count }.

## openings

flank-openings-dutch-and = Flankopeningen, Hollands en Benoni
semi-open-games = 1.e4 zonder 1...e5 of 1...e6
e4-e5-and-the = 1.e4 e5 en het Frans
d4-d5-and-the = 1.d4 d5 en het Grünfeld
indian-defences = Indische verdedigingen
main-openings = Belangrijkste openingen
count-openings =
    { $count ->
        [one] { $count } opening
       *[other] { $count } openingen
    }
all-openings = Alle { $openings }
no-opening-has-that = Geen opening heeft die naam of code. Probeer minder woorden, zoals najdorf of B90. De namen zijn Engels.
show-more = Meer tonen
this-hub-has-only = Deze hub heeft alleen de belangrijkste openingen. De beheerder kan de volledige lijst van Lichess toevoegen met { $command }.
the-book-has-no = Het boek heeft hier geen degelijke zet voor { $side }.
there-is-room-for = Er is ruimte voor { $lines }. Verwijder een opening.
next-line = Volgende variant
finish = Afronden
this-line-comes-back = Deze variant komt { $when } terug.
in-a-moment = zo meteen
another-move-passes-if = Een andere zet telt als die binnen 0,3 pion van de beste van Stockfish ligt.
lines-to-come = Nog te spelen varianten
your-drills = Je oefeningen
choose-an-opening-and = Kies een opening en een kleur. De hoofdvarianten worden één keer getoond, daarna speel je ze uit het hoofd. Elke keer dat je er een goed hebt, duurt het langer voor die terugkomt.
count-due-lines =
    { $count ->
        [one] { $count } variant
       *[other] { $count } varianten
    }
drill-items = { $items } oefenen
all-done-the-next = Alles gedaan. De volgende is { $today } aan de beurt.
as-side-lines-due = Met { $side } · { $lines } · aan de beurt: { $today }
remove = Verwijderen
choose-an-opening = Opening kiezen
search-by-name-or = Zoeken op naam of ECO-code
continuations = Voortzettingen
transposes = zetverwisseling
the-book-ends-here = Hier eindigt het boek. Ga terug of analyseer de stelling.
no-named-opening = Geen opening met een naam
drill-as-color = Oefenen met { $color }
analyse = Analyseren
stockfish-is-checking-the = Stockfish controleert de varianten…
puzzles-from-this-opening = { $puzzles } uit deze opening
starting-position = Beginstelling
removed-lines-of-name = { $lines } van { $name } verwijderd.
this-openings-san-loses = { $san } in deze opening verliest volgens Stockfish een pion of meer.
error-the-lines-end = { $error } De varianten eindigen waar de ingebouwde eindigen.
a-new-line-follow = Een nieuwe variant: volg de pijlen.
play-the-line-from = Speel de variant uit het hoofd.
san-passes = { $san } telt ook
it-is-from-another = Hij komt uit een andere variant van jou.
it-is-a-main = Dat is ook een hoofdvariant.
it-is-checkmate = Het is schaakmat.
it-is-the-engines = Het is de keuze van de engine.
the-engine-gave-no = De engine gaf geen evaluatie.
it-is-only-pawns = Hij ligt maar { $pawns } pion achter op de beste.
it-is-as-good = Hij is even goed als de beste.
it-is-pawns-pawns = Hij ligt { $pawns } pion achter op de beste.
it-allows-a-mate = Hij laat mat toe, of mist er een.
san-is-not-good = { $san } is niet goed genoeg
explore = Verkennen
drills = Oefeningen

## pgn

a-comment-that-opens = Een commentaar dat hier begint, wordt nooit gesloten.
this-is-html-replace = Dit is HTML: vervang elke <br> door een regeleinde.
a-game-may-have-at = Een partij mag hoogstens { $limit } zetten en notities hebben.
line-line-error = Regel { $line }: { $error }
line-line-a-side = Regel { $line }: een zijvariant die hier begint, wordt nooit gesloten.
this-game-is-slice = Deze partij is { $slice }; het bord speelt schaak en Chess960.
in-the-fen-tag = In de FEN-tag: { $error }
side-lines-may-nest = Zijvarianten mogen hoogstens { $limit } diep genest zijn.
a-side-line-comes = Er staat een zijvariant voor de eerste zet.
move-written-stands-where = Zet { $written } staat waar zet { $expected } hoort.
this-is-not-text = Dit is geen tekst: pak eerst het archief uit of exporteer PGN.
line-line-is-longer = Regel { $line } is langer dan 1 MB.
this-game-has-no = Deze partij heeft geen tags en begint niet bij zet 1.
the-board-reads-at = Het bord leest hoogstens { $limit } MB tegelijk.
this-is-a-zip = Dit zip-archief bevat geen .pgn-bestand.
this-file-is-packed = Dit bestand is ingepakt met bzip2, xz, 7-Zip of RAR: pak het eerst uit.

## play

evaluation-score-label = Evaluatie: { $score }
review-it = Beoordelen
this-game-is-open = Deze partij is open in een ander tabblad, dus dit kijkt alleen toe.
play-here = Hier spelen
beginner = Beginner
novice = Leerling
casual = Huisschaker
club-player = Clubspeler
strong-club-player = Sterke clubspeler
expert = Expert
master = Meester
full-strength = Volle sterkte
no-clock-label = Zonder klok
the-game-of-title = de partij { $title }
this-game-is-damaged = Deze partij is beschadigd en kan niet worden geopend.
your-games = Je partijen
engine-at-level = Outpost, { $lowerCase }
outposts-engine = De engine van Outpost
two-players-on-this = Twee spelers op dit apparaat
maia-who-plays-like = Maia, die als een mens speelt
the-position-on-the = De stelling op het analysebord
level = Niveau
start-position = Beginstelling
vary-the-opening = Opening afwisselen
start-game = Partij beginnen
the-hub-cannot-run = De hub kan { $name } nu niet draaien.
the-engine-gave-no-move = De engine gaf geen zet.
tomove-to-move = { $toMove } aan zet
thinking = Denkt na…
take-back = Terugnemen
engine-plays-in-this = In plaats daarvan speelt { $engine } in deze browser.

## prepare

it-has-no-sound = Het heeft geen degelijke variant vanaf de beginstelling om te oefenen.
there-is-room-for-lines = Er is ruimte voor { $lines }.
chapters-that-begin-from = Hoofdstukken die vanuit een opgezette stelling beginnen, worden weggelaten.
not-in-the-tables = Niet in de tabellen
draw = Remise
draw-by-the-fifty = Remise door de vijftigzettenregel
side-may-win = { $side } wint misschien
side-wins = { $side } wint
wins-mate-in-moves = { $wins }: mat in { $moves }
wins-by-checkmate = { $wins } door schaakmat
wins-a-capture-pawn = { $wins }: slagzet, pionzet of mat in { $moves }
tablebase = Eindspeldatabase
looking-up = Opzoeken…
stop-practising = Stoppen met oefenen
play-it-out = Uitspelen
you-gave-up-the = Je hebt de winst weggegeven. Ga terug en probeer het opnieuw.
you-gave-up-the-draw = Je hebt de remise weggegeven. Ga terug en probeer het opnieuw.
you-have-side-against = Je hebt { $side }, tegen perfect spel.
which-games = Welke partijen
players-colour = Kleur van de speler
either = Beide
since = Sinds
until = Tot
your-lichess-token = Je Lichess-token
to-see-its-games = Om ook die partijen te zien
source-no-game-goes = { $source }: geen partij gaat van hier verder.
white-draw-black = Wit, remise, zwart
evaluation-score = Evaluatie
inaccuracy = Onnauwkeurigheid
mistake = Fout
blunder = Blunder
strong = sterk
common-in-the-library = gangbaar in de bibliotheek
likely-at-this-rating = waarschijnlijk bij deze rating
ends-a-line = eindigt een variant
none = Geen.
none-so-far = Tot nu toe geen.
moves-that-lose-ground = Zetten die terrein verliezen: { $count }
drills-stop-before-these = Oefeningen stoppen voor deze zetten.
drill-this-repertoire = Dit repertoire oefenen
replies-with-no-answer = Tegenzetten zonder antwoord: { $count }
met-in-chance = komt voor in { $chance }
better-slice = Beter: { $slice }
lichess-does-not-take = Lichess accepteert dit token niet.
lichess-asks-for-a = Lichess vraagt om een pauze. Probeer het over een minuut opnieuw.
lichesss-explorer-cannot-be = De verkenner van Lichess is niet bereikbaar.
a-tree = Een boom
deepen-the-position-on = De stelling op het bord uitdiepen
size = Grootte
that-costs-about-time = Dat kost ongeveer { $time } rekentijd, bij een miljoen knopen per seconde. De boom kan later worden gestuurd en vergroot.
scores-worst-after = Scoort het slechtst na
goes-wrong-with = Gaat de fout in met
your-repertoire-has-no = Je repertoire heeft geen antwoord op
follows-your-repertoire-to = Volgt je repertoire tot
as-an-opponent = Als tegenstander
i-have-side = Ik heb { $side }
games-with-color-scoring = { $games } met { $color }, met een score van { $percent }.
your-repertoire = Je repertoire
more-of-name = Meer van { $name }
none-of-name = Niets van { $name }
more = Meer
none-of-it = Niets
at-the-root = Bij de wortel
back = Terug
this-line = deze variant
add-positions = { $positions } toevoegen
the-tree-has-not = De boom heeft deze stelling niet doorzocht.
moves-of-the-tree = Zetten van de boom

## puzzles

estimated-at-rating = Geschat op { $rating }
rated-rating = Rating { $rating }
the-game = De partij ↗
the-hub-cannot-be-reached-so-puzzles = De hub is niet bereikbaar, dus de puzzels komen uit de startset op dit apparaat.
was-solved = opgelost
was-not-solved = niet opgelost
the-last-seven-days = De laatste zeven dagen
archive = Archief
earlier-month = Vorige maand
later-month = Volgende maand
mate-in-2-on = Doordeweeks mat in 2, in het weekend mat in 3. Iedereen heeft op een datum dezelfde puzzel.
was-right = goed
hinted = met hint
wrong = fout
not-found = niet gevonden
daily-puzzle = Puzzel van de dag
this-links-date-is = De datum van deze link heeft niet de vorm { $today }. Kies hieronder een dag.
rated-and-the-rush = { $rated } en de sprint werken zonder de hub.
rated-puzzles = Puzzels met rating
streak-of = reeks { $current }
outpost-daily = Outpost van de dag
todays-puzzle = De puzzel van vandaag
more-puzzles = Meer puzzels
your-moves-s = Jouw zetten: { $s }
streak = Reeks
best-streak = Record
tries-left = Pogingen over
copy-result = Resultaat kopiëren
past-days-do-not = Eerdere dagen tellen niet voor de reeks.
removed-the-puzzle = Puzzel verwijderd.
you-played-played-find = Je speelde { $played }. Vind een betere zet.
your-move-forces-mate = Jouw zet forceert ook mat.
san-is-the-move = { $san } is de zet uit je partij
san-is-not-the = { $san } is niet de keuze van de engine
next-mistake = Volgende fout
not-proved-an-engine = Niet bewezen: een engine vindt één zet veel beter dan de andere.
this-comes-back-today = Dit komt { $today } terug.
due = Aan de beurt
your-mistakes = Je fouten
a-mistake-in-a = Een fout in een beoordeelde partij wordt een puzzel als één zet duidelijk de beste was. Elke keer dat je die zet vindt, duurt het langer voor de puzzel terugkomt.
puzzles = Puzzels
count-mistakes =
    { $count ->
        [one] { $count } fout
       *[other] { $count } fouten
    }
train-mistakes = { $mistakes } oefenen
review-a-game = Een partij beoordelen
title-you-made-no = { $title }: je hebt geen fouten gemaakt.
title-mistakes-but-no = { $title }: { $mistakes }, maar geen zet was duidelijk de beste.
puzzles-from-mistakes = { $title }: { $puzzles } uit { $mistakes }.
looking-through-title = { $title } wordt doorgenomen…
which-side-did-you = Met welke kleur speelde je?
leave-out-title = { $title } overslaan
example-mate = Mat in 2
helpmate = Helpmat
underpromotion = Minorpromotie
solve-a-problem = Een probleem oplossen
position-fen = Stelling (FEN)
stipulation = Opgave
solve = Oplossen
the-board-cannot-show = Het bord kan deze stelling niet tonen. { $start }
solving = Oplossen…
mate-in-3-against = Mat in 3 tegen elke verdediging
helpmate-both-sides-work = Helpmat: beide kanten werken samen om wie begint mat te zetten
selfmate-force-the-other = Zelfmat: dwing de andere kant om mat te geven
the-same-ending-in = Hetzelfde, eindigend in pat
examples = Voorbeelden
solvers-for-sudoku-mazes = Oplossers voor sudoku’s, doolhoven en andere puzzels
proved-there-is-no = Bewezen: er is geen oplossing
undecided-within-the-hubs = Onbeslist binnen de werklimiet van de hub
count-solutions =
    { $count ->
        [one] { $count } oplossing
       *[other] { $count } oplossingen
    }
solved-with-at-least = Opgelost, met minstens { $solutions }
proved-one-solution = Bewezen: één oplossing
proved-solutions = Bewezen: { $solutions }
and-solutions-more = en nog { $solutions }
positions-searched-label = { $positions } doorzocht.
on-your-own-machine = Op je eigen computer kan outpost-engine solve langer zoeken.
easier = Makkelijker
normal = Normaal
harder = Moeilijker
no-puzzle-here-fits = Geen puzzel hier past bij deze keuze.
take-any-puzzle = Een willekeurige puzzel nemen
next-puzzle = Volgende puzzel
copy-link = Link kopiëren
you-have-seen-this = Je hebt deze puzzel al gezien, dus hij telt niet voor je rating.
after-a-hint-solving = Na een hint levert oplossen geen punten op.
your-rating = Je rating
played = Gespeeld
latest-results = Laatste resultaten
try-it-again = Nog eens proberen
theme = Thema
difficulty = Moeilijkheid
this-hub-has-no = Deze hub heeft geen puzzels.
time-is-up = De tijd is om
three-strikes = Drie missers
no-puzzles-are-left = Er zijn geen puzzels meer
puzzle-rush = Puzzelsprint
solve-as-many-as = Los er zoveel mogelijk op. Ze worden steeds moeilijker, een foute zet is een misser, en drie missers beëindigen de sprint.
minutes-minutes = { $minutes } minuten
best-in-3-minutes = Record in 3 minuten
best-in-5-minutes = Record in 5 minuten
solved = Opgelost
count-strikes =
    { $count ->
        [one] { $count } misser
       *[other] { $count } missers
    }
your-best-is-tobeat = Je record is { $toBeat }.
your-first-score-sets = Je eerste score wordt het record.
end-the-rush = Sprint beëindigen
you-ended-the-rush = Je hebt de sprint beëindigd
try-a-puzzle-again = Een puzzel opnieuw proberen
puzzle-number-rated-rating = Puzzel { $number }, rating { $rating }, { $outcome }
missed = gemist
back-to-the-score = Terug naar de score
a-new-record = , een nieuw record
choose-a-puzzle-to = Kies een puzzel om die zonder klok opnieuw te proberen.
go-again = Nog een keer
attacking-f2-or-f7 = Aanval op f2 of f7
super-gm = Super-GM
theme-arabian-mate = Arabisch mat
theme-back-rank-mate = Mat achter de paaltjes
theme-smothered-mate = Stikmat
theme-discovered-attack = Aftrekaanval
theme-double-check = Dubbelschaak
theme-opening = Opening
theme-middlegame = Middenspel
theme-endgame = Eindspel
theme-pawn-endgame = Pionneneindspel
theme-rook-endgame = Toreneindspel
theme-queen-endgame = Dame-eindspel
theme-mate = Mat
theme-one-move = Eén zet
theme-short = Kort
theme-long = Lang
theme-very-long = Zeer lang
theme-promotion = Promotie
theme-quiet-move = Stille zet
theme-sacrifice = Offer
theme-fork = Vork
theme-pin = Penning
theme-skewer = Spies
theme-deflection = Weglokken
theme-attraction = Lokken
theme-hanging-piece = Hangend stuk
theme-advantage = Voordeel
theme-crushing = Verpletterend
theme-mate-in = Mat in { $moves }
x-ray-attack = Röntgenaanval
your-move-forces-the = Jouw zet forceert het mat ook.
mate-in-matein = Mat in { $mateIn }.
find-a-strong-move = Vind een sterke zet.
proved-only-one-first = Bewezen: maar één eerste zet geeft mat in { $mateIn }.
the-mate-is-proved = Het mat is bewezen en er leiden meerdere wegen heen. Elke telt.
not-proved-there-may = Niet bewezen: er kunnen andere wegen naar mat zijn. Elke telt.
not-proved-this-line = Niet bewezen: deze variant is de keuze van een engine, en een andere kan even goed zijn.
any-checkmate-counts = Elk mat telt.
san-is-not-this = { $san } is niet de zet van deze puzzel
san-does-not-mate = { $san } geeft niet op tijd mat
san-does-not-mate-label = { $san } geeft geen mat
the-solver-reached-its = De oplosser heeft zijn limiet bereikt.
san-defends = { $san } verdedigt.
it-is-stalemate = Het is pat.
daily = Dagelijks
rated = Rating
rush = Sprint
solver = Oplosser

## review

evaluation-graph = Evaluatiegrafiek
clock-graph = Klokgrafiek
limit-reviews-are-running = Er lopen { $limit } beoordelingen. Wacht op een ervan of annuleer die.
the-review-of-title = De beoordeling van { $title } is klaar.
the-review-of-title-failed = De beoordeling van { $title } is mislukt. { $error }
the-review-of-title-was = De beoordeling van { $title } is onderbroken en begint opnieuw.
the-hub-has-withdrawn-its = De hub heeft zijn beoordeling van { $title } ingetrokken: hij gelooft een node die eraan rekende niet meer.
first-and-second = { $first } en { $second }
quick = Snel
standard = Standaard
deep = Diep
reviews = Beoordelingen
kept-on-this-device = Bewaard op dit apparaat
a-review-gives-each = Een beoordeling geeft elke zet een oordeel, elke speler een precisie en elke fout de betere variant.
review-this-game-again = Deze partij opnieuw beoordelen
review-this-game = Deze partij beoordelen
running-done-of-total = Bezig: { $done } van { $total }
begun-in-another-tab = Begonnen in een ander tabblad
the-review-of-title-label = de beoordeling van { $title }
best = Beste
is-forced = is gedwongen
is-best = is de beste zet
is-excellent = is uitstekend
is-good = is goed
is-an-inaccuracy = is een onnauwkeurigheid
is-a-mistake = is een fout
is-a-blunder = is een blunder
key-moments = Sleutelmomenten
step-through-the-game = Loop de partij door of kies een punt in de grafiek.
took-time = duurde { $time }
better-line = Beter
part-play-move = { $part } speelt { $move }
at-rating = Rating
maias-rating = Rating van Maia
side-lines-are-not = Zijvarianten worden niet beoordeeld. { $library } kan elke variant van een bestand controleren.
the-library = De bibliotheek
reviewed-by-engine = Beoordeeld door { $engine }
annotated-pgn = PGN met commentaar
make-puzzles-of-your = Puzzels van je fouten maken
train = Oefenen
positions-reviewed = Beoordeelde stellingen
the-review-is-waiting = De beoordeling wacht. { $waiting }
takeover-stockfish-is-finishing = { $takeover } Stockfish maakt de beoordeling in deze browser af.

## route

view-analyse = Analyse
view-review = Beoordeling
view-play = Spelen
friend = Vrienden
openings = Openingen

## solvers

value-win = winst
value-draw = gelijkspel
value-loss = verlies
row-and-column = rij { $row }, kolom { $column }
there-is-no-solution = Er is geen oplossing.
this-is-the-only = Dit is de enige oplossing.
this-is-one-of = Dit is een van meerdere oplossingen.
no-other-digit-fits = Geen ander cijfer past daar.
it-fits-nowhere-else = Het past nergens anders in zijn rij.
it-fits-nowhere-else-in = Het past nergens anders in zijn kolom.
it-fits-nowhere-else-in-its = Het past nergens anders in zijn blok.
every-other-digit-there = Elk ander cijfer leidt daar tot een tegenspraak.
hint-digit-goes-in = Hint: { $digit } hoort in { $place }.
surely-safe-safe-surely = Zeker veilig (✓): { $safe }. Zeker een mijn (✱): { $mines }. De andere bedekte vakjes tonen hun kans op een mijn, in procenten.
the-game-is-over = Het spel is voorbij.
with-best-play-it = Bij het beste spel is het { $value } voor { $turn }.
a-move-marked-wins = Een zet met + wint, = speelt gelijk en − verliest.
the-value-is-not = De waarde is niet exact: er is { $depth } halve zetten vooruitgekeken.
turn-should-play-column = { $turn } moet kolom { $column } spelen.
there-is-no-path = Er is geen pad van S naar E.
shortest-path =
    Het kortste pad heeft { $count ->
        [one] { $count } stap
       *[other] { $count } stappen
    }.
this-start-cannot-be = Dit begin is onoplosbaar: twee tegels zouden moeten wisselen.
shortest-solution =
    Een kortste oplossing heeft { $count ->
        [one] { $count } zet
       *[other] { $count } zetten
    }.
this-solution-has-count = Deze oplossing heeft { $count } zetten en is misschien niet de kortste, die er minstens { $least } heeft.
slide-these-tiles-tiles = Schuif deze tegels: { $tiles }
word-not-found = niet gevonden
english-words-that-fit = Engelse woorden die passen: { $count }.
empty-the-grid = Rooster leegmaken
sudoku = Sudoku
give-the-digits-with = Geef de cijfers, met een punt of 0 voor elk leeg vakje.
minesweeper = Mijnenveger
give-the-numbers-with = Geef de getallen, met ? voor een bedekt vakje en F voor een vlag, en een regel als ‘mines 4’ voor de overgebleven mijnen.
tic-tac-toe = Boter-kaas-en-eieren
give-x-o-and = Geef X, O en punten. X begint.
connect-four = Vier op een rij
maze = Doolhof
give-for-walls-dots = Geef # voor muren, punten voor open vakjes, S voor de start en E voor het einde.
sliding-puzzle = Schuifpuzzel
give-9-or-16 = Geef 9 of 16 tegels, met een punt of 0 voor het gat.
word-search = Woordzoeker
give-the-grid-an = Geef het rooster, een lege regel en dan de woorden.
crossword = Kruiswoord
give-the-letters-that = Geef de letters die je weet, met _ of een punt voor elke andere.
the-solver-could-not = De oplosser kon in deze browser niet draaien.
solve-it = Oplossen
example = Voorbeeld
as-text = Als tekst
solvers = Oplossers
back-to-chess = Terug naar schaak
kind-of-puzzle = Puzzel
everything-is-solved-on = Alles wordt op dit apparaat opgelost.

## training

san-could-not-be = { $san } kon niet worden gecontroleerd
error-it-does-not = { $error } Het telt niet in je nadeel.
today = vandaag
tomorrow = morgen
in-days-days = over { $days } dagen
but-not-at-the = Maar niet bij de eerste poging.
with-a-hint = Met een hint.
next-time-it-is = De volgende keer uit het hoofd.
every-move-was-right = Elke zet was goed.
not-solved = Niet opgelost
step-through-the-moves = Loop de zetten door om de variant te zien.
right = Goed
keep-going = Ga door.
try-again-label = Probeer het opnieuw.
checking-your-move = Je zet wordt gecontroleerd…
side-to-play = { $side } aan zet
play-san = Speel { $san }.
move-the-piece-on = Zet het stuk op { $uci }.
hint = Hint
solution = Oplossing
due-label = aan de beurt

## ui

chess-board-turn-to = Schaakbord. { $turn } aan zet.
promote-to = Promoveren tot
color-s-clock = Klok van { $color }
close = Sluiten
deleted-name = Verwijderd: { $name }.
delete-name = Verwijder { $name }
this-part-of-the = Dit deel van het bord moet van de hub komen, die niet bereikbaar is.
it-is-not-your = Je bent niet aan zet.
type-a-move = Typ een zet
moves = Zetten
flip-board = Bord omdraaien
first-move = Eerste zet
previous-move = Vorige zet
next-move = Volgende zet
last-move = Laatste zet
no-evaluation = geen
