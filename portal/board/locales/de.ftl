### Von einem Sprachmodell übersetzt. Korrekturen sind willkommen.

## analyse

earlier-analyses = Frühere Analysen
what-you-analyse-is = Was du analysierst, bleibt hier erhalten, sobald eine andere Partie an seine Stelle tritt.
the-analysis-of-title = die Analyse von { $title }
untitled = Ohne Titel
with-your-moves = mit deinen Zügen
lines = Varianten
depth = Tiefe
time = Zeit
threads = Threads
hash = Hash
verify-on-a-second = Auf einem zweiten Rechner prüfen (kostet doppelt)
the-position-after-san = Die Stellung nach { $san }
engine-in-this-pane = Engine in diesem Bereich
how-often-people-play = wie oft Menschen so spielen
remove-name = { $name } entfernen
stockfish-has-taken-over = Stockfish hat in diesem Browser übernommen.
try-again = Erneut versuchen
waiting-for-a-node = Warten auf einen Knoten: Platz { $queued } in der Warteschlange
loading-stockfish = Stockfish wird geladen…
starting = Startet…
depth-depth = Tiefe { $depth }
speed-nodes-s = { $speed } Knoten/s
new = Neu
import = Import
set-up = Aufbau
export = Export
make-a-move-or = Mach einen Zug oder füge irgendwo ein FEN oder PGN ein.
undo = Rückgängig
redo = Wiederholen
make-main-line = Zur Hauptvariante machen
delete-from-this-move = Ab diesem Zug löschen
this-analysis-is-damaged = Diese Analyse ist beschädigt und lässt sich nicht öffnen.
a-game-may-have = Eine Partie darf höchstens { $limit } Halbzüge haben.
engine = Engine
explorer = Explorer
deepen-this-position = Diese Stellung vertiefen
add-an-engine = Engine hinzufügen
search-settings = Sucheinstellungen

## app

views = Ansichten
portal = Portal
sign-in = Anmelden
help = Hilfe
settings = Einstellungen

## bring

it-may-hold-limit = Sie darf { $limit } Zeichen PGN enthalten.
the-address-cannot-be = Die Adresse lässt sich nicht öffnen. { $error }
right-needs-the-king = { $right } braucht den König auf Reihe { $rank } und einen Turm in Richtung { $square }.
right-needs-the-king-on = { $right } braucht den König auf e{ $rank } und einen Turm auf { $square }.
set-up-a-position = Stellung aufbauen
standard-start = Grundstellung
clear = Leeren
from-a-photo = Aus einem Foto
chess960-number-0-959 = Chess960-Nummer, 0–959
random = Zufällig
the-starts-of-chess960 = Die Startstellungen von Chess960 haben die Nummern 0 bis 959.
to-move = Am Zug
chess960-castling = Chess960-Rochade
this-fen-has-a = Dieses FEN hat ein Rochaderecht, dessen König oder Turm nicht am Platz steht. Es entfällt.
use-this-position = Diese Stellung verwenden
move-men = Figuren verschieben
remove-men = Figuren entfernen
side-and-piece = { $piece } ({ $side })
detect = Erkennen
western-1252 = Westlich (1252)
central-european-1250 = Mitteleuropäisch (1250)
cyrillic-1251 = Kyrillisch (1251)
cyrillic-koi8-r = Kyrillisch (KOI8-R)
greek-1253 = Griechisch (1253)
turkish-1254 = Türkisch (1254)
baltic-1257 = Baltisch (1257)
chinese-gb18030 = Chinesisch (GB18030)
japanese-shift-jis = Japanisch (Shift JIS)
bring-it-again-with = Lade es erneut mit der Notation { $names }.
read-as-guessed-if = Als { $guessed } gelesen. Wenn Namen falsch aussehen, lade es mit einer anderen Kodierung erneut.
there-is-no-fen = Dieser Text enthält kein FEN und keine Partie.
siteuser-has-no-games = { $siteUser } hat keine Schachpartien auf { $site }.
games-left-out-as = Als andere Varianten ausgelassene Partien: { $skipped }.
site-does-not-have = { $site } hat die Partien von { $missingMonths } nicht.
bring-a-game = Partie laden
choose-another-of-the = Eine andere der { $count } Partien wählen
fen-or-pgn = FEN oder PGN
notation = Notation
encoding = Kodierung
load = Laden
open-a-file = Datei öffnen
recent-games = Letzte Partien
site = Seite
user-name = Benutzername
fetch = Abrufen
game-drafts-cannot-be = Partie { $drafts } ist nicht lesbar. { $error }
choose-one-of-count = Wähle eine von { $count } Partien
search-players-and-events = Spieler und Turniere suchen
no-game-has-all = Keine Partie enthält alle diese Wörter. Versuche weniger, etwa einen Nachnamen.
count-moves =
    { $count ->
        [one] { $count } Zug
       *[other] { $count } Züge
    }
search-to-reach-the = Die übrigen { $matches } findest du über die Suche.
choose-a-photo-first = Wähle zuerst ein Foto.
your-anthropic-api-key = Dein Anthropic-API-Schlüssel
choose-a-photo = Foto wählen
reading = Wird gelesen…
read-the-position = Stellung erkennen
this-button-and-nothing = Nur diese Schaltfläche sendet das Foto an Anthropic, das dafür deinen Schlüssel belastet. Der Schlüssel bleibt auf diesem Gerät und wird nicht exportiert.
this-is-a-proposal = Dies ist ein Vorschlag. Prüfe jedes Feld und lege fest, wer am Zug ist.
a-user-name-has = Ein Benutzername hat 2 bis 30 Buchstaben, Ziffern, _ oder -.
site-has-no-player = { $site } kennt keinen Spieler namens { $user }.
a-studys-address-looks = Die Adresse einer Studie sieht so aus: https://lichess.org/study/abcd1234.
lichess-has-no-such = Lichess hat keine solche öffentliche Studie.
site-cannot-be-reached = { $site } ist nicht erreichbar.
site-asks-for-a = { $site } bittet um eine Pause. Versuche es in einer Minute erneut.
site-answered-with-status = { $site } antwortete mit Status { $status }.
chess-com-sent-something = chess.com hat keine Liste von Partien gesendet.
this-is-not-an = Das ist kein API-Schlüssel.
anthropic-does-not-accept = Anthropic akzeptiert diesen Schlüssel nicht.
anthropic-refuses-cause = Anthropic lehnt ab: { $cause }
the-model-found-no = Das Modell hat auf diesem Foto kein Schachbrett gefunden.
a-photo-may-have = Ein Foto darf { $count } MB groß sein.
this-browser-cannot-read = Dieser Browser kann die Datei nicht als Bild lesen.

## chess

side-wins-how = { $side } gewinnt { $how }
draw-how = Remis { $how }
by-checkmate = durch Matt
by-stalemate = durch Patt
by-insufficient-material = durch ungenügendes Material
by-the-fifty-move = durch die 50-Züge-Regel
by-repetition = durch Stellungswiederholung
after-count-moves = nach { $count } Zügen
on-time-with-no = auf Zeit, da kein Matt möglich ist
on-time = auf Zeit
king = König
queen = Dame
rook = Turm
bishop = Läufer
knight = Springer
pawn = Bauer
takes = schlägt
promotes-to = wandelt um in
check = Schach
checkmate = Schachmatt
castles-kingside = kurze Rochade
castles-queenside = lange Rochade
slice-may-be-a = { $slice } kann ein Bauernzug sein oder, auf Niederländisch, ein Springerzug.
move-is-ambiguous = { $move } ist mehrdeutig.
move-is-not-a = { $move } ist kein erlaubter Zug.
move-is-a-null = { $move } ist ein Nullzug, den nur eine Nebenvariante haben darf.
move-is-not-a-move = { $move } ist kein Zug in der Notation { $name }.
white = Weiß
black = Schwarz
the-board-must-be = Das Brett muss aus 8 Reihen mit 8 Feldern bestehen, getrennt durch /.
the-side-to-move = Die Seite am Zug muss w oder b sein.
castling-rights-must-be = Rochaderechte müssen -, KQkq oder Linien sein.
the-en-passant-field = Das En-passant-Feld muss - oder ein Feld sein.
the-halfmove-clock-must = Der Halbzugzähler muss eine Zahl sein.
the-move-number-must = Die Zugnummer muss eine Zahl sein.
a-fen-has-at = Ein FEN hat höchstens { $limit } Zeichen.
a-fen-has-at-most = Ein FEN hat höchstens sechs Felder.
no-move-could-have = Kein Zug hätte dieses Schach geben können.
this-fen-describes-a = Dieses FEN beschreibt eine Variante, kein Schach.
color-has-more-than = { $color } hat mehr als einen König.
color-has-no-king = { $color } hat keinen König.
color-has-more-men = { $color } hat mehr Figuren, als Umwandlungen ergeben könnten.
a-pawn-cannot-stand = Ein Bauer kann nicht auf { $pawn } stehen.
side-is-in-check = { $side } steht im Schach, aber { $other } ist am Zug.

## device

this-export-is-damaged = Dieser Export ist bei { $field } beschädigt.
this-is-not-a = Diese Datei wurde nicht vom Brett exportiert.
install-as-an-app = Als App installieren
what-copied = { $what } kopiert.
what-to-copy = { $what } zum Kopieren:
the-browsers-storage-is = Der Speicher des Browsers ist voll oder abgeschaltet, daher bleibt dies nicht erhalten.
some-of-your-saved = Ein Teil deines gespeicherten Fortschritts war beschädigt und wurde beiseitegelegt.

## dialogs

copy-fen = FEN kopieren
copy-pgn = PGN kopieren
download-pgn = PGN herunterladen
previous-and-next-move = Voriger und nächster Zug
switch-between-variations = Zwischen Varianten wechseln
home-end-keys = Pos1 Ende
first-and-last-move = Erster und letzter Zug
space-key = Leertaste
play-the-engines-move = Den Zug der Engine spielen
type-a-move-such = Einen Zug eingeben, etwa Sf3 oder g1f3; Esc verlässt das Feld
flip-the-board = Das Brett drehen
engine-on-or-off = Engine ein oder aus
delete-key = Entf
undo-keys = Strg+Z Strg+Y
undo-and-redo = Rückgängig und wiederholen
paste-key = Strg+V
paste-a-fen-or = Ein FEN oder PGN einfügen
in-a-puzzle-or = In einer Aufgabe oder Übung: Tipp und Lösung
after-it-the-next = Danach: weiter und analysieren
search-the-openings = Eröffnungen durchsuchen
this-help = Diese Hilfe
drag-a-piece-or = Ziehe eine Figur oder tippe sie und dann ihr Zielfeld an. Zum Rochieren ziehst du den König auf seinen Turm. Zeige auf eine Variante der Engine für eine Vorschau und klicke, um sie zu spielen. Mit der rechten Maustaste zeichnest du Pfeile.
nodes-and-tokens-are = Knoten und Token verwaltest du { $portal }.
the-portal = im Portal
the-board-is-free = Das Brett ist freie Software unter der GPL und baut auf chessground, chessops, three.js und Stockfish auf. Die klassischen Figuren stammen von Colin M. L. Burnett.
the-german-french-and = Die deutschen, französischen und niederländischen Texte stammen von einem Sprachmodell. Korrekturen sind willkommen.
colour-theme = Design
system = System
light = Hell
dark = Dunkel
board = Brett
brown = Braun
green = Grün
blue = Blau
grey = Grau
pieces = Figuren
classic = Klassisch
geometric = Geometrisch
coordinates = Koordinaten
sound = Ton
engine-arrows = Pfeile der Engine
board-3d = 3D-Brett
this-browser-cannot-show = Dieser Browser kann das 3D-Brett nicht zeigen, daher bleibt es flach.
token = Token
this-device = Dieses Gerät
this-device-has-a = Dieses Gerät hat ein Token. Wer seinen Link bekommt, kann es ebenfalls nutzen.
link = Link
copy-link-for-another = Link für ein anderes Gerät kopieren
forget-token = Token vergessen
token-or-setup-link = Token oder Einrichtungslink
save = Speichern
signin-to-make-one = { $signIn }, um eines zu erstellen, oder den Betreiber dieses Hubs fragen.
imported = Importiert.
settings-reviews-training-analyses = Einstellungen, Auswertungen, Training, Analysen und Partien bleiben in diesem Browser. Ein Export enthält sie alle, aber nicht das Token.
export-to-a-file = In eine Datei exportieren
import-from-a-file = Aus einer Datei importieren

## donate

connecting = Verbinden…
the-engine-could-not = Die Engine ließ sich in diesem Browser nicht laden oder ausführen.
the-hub-cannot-be = Der Hub ist nicht erreichbar. Neuer Versuch…
another-tab-of-yours = Ein anderer Tab von dir hat übernommen, oder dieser Knoten wurde widerrufen.
searches = Suchen
positions-searched = Berechnete Stellungen
cores = Kerne
stopped = Angehalten.
stop = Anhalten
start-again = Wieder starten
this-tab-runs-stockfish = In diesem Tab läuft Stockfish 19.
this-tab-runs-outposts = In diesem Tab läuft Outposts eigene Engine. Die meisten Suchen verlangen Stockfish.

## engines

stockfish-lite-browser = Stockfish lite (Browser)
stockfish-19-browser = Stockfish 19 (Browser)
remove-the-full-stockfish = Vollständiges Stockfish entfernen
get-the-full-stockfish = Vollständiges Stockfish 19 holen…
it-is-a-download = Das ist ein Download von { $megabytes } MB, den dieser Browser behält. Es braucht 500 MB Arbeitsspeicher für jeden Kern, auf dem es läuft.
download = Herunterladen
cancel = Abbrechen
a-browser-keeps-so = Ein Browser behält eine so große Datei nur von einem Hub mit https.
this-hub-does-not = Dieser Hub hat das vollständige Stockfish nicht.
too-many-requests-wait = Zu viele Anfragen. Warte einen Moment.
the-hub-cannot-be-reached = Der Hub ist nicht erreichbar.
the-download-broke-off = Der Download brach ab, oder der Browser hat keinen Platz dafür.
the-hub-has-withdrawn = Der Hub hat diese Varianten zurückgezogen: Er glaubt dem Knoten nicht mehr, von dem sie stammen.

## friend

is-away = ist abwesend
your-move = Du bist am Zug
turn-to-move = { $turn } am Zug
waiting-for-both-players = Warten auf beide Spieler
waiting-for-your-friend = Warten auf dein Gegenüber
the-hub-is-not = Der Hub antwortet nicht.
the-connection-is-lost = Die Verbindung ist abgebrochen. Neu verbinden…
your-move-is-not = Dein Zug ist nicht bestätigt und wird erneut gesendet.
you-have-offered-a = Du hast eine Revanche angeboten.
your-friend-offers-a = Dein Gegenüber bietet eine Revanche an.
let-spectators-see-an = Zuschauer dürfen eine Bewertung sehen
count-watching = { $count } Zuschauer
watching-you-included = { $count } Zuschauer, du eingeschlossen
its-link-has-expired = Ihr Link ist abgelaufen, daher braucht eine Revanche eine neue Partie.
withdraw-the-offer = Angebot zurückziehen
accept-the-rematch = Revanche annehmen
rematch = Revanche
decline = Ablehnen
new-game = Neue Partie
the-first-to-join = Wer zuerst über diesen Link beitritt, spielt; andere schauen zu
copy = Kopieren
you-have-offered-a-draw = Du hast Remis angeboten.
your-friend-offers-a-draw = Dein Gegenüber bietet Remis an.
the-offer-stands-until = Das Angebot gilt bis zum nächsten Zug.
your-friend-has-left = Dein Gegenüber ist gegangen.
if-they-stay-away = Bleibt es dabei, kannst du die Partie beenden.
claim-the-win = Sieg beanspruchen
end-the-game = Partie beenden
offer-a-draw = Remis anbieten
accept-the-draw = Remis annehmen
resign = Aufgeben
abort = Abbrechen
by-the-rules = nach den Regeln
by-resignation = durch Aufgabe
aborted = abgebrochen
as-the-opponent-left = durch Verlassen der Partie
by-agreement = durch Einigung
game-aborted = Partie abgebrochen
game-abandoned = Partie verlassen
your-friend-declined-the = Dein Gegenüber hat das Remisangebot abgelehnt.
your-friend-withdrew-the = Dein Gegenüber hat das Remisangebot zurückgezogen.
your-move-ended-the = Dein Zug hat das Remisangebot beendet.
your-friends-move-ended = Der gegnerische Zug hat das Remisangebot beendet.
your-friend-declined-the-rematch = Dein Gegenüber hat die Revanche abgelehnt.
your-friend-withdrew-the-rematch = Dein Gegenüber hat das Revancheangebot zurückgezogen.
rated-games = Gewertete Partien
rated-games-need-a = Für gewertete Partien brauchst du ein eigenes Spieler-Token.
clock = Bedenkzeit
opponent = Gegner
anyone = Beliebig
challenge-them = Herausfordern
seek-a-game = Partie suchen
waiting-for-an-opponent = Warten auf einen Gegner…
withdraw = Zurückziehen
go-to-your-game = Zu deiner Partie
accept-the-challenge-of = Herausforderung von { $name } annehmen
play-name = Gegen { $name } spielen
ladder-of-group = Rangliste: { $group }
ladder = Rangliste
player = Spieler
rating = Wertung
games = Partien
a-rating-with-a = Eine Wertung mit Fragezeichen beruht auf wenigen Partien.
your-last-games = Deine letzten Partien
result = Ergebnis
their-reviews-in-your = Ihre Auswertungen in deiner Bibliothek
ended-while-you-were = In deiner Abwesenheit beendet
this-game-is-over = Diese Partie ist vorbei, oder ihr Link ist falsch.
the-engines-rest-while = Die Engines ruhen, während du gegen jemanden spielst.
the-hub-cannot-be-reached-so = Der Hub ist nicht erreichbar, daher wurde keine Partie erstellt.
anonymous = Anonym
invite = Einladen
rated-games-tab = Gewertet
live = Live
play-a-friend = Gegen Freunde spielen
a-friend = Jemand
host-invites-you = { $host } lädt dich ein
you-play-side = Du spielst mit { $side }. Bedenkzeit: { $clock }.
no-clock = ohne Uhr
join-the-game = Der Partie beitreten
your-name = Dein Name
you-have-a-game = Du hast { $game }.
a-game-to-return = eine laufende Partie
you-get-a-link = Du bekommst einen Link zum Verschicken. Ihr braucht beide kein Konto.
your-side = Deine Farbe
create-a-game = Partie erstellen

## hub

community-pool = Gemeinschaftspool
cancelled = Abgebrochen.
the-connection-to-the = Die Verbindung zum Hub ist abgebrochen.
stockfish-in-this-browser = Stockfish in diesem Browser kann einspringen.
stockfish-is-being-loaded = Stockfish wird geladen, um in diesem Browser zu laufen.
stockfish-runs-in-this = Stockfish läuft solange in diesem Browser.
there-is-no-engine = Solange gibt es keine Engine, da die des Browsers nicht geladen wurde.
this-hubs-engines-need = Die Engines dieses Hubs brauchen ein Token.
this-hub-does-not-know = Dieser Hub kennt dein Token nicht.
your-token-has-expired = Dein Token ist abgelaufen.
your-token-or-its = Dein Token oder sein Knoten wurde widerrufen.
your-node-is-offline = Dein Knoten ist offline.
no-node-is-serving = Kein Knoten bedient den Pool.
todays-search-time-is = Die heutige Rechenzeit ist aufgebraucht.
it-returns-at-time = Um { $time } gibt es neue.
enter-a-token = ein Token eingeben
sign-in-or-enter = { $signIn } oder { $enter }.
run-by-operator = , betrieben von { $operator }
minutes-min-left-today = · heute noch { $minutes } min
a-strangers-machine-may = · Ein fremder Rechner kann deine Stellungen sehen, aber nicht, wer du bist.
trusted = vertrauenswürdig
agreed = bestätigt
unchecked = ungeprüft
a-machine-that-the = Ein Rechner, dem der Hub vertraut, oder dein eigener hat dies berechnet oder wiederholt.
two-volunteers-machines-gave = Die Rechner zweier Freiwilliger gaben dieselbe Antwort.
one-volunteers-machine-gave = Dies stammt vom Rechner eines Freiwilligen, und kein anderer hat es wiederholt.
a-token-has-at = Ein Token hat höchstens { $limit } Zeichen.

## language

percentage = { $value } %
language = Sprache

## library

you-play-as-names = Du spielst als { $names }.
your-games-are-found = Deine Partien werden anhand deiner Namen gefunden.
change-your-names = Namen ändern
give-your-names = Namen angeben
your-names = Deine Namen
as-games-spell-them = So, wie sie in den Partien stehen. Großschreibung, Akzente und Wortfolge spielen keine Rolle.
one-name-on-each = Ein Name je Zeile
a-proxy-in-front = Ein Proxy vor dem Hub lehnt eine Datei dieser Größe ab.
this-link-leads-to = Dieser Link führt zu einem Auftrag. Nur der Link einer Partie lässt sich einbetten.
a-shared-game = Eine geteilte Partie
loading-the-game = Partie wird geladen…
open-in-outpost = In Outpost öffnen
better-better = Besser: { $better }
no-review = keine Auswertung
link-to-game = Link zu { $game }
this-game-was-shared = Diese Partie wurde mit dir geteilt. Nur ihr Besitzer kann einen Link dazu erstellen.
whoever-has-its-link = Wer ihren Link hat, kann ohne Token diese Partie öffnen, aber keine andere.
withdraw-the-link = Link zurückziehen
link-to-this-game = Link zu dieser Partie
board-for-your-own = Brett für deine eigene Seite
make-a-link = Link erstellen
any = Alle
white-won = Weiß gewann
black-won = Schwarz gewann
drawn = Remis
unfinished = Unbeendet
count-games =
    { $count ->
        [one] { $count } Partie
       *[other] { $count } Partien
    }
games-latest-first = { $games }, neueste zuerst
no-games-are-found = Keine Partien gefunden.
later = Neuere
page-page-of-pages = Seite { $page } von { $pages }
earlier = Ältere
event = Turnier
opening = Eröffnung
from-date = Von
to-date = Bis
search = Suchen
my-games = Meine Partien
json-lines = JSON-Zeilen
count-nodes =
    { $count ->
        [one] { $count } Knoten
       *[other] { $count } Knoten
    }
nodes-a-position = { $nodes } je Stellung
to-depth = Tiefe { $depth }
costms-of-search-time = { $costMs } Rechenzeit
deleted-name-with-its = { $name } wurde samt Partien und Links gelöscht.
pause = Pausieren
resume = Fortsetzen
delete = Löschen
jobs = Aufträge
your-jobs-and-those = Hier erscheinen deine Aufträge und die, die deine Gruppe teilt.
export-my-library = Meine Bibliothek exportieren
job-left-out = { $job } ausgelassen
shared-with-your-group = mit deiner Gruppe geteilt
shared-with-you = mit dir geteilt
has-a-link = hat einen Link
this-address-is-damaged = Diese Adresse ist beschädigt. Lass sie dir noch einmal geben.
review-the-games = Partien auswerten
check-a-repertoire-for = Ein Repertoire für Weiß prüfen
check-a-repertoire-for-black = Ein Repertoire für Schwarz prüfen
check-every-move-of = Jeden Zug jeder Variante prüfen
a-file-may-have = Eine Datei darf { $limit } MiB groß sein. Komprimiere oder teile sie.
review-games-or-check = Partien auswerten oder ein Repertoire prüfen
user-has-no-games = { $user } hat keine Schachpartien auf { $site }.
user-on-site = { $user } auf { $site }
drop-a-pgn-file = Lege hier eine PGN-Datei ab, auch komprimiert. Der Hub arbeitet weiter, wenn du diese Seite schließt.
choose-a-file = Datei wählen
latest = Neueste
fetching = Wird abgerufen…
lichess-study = Lichess-Studie
address-of-a-public = Adresse einer öffentlichen Lichess-Studie
get-study = Studie holen
name = Name
task = Aufgabe
opponents = Gegner
rated-about-rating = Wertung um { $rating }
effort = Aufwand
none-only-keep-the = Keiner: Partien nur aufbewahren
notation-and-encoding = Notation und Kodierung
the-hub-is-reading = Der Hub liest die Datei…
sending = Wird gesendet…
start = Starten
choose-other-games = Andere Partien wählen
no-game-in-this = Keine Partie in dieser Datei ist lesbar.
games-keeping-them-costs = { $games }. Das Aufbewahren kostet keine Rechenzeit.
work-cost-about-time = { $work }: etwa { $time } Rechenzeit bei einer Million Knoten pro Sekunde.
games-with-positions = { $games } mit { $positions }
count-positions =
    { $count ->
        [one] { $count } Stellung
       *[other] { $count } Stellungen
    }
no-node-serves-you = Derzeit bedient dich kein Knoten, daher wartet der Auftrag auf einen.
with-slots-searches-at = Bei { $slots } Suchen zugleich dauert das etwa { $slots2 }.
you-have-left-left = Du hast heute noch { $left }.
you-have-none-left = Du hast heute keine mehr.
the-rest-is-done = Der Rest läuft auf freien Knoten oder wenn du wieder Zeit hast.
the-hub = dem Hub
count-lines =
    { $count ->
        [one] { $count } Variante
       *[other] { $count } Varianten
    }
count-days =
    { $count ->
        [one] { $count } Tag
       *[other] { $count } Tage
    }
loading = Wird geladen…
copy-label = Kopieren: { $label }
noun-left-out = { $noun } ausgelassen
number-only = Nr. { $number }:
number-and-line = Nr. { $number }, Zeile { $line }:
and-rejected-more = Und { $rejected } weitere.
queued = Wartet
running = Läuft
paused = Pausiert
done = Fertig
failed = Fehlgeschlagen
job-cancelled = Abgebrochen
done-of-total = { $done } von { $total }
about-secondsleft-left = noch etwa { $secondsLeft }
progress-of-name = Fortschritt von { $name }
count-times-in-games = { $count }-mal in { $games }
played-in-times-games = In { $times } Partien gespielt
better-was-move = Besser war { $move }.
a-figure-that-rests = Eine Zahl, die auf weniger als fünf Partien beruht, sagt wenig und ist mit „zu wenige“ markiert.
won-drawn-lost = Siege–Remis–Verluste
score = Punkte
accuracy = Genauigkeit
inaccuracies = Ungenauigkeiten
mistakes = Fehler
blunders = Patzer
moves-100 = / 100 Züge
too-few = zu wenige
show-all-count = Alle { $count } zeigen
as-white = Mit Weiß:
as-black = Mit Schwarz:
you = Du
show = Zeigen
in-job = In { $job }
your-report = Dein Bericht
no-game-in-the = Keine Partie in der Bibliothek trägt einen deiner Namen.
over-time = Im Verlauf
period = Zeitraum
mistakes-that-recur = Wiederkehrende Fehler
the-same-move-in = Derselbe Zug in derselben Stellung
worth-training = Lohnt das Training
strengths-and-weaknesses = Stärken und Schwächen
colour = Farbe
phase = Phase
no-reviewed-game-has = Keine ausgewertete Partie hat Uhrzeiten.
blunders-100-moves = Patzer / 100 Züge
these-are-too-few = Das sind zu wenige Partien für ein Urteil: Eine Zahl braucht fünf.
accuracy-leaves-out-games = Die Genauigkeit lässt { $games } ohne Auswertung aus.
count-older-games =
    { $count ->
        [one] { $count } ältere Partie
       *[other] { $count } ältere Partien
    }
the-report-leaves-out = Der Bericht lässt { $items } aus.
by-points = Nach Punkten
by-name = Nach Namen
by-accuracy = Nach Genauigkeit
players = Spieler
no-game-names-a = Keine Partie nennt einen Spieler.
order = Reihenfolge
print = Drucken
save-as-csv = Als CSV speichern
the-games-behind-this = Die Partien hinter dieser Zahl
these-are-the-latest = Dies sind die neuesten { $count } von { $total }.
no-position-makes-a = Keine Stellung ergibt eine Aufgabe: In jeder sind mehrere Züge etwa gleich gut.
in-the-others-several = In den anderen sind mehrere Züge etwa gleich gut.
puzzles-from-positions = { $puzzles } aus { $positions }.
count-puzzles =
    { $count ->
        [one] { $count } Aufgabe
       *[other] { $count } Aufgaben
    }
checking-done-of-count = Prüfe { $done } von { $count }…
train-these-positions = Diese Stellungen trainieren
score-and-accuracy-over = Punkte und Genauigkeit im Verlauf
line-accuracy-bars-score = Linie: Genauigkeit. Balken: Punkte. Hohl: zu wenige Partien.
share = Teilen
link-to-this-report = Link zu diesem Bericht
link-to-this-job = Link zu diesem Auftrag
whoever-has-its-link-can = Wer seinen Link hat, kann ohne Token alle Partien und Berichte dieses Auftrags lesen.
whoever-has-its-link-can-read = Wer seinen Link hat, kann ohne Token alle Ergebnisse dieses Auftrags lesen.
the-group-group-can = Die Gruppe { $group } kann diesen Auftrag lesen.
the-group-group-cannot = Die Gruppe { $group } kann diesen Auftrag nicht lesen.
stop-sharing = Nicht mehr teilen
share-with-the-group = Mit der Gruppe teilen
report = Bericht
a-job-takes-one = Ein Auftrag nimmt eine Datei, daher wird nur { $name } genommen. Packe mehrere in ein Zip-Archiv.
library = Bibliothek
the-hub-reviews-whole = Der Hub wertet ganze Dateien mit Partien aus, während du weg bist, und bewahrt sie für dein Token auf.

## live

give-the-address-of = Gib die Adresse der Runde einer Lichess-Übertragung oder einer PGN-Datei an.
there-is-no-game = Unter dieser Adresse gibt es noch keine Partie.
the-site = Die Seite
the-address-cannot-be-reached = Die Adresse ist nicht erreichbar, oder ihr Server lässt andere Seiten nicht mitlesen (CORS).
follow-a-tournament = Ein Turnier verfolgen
lichess-broadcast-or-pgn = Lichess-Übertragung oder PGN-Adresse
follow = Verfolgen
this-browser-fetches-the = Dieser Browser ruft die Partien alle paar Sekunden ab. Der Hub sieht die Adresse nie.
rated-games-in-your = Gewertete Partien in deinem Verein
nobody-is-playing-now = Gerade spielt niemand.
in-progress = Läuft
all-boards = Alle Bretter
only-the-first-count = Nur die ersten { $count } Partien werden gezeigt.
games-that-cannot-be = Nicht lesbare Partien: { $count }.

## openings

flank-openings-dutch-and = Flankeneröffnungen, Holländisch und Benoni
semi-open-games = 1.e4 ohne 1...e5 oder 1...e6
e4-e5-and-the = 1.e4 e5 und Französisch
d4-d5-and-the = 1.d4 d5 und Grünfeld
indian-defences = Indische Verteidigungen
main-openings = Wichtigste Eröffnungen
count-openings =
    { $count ->
        [one] { $count } Eröffnung
       *[other] { $count } Eröffnungen
    }
all-openings = Alle { $openings }
no-opening-has-that = Keine Eröffnung hat diesen Namen oder Code. Versuche weniger Wörter, etwa najdorf oder B90. Die Namen sind englisch.
show-more = Mehr zeigen
this-hub-has-only = Dieser Hub hat nur die wichtigsten Eröffnungen. Sein Betreiber kann die ganze Liste von Lichess mit { $command } hinzufügen.
the-book-has-no = Das Buch hat hier keinen soliden Zug für { $side }.
there-is-room-for = Es ist Platz für { $lines }. Entferne eine Eröffnung.
next-line = Nächste Variante
finish = Beenden
this-line-comes-back = Diese Variante kommt { $when } wieder.
in-a-moment = gleich
another-move-passes-if = Ein anderer Zug gilt, wenn er höchstens 0,3 Bauern hinter dem besten von Stockfish liegt.
lines-to-come = Ausstehende Varianten
your-drills = Deine Übungen
choose-an-opening-and = Wähle eine Eröffnung und eine Farbe. Ihre Hauptvarianten werden dir einmal gezeigt, dann spielst du sie aus dem Gedächtnis. Nach jedem Erfolg dauert es länger, bis sie wiederkommen.
count-due-lines =
    { $count ->
        [one] { $count } fällige Variante
       *[other] { $count } fällige Varianten
    }
drill-items = { $items } üben
all-done-the-next = Alles erledigt. Die nächste ist { $today } fällig.
as-side-lines-due = Mit { $side } · { $lines } · fällig { $today }
remove = Entfernen
choose-an-opening = Eröffnung wählen
search-by-name-or = Nach Name oder ECO-Code suchen
continuations = Fortsetzungen
transposes = Zugumstellung
the-book-ends-here = Hier endet das Buch. Geh zurück oder analysiere die Stellung.
no-named-opening = Keine benannte Eröffnung
drill-as-color = Mit { $color } üben
analyse = Analysieren
stockfish-is-checking-the = Stockfish prüft die Varianten…
puzzles-from-this-opening = { $puzzles } aus dieser Eröffnung
starting-position = Grundstellung
removed-lines-of-name = { $lines } von { $name } entfernt.
this-openings-san-loses = { $san } in dieser Eröffnung verliert laut Stockfish mindestens einen Bauern.
error-the-lines-end = { $error } Die Varianten enden, wo die eingebauten enden.
a-new-line-follow = Eine neue Variante: Folge den Pfeilen.
play-the-line-from = Spiele die Variante aus dem Gedächtnis.
san-passes = { $san } gilt auch
it-is-from-another = Er stammt aus einer anderen deiner Varianten.
it-is-a-main = Auch das ist eine Hauptvariante.
it-is-checkmate = Das ist Matt.
it-is-the-engines = Das ist die Wahl der Engine.
the-engine-gave-no = Die Engine gab keine Bewertung.
it-is-only-pawns = Er liegt nur { $pawns } Bauern hinter dem besten.
it-is-as-good = Er ist so gut wie der beste.
it-is-pawns-pawns = Er liegt { $pawns } Bauern hinter dem besten.
it-allows-a-mate = Er lässt ein Matt zu oder verpasst eines.
san-is-not-good = { $san } ist nicht gut genug
explore = Erkunden
drills = Übungen

## pgn

a-comment-that-opens = Ein Kommentar, der hier beginnt, wird nie geschlossen.
this-is-html-replace = Das ist HTML: Ersetze jedes <br> durch einen Zeilenumbruch.
a-game-may-have-at = Eine Partie darf höchstens { $limit } Züge und Anmerkungen haben.
line-line-error = Zeile { $line }: { $error }
line-line-a-side = Zeile { $line }: Eine Nebenvariante, die hier beginnt, wird nie geschlossen.
this-game-is-slice = Diese Partie ist { $slice }; das Brett spielt Schach und Chess960.
in-the-fen-tag = Im FEN-Tag: { $error }
side-lines-may-nest = Nebenvarianten dürfen höchstens { $limit } Ebenen tief verschachtelt sein.
a-side-line-comes = Vor dem ersten Zug steht eine Nebenvariante.
move-written-stands-where = Zug { $written } steht, wo Zug { $expected } stehen sollte.
this-is-not-text = Das ist kein Text: Entpacke zuerst das Archiv oder exportiere PGN.
line-line-is-longer = Zeile { $line } ist länger als 1 MB.
this-game-has-no = Diese Partie hat keine Tags und beginnt nicht mit Zug 1.
the-board-reads-at = Das Brett liest höchstens { $limit } MB auf einmal.
this-is-a-zip = Dieses Zip-Archiv enthält keine .pgn-Datei.
this-file-is-packed = Diese Datei ist mit bzip2, xz, 7-Zip oder RAR gepackt: Entpacke sie zuerst.

## play

evaluation-score-label = Bewertung: { $score }
review-it = Auswerten
this-game-is-open = Diese Partie ist in einem anderen Tab offen, daher schaut dieser nur zu.
play-here = Hier spielen
beginner = Anfänger
novice = Einsteiger
casual = Hobbyspieler
club-player = Vereinsspieler
strong-club-player = Starker Vereinsspieler
expert = Experte
master = Meister
full-strength = Volle Stärke
no-clock-label = Ohne Uhr
the-game-of-title = die Partie { $title }
this-game-is-damaged = Diese Partie ist beschädigt und lässt sich nicht öffnen.
your-games = Deine Partien
engine-at-level = Outpost, { $level }
outposts-engine = Outposts Engine
two-players-on-this = Zwei Spieler an diesem Gerät
maia-who-plays-like = Maia, die wie ein Mensch spielt
the-position-on-the = Die Stellung auf dem Analysebrett
level = Stufe
start-position = Startstellung
vary-the-opening = Eröffnung variieren
start-game = Partie starten
the-hub-cannot-run = Der Hub kann { $name } gerade nicht ausführen.
the-engine-gave-no-move = Die Engine gab keinen Zug.
tomove-to-move = { $toMove } am Zug
thinking = Denkt nach…
take-back = Zurücknehmen
engine-plays-in-this = Stattdessen spielt { $engine } in diesem Browser.

## prepare

it-has-no-sound = Es hat keine solide Variante ab der Grundstellung zum Üben.
there-is-room-for-lines = Es ist Platz für { $lines }.
chapters-that-begin-from = Kapitel, die mit einer aufgebauten Stellung beginnen, werden ausgelassen.
not-in-the-tables = Nicht in den Tabellen
draw = Remis
draw-by-the-fifty = Remis durch die 50-Züge-Regel
side-may-win = { $side } gewinnt vielleicht
side-wins = { $side } gewinnt
wins-mate-in-moves = { $wins }: { $moves } bis zum Matt
wins-by-checkmate = { $wins } durch Matt
wins-a-capture-pawn = { $wins }: { $moves } bis zu Schlagen, Bauernzug oder Matt
tablebase = Endspieldatenbank
looking-up = Wird nachgeschlagen…
stop-practising = Übung beenden
play-it-out = Ausspielen
you-gave-up-the = Du hast den Gewinn vergeben. Geh zurück und versuche es erneut.
you-gave-up-the-draw = Du hast das Remis vergeben. Geh zurück und versuche es erneut.
you-have-side-against = Du hast { $side }, gegen perfektes Spiel.
which-games = Welche Partien
players-colour = Farbe des Spielers
either = Beide
since = Seit
until = Bis
your-lichess-token = Dein Lichess-Token
to-see-its-games = Um auch dessen Partien zu sehen
source-no-game-goes = { $source }: Keine Partie geht von hier weiter.
white-draw-black = Weiß, Remis, Schwarz
evaluation-score = Bewertung
inaccuracy = Ungenauigkeit
mistake = Fehler
blunder = Patzer
strong = stark
common-in-the-library = häufig in der Bibliothek
likely-at-this-rating = bei dieser Wertung wahrscheinlich
ends-a-line = beendet eine Variante
none = Keine.
none-so-far = Bisher keine.
moves-that-lose-ground = Züge, die Boden verlieren: { $count }
drills-stop-before-these = Übungen enden vor diesen Zügen.
drill-this-repertoire = Dieses Repertoire üben
replies-with-no-answer = Erwiderungen ohne Antwort: { $count }
met-in-chance = kommt in { $chance } vor
better-slice = Besser: { $slice }
lichess-does-not-take = Lichess nimmt dieses Token nicht an.
lichess-asks-for-a = Lichess bittet um eine Pause. Versuche es in einer Minute erneut.
lichesss-explorer-cannot-be = Der Explorer von Lichess ist nicht erreichbar.
a-tree = Ein Baum
deepen-the-position-on = Die Stellung auf dem Brett vertiefen
size = Größe
that-costs-about-time = Das kostet etwa { $time } Rechenzeit bei einer Million Knoten pro Sekunde. Der Baum lässt sich später lenken und vergrößern.
scores-worst-after = Punktet am schlechtesten nach
goes-wrong-with = Greift fehl mit
your-repertoire-has-no = Dein Repertoire hat keine Antwort auf
follows-your-repertoire-to = Folgt deinem Repertoire bis
as-an-opponent = Als Gegner
i-have-side = Ich habe { $side }
games-with-color-scoring = { $games } mit { $color }, Ausbeute { $percent }.
your-repertoire = Dein Repertoire
more-of-name = Mehr von { $name }
none-of-name = Nichts von { $name }
more = Mehr
none-of-it = Nichts
at-the-root = An der Wurzel
back = Zurück
this-line = dieser Variante
add-positions = { $positions } hinzufügen
the-tree-has-not = Der Baum hat diese Stellung nicht berechnet.
moves-of-the-tree = Züge des Baums

## puzzles

estimated-at-rating = Geschätzt auf { $rating }
rated-rating = Wertung { $rating }
the-game = Die Partie ↗
the-hub-cannot-be-reached-so-puzzles = Der Hub ist nicht erreichbar, daher stammen die Aufgaben aus dem Startvorrat dieses Geräts.
was-solved = gelöst
was-not-solved = nicht gelöst
the-last-seven-days = Die letzten sieben Tage
archive = Archiv
earlier-month = Voriger Monat
later-month = Nächster Monat
mate-in-2-on = Werktags Matt in 2, am Wochenende Matt in 3. An einem Datum haben alle dieselbe Aufgabe.
was-right = richtig
hinted = mit Tipp
wrong = falsch
not-found = nicht gefunden
daily-puzzle = Aufgabe des Tages
this-links-date-is = Das Datum dieses Links hat nicht die Form { $today }. Wähle unten einen Tag.
rated-and-the-rush = { $rated } und der Sprint gehen auch ohne den Hub.
rated-puzzles = Gewertete Aufgaben
streak-of = Serie { $current }
outpost-daily = Outpost-Tagesaufgabe
todays-puzzle = Die heutige Aufgabe
more-puzzles = Mehr Aufgaben
your-moves-s = Deine Züge: { $s }
streak = Serie
best-streak = Rekord
tries-left = Versuche übrig
copy-result = Ergebnis kopieren
past-days-do-not = Vergangene Tage zählen nicht für die Serie.
removed-the-puzzle = Aufgabe entfernt.
you-played-played-find = Du hast { $played } gespielt. Finde einen besseren Zug.
your-move-forces-mate = Auch dein Zug erzwingt Matt.
san-is-the-move = { $san } ist der Zug aus deiner Partie
san-is-not-the = { $san } ist nicht die Wahl der Engine
next-mistake = Nächster Fehler
not-proved-an-engine = Nicht bewiesen: Eine Engine bewertet einen Zug weit besser als die anderen.
this-comes-back-today = Dies kommt { $today } wieder.
due = Fällig
your-mistakes = Deine Fehler
a-mistake-in-a = Ein Fehler in einer ausgewerteten Partie wird zur Aufgabe, wenn ein Zug klar der beste war. Jedes Mal, wenn du ihn findest, dauert es länger, bis die Aufgabe wiederkommt.
puzzles = Aufgaben
count-mistakes =
    { $count ->
        [one] { $count } Fehler
       *[other] { $count } Fehler
    }
train-mistakes = { $mistakes } trainieren
review-a-game = Eine Partie auswerten
title-you-made-no = { $title }: Du hast keine Fehler gemacht.
title-mistakes-but-no = { $title }: { $mistakes }, aber kein Zug war klar der beste.
puzzles-from-mistakes = { $title }: { $mistakes }, daraus { $puzzles }.
looking-through-title = { $title } wird durchgesehen…
which-side-did-you = Mit welcher Farbe hast du gespielt?
leave-out-title = { $title } auslassen
example-mate = Matt in 2
helpmate = Hilfsmatt
underpromotion = Unterverwandlung
solve-a-problem = Ein Problem lösen
position-fen = Stellung (FEN)
stipulation = Forderung
solve = Lösen
the-board-cannot-show = Das Brett kann diese Stellung nicht zeigen. { $start }
solving = Wird gelöst…
mate-in-3-against = Matt in 3 gegen jede Verteidigung
helpmate-both-sides-work = Hilfsmatt: Beide Seiten setzen gemeinsam die matt, die beginnt
selfmate-force-the-other = Selbstmatt: Zwinge die andere Seite, matt zu setzen
the-same-ending-in = Dasselbe, mit Patt am Ende
examples = Beispiele
solvers-for-sudoku-mazes = Löser für Sudoku, Labyrinthe und andere Rätsel
proved-there-is-no = Bewiesen: Es gibt keine Lösung
undecided-within-the-hubs = Innerhalb der Arbeitsgrenze des Hubs unentschieden
count-solutions =
    { $count ->
        [one] { $count } Lösung
       *[other] { $count } Lösungen
    }
solved-with-at-least = Gelöst, mit mindestens { $solutions }
proved-one-solution = Bewiesen: eine Lösung
proved-solutions = Bewiesen: { $solutions }
and-solutions-more = und { $solutions } mehr
positions-searched-label = { $positions } berechnet.
on-your-own-machine = Auf deinem eigenen Rechner kann outpost-engine solve länger suchen.
easier = Leichter
normal = Normal
harder = Schwerer
no-puzzle-here-fits = Keine Aufgabe hier passt zu dieser Auswahl.
take-any-puzzle = Irgendeine Aufgabe nehmen
next-puzzle = Nächste Aufgabe
copy-link = Link kopieren
you-have-seen-this = Du kennst diese Aufgabe schon, daher wird sie nicht gewertet.
after-a-hint-solving = Nach einem Tipp bringt das Lösen keine Punkte.
your-rating = Deine Wertung
played = Gespielt
latest-results = Letzte Ergebnisse
try-it-again = Noch einmal
theme = Motiv
difficulty = Schwierigkeit
this-hub-has-no = Dieser Hub hat keine Aufgaben.
time-is-up = Die Zeit ist um
three-strikes = Drei Fehlversuche
no-puzzles-are-left = Keine Aufgaben mehr übrig
puzzle-rush = Aufgabensprint
solve-as-many-as = Löse so viele wie möglich. Sie werden nach und nach schwerer, ein falscher Zug ist ein Fehlversuch, und drei davon beenden den Sprint.
minutes-minutes = { $minutes } Minuten
best-in-3-minutes = Rekord in 3 Minuten
best-in-5-minutes = Rekord in 5 Minuten
solved = Gelöst
count-strikes =
    { $count ->
        [one] { $count } Fehlversuch
       *[other] { $count } Fehlversuche
    }
your-best-is-tobeat = Dein Rekord ist { $toBeat }.
your-first-score-sets = Dein erstes Ergebnis setzt den Rekord.
end-the-rush = Sprint beenden
you-ended-the-rush = Du hast den Sprint beendet
try-a-puzzle-again = Eine Aufgabe wiederholen
puzzle-number-rated-rating = Aufgabe { $number }, Wertung { $rating }, { $outcome }
missed = verfehlt
back-to-the-score = Zurück zum Ergebnis
a-new-record = , ein neuer Rekord
choose-a-puzzle-to = Wähle eine Aufgabe, um sie ohne Uhr zu wiederholen.
go-again = Noch eine Runde
attacking-f2-or-f7 = Angriff auf f2 oder f7
super-gm = Super-GM
theme-arabian-mate = Arabisches Matt
theme-back-rank-mate = Grundreihenmatt
theme-smothered-mate = Ersticktes Matt
theme-discovered-attack = Abzugsangriff
theme-double-check = Doppelschach
theme-opening = Eröffnung
theme-middlegame = Mittelspiel
theme-endgame = Endspiel
theme-pawn-endgame = Bauernendspiel
theme-rook-endgame = Turmendspiel
theme-queen-endgame = Damenendspiel
theme-mate = Matt
theme-one-move = Ein Zug
theme-short = Kurz
theme-long = Lang
theme-very-long = Sehr lang
theme-promotion = Umwandlung
theme-quiet-move = Stiller Zug
theme-sacrifice = Opfer
theme-fork = Gabel
theme-pin = Fesselung
theme-skewer = Spieß
theme-deflection = Ablenkung
theme-attraction = Hinlenkung
theme-hanging-piece = Hängende Figur
theme-advantage = Vorteil
theme-crushing = Vernichtend
theme-mate-in = Matt in { $moves }
x-ray-attack = Röntgenangriff
your-move-forces-the = Auch dein Zug erzwingt das Matt.
mate-in-matein = Matt in { $mateIn }.
find-a-strong-move = Finde einen starken Zug.
proved-only-one-first = Bewiesen: Nur ein erster Zug setzt in { $mateIn } matt.
the-mate-is-proved = Das Matt ist bewiesen, und mehrere Wege führen dorthin. Jeder zählt.
not-proved-there-may = Nicht bewiesen: Es kann andere Wege zum Matt geben. Jeder zählt.
not-proved-this-line = Nicht bewiesen: Diese Variante ist die Wahl einer Engine, und eine andere kann ebenso gut sein.
any-checkmate-counts = Jedes Matt zählt.
san-is-not-this = { $san } ist nicht der Zug dieser Aufgabe
san-does-not-mate = { $san } setzt nicht rechtzeitig matt
san-does-not-mate-label = { $san } setzt nicht matt
the-solver-reached-its = Der Löser hat seine Grenze erreicht.
san-defends = { $san } verteidigt.
it-is-stalemate = Das ist Patt.
daily = Täglich
rated = Gewertet
rush = Sprint
solver = Löser

## review

evaluation-graph = Bewertungsverlauf
clock-graph = Zeitverlauf
limit-reviews-are-running = { $limit } Auswertungen laufen. Warte auf eine oder brich sie ab.
the-review-of-title = Die Auswertung von { $title } ist fertig.
the-review-of-title-failed = Die Auswertung von { $title } ist fehlgeschlagen. { $error }
the-review-of-title-was = Die Auswertung von { $title } wurde unterbrochen und beginnt neu.
the-hub-has-withdrawn-its = Der Hub hat seine Auswertung von { $title } zurückgezogen: Er glaubt einem Knoten nicht mehr, der daran gerechnet hat.
first-and-second = { $first } und { $second }
quick = Schnell
standard = Standard
deep = Tief
reviews = Auswertungen
kept-on-this-device = Auf diesem Gerät gespeichert
a-review-gives-each = Eine Auswertung gibt jedem Zug ein Urteil, jedem Spieler eine Genauigkeit und jedem Fehler die bessere Variante.
review-this-game-again = Diese Partie erneut auswerten
review-this-game = Diese Partie auswerten
running-done-of-total = Läuft: { $done } von { $total }
begun-in-another-tab = In einem anderen Tab begonnen
the-review-of-title-label = die Auswertung von { $title }
best = Beste
is-forced = ist erzwungen
is-best = ist der beste Zug
is-excellent = ist ausgezeichnet
is-good = ist gut
is-an-inaccuracy = ist eine Ungenauigkeit
is-a-mistake = ist ein Fehler
is-a-blunder = ist ein Patzer
key-moments = Schlüsselmomente
step-through-the-game = Geh die Partie durch oder wähle einen Punkt im Verlauf.
took-time = dauerte { $time }
better-line = Besser
part-play-move = { $part } spielen { $move }
at-rating = Wertung
maias-rating = Maias Wertung
side-lines-are-not = Nebenvarianten werden nicht ausgewertet. { $library } kann jede Variante einer Datei prüfen.
the-library = Die Bibliothek
reviewed-by-engine = Ausgewertet von { $engine }
annotated-pgn = Kommentiertes PGN
make-puzzles-of-your = Aus deinen Fehlern Aufgaben machen
train = Trainieren
positions-reviewed = Ausgewertete Stellungen
the-review-is-waiting = Die Auswertung wartet. { $waiting }
takeover-stockfish-is-finishing = { $takeover } Stockfish beendet die Auswertung in diesem Browser.

## route

view-analyse = Analyse
view-review = Auswertung
view-play = Spielen
friend = Freunde
openings = Eröffnungen

## solvers

value-win = ein Sieg
value-draw = ein Unentschieden
value-loss = eine Niederlage
row-and-column = Zeile { $row }, Spalte { $column }
there-is-no-solution = Es gibt keine Lösung.
this-is-the-only = Dies ist die einzige Lösung.
this-is-one-of = Dies ist eine von mehreren Lösungen.
no-other-digit-fits = Keine andere Ziffer passt dorthin.
it-fits-nowhere-else = Sie passt nirgends sonst in ihre Zeile.
it-fits-nowhere-else-in = Sie passt nirgends sonst in ihre Spalte.
it-fits-nowhere-else-in-its = Sie passt nirgends sonst in ihren Block.
every-other-digit-there = Jede andere Ziffer führt dort zu einem Widerspruch.
hint-digit-goes-in = Tipp: { $digit } gehört in { $place }.
surely-safe-safe-surely = Sicher frei (✓): { $safe }. Sicher vermint (✱): { $mines }. Die übrigen verdeckten Felder zeigen ihr Minenrisiko in Prozent.
the-game-is-over = Das Spiel ist vorbei.
with-best-play-it = Bei bestem Spiel ist es { $value } für { $turn }.
a-move-marked-wins = Ein Zug mit + gewinnt, = hält unentschieden und − verliert.
the-value-is-not = Der Wert ist nicht exakt: Die Suche sah { $depth } Halbzüge voraus.
turn-should-play-column = { $turn } sollte Spalte { $column } spielen.
there-is-no-path = Es gibt keinen Weg von S nach E.
shortest-path =
    Der kürzeste Weg hat { $count ->
        [one] { $count } Schritt
       *[other] { $count } Schritte
    }.
this-start-cannot-be = Dieser Start ist unlösbar: Zwei Steine müssten getauscht werden.
shortest-solution =
    Eine kürzeste Lösung hat { $count ->
        [one] { $count } Zug
       *[other] { $count } Züge
    }.
this-solution-has-count = Diese Lösung hat { $count } Züge und ist vielleicht nicht die kürzeste, die mindestens { $least } hat.
slide-these-tiles-tiles = Schiebe diese Steine: { $tiles }
word-not-found = nicht gefunden
english-words-that-fit = Passende englische Wörter: { $count }.
empty-the-grid = Gitter leeren
sudoku = Sudoku
give-the-digits-with = Gib die Ziffern an, mit einem Punkt oder 0 für jedes leere Feld.
minesweeper = Minesweeper
give-the-numbers-with = Gib die Zahlen an, mit ? für ein verdecktes Feld und F für eine Flagge, und eine Zeile wie „mines 4“ für die übrigen Minen.
tic-tac-toe = Tic-Tac-Toe
give-x-o-and = Gib X, O und Punkte an. X beginnt.
connect-four = Vier gewinnt
maze = Labyrinth
give-for-walls-dots = Gib # für Wände an, Punkte für freie Felder, S für den Start und E für das Ende.
sliding-puzzle = Schiebepuzzle
give-9-or-16 = Gib 9 oder 16 Steine an, mit einem Punkt oder 0 für die Lücke.
word-search = Wortsuche
give-the-grid-an = Gib das Gitter an, eine Leerzeile und dann die Wörter.
crossword = Kreuzworträtsel
give-the-letters-that = Gib die bekannten Buchstaben an, mit _ oder einem Punkt für jeden anderen.
the-solver-could-not = Der Löser konnte in diesem Browser nicht laufen.
solve-it = Lösen
example = Beispiel
as-text = Als Text
solvers = Löser
back-to-chess = Zurück zum Schach
kind-of-puzzle = Rätsel
everything-is-solved-on = Alles wird auf diesem Gerät gelöst.

## training

san-could-not-be = { $san } ließ sich nicht prüfen
error-it-does-not = { $error } Das zählt nicht gegen dich.
today = heute
tomorrow = morgen
in-days-days = in { $days } Tagen
but-not-at-the = Aber nicht im ersten Versuch.
with-a-hint = Mit einem Tipp.
next-time-it-is = Nächstes Mal aus dem Gedächtnis.
every-move-was-right = Jeder Zug war richtig.
not-solved = Nicht gelöst
step-through-the-moves = Geh die Züge durch, um die Variante zu sehen.
right = Richtig
keep-going = Weiter so.
try-again-label = Versuche es erneut.
checking-your-move = Dein Zug wird geprüft…
side-to-play = { $side } am Zug
play-san = Spiele { $san }.
move-the-piece-on = Ziehe die Figur auf { $uci }.
hint = Tipp
solution = Lösung
due-label = fällig

## ui

chess-board-turn-to = Schachbrett. { $turn } am Zug.
promote-to = Umwandeln in
color-s-clock = Uhr von { $color }
close = Schließen
deleted-name = Gelöscht: { $name }.
delete-name = Löschen: { $name }
this-part-of-the = Dieser Teil des Bretts muss vom Hub kommen, der nicht erreichbar ist.
it-is-not-your = Du bist nicht am Zug.
type-a-move = Zug tippen
moves = Züge
flip-board = Brett drehen
first-move = Erster Zug
previous-move = Voriger Zug
next-move = Nächster Zug
last-move = Letzter Zug
no-evaluation = keine
